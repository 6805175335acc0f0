/* NVIDIA's matrix units, through inline PTX. A warp multiplies a 16xK matrix by a Kx8 one and adds the
   product to a 16x8 accumulator, of which each work-item holds four elements. Every element of both
   matrices is 1, so each product adds K. The four types share a program, since a build takes longer
   than a measurement. */
#define START(k, type) type p##k = offset + k, q##k = p##k + 4, r##k = p##k + 8, s##k = p##k + 12;
#define STEP(k, held, instruction)                                                                        \
    asm volatile("mma.sync.aligned." instruction " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};" \
                 : held(p##k), held(q##k), held(r##k), held(s##k)                                         \
                 : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
#define STEPS(held, i) STEP(0, held, i) STEP(1, held, i) STEP(2, held, i) STEP(3, held, i)
#define SUM(k) ((uint)p##k + (uint)q##k + (uint)r##k + (uint)s##k)
#define EIGHT(text) text text text text text text text text

/* A turn is eight products on each of four accumulators. */
#define PRODUCTS(name, type, held, instruction)                                                 \
    __kernel void name(__global const uint* in, __global uint* out, uint turns, uint salt) {    \
        const uint a0 = in[0], a1 = in[1], a2 = in[2], a3 = in[3], b0 = in[4], b1 = in[5];      \
        const uint offset = (uint)(get_global_id(0) & 7) + salt;                                \
        START(0, type) START(1, type) START(2, type) START(3, type)                             \
        for (uint turn = 0; turn < turns; turn++) {                                             \
            EIGHT(STEPS(held, instruction))                                                     \
        }                                                                                       \
        out[get_global_id(0)] = SUM(0) + SUM(1) + SUM(2) + SUM(3);                              \
    }

PRODUCTS(products_fp16, float, "+f", "m16n8k16.row.col.f32.f16.f16.f32")
PRODUCTS(products_bf16, float, "+f", "m16n8k16.row.col.f32.bf16.bf16.f32")
PRODUCTS(products_tf32, float, "+f", "m16n8k8.row.col.f32.tf32.tf32.f32")
PRODUCTS(products_int8, int, "+r", "m16n8k32.row.col.s32.s8.s8.s32")
