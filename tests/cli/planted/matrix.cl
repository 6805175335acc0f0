// --global 16,16 --local 8,8 --arg n=16
kernel void product(int n, global const float* a, global const float* b, global float* c) {
    local float ta[8][8], tb[8][8];
    int lx = get_local_id(0), ly = get_local_id(1), x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int t = 0; t < n; t += 8) {
        ta[ly][lx] = a[y * n + t + lx]; //! uninitialized_read: if (lx < 7) ta[ly][lx] = a[y * n + t + lx];
        tb[ly][lx] = b[(t + ly) * n + x]; //! out_of_bounds: tb[ly][lx] = b[(t + ly + 1) * n + x];
        barrier(CLK_LOCAL_MEM_FENCE); //! barrier_divergence: if (lx > 0) barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < 8; k++) sum += ta[ly][k] * tb[k][lx]; //@ data_race //@ uninitialized_read
        barrier(CLK_LOCAL_MEM_FENCE); //! data_race:
    }
    c[y * n + x] = sum;
}
