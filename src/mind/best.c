/* The `best` goal: it searches, claims its place, and carries its plan out. */
#include "mind/best.h"

#include "mind/modules.h"
#include "mind/walk_parts.h"
#include "state/audit.h"
#include "state/nearby.h"
#include "state/relations.h"

#define PAUSE (GRUE_SECOND / 2) /* in real time, when there is nothing to do */
#define DRIFT 1.0               /* metres that its aim may move before it plans again */
#define ON_THE_SPOT 0.15
#define CLAIMS_WITHIN 60.0 /* how far away an ally with a rival claim is looked for */

/* SALT keeps one search's questions apart from another's. */
enum { LEGS, SALT = LEGS + GR_LEG_COUNT, RESTS_UNTIL, LOCALS };

typedef enum progress { GOING_ON, WAITING, STALE, OVER, STOPPED } progress;

static gr_plan *plan_of(const grue_world *world, uint32_t slot) {
    int32_t count;
    return gr_list(&gr_bests_of(world)->plans, slot, &count);
}

static const grue_vec3 *corners_of(const grue_world *world, uint32_t slot, int32_t *count) {
    return gr_list(&gr_bests_of(world)->plan_corners, slot, count);
}

static const gr_best_def *def_of(const gr_context *context) {
    return &gr_bests_of(context->world)->defs[grue_goal_id(&context->base)];
}

static void forget_search(grue_world *world, uint32_t slot) {
    gr_turn_state *turn = gr_turn_of(world, slot);
    gr_table_wipe(&gr_bests_of(world)->memos, slot);
    if (turn) turn->inputs = 0;
    if (turn) turn->work = 0;
}

void gr_drop_plan(grue_world *world, uint32_t slot) {
    gr_table_wipe(&gr_bests_of(world)->plans, slot);
    gr_table_wipe(&gr_bests_of(world)->plan_corners, slot);
    forget_search(world, slot);
}

void gr_describe_plan(gr_lane *lane, uint32_t slot, grue_plan *out) {
    const gr_plan *plan = plan_of(lane->world, slot);
    if (!plan) return;
    int32_t count;
    const grue_vec3 *corners = corners_of(lane->world, slot, &count);
    out->score = plan->score;
    if (plan->stage == GR_TO_END || (plan->stage == GR_TO_LEAVE && plan->action == GRUE_NONE))
        return;
    if (plan->stage <= GR_TO_ACT && plan->action != GRUE_NONE)
        gr_plan_use(out, plan->action, plan->aim, plan->at);
    if (plan->bonus != GRUE_NONE) gr_plan_use(out, plan->bonus, plan->bonus_aim, plan->bonus_at);
    if (count <= plan->before || !gr_grid(lane->world)) return;
    gr_plan_walk(lane, out,
                 plan->before ? corners[plan->before - 1] : lane->world->bodies[slot].position,
                 corners + plan->before, count - plan->before);
}

/* ---- Claims. Turns need none: each actor sees what the last one did. ---- */

static bool clashes(const grue_world *world, uint32_t slot, const gr_claim *claim, uint32_t other) {
    int32_t count;
    const gr_claim *theirs = gr_list(&gr_bests_of(world)->plan_claims, other, &count);
    /* An older claim was known when this one was planned. */
    if (!theirs || other == slot || theirs->made != claim->made || !gr_allied(world, slot, other))
        return false;
    if (claim->healing > 0 && theirs->healing > 0 && gr_same(claim->patient, theirs->patient))
        return true;
    return gr_distance(claim->at, theirs->at) <
               world->bodies[slot].radius + world->bodies[other].radius &&
           gr_distance(claim->at, world->bodies[slot].position) > ON_THE_SPOT;
}

