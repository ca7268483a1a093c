/* Sight, hearing, smell and memory: what a game tells them, and what a HUD or a tool can ask.
 *
 * Lists are read by index, and give GRUE_ERROR_NOT_FOUND past the last item. No question here
 * changes the simulation. Those about sight lines, light and sound use the built-in grid; in a
 * game's own space they give what the minds were last told, or else the plain fallbacks. */
#ifndef GRUE_SENSES_H
#define GRUE_SENSES_H

#include "grue/world.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GRUE_MAX_CONES 16   /* of one creature */
#define GRUE_MAX_BELIEFS 16 /* of one actor: the faintest makes room for a new one */
#define GRUE_MAX_CLOUDS 4096
#define GRUE_MAX_SOUNDS 262144 /* within one second */
#define GRUE_GLIMPSE 0.4 /* the awareness at which a mind gets `glimpsed`; `spotted` is at 1 */

/* ---- Sounds ---- */

enum { GRUE_SOUND_NOISE, GRUE_SOUND_FOOTSTEPS }; /* the first ids of "sounds" */

typedef struct grue_sound {
    size_t size;
    grue_vec3 at;
    float radius;      /* for footsteps, Grue multiplies it by the `loudness` of the grid's floor */
    grue_id sound;     /* in "sounds"; GRUE_NONE is noise */
    grue_actor source; /* who made it there; nobody for a thrown stone */
} grue_sound;

/* The radius is 10, whatever the game's unit is. */
GRUE_API void grue_sound_defaults(grue_sound *sound, size_t size);
/* It is heard in the next step. */
GRUE_API grue_status grue_world_make_sound(grue_world *world, const grue_sound *sound);
/* The same for an array of them, all of one `size`, and quicker for a crowd's footsteps, which
 * it shares among any `jobs`. Bad entries are skipped, and the first one's error is returned. */
GRUE_API grue_status grue_world_make_sounds(grue_world *world, const grue_sound *sounds,
                                            int32_t count);

/* The sounds of the last second, oldest first, for drawing. Past 1024 of them, footsteps that
 * nobody heard are left out. `made` may be null. */
GRUE_API grue_status grue_world_recent_sound(const grue_world *world, int32_t index,
                                             grue_sound *sound, size_t size, grue_time *made);

/* ---- Opaque clouds ---- */

typedef struct grue_cloud {
    size_t size;
    grue_vec3 at; /* on the floor; it is a column that reaches 3 m or `radius` above, if more */
    float radius;
    grue_time lasts; /* from now; GRUE_NEVER by default */
    uint64_t id;     /* only when read back */
} grue_cloud;

/* The radius is 3, whatever the game's unit is. */
GRUE_API void grue_cloud_defaults(grue_cloud *cloud, size_t size);
/* `id` may be null. */
GRUE_API grue_status grue_cloud_create(grue_world *world, const grue_cloud *cloud, uint64_t *id);
GRUE_API grue_status grue_cloud_destroy(grue_world *world, uint64_t id);
/* Oldest first. */
GRUE_API grue_status grue_world_cloud(const grue_world *world, int32_t index, grue_cloud *cloud,
                                      size_t size);

/* ---- Light ---- */

typedef struct grue_lamp {
    size_t size;
    grue_vec3 at;
    float radius;
    float brightness; /* the light it adds at its foot, which falls evenly to 0 at `radius` */
    bool lit;
} grue_lamp;

/* By id in "lamps". */
GRUE_API grue_status grue_world_lamp(const grue_world *world, grue_id id, grue_lamp *lamp,
                                     size_t size);
GRUE_API grue_status grue_world_set_lamp(grue_world *world, grue_id id, bool lit);
/* Ambient light plus that of the lamps that shine there, 0 to 1. */
GRUE_API grue_status grue_world_light(grue_world *world, grue_vec3 at, double *light);

/* ---- Scent ---- */

typedef struct grue_scent {
    size_t size;
    grue_actor owner;
    grue_vec3 at;
    double strength; /* 1 when fresh, falling evenly to 0 */
} grue_scent;

/* The points of one body's trail, oldest first. */
GRUE_API grue_status grue_actor_scent(const grue_world *world, grue_actor actor, int32_t index,
                                      grue_scent *scent, size_t size);

/* ---- An actor's senses ---- */

