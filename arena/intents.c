/* Reading the world's trace and intents. Intents last only until the world changes, so those whose
 * work changes it are copied first, as errands. */
#include "state.h"

/* Errands can cause intents in their turn, as when a death ends an order. */
enum { MOST_ROUNDS = 16 };

static void read_trace(grue_arena *arena) {
    int32_t count = 0;
    const grue_trace *traces = grue_world_trace(arena->world, &count);
    for (int32_t i = arena->traces_read; i < count; i++) gr_record_trace(arena, &traces[i]);
    if (arena->on_trace && count > arena->traces_read)
        arena->on_trace(arena->user, arena->world, traces + arena->traces_read,
                        count - arena->traces_read);
    arena->traces_read = count;
}

static void add_errand(grue_arena *arena, const grue_intent *intent) {
    int32_t count = intent->value_count < GRUE_MAX_PARAMS ? intent->value_count : GRUE_MAX_PARAMS;
    grue_value *values =
        count > 0 ? gr_arena_grow(arena, &arena->errand_values, sizeof *values, count) : NULL;
    grue_intent *errand = values || count == 0 ? PUSH(arena, arena->errands, grue_intent) : NULL;
    if (!errand) return;
    if (values)
        memcpy(values, grue_intent_values(arena->world, intent), (size_t)count * sizeof *values);
    *errand = *intent;
    errand->first_value = arena->errand_values.count - count;
    errand->value_count = count;
}

static bool is_stride(const grue_intent *intent) {
    return intent->kind == GRUE_INTENT_MOVE || intent->kind == GRUE_INTENT_FACE;
}

static void take_move(gr_body *body, const grue_intent *move) {
    bool still = move->velocity.x == 0 && move->velocity.y == 0 && move->velocity.z == 0;
    body->flags = still ? body->flags & ~(uint32_t)GR_BODY_MOVING : body->flags | GR_BODY_MOVING;
    bool on_link = move->flags & GRUE_MOVE_ON_LINK;
    body->flags = (body->flags & ~(uint32_t)GR_BODY_ON_LINK) | (on_link ? GR_BODY_ON_LINK : 0);
    if (still) return;
    body->stride.velocity = move->velocity;
    body->stride.to_x = move->point.x;
    body->stride.to_y = move->point.y;
    body->stride.to_z = on_link ? move->point.z : 0;
}

static void take_stride(const grue_arena *arena, gr_body *body, const grue_intent *intent) {
    *striding(arena, index_of(arena, body)) = true;
    if (intent->kind == GRUE_INTENT_MOVE) {
        take_move(body, intent);
        return;
    }
    body->flags |= GR_BODY_TURNING;
    body->stride.angle = intent->angle;
    body->stride.turning = intent->speed;
}

/* Sends for the body of an intent that is a little further on. */
static void look_ahead(const grue_arena *arena, const grue_intent *intents, int32_t at,
                       int32_t end) {
    enum { AHEAD = 16 };
    if (end - at <= 2 * AHEAD) return;
    PREFETCH(&intents[at + 2 * AHEAD].actor);
    uint32_t slot = intents[at + AHEAD].actor.slot;
    int32_t link = slot < (uint32_t)arena->by_slot.count ? *AT(arena->by_slot, int32_t, slot) : 0;
    if (!link) return;
    PREFETCH(&body_at(arena, link - 1)->stride);
    PREFETCH(&body_at(arena, link - 1)->pose.actor);
}

static void take(grue_arena *arena, const grue_intent *intent) {
    gr_body *body = gr_arena_body(arena, intent->actor);
    if (intent->kind == GRUE_INTENT_SPAWN) {
        gr_arena_arrive(arena, intent);
        return;
    }
    if (!body) return;
    switch (intent->kind) {
    case GRUE_INTENT_MOVE:
    case GRUE_INTENT_FACE: take_stride(arena, body, intent); break;
    case GRUE_INTENT_DESPAWN: gr_arena_leave(arena, body); break;
    case GRUE_INTENT_USE:
    case GRUE_INTENT_CANCEL:
    case GRUE_INTENT_OPEN:
    case GRUE_INTENT_OUTPUT: add_errand(arena, intent); break;
    case GRUE_INTENT_ORDER_ENDED:
        if (intent->detail == GRUE_ORDER_FAILED) gr_script_order_failed(arena, intent->id);
        break;
    default: break; /* speech is only for the record */
    }
}

/* ---- A crowd's strides ----
 *
 * Nearly all intents are moves and turns, which end the list in order of slot. That tail is cut
 * into parts, each with its own range of slots, which any thread can take. A part stops at the
 * first intent that is not a stride of its own, so the order is only relied on for speed. */

