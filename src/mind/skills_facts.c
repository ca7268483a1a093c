/* The facts that skill rows and monsters' brains ask about. */
#include "mind/skills.h"
#include "mind/walk.h"
#include "sense/senses.h"
#include "space/ask.h"
#include "space/grid.h"
#include "space/motion.h"
#include "state/nearby.h"
#include "state/relations.h"

#define SLACK 1e-3
#define PURSUED_FROM 30.0            /* metres */
#define LOOK_AGAIN (GRUE_SECOND / 5) /* at an enemy in sight who is not yet prey */

#define FACT(name) static void name(grue_context *base, const grue_value *args, grue_value *out)

/* ---- Ranges ---- */

static double measured(const grue_world *world, uint32_t slot, int32_t measure, grue_vec3 point,
                       uint32_t other) {
    const gr_body *body = &world->bodies[slot];
    double radii = body->radius + (other == GR_NOBODY ? 0 : world->bodies[other].radius);
    return grue_pack_distance(world->pack, measure, body->position, point, radii);
}

double gr_away(const grue_world *world, uint32_t slot, grue_vec3 point, uint32_t other) {
    return measured(world, slot, gr_skill_table_of(world, slot)->ranges_in, point, other);
}

double gr_covering(const grue_world *world, uint32_t slot, double range) {
    int32_t measure = gr_skill_table_of(world, slot)->ranges_in;
    if (range <= 0 || measure == GRUE_BETWEEN_CENTRES) return range;
    if (measure == GRUE_BETWEEN_CELLS) return (range + grue_pack_level(world->pack)->cell) * 1.415;
    /* The other's radius is not known until it is found, so this allows for a wide one. */
    return range + world->bodies[slot].radius + 2;
}

bool gr_within(gr_context *context, const grue_value *place, int32_t measure, double range) {
    const grue_world *world = context->world;
    uint32_t other = gr_value_slot(world, place);
    grue_vec3 point;
    if (place->type == GRUE_VALUE_ACTOR && !gr_knows(world, context->slot, other)) return false;
    if (!grue_context_locate(&context->base, place, &point) ||
        measured(world, context->slot, measure, point, other) > range + SLACK)
        return false;
    /* Help that is offered only now and then must not wait on the game's space. */
    bool helps =
        other == GR_NOBODY || other == context->slot || gr_allied(world, context->slot, other);
    return helps ? gr_in_the_open(world, context->slot, point) : gr_open_to(context, place, point);
}

bool gr_concealed(const grue_world *world, uint32_t slot, uint32_t other) {
    return other != GR_NOBODY && world->bodies[other].flags & GR_HIDDEN &&
           !gr_allied(world, slot, other) && !gr_acuity_of(world, slot)->detects;
}

static bool in_reach(gr_context *context, const grue_value *place, double slack) {
    const gr_skill_table *table = gr_skill_table_of(context->world, context->slot);
    return gr_within(context, place, table->ranges_in, table->attack_range + slack);
}

/* The table of the actor at hand, or null for an onlooker. */
static const gr_skill_table *own_table(grue_context *base) {
    const gr_context *context = gr_context_of(base);
    return context->slot == GR_NOBODY ? NULL : gr_skill_table_of(context->world, context->slot);
}

FACT(read_away) {
    const gr_context *context = gr_context_of(base);
    grue_vec3 point;
    out->number =
        own_table(base) && grue_context_locate(base, args, &point)
            ? gr_away(context->world, context->slot, point, gr_value_slot(context->world, args))
            : INFINITY;
}

FACT(read_in_reach) {
    out->number = own_table(base) && in_reach(gr_context_of(base), args, args[1].number);
}

FACT(read_covering) {
    const gr_context *context = gr_context_of(base);
    if (own_table(base)) out->number = gr_covering(context->world, context->slot, args->number);
}

FACT(read_attack_range) {
    (void)args;
    if (own_table(base)) out->number = own_table(base)->attack_range;
}

FACT(read_ranges_in) {
    (void)args;
    gr_give_name(out, own_table(base) ? own_table(base)->ranges_in : GRUE_BETWEEN_CENTRES);
}

FACT(read_normal_attack) {
    (void)args;
    gr_give_name(out, own_table(base) ? own_table(base)->normal_attack : GRUE_NONE);
}

/* ---- Itself ---- */

