/* Round bodies against the grid: where they fit, how far they get, and how they slide.
 *
 * An obstacle is a box: a cell, or the edge between two cells that is a ledge. It stops a body only
 * if it would cut more than GR_SKIN into it, and then the body stops where it first touches. */
#include "space/grid_parts.h"

enum { MOST_PUSHES = 16, MOST_SLIDES = 6 };

typedef struct box {
    double x0, y0, x1, y1;
} box;

typedef struct sweep {
    const gr_body *body;
    gr_point from, by;
    bool still;      /* find the nearest obstacle that the body overlaps where it stands */
    bool any;        /* stop at the first obstacle found, which need not be the earliest */
    bool doors_only; /* and ignore all else */
    bool near;       /* out: some obstacle was near the way */
    bool hit;
    double time;     /* of the touch, 0 to 1 */
    double distance; /* from the start to the obstacle */
    box obstacle;
} sweep;

gr_body gr_body_of(const grue_grid *grid, float radius, uint32_t flags) {
    gr_body body = {.grid = grid, .radius = GR_THINNEST};
    body.opens_doors = (flags & GRUE_QUESTION_OPENS_DOORS) && grid->has_doors;
    body.walls = &grid->planes[body.opens_doors ? GR_PLANE_BARRED : GR_PLANE_BLOCKED];
    if (radius > 0)
        body.radius = gr_clamp(radius * grid->per_metre, GR_THINNEST, GR_WIDEST_BODY * 0.5);
    body.size = (int32_t)(2 * body.radius - GR_SKIN / 2) + 1;
    return body;
}

/* ---- One obstacle ---- */

static gr_point offset_from(box obstacle, gr_point at) {
    return (gr_point){at.x - gr_clamp(at.x, obstacle.x0, obstacle.x1),
                      at.y - gr_clamp(at.y, obstacle.y0, obstacle.y1)};
}

static double dot(gr_point a, gr_point b) { return a.x * b.x + a.y * b.y; }

/* A point on an edge belongs to the cell after it, and is pushed that way. */
static gr_point normal_at(box obstacle, gr_point at) {
    gr_point away = offset_from(obstacle, at);
    double length = sqrt(dot(away, away));
    if (length > 0) return (gr_point){away.x / length, away.y / length};
    return at.x >= obstacle.x1 ? (gr_point){1, 0} : (gr_point){0, 1};
}

/* Narrows a span of time to when a coordinate is strictly between two values. */
static bool narrow(double from, double by, double low, double high, double span[2]) {
    if (by == 0) return from > low && from < high;
    double a = (low - from) / by;
    double b = (high - from) / by;
    span[0] = gr_max(span[0], gr_min(a, b));
    span[1] = gr_min(span[1], gr_max(a, b));
    return span[0] < span[1];
}

/* When a circle that starts clear of the obstacle first touches it; above 1 if it never does. */
static double touch_time(const sweep *s, box obstacle, double radius) {
    double span[2] = {0, 1};
    if (!narrow(s->from.x, s->by.x, obstacle.x0 - radius, obstacle.x1 + radius, span) ||
        !narrow(s->from.y, s->by.y, obstacle.y0 - radius, obstacle.y1 + radius, span))
        return 2;
    gr_point entry = {s->from.x + s->by.x * span[0], s->from.y + s->by.y * span[0]};
    gr_point off = offset_from(obstacle, entry);
    if (off.x == 0 || off.y == 0) return span[0];
    double closing = -dot(off, s->by);
    double speed2 = dot(s->by, s->by);
    double root2 = closing * closing - speed2 * (dot(off, off) - radius * radius);
    if (closing <= 0 || root2 <= 0) return 2;
    return gr_max(0, span[0] + (closing - sqrt(root2)) / speed2);
}

static bool stops(const sweep *s, box obstacle, double distance2) {
    double core = s->body->radius - GR_SKIN;
    if (distance2 >= core * core) return touch_time(s, obstacle, core) <= 1;
    if (distance2 == 0 && s->doors_only) return true;
    return dot(normal_at(obstacle, s->from), s->by) < -1e-12;
}

