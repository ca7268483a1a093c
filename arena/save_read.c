/* Building the arena's state from saved rows. Their cells are sound, but may not agree. */
#include "save.h"

#define ROWS(tables, index, type) ((type *)(tables)[index].items)

static bool refuse(grue_arena *arena) {
    if (arena->status == GRUE_OK) arena->status = GRUE_ERROR_DATA;
    return false;
}

static bool is_text(const char *text, size_t size) { return memchr(text, 0, size) != NULL; }

/* No further back than play leaves it, so that nothing has an age of ticks to catch up on. */
static grue_time recent(const grue_arena *arena, grue_time time) {
    grue_time earliest = arena->clock.now - 2 * grue_pack_round(arena->pack);
    return time > earliest ? time : earliest;
}

/* The save's next tick stands, unless this run has another tick or ends at another time. */
static grue_time next_tick(const grue_arena *arena, const gr_clock *saved) {
    const gr_clock *own = &arena->clock;
    grue_time now = saved->now, next = saved->next;
    if (saved->ticks == 0) return 0;
    if (now >= own->duration) return GRUE_NEVER;
    if (arena->battle.on && (next == now || next == GRUE_NEVER)) return now;
    bool stands = !arena->battle.on && saved->tick == own->tick && saved->jitter == own->jitter &&
                  next > now && next - now <= 2 * own->tick && next <= own->duration &&
                  (next < saved->duration || saved->duration == own->duration);
    if (!stands)
        next = time_after(now, arena->battle.on ? grue_pack_round(arena->pack) : own->tick);
    return next < own->duration ? next : own->duration;
}

static bool read_clock(grue_arena *arena, const grue_arena *saved) {
    gr_clock *clock = &arena->clock;
    gr_battle *battle = &arena->battle, theirs = saved->battle;
    grue_time ahead = saved->clock.now < 0 ? -1 : saved->clock.now - grue_world_time(arena->world);
    if (ahead < 0 || seconds_of(ahead) > GR_LONGEST || saved->gases_made < 0 ||
        saved->intents_read < 0 || theirs.round < 0 || theirs.round > GR_MOST_ROUNDS ||
        (saved->clock.ticks == 0 && saved->clock.now != 0))
        return refuse(arena);
    theirs.awaits_players |= battle->awaits_players;
    *battle = theirs;
    clock->next = next_tick(arena, &saved->clock);
    clock->now = saved->clock.now;
    clock->random = saved->clock.random;
    clock->ticks = saved->clock.ticks;
    arena->seed = saved->seed;
    arena->gases_made = saved->gases_made;
    arena->intents_read = saved->intents_read;
    /* A run that had ended, and now goes on, has yet to count its new round. */
    if (!battle->on || saved->clock.next != GRUE_NEVER || clock->next == GRUE_NEVER) return true;
    if (battle->round == battle->last_round)
        *battle = (gr_battle){.awaits_players = battle->awaits_players};
    else if (battle->round < GR_MOST_ROUNDS)
        battle->round++;
    return true;
}

/* ---- Bodies ---- */

enum { UNLISTED = -1 }; /* one who has left, until its place among the gone is read */

static bool body_is_sound(const gr_saved_body *row) {
    const gr_body *body = &row->body;
    return is_text(row->name, sizeof row->name) && body->pose.actor.slot < GRUE_MAX_ACTORS &&
           body->pose.actor.generation != 0 && is_place(body->pose.position) && body->radius >= 0 &&
           body->radius <= GRUE_MAX_COORDINATE && body->walked >= 0;
}

static bool claim_slot(grue_arena *arena, const gr_body *body) {
    grue_actor actor = body->pose.actor;
    int32_t missing = (int32_t)actor.slot + 1 - arena->by_slot.count;
    if (missing > 0 && !gr_arena_grow(arena, &arena->by_slot, sizeof(int32_t), missing))
        return false;
    int32_t *last = AT(arena->by_slot, int32_t, actor.slot);
    const gr_body *other = *last ? body_at(arena, *last - 1) : NULL;
    if (!other || other->pose.actor.generation < actor.generation ||
        (same_actor(other->pose.actor, actor) && other->flags & GR_BODY_GONE))
        *last = index_of(arena, body) + 1;
    return true;
}

