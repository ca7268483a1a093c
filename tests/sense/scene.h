/* A world made of base.yaml and a test's own changes to it, driven through the public API. */
#ifndef TESTS_SENSE_SCENE_H
#define TESTS_SENSE_SCENE_H

#include "check.h"
#include "grue/motion.h"
#include "grue/senses.h"
#include "grue/trace.h"

#define MS(milliseconds) ((grue_time)(milliseconds)*1000)
#define OK(call) assert_int_equal(call, GRUE_OK)

typedef struct note {
    grue_actor actor;
    grue_time time;
    grue_event event;
} note;

typedef struct scene {
    grue_schema *schema;
    grue_pack *pack;
    grue_world *world;
    grue_actor gus, hero;
    grue_time tick; /* 50 ms unless a test changes it */
    note notes[512];
    int32_t note_count;
} scene;

/* Besides content, `changes` may have `holds: {NAME: [expressions]}` and `run: {NAME: calls}`. */
scene *open_scene(const char *changes);
scene *open_scene_with(const char *changes, grue_world_def def);
void close_scene(scene *s);
/* The code of the first diagnostic that these changes get, in `code`; empty if there is none. */
void first_complaint(const char *changes, char code[64]);

grue_actor named(const scene *s, const char *name);
grue_actor add(scene *s, const char *creature, float x, float y);
grue_body body_of(const scene *s, grue_actor actor);
void write_body(scene *s, grue_body body);
void put(scene *s, grue_actor actor, float x, float y);
void kill_actor(scene *s, grue_actor actor);
void strike(scene *s, grue_actor victim, grue_actor by);
void set_effect(scene *s, grue_actor actor, const char *effect, bool on);
/* Fills the cells of column x from y0 to y1. */
void build(scene *s, const char *terrain, int32_t x, int32_t y0, int32_t y1);
void make_sound(scene *s, float x, float y, float radius, const char *tag, grue_actor source);

void step(scene *s, grue_time dt);
void run_until(scene *s, grue_time time);
void run_calls(scene *s, const char *name, grue_actor self);
void assert_holds(scene *s, const char *name, grue_actor self);

int32_t count_of(const scene *s, grue_actor actor, grue_id event);
/* Fails if there is none. */
const note *last_of(const scene *s, grue_actor actor, grue_id event);
double awareness(const scene *s, grue_actor watcher, grue_actor actor);
/* Its `size` is 0 if there is none. */
grue_belief belief_of(const scene *s, grue_actor actor, grue_actor about);
grue_view view_of(scene *s, grue_actor actor, grue_actor other);

static inline bool same(grue_actor a, grue_actor b) {
    return a.slot == b.slot && a.generation == b.generation;
}

#define NOBODY ((grue_actor){0})

#endif
