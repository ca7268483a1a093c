/* Compiles steps, `approach(within=3m); use(slash)`, and lists them so that state can name them. */
#include "content/language/compiler.h"

#include <stdio.h>

typedef enum callee { NOBODY, PARAM, GOAL, OUTPUT, SETTING, VERB, SET, ADD } callee;

/* ---- What a name calls ---- */

static int32_t find_verb(const gr_compiler *c, gr_word name) {
    for (int32_t i = 0; i < c->language->verbs.count; i++)
        if (gr_word_equal(c->language->verbs.items[i].name, name)) return i;
    return -1;
}

static int32_t find_as(const gr_compiler *c, callee sort, gr_word name) {
    const gr_language *language = c->language;
    int32_t id;
    switch (sort) {
    case PARAM:
        id = gr_find_param(c, name);
        if (id < 0) return -1;
        if (!language->goals.items[c->goal].typed) return id;
        return language->goals.items[c->goal].params[id].type.type == GRUE_VALUE_GOAL ? id : -1;
    case GOAL:
        /* A goal may wrap the verb whose name it takes. */
        id = gr_find_name(c, language->kinds.goals, name);
        return id == c->goal && find_verb(c, name) >= 0 ? -1 : id;
    case OUTPUT: return gr_find_name(c, language->kinds.outputs, name);
    case SETTING:
        id = gr_find_name(c, language->kinds.settings, name);
        if (id < 0 || id == c->setting) return -1;
        return language->settings[id].type.type == GRUE_VALUE_GOAL ? id : -1;
    case VERB: return find_verb(c, name);
    case SET: return gr_word_is(name, "set") ? 0 : -1;
    case ADD: return gr_word_is(name, "add") ? 0 : -1;
    case NOBODY: break;
    }
    return -1;
}

/* Users' names come first in their files and last in stock ones, so neither changes the other. */
static callee find_callee(const gr_compiler *c, gr_word name, int32_t *id) {
    static const callee orders[2][7] = {{PARAM, GOAL, OUTPUT, SETTING, VERB, SET, ADD},
                                        {PARAM, SETTING, VERB, SET, ADD, OUTPUT, GOAL}};
    /* A verb for scripts comes first in a script. Elsewhere it is found only to be refused. */
    int32_t verb = find_verb(c, name);
    bool for_scripts = verb >= 0 && c->language->verbs.items[verb].verb->flags & GRUE_FOR_SCRIPTS;
    for (int32_t i = 0; i < GR_COUNT(orders[0]) && !(for_scripts && c->scripted); i++) {
        callee sort = orders[c->stock][i];
        *id = sort == VERB && for_scripts ? -1 : find_as(c, sort, name);
        if (*id >= 0) return sort;
    }
    *id = verb;
    return for_scripts ? VERB : NOBODY;
}

static void fail_callee(gr_compiler *c, const gr_syntax *syntax) {
    const gr_language *language = c->language;
    gr_suggestion guess = {syntax->word.text, (size_t)syntax->word.length};
    gr_suggest_names(c, language->kinds.goals, &guess);
    gr_suggest_names(c, language->kinds.outputs, &guess);
    for (int32_t i = 0; i < language->verbs.count; i++) {
        gr_word name = language->verbs.items[i].name;
        gr_suggest(&guess, name.text, (size_t)name.length);
    }
    for (grue_id id = 0; id < language->setting_count; id++) {
        const gr_setting_info *setting = &language->settings[id];
        if (setting->type.type == GRUE_VALUE_GOAL && id != c->setting)
            gr_suggest(&guess, setting->name, strlen(setting->name));
    }
    gr_suggest(&guess, "set", 3);
    gr_suggest(&guess, "add", 3);
    gr_fail_unknown(c, syntax->at, "goal or verb", &guess);
}

/* ---- One call ---- */

static bool note_edge(gr_compiler *c, int32_t to, grue_source source) {
    if (!c->edges) return true;
    gr_edge *edge = gr_keep(c, 1, sizeof *edge);
    if (!edge) return false;
    *edge = (gr_edge){*c->edges, to, source};
    *c->edges = edge;
    return true;
}

static bool fill(gr_compiler *c, gr_call *call, const grue_expr *const *args, int32_t count) {
    const grue_expr **kept = gr_keep(c, (size_t)count, sizeof(const grue_expr *));
    if (!kept) return false;
    for (int32_t i = 0; i < count; i++) kept[i] = args[i];
    call->args = kept;
    call->arg_count = count;
    return true;
}

