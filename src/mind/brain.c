#include "mind/brain.h"

#include "content/language/tree.h"

/* ---- Rows ---- */

#define ROW_IDENTITY                                                                               \
    {NULL, GRUE_FIELD_SOURCE, offsetof(gr_row, source)}, {                                         \
        NULL, GRUE_FIELD_SITE, offsetof(gr_row, site)                                              \
    }
#define ROW_TESTS                                                                                  \
    {"behaviour",                                                                                  \
     GRUE_FIELD_NAME,                                                                              \
     offsetof(gr_row, behaviours),                                                                 \
     "Names by which it can be switched off.",                                                     \
     .flags = GRUE_LIST | GRUE_DECLARES,                                                           \
     .of = "behaviours"},                                                                          \
        {"when", GRUE_FIELD_EXPR, offsetof(gr_row, when), "What must hold.", .of = "bool"},        \
        {"chance", GRUE_FIELD_EXPR, offsetof(gr_row, chance),                                      \
         "The odds that it is taken when it applies.", .of = "share"},                             \
    {                                                                                              \
        "cooldown", GRUE_FIELD_EXPR, offsetof(gr_row, cooldown),                                   \
            "How long until it can be taken again.", .of = "time"                                  \
    }

static void check_chance(grue_loader *loader, const gr_row *row) {
    grue_value chance;
    if (row->chance && gr_expr_constant(row->chance, &chance) &&
        !(chance.number >= 0 && chance.number <= 1))
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, grue_node_get(row->source, "chance"),
                           "out-of-range", "`chance` must be from 0%% to 100%%");
}

static void check_row(grue_loader *loader, void *record, const grue_node *node) {
    (void)node;
    check_chance(loader, record);
}

static void check_rule(grue_loader *loader, void *record, const grue_node *node) {
    const gr_rule *rule = record;
    check_chance(loader, &rule->row);
    if (rule->row.events.count == 0 && !rule->row.when)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, node, "missing-key",
                           "a rule needs `event` or `when`");
    if (rule->to == GRUE_NONE && !rule->row.calls)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, node, "missing-key",
                           "a rule needs `to` or `do`");
}

static const grue_field rule_fields[] = {
    ROW_IDENTITY,
    {"event", GRUE_FIELD_NAME, offsetof(gr_row, events),
     "The events that it answers. Without any, it watches `when`.", .flags = GRUE_LIST,
     .of = "events"},
    ROW_TESTS,
    {"from", GRUE_FIELD_NAME, offsetof(gr_rule, from), "The only states in which it applies.",
     .flags = GRUE_LIST, .of = "states"},
    {"except", GRUE_FIELD_NAME, offsetof(gr_rule, except), "States in which it does not apply.",
     .flags = GRUE_LIST, .of = "states"},
    {"do", GRUE_FIELD_CALLS, offsetof(gr_row, calls), "What it does, before any change of state."},
    {"to", GRUE_FIELD_NAME, offsetof(gr_rule, to), "The state that it leads to.", .of = "states"},
};
static const grue_type rule_type = {GR_TYPE("rule", gr_rule, rule_fields), NULL, check_rule};

static const grue_field interrupt_fields[] = {
    ROW_IDENTITY,
    {"event", GRUE_FIELD_NAME, offsetof(gr_row, events), "The events that it answers.",
     .flags = GRUE_LIST | GRUE_REQUIRED, .of = "events"},
    ROW_TESTS,
    {"do", GRUE_FIELD_CALLS, offsetof(gr_row, calls),
     "What it does. Steps that take no time leave the goal running.", .flags = GRUE_REQUIRED},
    {"then", GRUE_FIELD_CHOICE, offsetof(gr_interrupt, then),
     "Whether `do` replaces the goal's subgoals, goes before them, or waits behind them.", "end",
     .of = "end|resume|queue"},
};
static const grue_type interrupt_type = {GR_TYPE("interrupt", gr_interrupt, interrupt_fields), NULL,
                                         check_row};