static void meet(sweep *s, box obstacle) {
    gr_point off = offset_from(obstacle, s->from);
    double distance2 = dot(off, off);
    double radius = s->body->radius;
    bool overlaps = distance2 < radius * radius;
    s->near = true;
    if (!(s->still ? overlaps : stops(s, obstacle, distance2))) return;
    double time = overlaps || s->any ? 0 : gr_min(touch_time(s, obstacle, radius), 1);
    double distance = sqrt(distance2);
    if (s->hit && (time > s->time || (time == s->time && distance >= s->distance))) return;
    s->hit = true;
    s->time = time;
    s->distance = distance;
    s->obstacle = obstacle;
}

/* ---- All obstacles near the way ---- */

static void meet_cells(sweep *s, int32_t x, int32_t y, uint64_t mask) {
    const grue_grid *grid = s->body->grid;
    for (uint64_t bits = gr_plane_window(s->body->walls, x, y) & mask; bits; bits &= bits - 1) {
        int32_t at = x + gr_lowest_bit(bits);
        const grue_terrain *terrain = s->doors_only ? gr_grid_terrain(grid, at, y) : NULL;
        if (s->doors_only && !(terrain && terrain->door)) continue;
        meet(s, (box){at, y, at + 1, y + 1});
        if (s->hit && s->any) return;
    }
    if (!grid->has_ledges || s->doors_only || y < 0 || x >= grid->width) return;
    uint64_t bits = gr_plane_window(&grid->planes[GR_PLANE_LEDGE_X], x - 1, y) & mask;
    for (; bits; bits &= bits - 1) {
        int32_t at = x + gr_lowest_bit(bits);
        meet(s, (box){at, y, at, y + 1});
    }
    bits = gr_plane_window(&grid->planes[GR_PLANE_LEDGE_Y], x, y - 1) & mask;
    for (; bits; bits &= bits - 1) {
        int32_t at = x + gr_lowest_bit(bits);
        meet(s, (box){at, y, at + 1, y});
    }
}

/* Most ways are short and in the open, and the box round them shows it. */
static inline bool plainly_clear(const gr_body *body, gr_point from, gr_point to) {
    const grue_grid *grid = body->grid;
    double reach = body->radius + GR_SKIN;
    double x0 = gr_min(from.x, to.x) - reach, x1 = gr_max(to.x, from.x) + reach;
    double y0 = gr_min(from.y, to.y) - reach, y1 = gr_max(to.y, from.y) + reach;
    return !grid->has_ledges && x0 >= 0 && y0 >= 0 && x1 < grid->width && y1 < grid->height &&
           gr_plane_plainly_clear(body->walls, (int32_t)x0, (int32_t)y0, (int32_t)x1, (int32_t)y1);
}

/* Rows are taken in the order the body comes to them, so an early hit ends a long sweep. */
static void run(sweep *s) {
    const grue_grid *grid = s->body->grid;
    double reach = s->body->radius - (s->any ? GR_SKIN / 2 : 0);
    int32_t step = s->by.y < 0 ? -1 : 1;
    int32_t y = gr_floor_within(s->from.y - step * reach, -1, grid->height);
    int32_t end = gr_floor_within(s->from.y + s->by.y + step * reach, -1, grid->height) + step;
    bool level = fabs(s->by.y) < 1e-9;
    double per_row = level ? 0 : 1 / fabs(s->by.y);
    double origin = (step > 0 ? s->from.y : 1 - s->from.y) + reach;
    double stay = level ? 1 : (1 + 2 * reach) * per_row;
    for (; y != end; y += step) {
        double enter = (step * y - origin) * per_row;
        if (s->hit && (s->any || enter > s->time)) return;
        double a = s->from.x + s->by.x * gr_max(enter, 0);
        double b = s->from.x + s->by.x * gr_min(enter + stay, 1);
        int32_t x = gr_floor_within(gr_min(a, b) - reach, -1, grid->width);
        int32_t last = gr_floor_within(gr_max(a, b) + reach, -1, grid->width);
        for (; x <= last; x += 64) {
            uint64_t mask = ~UINT64_C(0) >> (63 - gr_lesser(last - x, 63));
            if (grid->has_ledges || gr_plane_window(s->body->walls, x, y) & mask)
                meet_cells(s, x, y, mask);
        }
    }
}

