// A shared library that has nothing to do with OpenCL.

extern "C" [[gnu::visibility("default")]] int plainFunction() {
    return 0;
}
