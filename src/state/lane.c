#include "state/lane.h"

#include <string.h>

void gr_lane_lend(gr_lane *lane, bool lent) {
    for (int32_t i = 0; i < GR_COUNT(lane->loans); i++) {
        if (lane->loans[i].outgrown) gr_free(gr_allocator(lane->world), lane->loans[i].outgrown);
        lane->loans[i] = (gr_loan){lent};
    }
}

/* If the array is lent and cannot hold `count`, moves it to a copy that is free to grow. */
static bool leave_loan(gr_lane *lane, gr_array *array, size_t size, int64_t count) {
    gr_loan *loan = &lane->loans[array == &lane->values];
    if (count <= array->capacity || array->count == 0 || !loan->lent) return true;
    if (array != &lane->intents && array != &lane->values) return true;
    gr_array copy = {0};
    if (!gr_array_fit(gr_allocator(lane->world), &copy, size, array->capacity)) return false;
    memcpy(copy.items, array->items, (size_t)array->count * size);
    copy.count = array->count;
    *loan = (gr_loan){false, array->items};
    *array = copy;
    return true;
}

bool gr_lane_fit(gr_lane *lane, gr_array *array, size_t size, int64_t count) {
    return leave_loan(lane, array, size, count) &&
           gr_array_fit(gr_allocator(lane->world), array, size, count);
}

static void *grow(gr_lane *lane, gr_array *array, size_t size, int32_t count) {
    void *added = leave_loan(lane, array, size, (int64_t)array->count + count)
                      ? gr_array_add(gr_allocator(lane->world), array, size, count)
                      : NULL;
    if (!added) lane->failed = true;
    return added;
}

grue_intent *gr_intend(gr_lane *lane, grue_intent_kind kind, uint32_t slot) {
    gr_array *intents = &lane->intents;
    grue_intent *intent = intents->count < intents->capacity
                              ? GR_AT(intents, grue_intent, intents->count++)
                              : grow(lane, intents, sizeof *intent, 1);
    if (!intent) return NULL;
    /* In halves, as GCC would clear the whole with a string instruction that is slow to start. */
    memset(intent, 0, offsetof(grue_intent, destination));
    memset((char *)intent + offsetof(grue_intent, destination), 0,
           sizeof *intent - offsetof(grue_intent, destination));
    intent->kind = kind;
    intent->actor = gr_handle(lane->world, slot);
    intent->name = intent->detail = GRUE_NONE;
    return intent;
}

void gr_intend_values(gr_lane *lane, grue_intent *intent, const grue_value *values, int32_t count) {
    grue_value *kept = intent && count > 0 ? grow(lane, &lane->values, sizeof *kept, count) : NULL;
    if (!kept) return;
    memcpy(kept, values, (size_t)count * sizeof *kept);
    intent->first_value = lane->values.count - count;
    intent->value_count = count;
}

void gr_defer(gr_lane *lane, const gr_deferred *change) {
    if (lane->alone) {
        change->commit(lane, change);
        return;
    }
    gr_deferred *kept = grow(lane, &lane->deferred, sizeof *kept, 1);
    if (kept) *kept = *change;
}

void gr_show(gr_lane *lane, const gr_showing *showing) {
    if (!lane->alone) {
        gr_showing *kept = grow(lane, &lane->showings, sizeof *kept, 1);
        if (kept) *kept = *showing;
        return;
    }
    gr_actor *actor = &lane->world->actors[showing->slot];
    actor->target = showing->target;
    actor->state = showing->state;
    actor->action = showing->action;
    if (!showing->topples) return;
    lane->world->bodies[showing->slot].flags ^= GR_DOWN;
    gr_roll_add(&lane->world->low, showing->slot);
}

grue_trace *gr_add_trace(gr_lane *lane, grue_trace_level level, uint32_t slot, const char *event,
                         const grue_node *source) {
    grue_trace *trace = grow(lane, &lane->trace, sizeof *trace, 1);
    if (!trace) return NULL;
    trace->time = lane->world->now;
    trace->event = event;
    trace->actor = gr_handle(lane->world, slot);
    trace->detail = level == GRUE_TRACE_DECISIONS;
    if (source) trace->source = grue_node_source(source);
    return trace;
}

void gr_add_trace_field(grue_trace *trace, const char *key, const char *text,
                        const grue_value *value) {
    if (trace->field_count == GRUE_TRACE_FIELDS) return;
    grue_trace_field *field = &trace->fields[trace->field_count++];
    field->key = key;
    field->text = text;
    if (value) field->value = *value;
}

void gr_trace_copy(gr_lane *lane, grue_trace *trace, const char *key, const char *text) {
    if (!trace || !text) return;
    lane->trace_text.allocator = *gr_allocator(lane->world);
    const char *copy = gr_pile_text(&lane->trace_text, text, strlen(text));
    if (!copy) lane->failed = true;
    gr_trace_text(trace, key, copy);
}

void gr_trace_name(gr_lane *lane, grue_trace *trace, const char *key, const char *kind,
                   grue_id id) {
    if (trace && id != GRUE_NONE)
        gr_trace_text(trace, key, grue_pack_name(lane->world->pack, kind, id));
}

void gr_lane_free(gr_lane *lane) {
    const grue_allocator *allocator = gr_allocator(lane->world);
    gr_lane_lend(lane, false);
    gr_array_free(allocator, &lane->intents);
    gr_array_free(allocator, &lane->values);
    gr_array_free(allocator, &lane->trace);
    gr_array_free(allocator, &lane->deferred);
    gr_array_free(allocator, &lane->showings);
    gr_pile_free(&lane->trace_text);
}
