# Makes clscope.app whole at `cmake --install`. Never tried: there has been no Mac to try it on.
if(NOT CLSCOPE_GUI)
    return()
endif()
if(Qt6_VERSION VERSION_LESS 6.5)
    message(FATAL_ERROR "Deploying the app needs Qt 6.5 or later.")
endif()

set_target_properties(clscope PROPERTIES
    MACOSX_BUNDLE_BUNDLE_NAME clscope
    MACOSX_BUNDLE_GUI_IDENTIFIER local.clscope.clscope
    MACOSX_BUNDLE_BUNDLE_VERSION ${PROJECT_VERSION}
    MACOSX_BUNDLE_SHORT_VERSION_STRING ${PROJECT_VERSION})

# The app finds its worker beside itself.
install(TARGETS clscope-cli DESTINATION clscope.app/Contents/MacOS)

# Runs macdeployqt.
qt_generate_deploy_app_script(TARGET clscope OUTPUT_SCRIPT deploy)
install(SCRIPT ${deploy})
