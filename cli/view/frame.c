#include "view/frame.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct cli_tile {
    char glyphs[2];
    uint8_t ink, paper; /* of the terminal's 256 colours */
    bool open;          /* bare floor, which a cone may mark */
} tile;

/* The cells of a frame that a disc may touch; the right and bottom are outside it. */
typedef struct span {
    int32_t left, top, right, bottom;
} span;

static int cube_step(int value) { return value < 48 ? 0 : value < 115 ? 1 : (value - 35) / 40; }

static uint8_t ink_of(cli_colour colour) {
    return (uint8_t)(16 + 36 * cube_step((int)(colour >> 16 & 0xFF)) +
                     6 * cube_step((int)(colour >> 8 & 0xFF)) + cube_step((int)(colour & 0xFF)));
}

static uint8_t grey(double lightness) { return (uint8_t)(232 + lround(lightness * 23)); }

static int32_t clamped_cell(double metres, double side, int32_t least, int32_t count) {
    return (int32_t)fmin(fmax(floor(metres / side), least), least + count);
}

static span span_of(const cli_frame *frame, const cli_scene *scene, grue_vec3 at, double radius) {
    double side = cli_scene_cell(scene);
    return (span){clamped_cell(at.x - radius, side, frame->left, frame->width),
                  clamped_cell(at.y - radius, side, frame->top, frame->height),
                  clamped_cell(at.x + radius + side, side, frame->left, frame->width),
                  clamped_cell(at.y + radius + side, side, frame->top, frame->height)};
}

static tile *tile_at(const cli_frame *frame, int32_t x, int32_t y) {
    return &frame->tiles[(size_t)(y - frame->top) * (size_t)frame->width + (x - frame->left)];
}

static grue_vec3 centre(const cli_scene *scene, int32_t x, int32_t y) {
    double side = cli_scene_cell(scene);
    return (grue_vec3){(float)((x + 0.5) * side), (float)((y + 0.5) * side), 0};
}

bool cli_frame_holds(const cli_frame *frame, const cli_scene *scene, grue_vec3 point) {
    span cells = span_of(frame, scene, point, 0);
    return cells.left < cells.right && cells.top < cells.bottom;
}

static void stamp(cli_frame *frame, const cli_scene *scene, grue_vec3 at, const char *glyphs,
                  cli_colour colour) {
    if (!cli_frame_holds(frame, scene, at)) return;
    span cells = span_of(frame, scene, at, 0);
    tile *t = tile_at(frame, cells.left, cells.top);
    *t = (tile){{glyphs[0], glyphs[1]}, ink_of(colour), t->paper, false};
}

static tile ground_tile(const cli_scene *scene, int32_t x, int32_t y) {
    cli_ground ground = cli_scene_ground(scene, x, y);
    const cli_ground_look *look = &cli_grounds[ground];
    if (ground == CLI_WALL) return (tile){{'#', '#'}, grey(0.5), grey(0.45), false};
    double light = 1;
    grue_world_light(cli_scene_world(scene), centre(scene, x, y), &light);
    return (tile){{look->glyphs[0], look->glyphs[1]},
                  ink_of(cli_blend(look->colour, 0xFFFFFF, 0.25)),
                  grey(light * 0.24),
                  ground == CLI_FLOOR};
}

static void draw_cone(cli_frame *frame, const cli_scene *scene, const grue_arena_body *body,
                      const grue_cone *cone, uint8_t ink) {
    span cells = span_of(frame, scene, body->position, cone->range);
    for (int32_t y = cells.top; y < cells.bottom; y++) {
        for (int32_t x = cells.left; x < cells.right; x++) {
            tile *t = tile_at(frame, x, y);
            if (!t->open || (cone->glimpse && t->glyphs[0] != ' ')) continue;
            grue_vec3 at = centre(scene, x, y);
            double dx = at.x - body->position.x, dy = at.y - body->position.y;
            double distance = sqrt(dx * dx + dy * dy), angle = grue_atan2(dy, dx);
            if (distance > cone->range ||
                fabs(grue_wrap_angle(angle - body->facing - cone->facing)) > cone->arc / 2 ||
                cli_sight_reach(scene, body->position, angle, distance) < distance)
                continue;
            t->glyphs[0] = cone->glimpse ? '.' : ':';
            t->ink = ink;
        }
    }
}

static void draw_cloud(cli_frame *frame, const cli_scene *scene, const grue_cloud *cloud) {
    span cells = span_of(frame, scene, cloud->at, cloud->radius);
    for (int32_t y = cells.top; y < cells.bottom; y++) {
        for (int32_t x = cells.left; x < cells.right; x++) {
            grue_vec3 at = centre(scene, x, y);
            if (tile_at(frame, x, y)->open &&
                hypotf(at.x - cloud->at.x, at.y - cloud->at.y) <= cloud->radius)
                *tile_at(frame, x, y) = (tile){{'(', ')'}, grey(0.75), grey(0.3), false};
        }
    }
}

