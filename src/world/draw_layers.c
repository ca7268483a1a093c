/* What each layer of the debug drawing shows. They read the world as a game does, and so convert
 * what they get back to content's units. */
#include "grue/motion.h"
#include "world/draw.h"

#include <stdio.h>

#define WALL 0x8892A8FFU
#define REGION 0x7F9CFFA0U
#define ROUTE 0x6EDC8C80U
#define LAMP 0xFFD98A30U
#define CLOUD 0xAAB2C090U
#define MARK 0xD5DAE3FFU
#define SOUND 0x5CC8FFA0U
#define SCENT 0xB58CFFA0U
#define PATH 0x3FD9C6FFU
#define CALM 0x6EDC8CFFU
#define WARY 0xFFC94DFFU
#define ALARMED 0xFF6B5EFFU
#define PLAYER 0x5CC8FFFFU
#define FALLEN 0x8A8F99FFU
#define LABEL 0xFFFFFFFFU

static uint32_t faint(uint32_t colour) { return (colour & 0xFFFFFF00U) | 0x38; }

static uint32_t colour_of_awareness(float awareness) {
    return awareness >= 1 ? ALARMED : awareness > 0 ? WARY : CALM;
}

/* ---- The level ---- */

static int32_t cell_at(double place, const grue_level *level, int32_t cells) {
    return (int32_t)gr_clamp(floor(place / level->cell), 0, cells);
}

/* The edges on the left of a cell and above it. */
static void cell_edges(gr_pen *pen, const grue_grid *grid, int32_t x, int32_t y) {
    float side = (float)grue_grid_level(grid)->cell;
    grue_vec3 corner = {(float)x * side, (float)y * side, 0};
    bool walkable = grue_grid_cell(grid, x, y).walkable;
    if (walkable != grue_grid_cell(grid, x - 1, y).walkable)
        gr_pen_segment(pen, corner, gr_add(corner, (grue_vec3){0, side, 0}), WALL);
    if (walkable != grue_grid_cell(grid, x, y - 1).walkable)
        gr_pen_segment(pen, corner, gr_add(corner, (grue_vec3){side, 0, 0}), WALL);
}

static void walls(gr_pen *pen) {
    const grue_grid *grid = grue_world_grid(pen->world);
    if (!grid) return;
    const grue_level *level = grue_grid_level(grid);
    grue_vec3 centre = pen->def.centre;
    double range = pen->def.range > 0 ? pen->def.range : 2 * GRUE_MAX_COORDINATE;
    int32_t right = cell_at(centre.x + range, level, level->width);
    int32_t bottom = cell_at(centre.y + range, level, level->height);
    for (int32_t y = cell_at(centre.y - range, level, level->height); y <= bottom; y++)
        for (int32_t x = cell_at(centre.x - range, level, level->width); x <= right; x++)
            cell_edges(pen, grid, x, y);
}

static void regions(gr_pen *pen) {
    const grue_area *area;
    for (grue_id id = 0; (area = grue_pack_region(pen->world->pack, id)); id++) {
        grue_vec3 from = area->from, to = area->to;
        grue_vec3 corners[] = {from, {to.x, from.y, from.z}, to, {from.x, to.y, to.z}, from};
        if (!gr_pen_wants(pen, gr_scale(gr_add(from, to), 0.5F), gr_distance(from, to) / 2))
            continue;
        for (int32_t i = 0; i < GR_COUNT(corners); i++) gr_pen_line_to(pen, corners[i], REGION);
        gr_pen_stroke(pen, REGION);
        gr_pen_text(pen, from, grue_pack_name(pen->world->pack, "regions", id), REGION);
    }
}

static void routes(gr_pen *pen) {
    const grue_route *route;
    for (grue_id id = 0; (route = grue_pack_route(pen->world->pack, id)); id++) {
        const grue_waypoint *points = route->points.items;
        int32_t count = route->points.count;
        for (int32_t i = route->mode == GRUE_ROUTE_LOOP ? 0 : 1; i < count; i++) {
            grue_vec3 from = points[(i + count - 1) % count].at, to = points[i].at;
            if (gr_pen_wants(pen, to, gr_distance(from, to))) gr_pen_segment(pen, from, to, ROUTE);
        }
    }
}

static void disc(gr_pen *pen, const grue_grid *grid, grue_vec3 at, float radius, uint32_t colour) {
    at = gr_point_in(pen->world, at);
    radius = gr_length_in(pen->world, radius);
    if (gr_pen_wants(pen, at, radius)) gr_pen_fan(pen, grid, at, 0, 360, radius, colour);
}

static void lamps(gr_pen *pen) {
    grue_lamp lamp;
    for (grue_id id = 0; !grue_world_lamp(pen->world, id, &lamp, sizeof lamp); id++)
        if (lamp.lit) disc(pen, grue_world_grid(pen->world), lamp.at, lamp.radius, LAMP);
}

static void clouds(gr_pen *pen) {
    grue_cloud cloud;
    for (int32_t i = 0; !grue_world_cloud(pen->world, i, &cloud, sizeof cloud); i++)
        disc(pen, NULL, cloud.at, cloud.radius, CLOUD);
}

static void marks(gr_pen *pen) {
    grue_mark mark;
    for (int32_t i = 0; !grue_world_mark(pen->world, i, &mark, sizeof mark); i++) {
        grue_vec3 at = gr_point_in(pen->world, mark.at);
        const char *kind = grue_pack_name(pen->world->pack, "mark_kinds", mark.kind);
        if (!gr_pen_wants(pen, at, 0)) continue;
        gr_pen_ring(pen, at, 0.2, MARK);
        if (kind) gr_pen_text(pen, at, kind, MARK);
    }
}

