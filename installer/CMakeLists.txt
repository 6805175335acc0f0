# The app finds clscope-cli beside itself, so the two are installed together. No header is installed: core is internal.
install(TARGETS clscope-cli)
install(FILES ${PROJECT_SOURCE_DIR}/resources/schema/report.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/clscope)
if(CLSCOPE_GUI)
    install(TARGETS clscope BUNDLE DESTINATION .)
    install(FILES clscope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/clscope.svg
            DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()
if(WIN32)
    add_subdirectory(windows)
elseif(APPLE)
    add_subdirectory(macos)
endif()
