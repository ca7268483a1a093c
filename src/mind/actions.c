#include "mind/actions.h"

#include "space/motion.h"
#include "state/nearby.h"
#include "state/relations.h"

#include <string.h>

/* How far away a foe can be for the start of its action to be announced. */
#define WATCHED_RANGE 40.0

/* The latest action, and how it stands. */
typedef struct doing {
    uint32_t id;
    uint8_t phase, flags;
    uint8_t news; /* a bit for each grue_action_news since the last think */
    bool landed;
} doing;

/* The rest, which is kept only until it ends. */
typedef struct deed {
    grue_time due; /* the timer's next report, or when a missing one times out */
    grue_actor aim;
    grue_vec3 point;
    grue_id action;
} deed;

/* Kept only for actions with a cooldown or charges. */
typedef struct spending {
    grue_time ready;
    grue_id action;
    int32_t uses;
} spending;

typedef struct recent_use {
    grue_time began;
    grue_id action;
} recent_use;

typedef struct actions {
    gr_table doings, deeds, spendings;
    gr_table recent_uses; /* oldest first; others read it, so it changes at the commit */
    grue_id *own_tags;    /* each action's name as a tag */
} actions;

static actions *actions_of(const grue_world *world) { return world->states[GR_MODULE_ACTIONS]; }
static doing *doing_of(const grue_world *world, uint32_t slot) {
    return GR_ROW(&actions_of(world)->doings, doing, slot);
}

/* Null unless an action is in progress. A reload that takes the action away takes this too. */
static inline deed *deed_of(const grue_world *world, uint32_t slot) {
    int32_t count = 0;
    if (doing_of(world, slot)->phase < GR_ACTION_WINDING_UP) return NULL;
    return gr_list(&actions_of(world)->deeds, slot, &count);
}

grue_id gr_action_in_progress(const grue_world *world, uint32_t slot) {
    const deed *act = deed_of(world, slot);
    return act ? act->action : GRUE_NONE;
}

bool gr_action_busy(const grue_world *world, uint32_t slot) {
    return deed_of(world, slot) && doing_of(world, slot)->phase != GR_ACTION_OPEN;
}

gr_action_phase gr_action_phase_of(const grue_world *world, uint32_t slot, uint32_t id) {
    const doing *now = doing_of(world, slot);
    if (now->id != id) return GR_ACTION_FINISHED;
    bool lost = now->phase >= GR_ACTION_WINDING_UP && !deed_of(world, slot);
    return lost ? GR_ACTION_BROKEN : (gr_action_phase)now->phase;
}

bool gr_action_has_landed(const grue_world *world, uint32_t slot, uint32_t id) {
    return doing_of(world, slot)->id != id || doing_of(world, slot)->landed;
}

/* ---- Cooldowns and charges ---- */

static spending *spending_of(const grue_world *world, uint32_t slot, grue_id action) {
    int32_t count = 0;
    spending *rows = gr_list(&actions_of(world)->spendings, slot, &count);
    for (int32_t i = 0; i < count; i++)
        if (rows[i].action == action) return &rows[i];
    return NULL;
}

int32_t gr_action_charges(const grue_world *world, uint32_t slot, grue_id action) {
    const spending *spent = spending_of(world, slot, action);
    int32_t left = world->sections.actions[action].charges - (spent ? spent->uses : 0);
    return left > 0 ? left : 0;
}

static void spend(gr_lane *lane, uint32_t slot, grue_id action) {
    const grue_action *def = &lane->world->sections.actions[action];
    if (!def->cooldown && !def->charges) return;
    spending *spent = spending_of(lane->world, slot, action);
    if (!spent) spent = gr_list_add(&actions_of(lane->world)->spendings, slot);
    lane->failed |= !spent;
    if (!spent) return;
    spent->action = action;
    spent->uses += def->charges > 0;
    spent->ready = gr_later(lane->world->now, def->cooldown);
}

const char *gr_action_hindrance(gr_think *think, grue_id action) {
    const grue_world *world = think->context.world;
    uint32_t slot = think->context.slot;
    if (action == GRUE_NONE || slot == GR_NOBODY) return "there is no action to use";
    const grue_action *def = &world->sections.actions[action];
    const spending *spent = spending_of(world, slot, action);
    bool under_way = gr_action_in_progress(world, slot) == action;
    if (def->charges && gr_action_charges(world, slot, action) <= under_way)
        return "it has no charges left";
    if (def->cooldown && (under_way || (spent && spent->ready > world->now)))
        return "the action is cooling down";
    return gr_eval_bool(&think->context.base, def->condition)
               ? NULL
               : "what the action `requires` does not hold";
}

