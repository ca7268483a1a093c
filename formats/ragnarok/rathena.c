/* rAthena's tables: YAML files that import one another, and skill rows between commas. */
#include "tables.h"

#include <string.h>

static const gr_ro_word presets[] = {{"01|1", 0x0081},
                                     {"02|2", 0x0083},
                                     {"03|3", 0x1089},
                                     {"04|4", 0x3885},
                                     {"05|5|12", 0x2085},
                                     {"06|6", 0x0000},
                                     {"07|7", 0x108B},
                                     {"08|8", 0x7085},
                                     {"09|9|19", 0x3095},
                                     {"10|11", 0x0084},
                                     {"13", 0x308D},
                                     {"17", 0x0091},
                                     {"20", 0x3295},
                                     {"21", 0x3695},
                                     {"24", 0x00A1},
                                     {"25", 0x0001},
                                     {"26", 0xB695},
                                     {"27", 0x8084},
                                     {"Abr_Passive", 0x0021},
                                     {"Abr_Offensive", 0x00A5},
                                     {0}};

static const gr_ro_word classes[] = {{"Normal", 0},           {"Boss", GR_RO_BOSS},
                                     {"Guardian", 0x4000000}, {"Battlefield", 0xC000000},
                                     {"Event", 0x1000000},    {0}};

static const gr_ro_word own_modes[] = {{"NoRandomWalk", GR_RO_NO_RANDOM_WALK},
                                       {"NoCast", GR_RO_NO_CAST},
                                       {"RandomTarget", GR_RO_RANDOM_TARGET},
                                       {"IgnoreMelee", 0x10000},
                                       {"IgnoreMagic", 0x20000},
                                       {"IgnoreRanged", 0x40000},
                                       {"Mvp", GR_RO_MVP},
                                       {"IgnoreMisc", 0x100000},
                                       {"KnockBackImmune", GR_RO_KNOCKBACK_IMMUNE},
                                       {"TeleportBlock", 0x400000},
                                       {"FixedItemDrop", 0x1000000},
                                       {"Detector", GR_RO_DETECTOR},
                                       {"StatusImmune", GR_RO_STATUS_IMMUNE},
                                       {"SkillImmune", 0x8000000},
                                       {0}};

/* ---- Entries ---- */

static void read_bits(gr_ro_job *job, const gr_ro_node *node, const gr_ro_word *words,
                      const char *otherwise, uint32_t *bits) {
    if (!node) return;
    gr_span name = gr_span_of(node->text ? node->text : "");
    const gr_ro_word *word = gr_ro_look_up(words, name);
    *bits = word ? word->value : 0;
    if (!word)
        gr_ro_warn(job, node->source, "unknown-mode", "there is no %s '%.*s'; it becomes %s",
                   node->key, gr_span_shown(name), name.text, otherwise);
}

static void read_stats(gr_ro_job *job, const gr_ro_node *entry, gr_ro_stats *stats) {
    gr_ro_number(job, gr_ro_get(entry, "Level"), &stats->level);
    gr_ro_number(job, gr_ro_get(entry, "Hp"), &stats->hp);
    gr_ro_number(job, gr_ro_get(entry, "Attack"), &stats->attack);
    gr_ro_number(job, gr_ro_get(entry, "Attack2"), &stats->attack2);
    gr_ro_number(job, gr_ro_get(entry, "AttackRange"), &stats->reach);
    gr_ro_number(job, gr_ro_get(entry, "SkillRange"), &stats->aggro);
    gr_ro_number(job, gr_ro_get(entry, "ChaseRange"), &stats->chase);
    gr_ro_number(job, gr_ro_get(entry, "WalkSpeed"), &stats->walk);
    gr_ro_number(job, gr_ro_get(entry, "AttackDelay"), &stats->delay);
    gr_ro_number(job, gr_ro_get(entry, "AttackMotion"), &stats->motion);
    gr_ro_number(job, gr_ro_get(entry, "DamageMotion"), &stats->flinch);
    read_bits(job, gr_ro_get(entry, "Ai"), presets, "06", &stats->mode);
    read_bits(job, gr_ro_get(entry, "Class"), classes, "Normal", &stats->class_bits);
    gr_ro_read_modes(job, gr_ro_get(entry, "Modes"), own_modes, &stats->mode);
}