static void commit_claim(gr_lane *lane, const gr_deferred *change) {
    grue_world *world = lane->world;
    gr_table *claims = &gr_bests_of(world)->plan_claims;
    uint32_t slot = gr_slot(world, change->self);
    if (slot == GR_NOBODY) return;
    gr_table_wipe(claims, slot);
    if (change->value.type != GRUE_VALUE_POINT) return;
    gr_claim claim = {world->now, change->other, change->amount, change->value.point};
    gr_nearby_catch_up(lane);
    gr_nearby walk = gr_nearby_from(world, claim.at, CLAIMS_WITHIN, GR_ALL_FACTIONS);
    for (uint32_t other; (other = gr_nearby_next(&walk)) != GR_NOBODY;)
        if (clashes(world, slot, &claim, other)) return;
    lane->failed |= !gr_list_assign(claims, slot, &claim, 1);
}

static void claim(gr_context *context, gr_plan *plan, const gr_view *view) {
    int32_t count;
    const grue_vec3 *corners = corners_of(context->world, context->slot, &count);
    if (view->in_turn) return;
    for (int32_t i = 0; i < view->figure_count; i++)
        plan->claiming |= view->figures[i].side == GR_ALLY && (corners || plan->healing > 0);
    gr_defer(context->lane,
             &(gr_deferred){.commit = commit_claim,
                            .self = context->base.self,
                            .other = plan->aim,
                            .amount = plan->healing,
                            .value = gr_point(corners ? corners[count - 1] : view->figures[0].at)});
}

/* ---- Searching ---- */

static void attach(gr_search *search, gr_think *think, const grue_value *values) {
    search->think = think;
    search->lane = think->context.lane;
    search->def = def_of(&think->context);
    search->reads = search->def->reads;
    search->salt =
        grue_hash_word(think->context.base.random->key, (uint64_t)gr_micros(values[SALT].number));
    gr_bests_of(search->world)->scoring[search->lane->worker] = search;
}

/* In a turn with a budget, goes on with the search that the last call left, if all is as it was. */
static gr_search *resume(gr_context *context, const gr_view *view, int64_t *limit) {
    gr_bests *bests = gr_bests_of(context->world);
    gr_turn_state *turn = gr_turn_of(context->world, context->slot);
    int32_t budget = gr_turns_of(context->world)->budget;
    bool budgeted = turn && budget > 0;
    uint64_t inputs = budgeted ? gr_view_hash(view, context->world) : 0;
    gr_search **home = budgeted ? &bests->budgeted : &bests->searches[context->lane->worker];
    *limit = INT64_MAX;
    if (budgeted) {
        bool begun = turn->work > 0 && turn->inputs == inputs;
        if (!begun) turn->work = 0;
        if (!(turn->flags & GR_SEARCHING)) turn->work += budget;
        turn->inputs = inputs;
        *limit = turn->work;
        if (begun && *home && (*home)->inputs == inputs && (*home)->view.goal == view->goal &&
            !(*home)->waiting)
            return *home;
    }
    gr_search *search = gr_search_open(home, context->lane, context->slot);
    if (search) search->view = *view;
    if (search) search->inputs = inputs;
    return search;
}

static void take_target(gr_context *context, const gr_plan *plan) {
    uint32_t aim = gr_slot(context->world, plan->aim);
    if (aim != GR_NOBODY && gr_hostile(context->world, context->slot, aim))
        context->world->own[context->slot].target = plan->aim;
}

static progress make_plan(gr_think *think, grue_value *values) {
    gr_context *context = &think->context;
    gr_view view;
    int64_t limit;
    if (!gr_is_set(&values[SALT])) values[SALT] = gr_number(gr_seconds(context->world->now));
    gr_take_view(&view, think, grue_goal_id(&context->base));
    gr_search *search = resume(context, &view, &limit);
    if (!search) return STOPPED;
    attach(search, think, values);
    bool over = gr_search_run(search, limit) && !search->waiting;
    gr_plan *plan = over && !context->lane->failed ? gr_choose_plan(search) : NULL;
    gr_bests_of(context->world)->scoring[context->lane->worker] = NULL;
    gr_turn_state *turn = gr_turn_of(context->world, context->slot);
    if (!over && turn) turn->flags |= GR_SEARCHING;
    if (!over) return WAITING;
    search->inputs = 0;
    forget_search(context->world, context->slot);
    values[SALT] = (grue_value){0};
    if (!plan) return STOPPED;
    gr_halt(context, &values[LEGS]);
    take_target(context, plan);
    claim(context, plan, &view);
    if (!plan->claiming) return GOING_ON;
    gr_wake_by(think, 0);
    return WAITING;
}

