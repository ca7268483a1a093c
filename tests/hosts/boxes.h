/* A game's own physics, which shares nothing with Grue's grid: boxes on a flat floor, and rays. */
#ifndef BOXES_H
#define BOXES_H

#include "grue/space.h"

enum { MOST_BOXES = 12, MOST_WAYPOINTS = 4 * MOST_BOXES + 2 };

typedef struct box {
    float left, top, right, bottom, height;
} box;

typedef struct boxes {
    box items[MOST_BOXES];
    int count;
} boxes;

float apart(grue_vec3 a, grue_vec3 b);
bool boxes_hold(const boxes *level, grue_vec3 point, float radius);
double boxes_show(const boxes *level, grue_vec3 from, float eye, grue_vec3 to, float height);
grue_vec3 boxes_slide(const boxes *level, grue_vec3 from, grue_vec3 to, float radius);
grue_answer boxes_answer(const boxes *level, const grue_question *question,
                         grue_vec3 path[MOST_WAYPOINTS]);

#endif
