#include "sketch.h"

#include <stdlib.h>
#include <string.h>

static const grue_terrain terrains[] = {
    {.light = -1},
    {.light = -1, .solid = true},
    {.light = -1, .door = true, .muffle = 5},
    {.light = -1, .door = true, .solid = true, .locked = true, .muffle = 5},
    {.light = -1, .pit = true},
    {.light = -1, .cover = 1},
    {.light = -1, .hiding = true},
    {.light = -1, .height = 0.4},
    {.light = -1, .height = 0.8},
    {.light = -1, .height = 3},
    {.light = -1, .opaque = true, .muffle = 2},
    {.light = -1, .solid = true, .muffle = 10},
    {.light = 0},
};

grue_id terrain_of(char key) {
    static const char keys[] = SKETCH_KEYS;
    return (grue_id)(strchr(keys, key) - keys);
}

sketch *sketch_blank(int32_t width, int32_t height) {
    sketch *s = calloc(1, sizeof *s + (size_t)width * (size_t)height);
    if (!s) abort();
    s->level = (grue_level){.width = width,
                            .height = height,
                            .cell = 1,
                            .light = 0.75,
                            .step = 0.5,
                            .cells = s->cells,
                            .terrains = terrains,
                            .terrain_count = GR_COUNT(terrains)};
    return s;
}

sketch *sketch_start(sketch *s) {
    assert_int_equal(grue_grid_create(&s->level, NULL, &s->grid), GRUE_OK);
    assert_int_equal(grue_search_create(NULL, &s->search), GRUE_OK);
    return s;
}

sketch *sketch_text(const char *rows) {
    int32_t width = (int32_t)strcspn(rows, "\n");
    sketch *s = sketch_blank(width, (int32_t)strlen(rows) / (width + 1));
    for (uint8_t *cell = s->cells; *rows; rows++)
        if (*rows != '\n') *cell++ = (uint8_t)terrain_of(*rows);
    return sketch_start(s);
}

sketch *sketch_random(uint64_t seed, int32_t width, int32_t height, const char *keys, int32_t count,
                      int32_t longest) {
    sketch *s = sketch_blank(width, height);
    s->random = grue_random_stream(seed, "sketch");
    /* A legend that ends early lets the grid take its short cuts for flat levels. */
    s->level.terrain_count = 2;
    for (const char *key = keys; *key; key++)
        if (terrain_of(*key) >= s->level.terrain_count)
            s->level.terrain_count = terrain_of(*key) + 1;
    for (int32_t i = 0; i < count; i++) {
        grue_id terrain = terrain_of(keys[pick(s, (int32_t)strlen(keys))]);
        int32_t left = pick(s, width);
        int32_t top = pick(s, height);
        int32_t right = left + pick(s, longest);
        int32_t bottom = top + pick(s, longest);
        for (int32_t y = top; y <= bottom && y < height; y++)
            for (int32_t x = left; x <= right && x < width; x++)
                s->cells[y * width + x] = (uint8_t)terrain;
    }
    return sketch_start(s);
}

void sketch_free(sketch *s) {
    grue_search_destroy(s->search);
    grue_grid_destroy(s->grid);
    free(s);
}

int32_t pick(sketch *s, int32_t below) { return (int32_t)(grue_random_unit(&s->random) * below); }

grue_vec3 any_point(sketch *s) {
    double x = (pick(s, s->level.width * 1024) + 0.5) / 1024;
    double y = (pick(s, s->level.height * 1024) + 0.5) / 1024;
    return xy(x, y);
}

grue_vec3 any_centre(sketch *s) {
    grue_vec3 at = any_point(s);
    return xy(floorf(at.x) + 0.5, floorf(at.y) + 0.5);
}

void edit_at_random(sketch *s, const char *keys) {
    int32_t x = pick(s, s->level.width);
    int32_t y = pick(s, s->level.height);
    grue_cell cell = grue_grid_cell(s->grid, x, y);
    grue_id terrain = terrain_of(keys[pick(s, (int32_t)strlen(keys))]);
    if (terrains[cell.terrain].door)
        assert_int_equal(grue_grid_set_door(s->grid, x, y, !cell.open), GRUE_OK);
    else
        assert_int_equal(grue_grid_set_terrain(s->grid, x, y, terrain), GRUE_OK);
}

grue_answer ask(sketch *s, grue_question question) {
    grue_answer answer;
    assert_int_equal(grue_grid_ask(s->grid, s->search, &question, &answer), GRUE_OK);
    return answer;
}

