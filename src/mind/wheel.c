#include "mind/wheel.h"

#include "mind/choose.h"
#include "mind/modules.h"

typedef struct choice {
    grue_id goal, option;
} choice;

typedef struct wheels {
    gr_table choices; /* oldest first */
    const gr_wheel *defs;
} wheels;

static wheels *wheels_of(const grue_world *world) { return world->states[GR_MODULE_WHEEL]; }

const gr_wheel *gr_wheel_of(const grue_world *world, grue_id goal) {
    const gr_wheel *wheel = &wheels_of(world)->defs[goal];
    return wheel->source ? wheel : NULL;
}

static const choice *choices_of(const gr_context *context, int32_t *count) {
    *count = 0;
    return context->slot == GR_NOBODY
               ? NULL
               : gr_list(&wheels_of(context->world)->choices, context->slot, count);
}

/* How many times running the option has been chosen, on that goal's wheel or with GRUE_NONE on any.
 */
static int32_t streak(const gr_context *context, grue_id goal, grue_id option) {
    int32_t count = 0;
    int32_t run = 0;
    const choice *choices = choices_of(context, &count);
    while (--count >= 0) {
        if (goal != GRUE_NONE && choices[count].goal != goal) continue;
        if (choices[count].option != option) break;
        run++;
    }
    return run;
}

/* ---- Weighing ---- */

typedef struct weighing {
    gr_think *think;
    const gr_wheel *wheel;
    double *weights;
    bool faulty;
} weighing;

static double weigh(weighing *self, const grue_expr *expr) {
    double weight = gr_weigh(self->think, expr);
    if (weight >= 0 && isfinite(weight)) return weight;
    self->faulty = true;
    grue_trace *trace = gr_trace(self->think->context.lane, GRUE_TRACE_EVENTS,
                                 self->think->context.slot, "error", NULL);
    if (trace) trace->source = gr_expr_source(expr);
    gr_trace_text(trace, "reason", "a weight is negative or not finite");
    gr_trace_text(trace, "term", gr_expr_text(expr));
    return 0;
}

static bool fits(weighing *self, const gr_weights *row, const char *table) {
    bool holds = gr_test(self->think, row->when);
    grue_trace *trace = gr_trace(self->think->context.lane, GRUE_TRACE_DECISIONS,
                                 self->think->context.slot, "row", row->source);
    gr_trace_text(trace, "of", table);
    gr_trace_text(trace, "reason", holds ? NULL : "its `when` does not hold");
    return holds;
}

static void apply(weighing *self, const gr_weights *row, bool multiply) {
    for (int32_t i = 0; i < row->numbers.count; i++) {
        double *weight = &self->weights[gr_option_index(self->wheel, row->numbers.key_ids[i])];
        double number = weigh(self, ((const grue_expr *const *)row->numbers.items)[i]);
        *weight = multiply ? *weight * number : number;
    }
}

static const gr_option *option_at(const gr_wheel *wheel, int32_t index) {
    return (const gr_option *)wheel->options.items + index;
}

static void apply_tables(weighing *self) {
    const gr_wheel *wheel = self->wheel;
    for (int32_t i = 0; i < wheel->options.count; i++) {
        const grue_expr *own = option_at(wheel, i)->weight;
        self->weights[i] = own ? weigh(self, own) : wheel->table.count == 0;
    }
    for (int32_t i = 0; i < wheel->table.count; i++) {
        const gr_weights *row = (const gr_weights *)wheel->table.items + i;
        if (!fits(self, row, "table")) continue;
        apply(self, row, false);
        break;
    }
    for (int32_t i = 0; i < wheel->adjust.count; i++) {
        const gr_weights *row = (const gr_weights *)wheel->adjust.items + i;
        if (fits(self, row, "adjust")) apply(self, row, true);
    }
}

double gr_weigh_wheel(gr_think *think, grue_id goal, double weights[GR_MAX_OPTIONS]) {
    const gr_wheel *wheel = &wheels_of(think->context.world)->defs[goal];
    weighing self = {think, wheel, weights, false};
    apply_tables(&self);
    double total = 0;
    for (int32_t i = 0; i < wheel->options.count; i++) {
        const gr_option *option = option_at(wheel, i);
        const char *objection =
            weights[i] > 0 ? gr_row_objection(think, &option->row, true) : "its weight is 0";
        int32_t run = option->repeat && !objection
                          ? streak(&think->context, goal, wheel->options.key_ids[i])
                          : 0;
        double penalty = run ? weigh(&self, option->repeat) : 1;
        while (run-- > 0) weights[i] *= penalty;
        if (objection) weights[i] = 0;
        total += weights[i];
        gr_trace_number(
            gr_trace_option(think, option->row.source, wheel->options.keys[i], objection), "weight",
            weights[i]);
    }
    return self.faulty || !isfinite(total) ? -1 : total;
}

