// --global 16,16 --arg weights=0.25,0.5,0.25 --arg total=zeros[1]
typedef struct { float4 sum; char count; } Pixel;
kernel void smooth(read_only image2d_t in, write_only image2d_t out, sampler_t edge, constant float* weights, global int* total) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    Pixel pixel;
    pixel.sum = 0; //! uninitialized_read:
    for (int i = 0; i < 3; i++) {
        float weight = weights[i]; //! out_of_bounds: float weight = weights[i + 1];
        pixel.sum += weight * read_imagef(in, edge, at + (int2)(i - 1, 0)); //@ uninitialized_read
    }
    Pixel copy = pixel;
    write_imagef(out, at, copy.sum);
    atomic_inc(total); //! data_race: total[0] += 1;
}
