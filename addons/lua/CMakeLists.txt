find_package(Lua 5.4 EXACT QUIET)
if(NOT LUA_FOUND)
    message(STATUS "Lua 5.4 was not found: building without Lua goals")
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
grue_library(grue_lua SOURCES ${sources} USES grue LINKS ${LUA_LIBRARIES} INCLUDES ${LUA_INCLUDE_DIR})
