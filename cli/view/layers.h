/* The layers of the picture, each drawn in the pixels of a sheet. */
#ifndef CLI_VIEW_LAYERS_H
#define CLI_VIEW_LAYERS_H

#include "view/trails.h"

#define CLI_PAPER 0x0D1017
#define CLI_ROUTE_COLOUR 0xC5CEE0

typedef enum cli_feature {
    CLI_CONES,
    CLI_GLIMPSES,
    CLI_TRAILS,
    CLI_ROUTES,
    CLI_REGIONS,
    CLI_LAMPS,
    CLI_CLOUDS,
    CLI_MARKS,
    CLI_FEATURE_COUNT
} cli_feature;

typedef struct cli_sheet {
    FILE *out;
    cli_scene *scene;
    double left, top; /* the place in the world of its corner */
    double scale;     /* pixels a metre */
    double width, height;
    /* What has been drawn, for the legend. */
    bool grounds[CLI_GROUND_COUNT], features[CLI_FEATURE_COUNT];
    bool *tints;
} cli_sheet;

/* From the bottom up. */
void cli_draw_floor(cli_sheet *sheet);
void cli_draw_light(cli_sheet *sheet);
void cli_draw_cones(cli_sheet *sheet);
void cli_draw_walls(cli_sheet *sheet);
void cli_draw_places(cli_sheet *sheet);
void cli_draw_trails(cli_sheet *sheet, const cli_trails *trails);
void cli_draw_clouds(cli_sheet *sheet);
void cli_draw_bodies(cli_sheet *sheet);

#endif