static void read_monster(gr_ro_tables *tables, const gr_ro_node *entry, int64_t id) {
    const char *key = gr_ro_text(entry, "AegisName"), *title = gr_ro_text(entry, "Name");
    bool known = gr_ro_find_id(&tables->monster_index, id);
    if (!known && (!key || !title)) {
        gr_ro_warn(tables->job, entry->source, "bad-entry", "monster %lld has no %s; it is skipped",
                   (long long)id, key ? "Name" : "AegisName");
        return;
    }
    gr_ro_monster *monster = gr_ro_monster_of(tables, id, entry->source);
    if (!monster) return;
    if (!known) monster->stats = (gr_ro_stats){.walk = 150, .delay = 100, .motion = 100};
    gr_ro_name_monster(tables, monster, key, title);
    read_stats(tables->job, entry, &monster->stats);
}

/* Past the last level that is listed, a regular step goes on: the same rise every `period` levels.
 * A falling range stops at 1. */
static void extend_ranges(int64_t *ranges, int listed) {
    int period = 1;
    int64_t rise = 0;
    for (int tried = 1; tried <= listed / 2; tried++) {
        int64_t step = ranges[listed - 1] - ranges[listed - 1 - tried];
        int i = tried;
        while (i < listed && ranges[i] - ranges[i - tried] == step) i++;
        if (i < listed) continue;
        period = tried;
        rise = step;
        break;
    }
    for (int i = listed; i < GR_RO_MAX_LEVEL; i++) {
        ranges[i] = ranges[i - period] + rise;
        if (rise < 0 && ranges[i] < 1) ranges[i] = 1;
    }
}

static void read_ranges(gr_ro_job *job, const gr_ro_node *node, gr_ro_skill *skill) {
    int64_t ranges[GR_RO_MAX_LEVEL] = {0};
    int listed = 1;
    if (!node || (node->text && !gr_ro_number(job, node, &ranges[0]))) return;
    GR_RO_EACH(item, node) {
        int64_t level = 0, size = 0;
        gr_ro_number(job, gr_ro_get(item, "Level"), &level);
        gr_ro_number(job, gr_ro_get(item, "Size"), &size);
        if (level < 1 || level > GR_RO_MAX_LEVEL) continue;
        ranges[level - 1] = gr_ro_range(size);
        if (level > listed) listed = (int)level;
    }
    extend_ranges(ranges, listed);
    for (int i = 0; i < GR_RO_MAX_LEVEL; i++) skill->ranges[i] = gr_ro_range(ranges[i]);
}

static void read_skill(gr_ro_tables *tables, const gr_ro_node *entry, int64_t id) {
    gr_ro_skill *skill = gr_ro_skill_of(tables, id, entry->source);
    if (!skill) return;
    gr_ro_name_skill(tables, skill, gr_ro_text(entry, "Name"), gr_ro_text(entry, "Description"));
    read_ranges(tables->job, gr_ro_get(entry, "Range"), skill);
    gr_ro_type_skill(tables->job, skill, gr_ro_get(entry, "Type"));
    const char *aim = gr_ro_choice(tables->job, gr_ro_get(entry, "TargetType"),
                                   "Passive|Attack|Ground|Self|Support|Trap");
    if (!aim) return;
    skill->ground = gr_text_same(aim, "Ground");
    skill->on_self = gr_text_same(aim, "Self");
}

static void read_chat(gr_ro_tables *tables, const gr_ro_node *entry, int64_t id) {
    const char *line = gr_ro_text(entry, "Dialog");
    if (line) gr_ro_put_id(tables->job, &tables->chat, id, (void *)line);
}

/* ---- YAML files and their imports ---- */

typedef void entry_reader(gr_ro_tables *tables, const gr_ro_node *entry, int64_t id);

static bool read_file(gr_ro_tables *tables, const char *path, const grue_source *needed_at,
                      entry_reader *read, int depth);

