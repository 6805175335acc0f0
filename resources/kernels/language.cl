/* WANTED is the version asked for with -cl-std. Each branch uses something which that version brought,
   and gives 4 for n = 240. */
#if WANTED >= 120 && __OPENCL_C_VERSION__ != WANTED
#error the compiler ignored -cl-std
#endif

#if WANTED == 120
static uint ones(uint n) { return popcount(n); }
#elif WANTED == 200
uint zeros(const uint* anywhere) { return ctz(*anywhere); }
#endif

__kernel void language(uint n, __global uint* out) {
#if WANTED == 110
    uint3 three = (uint3)(n, 60, 1);
    out[0] = three.x / three.y * three.z;
#elif WANTED == 120
    out[0] = ones(n);
#elif WANTED == 200
    out[0] = n;
    out[0] = (zeros(&n) + zeros(out)) / 2;
#else
    out[get_global_linear_id()] = ctz(n);
#endif
}
