/* What expressions can read of places and of others. Each goes through gr_knows or gr_locate, so
 * that of an enemy it gives only what the mind believes. */
#include "sense/senses.h"
#include "state/relations.h"

/* A place as the mind at hand has it, and the mind's own body. */
typedef struct placed {
    const grue_world *world;
    const gr_body *self;
    grue_vec3 at;
} placed;

static bool locate(grue_context *base, const grue_value *place, grue_vec3 *at) {
    const gr_context *context = gr_context_of(base);
    return gr_locate_place(context->world, context->slot, place, at);
}

static bool from_self(grue_context *base, const grue_value *place, placed *out) {
    const gr_context *context = gr_context_of(base);
    if (context->slot == GR_NOBODY) return false;
    out->world = context->world;
    out->self = &context->world->bodies[context->slot];
    return locate(base, place, &out->at);
}

/* ---- Places ---- */

static double measure(grue_context *context, const grue_value *place, int32_t how) {
    placed to;
    if (!from_self(context, place, &to)) return INFINITY;
    uint32_t other = gr_value_slot(to.world, place);
    double radii = to.self->radius + (other == GR_NOBODY ? 0 : to.world->bodies[other].radius);
    return grue_pack_distance(to.world->pack, how, to.self->position, to.at, radii);
}

static void read_distance(grue_context *context, const grue_value *args, grue_value *out) {
    out->number = measure(context, args, GRUE_BETWEEN_CENTRES);
}

static void read_gap(grue_context *context, const grue_value *args, grue_value *out) {
    out->number = measure(context, args, GRUE_BETWEEN_EDGES);
}

static void read_cells(grue_context *context, const grue_value *args, grue_value *out) {
    out->number = measure(context, args, GRUE_BETWEEN_CELLS);
}

static double bearing(grue_vec3 from, double facing, grue_vec3 to) {
    if (from.x == to.x && from.y == to.y) return 0;
    return grue_wrap_angle(grue_atan2((double)to.y - from.y, (double)to.x - from.x) - facing);
}

static void read_bearing(grue_context *context, const grue_value *args, grue_value *out) {
    placed to;
    if (from_self(context, args, &to))
        out->number = bearing(to.self->position, to.self->facing, to.at);
}

static void read_above(grue_context *context, const grue_value *args, grue_value *out) {
    placed to;
    if (from_self(context, args, &to)) out->number = (double)to.at.z - to.self->position.z;
}

static void read_position(grue_context *context, const grue_value *args, grue_value *out) {
    grue_vec3 at;
    if (locate(context, args, &at)) *out = gr_point(at);
}

static void read_inside(grue_context *base, const grue_value *args, grue_value *out) {
    const grue_area *area =
        grue_pack_region(gr_context_of(base)->world->pack, gr_name_of(args + 1));
    grue_vec3 at;
    out->number = area && locate(base, args, &at) && grue_area_holds(area, at);
}

/* Of an enemy that it is not certain of, it can only look at the spot. */
static gr_probe probe_place(gr_context *context, const grue_value *place, grue_vec3 at,
                            float *height) {
    const grue_world *world = context->world;
    uint32_t other = gr_value_slot(world, place);
    bool known = gr_knows(world, context->slot, other);
    gr_probe probe = known ? gr_probe_body(context->lane, context->slot, place->actor)
                           : gr_probe_point(context->lane, context->slot, at);
    probe.kept = true;
    *height = known ? gr_body_height(world, other) : GR_SPOT_HEIGHT;
    return probe;
}

static void read_in_view(grue_context *context, const grue_value *args, grue_value *out) {
    placed to;
    float height;
    if (!from_self(context, args, &to)) return;
    gr_probe probe = probe_place(gr_context_of(context), args, to.at, &height);
    out->number = gr_line_is_clear(&probe, to.at, height);
}

static void read_light(grue_context *context, const grue_value *args, grue_value *out) {
    grue_vec3 at;
    float height;
    if (!locate(context, args, &at)) return;
    gr_probe probe = probe_place(gr_context_of(context), args, at, &height);
    out->number = gr_probe_light(&probe, at, height);
}

/* ---- Actors ---- */

/* What the mind has on an actor. `other` is GR_NOBODY if it has left the world. */
typedef struct subject {
    const grue_world *world;
    uint32_t self, other;
    const gr_body *body; /* only if it may read the truth */
    const gr_belief *belief;
} subject;

