/* A world's space and its walkers: changing the level, answering late, and reporting on moves. */
#ifndef GRUE_MOTION_H
#define GRUE_MOTION_H

#include "grue/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The built-in grid ---- */

/* Null if the game gave its own space or the content has no level. It lives until the world is
 * destroyed, loaded, reloaded or restored. Change it only through the calls below. */
GRUE_API const grue_grid *grue_world_grid(const grue_world *world);

/* `x` and `y` count cells, and `terrain` is an id in "level.legend". Walkers whose way is affected
 * find a new one. Each gives GRUE_ERROR_ARGUMENT without a grid or outside it, and the door calls
 * where there is no door. */
GRUE_API grue_status grue_world_set_terrain(grue_world *world, int32_t x, int32_t y,
                                            grue_id terrain);
GRUE_API grue_status grue_world_set_door(grue_world *world, int32_t x, int32_t y, bool open);
/* The door in the cell that holds `point`, such as that of an open intent. */
GRUE_API grue_status grue_world_set_door_at(grue_world *world, grue_vec3 point, bool open);

/* ---- The content's level, be it a grid or a mesh, for a game without physics ---- */

/* Answers at once, in the game's units; GRUE_ERROR_NOT_FOUND if the world has no such level. A path
 * and its links live until the world is next asked or changed. */
GRUE_API grue_status grue_world_ask(grue_world *world, const grue_question *question,
                                    grue_answer *answer);
/* Where a round body ends up when it tries to go from `from` to `to`, sliding along walls and
 * following the floor. Without such a level, or from inside a step, `to`. */
GRUE_API grue_vec3 grue_world_slide(grue_world *world, grue_vec3 from, grue_vec3 to, float radius);

/* ---- The game's own space ---- */

/* Answers a question that was put off with GRUE_ANSWER_LATER. The path is copied. A ticket that has
 * expired, or was answered before, gives GRUE_ERROR_NOT_FOUND and changes nothing. */
GRUE_API grue_status grue_world_answer(grue_world *world, uint64_t ticket,
                                       const grue_answer *answer);

/* ---- Moves ---- */

typedef enum grue_move_news { GRUE_MOVE_ARRIVED, GRUE_MOVE_BLOCKED } grue_move_news;

/* Ends the walk of a move intent. A game with `navigates` reports on each; any other may. News of
 * an old id is ignored. */
GRUE_API grue_status grue_move_report(grue_world *world, grue_actor actor, uint32_t id,
                                      grue_move_news news);

/* The corners that an actor has still to walk to. Of a long path only the next stretch is kept, and
 * the destination follows it. */
GRUE_API grue_status grue_actor_path(const grue_world *world, grue_actor actor, grue_vec3 *corners,
                                     int32_t capacity, int32_t *count);

#ifdef __cplusplus
}
#endif
#endif
