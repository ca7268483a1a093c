/* Where each body has been. Long runs are thinned, so that memory and pictures stay small. */
#ifndef CLI_VIEW_TRAILS_H
#define CLI_VIEW_TRAILS_H

#include "view/scene.h"

typedef struct cli_footprint {
    float x, y;
    int32_t tint; /* of the way here */
    bool leap;    /* it did not walk here: it arrived or was teleported */
} cli_footprint;

typedef struct cli_trail {
    cli_footprint *prints; /* the last is where it is now */
    int32_t count, capacity;
    grue_actor actor;
} cli_trail;

typedef struct cli_trails {
    cli_trail *trails; /* by body */
    int32_t count;
    int64_t print_count;
    double tolerance; /* how far a drawn trail may stray from the true one */
    grue_time time;
} cli_trails;

void cli_trails_observe(cli_trails *trails, cli_scene *scene); /* after each tick */
void cli_trails_free(cli_trails *trails);

#endif