static void sounds(gr_pen *pen) {
    grue_sound sound;
    for (int32_t i = 0; !grue_world_recent_sound(pen->world, i, &sound, sizeof sound, NULL); i++) {
        grue_vec3 at = gr_point_in(pen->world, sound.at);
        float radius = gr_length_in(pen->world, sound.radius);
        if (gr_pen_wants(pen, at, radius)) gr_pen_ring(pen, at, radius, SOUND);
    }
}

/* ---- Actors ---- */

static void scent(gr_pen *pen, const grue_actor_info *who) {
    grue_scent point;
    if (!gr_pen_wants(pen, who->position, 0)) return;
    for (int32_t i = 0; !grue_actor_scent(pen->world, pen->actor, i, &point, sizeof point); i++)
        gr_pen_line_to(pen, gr_point_in(pen->world, point.at), SCENT);
    gr_pen_stroke(pen, SCENT);
}

static float greatest_awareness(const gr_pen *pen) {
    float most = 0;
    grue_belief belief;
    for (int32_t i = 0; !grue_actor_belief(pen->world, pen->actor, i, &belief, sizeof belief); i++)
        if (belief.awareness > most) most = belief.awareness;
    return most;
}

static void cones(gr_pen *pen, const grue_actor_info *who) {
    if (!who->alive || who->disabled || who->brain == GRUE_NONE) return;
    const grue_world *world = pen->world;
    uint32_t colour = faint(colour_of_awareness(greatest_awareness(pen)));
    grue_cone cone;
    for (int32_t i = 0; !grue_actor_cone(world, pen->actor, i, &cone, sizeof cone); i++) {
        float range = gr_length_in(world, cone.range);
        float facing = gr_facing_in(world, gr_facing_out(world, who->facing) + cone.facing);
        if (gr_pen_wants(pen, who->position, range))
            gr_pen_fan(pen, grue_world_grid(world), who->position, facing, cone.arc, range, colour);
    }
}

static void path(gr_pen *pen, const grue_actor_info *who) {
    grue_vec3 corners[GR_MAX_SHAPE];
    int32_t count = 0;
    if (!gr_pen_wants(pen, who->position, 0)) return;
    (void)grue_actor_path(pen->world, pen->actor, corners, GR_MAX_SHAPE, &count);
    gr_pen_line_to(pen, who->position, PATH);
    for (int32_t i = 0; i < count && i < GR_MAX_SHAPE; i++)
        gr_pen_line_to(pen, gr_point_in(pen->world, corners[i]), PATH);
    gr_pen_stroke(pen, PATH);
}

static void beliefs(gr_pen *pen, const grue_actor_info *who) {
    grue_belief belief;
    if (!who->alive || !gr_pen_wants(pen, who->position, 0)) return;
    for (int32_t i = 0; !grue_actor_belief(pen->world, pen->actor, i, &belief, sizeof belief);
         i++) {
        grue_vec3 at = gr_point_in(pen->world, belief.position);
        gr_pen_segment(pen, who->position, at, colour_of_awareness(belief.awareness));
        if (!belief.visible) gr_pen_ring(pen, at, 0.3, colour_of_awareness(belief.awareness));
    }
}

static void body(gr_pen *pen, const grue_actor_info *who) {
    if (!gr_pen_wants(pen, who->position, who->radius)) return;
    uint32_t colour = who->player ? PLAYER : colour_of_awareness(greatest_awareness(pen));
    if (!who->alive || who->disabled) colour = FALLEN;
    grue_vec3 nose = gr_add(who->position, gr_scale(gr_heading(who->facing), 1.5F * who->radius));
    gr_pen_ring(pen, who->position, who->radius, colour);
    gr_pen_segment(pen, who->position, nose, colour);
}

static void label(gr_pen *pen, const grue_actor_info *who) {
    if (!gr_pen_wants(pen, who->position, 0)) return;
    const char *state = grue_pack_name(pen->world->pack, "states", who->state);
    char text[2 * GRUE_MAX_NAME + 3];
    (void)snprintf(text, sizeof text, "%s%s%s", who->name, state ? ": " : "", state ? state : "");
    gr_pen_text(pen, gr_add(who->position, (grue_vec3){0, 0, who->height}), text, LABEL);
}

const gr_painter *gr_painter_at(int32_t index) {
    static const gr_painter painters[] = {
        {GRUE_LAYER_LAMPS, lamps},           {GRUE_LAYER_WALLS, walls},
        {GRUE_LAYER_REGIONS, regions},       {GRUE_LAYER_ROUTES, routes},
        {GRUE_LAYER_SCENT, NULL, scent},     {GRUE_LAYER_CONES, NULL, cones},
        {GRUE_LAYER_CLOUDS, clouds},         {GRUE_LAYER_MARKS, marks},
        {GRUE_LAYER_SOUNDS, sounds},         {GRUE_LAYER_PATHS, NULL, path},
        {GRUE_LAYER_BELIEFS, NULL, beliefs}, {GRUE_LAYER_BODIES, NULL, body},
        {GRUE_LAYER_LABELS, NULL, label}};
    return index < GR_COUNT(painters) ? &painters[index] : NULL;
}
