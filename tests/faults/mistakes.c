/* usage: mistakes WHAT [COUNT]. Does one thing, mostly a wrong one, on the first device of the platform whose
   name has $PLATFORM in it. Like many programs, it overlooks most errors. */

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const char* const source =
    "kernel void scale(global const float* in, global float* out, float by) {\n"
    "    out[get_global_id(0)] = by * in[get_global_id(0)];\n"
    "}\n"
    "kernel void tile(global float* out, local float* scratch) { scratch[0] = 1; out[0] = scratch[0]; }\n"
    "__attribute__((reqd_work_group_size(8, 1, 1))) kernel void fixed(global float* out) { out[0] = 1; }\n"
    "kernel void stray(global float* out) { out[get_global_id(0) + (1UL << 44)] = 1; }\n"
    "kernel void spin(volatile global float* out) { while (out[0] < 1) {} }\n";

enum { Items = 64 };

static cl_platform_id platform;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;
static cl_kernel scale;
static cl_mem in;
static cl_mem out;
static float values[Items];
static long count = 1;

static cl_program build(const char* text) {
    cl_program made = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    clBuildProgram(made, 0, NULL, "", NULL, NULL);
    return made;
}

static cl_mem buffer(size_t size) {
    return clCreateBuffer(context, CL_MEM_READ_WRITE, size, NULL, NULL);
}

static cl_kernel kernelOn(const char* name, cl_mem first) {
    cl_kernel made = clCreateKernel(program, name, NULL);
    clSetKernelArg(made, 0, sizeof(cl_mem), &first);
    return made;
}

static cl_int launch(cl_kernel kernel, size_t global, size_t local) {
    return clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, local > 0 ? &local : NULL, 0, NULL, NULL);
}

static size_t limit(cl_device_info name) {
    size_t value = 0;
    clGetDeviceInfo(device, name, sizeof value, &value, NULL);
    return value;
}

static void setUp(void) {
    cl_platform_id platforms[16];
    cl_uint found = 0;
    char name[256];
    clGetPlatformIDs(16, platforms, &found);
    while (found-- > 0) {
        clGetPlatformInfo(platforms[found], CL_PLATFORM_NAME, sizeof name, name, NULL);
        if (!getenv("PLATFORM") || strstr(name, getenv("PLATFORM"))) platform = platforms[found];
    }
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) != CL_SUCCESS) exit(3);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    program = build(source);
    for (int i = 0; i < Items; ++i) values[i] = (float)i;
    in = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
    out = buffer(sizeof values);
    const float by = 3;
    scale = kernelOn("scale", in);
    clSetKernelArg(scale, 1, sizeof(cl_mem), &out);
    clSetKernelArg(scale, 2, sizeof by, &by);
}

static void sound(void) {
    for (long i = 0; i < count; ++i) launch(scale, Items, 0);
    clFinish(queue);
    clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL);
    printf("%g\n", (double)values[Items - 1]);
}

/* What a tracer could give away. */
static void introspect(void) {
    cl_command_queue_properties flags = 7;
    cl_event event = NULL;
    cl_ulong time = 0;
    cl_uint references = 0;
    const size_t global = Items;
    clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof flags, &flags, NULL);
    clEnqueueNDRangeKernel(queue, scale, 1, NULL, &global, NULL, 0, NULL, &event);
    clWaitForEvents(1, &event);
    const cl_int status = clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof time, &time, NULL);
    clGetMemObjectInfo(buffer(4), CL_MEM_REFERENCE_COUNT, sizeof references, &references, NULL);
    printf("%d %d %u\n", (int)flags, status, references);
}

static void groupTooLarge(void) {
    const size_t global[] = {1024, 1024};
    const size_t local[] = {128, 128};
    clEnqueueNDRangeKernel(queue, scale, 2, NULL, global, local, 0, NULL, NULL);
}