static const grue_field first_fields[] = {
    ROW_IDENTITY,
    ROW_TESTS,
    {"do", GRUE_FIELD_CALLS, offsetof(gr_row, calls), "What it does.", .flags = GRUE_REQUIRED},
};
static const grue_type first_type = {GR_TYPE("row", gr_row, first_fields), "do", check_row};

/* ---- Goals ---- */

static const grue_field goal_fields[] = {
    {NULL, GRUE_FIELD_SOURCE, offsetof(gr_goal, source)},
    {"steps", GRUE_FIELD_CALLS, offsetof(gr_goal, steps),
     "Subgoals that run in order; a failure drops the rest."},
    {"first", GRUE_FIELD_RECORD, offsetof(gr_goal, first),
     "Rows, of which it takes the first that passes and can run.", .flags = GRUE_LIST,
     .type = &first_type},
    {"recheck", GRUE_FIELD_BOOL, offsetof(gr_goal, recheck),
     "`first` keeps checking, and switches when another row should run."},
    {"while", GRUE_FIELD_EXPR, offsetof(gr_goal, while_), "It fails as soon as this does not hold.",
     .of = "bool"},
    {"timeout", GRUE_FIELD_EXPR, offsetof(gr_goal, timeout), "It fails after this long.",
     .of = "time"},
    {"interrupts", GRUE_FIELD_RECORD, offsetof(gr_goal, interrupts),
     "Answers to events that no inner goal has answered.", .flags = GRUE_LIST,
     .type = &interrupt_type},
};
const grue_type gr_goal_type = {GR_TYPE("goal", gr_goal, goal_fields), "steps"};

static void find_driver(grue_loader *loader, gr_goal *goal, const char *name) {
    const grue_schema *schema = gr_pack_schema(grue_loader_pack(loader));
    const char *found = goal->steps ? "steps" : NULL;
    goal->driver = &gr_steps_driver;
    const gr_goal_body *body = NULL;
    for (int32_t i = 0; (body = gr_schema_goal_body(schema, i)); i++) {
        const grue_node *node = grue_node_get(goal->source, body->key);
        if (grue_node_type_of(node) == GRUE_NODE_NULL) continue;
        if (found)
            grue_loader_report(loader, GRUE_SEVERITY_ERROR, node, "conflict",
                               "goal `%s` has both `%s` and `%s`; keep one, and call the other as "
                               "a goal of its own",
                               name, found, body->key);
        found = body->key;
        goal->driver = body->driver;
    }
    if (!found)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, goal->source, "missing-key",
                           "goal `%s` does nothing: it needs `steps`, or a chooser such as `first`",
                           name);
    if (goal->recheck && goal->driver != &gr_first_driver)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, grue_node_get(goal->source, "recheck"),
                           "conflict", "`recheck` applies only to `first`");
}

/* ---- Brains ---- */

static void need_instant(grue_loader *loader, const grue_calls *calls, const grue_node *state,
                         const char *key) {
    if (calls && !calls->instant)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, grue_node_get(state, key), "not-instant",
                           "`%s` can hold only steps that take no time; put the rest in `goal`",
                           key);
}

static void check_state(grue_loader *loader, void *record, const grue_node *node) {
    const gr_state *state = record;
    need_instant(loader, state->enter, node, "enter");
    need_instant(loader, state->leave, node, "leave");
}

static const grue_field state_fields[] = {
    {NULL, GRUE_FIELD_SOURCE, offsetof(gr_state, source)},
    {"goal", GRUE_FIELD_CALLS, offsetof(gr_state, goal),
     "What it does here, starting again whenever it ends."},
    {"enter", GRUE_FIELD_CALLS, offsetof(gr_state, enter), "Instant steps on the way in."},
    {"leave", GRUE_FIELD_CALLS, offsetof(gr_state, leave), "Instant steps on the way out."},
    {"rules", GRUE_FIELD_RECORD, offsetof(gr_state, rules),
     "Tried in order, after the brain's own.", .flags = GRUE_LIST, .type = &rule_type},
    {"senses", GRUE_FIELD_RECORD, offsetof(gr_state, senses),
     "How its senses differ here, in place of the brain's `senses`.", .type = &gr_acuity_type},
    {"down", GRUE_FIELD_BOOL, offsetof(gr_state, down),
     "It lies on the floor here. Only such a state's goal runs while it is dead or disabled."},
};
static const grue_type state_type = {GR_TYPE("state", gr_state, state_fields), NULL, check_state};

