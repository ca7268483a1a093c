/* The places that a search weighs, on the grid or sampled from any other space, and their terms. */
#include "mind/best.h"
#include "space/ask.h"
#include "space/motion.h"

enum { APPROACHED = 8 }; /* the nearest figures, toward whom places are tried off the grid */
enum { SAMPLED = 1, APPROACH, SEEN_FROM, SEES };

#define WELL_WITHIN 0.8 /* of a range */

/* What an enemy's action could do to it, from as far off as this. */
typedef struct threat {
    int32_t figure;
    double reach, damage;
} threat;

double gr_gap(const gr_search *search, grue_vec3 a, grue_vec3 b) {
    return a.z == b.z || gr_grid(search->world) ? gr_floor_distance(a, b) : gr_distance(a, b);
}

static bool is_foe(const gr_figure *figure) {
    return figure->side == GR_ENEMY || figure->side == GR_REMEMBERED;
}

/* ---- Off the grid ---- */

static void add_sample(gr_search *search, uint64_t key, grue_vec3 at, double moved) {
    gr_spot *spot = GR_SEARCH_PUSH(search, &search->spots, gr_spot);
    gr_way *way = spot ? GR_SEARCH_PUSH(search, &search->flood.ways, gr_way) : NULL;
    int32_t *found = way ? GR_SEARCH_PUSH(search, &search->flood.found, int32_t) : NULL;
    if (!found) return;
    spot->at = at;
    spot->key = key;
    *way = (gr_way){.moved = moved, .spot = search->spots.count - 1, .previous = -1};
    *found = search->flood.ways.count - 1;
}

static bool is_taken(const gr_view *view, grue_vec3 at) {
    for (int32_t i = 1; i < view->figure_count; i++) {
        const gr_figure *other = &view->figures[i];
        float room = other->radius + view->figures[0].radius;
        if (other->side != GR_REMEMBERED &&
            (gr_distance(other->at, at) < room || gr_distance(other->claimed, at) < room))
            return true;
    }
    return false;
}

/* Asks for a point, and then for the way there. */
static void try_sample(gr_search *search, uint64_t key, grue_question question) {
    gr_memo point, path;
    if (!gr_search_ask(search, key, &question, &point)) return;
    question = search->body;
    question.kind = GRUE_ASK_PATH;
    question.to = point.point;
    if (gr_search_ask(search, key, &question, &path) && path.value <= search->view.move &&
        !is_taken(&search->view, point.point))
        add_sample(search, key, point.point, path.value);
}

static void try_near(gr_search *search, uint64_t key, grue_vec3 at) {
    if (gr_distance(search->body.from, at) > search->view.move) return;
    grue_question question = search->body;
    question.kind = GRUE_ASK_NEAREST;
    question.range = 1;
    question.to = at;
    try_sample(search, key, question);
}

/* Nor is one often right behind its target. */
static void try_flanks(gr_search *search, uint64_t key, double gap) {
    const gr_figure *target = &search->view.figures[search->view.target];
    for (int32_t angle = 90; angle <= 270; angle += 45)
        try_near(
            search, grue_hash_word(key, (uint64_t)angle),
            gr_add(target->at, gr_scale(gr_heading((double)target->facing + angle), (float)gap)));
}

/* A random place is seldom in reach of a sword, so it also tries walking straight at people. */
static void try_approach(gr_search *search, int32_t action, int32_t figure) {
    const gr_figure *self = &search->view.figures[0];
    const gr_figure *other = &search->view.figures[figure];
    double reach = gr_reach_for(search, action, figure);
    double gap = gr_max(WELL_WITHIN * reach, 1.01 * (self->radius + other->radius));
    if (reach < 0) return;
    uint64_t key = grue_hash_word(grue_hash_word(APPROACH, other->actor.slot), (uint64_t)(gap * 8));
    if (gr_distance(self->at, other->at) > gap)
        try_near(search, key,
                 gr_add(other->at, gr_scale(gr_direction(other->at, self->at), (float)gap)));
    if (figure == search->view.target && search->reads & GR_TERM(GR_FLANK))
        try_flanks(search, key, gap);
}

