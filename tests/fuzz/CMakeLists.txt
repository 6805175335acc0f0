# To fuzz, with clang-22 and libclang-rt-22-dev installed:
#   cmake -S . -B build-fuzz -DCMAKE_CXX_COMPILER=clang++-22 -DCLSCOPE_GUI=OFF \
#         -DCLSCOPE_FUZZ=ON -DCLSCOPE_SANITIZE=address,undefined,fuzzer-no-link
#   cmake --build build-fuzz --target event_reader_fuzzer
#   mkdir -p build-fuzz/corpus
#   build-fuzz/tests/bin/event_reader_fuzzer -max_total_time=600 build-fuzz/corpus tests/fuzz/seeds
# listing_fuzzer is run in the same way, from tests/import/listings.
option(CLSCOPE_FUZZ "Link the libFuzzer targets, which needs Clang" OFF)

set(CMAKE_AUTOMOC OFF)
foreach(name event_reader_fuzzer listing_fuzzer)
    if(CLSCOPE_FUZZ)
        add_executable(${name} ${name}.cpp)
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    else()
        # Still compiled and linted, so that it keeps up with the code.
        add_library(${name} OBJECT ${name}.cpp)
    endif()
    target_link_libraries(${name} PRIVATE clscope_json)
endforeach()
target_link_libraries(listing_fuzzer PRIVATE clscope_import clscope_present)
