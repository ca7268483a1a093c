cmake_minimum_required(VERSION 3.21)

# The version is not given to project(), which would lend it to a parent that has none.
project(grue LANGUAGES C)
file(STRINGS include/grue/base.h version_line REGEX "^#define GRUE_VERSION \"")
string(REGEX MATCH "([0-9]+)\\.[0-9]+\\.[0-9]+" PROJECT_VERSION "${version_line}")
set(PROJECT_VERSION_MAJOR ${CMAKE_MATCH_1})

set(default_parts "")
if(PROJECT_IS_TOP_LEVEL)
    set(default_parts all)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
    endif()
endif()

set(GRUE_PARTS "${default_parts}" CACHE STRING
    "What to build beside the core: all, or a list of formats, arena, command and addons")
option(GRUE_TESTS "Build the tests, examples and benchmarks" OFF)
option(GRUE_INSTALL "Add Grue to what `cmake --install` installs" ${PROJECT_IS_TOP_LEVEL})
option(GRUE_WERROR "Treat warnings as errors" OFF)
set(GRUE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

# A parent project that builds libyaml itself has this target.
if(TARGET yaml)
    set(YAML_LIBRARY yaml)
    set(YAML_INCLUDE_DIR $<TARGET_PROPERTY:yaml,INTERFACE_INCLUDE_DIRECTORIES>)
endif()

# Only Detour needs C++. It is enabled here, since programs in other folders link that addon.
if("all" IN_LIST GRUE_PARTS OR "detour" IN_LIST GRUE_PARTS)
    include(CheckLanguage)
    if(NOT CMAKE_CROSSCOMPILING) # where it would find this machine's compiler
        check_language(CXX)
    endif()
    if(CMAKE_CXX_COMPILER)
        enable_language(CXX)
    endif()
endif()

include(cmake/targets.cmake)
include(cmake/parts.cmake)
add_subdirectory(src)
grue_add_parts()

if(GRUE_TESTS)
    enable_testing()
    include(cmake/tests.cmake)
    add_subdirectory(examples)
    add_subdirectory(tests)
    if(TARGET grue_cli)
        add_subdirectory(bench)
    endif()
endif()

if(GRUE_INSTALL)
    include(cmake/install.cmake)
endif()
if(GRUE_INSTALL AND PROJECT_IS_TOP_LEVEL)
    include(packaging/cpack.cmake)
endif()
