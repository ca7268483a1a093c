/* `grue run --svg`: the world as it is at the end, over the trails that led there. */
#ifndef CLI_VIEW_PICTURE_H
#define CLI_VIEW_PICTURE_H

#include "scenario.h"

typedef struct cli_picture cli_picture;

cli_picture *cli_picture_create(const cli_scenario *scenario);
void cli_picture_observe(cli_picture *picture); /* after each tick */
void cli_picture_write(cli_picture *picture, FILE *out);
void cli_picture_destroy(cli_picture *picture);

#endif
