// --global 128 --local 64
kernel void scan(global const int* in, global int* out) {
    local int sums[64];
    int l = get_local_id(0);
    sums[l] = in[get_global_id(0)]; //! uninitialized_read: if (l > 0) sums[l] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = 1; step < 64; step *= 2) {
        int before = l >= step ? sums[l - step] : 0; //@ data_race //@ uninitialized_read //! out_of_bounds: int before = sums[l - step];
        barrier(CLK_LOCAL_MEM_FENCE); //! data_race: //! barrier_divergence: if (l >= step) barrier(CLK_LOCAL_MEM_FENCE);
        sums[l] += before; //@ uninitialized_read
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[get_global_id(0)] = sums[l];
}