/* A space knows its own hiding places better than chance does. It hides them from `from`. */
static void seek_cover(const gr_view *view, grue_question *question) {
    for (int32_t i = 1; i < view->figure_count; i++) {
        if (!is_foe(&view->figures[i])) continue;
        question->flags |= GRUE_QUESTION_HIDDEN;
        question->from = view->figures[i].at;
        question->eye = 0.9F * view->figures[i].height;
        question->height = view->figures[0].height;
        return;
    }
}

static void sample_spots(gr_search *search) {
    const gr_view *view = &search->view;
    add_sample(search, 0, view->figures[0].at, 0);
    for (int32_t figure = 1; figure < view->figure_count && figure <= APPROACHED; figure++)
        for (int32_t action = 0; action < view->action_count; action++)
            try_approach(search, action, figure);
    for (int32_t i = 0; view->move > 0 && i < search->def->samples; i++) {
        uint64_t key = grue_hash_word(SAMPLED, (uint64_t)i);
        grue_question question = search->body;
        question.kind = GRUE_ASK_SAMPLE;
        question.to = question.from;
        question.range = (float)view->move;
        question.seed = key ^ search->salt;
        if (i % 2 && search->reads & (GR_TERM(GR_COVER) | GR_TERM(GR_EXPOSURE)))
            seek_cover(view, &question);
        try_sample(search, key, question);
    }
}

/* ---- Stands ---- */

static void learn_threats(gr_search *search, int32_t figure) {
    const gr_figure *enemy = &search->view.figures[figure];
    uint32_t slot = enemy->actor.slot;
    if (enemy->side != GR_ENEMY || search->world->bodies[slot].flags & GR_DISABLED) return;
    const grue_list *actions = &gr_turn_creature_of(search->world, slot)->actions;
    for (int32_t i = 0; i < actions->count; i++) {
        grue_id id = ((const grue_id *)actions->items)[i];
        const grue_action *action = &search->world->sections.actions[id];
        if (!(action->aim & (GRUE_AIM_ENEMY | GRUE_AIM_POINT))) continue;
        threat *added = GR_SEARCH_PUSH(search, &search->threats, threat);
        if (added)
            *added = (threat){figure, action->range + gr_whole_move(search->world, slot),
                              gr_harm_from(search, enemy, id, GRUE_NONE)};
    }
}

void gr_find_stands(gr_search *search) {
    const gr_flood *flood = &search->flood;
    if (!gr_grid(search->world))
        sample_spots(search);
    else if (gr_open_window(search, search->view.move))
        gr_flood_ways(search, &search->flood, NULL, search->view.move, true);
    for (int32_t i = 0; i < flood->found.count; i++) {
        int32_t index = *GR_AT(&flood->found, int32_t, i);
        const gr_way *way = gr_way_of(flood, index);
        gr_stand *stand = way->spot < 0 ? NULL : GR_SEARCH_PUSH(search, &search->stands, gr_stand);
        if (stand)
            *stand =
                (gr_stand){gr_spot_of(search, way->spot)->at, index, way->spot, *way, .bonus = -1};
    }
    for (int32_t i = 1; search->reads & GR_TERM(GR_DANGER) && i < search->view.figure_count; i++)
        learn_threats(search, i);
}

/* ---- Terms ---- */

static uint64_t key_of(const gr_search *search, const gr_spot *spot, const gr_figure *figure,
                       uint64_t what) {
    if (gr_grid(search->world)) return 0;
    return grue_hash_word(grue_hash_word(spot->key, what), figure->actor.slot);
}

static double view_of(gr_search *search, const gr_spot *spot, int32_t figure) {
    const gr_figure *other = &search->view.figures[figure];
    return gr_search_sight(search, key_of(search, spot, other, SEES), spot->at, other->at,
                           search->body.eye, other->height);
}

