/* Each channel is a small whole number that depends on x, on y, or on their sum, so that the host can
   tell the sum of a tile from those of its columns and rows. */
__kernel void write_rows(__write_only image2d_t image, uint first_row, uint seed) {
    const int x = get_global_id(0), y = first_row + get_global_id(1);
    const float across = mix_bits(x) >> 16, down = mix_bits(y + seed) >> 16;
    write_imagef(image, (int2)(x, y), (float4)(across, down, across + down, 1));
}

__constant sampler_t exact = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

/* Each item reads eight pixels, a group's height apart. */
__kernel void read_rows(__read_only image2d_t image, uint first_row, __global uint* sums, uint salt) {
    __local uint partial[GROUP];
    const int height = get_local_size(1);
    const int x = get_global_id(0), y = first_row + get_group_id(1) * height * 8 + get_local_id(1);
    float4 sum = 0;
    for (int k = 0; k < 8; k++) sum += read_imagef(image, exact, (int2)(x, y + k * height));

    const uint item = get_local_id(1) * get_local_size(0) + get_local_id(0);
    const uint mine = (uint)sum.x + 2 * (uint)sum.y + 3 * (uint)sum.z + 4 * (uint)sum.w;
    const uint total = sum_group(mine, partial, item, get_local_size(0) * height);
    if (item == 0) sums[get_group_id(1) * get_num_groups(0) + get_group_id(0)] = total + salt;
}