/* ---- Carrying it out ---- */

/* Whether it has learned of an enemy, or lost one, or its aim has moved. */
static bool is_stale(const gr_context *context, const gr_plan *plan) {
    if (plan->known != gr_known_hash(context->world, context->slot)) return true;
    if (!plan->aim.generation || plan->stage > GR_TO_ACT || gr_same(plan->aim, context->base.self))
        return false;
    uint32_t aim = gr_slot(context->world, plan->aim);
    grue_vec3 at;
    return aim == GR_NOBODY || context->world->bodies[aim].flags & GR_DEAD ||
           !gr_locate(context->world, context->slot, plan->aim, &at) ||
           gr_distance(at, plan->at) > DRIFT;
}

static progress walk_in_turn(gr_context *context, gr_plan *plan, const grue_vec3 *corners,
                             int32_t end) {
    if (plan->next >= end) return GOING_ON;
    gr_give_walk(context->lane, context->slot, corners + plan->next, end - plan->next);
    plan->next = (uint16_t)end;
    plan->stage++;
    return WAITING;
}

static progress walk(gr_context *context, gr_plan *plan, grue_value *values) {
    int32_t count;
    const grue_vec3 *corners = corners_of(context->world, context->slot, &count);
    int32_t end = plan->stage == GR_TO_STAND && plan->before < count ? plan->before : count;
    if (gr_turn_of(context->world, context->slot) && gr_grid(context->world) &&
        walk_in_turn(context, plan, corners, end) == WAITING)
        return WAITING;
    for (; plan->next < end; plan->next++) {
        gr_walk_def def = {corners[plan->next], plan->within, def_of(context)->pace,
                           GR_WALK_SHARES};
        gr_walk_state state = gr_go(context, &values[LEGS], &def);
        if (state == GR_WALK_UNDER_WAY) {
            if (plan->aim.generation) gr_wake_by(gr_think_of(&context->base), 0);
            return WAITING;
        }
        if (state != GR_WALK_ARRIVED) return STOPPED;
    }
    plan->stage++;
    return GOING_ON;
}

static progress act(gr_context *context, gr_plan *plan) {
    plan->stage++;
    if (plan->action == GRUE_NONE) return GOING_ON;
    grue_value args[] = {{.name = plan->action,
                          .type = GRUE_VALUE_NAME,
                          .kind = (uint16_t)grue_pack_kind(context->world->pack, "actions")},
                         plan->aim.generation ? gr_actor_value(plan->aim) : gr_point(plan->at)};
    return grue_goal_push_named(&context->base, "use", args, GR_COUNT(args), GRUE_QUEUE_BACK)
               ? STOPPED
               : WAITING;
}

static bool fell_short(const gr_context *context, const gr_plan *plan) {
    int32_t count;
    const grue_vec3 *corners = corners_of(context->world, context->slot, &count);
    return plan->next > 0 && plan->next <= count && gr_grid(context->world) &&
           gr_floor_distance(corners[plan->next - 1], gr_self_body(context)->position) >
               ON_THE_SPOT;
}

/* A bonus action is planned again once it is known what the action did. So is the walk after it,
 * if anyone has fallen or come into view and it cares where it ends. */
static bool needs_new_plan(const gr_context *context, const gr_plan *plan) {
    const gr_best_def *def = def_of(context);
    if (!gr_turn_of(context->world, context->slot))
        return gr_best_acts(def) && plan->action == GRUE_NONE
                   ? plan->stage < GR_TO_END && is_stale(context, plan)
                   : plan->action != GRUE_NONE && plan->stage <= GR_TO_ACT &&
                         is_stale(context, plan);
    if (fell_short(context, plan)) return true;
    if (plan->stage == GR_TO_LEAVE && plan->bonus != GRUE_NONE) return true;
    bool undone = plan->stage <= GR_TO_ACT || plan->action == GRUE_NONE;
    return (undone || (def->split && def->reads & GR_SPOT_TERMS)) && is_stale(context, plan);
}

