/* Every public call that changes a world, and how to make it again. */
#include "world/calls.h"

#include "grue/director.h"
#include "grue/grue.h"
#include "grue/life.h"
#include "grue/monsters.h"
#include "grue/turns.h"
#include "mind/think.h"

#define ACTOR(i) a[i].actor
#define POINT(i) a[i].point
#define FLOAT(i) (float)a[i].number
#define ID(i) (int32_t) a[i].whole
#define BOOL(i) (a[i].whole != 0)
#define WORD(i) (uint64_t) a[i].whole
#define DATA(i) a[i].data
#define OUT(type)                                                                                  \
    &(type) { 0 }

/* One step of grue_world_run, and what the game's own verb drew there. */
static grue_status run_step(grue_world *world, grue_id id, int32_t item, grue_actor self) {
    const grue_calls *calls = gr_calls_by_id(world->pack, id);
    uint32_t slot = gr_slot(world, self);
    if (!calls || !calls->instant || item < 0 || item >= calls->count ||
        (self.generation && slot == GR_NOBODY))
        return GRUE_ERROR_ARGUMENT;
    gr_think think;
    gr_think_init(&think, &world->lane, slot);
    (void)gr_run_instant(&think, &(grue_calls){id, 1, &calls->items[item]}, 0);
    return gr_outcome(world);
}

static grue_status run_draws(grue_world *world, grue_actor self, uint64_t counter) {
    if (!self.generation) gr_clock_of(world)->random.counter = counter;
    if (gr_slot(world, self) != GR_NOBODY) world->own[self.slot].random.counter = counter;
    return GRUE_OK;
}

