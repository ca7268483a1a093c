# Only the API's list is tested here. The bindings need their languages, so
# .ci/checks/80-bindings.sh runs the check_*.py files, which compare each example with its C twin.
include(${PROJECT_SOURCE_DIR}/tests/cli/python.cmake)
grue_python_tests()

foreach(language python lua csharp)
    add_executable(twin_${language} twin_${language}.c twin.c)
    grue_configure(twin_${language})
    target_link_libraries(twin_${language} PRIVATE grue $<$<BOOL:${UNIX}>:m>)
endforeach()
