# Run as a script: writes STAGE.nsh, which removes each thing that is in STAGE. The uninstaller must not
# empty the folder, which the user may have chosen to be one that holds other files.
file(GLOB_RECURSE paths LIST_DIRECTORIES true RELATIVE ${STAGE} ${STAGE}/*)
list(SORT paths ORDER DESCENDING)
set(code "")
foreach(path IN LISTS paths)
    set(remove Delete)
    if(IS_DIRECTORY ${STAGE}/${path})
        set(remove RMDir)
    endif()
    string(REPLACE "/" "\\" path ${path})
    string(APPEND code "${remove} \"$INSTDIR\\${path}\"\n")
endforeach()
file(WRITE ${STAGE}.nsh "${code}")
