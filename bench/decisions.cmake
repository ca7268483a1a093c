find_package(PkgConfig REQUIRED)
pkg_search_module(bench_lua REQUIRED lua5.4 lua-5.4 lua54 lua>=5.4)
# Linked statically where it can be, so that LuaJIT, loaded later, does not bind to its symbols.
find_library(BENCH_LUA_LIBRARY NAMES liblua5.4.a liblua.a ${bench_lua_LIBRARIES} HINTS ${bench_lua_LIBRARY_DIRS} REQUIRED)
target_include_directories(grue_bench SYSTEM PRIVATE ${bench_lua_INCLUDE_DIRS})
target_link_libraries(grue_bench PRIVATE ${BENCH_LUA_LIBRARY} ${CMAKE_DL_LIBS} m)
