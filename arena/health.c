/* Hit points: the one way in which they are lost, and the one in which they are regained. */
#include "state.h"

static void record_change(grue_arena *arena, const gr_body *body, const char *event,
                          const char *key, double amount, gr_cause cause) {
    if (!gr_record_begin(arena, event, body->pose.actor)) return;
    gr_record_actor(arena, "by", cause.by);
    gr_record_number(arena, key, amount);
    gr_record_name(arena, "action", "actions", cause.action);
    gr_record_name(arena, "effect", "effects", cause.effect);
    gr_record_number(arena, "hp", body->pose.hp);
    gr_record_end(arena);
}

static void report_damage(grue_arena *arena, const gr_body *body, double amount, gr_cause cause) {
    const gr_body *source = gr_arena_body(arena, cause.by);
    grue_event event;
    grue_event_defaults(&event, sizeof event);
    event.event = GRUE_EVENT_DAMAGED;
    event.action = cause.action;
    event.amount = amount;
    event.at = body->pose.position;
    /* Poison does not tell its victim where the poisoner has got to. */
    if (source && cause.effect == GRUE_NONE) {
        event.source = cause.by;
        event.at = source->pose.position;
    }
    gr_arena_note(arena, grue_event_report(arena->world, body->pose.actor, &event));
}

static void die(grue_arena *arena, gr_body *body, grue_actor by) {
    body->pose.hp = 0;
    note_change(arena, body, GR_BODY_CHANGED);
    if (gr_record_begin(arena, "die", body->pose.actor)) {
        gr_record_actor(arena, "by", by);
        gr_record_end(arena);
    }
    gr_arena_drop_action(arena, body);
    /* The world learns of the death first, or it would see a sleeper wake as its effect ended. */
    gr_arena_write_body(arena, body);
    gr_arena_cure_all(arena, body, NULL, GRUE_NONE);
}

static bool ends_on_damage(const grue_arena *arena, grue_id effect) {
    return arena->rules.effects[effect].ends_on_damage;
}

void gr_arena_damage(grue_arena *arena, gr_body *body, double amount, gr_cause cause) {
    if (!is_alive(body) || !(amount > 0)) return;
    body->pose.hp = greater(0, body->pose.hp - amount);
    note_change(arena, body, GR_BODY_CHANGED);
    record_change(arena, body, "hit", "damage", amount, cause);
    report_damage(arena, body, amount, cause);
    if (body->pose.hp == 0) {
        die(arena, body, cause.by);
        return;
    }
    gr_arena_cure_all(arena, body, ends_on_damage, cause.effect);
    if (!act_of(arena, body)->landed && (act_of(arena, body)->flags & GRUE_USE_BREAKS_ON_DAMAGE))
        gr_arena_interrupt(arena, body);
}

void gr_arena_heal(grue_arena *arena, gr_body *body, double amount, gr_cause cause) {
    if (!is_alive(body)) return;
    double restored = lesser(amount, body->max_hp - body->pose.hp);
    if (!(restored > 0)) return;
    body->pose.hp = lesser(body->max_hp, body->pose.hp + amount);
    note_change(arena, body, GR_BODY_CHANGED);
    record_change(arena, body, "heal", "amount", restored, cause);
}

void gr_arena_kill(grue_arena *arena, gr_body *body, grue_actor by) {
    if (!is_alive(body)) return;
    if (is_somebody(by))
        report_damage(arena, body, body->pose.hp, (gr_cause){by, GRUE_NONE, GRUE_NONE});
    die(arena, body, by);
}
