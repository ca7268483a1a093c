find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# One test for each test_*.py of the current folder, run by unittest from the top of the checkout.
# Each slow_*.py is one too, with the label `slow`.
# They find the command in $GRUE, and can import tests/cli/command.py.
function(grue_python_tests)
    if(NOT TARGET grue_cli)
        return()
    endif()
    get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    file(GLOB programs CONFIGURE_DEPENDS test_*.py slow_*.py)
    foreach(program IN LISTS programs)
        get_filename_component(name ${program} NAME_WE)
        string(REGEX MATCH "^slow" label ${name})
        string(REGEX REPLACE "^(test|slow)_" "${folder}_" name ${name})
        add_test(NAME ${name} COMMAND Python3::Interpreter -B ${program}
            WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
        set_tests_properties(${name} PROPERTIES LABELS "${label}" SKIP_RETURN_CODE 77 ENVIRONMENT
            "GRUE=${PROJECT_BINARY_DIR}/grue;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli;PYTHONUTF8=1")
    endforeach()
endfunction()