static progress carry_on(gr_context *context, gr_plan *plan, grue_value *values) {
    const gr_table *claims = &gr_bests_of(context->world)->plan_claims;
    if (plan->claiming && gr_list_count(claims, context->slot) == 0) return STALE;
    plan->claiming = false;
    if (gr_walk_is_given(context->world, context->slot)) return WAITING;
    if (needs_new_plan(context, plan)) return STALE;
    if (plan->stage == GR_TO_ACT) return act(context, plan);
    return plan->stage >= GR_TO_END ? OVER : walk(context, plan, values);
}

static uint16_t turn_flag(const gr_context *context) {
    return gr_best_acts(def_of(context)) ? GR_HAS_FOUGHT : GR_HAS_PLACED;
}

/* A fighter with nothing to do would otherwise search in every step. */
static grue_result conclude(gr_context *context, grue_value *values) {
    const gr_plan *plan = plan_of(context->world, context->slot);
    gr_turn_state *turn = gr_turn_of(context->world, context->slot);
    if (turn) turn->flags |= turn_flag(context);
    if (turn || !gr_best_acts(def_of(context)) || plan->action != GRUE_NONE || plan->next > 0)
        return GRUE_SUCCEEDED;
    if (!gr_is_set(&values[RESTS_UNTIL]))
        values[RESTS_UNTIL] = gr_moment(gr_later(context->world->now, PAUSE));
    grue_time until = gr_moment_of(&values[RESTS_UNTIL]);
    bool rested = context->world->now >= until || is_stale(context, plan);
    return rested ? GRUE_SUCCEEDED : gr_doze(context, until);
}

static grue_result update(grue_context *base, grue_value *values) {
    gr_think *think = gr_think_of(base);
    gr_context *context = &think->context;
    const gr_turn_state *turn = gr_turn_of(context->world, context->slot);
    if (grue_goal_last(base) == GRUE_FAILED) return GRUE_FAILED;
    if (turn && turn->flags & turn_flag(context)) return gr_doze(context, GRUE_NEVER);
    progress now = GOING_ON;
    for (bool planned = false; now == GOING_ON;) {
        gr_plan *plan = plan_of(context->world, context->slot);
        now = plan ? carry_on(context, plan, values) : STALE;
        if (now != STALE) continue;
        if (plan) gr_drop_plan(context->world, context->slot);
        if (planned) return GRUE_RUNNING;
        planned = true;
        now = make_plan(think, values);
        if (now == STOPPED) return grue_goal_fail(base, "no place in reach will do");
    }
    if (now == STOPPED) return grue_goal_fail(base, "it could not carry out its plan");
    return now == OVER ? conclude(context, values) : gr_doze(context, GRUE_NEVER);
}

static grue_result start(grue_context *base, grue_value *values) {
    (void)values;
    gr_drop_plan(gr_context_of(base)->world, gr_context_of(base)->slot);
    return GRUE_RUNNING;
}

static void finish(grue_context *base, grue_value *values, grue_result result) {
    (void)result;
    gr_context *context = gr_context_of(base);
    gr_rest(base, &values[LEGS]);
    gr_drop_plan(context->world, context->slot);
    gr_defer(context->lane, &(gr_deferred){.commit = commit_claim, .self = base->self});
}

const grue_verb gr_best_driver = {"best()", "Carries out the plan with the highest score.",
                                  start,    update,
                                  finish,   .locals = LOCALS};

/* ---- The module ---- */

static void release(grue_world *world) {
    gr_bests *bests = gr_bests_of(world);
    for (int32_t i = 0; bests->searches && i < gr_workers(world); i++)
        gr_search_free(gr_allocator(world), bests->searches[i]);
    gr_search_free(gr_allocator(world), bests->budgeted);
    gr_free(gr_allocator(world), (void *)bests->searches);
    bests->searches = bests->scoring = NULL;
    bests->budgeted = NULL;
}

