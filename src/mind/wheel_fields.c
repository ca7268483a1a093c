#include "mind/wheel.h"

static const grue_field option_fields[] = {
    {NULL, GRUE_FIELD_SOURCE, offsetof(gr_row, source)},
    {NULL, GRUE_FIELD_SITE, offsetof(gr_row, site)},
    {"do", GRUE_FIELD_CALLS, offsetof(gr_row, calls), "What it does.", .flags = GRUE_REQUIRED},
    {"when", GRUE_FIELD_EXPR, offsetof(gr_row, when), "It gets no slice unless this holds.",
     .of = "bool"},
    {"weight", GRUE_FIELD_EXPR, offsetof(gr_option, weight),
     "Its weight when the row of `table` gives none. Otherwise that is 0, or 1 if there is no "
     "table.",
     .of = "number"},
    {"cooldown", GRUE_FIELD_EXPR, offsetof(gr_row, cooldown),
     "Once chosen, it gets no slice for this long.", .of = "time"},
    {"repeat", GRUE_FIELD_EXPR, offsetof(gr_option, repeat),
     "Multiplies its weight once for each time running that it has just been chosen.",
     .of = "share"},
};
static const grue_type option_type = {GR_TYPE("option", gr_option, option_fields), "do"};

static const grue_field table_fields[] = {
    {NULL, GRUE_FIELD_SOURCE, offsetof(gr_weights, source)},
    {"when", GRUE_FIELD_EXPR, offsetof(gr_weights, when),
     "When this row fits; always if not given.", .of = "bool"},
    {"weights", GRUE_FIELD_EXPR, offsetof(gr_weights, numbers),
     "Each option's weight. They need not total 100.", .flags = GRUE_MAP | GRUE_REQUIRED,
     .of = "number", .keys = "options"},
};
static const grue_type table_type = {GR_TYPE("row of weights", gr_weights, table_fields)};

static const grue_field adjust_fields[] = {
    {NULL, GRUE_FIELD_SOURCE, offsetof(gr_weights, source)},
    {"when", GRUE_FIELD_EXPR, offsetof(gr_weights, when),
     "When this row fits; always if not given.", .of = "bool"},
    {"times", GRUE_FIELD_EXPR, offsetof(gr_weights, numbers),
     "What each option's weight is multiplied by.", .flags = GRUE_MAP | GRUE_REQUIRED,
     .of = "number", .keys = "options"},
};
static const grue_type adjust_type = {GR_TYPE("adjustment", gr_weights, adjust_fields)};

int32_t gr_option_index(const gr_wheel *wheel, grue_id option) {
    int32_t index = wheel->options.count;
    while (--index >= 0 && wheel->options.key_ids[index] != option) {
    }
    return index;
}

static void check_weight(grue_loader *loader, const grue_expr *weight) {
    grue_value value;
    if (weight && gr_expr_constant(weight, &value) &&
        !(value.number >= 0 && isfinite(value.number)))
        grue_loader_report_at(loader, GRUE_SEVERITY_ERROR, gr_expr_source(weight), "out-of-range",
                              "a weight must be a finite number, 0 or more, and `%s` is not",
                              gr_expr_text(weight));
}

/* A name that no wheel has is reported as any unknown name is; this is for another wheel's. */
static void check_rows(grue_loader *loader, const gr_wheel *wheel, grue_list rows,
                       const char *key) {
    for (int32_t i = 0; i < rows.count; i++) {
        const gr_weights *row = (const gr_weights *)rows.items + i;
        for (int32_t j = 0; j < row->numbers.count; j++) {
            check_weight(loader, ((const grue_expr *const *)row->numbers.items)[j]);
            if (gr_option_index(wheel, row->numbers.key_ids[j]) < 0)
                grue_loader_report(
                    loader, GRUE_SEVERITY_ERROR,
                    grue_node_get(grue_node_get(row->source, key), row->numbers.keys[j]),
                    "unknown-name", "this wheel has no option `%s`", row->numbers.keys[j]);
        }
    }
}

static void check_wheel(grue_loader *loader, const gr_wheel *wheel) {
    if (wheel->options.count == 0 || wheel->options.count > GR_MAX_OPTIONS)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, wheel->source, "out-of-range",
                           "a wheel has from 1 to %d options", GR_MAX_OPTIONS);
    for (int32_t i = 0; i < wheel->options.count; i++) {
        check_weight(loader, ((const gr_option *)wheel->options.items)[i].weight);
        check_weight(loader, ((const gr_option *)wheel->options.items)[i].repeat);
    }
    check_rows(loader, wheel, wheel->table, "weights");
    check_rows(loader, wheel, wheel->adjust, "times");
}

static const grue_field wheel_fields[] = {
    {NULL, GRUE_FIELD_SOURCE, offsetof(gr_wheel, source)},
    {"options", GRUE_FIELD_RECORD, offsetof(gr_wheel, options), "What it can choose, by name.",
     .flags = GRUE_MAP | GRUE_DECLARES | GRUE_REQUIRED, .keys = "options", .type = &option_type},
    {"table", GRUE_FIELD_RECORD, offsetof(gr_wheel, table),
     "The first row that fits gives the weights.", .flags = GRUE_LIST, .type = &table_type},
    {"adjust", GRUE_FIELD_RECORD, offsetof(gr_wheel, adjust),
     "Every row that fits multiplies them.", .flags = GRUE_LIST, .type = &adjust_type},
};
static const grue_type wheel_type = {GR_TYPE("wheel", gr_wheel, wheel_fields)};

static const grue_field part_fields[] = {
    {"wheel", GRUE_FIELD_RECORD, 0, "Options, of which it picks one by weighted odds.",
     .type = &wheel_type},
};
const grue_type gr_wheel_part = {GR_TYPE("goal", gr_wheel, part_fields)};

static void check(grue_loader *loader) {
    const gr_wheel *wheels = grue_loader_part(loader, "goals", &gr_wheel_part);
    for (grue_id id = 0; id < grue_pack_count(grue_loader_pack(loader), "goals"); id++)
        if (wheels[id].source) check_wheel(loader, &wheels[id]);
}

grue_status gr_wheel_describe(grue_schema *schema) {
    static const grue_kind options = {"options", "option", "The options of all wheels."};
    grue_status status = grue_schema_add_kind(schema, &options);
    if (!status) status = grue_schema_add_fields(schema, "goals", &gr_wheel_part);
    if (!status) status = grue_schema_add_goal_body(schema, "wheel", &gr_wheel_driver);
    return status ? status : grue_schema_add_check(schema, check);
}
