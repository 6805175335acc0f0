/* Shared by the memory kernels. LANES, which is 4 or 16, is defined by the host. */
#if LANES == 4
#define VECTOR uint4
#define LANE_NUMBERS (uint4)(1, 2, 3, 4)
#define sum_lanes sum_four
#else
#define VECTOR uint16
#define LANE_NUMBERS (uint16)(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16)
#define sum_lanes sum_sixteen
#endif

uint sum_four(uint4 v) {
    return v.x + v.y + v.z + v.w;
}

uint sum_sixteen(uint16 v) {
    return sum_four(v.s0123 + v.s4567 + v.s89ab + v.scdef);
}

/* core/device/bench/arena.cpp has the same function. */
uint mix_bits(uint x) {
    x *= 0x9E3779B1u;
    return (x ^ (x >> 15)) * 0x85EBCA6Bu;
}

/* The sum of `mine` over a one-dimensional count of `size` items, valid in item 0. One store a group
   costs next to nothing, and still proves that every load happened. Mesa's Clover has no atomics. */
uint sum_group(uint mine, __local uint* partial, uint item, uint size) {
    if (GROUP == 1) return mine;
    partial[item] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < 16) {
        for (uint i = item + 16; i < size; i += 16) mine += partial[i];
        partial[item] = mine;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item == 0) {
        for (uint i = 1; i < 16 && i < size; i++) mine += partial[i];
    }
    return mine;
}

