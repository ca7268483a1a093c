include(../cli/python.cmake)
grue_python_tests()
grue_test_folder(grue_arena)
