/* Facts about actors, events and the world. Those of perception are in src/sense. */
#include "mind/orders.h"
#include "space/ask.h"
#include "space/motion.h"
#include "state/nearby.h"
#include "state/relations.h"

#define FACT(name) static void name(grue_context *context, const grue_value *args, grue_value *out)

static const grue_world *world_of(grue_context *context) { return gr_context_of(context)->world; }
static uint32_t self_of(grue_context *context) { return gr_context_of(context)->slot; }

/* What an actor is, anyone may know; what it is up to, only one who has not lost track of it. */
static uint32_t anyone(grue_context *context, const grue_value *who) {
    return gr_value_slot(world_of(context), who);
}

static grue_value if_present(const grue_world *world, grue_actor actor) {
    return gr_actor_value(gr_handle(world, gr_slot(world, actor)));
}

static bool flagged(grue_context *context, uint32_t slot, uint32_t flag) {
    return slot != GR_NOBODY && world_of(context)->bodies[slot].flags & flag;
}

FACT(read_target) {
    const grue_world *world = world_of(context);
    bool own = args->type == GRUE_VALUE_ACTOR && gr_same(args->actor, context->self);
    uint32_t slot = own ? self_of(context) : gr_known(context, args);
    *out = (grue_value){0};
    if (slot == GR_NOBODY) return;
    grue_actor target = own ? world->own[slot].target : world->actors[slot].target;
    if (gr_slot(world, target) == GR_NOBODY) return;
    out->actor = target; /* in place, since brains ask often and a copy would stall */
    out->type = GRUE_VALUE_ACTOR;
}

FACT(read_master) {
    uint32_t slot = anyone(context, args);
    *out = slot == GR_NOBODY
               ? (grue_value){0}
               : if_present(world_of(context), world_of(context)->actors[slot].master);
}

FACT(read_attacker) {
    uint32_t slot = gr_known(context, args);
    *out = slot == GR_NOBODY
               ? (grue_value){0}
               : if_present(world_of(context), world_of(context)->actors[slot].attacker);
}

FACT(read_state) {
    const grue_world *world = world_of(context);
    uint32_t slot = gr_known(context, args);
    gr_give_name(out, slot == GR_NOBODY          ? GRUE_NONE
                      : slot == self_of(context) ? gr_mind_of(world, slot)->state
                                                 : world->actors[slot].state);
}

FACT(read_state_time) {
    (void)args;
    const grue_world *world = world_of(context);
    if (self_of(context) != GR_NOBODY)
        out->number = gr_seconds(world->now - gr_mind_of(world, self_of(context))->entered);
}

#define NAME_FACT(name, rows, member)                                                              \
    FACT(name) {                                                                                   \
        uint32_t slot = anyone(context, args);                                                     \
        gr_give_name(out, slot == GR_NOBODY ? GRUE_NONE : world_of(context)->rows[slot].member);   \
    }

NAME_FACT(read_brain, actors, brain)
NAME_FACT(read_route, actors, route)
NAME_FACT(read_squad, actors, group)
NAME_FACT(read_creature, bodies, creature)
NAME_FACT(read_faction, bodies, faction)

FACT(read_level) {
    uint32_t slot = anyone(context, args);
    if (slot != GR_NOBODY) out->number = gr_creature_of(world_of(context), slot)->level;
}

FACT(read_max_hp) {
    uint32_t slot = anyone(context, args);
    if (slot != GR_NOBODY) out->number = gr_creature_of(world_of(context), slot)->hp;
}

FACT(read_player) { out->number = flagged(context, anyone(context, args), GR_PLAYER); }
FACT(read_disabled) { out->number = flagged(context, gr_known(context, args), GR_DISABLED); }
FACT(read_hidden) { out->number = flagged(context, gr_known(context, args), GR_HIDDEN); }
FACT(read_hostile) {
    out->number = gr_hostile(world_of(context), self_of(context), anyone(context, args));
}
FACT(read_allied) {
    out->number = gr_allied(world_of(context), self_of(context), anyone(context, args));
}

FACT(read_ordered) {
    (void)args;
    out->number =
        self_of(context) != GR_NOBODY && gr_has_order(world_of(context), self_of(context));
}

FACT(read_home) {
    uint32_t slot = gr_known(context, args);
    *out = slot == GR_NOBODY ? (grue_value){0} : gr_point(world_of(context)->actors[slot].home);
}

FACT(read_from_home) {
    const grue_world *world = world_of(context);
    uint32_t slot = gr_known(context, args);
    if (slot != GR_NOBODY)
        out->number = gr_distance(world->bodies[slot].position, world->actors[slot].home);
}

FACT(read_minions) {
    const grue_world *world = world_of(context);
    uint32_t slot = gr_known(context, args);
    for (uint32_t minion = GR_NOBODY;
         slot != GR_NOBODY && (minion = gr_next_minion(world, slot, minion)) != GR_NOBODY;)
        out->number += !(world->bodies[minion].flags & (GR_DEAD | GR_ABSENT));
}