FACT(read_sight_left) {
    (void)args;
    const gr_context *context = gr_context_of(base);
    out->number = own_table(base) ? gr_effect_multipliers(context->world, context->slot).sight : 1;
}

FACT(read_rooted) {
    (void)args;
    const gr_context *context = gr_context_of(base);
    out->number =
        own_table(base) && (gr_creature_of(context->world, context->slot)->speed.run == 0 ||
                            gr_effect_multipliers(context->world, context->slot).speed == 0);
}

FACT(read_tagged) {
    const grue_world *world = gr_context_of(base)->world;
    uint32_t slot = gr_value_slot(world, args);
    grue_id brain = slot == GR_NOBODY ? GRUE_NONE : world->actors[slot].brain;
    out->number = brain != GRUE_NONE &&
                  grue_list_holds(&gr_skills_of(world)->tempers[brain].tags, gr_name_of(&args[1]));
}

/* The only call of a goal, or null. */
static const gr_call *sole_call(const grue_world *world, const grue_value *goal) {
    const grue_calls *calls =
        goal->type == GRUE_VALUE_GOAL ? gr_calls_by_id(world->pack, goal->name) : NULL;
    return calls && calls->count == 1 ? calls->items : NULL;
}

FACT(read_is_stock) {
    const grue_world *world = gr_context_of(base)->world;
    const gr_call *call = sole_call(world, args);
    /* A setting written as a goal is the step that runs whatever it holds. */
    if (call && call->kind == GR_CALL_VALUE) {
        grue_value held = {0};
        gr_eval(base, call->args[0], &held);
        call = sole_call(world, &held);
    }
    out->number = call && call->kind == GR_CALL_GOAL &&
                  gr_node_is_stock(gr_minds_of(world)->goals[call->id].source);
}

FACT(read_last_skill) {
    (void)args;
    const gr_context *context = gr_context_of(base);
    gr_give_name(out, own_table(base) ? gr_caster_of(context->world, context->slot)->last_skill
                                      : GRUE_NONE);
}

FACT(read_skill_delay) {
    const gr_context *context = gr_context_of(base);
    const grue_world *world = context->world;
    grue_time until =
        own_table(base) ? gr_skill_delay_of(world, context->slot, gr_name_of(args)) : 0;
    if (until) out->number = gr_seconds(until - world->now);
}

/* ---- Others ---- */

grue_value gr_foe(const gr_think *think) {
    const grue_world *world = think->context.world;
    uint32_t slot = think->context.slot;
    uint32_t foe = gr_slot(world, world->own[slot].target);
    if (foe == GR_NOBODY && think->event) {
        foe = gr_slot(world, think->event->source);
        /* An event that it raised itself names the cause as `other`. */
        if (foe == slot) foe = gr_slot(world, think->event->other);
    }
    return gr_actor_value(gr_handle(world, foe == slot ? GR_NOBODY : foe));
}

FACT(read_foe) {
    (void)args;
    *out = own_table(base) ? gr_foe(gr_think_of(base)) : (grue_value){0};
}

FACT(read_comrade) {
    (void)args;
    const gr_context *context = gr_context_of(base);
    uint32_t found = own_table(base) ? gr_caster_of(context->world, context->slot)->comrade : 0;
    *out = gr_actor_value(gr_handle(context->world, found ? found - 1 : context->slot));
}

FACT(read_concealed) {
    const gr_context *context = gr_context_of(base);
    uint32_t other = gr_value_slot(context->world, args);
    out->number = own_table(base) && gr_knows(context->world, context->slot, other) &&
                  gr_concealed(context->world, context->slot, other);
}

FACT(read_pursuers) {
    const gr_context *context = gr_context_of(base);
    const grue_world *world = context->world;
    uint32_t slot = gr_value_slot(world, args);
    if (!gr_knows(world, context->slot, slot)) return;
    gr_nearby walk =
        gr_nearby_from(world, world->bodies[slot].position, PURSUED_FROM, GR_ALL_FACTIONS);
    for (uint32_t other; (other = gr_nearby_next(&walk)) != GR_NOBODY;)
        out->number += gr_same(world->actors[other].target, args->actor) &&
                       !(world->bodies[other].flags & (GR_DEAD | GR_ABSENT));
}

