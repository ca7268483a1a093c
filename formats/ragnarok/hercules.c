/* Hercules' tables: conf files, each with an optional file of overrides. */
#include "tables.h"

#include <string.h>

enum { BOSS = 0x20, PLANT = 0x40, DETECTOR = 0x100, NO_KNOCKBACK = 0x8000 };

static const gr_ro_word own_modes[] = {
    {"Boss", BOSS}, {"Plant", PLANT}, {"Detector", DETECTOR}, {"NoKnockback", NO_KNOCKBACK}, {0}};

uint32_t gr_ro_hercules_mode(int64_t mode) {
    uint32_t bits = (uint32_t)(mode & 0xFFFF & ~(BOSS | PLANT | DETECTOR | NO_KNOCKBACK));
    if (mode & BOSS) bits |= GR_RO_STATUS_IMMUNE | GR_RO_DETECTOR;
    if (mode & PLANT) bits |= GR_RO_IGNORES_ALL;
    if (mode & DETECTOR) bits |= GR_RO_DETECTOR;
    if (mode & NO_KNOCKBACK) bits |= GR_RO_KNOCKBACK_IMMUNE;
    return bits;
}

/* Calls `read` for each item of the file's list. */
static void read_file(gr_ro_tables *tables, const char *path, bool needed,
                      void (*read)(gr_ro_tables *, const gr_ro_node *)) {
    gr_ro_file file;
    if (!gr_ro_read_text(tables->job, path, needed ? &(grue_source){0} : NULL, &file)) return;
    const gr_ro_node *root = gr_ro_parse_conf(tables->job, &file);
    GR_RO_EACH(list, root) {
        if (list->text || (list->first && list->first->key))
            gr_ro_fail(tables->job, list->source, "syntax", "expected a list: %s: ( ... )",
                       list->key);
        GR_RO_EACH(item, list) {
            if (gr_ro_ok(tables->job)) read(tables, item);
        }
    }
}

/* ---- Monsters ---- */

static void read_attack(gr_ro_job *job, const gr_ro_node *node, gr_ro_stats *stats) {
    if (node && node->first) {
        gr_ro_number(job, node->first, &stats->attack);
        gr_ro_number(job, node->first->next, &stats->attack2);
    } else if (gr_ro_number(job, node, &stats->attack)) {
        stats->attack2 = stats->attack;
    }
}

static void read_mode(gr_ro_job *job, const gr_ro_node *node, gr_ro_stats *stats) {
    if (!node) return;
    uint32_t named = 0;
    gr_ro_read_modes(job, node, own_modes, &named);
    int64_t mode = named;
    if (!node->text || gr_ro_number(job, node, &mode)) stats->mode = gr_ro_hercules_mode(mode);
}

static void read_stats(gr_ro_job *job, const gr_ro_node *entry, gr_ro_stats *stats) {
    gr_ro_number(job, gr_ro_get(entry, "Lv"), &stats->level);
    gr_ro_number(job, gr_ro_get(entry, "Hp"), &stats->hp);
    gr_ro_number(job, gr_ro_get(entry, "AttackRange"), &stats->reach);
    gr_ro_number(job, gr_ro_get(entry, "ViewRange"), &stats->aggro);
    gr_ro_number(job, gr_ro_get(entry, "ChaseRange"), &stats->chase);
    gr_ro_number(job, gr_ro_get(entry, "MoveSpeed"), &stats->walk);
    gr_ro_number(job, gr_ro_get(entry, "AttackDelay"), &stats->delay);
    gr_ro_number(job, gr_ro_get(entry, "AttackMotion"), &stats->motion);
    gr_ro_number(job, gr_ro_get(entry, "DamageMotion"), &stats->flinch);
    read_attack(job, gr_ro_get(entry, "Attack"), stats);
    read_mode(job, gr_ro_get(entry, "Mode"), stats);
    if (stats->chase < stats->aggro) stats->chase = stats->aggro;
    if (stats->delay > 4000) stats->delay = 4000;
    if (stats->motion > 2000) stats->motion = 2000;
}

static void read_monster(gr_ro_tables *tables, const gr_ro_node *entry) {
    gr_ro_job *job = tables->job;
    int64_t id;
    if (!gr_ro_entry_id(job, entry, &id)) return;
    const char *key = gr_ro_text(entry, "SpriteName"), *title = gr_ro_text(entry, "Name");
    bool inherits = false;
    gr_ro_flag(job, gr_ro_get(entry, "Inherit"), &inherits);
    inherits = inherits && gr_ro_find_id(&tables->monster_index, id);
    if (!inherits && (!key || !title)) {
        gr_ro_warn(job, entry->source, "bad-entry", "monster %lld has no %s; it is skipped",
                   (long long)id, key ? "Name" : "SpriteName");
        return;
    }
    gr_ro_monster *monster = gr_ro_monster_of(tables, id, entry->source);
    if (!monster) return;
    if (!inherits)
        monster->stats =
            (gr_ro_stats){.reach = 1, .aggro = 1, .chase = 1, .delay = 4000, .motion = 2000};
    gr_ro_name_monster(tables, monster, key, title);
    read_stats(job, entry, &monster->stats);
}

