/* Roles within a group. Each has so many places and a queue: the first in the queue hold it. Taking
 * turns to attack is the role `attacker`. */
#include "mind/groups.h"
#include "mind/modules.h"

enum { ATTACKER }; /* the first id of "roles" */

typedef struct group_def {
    int32_t attackers;
    grue_list roles; /* int32_t, keyed by "roles" */
} group_def;

/* A place in a role's queue. Each member keeps its own, so that no group reads another's. */
typedef struct ticket {
    uint64_t number; /* the lower, the sooner it asked */
    grue_id role;
} ticket;

typedef struct roles {
    gr_table role_tickets;
    const group_def *defs;
    int32_t count;
    /* Caches for a step. A large group has a row of `cuts`: the last ticket that holds each role.
     */
    int32_t *rows;    /* for each group, where that begins; or GRUE_NONE */
    gr_array cuts;    /* uint64_t */
    gr_array numbers; /* uint64_t: scratch for one queue */
} roles;

static roles *roles_of(const grue_world *world) { return world->states[GR_MODULE_ROLES]; }

/* ---- Who holds a role ---- */

/* 0 if there is no limit. */
static int32_t places(const grue_world *world, grue_id group, grue_id role) {
    if (group == GRUE_NONE) return 0;
    const group_def *def = &roles_of(world)->defs[group];
    for (int32_t i = 0; i < def->roles.count; i++)
        if (def->roles.key_ids[i] == role) return ((const int32_t *)def->roles.items)[i];
    return role == ATTACKER ? def->attackers : 0;
}

static const ticket *ticket_for(const grue_world *world, uint32_t slot, grue_id role) {
    int32_t count;
    const ticket *tickets = gr_list(&roles_of(world)->role_tickets, slot, &count);
    for (int32_t i = 0; i < count; i++)
        if (tickets[i].role == role) return &tickets[i];
    return NULL;
}

/* The least number that is at or above so many of these. */
static uint64_t cut_after(const gr_array *numbers, int32_t wanted, uint64_t high) {
    uint64_t low = 0;
    while (low < high && numbers->count > wanted) {
        uint64_t middle = low + (high - low) / 2;
        int32_t within = 0;
        for (int32_t i = 0; i < numbers->count; i++)
            within += *GR_AT(numbers, uint64_t, i) <= middle;
        if (within >= wanted)
            high = middle;
        else
            low = middle + 1;
    }
    return high;
}

static uint64_t find_cut(const grue_world *world, grue_id group, grue_id role) {
    gr_array *numbers = &roles_of(world)->numbers;
    int32_t limit = places(world, group, role), count;
    const uint32_t *members = gr_members(world, group, &count);
    uint64_t last = 0;
    numbers->count = 0;
    for (int32_t i = 0; limit > 0 && i < count; i++) {
        const ticket *held = ticket_for(world, members[i], role);
        if (!held) continue;
        *GR_AT(numbers, uint64_t, numbers->count++) = held->number;
        last = held->number > last ? held->number : last;
    }
    return cut_after(numbers, limit, last);
}

static void begin(gr_lane *lane) {
    const grue_world *world = lane->world;
    roles *self = roles_of(world);
    self->cuts.count = 0;
    for (grue_id group = 0; world->real_time && group < world->sections.group_count; group++) {
        int32_t members, row = self->cuts.count;
        (void)gr_members(world, group, &members);
        self->rows[group] = GRUE_NONE;
        if (members < GR_LARGE_GROUP ||
            (!self->defs[group].attackers && !self->defs[group].roles.count))
            continue;
        if (!gr_array_reserve(gr_allocator(world), &self->numbers, sizeof(uint64_t), members) ||
            !gr_array_add(gr_allocator(world), &self->cuts, sizeof(uint64_t), self->count)) {
            lane->failed = true;
            continue;
        }
        self->rows[group] = row;
        for (grue_id role = 0; role < self->count; role++)
            *GR_AT(&self->cuts, uint64_t, row + role) = find_cut(world, group, role);
    }
}

