/* The picture's page: its size, title and legend. */
#include "view/picture.h"

#include "view/layers.h"
#include "view/phrase.h"
#include "view/svg.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { MAP_SIZE = 1100, LARGEST_CELL = 48, NARROWEST = 640, MARGIN = 24, HEADING = 72, ROW = 24 };

struct cli_picture {
    cli_scene scene;
    cli_trails trails;
};

typedef struct legend {
    FILE *out;
    double x, y, right;
} legend;

/* Each is drawn around the origin. */
static const struct {
    const char *name, *sample;
} features[CLI_FEATURE_COUNT] = {
    [CLI_CONES] = {"sight", "<path d='M-8 0L8-6V6z' fill-opacity='.3' stroke='#c5cee0'/>"},
    [CLI_GLIMPSES] = {"glimpse only", "<path d='M-8 0L8-6V6z' fill='none' stroke='#c5cee0' "
                                      "stroke-dasharray='2 2'/>"},
    [CLI_TRAILS] = {"trail, by state", "<path d='M-8 3L0-3 8 2' fill='none' stroke='#c5cee0' "
                                       "stroke-width='2'/>"},
    [CLI_ROUTES] = {"route", "<path d='M-8 0H8' stroke='#c5cee0' stroke-dasharray='6 4'/>"},
    [CLI_REGIONS] = {"region", "<path d='M-7-6H7V6H-7z' fill='none' stroke='#c5cee0' "
                               "stroke-dasharray='1 2'/>"},
    [CLI_LAMPS] = {"lamp", "<circle r='8' fill='#ffd98a' opacity='.3'/>"
                           "<circle r='3.5' fill='#ffd98a'/>"},
    [CLI_CLOUDS] = {"cloud", "<circle r='8' fill='#aab2c0' opacity='.5'/>"},
    [CLI_MARKS] = {"mark", "<path d='M0-5l5 5-5 5-5-5z'/>"},
};

cli_picture *cli_picture_create(const cli_scenario *scenario) {
    cli_picture *picture = cli_zeroed(1, sizeof *picture);
    picture->scene = cli_scene_create(scenario);
    return picture;
}

void cli_picture_observe(cli_picture *picture) {
    cli_trails_observe(&picture->trails, &picture->scene);
}

void cli_picture_destroy(cli_picture *picture) {
    cli_trails_free(&picture->trails);
    cli_scene_free(&picture->scene);
    free(picture);
}

/* Without a level, it holds every trail with some room around. */
static void frame_trails(cli_sheet *sheet, const cli_trails *trails) {
    double left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;
    for (int32_t i = 0; i < trails->count; i++) {
        for (int32_t p = 0; p < trails->trails[i].count; p++) {
            const cli_footprint *print = &trails->trails[i].prints[p];
            left = fmin(left, print->x);
            right = fmax(right, print->x);
            top = fmin(top, print->y);
            bottom = fmax(bottom, print->y);
        }
    }
    if (left > right) left = top = right = bottom = 0;
    sheet->left = floor(left) - 6;
    sheet->top = floor(top) - 6;
    sheet->width = ceil(right) + 6 - sheet->left;
    sheet->height = ceil(bottom) + 6 - sheet->top;
}

static cli_sheet lay_out(cli_picture *picture, FILE *out) {
    const grue_level *level = cli_scene_level(&picture->scene);
    double side = cli_scene_cell(&picture->scene);
    cli_sheet sheet = {out, &picture->scene, .width = level->width * side,
                       .height = level->height * side};
    if (level->width == 0) frame_trails(&sheet, &picture->trails);
    double cell = fmin(MAP_SIZE * side / fmax(sheet.width, sheet.height), LARGEST_CELL);
    sheet.scale = (cell >= 2 ? floor(cell) : cell) / side; /* whole pixels keep walls crisp */
    sheet.width *= sheet.scale;
    sheet.height *= sheet.scale;
    size_t states = (size_t)grue_pack_count(picture->scene.scenario->pack, "states");
    sheet.tints = cli_zeroed(states + (size_t)picture->scene.tint_count, sizeof(bool));
    return sheet;
}

