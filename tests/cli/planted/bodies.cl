// --global 64 --local 32 --arg near=local[32] --arg n=64
kernel void pull(global float3* places, global float3* forces, local float3* near, int n) {
    int g = get_global_id(0), l = get_local_id(0);
    float3 here = places[g];
    float3 force = 0; //! uninitialized_read: float3 force;
    for (int first = 0; first < n; first += 32) {
        near[l] = places[first + l]; //! out_of_bounds: near[l] = places[first + g];
        barrier(CLK_LOCAL_MEM_FENCE); //! barrier_divergence: if (g != first) barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 0; i < 32; i++) {
            float3 way = near[i] - here;
            force += way * rsqrt(dot(way, way) + 0.01f); //@ uninitialized_read
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    forces[g] = force; //! data_race: places[g] = here + force;
}
