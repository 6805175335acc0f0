clscope_library(usage usage PUBLIC clscope_model CLI11::CLI11)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp cli/*.h)
add_executable(clscope-cli ${cli_sources})
target_link_libraries(clscope-cli PRIVATE clscope_jobs clscope_privacy clscope_requirements clscope_compare clscope_worker clscope_export clscope_files clscope_usage)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # Intel's CPU runtime silently vanishes from a process that has the system's libstdc++, so ours is
    # private. glibc stays shared: dlopen crashes in a static program.
    target_link_options(clscope-cli PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
elseif(MINGW)
    target_link_options(clscope-cli PRIVATE -static)
endif()

if(CLSCOPE_GUI)
    add_executable(clscope WIN32 MACOSX_BUNDLE gui/main.cpp)
    target_link_libraries(clscope PRIVATE clscope_shell clscope_usage)
    add_dependencies(clscope clscope-cli)
endif()
