__kernel void count_launch(__global uint* count) {
    count[0] += 1;
}
