/* The last event that changed what an actor was doing. Most are just the end of its own goal, so
 * only a name and a place are kept for everyone, and the rest for those whose event has any. */
#include "mind/think.h"

void gr_keep_event(gr_think *think) {
    const grue_event *event = think->event;
    grue_world *world = think->context.world;
    uint32_t slot = think->context.slot;
    gr_mind *mind = gr_mind_of(world, slot);
    mind->event = event->event;
    mind->event_at = event->at;
    gr_event_detail detail = {event->source, event->other, event->amount, event->action,
                              event->sound};
    bool any = detail.source.generation || detail.other.generation || detail.amount != 0 ||
               detail.action != GRUE_NONE || detail.sound != GRUE_NONE;
    gr_table *details = &gr_minds_of(world)->event_details;
    if (!gr_list_assign(details, slot, &detail, any)) think->context.lane->failed = true;
}

static const grue_event *recall(gr_think *think) {
    const gr_mind *mind = gr_mind_of(think->context.world, think->context.slot);
    grue_event *event = &think->recalled;
    *event = gr_event(mind->event);
    event->at = mind->event_at;
    int32_t count = 0;
    const gr_event_detail *detail =
        gr_list(&think->minds->event_details, think->context.slot, &count);
    if (!detail) return event;
    event->source = detail->source;
    event->other = detail->other;
    event->amount = detail->amount;
    event->action = detail->action;
    event->sound = detail->sound;
    return event;
}

const grue_event *grue_context_event(const grue_context *context) {
    static const grue_event none = {sizeof none, GRUE_NONE, GRUE_NONE, GRUE_NONE};
    if (!context) return &none;
    gr_think *think = gr_think_of((grue_context *)context);
    if (think->event) return think->event;
    return think->context.slot == GR_NOBODY ? &none : recall(think);
}
