#pragma OPENCL EXTENSION cl_khr_fp64 : enable

__kernel void arithmetic(__global const double* in, __global double* out) {
    out[0] = in[0] + in[1];
    out[1] = in[0] - in[1];
    out[2] = in[2] * in[2];
    out[3] = in[3] * in[3];
}
