/* A window on the level as text, two columns a cell. */
#ifndef CLI_VIEW_FRAME_H
#define CLI_VIEW_FRAME_H

#include "view/scene.h"

typedef struct cli_frame {
    int32_t left, top, width, height; /* in cells */
    struct cli_tile *tiles;
} cli_frame;

void cli_frame_draw(cli_frame *frame, cli_scene *scene);
void cli_frame_print_row(const cli_frame *frame, int32_t row, bool colour);
bool cli_frame_holds(const cli_frame *frame, const cli_scene *scene, grue_vec3 point);
void cli_frame_free(cli_frame *frame);

/* A body as the frame shows it, such as "G>". */
void cli_print_figure(cli_scene *scene, const grue_arena_body *body, bool colour);

#endif
