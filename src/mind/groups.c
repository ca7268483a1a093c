/* Roles within a group. Each has so many places and a queue: the first in the queue hold it. Taking
 * turns to attack is the role `attacker`. */
#include "mind/modules.h"
#include "mind/think.h"

enum { ATTACKER }; /* the first id of "roles" */

typedef struct group_def {
    int32_t attackers;
    grue_list roles; /* int32_t, keyed by "roles" */
} group_def;

typedef struct request {
    grue_actor actor;
    grue_id group, role;
} request;

typedef struct groups {
    gr_table role_queue;
    const group_def *defs;
} groups;

static groups *groups_of(const grue_world *world) { return world->states[GR_MODULE_GROUPS]; }

/* 0 if there is no limit. */
static int32_t places(const grue_world *world, grue_id group, grue_id role) {
    if (group == GRUE_NONE) return 0;
    const group_def *def = &groups_of(world)->defs[group];
    for (int32_t i = 0; i < def->roles.count; i++)
        if (def->roles.key_ids[i] == role) return ((const int32_t *)def->roles.items)[i];
    return role == ATTACKER ? def->attackers : 0;
}

/* How many are ahead of the actor in a role's queue, or -1 if it is not in it. */
static int32_t ahead_of(const grue_world *world, uint32_t slot, grue_id role) {
    const gr_table *queue = &groups_of(world)->role_queue;
    int32_t ahead = 0;
    for (int32_t i = 0; i < queue->rows.count; i++) {
        const request *row = GR_ROW(queue, request, i);
        if (row->group != world->actors[slot].group || row->role != role) continue;
        if (row->actor.slot == slot) return ahead;
        ahead++;
    }
    return -1;
}

static bool holds(const grue_world *world, uint32_t slot, grue_id role) {
    int32_t limit = places(world, world->actors[slot].group, role);
    int32_t ahead = limit ? ahead_of(world, slot, role) : 0;
    return !limit || (ahead >= 0 && ahead < limit);
}

/* With GRUE_NONE it leaves every queue. */
static void withdraw(grue_world *world, uint32_t slot, grue_id role) {
    gr_table *queue = &groups_of(world)->role_queue;
    for (int32_t i = world->actors[slot].group == GRUE_NONE ? 0 : queue->rows.count; i-- > 0;) {
        const request *row = GR_ROW(queue, request, i);
        if (row->actor.slot == slot && (role == GRUE_NONE || row->role == role))
            gr_rows_remove(queue, i);
    }
}

static void commit_request(gr_lane *lane, const gr_deferred *change) {
    grue_world *world = lane->world;
    uint32_t slot = gr_slot(world, change->self);
    if (slot == GR_NOBODY) return;
    if (!change->detail) withdraw(world, slot, change->id);
    if (!change->detail || world->bodies[slot].flags & GR_DEAD ||
        ahead_of(world, slot, change->id) >= 0)
        return;
    request *row = gr_rows_add(&groups_of(world)->role_queue);
    if (row) *row = (request){change->self, world->actors[slot].group, change->id};
    lane->failed |= !row;
}

/* False if the role has no limit, and so no queue. */
static bool ask(grue_context *base, const grue_value *role, bool wanted) {
    const gr_context *context = gr_context_of(base);
    if (context->slot == GR_NOBODY ||
        !places(context->world, context->world->actors[context->slot].group, gr_name_of(role)))
        return false;
    gr_defer(context->lane,
             &(gr_deferred){
                 .commit = commit_request, .self = base->self, .id = role->name, .detail = wanted});
    return true;
}

static grue_result seek_role(grue_context *context, grue_value *args) {
    (void)ask(context, args, true);
    return GRUE_SUCCEEDED;
}

static grue_result drop_role(grue_context *context, grue_value *args) {
    (void)ask(context, args, false);
    return GRUE_SUCCEEDED;
}

enum { ROLE, GOAL, MEANWHILE, GRANTED, LAST_WAIT };

static grue_result take_turn(grue_context *context, grue_value *args) {
    args[GRANTED] = gr_bool(true);
    grue_goal_clear(context);
    grue_goal_sleep(context, GRUE_NEVER);
    return grue_goal_push_value(context, &args[GOAL], GRUE_QUEUE_BACK)
               ? grue_goal_fail(context, "it has no goal to run")
               : GRUE_RUNNING;
}

static grue_result start_turn(grue_context *context, grue_value *args) {
    return ask(context, args, true) ? GRUE_RUNNING : take_turn(context, args);
}

