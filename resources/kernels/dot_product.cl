/* Each chain feeds its own value back as one operand, so no product can be hoisted out of the loop. */
#ifdef PTX
#define STEP(k) asm("dp4a.u32.u32 %0, %0, %1, %0;" : "+r"(x##k) : "r"(weights));
#else
#define STEP(k) x##k += dot_4x8packed_uu_uint(x##k, weights);
#endif

#define EACH(f) f(0) f(1) f(2) f(3) f(4) f(5) f(6) f(7)
#define START(k) uint x##k = in[1 + k] + offset;
#define SUM(k) + x##k
#define FOUR(text) text text text text

__kernel void chains(__global const uint* in, __global uint* out, uint turns, uint salt) {
    const uint weights = in[0];
    const uint offset = (uint)(get_global_id(0) & 7) + salt;
    EACH(START)
    for (uint turn = 0; turn < turns; turn++) { /* 32 dot products on each chain. */
        FOUR(FOUR(EACH(STEP) EACH(STEP)))
    }
    out[get_global_id(0)] = EACH(SUM);
}
