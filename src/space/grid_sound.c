/* How far a sound travels: straight if the line is clear, and else as its flood says. A flood is
 * kept, and goes on for the next listener. */
#include "space/grid_flood.h"
#include "space/grid_trace.h"

/* A flood takes memory for the square that it might fill, so a very loud sound is tried at this
 * range first, and then at twice the last. */
#define FIRST_RANGE 256

typedef struct hearing {
    const grue_grid *grid;
    grue_search *search;
    gr_fixed source, listener;
    double best; /* the shortest way so far */
} hearing;

static gr_point point_of(gr_fixed at) {
    return (gr_point){(double)at.x / GR_FIXED_ONE, (double)at.y / GR_FIXED_ONE};
}

/* A point on the face of a wall belongs to the open side. */
static gr_place cell_of(const grue_grid *grid, gr_fixed at) {
    gr_place best = {at.x >> GR_FIXED_BITS, at.y >> GR_FIXED_BITS};
    if (at.x % GR_FIXED_ONE && at.y % GR_FIXED_ONE) return best;
    for (int32_t i = 1; i < 4; i++) {
        gr_place other = {((at.x + GR_FIXED_ONE - i % 2) >> GR_FIXED_BITS) - 1,
                          ((at.y + GR_FIXED_ONE - i / 2) >> GR_FIXED_BITS) - 1};
        if (!gr_grid_inside(grid, best.x, best.y) ||
            gr_toll(grid, other.x, other.y) < gr_toll(grid, best.x, best.y))
            best = other;
    }
    return best;
}

static gr_point inside_its_cell(const grue_grid *grid, gr_fixed at) {
    gr_place cell = cell_of(grid, at);
    gr_point point = point_of(at);
    double inset = 1.0 / GR_FIXED_ONE;
    return (gr_point){gr_clamp(point.x, cell.x + inset, cell.x + 1 - inset),
                      gr_clamp(point.y, cell.y + inset, cell.y + 1 - inset)};
}

/* The tolls on the straight line, which is exact for a door between the two ends. */
static double straight_toll(const grue_grid *grid, gr_fixed from, gr_fixed to) {
    if (!grid->has_muffling || gr_on_edge(from.x, to.x) || gr_on_edge(from.y, to.y))
        return INFINITY;
    double sum = 0;
    for (gr_trace trace = gr_trace_start(from, to); !isinf(sum); gr_trace_step(&trace)) {
        sum += gr_toll(grid, trace.x, trace.y);
        if (trace.left == 0) break;
        if (trace.lead == 0)
            sum += gr_min(gr_toll(grid, trace.x + trace.step_x, trace.y),
                          gr_toll(grid, trace.x, trace.y + trace.step_y));
    }
    return sum;
}

/* The flood of this sound, or else the one longest unused, begun anew. Null when out of memory.
 * Where sounds come one by one, each try has its own, so that only one grows to each size. */
static gr_flood *flood_for(const hearing *h, int32_t attempt, float limit) {
    grue_search *search = h->search;
    gr_point from = inside_its_cell(h->grid, h->source);
    gr_flood *oldest = search->floods;
    for (gr_flood *flood = search->floods; flood < search->floods + GR_SEARCH_FLOODS; flood++) {
        if (flood->used && flood->revision == h->grid->revision && flood->limit == limit &&
            flood->from.x == from.x && flood->from.y == from.y)
            return flood;
        if (flood->used < oldest->used) oldest = flood;
    }
    if (search->sound_by_sound) oldest = &search->floods[attempt % GR_SEARCH_FLOODS];
    oldest->revision = h->grid->revision;
    oldest->used = 0;
    oldest->from = from;
    oldest->limit = limit;
    return gr_flood_begin(oldest, h->grid, &search->allocator) ? oldest : NULL;
}

static void try_origin(hearing *h, const gr_origin *origin, bool in_view) {
    double cost = origin->cost + gr_point_distance(origin->at, point_of(h->listener));
    gr_fixed at;
    if (cost < h->best &&
        (in_view || (gr_fixed_of(h->grid, origin->at, &at) &&
                     gr_trace_clear(&h->grid->planes[GR_PLANE_DEAF], at, h->listener))))
        h->best = cost;
}

/* Through a corner of the listener's cell, or straight from where the sound came to one. */
static bool hear(hearing *h, gr_flood *flood) {
    gr_place cell = cell_of(h->grid, h->listener);
    int32_t origins[4];
    bool alike = gr_toll(h->grid, cell.x, cell.y) == 0;
    for (int32_t i = 0; i < 4; i++) {
        gr_place at = {cell.x + i % 2, cell.y + i / 2};
        double cost, pinch = gr_pinch(h->grid, at.x, at.y);
        if (!gr_flood_reach(flood, h->grid, &h->search->allocator, at, &cost, &origins[i]))
            return false;
        cost += pinch + gr_own_toll(h->grid, cell.x, cell.y) +
                gr_point_distance((gr_point){at.x, at.y}, point_of(h->listener));
        h->best = gr_min(h->best, cost);
        alike &= pinch == 0 && origins[i] == origins[0];
    }
    /* No cell fits between clear lines to two neighbouring corners, which saves most traces. */
    for (int32_t i = 0; i < 4; i++)
        if (origins[i] != GRUE_NONE && (i == 0 || origins[i] != origins[i - 1]))
            try_origin(h, GR_AT(&flood->origins, gr_origin, origins[i]), alike);
    return true;
}

/* False when out of memory. */
static bool go_round(hearing *h, double straight, double range) {
    h->best = straight + straight_toll(h->grid, h->source, h->listener);
    for (int32_t tried = FIRST_RANGE, attempt = 0;; tried *= 2, attempt++) {
        bool last = tried >= range || 2 * tried >= gr_greater(h->grid->width, h->grid->height);
        if (!last && tried < straight) continue;
        /* A listener within range may be heard through a corner of its cell that is not. */
        gr_flood *flood = flood_for(h, attempt, (float)((last ? range : tried) + 1.5));
        if (!flood) return false;
        bool heard = hear(h, flood);
        flood->used = heard ? ++h->search->clock : 0;
        if (!heard || last || h->best <= tried) return heard;
    }
}

grue_status gr_grid_sound(const grue_grid *grid, grue_search *search, const grue_question *question,
                          grue_answer *answer) {
    gr_point from = gr_grid_point(grid, question->from);
    gr_point to = gr_grid_point(grid, question->to);
    double range = gr_grid_range(grid, question->range);
    double distance = gr_point_distance(from, to);
    hearing h = {grid, search};
    if (distance > range + 1e-6 || !gr_fixed_of(grid, from, &h.source) ||
        !gr_fixed_of(grid, to, &h.listener))
        return GRUE_OK;
    if (!gr_trace_clear(&grid->planes[GR_PLANE_DEAF], h.source, h.listener)) {
        if (!go_round(&h, distance, range)) return GRUE_ERROR_MEMORY;
        distance = gr_max(distance, h.best);
        if (distance > range + 1e-6) return GRUE_OK;
    }
    double rise =
        isfinite(question->to.z - question->from.z) ? question->to.z - question->from.z : 0;
    double metres = sqrt(distance * grid->cell * distance * grid->cell + rise * rise);
    if (metres > (range + 1e-6) * grid->cell) return GRUE_OK;
    answer->status = GRUE_ANSWER_WHOLE;
    answer->value = metres;
    return GRUE_OK;
}
