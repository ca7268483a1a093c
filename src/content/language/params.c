/* The parameters of goals and outputs: `{move: action, within: distance = 3m, dash: 2m}`. */
#include "content/language/compiler.h"

static bool read_param(gr_compiler *c, const grue_node *node, gr_param *param,
                       gr_default *written) {
    gr_compiler_read(c, node);
    gr_word word = {c->text, gr_identifier_length(c->text)};
    const char *rest = c->text + word.length + strspn(c->text + word.length, " \t");
    if (word.length && *rest == '=') {
        *written = (gr_default){.node = node, .start = (int32_t)(rest + 1 - c->text)};
        return gr_read_type(c, node, word, &param->type);
    }
    bool literal =
        gr_word_is(word, "true") || gr_word_is(word, "false") || gr_word_is(word, "forever");
    if (word.length && !*rest && !literal) return gr_read_type(c, node, word, &param->type);
    if (grue_node_type_of(node) == GRUE_NODE_MAP) {
        gr_fail(c, 0, "wrong-type", "a parameter is a type, 'type = default', or a default alone");
        return false;
    }
    written->node = node;
    return gr_infer_type(c, node, &param->type);
}

static bool read_params(gr_compiler *c, const grue_node *params, gr_routine *routine) {
    /* The decoder reports `params` that is not a map. */
    int32_t count = grue_node_type_of(params) == GRUE_NODE_MAP ? grue_node_count(params) : 0;
    if (!count) return true;
    routine->params = gr_keep(c, (size_t)count, sizeof(gr_param));
    routine->defaults = gr_keep(c, (size_t)count, sizeof(gr_default));
    if (!routine->params || !routine->defaults) return false;
    routine->count = count;
    for (int32_t i = 0; i < count; i++) {
        const grue_node *key = grue_node_key(params, i);
        routine->params[i].name = grue_node_text(key);
        if (!gr_name_is_free(c, key) ||
            !read_param(c, grue_node_item(params, i), &routine->params[i], &routine->defaults[i]))
            routine->typed = false;
    }
    if (count > GRUE_MAX_PARAMS) {
        gr_compiler_read(c, grue_node_key(params, GRUE_MAX_PARAMS));
        gr_fail(c, 0, "limit", "'%s' has more than %d parameters", routine->name.text,
                GRUE_MAX_PARAMS);
        routine->typed = false;
    }
    if (!routine->typed) routine->progress = GR_BROKEN;
    return true;
}

bool gr_declare_params(gr_compiler *c, const char *section, gr_routines *routines) {
    int32_t kind = grue_pack_kind(c->pack, section);
    routines->count = gr_count_names(c, kind);
    routines->items = gr_keep(c, (size_t)routines->count, sizeof(gr_routine));
    if (!routines->items) return false;
    for (grue_id id = 0; id < routines->count; id++) {
        routines->items[id].name = gr_word_of(grue_pack_name(c->pack, section, id));
        routines->items[id].typed = true;
    }
    const grue_node *entries = gr_section(c, section);
    for (int32_t i = 0; i < grue_node_count(entries); i++) {
        grue_id id = gr_find_name(c, kind, gr_word_of(grue_node_text(grue_node_key(entries, i))));
        const grue_node *params = gr_declared(grue_node_item(entries, i), "params");
        if (id >= 0 && !read_params(c, params, &routines->items[id])) return false;
    }
    return true;
}
