/* The map of where players were seen. A level is kept as runs of wall: [x, y, length]. */
#include "analysis/survey.h"

#include <math.h>
#include <stdlib.h>

enum { MARGIN = 16, HEADER = 64, WIDEST = 900, NARROWEST = 480 };

static bool is_wall(const grue_level *level, int32_t x, int32_t y) {
    return x < level->width && level->terrains[level->cells[(size_t)y * level->width + x]].solid;
}

json_t *cli_heat_level(const grue_pack *pack) {
    const grue_level *level = grue_pack_level(pack);
    json_t *walls = json_array();
    for (int32_t y = 0; y < level->height; y++)
        for (int32_t x = 0; x < level->width; x++) {
            int32_t first = x;
            while (is_wall(level, x, y)) x++;
            if (x > first) json_array_append_new(walls, json_pack("[iii]", first, y, x - first));
        }
    return json_pack("{si si so}", "width", level->width, "height", level->height, "walls", walls);
}

static int number_at(const json_t *list, size_t index) {
    return (int)json_integer_value(json_array_get(list, index));
}

static void fill(FILE *out, double share) {
    if (share > 0)
        fprintf(out, " fill='rgb(%.0f,%.0f,%.0f)'", 253 - 64 * share, 219 - 201 * share,
                130 - 92 * share);
    else
        fputs(" fill='#b5d6ea'", out);
}

static void draw_legend(FILE *out) {
    fprintf(out,
            "<text x='%d' y='24' font-size='15' font-weight='bold'>Where a player gets seen, "
            "as a share of the runs that pass there</text>\n",
            MARGIN);
    for (int i = 0; i <= 4; i++) {
        fprintf(out, "<rect x='%d' y='38' width='14' height='14'", MARGIN + 70 * i);
        fill(out, i / 4.0);
        fprintf(out, "/><text x='%d' y='50'>%d%%</text>\n", MARGIN + 70 * i + 20, 25 * i);
    }
    fprintf(out,
            "<rect x='%d' y='38' width='14' height='14' fill='#eee'/>"
            "<text x='%d' y='50'>not visited</text>\n",
            MARGIN + 350, MARGIN + 370);
}

void cli_heat_draw(FILE *out, const json_t *level, json_t *heat) {
    int width = (int)json_integer_value(json_object_get(level, "width"));
    int height = (int)json_integer_value(json_object_get(level, "height"));
    double scale = fmin(32, WIDEST / fmax(1, fmax(width, height)));
    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%.0f' height='%.0f' "
            "font-family='sans-serif' font-size='12' fill='#222'>\n"
            "<rect width='100%%' height='100%%' fill='white'/>\n",
            fmax(NARROWEST + 60, width * scale) + 2 * MARGIN, height * scale + HEADER + MARGIN);
    draw_legend(out);
    fprintf(out,
            "<g transform='translate(%d %d) scale(%g)' shape-rendering='crispEdges'>\n"
            "<rect width='%d' height='%d' fill='#eee'/>\n",
            MARGIN, HEADER, scale, width, height);
    const json_t *walls = json_object_get(level, "walls");
    for (size_t i = 0; i < json_array_size(walls); i++) {
        const json_t *wall = json_array_get(walls, i);
        fprintf(out, "<rect x='%d' y='%d' width='%d' height='1' fill='#454b54'/>\n",
                number_at(wall, 0), number_at(wall, 1), number_at(wall, 2));
    }
    for (int cell = 0; cell < width * height; cell++) {
        char key[GRUE_NUMBER_TEXT];
        const json_t *counts = json_object_get(heat, grue_format_number(key, cell, 0));
        if (!counts) continue;
        fprintf(out, "<rect x='%d' y='%d' width='1' height='1'", cell % width, cell / width);
        fill(out, (double)number_at(counts, 1) / number_at(counts, 0));
        fprintf(out, "><title>%d, %d: seen in %d of %d</title></rect>\n", cell % width,
                cell / width, number_at(counts, 1), number_at(counts, 0));
    }
    fputs("</g>\n</svg>\n", out);
}
