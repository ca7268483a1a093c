# The tutorial for programmers runs it, and checks what it prints: see tests/docs.
add_executable(own_world ${CMAKE_CURRENT_LIST_DIR}/game.c ${CMAKE_CURRENT_LIST_DIR}/npcs.c)
grue_configure(own_world)
target_link_libraries(own_world PRIVATE grue)