/* With forward slashes and no `./`, so that a file has one name. Null if it leaves the root. */
static const char *plain_path(gr_ro_job *job, const char *path) {
    char *plain = gr_ro_alloc(job, strlen(path) + 1), *end = plain;
    if (!plain || strchr("/\\", *path) || strchr(path, ':')) return NULL;
    while (*path) {
        size_t length = strcspn(path, "/\\");
        if (length == 2 && !memcmp(path, "..", 2)) return NULL;
        if (length > 1 || (length && *path != '.')) {
            if (end > plain) *end++ = '/';
            memcpy(end, path, length);
            end += length;
        }
        path += length + (path[length] != 0);
    }
    return plain;
}

static void follow(gr_ro_tables *tables, const gr_ro_node *import, entry_reader *read, int depth) {
    gr_ro_job *job = tables->job;
    const char *given = gr_ro_text(import, "Path"), *mode = gr_ro_text(import, "Mode");
    if (!given || (mode && !gr_text_among(mode, "Prerenewal|Renewal"))) {
        gr_ro_warn(job, import->source, "bad-entry",
                   "an import needs a Path, and any Mode is Prerenewal or Renewal; it is skipped");
        return;
    }
    if (mode && gr_text_same(mode, "Renewal") != job->def.renewal) return;
    const char *path = plain_path(job, given);
    if (!path)
        gr_ro_fail(job, import->source, "bad-path", "'%s' is outside the server's folder", given);
    else if (depth >= GR_RO_MAX_DEPTH)
        gr_ro_fail(job, import->source, "limit", "imports are nested more than 64 deep");
    else if (gr_ro_find(&tables->files, path))
        gr_ro_warn(job, import->source, "repeated-import",
                   "%s has been imported already; it is not read again", path);
    else /* db/import holds the overrides, which a fresh server lacks */
        read_file(tables, path, strncmp(path, "db/import/", 10) ? &import->source : NULL, read,
                  depth + 1);
}

static bool read_file(gr_ro_tables *tables, const char *path, const grue_source *needed_at,
                      entry_reader *read, int depth) {
    gr_ro_job *job = tables->job;
    gr_ro_file file;
    if (gr_ro_find(&tables->files, path) || !gr_ro_read_text(job, path, needed_at, &file))
        return false;
    gr_ro_put(job, &tables->files, path, tables);
    const gr_ro_node *root = gr_ro_parse_yaml(job, &file);
    const gr_ro_node *body = gr_ro_get(root, "Body"), *footer = gr_ro_get(root, "Footer");
    if (root && !body && !footer && !gr_ro_get(root, "Header"))
        return gr_ro_fail(job, root->source, "syntax", "expected a Header, a Body or a Footer");
    GR_RO_EACH(part, root) {
        if (!gr_text_same(part->key, "Body")) continue;
        if ((part->text && *part->text) || (part->first && part->first->key))
            return gr_ro_fail(job, part->source, "syntax", "Body must be a list of '- Id: ...'");
        GR_RO_EACH(entry, part) {
            int64_t id;
            if (gr_ro_ok(job) && gr_ro_entry_id(job, entry, &id)) read(tables, entry, id);
        }
    }
    const gr_ro_node *imports = gr_ro_get(footer, "Imports");
    GR_RO_EACH(import, imports) {
        if (gr_ro_ok(job)) follow(tables, import, read, depth);
    }
    return true;
}

/* db/NAME says what to read. A partial copy of a server may have only db/MODE/NAME. */
static void read_table(gr_ro_tables *tables, const char *name, bool needed, entry_reader *read) {
    gr_ro_job *job = tables->job;
    if (!read_file(tables, gr_ro_format(job, "db/%s", name), NULL, read, 0))
        read_file(tables, gr_ro_format(job, "db/%s/%s", gr_ro_rules(job), name),
                  needed ? &(grue_source){0} : NULL, read, 0);
    read_file(tables, gr_ro_format(job, "db/import/%s", name), NULL, read, 0);
}

/* ---- Skill rows ---- */

enum { MONSTER, LABEL, STATE, SKILL, LEVEL, RATE, CAST, DELAY, CANCELABLE, AIM, CONDITION };
enum { OPERAND = CONDITION + 1, VALUES, EMOTE = VALUES + GR_RO_VALUES, CHAT, COLUMNS };

