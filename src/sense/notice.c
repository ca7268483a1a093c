/* From looks to awareness, and from awareness to the mind's events. A belief goes:
 *   seen -> glimpsed at 0.4 -> spotted and certain at 1 -> unseen but certain -> lost -> fading. */
#include "sense/senses.h"
#include "space/ask.h"
#include "space/grid.h"
#include "state/actors.h"
#include "state/relations.h"

#define GLIMPSE_CAP 0.9 /* the most that glimpse cones give by themselves */
#define SLACK 1e-5      /* so that rounding never costs a frame */
#define MOST_PICKED 32
#define FEW_FALLEN 32 /* up to this many, trying each is quicker than asking who is near */

/* The nearest few of some bodies, whatever order they are offered in. */
typedef struct picked {
    int32_t count;
    uint32_t slots[MOST_PICKED];
    float distances[MOST_PICKED];
} picked;

static bool goes_before(const picked *list, int32_t index, uint32_t slot, float distance) {
    float theirs = list->distances[index];
    return distance < theirs || (distance == theirs && slot < list->slots[index]);
}

static void offer(picked *list, const gr_eyes *eyes, uint32_t other, bool focused) {
    float distance = gr_distance(eyes->body->position, eyes->lane->world->bodies[other].position);
    bool full = list->count == MOST_PICKED;
    if (full && !goes_before(list, MOST_PICKED - 1, other, distance)) return;
    if (!gr_might_see(eyes, other, focused)) return;
    int32_t at = full ? MOST_PICKED - 1 : list->count++;
    for (; at > 0 && goes_before(list, at - 1, other, distance); at--) {
        list->slots[at] = list->slots[at - 1];
        list->distances[at] = list->distances[at - 1];
    }
    list->slots[at] = other;
    list->distances[at] = distance;
}

static void search(gr_nearby *walk, const gr_eyes *eyes, double range, uint64_t factions) {
    gr_nearby_begin(walk, eyes->lane->world, eyes->body->position, range + 0.01, factions);
}

static grue_event event_about(grue_id id, grue_actor who, grue_vec3 at) {
    grue_event event = gr_event(id);
    event.source = who;
    event.at = at;
    return event;
}

static void announce(const gr_eyes *eyes, const gr_belief *belief, grue_id id, const char *traced) {
    grue_event event = event_about(id, belief->who, belief->position);
    gr_trace_sensed(eyes->lane, eyes->slot, traced, belief->who, belief->position);
    if (id == GRUE_EVENT_LOST)
        gr_post_in_turn(eyes->lane, eyes->slot, &event);
    else
        gr_react(eyes->lane, eyes->slot, &event);
}

static bool is_target(const gr_eyes *eyes, const gr_belief *belief) {
    return gr_same(belief->who, eyes->lane->world->own[eyes->slot].target);
}

/* ---- In sight ---- */

static void raise_awareness(gr_belief *belief, gr_look look, grue_time dt) {
    double most = look.focused ? 1 : GLIMPSE_CAP;
    if (belief->awareness >= most) return;
    double raised = isinf(look.rate) ? most : belief->awareness + look.rate * gr_seconds(dt);
    belief->awareness = (float)(raised >= most - SLACK ? most : raised);
}