bool gr_action_reaches(gr_think *think, grue_id action, const grue_value *aim) {
    const grue_world *world = think->context.world;
    const gr_body *body = &world->bodies[think->context.slot];
    const grue_action *def = &world->sections.actions[action];
    grue_vec3 point;
    if (!grue_context_locate(&think->context.base, aim, &point)) return false;
    uint32_t other = gr_value_slot(world, aim);
    double radii = body->radius + (other == GR_NOBODY ? 0 : world->bodies[other].radius);
    return grue_pack_distance(world->pack, def->measure, body->position, point, radii) <=
           def->range + 1e-3;
}

/* ---- Starting and ending ---- */

static grue_intent *intend(gr_lane *lane, uint32_t slot, const deed *act, grue_intent_kind kind) {
    grue_intent *intent = gr_intend(lane, kind, slot);
    if (!intent) return NULL;
    intent->name = act->action;
    intent->id = doing_of(lane->world, slot)->id;
    intent->other = act->aim;
    intent->point = act->point;
    return intent;
}

/* `reason` is null when it ran its course. Only a refused action costs nothing. */
static void end_action(gr_lane *lane, uint32_t slot, const char *reason, bool refused) {
    grue_id action = gr_action_in_progress(lane->world, slot);
    if (action == GRUE_NONE) return;
    doing *now = doing_of(lane->world, slot);
    now->phase = reason ? GR_ACTION_BROKEN : GR_ACTION_FINISHED;
    now->news = 0;
    gr_table_wipe(&actions_of(lane->world)->deeds, slot);
    if (!refused) spend(lane, slot, action);
    gr_motion_lock(lane, slot, 0);
    grue_trace *trace = gr_trace(lane, GRUE_TRACE_EVENTS, slot, reason ? "cancel" : "done", NULL);
    gr_trace_name(lane, trace, "action", "actions", action);
    gr_trace_text(trace, "reason", reason);
}

static void call_off(gr_lane *lane, uint32_t slot, const char *reason) {
    const deed *act = deed_of(lane->world, slot);
    if (act) (void)intend(lane, slot, act, GRUE_INTENT_CANCEL);
    end_action(lane, slot, reason, false);
}

void gr_cancel_action(gr_lane *lane, uint32_t slot, uint32_t id, bool force) {
    const doing *now = doing_of(lane->world, slot);
    if (now->id == id && (force || now->flags & GRUE_USE_INTERRUPTIBLE))
        call_off(lane, slot, "abandoned");
}

static void commit_announcement(gr_lane *lane, const gr_deferred *change) {
    uint32_t slot = gr_slot(lane->world, change->self);
    if (slot != GR_NOBODY)
        gr_announce_action(lane, slot, change->id, change->other, gr_micros(change->amount));
}

static void announce_use(gr_think *think, const gr_use *use, const deed *act, grue_time windup) {
    gr_lane *lane = think->context.lane;
    uint32_t slot = think->context.slot;
    grue_intent *intent = intend(lane, slot, act, GRUE_INTENT_USE);
    if (intent) {
        intent->duration = windup;
        intent->amount = use->level;
        intent->flags = doing_of(lane->world, slot)->flags;
    }
    gr_intend_values(lane, intent, use->values, use->value_count);
    grue_trace *trace = gr_trace(lane, GRUE_TRACE_EVENTS, slot, "use", NULL);
    if (trace) trace->source = use->source;
    gr_trace_name(lane, trace, "action", "actions", use->action);
    gr_trace_actor(trace, "aim", act->aim);
    if (use->level > 0) gr_trace_number(trace, "level", use->level);
    gr_defer(lane, &(gr_deferred){.commit = commit_announcement,
                                  .self = think->context.base.self,
                                  .other = act->aim,
                                  .id = use->action,
                                  .amount = gr_seconds(windup)});
}

uint32_t gr_start_action(gr_think *think, const gr_use *use) {
    gr_lane *lane = think->context.lane;
    const grue_world *world = lane->world;
    uint32_t slot = think->context.slot;
    const grue_action *def = &world->sections.actions[use->action];
    doing *now = doing_of(world, slot);
    end_action(lane, slot, NULL, false);
    grue_time windup = use->windup < 0 ? def->windup : use->windup;
    grue_time due = gr_later(world->now, windup);
    *now =
        (doing){.id = now->id == UINT32_MAX ? 1 : now->id + 1,
                .phase = GR_ACTION_WINDING_UP,
                .flags = (uint8_t)(use->flags &
                                   (def->interruptible ? ~0U : ~(uint32_t)GRUE_USE_INTERRUPTIBLE))};
    deed act = {.due = world->def.timed_actions ? due : gr_later(due, def->recover + def->timeout),
                .aim =
                    use->aim.type == GRUE_VALUE_NONE ? think->context.base.self : (grue_actor){0},
                .point = world->bodies[slot].position,
                .action = use->action};
    if (use->aim.type == GRUE_VALUE_ACTOR) act.aim = use->aim.actor;
    grue_vec3 point;
    if (grue_context_locate(&think->context.base, &use->aim, &point)) act.point = point;
    if (!gr_list_assign(&actions_of(world)->deeds, slot, &act, 1)) {
        lane->failed = true; /* without its deed it reads as broken */
        return now->id;
    }
    gr_motion_lock(lane, slot, def->locks);
    gr_wake_by(think, act.due);
    announce_use(think, use, &act, windup);
    return now->id;
}

