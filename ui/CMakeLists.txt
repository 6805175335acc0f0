set(CMAKE_AUTOMOC ON)

clscope_library(bridge bridge PUBLIC clscope_jobs Qt6::Core PRIVATE clscope_devices)
clscope_library(models models PUBLIC clscope_present Qt6::Gui)
clscope_library(widgets widgets PUBLIC clscope_models Qt6::Widgets PRIVATE clscope_export)
if(linux IN_LIST CLSCOPE_SYSTEM_FOLDERS)
    target_link_libraries(clscope_widgets PUBLIC Qt6::DBus)
endif()
clscope_library(charts charts PUBLIC clscope_widgets PRIVATE Qt6::Charts)
clscope_library(pages pages PUBLIC clscope_widgets clscope_bridge
                PRIVATE clscope_charts clscope_privacy clscope_compare clscope_export clscope_files)
clscope_library(shell shell PUBLIC clscope_pages clscope_export
                PRIVATE clscope_compare clscope_privacy clscope_files clscope_import clscope_resources Qt6::Svg)
