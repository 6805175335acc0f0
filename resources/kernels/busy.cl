/* Xorshift never reaches zero, but a compiler cannot know that, so every item does its work. */
__kernel void busy(uint turns, __global uint* out) {
    uint state = get_global_id(0) + 1;
    for (uint i = 0; i < turns; i++) {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
    }
    if (get_global_id(0) == 0 || state == 0) out[0] = state;
}
