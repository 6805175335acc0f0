// --global 256 --local 64 --arg in=random[256] --arg out=zeros[4] --arg part=local[64] --arg n=250
kernel void sum(global const float* in, global float* out, local float* part, int n) {
    int l = get_local_id(0), g = get_global_id(0);
    part[l] = g < n ? in[g] : 0; //! uninitialized_read: if (g < n) part[l] = in[g];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int s = get_local_size(0) / 2; s > 0; s /= 2) {
        if (l < s) part[l] += part[l + s]; //@ data_race //@ uninitialized_read
        barrier(CLK_LOCAL_MEM_FENCE); //! data_race: //! barrier_divergence: if (l < s) barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (l == 0) out[get_group_id(0)] = part[0]; //! out_of_bounds: if (l == 0) out[g] = part[0];
}
