/* Finding, claiming, taking and leaving marks. */
#include "mind/think.h"
#include "mind/walk.h"
#include "state/marks.h"

static const gr_mark *mark_in(grue_context *base, const grue_value *value) {
    return value->type == GRUE_VALUE_MARK ? gr_mark_find(gr_context_of(base)->world, value->mark)
                                          : NULL;
}

enum { KIND, WITHIN, TO, FREE, REACHABLE };

typedef struct nearest {
    const gr_context *context;
    grue_vec3 centre;
    bool reachable;
    const gr_mark *mark;
    double distance;
} nearest;

/* Of two equally near, the older. */
static void consider(nearest *best, const gr_mark *mark) {
    double distance = gr_distance(best->centre, mark->at);
    if (distance > best->distance ||
        (best->mark && distance == best->distance && best->mark->id <= mark->id))
        return;
    if (best->reachable && !gr_can_walk_to(best->context, mark->at)) return;
    best->mark = mark;
    best->distance = distance;
}

static void read_nearest(grue_context *base, const grue_value *args, grue_value *out) {
    const gr_context *context = gr_context_of(base);
    grue_id kind = gr_name_of(&args[KIND]);
    nearest best = {context, .reachable = args[REACHABLE].number != 0,
                    .distance = args[WITHIN].number};
    *out = (grue_value){0};
    if (!grue_context_locate(base, &args[TO], &best.centre)) return;
    const gr_mark *own =
        context->slot == GR_NOBODY ? NULL : gr_mark_held(context->world, context->slot);
    if (own && own->kind == kind) consider(&best, own);
    gr_marks_near walk = gr_marks_outward(context->world, kind, best.centre, !args[FREE].number);
    do {
        for (const gr_mark *mark; (mark = gr_marks_next(&walk));) consider(&best, mark);
    } while (gr_marks_widen(&walk, best.distance));
    *out = gr_mark_value(best.mark);
}

static void read_claimed(grue_context *base, const grue_value *args, grue_value *out) {
    (void)args;
    const gr_context *context = gr_context_of(base);
    *out = gr_mark_value(context->slot == GR_NOBODY ? NULL
                                                    : gr_mark_held(context->world, context->slot));
}

static void read_exists(grue_context *base, const grue_value *args, grue_value *out) {
    out->number = mark_in(base, args) != NULL;
}

static void read_facing(grue_context *base, const grue_value *args, grue_value *out) {
    const gr_mark *mark = mark_in(base, args);
    if (mark) out->number = mark->facing;
}

static void read_holder(grue_context *base, const grue_value *args, grue_value *out) {
    const gr_mark *mark = mark_in(base, args);
    *out = gr_actor_value(mark ? mark->holder : (grue_actor){0});
}

/* ---- Claiming and taking are settled at the commit, so that the lower id wins a tie ---- */

static void commit_claim(gr_lane *lane, const gr_deferred *change) {
    uint32_t slot = gr_slot(lane->world, change->self);
    if (slot != GR_NOBODY) (void)gr_mark_claim(lane->world, change->value.mark, slot);
}

static grue_result update_claim(grue_context *base, grue_value *args) {
    const gr_mark *mark = mark_in(base, args);
    if (!mark) return grue_goal_fail(base, "there is no such mark");
    if (gr_same(mark->holder, base->self)) return GRUE_SUCCEEDED;
    if (mark->holder.generation) return grue_goal_fail(base, "another has claimed it");
    gr_defer(gr_context_of(base)->lane,
             &(gr_deferred){.commit = commit_claim, .self = base->self, .value = *args});
    return GRUE_RUNNING;
}

static void commit_release(gr_lane *lane, const gr_deferred *change) {
    uint32_t slot = gr_slot(lane->world, change->self);
    if (slot != GR_NOBODY) gr_marks_release(lane->world, slot);
}

static grue_result release(grue_context *base, grue_value *args) {
    (void)args;
    gr_defer(gr_context_of(base)->lane,
             &(gr_deferred){.commit = commit_release, .self = base->self});
    return GRUE_SUCCEEDED;
}

