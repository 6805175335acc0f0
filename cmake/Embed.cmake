# Run as a script: writes OUTPUT, a source file that defines one string_view for each of FILES.
set(code "#include \"resources/embedded.h\"\n\n")
string(REPLACE "|" ";" FILES "${FILES}")
foreach(path IN LISTS FILES)
    get_filename_component(name ${path} NAME_WE)
    get_filename_component(folder ${path} DIRECTORY)
    get_filename_component(folder ${folder} NAME)
    file(READ ${path} hex HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
    string(APPEND code "static constexpr char ${folder}_${name}[] = {${bytes}};\n"
           "constinit const std::string_view clscope::${folder}::${name}{${folder}_${name}, sizeof ${folder}_${name}};\n")
endforeach()
file(WRITE ${OUTPUT} "${code}")
