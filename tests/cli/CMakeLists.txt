include(python.cmake)
grue_python_tests()
find_package(Threads REQUIRED)

grue_test(cli_pool SOURCES test_pool.c ../../cli/pool.c LINKS Threads::Threads)
target_compile_definitions(cli_pool PRIVATE _XOPEN_SOURCE=700)
target_include_directories(cli_pool PRIVATE ${PROJECT_SOURCE_DIR}/cli ${JANSSON_INCLUDE_DIR})

# `grue test` on one file, as a test named after its path. One with nothing to check is skipped.
function(grue_content_test name file)
    add_test(NAME ${name} COMMAND grue_cli test ${file} ${ARGN}
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "`expect`\n0 passed, 0 failed")
    if(name MATCHES "/slow/")
        set_tests_properties(${name} PROPERTIES LABELS slow)
    endif()
endfunction()

set(root ${PROJECT_SOURCE_DIR})
file(GLOB_RECURSE scenarios CONFIGURE_DEPENDS RELATIVE ${root} ${root}/tests/scenarios/*.yaml)
file(GLOB examples CONFIGURE_DEPENDS RELATIVE ${root} ${root}/examples/*/*.yaml)
foreach(example IN LISTS examples)
    file(STRINGS ${root}/${example} checks REGEX "^(cases|expect):")
    if(checks)
        list(APPEND scenarios ${example})
    endif()
endforeach()
foreach(scenario IN LISTS scenarios)
    grue_content_test(${scenario} ${scenario})
endforeach()

# Each file in reference/ holds the arguments, a line for each run, of `grue test` on the reference
# scenario that it is named after.
file(GLOB references CONFIGURE_DEPENDS reference/*.txt)
foreach(reference IN LISTS references)
    get_filename_component(name ${reference} NAME_WE)
    add_test(NAME reference_${name} WORKING_DIRECTORY ${root}
        COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/reference.py ${reference})
    set_tests_properties(reference_${name} PROPERTIES
        SKIP_RETURN_CODE 77 ENVIRONMENT GRUE=${PROJECT_BINARY_DIR}/grue)
endforeach()
