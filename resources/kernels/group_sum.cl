/* Each work-group, of any size and shape, sums a value from each of its items through local memory. */
__kernel void group_sum(__local uint* partial, __global uint* sums) {
    uint size = get_local_size(0) * get_local_size(1) * get_local_size(2);
    uint item = get_local_id(0) + get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2));
    uint group = get_group_id(0);
    partial[item] = item * item + group + 1000;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint step = 1; step < size; step *= 2) {
        if ((item & (2 * step - 1)) == 0 && item + step < size) partial[item] += partial[item + step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (item == 0) sums[group] = partial[0];
}
