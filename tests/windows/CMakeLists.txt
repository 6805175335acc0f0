# What wine_test.py runs and registers. scripts/test-windows builds it and starts that.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_link_options($<$<BOOL:${MINGW}>:-static>)

add_executable(os_test os_test.cpp)
target_link_libraries(os_test PRIVATE clscope_os)

foreach(name driver dependent)
    add_library(${name} SHARED driver.cpp)
    set_target_properties(${name} PROPERTIES PREFIX "")
    target_link_libraries(${name} PRIVATE opencl_headers)
endforeach()
add_library(needed SHARED needed.cpp)
set_target_properties(needed PROPERTIES PREFIX "")
target_compile_definitions(dependent PRIVATE NEEDS_LIBRARY)
target_link_libraries(dependent PRIVATE needed)
