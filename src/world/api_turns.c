/* The public calls of turns and surfaces. */
#include "mind/best.h"
#include "mind/modules.h"
#include "sense/senses.h"
#include "space/ask.h"
#include "space/mover.h"
#include "state/nearby.h"
#include "world/tape.h"
#include "world/turn_step.h"
#include "world/units.h"
#include "world/world.h"

#include <string.h>

/* Thinks in one call, for as long as the last one woke the mind or waits on the game's space. */
enum { MOST_PASSES = 8 };

static grue_status check_turn(const grue_world *world, grue_actor actor) {
    grue_status status = gr_check_actor(world, actor);
    return status ? status : gr_turn_of(world, actor.slot) ? GRUE_OK : GRUE_ERROR_NOT_FOUND;
}

/* The last use that the actor began, among a lane's intents from `first` on. */
static const grue_intent *find_use(const gr_lane *lane, int32_t first, grue_actor actor) {
    for (int32_t i = lane->intents.count - 1; i >= first; i--) {
        const grue_intent *intent = GR_AT(&lane->intents, grue_intent, i);
        if (intent->kind == GRUE_INTENT_USE && gr_same(intent->actor, actor)) return intent;
    }
    return NULL;
}

/* ---- A turn ---- */

/* The game's own space is asked in one look and heeded in the next, and only the last lets the
 * round's time count. False while an answer has yet to come. */
static bool look_about(grue_world *world, grue_actor actor) {
    for (gr_turn_state *turn; gr_slot(world, actor) != GR_NOBODY &&
                              (turn = gr_turn_of(world, actor.slot)) && turn->looks > 0;) {
        if (gr_awaits_answer(world, actor.slot)) {
            gr_world_pass(world, actor.slot, 0, false);
            return false;
        }
        bool counts = --turn->looks == 0 && !(turn->flags & GR_HAS_SENSED);
        if (counts) turn->flags |= GR_HAS_SENSED;
        gr_world_pass(world, actor.slot, counts ? grue_pack_round(world->pack) : 1, false);
    }
    return true;
}

grue_status grue_turn_begin(grue_world *world, grue_actor actor) {
    GR_RECORD(world, actor);
    grue_status status = gr_check_actor(world, actor);
    if (status) return status;
    gr_world_begin_pass(world, false);
    gr_open_turn(&world->lane, actor.slot);
    gr_turn_state *turn = gr_turn_of(world, actor.slot);
    /* One look for sight lines and light, and one for the shadows of lamps. */
    if (turn && world->def.space.ask)
        turn->looks = 3;
    else
        gr_world_pass(world, actor.slot, grue_pack_round(world->pack), false);
    (void)look_about(world, actor);
    return gr_world_end_pass(world);
}

static void think(grue_world *world, grue_actor actor, grue_plan *plan) {
    int32_t first = world->lane.intents.count;
    for (int32_t pass = 0; pass < MOST_PASSES; pass++) {
        gr_wake(world, actor.slot);
        gr_world_pass(world, actor.slot, 0, true);
        if (gr_slot(world, actor) == GR_NOBODY) return;
        gr_collect_steps(&world->lane, actor.slot, find_use(&world->lane, first, actor), plan);
        bool spent = plan->thinking && gr_turns_of(world)->budget > 0;
        if (plan->step_count || spent || world->own[actor.slot].wake > world->now) return;
        /* A mind that merely polls gets one more think, for what the commit may have changed. */
        if (pass > 0 && !plan->thinking && !world->def.space.ask) return;
    }
}

grue_status grue_turn_next(grue_world *world, grue_actor actor, int32_t budget, grue_plan *out,
                           size_t size) {
    if (!gr_can_fill(out, size))
        return GRUE_ERROR_ARGUMENT; /* before the recording, whose replay would supply one */
    GR_RECORD(world, actor, budget);
    grue_status status = budget >= 0 ? check_turn(world, actor) : GRUE_ERROR_ARGUMENT;
    if (status) return status;
    grue_plan plan = {0};
    gr_world_begin_pass(world, true);
    gr_settle_step(&world->lane, actor.slot, false);
    gr_turns_of(world)->budget = budget;
    plan.thinking = !look_about(world, actor);
    const gr_turn_state *turn =
        gr_slot(world, actor) == GR_NOBODY ? NULL : gr_turn_of(world, actor.slot);
    if (turn && !plan.thinking && turn->steps < GRUE_MAX_TURN_STEPS) think(world, actor, &plan);
    gr_turns_of(world)->budget = 0;
    gr_plan_out(world, &plan);
    grue_sized_give(out, size, &plan, sizeof plan);
    return gr_world_end_pass(world);
}

