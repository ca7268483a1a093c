/* The end of a search: which plan it takes, the record of why, and the plan as it is kept. */
#include "mind/actions.h"
#include "mind/best.h"
#include "mind/choose.h"
#include "space/ask.h"

#define ARRIVED 0.1F
#define WELL_WITHIN 0.95 /* of a range */

static const gr_pick *option_at(const gr_search *search, int32_t index) {
    return GR_AT(&search->options, gr_pick, index);
}

/* ---- Picking ---- */

static double difficulty_of(const gr_search *search) {
    const grue_expr *own = search->def->difficulty;
    return own ? gr_eval_number(&search->think->context.base, own)
               : gr_turn_creature_of(search->world, search->slot)->difficulty;
}

/* Its rivals are the other options, or where it only picks a place, the other places. */
static gr_pick rival(const gr_search *search, int32_t index) {
    if (gr_best_acts(search->def)) return *option_at(search, index);
    const gr_stand *stand = gr_stand_of(search, index);
    return (gr_pick){-1, index, false, search->idle + stand->stay, stand->onward.moved};
}

static gr_pick pick_near(gr_search *search, gr_pick best, double usual) {
    double difficulty = difficulty_of(search);
    if (!(difficulty < 1) || !(best.score > usual + GR_TIE) || !isfinite(usual)) return best;
    double least = usual + gr_max(difficulty * (best.score - usual), 2 * GR_TIE) - GR_TIE;
    int32_t count = gr_best_acts(search->def) ? search->options.count : search->stands.count;
    int32_t near = 0;
    for (int32_t i = 0; i < count; i++) near += rival(search, i).score >= least;
    if (near < 2) return best;
    int32_t chosen = (int32_t)(grue_random_unit(search->think->context.base.random) * near);
    for (int32_t i = 0; i < count; i++)
        if (rival(search, i).score >= least && chosen-- == 0) return rival(search, i);
    return best;
}

static gr_pick pick_plan(gr_search *search, const gr_pick *idle) {
    gr_pick best = *idle;
    for (int32_t i = 0; i < search->options.count; i++)
        if (gr_pick_beats(option_at(search, i), &best)) best = *option_at(search, i);
    if (best.stand < 0) return best;
    return pick_near(search, best,
                     gr_best_acts(search->def) ? idle->score : rival(search, 0).score);
}

/* ---- With nothing in reach ---- */

typedef struct wish {
    int32_t figure;
    double reach, gap, worth;
} wish;

static double score_here(gr_search *search, int32_t action, int32_t figure) {
    gr_shot shot = {action, -1, figure, GRUE_NONE};
    gr_outcome_terms outcome;
    gr_consider(search, &(gr_pick){-1, 0}, &outcome);
    if (action >= 0) gr_shot_outcome(search, &shot, UINT64_C(1) << figure, NULL, &outcome);
    search->shot = action >= 0 ? &shot : NULL;
    double score = gr_score_part(search, GR_SHOT_PART) + gr_score_part(search, GR_MIXED_PART);
    search->shot = NULL;
    search->outcome = NULL;
    return score;
}

/* What it would most like to do to someone, less so for each turn that it would have to wait. */
static wish best_wish(gr_search *search) {
    const gr_view *view = &search->view;
    double idle = score_here(search, -1, -1);
    wish best = {-1};
    for (int32_t figure = 1; figure < view->figure_count; figure++) {
        double distance = gr_gap(search, view->figures[0].at, view->figures[figure].at);
        for (int32_t action = 0; action < view->action_count; action++) {
            wish next = {figure, gr_reach_for(search, action, figure)};
            if (next.reach < 0) continue;
            next.gap = gr_max(0, distance - next.reach);
            next.worth = (score_here(search, action, figure) - idle) /
                         gr_max(2, ceil(next.gap / view->move));
            if (next.worth > best.worth + GR_TIE ||
                (next.worth >= best.worth - GR_TIE && next.gap < best.gap))
                best = next;
        }
    }
    return best;
}

static bool may_advance(const gr_search *search, const gr_pick *pick) {
    const gr_shot *shot = gr_shot_of(search, pick->shot);
    return search->def->advance && !search->def->where && !search->useful &&
           !search->view.has_acted && search->view.move > 0 && (!shot || pick->stand == 0);
}

/* Adds the walk's corners and returns its length, or 0 if it has nowhere to go. */
static double advance(gr_search *search, gr_plan *plan) {
    wish best = best_wish(search);
    if (best.figure < 0) return 0;
    grue_vec3 to = search->view.figures[best.figure].at;
    if (!gr_grid(search->world)) {
        grue_vec3 *corner = GR_SEARCH_PUSH(search, &search->corners, grue_vec3);
        if (corner) *corner = to;
        /* In range with nothing to do means that something is in the way. */
        double distance = gr_gap(search, search->view.figures[0].at, to);
        double within = best.gap > 0 ? WELL_WITHIN * best.reach : distance / 2;
        plan->within = (float)gr_max(within, distance - search->view.move);
        return distance - plan->within;
    }
    bool whole;
    search->reads |= GR_WAY_TERMS;
    int32_t way = gr_way_toward(search, to, best.reach, search->view.move, &whole);
    if (way < 0) return 0;
    gr_add_corners(search, &search->onward, way);
    return gr_way_of(&search->onward, way)->moved;
}

