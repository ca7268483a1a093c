/* The search itself, in stages of small items so that it can stop after any. An item's cost in work
 * depends on neither tracing nor time. */
#include "mind/best.h"
#include "space/ask.h"

/* ---- Scoring ---- */

/* A roll in the score comes out the same for every plan, and draws nothing. */
static double evaluate(gr_search *search, const grue_expr *expr) {
    grue_context *context = &search->think->context.base;
    grue_random *own = context->random;
    grue_random spare = *own;
    context->random = &spare;
    double value = gr_eval_number(context, expr);
    context->random = own;
    return value;
}

double gr_score_part(gr_search *search, gr_part part) {
    const gr_best_def *def = search->def;
    double sum = 0;
    for (int32_t i = def->first_addend[part]; i < def->first_addend[part + 1]; i++)
        sum += def->addends[i].sign * evaluate(search, def->addends[i].expr);
    search->faulty |= !isfinite(sum);
    return isfinite(sum) ? sum : -INFINITY;
}

static bool is_mixed(const gr_search *search) {
    return search->def->first_addend[GR_PARTS] > search->def->first_addend[GR_MIXED_PART];
}

static void look_along(gr_search *search, const gr_way *way) {
    search->way = way;
    search->spot = gr_spot_of(search, way->spot);
}

/* The parts of a way and of the spot where it ends. */
static double score_way(gr_search *search, const gr_way *way) {
    look_along(search, way);
    if (!search->spot->allowed) return -INFINITY;
    return search->spot->score + gr_score_part(search, GR_WAY_PART);
}

static double score_mixed(gr_search *search, const gr_way *way) {
    look_along(search, way);
    return is_mixed(search) ? gr_score_part(search, GR_MIXED_PART) : 0;
}

void gr_consider(gr_search *search, const gr_pick *pick, gr_outcome_terms *outcome) {
    const gr_stand *stand = gr_stand_of(search, pick->stand);
    const gr_shot *shot = gr_shot_of(search, pick->shot);
    *outcome = (gr_outcome_terms){0};
    if (shot)
        gr_shot_outcome(search, shot, gr_victims_from(search, shot, stand), &stand->at, outcome);
    search->shot = shot;
    search->outcome = outcome;
    look_along(search, pick->leaves ? &stand->onward : gr_way_of(&search->flood, stand->way));
}

bool gr_pick_beats(const gr_pick *pick, const gr_pick *other) {
    if (pick->stand < 0 || pick->score == -INFINITY) return false;
    if (other->stand < 0 || pick->score > other->score + GR_TIE) return true;
    return pick->score >= other->score - GR_TIE && pick->moved < other->moved - 1e-6;
}

/* ---- A shot from a stand ---- */

/* The shot's part for the victims that it last had, which seldom change from stand to stand. */
typedef struct recent {
    uint64_t victims;
    double score;
} recent;

static gr_pick plan_from(gr_search *search, int32_t shot_index, int32_t stand_index, recent *last) {
    const gr_shot *shot = gr_shot_of(search, shot_index);
    const gr_stand *stand = gr_stand_of(search, stand_index);
    uint64_t victims = gr_victims_from(search, shot, stand);
    gr_pick pick = {shot_index, stand_index, true, stand->leave, stand->onward.moved};
    bool afresh = is_mixed(search) || search->reaches[shot->action].by_place;
    if (!afresh && (victims == shot->victims || victims == last->victims)) {
        pick.score += victims == shot->victims ? shot->score : last->score;
        return pick;
    }
    gr_outcome_terms outcome;
    gr_shot_outcome(search, shot, victims, &stand->at, &outcome);
    search->shot = shot;
    search->outcome = &outcome;
    *last = (recent){victims, gr_score_part(search, GR_SHOT_PART)};
    pick.score += last->score + score_mixed(search, &stand->onward);
    if (is_mixed(search) && stand->onward.spot != stand->spot) {
        const gr_way *way = gr_way_of(&search->flood, stand->way);
        gr_pick stay = {shot_index, stand_index, false,
                        stand->stay + last->score + score_mixed(search, way), way->moved};
        if (gr_pick_beats(&stay, &pick)) pick = stay;
    }
    search->shot = NULL;
    search->outcome = NULL;
    return pick;
}

