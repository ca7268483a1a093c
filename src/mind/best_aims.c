/* What each action can be aimed at, from where, and whom it then reaches. */
#include "mind/best.h"
#include "space/ask.h"
#include "space/grid.h"
#include "space/motion.h"

#define SLACK 1e-4
#define LEEWAY 0.15 /* in real time, for a walk that stops a little short */
#define FLOOR_HEIGHT 0.5F
enum { WIDEST_AREA = 12 }; /* cells about each figure that are tried as an area's centre */

static bool can_suffer(const gr_figure *figure) { return figure->side <= GR_ENEMY; }
static uint64_t bit(int32_t figure) { return UINT64_C(1) << figure; }

/* ---- Victims ---- */

/* Only a wall stops a blast: a pit stops just the walk, and tall grass just the view. */
static bool in_blast(const gr_search *search, grue_vec3 centre, double area, grue_vec3 at) {
    const grue_grid *grid = gr_grid(search->world);
    grue_vec3 gap = gr_sub(at, centre);
    if (gr_dot(gap, gap) > (area + SLACK) * (area + SLACK)) return false;
    return !grid || gr_grid_sight(grid, centre, at, 1e3F, 1e3F) > 0 ||
           gr_grid_walkable(grid, centre, at, 0, 0);
}

static uint64_t others_in_blast(const gr_search *search, grue_vec3 centre, double area) {
    uint64_t victims = 0;
    for (int32_t i = 1; area > 0 && i < search->view.figure_count; i++)
        if (can_suffer(&search->view.figures[i]) &&
            in_blast(search, centre, area, search->view.figures[i].at))
            victims |= bit(i);
    return victims;
}

static bool on_patch(const gr_search *search, const gr_shot *shot, grue_vec3 at) {
    if (gr_surface_at(search->world, at) != shot->surface) return false;
    double cell = grue_pack_level(search->world->pack)->cell;
    float x = (float)((floor(at.x / cell) + 0.5) * cell);
    float y = (float)((floor(at.y / cell) + 0.5) * cell);
    const grue_vec3 *cells = GR_AT(&search->cells, grue_vec3, shot->first_cell);
    for (int32_t i = 0; i < shot->cell_count; i++)
        if (cells[i].x == x && cells[i].y == y) return true;
    return false;
}

static bool reaches(const gr_search *search, int32_t action, const gr_stand *stand, grue_vec3 to,
                    float radius) {
    const grue_action *def = gr_view_action(search, action);
    double range = def->range + (search->view.in_turn || stand->way == 0 ? SLACK : -LEEWAY);
    if (def->measure == GRUE_BETWEEN_CENTRES) {
        grue_vec3 gap = gr_sub(to, stand->at);
        return range >= 0 && gr_dot(gap, gap) <= range * range;
    }
    if (def->measure == GRUE_BETWEEN_CELLS) range = def->range + SLACK;
    return grue_pack_distance(search->world->pack, def->measure, stand->at, to,
                              (double)radius + search->view.figures[0].radius) <= gr_max(range, 0);
}

static uint64_t enemies_in_arc(gr_search *search, const gr_shot *shot, const gr_stand *stand) {
    double heading = gr_angle_to(stand->at, shot->at);
    uint64_t victims = 0;
    for (int32_t i = 1; i < search->view.figure_count; i++) {
        const gr_figure *other = &search->view.figures[i];
        if (other->side == GR_ENEMY &&
            reaches(search, shot->action, stand, other->at, other->radius) &&
            fabs(grue_wrap_angle(gr_angle_to(stand->at, other->at) - heading)) <=
                search->reaches[shot->action].arc / 2 + SLACK &&
            gr_spot_sees(search, gr_spot_of(search, stand->spot), i))
            victims |= bit(i);
    }
    return victims;
}

bool gr_shot_varies(const gr_search *search, const gr_shot *shot) {
    const gr_reach *reach = &search->reaches[shot->action];
    return shot->surface == GRUE_NONE &&
           (reach->by_place || reach->arc > 0 || (reach->area > 0 && shot->figure == 0));
}

uint64_t gr_victims_from(gr_search *search, const gr_shot *shot, const gr_stand *stand) {
    const gr_reach *reach = &search->reaches[shot->action];
    if (shot->surface != GRUE_NONE) return shot->victims | on_patch(search, shot, stand->at);
    if (shot->figure == 0) return shot->victims | others_in_blast(search, stand->at, reach->area);
    if (reach->arc > 0) return shot->victims | enemies_in_arc(search, shot, stand);
    return shot->victims | (reach->area > 0 && in_blast(search, shot->at, reach->area, stand->at));
}