static subject subject_of(grue_context *base, const grue_value *value) {
    const gr_context *context = gr_context_of(base);
    const grue_world *world = context->world;
    subject result = {world, context->slot, gr_value_slot(world, value)};
    if (result.other == GR_NOBODY) return result;
    if (gr_knows(world, result.self, result.other)) result.body = &world->bodies[result.other];
    result.belief = gr_belief_about(world, result.self, value->actor);
    return result;
}

static double facing_of(const subject *who) {
    if (who->body) return grue_wrap_angle(who->body->facing);
    return who->belief ? grue_wrap_angle(who->belief->facing) : 0;
}

/* Learning of a death drops the belief, so the dead without one are known to be dead. */
static bool alive(const subject *who) {
    if (who->other == GR_NOBODY) return false;
    return (who->belief && !who->body) || !(who->world->bodies[who->other].flags & GR_DEAD);
}

static double hp_of(const subject *who) {
    if (who->body) return who->body->hp;
    if (!alive(who)) return 0;
    return gr_creature_of(who->world, who->other)->hp * (who->belief ? who->belief->health : 1);
}

static void read_facing(grue_context *context, const grue_value *args, grue_value *out) {
    subject who = subject_of(context, args);
    out->number = facing_of(&who);
}

static void read_my_bearing(grue_context *context, const grue_value *args, grue_value *out) {
    subject who = subject_of(context, args);
    placed to;
    if (from_self(context, args, &to))
        out->number = bearing(to.at, facing_of(&who), to.self->position);
}

static void read_hp(grue_context *context, const grue_value *args, grue_value *out) {
    subject who = subject_of(context, args);
    out->number = hp_of(&who);
}

static void read_health(grue_context *context, const grue_value *args, grue_value *out) {
    subject who = subject_of(context, args);
    double most = who.other == GR_NOBODY ? 0 : gr_creature_of(who.world, who.other)->hp;
    if (most > 0) out->number = hp_of(&who) / most;
}

static void read_alive(grue_context *context, const grue_value *args, grue_value *out) {
    subject who = subject_of(context, args);
    out->number = alive(&who);
}

static bool visible(grue_context *context, const subject *who) {
    if (who->belief) return who->belief->flags & GR_IN_SIGHT;
    if (!who->body) return false;
    if (who->self == GR_NOBODY) return !(who->body->flags & (GR_HIDDEN | GR_ABSENT));
    if (who->self == who->other) return true;
    gr_eyes eyes;
    gr_open_eyes(&eyes, gr_context_of(context)->lane, who->self);
    eyes.kept = true;
    return gr_look_at(&eyes, who->other).rate > 0;
}

static void read_visible(grue_context *context, const grue_value *args, grue_value *out) {
    subject who = subject_of(context, args);
    out->number = visible(context, &who);
}

static void read_known(grue_context *context, const grue_value *args, grue_value *out) {
    out->number = subject_of(context, args).body != NULL;
}

static void read_awareness(grue_context *context, const grue_value *args, grue_value *out) {
    subject who = subject_of(context, args);
    if (who.body)
        out->number = 1;
    else if (who.belief)
        out->number = who.belief->awareness;
}

static void read_unseen_for(grue_context *context, const grue_value *args, grue_value *out) {
    subject who = subject_of(context, args);
    if (who.belief)
        out->number = gr_seconds(who.world->now - who.belief->sensed);
    else if (!who.body)
        out->number = INFINITY;
}

/* ---- Enemies ---- */

/* The known enemies within a distance, and the index of the nearest. */
typedef struct enemies {
    grue_actor who[GRUE_MAX_BELIEFS];
    int32_t count, nearest;
} enemies;

static enemies enemies_within(grue_context *base, double within) {
    const gr_context *context = gr_context_of(base);
    const grue_world *world = context->world;
    enemies found = {0};
    double least = INFINITY;
    int32_t count;
    const gr_belief *beliefs = gr_beliefs(world, context->slot, &count);
    for (int32_t i = 0; i < count && i < GRUE_MAX_BELIEFS; i++) {
        if (!gr_is_known_enemy(world, context->slot, &beliefs[i])) continue;
        grue_actor who = beliefs[i].who;
        double distance =
            gr_distance(world->bodies[context->slot].position, world->bodies[who.slot].position);
        if (!(distance <= within)) continue;
        if (distance < least || (distance == least && who.slot < found.who[found.nearest].slot)) {
            least = distance;
            found.nearest = found.count;
        }
        found.who[found.count++] = who;
    }
    return found;
}