/* What it would score by walking the same way and doing nothing. */
static double idle_score(gr_search *search, const gr_stand *stand) {
    return search->idle + stand->leave + score_mixed(search, &stand->onward);
}

/* The most that the shot's part can be, or infinity if that is not simply known. */
static double ceiling_of(gr_search *search, const gr_shot *shot) {
    if (is_mixed(search) || gr_shot_varies(search, shot)) return INFINITY;
    if (shot->surface == GRUE_NONE && search->reaches[shot->action].area <= 0) return shot->score;
    gr_outcome_terms outcome;
    gr_shot_outcome(search, shot, shot->victims | 1, NULL, &outcome);
    search->shot = shot;
    search->outcome = &outcome;
    double caught = gr_score_part(search, GR_SHOT_PART);
    search->shot = NULL;
    search->outcome = NULL;
    return gr_max(shot->score, caught);
}

/* Finds the shot's best plan, and notes whether it does any good. The line of sight is tried last,
 * as it costs the most. */
static void weigh_shot(gr_search *search, int32_t index) {
    const gr_shot *shot = gr_shot_of(search, index);
    gr_pick *best = GR_AT(&search->options, gr_pick, shot->option);
    bool bonus = search->reaches[shot->action].bonus;
    double ceiling = ceiling_of(search, shot);
    bool outward = shot->figure != 0 || search->reaches[shot->action].area > 0;
    bool proving = outward && !bonus && !search->useful && ceiling > search->idle + GR_TIE;
    recent last = {shot->victims, shot->score};
    for (int32_t i = 0; i < search->stands.count; i++) {
        gr_stand *stand = gr_stand_of(search, i);
        double extra = bonus ? 0 : stand->bonus_gain;
        bool improving = bonus && ceiling > search->idle + stand->bonus_gain + GR_TIE;
        if (!proving && !improving && ceiling + stand->leave + extra < best->score - GR_TIE)
            continue;
        if (!gr_shot_in_range(search, shot, stand)) continue;
        gr_pick pick = plan_from(search, index, i, &last);
        double gain = pick.score > -INFINITY ? pick.score - idle_score(search, stand) : 0;
        pick.score += extra;
        bool proves = proving && gain > GR_TIE && gr_victims_from(search, shot, stand) > 1;
        improving = improving && gain > stand->bonus_gain + GR_TIE;
        bool beats = gr_pick_beats(&pick, best);
        if (!(beats || proves || improving) || !gr_shot_in_view(search, shot, stand)) continue;
        if (beats) *best = pick;
        if (improving) stand->bonus_gain = gain;
        if (improving) stand->bonus = index;
        search->useful |= proves;
        proving &= !proves;
    }
}

void gr_heat_spots(gr_search *search) {
    for (int32_t i = 0; i < search->spots.count; i++) gr_spot_of(search, i)->heat = -INFINITY;
    search->shot = NULL;
    for (int32_t i = 0; i < search->stands.count; i++) {
        const gr_stand *stand = gr_stand_of(search, i);
        gr_spot *spot = gr_spot_of(search, stand->spot);
        double mixed = score_mixed(search, gr_way_of(&search->flood, stand->way));
        spot->heat = gr_max(spot->heat, search->idle + stand->stay + mixed);
    }
    for (int32_t index = 0; index < search->shots.count; index++) {
        const gr_shot *shot = gr_shot_of(search, index);
        recent last = {shot->victims, shot->score};
        for (int32_t i = 0; i < search->stands.count; i++) {
            const gr_stand *stand = gr_stand_of(search, i);
            gr_spot *spot = gr_spot_of(search, stand->spot);
            if (!gr_shot_in_range(search, shot, stand)) continue;
            double score = plan_from(search, index, i, &last).score +
                           (search->reaches[shot->action].bonus ? 0 : stand->bonus_gain);
            if (score > spot->heat && gr_shot_in_view(search, shot, stand)) spot->heat = score;
        }
    }
}