grue_answer ask_path(sketch *s, grue_vec3 from, grue_vec3 to, float radius, uint32_t flags) {
    return ask(
        s, (grue_question){
               .kind = GRUE_ASK_PATH, .from = from, .to = to, .radius = radius, .flags = flags});
}

bool can_stand(const sketch *s, int32_t x, int32_t y, uint32_t flags) {
    grue_cell cell = grue_grid_cell(s->grid, x, y);
    return cell.walkable ||
           (cell.terrain == terrain_of('D') && (flags & GRUE_QUESTION_OPENS_DOORS));
}

static bool can_step(const sketch *s, int32_t x, int32_t y, int32_t dx, int32_t dy,
                     uint32_t flags) {
    return can_stand(s, x, y, flags) && can_stand(s, x + dx, y + dy, flags) &&
           fabs(terrains[grue_grid_cell(s->grid, x, y).terrain].height -
                terrains[grue_grid_cell(s->grid, x + dx, y + dy).terrain].height) <= s->level.step;
}

static double box_distance2(grue_vec3 at, int32_t x, int32_t y, int32_t wide, int32_t high) {
    double dx = at.x < x ? x - (double)at.x : at.x > x + wide ? (double)at.x - x - wide : 0;
    double dy = at.y < y ? y - (double)at.y : at.y > y + high ? (double)at.y - y - high : 0;
    return dx * dx + dy * dy;
}

double clearance(const sketch *s, grue_vec3 at, uint32_t flags) {
    double least = 9;
    for (int32_t y = (int32_t)at.y - 3; y <= (int32_t)at.y + 3; y++) {
        for (int32_t x = (int32_t)at.x - 3; x <= (int32_t)at.x + 3; x++) {
            if (box_distance2(at, x, y, 1, 1) >= least) continue;
            if (!can_stand(s, x, y, flags)) least = box_distance2(at, x, y, 1, 1);
            if (!can_step(s, x, y, -1, 0, flags))
                least = fmin(least, box_distance2(at, x, y, 0, 1));
            if (!can_step(s, x, y, 0, -1, flags))
                least = fmin(least, box_distance2(at, x, y, 1, 0));
        }
    }
    return sqrt(least);
}

double line_clearance(const sketch *s, grue_vec3 from, grue_vec3 to, uint32_t flags) {
    int32_t steps = 1 + (int32_t)(apart(from, to) * 8);
    double least = INFINITY;
    for (int32_t i = 0; i <= steps; i++) {
        double share = (double)i / steps;
        grue_vec3 at = xy(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share);
        least = fmin(least, clearance(s, at, flags));
    }
    return least;
}

/* Whether every cell of a box can be walked, and stepped between. */
static bool is_one_floor(const sketch *s, int32_t left, int32_t top, int32_t wide, int32_t high,
                         uint32_t flags) {
    for (int32_t y = top; y < top + high; y++)
        for (int32_t x = left; x < left + wide; x++)
            if (!can_step(s, x, y, -(x > left), 0, flags) ||
                !can_step(s, x, y, 0, -(y > top), flags))
                return false;
    return true;
}

double *flood_lengths(const sketch *s, int32_t x, int32_t y, int32_t size, uint32_t flags) {
    int32_t width = s->level.width;
    int32_t count = width * s->level.height;
    double *lengths = calloc((size_t)count, sizeof *lengths);
    int32_t *ring = calloc((size_t)count, sizeof *ring);
    bool *waiting = calloc((size_t)count, sizeof *waiting);
    if (!lengths || !ring || !waiting) abort();
    for (int32_t i = 0; i < count; i++) lengths[i] = INFINITY;
    ring[0] = y * width + x;
    if (is_one_floor(s, x, y, size, size, flags)) lengths[ring[0]] = 0;
    for (int32_t head = 0, tail = 1; head < tail; head++) {
        int32_t at = ring[head % count];
        waiting[at] = false;
        for (int32_t i = 0; i < 9; i++) {
            int32_t dx = i % 3 - 1;
            int32_t dy = i / 3 - 1;
            int32_t next = at + dy * width + dx;
            double length = lengths[at] + sqrt(dx * dx + dy * dy);
            if (next < 0 || next >= count || !(length < lengths[next] - 1e-9) ||
                !is_one_floor(s, at % width - (dx < 0), at / width - (dy < 0), size + abs(dx),
                              size + abs(dy), flags))
                continue;
            lengths[next] = length;
            if (!waiting[next]) ring[tail++ % count] = next;
            waiting[next] = true;
        }
    }
    free(ring);
    free(waiting);
    return lengths;
}
