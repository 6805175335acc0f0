/* Counts an NVIDIA multiprocessor's cycles against the card's timer in nanoseconds, through inline PTX. */
__kernel void count_cycles(__global uint* out, uint wanted) {
    ulong began, ended, first, last;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(began));
    asm volatile("mov.u64 %0, %%clock64;" : "=l"(first));
    do {
        asm volatile("mov.u64 %0, %%clock64;" : "=l"(last));
    } while (last - first < wanted);
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(ended));
    out[0] = (uint)(last - first);
    out[1] = (uint)(ended - began);
}
