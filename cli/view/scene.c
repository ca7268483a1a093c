#include "view/scene.h"

#include "grue/motion.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const cli_ground_look cli_grounds[CLI_GROUND_COUNT] = {
    [CLI_FLOOR] = {"floor", "  ", 0x323B4C},    [CLI_HIDING] = {"hiding place", ",,", 0x35524A},
    [CLI_PIT] = {"pit", "~~", 0x16365C},        [CLI_COVER] = {"low cover", "==", 0x70664F},
    [CLI_SCREEN] = {"screen", "%%", 0x3C7254},  [CLI_OPEN_DOOR] = {"open door", "//", 0x5E4B38},
    [CLI_DOOR] = {"shut door", "++", 0xB9814A}, [CLI_WALL] = {"wall", "##", 0x566078},
};

cli_colour cli_blend(cli_colour from, cli_colour to, double share) {
    cli_colour blend = 0;
    for (int shift = 0; shift <= 16; shift += 8) {
        double a = from >> shift & 0xFF, b = to >> shift & 0xFF;
        blend |= (cli_colour)lround(a + (b - a) * share) << shift;
    }
    return blend;
}

cli_colour cli_floor_colour(double light) {
    return cli_blend(0x12161F, cli_grounds[CLI_FLOOR].colour, light);
}

cli_colour cli_tint_colour(int32_t tint) {
    static const cli_colour fixed[] = {0x5CC8FF, 0xD5DAE3, 0x8A8F99};
    static const cli_colour states[] = {0x6EDC8C, 0xFFC94D, 0xFF6B5E, 0xB58CFF, 0xFF8FCB,
                                        0x3FD9C6, 0xFF9A3D, 0xC8E356, 0x7F9CFF};
    if (tint < CLI_TINT_STATES) return fixed[tint];
    return states[(size_t)(tint - CLI_TINT_STATES) % (sizeof states / sizeof *states)];
}

cli_scene cli_scene_create(const cli_scenario *scenario) {
    return (cli_scene){scenario, NULL, CLI_TINT_STATES};
}

void cli_scene_free(cli_scene *scene) {
    for (int32_t i = 0; i < scene->tint_count - CLI_TINT_STATES; i++) free(scene->states[i]);
    free(scene->states);
}

grue_world *cli_scene_world(const cli_scene *scene) {
    return grue_arena_world(scene->scenario->arena);
}

const grue_level *cli_scene_level(const cli_scene *scene) {
    return grue_pack_level(scene->scenario->pack);
}

double cli_scene_cell(const cli_scene *scene) {
    return cli_scene_level(scene)->width ? cli_scene_level(scene)->cell : 1;
}

cli_ground cli_scene_ground(const cli_scene *scene, int32_t x, int32_t y) {
    const grue_grid *grid = grue_world_grid(cli_scene_world(scene));
    if (!grid) return CLI_FLOOR;
    grue_cell cell = grue_grid_cell(grid, x, y);
    const grue_terrain *terrain = &cli_scene_level(scene)->terrains[cell.terrain];
    if (terrain->door) return cell.open ? CLI_OPEN_DOOR : CLI_DOOR;
    if (!cell.clear) return cell.walkable ? CLI_SCREEN : CLI_WALL;
    if (!cell.walkable) return terrain->cover > 0 ? CLI_COVER : CLI_PIT;
    return terrain->hiding ? CLI_HIDING : CLI_FLOOR;
}

int32_t cli_scene_tint(cli_scene *scene, const grue_arena_body *body) {
    if (!body->alive) return CLI_TINT_DEAD;
    if (body->state == GRUE_NONE) return body->player ? CLI_TINT_PLAYER : CLI_TINT_MINDLESS;
    const char *state = cli_name(scene->scenario, "states", body->state);
    int32_t count = scene->tint_count - CLI_TINT_STATES;
    for (int32_t i = 0; i < count; i++)
        if (!strcmp(scene->states[i], state)) return CLI_TINT_STATES + i;
    scene->states = cli_resize(scene->states, (size_t)(count + 1) * sizeof *scene->states);
    scene->states[count] = cli_format("%s", state);
    return scene->tint_count++;
}

const char *cli_tint_name(const cli_scene *scene, int32_t tint) {
    static const char *const fixed[] = {"player", "no brain", "dead"};
    if (tint < CLI_TINT_STATES) return fixed[tint];
    return scene->states[tint - CLI_TINT_STATES];
}

bool cli_scene_cone(const cli_scene *scene, const grue_arena_body *body, int32_t index,
                    grue_cone *cone) {
    if (body->gone || !body->alive || body->state == GRUE_NONE) return false;
    return grue_actor_cone(cli_scene_world(scene), body->actor, index, cone, sizeof *cone) ==
           GRUE_OK;
}

bool cli_scene_cloud(const cli_scene *scene, int32_t index, grue_cloud *cloud) {
    return grue_world_cloud(cli_scene_world(scene), index, cloud, sizeof *cloud) == GRUE_OK;
}

bool cli_scene_lamp(const cli_scene *scene, grue_id id, grue_lamp *lamp) {
    return grue_world_lamp(cli_scene_world(scene), id, lamp, sizeof *lamp) == GRUE_OK;
}

double cli_light_reach(const cli_scene *scene, grue_vec3 from, double angle, double range) {
    return grue_grid_sight_range(grue_world_grid(cli_scene_world(scene)), from, angle, range);
}

double cli_sight_reach(const cli_scene *scene, grue_vec3 from, double angle, double range) {
    double reach = cli_light_reach(scene, from, angle, range);
    grue_cloud cloud;
    for (int32_t i = 0; cli_scene_cloud(scene, i, &cloud); i++) {
        double dx = cloud.at.x - from.x, dy = cloud.at.y - from.y;
        double along = dx * grue_cos(angle) + dy * grue_sin(angle);
        double depth = cloud.radius * cloud.radius - (dx * dx + dy * dy - along * along);
        if (depth > 0 && along + sqrt(depth) > 0) reach = fmin(reach, fmax(0, along - sqrt(depth)));
    }
    return reach;
}
