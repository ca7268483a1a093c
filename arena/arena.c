/* An arena's life, its clock, and the order of a tick. */
#include "state.h"

grue_status gr_arena_note(grue_arena *arena, grue_status status) {
    if (status == GRUE_ERROR_MEMORY) arena->status = status;
    return status;
}

/* ---- Life ---- */

void grue_arena_defaults(grue_arena_def *def, size_t size) {
    grue_arena_def ours = {.trace = GRUE_TRACE_EVENTS, .duration = -1};
    grue_sized_give(def, size, &ours, sizeof ours);
}

static bool take_def(grue_arena_def *def, const grue_arena_def *given) {
    grue_arena_defaults(def, sizeof *def);
    if (!grue_sized_take(def, sizeof *def, given)) return false;
    return def->pack && grue_pack_part(def->pack, "", &gr_scenario_type) && def->tick >= 0 &&
           seconds_of(def->tick) <= GR_LONGEST && def->jitter >= 0 && def->jitter <= 0.9;
}

gr_rules gr_arena_find_rules(const grue_pack *pack) {
    gr_rules rules = {
        .scenario = grue_pack_part(pack, "", &gr_scenario_type),
        .creatures = grue_pack_part(pack, "creatures", &gr_creature_rules_type),
        .actions = grue_pack_part(pack, "actions", &gr_action_rules_type),
        .effects = grue_pack_part(pack, "effects", &gr_effect_rules_type),
        .surfaces = grue_pack_part(pack, "surfaces", &gr_surface_rules_type),
        .placements = grue_pack_part(pack, "actors", &gr_placement_rules_type),
        .stamina = grue_pack_find(pack, "values", "stamina"),
        .guarding = grue_pack_find(pack, "values", "guarding"),
        .weapon = grue_pack_find(pack, "values", "weapon"),
    };
    gr_arena_find_news(pack, rules.news);
    return rules;
}

static grue_status make_world(grue_arena *arena, const grue_arena_def *def) {
    grue_world_def world;
    grue_world_defaults(&world, sizeof world);
    world.pack = def->pack;
    world.seed = arena->seed;
    world.allocator = def->allocator;
    world.jobs = def->jobs;
    world.estimator = (grue_estimator){gr_arena_estimate, arena};
    arena->on_trace = def->on_trace;
    arena->user = def->user;
    /* A script that starts `on` events must run the same whether or not the caller wants them. */
    arena->recorder.kept = def->trace != GRUE_TRACE_OFF;
    arena->recorder.needed = arena->recorder.kept || gr_script_listens(arena->rules.scenario);
    world.trace = arena->recorder.needed && !arena->recorder.kept ? GRUE_TRACE_EVENTS : def->trace;
    grue_status status = grue_world_create(&world, &arena->world);
    if (status == GRUE_OK) status = grue_world_attach(arena->world, GR_ARENA_KEY, arena, NULL);
    if (status == GRUE_OK) status = grue_world_populate(arena->world);
    return status;
}

static grue_status set_up(grue_arena *arena, const grue_arena_def *def) {
    const gr_scenario *scenario = arena->rules.scenario;
    arena->seed = def->has_seed || def->seed ? def->seed : scenario->seed_value;
    arena->clock = (gr_clock){.tick = def->tick > 0 ? def->tick : scenario->tick,
                              .duration = def->duration >= 0 ? def->duration : scenario->duration,
                              .jitter = def->jitter,
                              .random = grue_random_stream(arena->seed, "arena clock")};
    gr_arena_grow(arena, &arena->cues, sizeof(gr_cue), scenario->script.count);
    if (scenario->rounds) gr_arena_begin_turns(arena, scenario->rounds_in_turns);
    gr_expect_prepare(arena);
    grue_status status = arena->status == GRUE_OK ? make_world(arena, def) : arena->status;
    if (status != GRUE_OK) return status;
    gr_record_learn_marks(arena);
    gr_arena_listen(arena);
    gr_arena_fit_memory(arena);
    return arena->status;
}

grue_status grue_arena_create(const grue_arena_def *given, grue_arena **created) {
    grue_arena_def def;
    if (created) *created = NULL;
    if (!created || !take_def(&def, given)) return GRUE_ERROR_ARGUMENT;
    grue_arena *arena = grue_resize(&def.allocator, NULL, sizeof *arena);
    if (!arena) return GRUE_ERROR_MEMORY;
    *arena = (grue_arena){.allocator = def.allocator,
                          .jobs = def.jobs,
                          .pack = def.pack,
                          .rules = gr_arena_find_rules(def.pack),
                          .free_condition = -1};
    grue_status status = set_up(arena, &def);
    if (status == GRUE_OK)
        *created = arena;
    else
        grue_arena_destroy(arena);
    return status;
}

void grue_arena_destroy(grue_arena *arena) {
    if (!arena) return;
    grue_allocator allocator = arena->allocator;
    if (arena->world) grue_world_destroy(arena->world);
    if (arena->search) grue_search_destroy(arena->search);
    gr_arena_free_memory(arena);
    grue_resize(&allocator, arena, 0);
}