static bool holds(const gr_context *context, uint32_t slot, grue_id role) {
    const grue_world *world = context->world;
    const roles *self = roles_of(world);
    grue_id group = world->actors[slot].group;
    int32_t left = places(world, group, role), count;
    if (left == 0) return true;
    const ticket *own = ticket_for(world, slot, role);
    if (!own) return false;
    if (gr_sees_step_begin(context) && self->rows[group] != GRUE_NONE)
        return own->number <= *GR_AT(&self->cuts, uint64_t, self->rows[group] + role);
    const uint32_t *members = gr_members(world, group, &count);
    for (int32_t i = 0; left > 0 && i < count; i++) {
        const ticket *theirs = ticket_for(world, members[i], role);
        left -= theirs && theirs->number < own->number;
    }
    return left > 0;
}

/* ---- Asking for one ---- */

static void commit_request(gr_lane *lane, const gr_deferred *change) {
    grue_world *world = lane->world;
    gr_table *table = &roles_of(world)->role_tickets;
    uint32_t slot = gr_slot(world, change->self);
    if (slot == GR_NOBODY) return;
    int32_t count;
    const ticket *held = ticket_for(world, slot, change->id), *first = gr_list(table, slot, &count);
    if (held && !change->detail) gr_list_remove(table, slot, (int32_t)(held - first));
    if (held || !change->detail || world->bodies[slot].flags & GR_DEAD) return;
    ticket *added = gr_list_add(table, slot);
    if (added) *added = (ticket){++gr_clock_of(world)->serial, change->id};
    lane->failed |= !added;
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
    if (holds(context, context->slot, gr_name_of(args))) return take_turn(base, args);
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
    out->number = slot != GR_NOBODY && holds(gr_context_of(base), slot, gr_name_of(&args[1]));
}

/* ---- The module ---- */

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
    static const grue_kind kind = {"roles", "role", "The roles that groups hand out.", 0,
                                   "attacker"};
    grue_status status = grue_schema_add_kind(schema, &kind);
    if (!status) status = grue_schema_add_fields(schema, "groups", &group_type);
    if (!status) status = grue_schema_add_facts(schema, facts, GR_COUNT(facts));
    return status ? status : grue_schema_add_verbs(schema, verbs, GR_COUNT(verbs));
}

static void release(grue_world *world) {
    roles *self = roles_of(world);
    gr_free(gr_allocator(world), self->rows);
    gr_array_free(gr_allocator(world), &self->cuts);
    gr_array_free(gr_allocator(world), &self->numbers);
}

static grue_status bind(grue_world *world) {
    roles *self = roles_of(world);
    gr_free(gr_allocator(world), self->rows);
    self->defs = grue_pack_part(world->pack, "groups", &group_type);
    self->count = grue_pack_count(world->pack, "roles");
    self->rows =
        gr_alloc(gr_allocator(world), (size_t)world->sections.group_count, sizeof *self->rows);
    return self->rows ? GRUE_OK : GRUE_ERROR_MEMORY;
}

static void observe(gr_lane *lane, uint32_t slot, const grue_event *event) {
    if (event->event == GRUE_EVENT_DIED) gr_table_wipe(&roles_of(lane->world)->role_tickets, slot);
}

static const gr_column ticket_columns[] = {GR_COLUMN(ticket, number, GR_U64),
                                           GR_COLUMN(ticket, role, GR_KEY, "roles")};
static const gr_table_def tables[] = {
    GR_TABLE(roles, role_tickets, GR_LISTS, ticket, ticket_columns)};

const gr_module gr_roles_module = {
    .size = sizeof(roles),
    .tables = tables,
    .table_count = GR_COUNT(tables),
    .describe = describe,
    .bind = bind,
    .release = release,
    .begin = begin,
    .observe = observe,
};
