/* Nodes are a cache line apart, and each holds the place of the next. The order is a full-period
   congruential sequence: one cycle through them all, with no stride for a prefetcher to find. */
__kernel void link_nodes(__global uint* nodes, uint first, uint mask, uint spacing) {
    const uint node = first + get_global_id(0);
    nodes[node * spacing] = ((node * 1664525u + 1013904223u) & mask) * spacing;
}

#define FOUR(text) text text text text

__kernel void chase(__global const uint* nodes, __global uint* place, uint turns) {
    uint at = place[0];
    for (uint turn = 0; turn < turns; turn++) {
        FOUR(FOUR(at = nodes[at];))
    }
    place[0] = at;
    place[1] += turns;
}
