/* Finding somewhere to stand: the nearest open node, and the point beside it that a body fits. */
#include "space/grid_parts.h"

/* How far a wide body in a tight place looks for a node, beyond its own size. */
enum { ESCAPE = 8 };

/* ---- The nearest node ---- */

typedef struct hunt {
    gr_nearest *nearest;
    int32_t size;
    gr_point to; /* shifted, so that node (x, y) lies at (x, y) */
    double best; /* squared */
    bool found;
} hunt;

static void consider(hunt *h, int32_t x, int32_t y) {
    gr_nearest *nearest = h->nearest;
    double distance2 = gr_point_distance2(h->to, (gr_point){x, y});
    if (distance2 > h->best) return;
    if (h->found && distance2 == h->best &&
        gr_point_distance2(nearest->side, gr_node_centre(h->size, x, y)) >=
            gr_point_distance2(nearest->side, gr_node_centre(h->size, nearest->x, nearest->y)))
        return;
    h->best = distance2;
    h->found = true;
    nearest->x = x;
    nearest->y = y;
}

static void hunt_tile(hunt *h, int32_t tile_x, int32_t tile_y) {
    gr_nearest *nearest = h->nearest;
    int32_t x = tile_x * GR_TILE;
    int32_t y = tile_y * GR_TILE;
    if (!gr_grid_inside(nearest->body->grid, x, y)) return;
    gr_point closest = {gr_clamp(h->to.x, x, x + GR_TILE - 1),
                        gr_clamp(h->to.y, y, y + GR_TILE - 1)};
    if (gr_point_distance2(h->to, closest) > h->best) return;
    nearest->work++;
    uint16_t rows[GR_TILE];
    if (!nearest->graph) {
        for (int32_t i = 0; i < GR_TILE; i++)
            rows[i] = (uint16_t)~gr_plane_window(nearest->body->walls, x, y + i);
    } else if (!gr_region_rows(nearest->graph, nearest->region, tile_x, tile_y, rows)) {
        return;
    }
    uint32_t before = (2U << ((int32_t)closest.x - x)) - 1;
    for (int32_t i = 0; i < GR_TILE; i++) {
        if (rows[i] & before) consider(h, x + gr_highest_bit(rows[i] & before), y + i);
        if (rows[i] & ~before) consider(h, x + gr_lowest_bit(rows[i] & ~before), y + i);
    }
}

/* Looks at rings of tiles round the point until none can hold anything nearer. */
bool gr_nearest_find(gr_nearest *nearest) {
    const grue_grid *grid = nearest->body->grid;
    hunt h = {nearest, nearest->graph ? nearest->graph->size : 1};
    h.to = (gr_point){nearest->to.x - h.size * 0.5, nearest->to.y - h.size * 0.5};
    h.best = nearest->distance * nearest->distance;
    int32_t x = gr_floor_within(h.to.x, 0, grid->width - 1) / GR_TILE;
    int32_t y = gr_floor_within(h.to.y, 0, grid->height - 1) / GR_TILE;
    int32_t rings = gr_greater(grid->width, grid->height) / GR_TILE;
    hunt_tile(&h, x, y);
    for (int32_t ring = 1; ring <= rings; ring++) {
        double gap = (ring - 1) * GR_TILE;
        if (gap * gap > h.best) break;
        for (int32_t i = -ring; i < ring; i++) {
            hunt_tile(&h, x + i, y - ring);
            hunt_tile(&h, x + ring, y + i);
            hunt_tile(&h, x - i, y + ring);
            hunt_tile(&h, x - ring, y - i);
        }
    }
    nearest->distance = sqrt(h.best);
    return h.found;
}

/* ---- Anchors ---- */

static gr_anchor anchor_near(const gr_body *body, int32_t x, int32_t y, gr_point to) {
    gr_point centre = gr_node_centre(body->size, x, y);
    gr_anchor anchor = {to, x, y};
    if (!gr_body_push_out(body, &anchor.at) || !gr_body_passes(body, centre, anchor.at))
        anchor.at = gr_body_advance(body, centre, to);
    return anchor;
}

gr_anchor gr_anchor_toward(const gr_body *body, int32_t x, int32_t y, gr_point to) {
    gr_point centre = gr_node_centre(body->size, x, y);
    double half = 0.5 - GR_SKIN;
    to.x = gr_clamp(to.x, centre.x - half, centre.x + half);
    to.y = gr_clamp(to.y, centre.y - half, centre.y + half);
    return anchor_near(body, x, y, to);
}

