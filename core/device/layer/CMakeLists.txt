# The two libraries that go into a traced program. They are embedded, so that clscope-cli stays one file.

function(clscope_guest_library name folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    add_library(${name} MODULE ${sources})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(${name} PRIVATE opencl_headers Threads::Threads ${CMAKE_DL_LIBS})
    # The program has no sanitizer's runtime, and its speed is not ours to spend.
    target_compile_options(${name} PRIVATE -O2 -fno-sanitize=all)
    # Intel's CPU runtime vanishes from a process that has the system's libstdc++.
    target_link_options(${name} PRIVATE -fno-sanitize=all -s -static-libstdc++ -static-libgcc
                        LINKER:--exclude-libs,ALL,--gc-sections,-z,nodelete,-Bsymbolic
                        LINKER:--version-script,${CMAKE_CURRENT_SOURCE_DIR}/${folder}/exports.map)
    set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/guests)
endfunction()

clscope_guest_library(layer .)
clscope_guest_library(front front)

file(CONFIGURE OUTPUT guests.h CONTENT "#pragma once\n#include <string_view>
namespace clscope::guests { extern const std::string_view layer, front; }\n")
add_custom_command(
    OUTPUT guests.cpp
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/guests.cpp -DHEADER=guests.h
            "-DFILES=$<TARGET_FILE:layer>|$<TARGET_FILE:front>" -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    DEPENDS layer front ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    VERBATIM)
add_library(clscope_guests STATIC ${CMAKE_CURRENT_BINARY_DIR}/guests.cpp)
target_include_directories(clscope_guests SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
