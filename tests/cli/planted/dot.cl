// --global 128 --local 32 --arg a=random[1000] --arg b=random[1000] --arg result=zeros[1] --arg n=1000
void addTo(volatile global float* total, float value) {
    uint seen, was = as_uint(*total);
    do {
        seen = was;
        was = atomic_cmpxchg((volatile global uint*)total, seen, as_uint(as_float(seen) + value));
    } while (was != seen);
}

kernel void inner(global const float* a, global const float* b, global float* result, int n) {
    local float sums[32];
    int l = get_local_id(0);
    float sum = 0; //! uninitialized_read: float sum;
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        sum += a[i] * b[i]; //@ uninitialized_read //! out_of_bounds: sum += a[i] * b[i + 1];
    sums[l] = sum;
    barrier(CLK_LOCAL_MEM_FENCE); //! barrier_divergence: if (l > 0) barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 1; l == 0 && i < 32; i++) sum += sums[i];
    if (l == 0) addTo(result, sum); //! data_race: if (l == 0) *result += sum;
}
