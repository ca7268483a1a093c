/* A level of rooms, doorways and pillars, in which all the floor is joined. */
#ifndef TOWN_H
#define TOWN_H

#include "grue/grue.h"

/* Loads content that has no level, in a town of `side` cells each way, with one `--set`. */
grue_pack *load_town(const char *content, int32_t side, const char *set);

#endif
