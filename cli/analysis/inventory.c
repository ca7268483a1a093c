#include "analysis/inventory.h"

#include "analysis/range.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct walker {
    cli_inventory *inventory;
    const grue_pack *pack;
    int32_t case_index;
} walker;

static bool is_listed(const char *word, const char *words) {
    char *padded = cli_format(" %s ", word ? word : "?");
    bool listed = strstr(words, padded) != NULL;
    free(padded);
    return listed;
}

/* ---- Numbers ---- */

/* The index that was given to a place before, or else `next`, which is now its own. */
static int32_t index_of(json_t *known, const char *kind, grue_source source, int32_t next) {
    char *key = cli_format("%s %s:%d:%d", kind, source.file, source.line, source.column);
    const json_t *old = json_object_get(known, key);
    if (!old) json_object_set_new_nocheck(known, key, json_integer(next));
    free(key);
    return old ? (int32_t)json_integer_value(old) : next;
}

static void add_number(const walker *w, cli_number_use found) {
    cli_inventory *all = w->inventory;
    int32_t index = index_of(all->known, "number", found.source, all->number_count);
    if (index == all->number_count) {
        all->numbers = cli_resize(all->numbers, (size_t)++all->number_count * sizeof found);
        found.owners = json_object();
        found.cases = json_object();
        all->numbers[index] = found;
    }
    cli_number_use *number = &all->numbers[index];
    char key[GRUE_NUMBER_TEXT];
    if (w->case_index >= 0) cli_tally(number->cases, grue_format_number(key, w->case_index, 0), 1);
    if (!found.place.entry) return;
    if (!json_object_get(number->owners, found.place.section))
        json_object_set_new(number->owners, found.place.section, json_object());
    cli_tally(json_object_get(number->owners, found.place.section), found.place.entry, 1);
}

bool cli_number_is_in(const cli_number_use *number, int32_t case_index) {
    char key[GRUE_NUMBER_TEXT];
    return json_object_get(number->cases, grue_format_number(key, case_index, 0)) != NULL;
}

/* Whether the byte before `at` ends a name. A no-break space does not. */
static bool follows_word(const char *text, size_t at) {
    unsigned char c = (unsigned char)text[at - 1];
    if (c == 0xA0 && (unsigned char)text[at - 2] == 0xC2) return false;
    return isalnum(c) || c == '_' || c == '#' || c > 0x7F;
}

/* Reads a number, its unit, and the upper end of a roll, from `at`. Returns where they end. */
static size_t read_quantity(const walker *w, const char *text, size_t at, size_t end,
                            cli_number_use *number) {
    const char *dots = strstr(text + at, "..");
    size_t limit = dots && (size_t)(dots - text) < end ? (size_t)(dots - text) : end;
    at += grue_parse_number(text + at, limit - at, &number->value);
    size_t gap = text[at] == ' ';
    size_t length = cli_unit_at(text + at + gap, grue_pack_round(w->pack), &number->scale);
    snprintf(number->unit, sizeof number->unit, "%.*s", (int)length, text + at + gap);
    at += length ? gap + length : 0;
    size_t next = at + strspn(text + at, " ");
    if (next + 2 >= end || strncmp(text + next, "..", 2) != 0) return at;
    return read_quantity(w, text, next + 2 + strspn(text + next + 2, " "), end, number);
}

static void advance(grue_source *source, char c) {
    source->line += c == '\n';
    source->column = c == '\n' ? 1 : source->column + ((c & 0xC0) != 0x80);
}

