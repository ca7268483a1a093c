/* Warnings about the user's own states, rows and attacks that can never come into play. */
#include "mind/wheel.h"

#include <string.h>

static int line_of(const grue_node *node) { return (int)grue_node_source(node).line; }

/* ---- Rows ---- */

static bool may_be_hindered(const grue_calls *calls) {
    for (int32_t i = 0; calls && i < calls->count; i++) {
        const gr_call *call = &calls->items[i];
        if (call->kind == GR_CALL_VERB ? call->verb->hindrance != NULL
                                       : call->kind == GR_CALL_GOAL || call->kind == GR_CALL_VALUE)
            return true;
    }
    return false;
}

/* Whether `earlier` is sure to be taken whenever `later` could be. */
static bool covers(const gr_row *earlier, const gr_row *later) {
    for (int32_t i = 0; i < later->events.count; i++)
        if (!grue_list_holds(&earlier->events, ((const grue_id *)later->events.items)[i]))
            return false;
    return !earlier->chance && !earlier->cooldown && gr_expr_implies(later->when, earlier->when);
}

static void report_shadow(grue_loader *loader, const grue_node *row, const grue_node *by) {
    if (gr_node_is_stock(row)) return;
    bool elsewhere = strcmp(grue_node_source(row).file, grue_node_source(by).file) != 0;
    grue_loader_report(loader, GRUE_SEVERITY_WARNING, row, "shadowed",
                       "this row is shadowed by line %d%s%s, which always comes first", line_of(by),
                       elsewhere ? " of " : "", elsewhere ? grue_node_source(by).file : "");
}

/* Only so many earlier rows are tried, so that a huge table is still checked quickly. */
enum { LOOK_BACK = 256 };

static void lint_rows(grue_loader *loader, grue_list rows, size_t size) {
    for (int32_t i = 1; i < rows.count; i++) {
        const gr_row *later = (const void *)((const char *)rows.items + (size_t)i * size);
        for (int32_t j = 0; j < i && j < LOOK_BACK; j++) {
            const gr_row *earlier = (const void *)((const char *)rows.items + (size_t)j * size);
            if (may_be_hindered(earlier->calls) || !covers(earlier, later)) continue;
            report_shadow(loader, later->source, earlier->source);
            break;
        }
    }
}

static void lint_table(grue_loader *loader, grue_list table) {
    const gr_weights *rows = table.items;
    for (int32_t i = 1; i < table.count; i++) {
        int32_t j = 0;
        while (j < i && j < LOOK_BACK && !gr_expr_implies(rows[i].when, rows[j].when)) j++;
        if (j < i && j < LOOK_BACK) report_shadow(loader, rows[i].source, rows[j].source);
    }
}

/* A rule that applies in several states may be shadowed in only some, so those are left alone. */
static void lint_rules(grue_loader *loader, const gr_state *state, const gr_rule *const *rules,
                       int32_t count) {
    const gr_rule *own = state->rules.items;
    for (int32_t i = 1; i < count; i++) {
        bool is_own = false;
        for (int32_t j = 0; j < state->rules.count && !is_own; j++) is_own = rules[i] == &own[j];
        for (int32_t j = 0; is_own && j < i && j < LOOK_BACK; j++) {
            if (rules[j]->to == GRUE_NONE || !covers(&rules[j]->row, &rules[i]->row)) continue;
            report_shadow(loader, rules[i]->row.source, rules[j]->row.source);
            break;
        }
    }
}

/* ---- States ---- */

static void mark_reachable(const gr_brain *brain, bool *reached) {
    const gr_state *states = brain->states.items;
    reached[gr_find_state(brain, brain->start) - states] = true;
    for (bool more = true; more;) {
        more = false;
        for (int32_t i = 0; i < brain->states.count; i++) {
            for (int32_t j = 0; reached[i] && j < states[i].answer_count + states[i].watch_count;
                 j++) {
                const gr_rule *rule = j < states[i].answer_count
                                          ? states[i].answers[j]
                                          : states[i].watches[j - states[i].answer_count];
                const gr_state *to = gr_find_state(brain, rule->to);
                more |= to && !reached[to - states];
                if (to) reached[to - states] = true;
            }
        }
    }
}

