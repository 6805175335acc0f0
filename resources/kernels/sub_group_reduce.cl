#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

/* Which items share a sub-group is the driver's choice, so the sum is also taken the slow way.
   Each item writes 1 more than the difference. */
__kernel void reduce(__global int* out) {
    __local uint owner[64];
    uint item = get_local_id(0);
    owner[item] = get_sub_group_id();
    barrier(CLK_LOCAL_MEM_FENCE);
    int slow = 0;
    for (uint other = 0; other < get_local_size(0); other++) {
        if (owner[other] == owner[item]) slow += other * other + 1;
    }
    out[get_global_id(0)] = sub_group_reduce_add((int)(item * item + 1)) - slow + 1;
}