static gr_routine *aim_call(const gr_compiler *c, callee sort, int32_t id, gr_call *call) {
    gr_routine *routine = sort == GOAL     ? &c->language->goals.items[id]
                          : sort == OUTPUT ? &c->language->outputs.items[id]
                                           : &c->language->verbs.items[id];
    call->kind = sort == GOAL ? GR_CALL_GOAL : sort == OUTPUT ? GR_CALL_OUTPUT : GR_CALL_VERB;
    call->name = routine->name.text;
    call->verb = routine->verb;
    call->id = sort == VERB ? GRUE_NONE : id;
    return routine;
}

static bool check_routine(gr_compiler *c, const gr_syntax *syntax, callee sort, int32_t id,
                          gr_call *call) {
    gr_routine *routine = aim_call(c, sort, id, call);
    const grue_expr *args[GRUE_MAX_PARAMS];
    if (!gr_check_arguments(c, syntax, routine, args)) return false;
    call->params = routine->params;
    return fill(c, call, args, routine->count) && (sort != GOAL || note_edge(c, id, call->source));
}

static bool check_value(gr_compiler *c, const gr_syntax *syntax, callee sort, int32_t id,
                        gr_call *call) {
    static const gr_param goal = {"goal", {.type = GRUE_VALUE_GOAL}, NULL};
    if (syntax->first) {
        gr_fail(c, syntax->first->start, "bad-argument", "'%.*s' takes no arguments",
                GR_SPELL(syntax->word));
        return false;
    }
    const grue_expr *value = sort == PARAM
                                 ? gr_read_param(c, syntax, id)
                                 : gr_read_setting(c, syntax, id, gr_make_self(c, syntax));
    call->kind = GR_CALL_VALUE;
    call->name = gr_keep_word(c, syntax->word);
    call->params = &goal;
    return value && call->name && fill(c, call, &value, 1) &&
           (sort == PARAM || note_edge(c, c->language->goals.count + id, call->source));
}

static bool has_two_plain_arguments(gr_compiler *c, const gr_syntax *syntax) {
    const gr_syntax *second = syntax->first ? syntax->first->next : NULL;
    if (second && !second->next && !syntax->first->label.length && !second->label.length)
        return true;
    if (second && second->next && gr_follows_comma(c, second->next->start))
        gr_fail_decimal_comma(c, second->next->start);
    else
        gr_fail(c, syntax->at, "bad-argument", "write %.*s(variable, value)",
                GR_SPELL(syntax->word));
    return false;
}

static bool check_change(gr_compiler *c, const gr_syntax *syntax, bool add, gr_call *call) {
    if (!has_two_plain_arguments(c, syntax)) return false;
    const grue_expr *args[2];
    call->kind = add ? GR_CALL_ADD : GR_CALL_SET;
    call->name = add ? "add" : "set";
    call->id = gr_check_target(c, syntax->first, &args[1]);
    if (call->id == GRUE_NONE) return false;
    gr_value_type type = c->language->variables[call->id].type;
    if (add && type.type != GRUE_VALUE_NUMBER) {
        gr_fail(c, syntax->first->start, "wrong-type",
                "only a number can be added to, and '%.*s' is %s", GR_SPELL(syntax->first->word),
                gr_type_phrase(c, type).text);
        return false;
    }
    args[0] = gr_check_as(c, syntax->first->next, type);
    gr_param *params = gr_keep(c, 2, sizeof *params);
    if (!args[0] || !params) return false;
    params[0] = (gr_param){add ? "amount" : "value", type, NULL};
    params[1] = (gr_param){"whose", GR_TYPE(ACTOR), NULL};
    call->params = params;
    return fill(c, call, args, 2);
}

static bool check_call(gr_compiler *c, const gr_syntax *syntax, gr_call *call) {
    if (syntax->kind != GR_SYNTAX_WORD) {
        gr_fail(c, syntax->start, "wrong-type", "expected a step, such as wait(1s)");
        return false;
    }
    *call = (gr_call){.id = GRUE_NONE, .source = gr_source_at(c, syntax->at)};
    int32_t id;
    callee sort = find_callee(c, syntax->word, &id);
    if (sort == NOBODY) {
        fail_callee(c, syntax);
        return false;
    }
    if (sort == SET || sort == ADD) return check_change(c, syntax, sort == ADD, call);
    if (sort == PARAM || sort == SETTING) return check_value(c, syntax, sort, id, call);
    return check_routine(c, syntax, sort, id, call);
}

/* ---- Lists of calls ---- */

typedef struct draft {
    gr_array items; /* gr_call */
    gr_array text;  /* char */
    bool failed;
} draft;