grue_status grue_turn_rethink(grue_world *world, grue_actor actor, grue_actor blocker) {
    GR_RECORD(world, actor, blocker);
    grue_status status = check_turn(world, actor);
    if (!status && blocker.generation) status = gr_check_actor(world, blocker);
    if (status) return status;
    gr_settle_step(&world->lane, actor.slot, true);
    gr_drop_plan(world, actor.slot);
    gr_turn_of(world, actor.slot)->flags &= (uint16_t) ~(GR_HAS_FOUGHT | GR_HAS_PLACED);
    if (blocker.generation)
        gr_learn(&world->lane, actor.slot, blocker, world->bodies[blocker.slot].position,
                 GR_BY_TOUCH, (grue_actor){0});
    return gr_outcome(world);
}

grue_status grue_turn_end(grue_world *world, grue_actor actor) {
    GR_RECORD(world, actor);
    grue_status status = check_turn(world, actor);
    if (status) return status;
    gr_close_turn(&world->lane, actor.slot);
    return gr_outcome(world);
}

grue_status grue_world_next_round(grue_world *world) {
    GR_RECORD(world, 0);
    grue_status status = gr_check_world(world);
    return status ? status : gr_world_advance(world, grue_pack_round(world->pack), false);
}

/* ---- Previews. A think changes only the actor's own rows, and defers all else: so those rows are
 * copied and put back, and what was deferred is dropped. ---- */

static void *rows_of(const gr_table *table, uint32_t slot, int32_t *count) {
    *count = table->def->shape == GR_PER_ACTOR;
    if (table->def->shape == GR_LISTS) return gr_list(table, slot, count);
    return *count ? (char *)table->rows.items + slot * table->row_size : NULL;
}

static bool copy_rows(grue_world *world, uint32_t slot, gr_array *copy) {
    gr_table_walk walk = {0};
    copy->count = 0;
    for (const gr_table *table; (table = gr_next_table(world, &walk));) {
        int32_t count;
        const void *rows = rows_of(table, slot, &count);
        size_t size = (size_t)count * table->row_size;
        char *end = gr_array_add(gr_allocator(world), copy, 1, (int32_t)(sizeof count + size));
        if (!end) return false;
        memcpy(end, &count, sizeof count);
        if (rows) memcpy(end + sizeof count, rows, size);
    }
    return true;
}

static bool restore_rows(grue_world *world, uint32_t slot, const char *copy) {
    gr_table_walk walk = {0};
    bool whole = true;
    for (gr_table *table; (table = gr_next_table(world, &walk));) {
        int32_t count, now;
        memcpy(&count, copy, sizeof count);
        copy += sizeof count;
        if (table->def->shape == GR_LISTS) whole &= gr_list_resize(table, slot, count);
        void *rows = rows_of(table, slot, &now);
        if (rows && now == count) memcpy(rows, copy, (size_t)count * table->row_size);
        copy += (size_t)count * table->row_size;
    }
    /* The rehearsal may have left it idle, and so taken it off these. */
    gr_attend(world, slot);
    gr_roll_add(&gr_motion_of(world)->busy, slot);
    return whole;
}

static void rehearse(gr_lane *lane, grue_actor actor, grue_plan *plan) {
    grue_world *world = lane->world;
    if (gr_turn_of(world, actor.slot)) {
        gr_settle_step(lane, actor.slot, true);
    } else {
        gr_open_turn(lane, actor.slot);
        if (gr_awake(&world->bodies[actor.slot]))
            gr_sense_actor(lane, actor.slot, grue_pack_round(world->pack));
    }
    for (int32_t pass = 0; pass < 2 && plan->step_count == 0; pass++) {
        gr_wake(world, actor.slot);
        gr_lane_think(lane);
        gr_collect_steps(lane, actor.slot, find_use(lane, 0, actor), plan);
    }
}