static grue_result update_holding(grue_context *base, grue_value *args) {
    if (args[2].type == GRUE_VALUE_NONE) {
        grue_result claimed = update_claim(base, args);
        if (claimed != GRUE_SUCCEEDED) return claimed;
        args[2] = gr_bool(true);
        if (grue_goal_push_value(base, &args[1], GRUE_QUEUE_BACK))
            return grue_goal_fail(base, "it has no goal to run");
    }
    if (grue_goal_last(base) != GRUE_RUNNING) return grue_goal_last(base);
    grue_goal_sleep(base, GRUE_NEVER);
    const gr_mark *mark = mark_in(base, args);
    return mark && gr_same(mark->holder, base->self) ? GRUE_RUNNING
                                                     : grue_goal_fail(base, "the mark is gone");
}

static void commit_let_go(gr_lane *lane, const gr_deferred *change) {
    const gr_mark *mark = gr_mark_find(lane->world, change->value.mark);
    if (mark && gr_same(mark->holder, change->self)) commit_release(lane, change);
}

static void finish_holding(grue_context *base, grue_value *args, grue_result result) {
    (void)result;
    if (args->type == GRUE_VALUE_MARK)
        gr_defer(gr_context_of(base)->lane,
                 &(gr_deferred){.commit = commit_let_go, .self = base->self, .value = *args});
}

static void commit_take(gr_lane *lane, const gr_deferred *change) {
    (void)gr_mark_destroy(lane, change->value.mark);
}

static grue_result take(grue_context *base, grue_value *args) {
    const gr_mark *mark = mark_in(base, args);
    if (!mark) return grue_goal_fail(base, "there is no such mark");
    if (mark->holder.generation && base->self.generation && !gr_same(mark->holder, base->self))
        return grue_goal_fail(base, "another has claimed it");
    gr_defer(gr_context_of(base)->lane, &(gr_deferred){.commit = commit_take, .value = *args});
    return GRUE_SUCCEEDED;
}

static void commit_leave(gr_lane *lane, const gr_deferred *change) {
    gr_mark *mark = gr_mark_create(lane, change->id, change->value.point, 0);
    if (mark) mark->owner = change->self;
}

static grue_result leave(grue_context *base, grue_value *args) {
    gr_deferred change = {.commit = commit_leave, .self = base->self, .id = gr_name_of(args)};
    if (change.id == GRUE_NONE || !grue_context_locate(base, &args[1], &change.value.point))
        return grue_goal_fail(base, "it needs a kind and a place");
    gr_defer(gr_context_of(base)->lane, &change);
    return GRUE_SUCCEEDED;
}

static const grue_fact facts[] = {
    {"nearest_mark(kind: mark_kind, within: distance = 1000km, to: place = self, free: bool = "
     "true, reachable: bool = false) -> mark",
     "The nearest mark of a kind; if `free`, not one that another has claimed, and if `reachable`, "
     "not one that I cannot walk to on the grid.",
     read_nearest},
    {"claimed -> mark", "The mark that I have claimed.", read_claimed},
    {"mark.exists -> bool", "Whether the mark is still there.", read_exists},
    {"mark.facing -> angle", "Which way whoever occupies it turns.", read_facing},
    {"mark.holder -> actor", "Who has claimed it.", read_holder},
};

static const grue_verb verbs[] = {
    {"claim(mark: mark)", "Claims a mark in place of any other, or fails if another has it.", NULL,
     update_claim},
    {"release()", "Gives up its claim.", release},
    {"holding(mark: mark, goal: goal)",
     "Claims a mark for as long as a goal runs, and fails if the mark goes.", NULL, update_holding,
     finish_holding, .locals = 1, .flags = GRUE_VERB_WATCHES},
    {"take(mark: mark)", "Removes a mark. Claim it first if others may want it.", take},
    {"leave(kind: mark_kind, at: place = self)", "Makes a mark.", leave},
};

grue_status gr_mark_verbs_describe(grue_schema *schema) {
    grue_status status = grue_schema_add_facts(schema, facts, GR_COUNT(facts));
    return status ? status : grue_schema_add_verbs(schema, verbs, GR_COUNT(verbs));
}
