find_path(RECAST_INCLUDE_DIR DetourNavMesh.h PATH_SUFFIXES recastnavigation)
find_library(RECAST_LIBRARY Recast)
find_library(DETOUR_LIBRARY Detour)
if(NOT (CMAKE_CXX_COMPILER_LOADED AND RECAST_INCLUDE_DIR AND RECAST_LIBRARY AND DETOUR_LIBRARY))
    message(STATUS "Recast or a C++ compiler was not found: building without navmeshes")
    return()
endif()

# Named, so that a program in C can link the static library.
set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER runtime INCLUDE REGEX "^(std)?c\\+\\+$")

file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
grue_library(grue_detour SOURCES ${sources} USES grue
    LINKS ${RECAST_LIBRARY} ${DETOUR_LIBRARY} ${runtime} INCLUDES ${RECAST_INCLUDE_DIR})
