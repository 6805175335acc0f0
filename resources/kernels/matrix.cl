/* NVIDIA's matrix units, through inline PTX. A warp multiplies a 16xK matrix by a Kx8 one and adds the
   product to a 16x8 accumulator, of which each work-item holds four elements. Every element of both
   matrices is 1, so each product adds K. */
#if defined(FP16)
#define INSTRUCTION "m16n8k16.row.col.f32.f16.f16.f32"
#elif defined(BF16)
#define INSTRUCTION "m16n8k16.row.col.f32.bf16.bf16.f32"
#elif defined(TF32)
#define INSTRUCTION "m16n8k8.row.col.f32.tf32.tf32.f32"
#else
#define INSTRUCTION "m16n8k32.row.col.s32.s8.s8.s32"
#endif

#ifdef INT8
#define SUM_TYPE int
#define HELD "+r"
#else
#define SUM_TYPE float
#define HELD "+f"
#endif

#define EACH(f) f(0) f(1) f(2) f(3)
#define START(k) SUM_TYPE p##k = offset + k, q##k = p##k + 4, r##k = p##k + 8, s##k = p##k + 12;
#define STEP(k)                                                                                     \
    asm volatile("mma.sync.aligned." INSTRUCTION " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};" \
                 : HELD(p##k), HELD(q##k), HELD(r##k), HELD(s##k)                                   \
                 : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
#define SUM(k) + (uint)p##k + (uint)q##k + (uint)r##k + (uint)s##k
#define FOUR(text) text text text text

__kernel void chains(__global const uint* in, __global uint* out, uint turns, uint salt) {
    const uint a0 = in[0], a1 = in[1], a2 = in[2], a3 = in[3], b0 = in[4], b1 = in[5];
    const uint offset = (uint)(get_global_id(0) & 7) + salt;
    EACH(START)
    for (uint turn = 0; turn < turns; turn++) { /* Eight products on each of four accumulators. */
        FOUR(EACH(STEP) EACH(STEP))
    }
    out[get_global_id(0)] = EACH(SUM);
}
