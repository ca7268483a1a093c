/* Settings: keys that content adds to creatures and actors. Each entry gets a row of values, one
 * for each setting, which stay zero where it gives none. */
#include "content/language/compiler.h"

#include <math.h>
#include <stdio.h>

/* In the `kind` of a none: it was written, and so hides the creature's value or the default. */
enum { WRITTEN_NONE = 1 };

static bool read_bound(gr_compiler *c, const grue_node *node, gr_value_type type, double *bound) {
    grue_value value;
    if (!node) return true;
    if (type.type != GRUE_VALUE_NUMBER) {
        gr_compiler_read(c, node);
        gr_fail(c, 0, "wrong-type", "only a number can have a min or a max");
        return false;
    }
    if (!gr_compile_constant(c, node, type, &value)) return false;
    *bound = value.number;
    return true;
}

static bool read_setting(gr_compiler *c, const grue_node *key, const grue_node *entry,
                         gr_setting_info *setting) {
    if (!gr_name_is_free(c, key)) return false;
    grue_id taken = gr_find_name(c, c->language->kinds.values, gr_word_of(c->text));
    /* A user's variable may hide a stock setting: each file then reads its own. */
    if (taken >= 0 && !gr_node_is_stock(key)) {
        gr_fail_taken(c, key, "settings",
                      c->language->variables[taken].stat ? "stats" : "variables");
        return false;
    }
    if (!gr_declared_type(c, key, entry, &setting->type) ||
        !read_bound(c, gr_declared(entry, "min"), setting->type, &setting->min) ||
        !read_bound(c, gr_declared(entry, "max"), setting->type, &setting->max))
        return false;
    setting->fallback = gr_type_zero(setting->type);
    gr_compiler_read(c, key);
    if (setting->min > setting->max)
        gr_fail(c, 0, "out-of-range", "the min of '%s' is above its max", c->text);
    else if (!gr_declared(entry, "default") && (setting->min > 0 || setting->max < 0))
        gr_fail(c, 0, "missing-key", "'%s' needs a default, since 0 is outside its range", c->text);
    else
        return true;
    return false;
}

static bool is_roll(const grue_node *node) {
    return grue_node_text(node) && strstr(grue_node_text(node), "..");
}

/* Expressions that read a setting need to know that it may roll before its values are decoded. */
static void find_rolls(gr_compiler *c, const grue_node *section) {
    for (int32_t i = 0; i < grue_node_count(section); i++) {
        const grue_node *entry = grue_node_item(section, i);
        for (int32_t k = 0; grue_node_type_of(entry) == GRUE_NODE_MAP && k < grue_node_count(entry);
             k++) {
            if (!is_roll(grue_node_item(entry, k))) continue;
            gr_word name = gr_word_of(grue_node_text(grue_node_key(entry, k)));
            grue_id id = gr_find_name(c, c->language->kinds.settings, name);
            if (id >= 0 && c->language->settings[id].type.type != GRUE_VALUE_GOAL)
                c->language->settings[id].rolled = true;
        }
    }
}

static grue_id id_at(const gr_compiler *c, const grue_node *section, int32_t index) {
    gr_word name = gr_word_of(grue_node_text(grue_node_key(section, index)));
    return gr_find_name(c, c->language->kinds.settings, name);
}

bool gr_declare_settings(gr_compiler *c) {
    gr_language *language = c->language;
    const grue_node *section = gr_section(c, "settings");
    int32_t count = gr_count_names(c, language->kinds.settings);
    grue_field *fields = gr_keep(c, (size_t)count, sizeof *fields);
    language->settings = gr_keep(c, (size_t)count, sizeof(gr_setting_info));
    if (!fields || !language->settings) return false;
    for (int32_t i = 0; i < grue_node_count(section); i++) {
        const grue_node *entry = grue_node_item(section, i);
        grue_id id = id_at(c, section, i);
        if (id < 0) return false;
        gr_setting_info *setting = &language->settings[id];
        *setting = (gr_setting_info){
            .name = grue_pack_name(c->pack, "settings", id), .min = -INFINITY, .max = INFINITY};
        setting->broken = !read_setting(c, grue_node_key(section, i), entry, setting);
        setting->rolled =
            setting->type.type != GRUE_VALUE_GOAL && is_roll(gr_declared(entry, "default"));
        setting->type_name = gr_keep_word(c, gr_word_of(gr_type_name(c, setting->type)));
        if (!setting->type_name) return false;
        const char *help = grue_node_text(gr_declared(entry, "help"));
        fields[id] = (grue_field){setting->name, GRUE_FIELD_VALUE, (size_t)id * sizeof(grue_value),
                                  help ? help : "A setting", .of = setting->type_name};
    }
    language->setting_count = count;
    language->settings_type =
        (grue_type){"settings", (size_t)count * sizeof(grue_value), fields, count};
    find_rolls(c, gr_section(c, "creatures"));
    find_rolls(c, gr_section(c, "actors"));
    return true;
}