/* Numbers in square brackets are coordinates. A minus sign is part of a plain number only. */
static void scan_scalar(const walker *w, const grue_node *node, cli_place place) {
    grue_source source = grue_node_source(node);
    const json_t *scalar = cli_written_scalar(w->inventory->written, source);
    if (!scalar) return;
    const char *text = cli_written_text(w->inventory->written, source.file);
    size_t first = (size_t)json_integer_value(json_array_get(scalar, 1));
    size_t end = (size_t)json_integer_value(json_array_get(scalar, 2)), taken = first;
    bool plain = place.field->kind != GRUE_FIELD_EXPR && place.field->kind != GRUE_FIELD_CALLS;
    cli_number_use number = {json_string_value(json_array_get(scalar, 0)), node, place};
    if (text[first] == '|' || text[first] == '>') taken += strcspn(text + first, "\n");
    int brackets = 0;
    for (size_t at = first; at < end; advance(&source, text[at++])) {
        brackets += (text[at] == '[') - (text[at] == ']');
        size_t digit = at + (plain && text[at] == '-');
        digit += text[digit] == '.';
        if (at < taken || brackets > 0 || !isdigit((unsigned char)text[digit]) ||
            (at > first && follows_word(text, at)))
            continue;
        number.source = source;
        number.first = at;
        number.end = taken = read_quantity(w, text, at, end, &number);
        add_number(w, number);
        number.index++;
    }
}

static void scan_all(const walker *w, const grue_node *node, cli_place place) {
    if (grue_node_text(node)) scan_scalar(w, node, place);
    for (int32_t i = 0; i < grue_node_count(node); i++) scan_all(w, grue_node_item(node, i), place);
}

/* ---- Rows and states ---- */

/* The path of a map is that of its first scalar, less a step for each level above that. */
static char *path_of(const json_t *written, const grue_node *node) {
    int depth = 0;
    for (; grue_node_count(node) > 0; depth++) node = grue_node_item(node, 0);
    const json_t *scalar = cli_written_scalar(written, grue_node_source(node));
    char *path = scalar ? cli_format("%s", json_string_value(json_array_get(scalar, 0))) : NULL;
    for (; path && depth > 0 && strrchr(path, '.'); depth--) *strrchr(path, '.') = 0;
    return path;
}

static void add_part(const walker *w, const char *noun, const grue_node *node, cli_place place) {
    cli_inventory *all = w->inventory;
    char *path = path_of(all->written, node);
    if (path &&
        index_of(all->known, noun, grue_node_source(node), all->part_count) == all->part_count) {
        all->parts = cli_resize(all->parts, (size_t)++all->part_count * sizeof *all->parts);
        all->parts[all->part_count - 1] = (cli_part){noun, path, node, place};
    } else {
        free(path);
    }
}

static const char *row_noun(const cli_place *place) {
    static const char *const nouns[][2] = {
        {"rules", "rule"}, {"interrupts", "interrupt"}, {"first", "option"}, {"options", "option"},
        {"table", "row"},  {"adjust", "row"},           {"skills", "skill"}};
    for (size_t i = 0; place->field->kind == GRUE_FIELD_RECORD && i < sizeof nouns / sizeof *nouns;
         i++)
        if (!strcmp(place->field->name, nouns[i][0])) return nouns[i][1];
    return NULL;
}

/* ---- Walking the descriptors ---- */

static void walk_record(const walker *w, const grue_node *node, const grue_type *type,
                        cli_place place);

static void walk_value(const walker *w, const grue_node *node, cli_place place) {
    switch (place.field->kind) {
    case GRUE_FIELD_RECORD: walk_record(w, node, place.field->type, place); break;
    case GRUE_FIELD_CALLS: scan_all(w, node, place); break;
    case GRUE_FIELD_NODE:
        if (!is_listed(place.field->name, " default params ")) break;
        /* fall through */
    case GRUE_FIELD_INT:
    case GRUE_FIELD_NUMBER:
    case GRUE_FIELD_TIME:
    case GRUE_FIELD_ROLL:
    case GRUE_FIELD_VALUE:
    case GRUE_FIELD_EXPR:
        if (grue_node_text(node)) scan_scalar(w, node, place);
        break;
    default: break;
    }
}

static void walk_item(const walker *w, const grue_node *node, const char *key, cli_place place) {
    if (row_noun(&place)) {
        place.row = node;
        place.rows = place.field->name;
        add_part(w, row_noun(&place), node, place);
    } else if (key && !strcmp(place.field->name, "states") && !strcmp(place.section, "brains")) {
        place.state = key;
        add_part(w, "state", node, place);
    } else if (grue_node_text(node) && !strcmp(place.field->name, "actions") &&
               !strcmp(place.section, "goals")) {
        add_part(w, "action", node, place);
    }
    walk_value(w, node, place);
}