static void groupUneven(void) {
    launch(scale, 60, 16);
}
static void groupNotRequired(void) {
    launch(kernelOn("fixed", out), Items, 16);
}
static void argumentUnset(void) {
    launch(kernelOn("scale", in), Items, 0);
}
static void argumentIndex(void) {
    clSetKernelArg(scale, 3, sizeof(cl_mem), &in);
}
static void bufferTooLarge(void) {
    buffer(limit(CL_DEVICE_MAX_MEM_ALLOC_SIZE) + 1);
}
static void buildFailed(void) {
    clCreateKernel(build("kernel void k() {\n    misspelt = 1;\n}"), "k", NULL);
}
static void kernelName(void) {
    kernelOn("Scale", in);
}
static void outOfRange(void) {
    clEnqueueReadBuffer(queue, out, CL_TRUE, 200, 100, values, 0, NULL, NULL);
}
static void otherFailure(void) {
    clEnqueueNDRangeKernel(queue, scale, 0, NULL, NULL, NULL, 0, NULL, NULL);
}
static void tooNew(void) {
    clEnqueueFillBuffer(queue, out, values, 4, 0, 4, 0, NULL, NULL);
}
static void ownCrash(void) {
    /* LLVM has a handler, which returns. */
    signal(SIGSEGV, SIG_DFL);
    raise(SIGSEGV);
}
static void killed(void) {
    sound();
    raise(SIGKILL);
}
static void strays(void) {
    launch(kernelOn("stray", out), 1, 0);
    clFinish(queue);
}
static void hangs(void) {
    launch(kernelOn("spin", in), 1, 0);
    puts("launched");
    fflush(stdout);
    clFinish(queue);
}

static void localTooLarge(void) {
    cl_kernel tile = kernelOn("tile", out);
    clSetKernelArg(tile, 1, 4 * limit(CL_DEVICE_LOCAL_MEM_SIZE), NULL);
    launch(tile, 1, 1);
    clFinish(queue);
}

static void argumentSize(void) {
    const double by = 2;
    cl_kernel kernel = kernelOn("scale", in);
    clSetKernelArg(kernel, 1, sizeof(cl_mem), &out);
    clSetKernelArg(kernel, 2, sizeof by, &by);
    launch(kernel, Items, 0);
}

static void imageOutOfRange(void) {
    const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 4, .image_height = 2};
    const size_t origin[] = {0, 0, 0};
    const size_t region[] = {16, 2, 1};
    cl_mem image = clCreateImage(context, CL_MEM_READ_WRITE, &format, &shape, NULL, NULL);
    clEnqueueReadImage(queue, image, CL_TRUE, origin, region, 0, 0, values, 0, NULL, NULL);
}

static void releasedBuffer(void) {
    clReleaseMemObject(out);
    clEnqueueReadBuffer(queue, out, CL_TRUE, 0, 4, values, 0, NULL, NULL);
}

static void releasedArgument(void) {
    clReleaseMemObject(in);
    sound();
}

static void forks(void) {
    if (fork() == 0) {
        alarm(1);
        sound();
        _exit(0);
    }
    wait(NULL);
}

static void startsAnother(void) {
    if (fork() == 0) execl("/proc/self/exe", "mistakes", "sound", (char*)NULL);
    wait(NULL);
}

static void leaksEvents(void) {
    const size_t global = Items;
    cl_event event = NULL;
    for (long i = 0; i < count; ++i)
        clEnqueueNDRangeKernel(queue, scale, 1, NULL, &global, NULL, 0, NULL, &event);
    clFinish(queue);
}

static void leaksBuffers(void) {
    for (long i = 0; i < count; ++i) {
        buffer(1024);
        launch(scale, Items, 0);
    }
    clFinish(queue);
}

static void keepsAPool(void) {
    for (long i = 0; i < count; ++i)
        clEnqueueWriteBuffer(queue, buffer(4), CL_TRUE, 0, 4, values, 0, NULL, NULL);
    sound();
}

static void rebuilds(void) {
    for (long i = 0; i < count; ++i) clReleaseProgram(build(source));
}

static void waits(void) {
    for (long i = 0; i < count; ++i) {
        launch(scale, Items, 0);
        clFinish(queue);
    }
}

static void copies(void) {
    const size_t size = 32 << 20;
    void* data = calloc(size, 1);
    cl_mem large = buffer(size);
    for (long i = 0; i < count; ++i)
        clEnqueueWriteBuffer(queue, large, CL_TRUE, 0, size, data, 0, NULL, NULL);
    free(data);
    sound();
}

static void probes(void) {
    cl_device_id none = NULL;
    char tooSmall = 0;
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ACCELERATOR, 1, &none, NULL);
    clGetDeviceInfo(device, CL_DEVICE_NAME, 1, &tooSmall, NULL);
    build("#error no such feature");
    build("kernel void fallback() {}");
    cl_kernel tile = kernelOn("tile", out);
    clSetKernelArg(tile, 1, 4, NULL);
    for (size_t group = 1; group <= 65536; group *= 256) launch(tile, 65536, group);
    for (size_t group = 65536; launch(scale, Items, group) != CL_SUCCESS;) group /= 2;
    clFinish(queue);
}