static bool read_body(grue_arena *arena, const gr_saved_body *row) {
    if (!body_is_sound(row) || grue_pack_count(arena->pack, "creatures") == 0) return refuse(arena);
    gr_body *body = gr_arena_add_body(arena, row->name);
    if (!body) return false;
    int32_t name = body->name;
    *body = row->body;
    body->name = name;
    body->flags = (uint16_t)row->flags;
    if (body->flags & GR_BODY_GONE) {
        body->flags &= ~(uint32_t)(GR_BODY_MOVING | GR_BODY_TURNING);
        body->gone.older = UNLISTED;
    }
    note_change(arena, body, body->flags & (GR_BODY_CHANGED | GR_BODY_STATS_CHANGED));
    *striding(arena, index_of(arena, body)) = true;
    gr_arena_set_origin(arena, body, row->origin);
    /* The world is about to say that one whose creature is gone has left. */
    if (body->creature == GRUE_NONE) body->creature = 0;
    body->stance =
        (uint16_t)(row->stance == GRUE_NONE ? arena->rules.creatures[body->creature].stance
                                            : row->stance);
    gr_activity *activity = gr_arena_stir(arena, body);
    if (!activity) return false;
    *activity = row->activity;
    activity->first_condition = -1;
    if (activity->act.action == GRUE_NONE && activity->act.id) gr_arena_drop_action(arena, body);
    gr_arena_rest_if_idle(arena, body);
    return claim_slot(arena, body);
}

static bool is_unlisted(const gr_body *body) {
    return body->flags & GR_BODY_GONE && body->gone.older == UNLISTED;
}

static bool read_gone(grue_arena *arena, const int32_t *gone, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (gone[i] < 0 || gone[i] >= arena->bodies.count || !is_unlisted(body_at(arena, gone[i])))
            return refuse(arena);
        gr_arena_join_the_gone(arena, body_at(arena, gone[i]));
    }
    for (int32_t i = 0; i < arena->bodies.count; i++)
        if (is_unlisted(body_at(arena, i))) return refuse(arena);
    return true;
}

static int32_t entry_of(const grue_arena *arena, grue_id site) {
    for (int32_t i = 0; i < arena->cues.count; i++)
        if (script_entry(arena, i)->site == site) return i;
    return -1;
}

/* Renames may have made two effects one. */
static gr_condition *twin_of(const grue_arena *arena, int32_t at, const gr_condition *condition) {
    while (at >= 0) {
        gr_condition *other = AT(arena->conditions, gr_condition, at);
        if (other->kind == condition->kind && other->id == condition->id) return other;
        at = other->next;
    }
    return NULL;
}

/* They are read last first, so that each goes to the front of its body's list. */
static bool read_condition(grue_arena *arena, const gr_saved_condition *row) {
    gr_condition condition = row->condition;
    if (row->body < 0 || row->body >= arena->bodies.count || (uint32_t)condition.kind > GR_INSIDE)
        return refuse(arena);
    if (condition.kind == GR_EFFECT) condition.next_time = recent(arena, condition.next_time);
    if (condition.kind != GR_BREATHED)
        condition.id = condition.kind == GR_INSIDE ? entry_of(arena, row->site) : row->effect;
    if (condition.id < 0) return true;
    gr_activity *activity = gr_arena_stir(arena, body_at(arena, row->body));
    if (!activity) return false;
    gr_condition *twin = twin_of(arena, activity->first_condition, &condition);
    if (twin) {
        condition.next = twin->next;
        *twin = condition;
        return true;
    }
    gr_condition *added = PUSH(arena, arena->conditions, gr_condition);
    if (!added) return false;
    *added = condition;
    added->next = activity->first_condition;
    activity->first_condition = arena->conditions.count - 1;
    return true;
}

static void take_rows(gr_vector *vector, grue_rows *table) {
    *vector = (gr_vector){table->items, table->count, table->count};
    table->items = NULL;
}

static bool read_things(grue_arena *arena, grue_rows *tables) {
    for (int32_t i = 0; i < tables[GR_SAVED_BODIES].count; i++)
        if (!read_body(arena, &ROWS(tables, GR_SAVED_BODIES, gr_saved_body)[i])) return false;
    for (int32_t i = tables[GR_SAVED_CONDITIONS].count - 1; i >= 0; i--)
        if (!read_condition(arena, &ROWS(tables, GR_SAVED_CONDITIONS, gr_saved_condition)[i]))
            return false;
    take_rows(&arena->missiles, &tables[GR_SAVED_MISSILES]);
    take_rows(&arena->gases, &tables[GR_SAVED_GASES]);
    take_rows(&arena->recorder.mark_names, &tables[GR_SAVED_MARKS]);
    for (int32_t i = 0; i < arena->missiles.count; i++) {
        gr_missile *missile = AT(arena->missiles, gr_missile, i);
        missile->moved = recent(arena, missile->moved);
        if (missile->moved > arena->clock.now ||
            flat_distance(missile->direction, (grue_vec3){0}) > 1.01)
            return refuse(arena);
    }
    return read_gone(arena, tables[GR_SAVED_GONE].items, tables[GR_SAVED_GONE].count);
}

