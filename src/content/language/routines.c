/* Facts, verbs, goals and outputs as things with parameters: their defaults, and matching a call's
 * arguments to them. A signature is resolved when content first uses it. */
#include "content/language/compiler.h"

#include <stdio.h>

static bool is_dotted(gr_word prefix) {
    return gr_word_is(prefix, "event") || gr_word_is(prefix, "group") ||
           gr_word_is(prefix, "world");
}

static bool read_head(gr_compiler *c, gr_routine *routine, const char *text) {
    gr_signature signature;
    gr_signature_read(text, routine->fact != NULL, &signature);
    routine->prefix = signature.prefix;
    routine->name = (gr_word){gr_keep_word(c, signature.name), signature.name.length};
    routine->typed = !routine->fact || gr_type_named(c, signature.result, &routine->result);
    routine->member =
        signature.prefix.length && !is_dotted(signature.prefix) &&
        gr_type_named(c, signature.prefix, &routine->subject) &&
        (gr_type_is_place(routine->subject) || routine->subject.type == GRUE_VALUE_NAME);
    return routine->name.text != NULL;
}

bool gr_list_routines(gr_compiler *c) {
    const grue_schema *schema = gr_pack_schema(c->pack);
    gr_routines *facts = &c->language->facts, *verbs = &c->language->verbs;
    while (gr_schema_fact(schema, facts->count)) facts->count++;
    while (gr_schema_verb(schema, verbs->count)) verbs->count++;
    facts->items = gr_keep(c, (size_t)facts->count, sizeof(gr_routine));
    verbs->items = gr_keep(c, (size_t)verbs->count, sizeof(gr_routine));
    if (!facts->items || !verbs->items) return false;
    for (int32_t i = 0; i < facts->count; i++) {
        facts->items[i].fact = gr_schema_fact(schema, i);
        if (!read_head(c, &facts->items[i], facts->items[i].fact->signature)) return false;
    }
    for (int32_t i = 0; i < verbs->count; i++) {
        verbs->items[i].verb = gr_schema_verb(schema, i);
        if (!read_head(c, &verbs->items[i], verbs->items[i].verb->signature)) return false;
    }
    return true;
}

static bool read_params(gr_compiler *c, gr_routine *routine, int32_t at) {
    const char *text = routine->fact ? routine->fact->signature : routine->verb->signature;
    gr_signature signature;
    gr_signature_read(text, routine->fact != NULL, &signature);
    routine->params = gr_keep(c, (size_t)signature.count, sizeof(gr_param));
    routine->defaults = gr_keep(c, (size_t)signature.count, sizeof(gr_default));
    if (!routine->params || !routine->defaults) return false;
    gr_word unknown = routine->typed ? (gr_word){0} : signature.result;
    for (int32_t i = 0; i < signature.count; i++) {
        gr_param *param = &routine->params[i];
        gr_word fallback = signature.params[i].fallback;
        param->name = gr_keep_word(c, signature.params[i].name);
        if (fallback.length) routine->defaults[i].text = gr_keep_word(c, fallback);
        if (!param->name || (fallback.length && !routine->defaults[i].text)) return false;
        if (!gr_type_named(c, signature.params[i].type, &param->type))
            unknown = signature.params[i].type;
    }
    routine->count = signature.count;
    if (unknown.length)
        gr_fail(c, at, "unknown-type", "the signature \"%s\" names an unknown type '%.*s'", text,
                GR_SPELL(unknown));
    return !unknown.length;
}

/* A default is read where the call is made, but sees nothing of that place. */
static bool compile_default(gr_compiler *c, gr_routine *routine, int32_t index, int32_t at) {
    const gr_default *written = &routine->defaults[index];
    gr_param *param = &routine->params[index];
    if (!written->node && !written->text) return true;
    char path[200];
    snprintf(path, sizeof path, "params.%s.%s", routine->name.text, param->name);
    gr_compiler inner = gr_compiler_start(c->loader, &(gr_where){.path = path});
    inner.quiet = c->quiet;
    inner.edges = &routine->edges;
    if (written->node) {
        gr_compiler_read(&inner, written->node);
    } else {
        inner.text = written->text;
        inner.length = (int32_t)strlen(written->text);
        inner.asked_at = gr_source_at(c, at);
        inner.stock = inner.scripted = true;
    }
    gr_word text = gr_word_trim(gr_word_of(inner.text + written->start));
    gr_value_type want = gr_word_is(text, "none") ? GR_ANY : param->type;
    param->fallback = written->node && !grue_node_text(written->node)
                          ? gr_compile_node(&inner, written->node, want)
                          : gr_compile_text(&inner, written->start, want);
    return param->fallback != NULL;
}

