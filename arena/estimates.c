/* What `best` is told of the arena's rules. Each answer mirrors blows.c, landing.c or surfaces.c.
 */
#include "state.h"

#define ENDLESS_TURNS 10 /* what an effect without `lasts` is reckoned to last */

static void add_effect(const grue_arena *arena, grue_id effect, bool cured,
                       grue_estimate *estimate) {
    if (estimate->effect_count == GRUE_MAX_ESTIMATED_EFFECTS) return;
    const gr_effect_rules *rules = &arena->rules.effects[effect];
    double round = (double)grue_pack_round(arena->pack);
    double period = rules->every > 0 ? (double)rules->every : round;
    double lasts = rules->lasts > 0 ? (double)rules->lasts : ENDLESS_TURNS * round;
    int32_t first = (int32_t)lesser(lesser(lasts, round) / period, 1e6);
    int32_t all = (int32_t)lesser(lasts / period, 1e6);
    estimate->effects[estimate->effect_count++] =
        (grue_effect_estimate){effect, cured, rules->damage, rules->heal, first, all - first};
}

static void add_effects(const grue_arena *arena, grue_list effects, bool cured,
                        grue_estimate *estimate) {
    for (int32_t i = 0; i < effects.count; i++)
        add_effect(arena, *AT(effects, const grue_id, i), cured, estimate);
}

static void estimate_action(const grue_arena *arena, const gr_body *user, grue_id action,
                            grue_estimate *estimate) {
    const gr_action_rules *rules = &arena->rules.actions[action];
    estimate->unusable = gr_arena_obstacle(arena, user, rules) != NULL;
    estimate->area = rules->area;
    estimate->arc = rules->projectile > 0 ? 0 : rules->arc;
    estimate->cost = rules->stamina;
    estimate->spreads = rules->spreads;
}

static void estimate_hit(const grue_arena *arena, const grue_estimate_question *question,
                         const gr_body *victim, grue_estimate *estimate) {
    const gr_action_rules *rules = &arena->rules.actions[question->action];
    gr_blow blow = {question->action, question->user,
                    question->aimed ? question->victim : (grue_actor){0}};
    bool other = !same_actor(question->user, question->victim);
    bool attack = other && (has_roll(rules->damage) || gr_arena_is_hostile(arena, &blow, victim));
    bool spared = rules->area > 0 && !gr_arena_area_takes_in(arena, &blow, victim);
    estimate->chance = spared ? 0 : other ? rules->chance : 1;
    estimate->hits = rules->hits;
    estimate->damage = rules->damage;
    *(attack ? &estimate->drain : &estimate->heal) = rules->heal;
    add_effects(arena, rules->cures, true, estimate);
    add_effects(arena, rules->applies, false, estimate);
}

void gr_arena_estimate(void *user, const grue_estimate_question *question,
                       grue_estimate *estimate) {
    const grue_arena *arena = user;
    bool about_user = question->kind == GRUE_ESTIMATE_ACTION;
    const gr_body *body = gr_arena_body(arena, about_user ? question->user : question->victim);
    estimate->damage = estimate->heal = (grue_roll){0};
    if (!body) return;
    if (about_user) {
        estimate_action(arena, body, question->action, estimate);
    } else if (question->kind == GRUE_ESTIMATE_HIT) {
        estimate_hit(arena, question, body, estimate);
    } else if (question->kind == GRUE_ESTIMATE_REACTION) {
        estimate->damage = arena->rules.surfaces[question->surface].damage;
        add_effects(arena, arena->rules.surfaces[question->surface].applies, false, estimate);
    } else {
        estimate->damage = arena->rules.surfaces[question->surface].hazard;
    }
}
