#include "game.h"

#include <math.h>
#include <stdio.h>

typedef struct wall {
    float west, north, east, south;
} wall;

enum { WALLS = 2, NODES = 4 * WALLS + 2, RADIUS = 30, BERTH = 60 };

static const wall walls[WALLS] = {{800, 100, 850, 700}, {1150, 250, 1400, 450}};

entity entities[ENTITIES] = {
    [GUARD] = {"walt", "watchman", "rounds", false, {200, 0, 200}, 90, 100},
    [THIEF] = {"bea", "thief", NULL, true, {1000, 0, 350}, 0, 30},
};

/* Narrows the part of a segment that is inside a wall, along one axis. */
static void clip(float from, float to, float low, float high, float inside[2]) {
    if (from == to) {
        if (from <= low || from >= high) inside[1] = 0;
        return;
    }
    float a = (low - from) / (to - from), b = (high - from) / (to - from);
    inside[0] = fmaxf(inside[0], fminf(a, b));
    inside[1] = fminf(inside[1], fmaxf(a, b));
}

static bool sweep_is_clear(vec from, vec to, float radius) {
    for (const wall *w = walls; w < walls + WALLS; w++) {
        float inside[2] = {0, 1};
        clip(from.x, to.x, w->west - radius, w->east + radius, inside);
        clip(from.z, to.z, w->north - radius, w->south + radius, inside);
        if (inside[0] < inside[1]) return false;
    }
    return true;
}

bool ray_is_clear(vec from, vec to) { return sweep_is_clear(from, to, 0); }

void move_entity(entity *mover, vec to) {
    vec along_x = {to.x, 0, mover->feet.z};
    if (sweep_is_clear(mover->feet, along_x, RADIUS)) mover->feet = along_x;
    vec along_z = {mover->feet.x, 0, to.z};
    if (sweep_is_clear(mover->feet, along_z, RADIUS)) mover->feet = along_z;
}

static vec corner_of(const wall *w, int corner, float berth) {
    return (vec){corner == 1 || corner == 2 ? w->east + berth : w->west - berth, 0,
                 corner >= 2 ? w->south + berth : w->north - berth};
}

/* Bellman-Ford over the walls' corners. Node 0 is the goal, and node 1 the start. */
int find_path(vec from, vec to, vec corners[MAX_PATH]) {
    vec nodes[NODES] = {to, from};
    for (int i = 2; i < NODES; i++) nodes[i] = corner_of(&walls[(i - 2) / 4], (i - 2) % 4, BERTH);
    float left[NODES] = {0};
    int next[NODES] = {0};
    for (int i = 1; i < NODES; i++) left[i] = INFINITY;
    for (int pair = 0; pair < NODES * NODES * NODES; pair++) {
        int a = pair % NODES, b = pair / NODES % NODES;
        float way = left[b] + hypotf(nodes[a].x - nodes[b].x, nodes[a].z - nodes[b].z);
        if (way >= left[a] || !sweep_is_clear(nodes[a], nodes[b], RADIUS)) continue;
        left[a] = way;
        next[a] = b;
    }
    if (isinf(left[1])) return 0;
    int count = 0;
    for (int at = 1; at != 0; at = next[at]) corners[count++] = nodes[next[at]];
    return count;
}

static FILE *picture;

bool begin_picture(const char *path) {
    picture = fopen(path, "w");
    if (!picture) return false;
    (void)fputs("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1600 1000' width='640'>\n"
                "<rect width='1600' height='1000' fill='#1c2026'/>\n",
                picture);
    for (const wall *w = walls; w < walls + WALLS; w++)
        (void)fprintf(picture, "<path d='M%.0f %.0fH%.0fV%.0fH%.0fz' fill='#667'/>\n", w->west,
                      w->north, w->east, w->south, w->west);
    return true;
}

void debug_line(vec from, vec to, uint32_t colour) {
    (void)fprintf(picture, "<path d='M%.0f %.0fL%.0f %.0f' stroke='#%06x' stroke-width='4'/>\n",
                  from.x, from.z, to.x, to.z, (unsigned)(colour >> 8));
}

void debug_text(vec at, const char *text) {
    (void)fprintf(picture, "<text x='%.0f' y='%.0f' font-size='36' fill='#eee'>", at.x + 45, at.z);
    for (; *text; text++) {
        if (*text == '<' || *text == '&')
            (void)fprintf(picture, "&#%d;", *text);
        else
            (void)fputc(*text, picture);
    }
    (void)fputs("</text>\n", picture);
}

bool end_picture(void) {
    (void)fputs("</svg>\n", picture);
    return fclose(picture) == 0;
}
