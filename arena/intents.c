/* Reading the world's trace and intents. Intents last only until the world changes, so those whose
 * work changes it are copied first, as errands. */
#include "state.h"

/* Errands can cause intents in their turn, as when a death ends an order. */
enum { MOST_ROUNDS = 16 };

typedef struct errand {
    grue_intent intent;
    grue_value values[GRUE_MAX_PARAMS];
} errand;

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
    errand *copy = PUSH(arena, arena->errands, errand);
    if (!copy) return;
    int32_t count = intent->value_count < GRUE_MAX_PARAMS ? intent->value_count : GRUE_MAX_PARAMS;
    copy->intent = *intent;
    if (count > 0)
        memcpy(copy->values, grue_intent_values(arena->world, intent),
               (size_t)count * sizeof(grue_value));
}

static void take_move(gr_body *body, const grue_intent *move) {
    bool still = move->velocity.x == 0 && move->velocity.y == 0 && move->velocity.z == 0;
    body->flags = still ? body->flags & ~(uint32_t)GR_BODY_MOVING : body->flags | GR_BODY_MOVING;
    if (still) return;
    body->stride.velocity = move->velocity;
    body->stride.point = move->point;
    body->stride.destination = move->destination;
    body->stride.speed = move->speed;
    body->stride.near_enough = (float)move->amount;
}

static void take(grue_arena *arena, const grue_intent *intent) {
    gr_body *body = gr_arena_body(arena, intent->actor);
    if (intent->kind == GRUE_INTENT_SPAWN) {
        gr_arena_arrive(arena, intent);
        return;
    }
    if (!body) return;
    switch (intent->kind) {
    case GRUE_INTENT_MOVE: take_move(body, intent); break;
    case GRUE_INTENT_FACE:
        body->flags |= GR_BODY_TURNING;
        body->stride.angle = intent->angle;
        body->stride.turning = intent->speed;
        break;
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

static void run_errand(grue_arena *arena, const errand *work) {
    const grue_intent *intent = &work->intent;
    gr_body *body = gr_arena_body(arena, intent->actor);
    if (intent->kind == GRUE_INTENT_OPEN) gr_arena_door(arena, intent->actor, intent->point, true);
    if (!body) return;
    /* A skill has a level, and values that mean something else. */
    if (intent->kind == GRUE_INTENT_USE)
        gr_arena_start_action(arena, body, intent, intent->amount == 0 ? work->values : NULL);
    if (intent->kind == GRUE_INTENT_CANCEL && body->act.id == intent->id)
        gr_arena_drop_action(body);
    if (intent->kind == GRUE_INTENT_OUTPUT)
        gr_arena_output(arena, body, intent->name, work->values);
}

void gr_arena_listen(grue_arena *arena) {
    for (int32_t round = 0; round < MOST_ROUNDS; round++) {
        if (arena->recorder.needed) read_trace(arena);
        int32_t count = 0;
        const grue_intent *intents = grue_world_intents(arena->world, &count);
        arena->errands.count = 0;
        for (int32_t i = arena->intents_read; i < count; i++) take(arena, &intents[i]);
        arena->intents_read = count;
        if (arena->errands.count == 0) return;
        for (int32_t i = 0; i < arena->errands.count; i++)
            run_errand(arena, AT(arena->errands, errand, i));
    }
}
