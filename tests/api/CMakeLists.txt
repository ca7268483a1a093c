include(../cli/python.cmake)
grue_python_tests()

# The lists are those of a full build.
get_source_file_property(studio ../../cli/verb_studio.c TARGET_DIRECTORY grue_cli COMPILE_DEFINITIONS)
file(GLOB addons RELATIVE ${PROJECT_SOURCE_DIR}/addons ${PROJECT_SOURCE_DIR}/addons/*)
foreach(addon IN LISTS addons)
    if(NOT TARGET grue_${addon} OR NOT studio)
        set_tests_properties(api_surface PROPERTIES DISABLED ON)
    endif()
endforeach()
