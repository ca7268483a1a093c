/* Levels made by hand or by chance, and slow, plain answers to compare the grid's with. */
#ifndef TESTS_GRID_SKETCH_H
#define TESTS_GRID_SKETCH_H

#include "check.h"
#include "space/grid.h"

/* . floor   # wall    D door      L locked door  o pit      c cover of 1m  h hiding place
 * 1 2 floors at 0.4m and 0.8m     P perch at 3m  " curtain  w thin wall    * dark floor
 * A step is 0.5m. Doors muffle by 5m, a curtain by 2m and a thin wall by 10m. */
#define SKETCH_KEYS ".#DLoch12P\"w*"

typedef struct sketch {
    grue_level level;
    grue_grid *grid;
    grue_search *search;
    grue_random random;
    uint8_t cells[];
} sketch;

grue_id terrain_of(char key);
/* All floor, and without a grid until sketch_start. */
sketch *sketch_blank(int32_t width, int32_t height);
sketch *sketch_start(sketch *s);
/* Each row ends with a newline. */
sketch *sketch_text(const char *rows);
/* Floor, strewn with `count` boxes up to `longest` a side, each of one of `keys`. */
sketch *sketch_random(uint64_t seed, int32_t width, int32_t height, const char *keys, int32_t count,
                      int32_t longest);
void sketch_free(sketch *s);

int32_t pick(sketch *s, int32_t below);
grue_vec3 any_point(sketch *s);
grue_vec3 any_centre(sketch *s);
/* Opens or shuts a door, or sets a cell to one of `keys`. */
void edit_at_random(sketch *s, const char *keys);

static inline grue_vec3 xy(double x, double y) { return (grue_vec3){(float)x, (float)y, 0}; }
static inline double apart(grue_vec3 a, grue_vec3 b) {
    return hypot((double)a.x - b.x, (double)a.y - b.y);
}

grue_answer ask(sketch *s, grue_question question);
grue_answer ask_path(sketch *s, grue_vec3 from, grue_vec3 to, float radius, uint32_t flags);

bool can_stand(const sketch *s, int32_t x, int32_t y, uint32_t flags);
/* The distance to the nearest wall or ledge, if that is under three cells. */
double clearance(const sketch *s, grue_vec3 at, uint32_t flags);
/* The least clearance at points close together along a line. */
double line_clearance(const sketch *s, grue_vec3 from, grue_vec3 to, uint32_t flags);
/* The length in eight directions from (x, y) to every cell, for a square body of `size` cells whose
 * first cell that is; infinite where there is no way. The caller frees it. */
double *flood_lengths(const sketch *s, int32_t x, int32_t y, int32_t size, uint32_t flags);

#endif
