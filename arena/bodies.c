/* Who has a body: arrivals, departures, names, and telling the world what is true. */
#include "state.h"

/* The last body in the handle's slot if it is that actor's, even one that has gone. */
static gr_body *body_in_slot(const grue_arena *arena, grue_actor actor) {
    if (actor.slot >= (uint32_t)arena->by_slot.count) return NULL;
    int32_t index = *AT(arena->by_slot, int32_t, actor.slot) - 1;
    if (index < 0 || !same_actor(body_at(arena, index)->pose.actor, actor)) return NULL;
    return body_at(arena, index);
}

gr_body *gr_arena_body(const grue_arena *arena, grue_actor actor) {
    gr_body *body = body_in_slot(arena, actor);
    return body && !(body->flags & GR_BODY_GONE) ? body : NULL;
}

static gr_body *linked(const grue_arena *arena, int32_t link) {
    return link ? body_at(arena, link - 1) : NULL;
}

static gr_body *any_body(const grue_arena *arena, grue_actor actor) {
    gr_body *body = body_in_slot(arena, actor);
    if (body) return body;
    body = linked(arena, arena->newest_gone);
    while (body && !same_actor(body->pose.actor, actor)) body = linked(arena, body->gone.older);
    return body;
}

const char *gr_arena_name(const grue_arena *arena, grue_actor actor) {
    if (!is_somebody(actor)) return NULL;
    const gr_body *body = body_in_slot(arena, actor);
    grue_actor_info info;
    if (!body && grue_actor_get(arena->world, actor, &info, sizeof info) == GRUE_OK)
        return info.name;
    if (!body) body = any_body(arena, actor);
    return body ? name_of(arena, body) : NULL;
}

/* ---- Arriving and leaving ---- */

void gr_arena_join_the_gone(grue_arena *arena, gr_body *body) {
    gr_body *newest = linked(arena, arena->newest_gone);
    body->gone.older = arena->newest_gone;
    body->gone.newer = 0;
    arena->newest_gone = index_of(arena, body) + 1;
    *(newest ? &newest->gone.newer : &arena->oldest_gone) = arena->newest_gone;
    arena->gone_count++;
}

static void quit_the_gone(grue_arena *arena, const gr_body *body) {
    gr_body *older = linked(arena, body->gone.older), *newer = linked(arena, body->gone.newer);
    *(older ? &older->gone.newer : &arena->oldest_gone) = body->gone.newer;
    *(newer ? &newer->gone.older : &arena->newest_gone) = body->gone.older;
    arena->gone_count--;
}

/* A first name gets just its own room. One that outgrows it gets more, as it may do so again. */
bool gr_arena_give_name(grue_arena *arena, gr_body *body, const char *name) {
    int32_t size = (int32_t)strlen(name) + 1, room = 0;
    if (body->name)
        room =
            (int32_t)strlen(name_of(arena, body)) + 1 + *AT(arena->names, uint8_t, body->name - 1);
    if (size > room) {
        room = body->name ? (size + 15) & ~15 : size;
        if (!gr_arena_grow(arena, &arena->names, 1, 1 + room)) return false;
        body->name = arena->names.count - room;
    }
    *AT(arena->names, uint8_t, body->name - 1) = (uint8_t)lesser(room - size, UINT8_MAX);
    memcpy(AT(arena->names, char, body->name), name, (size_t)size);
    return true;
}

void gr_arena_set_origin(grue_arena *arena, const gr_body *body, grue_id region) {
    if (region == origin_of(arena, body)) return;
    int32_t index = index_of(arena, body), missing = index + 1 - arena->origins.count;
    grue_id *added =
        missing > 0 ? gr_arena_grow(arena, &arena->origins, sizeof *added, missing) : NULL;
    for (int32_t i = 0; added && i < missing; i++) added[i] = GRUE_NONE;
    if (index < arena->origins.count) *AT(arena->origins, grue_id, index) = region;
}

static gr_body *reuse_oldest(grue_arena *arena, const char *name) {
    gr_body *body = linked(arena, arena->oldest_gone);
    if (!gr_arena_give_name(arena, body, name)) return NULL;
    quit_the_gone(arena, body);
    return body;
}

