/* Each actor's short list of beliefs: reading it, adding to it, and making room in it. */
#include "sense/senses.h"
#include "state/actors.h"
#include "state/relations.h"

/* A newcomer displaces someone who is still tracked only from this much nearer, or two at the same
 * distance would take turns for ever. */
#define MUCH_NEARER 0.7F

const gr_belief *gr_beliefs(const grue_world *world, uint32_t slot, int32_t *count) {
    *count = 0;
    return slot == GR_NOBODY ? NULL : gr_list(&gr_senses_of(world)->beliefs, slot, count);
}

static int32_t index_of(const grue_world *world, uint32_t slot, grue_actor who) {
    int32_t count;
    const gr_belief *beliefs = gr_beliefs(world, slot, &count);
    for (int32_t i = 0; i < count; i++)
        if (gr_same(beliefs[i].who, who)) return i;
    return -1;
}

const gr_belief *gr_belief_about(const grue_world *world, uint32_t slot, grue_actor who) {
    int32_t count;
    const gr_belief *beliefs = gr_beliefs(world, slot, &count);
    int32_t index = index_of(world, slot, who);
    return index < 0 ? NULL : &beliefs[index];
}

bool gr_knows(const grue_world *world, uint32_t slot, uint32_t other) {
    if (other == GR_NOBODY) return false;
    if (slot == GR_NOBODY || slot == other || !gr_hostile(world, slot, other)) return true;
    if (world->actors[slot].brain == GRUE_NONE) return true;
    const gr_belief *belief = gr_belief_about(world, slot, gr_handle(world, other));
    return belief && belief->flags & GR_CERTAIN;
}

bool gr_locate(const grue_world *world, uint32_t slot, grue_actor who, grue_vec3 *point) {
    uint32_t other = gr_slot(world, who);
    if (gr_knows(world, slot, other)) {
        *point = world->bodies[other].position;
        return slot == GR_NOBODY || slot == other || !(world->bodies[other].flags & GR_ABSENT);
    }
    const gr_belief *belief = gr_belief_about(world, slot, who);
    if (belief) *point = belief->position;
    return belief != NULL;
}

bool gr_locate_place(const grue_world *world, uint32_t slot, const grue_value *place,
                     grue_vec3 *point) {
    if (place->type == GRUE_VALUE_ACTOR) return gr_locate(world, slot, place->actor, point);
    if (place->type != GRUE_VALUE_POINT && place->type != GRUE_VALUE_MARK) return false;
    *point = place->point;
    return gr_valid_point(*point);
}

bool gr_is_known_enemy(const grue_world *world, uint32_t slot, const gr_belief *belief) {
    if ((belief->flags & (GR_SPOTTED | GR_CERTAIN | GR_REACTING)) != (GR_SPOTTED | GR_CERTAIN))
        return false;
    uint32_t other = gr_slot(world, belief->who);
    return other != GR_NOBODY && !(world->bodies[other].flags & (GR_DEAD | GR_ABSENT)) &&
           gr_hostile(world, slot, other);
}

void gr_follow(const grue_world *world, gr_belief *belief, uint32_t other) {
    const gr_body *body = &world->bodies[other];
    double most = gr_creature_of(world, other)->hp;
    belief->position = body->position;
    belief->facing = body->facing;
    belief->health = most > 0 ? (float)(body->hp / most) : 0;
}

static bool tracked(const gr_belief *belief) { return belief->flags & (GR_IN_SIGHT | GR_CERTAIN); }

static bool fainter(const gr_belief *a, const gr_belief *b, grue_vec3 here) {
    if (tracked(a) != tracked(b)) return tracked(b);
    if (!tracked(a) && a->awareness != b->awareness) return a->awareness < b->awareness;
    return gr_distance(a->position, here) > gr_distance(b->position, here);
}

/* The one that would make way, which is never the target's. */
static const gr_belief *faintest_of(const grue_world *world, uint32_t slot) {
    grue_vec3 here = world->bodies[slot].position;
    int32_t count;
    const gr_belief *beliefs = gr_beliefs(world, slot, &count);
    const gr_belief *faintest = NULL;
    for (int32_t i = 0; i < count; i++) {
        if (gr_same(beliefs[i].who, world->own[slot].target)) continue;
        if (!faintest || fainter(&beliefs[i], faintest, here)) faintest = &beliefs[i];
    }
    return faintest;
}

static bool is_full(const grue_world *world, uint32_t slot) {
    return gr_list_count(&gr_senses_of(world)->beliefs, slot) >= GRUE_MAX_BELIEFS;
}