static void write_text(gr_compiler *c, draft *d, gr_word word) {
    if (!word.length) return;
    char *end = gr_array_add(grue_loader_allocator(c->loader), &d->text, 1, word.length);
    if (end) {
        memcpy(end, word.text, (size_t)word.length);
        return;
    }
    gr_loader_out_of_memory(c->loader);
    d->failed = true;
}

static void add_calls(gr_compiler *c, draft *d, const gr_syntax *syntax) {
    if (syntax->kind == GR_SYNTAX_SEQUENCE) {
        for (const gr_syntax *item = syntax->first; item; item = item->next) add_calls(c, d, item);
        return;
    }
    gr_call *call = GR_PUSH(grue_loader_allocator(c->loader), &d->items, gr_call);
    if (!call) gr_loader_out_of_memory(c->loader);
    if (!call || !check_call(c, syntax, call)) d->failed = true;
    if (d->text.count) write_text(c, d, gr_word_of("; "));
    write_text(c, d, gr_word_trim((gr_word){c->text + syntax->start, syntax->end - syntax->start}));
}

static bool is_instant(const gr_call *call) {
    if (call->kind != GR_CALL_VERB)
        return call->kind != GR_CALL_GOAL && call->kind != GR_CALL_VALUE;
    for (int32_t i = 0; i < call->arg_count; i++)
        if (call->params[i].type.type == GRUE_VALUE_GOAL) return false;
    return !call->verb->update;
}

static bool make_room(gr_compiler *c, grue_id id) {
    gr_language *language = c->language;
    if (id < language->calls_capacity) return true;
    int32_t capacity = id * 2 + 64;
    const grue_calls **grown = gr_keep(c, (size_t)capacity, sizeof(const grue_calls *));
    if (!grown) return false;
    for (int32_t i = 0; i < language->calls_capacity; i++) grown[i] = language->calls[i];
    language->calls = grown;
    language->calls_capacity = capacity;
    return true;
}

static gr_listed_calls *list_calls(gr_compiler *c, gr_word name, grue_calls calls) {
    gr_listed_calls *listed = gr_keep(c, 1, sizeof *listed);
    gr_call *items = gr_keep(c, (size_t)calls.count, sizeof *items);
    if (!listed || !items || !calls.text) return NULL;
    calls.id =
        gr_loader_declare_name(c->loader, c->language->kinds.calls, name.text, (size_t)name.length);
    if (calls.id == GRUE_NONE || !make_room(c, calls.id)) return NULL;
    calls.instant = calls.sure = true;
    for (int32_t i = 0; i < calls.count; i++) {
        items[i] = calls.items[i];
        items[i].instant = is_instant(&items[i]);
        calls.instant &= items[i].instant;
        calls.sure &= !gr_may_be_hindered(&items[i]);
    }
    calls.items = items;
    listed->calls = calls;
    c->language->calls[calls.id] = &listed->calls;
    return listed;
}

static gr_word draft_text(const draft *d) { return (gr_word){d->text.items, d->text.count}; }

static void write_number(gr_compiler *c, draft *d, char sign, int32_t number) {
    char text[16];
    snprintf(text, sizeof text, "%c%d", sign, (int)number);
    write_text(c, d, gr_word_of(text));
}

/* "goals.combo.steps:use;use", and for the calls in its first goal argument
 * "goals.combo.steps/1:..." */
static void write_name(gr_compiler *c, draft *d, int32_t nested) {
    d->text.count = 0;
    write_text(c, d, gr_word_of(c->path));
    if (nested) write_number(c, d, '/', nested);
    write_text(c, d, gr_word_of(":"));
    for (int32_t i = 0; i < d->items.count; i++) {
        if (i) write_text(c, d, gr_word_of(";"));
        write_text(c, d, gr_word_of(GR_AT(&d->items, gr_call, i)->name));
    }
    if (!d->failed && gr_find_name(c, c->language->kinds.calls, draft_text(d)) >= 0)
        write_number(c, d, '#', gr_count_names(c, c->language->kinds.calls));
}

static gr_listed_calls *finish(gr_compiler *c, draft *d, int32_t nested, grue_source source) {
    grue_calls calls = {.count = d->items.count, .items = d->items.items, .source = source};
    if (!d->failed) {
        calls.text = gr_keep_word(c, draft_text(d));
        write_name(c, d, nested);
    }
    gr_listed_calls *listed = d->failed ? NULL : list_calls(c, draft_text(d), calls);
    gr_array_free(grue_loader_allocator(c->loader), &d->items);
    gr_array_free(grue_loader_allocator(c->loader), &d->text);
    return listed;
}