static void walk_field(const walker *w, const grue_node *node, cli_place place) {
    uint32_t flags = place.field->flags;
    grue_node_type form = grue_node_type_of(node);
    if (form == GRUE_NODE_NULL) return;
    if ((flags & GRUE_LIST && form == GRUE_NODE_LIST) ||
        (flags & GRUE_MAP && form != GRUE_NODE_SCALAR))
        for (int32_t i = 0; i < grue_node_count(node); i++)
            walk_item(w, grue_node_item(node, i), grue_node_text(grue_node_key(node, i)), place);
    else if (flags & GRUE_LIST)
        walk_item(w, node, NULL, place);
    else
        walk_value(w, node, place);
}

static void walk_record(const walker *w, const grue_node *node, const grue_type *type,
                        cli_place place) {
    /* These set the scene and judge it, so changing them would be another test and not a tuning. */
    static const char scene[] = " script expect measures cases tick duration rounds seed grue ";
    bool is_map = grue_node_type_of(node) == GRUE_NODE_MAP;
    place.type = type;
    for (int32_t i = 0; i < type->field_count; i++) {
        const char *name = type->fields[i].name;
        place.field = &type->fields[i];
        if (!name || (!*place.section && is_listed(name, scene))) continue;
        if (!strcmp(place.section, "level") && is_listed(name, " size cell ")) continue;
        if (is_map || (type->shorthand && !strcmp(name, type->shorthand)))
            walk_field(w, is_map ? grue_node_get(node, name) : node, place);
    }
}

static void walk_entry(const walker *w, const grue_node *node, const char *section,
                       const char *entry) {
    const grue_type *type = NULL;
    for (int32_t i = 0; (type = grue_pack_type(w->pack, section, i)); i++)
        walk_record(w, node, type, (cli_place){section, entry});
}

static const grue_node *section_of(const grue_node *node, const char *dotted) {
    char *first = cli_format("%.*s", (int)strcspn(dotted, "."), dotted);
    const char *rest = dotted + strlen(first);
    node = grue_node_get(node, first);
    free(first);
    return *rest ? section_of(node, rest + 1) : node;
}

void cli_inventory_add(cli_inventory *inventory, const cli_setup *setup,
                       const cli_scenario *scenario, int32_t case_index) {
    walker w = {inventory, scenario->pack, case_index};
    if (!inventory->written) *inventory = (cli_inventory){json_object(), json_object()};
    cli_written_add(inventory->written, w.pack, scenario->path);
    walk_entry(&w, grue_pack_root(w.pack), "", NULL);
    const grue_kind *kind = NULL;
    for (int32_t i = 0; (kind = grue_schema_kind(setup->schema, i)); i++) {
        const grue_node *node = section_of(grue_pack_root(w.pack), kind->name);
        if (!(kind->flags & (GRUE_KIND_SECTION | GRUE_KIND_SINGLE)) || !strcmp(kind->name, "cases"))
            continue;
        if (kind->flags & GRUE_KIND_SINGLE) walk_entry(&w, node, kind->name, NULL);
        for (int32_t j = 0; !(kind->flags & GRUE_KIND_SINGLE) && j < grue_node_count(node); j++)
            walk_entry(&w, grue_node_item(node, j), kind->name,
                       grue_node_text(grue_node_key(node, j)));
    }
}

void cli_inventory_free(cli_inventory *inventory) {
    for (int32_t i = 0; i < inventory->number_count; i++) {
        json_decref(inventory->numbers[i].owners);
        json_decref(inventory->numbers[i].cases);
    }
    for (int32_t i = 0; i < inventory->part_count; i++) free(inventory->parts[i].path);
    free(inventory->numbers);
    free(inventory->parts);
    json_decref(inventory->written);
    json_decref(inventory->known);
    *inventory = (cli_inventory){0};
}
