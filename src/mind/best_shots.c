/* From the game's estimate of a hit to the terms of a shot. */
#include "mind/best.h"
#include "mind/modules.h"
#include "state/relations.h"

#define USUAL_WORTH 5.0
enum { MOST_ROLLS = 1000 };

typedef struct hit {
    bool known;
    gr_outcome_terms outcome;
} hit;

/* ---- The game's estimate ---- */

static double tame(double number, double most) { return number > 0 ? gr_min(number, most) : 0; }

static void tame_roll(grue_roll *roll) {
    roll->low = tame(roll->low, 1e15);
    roll->high = gr_max(roll->low, tame(roll->high, 1e15));
}

static void tame_estimate(const grue_world *world, grue_estimate *estimate) {
    estimate->area = tame(estimate->area, 1e5);
    estimate->arc = tame(estimate->arc, 360);
    estimate->cost = tame(estimate->cost, 1e15);
    estimate->chance = tame(estimate->chance, 1);
    estimate->hits = (int32_t)tame(estimate->hits, MOST_ROLLS);
    if (estimate->spreads < 0 || estimate->spreads >= gr_turns_of(world)->surface_count)
        estimate->spreads = GRUE_NONE;
    tame_roll(&estimate->damage);
    tame_roll(&estimate->heal);
    tame_roll(&estimate->drain);
    int32_t count = (int32_t)tame(estimate->effect_count, GRUE_MAX_ESTIMATED_EFFECTS);
    estimate->effect_count = 0;
    for (int32_t i = 0; i < count; i++) {
        grue_effect_estimate effect = estimate->effects[i];
        if (effect.effect < 0 || effect.effect >= world->sections.effect_count) continue;
        tame_roll(&effect.damage);
        tame_roll(&effect.heal);
        effect.pulses = (int32_t)tame(effect.pulses, MOST_ROLLS);
        effect.later_pulses = (int32_t)tame(effect.later_pulses, MOST_ROLLS);
        estimate->effects[estimate->effect_count++] = effect;
    }
}

static void fall_back(const grue_world *world, const grue_estimate_question *question,
                      grue_estimate *estimate) {
    static const grue_roll one = {1, 1, true};
    *estimate = (grue_estimate){.spreads = GRUE_NONE, .chance = 1, .hits = 1};
    if (question->kind == GRUE_ESTIMATE_REACTION) estimate->damage = one;
    if (question->kind != GRUE_ESTIMATE_HIT) return;
    uint32_t aims = world->sections.actions[question->action].aim;
    bool friendly = gr_allied(world, question->user.slot, question->victim.slot);
    bool helps = friendly && aims & (GRUE_AIM_ALLY | GRUE_AIM_SELF);
    *(helps ? &estimate->heal : &estimate->damage) = one;
}

void gr_estimate(const grue_world *world, const grue_estimate_question *question,
                 grue_estimate *estimate) {
    const grue_estimator *game = &world->def.estimator;
    fall_back(world, question, estimate);
    if (!game->estimate) return;
    game->estimate(game->user, question, estimate);
    tame_estimate(world, estimate);
}

/* ---- One victim ---- */

static bool has_effect(const grue_world *world, const gr_figure *figure, grue_id effect) {
    grue_list effects = {0};
    effects.items = gr_effects(world, figure->actor.slot, &effects.count);
    return grue_list_holds(&effects, effect);
}

/* Leaves the effects that would change something: not those given twice, or cured in the well. */
static void drop_idle_effects(const grue_world *world, const gr_figure *victim,
                              grue_estimate *estimate) {
    int32_t kept = 0;
    for (int32_t i = 0; i < estimate->effect_count; i++) {
        grue_effect_estimate effect = estimate->effects[i];
        bool idle = has_effect(world, victim, effect.effect) != effect.cured;
        for (int32_t j = 0; j < kept; j++) idle |= estimate->effects[j].effect == effect.effect;
        if (!idle) estimate->effects[kept++] = effect;
    }
    estimate->effect_count = kept;
}

typedef enum reckoning { DAMAGE, ALL_DAMAGE, HEALING } reckoning;

static gr_odds reckon(const grue_estimate *estimate, reckoning what, double cap) {
    gr_dice extras[GRUE_MAX_ESTIMATED_EFFECTS];
    int32_t count = 0;
    for (int32_t i = 0; i < estimate->effect_count; i++) {
        const grue_effect_estimate *effect = &estimate->effects[i];
        int32_t pulses = effect->pulses + (what == DAMAGE ? 0 : effect->later_pulses);
        if (!effect->cured)
            extras[count++] = (gr_dice){what == HEALING ? effect->heal : effect->damage, pulses};
    }
    gr_dice hits = {what == HEALING ? estimate->heal : estimate->damage, estimate->hits};
    return gr_capped_odds(estimate->chance, hits, extras, count, cap);
}

