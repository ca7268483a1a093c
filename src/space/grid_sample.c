/* Random places. Points are thrown at the disc until one lands on floor that can be reached. Where
 * such floor is scarce, each of its nodes draws a lot instead, so a place is found if there is one.
 */
#include "space/grid_parts.h"

enum { MOST_THROWS = 512, MOST_LOOKS = 96 };

typedef struct sampler {
    gr_body body;
    const gr_graph *graph;
    const grue_question *question;
    uint64_t region; /* 0 for any */
    gr_point centre;
    double range;
    gr_point low, high; /* the part of the level that the disc's square covers */
    grue_random random;
    int64_t work;
    bool found;
    gr_point point;
    uint64_t lot; /* the lowest drawn so far */
} sampler;

static bool in_reach(const sampler *s, int32_t x, int32_t y) {
    return s->region ? gr_region_at(s->graph, x, y) == s->region : gr_graph_open(s->graph, x, y);
}

/* Nobody is sent to stand in a shut door, even one that they could open. */
static bool accepts(const sampler *s, gr_point at) {
    return gr_point_distance(at, s->centre) <= s->range + 1e-9 &&
           !gr_grid_blocked(s->body.grid, (int32_t)at.x, (int32_t)at.y);
}

/* Turns a point of the level into one near it where the body can stand, if it can get there. */
static bool settle(const sampler *s, gr_point *at) {
    int32_t x = (int32_t)floor(at->x - s->body.size * 0.5 + 0.5);
    int32_t y = (int32_t)floor(at->y - s->body.size * 0.5 + 0.5);
    if (!in_reach(s, x, y)) return false;
    if (s->body.size > 1 || !gr_body_fits(&s->body, *at))
        *at = gr_anchor_toward(&s->body, x, y, *at).at;
    return accepts(s, *at);
}

static bool is_seen(sampler *s, gr_point at) {
    const grue_question *question = s->question;
    s->work += 4;
    return gr_grid_sight(s->body.grid, question->from, gr_grid_position(s->body.grid, at),
                         question->eye, question->height) > 0;
}

/* With `unseen` it keeps the first point while it looks for one that is out of sight. */
static void throw_points(sampler *s, bool unseen) {
    double area = (s->high.x - s->low.x) * (s->high.y - s->low.y);
    int32_t throws = (int32_t)gr_min(16 + 4 * area, MOST_THROWS);
    for (int32_t looks = 0; throws > 0 && looks < MOST_LOOKS; throws--) {
        gr_point at;
        at.x = s->low.x + (s->high.x - s->low.x) * grue_random_unit(&s->random);
        at.y = s->low.y + (s->high.y - s->low.y) * grue_random_unit(&s->random);
        s->work++;
        if (gr_point_distance(at, s->centre) > s->range || !settle(s, &at)) continue;
        bool done = !unseen || !is_seen(s, at);
        if (done || !s->found) s->point = at;
        s->found = true;
        if (done) return;
        looks++;
    }
}

static void draw_lot(sampler *s, int32_t x, int32_t y, bool hiding) {
    uint64_t lot = grue_hash_word(s->random.key, (uint64_t)y * GR_GRID_LIMIT + (uint64_t)x);
    s->work++;
    if (s->found && lot >= s->lot) return;
    gr_anchor anchor = {gr_node_centre(s->body.size, x, y), x, y};
    if (hiding && (!gr_anchor_at(&s->body, s->graph, gr_node_centre(1, x, y), &anchor) ||
                   !in_reach(s, anchor.x, anchor.y) ||
                   gr_point_distance(anchor.at, gr_node_centre(1, x, y)) > s->body.size * 0.75))
        return;
    if (!accepts(s, anchor.at)) return;
    s->found = true;
    s->point = anchor.at;
    s->lot = lot;
}

static gr_rect cells_of(const sampler *s, int32_t margin) {
    return (gr_rect){gr_greater((int32_t)s->low.x - margin, 0),
                     gr_greater((int32_t)s->low.y - margin, 0),
                     gr_lesser((int32_t)s->high.x, s->body.grid->width - 1),
                     gr_lesser((int32_t)s->high.y, s->body.grid->height - 1)};
}

static void draw_hiding_places(sampler *s) {
    gr_rect cells = cells_of(s, 0);
    for (int32_t y = cells.y0; y <= cells.y1; y++, s->work++) {
        for (int32_t x = cells.x0; x <= cells.x1; x += 64) {
            uint64_t bits = gr_plane_window(&s->body.grid->planes[GR_PLANE_HIDING], x, y) &
                            ~UINT64_C(0) >> (63 - gr_lesser(cells.x1 - x, 63));
            for (; bits; bits &= bits - 1) draw_lot(s, x + gr_lowest_bit(bits), y, true);
        }
    }
}

static void draw_nodes(sampler *s) {
    gr_rect cells = cells_of(s, s->body.size / 2);
    for (int32_t y = cells.y0 / GR_TILE; y <= cells.y1 / GR_TILE; y++) {
        for (int32_t x = cells.x0 / GR_TILE; x <= cells.x1 / GR_TILE; x++, s->work++) {
            uint16_t rows[GR_TILE];
            if (!gr_region_rows(s->graph, s->region, x, y, rows)) continue;
            for (int32_t i = 0; i < GR_TILE; i++)
                for (uint32_t bits = rows[i]; bits; bits &= bits - 1)
                    draw_lot(s, x * GR_TILE + gr_lowest_bit(bits), y * GR_TILE + i, false);
        }
    }
}

grue_status gr_grid_sample(const grue_grid *grid, grue_search *search,
                           const grue_question *question, grue_answer *answer) {
    sampler s = {.body = gr_body_of(grid, question->radius, question->flags),
                 .question = question,
                 .centre = gr_grid_point(grid, question->to),
                 .range = gr_grid_range(grid, question->range),
                 .random = {grue_hash_word(0, question->seed), 0}};
    s.low = (gr_point){gr_max(s.centre.x - s.range, 0), gr_max(s.centre.y - s.range, 0)};
    s.high = (gr_point){gr_min(s.centre.x + s.range, grid->width),
                        gr_min(s.centre.y + s.range, grid->height)};
    if (s.low.x > s.high.x || s.low.y > s.high.y) return GRUE_OK;
    s.graph = gr_search_graph(search, &s.body);
    if (!s.graph) return GRUE_ERROR_MEMORY;
    gr_point from = gr_grid_point(grid, question->from);
    gr_anchor start;
    if (gr_anchor_at(&s.body, s.graph, from, &start))
        s.region = gr_region_at(s.graph, start.x, start.y);
    bool hidden = question->flags & GRUE_QUESTION_HIDDEN;
    if (hidden && grid->has_hiding) draw_hiding_places(&s);
    if (!s.found) throw_points(&s, hidden);
    if (!s.found) draw_nodes(&s);
    search->work += s.work;
    if (!s.found) return GRUE_OK;
    answer->status = GRUE_ANSWER_WHOLE;
    answer->point = gr_grid_position(grid, s.point);
    return GRUE_OK;
}
