#include "analysis/evidence.h"

#include "analysis/trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { KEY = 1024 };

/* ---- Gathering ---- */

json_t *cli_evidence_new(void) { return json_pack("{s{} s[]}", "terms", "lint"); }

static const char *key_of(char key[KEY], const char *kind, const char *name) {
    snprintf(key, KEY, "%s %s", kind, name ? name : "");
    return key;
}

static const char *key_at(char key[KEY], const char *kind, grue_source source) {
    snprintf(key, KEY, "%s %s:%d:%d", kind, source.file ? source.file : "", source.line,
             source.column);
    return key;
}

static void mark(json_t *evidence, const char *key) {
    if (!json_object_get(evidence, key)) json_object_set_new_nocheck(evidence, key, json_true());
}

static double number_at(const json_t *list, size_t index) {
    return json_number_value(json_array_get(list, index));
}

/* A term is [least, greatest, text, file, line, column, whether a number]. */
static void widen(json_t *term, double low, double high) {
    json_real_set(json_array_get(term, 0), fmin(low, number_at(term, 0)));
    json_real_set(json_array_get(term, 1), fmax(high, number_at(term, 1)));
}

static void note_term(json_t *terms, const grue_arena_record *record) {
    const grue_arena_record_field *value = grue_arena_record_get(record, "value");
    const char *text = cli_record_text(record, "term");
    char key[KEY];
    if (!value || !text || value->type == GRUE_ARENA_RECORD_TEXT || !isfinite(value->number))
        return;
    json_t *term = json_object_get(terms, key_at(key, text, record->source));
    if (term)
        widen(term, value->number, value->number);
    else
        json_object_set_new_nocheck(
            terms, key,
            json_pack("[ffooiib]", value->number, value->number, cli_json_text(text),
                      json_string_nocheck(record->source.file), record->source.line,
                      record->source.column, value->type == GRUE_ARENA_RECORD_NUMBER));
}

static void note_record(json_t *evidence, const grue_arena_record *record) {
    static const char *const names[][3] = {
        {"use", "action", "actions"},   {"effect", "effect", "effects"},
        {"begin", "goal", "goals"},     {"end", "goal", "goals"},
        {"choose", "goal", "goals"},    {"state", "to", "states"},
        {"state", "from", "states"},    {"option", "option", "offered"},
        {"choose", "option", "chosen"}, {"choose", "bonus", "chosen"}};
    const char *event = record->event;
    char key[KEY];
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (!strcmp(event, names[i][0]))
            mark(evidence, key_of(key, names[i][2], cli_record_text(record, names[i][1])));
    if (!record->source.file || !strncmp(record->source.file, "stock:", 6)) return;
    bool row = !strcmp(event, "rule") || !strcmp(event, "interrupt") || !strcmp(event, "row");
    if (!strcmp(event, "term")) note_term(json_object_get(evidence, "terms"), record);
    if (row || !strcmp(event, "option")) mark(evidence, key_at(key, "weighed", record->source));
    if (!strcmp(event, "choose") || (row && !grue_arena_record_get(record, "reason")))
        mark(evidence, key_at(key, "fired", record->source));
}

void cli_evidence_note(json_t *evidence, const grue_arena *arena) {
    int32_t count = 0;
    const grue_arena_record *records = grue_arena_records(arena, &count);
    for (int32_t i = 0; i < count; i++) note_record(evidence, &records[i]);
    const grue_world *world = grue_arena_world(arena);
    const grue_pack *pack = grue_world_pack(world);
    grue_actor_info info;
    char key[KEY];
    for (grue_actor actor = grue_actor_next(world, (grue_actor){0});
         count > 0 && !grue_actor_get(world, actor, &info, sizeof info);
         actor = grue_actor_next(world, actor)) {
        mark(evidence, key_of(key, "creatures", grue_pack_name(pack, "creatures", info.creature)));
        mark(evidence, key_of(key, "states", grue_pack_name(pack, "states", info.state)));
        if (!info.player)
            mark(evidence, key_of(key, "brains", grue_pack_name(pack, "brains", info.brain)));
    }
}

void cli_evidence_lint(json_t *evidence, grue_load_def def) {
    grue_pack *pack = NULL;
    grue_diagnostics *all = NULL;
    def.lint = true;
    if (!grue_pack_load(&def, &pack, &all)) grue_pack_destroy(pack);
    for (int32_t i = 0; i < grue_diagnostics_count(all); i++) {
        const grue_diagnostic *one = grue_diagnostics_get(all, i);
        if (!strcmp(one->code, "shadowed"))
            json_array_append_new(json_object_get(evidence, "lint"),
                                  json_pack("[ooii]", cli_json_text(one->message),
                                            json_string_nocheck(one->source.file), one->source.line,
                                            one->source.column));
    }
    grue_diagnostics_destroy(all);
}

void cli_evidence_merge(json_t *evidence, json_t *more) {
    json_t *terms = json_object_get(evidence, "terms"), *term = NULL;
    const char *key = NULL;
    json_object_foreach(json_object_get(more, "terms"), key, term) {
        if (json_object_get(terms, key))
            widen(json_object_get(terms, key), number_at(term, 0), number_at(term, 1));
        else
            json_object_set_nocheck(terms, key, term);
    }
    json_object_update_missing(evidence, more);
    json_decref(more);
}