static double worth_of(const grue_world *world, grue_id id) {
    const grue_value *given = &gr_bests_of(world)->worths[id].worth;
    const grue_effect *effect = &world->sections.effects[id];
    if (given->type == GRUE_VALUE_NUMBER) return given->number;
    if (effect->disables || effect->silences || effect->speed < 1 || effect->sight < 1)
        return -USUAL_WORTH;
    return effect->hides || effect->speed > 1 ? USUAL_WORTH : 0;
}

/* `weight` is the chance that they take hold of someone who lives, negative for an enemy. */
static void add_worth(const grue_world *world, const gr_figure *victim,
                      const grue_estimate *estimate, double weight, double *terms) {
    bool disabled = world->bodies[victim->actor.slot].flags & GR_DISABLED;
    for (int32_t i = 0; i < estimate->effect_count; i++) {
        const grue_effect_estimate *effect = &estimate->effects[i];
        double worth = worth_of(world, effect->effect);
        if (effect->cured) {
            worth = effect->pulses * (effect->damage.low + effect->damage.high) / 2 - worth;
        } else if (world->sections.effects[effect->effect].disables) {
            if (disabled) continue;
            disabled = true;
        }
        terms[worth > 0 ? GR_BUFFS : GR_DISABLES] += weight * worth;
    }
}

static void judge(const gr_search *search, const grue_estimate_question *question,
                  const gr_figure *victim, double *terms) {
    bool enemy = victim->side == GR_ENEMY;
    double sign = enemy ? -1 : 1;
    grue_estimate estimate;
    gr_estimate(search->world, question, &estimate);
    drop_idle_effects(search->world, victim, &estimate);
    gr_odds damage = reckon(&estimate, DAMAGE, victim->hp);
    terms[enemy ? GR_ENEMY_DAMAGE : GR_ALLY_DAMAGE] += damage.mean;
    terms[enemy ? GR_KILLS : GR_ALLY_KILLS] += damage.reaches;
    if (enemy && victim->focused) terms[GR_FOCUS] += damage.mean;
    gr_term later = enemy ? GR_LATER_DAMAGE : GR_ALLY_LATER_DAMAGE;
    if (search->reads & GR_TERM(later) && estimate.effect_count)
        terms[later] += reckon(&estimate, ALL_DAMAGE, victim->hp).mean - damage.mean;
    if (search->reads & (GR_TERM(GR_HEALING) | GR_TERM(GR_NEXT_TURN))) {
        gr_dice drain = {estimate.drain, estimate.hits};
        terms[GR_HEALING] +=
            sign * reckon(&estimate, HEALING, victim->wounds).mean +
            gr_capped_odds(estimate.chance, drain, NULL, 0, search->view.figures[0].wounds).mean;
    }
    double lands = 1 - gr_power(1 - estimate.chance, estimate.hits);
    add_worth(search->world, victim, &estimate, sign * gr_max(0, lands - damage.reaches), terms);
}

static double damage_to(const gr_search *search, const grue_estimate_question *question,
                        const gr_figure *victim) {
    grue_estimate estimate;
    gr_estimate(search->world, question, &estimate);
    drop_idle_effects(search->world, victim, &estimate);
    return reckon(&estimate, DAMAGE, victim->hp).mean;
}

double gr_harm_from(const gr_search *search, const gr_figure *user, grue_id action,
                    grue_id surface) {
    const gr_figure *self = &search->view.figures[0];
    grue_estimate_question question = {GRUE_ESTIMATE_HAZARD, action, surface,
                                       .victim = self->actor};
    if (user)
        question = (grue_estimate_question){GRUE_ESTIMATE_HIT, action,      GRUE_NONE, 1,
                                            user->actor,       self->actor, user->at};
    return damage_to(search, &question, self);
}

/* The most that one of its side could do to the victim by setting off a surface under them. */
static double payoff(const gr_search *search, grue_id surface, const gr_figure *victim) {
    const grue_world *world = search->world;
    double most = 0;
    if (gr_surface_at(world, victim->at) == surface) return 0;
    for (int32_t i = 0; i < search->view.figure_count; i++) {
        const gr_figure *ally = &search->view.figures[i];
        if (ally->side > GR_ALLY) continue;
        const grue_list *actions = &gr_turn_creature_of(world, ally->actor.slot)->actions;
        for (int32_t j = 0; j < actions->count; j++) {
            grue_id action = ((const grue_id *)actions->items)[j];
            grue_estimate_question question = {
                GRUE_ESTIMATE_REACTION, action, surface, 0, ally->actor, victim->actor, ally->at};
            if (world->sections.actions[action].aim & GRUE_AIM_SURFACE &&
                gr_surface_reacts(world, surface, action))
                most = gr_max(most, damage_to(search, &question, victim));
        }
    }
    return victim->side == GR_ENEMY ? most : -most;
}