gr_body *gr_arena_add_body(grue_arena *arena, const char *name) {
    gr_body named = {0};
    if (!gr_arena_give_name(arena, &named, name)) return NULL;
    if (arena->rosters.count * 64 == arena->bodies.count &&
        !PUSH(arena, arena->rosters, gr_rosters))
        return NULL;
    gr_body *body = PUSH(arena, arena->bodies, gr_body);
    if (body) *body = named;
    return body;
}

/* One who left and comes back under the same handle has its old body again. */
static gr_body *bring_back(grue_arena *arena, grue_actor actor) {
    gr_body *body = body_in_slot(arena, actor);
    if (body && body->flags & GR_BODY_GONE) quit_the_gone(arena, body);
    return body;
}

static gr_body *new_body(grue_arena *arena, grue_actor actor, const char *name) {
    int32_t missing = (int32_t)actor.slot + 1 - arena->by_slot.count;
    if (missing > 0 && !gr_arena_grow(arena, &arena->by_slot, sizeof(int32_t), missing))
        return NULL;
    gr_body *body = arena->gone_count > GRUE_ARENA_MAX_GONE ? reuse_oldest(arena, name)
                                                            : gr_arena_add_body(arena, name);
    if (!body) return NULL;
    *AT(arena->by_slot, int32_t, actor.slot) = index_of(arena, body) + 1;
    gr_arena_set_origin(arena, body, GRUE_NONE);
    /* Salted, as the mind's stream has the same seed and name. */
    body->random = grue_random_stream(grue_hash_bytes(arena->seed, "body", 4), name);
    return body;
}

static grue_id first_stance(const grue_arena *arena, const grue_actor_info *info) {
    grue_id own =
        info->placement == GRUE_NONE ? GRUE_NONE : arena->rules.placements[info->placement].stance;
    return own != GRUE_NONE ? own : arena->rules.creatures[info->creature].stance;
}

void gr_arena_arrive(grue_arena *arena, const grue_intent *spawn) {
    grue_actor_info info;
    if (grue_actor_get(arena->world, spawn->actor, &info, sizeof info) != GRUE_OK) return;
    gr_body *body = bring_back(arena, spawn->actor);
    if (!body) body = new_body(arena, spawn->actor, info.name);
    if (!body) return;
    gr_arena_forget_activity(arena, body);
    *body = (gr_body){
        .pose = {spawn->actor, gr_arena_on_floor(arena, spawn->point), spawn->angle, spawn->amount},
        .flags = (body->flags & GR_BODY_PLAYED) | (info.player ? GR_BODY_PLAYER : 0),
        .radius = info.radius,
        .creature = info.creature,
        .name = body->name,
        .max_hp = info.max_hp,
        .random = body->random};
    note_change(arena, body, GR_BODY_STATS_CHANGED);
    gr_arena_set_stance(arena, body, first_stance(arena, &info));
    if (spawn->detail != GRUE_NONE) gr_arena_set_origin(arena, body, spawn->detail);
    arena->nearby.fresh = arena->players_fresh = false;
}

void gr_arena_leave(grue_arena *arena, gr_body *body) {
    gr_arena_forget_conditions(arena, body);
    gr_arena_drop_action(arena, body);
    body->flags = GR_BODY_GONE | (body->flags & GR_BODY_PLAYER);
    delist(arena, GR_UNWRITTEN, index_of(arena, body));
    gr_arena_join_the_gone(arena, body);
}

void gr_arena_set_stance(grue_arena *arena, gr_body *body, grue_id stance) {
    body->stance = (uint16_t)stance;
    note_change(arena, body, GR_BODY_CHANGED);
}

/* ---- Telling the world ---- */

/* A stat that is never written takes no memory in the world. */
static void write_stat(grue_arena *arena, grue_id stat, grue_actor actor, double number) {
    grue_value known;
    if (grue_variable_get(arena->world, stat, actor, &known) != GRUE_OK || known.number != number)
        gr_arena_note(arena, grue_world_write_stat(arena->world, stat, &actor, &number, 1));
}

