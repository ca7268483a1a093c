/* What the two dialects' readers share. */
#include "tables.h"

#include <string.h>

#define DAY INT64_C(86400000)

const gr_ro_word *gr_ro_look_up(const gr_ro_word *words, gr_span name) {
    for (; words->name; words++)
        if (gr_span_among(name, words->name)) return words;
    return NULL;
}

/* ---- Monsters and skills ---- */

static void *add_entry(gr_ro_job *job, gr_ro_index *index, int64_t id, size_t size, int32_t *count,
                       grue_source source) {
    if (++*count > GR_RO_MAX_ENTRIES) {
        gr_ro_fail(job, source, "limit", "the table has more than %d entries", GR_RO_MAX_ENTRIES);
        return NULL;
    }
    void *entry = gr_ro_alloc(job, size);
    gr_ro_put_id(job, index, id, entry);
    return entry;
}

gr_ro_monster *gr_ro_monster_of(gr_ro_tables *tables, int64_t id, grue_source source) {
    gr_ro_monster *monster = gr_ro_find_id(&tables->monster_index, id);
    if (monster) return monster;
    monster = add_entry(tables->job, &tables->monster_index, id, sizeof *monster,
                        &tables->job->counts.creatures, source);
    if (!monster) return NULL;
    monster->id = id;
    monster->source = source;
    *(tables->last_monster ? &tables->last_monster->next : &tables->monsters) = monster;
    return tables->last_monster = monster;
}

gr_ro_skill *gr_ro_skill_of(gr_ro_tables *tables, int64_t id, grue_source source) {
    gr_ro_skill *skill = gr_ro_find_id(&tables->skill_index, id);
    if (skill) return skill;
    skill = add_entry(tables->job, &tables->skill_index, id, sizeof *skill, &tables->skill_count,
                      source);
    if (!skill) return NULL;
    skill->id = id;
    skill->key = "";
    *(tables->last_skill ? &tables->last_skill->next : &tables->skills) = skill;
    return tables->last_skill = skill;
}

void *gr_ro_named(gr_ro_tables *tables, const gr_ro_index *index, gr_span name) {
    int64_t id;
    void *found = gr_ro_integer(name, &id) ? gr_ro_find_id(index, id) : NULL;
    return found ? found : gr_ro_find(index, gr_ro_copy(tables->job, name));
}

bool gr_ro_entry_id(gr_ro_job *job, const gr_ro_node *entry, int64_t *id) {
    const char *text = gr_ro_text(entry, "Id");
    if (text && gr_ro_integer(gr_span_of(text), id) && *id > 0 && *id <= INT32_MAX) return true;
    return gr_ro_warn(job, entry->source, "bad-entry",
                      "this entry has no Id that is a positive number; it is skipped");
}

void gr_ro_name_monster(gr_ro_tables *tables, gr_ro_monster *monster, const char *key,
                        const char *title) {
    if (title) monster->title = title;
    if (!key) return;
    monster->key = key;
    gr_ro_put(tables->job, &tables->monster_index, key, monster);
}

void gr_ro_name_skill(gr_ro_tables *tables, gr_ro_skill *skill, const char *key,
                      const char *title) {
    if (title) skill->title = title;
    if (!key) return;
    skill->key = key;
    gr_ro_put(tables->job, &tables->skill_index, key, skill);
}

const char *gr_ro_choice(gr_ro_job *job, const gr_ro_node *node, const char *choices) {
    if (!node) return NULL;
    if (gr_text_among(node->text ? node->text : "", choices)) return node->text;
    gr_ro_warn(job, node->source, "bad-value", "%s is one of %s; this is ignored", node->key,
               choices);
    return NULL;
}

void gr_ro_type_skill(gr_ro_job *job, gr_ro_skill *skill, const gr_ro_node *node) {
    const char *type = gr_ro_choice(job, node, "None|Weapon|Magic|Misc");
    if (!type) return;
    skill->magic = gr_text_same(type, "Magic");
    skill->weapon = gr_text_same(type, "Weapon");
}

uint8_t gr_ro_range(int64_t range) {
    return (uint8_t)gr_ro_clamp(range < 0 ? -range : range, 0, 255);
}

static const gr_ro_word common_modes[] = {{"CanMove", GR_RO_CAN_MOVE},
                                          {"Looter", GR_RO_LOOTER},
                                          {"Aggressive", GR_RO_AGGRESSIVE},
                                          {"Assist", GR_RO_ASSIST},
                                          {"CastSensorIdle", GR_RO_CAST_SENSOR_IDLE},
                                          {"CanAttack", GR_RO_CAN_ATTACK},
                                          {"CastSensorChase", GR_RO_CAST_SENSOR_CHASE},
                                          {"ChangeChase", GR_RO_CHANGE_CHASE},
                                          {"Angry", GR_RO_ANGRY},
                                          {"ChangeTargetMelee", GR_RO_CHANGE_TARGET_MELEE},
                                          {"ChangeTargetChase", GR_RO_CHANGE_TARGET_CHASE},
                                          {"TargetWeak", GR_RO_TARGET_WEAK},
                                          {0}};

