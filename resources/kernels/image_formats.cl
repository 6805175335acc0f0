/* Defined before this text: IMAGE, the image type; PIXEL, what its functions take; WRITE and READ. */
__constant sampler_t exact = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

__kernel void write_pixels(__global const PIXEL* in, __write_only IMAGE image) {
    int x = get_global_id(0), y = get_global_id(1);
    WRITE(image, (int2)(x, y), in[y * get_global_size(0) + x]);
}

__kernel void read_pixels(__read_only IMAGE image, __global PIXEL* out) {
    int x = get_global_id(0), y = get_global_id(1);
    out[y * get_global_size(0) + x] = READ(image, exact, (int2)(x, y));
}
