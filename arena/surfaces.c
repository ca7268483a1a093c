/* Surfaces: setting off a patch, laying a new one, and stepping on one that hurts. The world keeps
 * which cell has which. */
#include "state.h"

#define SLACK 1e-4
enum { WIDEST_SPREAD = 64 }; /* cells from the middle */

static grue_vec3 centre_of(const grue_arena *arena, grue_vec3 at) {
    double cell = grue_pack_level(arena->pack)->cell;
    return (grue_vec3){(float)((floor(at.x / cell) + 0.5) * cell),
                       (float)((floor(at.y / cell) + 0.5) * cell), at.z};
}

static bool stands_on(const grue_arena *arena, const gr_body *body, const grue_vec3 *cells,
                      int32_t count) {
    grue_vec3 centre = centre_of(arena, body->pose.position);
    for (int32_t i = 0; i < count; i++)
        if (cells[i].x == centre.x && cells[i].y == centre.y) return true;
    return false;
}

static void suffer(grue_arena *arena, const gr_blow *blow, const gr_surface_rules *rules,
                   gr_body *victim) {
    gr_arena_damage(arena, victim, grue_random_roll(&victim->random, rules->damage),
                    (gr_cause){blow->by, blow->action, GRUE_NONE});
    for (int32_t i = 0; i < rules->applies.count; i++)
        gr_arena_apply(arena, victim, *AT(rules->applies, const grue_id, i), blow->by);
}

bool gr_arena_would_react(const grue_arena *arena, const gr_blow *blow, grue_vec3 at) {
    return !is_somebody(blow->aim) &&
           grue_pack_action(arena->pack, blow->action)->aim & GRUE_AIM_SURFACE &&
           grue_surface_reacts(arena->world, grue_world_surface(arena->world, at), blow->action);
}

bool gr_arena_set_off(grue_arena *arena, const gr_blow *blow, grue_vec3 at) {
    grue_id surface = grue_world_surface(arena->world, at);
    const grue_vec3 *cells;
    int32_t count;
    if (!gr_arena_would_react(arena, blow, at) ||
        gr_arena_note(arena, grue_world_patch(arena->world, at, &cells, &count)) != GRUE_OK)
        return false;
    const gr_surface_rules *rules = &arena->rules.surfaces[surface];
    if (gr_record_begin(arena, "react", blow->by)) {
        gr_record_name(arena, "surface", "surfaces", surface);
        gr_record_name(arena, "action", "actions", blow->action);
        gr_record_point(arena, "at", at);
        gr_record_number(arena, "cells", count);
        gr_record_end(arena);
    }
    for (int32_t i = 0; i < arena->bodies.count; i++) {
        gr_body *body = body_at(arena, i);
        if (is_alive(body) && grue_world_surface(arena->world, body->pose.position) == surface &&
            stands_on(arena, body, cells, count))
            suffer(arena, blow, rules, body);
    }
    for (int32_t i = 0; i < count; i++)
        gr_arena_note(arena, grue_world_set_surface(arena->world, cells[i], rules->becomes));
    return true;
}

void gr_arena_spread(grue_arena *arena, const gr_blow *blow, grue_vec3 at) {
    const gr_action_rules *rules = &arena->rules.actions[blow->action];
    double cell = grue_pack_level(arena->pack)->cell;
    int32_t half = (int32_t)lesser(rules->area / cell + 1, WIDEST_SPREAD);
    grue_vec3 middle = centre_of(arena, at);
    for (int32_t y = -half; y <= half; y++) {
        for (int32_t x = -half; x <= half; x++) {
            grue_vec3 centre = {(float)(middle.x + x * cell), (float)(middle.y + y * cell), at.z};
            bool within = (x == 0 && y == 0) || flat_distance(at, centre) <= rules->area + SLACK;
            if (within && gr_arena_clear_share(arena, at, centre) == 1)
                gr_arena_note(arena, grue_world_set_surface(arena->world, centre, rules->spreads));
        }
    }
    if (!gr_record_begin(arena, "spread", blow->by)) return;
    gr_record_name(arena, "surface", "surfaces", rules->spreads);
    gr_record_point(arena, "at", at);
    gr_record_end(arena);
}

void gr_arena_tread(grue_arena *arena, gr_body *body, grue_vec3 from) {
    grue_id surface = grue_world_surface(arena->world, body->pose.position);
    if (surface == GRUE_NONE) return;
    grue_vec3 before = centre_of(arena, from), now = centre_of(arena, body->pose.position);
    if (before.x == now.x && before.y == now.y) return;
    double damage = grue_random_roll(&body->random, arena->rules.surfaces[surface].hazard);
    gr_arena_damage(arena, body, damage, (gr_cause){{0}, GRUE_NONE, GRUE_NONE});
}
