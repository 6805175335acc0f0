/* Defined by the host: T, the vector type under test; WIDE, the one in memory; TO_T and TO_WIDE,
   their conversions; CHAINS, which is 4, 8 or 12.

   UP adds a step, and two FLIPs, which are -x - 1, cancel. The operands come from memory, so the compiler
   cannot tell. Every result is exact, fused or not, and a turn adds exactly two steps. FLIP reads only two
   registers, so that a GPU's register banks do not set the pace. */
#if CHAINS == 4
#define EACH(f) f(0) f(1) f(2) f(3)
#elif CHAINS == 8
#define EACH(f) f(0) f(1) f(2) f(3) f(4) f(5) f(6) f(7)
#else
#define EACH(f) f(0) f(1) f(2) f(3) f(4) f(5) f(6) f(7) f(8) f(9) f(10) f(11)
#endif

#define START(k) T x##k = TO_T(in[3 + k] + offset);
#define UP(k) x##k = x##k * one + up;
#define FLIP(k) x##k = x##k * minus_one + minus_one;
#define SUM(k) + TO_WIDE(x##k)
#define THREE_FLIPS EACH(FLIP) EACH(FLIP) EACH(FLIP)
#define FIVE(text) text text text text text

__kernel void chains(__global const WIDE* in, __global WIDE* out, uint turns, uint salt) {
    const T one = TO_T(in[0]), up = TO_T(in[1]), minus_one = TO_T(in[2]);
    const WIDE offset = (WIDE)((uint)(get_global_id(0) & 7) + salt);
    EACH(START)
    for (uint turn = 0; turn < turns; turn++) { /* 32 multiply-adds on each chain. */
        EACH(UP) EACH(UP)
        FIVE(THREE_FLIPS THREE_FLIPS)
    }
    out[get_global_id(0)] = EACH(SUM);
}
