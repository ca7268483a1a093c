/* A small game on keep.yaml, in any units. */
#ifndef KEEP_H
#define KEEP_H

#include "check.h"
#include "grue/grue.h"

#define OK(call) assert_int_equal(call, GRUE_OK)
#define PIXELS ((grue_units){32, GRUE_AXES_Y_UP})
#define TICK (GRUE_SECOND / 20)

typedef struct keep {
    grue_pack *pack;
    grue_world *world;
    grue_body gus, tam;
} keep;

/* Of `def`, null for the defaults, the pack is filled in. */
keep keep_open(grue_units units, const grue_world_def *def);
void keep_close(keep *game);
grue_id keep_id(const keep *game, const char *kind, const char *name);
/* Writes, steps and moves the watchman. Returns whether he caught the thief. */
bool keep_frame(keep *game);

/* A point in metres as PIXELS has it, worked by hand. */
static inline grue_vec3 in_pixels(grue_vec3 at) {
    return (grue_vec3){32 * at.x, 32 * at.z, 32 * at.y};
}

#define assert_point(got, want)                                                                    \
    do {                                                                                           \
        grue_vec3 a_ = (got), b_ = (want);                                                         \
        assert_near(a_.x, b_.x, 1e-3);                                                             \
        assert_near(a_.y, b_.y, 1e-3);                                                             \
        assert_near(a_.z, b_.z, 1e-3);                                                             \
    } while (0)

#endif
