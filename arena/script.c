/* The script: when its entries start, and giving their orders. */
#include "state.h"

enum { MOST_DUE = 100000 }; /* entries that events can set off in one tick */

static const gr_script_entry *entry_at(const grue_arena *arena, int32_t index) {
    return AT(arena->rules.scenario->script, const gr_script_entry, index);
}

static bool is_spent(const gr_script_entry *entry, const gr_cue *cue) {
    return cue->starts > 0 && entry->once && !entry->every;
}

static void count_start(gr_cue *cue) {
    if (cue->starts < INT64_MAX) cue->starts++;
}

static void fault(grue_arena *arena, const gr_script_entry *entry, const char *format,
                  const char *detail) {
    char why[GRUE_MAX_NAME + 64] = "";
    gr_text_append(why, sizeof why, format, detail);
    gr_expect_fault(arena, grue_node_source(entry->source), "the script", why);
}

/* A mind cannot act on an enemy of whom it knows nothing, so the script tells it where they are. */
static void brief(grue_arena *arena, const gr_script_entry *entry, grue_actor actor) {
    grue_actor_info info;
    if (grue_actor_get(arena->world, actor, &info, sizeof info) || info.brain == GRUE_NONE) return;
    for (gr_words words = {entry->source}; gr_words_next(&words);) {
        const gr_body *other = gr_arena_body(arena, grue_actor_find(arena->world, words.word));
        if (!other || !grue_actor_is_hostile(arena->world, actor, other->pose.actor)) continue;
        gr_arena_note(arena, grue_actor_plant_belief(arena->world, actor, other->pose.actor,
                                                     other->pose.position));
    }
}

static grue_status give_order(grue_arena *arena, const gr_script_entry *entry) {
    grue_actor actor = grue_actor_find(arena->world, entry->actor);
    if (!is_somebody(actor)) {
        fault(arena, entry, "`%s` is not in the world", entry->actor);
        return GRUE_OK;
    }
    const gr_body *body = gr_arena_body(arena, actor);
    if (body && body->flags & GR_BODY_TAKEN) return GRUE_OK;
    brief(arena, entry, actor);
    grue_order order;
    grue_order_defaults(&order, sizeof order);
    order.calls = entry->calls;
    order.breaks = entry->breaks;
    order.resumes = entry->resumes;
    gr_cue *cue = AT(arena->cues, gr_cue, entry - entry_at(arena, 0));
    return grue_actor_order(arena->world, actor, &order, &cue->order);
}

/* `cause` is whoever set the entry off, and is `self` to one that acts on the world. */
static void start(grue_arena *arena, const gr_script_entry *entry, grue_actor cause) {
    grue_status status;
    if (entry->actor) {
        status = give_order(arena, entry);
    } else {
        arena->running = entry;
        status = grue_world_run(arena->world, entry->calls,
                                gr_arena_body(arena, cause) ? cause : (grue_actor){0});
        arena->running = NULL;
        gr_arena_listen(arena);
    }
    char name[GRUE_MAX_NAME + 1];
    if (gr_arena_note(arena, status) == GRUE_OK || status == GRUE_ERROR_MEMORY) return;
    if (gr_script_absentee(arena, entry, NULL, name))
        fault(arena, entry, "`%s` is not in the world", name);
    else
        fault(arena, entry, "%s",
              status == GRUE_ERROR_NOT_FOUND ? "a step failed" : grue_status_text(status));
}

/* ---- Triggers ---- */

/* The clock alone says how far a timed entry has got, even one that was added or moved since. */
int64_t gr_script_starts_by_now(const grue_arena *arena, const gr_script_entry *entry) {
    if (arena->clock.ticks == 0 || entry->at > arena->clock.now) return 0;
    return entry->every ? (arena->clock.now - entry->at) / entry->every + 1 : 1;
}

/* The times that have come, of which several may fall in one tick. */
static void run_timed(grue_arena *arena, const gr_script_entry *entry, gr_cue *cue) {
    int64_t skipped = entry->every ? gr_script_starts_by_now(arena, entry) - GR_MOST_REPEATS : 0;
    if (cue->starts < skipped) cue->starts = skipped;
    while (!is_spent(entry, cue) && entry->at + cue->starts * entry->every <= arena->clock.now) {
        count_start(cue);
        start(arena, entry, (grue_actor){0});
    }
}

static void run_when(grue_arena *arena, const gr_script_entry *entry, gr_cue *cue) {
    grue_actor self = entry->actor ? grue_actor_find(arena->world, entry->actor) : (grue_actor){0};
    grue_value value = {0};
    gr_arena_note(arena, grue_world_evaluate(arena->world, entry->when, self, &value));
    bool rose = value.number != 0 && !cue->level;
    cue->level = value.number != 0;
    if (!rose) return;
    count_start(cue);
    start(arena, entry, self);
}