/* Its initial and which way it faces; `x` if it is dead and `!` while it winds up. */
static void figure(const grue_arena_body *body, char glyphs[3]) {
    char initial = body->name[0];
    if (initial >= 'a' && initial <= 'z') initial = (char)(initial - 'a' + 'A');
    if (initial < 'A' || initial > 'Z') initial = '&';
    if (body->player) initial = '@';
    char sign = ">v<^"[(lround(grue_wrap_angle(body->facing) / 90) + 4) % 4];
    if (body->winding_up) sign = '!';
    if (!body->alive) sign = 'x';
    glyphs[0] = initial;
    glyphs[1] = sign;
    glyphs[2] = 0;
}

static void draw_things(cli_frame *frame, const cli_scene *scene) {
    grue_cloud cloud;
    for (int32_t i = 0; cli_scene_cloud(scene, i, &cloud); i++) draw_cloud(frame, scene, &cloud);
    grue_lamp lamp;
    for (grue_id id = 0; cli_scene_lamp(scene, id, &lamp); id++)
        stamp(frame, scene, lamp.at, "* ", lamp.lit ? CLI_LAMPLIGHT : 0x808080);
    grue_mark mark;
    for (int32_t i = 0; !grue_world_mark(cli_scene_world(scene), i, &mark, sizeof mark); i++)
        stamp(frame, scene, mark.at, "o ", 0xD5DAE3);
    grue_arena_missile missile;
    const grue_arena *arena = scene->scenario->arena;
    for (int32_t i = 0; grue_arena_missile_get(arena, i, &missile, sizeof missile) == GRUE_OK; i++)
        stamp(frame, scene, missile.position, "- ", 0xFFFFFF);
}

static void draw_bodies(cli_frame *frame, cli_scene *scene, bool alive) {
    for (int32_t i = 0; i < grue_arena_body_count(scene->scenario->arena); i++) {
        grue_arena_body body = cli_body(scene->scenario, i);
        if (body.gone || body.alive != alive) continue;
        char glyphs[3];
        figure(&body, glyphs);
        stamp(frame, scene, body.position, glyphs, 0);
        if (!cli_frame_holds(frame, scene, body.position)) continue;
        span cells = span_of(frame, scene, body.position, 0);
        tile_at(frame, cells.left, cells.top)->paper =
            ink_of(cli_tint_colour(cli_scene_tint(scene, &body)));
    }
}

void cli_frame_draw(cli_frame *frame, cli_scene *scene) {
    size_t count = (size_t)frame->width * (size_t)frame->height;
    frame->tiles = cli_resize(frame->tiles, count * sizeof(tile));
    for (int32_t y = frame->top; y < frame->top + frame->height; y++)
        for (int32_t x = frame->left; x < frame->left + frame->width; x++)
            *tile_at(frame, x, y) = ground_tile(scene, x, y);
    for (int32_t i = 0; i < grue_arena_body_count(scene->scenario->arena); i++) {
        grue_arena_body body = cli_body(scene->scenario, i);
        uint8_t ink = ink_of(cli_tint_colour(cli_scene_tint(scene, &body)));
        grue_cone cone;
        for (int32_t c = 0; cli_scene_cone(scene, &body, c, &cone); c++)
            draw_cone(frame, scene, &body, &cone, ink);
    }
    draw_things(frame, scene);
    draw_bodies(frame, scene, false);
    draw_bodies(frame, scene, true);
}

static void set_colours(int ink, int paper) { printf("\033[38;5;%d;48;5;%dm", ink, paper); }

void cli_frame_print_row(const cli_frame *frame, int32_t row, bool colour) {
    const tile *tiles = tile_at(frame, frame->left, frame->top + row);
    for (int32_t x = 0; x < frame->width; x++) {
        const tile *t = &tiles[x];
        if (colour && (x == 0 || t->ink != t[-1].ink || t->paper != t[-1].paper))
            set_colours(t->ink, t->paper);
        fwrite(t->glyphs, 1, sizeof t->glyphs, stdout);
    }
    if (colour) fputs("\033[0m", stdout);
}

void cli_frame_free(cli_frame *frame) { free(frame->tiles); }

void cli_print_figure(cli_scene *scene, const grue_arena_body *body, bool colour) {
    char glyphs[3];
    figure(body, glyphs);
    if (colour) set_colours(ink_of(0), ink_of(cli_tint_colour(cli_scene_tint(scene, body))));
    printf("%s%s", glyphs, colour ? "\033[0m" : "");
}
