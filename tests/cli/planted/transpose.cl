// --global 32,16 --local 8,8 --arg w=32 --arg h=16
kernel void transpose(global const float4* in, global float4* out, int w, int h) {
    local float4 tile[8][9];
    int lx = get_local_id(0), ly = get_local_id(1);
    tile[ly][lx] = in[get_global_id(1) * w + get_global_id(0)]; //! uninitialized_read: tile[ly][lx + 1] = in[get_global_id(1) * w + get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE); //! data_race: //! barrier_divergence: if (lx != ly) barrier(CLK_LOCAL_MEM_FENCE);
    float4 value = tile[lx][ly]; //@ data_race //@ uninitialized_read
    int x = get_group_id(1) * 8 + lx, y = get_group_id(0) * 8 + ly;
    out[y * h + x] = value; //! out_of_bounds: out[y * w + x] = value;
}
