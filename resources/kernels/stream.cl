/* Each work-group moves one chunk of GROUP * LOADS vectors. Its items go side by side, a group's width
   apart, which a GPU coalesces; in a group of one, the item walks a long stretch, which a CPU prefetches. */
#define CHUNK (GROUP * LOADS)
#define BLOCK (1024 / LANES)

/* Word j of a block of 1,024 is an odd hash of the block, times j + 1: it does not compress, and the
   host knows the sum of any range without adding it up. */
__kernel void write_chunks(__global VECTOR* data, uint first, uint seed) {
    const uint start = (first + get_group_id(0)) * CHUNK + get_local_id(0);
    for (uint k = 0; k < LOADS; k++) {
        const uint at = start + k * GROUP;
        data[at] = (mix_bits(at / BLOCK + seed) | 1) * (LANE_NUMBERS + at % BLOCK * LANES);
    }
}

/* Indexes wrap at `mask`, which sets the working set. */
__kernel void read_chunks(__global const VECTOR* data, uint first, uint mask, __global uint* sums, uint salt) {
    __local uint partial[GROUP];
    const uint item = get_local_id(0);
    const uint start = (first + get_group_id(0)) * CHUNK + item;
    VECTOR sum = 0;
#if LOADS % 4 == 0
    for (uint k = 0; k < LOADS / 4; k++) { /* Four streams keep more loads in flight. */
        const uint at = start + k * GROUP;
        sum += (data[at & mask] + data[(at + CHUNK / 4) & mask]) +
               (data[(at + CHUNK / 2) & mask] + data[(at + CHUNK / 4 * 3) & mask]);
    }
#else
    for (uint k = 0; k < LOADS; k++) sum += data[(start + k * GROUP) & mask];
#endif
    const uint total = sum_group(sum_lanes(sum), partial, item, GROUP);
    if (item == 0) sums[get_group_id(0)] = total + salt;
}

__kernel void copy_chunks(__global VECTOR* data, uint from, uint to) {
    __global const VECTOR* source = data + (from + get_group_id(0)) * CHUNK + get_local_id(0);
    __global VECTOR* target = data + (to + get_group_id(0)) * CHUNK + get_local_id(0);
    for (uint k = 0; k < LOADS; k++) target[k * GROUP] = source[k * GROUP];
}
