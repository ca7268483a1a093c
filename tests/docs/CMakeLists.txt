include(${PROJECT_SOURCE_DIR}/tests/cli/python.cmake)
grue_python_tests()