bool gr_shot_in_range(const gr_search *search, const gr_shot *shot, const gr_stand *stand) {
    float radius = shot->figure < 0 ? 0 : search->view.figures[shot->figure].radius;
    return shot->figure == 0 || reaches(search, shot->action, stand, shot->at, radius);
}

bool gr_shot_in_view(gr_search *search, const gr_shot *shot, const gr_stand *stand) {
    gr_spot *spot = gr_spot_of(search, stand->spot);
    if (shot->figure >= 0) return shot->figure == 0 || gr_spot_sees(search, spot, shot->figure);
    return gr_search_sight(search, shot->key ^ spot->key, stand->at, shot->at, search->body.eye,
                           FLOOR_HEIGHT) > 0;
}

/* ---- Shots ---- */

static bool might_reach(const gr_search *search, int32_t action, grue_vec3 at, float radius) {
    const grue_action *def = gr_view_action(search, action);
    const gr_figure *self = &search->view.figures[0];
    double spare =
        def->measure == GRUE_BETWEEN_CELLS ? grue_pack_level(search->world->pack)->cell : 0;
    at.z = self->at.z;
    return grue_pack_distance(search->world->pack, def->measure, self->at, at,
                              (double)self->radius + radius) <=
           def->range + search->view.move + spare + 0.01;
}

/* `shot.option` is -1 for the first of an option. Returns that option. */
static int32_t add_shot(gr_search *search, gr_shot shot) {
    const gr_shot *last = gr_shot_of(search, search->shots.count - 1);
    if (last && shot.option == last->option && shot.victims == last->victims) {
        shot.score = last->score;
    } else {
        gr_outcome_terms outcome;
        gr_shot_outcome(search, &shot, shot.victims, NULL, &outcome);
        search->shot = &shot;
        search->outcome = &outcome;
        shot.score = gr_score_part(search, GR_SHOT_PART);
        search->shot = NULL;
        search->outcome = NULL;
    }
    if (shot.option < 0) {
        gr_pick *option = GR_SEARCH_PUSH(search, &search->options, gr_pick);
        if (!option) return -1;
        *option = (gr_pick){search->shots.count, -1, .score = -INFINITY};
        shot.option = search->options.count - 1;
    }
    gr_shot *kept = GR_SEARCH_PUSH(search, &search->shots, gr_shot);
    if (kept) *kept = shot;
    return shot.option;
}

static void aim_at_figures(gr_search *search, int32_t action) {
    static const uint32_t needed[] = {
        [GR_SELF] = GRUE_AIM_SELF, [GR_ALLY] = GRUE_AIM_ALLY, [GR_ENEMY] = GRUE_AIM_ENEMY};
    for (int32_t i = 0; i < search->view.figure_count; i++) {
        const gr_figure *figure = &search->view.figures[i];
        if (!can_suffer(figure) || !(gr_view_action(search, action)->aim & needed[figure->side]) ||
            !might_reach(search, action, figure->at, figure->radius))
            continue;
        uint64_t others = i ? others_in_blast(search, figure->at, search->reaches[action].area) : 0;
        (void)add_shot(search, (gr_shot){action, -1, i, GRUE_NONE, .at = figure->at,
                                         .victims = bit(i) | others});
    }
}

/* Only a patch with someone on it is worth a shot. Returns who is. */
static uint64_t aim_at_patch(gr_search *search, int32_t action, grue_vec3 at, grue_id surface) {
    gr_shot shot = {action, -1, -1, surface, search->cells.count};
    search->lane->failed |= !gr_find_patch(search->world, at, &search->cells, &search->marks);
    shot.cell_count = search->cells.count - shot.first_cell;
    for (int32_t i = 1; shot.cell_count && i < search->view.figure_count; i++)
        if (can_suffer(&search->view.figures[i]) &&
            on_patch(search, &shot, search->view.figures[i].at))
            shot.victims |= bit(i);
    for (int32_t i = 0; i < shot.cell_count; i++) {
        shot.at = *GR_AT(&search->cells, grue_vec3, shot.first_cell + i);
        shot.key = grue_hash_word((uint64_t)(int64_t)(shot.at.x * 64),
                                  (uint64_t)(int64_t)(shot.at.y * 64));
        if (might_reach(search, action, shot.at, 0)) shot.option = add_shot(search, shot);
    }
    return shot.victims;
}

