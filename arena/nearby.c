/* Who is near a point: a hash of square cells, rebuilt only when asked after someone has moved. */
#include <stdlib.h>

#include "state.h"

#define CELL 4.0

static int32_t cell_of(double metres) {
    return (int32_t)floor(greater(-1e9, lesser(metres / CELL, 1e9)));
}

static int32_t *head_of(const gr_nearby *nearby, int32_t x, int32_t y) {
    uint32_t mixed = (uint32_t)x * 0x9E3779B1u + (uint32_t)y * 0x85EBCA77u;
    return AT(nearby->heads, int32_t, (mixed ^ mixed >> 15) & (uint32_t)(nearby->heads.count - 1));
}

/* Heads and links hold one more than a body's index, so that zero ends a chain. */
static bool rebuild(grue_arena *arena) {
    gr_nearby *nearby = &arena->nearby;
    int32_t buckets = 16;
    while (buckets < arena->bodies.count) buckets *= 2;
    nearby->heads.count = nearby->links.count = 0;
    if (!gr_arena_grow(arena, &nearby->heads, sizeof(int32_t), buckets) ||
        !gr_arena_grow(arena, &nearby->links, sizeof(int32_t), arena->bodies.count))
        return false;
    nearby->widest = 0;
    for (int32_t i = 0; i < arena->bodies.count; i++) {
        const gr_body *body = body_at(arena, i);
        if (!is_alive(body)) continue;
        grue_vec3 at = body->pose.position;
        int32_t *head = head_of(nearby, cell_of(at.x), cell_of(at.y));
        *AT(nearby->links, int32_t, i) = *head;
        *head = i + 1;
        if (body->radius > nearby->widest) nearby->widest = body->radius;
    }
    return nearby->fresh = true;
}

static void consider(grue_arena *arena, int32_t index, grue_vec3 at, double radius) {
    const gr_body *body = body_at(arena, index);
    if (!is_alive(body) || flat_distance(at, body->pose.position) > radius + body->radius) return;
    double rise = fabs((double)at.z - body->pose.position.z);
    if (rise > greater(radius, 2) && gr_arena_on_mesh(arena)) return; /* on another floor */
    int32_t *found = PUSH(arena, arena->nearby.found, int32_t);
    if (found) *found = index;
}

static void search_cell(grue_arena *arena, int32_t x, int32_t y, grue_vec3 at, double radius) {
    const gr_nearby *nearby = &arena->nearby;
    for (int32_t next = *head_of(nearby, x, y); next;
         next = *AT(nearby->links, int32_t, next - 1)) {
        grue_vec3 there = body_at(arena, next - 1)->pose.position;
        if (cell_of(there.x) == x && cell_of(there.y) == y) consider(arena, next - 1, at, radius);
    }
}

static int compare_indices(const void *a, const void *b) {
    return *(const int32_t *)a - *(const int32_t *)b;
}

const int32_t *gr_arena_nearby(grue_arena *arena, grue_vec3 at, double radius, int32_t *count) {
    gr_nearby *nearby = &arena->nearby;
    *count = nearby->found.count = 0;
    if (!nearby->fresh && !rebuild(arena)) return NULL;
    double wide = radius + nearby->widest, side = 2 * wide / CELL + 2;
    if (side * side > arena->bodies.count) {
        for (int32_t i = 0; i < arena->bodies.count; i++) consider(arena, i, at, radius);
    } else {
        for (int32_t y = cell_of(at.y - wide); y <= cell_of(at.y + wide); y++)
            for (int32_t x = cell_of(at.x - wide); x <= cell_of(at.x + wide); x++)
                search_cell(arena, x, y, at, radius);
        if (nearby->found.count > 1)
            qsort(nearby->found.items, (size_t)nearby->found.count, sizeof(int32_t),
                  compare_indices);
    }
    *count = nearby->found.count;
    return nearby->found.items;
}
