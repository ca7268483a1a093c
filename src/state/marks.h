/* Marks: the content's and those made while running. Changed only by a lane alone. */
#ifndef GR_MARKS_H
#define GR_MARKS_H

#include "state/buckets.h"
#include "state/lane.h"

#define GR_SLOTS_A_MARK 3 /* room is kept for the marks that the dead leave */

extern const gr_module gr_marks_module;

typedef struct gr_mark { /* as grue_mark */
    uint64_t id;
    grue_id name, kind;
    grue_vec3 at;
    float facing;
    grue_actor holder, owner;
} gr_mark;

/* Oldest first. Once a step has begun, those destroyed in it are still there, without a kind. */
const gr_mark *gr_marks(const grue_world *world, int32_t *count);
/* The same without those; null past the last. */
const gr_mark *gr_mark_at(const grue_world *world, int32_t index);
void gr_marks_close_gaps(grue_world *world); /* as `stepping` ends */

typedef struct gr_marks_near {
    const gr_mark *rows;
    int32_t unindexed;         /* rows left to walk, when there is no index */
    const gr_buckets *sets[2]; /* or else where they are */
    int32_t set_count, next_set;
    grue_id kind;
    bool held_too;
    grue_vec3 centre;
    double reach; /* of this round of the search */
    gr_nearby search;
} gr_marks_near;

/* Walks at least the free marks of a kind within `reach` on the floor, in no useful order. */
gr_marks_near gr_marks_from(const grue_world *world, grue_id kind, grue_vec3 centre, double reach);
/* For one who seeks the nearest: it begins close by. Once a round has ended, `widen` begins a wider
 * one, which meets the same marks again. It is false if all within `reach` have been met. */
gr_marks_near gr_marks_outward(const grue_world *world, grue_id kind, grue_vec3 centre,
                               bool held_too);
bool gr_marks_widen(gr_marks_near *walk, double reach);
const gr_mark *gr_marks_next(gr_marks_near *walk); /* null ends it */

gr_mark *gr_mark_find(const grue_world *world, uint64_t id);
/* The mark that an entry of `marks` made, if it is still there. */
gr_mark *gr_mark_named(const grue_world *world, grue_id name);
gr_mark *gr_mark_create(gr_lane *lane, grue_id kind, grue_vec3 at, float facing);
bool gr_mark_destroy(gr_lane *lane, uint64_t id);
/* An actor holds one mark at a time, until it dies or goes. False if another holds it. */
bool gr_mark_claim(grue_world *world, uint64_t id, uint32_t slot);
void gr_marks_release(grue_world *world, uint32_t slot);
gr_mark *gr_mark_held(const grue_world *world, uint32_t slot);

static inline grue_value gr_mark_value(const gr_mark *mark) {
    if (!mark) return (grue_value){0};
    return (grue_value){.type = GRUE_VALUE_MARK, .mark = mark->id, .point = mark->at};
}

#endif