/* The nearest node within `reach` that this body can walk straight to. */
static bool node_in_view(const gr_body *body, const gr_graph *graph, int32_t reach,
                         gr_anchor *anchor) {
    int32_t middle_x = (int32_t)floor(anchor->at.x - graph->size * 0.5 + 0.5);
    int32_t middle_y = (int32_t)floor(anchor->at.y - graph->size * 0.5 + 0.5);
    double best = INFINITY;
    for (int32_t y = middle_y - reach; y <= middle_y + reach; y++) {
        for (int32_t x = middle_x - reach; x <= middle_x + reach; x++) {
            gr_point centre = gr_node_centre(graph->size, x, y);
            double distance2 = gr_point_distance2(anchor->at, centre);
            if (distance2 >= best || !gr_graph_open(graph, x, y) ||
                !gr_body_passes(body, anchor->at, centre))
                continue;
            best = distance2;
            anchor->x = x;
            anchor->y = y;
        }
    }
    return best < INFINITY;
}

bool gr_anchor_at(const gr_body *body, const gr_graph *graph, gr_point at, gr_anchor *anchor) {
    if (gr_body_buried(body, at)) return false;
    *anchor = (gr_anchor){at, (int32_t)at.x, (int32_t)at.y};
    if (body->size == 1) {
        if (!gr_body_fits(body, at)) *anchor = anchor_near(body, anchor->x, anchor->y, at);
        return true;
    }
    if (gr_body_push_out(body, &anchor->at) &&
        (node_in_view(body, graph, 0, anchor) || node_in_view(body, graph, 2, anchor)))
        return true;
    gr_body thin = *body;
    thin.radius = GR_THINNEST;
    anchor->at = at;
    if (!node_in_view(&thin, graph, body->size + ESCAPE, anchor)) return false;
    *anchor = anchor_near(body, anchor->x, anchor->y, at);
    return true;
}

/* ---- The nearest point ---- */

/* The nearest node need not offer the nearest point, so its rivals are tried too. */
static gr_point best_point(const gr_nearest *nearest) {
    const gr_body *body = nearest->body;
    gr_point best = gr_anchor_toward(body, nearest->x, nearest->y, nearest->to).at;
    double distance = gr_point_distance(best, nearest->to);
    int32_t reach = (int32_t)gr_min(2 * nearest->distance + 2, 8);
    for (int32_t y = nearest->y - reach; y <= nearest->y + reach; y++) {
        for (int32_t x = nearest->x - reach; x <= nearest->x + reach; x++) {
            if (!gr_graph_open(nearest->graph, x, y) ||
                gr_point_distance(gr_node_centre(body->size, x, y), nearest->to) > distance + 0.71)
                continue;
            gr_point at = gr_anchor_toward(body, x, y, nearest->to).at;
            if (gr_point_distance(at, nearest->to) >= distance) continue;
            best = at;
            distance = gr_point_distance(at, nearest->to);
        }
    }
    return best;
}

grue_status gr_grid_nearest(const grue_grid *grid, grue_search *search,
                            const grue_question *question, grue_answer *answer) {
    gr_body body = gr_body_of(grid, question->radius, question->flags);
    gr_point to = gr_grid_point(grid, question->to);
    double range = gr_grid_range(grid, question->range);
    gr_point best = to;
    if (!gr_body_fits(&body, to)) {
        const gr_graph *graph = gr_search_graph(search, &body);
        if (!graph) return GRUE_ERROR_MEMORY;
        gr_nearest nearest = {&body, graph, 0, to, to, range + 1};
        if (gr_placed(question->from)) nearest.side = gr_grid_point(grid, question->from);
        bool found = gr_nearest_find(&nearest);
        search->work += nearest.work;
        if (found) best = best_point(&nearest);
        gr_point pushed = to;
        if (gr_body_push_out(&body, &pushed) &&
            (!found || gr_point_distance2(pushed, to) < gr_point_distance2(best, to)))
            best = pushed;
        else if (!found)
            return GRUE_OK;
    }
    double distance = gr_point_distance(best, to);
    if (distance > range + GR_SKIN) return GRUE_OK;
    answer->status = GRUE_ANSWER_WHOLE;
    answer->point = gr_grid_position(grid, best);
    answer->value = distance * grid->cell;
    return GRUE_OK;
}
