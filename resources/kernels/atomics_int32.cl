#ifdef OPENCL_1_0
#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_global_int32_extended_atomics : enable
#define atomic_inc atom_inc
#define atomic_add atom_add
#define atomic_max atom_max
#endif

__kernel void count(__global uint* counters) {
    uint item = get_global_id(0);
    atomic_inc(&counters[0]);
    atomic_add(&counters[1], item);
    atomic_max(&counters[2], item ^ 0x155u);
}