static void write_stats(grue_arena *arena, const gr_body *body) {
    const gr_rules *rules = &arena->rules;
    const grue_actor *actor = &body->pose.actor;
    gr_activity activity = gr_arena_activity(arena, body);
    write_stat(arena, rules->stamina, *actor, activity.stamina);
    write_stat(arena, rules->guarding, *actor, (body->flags & GR_BODY_GUARDING) != 0);
    if (activity.weapon == GRUE_NONE) return;
    grue_value weapon = {.name = activity.weapon,
                         .type = GRUE_VALUE_NAME,
                         .kind = (uint16_t)grue_pack_kind(arena->pack, "weapons")};
    gr_arena_note(arena, grue_variable_set(arena->world, rules->weapon, *actor, &weapon));
}

/* Member by member: building a whole one and copying it stalls the processor. */
static void copy_pose(const grue_arena *arena, const gr_body *body, grue_body *to) {
    to->actor = body->pose.actor;
    to->position = body->pose.position;
    to->facing = body->pose.facing;
    to->hp = body->pose.hp;
    to->crouch = (float)stance_of(arena, body)->crouch;
    to->flags = 0;
}

void gr_arena_write_body(grue_arena *arena, const gr_body *body) {
    grue_body pose;
    copy_pose(arena, body, &pose);
    gr_arena_note(arena, grue_world_write_bodies(arena->world, &pose, 1));
}

static void pack_pose(const grue_arena *arena, gr_body *body, void *item) {
    copy_pose(arena, body, item);
    body->flags &= ~(uint32_t)GR_BODY_CHANGED;
}

static grue_status send_poses(grue_world *world, const void *items, int32_t count) {
    return grue_world_write_bodies(world, items, count);
}

void gr_arena_write_bodies(grue_arena *arena) {
    static const gr_courier poses = {sizeof(grue_body), pack_pose, send_poses};
    for (int32_t i = -1; (i = gr_arena_next(arena, GR_UNSTATED, i)) >= 0;) {
        gr_body *body = body_at(arena, i);
        if (body->flags & GR_BODY_STATS_CHANGED) write_stats(arena, body);
        body->flags &= ~(uint32_t)GR_BODY_STATS_CHANGED;
        delist(arena, GR_UNSTATED, i);
    }
    gr_arena_send(arena, GR_UNWRITTEN, 0, arena->bodies.count, &poses);
}

/* ---- For the caller ---- */

int32_t grue_arena_body_count(const grue_arena *arena) { return arena ? arena->bodies.count : 0; }

int32_t grue_arena_body_of(const grue_arena *arena, grue_actor actor) {
    const gr_body *body = arena ? any_body(arena, actor) : NULL;
    return body ? index_of(arena, body) : -1;
}

grue_status grue_arena_body_get(const grue_arena *arena, int32_t index, grue_arena_body *out,
                                size_t size) {
    if (!arena) return GRUE_ERROR_ARGUMENT;
    if (index < 0 || index >= arena->bodies.count) return GRUE_ERROR_NOT_FOUND;
    const gr_body *body = body_at(arena, index);
    grue_actor_info info;
    bool present = grue_actor_get(arena->world, body->pose.actor, &info, sizeof info) == GRUE_OK;
    grue_arena_body ours = {.name = name_of(arena, body),
                            .actor = body->pose.actor,
                            .creature = body->creature,
                            .stance = body->stance,
                            .footsteps = (float)stance_of(arena, body)->footsteps,
                            .state = present ? info.state : GRUE_NONE,
                            .action = act_of(arena, body)->action,
                            .position = body->pose.position,
                            .facing = body->pose.facing,
                            .radius = body->radius,
                            .hp = body->pose.hp,
                            .max_hp = body->max_hp,
                            .stamina = gr_arena_activity(arena, body).stamina,
                            .max_stamina = arena->rules.creatures[body->creature].stamina,
                            .alive = body->pose.hp > 0,
                            .player = (body->flags & GR_BODY_PLAYER) != 0,
                            .winding_up = act_of(arena, body)->action != GRUE_NONE &&
                                          !act_of(arena, body)->landed,
                            .gone = (body->flags & GR_BODY_GONE) != 0};
    return grue_sized_give(out, size, &ours, sizeof ours);
}