/* ---- Spinning ---- */

static void remember(gr_context *context, choice made) {
    gr_table *table = &wheels_of(context->world)->choices;
    if (gr_list_count(table, context->slot) == GR_KEPT_CHOICES)
        gr_list_remove(table, context->slot, 0);
    choice *added = gr_list_add(table, context->slot);
    if (added) *added = made;
    context->lane->failed |= !added;
}

/* The last slice takes whatever rounding leaves over. */
static int32_t slice_at(const double *weights, int32_t count, double point) {
    int32_t chosen = 0;
    for (int32_t i = 0; i < count && point >= 0; i++) {
        if (weights[i] > 0) chosen = i;
        point -= weights[i];
    }
    return chosen;
}

static grue_result spin(grue_context *context, grue_value *values) {
    (void)values;
    gr_think *think = gr_think_of(context);
    const gr_call *call = gr_call_at(think, think->at);
    const gr_wheel *wheel = gr_wheel_of(think->context.world, call->id);
    double weights[GR_MAX_OPTIONS] = {0};
    double total = gr_weigh_wheel(think, call->id, weights);
    if (total < 0) return grue_goal_fail(context, "a weight is negative or not finite");
    if (total == 0) return grue_goal_fail(context, "every option has a weight of 0 or cannot run");
    double roll = grue_random_unit(context->random);
    int32_t chosen = slice_at(weights, wheel->options.count, roll * total);
    const gr_row *row = &option_at(wheel, chosen)->row;
    grue_trace *trace =
        gr_trace_choice(think, row->source, call->name, wheel->options.keys[chosen]);
    gr_trace_number(trace, "odds", weights[chosen] / total);
    gr_trace_number(trace, "roll", roll);
    gr_row_taken(think, row);
    remember(&think->context, (choice){call->id, wheel->options.key_ids[chosen]});
    return grue_goal_push(context, row->calls, GRUE_QUEUE_BACK)
               ? grue_goal_fail(context, "too many goals at once")
               : GRUE_RUNNING;
}

const grue_verb gr_wheel_driver = {"wheel()", "Spins the wheel, and runs the option that comes up.",
                                   spin};

/* ---- The module ---- */

static void read_chose(grue_context *context, const grue_value *args, grue_value *out) {
    int32_t count = 0;
    const choice *choices = choices_of(gr_context_of(context), &count);
    for (int32_t ago = 1; ago <= count && ago <= args[1].number; ago++)
        if (choices[count - ago].option == gr_name_of(args)) out->number = 1;
}

static void read_last(grue_context *context, const grue_value *args, grue_value *out) {
    (void)args;
    int32_t count = 0;
    const choice *choices = choices_of(gr_context_of(context), &count);
    gr_give_name(out, choices ? choices[count - 1].option : GRUE_NONE);
}

static void read_streak(grue_context *context, const grue_value *args, grue_value *out) {
    out->number = streak(gr_context_of(context), GRUE_NONE, gr_name_of(args));
}

static const grue_fact facts[] = {
    {"last_choice -> option", "What my last spin of any wheel chose.", read_last},
    {"chose(option: option, among: number = 1) -> bool",
     "Whether I chose it in my last so many spins, up to 8.", read_chose},
    {"streak(option: option) -> number", "How many times running I have just chosen it, up to 8.",
     read_streak},
};

static grue_status describe(grue_schema *schema) {
    grue_status status = gr_wheel_describe(schema);
    return status ? status : grue_schema_add_facts(schema, facts, GR_COUNT(facts));
}

static grue_status bind(grue_world *world) {
    wheels_of(world)->defs = grue_pack_part(world->pack, "goals", &gr_wheel_part);
    return GRUE_OK;
}

static const gr_column choice_columns[] = {GR_COLUMN(choice, goal, GR_KEY, "goals"),
                                           GR_COLUMN(choice, option, GR_KEY, "options")};
static const gr_table_def tables[] = {GR_TABLE(wheels, choices, GR_LISTS, choice, choice_columns)};

const gr_module gr_wheel_module = {.size = sizeof(wheels),
                                   .tables = tables,
                                   .table_count = GR_COUNT(tables),
                                   .describe = describe,
                                   .bind = bind};
