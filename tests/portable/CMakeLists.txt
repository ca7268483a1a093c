grue_test(portable_paths SOURCES test_paths.c LINKS grue_formats)
set_tests_properties(portable_paths PROPERTIES WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# .ci/checks/70-windows.sh compares what these print with `grue run`.
foreach(kind "" _shared)
    add_executable(play${kind} play.c)
    grue_configure(play${kind})
    target_link_libraries(play${kind} PRIVATE grue_arena${kind} grue_formats${kind})
    set_target_properties(play${kind} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()