gr_pick gr_idle_pick(gr_search *search) {
    gr_pick best = {-1, -1};
    search->shot = NULL;
    for (int32_t i = 0; i < search->stands.count; i++) {
        const gr_stand *stand = gr_stand_of(search, i);
        const gr_way *way = gr_way_of(&search->flood, stand->way);
        gr_pick pick = {-1, i, false, search->idle + stand->stay + score_mixed(search, way),
                        way->moved};
        if (gr_pick_beats(&pick, &best)) best = pick;
    }
    return best;
}

/* ---- The stages. Each does one item and returns its cost, or 0 when none is left. ---- */

static int64_t survey(gr_search *search, int32_t item) {
    if (item > 0) return 0;
    search->idle = gr_score_part(search, GR_SHOT_PART);
    gr_learn_actions(search);
    gr_find_stands(search);
    return 1 + 3 * (int64_t)search->flood.found.count;
}

static int64_t judge_spot(gr_search *search, int32_t item) {
    if (item >= search->spots.count) return 0;
    gr_spot *spot = gr_spot_of(search, item);
    gr_judge_spot(search, spot);
    search->spot = spot;
    spot->allowed = !search->def->where || evaluate(search, search->def->where) != 0;
    if (spot->allowed) spot->score = gr_score_part(search, GR_SPOT_PART);
    return 1 + (search->reads & GR_SPOT_TERMS ? search->view.figure_count : 0);
}

static int64_t list_shots(gr_search *search, int32_t item) {
    if (item >= search->view.action_count) return 0;
    int32_t before = search->shots.count;
    gr_add_shots(search, item);
    return search->view.figure_count + 6 * (int64_t)(search->shots.count - before);
}

/* Where to walk on to from a stand is the same whatever it does there. */
static int64_t judge_stand(gr_search *search, int32_t item) {
    if (item >= search->stands.count) return 0;
    gr_stand *stand = gr_stand_of(search, item);
    const gr_flood *flood = &search->onward;
    stand->leave = stand->stay = score_way(search, &stand->onward);
    if (!search->def->split || !(search->reads & GR_SPOT_TERMS) || !search->shots.count ||
        !gr_grid(search->world))
        return 1;
    double best = stand->stay + score_mixed(search, &stand->onward);
    gr_flood_ways(search, &search->onward, &stand->onward, search->view.move, false);
    for (int32_t i = 1; i < flood->found.count; i++) {
        const gr_way *way = gr_way_of(flood, *GR_AT(&flood->found, int32_t, i));
        if (way->spot < 0) continue;
        double score = score_way(search, way);
        double whole = score + score_mixed(search, way);
        if (whole <= best + GR_TIE) continue;
        best = whole;
        stand->leave = score;
        stand->onward = *way;
    }
    return 1 + 2 * (int64_t)flood->found.count;
}

static int64_t weigh(gr_search *search, int32_t item, bool bonus) {
    if (item >= search->shots.count) return 0;
    const gr_shot *shot = gr_shot_of(search, item);
    if (search->reaches[shot->action].bonus != bonus) return 1;
    weigh_shot(search, item);
    bool slow = is_mixed(search) || gr_shot_varies(search, shot);
    return 1 + (slow ? 2 * search->stands.count : search->stands.count / 16);
}

static int64_t weigh_bonus(gr_search *search, int32_t item) { return weigh(search, item, true); }
static int64_t weigh_action(gr_search *search, int32_t item) { return weigh(search, item, false); }

bool gr_search_run(gr_search *search, int64_t limit) {
    static int64_t (*const stages[])(gr_search *, int32_t) = {
        survey, judge_spot, list_shots, judge_stand, weigh_bonus, weigh_action};
    search->shot = NULL;
    while (search->stage < GR_COUNT(stages)) {
        if (search->work >= limit) return false;
        int64_t cost = stages[search->stage](search, search->cursor++);
        search->work += cost;
        if (cost > 0) continue;
        if (search->waiting || search->lane->failed) break;
        search->stage++;
        search->cursor = 0;
    }
    return true;
}