/* ---- The record ---- */

static const char *action_name(const gr_search *search, const gr_shot *shot) {
    return grue_pack_name(search->world->pack, "actions", search->view.actions[shot->action]);
}

static const char *option_name(const gr_search *search, const gr_pick *pick) {
    const gr_shot *shot = gr_shot_of(search, pick->shot);
    return shot ? action_name(search, shot) : pick->moved > 0 ? "move" : "hold";
}

static void trace_plan(const gr_search *search, grue_trace *trace, const gr_pick *pick,
                       grue_vec3 at) {
    const gr_shot *shot = gr_shot_of(search, pick->shot);
    if (shot && shot->figure >= 0)
        gr_trace_actor(trace, "aim", search->view.figures[shot->figure].actor);
    else if (shot && shot->surface != GRUE_NONE)
        gr_trace_name(search->lane, trace, "aim", "surfaces", shot->surface);
    else if (shot)
        gr_trace_text(trace, "aim", "point");
    if (pick->stand < 0) return;
    gr_trace_number(trace, "moved", pick->moved);
    gr_trace_number(trace, "score", pick->score);
    gr_trace_value(trace, "at", gr_point(at));
    if (!shot) return;
    if (shot->figure < 0) gr_trace_value(trace, "aim", gr_point(shot->at));
    const gr_shot *bonus = gr_shot_of(search, gr_stand_of(search, pick->stand)->bonus);
    if (bonus && !search->reaches[shot->action].bonus)
        gr_trace_text(trace, "bonus", action_name(search, bonus));
}

static void trace_option(gr_search *search, const gr_pick *pick) {
    grue_vec3 at = {0};
    if (pick->stand >= 0) {
        grue_context *context = &search->think->context.base;
        grue_random before = *context->random;
        gr_outcome_terms outcome;
        gr_consider(search, pick, &outcome);
        (void)gr_weigh(search->think, search->def->score);
        *context->random = before;
        search->shot = NULL;
        search->outcome = NULL;
        at = gr_stand_of(search, pick->stand)->at;
    }
    const char *objection = pick->stand < 0 ? "no place in reach has it in range and view" : NULL;
    trace_plan(
        search,
        gr_trace_option(search->think, search->def->source, option_name(search, pick), objection),
        pick, at);
}

static bool has_shot(const gr_search *search, grue_id action) {
    for (int32_t i = 0; i < search->options.count; i++) {
        const gr_shot *shot = gr_shot_of(search, option_at(search, i)->shot);
        if (search->view.actions[shot->action] == action) return true;
    }
    return false;
}

static void trace_unused(gr_search *search, grue_list actions) {
    grue_list usable = {.items = search->view.actions, .count = search->view.action_count};
    grue_random *random = search->think->context.base.random;
    grue_random before = *random;
    for (int32_t i = 0; i < actions.count; i++) {
        grue_id action = ((const grue_id *)actions.items)[i];
        if (has_shot(search, action)) continue;
        const char *reason = gr_action_hindrance(search->think, action);
        if (!reason && !grue_list_holds(&usable, action)) reason = "the game would refuse it";
        if (!reason && !gr_turn_permits(search->world, search->slot, action))
            reason = "the turn has no room left for it";
        (void)gr_trace_option(search->think, search->def->source,
                              grue_pack_name(search->world->pack, "actions", action),
                              reason ? reason : "it has nothing in reach to aim at");
    }
    *random = before;
}

static void explain(gr_search *search, const gr_pick *idle) {
    bool faulty = search->faulty;
    search->quiet = true;
    gr_heat_spots(search);
    for (int32_t i = 0; i < search->spots.count; i++) {
        const gr_spot *spot = gr_spot_of(search, i);
        if (spot->heat == -INFINITY) continue;
        grue_trace *trace = gr_trace(search->lane, GRUE_TRACE_DECISIONS, search->slot, "place",
                                     search->def->source);
        gr_trace_value(trace, "at", gr_point(spot->at));
        gr_trace_number(trace, "score", spot->heat);
    }
    for (int32_t i = 0; i < search->options.count; i++) trace_option(search, option_at(search, i));
    if (idle->stand >= 0) trace_option(search, idle);
    trace_unused(search, search->def->actions);
    if (search->def->own_actions)
        trace_unused(search, gr_turn_creature_of(search->world, search->slot)->actions);
    search->faulty = faulty;
}

/* A plan is what a tactician does, so it is an event even when a stock goal made it. */
static void trace_choice(gr_search *search, const gr_pick *pick, const char *option, grue_vec3 at) {
    if (search->view.has_acted && pick->shot < 0 && pick->moved == 0) return;
    const grue_node *source = search->def->source;
    const char *goal = grue_pack_name(search->world->pack, "goals", search->view.goal);
    grue_trace *trace =
        gr_trace_choice(search->think, gr_best_acts(search->def) ? NULL : source, goal, option);
    if (trace) trace->source = grue_node_source(source);
    trace_plan(search, trace, pick, at);
}

