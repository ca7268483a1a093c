# Only the API's list is tested here. The bindings need their languages: see .ci/checks.
include(${PROJECT_SOURCE_DIR}/tests/cli/python.cmake)
grue_python_tests()
