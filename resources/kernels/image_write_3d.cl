#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

/* The slices, laid one under another, make the same picture as the 2D check. */
__kernel void write_3d(__write_only image3d_t image) {
    int x = get_global_id(0), row = get_global_id(1), z = get_global_id(2);
    int y = z * get_global_size(1) + row;
    float4 level = (float4)(16 * x + 5, 20 * y + 9, 250 - 9 * (x + y), 255 - 3 * x);
    write_imagef(image, (int4)(x, row, z, 0), level * (1.0f / 255));
}
