__kernel void invert(__read_write image2d_t image) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(image, at, 1.0f - read_imagef(image, at));
}
