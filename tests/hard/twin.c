#include "twin.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

#define TICK (GRUE_SECOND / 10)

void append(script *to, const char *format, ...) {
    size_t used = strlen(to->text), room = sizeof to->text - used;
    va_list list;
    va_start(list, format);
    int length = vsnprintf(to->text + used, room, format, list);
    va_end(list);
    assert_in_range(length, 0, room - 1);
}

grue_pack *load_content(const char *path, const char *text) {
    return load_with_sets(path, text, NULL, 0);
}

grue_pack *load_with_sets(const char *path, const char *text, const char *const *sets,
                          int32_t count) {
    grue_load_def def = {sizeof def, rig_schema(), path, text, .sets = sets, .set_count = count};
    grue_pack *pack;
    grue_diagnostics *diagnostics;
    if (grue_pack_load(&def, &pack, &diagnostics))
        fail_msg("%s", grue_diagnostics_get(diagnostics, 0)->text);
    grue_diagnostics_destroy(diagnostics);
    return pack;
}

grue_world *make_world(const grue_pack *pack, grue_space space) {
    grue_world_def def = {sizeof def, pack, .space = space, .timed_actions = true};
    grue_world *world;
    assert_int_equal(grue_world_create(&def, &world), GRUE_OK);
    return world;
}

grue_id id_of(const grue_world *world, const char *kind, const char *name) {
    grue_id id = grue_pack_find(grue_world_pack(world), kind, name);
    if (id == GRUE_NONE) fail_msg("'%s' is not in %s", name, kind);
    return id;
}

grue_actor add_actor(grue_world *world, const char *creature, grue_vec3 at) {
    grue_actor_def def;
    grue_actor_defaults(&def, sizeof def);
    def.creature = id_of(world, "creatures", creature);
    def.position = at;
    grue_actor actor;
    assert_int_equal(grue_actor_create(world, &def, &actor), GRUE_OK);
    return actor;
}

void give_order(grue_world *world, grue_actor actor, const char *goal) {
    grue_order order = {sizeof order, .goal = goal};
    assert_int_equal(grue_actor_order(world, actor, &order, NULL), GRUE_OK);
}

static void set_number(grue_world *world, const char *name, double number) {
    grue_value value = {.number = number, .type = GRUE_VALUE_NUMBER};
    assert_int_equal(
        grue_variable_set(world, id_of(world, "values", name), (grue_actor){0}, &value), GRUE_OK);
}

void set_fraction(grue_world *world, int32_t index, char *what, size_t size) {
    static const double fractions[FRACTIONS][2] = {
        {1, 0},   {-1, 0},   {0, 0},  {DBL_MAX, 1}, {-1e300, 1}, {3e38, 1}, {3e9, 1},
        {1e7, 1}, {-1e7, 1}, {-1, 1}, {1, 1e300},   {1e12, 1},   {0, 1},    {-450, 1}};
    set_number(world, "a", fractions[index][0]);
    set_number(world, "b", fractions[index][1]);
    (void)snprintf(what, size, "%g / %g", fractions[index][0], fractions[index][1]);
}

static void carry_out(grue_world *world, const grue_intent *intent) {
    grue_actor_info info;
    if (grue_actor_get(world, intent->actor, &info, sizeof info)) return;
    grue_body body = {intent->actor, info.position, info.facing, .flags = GRUE_BODY_KEEPS_HP};
    grue_intent_apply(world, intent, &body, TICK);
    (void)grue_world_write_bodies(world, &body, 1); /* refused beyond the world's edge */
}

void play(grue_world *world, int32_t steps) {
    while (steps-- > 0) {
        int32_t count;
        const grue_intent *intents = grue_world_intents(world, &count);
        for (int32_t i = 0; i < count; i++)
            if (intents[i].kind <= GRUE_INTENT_FACE) carry_out(world, &intents[i]);
        assert_int_equal(grue_world_step(world, TICK), GRUE_OK);
    }
}

void assert_twin_keeps_pace(grue_world *world, grue_space space, int32_t steps, const char *what) {
    grue_world *twin = make_world(grue_world_pack(world), space);
    grue_buffer save = {0};
    grue_notes *notes;
    assert_int_equal(grue_world_save(world, NULL, 0, &save), GRUE_OK);
    if (grue_world_load(twin, save.data, save.size, &notes) || notes)
        fail_msg("%s: %s", what, notes ? grue_notes_get(notes, 0)->message : "no note");
    for (int32_t step = 0;; step++) {
        if (grue_world_hash(twin) != grue_world_hash(world))
            fail_msg("%s: the twin differs after %d steps", what, (int)step);
        if (step == steps) break;
        play(world, 1);
        play(twin, 1);
    }
    grue_buffer_free(&save);
    grue_world_destroy(twin);
}
