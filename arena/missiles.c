/* Projectiles. Each flies straight. One that is thrown comes down on the spot that it was aimed at;
 * any other flies to the end of its reach. Walls and the world's edge stop both, and enemies stop
 * all that can hurt. */
#include "state.h"

#define GIRTH 0.1      /* a missile's own radius */
#define SHORT_OF 0.01  /* it drops this far in front of a wall */
#define HEIGHT_GAP 1.5 /* it passes over or under a body whose feet are this far from its line */
#define STEEPEST 1e6   /* metres that it rises in each metre along the floor */

/* The direction in which `length` metres along the floor lead from one point to the other. */
static grue_vec3 course(grue_vec3 from, grue_vec3 to, double length) {
    grue_vec3 way = {to.x - from.x, to.y - from.y, to.z - from.z};
    way = moved_by((grue_vec3){0}, way, 1 / length);
    way.z = (float)bounded(way.z, STEEPEST);
    return way;
}

void gr_arena_launch(grue_arena *arena, const gr_blow *blow, grue_vec3 to, double reach) {
    gr_missile *missile = PUSH(arena, arena->missiles, gr_missile);
    if (!missile) return;
    const gr_body *user = gr_arena_body(arena, blow->by);
    grue_vec3 from = blow->from;
    double length = flat_distance(from, to);
    /* Other measures let an action start with its aim beyond its reach, centre to centre. */
    if (grue_pack_action(arena->pack, blow->action)->measure != GRUE_BETWEEN_CENTRES)
        reach = greater(reach, lesser(length, 1.5 * (reach + 1)));
    bool thrown = gr_arena_is_thrown(&arena->rules.actions[blow->action]);
    *missile = (gr_missile){.blow = *blow,
                            .position = from,
                            .direction = length > 0.001 ? course(from, to, length)
                                                        : unit_along(user->pose.facing),
                            .left = thrown ? lesser(length, reach) : reach,
                            .moved = arena->clock.now};
    if (is_alive(gr_arena_body(arena, blow->aim)) && !same_actor(blow->aim, blow->by))
        gr_arena_tell(arena, blow->aim, GR_PROJECTILE, blow->by, blow->action);
}

/* How far along its line a missile comes nearest to a body that it touches; negative if none. */
static double meeting(const gr_missile *missile, const gr_body *body) {
    double x = (double)body->pose.position.x - missile->position.x;
    double y = (double)body->pose.position.y - missile->position.y;
    double along = x * missile->direction.x + y * missile->direction.y;
    double aside = x * missile->direction.y - y * missile->direction.x;
    double over = missile->position.z + along * missile->direction.z - body->pose.position.z;
    if (fabs(aside) > body->radius + GIRTH || fabs(over) > HEIGHT_GAP) return -1;
    if (along < 0 && along > -body->radius) return 0; /* it walked into the missile */
    return along;
}

/* The first body in the next `*length` metres, to which the length is then cut. */
static gr_body *first_met(grue_arena *arena, const gr_missile *missile, double *length) {
    grue_vec3 middle = moved_by(missile->position, missile->direction, *length / 2);
    int32_t count;
    const int32_t *found = gr_arena_nearby(arena, middle, *length / 2 + 2 * GIRTH, &count);
    gr_body *first = NULL;
    for (int32_t i = 0; i < count; i++) {
        gr_body *body = body_at(arena, found[i]);
        grue_actor actor = body->pose.actor;
        if (same_actor(actor, missile->blow.by) || same_actor(actor, missile->passed)) continue;
        double along = meeting(missile, body);
        if (along < 0 || along > *length + SHORT_OF || (first && along >= *length)) continue;
        if (!same_actor(actor, missile->blow.aim) &&
            !gr_arena_is_hostile(arena, &missile->blow, body))
            continue;
        first = body;
        *length = along;
    }
    return first;
}

static void advance(gr_missile *missile, double length) {
    missile->position = moved_by(missile->position, missile->direction, length);
    missile->left -= length;
}

