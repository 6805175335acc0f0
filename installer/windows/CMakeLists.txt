# The target windows-installer makes clscope-VERSION-setup.exe from all that `cmake --install` installs.

if(CLSCOPE_GUI)
    # Runs windeployqt. Never tried: Qt for Windows has not been at hand.
    if(Qt6_VERSION VERSION_LESS 6.5)
        message(FATAL_ERROR "Deploying the app needs Qt 6.5 or later.")
    endif()
    qt_generate_deploy_app_script(TARGET clscope OUTPUT_SCRIPT deploy NO_UNSUPPORTED_PLATFORM_ERROR)
    install(SCRIPT ${deploy})
endif()

install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION . RENAME LICENSE.txt)
if(CLSCOPE_HOST_HEADERS)
    # The licences of what is linked in, from the Debian packages that it came in.
    foreach(package libfmt-dev nlohmann-json3-dev libcli11-dev libexpected-dev libkainjow-mustache-dev
                    libtomlplusplus-dev libutfcpp-dev
                    opencl-clhpp-headers opencl-c-headers libz-mingw-w64-dev mingw-w64-common gcc-mingw-w64-base)
        install(FILES /usr/share/doc/${package}/copyright DESTINATION licences RENAME ${package}.txt)
    endforeach()
    install(FILES /usr/share/common-licenses/Apache-2.0 DESTINATION licences RENAME Apache-2.0.txt)
endif()

set(stage ${CMAKE_CURRENT_BINARY_DIR}/stage)
add_custom_target(windows-installer
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${stage}
    COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --config $<CONFIG> --prefix ${stage} --strip
    COMMAND ${CMAKE_COMMAND} -DSTAGE=${stage} -P ${CMAKE_CURRENT_SOURCE_DIR}/ListFiles.cmake
    COMMAND makensis -V2 -WX -DVERSION=${PROJECT_VERSION} -DSTAGE=$<SHELL_PATH:${stage}>
            -DOUTPUT=${PROJECT_BINARY_DIR}/clscope-${PROJECT_VERSION}-setup.exe
            ${CMAKE_CURRENT_SOURCE_DIR}/clscope.nsi
    VERBATIM)
add_dependencies(windows-installer clscope-cli)
if(CLSCOPE_GUI)
    add_dependencies(windows-installer clscope)
endif()