static void aim_at_surfaces(gr_search *search, int32_t action) {
    uint64_t done = 0;
    for (int32_t i = 1; i < search->view.figure_count; i++) {
        const gr_figure *figure = &search->view.figures[i];
        grue_id surface = gr_surface_at(search->world, figure->at);
        if (!(done & bit(i)) && can_suffer(figure) && surface != GRUE_NONE &&
            gr_surface_reacts(search->world, surface, search->view.actions[action]))
            done |= aim_at_patch(search, action, figure->at, surface);
    }
}

/* A point that takes in one of `done` has been tried already. */
static void aim_at_point(gr_search *search, gr_shot *shot, grue_vec3 at, uint64_t wanted,
                         uint64_t done) {
    if (!might_reach(search, shot->action, at, 0)) return;
    /* Aimed there, it would set off the surface instead. */
    grue_id surface = gr_view_action(search, shot->action)->aim & GRUE_AIM_SURFACE
                          ? gr_surface_at(search->world, at)
                          : GRUE_NONE;
    if (surface != GRUE_NONE &&
        gr_surface_reacts(search->world, surface, search->view.actions[shot->action]))
        return;
    shot->at = at;
    shot->victims = others_in_blast(search, at, search->reaches[shot->action].area);
    if (shot->victims & wanted && !(shot->victims & done)) shot->option = add_shot(search, *shot);
}

static void aim_around(gr_search *search, gr_shot *shot, int32_t figure, uint64_t done) {
    const grue_grid *grid = gr_grid(search->world);
    grue_vec3 at = search->view.figures[figure].at;
    double area = search->reaches[shot->action].area + SLACK;
    int32_t half = (int32_t)gr_min(area * grid->per_metre + 1, WIDEST_AREA);
    int32_t column = gr_grid_index(grid, at.x);
    int32_t row = gr_grid_index(grid, at.y);
    for (int32_t y = row - half; y <= row + half; y++) {
        for (int32_t x = column - half; x <= column + half; x++) {
            grue_vec3 centre = {(float)((x + 0.5) * grid->cell), (float)((y + 0.5) * grid->cell)};
            if (gr_floor_distance(centre, at) > area || gr_grid_opaque(grid, x, y)) continue;
            centre.z = (float)gr_grid_terrain(grid, x, y)->height;
            aim_at_point(search, shot, centre, bit(figure), done);
        }
    }
}

/* Off the grid: on the figure, and midway to each later one that the area could hold as well. */
static void aim_between(gr_search *search, gr_shot *shot, int32_t figure) {
    const gr_figure *first = &search->view.figures[figure];
    for (int32_t i = figure; i < search->view.figure_count; i++) {
        const gr_figure *second = &search->view.figures[i];
        if (second->side != first->side) continue;
        shot->key = grue_hash_word(first->actor.slot, second->actor.slot);
        aim_at_point(search, shot, gr_scale(gr_add(first->at, second->at), 0.5F), bit(figure), 0);
    }
}

static bool does_good(gr_search *search, int32_t action, int32_t figure) {
    const double *terms = gr_hit_on(search, action, figure, false)->terms;
    return search->view.figures[figure].side == GR_ENEMY || search->reaches[action].by_place ||
           terms[GR_HEALING] > 0 || terms[GR_BUFFS] > 0;
}

static void aim_at_points(gr_search *search, int32_t action) {
    gr_shot shot = {action, -1, -1, GRUE_NONE};
    uint64_t done = 0;
    for (int32_t i = 1; i < search->view.figure_count; i++) {
        if (!can_suffer(&search->view.figures[i]) || !does_good(search, action, i)) continue;
        if (gr_grid(search->world))
            aim_around(search, &shot, i, done);
        else
            aim_between(search, &shot, i);
        done |= bit(i);
    }
}

void gr_add_shots(gr_search *search, int32_t action) {
    uint32_t aims = gr_view_action(search, action)->aim;
    if (!gr_turn_permits(search->world, search->slot, search->view.actions[action])) return;
    aim_at_figures(search, action);
    if (aims & GRUE_AIM_SURFACE) aim_at_surfaces(search, action);
    if (aims & GRUE_AIM_POINT && search->reaches[action].area > 0) aim_at_points(search, action);
}
