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

static int32_t *gone_at(const grue_arena *arena, int32_t age) {
    return AT(arena->gone, int32_t, (arena->first_gone + age) % arena->gone.count);
}

static gr_body *any_body(const grue_arena *arena, grue_actor actor) {
    gr_body *body = body_in_slot(arena, actor);
    for (int32_t age = arena->gone_count - 1; !body && age >= 0; age--) {
        gr_body *gone = body_at(arena, *gone_at(arena, age));
        if (same_actor(gone->pose.actor, actor)) body = gone;
    }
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

/* Grows the ring of the gone to the number of bodies, so that leaving cannot fail. */
static bool widen_ring(grue_arena *arena) {
    int32_t old = arena->gone.count;
    if (old > arena->bodies.count) return true;
    if (!gr_arena_grow(arena, &arena->gone, sizeof(int32_t), old + 1)) return false;
    int32_t *ring = arena->gone.items;
    memcpy(ring + old, ring, (size_t)arena->first_gone * sizeof *ring);
    return true;
}

static bool give_name(grue_arena *arena, gr_body *body, const char *name) {
    int32_t size = (int32_t)strlen(name) + 1;
    if (size > body->name_room) {
        int32_t start = arena->names.count, room = (size + 15) & ~15;
        if (!gr_arena_grow(arena, &arena->names, 1, room)) return false;
        body->name = start;
        body->name_room = room;
    }
    memcpy(AT(arena->names, char, body->name), name, (size_t)size);
    return true;
}

static gr_body *reuse_oldest(grue_arena *arena, const char *name) {
    gr_body *body = body_at(arena, *gone_at(arena, 0));
    if (!give_name(arena, body, name)) return NULL;
    arena->first_gone = (arena->first_gone + 1) % arena->gone.count;
    arena->gone_count--;
    return body;
}

static gr_body *add_body(grue_arena *arena, const char *name) {
    gr_body named = {.first_condition = -1};
    if (!widen_ring(arena) || !give_name(arena, &named, name)) return NULL;
    if (arena->origins.count == arena->bodies.count && !PUSH(arena, arena->origins, grue_id))
        return NULL;
    gr_body *body = PUSH(arena, arena->bodies, gr_body);
    if (body) *body = named;
    return body;
}

/* One who left and comes back under the same handle has its old body again. */
static gr_body *bring_back(grue_arena *arena, grue_actor actor) {
    gr_body *body = body_in_slot(arena, actor);
    if (!body || !(body->flags & GR_BODY_GONE)) return body;
    int32_t age = 0;
    while (age < arena->gone_count && *gone_at(arena, age) != index_of(arena, body)) age++;
    if (age < arena->gone_count) arena->gone_count--;
    for (; age < arena->gone_count; age++) *gone_at(arena, age) = *gone_at(arena, age + 1);
    return body;
}

static gr_body *new_body(grue_arena *arena, grue_actor actor, const char *name) {
    int32_t missing = (int32_t)actor.slot + 1 - arena->by_slot.count;
    if (missing > 0 && !gr_arena_grow(arena, &arena->by_slot, sizeof(int32_t), missing))
        return NULL;
    gr_body *body =
        arena->gone_count > GRUE_ARENA_MAX_GONE ? reuse_oldest(arena, name) : add_body(arena, name);
    if (!body) return NULL;
    *AT(arena->by_slot, int32_t, actor.slot) = index_of(arena, body) + 1;
    *AT(arena->origins, grue_id, index_of(arena, body)) = GRUE_NONE;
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
    gr_arena_forget_conditions(arena, body);
    const gr_creature_rules *rules = &arena->rules.creatures[info.creature];
    *body = (gr_body){
        .flags = GR_BODY_STATS_CHANGED | (body->flags & GR_BODY_PLAYED) |
                 (info.player ? GR_BODY_PLAYER : 0),
        .first_condition = -1,
        .pose = {spawn->actor, gr_arena_on_floor(arena, spawn->point), spawn->angle, spawn->amount},
        .act = {GRUE_NONE},
        .radius = info.radius,
        .creature = info.creature,
        .weapon = rules->weapons.count ? *AT(rules->weapons, const grue_id, 0) : GRUE_NONE,
        .max_hp = info.max_hp,
        .stamina = rules->stamina,
        .random = body->random,
        .name = body->name,
        .name_room = body->name_room};
    gr_arena_set_stance(arena, body, first_stance(arena, &info));
    if (spawn->detail != GRUE_NONE)
        *AT(arena->origins, grue_id, index_of(arena, body)) = spawn->detail;
    arena->nearby.fresh = arena->players_fresh = false;
}

void gr_arena_leave(grue_arena *arena, gr_body *body) {
    gr_arena_forget_conditions(arena, body);
    gr_arena_drop_action(body);
    body->flags = GR_BODY_GONE | (body->flags & GR_BODY_PLAYER);
    *gone_at(arena, arena->gone_count) = index_of(arena, body);
    arena->gone_count++;
}

void gr_arena_set_stance(grue_arena *arena, gr_body *body, grue_id stance) {
    body->stance = stance;
    body->pose.crouch = (float)arena->rules.scenario->all_stances[stance].crouch;
    body->flags |= GR_BODY_CHANGED;
}

/* ---- Telling the world ---- */

static void write_stats(grue_arena *arena, const gr_body *body) {
    const gr_rules *rules = &arena->rules;
    const grue_actor *actor = &body->pose.actor;
    double guarding = (body->flags & GR_BODY_GUARDING) != 0;
    gr_arena_note(arena,
                  grue_world_write_stat(arena->world, rules->stamina, actor, &body->stamina, 1));
    gr_arena_note(arena, grue_world_write_stat(arena->world, rules->guarding, actor, &guarding, 1));
    if (body->weapon == GRUE_NONE) return;
    grue_value weapon = {.name = body->weapon,
                         .type = GRUE_VALUE_NAME,
                         .kind = (uint16_t)grue_pack_kind(arena->pack, "weapons")};
    gr_arena_note(arena, grue_variable_set(arena->world, rules->weapon, *actor, &weapon));
}

void gr_arena_write_bodies(grue_arena *arena) {
    grue_body poses[128];
    int32_t count = 0;
    for (int32_t i = 0; i < arena->bodies.count; i++) {
        gr_body *body = body_at(arena, i);
        if (!(body->flags & (GR_BODY_CHANGED | GR_BODY_STATS_CHANGED))) continue;
        if (body->flags & GR_BODY_STATS_CHANGED) write_stats(arena, body);
        if (body->flags & GR_BODY_CHANGED) poses[count++] = body->pose;
        body->flags &= ~(uint32_t)(GR_BODY_CHANGED | GR_BODY_STATS_CHANGED);
        if (count < COUNT(poses)) continue;
        gr_arena_note(arena, grue_world_write_bodies(arena->world, poses, count));
        count = 0;
    }
    if (count > 0) gr_arena_note(arena, grue_world_write_bodies(arena->world, poses, count));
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
                            .footsteps =
                                (float)arena->rules.scenario->all_stances[body->stance].footsteps,
                            .state = present ? info.state : GRUE_NONE,
                            .action = body->act.action,
                            .position = body->pose.position,
                            .facing = body->pose.facing,
                            .radius = body->radius,
                            .hp = body->pose.hp,
                            .max_hp = body->max_hp,
                            .stamina = body->stamina,
                            .max_stamina = arena->rules.creatures[body->creature].stamina,
                            .alive = body->pose.hp > 0,
                            .player = (body->flags & GR_BODY_PLAYER) != 0,
                            .winding_up = body->act.action != GRUE_NONE && !body->act.landed,
                            .gone = (body->flags & GR_BODY_GONE) != 0};
    return gr_arena_give(out, size, &ours, sizeof ours);
}
