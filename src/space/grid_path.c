/* The path question: from the asker's points to nodes, through the search, and back to a short
 * list of corners that a round body can walk. */
#include "space/grid_trip.h"

/* A path in eight directions is at most this many times as long as one at any angle. */
#define OCTILE_EXCESS 1.0824

enum { TIGHTENING_STEPS = 4 };

static gr_trip trip_of(const grue_grid *grid, grue_vec3 from, grue_vec3 to, float radius,
                       uint32_t flags) {
    return (gr_trip){.body = gr_body_of(grid, radius, flags),
                     .from = gr_grid_near_point(grid, from),
                     .to = gr_grid_near_point(grid, to),
                     .smooth = !(flags & GRUE_QUESTION_UNSMOOTHED)};
}

bool gr_can_walk(gr_trip *t, gr_point from, gr_point to) {
    t->work += 1 + (int64_t)fabs(to.y - from.y) / 4;
    return gr_body_passes(&t->body, from, to);
}

static bool goes_straight(gr_trip *t) {
    t->start.at = t->from;
    t->goal.at = t->to;
    t->direct = t->smooth && gr_can_walk(t, t->from, t->to) && gr_body_fits(&t->body, t->to);
    return t->direct;
}

/* ---- The two ends ---- */

static bool nearest_anchor(gr_trip *t, uint64_t region, gr_point to, gr_anchor *anchor) {
    gr_nearest nearest = {&t->body, t->graph, region, to, t->from, INFINITY};
    bool found = gr_nearest_find(&nearest);
    t->work += nearest.work;
    if (found) *anchor = gr_anchor_toward(&t->body, nearest.x, nearest.y, to);
    return found;
}

static bool find_start(gr_trip *t) {
    if (gr_body_buried(&t->body, t->from)) return nearest_anchor(t, 0, t->from, &t->start);
    return gr_anchor_at(&t->body, t->graph, t->from, &t->start);
}

/* A body has arrived if it stands in the goal's cell, or is so wide that it covers the goal. */
static bool arrives(const gr_trip *t, gr_point at) {
    return ((int32_t)at.x == (int32_t)t->to.x && (int32_t)at.y == (int32_t)t->to.y) ||
           gr_point_distance(at, t->to) <= t->body.radius;
}

static bool find_goal(gr_trip *t) {
    if (!gr_anchor_at(&t->body, t->graph, t->to, &t->goal) || !arrives(t, t->goal.at)) return false;
    bool moved =
        gr_point_distance2(t->start.at, t->from) + gr_point_distance2(t->goal.at, t->to) > 0;
    t->direct = t->smooth && moved && gr_can_walk(t, t->start.at, t->goal.at);
    return t->direct || gr_region_at(t->graph, t->start.x, t->start.y) ==
                            gr_region_at(t->graph, t->goal.x, t->goal.y);
}

static bool find_nearest_goal(gr_trip *t) {
    if (!nearest_anchor(t, gr_region_at(t->graph, t->start.x, t->start.y), t->to, &t->goal))
        return false;
    t->direct = t->smooth && gr_can_walk(t, t->start.at, t->goal.at);
    return true;
}

grue_status gr_trip_begin(gr_trip *t, const grue_grid *grid, grue_search *search,
                          const grue_question *question) {
    *t = trip_of(grid, question->from, question->to, question->radius, question->flags);
    t->whole = goes_straight(t);
    if (t->whole) return GRUE_OK;
    t->graph = gr_search_graph(search, &t->body);
    if (!t->graph) return GRUE_ERROR_MEMORY;
    if (!find_start(t)) return GRUE_ERROR_NOT_FOUND;
    t->whole = find_goal(t);
    bool some =
        t->whole || ((question->flags & GRUE_QUESTION_ALLOWS_PARTIAL) && find_nearest_goal(t));
    return some ? GRUE_OK : GRUE_ERROR_NOT_FOUND;
}

/* ---- Corners ---- */

bool gr_add_corner(grue_search *search, gr_point at) {
    gr_point *corner = GR_PUSH(&search->allocator, &search->corners, gr_point);
    if (corner) *corner = at;
    return corner != NULL;
}

static void reverse(gr_point *corners, int32_t count) {
    for (int32_t i = 0; i < count / 2; i++) {
        gr_point first = corners[i];
        corners[i] = corners[count - 1 - i];
        corners[count - 1 - i] = first;
    }
}

/* Whether `b` adds nothing to the way from `a` to `c`. */
static bool is_idle(gr_point a, gr_point b, gr_point c) {
    double tiny = GR_SKIN * GR_SKIN / 4;
    if (gr_point_distance2(a, b) < tiny || gr_point_distance2(b, c) < tiny) return true;
    return (b.x - a.x) * (c.y - b.y) == (b.y - a.y) * (c.x - b.x) &&
           (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) > 0;
}

/* Drops the corners that are no turn and, with `shortcuts`, those the body can walk straight past.
 * Returns how many are left. */
static int32_t drop_corners(gr_trip *t, gr_point *corners, int32_t count, bool shortcuts) {
    int32_t kept = 1;
    for (int32_t i = 1; i < count - 1; i++) {
        gr_point before = corners[kept - 1];
        if (shortcuts ? gr_can_walk(t, before, corners[i + 1])
                      : is_idle(before, corners[i], corners[i + 1]))
            continue;
        corners[kept++] = corners[i];
    }
    corners[kept++] = corners[count - 1];
    return kept;
}

