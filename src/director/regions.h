/* Regions: the populations that they keep up, and whether they are loaded. */
#ifndef GR_REGIONS_H
#define GR_REGIONS_H

#include "director/director.h"
#include "state/boxes.h"

/* ---- Content ---- */

typedef struct gr_spawn_point {
    const grue_node *source;
    grue_vec3 at;
    grue_list creatures; /* double weights, keyed by creature */
    grue_id route, group;
    const grue_calls *orders;
    uint32_t breaks;
    double facing;
} gr_spawn_point;

typedef struct gr_region_def {
    gr_region_rules rules; /* with the level's defaults filled in, but for `population` */
    grue_list points;      /* gr_spawn_point */
} gr_region_def;

extern const grue_type gr_region_type;

grue_status gr_region_fields_describe(grue_schema *schema);
/* The total weight of a point's creatures of one class. */
double gr_point_weight(const gr_spawn_point *point, const gr_mortal_def *creatures,
                       grue_id class_id);
int32_t gr_supplier_count(const gr_region_def *region, const gr_mortal_def *creatures,
                          grue_id class_id);
/* What a `population` says of a class, or -1. */
int32_t gr_listed_count(const grue_list *population, grue_id class_id);

/* ---- State ---- */

typedef struct gr_region {
    grue_time refill_after; /* as set while running, or -1 */
    grue_id region;
    bool woken;
    bool unloaded, to_unload; /* what it is, and what it is to be after the next settle */
    bool beyond;              /* no player is within its `unload_beyond` */
} gr_region;

typedef enum gr_refill_phase { GR_PICKING, GR_VETTING, GR_HIDING } gr_refill_phase;

/* One class that one region can supply, and the refill that it is working on. */
typedef struct gr_quota {
    grue_time retry;
    grue_id region, class_id;
    int32_t wanted;  /* as set while running, or -1 */
    uint32_t placed; /* so far */
    uint32_t attempts;
    grue_vec3 spot;
    uint32_t watcher; /* players below this slot are known not to see the spot */
    uint8_t phase;
    bool eager; /* it fills at once, seen or not */
} gr_quota;

/* A place in a population that is to be filled. They are kept soonest first. */
typedef struct gr_opening {
    grue_time due;
    grue_id region, class_id;
} gr_opening;

/* The caches of one class in one region. */
typedef struct gr_class_tally {
    int32_t members, openings;
    int32_t quota; /* its row + 1 */
} gr_class_tally;

typedef struct gr_regions {
    gr_table regions, quotas, openings;
    const gr_region_def *defs;
    int32_t class_count, unloaded_count;
    int32_t *rows;           /* for each region, its row + 1 */
    gr_class_tally *tallies; /* by region, then class */
    gr_boxes areas;          /* numbered by id */
    bool complete;           /* every region and quota has its row */
    /* If set, it is called for each living actor just before a load announces it. */
    bool (*place_by_schedule)(gr_lane *lane, uint32_t slot);
} gr_regions;

static inline gr_regions *gr_regions_of(const grue_world *world) {
    return world->states[GR_MODULE_REGIONS];
}

/* Walks at least the regions that hold a point. */
static inline void gr_regions_about(gr_box_walk *walk, const grue_world *world, grue_vec3 point) {
    gr_boxes_walk(walk, &gr_regions_of(world)->areas, gr_box_at(point),
                  world->sections.region_count);
}

static inline gr_class_tally *gr_tally_of(const grue_world *world, grue_id region,
                                          grue_id class_id) {
    const gr_regions *self = gr_regions_of(world);
    return &self->tallies[(size_t)region * (size_t)self->class_count + (size_t)class_id];
}

/* ---- regions.c ---- */

/* Null only until the first step after a reload adds the region. */
gr_region *gr_region_of(const grue_world *world, grue_id region);
/* Gives rows to what has none. False if memory ran out. */
bool gr_complete_regions(gr_lane *lane);
/* The region that a new actor belongs to, or GRUE_NONE. */
grue_id gr_region_for(const grue_world *world, uint32_t slot);
void gr_join_region(grue_world *world, uint32_t slot, grue_id region);
/* Call when an actor may have begun or ceased to count. */
void gr_recount(const grue_world *world, uint32_t slot);
int32_t gr_wanted(const grue_world *world, grue_id region, grue_id class_id);
/* Whether a region placed it and now has too many of its class. */
bool gr_is_surplus(const grue_world *world, uint32_t slot);

/* ---- refill.c ---- */

void gr_refill(gr_lane *lane);
/* Has every woken region fill up in the next step. */
void gr_restock_regions(gr_lane *lane);
/* GRUE_ERROR_NOT_FOUND if no point of the region supplies the class. */
grue_status gr_set_population(gr_lane *lane, grue_id region, grue_id class_id, int32_t count);
void gr_set_refill(gr_lane *lane, grue_id region, grue_time after);

/* ---- areas.c ---- */

bool gr_is_unloaded(const grue_world *world, uint32_t slot);
/* Takes effect at the next gr_settle_areas. */
void gr_plan_unload(gr_lane *lane, grue_id region, bool unload);
void gr_watch_areas(gr_lane *lane);
void gr_settle_areas(gr_lane *lane);
/* Sends away or brings back whoever is not as the regions say. */
void gr_apply_areas(gr_lane *lane);

/* ---- audit.c ---- */

void gr_check_lives(gr_audit *audit);
void gr_check_regions(gr_audit *audit);
void gr_mend_regions(gr_audit *audit);

/* ---- region_verbs.c ---- */

grue_status gr_region_verbs_describe(grue_schema *schema);

#endif
