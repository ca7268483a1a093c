/* Smoke, which the world's senses look after, and gas, which affects the bodies inside it. */
#include "state.h"

static void add_smoke(grue_arena *arena, const gr_cloud_rules *rules, grue_vec3 at) {
    grue_cloud cloud;
    grue_cloud_defaults(&cloud, sizeof cloud);
    cloud.at = at;
    cloud.radius = (float)rules->radius;
    /* Until the world has stepped, its clock is a tick behind the arena's. */
    cloud.lasts = time_after(arena->clock.now - grue_world_time(arena->world), rules->lasts);
    gr_arena_note(arena, grue_cloud_create(arena->world, &cloud, NULL));
}

static void spread(grue_arena *arena, const gr_gas *gas) {
    int32_t count;
    const int32_t *found = gr_arena_nearby(arena, gas->at, gas->radius, &count);
    for (int32_t i = 0; i < count; i++) {
        gr_body *body = body_at(arena, found[i]);
        grue_vec3 there = body->pose.position;
        if (full_distance(gas->at, there) > gas->radius) continue;
        if (gr_arena_clear_share(arena, gas->at, there) == 1 && gr_arena_breathe(arena, body, gas))
            gr_arena_apply(arena, body, gas->effect, gas->by);
    }
}

void gr_arena_cloud(grue_arena *arena, const gr_cloud_rules *cloud, grue_vec3 at, grue_actor by) {
    if (gr_record_begin(arena, "cloud", by)) {
        gr_record_point(arena, "at", at);
        gr_record_number(arena, "radius", cloud->radius);
        gr_record_number(arena, "lasts", seconds_of(cloud->lasts));
        gr_record_bool(arena, "opaque", cloud->opaque);
        gr_record_name(arena, "applies", "effects", cloud->applies);
        gr_record_end(arena);
    }
    if (cloud->opaque) add_smoke(arena, cloud, at);
    gr_gas *gas = cloud->applies == GRUE_NONE ? NULL : PUSH(arena, arena->gases, gr_gas);
    if (!gas) return;
    arena->gases_made = arena->gases_made % INT32_MAX + 1;
    *gas = (gr_gas){arena->gases_made,
                    cloud->applies,
                    by,
                    at,
                    (float)cloud->radius,
                    time_after(arena->clock.now, cloud->lasts)};
    spread(arena, gas);
}

void gr_arena_advance_gases(grue_arena *arena) {
    gr_gas *gases = arena->gases.items;
    int32_t kept = 0;
    for (int32_t i = 0; i < arena->gases.count; i++) {
        if (gases[i].until <= arena->clock.now) continue;
        spread(arena, &gases[i]);
        gases[kept++] = gases[i];
    }
    arena->gases.count = kept;
}