FACT(read_minion) {
    const grue_world *world = world_of(context);
    uint32_t slot = gr_known(context, args);
    uint32_t minion = slot == GR_NOBODY ? GR_NOBODY : gr_next_minion(world, slot, GR_NOBODY);
    while (minion != GR_NOBODY && world->bodies[minion].flags & (GR_DEAD | GR_ABSENT))
        minion = gr_next_minion(world, slot, minion);
    *out = gr_actor_value(gr_handle(world, minion));
}

/* Whether one whom the index gave is really there and within range. It may be on another floor, or,
 * for a commit, have moved or left since the index was built. */
static bool is_about(const grue_world *world, const gr_body *body, grue_vec3 centre, double range) {
    if ((body->flags & (GR_EXISTS | GR_DEAD | GR_ABSENT)) != GR_EXISTS) return false;
    return gr_grid(world) ? gr_flat_distance(centre, body->position) <= range * 1.001 + 1e-4
                          : gr_distance(centre, body->position) <= range + 1e-4;
}

FACT(read_nearest_stranger) {
    const grue_world *world = world_of(context);
    uint32_t self = self_of(context);
    uint32_t best = GR_NOBODY;
    double nearest = INFINITY;
    grue_vec3 centre;
    if (!grue_context_locate(context, &args[1], &centre)) return;
    gr_nearby walk = gr_nearby_from(world, centre, args[0].number, GR_ALL_FACTIONS);
    for (uint32_t other; (other = gr_nearby_next(&walk)) != GR_NOBODY;) {
        const gr_body *body = &world->bodies[other];
        if (body->flags & GR_HIDDEN || !is_about(world, body, centre, args[0].number)) continue;
        if (gr_allied(world, self, other) || !gr_knows(world, self, other)) continue;
        double distance = gr_distance(centre, body->position);
        if (distance > nearest || (distance == nearest && other > best)) continue;
        best = other;
        nearest = distance;
    }
    *out = gr_actor_value(gr_handle(world, best));
}

static bool bears(const grue_world *world, uint32_t slot, grue_id effect, grue_id tag) {
    int32_t count = 0;
    const grue_id *effects = slot == GR_NOBODY ? NULL : gr_effects(world, slot, &count);
    for (int32_t i = 0; i < count; i++)
        if (effects[i] == effect || grue_list_holds(&world->sections.effects[effects[i]].tags, tag))
            return true;
    return false;
}

FACT(read_has) {
    out->number =
        bears(world_of(context), gr_known(context, args), gr_name_of(&args[1]), GRUE_NONE);
}
FACT(read_under) {
    out->number =
        bears(world_of(context), gr_known(context, args), GRUE_NONE, gr_name_of(&args[1]));
}

/* ---- Allies, whom a mind knows for free ---- */

typedef struct allies {
    int32_t count;
    uint32_t nearest, weakest;
    double distance, health;
} allies;

static allies survey(grue_context *context, double within, grue_id creature) {
    const grue_world *world = world_of(context);
    uint32_t self = self_of(context);
    allies found = {0, GR_NOBODY, GR_NOBODY, INFINITY, INFINITY};
    if (self == GR_NOBODY) return found;
    grue_vec3 here = world->bodies[self].position;
    gr_nearby walk = gr_nearby_from(world, here, within, GR_ALL_FACTIONS);
    for (uint32_t other; (other = gr_nearby_next(&walk)) != GR_NOBODY;) {
        const gr_body *body = &world->bodies[other];
        if (other == self || (creature != GRUE_NONE && body->creature != creature)) continue;
        if (!is_about(world, body, here, within) || !gr_allied(world, self, other)) continue;
        double distance = gr_distance(here, body->position);
        double health = body->hp / gr_creature_of(world, other)->hp;
        found.count++;
        if (distance < found.distance || (distance == found.distance && other < found.nearest)) {
            found.nearest = other;
            found.distance = distance;
        }
        if (health < found.health || (health == found.health && other < found.weakest)) {
            found.weakest = other;
            found.health = health;
        }
    }
    return found;
}

FACT(read_allies) { out->number = survey(context, args[0].number, gr_name_of(&args[1])).count; }
FACT(read_nearest_ally) {
    *out = gr_actor_value(gr_handle(world_of(context),
                                    survey(context, args[0].number, gr_name_of(&args[1])).nearest));
}
FACT(read_weakest_ally) {
    *out = gr_actor_value(gr_handle(world_of(context),
                                    survey(context, args[0].number, gr_name_of(&args[1])).weakest));
}

/* ---- The event, and the world ---- */

#define EVENT_FACT(name, statement)                                                                \
    FACT(name) {                                                                                   \
        (void)args;                                                                                \
        const grue_event *event = grue_context_event(context);                                     \
        statement;                                                                                 \
    }

