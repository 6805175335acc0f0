#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

__kernel void count(__global ulong* counters) {
    atom_inc(&counters[0]);
    atom_add(&counters[1], (ulong)get_global_id(0) << 24);
}