static bool read_numbers(gr_ro_tables *tables, const gr_span *columns, gr_ro_row *row) {
    int64_t *numbers[COLUMNS] = {[LEVEL] = &row->level, [RATE] = &row->rate,   [CAST] = &row->cast,
                                 [DELAY] = &row->delay, [EMOTE] = &row->emote, [CHAT] = &row->chat};
    for (int i = 0; i < GR_RO_VALUES; i++) numbers[VALUES + i] = &row->values[i];
    for (int i = 0; i < COLUMNS; i++)
        if (numbers[i] && columns[i].length && !gr_ro_integer(columns[i], numbers[i]))
            return gr_ro_warn(gr_ro_skipping(tables), row->source, "bad-row",
                              "column %d needs a whole number, not '%.*s'; the row is skipped",
                              i + 1, gr_span_shown(columns[i]), columns[i].text);
    row->cancelable = gr_span_among(columns[CANCELABLE], "yes|true|1");
    if (!row->cancelable && columns[CANCELABLE].length &&
        !gr_span_among(columns[CANCELABLE], "no|false|0"))
        gr_ro_warn(tables->job, row->source, "bad-value", "column 9 needs yes or no; it is no");
    return true;
}

static gr_ro_rows *rows_of(gr_ro_tables *tables, gr_span name) {
    int64_t id;
    if (gr_ro_integer(name, &id) && id < 0 && id >= -GR_RO_GLOBALS)
        return &tables->globals[-id - 1];
    gr_ro_monster *monster = gr_ro_named(tables, &tables->monster_index, name);
    return monster ? &monster->own : NULL;
}

/* The server has no quoting, but a spreadsheet may have added it. */
static gr_span unquoted(gr_span column) {
    bool quoted =
        column.length > 1 && column.text[0] == '"' && column.text[column.length - 1] == '"';
    return quoted ? (gr_span){column.text + 1, column.length - 2} : column;
}

static void read_row(gr_ro_tables *tables, gr_span line, grue_source source) {
    gr_span columns[COLUMNS];
    int32_t count = gr_ro_split(line, ',', columns, COLUMNS);
    for (int i = 0; i < COLUMNS; i++) columns[i] = unquoted(columns[i]);
    bool clear = gr_span_among(columns[LABEL], "clear");
    gr_ro_rows *rows = rows_of(tables, columns[MONSTER]);
    gr_ro_draft draft = {{.source = source, .emote = -1},
                         columns[SKILL],
                         columns[STATE],
                         columns[AIM],
                         columns[CONDITION],
                         columns[OPERAND]};
    if (count != COLUMNS && !clear)
        gr_ro_warn(gr_ro_skipping(tables), source, "bad-row",
                   "a row has 19 columns between commas, and this has %d; it is skipped", count);
    else if (!rows)
        gr_ro_warn(gr_ro_skipping(tables), source, "unknown-monster",
                   "there is no monster '%.*s'; the row is skipped",
                   gr_span_shown(columns[MONSTER]), columns[MONSTER].text);
    else if (clear)
        *rows = (gr_ro_rows){0};
    else if (read_numbers(tables, columns, &draft.row))
        gr_ro_add_row(tables, rows, &draft);
}

static void read_rows(gr_ro_tables *tables, const char *folder, const grue_source *needed_at) {
    gr_ro_job *job = tables->job;
    gr_ro_file file;
    if (!gr_ro_read_text(job, gr_ro_format(job, "db/%s/mob_skill_db.txt", folder), needed_at,
                         &file))
        return;
    gr_span line;
    for (grue_source at = {file.path, 1, 1}; gr_ro_ok(job) && gr_span_take_line(&file.bytes, &line);
         at.line++) {
        line = gr_ro_uncomment(line);
        if (line.length > strspn(line.text, ", \t")) read_row(tables, line, at);
    }
}

void gr_ro_read_rathena(gr_ro_tables *tables) {
    read_table(tables, "mob_db.yml", true, read_monster);
    read_table(tables, "skill_db.yml", true, read_skill);
    read_table(tables, "mob_chat_db.yml", false, read_chat);
    read_rows(tables, gr_ro_rules(tables->job), &(grue_source){0});
    read_rows(tables, "import", NULL);
}