/* ---- Skills and chat ---- */

/* Each level holds until a later one is given. */
static void read_ranges(gr_ro_job *job, const gr_ro_node *node, gr_ro_skill *skill) {
    int64_t range = 0, level;
    if (node && node->text) gr_ro_number(job, node, &range);
    memset(skill->ranges, gr_ro_range(range), sizeof skill->ranges);
    const gr_ro_node *levels[GR_RO_MAX_LEVEL] = {0};
    GR_RO_EACH(item, node) {
        if (item->key && !strncmp(item->key, "Lv", 2) &&
            gr_ro_integer(gr_span_of(item->key + 2), &level) && level >= 1 &&
            level <= GR_RO_MAX_LEVEL)
            levels[level - 1] = item;
    }
    for (int i = 0; i < GR_RO_MAX_LEVEL; i++) {
        gr_ro_number(job, levels[i], &range);
        skill->ranges[i] = gr_ro_range(range);
    }
}

static void read_skill(gr_ro_tables *tables, const gr_ro_node *entry) {
    int64_t id;
    if (!gr_ro_entry_id(tables->job, entry, &id)) return;
    gr_ro_skill *skill = gr_ro_skill_of(tables, id, entry->source);
    if (!skill) return;
    gr_ro_name_skill(tables, skill, gr_ro_text(entry, "Name"), gr_ro_text(entry, "Description"));
    read_ranges(tables->job, gr_ro_get(entry, "Range"), skill);
    const gr_ro_node *attack = gr_ro_get(entry, "AttackType"); /* it may vary by level */
    gr_ro_type_skill(tables->job, skill, attack && attack->first ? attack->first : attack);
    const gr_ro_node *type = gr_ro_get(entry, "SkillType");
    gr_ro_flag(tables->job, gr_ro_get(type, "Place"), &skill->ground);
    gr_ro_flag(tables->job, gr_ro_get(type, "Self"), &skill->on_self);
}

static void read_chat(gr_ro_tables *tables) {
    gr_ro_file file;
    if (!gr_ro_read_text(tables->job, "db/mob_chat_db.txt", NULL, &file)) return;
    gr_span line, columns[3];
    for (grue_source at = {file.path, 1, 1}; gr_span_take_line(&file.bytes, &line); at.line++) {
        if (!gr_ro_uncomment(line).length) continue;
        int64_t id;
        gr_ro_split(line, ',', columns, 3);
        if (!gr_ro_integer(columns[0], &id) || !columns[2].length) {
            gr_ro_warn(tables->job, at, "bad-entry", "expected id,color,text; the line is skipped");
            continue;
        }
        gr_span text = {columns[2].text, (size_t)(line.text + line.length - columns[2].text)};
        gr_ro_put_id(tables->job, &tables->chat, id, (void *)gr_ro_copy(tables->job, text));
    }
}

/* ---- Skill rows ---- */

/* A constant less its prefix: MSS_IDLE is IDLE. */
static gr_span constant(const gr_ro_node *fields, const char *key, const char *otherwise) {
    const char *text = gr_ro_text(fields, key);
    if (!text) return gr_span_of(otherwise);
    const char *end = strchr(text, '_');
    bool prefixed = end && gr_span_among((gr_span){text, (size_t)(end - text)}, "MSS|MST|MSC|SC");
    return gr_span_of(prefixed ? end + 1 : text);
}

/* A number, a monster's name, a mode's name (MD_CANMOVE) or an array of such bits. */
static void read_value(gr_ro_tables *tables, const gr_ro_node *node, int64_t *value) {
    if (!node) return;
    const gr_ro_monster *monster =
        node->text ? gr_ro_find(&tables->monster_index, node->text) : NULL;
    if (monster) {
        *value |= monster->id;
    } else if (node->text && !strncmp(node->text, "MD_", 3)) {
        gr_ro_node name = {.text = node->text + 3, .source = node->source};
        uint32_t bit = 0;
        gr_ro_read_modes(tables->job, &(gr_ro_node){.first = &name}, own_modes, &bit);
        *value |= bit;
    } else if (node->text) {
        int64_t number = 0;
        gr_ro_number(tables->job, node, &number);
        *value |= number;
    }
    GR_RO_EACH(item, node) { read_value(tables, item, value); }
}