/* ---- News ---- */

void gr_note_action_news(grue_world *world, uint32_t slot, uint32_t id, grue_action_news news) {
    doing *now = doing_of(world, slot);
    if (now->id != id || !deed_of(world, slot)) return;
    if (now->news >= 1U << GRUE_ACTION_FINISHED) return; /* the first word of its end stands */
    now->news |= (uint8_t)(1U << news);
    gr_wake(world, slot);
}

static void land(gr_think *think, doing *now, const deed *act) {
    now->landed = true;
    now->phase = GR_ACTION_LANDED;
    grue_event used = gr_event(GRUE_EVENT_USED);
    used.action = act->action;
    used.source = think->context.base.self;
    used.other = act->aim;
    used.at = act->point;
    const grue_calls *then = think->context.world->sections.actions[act->action].then;
    think->event = &used;
    if (then) (void)gr_run_instant(think, then, 0);
    think->event = NULL;
    gr_post(think->context.lane, think->context.slot, &used);
}

static void run_timer(gr_lane *lane, uint32_t slot, doing *now, deed *act) {
    if (!now->landed && act->due <= lane->world->now && now->news < 1U << GRUE_ACTION_FINISHED) {
        now->news |= 1U << GRUE_ACTION_LANDED;
        act->due = gr_later(act->due, lane->world->sections.actions[act->action].recover);
        (void)intend(lane, slot, act, GRUE_INTENT_LAND);
    }
    if (act->due <= lane->world->now && now->news < 1U << GRUE_ACTION_FINISHED)
        now->news |= 1U << GRUE_ACTION_FINISHED;
}

void gr_follow_action(gr_think *think) {
    gr_lane *lane = think->context.lane;
    const grue_world *world = lane->world;
    uint32_t slot = think->context.slot;
    doing *now = doing_of(world, slot);
    deed *act = deed_of(world, slot);
    if (!act) return;
    if (world->def.timed_actions) run_timer(lane, slot, now, act);
    grue_time due = act->due;
    uint32_t news = now->news;
    now->news = 0;
    /* A game that reports only the end of an action has still landed it. */
    if (!now->landed &&
        news & (1U << GRUE_ACTION_LANDED | 1U << GRUE_ACTION_OPEN | 1U << GRUE_ACTION_FINISHED))
        land(think, now, act);
    if (news & 1U << GRUE_ACTION_OPEN) {
        now->phase = GR_ACTION_OPEN;
    }
    if (news & 1U << GRUE_ACTION_FINISHED) {
        end_action(lane, slot, NULL, false);
    } else if (news & 1U << GRUE_ACTION_INTERRUPTED) {
        end_action(lane, slot, "interrupted", false);
    } else if (news & 1U << GRUE_ACTION_REFUSED) {
        end_action(lane, slot, "refused", true);
    } else if (world->bodies[slot].flags & (GR_DEAD | GR_DISABLED)) {
        call_off(lane, slot, "interrupted");
    } else if (due <= world->now) {
        call_off(lane, slot, "timed out");
    } else {
        gr_wake_by(think, due);
    }
}

/* ---- What others learn of it ---- */

bool gr_action_tagged(const grue_world *world, grue_id action, grue_id tag) {
    return action != GRUE_NONE && (actions_of(world)->own_tags[action] == tag ||
                                   grue_list_holds(&world->sections.actions[action].tags, tag));
}

grue_time gr_last_use(const grue_world *world, uint32_t slot, grue_id tag) {
    int32_t count = 0;
    const recent_use *uses = gr_list(&actions_of(world)->recent_uses, slot, &count);
    while (--count >= 0)
        if (gr_action_tagged(world, uses[count].action, tag)) return uses[count].began;
    return -1;
}

static void remember(gr_lane *lane, uint32_t slot, grue_id action) {
    gr_table *table = &actions_of(lane->world)->recent_uses;
    int32_t count = 0;
    recent_use *uses = gr_list(table, slot, &count);
    int32_t at = 0;
    while (at < count && uses[at].action != action) at++;
    recent_use *last = NULL;
    if (uses && (at < count || count == GR_KEPT_USES)) {
        if (at == count) at = 0;
        memmove(uses + at, uses + at + 1, (size_t)(count - at - 1) * sizeof *uses);
        last = &uses[count - 1];
    } else {
        last = gr_list_add(table, slot);
    }
    if (last) *last = (recent_use){lane->world->now, action};
    lane->failed |= !last;
}