static void see(const gr_eyes *eyes, gr_belief *belief, gr_look look, grue_time dt) {
    const grue_world *world = eyes->lane->world;
    bool was_faint = belief->awareness < GRUE_GLIMPSE - SLACK;
    gr_follow(world, belief, belief->who.slot);
    raise_awareness(belief, look, dt);
    belief->sensed = world->now;
    belief->sense = GR_BY_SIGHT;
    belief->teller = (grue_actor){0};
    belief->flags |= GR_IN_SIGHT;
    bool hostile = gr_hostile(world, eyes->slot, belief->who.slot);
    if (!hostile) gr_unannounce(belief); /* so that the end of a truce is news */
    if (belief->flags & GR_ANNOUNCED) return;

    bool matters = hostile || (is_target(eyes, belief) && !(belief->flags & GR_CERTAIN));
    bool spots = look.focused && belief->awareness >= 1;
    if (!(belief->flags & GR_GLIMPSED) && belief->awareness >= GRUE_GLIMPSE - SLACK) {
        belief->flags |= GR_GLIMPSED;
        /* What is recognised at once is never merely glimpsed. */
        bool at_once = spots && (isinf(look.rate) || !was_faint);
        if (matters && !at_once) announce(eyes, belief, GRUE_EVENT_GLIMPSED, "glimpse");
    }
    if (!spots) return;
    if (matters) announce(eyes, belief, GRUE_EVENT_SPOTTED, "spot");
    belief->flags |= GR_SPOTTED | GR_CERTAIN | (matters ? GR_ANNOUNCED : 0);
}

/* ---- Out of sight ---- */

/* False once it is forgotten. */
static bool remember(const gr_eyes *eyes, gr_belief *belief, grue_time dt) {
    const grue_world *world = eyes->lane->world;
    const gr_memory_def *memory = &gr_senses_def_of(world, eyes->slot)->memory;
    grue_time unseen = world->now - belief->sensed;
    belief->flags &= (uint8_t)~GR_IN_SIGHT;
    /* A mind that is stunned or asleep drops what it was doing, so it needs telling again. */
    if (eyes->range == 0) gr_unannounce(belief);
    if (belief->flags & GR_CERTAIN) {
        /* After a long step, where the body is now may be more than it should know. */
        if (unseen <= memory->certain) gr_follow(world, belief, belief->who.slot);
        if (unseen < memory->certain) return true;
        belief->flags = 0;
        if (!(eyes->body->flags & GR_DEAD)) announce(eyes, belief, GRUE_EVENT_LOST, "lose");
        if (unseen - memory->certain < dt) dt = unseen - memory->certain;
    }
    belief->awareness = (float)gr_max(0, belief->awareness - eyes->def->fade * gr_seconds(dt));
    if (belief->awareness < GRUE_GLIMPSE - SLACK) belief->flags &= (uint8_t)~GR_GLIMPSED;
    return belief->awareness > 0 || is_target(eyes, belief) ||
           unseen <= gr_later(memory->certain, memory->search);
}

static void drop_as_gone(const gr_eyes *eyes, const gr_belief *belief) {
    grue_event event = event_about(GRUE_EVENT_GONE, belief->who, belief->position);
    gr_forget(eyes->lane, eyes->slot, event.source);
    if (!(eyes->body->flags & GR_DEAD)) gr_post(eyes->lane, eyes->slot, &event);
}

/* False if the belief was dropped. */
static bool update(const gr_eyes *eyes, gr_belief *belief, grue_time dt) {
    grue_world *world = eyes->lane->world;
    uint32_t other = gr_slot(world, belief->who);
    if (other == GR_NOBODY || world->bodies[other].flags & GR_ABSENT) {
        drop_as_gone(eyes, belief);
        return false;
    }
    gr_look look = gr_look_at(eyes, other);
    if (world->bodies[other].flags & GR_DEAD &&
        (look.rate > 0 || gr_knows(world, eyes->slot, other))) {
        gr_follow(world, belief, other);
        drop_as_gone(eyes, belief);
        return false;
    }
    uint8_t before = belief->flags;
    if (look.rate > 0) {
        see(eyes, belief, look, dt);
    } else if (!remember(eyes, belief, dt)) {
        gr_forget(eyes->lane, eyes->slot, belief->who);
        return false;
    }
    if (belief->flags != before) gr_wake(world, eyes->slot);
    return true;
}

/* ---- Newcomers ---- */

