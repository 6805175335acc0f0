/* Floats travel as their bits, so that nothing on the way can flush them. */
__kernel void denormals(__global const uint* in, __global uint* out) {
    float smallest_normal = as_float(in[0]), denormal = as_float(in[1]), quarter = as_float(in[2]);
    out[0] = as_uint(smallest_normal * quarter);
    out[1] = as_uint(denormal + denormal);
    out[2] = as_uint(smallest_normal + denormal);
}
