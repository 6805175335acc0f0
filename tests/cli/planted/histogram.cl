// --global 512 --local 64 --arg bins=zeros[64]
kernel void count(global const uchar* in, global uint* bins) {
    local uint own[64];
    int l = get_local_id(0);
    own[l] = 0; //! uninitialized_read:
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(&own[in[get_global_id(0)] / 4]); //@ uninitialized_read //! data_race: own[in[get_global_id(0)] / 4]++; //! out_of_bounds: atomic_inc(&own[in[get_global_id(0)]]);
    barrier(CLK_LOCAL_MEM_FENCE); //! barrier_divergence: if (l % 2) barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&bins[l], own[l]); //@ uninitialized_read
}