void gr_ro_read_modes(gr_ro_job *job, const gr_ro_node *map, const gr_ro_word *own,
                      uint32_t *mode) {
    GR_RO_EACH(entry, map) {
        gr_span name = gr_span_of(entry->key ? entry->key : entry->text ? entry->text : "");
        const gr_ro_word *word = gr_ro_look_up(common_modes, name);
        if (!word) word = gr_ro_look_up(own, name);
        bool on = true;
        if (!word)
            gr_ro_warn(job, entry->source, "unknown-mode", "there is no mode '%.*s'; it is ignored",
                       gr_span_shown(name), name.text);
        else if (!entry->key || gr_ro_flag(job, entry, &on))
            *mode = on ? *mode | word->value : *mode & ~word->value;
    }
}

/* ---- Skill rows ---- */

static const gr_ro_word states[] = {{"any", GR_RO_ANY},
                                    {"anytarget", GR_RO_ANY_TARGET},
                                    {"idle", GR_RO_IDLE},
                                    {"walk", GR_RO_WALK},
                                    {"loot", GR_RO_LOOT},
                                    {"chase|rush", GR_RO_CHASE},
                                    {"attack|berserk", GR_RO_ATTACK},
                                    {"follow", GR_RO_FOLLOW},
                                    {"angry", GR_RO_ANGRY_ATTACK},
                                    {"dead", GR_RO_DEAD},
                                    {0}};

static const gr_ro_word aims[] = {{"target", GR_RO_TARGET},
                                  {"self", GR_RO_SELF},
                                  {"randomtarget|random", GR_RO_RANDOM},
                                  {"friend", GR_RO_FRIEND},
                                  {"master", GR_RO_MASTER},
                                  {"around1", GR_RO_AROUND_1},
                                  {"around2", GR_RO_AROUND_1 + 1},
                                  {"around3", GR_RO_AROUND_1 + 2},
                                  {"around4|around", GR_RO_AROUND_1 + 3},
                                  {"around5", GR_RO_AROUND_5},
                                  {"around6", GR_RO_AROUND_5 + 1},
                                  {"around7", GR_RO_AROUND_5 + 2},
                                  {"around8", GR_RO_AROUND_5 + 3},
                                  {0}};

/* The first nine are in the order of the servers' own numbers for them. */
static const char *const statuses[] = {"stone",  "freeze", "stun",    "sleep",
                                       "poison", "curse",  "silence", "confusion",
                                       "blind",  "hiding", "sight",   "anybad"};

static const char *status_named(gr_span name) {
    int64_t number = 0;
    if (!name.length || gr_ro_integer(name, &number))
        return number == -1 ? "anybad" : number >= 0 && number < 9 ? statuses[number] : NULL;
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++)
        if (gr_span_among(name, statuses[i])) return statuses[i];
    return gr_span_among(name, "any") ? "anybad" : NULL;
}

gr_ro_job *gr_ro_skipping(gr_ro_tables *tables) {
    tables->job->counts.skipped_rows++;
    return tables->job;
}

static bool unknown(gr_ro_tables *tables, const gr_ro_row *row, const char *code, gr_span name) {
    return gr_ro_warn(gr_ro_skipping(tables), row->source, code,
                      "there is no %s '%.*s'; the row is skipped", strchr(code, '-') + 1,
                      gr_span_shown(name), name.text);
}

static bool read_condition(gr_ro_tables *tables, const gr_ro_draft *draft, gr_ro_row *row) {
    row->condition = gr_ro_condition_named(draft->condition);
    if (!row->condition) return unknown(tables, row, "unknown-condition", draft->condition);
    gr_ro_operand kind = row->condition->operand;
    if (kind == GR_RO_STATUS) {
        row->status = status_named(draft->operand);
        return row->status || unknown(tables, row, "unknown-status", draft->operand);
    }
    if (kind == GR_RO_NOTHING || !draft->operand.length) return true;
    bool number = gr_ro_integer(draft->operand, &row->operand);
    if (kind != GR_RO_SKILL)
        return number || unknown(tables, row, "unknown-number", draft->operand);
    if (number && !row->operand) return true;
    const gr_ro_skill *skill = gr_ro_named(tables, &tables->skill_index, draft->operand);
    if (!skill) return unknown(tables, row, "unknown-skill", draft->operand);
    row->operand = skill->id;
    return true;
}

