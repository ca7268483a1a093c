/* The ways into the compiler, and the services that all its parts use. */
#include "content/language/compiler.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

gr_compiler gr_compiler_start(grue_loader *loader, const gr_where *where) {
    const grue_pack *pack = grue_loader_pack(loader);
    gr_compiler c = {.loader = loader,
                     .pack = pack,
                     .language = gr_pack_language(pack),
                     .text = "",
                     .path = where && where->path ? where->path : "",
                     .goal = GRUE_NONE,
                     .setting = GRUE_NONE,
                     .scripted = where && where->scripted};
    if (c.language && where && where->section && strcmp(where->section, "goals") == 0 &&
        where->entry >= 0 && where->entry < c.language->goals.count) {
        c.goal = where->entry;
        c.edges = &c.language->goals.items[c.goal].edges;
    }
    return c;
}

void gr_compiler_read(gr_compiler *c, const grue_node *node) {
    c->node = node;
    c->text = grue_node_text(node) ? grue_node_text(node) : "";
    c->length = (int32_t)strlen(c->text);
    c->stock = node && gr_node_is_stock(node);
}

grue_source gr_source_at(const gr_compiler *c, int32_t at) {
    if (!c->node) return c->asked_at;
    if (!grue_node_text(c->node)) return grue_node_source(c->node);
    return gr_node_source_at(c->loader, c->node, (size_t)at);
}

void *gr_fail(gr_compiler *c, int32_t at, const char *code, const char *format, ...) {
    if (c->quiet) return NULL;
    char message[512];
    va_list args;
    va_start(args, format);
    int length = vsnprintf(message, sizeof message, format, args);
    va_end(args);
    if (length >= (int)sizeof message) {
        size_t end = sizeof message - 4;
        while (((unsigned char)message[end] & 0xC0) == 0x80) end--;
        memcpy(message + end, "...", 4);
    }
    if (c->node || !c->length)
        grue_loader_report_at(c->loader, GRUE_SEVERITY_ERROR, gr_source_at(c, at), code, "%s",
                              message);
    else
        grue_loader_report_at(c->loader, GRUE_SEVERITY_ERROR, c->asked_at, code,
                              "in the built-in default '%s': %s", c->text, message);
    return NULL;
}

void *gr_fail_unknown(gr_compiler *c, int32_t at, const char *what, const gr_suggestion *guess) {
    int length = (int)guess->length;
    if (!guess->best)
        return gr_fail(c, at, "unknown-name", "unknown %s '%.*s'", what, length, guess->text);
    return gr_fail(c, at, "unknown-name", "unknown %s '%.*s'; did you mean '%.*s'?", what, length,
                   guess->text, (int)guess->best_length, guess->best);
}

void *gr_keep(gr_compiler *c, size_t count, size_t size) {
    return grue_loader_alloc(c->loader, (count ? count : 1) * size);
}

const char *gr_keep_word(gr_compiler *c, gr_word word) {
    char *copy = gr_keep(c, (size_t)word.length + 1, 1);
    if (copy && word.length) memcpy(copy, word.text, (size_t)word.length);
    return copy;
}

grue_id gr_find_name(const gr_compiler *c, int32_t kind, gr_word word) {
    if (kind < 0) return GRUE_NONE;
    return gr_names_find(gr_pack_names(c->pack, kind), word.text, (size_t)word.length);
}

int32_t gr_count_names(const gr_compiler *c, int32_t kind) {
    return kind < 0 ? 0 : gr_pack_names(c->pack, kind)->names.count;
}

void gr_suggest_names(const gr_compiler *c, int32_t kind, gr_suggestion *guess) {
    for (grue_id id = 0; id < gr_count_names(c, kind) && !gr_errors_are_full(c->loader); id++) {
        const char *name = gr_names_get(gr_pack_names(c->pack, kind), id)->text;
        gr_suggest(guess, name, strlen(name));
    }
}

/* A name that is the whole text needs no quotes, whatever is in it: `ward: cave-troll`. */
static bool is_lone_name(const gr_compiler *c, gr_word text, gr_value_type want) {
    if (!text.length || gr_identifier_length(text.text) == text.length) return false;
    if (want.type == GRUE_VALUE_NAME && c->constant) return !strchr("'\"", text.text[0]);
    if (want.type == GRUE_VALUE_NAME) return gr_find_name(c, want.kind, text) >= 0;
    if (want.type == GRUE_VALUE_GOAL) return gr_find_name(c, c->language->kinds.goals, text) >= 0;
    return gr_type_is_place(want) && (gr_find_name(c, c->language->kinds.actors, text) >= 0 ||
                                      gr_find_name(c, c->language->kinds.marks, text) >= 0);
}

const gr_syntax *gr_parse_text(gr_compiler *c, int32_t start, gr_value_type want, bool calls,
                               gr_syntax **room) {
    *room = NULL;
    if (c->length > GR_MAX_TEXT)
        return gr_fail(c, 0, "limit", "this is longer than %d bytes; split it up", GR_MAX_TEXT);
    *room = gr_alloc(grue_loader_allocator(c->loader), (size_t)c->length + 2, sizeof **room);
    if (!*room) {
        gr_loader_out_of_memory(c->loader);
        return NULL;
    }
    gr_word text = gr_word_trim((gr_word){c->text + start, c->length - start});
    if (!is_lone_name(c, text, want)) return gr_parse(c, start, calls, *room);
    **room = (gr_syntax){.kind = GR_SYNTAX_WORD,
                         .start = start,
                         .end = c->length,
                         .at = start,
                         .word = text,
                         .quoted = true};
    return *room;
}

