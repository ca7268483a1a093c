include(../cli/python.cmake)
grue_python_tests()
grue_test_folder(grue_formats grue_arena ${ZLIB_LIBRARY})