/* Moves a corner along one of its legs while the other leg stays walkable. One that hugs a wall
 * fails the first, short try. */
static gr_point slide_along(gr_trip *t, gr_point corner, gr_point toward, gr_point other) {
    double length = gr_point_distance(corner, toward);
    double good = 2;
    double bad = length;
    if (length < 2 * good ||
        !gr_can_walk(t, other, gr_point_between(corner, toward, good / length)))
        return corner;
    for (int32_t i = 0; i < TIGHTENING_STEPS && bad - good > 1; i++) {
        double middle = (good + bad) / 2;
        if (gr_can_walk(t, other, gr_point_between(corner, toward, middle / length)))
            good = middle;
        else
            bad = middle;
    }
    return gr_point_between(corner, toward, good / length);
}

gr_point gr_tighten(gr_trip *t, gr_point before, gr_point corner, gr_point after) {
    return slide_along(t, slide_along(t, corner, after, before), before, after);
}

static int32_t smooth(gr_trip *t, gr_point *corners, int32_t count) {
    count = drop_corners(t, corners, count, true);
    /* The legs at the ends are left alone if they lead out of a wall. */
    for (int32_t i = gr_body_fits(&t->body, corners[0]) ? 1 : 2; i < count - 1; i++)
        corners[i] = gr_tighten(t, corners[i - 1], corners[i], corners[i + 1]);
    return count > 3 ? drop_corners(t, corners, count, true) : count;
}

/* Leaves in search->corners the whole way, with both ends. */
static grue_status find_corners(gr_trip *t, grue_search *search, double range) {
    search->corners.count = 0;
    if (!gr_add_corner(search, t->goal.at)) return GRUE_ERROR_MEMORY;
    if (!t->direct) {
        double limit = range > 0 ? (range + 2 * t->body.size + 2) * OCTILE_EXCESS : INFINITY;
        grue_status status =
            gr_jump_search(search, t->body.grid, t->graph, t->start, t->goal, limit);
        if (status != GRUE_OK) return status;
    }
    if (!gr_add_corner(search, t->start.at) || !gr_add_corner(search, t->from))
        return GRUE_ERROR_MEMORY;
    gr_point *corners = search->corners.items;
    reverse(corners, search->corners.count);
    int32_t count = drop_corners(t, corners, search->corners.count, false);
    search->corners.count = t->smooth && count > 2 ? smooth(t, corners, count) : count;
    return GRUE_OK;
}

grue_status gr_give_path(const grue_grid *grid, grue_search *search, grue_vec3 from, bool whole,
                         grue_answer *answer) {
    int32_t count = search->corners.count - 1;
    if (!gr_array_reserve(&search->allocator, &search->path, sizeof(grue_vec3), count))
        return GRUE_ERROR_MEMORY;
    const gr_point *corners = GR_AT(&search->corners, gr_point, 1);
    grue_vec3 *path = search->path.items;
    double length = 0;
    for (int32_t i = 0; i < count; i++) {
        length += gr_point_distance(i > 0 ? corners[i - 1] : gr_grid_point(grid, from), corners[i]);
        path[i] = gr_grid_position(grid, corners[i]);
    }
    *answer = (grue_answer){whole ? GRUE_ANSWER_WHOLE : GRUE_ANSWER_PARTIAL, count,
                            length * grid->cell, path[count - 1], path};
    return GRUE_OK;
}

grue_status gr_grid_path(const grue_grid *grid, grue_search *search, const grue_question *question,
                         grue_answer *answer) {
    gr_trip t;
    double range = gr_grid_range(grid, question->range);
    grue_status status = gr_trip_begin(&t, grid, search, question);
    if (status == GRUE_OK) status = find_corners(&t, search, range);
    search->work += t.work;
    grue_answer found;
    if (status == GRUE_OK) status = gr_give_path(grid, search, question->from, t.whole, &found);
    if (status != GRUE_OK) return status == GRUE_ERROR_NOT_FOUND ? GRUE_OK : status;
    if (range > 0 && found.value > (range + GR_SKIN) * grid->cell) return GRUE_OK;
    *answer = found;
    return GRUE_OK;
}

bool gr_grid_reachable(const grue_grid *grid, grue_vec3 from, grue_vec3 to, float radius,
                       uint32_t flags) {
    if (grid->width == 0) return true;
    if (!gr_placed(from) || !gr_placed(to)) return false;
    gr_trip t = trip_of(grid, from, to, radius, flags);
    t.graph = gr_grid_graph(&t.body);
    /* A narrow body can go wherever its cell is joined to, and nowhere else. */
    if (t.graph && t.body.size == 1 && !gr_body_buried(&t.body, t.from))
        return !gr_body_buried(&t.body, t.to) &&
               gr_region_at(t.graph, (int32_t)t.from.x, (int32_t)t.from.y) ==
                   gr_region_at(t.graph, (int32_t)t.to.x, (int32_t)t.to.y);
    if (t.graph) return (find_start(&t) && find_goal(&t)) || goes_straight(&t);
    gr_graph own;
    if (goes_straight(&t) || !gr_graph_build(&own, &t.body, &grid->allocator)) return true;
    t.graph = &own;
    bool reachable = find_start(&t) && find_goal(&t);
    gr_graph_free(&own, &grid->allocator);
    return reachable;
}
