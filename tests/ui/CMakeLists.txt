clscope_tests(clscope_shell clscope_zip clscope_test_support)
target_compile_definitions(window_test PRIVATE CLSCOPE_APP="$<TARGET_FILE:clscope>")
add_dependencies(window_test clscope)