bool gr_routine_ready(gr_compiler *c, gr_routine *routine, int32_t at) {
    if (routine->progress == GR_UNDER_WAY)
        gr_fail(c, at, "cycle", "the defaults of '%s' lead back to '%s'", routine->name.text,
                routine->name.text);
    if (routine->progress != GR_UNTOUCHED) return routine->progress == GR_READY;
    routine->progress = GR_UNDER_WAY;
    bool declared = !routine->fact && !routine->verb;
    bool typed = declared || read_params(c, routine, at);
    bool ready = typed;
    for (int32_t i = 0; typed && i < routine->count; i++)
        if (!compile_default(c, routine, i, at)) ready = false;
    routine->progress = ready ? GR_READY : GR_BROKEN;
    return ready;
}

static int32_t find_label(gr_compiler *c, const gr_routine *routine, const gr_syntax *item) {
    gr_suggestion guess = {item->label.text, (size_t)item->label.length};
    char names[200] = "";
    for (int32_t i = 0; i < routine->count; i++) {
        const char *name = routine->params[i].name;
        if (gr_word_is(item->label, name)) return i;
        gr_suggest(&guess, name, strlen(name));
        size_t used = strlen(names);
        if (used + strlen(name) + 3 < sizeof names)
            snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "", name);
    }
    int32_t at = (int32_t)(item->label.text - c->text);
    if (guess.best)
        gr_fail(c, at, "bad-argument", "'%s' has no parameter '%.*s'; did you mean '%.*s'?",
                routine->name.text, GR_SPELL(item->label), (int)guess.best_length, guess.best);
    else
        gr_fail(c, at, "bad-argument", "'%s' has no parameter '%.*s'; it takes %s",
                routine->name.text, GR_SPELL(item->label), *names ? names : "none");
    return -1;
}

/* Which parameter an argument without a name is for, or -1. */
static int32_t find_position(gr_compiler *c, const gr_routine *routine, const gr_syntax *item,
                             int32_t position, bool after_named) {
    bool misplaced = after_named || position >= routine->count;
    if (gr_follows_comma(c, item->start) && (misplaced || item->low.unit))
        gr_fail_decimal_comma(c, item->start);
    else if (after_named)
        gr_fail(c, item->start, "bad-argument", "an argument after a named one needs a name too");
    else if (misplaced)
        gr_fail(c, item->start, "bad-argument", "too many arguments: '%s' takes %d",
                routine->name.text, (int)routine->count);
    else
        return position;
    return -1;
}

static bool match_arguments(gr_compiler *c, const gr_syntax *call, const gr_routine *routine,
                            const gr_syntax **given) {
    int32_t position = 0;
    bool named = false;
    for (const gr_syntax *item = call->first; item; item = item->next) {
        int32_t index = item->label.length ? find_label(c, routine, item)
                                           : find_position(c, routine, item, position++, named);
        if (index < 0) return false;
        if (given[index]) {
            gr_fail(c, item->start, "bad-argument", "'%s' is given twice",
                    routine->params[index].name);
            return false;
        }
        given[index] = item;
        named = item->label.length > 0;
    }
    return true;
}

static const grue_expr *check_argument(gr_compiler *c, const gr_syntax *item,
                                       const gr_param *param) {
    const grue_expr *expr = gr_check(c, item, param->type);
    if (expr && gr_is_none(expr) && param->fallback && gr_is_none(param->fallback)) return expr;
    return gr_fit(c, item, expr, param->type);
}

bool gr_check_arguments(gr_compiler *c, const gr_syntax *call, gr_routine *routine,
                        const grue_expr **args) {
    uint32_t flags = routine->fact   ? routine->fact->flags
                     : routine->verb ? routine->verb->flags
                                     : 0;
    if (flags & GRUE_FOR_SCRIPTS && !c->scripted) {
        gr_fail(c, call->at, "scripts-only", "'%s' is only for scripts and expectations",
                routine->name.text);
        return false;
    }
    const gr_syntax *given[GRUE_MAX_PARAMS] = {0};
    if (!gr_routine_ready(c, routine, call->at) || !match_arguments(c, call, routine, given))
        return false;
    bool complete = true;
    for (int32_t i = 0; i < routine->count; i++) {
        const gr_param *param = &routine->params[i];
        args[i] = given[i] ? check_argument(c, given[i], param) : param->fallback;
        if (!args[i] && !given[i])
            gr_fail(c, call->at, "bad-argument", "'%s' needs '%s', which is %s", routine->name.text,
                    param->name, gr_type_phrase(c, param->type).text);
        if (!args[i]) complete = false;
    }
    return complete;
}
