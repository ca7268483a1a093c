/* The picture's floor and walls: cells of one colour are merged into as few boxes as a greedy pass
 * finds, and those into one path. */
#include "view/layers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SHADES = 16, DONE = 0xFF }; /* a cell's kind is its ground, or else a shade of floor */

typedef struct plan {
    uint8_t *kinds;
    int32_t width, height;
} plan;

static uint8_t kind_of(const cli_scene *scene, int32_t x, int32_t y) {
    const grue_level *level = cli_scene_level(scene);
    cli_ground ground = cli_scene_ground(scene, x, y);
    double light = level->terrains[level->cells[(size_t)y * (size_t)level->width + x]].light;
    if (ground != CLI_FLOOR || light < 0) return (uint8_t)ground;
    return (uint8_t)(CLI_GROUND_COUNT + lround(fmin(light, 1) * SHADES));
}

static int32_t run_length(const uint8_t *kinds, int32_t most, uint8_t kind) {
    int32_t length = 0;
    while (length < most && kinds[length] == kind) length++;
    return length;
}

/* Takes the box whose corner is that cell, and writes its sides. */
static void take_box(plan *p, int32_t x, int32_t y, FILE *out) {
    uint8_t *row = &p->kinds[(size_t)y * (size_t)p->width + x], kind = *row;
    int32_t width = run_length(row, p->width - x, kind), height = 0;
    for (; y + height < p->height && run_length(row, width, kind) == width; height++) {
        memset(row, DONE, (size_t)width);
        if (y + height + 1 < p->height) row += p->width;
    }
    fprintf(out, "h%dv%dh-%dz", width, height, width);
}

static void draw_kind(const cli_sheet *sheet, plan *p, uint8_t kind, cli_colour colour) {
    fprintf(sheet->out, "<path transform='scale(%g)' fill='#%06x' d='",
            sheet->scale * cli_scene_cell(sheet->scene), colour);
    int32_t pen_x = 0, pen_y = 0;
    for (int32_t y = 0; y < p->height; y++) {
        for (int32_t x = 0; x < p->width; x++) {
            if (p->kinds[(size_t)y * (size_t)p->width + x] != kind) continue;
            fprintf(sheet->out, "m%d %d", x - pen_x, y - pen_y);
            take_box(p, x, y, sheet->out);
            pen_x = x;
            pen_y = y;
        }
    }
    fputs("'/>\n", sheet->out);
}

/* What blocks sight goes over light and cones, and the rest under them. */
static void draw_ground(cli_sheet *sheet, bool blocking) {
    const grue_level *level = cli_scene_level(sheet->scene);
    plan p = {cli_zeroed((size_t)level->width, (size_t)level->height + 1), level->width,
              level->height};
    bool present[CLI_GROUND_COUNT + SHADES + 1] = {0};
    for (int32_t y = 0; y < p.height; y++) {
        for (int32_t x = 0; x < p.width; x++) {
            uint8_t kind = kind_of(sheet->scene, x, y);
            p.kinds[(size_t)y * (size_t)p.width + x] = kind;
            present[kind] = true;
        }
    }
    for (int kind = CLI_FLOOR + 1; kind <= CLI_GROUND_COUNT + SHADES; kind++) {
        bool blocks = kind == CLI_WALL || kind == CLI_DOOR || kind == CLI_SCREEN;
        if (!present[kind] || blocks != blocking) continue;
        if (kind < CLI_GROUND_COUNT) sheet->grounds[kind] = true;
        draw_kind(sheet, &p, (uint8_t)kind,
                  kind < CLI_GROUND_COUNT
                      ? cli_grounds[kind].colour
                      : cli_floor_colour((double)(kind - CLI_GROUND_COUNT) / SHADES));
    }
    free(p.kinds);
}

void cli_draw_floor(cli_sheet *sheet) {
    const grue_level *level = cli_scene_level(sheet->scene);
    fprintf(sheet->out, "<rect width='%.1f' height='%.1f' fill='#%06x'/>\n", sheet->width,
            sheet->height, cli_floor_colour(level->width ? level->light : 1));
    draw_ground(sheet, false);
    double cell = sheet->scale * cli_scene_cell(sheet->scene);
    if (cell < 10) return;
    fprintf(sheet->out,
            "<pattern id='cells' width='%g' height='%g' patternUnits='userSpaceOnUse'>"
            "<path d='M%g 0H0V%g' fill='none' stroke='#fff' stroke-opacity='.07'/></pattern>\n"
            "<rect width='%.1f' height='%.1f' fill='url(#cells)'/>\n",
            cell, cell, cell, cell, sheet->width, sheet->height);
}

void cli_draw_walls(cli_sheet *sheet) { draw_ground(sheet, true); }
