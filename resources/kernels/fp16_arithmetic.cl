#pragma OPENCL EXTENSION cl_khr_fp16 : enable

/* The last value is the size of a half, which tells one from a float under another name. */
__kernel void arithmetic(__global const float* in, __global float* out) {
    half a = (half)in[0], b = (half)in[1], c = (half)in[2];
    out[0] = (float)(a * b + c);
    out[1] = (float)(a - b * c);
    out[2] = sizeof(a);
}
