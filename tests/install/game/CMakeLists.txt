# A game that gets Grue in one of three ways. The test copies first_guard.c beside this file.
cmake_minimum_required(VERSION 3.21)
project(game C)

if(WAY STREQUAL "find_package")
    find_package(grue 0.1 REQUIRED COMPONENTS ${COMPONENTS})
elseif(WAY STREQUAL "FetchContent")
    include(FetchContent)
    FetchContent_Declare(grue GIT_REPOSITORY "${FROM}" GIT_TAG main)
    FetchContent_MakeAvailable(grue)
elseif(WAY STREQUAL "add_subdirectory")
    add_subdirectory("${FROM}" grue)
else()
    return() # what the game's settings are without Grue
endif()

add_executable(game first_guard.c)
target_link_libraries(game PRIVATE grue::grue)
install(TARGETS game)

# One more program for each library, with all of that library in it.
foreach(part IN LISTS COMPONENTS)
    add_executable(with_${part} first_guard.c)
    target_link_libraries(with_${part} PRIVATE -Wl,--no-as-needed,--whole-archive
        $<TARGET_FILE:grue::${part}> -Wl,--no-whole-archive grue::${part})
endforeach()
