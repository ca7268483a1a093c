/* Levels in 3D, on Recast and Detour: the optional library grue_detour. See docs/navmesh.md. */
#ifndef GRUE_DETOUR_H
#define GRUE_DETOUR_H

#include "grue/space.h"
#include "grue/units.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Lets `level: {file: ...}` name an OBJ file, and adds `level.mesh` and `links`. Loading such
 * content builds its navmesh, and a world that is given no space then uses that one. */
GRUE_API grue_status grue_detour_register(grue_schema *schema);

/* ---- A space of the game's making. Each is used from one thread at a time. ---- */

typedef struct grue_detour grue_detour;

typedef struct grue_detour_def {
    size_t size;
    grue_units units; /* the world's: of the questions, the answers and all that is given here */
    grue_allocator allocator;

    /* Where bodies can walk. Give one of these two, which must outlive the space. */
    const grue_pack *pack; /* whose level is an OBJ file */
    const void *navmesh;   /* a dtNavMesh, which the game may change between questions */

    /* These are for `navmesh`, and with `pack` must keep their defaults.
     * Which of the game's axes are its x, y and z, as in "x z -y". Null means that for a game with
     * z up, and "x y z" for one with y up. */
    const char *axes;
    uint16_t include_flags, exclude_flags; /* as a dtQueryFilter's; by default all and none */
    uint16_t door_flags;                   /* polygons that only those who open doors may enter */
    uint16_t link_flags;                   /* links, for those who take none to go round */
    const float *area_costs;               /* null, or 64, each 1 or more; copied */

    /* What blocks sight and sound: the hook, or else these triangles, or else the pack's. The hook
     * says whether anything stands between two points. It may read the question's actors, but must
     * not ask this space. */
    bool (*blocked)(void *user, const grue_question *question, grue_vec3 from, grue_vec3 to);
    void *user;
    const grue_vec3 *corners; /* three for each triangle; copied */
    int32_t triangle_count;
} grue_detour_def;

GRUE_API void grue_detour_defaults(grue_detour_def *def, size_t size);
GRUE_API grue_status grue_detour_create(const grue_detour_def *def, grue_detour **detour);
GRUE_API void grue_detour_destroy(grue_detour *detour);

/* For grue_world_def.space. It answers at once, and must outlive the world. A question that makes
 * no sense, or for which memory runs out, is answered GRUE_ANSWER_FAILED. */
GRUE_API grue_space grue_detour_space(grue_detour *detour);
/* One question. Light is left unanswered. A path lives until the space is next asked. */
GRUE_API grue_status grue_detour_ask(grue_detour *detour, const grue_question *question,
                                     grue_answer *answer);

#ifdef __cplusplus
}
#endif
#endif
