/* One float past the start, so the address suits a float but not a float4. */
__kernel void vector_load(__global const float* in, __global float* out) {
    size_t i = get_global_id(0);
    vstore4(vload4(i, in + 1).wzyx, i, out);
}