typedef enum grue_sense {
    GRUE_SENSE_SIGHT,
    GRUE_SENSE_HEARING,
    GRUE_SENSE_SMELL
} grue_sense; /* ids of "senses" */

GRUE_API grue_status grue_actor_set_sense(grue_world *world, grue_actor actor, grue_sense sense,
                                          bool on);

typedef struct grue_cone {
    size_t size;
    const char *name;    /* lives as long as the pack */
    float facing;        /* from the creature's own */
    float arc, vertical; /* whole angles */
    float range;
    grue_time notice;
    bool glimpse;
} grue_cone;

/* An actor's cones as they are now, with effects and its state counted: the range of a blind
 * one's is 0. */
GRUE_API grue_status grue_actor_cone(const grue_world *world, grue_actor actor, int32_t index,
                                     grue_cone *cone, size_t size);

/* ---- Beliefs ---- */

typedef enum grue_learnt {
    GRUE_LEARNT_BY_SIGHT,
    GRUE_LEARNT_BY_HEARING,
    GRUE_LEARNT_BY_SMELL,
    GRUE_LEARNT_BY_TOUCH, /* it was attacked */
    GRUE_LEARNT_BY_WORD   /* an ally or the game told it */
} grue_learnt;

typedef struct grue_belief {
    size_t size;
    grue_actor about;
    grue_vec3 position; /* where it believes the other is */
    float awareness;    /* 0 to 1 */
    grue_time sensed;   /* when it last perceived or was told of the other */
    grue_learnt by;
    bool visible; /* in sight now */
    bool spotted; /* it has noticed who that is */
    bool certain; /* it still knows where the other is */
} grue_belief;

GRUE_API grue_status grue_actor_belief(const grue_world *world, grue_actor actor, int32_t index,
                                       grue_belief *belief, size_t size);
/* Tells `actor` that `about` is at `at`, true or not. It gets `told` in the next step. */
GRUE_API grue_status grue_actor_plant_belief(grue_world *world, grue_actor actor, grue_actor about,
                                             grue_vec3 at);
GRUE_API grue_status grue_actor_forget(grue_world *world, grue_actor actor, grue_actor about);

/* ---- For a HUD ---- */

/* How visible a body is: the light on it, 0 to 1; or 0 if it is hidden or in an opaque cloud. */
GRUE_API grue_status grue_actor_visibility(grue_world *world, grue_actor actor, double *visibility);
/* How many of the source's enemies would hear this sound and care; with no source, how many of
 * anyone. The sound is not made. */
GRUE_API grue_status grue_world_count_listeners(grue_world *world, const grue_sound *sound,
                                                int32_t *count);
/* How aware `watcher` is of `actor`, 0 to 1. */
GRUE_API grue_status grue_actor_awareness(const grue_world *world, grue_actor watcher,
                                          grue_actor actor, double *awareness);

typedef struct grue_watcher {
    grue_actor actor;
    float awareness;
    bool sees;
} grue_watcher;

/* Those who are at all aware of `actor`, most aware first. It fills at most `capacity`, and
 * `count` gets how many there are. It looks at every actor, so call it once a frame at most. */
GRUE_API grue_status grue_actor_watchers(const grue_world *world, grue_actor actor,
                                         grue_watcher *watchers, int32_t capacity, int32_t *count);

/* ---- Why it does or does not see. Lengths are in metres. ---- */

typedef struct grue_cone_view {
    const char *name; /* "around" for the all-round sense that a state can add */
    float range;      /* as it is now */
    float off_axis;   /* the angle from the middle of the cone to the other */
    bool in_range, in_arc, in_vertical, glimpse;
    double rate; /* awareness a second; infinite if it notices at once */
} grue_cone_view;

typedef struct grue_view {
    size_t size;
    const char *verdict; /* a short English phrase: "in plain sight", "behind a wall"...; static */
    bool sees;
    bool clouded;
    double distance;
    double exposed; /* the share of the body that shows */
    double light;
    double visibility; /* (dark + (1 - dark) * light) * exposed */
    double rate;       /* of the fastest cone */
    double awareness;
    int32_t cone_count;
    grue_cone_view cones[GRUE_MAX_CONES + 1];
} grue_view;

GRUE_API grue_status grue_actor_explain_sight(grue_world *world, grue_actor actor, grue_actor other,
                                              grue_view *view, size_t size);

#ifdef __cplusplus
}
#endif
#endif