static bool in_range(gr_compiler *c, const gr_setting_info *setting, const grue_expr *expr) {
    if (setting->type.type != GRUE_VALUE_NUMBER) return true;
    double low = expr->value.number, high = expr->op == GR_OP_ROLL ? expr->limit : low;
    if (low >= setting->min && high <= setting->max) return true;
    static const char *const units[] = {"", "m", "s", "deg", "%", "m/s", "deg/s"};
    double bound = low < setting->min ? setting->min : setting->max;
    char text[GRUE_NUMBER_TEXT];
    grue_format_number(text, setting->type.unit == GRUE_UNIT_SHARE ? bound * 100 : bound, 6);
    if (isnan(low))
        gr_fail(c, 0, "out-of-range", "'%s' does not give a number", expr->text);
    else
        gr_fail(c, 0, "out-of-range", "'%s' must be at %s %s%s", setting->name,
                low < setting->min ? "least" : "most", text, units[setting->type.unit]);
    return false;
}

static bool compile_plain(gr_compiler *c, const gr_setting_info *setting, const grue_node *node,
                          grue_value *value) {
    c->constant = true;
    const grue_expr *expr = gr_compile_node(c, node, setting->type);
    if (!expr) return false;
    gr_op op = (gr_op)(expr->op == GR_OP_LOCATE ? expr->args[0]->op : expr->op);
    if (op != GR_OP_CONSTANT && op != GR_OP_ROLL && op != GR_OP_ACTOR && op != GR_OP_MARK) {
        gr_fail(c, 0, "not-constant", "a setting is a constant or a plain roll, not '%s'",
                expr->text);
        return false;
    }
    *value = op == GR_OP_CONSTANT ? expr->value : gr_value_later(expr);
    return in_range(c, setting, expr);
}

bool gr_compile_setting(gr_compiler *c, grue_id id, const grue_node *node, grue_value *value) {
    const gr_setting_info *setting = &c->language->settings[id];
    if (setting->broken) return false;
    gr_compiler inner = *c;
    inner.setting = id;
    bool compiled = setting->type.type == GRUE_VALUE_GOAL
                        ? gr_compile_constant(&inner, node, setting->type, value)
                        : compile_plain(&inner, setting, node, value);
    if (compiled && value->type == GRUE_VALUE_NONE) value->kind = WRITTEN_NONE;
    return compiled;
}

void gr_compile_setting_defaults(gr_compiler *c) {
    const grue_node *section = gr_section(c, "settings");
    for (int32_t i = 0; i < grue_node_count(section); i++) {
        const grue_node *fallback = gr_declared(grue_node_item(section, i), "default");
        if (!fallback) continue;
        grue_id id = id_at(c, section, i);
        char path[200];
        snprintf(path, sizeof path, "settings.%s.default", c->language->settings[id].name);
        gr_compiler inner = gr_compiler_start(c->loader, &(gr_where){.path = path});
        gr_compile_setting(&inner, id, fallback, &c->language->settings[id].fallback);
    }
}

static const grue_value *own_setting(const gr_language *language, const gr_holders *holders,
                                     grue_id entry, grue_id setting) {
    if (!holders->settings || entry < 0 || entry >= holders->count) return NULL;
    const grue_value *value =
        &holders->settings[(size_t)entry * (size_t)language->setting_count + (size_t)setting];
    return value->type != GRUE_VALUE_NONE || value->kind == WRITTEN_NONE ? value : NULL;
}

const grue_value *gr_setting(const grue_pack *pack, grue_id setting, grue_id creature,
                             grue_id placement) {
    static const grue_value none = {0};
    const gr_language *language = gr_pack_language(pack);
    if (!language || setting < 0 || setting >= language->setting_count) return NULL;
    const grue_value *value = own_setting(language, &language->actors, placement, setting);
    if (!value) value = own_setting(language, &language->creatures, creature, setting);
    if (!value) value = &language->settings[setting].fallback;
    return value->type == GRUE_VALUE_NONE ? &none : value;
}
