if(TARGET grue_detour)
    add_executable(keep ${CMAKE_CURRENT_LIST_DIR}/keep.c)
    grue_configure(keep)
    target_link_libraries(keep PRIVATE grue_detour)
    add_test(NAME example_keep COMMAND keep ${CMAKE_CURRENT_LIST_DIR}/keep.grue)
    set_tests_properties(example_keep PROPERTIES PASS_REGULAR_EXPRESSION
        "is normal, 0m.*makes a noise.*is confused, 0m.*is alerted.*thief takes the ladder, 3m.*sentry takes the ladder, 3m.*catches the thief, 0m")
endif()
