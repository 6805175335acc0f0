find_package(Threads REQUIRED)
find_package(fmt 8 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(CLI11 2 REQUIRED)

# clscope_header_library(NAME HEADER PACKAGE): a header-only library that ships no CMake package everywhere.
function(clscope_header_library name header package)
    find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES kainjow)
    if(NOT ${name}_INCLUDE_DIR)
        message(FATAL_ERROR "${header} was not found. On Debian and Ubuntu it is in ${package}.")
    endif()
    add_library(${name} INTERFACE)
    target_include_directories(${name} SYSTEM INTERFACE ${${name}_INCLUDE_DIR})
endfunction()

clscope_header_library(expected tl/expected.hpp libexpected-dev)
clscope_header_library(mustache mustache.hpp libkainjow-mustache-dev)
clscope_header_library(opencl_headers CL/opencl.hpp opencl-clhpp-headers)

# Linked statically, so that clscope-cli stays one file to copy.
find_path(ZLIB_INCLUDE_DIR zlib.h REQUIRED)
find_library(ZLIB_LIBRARY NAMES libz.a z zlib REQUIRED)
add_library(zlib_static INTERFACE)
target_include_directories(zlib_static SYSTEM INTERFACE ${ZLIB_INCLUDE_DIR})
target_link_libraries(zlib_static INTERFACE ${ZLIB_LIBRARY})

if(CLSCOPE_GUI)
    find_package(Qt6 6.2 REQUIRED COMPONENTS Widgets Charts Svg)
endif()
if(BUILD_TESTING)
    find_package(Qt6 6.2 REQUIRED COMPONENTS Test)
endif()