/* ---- A tick ---- */

/* Everyone moves before anyone's blow lands, so that nobody gains by arriving first. */
static void advance(grue_arena *arena, grue_time dt) {
    gr_arena_move_all(arena, dt);
    for (int32_t i = -1; (i = gr_arena_next(arena, GR_ACTIVE, i)) >= 0;) {
        gr_body *body = body_at(arena, i);
        gr_arena_advance_effects(arena, body, arena->clock.now);
        if (act_of(arena, body)->action != GRUE_NONE || (body->flags & GR_BODY_TIRED))
            gr_arena_advance_action(arena, body, dt);
        gr_arena_rest_if_idle(arena, body);
    }
    gr_arena_fly(arena);
    gr_arena_advance_gases(arena);
}

static void step_world(grue_arena *arena) {
    gr_arena_write_bodies(arena);
    arena->stepping = true;
    grue_status status =
        grue_world_step(arena->world, arena->clock.now - grue_world_time(arena->world));
    arena->stepping = false;
    if (status != GRUE_OK) arena->status = status;
    arena->intents_read = arena->traces_read = 0;
    gr_arena_listen(arena);
    gr_arena_write_bodies(arena);
}

static grue_time not_past_the_end(const gr_clock *clock, grue_time dt) {
    grue_time time = time_after(clock->now, dt);
    return time < clock->duration ? time : clock->duration;
}

static void plan_next_tick(gr_clock *clock) {
    grue_time dt = clock->tick;
    if (clock->jitter > 0) {
        double swing = clock->jitter * (2 * grue_random_unit(&clock->random) - 1);
        dt += (grue_time)(swing * (double)dt);
    }
    clock->next = clock->now >= clock->duration ? GRUE_NEVER : not_past_the_end(clock, dt);
    clock->ticks++;
}

static void tick_in_real_time(grue_arena *arena, grue_time dt) {
    advance(arena, dt);
    gr_arena_listen(arena);
    step_world(arena);
    plan_next_tick(&arena->clock);
    /* Turns that the script has just begun start at this same time. */
    if (arena->battle.on && !grue_arena_ended(arena))
        arena->clock.next = arena->clock.now;
    else
        gr_expect_test(arena);
}

/* Expectations wait until all that happens at this time has. */
static void tick_in_turns(grue_arena *arena) {
    gr_clock *clock = &arena->clock;
    clock->ticks++;
    if (gr_arena_has_round(arena) && gr_arena_play_turn(arena)) {
        clock->next = clock->now;
        return;
    }
    gr_arena_write_bodies(arena);
    clock->next = clock->now >= clock->duration
                      ? GRUE_NEVER
                      : not_past_the_end(clock, grue_pack_round(arena->pack));
    gr_expect_test(arena);
}

static grue_status tick_at(grue_arena *arena, grue_time time) {
    if (!grue_arena_ended(arena)) gr_inputs_run(arena);
    /* The first tick keeps the records of the actors' arrival. */
    if (arena->clock.ticks > 0 || grue_arena_ended(arena)) {
        arena->recorder.list.count = 0;
        gr_scratch_empty(&arena->recorder.memory);
    }
    if (grue_arena_ended(arena)) return GRUE_OK;
    grue_time dt = time - arena->clock.now;
    arena->status = GRUE_OK;
    arena->clock.now = time;
    bool was_in_turns = arena->battle.on;
    if (was_in_turns && dt > 0) gr_arena_next_round(arena);
    gr_script_run(arena);
    gr_arena_listen(arena);
    if (was_in_turns && arena->battle.on)
        tick_in_turns(arena);
    else
        tick_in_real_time(arena, was_in_turns ? 0 : dt);
    return arena->status;
}

grue_status grue_arena_tick(grue_arena *arena) {
    if (!arena) return GRUE_ERROR_ARGUMENT;
    return arena->stepping ? GRUE_ERROR_BUSY : tick_at(arena, arena->clock.next);
}

grue_status grue_arena_step(grue_arena *arena, grue_time dt) {
    if (!arena || dt < 0 || seconds_of(dt) > GR_LONGEST) return GRUE_ERROR_ARGUMENT;
    if (arena->stepping) return GRUE_ERROR_BUSY;
    if (arena->battle.on) return tick_at(arena, arena->clock.next);
    return tick_at(arena, arena->clock.ticks > 0 ? not_past_the_end(&arena->clock, dt) : 0);
}

bool grue_arena_ended(const grue_arena *arena) { return !arena || arena->clock.next == GRUE_NEVER; }

grue_time grue_arena_time(const grue_arena *arena) { return arena ? arena->clock.now : 0; }

grue_time grue_arena_next_time(const grue_arena *arena) {
    return arena ? arena->clock.next : GRUE_NEVER;
}

grue_time grue_arena_duration(const grue_arena *arena) { return arena ? arena->clock.duration : 0; }

uint64_t grue_arena_seed(const grue_arena *arena) { return arena ? arena->seed : 0; }

grue_world *grue_arena_world(const grue_arena *arena) { return arena ? arena->world : NULL; }