/* A very long way is cut short, though still well outside the level, to keep the sums precise. */
static sweep sweep_between(const gr_body *body, gr_point from, gr_point to) {
    sweep s = {.body = body, .from = from, .by = {to.x - from.x, to.y - from.y}};
    double longest = gr_max(fabs(s.by.x), fabs(s.by.y)) / (4 * GR_GRID_LIMIT);
    if (longest > 1) s.by = (gr_point){s.by.x / longest, s.by.y / longest};
    return s;
}

static gr_point stop_of(const sweep *s) {
    double time = s->hit ? s->time : 1;
    return (gr_point){s->from.x + s->by.x * time, s->from.y + s->by.y * time};
}

static sweep overlap_at(const gr_body *body, gr_point at) {
    sweep s = {.body = body, .from = at, .still = true, .distance = body->radius};
    run(&s);
    return s;
}

bool gr_body_buried(const gr_body *body, gr_point at) {
    if (!(at.x >= 0 && at.y >= 0 && at.x < body->grid->width && at.y < body->grid->height))
        return true;
    return gr_plane_get(body->walls, (int32_t)at.x, (int32_t)at.y);
}

bool gr_body_fits(const gr_body *body, gr_point at) {
    if (plainly_clear(body, at, at)) return true;
    return !gr_body_buried(body, at) && overlap_at(body, at).distance >= body->radius - GR_SKIN;
}

static inline bool passes(const gr_body *body, gr_point from, gr_point to) {
    if (plainly_clear(body, from, to)) return true;
    if (gr_body_buried(body, from) || gr_body_buried(body, to)) return false;
    sweep s = sweep_between(body, from, to);
    s.any = true;
    run(&s);
    return !s.hit;
}

bool gr_body_passes(const gr_body *body, gr_point from, gr_point to) {
    return passes(body, from, to);
}

gr_point gr_body_advance(const gr_body *body, gr_point from, gr_point to) {
    if (plainly_clear(body, from, to)) return to;
    if (gr_body_buried(body, from)) return from;
    sweep s = sweep_between(body, from, to);
    run(&s);
    return s.hit ? stop_of(&s) : to;
}

static bool push_out(const gr_body *body, gr_point *at, double tolerance) {
    gr_body thin = *body;
    thin.radius = GR_THINNEST;
    gr_point now = *at;
    for (int32_t i = 0; i < MOST_PUSHES; i++) {
        sweep s = overlap_at(body, now);
        double depth = body->radius - s.distance;
        if (depth <= tolerance) {
            *at = now;
            return true;
        }
        gr_point normal = normal_at(s.obstacle, now);
        gr_point next = {now.x + normal.x * depth, now.y + normal.y * depth};
        if (!gr_body_passes(&thin, now, next)) return false;
        now = next;
    }
    return false;
}

bool gr_body_push_out(const gr_body *body, gr_point *at) {
    return !gr_body_buried(body, *at) && push_out(body, at, GR_SKIN);
}

/* ---- Questions ---- */

void gr_grid_line(const grue_grid *grid, const grue_question *question, grue_answer *answer) {
    gr_body body = gr_body_of(grid, question->radius, question->flags);
    gr_point from = gr_grid_point(grid, question->from);
    gr_point to = gr_grid_point(grid, question->to);
    answer->status = GRUE_ANSWER_PARTIAL;
    answer->point = gr_grid_position(grid, from);
    if (gr_body_buried(&body, from)) return;
    sweep s = sweep_between(&body, from, to);
    run(&s);
    if (!s.hit) answer->status = GRUE_ANSWER_WHOLE;
    answer->point = gr_grid_position(grid, s.hit ? stop_of(&s) : to);
    answer->value = gr_point_distance(from, stop_of(&s)) * grid->cell;
}

