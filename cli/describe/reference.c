/* The manual's reference page, as Markdown. */
#include "describe/describe.h"

#include <stdlib.h>
#include <string.h>

/* Text in a table cell; as code, only a bar can break out of it. */
static void cell(FILE *out, const char *text, bool code) {
    if (!text || !*text) return;
    bool quoted = code;
    if (code) (void)fputc('`', out);
    for (; *text; text++) {
        if (*text == '`' && !code) quoted = !quoted;
        if (*text == '|' || (*text == '<' && !quoted)) (void)fputc('\\', out);
        if (*text != '`' || !code) (void)fputc((unsigned char)*text < ' ' ? ' ' : *text, out);
    }
    if (code) (void)fputc('`', out);
}

static void write_range(FILE *out, const grue_field *field) {
    char number[GRUE_NUMBER_TEXT];
    double scale = field->unit == GRUE_UNIT_SHARE ? 100 : 1;
    if (!cli_has_min(field)) return;
    (void)fprintf(out, ", %s%s", field->flags & GRUE_ABOVE_MIN ? "above " : "",
                  grue_format_number(number, field->min * scale, 6));
    if (cli_has_max(field))
        (void)fprintf(out, " to %s", grue_format_number(number, field->max * scale, 6));
    if (!cli_has_max(field) && !(field->flags & GRUE_ABOVE_MIN)) (void)fputs(" or more", out);
}

static void write_kind(FILE *out, const grue_field *field) {
    static const char *const units[] = {"number",  "metres", "seconds", "degrees",
                                        "percent", "m/s",    "deg/s"};
    static const char *const kinds[] = {
        [GRUE_FIELD_BOOL] = "bool",     [GRUE_FIELD_INT] = "whole number",
        [GRUE_FIELD_TIME] = "seconds",  [GRUE_FIELD_POINT] = "point",
        [GRUE_FIELD_TEXT] = "text",     [GRUE_FIELD_CHOICE] = "one of ",
        [GRUE_FIELD_FLAGS] = "any of ", [GRUE_FIELD_NAME] = "name in ",
        [GRUE_FIELD_VALUE] = "",        [GRUE_FIELD_EXPR] = "expression: ",
        [GRUE_FIELD_CALLS] = "steps",   [GRUE_FIELD_RECORD] = "record",
        [GRUE_FIELD_NODE] = "see text"};
    (void)fprintf(out, "%s%s", field->flags & GRUE_MAP ? "map of " : "",
                  field->flags & GRUE_LIST ? "list of " : "");
    bool measured = field->kind == GRUE_FIELD_NUMBER || field->kind == GRUE_FIELD_ROLL;
    (void)fprintf(out, "%s%s", field->kind == GRUE_FIELD_ROLL ? "roll of " : "",
                  measured ? units[field->unit] : kinds[field->kind]);
    for (const char *at = field->of; at && *at; at++)
        (void)(*at == '|' ? fputs(", ", out) : fputc(*at, out));
    write_range(out, field);
}

static void write_fields(FILE *out, const char *prefix, const grue_type *type,
                         const grue_node *settings, int depth) {
    for (const grue_field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        if (!field->name) continue;
        char *path = cli_format("%s%s", prefix, field->name);
        const char *fallback =
            field->fallback
                ? field->fallback
                : grue_node_text(grue_node_get(grue_node_get(settings, field->name), "default"));
        (void)fputs("| ", out);
        cell(out, path, true);
        (void)fputs(" | ", out);
        write_kind(out, field);
        (void)fputs(field->flags & GRUE_REQUIRED ? " | required" : " | ", out);
        if (!(field->flags & GRUE_REQUIRED) && field->kind != GRUE_FIELD_RECORD)
            cell(out, fallback, true);
        (void)fputs(" | ", out);
        cell(out, field->help, false);
        (void)fputs(" |\n", out);
        char *inner = cli_format("%s.%s%s", path, field->flags & GRUE_MAP ? "NAME." : "",
                                 field->flags & GRUE_LIST ? "N." : "");
        if (field->kind == GRUE_FIELD_RECORD && depth < 6)
            write_fields(out, inner, field->type, NULL, depth + 1);
        free(inner);
        free(path);
    }
}