static void read_nearest_enemy(grue_context *context, const grue_value *args, grue_value *out) {
    (void)args;
    enemies found = enemies_within(context, INFINITY);
    *out = gr_actor_value(found.who[found.nearest]);
}

static void read_random_enemy(grue_context *context, const grue_value *args, grue_value *out) {
    enemies found = enemies_within(context, args[0].number);
    if (found.count == 0) return;
    *out = gr_actor_value(found.who[(int32_t)(grue_random_unit(context->random) * found.count)]);
}

static void read_enemies(grue_context *context, const grue_value *args, grue_value *out) {
    out->number = enemies_within(context, args[0].number).count;
}

/* ---- Itself ---- */

static double span(grue_time time) { return time == GRUE_NEVER ? INFINITY : gr_seconds(time); }

static gr_memory_def memory_of(grue_context *base) {
    const gr_context *context = gr_context_of(base);
    if (context->slot == GR_NOBODY) return (gr_memory_def){0};
    return gr_senses_def_of(context->world, context->slot)->memory;
}

static void read_memory_search(grue_context *context, const grue_value *args, grue_value *out) {
    (void)args;
    out->number = span(memory_of(context).search);
}

static void read_memory_certain(grue_context *context, const grue_value *args, grue_value *out) {
    (void)args;
    out->number = span(memory_of(context).certain);
}

static void read_scent(grue_context *base, const grue_value *args, grue_value *out) {
    (void)args;
    const gr_context *context = gr_context_of(base);
    grue_vec3 next;
    if (context->slot != GR_NOBODY && gr_follow_scent(context->world, context->slot, &next))
        *out = gr_point(next);
}

static const grue_fact facts[] = {
    {"place.distance -> distance",
     "From me, centre to centre; infinite if I do not know where it is.", read_distance},
    {"place.gap -> distance", "From me, edge to edge.", read_gap},
    {"place.cells -> distance", "From me, along the longer axis between the centres of our cells.",
     read_cells},
    {"place.bearing -> angle", "Its angle from my facing, from -180deg to 180deg.", read_bearing},
    {"place.above -> distance", "How much higher than me it is.", read_above},
    {"place.position -> point", "Where I believe it is, or none.", read_position},
    {"place.in_view -> bool", "Whether I have a sight line to it, whichever way I face.",
     read_in_view},
    {"place.inside(region: region) -> bool", "Whether it lies in the region.", read_inside},
    {"place.light -> share", "The light there.", read_light},
    {"actor.facing -> angle", "The way it faces, or did when I last knew.", read_facing},
    {"actor.my_bearing -> angle", "My angle from its facing: 180deg is right behind it.",
     read_my_bearing},
    {"actor.health -> share", "Its share of its hit points, as I last knew it.", read_health},
    {"actor.hp -> number", "Its hit points, as I last knew them.", read_hp},
    {"actor.alive -> bool", "Whether I believe that it lives.", read_alive},
    {"actor.visible -> bool", "Whether I see it now.", read_visible},
    {"actor.known -> bool", "Whether I am certain where it is.", read_known},
    {"actor.awareness -> share", "How aware of it I am.", read_awareness},
    {"actor.unseen_for -> time", "How long since I saw it or had other news of it.",
     read_unseen_for},
    {"nearest_enemy -> actor",
     "The nearest living enemy that I have spotted and not lost, or none.", read_nearest_enemy},
    {"random_enemy(within: distance = 1000m) -> actor",
     "One of the enemies that I have spotted and not lost, or none.", read_random_enemy,
     GRUE_FACT_RANDOM},
    {"enemies(within: distance = 1000m) -> number", "How many enemies I have spotted and not lost.",
     read_enemies},
    {"memory_search -> time", "My creature's memory.search.", read_memory_search, GRUE_FACT_STEADY},
    {"memory_certain -> time", "My creature's memory.certain.", read_memory_certain,
     GRUE_FACT_STEADY},
    {"scent -> point",
     "The next, fresher point of an enemy's trail; none off a trail or at its end.", read_scent},
};

grue_status gr_add_sense_facts(grue_schema *schema) {
    return grue_schema_add_facts(schema, facts, GR_COUNT(facts));
}
