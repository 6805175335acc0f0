// --global 32,16 --local 8,8 --arg w=32 --arg h=16
kernel void blur(global float* in, global float* out, int w, int h) {
    int x = get_global_id(0), y = get_global_id(1);
    float sum = 0; //! uninitialized_read: float sum;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            sum += in[clamp(y + dy, 0, h - 1) * w + clamp(x + dx, 0, w - 1)]; //@ uninitialized_read //! out_of_bounds: sum += in[(y + dy) * w + x + dx];
    out[y * w + x] = sum / 9; //! data_race: in[y * w + x] = sum / 9;
}
