/* The usual shape of a reduction: each item reads a little, and the group adds it up in local memory. */
__kernel void group_throughput(__global const uint4* data, uint first, __global uint* sums, uint salt,
                               __local uint* partial) {
    const uint item = get_local_id(0), size = get_local_size(0);
    __global const uint4* mine = data + (first + get_group_id(0)) * size * 4 + item;
    const uint4 four = mine[0] + mine[size] + mine[2 * size] + mine[3 * size];
    partial[item] = four.x + four.y + four.z + four.w;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint half_size = size / 2; half_size > 0; half_size /= 2) {
        if (item < half_size) partial[item] += partial[item + half_size];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (item == 0) sums[get_group_id(0)] = partial[0] + salt;
}