enum { MOST_PARTS = 64, LEAST_PART = 512 };

typedef struct tail {
    const grue_arena *arena;
    const grue_intent *intents;
    int32_t count, starts[MOST_PARTS + 1], stops[MOST_PARTS];
    uint32_t slots[MOST_PARTS + 1]; /* the first of each part */
} tail;

/* Finds the parts from the last one back, for as long as their slots descend. */
static void cut_tail(tail *work, int32_t first, int32_t end) {
    int32_t length = (int32_t)greater(LEAST_PART, (end - first) / (double)MOST_PARTS);
    int32_t part = MOST_PARTS;
    work->starts[part] = end;
    work->slots[part] = UINT32_MAX;
    for (int32_t at = end - length; part > 0 && at > first; at -= length) {
        const grue_intent *intent = &work->intents[at];
        if (intent[-1].actor.slot == intent->actor.slot) intent--; /* its move, then its turn */
        if (!is_stride(intent) || intent->actor.slot >= work->slots[part]) break;
        work->starts[--part] = (int32_t)(intent - work->intents);
        work->slots[part] = intent->actor.slot;
    }
    work->count = MOST_PARTS - part;
    memmove(work->starts, work->starts + part, (size_t)(work->count + 1) * sizeof *work->starts);
    memmove(work->slots, work->slots + part, (size_t)(work->count + 1) * sizeof *work->slots);
}

static bool is_own(const tail *work, int32_t part, const grue_intent *intent) {
    return intent->actor.slot >= work->slots[part] && intent->actor.slot < work->slots[part + 1];
}

static void take_part(void *data, int32_t part, int32_t worker) {
    (void)worker;
    tail *work = data;
    int32_t at = work->starts[part];
    for (; at < work->starts[part + 1]; at++) {
        const grue_intent *intent = &work->intents[at];
        look_ahead(work->arena, work->intents, at, work->starts[part + 1]);
        if (!is_stride(intent) || !is_own(work, part, intent)) break;
        gr_body *body = gr_arena_body(work->arena, intent->actor);
        if (body) take_stride(work->arena, body, intent);
    }
    work->stops[part] = at;
}

void gr_arena_take_intents(grue_arena *arena, const grue_intent *intents, int32_t first,
                           int32_t end) {
    tail work;
    work.arena = arena;
    work.intents = intents;
    cut_tail(&work, has_threads(arena) ? first : end, end);
    for (int32_t i = first; i < work.starts[0]; i++) {
        look_ahead(arena, intents, i, work.starts[0]);
        take(arena, &intents[i]);
    }
    gr_arena_share_out(arena, take_part, &work, work.count);
    /* After an intent that was out of place, later strides are taken again, to come out on top. */
    bool again = false;
    for (int32_t part = 0; part < work.count; part++)
        for (int32_t i = again ? work.starts[part] : work.stops[part]; i < work.starts[part + 1];
             i++) {
            take(arena, &intents[i]);
            again |= !is_own(&work, part, &intents[i]);
        }
}

/* ---- Errands ---- */

static void run_errand(grue_arena *arena, const grue_intent *intent) {
    grue_value values[GRUE_MAX_PARAMS] = {0};
    for (int32_t i = 0; i < intent->value_count; i++)
        values[i] = *AT(arena->errand_values, grue_value, intent->first_value + i);
    gr_body *body = gr_arena_body(arena, intent->actor);
    if (intent->kind == GRUE_INTENT_OPEN) gr_arena_door(arena, intent->actor, intent->point, true);
    if (!body) return;
    /* A skill has a level, and values that mean something else. */
    if (intent->kind == GRUE_INTENT_USE)
        gr_arena_start_action(arena, body, intent, intent->amount == 0 ? values : NULL);
    if (intent->kind == GRUE_INTENT_CANCEL && act_of(arena, body)->id == intent->id)
        gr_arena_drop_action(arena, body);
    if (intent->kind == GRUE_INTENT_OUTPUT) gr_arena_output(arena, body, intent->name, values);
}

void gr_arena_listen(grue_arena *arena) {
    for (int32_t round = 0; round < MOST_ROUNDS; round++) {
        if (arena->recorder.needed) read_trace(arena);
        int32_t count = 0;
        const grue_intent *intents = grue_world_intents(arena->world, &count);
        arena->errands.count = arena->errand_values.count = 0;
        gr_arena_take_intents(arena, intents, arena->intents_read, count);
        arena->intents_read = count;
        if (arena->errands.count == 0) return;
        for (int32_t i = 0; i < arena->errands.count; i++)
            run_errand(arena, AT(arena->errands, grue_intent, i));
    }
}
