__kernel void write_2d(__write_only image2d_t image) {
    int x = get_global_id(0), y = get_global_id(1);
    float4 level = (float4)(16 * x + 5, 20 * y + 9, 250 - 9 * (x + y), 255 - 3 * x);
    write_imagef(image, (int2)(x, y), level * (1.0f / 255));
}