static grue_result update_turn(grue_context *base, grue_value *args) {
    const gr_context *context = gr_context_of(base);
    if (args[GRANTED].type) {
        grue_goal_sleep(base, GRUE_NEVER);
        return grue_goal_last(base);
    }
    /* Until the commit, the queue still shows the turn that it has just given up. */
    if (grue_goal_began(base) == context->world->now) return GRUE_RUNNING;
    if (holds(context->world, context->slot, gr_name_of(args))) return take_turn(base, args);
    /* One `meanwhile` a step at most, in case it ends at once. */
    if (grue_goal_pending(base) == 0 && args[MEANWHILE].type &&
        args[LAST_WAIT].number != gr_seconds(context->world->now)) {
        args[LAST_WAIT] = gr_number(gr_seconds(context->world->now));
        (void)grue_goal_push_value(base, &args[MEANWHILE], GRUE_QUEUE_BACK);
    }
    return GRUE_RUNNING;
}

static void finish_turn(grue_context *context, grue_value *args, grue_result result) {
    (void)result;
    (void)ask(context, args, false);
}

static void read_has_role(grue_context *base, const grue_value *args, grue_value *out) {
    const grue_world *world = gr_context_of(base)->world;
    uint32_t slot = gr_value_slot(world, args);
    out->number = slot != GR_NOBODY && holds(world, slot, gr_name_of(&args[1]));
}

static void read_members(grue_context *base, const grue_value *args, grue_value *out) {
    (void)args;
    const gr_context *context = gr_context_of(base);
    if (context->slot == GR_NOBODY) return;
    grue_id group = context->world->actors[context->slot].group;
    for (uint32_t member = GR_NOBODY;
         (member = gr_next_member(context->world, group, member)) != GR_NOBODY;)
        out->number += !(context->world->bodies[member].flags & (GR_DEAD | GR_ABSENT));
}

static const grue_verb verbs[] = {
    {"in_turn(role: role, goal: goal, meanwhile: goal = none)",
     "Queues for a role in its group, runs the goal once it has it, and then gives it up.",
     start_turn, update_turn, finish_turn, .locals = 2, .flags = GRUE_VERB_WATCHES},
    {"seek_role(role: role)", "Queues for a role, to hold until it drops it or dies.", seek_role},
    {"drop_role(role: role)", "Gives up a role, or its place in the queue.", drop_role},
};

static const grue_fact facts[] = {
    {"actor.has_role(role: role) -> bool",
     "Whether it holds the role. A role that its group does not limit is everyone's.",
     read_has_role},
    {"group.members -> number", "How many of my group live, myself included; 0 if I have none.",
     read_members},
};

static const grue_field group_fields[] = {
    {"attackers", GRUE_FIELD_INT, offsetof(group_def, attackers),
     "How many may attack at once while the rest circle; 0 for no limit.", NULL, GRUE_UNIT_NONE, 0,
     1e6},
    {"roles", GRUE_FIELD_INT, offsetof(group_def, roles),
     "Its roles, and how many members can hold each.", NULL, GRUE_UNIT_NONE, 1, 1e6,
     GRUE_MAP | GRUE_DECLARES, .keys = "roles"},
};
static const grue_type group_type = {GR_TYPE("group", group_def, group_fields)};

static grue_status describe(grue_schema *schema) {
    static const grue_kind roles = {"roles", "role", "The roles that groups hand out.", 0,
                                    "attacker"};
    grue_status status = grue_schema_add_kind(schema, &roles);
    if (!status) status = grue_schema_add_fields(schema, "groups", &group_type);
    if (!status) status = grue_schema_add_facts(schema, facts, GR_COUNT(facts));
    return status ? status : grue_schema_add_verbs(schema, verbs, GR_COUNT(verbs));
}

static grue_status bind(grue_world *world) {
    groups_of(world)->defs = grue_pack_part(world->pack, "groups", &group_type);
    return GRUE_OK;
}

static void removed(gr_lane *lane, uint32_t slot) { withdraw(lane->world, slot, GRUE_NONE); }

static void observe(gr_lane *lane, uint32_t slot, const grue_event *event) {
    if (event->event == GRUE_EVENT_DIED) removed(lane, slot);
}

static const gr_column request_columns[] = {
    GR_COLUMN(request, actor, GR_ACTOR),
    GR_COLUMN(request, group, GR_KEY, "groups"),
    GR_COLUMN(request, role, GR_KEY, "roles"),
};
static const gr_table_def tables[] = {
    GR_TABLE(groups, role_queue, GR_ROWS, request, request_columns)};

const gr_module gr_groups_module = {
    .size = sizeof(groups),
    .tables = tables,
    .table_count = GR_COUNT(tables),
    .describe = describe,
    .bind = bind,
    .removed = removed,
    .observe = observe,
};
