# To fuzz, with clang-22 and libclang-rt-22-dev installed:
#   cmake -S . -B build-fuzz -DCMAKE_CXX_COMPILER=clang++-22 -DCLSCOPE_GUI=OFF \
#         -DCLSCOPE_FUZZ=ON -DCLSCOPE_SANITIZE=address,undefined,fuzzer-no-link
#   cmake --build build-fuzz --target event_reader_fuzzer
#   mkdir -p build-fuzz/corpus
#   build-fuzz/tests/bin/event_reader_fuzzer -max_total_time=600 build-fuzz/corpus tests/fuzz/seeds
option(CLSCOPE_FUZZ "Link the libFuzzer targets, which needs Clang" OFF)

set(CMAKE_AUTOMOC OFF)
if(CLSCOPE_FUZZ)
    add_executable(event_reader_fuzzer event_reader_fuzzer.cpp)
    target_link_options(event_reader_fuzzer PRIVATE -fsanitize=fuzzer)
else()
    # Still compiled and linted, so that it keeps up with the code.
    add_library(event_reader_fuzzer OBJECT event_reader_fuzzer.cpp)
endif()
target_link_libraries(event_reader_fuzzer PRIVATE clscope_json)
