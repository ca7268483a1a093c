add_executable(first_guard first_guard/first_guard.c)
grue_configure(first_guard)
target_link_libraries(first_guard PRIVATE grue)
add_test(NAME example_first_guard COMMAND first_guard ${CMAKE_CURRENT_SOURCE_DIR}/first_guard/yard.yaml)
set_tests_properties(example_first_guard PROPERTIES
    PASS_REGULAR_EXPRESSION "is normal.*is confused.*is alerted.*catches the thief")
include(own_goal/own_goal.cmake OPTIONAL)
include(own_world/own_world.cmake)
include(keep/keep.cmake)