const grue_expr *gr_check_goal(gr_compiler *c, const gr_syntax *syntax) {
    draft d = {0};
    int32_t nested = ++c->nested;
    add_calls(c, &d, syntax);
    gr_listed_calls *listed = finish(c, &d, nested, gr_source_at(c, syntax->start));
    if (!listed) return NULL;
    grue_value value = {.type = GRUE_VALUE_GOAL};
    value.name = listed->calls.id;
    return gr_make_constant(c, syntax, GR_TYPE(GOAL), value);
}

static void add_line(gr_compiler *c, draft *d, const grue_node *node) {
    gr_compiler_read(c, node);
    gr_syntax *room = NULL;
    const gr_syntax *syntax =
        grue_node_text(node) ? gr_parse_text(c, 0, GR_TYPE(GOAL), true, &room)
                             : gr_fail(c, 0, "wrong-type", "expected steps, such as wait(1s)%s",
                                       grue_node_type_of(node) == GRUE_NODE_MAP
                                           ? ", not a map; a named argument is written name=value"
                                           : "");
    if (syntax)
        add_calls(c, d, syntax);
    else
        d->failed = true;
    gr_free(grue_loader_allocator(c->loader), room);
}

gr_listed_calls *gr_compile_lines(gr_compiler *c, const grue_node *node) {
    draft d = {0};
    if (grue_node_type_of(node) == GRUE_NODE_LIST)
        for (int32_t i = 0; i < grue_node_count(node); i++)
            add_line(c, &d, grue_node_item(node, i));
    else
        add_line(c, &d, node);
    return finish(c, &d, 0, grue_node_source(node));
}

/* ---- Calls that the game makes by name ---- */

static void list_direct(gr_compiler *c, callee sort, int32_t id) {
    gr_call call = {.source = c->asked_at};
    gr_routine *routine = aim_call(c, sort, id, &call);
    if (gr_find_name(c, c->language->kinds.calls, routine->name) >= 0) return;
    if (!gr_routine_ready(c, routine, 0)) return;
    const grue_expr *args[GRUE_MAX_PARAMS];
    for (int32_t i = 0; i < routine->count; i++) args[i] = routine->params[i].fallback;
    call.params = routine->params;
    if (!fill(c, &call, args, routine->count)) return;
    list_calls(c, routine->name,
               (grue_calls){.count = 1, .items = &call, .text = call.name, .source = call.source});
}

void gr_list_direct_calls(gr_compiler *c) {
    /* A verb that nothing uses may name what this content lacks. It is left out, not reported. */
    gr_compiler quiet = *c;
    quiet.quiet = true;
    quiet.asked_at = (grue_source){"game", 0, 0};
    for (int32_t id = 0; id < c->language->goals.count; id++) list_direct(&quiet, GOAL, id);
    for (int32_t id = 0; id < c->language->outputs.count; id++) list_direct(&quiet, OUTPUT, id);
    for (int32_t id = 0; id < c->language->verbs.count; id++) list_direct(&quiet, VERB, id);
}

const grue_calls *gr_calls_by_id(const grue_pack *pack, grue_id id) {
    const gr_language *language = gr_pack_language(pack);
    if (!language || id < 0 || id >= language->calls_capacity) return NULL;
    return language->calls[id];
}

const grue_calls *const *gr_all_calls(const grue_pack *pack, int32_t *count) {
    const gr_language *language = gr_pack_language(pack);
    *count = language ? language->calls_capacity : 0;
    return language ? language->calls : NULL;
}

const grue_calls *gr_calls_by_name(const grue_pack *pack, const char *name) {
    const grue_calls *calls =
        name ? gr_calls_by_id(pack, grue_pack_find(pack, "calls", name)) : NULL;
    return calls && calls->count == 1 && strcmp(calls->items[0].name, name) == 0 ? calls : NULL;
}

grue_status grue_pack_param(const grue_pack *pack, const char *name, int32_t index,
                            grue_param *param, size_t size) {
    if (!pack || !name || !gr_can_fill(param, size)) return GRUE_ERROR_ARGUMENT;
    const grue_calls *calls = gr_calls_by_name(pack, name);
    if (!calls || index < 0 || index >= calls->items->arg_count) return GRUE_ERROR_NOT_FOUND;
    const gr_param *own = &calls->items->params[index];
    grue_param ours = {0, own->name, own->type.type == GRUE_VALUE_NAME ? own->type.kind : -1};
    return grue_sized_give(param, size, &ours, sizeof ours);
}
