/* Bodies coming into the level and leaving it. An actor has one exactly when nothing keeps it away,
 * and the game hears of each change once. */
#include "director/detail.h"
#include "director/regions.h"
#include "mind/think.h"
#include "space/ask.h"
#include "space/motion.h"
#include "state/marks.h"
#include "state/nearby.h"

#define ARRIVAL_KEY UINT64_C(0x6172726976616c)

gr_fate *gr_plan_fate(gr_lane *lane, uint32_t slot) {
    gr_lives *lives = gr_lives_of(lane->world);
    if (slot / GR_LANE_SLOTS < (uint32_t)lives->next_due.count)
        *GR_AT(&lives->next_due, grue_time, slot / GR_LANE_SLOTS) = 0;
    gr_fate *fate = gr_fate_of(lane->world, slot);
    if (fate) return fate;
    fate = gr_list_add(&lives->fates, slot);
    lane->failed |= !fate;
    if (fate) *fate = (gr_fate){GRUE_NEVER, GRUE_NEVER, .state = GRUE_NONE, .becomes = GRUE_NONE};
    return fate;
}

grue_random gr_fresh_random(const grue_world *world, uint32_t slot) {
    uint32_t draw = ++gr_life_of(world, slot)->draws;
    return (grue_random){grue_hash_word(world->own[slot].random.key, draw), 0};
}

/* Nothing stays claimed by one who is not there, and effects end with the body that bore them. */
static void depart(gr_lane *lane, uint32_t slot) {
    grue_world *world = lane->world;
    gr_end_goals(lane, slot);
    gr_move_stop(lane, slot);
    gr_marks_release(world, slot);
    int32_t count = 0;
    for (const grue_id *effects; (effects = gr_effects(world, slot, &count));)
        gr_set_effect(lane, slot, effects[count - 1], false);
    world->bodies[slot].flags |= GR_ABSENT;
    gr_announce_despawn(lane, slot);
}

static void appear(gr_lane *lane, uint32_t slot) {
    grue_world *world = lane->world;
    const gr_life *life = gr_life_of(world, slot);
    gr_body *body = &world->bodies[slot];
    body->flags &= ~(uint32_t)GR_ABSENT;
    gr_roll_add(&world->low, slot);
    body->previous = body->position;
    body->velocity = (grue_vec3){0};
    gr_review_soon(world, slot);
    gr_wake(world, slot);
    gr_announce_spawn(lane, slot, life->origin == GR_FILLED ? life->region : GRUE_NONE);
}

void gr_set_away(gr_lane *lane, uint32_t slot, uint32_t reasons) {
    gr_life *life = gr_life_of(lane->world, slot);
    bool was_away = life->away != 0;
    life->away = (uint8_t)reasons;
    if (was_away == (reasons != 0)) return;
    if (reasons) {
        depart(lane, slot);
    } else {
        appear(lane, slot);
    }
    gr_nearby_touch(lane->world, slot);
}

static void finish_arrival(gr_lane *lane, uint32_t slot) {
    uint32_t others = gr_life_of(lane->world, slot)->away & GR_LEFT;
    gr_set_away(lane, slot, others | (gr_is_unloaded(lane->world, slot) ? GR_UNLOADED : 0));
}

void gr_arrive(gr_lane *lane, uint32_t slot, bool unsure) {
    grue_world *world = lane->world;
    gr_life_of(world, slot)->away = GR_ARRIVING;
    world->bodies[slot].flags |= GR_ABSENT;
    gr_nearby_touch(world, slot);
    if (unsure && world->def.space.ask && gr_plan_fate(lane, slot)) {
        gr_continue_arrival(lane, slot);
    } else {
        finish_arrival(lane, slot);
    }
}

static bool ask_for_floor(gr_lane *lane, uint32_t slot, grue_answer *answer) {
    grue_question question = gr_question(lane->world, slot, GRUE_ASK_NEAREST);
    question.from = question.to = lane->world->actors[slot].home;
    question.range = GR_FLOOR_REACH;
    return gr_ask(lane, slot, ARRIVAL_KEY, &question, answer);
}

void gr_continue_arrival(gr_lane *lane, uint32_t slot) {
    grue_world *world = lane->world;
    grue_answer answer;
    while (ask_for_floor(lane, slot, &answer)) {
        gr_fate *fate = gr_fate_of(world, slot);
        if (answer.status != GRUE_ANSWER_FAILED) {
            world->actors[slot].home = answer.point;
        } else if (gr_spawner_of(world, slot) && fate && ++fate->refusals < GR_MOST_REFUSALS) {
            gr_rehome(lane, slot, NULL);
            continue;
        }
        world->bodies[slot].position = world->actors[slot].home;
        world->bodies[slot].facing = world->actors[slot].home_facing;
        gr_nearby_touch(world, slot);
        finish_arrival(lane, slot);
        return;
    }
}

uint32_t gr_create(gr_lane *lane, const grue_actor_def *def, uint64_t stream, gr_origin origin) {
    uint32_t slot = GR_NOBODY;
    grue_status status = gr_actor_create(lane, def, stream, &slot);
    if (status == GRUE_ERROR_MEMORY) lane->failed = true;
    if (status) return GR_NOBODY;
    gr_life_of(lane->world, slot)->origin = (uint8_t)origin;
    gr_take_spot(lane, def->position, lane->world->bodies[slot].radius);
    return slot;
}

void gr_dismiss(gr_lane *lane, uint32_t slot) {
    gr_set_away(lane, slot, GR_LEFT);
    gr_actor_destroy(lane, slot);
}