enum { PREY_WITHIN, PREY_LEVEL, PREY_WALKS };

/* Someone's coming into sight wakes the mind, but their coming nearer does not. So it asks to think
 * again soon only while it is passing someone over, and sleeps when nobody is about. */
FACT(read_prey) {
    gr_context *context = gr_context_of(base);
    const grue_world *world = context->world;
    uint32_t slot = context->slot;
    int32_t count = 0;
    const gr_belief *beliefs = gr_beliefs(world, slot, &count);
    double nearest = INFINITY;
    *out = (grue_value){0};
    for (const gr_belief *belief = beliefs; count > 0; belief++, count--) {
        uint32_t other = belief->who.slot;
        if (!(belief->flags & GR_IN_SIGHT) || !gr_is_known_enemy(world, slot, belief) ||
            gr_creature_of(world, other)->level > args[PREY_LEVEL].number)
            continue;
        grue_value who = gr_actor_value(belief->who);
        double distance = gr_distance(world->bodies[slot].position, belief->position);
        if (distance > nearest || (distance == nearest && other > out->actor.slot)) continue;
        double within = args[PREY_WITHIN].number * gr_effect_multipliers(world, slot).sight;
        if (gr_away(world, slot, belief->position, other) <= within + SLACK &&
            (!args[PREY_WALKS].number || in_reach(context, &who, 0) ||
             gr_can_walk_to(context, belief->position))) {
            nearest = distance;
            *out = who;
        } else if (world->stepping) {
            gr_wake_by(gr_think_of(base), gr_later(world->now, LOOK_AGAIN));
        }
    }
}

const grue_fact gr_comrade_fact = {
    "comrade -> actor",
    "In a skill row's `when` and `aim`, the nearest ally of whom `when` holds; elsewhere myself.",
    read_comrade};

static const grue_fact facts[] = {
    {"place.away -> distance", "From me, as my creature's `ranges_in` measures.", read_away},
    {"place.in_reach(slack: distance = 0m) -> bool",
     "Whether I know that it is within my `attack_range`, with no wall between.", read_in_reach},
    {"covering(range: distance) -> distance",
     "The radius of a circle that holds such a range, as my creature's `ranges_in` measures.",
     read_covering, GRUE_FACT_STEADY},
    {"attack_range -> distance", "How near my creature comes to fight.", read_attack_range,
     GRUE_FACT_STEADY},
    {"ranges_in -> measure", "How my creature measures its ranges.", read_ranges_in,
     GRUE_FACT_STEADY},
    {"normal_attack -> action", "My creature's normal attack.", read_normal_attack,
     GRUE_FACT_STEADY},
    {"sight_left -> share", "The share of my sight that my effects leave me.", read_sight_left,
     GRUE_FACT_STEADY},
    {"rooted -> bool", "Whether my speed is 0, by nature or by an effect.", read_rooted,
     GRUE_FACT_STEADY},
    {"actor.tagged(what: tag) -> bool", "Whether its brain has this among its `tags`.", read_tagged,
     GRUE_FACT_STEADY},
    {"is_stock(goal: goal) -> bool",
     "Whether it is a stock goal, as a slot such as `battle` holds until a creature fills it.",
     read_is_stock, GRUE_FACT_STEADY},
    {"last_skill -> action", "The last of my skills that landed.", read_last_skill,
     GRUE_FACT_STEADY},
    {"skill_delay(action: action) -> time", "How much is left of a skill's delay.",
     read_skill_delay},
    {"foe -> actor", "My target, or else whoever is behind the event being answered.", read_foe},
    {"actor.concealed -> bool", "Whether I know that it has hidden, and cannot see the hidden.",
     read_concealed, GRUE_FACT_STEADY},
    {"actor.pursuers -> number", "How many within 30m have it as their target.", read_pursuers},
    {"prey(within: distance, up_to_level: number = 1e9, on_foot: bool = true) -> actor",
     "The nearest enemy in sight and in range, which effects on sight shrink; if `on_foot`, one "
     "that I can strike or walk to.",
     read_prey, GRUE_FACT_STEADY},
};

grue_status gr_describe_skill_facts(grue_schema *schema) {
    grue_status status = grue_schema_add_facts(schema, &gr_comrade_fact, 1);
    return status ? status : grue_schema_add_facts(schema, facts, GR_COUNT(facts));
}