grue_status grue_turn_preview(grue_world *world, grue_actor actor, grue_plan *out, size_t size) {
    grue_status status =
        gr_can_fill(out, size) ? gr_check_actor(world, actor) : GRUE_ERROR_ARGUMENT;
    if (status) return status;
    gr_turns *turns = gr_turns_of(world);
    gr_lane *lane = &turns->preview_lane;
    if (!copy_rows(world, actor.slot, &turns->kept_rows)) return GRUE_ERROR_MEMORY;
    gr_nearby_refresh(&world->lane);
    lane->world = world;
    lane->first = actor.slot;
    lane->end = actor.slot + 1;
    grue_trace_level level = world->def.trace;
    grue_plan plan = {0};
    world->def.trace = GRUE_TRACE_OFF;
    world->stepping = turns->previewing = true;
    rehearse(lane, actor, &plan);
    world->stepping = turns->previewing = false;
    world->def.trace = level;
    world->lane.failed |= !restore_rows(world, actor.slot, turns->kept_rows.items) || lane->failed;
    lane->intents.count = lane->values.count = lane->deferred.count = lane->showings.count = 0;
    lane->failed = false;
    gr_plan_out(world, &plan);
    grue_sized_give(out, size, &plan, sizeof plan);
    return gr_outcome(world);
}

grue_status grue_turn_reach(grue_world *world, grue_actor actor, grue_vec3 *places,
                            int32_t capacity, int32_t *count) {
    grue_status status =
        gr_can_list(places, capacity, count) ? gr_check_actor(world, actor) : GRUE_ERROR_ARGUMENT;
    if (status) return status;
    if (!gr_grid(world)) return GRUE_ERROR_NOT_FOUND;
    const gr_turn_state *turn = gr_turn_of(world, actor.slot);
    double move = turn ? turn->move_left : gr_whole_move(world, actor.slot);
    gr_search *search = gr_search_open(&gr_bests_of(world)->searches[0], &world->lane, actor.slot);
    if (!search) return gr_outcome(world);
    gr_nearby_refresh(&world->lane);
    search->reads = 0;
    gr_view_figures(&search->view, world, actor.slot, move + grue_pack_level(world->pack)->cell);
    if (gr_open_window(search, move)) gr_flood_ways(search, &search->flood, NULL, move, true);
    *count = search->spots.count;
    for (int32_t i = 0; i < *count && i < capacity; i++)
        places[i] = gr_point_out(world, gr_spot_of(search, i)->at);
    return gr_outcome(world);
}

/* ---- The game's rules ---- */

grue_id grue_pack_free_attack(const grue_pack *pack, grue_id creature) {
    if (!pack || !grue_pack_creature(pack, creature)) return GRUE_NONE;
    const gr_turn_creature *creatures = grue_pack_part(pack, "creatures", &gr_turn_creature_type);
    return creatures[creature].free_attack;
}

/* ---- Surfaces ---- */

grue_id grue_world_surface(const grue_world *world, grue_vec3 at) {
    return world ? gr_surface_at(world, gr_point_in(world, at)) : GRUE_NONE;
}

grue_status grue_world_set_surface(grue_world *world, grue_vec3 at, grue_id surface) {
    at = gr_point_in(world, at);
    GR_RECORD(world, at, surface);
    grue_status status = gr_check_world(world);
    if (status) return status;
    if (surface < GRUE_NONE || surface >= gr_turns_of(world)->surface_count)
        return GRUE_ERROR_NOT_FOUND;
    return gr_set_surface(world, at, surface);
}

grue_status grue_world_patch(grue_world *world, grue_vec3 at, const grue_vec3 **cells,
                             int32_t *count) {
    grue_status status = cells && count ? gr_check_world(world) : GRUE_ERROR_ARGUMENT;
    if (status) return status;
    gr_turns *turns = gr_turns_of(world);
    turns->patch.count = 0;
    bool whole = gr_find_patch(world, gr_point_in(world, at), &turns->patch, &turns->patch_marks);
    gr_points_out(world, turns->patch.items, turns->patch.count);
    *cells = turns->patch.items;
    *count = whole ? turns->patch.count : 0;
    return whole ? GRUE_OK : GRUE_ERROR_MEMORY;
}

bool grue_surface_reacts(const grue_world *world, grue_id surface, grue_id action) {
    return world && surface >= 0 && surface < gr_turns_of(world)->surface_count && action >= 0 &&
           action < world->sections.action_count && gr_surface_reacts(world, surface, action);
}