static void lint_brain(grue_loader *loader, const gr_brain *brain, const char *name) {
    bool *reached = grue_loader_alloc(loader, (size_t)brain->states.count * sizeof *reached);
    if (!reached) return;
    mark_reachable(brain, reached);
    const grue_node *written = grue_node_get(brain->source, "states");
    for (int32_t i = 0; i < brain->states.count; i++) {
        const gr_state *state = (const gr_state *)brain->states.items + i;
        const grue_node *key = grue_node_key(written, i);
        if (!reached[i] && key && !gr_node_is_stock(key))
            grue_loader_report(
                loader, GRUE_SEVERITY_WARNING, key, "unreachable-state",
                "state `%s` is unreachable: no rule of brain `%s` leads to it from its start",
                brain->states.keys[i], name);
        lint_rules(loader, state, state->answers, state->answer_count);
        lint_rules(loader, state, state->watches, state->watch_count);
    }
}

static bool is_worn(const gr_sections *sections, grue_id brain) {
    for (grue_id id = 0; id < sections->creature_count; id++)
        if (sections->creatures[id].brain == brain) return true;
    for (grue_id id = 0; id < sections->placement_count; id++)
        if (sections->placements[id].brain == brain) return true;
    return false;
}

/* ---- Attacks ---- */

/* The argument of that name, if it is known at load. */
static bool constant_arg(const gr_call *call, const char *name, grue_value *value) {
    for (int32_t i = 0; i < call->arg_count; i++)
        if (strcmp(call->params[i].name, name) == 0)
            return call->args[i] && gr_expr_constant(call->args[i], value);
    return false;
}

static bool is_verb(const gr_call *call, const char *name) {
    return call->kind == GR_CALL_VERB && strcmp(call->name, name) == 0;
}

static void lint_attack(grue_loader *loader, const gr_sections *sections, const gr_call *move,
                        const gr_call *use) {
    grue_value distance;
    grue_value action;
    grue_value other;
    if (!constant_arg(move, is_verb(move, "approach") ? "within" : "distance", &distance)) return;
    if (!constant_arg(use, "action", &action) || action.type != GRUE_VALUE_NAME) return;
    if (!constant_arg(use, "aim", &other) || other.type || !constant_arg(use, "anyway", &other) ||
        other.number)
        return;
    const grue_action *def = &sections->actions[action.name];
    int32_t measure = constant_arg(move, "measure", &other) ? other.name : GRUE_BETWEEN_CENTRES;
    if (!(def->aim & GRUE_AIM_ENEMY) || def->measure != measure || distance.number <= def->range)
        return;
    char stops[GRUE_NUMBER_TEXT];
    char range[GRUE_NUMBER_TEXT];
    grue_loader_report_at(
        loader, GRUE_SEVERITY_WARNING, use->source, "out-of-reach",
        "`%s` has a range of %sm, but the `%s` before it stops at %sm, out of range",
        grue_pack_name(grue_loader_pack(loader), "actions", action.name),
        grue_format_number(range, def->range, 3), move->name,
        grue_format_number(stops, distance.number, 3));
}

static void lint_attacks(grue_loader *loader, const gr_sections *sections) {
    const grue_calls *calls = NULL;
    for (grue_id id = 0; id < grue_pack_count(grue_loader_pack(loader), "calls"); id++) {
        calls = gr_calls_by_id(grue_loader_pack(loader), id);
        for (int32_t i = 1; calls && i < calls->count; i++) {
            const gr_call *before = &calls->items[i - 1];
            if (is_verb(&calls->items[i], "use") &&
                (is_verb(before, "approach") || is_verb(before, "keep_distance")))
                lint_attack(loader, sections, before, &calls->items[i]);
        }
    }
}

void gr_lint_minds(grue_loader *loader) {
    if (!gr_loader_lints(loader)) return;
    const grue_pack *pack = grue_loader_pack(loader);
    gr_sections sections = gr_sections_of(pack);
    const gr_brain *brains = grue_pack_part(pack, "brains", &gr_brain_type);
    const gr_goal *goals = grue_pack_part(pack, "goals", &gr_goal_type);
    const gr_wheel *wheels = grue_pack_part(pack, "goals", &gr_wheel_part);
    for (grue_id id = 0; id < sections.brain_count; id++)
        if (brains[id].whole && is_worn(&sections, id))
            lint_brain(loader, &brains[id], grue_pack_name(pack, "brains", id));
    for (grue_id id = 0; id < grue_pack_count(pack, "goals"); id++) {
        lint_rows(loader, goals[id].first, sizeof(gr_row));
        lint_rows(loader, goals[id].interrupts, sizeof(gr_interrupt));
        lint_table(loader, wheels[id].table);
    }
    lint_attacks(loader, &sections);
}