/* A call, the types of its arguments, the kinds of its names, and its arguments. */
/* clang-format off */
#define CALLS(CALL, STEP) \
STEP(grue_world_step, "t", 0, 0, (w, a[0].whole)) \
STEP(grue_turn_begin, "a", 0, 0, (w, ACTOR(0))) \
STEP(grue_turn_next, "ai", 0, 0, (w, ACTOR(0), ID(1), OUT(grue_plan), sizeof(grue_plan))) \
STEP(grue_world_next_round, "", 0, 0, (w)) \
CALL(grue_turn_rethink, "aa", 0, 0, (w, ACTOR(0), ACTOR(1))) \
CALL(grue_turn_end, "a", 0, 0, (w, ACTOR(0))) \
CALL(grue_world_set_surface, "pn", "surfaces", 0, (w, POINT(0), ID(1))) \
CALL(grue_world_populate, "", 0, 0, (w)) \
CALL(grue_actor_create, "D", 0, 0, (w, DATA(0), OUT(grue_actor))) \
CALL(grue_actor_load, "YD", 0, 0, (w, DATA(0), (size_t)a[0].whole, DATA(1), OUT(grue_actor), NULL)) \
CALL(grue_actor_destroy, "a", 0, 0, (w, ACTOR(0))) \
CALL(grue_actor_reset, "a", 0, 0, (w, ACTOR(0))) \
CALL(grue_actor_set_home, "apf", 0, 0, (w, ACTOR(0), POINT(1), FLOAT(2))) \
CALL(grue_actor_set_brain, "an", "brains", 0, (w, ACTOR(0), ID(1))) \
CALL(grue_world_set_relation, "nni", "factions", 0, (w, ID(0), ID(1), ID(2))) \
CALL(grue_actor_set_grudge, "aai", 0, 0, (w, ACTOR(0), ACTOR(1), BOOL(2))) \
CALL(grue_world_write_bodies, "B", 0, 0, (w, DATA(0), ID(0))) \
CALL(grue_world_write_stat, "nL", "values", 0, (w, ID(0), DATA(1), a[1].numbers, ID(1))) \
CALL(grue_variable_set, "naV", "values", 0, (w, ID(0), ACTOR(1), DATA(2))) \
CALL(grue_actor_set_effect, "ani", "effects", 0, (w, ACTOR(0), ID(1), BOOL(2))) \
CALL(grue_event_report, "aE", 0, 0, (w, ACTOR(0), DATA(1))) \
CALL(grue_action_report, "aui", 0, 0, (w, ACTOR(0), (uint32_t)a[1].whole, ID(2))) \
CALL(grue_action_announce, "ana", "actions", 0, (w, ACTOR(0), ID(1), ACTOR(2))) \
CALL(grue_mark_create, "npf", "mark_kinds", 0, (w, ID(0), POINT(1), FLOAT(2), NULL)) \
CALL(grue_mark_destroy, "w", 0, 0, (w, WORD(0))) \
CALL(grue_actor_order, "aO", 0, 0, (w, ACTOR(0), DATA(1), NULL)) \
CALL(grue_actor_cancel_order, "a", 0, 0, (w, ACTOR(0))) \
CALL(run_step, "nia", "calls", 0, (w, ID(0), ID(1), ACTOR(2))) \
CALL(run_draws, "aw", 0, 0, (w, ACTOR(0), WORD(1))) \
CALL(grue_world_set_terrain, "iin", "level.legend", 0, (w, ID(0), ID(1), ID(2))) \
CALL(grue_world_set_door, "iii", 0, 0, (w, ID(0), ID(1), BOOL(2))) \
CALL(grue_world_answer, "A", 0, 0, (w, WORD(0), DATA(0))) \
CALL(grue_move_report, "aui", 0, 0, (w, ACTOR(0), (uint32_t)a[1].whole, ID(2))) \
CALL(grue_world_make_sound, "S", 0, 0, (w, DATA(0))) \
CALL(grue_cloud_create, "C", 0, 0, (w, DATA(0), NULL)) \
CALL(grue_cloud_destroy, "w", 0, 0, (w, WORD(0))) \
CALL(grue_world_set_lamp, "ni", "lamps", 0, (w, ID(0), BOOL(1))) \
CALL(grue_actor_set_sense, "aii", 0, 0, (w, ACTOR(0), ID(1), BOOL(2))) \
CALL(grue_actor_plant_belief, "aap", 0, 0, (w, ACTOR(0), ACTOR(1), POINT(2))) \
CALL(grue_actor_forget, "aa", 0, 0, (w, ACTOR(0), ACTOR(1))) \
CALL(grue_world_rest, "", 0, 0, (w)) \
CALL(grue_region_set_loaded, "ni", "regions", 0, (w, ID(0), BOOL(1))) \
CALL(grue_region_set_population, "nni", "regions", "classes", (w, ID(0), ID(1), ID(2))) \
CALL(grue_region_set_refill, "nt", "regions", 0, (w, ID(0), a[1].whole)) \
CALL(grue_world_set_time_of_day, "t", 0, 0, (w, a[0].whole)) \
CALL(grue_world_skip_to, "t", 0, 0, (w, a[0].whole)) \
CALL(grue_world_set_day_length, "t", 0, 0, (w, a[0].whole)) \
CALL(grue_actor_set_behaviour, "ani", "behaviours", 0, (w, ACTOR(0), ID(1), BOOL(2))) \
CALL(grue_actor_engage, "aa", 0, 0, (w, ACTOR(0), ACTOR(1))) \
CALL(grue_actor_add_threat, "aad", 0, 0, (w, ACTOR(0), ACTOR(1), a[2].number))
/* clang-format on */

/* NOLINTBEGIN(bugprone-macro-parentheses): `args` is a bracketed list already */
#define PLAYER(name, types, kind, last_kind, args)                                                 \
    static grue_status play_##name(grue_world *w, const gr_arg *a) {                               \
        (void)a;                                                                                   \
        return name args;                                                                          \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
#define CALL_ROW(name, types, kind, last_kind, args) {#name, types, kind, last_kind, play_##name},
#define STEP_ROW(name, types, kind, last_kind, args)                                               \
    {#name, types, kind, last_kind, play_##name, true},

CALLS(PLAYER, PLAYER)

static const gr_call_def calls[] = {CALLS(CALL_ROW, STEP_ROW)};

_Static_assert(GR_COUNT(calls) <= GR_MAX_CALLS, "a recording can name them all");

const gr_call_def *gr_call_def_at(int32_t index) {
    return index >= 0 && index < GR_COUNT(calls) ? &calls[index] : NULL;
}