static void fallsBack(void) {
    const char* text = "#include \"absent.h\"";
    char log[4096];
    cl_program made = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    clBuildProgram(made, 0, NULL, "-I\"/usr\"", NULL, NULL);
    clGetProgramBuildInfo(made, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
}

static void* onOwnQueue(void* unused) {
    cl_command_queue own = clCreateCommandQueue(context, device, 0, NULL);
    cl_kernel kernel = kernelOn("fixed", buffer(4));
    const size_t size = 8;
    for (long i = 0; i < count; ++i)
        clEnqueueNDRangeKernel(own, kernel, 1, NULL, &size, &size, 0, NULL, NULL);
    clFinish(own);
    return unused;
}

static void threads(void) {
    pthread_t all[4];
    for (int i = 0; i < 4; ++i) pthread_create(&all[i], NULL, onOwnQueue, NULL);
    for (int i = 0; i < 4; ++i) pthread_join(all[i], NULL);
}

/* Each launch reads what the one before wrote. */
static void inPlace(void) {
    clSetKernelArg(scale, 1, sizeof(cl_mem), &in);
    sound();
}

static void fromBinary(void) {
    size_t size = 0;
    clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    unsigned char* binary = malloc(size);
    clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL);
    program =
        clCreateProgramWithBinary(context, 1, &device, &size, (const unsigned char**)&binary, NULL, NULL);
    free(binary);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    launch(kernelOn("fixed", out), 8, 8);
    clFinish(queue);
}

static void sharedMemory(void) {
    clSetKernelArgSVMPointer(scale, 0, clSVMAlloc(context, CL_MEM_READ_WRITE, sizeof values, 0));
    sound();
}

static void image(void) {
    program = build(
        "kernel void pick(read_only image2d_t picture, sampler_t how, global float4* out, local int* room) "
        "{\n"
        "    *out = read_imagef(picture, how, (int2)(1, 2));\n}");
    const cl_image_format format = {CL_RGBA, CL_FLOAT};
    const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 4, .image_height = 4};
    cl_sampler sampler = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, NULL);
    cl_mem hidden = clCreateBuffer(context, CL_MEM_HOST_NO_ACCESS | CL_MEM_COPY_HOST_PTR, 16, values, NULL);
    cl_kernel pick = kernelOn("pick", clCreateImage(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &format,
                                                    &shape, values, NULL));
    clSetKernelArg(pick, 1, sizeof(cl_sampler), &sampler);
    clSetKernelArg(pick, 2, sizeof(cl_mem), &hidden);
    clSetKernelArg(pick, 3, 40, NULL);
    launch(pick, 1, 1);
    clFinish(queue);
}

static void setsArguments(void) {
    for (long i = 0; i < count; ++i) clSetKernelArg(scale, 0, sizeof(cl_mem), &in);
    puts("done");
}

static void hasNoRoom(void) {
    const struct rlimit fileSize = {100000, 100000};
    setrlimit(RLIMIT_FSIZE, &fileSize);
    setsArguments();
}

#define DEED(name) {#name, name}
static const struct {
    const char* name;
    void (*act)(void);
} deeds[] = {DEED(sound),
             DEED(introspect),
             DEED(groupTooLarge),
             DEED(groupUneven),
             DEED(groupNotRequired),
             DEED(argumentUnset),
             DEED(argumentIndex),
             DEED(bufferTooLarge),
             DEED(buildFailed),
             DEED(kernelName),
             DEED(outOfRange),
             DEED(otherFailure),
             DEED(tooNew),
             DEED(ownCrash),
             DEED(killed),
             DEED(strays),
             DEED(hangs),
             DEED(localTooLarge),
             DEED(argumentSize),
             DEED(imageOutOfRange),
             DEED(releasedBuffer),
             DEED(releasedArgument),
             DEED(forks),
             DEED(startsAnother),
             DEED(leaksEvents),
             DEED(leaksBuffers),
             DEED(keepsAPool),
             DEED(rebuilds),
             DEED(waits),
             DEED(copies),
             DEED(probes),
             DEED(fallsBack),
             DEED(threads),
             DEED(inPlace),
             DEED(fromBinary),
             DEED(sharedMemory),
             DEED(image),
             DEED(setsArguments),
             DEED(hasNoRoom)};

int main(int argc, char** argv) {
    if (argc > 2) count = strtol(argv[2], NULL, 10);
    for (size_t i = 0; argc > 1 && i < sizeof deeds / sizeof *deeds; ++i) {
        if (strcmp(argv[1], deeds[i].name) != 0) continue;
        setUp();
        deeds[i].act();
        return 0;
    }
    return 4;
}
