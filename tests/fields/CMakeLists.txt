include(../cli/python.cmake)
grue_python_tests()