const grue_expr *gr_compile_text(gr_compiler *c, int32_t start, gr_value_type want) {
    gr_syntax *room;
    const gr_syntax *syntax = gr_parse_text(c, start, want, false, &room);
    const grue_expr *expr = syntax ? gr_check_as(c, syntax, want) : NULL;
    gr_free(grue_loader_allocator(c->loader), room);
    return expr;
}

/* YAML reads an unquoted `[x, y]` as a list, so its items arrive as nodes of their own. */
static const grue_expr *compile_point(gr_compiler *c, const grue_node *node) {
    int32_t count = grue_node_count(node);
    if (count < 2 || count > 3)
        return gr_fail(c, 0, "wrong-type", "a point is [x, y] or [x, y, z]");
    const grue_expr *args[3];
    const char *texts[3] = {"", "", ""};
    for (int32_t i = 0; i < count; i++) {
        args[i] = gr_compile_node(c, grue_node_item(node, i), GR_NUMBER_OF(GRUE_UNIT_DISTANCE));
        if (args[i]) texts[i] = args[i]->text;
    }
    gr_compiler_read(c, node);
    grue_expr *point = gr_make(c, &(gr_syntax){0}, GR_OP_POINT, GR_TYPE(POINT), args, count);
    size_t size = strlen(texts[0]) + strlen(texts[1]) + strlen(texts[2]) + sizeof "[, , ]";
    char *text = point ? gr_keep(c, size, 1) : NULL;
    if (!text) return NULL;
    snprintf(text, size, "[%s, %s%s%s]", texts[0], texts[1], count == 3 ? ", " : "", texts[2]);
    point->text = text;
    return gr_fold(point);
}

const grue_expr *gr_compile_node(gr_compiler *c, const grue_node *node, gr_value_type want) {
    gr_compiler_read(c, node);
    grue_node_type shape = grue_node_type_of(node);
    if (shape == GRUE_NODE_SCALAR) return gr_compile_text(c, 0, want);
    if (shape == GRUE_NODE_LIST && (want.type == GRUE_VALUE_POINT || want.type == GRUE_VALUE_NONE))
        return compile_point(c, node);
    return gr_fail(c, 0, "wrong-type", "expected %s, not %s", gr_type_phrase(c, want).text,
                   shape == GRUE_NODE_LIST  ? "a list"
                   : shape == GRUE_NODE_MAP ? "a map"
                                            : "nothing");
}

static bool compile_goal_value(gr_compiler *c, const grue_node *node, grue_value *value) {
    *value = (grue_value){0};
    if (grue_node_text(node) && strcmp(grue_node_text(node), "none") == 0) return true;
    gr_compiler inner = *c;
    gr_edge *edges = NULL;
    if (!inner.edges) inner.edges = &edges;
    gr_listed_calls *listed = gr_compile_lines(&inner, node);
    if (!listed) return false;
    listed->edges = edges;
    value->type = GRUE_VALUE_GOAL;
    value->name = listed->calls.id;
    return true;
}

bool gr_compile_constant(gr_compiler *c, const grue_node *node, gr_value_type want,
                         grue_value *value) {
    if (want.type == GRUE_VALUE_GOAL) return compile_goal_value(c, node, value);
    gr_compiler inner = *c;
    inner.constant = true;
    const grue_expr *expr = gr_compile_node(&inner, node, want);
    if (!expr) return false;
    if (!gr_expr_constant(expr, value)) {
        gr_fail(&inner, 0, "not-constant", "'%s' is not a constant, and one is needed here",
                expr->text);
        return false;
    }
    if (value->type != GRUE_VALUE_NUMBER || !isnan(value->number)) return true;
    gr_fail(&inner, 0, "out-of-range", "'%s' does not give a number", expr->text);
    return false;
}

static bool field_type(gr_compiler *c, const grue_node *node, const char *name,
                       gr_value_type *type) {
    gr_compiler_read(c, node);
    return gr_read_type(c, node, gr_word_of(name ? name : "any"), type);
}

const grue_expr *gr_compile_expr(grue_loader *loader, const grue_node *node, const char *type,
                                 const gr_where *where) {
    gr_compiler c = gr_compiler_start(loader, where);
    gr_value_type want;
    if (!c.language || !field_type(&c, node, type, &want)) return NULL;
    return gr_fuse(&c, gr_compile_node(&c, node, want));
}

const grue_calls *gr_compile_calls(grue_loader *loader, const grue_node *node,
                                   const gr_where *where) {
    gr_compiler c = gr_compiler_start(loader, where);
    gr_listed_calls *listed = c.language ? gr_compile_lines(&c, node) : NULL;
    return listed ? &listed->calls : NULL;
}

bool gr_compile_value(grue_loader *loader, const grue_node *node, const char *type,
                      const gr_where *where, grue_value *value) {
    gr_compiler c = gr_compiler_start(loader, where);
    if (!c.language) return false;
    for (grue_id id = 0; id < c.language->setting_count; id++)
        if (c.language->settings[id].type_name == type)
            return gr_compile_setting(&c, id, node, value);
    gr_value_type want;
    return field_type(&c, node, type, &want) && gr_compile_constant(&c, node, want, value);
}