/* Those who are near lie anywhere in memory, so their rows are sent for before any is read. */
static void send_for(const grue_world *world, uint32_t other) {
    if (other >= world->slots) return;
    gr_prefetch_bytes(&world->bodies[other], sizeof(gr_body));
    GR_PREFETCH(&world->actors[other].master);
    GR_PREFETCH(&world->actors[other].group);
}

static void pick_strangers(const gr_eyes *eyes, gr_nearby *walk, picked *strangers) {
    const grue_world *world = eyes->lane->world;
    uint32_t others[MOST_PICKED];
    for (int32_t count = MOST_PICKED; count == MOST_PICKED;) {
        for (count = 0; count < MOST_PICKED && (others[count] = gr_nearby_next(walk)) != GR_NOBODY;)
            send_for(world, others[count++]);
        for (int32_t i = 0; i < count; i++) {
            uint32_t other = others[i];
            if (!(world->bodies[other].flags & GR_DEAD) &&
                !gr_belief_about(world, eyes->slot, gr_handle(world, other)) &&
                gr_hostile(world, eyes->slot, other))
                offer(strangers, eyes, other, false);
        }
    }
}

/* In a throng most strangers are too far off to displace anyone, and need no look. Taking one in
 * never lengthens this. A game's space is still asked about all, to have its answers ready. */
static float furthest_stranger(const gr_eyes *eyes) {
    const grue_world *world = eyes->lane->world;
    float distance = gr_holding_distance(world, eyes->slot);
    if (isinf(distance) || !gr_answers_at_once(world)) return INFINITY;
    grue_actor target = world->own[eyes->slot].target;
    bool seeks = gr_slot(world, target) != GR_NOBODY && !gr_belief_about(world, eyes->slot, target);
    return seeks ? INFINITY : distance;
}

static void notice_strangers(const gr_eyes *eyes, gr_nearby *walk, grue_time dt) {
    grue_world *world = eyes->lane->world;
    float furthest = furthest_stranger(eyes);
    if (furthest < eyes->range) search(walk, eyes, furthest, walk->factions);
    picked strangers;
    strangers.count = 0;
    pick_strangers(eyes, walk, &strangers);
    for (int32_t i = 0; i < strangers.count && strangers.distances[i] < furthest; i++) {
        uint32_t other = strangers.slots[i];
        gr_look look = gr_look_at(eyes, other);
        if (look.rate == 0) continue;
        grue_actor who = gr_handle(world, other);
        bool pressing = gr_same(who, world->own[eyes->slot].target);
        gr_belief *belief =
            gr_hold_belief(eyes->lane, eyes->slot, who, world->bodies[other].position, pressing);
        if (!belief) continue;
        see(eyes, belief, look, dt);
        gr_wake(world, eyes->slot);
        furthest = furthest_stranger(eyes);
    }
}

/* ---- Fallen allies ---- */

static const gr_fall *fall_of(const grue_world *world, uint32_t slot) {
    return GR_ROW(&gr_stimuli_of(world)->falls, gr_fall, slot);
}

static void drop_old_finds(grue_world *world, uint32_t slot) {
    gr_table *table = &gr_senses_of(world)->finds;
    int32_t count, kept = 0;
    gr_find *finds = gr_list(table, slot, &count);
    for (int32_t i = 0; i < count; i++) {
        uint32_t other = gr_slot(world, finds[i].who);
        if (other == GR_NOBODY) continue;
        const gr_fall *fall = fall_of(world, other);
        if (fall->serial == finds[i].fall) finds[kept++] = finds[i];
    }
    if (kept < count) gr_list_resize(table, slot, kept);
}

static void offer_fallen(picked *list, const gr_eyes *eyes, uint32_t other) {
    const grue_world *world = eyes->lane->world;
    if (other == eyes->slot || !fall_of(world, other)->serial) return;
    if (gr_distance(eyes->body->position, world->bodies[other].position) > eyes->range + 0.01)
        return;
    int32_t count;
    const gr_find *finds = gr_list(&gr_senses_of(world)->finds, eyes->slot, &count);
    for (int32_t i = 0; i < count; i++)
        if (finds[i].who.slot == other) return;
    if (count < GR_MAX_LIST - MOST_PICKED && gr_allied(world, eyes->slot, other))
        offer(list, eyes, other, true);
}

