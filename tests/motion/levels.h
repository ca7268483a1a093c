/* The levels of the movement tests. */
#ifndef TESTS_LEVELS_H
#define TESTS_LEVELS_H

#define FIELD "level: {size: [40, 40]}\n"

/* Two rooms, joined by a door at (6, 1) and a gap at (6, 7), and a sealed cell at (11, 7). */
#define HOUSE                                                                                      \
    "level:\n"                                                                                     \
    "  legend: {D: {door: true}, h: {hiding: true}}\n"                                             \
    "  grid: |\n"                                                                                  \
    "    #############\n"                                                                          \
    "    #.....D.....#\n"                                                                          \
    "    #.....#.....#\n"                                                                          \
    "    #.....#.....#\n"                                                                          \
    "    #.....#.....#\n"                                                                          \
    "    #h....#.....#\n"                                                                          \
    "    #.....#...###\n"                                                                          \
    "    #.........#.#\n"                                                                          \
    "    #############\n"

/* Two halls with a doorway at (12, 5). */
#define HALLS                                                                                      \
    "level:\n"                                                                                     \
    "  grid: |\n"                                                                                  \
    "    #########################\n"                                                              \
    "    #...........#...........#\n"                                                              \
    "    #...........#...........#\n"                                                              \
    "    #...........#...........#\n"                                                              \
    "    #...........#...........#\n"                                                              \
    "    #.......................#\n"                                                              \
    "    #...........#...........#\n"                                                              \
    "    #...........#...........#\n"                                                              \
    "    #...........#...........#\n"                                                              \
    "    #...........#...........#\n"                                                              \
    "    #########################\n"

/* Two rooms, with a passage one cell wide and eight long between them. */
#define PASSAGE                                                                                    \
    "level:\n"                                                                                     \
    "  grid: |\n"                                                                                  \
    "    ##################\n"                                                                     \
    "    #....########....#\n"                                                                     \
    "    #....########....#\n"                                                                     \
    "    #................#\n"                                                                     \
    "    #....########....#\n"                                                                     \
    "    #....########....#\n"                                                                     \
    "    ##################\n"

#endif
