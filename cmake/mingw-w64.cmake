# Cross-builds for 64-bit Windows on Debian or Ubuntu: see docs/windows.md.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
# The -posix compiler is the one that has std::thread.
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)

# The header-only libraries suit any system, but glibc's headers, beside them, must stay out of sight.
set(CLSCOPE_HOST_HEADERS ${CMAKE_BINARY_DIR}/host)
file(MAKE_DIRECTORY ${CLSCOPE_HOST_HEADERS}/include)
foreach(library CL CLI fmt kainjow nlohmann tl toml++ utf8cpp)
    file(CREATE_LINK /usr/include/${library} ${CLSCOPE_HOST_HEADERS}/include/${library} SYMBOLIC)
endforeach()

set(CMAKE_FIND_ROOT_PATH /usr/x86_64-w64-mingw32 ${CLSCOPE_HOST_HEADERS})
set(CMAKE_SYSTEM_PREFIX_PATH /)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind INCLUDE LIBRARY PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
