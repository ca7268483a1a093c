/* The section `measures`. */
#include "measures.h"

#include "rules.h"

typedef struct measure {
    const grue_node *source, *rate, *time, *count, *share;
    const grue_expr *is, *value;
    const char *by, *option;
    grue_value at_least, at_most;
    int32_t seeds;
    gr_matcher matcher; /* derived */
} measure;

typedef struct measures {
    grue_list measures;
} measures;

static const grue_node *events_of(const measure *m) {
    return m->rate ? m->rate : m->time ? m->time : m->count ? m->count : m->share;
}

static double bound(const grue_value *value, double otherwise) {
    return value->type == GRUE_VALUE_NUMBER ? value->number : otherwise;
}

static const char *fault_of(const measure *m) {
    bool bounded = m->at_least.type || m->at_most.type;
    if (!!m->rate + !!m->time + !!m->count + !!m->share + !!m->is + !!m->value != 1)
        return "a measure needs exactly one of `rate`, `time`, `count`, `share`, `is` and `value`";
    if (!m->share != !m->by) return "`share` and `by` go together";
    if (m->option && !m->by) return "`option` goes with `share`";
    if ((m->at_least.type && m->at_least.type != GRUE_VALUE_NUMBER) ||
        (m->at_most.type && m->at_most.type != GRUE_VALUE_NUMBER))
        return "`at_least` and `at_most` take a number, such as 40% or 2s";
    if (bounded && m->share && !m->option) return "to test a `share`, name one `option`";
    if (!bounded && grue_node_get(m->source, "seeds"))
        return "`seeds` goes with `at_least` or `at_most`";
    if ((m->rate || m->is || m->share) && fmax(bound(&m->at_least, 0), bound(&m->at_most, 0)) > 1)
        return "a share is at most 100%: write 40% or 0.4";
    return bound(&m->at_least, -INFINITY) > bound(&m->at_most, INFINITY)
               ? "`at_least` is more than `at_most`"
               : NULL;
}

static void check_measure(grue_loader *loader, void *record, const grue_node *node) {
    const char *fault = fault_of(record);
    if (fault) grue_loader_report(loader, GRUE_SEVERITY_ERROR, node, "bad-measure", "%s", fault);
}

#define F(member, kind) FIELD(measure, member, kind)
static const grue_field measure_fields[] = {
    {NULL, GRUE_FIELD_SOURCE, offsetof(measure, source)},
    {F(rate, NODE), "The share of runs in which an event matches these keys."},
    {F(time, NODE), "When an event first matches these keys, over the runs in which one does."},
    {F(count, NODE), "How many events of a run match these keys."},
    {F(share, NODE), "How the events that match these keys divide among the values of `by`."},
    {F(is, EXPR), "The share of runs at whose end this holds.", .flags = GRUE_SCRIPTED,
     .of = "bool"},
    {F(value, EXPR), "The mean of this at the end.", .flags = GRUE_SCRIPTED, .of = "number"},
    {F(by, TEXT), "The key that divides a `share`, such as action."},
    {F(option, TEXT), "The one value of `by` to report."},
    {F(at_least, VALUE), "`grue test` fails if the measure is lower.", .of = "any"},
    {F(at_most, VALUE), "`grue test` fails if the measure is higher.", .of = "any"},
    {F(seeds, INT), "How many runs that test takes.", "100", .min = 1, .max = 100000},
};
#undef F
static const grue_type measure_type = {TYPE("measure", measure, measure_fields),
                                       .check = check_measure};

static const grue_field top_fields[] = {
    {FIELD(measures, measures, RECORD),
     "What `grue sweep`, `diff` and `test` find over many seeds.", .flags = GRUE_MAP,
     .type = &measure_type}};
static const grue_type top_type = {TYPE("measures", measures, top_fields)};

/* A matcher of `by: option` refuses a key or a name that the events never have. */
static void check_division(grue_loader *loader, const measure *m) {
    const grue_node *by = grue_node_get(m->source, "by");
    const grue_node *option = grue_node_get(m->source, "option");
    const grue_node *event = grue_node_get(m->share, "event");
    grue_node *keys = grue_loader_map(loader, grue_node_source(by));
    gr_matcher unused;
    if (event) grue_loader_put(loader, keys, "event", event);
    grue_loader_put(loader, keys, m->by, option);
    if (keys) gr_matcher_compile(loader, keys, &unused);
}

static void link_measures(grue_loader *loader) {
    const measures *all = grue_loader_part(loader, "", &top_type);
    for (int32_t i = 0; i < all->measures.count; i++) {
        measure *m = AT(all->measures, measure, i);
        if (events_of(m)) gr_matcher_compile(loader, events_of(m), &m->matcher);
        if (m->option) check_division(loader, m);
    }
}

grue_status gr_arena_add_measures(grue_schema *schema) {
    grue_status status = grue_schema_add_fields(schema, "", &top_type);
    return status ? status : grue_schema_add_check(schema, link_measures);
}

static const measure *measure_at(const grue_pack *pack, int32_t index, const char **name) {
    const measures *all = pack ? grue_pack_part(pack, "", &top_type) : NULL;
    if (!all || index < 0 || index >= all->measures.count) return NULL;
    if (name) *name = all->measures.keys[index];
    return AT(all->measures, const measure, index);
}

grue_status grue_pack_measure(const grue_pack *pack, int32_t index, grue_measure_info *out,
                              size_t size) {
    if (!pack) return GRUE_ERROR_ARGUMENT;
    const char *name = NULL;
    const measure *m = measure_at(pack, index, &name);
    if (!m) return GRUE_ERROR_NOT_FOUND;
    grue_measure_info ours = {.name = name,
                              .source = grue_node_source(m->source),
                              .kind = m->time    ? GRUE_MEASURE_TIME
                                      : m->count ? GRUE_MEASURE_COUNT
                                      : m->share ? GRUE_MEASURE_SHARE
                                      : m->value ? GRUE_MEASURE_VALUE
                                                 : GRUE_MEASURE_RATE,
                              .value = m->is ? m->is : m->value,
                              .by = m->by,
                              .option = m->option,
                              .at_least = bound(&m->at_least, -INFINITY),
                              .at_most = bound(&m->at_most, INFINITY),
                              .seeds = m->seeds};
    return grue_sized_give(out, size, &ours, sizeof ours);
}

bool grue_measure_matches(const grue_pack *pack, int32_t index, const grue_arena_record *record) {
    const measure *m = measure_at(pack, index, NULL);
    return m && record && !record->detail && events_of(m) && gr_matcher_holds(&m->matcher, record);
}