static grue_status bind(grue_world *world) {
    gr_bests *bests = gr_bests_of(world);
    release(world);
    bests->defs = grue_pack_part(world->pack, "goals", &gr_best_part);
    bests->worths = grue_pack_part(world->pack, "effects", &gr_effect_worth_type);
    bests->searches =
        (gr_search **)gr_alloc(gr_allocator(world), 2 * (size_t)gr_workers(world), sizeof(void *));
    if (!bests->searches) return GRUE_ERROR_MEMORY;
    bests->scoring = bests->searches + gr_workers(world);
    return GRUE_OK;
}

static bool is_sound(const grue_world *world, uint32_t slot) {
    const gr_plan *plan = plan_of(world, slot);
    int32_t count;
    const grue_vec3 *corners = corners_of(world, slot, &count);
    bool sound = !plan || (gr_valid_point(plan->at) && gr_valid_point(plan->bonus_at));
    for (int32_t i = 0; i < count; i++) sound &= gr_valid_point(corners[i]);
    const gr_memo *memos = gr_list(&gr_bests_of(world)->memos, slot, &count);
    for (int32_t i = 0; i < count; i++) sound &= gr_valid_point(memos[i].point);
    return sound;
}

static void check(gr_audit *audit) {
    GR_EACH_SLOT(audit->world, slot) {
        if (!is_sound(audit->world, slot)) (void)gr_fault(audit, slot, "its plan leaves the world");
    }
}

/* Under other content a plan's score and reach mean nothing, so it is made again unless its action
 * has begun. */
static void mend(gr_audit *audit) {
    GR_EACH_SLOT(audit->world, slot) {
        const gr_plan *plan = plan_of(audit->world, slot);
        if (audit->restarted[slot]) gr_table_wipe(&gr_bests_of(audit->world)->plan_claims, slot);
        if (!audit->restarted[slot] && (!plan || plan->stage > GR_TO_ACT)) continue;
        gr_drop_plan(audit->world, slot);
        gr_wake(audit->world, slot);
    }
}

static const gr_column plan_columns[] = {
    GR_COLUMN(gr_plan, aim, GR_ACTOR),
    GR_COLUMN(gr_plan, bonus_aim, GR_ACTOR),
    GR_COLUMN(gr_plan, at, GR_VEC3),
    GR_COLUMN(gr_plan, bonus_at, GR_VEC3),
    GR_COLUMN(gr_plan, score, GR_F64),
    GR_COLUMN(gr_plan, healing, GR_F64),
    GR_COLUMN(gr_plan, known, GR_U64),
    GR_COLUMN(gr_plan, action, GR_NAME, "actions"),
    GR_COLUMN(gr_plan, bonus, GR_NAME, "actions"),
    GR_COLUMN(gr_plan, within, GR_F32),
    GR_COLUMN(gr_plan, before, GR_U16),
    GR_COLUMN(gr_plan, next, GR_U16),
    GR_COLUMN(gr_plan, stage, GR_U8),
    GR_COLUMN(gr_plan, claiming, GR_U8),
};
static const gr_column corner_columns[] = {{"at", 0, GR_VEC3}};
static const gr_column claim_columns[] = {
    GR_COLUMN(gr_claim, made, GR_U64), GR_COLUMN(gr_claim, patient, GR_ACTOR),
    GR_COLUMN(gr_claim, healing, GR_F64), GR_COLUMN(gr_claim, at, GR_VEC3)};
static const gr_column memo_columns[] = {GR_COLUMN(gr_memo, key, GR_U64),
                                         GR_COLUMN(gr_memo, value, GR_F64),
                                         GR_COLUMN(gr_memo, point, GR_VEC3)};
static const gr_table_def tables[] = {
    GR_TABLE(gr_bests, plans, GR_LISTS, gr_plan, plan_columns),
    GR_TABLE(gr_bests, plan_corners, GR_LISTS, grue_vec3, corner_columns),
    GR_TABLE(gr_bests, plan_claims, GR_LISTS, gr_claim, claim_columns),
    GR_TABLE(gr_bests, memos, GR_LISTS, gr_memo, memo_columns),
};

const gr_module gr_best_module = {.size = sizeof(gr_bests),
                                  .tables = tables,
                                  .table_count = GR_COUNT(tables),
                                  .describe = gr_best_describe,
                                  .bind = bind,
                                  .release = release,
                                  .check = check,
                                  .mend = mend};
