/* What the terminal view and the picture share: kinds of ground, colours and sight lines. */
#ifndef CLI_VIEW_SCENE_H
#define CLI_VIEW_SCENE_H

#include "grue/senses.h"
#include "scenario.h"

typedef uint32_t cli_colour; /* 0xRRGGBB */

cli_colour cli_blend(cli_colour from, cli_colour to, double share);

typedef enum cli_ground {
    CLI_FLOOR,
    CLI_HIDING,
    CLI_PIT,
    CLI_COVER,
    CLI_SCREEN,
    CLI_OPEN_DOOR,
    CLI_DOOR,
    CLI_WALL,
    CLI_GROUND_COUNT
} cli_ground;

typedef struct cli_ground_look {
    const char *name;
    char glyphs[3];
    cli_colour colour;
} cli_ground_look;

extern const cli_ground_look cli_grounds[CLI_GROUND_COUNT];

#define CLI_LAMPLIGHT 0xFFD98A
#define CLI_SMOKE 0xAAB2C0

/* A body's colour tells what it is doing. States take theirs in the order that they are first seen,
 * which for most brains runs from calm to alarmed. */
enum { CLI_TINT_PLAYER, CLI_TINT_MINDLESS, CLI_TINT_DEAD, CLI_TINT_STATES };

typedef struct cli_scene {
    const cli_scenario *scenario;
    char **states; /* the names of the tints from CLI_TINT_STATES on, which outlast a reload */
    int32_t tint_count;
} cli_scene;

cli_scene cli_scene_create(const cli_scenario *scenario);
void cli_scene_free(cli_scene *scene);

grue_world *cli_scene_world(const cli_scene *scene);
const grue_level *cli_scene_level(const cli_scene *scene);
double cli_scene_cell(const cli_scene *scene); /* a cell's side, even without a level */
cli_ground cli_scene_ground(const cli_scene *scene, int32_t x, int32_t y);

int32_t cli_scene_tint(cli_scene *scene, const grue_arena_body *body);
const char *cli_tint_name(const cli_scene *scene, int32_t tint);
cli_colour cli_tint_colour(int32_t tint);
cli_colour cli_floor_colour(double light);

/* Each is false past the last. A body that cannot see has no cones. */
bool cli_scene_cone(const cli_scene *scene, const grue_arena_body *body, int32_t index,
                    grue_cone *cone);
bool cli_scene_cloud(const cli_scene *scene, int32_t index, grue_cloud *cloud);
bool cli_scene_lamp(const cli_scene *scene, grue_id id, grue_lamp *lamp);

/* How far light goes from `from` at `angle`, up to `range`; and sight, which clouds stop too. */
double cli_light_reach(const cli_scene *scene, grue_vec3 from, double angle, double range);
double cli_sight_reach(const cli_scene *scene, grue_vec3 from, double angle, double range);

#endif
