// --global 64 --local 32
kernel void bitonic(global uint* keys) {
    local uint own[32];
    uint l = get_local_id(0);
    own[l] = keys[get_global_id(0)]; //! uninitialized_read: if (l != 5) own[l] = keys[get_global_id(0)];
    for (uint size = 2; size <= 32; size *= 2) {
        for (uint gap = size / 2; gap > 0; gap /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            uint mine = own[l]; //@ uninitialized_read
            uint other = own[l ^ gap]; //@ data_race //@ uninitialized_read //! out_of_bounds: uint other = own[l + gap];
            barrier(CLK_LOCAL_MEM_FENCE); //! data_race: //! barrier_divergence: if (mine > other) barrier(CLK_LOCAL_MEM_FENCE);
            own[l] = ((l & size) == 0) == ((l & gap) == 0) ? min(mine, other) : max(mine, other);
        }
    }
    keys[get_global_id(0)] = own[l];
}
