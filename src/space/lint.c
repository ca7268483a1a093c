#include "space/grid.h"
#include "space/space.h"

static bool can_stand(const grue_grid *grid, grue_vec3 at) {
    const grue_level *level = grue_grid_level(grid);
    grue_cell cell =
        grue_grid_cell(grid, (int32_t)gr_clamp(floor(at.x / level->cell), -1, level->width),
                       (int32_t)gr_clamp(floor(at.y / level->cell), -1, level->height));
    return cell.walkable || level->terrains[cell.terrain].door;
}

static void lint_leg(grue_loader *loader, const grue_grid *grid, const char *name,
                     const grue_waypoint *from, const grue_waypoint *to) {
    if (!can_stand(grid, from->at) || !can_stand(grid, to->at) ||
        gr_grid_walkable(grid, from->at, to->at, 0, GRUE_QUESTION_OPENS_DOORS))
        return;
    bool way_round = gr_grid_reachable(grid, from->at, to->at, 0, GRUE_QUESTION_OPENS_DOORS);
    grue_loader_report(loader, GRUE_SEVERITY_WARNING, to->source, "route-through-wall",
                       "route `%s` goes through a wall on its way to this point, %s", name,
                       way_round ? "so walkers will pick their own way round"
                                 : "and there is no way round");
}

static void lint_route(grue_loader *loader, const grue_grid *grid, const char *name,
                       const grue_route *route) {
    const grue_waypoint *points = route->points.items;
    int32_t count = route->points.count;
    for (int32_t i = 0; i < count; i++) {
        if (!can_stand(grid, points[i].at))
            grue_loader_report(loader, GRUE_SEVERITY_WARNING, points[i].source,
                               "route-through-wall",
                               "this point of route `%s` is in a wall or off the level", name);
        if (i > 0) lint_leg(loader, grid, name, &points[i - 1], &points[i]);
    }
    if (count > 2 && route->mode == GRUE_ROUTE_LOOP)
        lint_leg(loader, grid, name, &points[count - 1], &points[0]);
}

void gr_lint_routes(grue_loader *loader) {
    const grue_pack *pack = grue_loader_pack(loader);
    int32_t count = grue_pack_count(pack, "routes");
    if (!gr_loader_lints(loader) || count == 0 || grue_pack_level(pack)->width == 0) return;
    grue_grid *grid = NULL;
    if (grue_grid_create(grue_pack_level(pack), grue_loader_allocator(loader), &grid) ||
        gr_grid_prepare(grid, 0, GRUE_QUESTION_OPENS_DOORS)) {
        gr_loader_out_of_memory(loader);
        count = 0;
    }
    for (grue_id id = 0; id < count; id++)
        lint_route(loader, grid, grue_pack_name(pack, "routes", id), grue_pack_route(pack, id));
    grue_grid_destroy(grid);
}
