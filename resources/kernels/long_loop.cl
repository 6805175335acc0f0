/* The hash keeps a compiler from replacing the loop with its count. */
__kernel void long_loop(uint turns, __global uint* out) {
    uint done = 0;
    uint hash = 1;
    for (uint i = 0; i < turns; i++) {
        hash = (hash ^ i) * 16777619u;
        done += hash == 0 ? 2 : 1;
    }
    out[0] = done;
    out[1] = hash;
}