void gr_announce_action(gr_lane *lane, uint32_t slot, grue_id action, grue_actor aim,
                        grue_time windup) {
    const grue_world *world = lane->world;
    remember(lane, slot, action);
    grue_event event = gr_event(GRUE_EVENT_TARGETED);
    event.source = gr_handle(world, slot);
    event.other = aim;
    event.action = action;
    event.at = world->bodies[slot].position;
    event.amount = gr_seconds(windup);
    uint32_t victim = gr_slot(world, aim);
    if (victim != GR_NOBODY && victim != slot) gr_post(lane, victim, &event);
    if (!(gr_minds_of(world)->awaited >> GRUE_EVENT_TARGET_ACTS & 1)) return;
    event.event = GRUE_EVENT_TARGET_ACTS;
    gr_nearby_catch_up(lane);
    gr_nearby walk = gr_nearby_from(world, event.at, WATCHED_RANGE, GR_ALL_FACTIONS);
    for (uint32_t other; (other = gr_nearby_next(&walk)) != GR_NOBODY;) {
        if (!gr_same(world->own[other].target, event.source)) continue;
        const gr_belief *belief = gr_belief_about(world, other, event.source);
        if (belief && belief->flags & GR_IN_SIGHT) gr_post(lane, other, &event);
    }
}

/* ---- The module ---- */

/* The row is kept through a reset so that ids keep rising, and a late report stays old. */
static void added(gr_lane *lane, uint32_t slot) {
    doing *now = doing_of(lane->world, slot);
    *now = (doing){.id = now->id};
}

static void removed(gr_lane *lane, uint32_t slot) {
    gr_cancel_action(lane, slot, doing_of(lane->world, slot)->id, true);
}

static void release(grue_world *world) {
    gr_free(gr_allocator(world), actions_of(world)->own_tags);
}

static grue_status bind(grue_world *world) {
    release(world);
    grue_id *tags =
        gr_alloc(gr_allocator(world), (size_t)world->sections.action_count, sizeof *tags);
    actions_of(world)->own_tags = tags;
    if (!tags) return GRUE_ERROR_MEMORY;
    for (grue_id id = 0; id < world->sections.action_count; id++)
        tags[id] = grue_pack_find(world->pack, "tags", grue_pack_name(world->pack, "actions", id));
    return GRUE_OK;
}

static void declare_own_tags(grue_loader *loader) {
    const grue_pack *pack = grue_loader_pack(loader);
    for (grue_id id = 0; id < grue_pack_count(pack, "actions"); id++) {
        const char *name = grue_pack_name(pack, "actions", id);
        (void)gr_loader_declare_name(loader, grue_pack_kind(pack, "tags"), name, strlen(name));
    }
}

static grue_status describe(grue_schema *schema) {
    grue_status status = gr_schema_add_prepare(schema, declare_own_tags);
    return status ? status : gr_use_describe(schema);
}

static const gr_column doing_columns[] = {
    GR_COLUMN(doing, id, GR_U32),  GR_COLUMN(doing, phase, GR_U8),  GR_COLUMN(doing, flags, GR_U8),
    GR_COLUMN(doing, news, GR_U8), GR_COLUMN(doing, landed, GR_U8),
};
static const gr_column deed_columns[] = {
    GR_COLUMN(deed, due, GR_U64),
    GR_COLUMN(deed, aim, GR_ACTOR),
    GR_COLUMN(deed, point, GR_VEC3),
    GR_COLUMN(deed, action, GR_KEY, "actions"),
};
static const gr_column spending_columns[] = {
    GR_COLUMN(spending, ready, GR_U64),
    GR_COLUMN(spending, action, GR_KEY, "actions"),
    GR_COLUMN(spending, uses, GR_U32),
};
static const gr_column recent_columns[] = {GR_COLUMN(recent_use, began, GR_U64),
                                           GR_COLUMN(recent_use, action, GR_KEY, "actions")};
static const gr_table_def tables[] = {
    GR_HOT_TABLE(actions, doings, doing, doing_columns, true, GR_WAKING),
    GR_TABLE(actions, deeds, GR_LISTS, deed, deed_columns),
    GR_TABLE(actions, spendings, GR_LISTS, spending, spending_columns),
    GR_TABLE(actions, recent_uses, GR_LISTS, recent_use, recent_columns),
};

const gr_module gr_actions_module = {
    .size = sizeof(actions),
    .tables = tables,
    .table_count = GR_COUNT(tables),
    .describe = describe,
    .bind = bind,
    .release = release,
    .added = added,
    .removed = removed,
};
