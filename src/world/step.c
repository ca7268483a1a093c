/* The step, and what the game reads after it. */
#include "sense/beliefs.h"
#include "state/actors.h"
#include "state/marks.h"
#include "state/workers.h"
#include "world/tape.h"
#include "world/turn_step.h"
#include "world/world.h"

/* Keeps every sum of times far from overflow: about 36,000 years. */
#define LAST_TIME (INT64_C(1) << 60)

typedef void phase_fn(gr_lane *lane);

static phase_fn *phase_of(const gr_module *module, size_t phase) {
    return *(phase_fn *const *)(const void *)((const char *)module + phase);
}

static void run_phase(gr_lane *lane, size_t phase) {
    const grue_world *world = lane->world;
    for (int32_t i = 0; i < GR_MODULE_COUNT; i++) {
        phase_fn *run = phase_of(world->modules[i], phase);
        if (lane->alone) lane->end = world->slots;
        if (run) run(lane);
    }
}

void gr_lane_think(gr_lane *lane) {
    gr_feed_next_lane(lane, GR_THINKING);
    run_phase(lane, offsetof(gr_module, sense));
    run_phase(lane, offsetof(gr_module, decide));
}

static void move(gr_lane *lane) { run_phase(lane, offsetof(gr_module, move)); }

/* These forget what the game has had its chance to read. */
static void forget_intents(grue_world *world) {
    gr_lane *lane = &world->lane;
    gr_lane_lend(lane, false);
    gr_array_drop_front(&lane->intents, sizeof(grue_intent), world->intents_read);
    int32_t spent = lane->values.count;
    for (int32_t i = 0; i < lane->intents.count; i++) {
        grue_intent *intent = GR_AT(&lane->intents, grue_intent, i);
        if (intent->value_count == 0) continue;
        if (intent->first_value < spent) spent = intent->first_value;
        intent->first_value -= spent;
    }
    gr_array_drop_front(&lane->values, sizeof(grue_value), spent);
}

static void forget_trace(grue_world *world) {
    gr_lane *lane = &world->lane;
    gr_array_drop_front(&lane->trace, sizeof(grue_trace), world->trace_read);
    if (lane->trace.count == 0) gr_pile_free(&lane->trace_text);
    for (int32_t i = 0; i < world->workers.count; i++)
        gr_pile_free(&GR_AT(&world->workers, gr_worker, i)->lane.trace_text);
}

void gr_world_begin_pass(grue_world *world, bool keeps_trace) {
    forget_intents(world);
    if (!keeps_trace) forget_trace(world);
    world->stepping = true;
}

grue_status gr_world_end_pass(grue_world *world) {
    world->lane.failed |= !gr_store_tend(&world->store);
    gr_marks_close_gaps(world);
    world->stepping = world->real_time = false;
    world->dt = 0;
    world->intents_read = world->lane.intents.count;
    world->trace_read = world->lane.trace.count;
    gr_tape_stepped(world);
    return gr_outcome(world);
}

void gr_world_pass(grue_world *world, uint32_t slot, grue_time sensed, bool decides) {
    run_phase(&world->lane, offsetof(gr_module, begin));
    if (sensed > 0 && gr_awake(&world->bodies[slot])) gr_sense_actor(&world->lane, slot, sensed);
    if (decides) gr_run_lanes(world, slot, slot + 1, gr_lane_think);
    run_phase(&world->lane, offsetof(gr_module, settle));
    run_phase(&world->lane, offsetof(gr_module, end));
}

grue_status gr_world_advance(grue_world *world, grue_time dt, bool real_time) {
    if (dt < 0) return GRUE_ERROR_ARGUMENT;
    if (dt > LAST_TIME - world->now) return GRUE_ERROR_LIMIT;
    gr_world_begin_pass(world, false);
    world->real_time = real_time;
    world->dt = dt;
    world->now = gr_clock_of(world)->now += dt;
    run_phase(&world->lane, offsetof(gr_module, begin));
    if (real_time) gr_run_lanes(world, 0, world->slots, gr_lane_think);
    run_phase(&world->lane, offsetof(gr_module, settle));
    if (real_time) gr_run_lanes(world, 0, world->slots, move);
    run_phase(&world->lane, offsetof(gr_module, end));
    return gr_world_end_pass(world);
}

grue_status grue_world_step(grue_world *world, grue_time dt) {
    GR_RECORD(world, dt);
    grue_status status = gr_check_world(world);
    return status ? status : gr_world_advance(world, dt, true);
}
