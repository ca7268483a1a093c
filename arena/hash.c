/* The arena's hash: its state member by member, with content by name, so that neither the layout
 * of memory nor the order of a file can change it. */
#include "state.h"

typedef struct hasher {
    const grue_arena *arena;
    uint64_t hash;
} hasher;

static void word(hasher *h, uint64_t value) { h->hash = grue_hash_word(h->hash, value); }

static void whole(hasher *h, int64_t value) { word(h, (uint64_t)value); }

static void number(hasher *h, double value) {
    uint64_t bits = 0;
    if (value != 0) memcpy(&bits, &value, sizeof bits); /* -0 is 0 */
    word(h, bits);
}

static void point(hasher *h, grue_vec3 value) {
    number(h, value.x);
    number(h, value.y);
    number(h, value.z);
}

static void text(hasher *h, const char *value) {
    h->hash =
        value ? grue_hash_bytes(h->hash, value, strlen(value) + 1) : grue_hash_word(h->hash, 0);
}

static void name(hasher *h, const char *kind, grue_id id) {
    text(h, id == GRUE_NONE ? NULL : grue_pack_name(h->arena->pack, kind, id));
}

static void actor(hasher *h, grue_actor value) {
    word(h, (uint64_t)value.slot << 32 | value.generation);
}

static void entry(hasher *h, int32_t index) {
    name(h, "sites", AT(h->arena->rules.scenario->script, const gr_script_entry, index)->site);
}

static void hash_act(hasher *h, const gr_act *act) {
    name(h, "actions", act->action);
    if (act->action == GRUE_NONE) return;
    word(h, (uint64_t)act->id << 32 | act->flags << 2 | (uint32_t)act->landed << 1 | act->opened);
    actor(h, act->aim);
    point(h, act->point);
    point(h, (grue_vec3){act->dash, act->dash_heading, act->poise});
    whole(h, act->begins);
    whole(h, act->lands);
    whole(h, act->ends);
}

static void hash_motion(hasher *h, const gr_body *body, const gr_activity *activity) {
    const gr_stride *stride = &body->stride;
    if (body->flags & GR_BODY_MOVING) {
        point(h, stride->velocity);
        point(h, (grue_vec3){stride->to_x, stride->to_y, stride->to_z});
    }
    if (body->flags & GR_BODY_TURNING) point(h, (grue_vec3){stride->angle, stride->turning, 0});
    if (body->flags & GR_BODY_DRIVEN) point(h, activity->drive);
    point(h, body->pose.position);
    point(h,
          (grue_vec3){body->pose.facing, (float)stance_of(h->arena, body)->crouch, body->walked});
}

static void hash_conditions(hasher *h, const gr_activity *activity) {
    for (int32_t index = activity->first_condition; index >= 0;) {
        const gr_condition *condition = AT(h->arena->conditions, gr_condition, index);
        whole(h, condition->kind);
        if (condition->kind == GR_BREATHED)
            whole(h, condition->id);
        else if (condition->kind == GR_INSIDE)
            entry(h, condition->id);
        else
            name(h, "effects", condition->id);
        actor(h, condition->by);
        whole(h, condition->until);
        whole(h, condition->next_time);
        number(h, condition->level);
        index = condition->next;
    }
}

static void hash_body(hasher *h, const gr_body *body) {
    gr_activity activity = gr_arena_activity(h->arena, body);
    text(h, name_of(h->arena, body));
    actor(h, body->pose.actor);
    word(h, body->flags & ~(uint32_t)(GR_BODY_CHANGED | GR_BODY_STATS_CHANGED));
    name(h, "creatures", body->creature);
    name(h, "stances", body->stance);
    name(h, "weapons", activity.weapon);
    name(h, "regions", origin_of(h->arena, body));
    number(h, body->pose.hp);
    number(h, activity.stamina);
    number(h, activity.poise_lost);
    whole(h, activity.poise_returns);
    whole(h, activity.staggered_until);
    word(h, body->random.key);
    word(h, body->random.counter);
    hash_motion(h, body, &activity);
    hash_act(h, &activity.act);
    hash_conditions(h, &activity);
}

static void hash_missile(hasher *h, const gr_missile *missile) {
    name(h, "actions", missile->blow.action);
    actor(h, missile->blow.by);
    actor(h, missile->blow.aim);
    actor(h, missile->passed);
    point(h, missile->blow.from);
    number(h, missile->blow.poise);
    point(h, missile->position);
    point(h, missile->direction);
    number(h, missile->left);
}

static void hash_gas(hasher *h, const gr_gas *gas) {
    whole(h, gas->id);
    name(h, "effects", gas->effect);
    actor(h, gas->by);
    point(h, gas->at);
    number(h, gas->radius);
    whole(h, gas->until);
}

/* An entry that has not been touched adds nothing, so one that never starts changes no hash. */
static void hash_script(hasher *h) {
    const grue_arena *arena = h->arena;
    for (int32_t i = 0; i < arena->cues.count; i++) {
        const gr_cue *cue = AT(arena->cues, gr_cue, i);
        if (cue->starts == 0 && cue->level == 0) continue;
        entry(h, i);
        whole(h, cue->starts);
        whole(h, cue->level);
        word(h, cue->order);
    }
    for (int32_t i = 0; i < arena->due.count; i++) {
        entry(h, AT(arena->due, gr_due, i)->entry);
        actor(h, AT(arena->due, gr_due, i)->cause);
    }
}

uint64_t grue_arena_hash(const grue_arena *arena) {
    if (!arena) return 0;
    hasher h = {arena, grue_world_hash(arena->world)};
    whole(&h, arena->clock.now);
    word(&h, arena->clock.random.counter);
    whole(&h, arena->gases_made);
    if (arena->battle.on) {
        actor(&h, arena->battle.whose);
        whole(&h, arena->battle.round);
        whole(&h, arena->battle.last_round);
        whole(&h, arena->battle.ending);
    }
    for (int32_t i = 0; i < arena->bodies.count; i++) hash_body(&h, body_at(arena, i));
    for (int32_t i = 0; i < arena->missiles.count; i++)
        hash_missile(&h, AT(arena->missiles, gr_missile, i));
    for (int32_t i = 0; i < arena->gases.count; i++) hash_gas(&h, AT(arena->gases, gr_gas, i));
    hash_script(&h);
    return h.hash;
}