static void check_keys(gr_ro_job *job, const gr_ro_node *fields) {
    GR_RO_EACH(field, fields) {
        const char *key = field->key ? field->key : "";
        if (!gr_text_among(key, "ClearSkills|SkillState|SkillLevel|SkillTarget|Rate|CastTime|Delay|"
                                "Cancelable|CastCondition|ConditionData|val0|val1|val2|val3|val4|"
                                "Emotion|ChatMsgID"))
            gr_ro_warn(job, field->source, "unknown-key", "a row has no key '%.*s'; it is ignored",
                       gr_span_shown(gr_span_of(key)), key);
    }
}

static void read_row(gr_ro_tables *tables, gr_ro_rows *rows, const gr_ro_node *fields) {
    static const char *const values[GR_RO_VALUES] = {"val0", "val1", "val2", "val3", "val4"};
    gr_ro_job *job = tables->job;
    gr_ro_draft draft = {
        {.source = fields->source, .emote = -1},     gr_span_of(fields->key ? fields->key : ""),
        constant(fields, "SkillState", "any"),       constant(fields, "SkillTarget", "target"),
        constant(fields, "CastCondition", "always"), constant(fields, "ConditionData", "")};
    gr_ro_number(job, gr_ro_get(fields, "SkillLevel"), &draft.row.level);
    gr_ro_number(job, gr_ro_get(fields, "Rate"), &draft.row.rate);
    gr_ro_number(job, gr_ro_get(fields, "CastTime"), &draft.row.cast);
    gr_ro_number(job, gr_ro_get(fields, "Delay"), &draft.row.delay);
    const char *emote = gr_ro_text(fields, "Emotion");
    if (emote && !gr_ro_integer(gr_span_of(emote), &draft.row.emote)) draft.row.emote_name = emote;
    gr_ro_number(job, gr_ro_get(fields, "ChatMsgID"), &draft.row.chat);
    gr_ro_flag(job, gr_ro_get(fields, "Cancelable"), &draft.row.cancelable);
    for (int i = 0; i < GR_RO_VALUES; i++)
        read_value(tables, gr_ro_get(fields, values[i]), &draft.row.values[i]);
    check_keys(job, fields);
    gr_ro_add_row(tables, rows, &draft);
}

static void read_rows_of(gr_ro_tables *tables, const gr_ro_node *group) {
    static const gr_ro_word globals[] = {{"ALL_MOBS_BOSS", GR_RO_BOSSES},
                                         {"ALL_MOBS_NONBOSS", GR_RO_NON_BOSSES},
                                         {"ALL_MOBS", GR_RO_EVERYONE},
                                         {0}};
    gr_span name = gr_span_of(group->key ? group->key : "");
    const gr_ro_word *global = gr_ro_look_up(globals, name);
    gr_ro_monster *monster = gr_ro_find(&tables->monster_index, name.text);
    GR_RO_EACH(fields, group) {
        bool clear = false, bare = gr_text_same(fields->key, "ClearSkills");
        gr_ro_flag(tables->job, bare ? fields : gr_ro_get(fields, "ClearSkills"), &clear);
        if (!global && !monster)
            gr_ro_warn(gr_ro_skipping(tables), fields->source, "unknown-monster",
                       "there is no monster '%.*s'; the row is skipped", gr_span_shown(name),
                       name.text);
        else if (clear && global)
            gr_ro_warn(gr_ro_skipping(tables), fields->source, "bad-row",
                       "ClearSkills does nothing under %s; the row is skipped", global->name);
        else if (clear)
            monster->own = (gr_ro_rows){0};
        else if (!bare)
            read_row(tables, global ? &tables->globals[global->value] : &monster->own, fields);
    }
}

static void read_rows(gr_ro_tables *tables, const gr_ro_node *item) {
    GR_RO_EACH(group, item) { read_rows_of(tables, group); }
}

void gr_ro_read_hercules(gr_ro_tables *tables) {
    gr_ro_job *job = tables->job;
    const char *rules = gr_ro_rules(job);
    read_file(tables, gr_ro_format(job, "db/%s/mob_db.conf", rules), true, read_monster);
    read_file(tables, "db/mob_db2.conf", false, read_monster);
    read_file(tables, gr_ro_format(job, "db/%s/skill_db.conf", rules), true, read_skill);
    read_chat(tables);
    read_file(tables, gr_ro_format(job, "db/%s/mob_skill_db.conf", rules), true, read_rows);
    read_file(tables, "db/mob_skill_db2.conf", false, read_rows);
}