static const grue_field brain_fields[] = {
    {NULL, GRUE_FIELD_SOURCE, offsetof(gr_brain, source)},
    {"start", GRUE_FIELD_NAME, offsetof(gr_brain, start),
     "The state that it begins in; the first if not given.", .of = "states"},
    {"states", GRUE_FIELD_RECORD, offsetof(gr_brain, states), "Its states, by name.",
     .flags = GRUE_MAP | GRUE_DECLARES, .keys = "states", .type = &state_type},
    {"rules", GRUE_FIELD_RECORD, offsetof(gr_brain, rules), "Rules for every state, tried first.",
     .flags = GRUE_LIST, .type = &rule_type},
    {"senses", GRUE_FIELD_RECORD, offsetof(gr_brain, senses),
     "How its senses differ from the creature's.", .type = &gr_acuity_type},
};
const grue_type gr_brain_type = {GR_TYPE("brain", gr_brain, brain_fields)};

static void take_rules(gr_state *state, grue_id name, grue_list rules) {
    for (int32_t i = 0; i < rules.count; i++) {
        const gr_rule *rule = (const gr_rule *)rules.items + i;
        if (rule->from.count && !grue_list_holds(&rule->from, name)) continue;
        if (grue_list_holds(&rule->except, name)) continue;
        if (rule->row.events.count) {
            state->answers[state->answer_count++] = rule;
        } else if (rule->to != name || rule->row.calls) {
            state->watches[state->watch_count++] = rule;
            state->polled |= gr_must_poll(rule->row.when);
        }
    }
}

/* The first rule that leads to a state which the brain lacks. */
static const gr_rule *stray_rule(const gr_brain *brain, grue_list rules) {
    for (int32_t i = 0; i < rules.count; i++) {
        const gr_rule *rule = (const gr_rule *)rules.items + i;
        if (rule->to != GRUE_NONE && !gr_find_state(brain, rule->to)) return rule;
    }
    return NULL;
}

static const gr_rule *any_stray_rule(const gr_brain *brain) {
    const gr_rule *stray = stray_rule(brain, brain->rules);
    for (int32_t i = 0; !stray && i < brain->states.count; i++)
        stray = stray_rule(brain, ((const gr_state *)brain->states.items)[i].rules);
    return stray;
}

static bool answers_finds(const gr_state *state) {
    for (int32_t i = 0; i < state->answer_count; i++)
        if (grue_list_holds(&state->answers[i]->row.events, GRUE_EVENT_FOUND)) return true;
    return false;
}

/* Looking out for the fallen costs a query a step, which a brain that never answers is spared. */
static void spare_the_search(gr_brain *brain) {
    gr_state *states = (gr_state *)brain->states.items;
    for (int32_t i = 0; i < brain->states.count; i++)
        if (answers_finds(&states[i])) return;
    brain->senses.ignores_fallen = true;
    for (int32_t i = 0; i < brain->states.count; i++) states[i].senses.ignores_fallen = true;
}

static bool may_answer_finds(const gr_goal *goal) {
    for (int32_t i = 0; i < goal->interrupts.count; i++)
        if (grue_list_holds(&((const gr_interrupt *)goal->interrupts.items)[i].row.events,
                            GRUE_EVENT_FOUND))
            return true;
    return goal->driver->interrupt != NULL;
}

/* Every whole stock brain names its `start`, so a stock state that merely comes first is a trait's.
 */
static grue_id default_start(const gr_brain *brain) {
    const grue_node *first = grue_node_key(grue_node_get(brain->source, "states"), 0);
    return !first || gr_node_is_stock(first) ? GRUE_NONE : brain->states.key_ids[0];
}