static void write_section(FILE *out, const grue_pack *pack, const char *name, const char *help) {
    if (!grue_pack_type(pack, name, 0)) return;
    (void)fprintf(out, "\n## %s\n\n%s\n\n| Key | Type | Default | Meaning |\n|---|---|---|---|\n",
                  *name ? name : "Top of the file", help);
    const grue_type *type = NULL;
    for (int32_t i = 0; (type = grue_pack_type(pack, name, i)); i++) {
        /* An actor has the same settings as a creature, and they are listed once. */
        bool settings = strcmp(type->name, "settings") == 0;
        if (!settings || strcmp(name, "actors") != 0)
            write_fields(out, "", type,
                         settings ? grue_node_get(grue_pack_root(pack), "settings") : NULL, 0);
    }
}

static void write_row(FILE *out, const char *name, const char *help, const char *note) {
    (void)fputs("| ", out);
    cell(out, name, true);
    (void)fputs(" | ", out);
    cell(out, help, false);
    (void)fprintf(out, "%s |\n", note);
}

static void write_declared(FILE *out, const grue_pack *pack, const char *section,
                           const char *title) {
    const grue_node *entries = grue_node_get(grue_pack_root(pack), section);
    (void)fprintf(out, "\n## %s\n\n| Name | Meaning |\n|---|---|\n", title);
    for (int32_t i = 0; i < grue_node_count(entries); i++) {
        const grue_node *entry = grue_node_item(entries, i);
        const grue_node *params = grue_node_get(entry, "params");
        char *name = NULL;
        size_t size = 0;
        FILE *text = cli_text_begin(&name, &size);
        (void)fputs(grue_node_text(grue_node_key(entries, i)), text);
        for (int32_t j = 0; j < grue_node_count(params); j++)
            (void)fprintf(text, "%s%s: %s", j ? ", " : "(",
                          grue_node_text(grue_node_key(params, j)),
                          grue_node_text(grue_node_item(params, j)));
        if (grue_node_count(params)) (void)fputc(')', text);
        cli_text_end(text);
        write_row(out, name, grue_node_text(grue_node_get(entry, "help")), "");
        free(name);
    }
}

static void write_builtin(FILE *out, const grue_schema *schema) {
    (void)fputs("\n## Built-in names\n\nThese exist without being declared.\n\n| Kind | Names "
                "|\n|---|---|\n",
                out);
    const grue_kind *kind = NULL;
    for (int32_t i = 0; (kind = grue_schema_kind(schema, i)); i++) {
        if (!kind->builtin) continue;
        (void)fprintf(out, "| `%s` | `", kind->name);
        for (const char *at = kind->builtin; *at; at++)
            (void)(*at == '|' ? fputs("`, `", out) : fputc(*at, out));
        (void)fputs("` |\n", out);
    }
}

void cli_write_reference(FILE *out, const grue_schema *schema, const grue_pack *pack) {
    (void)fputs("# Reference\n\nWritten by `grue schema --markdown` from the table that the loader "
                "reads. `NAME` stands for a name of\n"
                "yours and `N` for an item of a list. An actor can also override any of its "
                "creature's settings.\n",
                out);
    write_section(out, pack, "", "Keys that belong to no section.");
    const grue_kind *kind = NULL;
    for (int32_t i = 0; (kind = grue_schema_kind(schema, i)); i++)
        if (kind->flags & GRUE_KIND_SECTION) write_section(out, pack, kind->name, kind->help);
    (void)fputs("\n## Facts\n\nWhat [expressions](expressions.md) can read. A member of `actor` "
                "written bare is `self`'s.\n\n| Fact | Meaning |\n|---|---|\n",
                out);
    const grue_fact *fact = NULL;
    for (int32_t i = 0; (fact = grue_schema_fact(schema, i)); i++)
        write_row(out, fact->signature, fact->help,
                  fact->flags & GRUE_FOR_SCRIPTS ? " Scripts only." : "");
    (void)fputs("\n## Verbs\n\nWhat steps can do.\n\n| Verb | Meaning |\n|---|---|\n", out);
    const grue_verb *verb = NULL;
    for (int32_t i = 0; (verb = grue_schema_verb(schema, i)); i++)
        write_row(out, verb->signature, verb->help,
                  verb->flags & GRUE_FOR_SCRIPTS ? " Scripts only." : "");
    write_builtin(out, schema);
    write_declared(out, pack, "events", "Stock events");
    write_declared(out, pack, "outputs", "Stock outputs");
    write_declared(out, pack, "stats", "Stock stats");
    write_declared(out, pack, "variables", "Stock variables");
}