EVENT_FACT(read_event_name, gr_give_name(out, event->event))
EVENT_FACT(read_event_action, gr_give_name(out, event->action))
EVENT_FACT(read_event_sound, gr_give_name(out, event->sound))
EVENT_FACT(read_event_source, *out = if_present(world_of(context), event->source))
EVENT_FACT(read_event_other, *out = if_present(world_of(context), event->other))
EVENT_FACT(read_event_at, *out = gr_point(event->at))
EVENT_FACT(read_event_amount, out->number = event->amount)

FACT(read_time) {
    (void)args;
    out->number = gr_seconds(world_of(context)->now);
}

FACT(read_between) {
    grue_vec3 a;
    grue_vec3 b;
    bool located =
        grue_context_locate(context, &args[0], &a) && grue_context_locate(context, &args[1], &b);
    out->number = located ? gr_distance(a, b) : INFINITY;
}

static const grue_fact facts[] = {
    {"actor.target -> actor", "Whom it is after.", read_target, GRUE_FACT_STEADY},
    {"actor.master -> actor", "Whom it follows.", read_master},
    {"actor.attacker -> actor", "Who last hurt it.", read_attacker},
    {"actor.state -> state", "The state that its brain is in.", read_state, GRUE_FACT_STEADY},
    {"actor.brain -> brain", "Its brain.", read_brain, GRUE_FACT_STEADY},
    {"actor.route -> route", "The route that it patrols.", read_route, GRUE_FACT_STEADY},
    {"actor.squad -> group", "The group that it belongs to.", read_squad, GRUE_FACT_STEADY},
    {"actor.creature -> creature", "What it is.", read_creature, GRUE_FACT_STEADY},
    {"actor.faction -> faction", "Whose side it is on.", read_faction, GRUE_FACT_STEADY},
    {"actor.level -> number", "Its creature's level.", read_level, GRUE_FACT_STEADY},
    {"actor.max_hp -> number", "Its hit points when whole.", read_max_hp, GRUE_FACT_STEADY},
    {"actor.player -> bool", "Whether it is a player.", read_player, GRUE_FACT_STEADY},
    {"actor.disabled -> bool", "Whether an effect has disabled it.", read_disabled,
     GRUE_FACT_STEADY},
    {"actor.hidden -> bool", "Whether an effect hides it.", read_hidden, GRUE_FACT_STEADY},
    {"actor.hostile -> bool", "Whether I count it as an enemy.", read_hostile},
    {"actor.allied -> bool", "Whether I count it as an ally.", read_allied},
    {"actor.home -> point", "Its home.", read_home},
    {"actor.from_home -> distance", "How far it is from its home.", read_from_home},
    {"actor.minions -> number", "How many of its minions live.", read_minions},
    {"actor.minion -> actor", "The first of its minions who lives.", read_minion},
    {"nearest_stranger(within: distance, to: place = self) -> actor",
     "The nearest who is neutral or a known enemy, and is neither dead nor hidden.",
     read_nearest_stranger},
    {"actor.has(effect: effect) -> bool", "Whether it is under the effect.", read_has,
     GRUE_FACT_STEADY},
    {"actor.under(what: tag) -> bool", "Whether it is under an effect with this tag.", read_under,
     GRUE_FACT_STEADY},
    {"state_time -> time", "How long I have been in this state.", read_state_time},
    {"ordered -> bool", "Whether I have an order, running or suspended.", read_ordered},
    {"allies(within: distance, creature: creature = none) -> number",
     "How many living allies are that near.", read_allies},
    {"nearest_ally(within: distance, creature: creature = none) -> actor", "The nearest of them.",
     read_nearest_ally},
    {"weakest_ally(within: distance, creature: creature = none) -> actor",
     "The one with the least health.", read_weakest_ally},
    {"distance_between(a: place, b: place) -> distance",
     "The distance between two places, as I believe them.", read_between},
    {"event.name -> event",
     "The event being answered, or else the last that changed what I was doing.", read_event_name,
     GRUE_FACT_STEADY},
    {"event.source -> actor", "Who caused it.", read_event_source},
    {"event.other -> actor", "Who else it concerns.", read_event_other},
    {"event.at -> point", "Where it happened.", read_event_at, GRUE_FACT_STEADY},
    {"event.amount -> number", "Its damage, loudness or other measure.", read_event_amount,
     GRUE_FACT_STEADY},
    {"event.action -> action", "The action behind it.", read_event_action, GRUE_FACT_STEADY},
    {"event.sound -> sound", "The tag of the sound that was heard.", read_event_sound,
     GRUE_FACT_STEADY},
    {"world.time -> time", "The world's clock.", read_time},
};

grue_status gr_facts_describe(grue_schema *schema) {
    return grue_schema_add_facts(schema, facts, GR_COUNT(facts));
}
