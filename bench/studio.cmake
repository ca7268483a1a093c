find_path(CIVETWEB_INCLUDE_DIR civetweb.h)
find_library(CIVETWEB_LIBRARY civetweb)
if(GRUE_STUDIO AND CIVETWEB_INCLUDE_DIR AND CIVETWEB_LIBRARY)
    set_source_files_properties(suite_studio.c PROPERTIES
        COMPILE_DEFINITIONS "BENCH_GRUE=\"$<TARGET_FILE:grue_cli>\"")
    target_include_directories(grue_bench SYSTEM PRIVATE ${CIVETWEB_INCLUDE_DIR})
    target_link_libraries(grue_bench PRIVATE ${CIVETWEB_LIBRARY})
    add_dependencies(grue_bench grue_cli)
endif()
