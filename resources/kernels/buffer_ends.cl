/* The last index comes in two parts, since not every device has 64-bit integers. */
#define LAST (((size_t)high << 16) + low)

__kernel void write_ends(__global uint* big, uint high, uint low) {
    big[LAST] = 2222;
    /* Where the last word would land if addresses were cut to 32 bits. */
    if (high >= 0x4000) big[LAST & 0x3FFFFFFF] = 3333;
    big[0] = 1111;
}

__kernel void read_ends(__global const uint* big, uint high, uint low, __global uint* ends) {
    ends[0] = big[0];
    ends[1] = big[LAST];
}