static void judge_hit(const gr_search *search, int32_t action, int32_t figure, bool aimed,
                      grue_vec3 from, double *terms) {
    const gr_view *view = &search->view;
    const gr_figure *victim = &view->figures[figure];
    grue_estimate_question question = {
        GRUE_ESTIMATE_HIT,      view->actions[action], GRUE_NONE, aimed,
        view->figures[0].actor, victim->actor,         from};
    judge(search, &question, victim, terms);
    grue_id spreads = search->reaches[action].spreads;
    if (spreads != GRUE_NONE && search->reads & GR_TERM(GR_SETUP))
        terms[GR_SETUP] += payoff(search, spreads, victim);
}

const gr_outcome_terms *gr_hit_on(gr_search *search, int32_t action, int32_t figure, bool aimed) {
    hit *kept =
        GR_AT(&search->hits, hit, (action * search->view.figure_count + figure) * 2 + aimed);
    if (!kept->known)
        judge_hit(search, action, figure, aimed, search->view.figures[0].at, kept->outcome.terms);
    kept->known = true;
    return &kept->outcome;
}

/* ---- Actions and shots ---- */

void gr_learn_actions(gr_search *search) {
    gr_view *view = &search->view;
    int32_t count = 2 * view->action_count * view->figure_count;
    if (count && !gr_search_grow(search, &search->hits, sizeof(hit), count)) view->action_count = 0;
    for (int32_t i = 0; i < view->action_count; i++) {
        grue_id action = view->actions[i];
        grue_estimate estimate;
        gr_estimate(search->world,
                    &(grue_estimate_question){GRUE_ESTIMATE_ACTION, action, GRUE_NONE,
                                              .user = view->figures[0].actor},
                    &estimate);
        search->reaches[i] = (gr_reach){
            estimate.area,     estimate.area > 0 ? 0 : estimate.arc,
            estimate.cost,     estimate.spreads,
            estimate.by_place, view->in_turn && gr_turns_of(search->world)->actions[action].bonus};
    }
}

double gr_reach_for(const gr_search *search, int32_t action, int32_t figure) {
    const grue_action *def = gr_view_action(search, action);
    const gr_figure *other = &search->view.figures[figure];
    double area = search->reaches[action].area;
    if (other->side != GR_ENEMY && other->side != GR_ALLY) return -1;
    if (area > 0 && def->aim & GRUE_AIM_POINT) return def->range + area;
    if (!(def->aim & (other->side == GR_ENEMY ? GRUE_AIM_ENEMY : GRUE_AIM_ALLY)))
        return area > 0 && def->aim & GRUE_AIM_SELF ? area : -1;
    bool edges = def->measure == GRUE_BETWEEN_EDGES;
    return def->range + (edges ? other->radius + search->view.figures[0].radius : 0);
}

void gr_shot_outcome(gr_search *search, const gr_shot *shot, uint64_t victims,
                     const grue_vec3 *from, gr_outcome_terms *outcome) {
    const gr_view *view = &search->view;
    const gr_reach *reach = &search->reaches[shot->action];
    *outcome = (gr_outcome_terms){0};
    outcome->terms[GR_COST] = reach->cost;
    outcome->terms[GR_CHARGES_SPENT] = gr_view_action(search, shot->action)->charges > 0;
    for (int32_t i = 0; victims; i++, victims >>= 1) {
        if (!(victims & 1)) continue;
        if (shot->surface != GRUE_NONE) {
            grue_estimate_question question = {
                GRUE_ESTIMATE_REACTION, view->actions[shot->action], shot->surface,      0,
                view->figures[0].actor, view->figures[i].actor,      view->figures[0].at};
            judge(search, &question, &view->figures[i], outcome->terms);
        } else if (reach->by_place && from) {
            judge_hit(search, shot->action, i, i == shot->figure, *from, outcome->terms);
        } else {
            const double *terms = gr_hit_on(search, shot->action, i, i == shot->figure)->terms;
            for (int32_t term = 0; term < GR_COST; term++) outcome->terms[term] += terms[term];
        }
    }
}
