/* Inboxes, deaths and effects: what happens to an actor. */
#include "state/roster.h"

#define MOST_MULTIPLIED 1000 /* by all of an actor's effects, so that what results can be saved */

grue_event gr_event(grue_id event) {
    return (grue_event){
        .size = sizeof(grue_event), .event = event, .action = GRUE_NONE, .sound = GRUE_NONE};
}

/* These are sent once, and a brain that missed one would stay in the wrong state for good. */
static bool is_vital(grue_id event) {
    return event == GRUE_EVENT_SPAWNED || event == GRUE_EVENT_DIED ||
           event == GRUE_EVENT_DISABLED || event == GRUE_EVENT_RECOVERED ||
           event == GRUE_EVENT_SPOTTED;
}

/* The oldest letter that is not vital, or failing that the oldest that is not of a death. */
static void make_room(gr_table *inbox, uint32_t slot) {
    int32_t count = 0, spare = 0;
    const gr_letter *letters = gr_list(inbox, slot, &count);
    if (!letters) return;
    while (spare < count && is_vital(letters[spare].event.event)) spare++;
    gr_list_remove(inbox, slot, spare < count ? spare : letters->event.event == GRUE_EVENT_DIED);
}

void gr_post(gr_lane *lane, uint32_t slot, const grue_event *event) {
    gr_table *inbox = &gr_roster_of(lane->world)->inbox;
    if (gr_list_count(inbox, slot) >= GR_MAX_INBOX) make_room(inbox, slot);
    gr_letter *letter = gr_list_add(inbox, slot);
    if (letter) letter->event = *event;
    lane->failed |= !letter;
    gr_wake(lane->world, slot);
}

static void deliver(gr_lane *lane, const gr_deferred *change) {
    uint32_t slot = gr_slot(lane->world, change->other);
    if (slot != GR_NOBODY) gr_post(lane, slot, &change->event);
}

void gr_send(gr_lane *lane, grue_actor to, const grue_event *event) {
    gr_defer(lane, &(gr_deferred){.commit = deliver, .other = to, .event = *event});
}

bool gr_take_event(grue_world *world, uint32_t slot, grue_event *event) {
    gr_table *inbox = &gr_roster_of(world)->inbox;
    int32_t count = 0;
    const gr_letter *first = gr_list(inbox, slot, &count);
    if (!first) return false;
    *event = first->event;
    event->size = sizeof *event;
    gr_list_remove(inbox, slot, 0);
    return true;
}

void gr_report(gr_lane *lane, uint32_t slot, const grue_event *event) {
    grue_world *world = lane->world;
    grue_actor actor = gr_handle(world, slot);
    gr_post(lane, slot, event);
    if (event->event == GRUE_EVENT_DAMAGED && event->source.generation)
        world->actors[slot].attacker = event->source;
    for (int32_t i = 0; i < GR_MODULE_COUNT && gr_slot(world, actor) == slot; i++)
        if (world->modules[i]->observe) world->modules[i]->observe(lane, slot, event);
}

void gr_actor_die(gr_lane *lane, uint32_t slot) {
    gr_body *body = &lane->world->bodies[slot];
    if (body->flags & GR_DEAD) return;
    body->flags |= GR_DEAD;
    gr_roll_add(&lane->world->low, slot);
    body->hp = 0;
    grue_event died = gr_event(GRUE_EVENT_DIED);
    died.source = lane->world->actors[slot].attacker;
    died.at = body->position;
    gr_report(lane, slot, &died);
}

const grue_id *gr_effects(const grue_world *world, uint32_t slot, int32_t *count) {
    return gr_list(&gr_roster_of(world)->effects, slot, count);
}

gr_multipliers gr_effect_multipliers(const grue_world *world, uint32_t slot) {
    gr_multipliers by = {1, 1, 1};
    int32_t count = 0;
    const grue_id *effects = gr_effects(world, slot, &count);
    if (count == 0) return by;
    for (int32_t i = 0; i < count; i++) {
        const grue_effect *effect = &world->sections.effects[effects[i]];
        by.speed *= effect->speed;
        by.sight *= effect->sight;
        by.hearing *= effect->hearing;
    }
    return (gr_multipliers){gr_clamp(by.speed, 0, MOST_MULTIPLIED),
                            gr_clamp(by.sight, 0, MOST_MULTIPLIED),
                            gr_clamp(by.hearing, 0, MOST_MULTIPLIED)};
}

void gr_feel_effects(gr_lane *lane, uint32_t slot) {
    grue_world *world = lane->world;
    gr_body *body = &world->bodies[slot];
    uint32_t before = body->flags;
    gr_roll_add(&world->low, slot);
    body->flags &= ~(uint32_t)(GR_DISABLED | GR_HIDDEN | GR_SILENCED);
    int32_t count = 0;
    const grue_id *effects = gr_effects(world, slot, &count);
    for (int32_t i = 0; i < count; i++) {
        const grue_effect *effect = &world->sections.effects[effects[i]];
        if (effect->disables) body->flags |= GR_DISABLED;
        if (effect->hides) body->flags |= GR_HIDDEN;
        if (effect->silences) body->flags |= GR_SILENCED;
    }
    if (!((before ^ body->flags) & GR_DISABLED) || body->flags & GR_DEAD) return;
    grue_event event =
        gr_event(body->flags & GR_DISABLED ? GRUE_EVENT_DISABLED : GRUE_EVENT_RECOVERED);
    event.at = body->position;
    gr_report(lane, slot, &event);
}

void gr_set_effect(gr_lane *lane, uint32_t slot, grue_id effect, bool on) {
    gr_table *table = &gr_roster_of(lane->world)->effects;
    int32_t count = 0;
    const grue_id *effects = gr_list(table, slot, &count);
    int32_t at = 0;
    while (at < count && effects[at] != effect) at++;
    if (on == (at < count)) return;
    if (on) {
        grue_id *added = gr_list_add(table, slot);
        if (added) *added = effect;
        lane->failed |= !added;
    } else {
        gr_list_remove(table, slot, at);
    }
    gr_wake(lane->world, slot);
    gr_feel_effects(lane, slot);
}
