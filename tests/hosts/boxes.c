#include "boxes.h"

#include <math.h>

#define SKIN 0.002F

float apart(grue_vec3 a, grue_vec3 b) { return hypotf(a.x - b.x, a.y - b.y); }

static grue_vec3 part_way(grue_vec3 from, grue_vec3 to, float share) {
    return (grue_vec3){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share, 0};
}

static void clip(float from, float to, float low, float high, float *enter, float *leave) {
    if (from == to) {
        if (from <= low || from >= high) *leave = -1;
        return;
    }
    float a = (low - from) / (to - from), b = (high - from) / (to - from);
    *enter = fmaxf(*enter, fminf(a, b));
    *leave = fminf(*leave, fmaxf(a, b));
}

/* The share of the way that is free. */
static float cast(const boxes *level, grue_vec3 from, grue_vec3 to, float radius) {
    float first = 1;
    for (const box *b = level->items; b < level->items + level->count; b++) {
        float enter = 0, leave = 1, r = radius - SKIN;
        clip(from.x, to.x, b->left - r, b->right + r, &enter, &leave);
        clip(from.y, to.y, b->top - r, b->bottom + r, &enter, &leave);
        clip(from.z, to.z, -1, b->height, &enter, &leave);
        if (enter < leave) first = fminf(first, enter);
    }
    return first;
}

bool boxes_hold(const boxes *level, grue_vec3 point, float radius) {
    return cast(level, point, point, radius) < 1;
}

double boxes_show(const boxes *level, grue_vec3 from, float eye, grue_vec3 to, float height) {
    double share = 0;
    from.z = eye;
    for (int i = 0; i < 4; i++) {
        to.z = height * (float)(i + 1) / 4;
        share += cast(level, from, to, 0) == 1 ? 0.25 : 0;
    }
    return share;
}

grue_vec3 boxes_slide(const boxes *level, grue_vec3 from, grue_vec3 to, float radius) {
    for (const box *b = level->items; b < level->items + level->count; b++) {
        float left = b->left - radius, right = b->right + radius;
        float top = b->top - radius, bottom = b->bottom + radius;
        if (to.x <= left || to.x >= right || to.y <= top || to.y >= bottom) continue;
        float x = from.x < (left + right) / 2 ? left : right;
        float y = from.y < (top + bottom) / 2 ? top : bottom;
        if (fabsf(x - to.x) < fabsf(y - to.y))
            to.x = x;
        else
            to.y = y;
    }
    return to;
}

/* Dijkstra over the corners of the boxes. Without a way, it ends at the corner nearest to `to`. */
static grue_answer find_path(const boxes *level, grue_vec3 from, grue_vec3 to, float radius,
                             grue_vec3 *path) {
    grue_vec3 nodes[MOST_WAYPOINTS] = {from, boxes_slide(level, to, to, radius)};
    float cost[MOST_WAYPOINTS], r = radius + 0.05F;
    int before[MOST_WAYPOINTS] = {0}, count = 2, end = 0;
    bool done[MOST_WAYPOINTS] = {0};
    for (const box *b = level->items; b < level->items + level->count; b++)
        for (int i = 0; i < 4; i++)
            nodes[count++] = (grue_vec3){i % 2 ? b->left - r : b->right + r,
                                         i / 2 ? b->top - r : b->bottom + r, 0};
    for (int i = 0; i < count; i++) cost[i] = i ? INFINITY : 0;
    for (int at = 0; at >= 0 && end != 1;) {
        done[at] = true;
        if (at == 1 || apart(nodes[at], to) < apart(nodes[end], to)) end = at;
        int next = -1;
        for (int i = 0; i < count; i++) {
            float through = cost[at] + apart(nodes[at], nodes[i]);
            if (through < cost[i] && cast(level, nodes[at], nodes[i], radius) == 1) {
                cost[i] = through;
                before[i] = at;
            }
            if (!done[i] && cost[i] < (next < 0 ? INFINITY : cost[next])) next = i;
        }
        at = next;
    }
    grue_answer answer = {end == 1 ? GRUE_ANSWER_WHOLE : GRUE_ANSWER_PARTIAL, .value = cost[end],
                          .path = path};
    for (int at = end; at; at = before[at]) answer.path_count++;
    for (int at = end, i = answer.path_count; at; at = before[at]) path[--i] = nodes[at];
    return answer;
}

static grue_answer sample(const boxes *level, const grue_question *q, grue_vec3 *path) {
    grue_random random = {q->seed};
    grue_answer answer = {GRUE_ANSWER_FAILED};
    for (int i = 0; i < 20; i++) {
        double angle = 360 * grue_random_unit(&random);
        double out = q->range * sqrt(grue_random_unit(&random));
        grue_vec3 at = {(float)(q->to.x + out * grue_cos(angle)),
                        (float)(q->to.y + out * grue_sin(angle)), 0};
        bool shows = q->flags & GRUE_QUESTION_HIDDEN &&
                     boxes_show(level, q->from, q->eye, at, q->height) > 0;
        if (boxes_hold(level, at, q->radius) || (shows && answer.status == GRUE_ANSWER_WHOLE) ||
            find_path(level, q->from, at, q->radius, path).status != GRUE_ANSWER_WHOLE)
            continue;
        answer = (grue_answer){GRUE_ANSWER_WHOLE, .point = at};
        if (!shows) break;
    }
    return answer;
}

grue_answer boxes_answer(const boxes *level, const grue_question *q,
                         grue_vec3 path[MOST_WAYPOINTS]) {
    grue_answer answer = {GRUE_ANSWER_WHOLE};
    switch (q->kind) {
    case GRUE_ASK_SIGHT: answer.value = boxes_show(level, q->from, q->eye, q->to, q->height); break;
    case GRUE_ASK_PATH:
    case GRUE_ASK_SOUND:
        answer = find_path(level, q->from, q->to, q->radius, path);
        if (answer.status == GRUE_ANSWER_PARTIAL && !(q->flags & GRUE_QUESTION_ALLOWS_PARTIAL))
            answer.status = GRUE_ANSWER_FAILED;
        break;
    case GRUE_ASK_NEAREST:
        answer.point = boxes_slide(level, q->to, q->to, q->radius);
        if (apart(answer.point, q->to) > q->range) answer.status = GRUE_ANSWER_FAILED;
        break;
    case GRUE_ASK_LINE: {
        float share = cast(level, q->from, q->to, q->radius);
        answer.point = part_way(q->from, q->to, share);
        if (share < 1) answer.status = GRUE_ANSWER_PARTIAL;
        break;
    }
    case GRUE_ASK_SAMPLE: return sample(level, q, path);
    default: answer.status = GRUE_ANSWER_NONE;
    }
    return answer;
}