static void report_find(const gr_eyes *eyes, uint32_t other) {
    grue_world *world = eyes->lane->world;
    gr_find *find = gr_list_add(&gr_senses_of(world)->finds, eyes->slot);
    if (!find) {
        eyes->lane->failed = true;
        return;
    }
    *find = (gr_find){gr_handle(world, other), fall_of(world, other)->serial};
    grue_event event = event_about(GRUE_EVENT_FOUND, find->who, world->bodies[other].position);
    gr_trace_sensed(eyes->lane, eyes->slot, "find", event.source, event.at);
    gr_post(eyes->lane, eyes->slot, &event);
}

static void find_fallen(const gr_eyes *eyes) {
    const gr_stimuli *stimuli = gr_stimuli_of(eyes->lane->world);
    picked fallen;
    fallen.count = 0;
    if (stimuli->fallen.count <= FEW_FALLEN) {
        for (int32_t i = 0; i < stimuli->fallen.count; i++)
            offer_fallen(&fallen, eyes, *GR_AT(&stimuli->fallen, uint32_t, i));
    } else {
        gr_nearby walk;
        search(&walk, eyes, eyes->range, stimuli->fallen_factions);
        for (uint32_t other; (other = gr_nearby_next(&walk)) != GR_NOBODY;)
            offer_fallen(&fallen, eyes, other);
    }
    for (int32_t i = 0; i < fallen.count; i++)
        if (gr_look_at(eyes, fallen.slots[i]).focused) report_find(eyes, fallen.slots[i]);
}

/* ---- One actor's turn ---- */

void gr_begin_lookout(gr_lookout *lookout, gr_lane *lane, uint32_t slot) {
    const grue_world *world = lane->world;
    lookout->idle = gr_has_nothing_to_notice(world, slot);
    if (lookout->idle) return;
    gr_open_eyes(&lookout->eyes, lane, slot);
    lookout->enemies = (gr_nearby){0};
    if (lookout->eyes.range > 0)
        search(&lookout->enemies, &lookout->eyes, lookout->eyes.range,
               gr_hostile_mask(world, slot));
    gr_nearby_prefetch_buckets(&lookout->enemies);
}

void gr_send_for_sights(const gr_lookout *lookout) {
    if (lookout->idle) return;
    const gr_eyes *eyes = &lookout->eyes;
    const grue_world *world = eyes->lane->world;
    int32_t count;
    const gr_belief *held = gr_list(&gr_senses_of(world)->beliefs, eyes->slot, &count);
    for (int32_t i = 0; i < count; i++) send_for(world, held[i].who.slot);
    if (count > 0) gr_grid_prefetch(gr_grid(world), GR_PLANE_OPAQUE, eyes->body->position, 12);
    gr_nearby_prefetch_entries(&lookout->enemies);
}

void gr_notice(gr_lookout *lookout, grue_time dt) {
    if (lookout->idle) return;
    const gr_eyes *eyes = &lookout->eyes;
    grue_world *world = eyes->lane->world;
    gr_table *beliefs = &gr_senses_of(world)->beliefs;
    for (int32_t i = 0, count; i < gr_list_count(beliefs, eyes->slot);) {
        if (update(eyes, (gr_belief *)gr_list(beliefs, eyes->slot, &count) + i, dt)) i++;
    }
    if (eyes->range == 0) return;
    notice_strangers(eyes, &lookout->enemies, dt);
    if (gr_acuity_of(world, eyes->slot)->ignores_fallen) return;
    drop_old_finds(world, eyes->slot);
    find_fallen(eyes);
}
