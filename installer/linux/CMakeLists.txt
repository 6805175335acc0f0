# install_generated(PROGRAM FORM FOLDER NAME): installs what "PROGRAM --generate FORM" prints. It is made on
# installing, so a build of the two programs alone is enough.
function(install_generated program form folder name)
    set(file ${CMAKE_CURRENT_BINARY_DIR}/${name})
    install(CODE "execute_process(COMMAND [[$<TARGET_FILE:${program}>]] --generate ${form} OUTPUT_FILE [[${file}]]
                                  COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES ${file} DESTINATION ${folder})
endfunction()

set(data ${CMAKE_INSTALL_DATADIR})

set(programs clscope-cli)
if(CLSCOPE_GUI)
    list(APPEND programs clscope)
    install(FILES clscope.desktop DESTINATION ${data}/applications)
    install(FILES local.clscope.clscope.metainfo.xml DESTINATION ${data}/metainfo)
    install(FILES mime-type.xml DESTINATION ${data}/mime/packages RENAME clscope.xml)
    install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/clscope.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
endif()

if(NOT CMAKE_CROSSCOMPILING)
    foreach(program IN LISTS programs)
        install_generated(${program} man ${CMAKE_INSTALL_MANDIR}/man1 ${program}.1)
        install_generated(${program} bash ${data}/bash-completion/completions ${program})
        install_generated(${program} zsh ${data}/zsh/site-functions _${program})
        install_generated(${program} fish ${data}/fish/vendor_completions.d ${program}.fish)
    endforeach()
endif()