static bool read_words(gr_ro_tables *tables, const gr_ro_draft *draft, gr_ro_row *row) {
    row->skill = gr_ro_named(tables, &tables->skill_index, draft->skill);
    if (!row->skill) return unknown(tables, row, "unknown-skill", draft->skill);
    const gr_ro_word *state = gr_ro_look_up(states, draft->state);
    if (!state && !gr_ro_hercules(tables->job))
        return unknown(tables, row, "unknown-state", draft->state);
    if (!read_condition(tables, draft, row)) return false;
    const gr_ro_word *aim = gr_ro_look_up(aims, draft->aim);
    if (!state)
        gr_ro_warn(tables->job, row->source, "unknown-state",
                   "there is no state '%.*s'; the row serves in any state",
                   gr_span_shown(draft->state), draft->state.text);
    if (!aim)
        gr_ro_warn(tables->job, row->source, "unknown-target",
                   "there is no target '%.*s'; the row aims at the current target",
                   gr_span_shown(draft->aim), draft->aim.text);
    row->state = state ? (gr_ro_state)state->value : GR_RO_ANY;
    row->aim = aim ? (gr_ro_aim)aim->value : GR_RO_TARGET;
    if (row->aim >= GR_RO_AROUND_1 && !row->skill->ground) row->aim = GR_RO_TARGET;
    return true;
}

void gr_ro_add_row(gr_ro_tables *tables, gr_ro_rows *rows, const gr_ro_draft *draft) {
    gr_ro_row row = draft->row;
    if (!read_words(tables, draft, &row)) return;
    row.order = tables->rows_read++;
    row.level = gr_ro_clamp(row.level, 1, GR_RO_MAX_LEVEL);
    row.rate = gr_ro_clamp(row.rate, 1, 10000);
    row.cast = gr_ro_clamp(row.cast, 0, DAY);
    row.delay = gr_ro_clamp(row.delay, 0, DAY);
    if (row.chat > 0 && !gr_ro_find_id(&tables->chat, row.chat))
        gr_ro_warn(tables->job, row.source, "unknown-chat",
                   "there is no chat line %lld; the row is kept without it", (long long)row.chat);
    gr_ro_row *kept = gr_ro_alloc(tables->job, sizeof *kept);
    if (!kept) return;
    *kept = row;
    *(rows->last ? &rows->last->next : &rows->first) = kept;
    rows->last = kept;
}

/* ---- The final form ---- */

/* Reports the rows from here on. A global row is reported once, and so are all that follow it. */
static void crowd_out(gr_ro_tables *tables, const gr_ro_monster *monster, gr_ro_row *row) {
    for (; row && !row->crowded_out; row = row->next) {
        row->crowded_out = true;
        gr_ro_warn(gr_ro_skipping(tables), row->source, "too-many-rows",
                   "%s already has %d rows; this one is skipped", monster->key, GR_RO_MAX_ROWS);
    }
}

/* Merges its own rows and the global ones in the order that they were read. */
static void gather_rows(gr_ro_tables *tables, gr_ro_monster *monster) {
    bool boss = monster->stats.mode & GR_RO_STATUS_IMMUNE;
    gr_ro_row *heads[] = {monster->own.first, tables->globals[GR_RO_EVERYONE].first,
                          tables->globals[boss ? GR_RO_BOSSES : GR_RO_NON_BOSSES].first};
    while (monster->row_count < GR_RO_MAX_ROWS) {
        gr_ro_row **first = NULL;
        for (int i = 0; i < 3; i++)
            if (heads[i] && (!first || heads[i]->order < (*first)->order)) first = &heads[i];
        if (!first) break;
        monster->rows[monster->row_count++] = *first;
        *first = (*first)->next;
    }
    for (int i = 0; i < 3; i++) crowd_out(tables, monster, heads[i]);
    tables->job->counts.skills += monster->row_count;
}

static void settle_stats(gr_ro_stats *stats) {
    stats->mode |= stats->class_bits;
    stats->level = gr_ro_clamp(stats->level, 1, 65535);
    stats->hp = gr_ro_clamp(stats->hp, 1, UINT32_MAX);
    stats->attack = gr_ro_clamp(stats->attack, 0, INT32_MAX);
    stats->attack2 = gr_ro_clamp(stats->attack2, 0, INT32_MAX);
    stats->reach = gr_ro_clamp(stats->reach, 0, 255);
    stats->aggro = gr_ro_clamp(stats->aggro, 0, 255);
    stats->chase = gr_ro_clamp(stats->chase, 0, 255);
    stats->walk = gr_ro_clamp(stats->walk, 20, 1000);
    stats->motion = gr_ro_clamp(stats->motion, 1, 8000);
    stats->delay = gr_ro_clamp(stats->delay, stats->motion > 100 ? stats->motion : 100, 8000);
    stats->flinch = gr_ro_clamp(stats->flinch, 0, 65535);
}

void gr_ro_settle(gr_ro_tables *tables) {
    for (gr_ro_monster *monster = tables->monsters; monster; monster = monster->next) {
        settle_stats(&monster->stats);
        gather_rows(tables, monster);
    }
}