grue_vec3 gr_grid_advance(const grue_grid *grid, grue_vec3 from, grue_vec3 to, float radius) {
    gr_body body = gr_body_of(grid, radius, 0);
    return gr_grid_position(
        grid, gr_body_advance(&body, gr_grid_point(grid, from), gr_grid_point(grid, to)));
}

bool gr_grid_walkable(const grue_grid *grid, grue_vec3 from, grue_vec3 to, float radius,
                      uint32_t flags) {
    gr_body body = gr_body_of(grid, radius, flags);
    return grid->width == 0 || passes(&body, gr_grid_point(grid, from), gr_grid_point(grid, to));
}

bool gr_grid_first_door(const grue_grid *grid, grue_vec3 from, grue_vec3 to, float radius,
                        int32_t *x, int32_t *y) {
    if (!grid->has_doors || !gr_placed(from) || !gr_placed(to)) return false;
    gr_body body = gr_body_of(grid, radius, 0);
    sweep s = sweep_between(&body, gr_grid_point(grid, from), gr_grid_point(grid, to));
    s.doors_only = true;
    run(&s);
    if (!s.hit) return false;
    *x = (int32_t)s.obstacle.x0;
    *y = (int32_t)s.obstacle.y0;
    return true;
}

/* ---- Sliding ---- */

/* Takes a buried centre to the nearest cell with a floor. */
static bool dig_out(const gr_body *body, gr_point *at) {
    gr_nearest nearest = {.body = body, .to = *at, .side = *at, .distance = INFINITY};
    if (!gr_nearest_find(&nearest)) return false;
    double inset = gr_min(body->radius, 0.5);
    at->x = gr_clamp(at->x, nearest.x + inset, nearest.x + 1 - inset);
    at->y = gr_clamp(at->y, nearest.y + inset, nearest.y + 1 - inset);
    return true;
}

/* A body in a place too tight for it moves as the widest that fits, so that it can leave. One that
 * nearly fits keeps its size, or it could work its way through any gap a little at a time. */
static void make_room(gr_body *body, gr_point *at) {
    if (push_out(body, at, GR_SKIN)) return;
    double room = overlap_at(body, *at).distance;
    if (room > body->radius - 4 * GR_SKIN) return;
    body->radius = gr_max(gr_min(body->radius, 0.5), room);
    (void)push_out(body, at, GR_SKIN);
}

static gr_point slide(const gr_body *body, gr_point at, gr_point wish) {
    gr_point by = wish;
    for (int32_t i = 0; i < MOST_SLIDES && dot(by, wish) > 1e-18; i++) {
        sweep s = {.body = body, .from = at, .by = by};
        run(&s);
        at = stop_of(&s);
        if (!s.hit) break;
        gr_point normal = normal_at(s.obstacle, at);
        double into = dot(by, normal);
        by = (gr_point){(by.x - normal.x * into) * (1 - s.time),
                        (by.y - normal.y * into) * (1 - s.time)};
    }
    (void)push_out(body, &at, 1e-6);
    return at;
}

grue_vec3 grue_grid_slide(const grue_grid *grid, grue_vec3 from, grue_vec3 to, float radius) {
    if (!gr_placed(from)) from = gr_placed(to) ? to : (grue_vec3){0, 0, 0};
    if (!gr_placed(to)) to = from;
    if (!grid || grid->width == 0) return to;
    gr_body body = gr_body_of(grid, radius, 0);
    gr_point start = gr_grid_point(grid, from), end = gr_grid_point(grid, to);
    if (plainly_clear(&body, start, end)) return gr_grid_position(grid, end);
    sweep s = sweep_between(&body, start, end);
    gr_point at = gr_grid_near_point(grid, from);
    if (gr_body_buried(&body, at)) {
        if (!dig_out(&body, &at)) return from;
    } else {
        run(&s);
        if (!s.near) return gr_grid_position(grid, end);
    }
    make_room(&body, &at);
    return gr_grid_position(grid, slide(&body, at, s.by));
}