static void list_players(grue_arena *arena) {
    arena->players.count = 0;
    for (int32_t i = 0; i < arena->bodies.count; i++) {
        if (!(body_at(arena, i)->flags & GR_BODY_PLAYER)) continue;
        int32_t *player = PUSH(arena, arena->players, int32_t);
        if (!player) return;
        *player = i;
    }
    arena->players_fresh = true;
}

static void watch(grue_arena *arena, int32_t index, const grue_area *area, gr_body *body) {
    const gr_script_entry *entry = entry_at(arena, index);
    gr_cue *cue = AT(arena->cues, gr_cue, index);
    if (!is_alive(body) || is_spent(entry, cue)) return;
    if (!gr_arena_cross(arena, body, index, grue_area_holds(area, body->pose.position))) return;
    count_start(cue);
    start(arena, entry, body->pose.actor);
}

static void run_enters(grue_arena *arena, int32_t index) {
    const char *who = entry_at(arena, index)->who;
    const grue_area *area = grue_pack_region(arena->pack, entry_at(arena, index)->enters);
    if (who) {
        watch(arena, index, area, gr_arena_body(arena, grue_actor_find(arena->world, who)));
        return;
    }
    if (!arena->players_fresh) list_players(arena);
    for (int32_t i = 0; i < arena->players.count; i++)
        watch(arena, index, area, body_at(arena, *AT(arena->players, int32_t, i)));
}

/* What these set off in their turn waits for the next tick, so that no chain is endless. */
static void run_due(grue_arena *arena) {
    int32_t count = arena->due.count;
    if (count == 0) return;
    for (int32_t i = 0; i < count; i++) {
        gr_due due = *AT(arena->due, gr_due, i);
        start(arena, entry_at(arena, due.entry), due.cause);
    }
    arena->due.count -= count;
    memmove(arena->due.items, AT(arena->due, gr_due, count),
            (size_t)arena->due.count * sizeof(gr_due));
}

void gr_script_run(grue_arena *arena) {
    run_due(arena);
    for (int32_t i = 0; i < arena->cues.count; i++) {
        const gr_script_entry *entry = entry_at(arena, i);
        gr_cue *cue = AT(arena->cues, gr_cue, i);
        if (is_spent(entry, cue)) continue;
        if (entry->trigger == GR_START_AT) run_timed(arena, entry, cue);
        if (entry->trigger == GR_START_WHEN) run_when(arena, entry, cue);
        if (entry->trigger == GR_START_ENTERS) run_enters(arena, i);
    }
}

void gr_script_hear(grue_arena *arena, const grue_arena_record *record, grue_actor actor) {
    for (int32_t listener = 0; listener < arena->rules.scenario->listener_count; listener++) {
        int32_t i = arena->rules.scenario->listeners[listener];
        const gr_script_entry *entry = entry_at(arena, i);
        gr_cue *cue = AT(arena->cues, gr_cue, i);
        if (is_spent(entry, cue) || !gr_matcher_holds(&entry->matcher, record)) continue;
        if (arena->due.count >= MOST_DUE) {
            fault(arena, entry, "%s", "events set it off over 100000 times in one tick");
            return;
        }
        gr_due *due = PUSH(arena, arena->due, gr_due);
        if (!due) return;
        *due = (gr_due){i, actor};
        count_start(cue);
    }
}

bool gr_script_listens(const gr_scenario *scenario) { return scenario->listener_count > 0; }

/* ---- Actors who are named but are not there ---- */

static bool is_absent(const grue_arena *arena, const char *word) {
    bool an_actor = strchr(word, '#') || grue_pack_find(arena->pack, "actors", word) != GRUE_NONE ||
                    grue_pack_find(arena->pack, "newcomers", word) != GRUE_NONE;
    return an_actor && !is_somebody(grue_actor_find(arena->world, word));
}

bool gr_script_absentee(const grue_arena *arena, const gr_script_entry *entry, const char *key,
                        char name[GRUE_MAX_NAME + 1]) {
    bool keyed = false;
    for (gr_words words = {entry ? entry->source : NULL}; gr_words_next(&words);) {
        if ((keyed || !key) && is_absent(arena, words.word)) {
            memcpy(name, words.word, sizeof words.word);
            return true;
        }
        keyed = key && words.next == '=' && strcmp(words.word, key) == 0;
    }
    return false;
}

void gr_script_order_failed(grue_arena *arena, uint32_t order) {
    char name[GRUE_MAX_NAME + 1];
    for (int32_t i = 0; i < arena->cues.count; i++) {
        const gr_script_entry *entry = entry_at(arena, i);
        if (AT(arena->cues, gr_cue, i)->order == order &&
            gr_script_absentee(arena, entry, NULL, name))
            fault(arena, entry, "`%s` is not in the world", name);
    }
}