static void index_brain(grue_loader *loader, gr_brain *brain) {
    if (!brain->states.items || brain->states.count == 0) return;
    if (brain->start == GRUE_NONE) brain->start = default_start(brain);
    brain->whole = gr_find_state(brain, brain->start) && !any_stray_rule(brain);
    for (int32_t i = 0; i < brain->states.count; i++) {
        gr_state *state = (gr_state *)brain->states.items + i;
        size_t most = (size_t)brain->rules.count + (size_t)state->rules.count;
        state->answers = grue_loader_alloc(loader, 2 * most * sizeof(void *));
        if (!state->answers) return;
        state->watches = state->answers + most;
        state->answer_count = state->watch_count = 0;
        take_rules(state, brain->states.key_ids[i], brain->rules);
        take_rules(state, brain->states.key_ids[i], state->rules);
        for (int32_t rule = 0; rule < state->answer_count; rule++)
            brain->events |= gr_event_bits(state->answers[rule]->row.events);
    }
}

/* A trait may lean on states that it lacks, so that is an error only in a brain that is used. */
static void need_whole(grue_loader *loader, const gr_brain *brains, grue_id id,
                       const grue_node *user) {
    if (id == GRUE_NONE || brains[id].whole) return;
    const grue_pack *pack = grue_loader_pack(loader);
    const char *name = grue_pack_name(pack, "brains", id);
    const gr_rule *stray = any_stray_rule(&brains[id]);
    const grue_node *place =
        stray ? grue_node_get(stray->row.source, "to") : grue_node_get(brains[id].source, "start");
    if (!place || gr_node_is_stock(place)) place = grue_node_get(user, "brain");
    if (brains[id].states.count == 0) {
        grue_loader_report(
            loader, GRUE_SEVERITY_ERROR, place, "trait",
            "brain `%s` has no states; if it is a trait, mix it into one that has with `extends`",
            name);
    } else if (brains[id].start == GRUE_NONE) {
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, place, "trait",
                           "brain `%s` is a trait; mix it into a whole brain with `extends`, or "
                           "give it a `start`",
                           name);
    } else {
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, place, "unknown-name",
                           "brain `%s` has no state `%s`", name,
                           grue_pack_name(pack, "states", stray ? stray->to : brains[id].start));
    }
}

static void check(grue_loader *loader) {
    const grue_pack *pack = grue_loader_pack(loader);
    gr_sections sections = gr_sections_of(pack);
    gr_goal *goals = grue_loader_part(loader, "goals", &gr_goal_type);
    bool goals_heed_finds = false;
    for (grue_id id = 0; id < grue_pack_count(pack, "goals"); id++) {
        find_driver(loader, &goals[id], grue_pack_name(pack, "goals", id));
        gr_find_reflex(&goals[id]);
        goals_heed_finds |= may_answer_finds(&goals[id]);
    }
    gr_brain *brains = grue_loader_part(loader, "brains", &gr_brain_type);
    for (grue_id id = 0; id < sections.brain_count; id++) {
        index_brain(loader, &brains[id]);
        if (!goals_heed_finds) spare_the_search(&brains[id]);
    }
    for (grue_id id = 0; id < sections.creature_count; id++)
        need_whole(loader, brains, sections.creatures[id].brain, sections.creatures[id].source);
    for (grue_id id = 0; id < sections.placement_count; id++)
        need_whole(loader, brains, sections.placements[id].brain, sections.placements[id].source);
}

grue_status gr_brains_describe(grue_schema *schema) {
    grue_status status = grue_schema_add_fields(schema, "brains", &gr_brain_type);
    if (!status) status = grue_schema_add_fields(schema, "goals", &gr_goal_type);
    if (!status) status = grue_schema_add_goal_body(schema, "first", &gr_first_driver);
    if (!status) status = grue_schema_add_check(schema, check);
    return status ? status : grue_schema_add_check(schema, gr_lint_minds);
}