/* Flies up to `length` metres, past any who dodge. True if it hit someone. */
static bool fly_among_bodies(grue_arena *arena, gr_missile *missile, double length) {
    const gr_action_rules *rules = &arena->rules.actions[missile->blow.action];
    bool harmless = rules->area == 0 && gr_arena_is_thrown(rules);
    for (int32_t dodges = 0; !harmless && dodges < 8; dodges++) {
        double leg = length;
        gr_body *body = first_met(arena, missile, &leg);
        if (!body) break;
        advance(missile, leg);
        length = greater(0, length - leg);
        missile->passed = body->pose.actor;
        bool hit = rules->area > 0 ? !gr_arena_dodges(arena, &missile->blow, body)
                                   : gr_arena_strike(arena, &missile->blow, body);
        if (hit) return true;
    }
    advance(missile, length);
    return false;
}

/* If the one it has just met catches it, it becomes theirs and flies at where its thrower is. */
static bool is_thrown_back(grue_arena *arena, gr_missile *missile) {
    gr_blow *blow = &missile->blow;
    const gr_body *catcher = gr_arena_body(arena, missile->passed);
    const gr_body *thrower = gr_arena_body(arena, blow->by);
    if (!catcher || arena->rules.actions[blow->action].area == 0 ||
        !gr_arena_catches(arena, blow, catcher))
        return false;
    grue_vec3 from = missile->position, to = thrower ? thrower->pose.position : blow->from;
    missile->left = greater(flat_distance(from, to), SHORT_OF);
    missile->direction = course(from, to, missile->left);
    *blow = (gr_blow){blow->action, missile->passed, blow->by, from, blow->poise};
    if (is_alive(thrower)) gr_arena_tell(arena, blow->aim, GR_PROJECTILE, blow->by, blow->action);
    return true;
}

/* False once it has come down. */
static bool fly(grue_arena *arena, gr_missile *missile) {
    const gr_action_rules *rules = &arena->rules.actions[missile->blow.action];
    double length = rules->projectile * seconds_of(arena->clock.now - missile->moved);
    bool spent = length >= missile->left;
    if (spent) length = greater(0, missile->left);
    missile->moved = arena->clock.now;
    grue_vec3 to = moved_by(missile->position, missile->direction, length);
    double clear = gr_arena_clear_share(arena, missile->position, to);
    if (clear < 1) length = greater(0, length * clear - SHORT_OF);
    bool hit = fly_among_bodies(arena, missile, length);
    spent |= !is_place(missile->position);
    missile->position = nearest_place(missile->position);
    if (hit ? is_thrown_back(arena, missile) : !spent && clear == 1) return true;
    const gr_blow *blow = &missile->blow;
    if (!hit && !gr_arena_is_thrown(rules))
        gr_arena_tell(arena, blow->by, GR_ATTACK_MISSED, blow->aim, blow->action);
    gr_arena_burst(arena, blow, gr_arena_on_floor(arena, missile->position));
    return false;
}

void gr_arena_fly(grue_arena *arena) {
    gr_missile *missiles = arena->missiles.items;
    int32_t kept = 0;
    for (int32_t i = 0; i < arena->missiles.count; i++)
        if (missiles[i].moved == arena->clock.now || fly(arena, &missiles[i]))
            missiles[kept++] = missiles[i];
    arena->missiles.count = kept;
}

grue_status grue_arena_missile_get(const grue_arena *arena, int32_t index, grue_arena_missile *out,
                                   size_t size) {
    if (!arena) return GRUE_ERROR_ARGUMENT;
    if (index < 0 || index >= arena->missiles.count) return GRUE_ERROR_NOT_FOUND;
    const gr_missile *missile = AT(arena->missiles, gr_missile, index);
    grue_arena_missile ours = {0, missile->blow.action, missile->blow.by, missile->position,
                               missile->direction};
    return grue_sized_give(out, size, &ours, sizeof ours);
}
