/* Defined before this text: REAL, the type under test, and STORED, the type in memory. */
#define TEST(name, expression)                                                        \
    __kernel void name(__global const STORED* xs, __global const STORED* ys,          \
                       __global const STORED* zs, __global STORED* out) {             \
        size_t i = get_global_id(0);                                                  \
        REAL x = (REAL)xs[i], y = (REAL)ys[i], z = (REAL)zs[i];                       \
        REAL result = expression;                                                     \
        out[i] = (STORED)result;                                                      \
    }