static void trace_fault(const gr_search *search) {
    grue_trace *trace = gr_trace(search->lane, GRUE_TRACE_EVENTS, search->slot, "error", NULL);
    if (trace) trace->source = gr_expr_source(search->def->score);
    gr_trace_text(trace, "reason", "a score is not a finite number");
    gr_trace_text(trace, "term", gr_expr_text(search->def->score));
}

/* ---- The plan ---- */

/* Outside a turn, and with nothing to step round, it leaves the way to ordinary walking. */
static void add_walk(gr_search *search, const gr_flood *flood, int32_t way) {
    const gr_way *end = gr_way_of(flood, way);
    if (way == 0) return;
    if (gr_grid(search->world) && (search->view.in_turn || search->harmful)) {
        gr_add_corners(search, flood, way);
        return;
    }
    grue_vec3 *corner = GR_SEARCH_PUSH(search, &search->corners, grue_vec3);
    if (corner) *corner = gr_spot_of(search, end->spot)->at;
}

static void add_onward(gr_search *search, const gr_stand *stand) {
    const gr_flood *flood = &search->onward;
    if (stand->onward.spot == stand->spot) return;
    gr_flood_ways(search, &search->onward, gr_way_of(&search->flood, stand->way), search->view.move,
                  false);
    for (int32_t i = 0; i < flood->found.count; i++) {
        int32_t index = *GR_AT(&flood->found, int32_t, i);
        const gr_way *way = gr_way_of(flood, index);
        if (way->tile != stand->onward.tile || way->previous != stand->onward.previous) continue;
        add_walk(search, flood, index);
        return;
    }
}

static grue_actor aim_of(const gr_search *search, const gr_shot *shot) {
    return shot->figure < 0 ? (grue_actor){0} : search->view.figures[shot->figure].actor;
}

static void note_shots(gr_search *search, const gr_pick *pick, gr_plan *plan) {
    const gr_shot *shot = gr_shot_of(search, pick->shot);
    const gr_stand *stand = gr_stand_of(search, pick->stand);
    const gr_shot *bonus = gr_shot_of(search, stand->bonus);
    if (!shot) return;
    plan->action = search->view.actions[shot->action];
    plan->aim = aim_of(search, shot);
    plan->at = shot->figure == 0 ? stand->at : shot->at;
    if (shot->figure >= 0 && search->view.figures[shot->figure].side != GR_ENEMY)
        plan->healing = gr_hit_on(search, shot->action, shot->figure, true)->terms[GR_HEALING];
    if (!bonus || search->reaches[shot->action].bonus) return;
    plan->bonus = search->view.actions[bonus->action];
    plan->bonus_aim = aim_of(search, bonus);
    plan->bonus_at = bonus->figure == 0 ? stand->at : bonus->at;
}

static gr_plan *keep(gr_search *search, const gr_plan *plan) {
    gr_bests *bests = gr_bests_of(search->world);
    int32_t count;
    if (gr_list_assign(&bests->plan_corners, search->slot, search->corners.items,
                       search->corners.count) &&
        gr_list_assign(&bests->plans, search->slot, plan, 1))
        return gr_list(&bests->plans, search->slot, &count);
    search->lane->failed = true;
    return NULL;
}

gr_plan *gr_choose_plan(gr_search *search) {
    gr_pick idle = gr_idle_pick(search);
    if (gr_tracing(search->lane, GRUE_TRACE_DECISIONS)) explain(search, &idle);
    if (search->faulty) trace_fault(search);
    gr_pick pick = pick_plan(search, &idle);
    if (pick.stand < 0) return NULL;
    const gr_stand *stand = gr_stand_of(search, pick.stand);
    gr_plan plan = {.score = pick.score,
                    .known = gr_known_hash(search->world, search->slot),
                    .action = GRUE_NONE,
                    .bonus = GRUE_NONE,
                    .within = ARRIVED};
    note_shots(search, &pick, &plan);
    const char *option = option_name(search, &pick);
    grue_vec3 at = stand->at;
    double advanced = may_advance(search, &pick) ? advance(search, &plan) : 0;
    if (advanced > 0 && search->corners.count) {
        pick.moved = advanced;
        if (pick.shot < 0) option = "advance";
        if (pick.shot < 0) at = *GR_AT(&search->corners, grue_vec3, search->corners.count - 1);
    } else {
        /* Looking for a way to advance has laid another window over the grid. */
        if (may_advance(search, &pick) && gr_grid(search->world) &&
            gr_open_window(search, search->view.move))
            gr_flood_ways(search, &search->flood, NULL, search->view.move, true);
        search->corners.count = 0;
        plan.within = ARRIVED;
        if (!search->lane->failed) add_walk(search, &search->flood, stand->way);
        plan.before = (uint16_t)search->corners.count;
        if (pick.leaves && !search->lane->failed) add_onward(search, stand);
    }
    trace_choice(search, &pick, option, at);
    return keep(search, &plan);
}
