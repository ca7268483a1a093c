/* The delay between a sense noticing something and the mind hearing of it. */
#include "sense/senses.h"
#include "state/actors.h"

static void deliver_first(gr_lane *lane, uint32_t slot) {
    gr_senses *senses = gr_senses_of(lane->world);
    int32_t count;
    grue_event event = ((const gr_delayed *)gr_list(&senses->delayed, slot, &count))->event;
    event.size = sizeof event;
    gr_list_remove(&senses->delayed, slot, 0);
    gr_post(lane, slot, &event);
    if (event.event != GRUE_EVENT_SPOTTED) return;
    gr_belief *belief = (gr_belief *)gr_belief_about(lane->world, slot, event.source);
    if (belief) belief->flags &= (uint8_t)~GR_REACTING;
}

static void delay(gr_lane *lane, uint32_t slot, const grue_event *event, grue_time due) {
    gr_table *table = &gr_senses_of(lane->world)->delayed;
    int32_t count = gr_list_count(table, slot);
    /* A din must leave room for what is seen. */
    if (event->event == GRUE_EVENT_HEARD && count >= GR_MAX_DELAYED / 2) return;
    if (count >= GR_MAX_DELAYED) deliver_first(lane, slot);
    gr_attend(lane->world, slot);
    gr_delayed *row = gr_list_add(table, slot);
    if (!row) {
        lane->failed = true;
        return;
    }
    *row = (gr_delayed){due, *event};
    if (event->event != GRUE_EVENT_SPOTTED) return;
    /* One who is struck knows at once, however slow its eyes are. */
    gr_belief *belief = (gr_belief *)gr_belief_about(lane->world, slot, event->source);
    if (belief && !(belief->flags & GR_SPOTTED)) belief->flags |= GR_REACTING;
}

void gr_react(gr_lane *lane, uint32_t slot, const grue_event *event) {
    grue_time reaction = gr_senses_def_of(lane->world, slot)->reaction;
    if (reaction > 0)
        delay(lane, slot, event, gr_later(lane->world->now, reaction));
    else
        gr_post(lane, slot, event);
}

void gr_post_in_turn(gr_lane *lane, uint32_t slot, const grue_event *event) {
    int32_t count;
    const gr_delayed *rows = gr_list(&gr_senses_of(lane->world)->delayed, slot, &count);
    for (int32_t i = 0; i < count; i++) {
        if (!gr_same(rows[i].event.source, event->source)) continue;
        delay(lane, slot, event, lane->world->now); /* the queue goes out in order */
        return;
    }
    gr_post(lane, slot, event);
}

/* Those who are knocked out never react to what they had only just noticed, so it must be noticed
 * afresh. */
static void abandon(grue_world *world, uint32_t slot) {
    gr_senses *senses = gr_senses_of(world);
    int32_t count;
    gr_belief *beliefs = gr_list(&senses->beliefs, slot, &count);
    for (int32_t i = 0; i < count; i++)
        if (beliefs[i].flags & GR_REACTING) beliefs[i].flags = 0;
    gr_list_resize(&senses->delayed, slot, 0);
}

void gr_deliver_reactions(gr_lane *lane, uint32_t slot) {
    grue_world *world = lane->world;
    if (!gr_conscious(&world->bodies[slot])) abandon(world, slot);
    for (;;) {
        int32_t count;
        const gr_delayed *first = gr_list(&gr_senses_of(world)->delayed, slot, &count);
        if (count == 0 || first->due > world->now) return;
        deliver_first(lane, slot);
    }
}

void gr_drop_reactions(grue_world *world, uint32_t slot, grue_actor about) {
    gr_table *table = &gr_senses_of(world)->delayed;
    for (int32_t i = gr_list_count(table, slot); i-- > 0;) {
        int32_t count;
        const gr_delayed *rows = gr_list(table, slot, &count);
        if (gr_same(rows[i].event.source, about)) gr_list_remove(table, slot, i);
    }
}

grue_trace *gr_trace_sensed(gr_lane *lane, uint32_t slot, const char *event, grue_actor about,
                            grue_vec3 at) {
    if (!gr_tracing(lane, GRUE_TRACE_EVENTS)) return NULL;
    grue_trace *trace = gr_trace(lane, GRUE_TRACE_EVENTS, slot, event, NULL);
    if (about.generation) gr_trace_actor(trace, "about", about);
    gr_trace_number(trace, "x", at.x);
    gr_trace_number(trace, "y", at.y);
    return trace;
}