/* ---- Reasons ---- */

static bool has(const json_t *evidence, const char *kind, const char *name) {
    char key[KEY];
    return json_object_get(evidence, key_of(key, kind, name)) != NULL;
}

static bool has_at(const json_t *evidence, const char *kind, const grue_node *node) {
    char key[KEY];
    return json_object_get(evidence, key_at(key, kind, grue_node_source(node))) != NULL;
}

/* Whether the file, line and column at `index` of a list are those of the node or one inside it. */
static bool is_within(const json_t *list, size_t index, const grue_node *node) {
    grue_source source = grue_node_source(node);
    if (source.file && !strcmp(source.file, json_string_value(json_array_get(list, index))) &&
        source.line == number_at(list, index + 1) && source.column == number_at(list, index + 2))
        return true;
    for (int32_t i = 0; i < grue_node_count(node); i++)
        if (is_within(list, index, grue_node_item(node, i))) return true;
    return false;
}

static char *why_row_idle(const json_t *evidence, const cli_place *place) {
    const json_t *lint = json_object_get(evidence, "lint");
    for (size_t i = 0; i < json_array_size(lint); i++)
        if (is_within(json_array_get(lint, i), 1, place->row))
            return cli_format("%s", json_string_value(json_array_get(json_array_get(lint, i), 0)));
    if (place->state && !has(evidence, "states", place->state))
        return cli_format("nobody enters %s", place->state);
    bool watch = !strcmp(place->rows, "rules") && !grue_node_get(place->row, "event");
    if (watch || has_at(evidence, "weighed", place->row)) return NULL;
    return cli_format("%s", grue_node_get(place->row, "event") ? "its event never reaches this row"
                                                               : "no case gets as far as this row");
}

static char *why_unowned(const json_t *evidence, const cli_number_use *number) {
    static const char *const verbs[][2] = {{"creatures", "spawns"},
                                           {"actions", "uses"},
                                           {"effects", "applies"},
                                           {"goals", "runs"},
                                           {"brains", "runs"}};
    const cli_place *place = &number->place;
    /* These decide whether an action can be used at all. */
    bool gates = strstr(" range requires charges cooldown stamina ", place->field->name) != NULL;
    for (size_t i = 0; i < sizeof verbs / sizeof *verbs; i++) {
        if (strcmp(place->section, verbs[i][0]) != 0) continue;
        const char *entry = NULL;
        json_t *count = NULL;
        json_object_foreach(json_object_get(number->owners, place->section), entry, count) {
            if (has(evidence, place->section, entry) || (gates && has(evidence, "offered", entry)))
                return NULL;
        }
        return cli_format("no case %s %s", verbs[i][1], place->entry);
    }
    return NULL;
}

char *cli_why_unread(json_t *evidence, const cli_number_use *number) {
    const cli_place *place = &number->place;
    if (json_object_size(number->cases) == 0) return cli_format("every case overrides it");
    char *reason = why_unowned(evidence, number);
    if (!reason && place->row) reason = why_row_idle(evidence, place);
    if (reason) return reason;
    if (place->state && !has(evidence, "states", place->state))
        return cli_format("nobody enters %s", place->state);
    bool decides = !strcmp(place->field->name, "when") || !strcmp(place->field->name, "weight");
    if (place->row && !decides && !has_at(evidence, "fired", place->row))
        return cli_format("its row is never taken");
    return NULL;
}

/* The nearest numeric term on the number's left is what a comparison holds against it. */
char *cli_why_unimportant(json_t *evidence, const cli_number_use *number) {
    grue_source start = grue_node_source(number->scalar);
    json_t *term = NULL, *nearest = NULL;
    const char *key = NULL;
    json_object_foreach(json_object_get(evidence, "terms"), key, term) {
        double column = number_at(term, 5);
        if (json_is_true(json_array_get(term, 6)) && number_at(term, 4) == number->source.line &&
            !strcmp(json_string_value(json_array_get(term, 3)), start.file) &&
            column < number->source.column &&
            (start.line < number->source.line || column >= start.column) &&
            (!nearest || column > number_at(nearest, 5)))
            nearest = term;
    }
    if (nearest) {
        const char *text = json_string_value(json_array_get(nearest, 2));
        double low = number_at(nearest, 0), high = number_at(nearest, 1);
        return low == high ? cli_format("%s was always %.4g", text, low)
                           : cli_format("%s was only ever %.4g to %.4g", text, low, high);
    }
    bool idle = number->place.row && !has_at(evidence, "fired", number->place.row);
    return idle ? cli_format("its row is never taken") : NULL;
}

char *cli_why_unfired(json_t *evidence, const cli_part *part) {
    const char *name = grue_node_text(part->node);
    if (!strcmp(part->noun, "state"))
        return has(evidence, "states", part->place.state) ? NULL : cli_format("nobody enters it");
    if (!strcmp(part->noun, "action"))
        return has(evidence, "chosen", name) ? NULL : cli_format("%s never scores best", name);
    if (has_at(evidence, "fired", part->node)) return NULL;
    char *reason = why_row_idle(evidence, &part->place);
    return reason ? reason : cli_format("it is weighed, but never taken");
}
