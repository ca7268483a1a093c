/* Matchers: the keys after `see`, `never` and `on`. */
#include "rules.h"

/* Reads a number and its unit, if any, into metres, seconds or degrees. Returns what is left. */
static const char *read_quantity(const grue_pack *pack, const char *text, double *number) {
    double round = seconds_of(grue_pack_round(pack));
    const struct {
        const char *name;
        double scale;
    } units[] = {{"turns", round}, {"turn", round}, {"min", 60}, {"ms", 0.001},
                 {"deg", 1},       {"m", 1},        {"s", 1},    {"%", 0.01}};
    const char *dots = strstr(text, "..");
    size_t used = grue_parse_number(text, dots ? (size_t)(dots - text) : strlen(text), number);
    if (used == 0) return NULL;
    text += used + strspn(text + used, " ");
    for (int32_t i = 0; i < COUNT(units); i++) {
        size_t length = strlen(units[i].name);
        if (strncmp(text, units[i].name, length) != 0) continue;
        *number *= units[i].scale;
        return text + length + strspn(text + length, " ");
    }
    return text;
}

static gr_wanted read_wanted(const grue_pack *pack, const char *text) {
    gr_wanted wanted = {text};
    const char *rest = read_quantity(pack, text, &wanted.low);
    wanted.high = wanted.low;
    if (rest && strncmp(rest, "..", 2) == 0)
        rest = read_quantity(pack, rest + 2 + strspn(rest + 2, " "), &wanted.high);
    wanted.numeric = rest && !*rest && wanted.low <= wanted.high;
    return wanted;
}

/* A key's value is one scalar, or a list of which any may match. */
static int32_t choice_count(const grue_node *value) {
    return grue_node_type_of(value) == GRUE_NODE_LIST ? grue_node_count(value) : 1;
}

static const grue_node *choice(const grue_node *value, int32_t index) {
    return grue_node_type_of(value) == GRUE_NODE_LIST ? grue_node_item(value, index) : value;
}

static bool is_plain(grue_loader *loader, const grue_node *key, const grue_node *value) {
    bool plain = choice_count(value) > 0;
    for (int32_t i = 0; i < choice_count(value); i++)
        plain &= grue_node_text(choice(value, i)) != NULL;
    if (!plain)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, key, "wrong-type",
                           "`%s` takes a name, a number or a list of them", grue_node_text(key));
    return plain;
}

static void compile_term(grue_loader *loader, const char *event, const grue_node *key,
                         const grue_node *value, gr_term *term) {
    int32_t count = choice_count(value);
    gr_wanted *any = grue_loader_alloc(loader, (size_t)count * sizeof *any);
    if (!any) return;
    *term = (gr_term){grue_node_text(key), any, count};
    for (int32_t i = 0; i < count; i++) {
        any[i] = read_wanted(grue_loader_pack(loader), grue_node_text(choice(value, i)));
        if (strcmp(term->key, "event") != 0)
            gr_arena_check_term(loader, event, key, choice(value, i), &any[i]);
    }
}

void gr_matcher_compile(grue_loader *loader, const grue_node *node, gr_matcher *matcher) {
    int32_t count = grue_node_count(node);
    if (grue_node_type_of(node) != GRUE_NODE_MAP || count == 0) {
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, node, "wrong-type",
                           "expected the keys of an event, as in {actor: gus, event: state}");
        return;
    }
    gr_term *terms = grue_loader_alloc(loader, (size_t)count * sizeof *terms);
    if (!terms) return;
    const grue_node *events = grue_node_get(node, "event");
    const char *event = grue_node_text(events);
    for (int32_t i = 0; i < choice_count(events); i++) {
        const grue_node *name = choice(events, i);
        if (grue_node_text(name) && !gr_arena_check_event(loader, name)) event = NULL;
    }
    for (int32_t i = 0; i < count; i++) {
        const grue_node *key = grue_node_key(node, i), *value = grue_node_item(node, i);
        if (is_plain(loader, key, value)) compile_term(loader, event, key, value, &terms[i]);
    }
    *matcher = (gr_matcher){terms, count};
}

static bool is_wanted(const gr_wanted *wanted, const grue_arena_record_field *field) {
    /* The slack keeps 0.01 itself inside, whichever way the two numbers were rounded. */
    const double slack = GR_TOLERANCE + 1e-9;
    switch (field->type) {
    case GRUE_ARENA_RECORD_TEXT: return field->text && strcmp(field->text, wanted->text) == 0;
    case GRUE_ARENA_RECORD_BOOL:
        return strcmp(field->number != 0 ? "true" : "false", wanted->text) == 0;
    default:
        return wanted->numeric && field->number >= wanted->low - slack &&
               field->number <= wanted->high + slack;
    }
}

bool gr_term_holds(const gr_term *term, const grue_arena_record *record) {
    grue_arena_record_field own = {.type = GRUE_ARENA_RECORD_TEXT};
    const grue_arena_record_field *field = &own;
    if (strcmp(term->key, "event") == 0)
        own.text = record->event;
    else if (strcmp(term->key, "actor") == 0)
        own.text = record->actor;
    else
        field = grue_arena_record_get(record, term->key);
    for (int32_t i = 0; field && i < term->count; i++)
        if (is_wanted(&term->any[i], field)) return true;
    return false;
}

bool gr_matcher_holds(const gr_matcher *matcher, const grue_arena_record *record) {
    for (int32_t i = 0; i < matcher->count; i++)
        if (!gr_term_holds(&matcher->terms[i], record)) return false;
    return true;
}

void gr_matcher_append(const gr_matcher *matcher, char *text, size_t size) {
    for (int32_t i = 0; i < matcher->count; i++) {
        const gr_term *term = &matcher->terms[i];
        gr_text_append(text, size, "%s%s: ", i ? ", " : "{", term->key);
        for (int32_t j = 0; j < term->count; j++)
            gr_text_append(text, size, "%s%s", j ? " or " : "", term->any[j].text);
    }
    gr_text_append(text, size, "}");
}
