add_executable(own_goal ${CMAKE_CURRENT_LIST_DIR}/own_goal.c)
grue_configure(own_goal)
target_link_libraries(own_goal PRIVATE grue)
add_test(NAME example_own_goal COMMAND own_goal ${CMAKE_CURRENT_LIST_DIR}/smithy.grue)
set_tests_properties(example_own_goal PROPERTIES PASS_REGULAR_EXPRESSION
    "^ 2.0s  the smith is working\n 5.0s  the smith is resting\n1 sword made\n$")