static float displacing_distance(const gr_belief *belief, grue_vec3 here) {
    return tracked(belief) ? MUCH_NEARER * gr_distance(belief->position, here) : INFINITY;
}

float gr_holding_distance(const grue_world *world, uint32_t slot) {
    if (!is_full(world, slot)) return INFINITY;
    const gr_belief *faintest = faintest_of(world, slot);
    return faintest ? displacing_distance(faintest, world->bodies[slot].position) : 0;
}

static bool make_room(gr_lane *lane, uint32_t slot, grue_vec3 at, bool pressing) {
    const grue_world *world = lane->world;
    if (!is_full(world, slot)) return true;
    grue_vec3 here = world->bodies[slot].position;
    const gr_belief *faintest = faintest_of(world, slot);
    if (!faintest) return false;
    bool nearer = gr_distance(at, here) < displacing_distance(faintest, here);
    if (tracked(faintest) && !pressing && !nearer) return false;
    gr_forget(lane, slot, faintest->who);
    return true;
}

gr_belief *gr_hold_belief(gr_lane *lane, uint32_t slot, grue_actor who, grue_vec3 at,
                          bool pressing) {
    gr_table *table = &gr_senses_of(lane->world)->beliefs;
    int32_t count;
    int32_t index = index_of(lane->world, slot, who);
    if (index >= 0) return (gr_belief *)gr_list(table, slot, &count) + index;
    if (!make_room(lane, slot, at, pressing)) return NULL;
    gr_attend(lane->world, slot);
    gr_belief *belief = gr_list_add(table, slot);
    if (belief)
        *belief = (gr_belief){.who = who, .sensed = lane->world->now, .position = at, .health = 1};
    else
        lane->failed = true;
    return belief;
}

static void take_news(const grue_world *world, gr_belief *belief, grue_vec3 at, gr_sense sense,
                      grue_actor teller) {
    belief->position = at;
    belief->sensed = world->now;
    belief->sense = (uint8_t)sense;
    belief->teller = teller;
}

void gr_note_place(gr_lane *lane, uint32_t slot, grue_actor who, grue_vec3 at, gr_sense sense) {
    gr_belief *belief = gr_hold_belief(lane, slot, who, at, false);
    if (belief && !tracked(belief)) take_news(lane->world, belief, at, sense, (grue_actor){0});
}

static void post_told(gr_lane *lane, uint32_t slot, grue_actor who, grue_vec3 at,
                      grue_actor teller) {
    grue_event event = gr_event(GRUE_EVENT_TOLD);
    event.source = who;
    event.other = teller;
    event.at = at;
    gr_post(lane, slot, &event);
    grue_trace *trace = gr_trace_sensed(lane, slot, "told", who, at);
    if (teller.generation) gr_trace_actor(trace, "by", teller);
}

void gr_learn(gr_lane *lane, uint32_t slot, grue_actor who, grue_vec3 at, gr_sense sense,
              grue_actor teller) {
    grue_world *world = lane->world;
    uint32_t other = gr_slot(world, who);
    if (slot == GR_NOBODY || other == GR_NOBODY || other == slot) return;
    gr_belief *belief = gr_hold_belief(lane, slot, who, at, true);
    if (!belief) return;
    bool direct = sense == GR_BY_TOUCH || sense == GR_BY_SIGHT;
    belief->awareness = 1;
    if (direct || !tracked(belief)) take_news(world, belief, at, sense, teller);
    if (direct) {
        gr_follow(world, belief, other);
        belief->flags |= GR_CERTAIN | GR_GLIMPSED | GR_SPOTTED;
        belief->flags &= (uint8_t)~GR_REACTING;
    }
    gr_wake(world, slot);
    if (sense == GR_BY_WORD) post_told(lane, slot, who, belief->position, teller);
}

void gr_forget(gr_lane *lane, uint32_t slot, grue_actor who) {
    int32_t index = index_of(lane->world, slot, who);
    if (index < 0) return;
    gr_list_remove(&gr_senses_of(lane->world)->beliefs, slot, index);
    gr_drop_reactions(lane->world, slot, who);
    gr_wake(lane->world, slot);
}

void gr_notice_afresh(grue_world *world, uint32_t slot) {
    int32_t count = 0;
    gr_belief *beliefs = gr_list(&gr_senses_of(world)->beliefs, slot, &count);
    for (int32_t i = 0; i < count; i++) gr_unannounce(&beliefs[i]);
}
