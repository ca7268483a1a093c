grue_test_folder(grue)

add_test(NAME grid_every_query COMMAND grid_queries all WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(grid_every_query PROPERTIES SKIP_RETURN_CODE 77 LABELS slow)
