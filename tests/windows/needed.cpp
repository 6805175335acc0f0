// A library that is no driver, and that dependent.dll needs.

extern "C" __declspec(dllexport) int neededFunction() {
    return 1;
}