/* ---- The script and the expectations ---- */

static bool read_script(grue_arena *arena, const grue_rows *tables) {
    for (int32_t i = 0; i < tables[GR_SAVED_CUES].count; i++) {
        const gr_saved_cue *row = &ROWS(tables, GR_SAVED_CUES, gr_saved_cue)[i];
        bool in_place = i < arena->cues.count && script_entry(arena, i)->site == row->site;
        int32_t entry = in_place ? i : entry_of(arena, row->site);
        if (row->cue.starts < 0) return refuse(arena);
        if (entry >= 0) *AT(arena->cues, gr_cue, entry) = row->cue;
    }
    for (int32_t i = 0; i < arena->cues.count; i++)
        if (script_entry(arena, i)->trigger == GR_START_AT)
            AT(arena->cues, gr_cue, i)->starts =
                gr_script_starts_by_now(arena, script_entry(arena, i));
    for (int32_t i = 0; i < tables[GR_SAVED_DUE].count; i++) {
        const gr_saved_due *row = &ROWS(tables, GR_SAVED_DUE, gr_saved_due)[i];
        int32_t entry = entry_of(arena, row->site);
        gr_due *due = entry < 0 ? NULL : PUSH(arena, arena->due, gr_due);
        if (due) *due = (gr_due){entry, row->cause};
    }
    return arena->status == GRUE_OK;
}

static bool check_is_sound(const gr_check *check) {
    for (int32_t i = 0; i < GR_NEAREST; i++)
        if (!is_text(check->nearest[i].line, sizeof check->nearest[i].line)) return false;
    return (uint32_t)check->verdict <= GRUE_VERDICT_FAILED && check->seen >= 0 &&
           check->seen < INT64_MAX / 2 && check->near_count >= 0 &&
           check->near_count <= GR_NEAREST && is_text(check->text, sizeof check->text) &&
           is_text(check->message, sizeof check->message);
}

static gr_check *find_check(grue_arena *arena, const gr_saved_check *row, int32_t index) {
    if (row->fault) {
        int32_t entry = entry_of(arena, row->site);
        gr_check *fault = PUSH(arena, arena->checks, gr_check);
        if (fault && entry >= 0)
            fault->source = grue_node_source(script_entry(arena, entry)->source);
        return fault;
    }
    int32_t count = arena->rules.scenario->expect.count;
    for (int32_t i = 0; i < count; i++) {
        gr_check *check = AT(arena->checks, gr_check, (index + i) % count);
        if (strcmp(check->text, row->check.text) == 0) return check;
    }
    return NULL;
}

static bool read_checks(grue_arena *arena, const grue_rows *table) {
    for (int32_t i = 0; i < table->count; i++) {
        const gr_saved_check *row = &((const gr_saved_check *)table->items)[i];
        if (!check_is_sound(&row->check)) return refuse(arena);
        gr_check *check = find_check(arena, row, i);
        if (!check) continue;
        grue_source source = check->source;
        *check = row->check;
        check->source = source;
    }
    return arena->status == GRUE_OK;
}

grue_status gr_saved_read(grue_arena *arena, const void *chunk, size_t size) {
    grue_rows tables[GR_SAVED_COUNT];
    gr_saved_describe(tables);
    arena->status =
        grue_rows_read(arena->pack, chunk, size, &arena->allocator, tables, GR_SAVED_COUNT);
    if (tables[GR_SAVED_ARENA].count != 1) refuse(arena);
    gr_arena_grow(arena, &arena->cues, sizeof(gr_cue), arena->rules.scenario->script.count);
    gr_expect_prepare(arena);
    if (arena->status == GRUE_OK && read_clock(arena, tables[GR_SAVED_ARENA].items) &&
        read_things(arena, tables) && read_script(arena, tables))
        read_checks(arena, &tables[GR_SAVED_CHECKS]);
    for (int32_t i = 0; i < GR_SAVED_COUNT; i++) grue_resize(&arena->allocator, tables[i].items, 0);
    return arena->status;
}