static void add_key(legend *l, const char *name, const char *sample, cli_colour colour) {
    double width = 44 + 6.8 * cli_width(name);
    if (l->x + width > l->right && l->x > MARGIN)
        *l = (legend){l->out, MARGIN, l->y + ROW, l->right};
    fprintf(l->out, "<g transform='translate(%.0f %.0f)' fill='#%06x'>%s</g>", l->x + 8, l->y - 4,
            colour, sample);
    cli_svg_label(l->out, l->x + 22, l->y, "font-size='12'", name);
    l->x += width;
}

static void draw_legend(const cli_sheet *sheet, legend *l) {
    for (int32_t tint = 0; tint < sheet->scene->tint_count; tint++)
        if (sheet->tints[tint])
            add_key(l, cli_tint_name(sheet->scene, tint), "<circle r='6'/>", cli_tint_colour(tint));
    for (int i = 0; i < CLI_FEATURE_COUNT; i++)
        if (sheet->features[i]) add_key(l, features[i].name, features[i].sample, CLI_ROUTE_COLOUR);
    for (int i = 0; i < CLI_GROUND_COUNT; i++)
        if (sheet->grounds[i])
            add_key(l, cli_grounds[i].name, "<path d='M-6-6H6V6H-6z'/>", cli_grounds[i].colour);
}

static void draw_heading(const cli_sheet *sheet) {
    const cli_scenario *scenario = sheet->scene->scenario;
    int32_t actors = grue_arena_body_count(scenario->arena);
    char time[GRUE_NUMBER_TEXT];
    char *title = cli_format("%s%s%s", scenario->path, scenario->case_name ? ": " : "",
                             scenario->case_name ? scenario->case_name : "");
    char *facts = cli_format("after %s, %d actor%s, %g x %g m, seed %" PRIu64,
                             cli_time_text(time, grue_arena_time(scenario->arena)), actors,
                             cli_plural(actors), sheet->width / sheet->scale,
                             sheet->height / sheet->scale, grue_arena_seed(scenario->arena));
    cli_svg_label(sheet->out, MARGIN, 34, "font-size='17' font-weight='bold' fill='#fff'", title);
    cli_svg_label(sheet->out, MARGIN, 55, "font-size='12' opacity='.7'", facts);
    free(title);
    free(facts);
}

static void draw_map(cli_sheet *sheet, const cli_trails *trails, double left) {
    fprintf(sheet->out, "<svg x='%.0f' y='%d' width='%.1f' height='%.1f'>\n", left, HEADING,
            sheet->width, sheet->height);
    cli_draw_floor(sheet);
    cli_draw_light(sheet);
    cli_draw_cones(sheet);
    cli_draw_clouds(sheet);
    cli_draw_walls(sheet);
    cli_draw_places(sheet);
    cli_draw_trails(sheet, trails);
    cli_draw_bodies(sheet);
    fputs("</svg>\n", sheet->out);
}

void cli_picture_write(cli_picture *picture, FILE *out) {
    /* The page's height depends on the legend, and that on what was drawn. */
    char *body = NULL;
    size_t size = 0;
    cli_sheet sheet = lay_out(picture, cli_text_begin(&body, &size));
    double width = ceil(fmax(sheet.width, NARROWEST)) + 2 * MARGIN;
    legend key = {sheet.out, MARGIN, HEADING + ceil(sheet.height) + 30, width};
    draw_heading(&sheet);
    draw_map(&sheet, &picture->trails, (width - sheet.width) / 2);
    draw_legend(&sheet, &key);
    cli_text_end(sheet.out);
    double height = key.y + MARGIN;
    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%.0f' height='%.0f' "
            "viewBox='0 0 %.0f %.0f' font-family='sans-serif' fill='#dfe5f0'>\n"
            "<rect width='100%%' height='100%%' fill='#%06x'/>\n%s</svg>\n",
            width, height, width, height, CLI_PAPER, body);
    free(body);
    free(sheet.tints);
}
