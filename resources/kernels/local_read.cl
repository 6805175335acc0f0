/* Defined by the host: VECTOR; SPAN, the places where a turn can start; STRIDE, the gap between its loads.
   Neighbouring items read neighbouring vectors, so no bank is asked twice at once. */
#define LOADS 32
#define TILE (SPAN + LOADS * STRIDE)
#define FOUR(k) (from[k * STRIDE] + from[(k + 1) * STRIDE]) + (from[(k + 2) * STRIDE] + from[(k + 3) * STRIDE])

__kernel void chains(__global const uint* in, __global uint* out, uint turns, uint salt) {
    __local VECTOR tile[TILE];
    const uint item = get_local_id(0);
    for (uint i = item; i < TILE; i += GROUP) tile[i] = LANE_NUMBERS * (i * i + salt);
    barrier(CLK_LOCAL_MEM_FENCE);

    /* The step comes from memory, so the compiler cannot tell that the turns revisit the same places. */
    const uint step = in[0];
    VECTOR even = 0, odd = 0;
    for (uint turn = 0; turn < turns; turn++) {
        __local const VECTOR* from = tile + ((item + turn * step) & (SPAN - 1));
        even += FOUR(0); odd += FOUR(4); even += FOUR(8); odd += FOUR(12);
        even += FOUR(16); odd += FOUR(20); even += FOUR(24); odd += FOUR(28);
    }
    out[get_global_id(0)] = sum_lanes(even + odd);
}
