__kernel void first_run(__global const uint* in, __global uint* out) {
    size_t i = get_global_id(0);
    out[i] = in[i] * 3 + 1000;
}