bool gr_spot_sees(gr_search *search, gr_spot *spot, int32_t figure) {
    uint64_t bit = UINT64_C(1) << figure;
    if (!(spot->looked & bit) && view_of(search, spot, figure) > 0) spot->in_view |= bit;
    spot->looked |= bit;
    return spot->in_view & bit;
}

static double *term(gr_spot *spot, gr_term which) { return &spot->terms[which - GR_COVER]; }

static void judge_cover(gr_search *search, gr_spot *spot) {
    const gr_view *view = &search->view;
    double most = 0;
    for (int32_t i = 1; i < view->figure_count; i++) {
        const gr_figure *enemy = &view->figures[i];
        if (!is_foe(enemy)) continue;
        double seen = gr_search_sight(search, key_of(search, spot, enemy, SEEN_FROM), enemy->at,
                                      spot->at, 0.9F * enemy->height, view->figures[0].height);
        *term(spot, GR_EXPOSURE) += seen;
        most = gr_max(most, seen);
    }
    *term(spot, GR_COVER) = 1 - most;
}

static double danger_at(const gr_search *search, const gr_spot *spot) {
    const threat *threats = search->threats.items;
    double total = 0;
    for (int32_t i = 0; i < search->threats.count;) {
        int32_t figure = threats[i].figure;
        double distance = gr_gap(search, search->view.figures[figure].at, spot->at);
        double worst = 0;
        for (; i < search->threats.count && threats[i].figure == figure; i++)
            if (distance <= threats[i].reach) worst = gr_max(worst, threats[i].damage);
        total += worst;
    }
    return total;
}

/* The walk is reckoned as a straight line. */
static double next_turn_at(gr_search *search, const gr_spot *spot) {
    const gr_view *view = &search->view;
    double move = gr_whole_move(search->world, search->slot);
    double best = 0;
    for (int32_t figure = 1; figure < view->figure_count; figure++) {
        double gap = gr_max(0, gr_gap(search, spot->at, view->figures[figure].at) - move);
        for (int32_t action = 0; action < view->action_count; action++) {
            if (gap > gr_reach_for(search, action, figure)) continue;
            const double *terms = gr_hit_on(search, action, figure, true)->terms;
            best = gr_max(best, terms[GR_ENEMY_DAMAGE] + terms[GR_HEALING]);
        }
    }
    return best;
}

static double nearest_to(const gr_search *search, const gr_spot *spot, bool foes) {
    const gr_view *view = &search->view;
    double least = INFINITY;
    for (int32_t i = 1; i < view->figure_count; i++) {
        const gr_figure *other = &view->figures[i];
        if (foes ? is_foe(other) : other->side == GR_ALLY)
            least = gr_min(least, gr_gap(search, spot->at, foes ? other->at : other->claimed));
    }
    return isfinite(least) ? least : 0;
}

void gr_judge_spot(gr_search *search, gr_spot *spot) {
    const gr_view *view = &search->view;
    uint32_t reads = search->reads;
    if (reads & (GR_TERM(GR_COVER) | GR_TERM(GR_EXPOSURE))) judge_cover(search, spot);
    if (reads & GR_TERM(GR_DANGER)) *term(spot, GR_DANGER) = danger_at(search, spot);
    if (reads & GR_TERM(GR_NEXT_TURN)) *term(spot, GR_NEXT_TURN) = next_turn_at(search, spot);
    if (reads & GR_TERM(GR_ENEMY_DISTANCE))
        *term(spot, GR_ENEMY_DISTANCE) = nearest_to(search, spot, true);
    if (reads & GR_TERM(GR_ALLY_DISTANCE))
        *term(spot, GR_ALLY_DISTANCE) = nearest_to(search, spot, false);
    if (view->target < 0) return;
    const gr_figure *target = &view->figures[view->target];
    if (reads & GR_TERM(GR_TARGET_VIEW))
        *term(spot, GR_TARGET_VIEW) = view_of(search, spot, view->target);
    if (reads & GR_TERM(GR_FLANK))
        *term(spot, GR_FLANK) =
            fabs(grue_wrap_angle((double)gr_angle_to(target->at, spot->at) - target->facing));
}
