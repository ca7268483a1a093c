/* Facts about ways and walking. A fact cannot wait, so in the game's own space it gives the last
 * answer that it had about a place, and asks again when that grows old. */
#include "mind/walk_parts.h"
#include "sense/beliefs.h"
#include "sense/senses.h"
#include "space/grid.h"

#define VERDICT_LASTS GRUE_SECOND
#define FAILURE_LASTS (3 * GRUE_SECOND)
#define MARK_SHUNNED (30 * GRUE_SECOND) /* long enough to go to the next nearest instead */
#define NO_WAY 1e9                      /* the length of a path that does not exist */

/* An actor, wherever it goes, or else a metre cube. */
static uint64_t key_of(const grue_value *place) {
    if (place->type == GRUE_VALUE_ACTOR)
        return grue_hash_word(1, (uint64_t)place->actor.slot << 32 | place->actor.generation);
    if (!gr_valid_point(place->point)) return 0;
    uint64_t key = grue_hash_word(2, (uint64_t)(int64_t)floorf(place->point.x));
    key = grue_hash_word(key, (uint64_t)(int64_t)floorf(place->point.y));
    return grue_hash_word(key, (uint64_t)(int64_t)floorf(place->point.z));
}

static gr_verdict *find_verdict(const gr_context *context, uint64_t key) {
    int32_t count;
    gr_verdict *rows = gr_list(&gr_walking_of(context->world)->verdicts, context->slot, &count);
    for (int32_t i = 0; i < count; i++)
        if (rows[i].place == key) return &rows[i];
    return NULL;
}

static void keep_verdict(gr_context *context, uint64_t key, float length, grue_time lasts) {
    gr_table *table = &gr_walking_of(context->world)->verdicts;
    gr_verdict *verdict = find_verdict(context, key);
    if (!verdict && gr_list_count(table, context->slot) == GR_KEPT_VERDICTS)
        gr_list_remove(table, context->slot, 0);
    if (!verdict) verdict = gr_list_add(table, context->slot);
    if (verdict)
        *verdict = (gr_verdict){key, gr_later(context->world->now, lasts), length};
    else
        context->lane->failed = true;
}

void gr_note_no_way(gr_context *context, const grue_value *place) {
    if (!gr_grid(context->world))
        keep_verdict(context, key_of(place), -1,
                     place->type == GRUE_VALUE_MARK ? MARK_SHUNNED : FAILURE_LASTS);
}

bool gr_can_walk_to(const gr_context *context, grue_vec3 point) {
    const grue_world *world = context->world;
    if (context->slot == GR_NOBODY) return true;
    if (gr_grid(world)) {
        grue_question way = gr_question(world, context->slot, GRUE_ASK_PATH);
        return gr_grid_reachable(gr_grid(world), way.from, point, way.radius, way.flags);
    }
    grue_value place = gr_point(point);
    const gr_verdict *verdict = find_verdict(context, key_of(&place));
    return !verdict || world->now >= verdict->until || verdict->length >= 0;
}

/* The length of the way, or a negative number. */
static double way_off_the_grid(gr_context *context, const grue_value *place,
                               const grue_question *question) {
    const grue_world *world = context->world;
    double straight = gr_distance(question->from, question->to);
    if (context->slot == GR_NOBODY) return straight;
    uint64_t key = key_of(place);
    const gr_verdict *verdict = find_verdict(context, key);
    if (verdict && world->now < verdict->until) return verdict->length;
    if (!world->def.space.ask) return straight;
    grue_answer answer;
    /* Outside a step it is only being looked at, which must change nothing. */
    if (!world->stepping || !gr_ask(context->lane, context->slot, key, question, &answer))
        return verdict ? verdict->length : straight;
    float length = answer.status == GRUE_ANSWER_WHOLE ? (float)answer.value : -1;
    keep_verdict(context, key, length, VERDICT_LASTS);
    return length;
}

bool gr_open_to(gr_context *context, const grue_value *place, grue_vec3 point) {
    const grue_world *world = context->world;
    uint32_t slot = context->slot;
    if (!world->def.space.ask) return gr_in_the_open(world, slot, point);
    bool is_body = place->type == GRUE_VALUE_ACTOR;
    const gr_belief *belief = is_body ? gr_belief_about(world, slot, place->actor) : NULL;
    if (belief && belief->flags & GR_IN_SIGHT) return true;
    gr_probe probe = is_body ? gr_probe_body(context->lane, slot, place->actor)
                             : gr_probe_point(context->lane, slot, point);
    /* Its own key: the senses look from the eyes, at a body that may be crouching. */
    probe.key = grue_hash_word(probe.key, UINT64_MAX);
    probe.kept = true;
    float height = (float)gr_creature_of(world, slot)->height;
    return gr_probe_sight(&probe, world->bodies[slot].position, point, 0.9F * height, height) > 0;
}

static bool path_question(gr_context *context, const grue_value *place, grue_question *question) {
    *question = gr_question(context->world, context->slot, GRUE_ASK_PATH);
    return context->slot != GR_NOBODY && grue_context_locate(&context->base, place, &question->to);
}

static void reachable(grue_context *base, const grue_value *args, grue_value *out) {
    gr_context *context = gr_context_of(base);
    const grue_grid *grid = gr_grid(context->world);
    grue_question way;
    if (!path_question(context, &args[0], &way)) return;
    out->number = grid ? gr_grid_reachable(grid, way.from, way.to, way.radius, way.flags)
                       : way_off_the_grid(context, &args[0], &way) >= 0;
}

static void path_length(grue_context *base, const grue_value *args, grue_value *out) {
    gr_context *context = gr_context_of(base);
    grue_question way;
    grue_answer answer;
    double length = -1;
    if (path_question(context, &args[0], &way)) {
        if (!gr_grid(context->world))
            length = way_off_the_grid(context, &args[0], &way);
        else if (gr_ask(context->lane, context->slot, 0, &way, &answer) &&
                 answer.status == GRUE_ANSWER_WHOLE)
            length = answer.value;
    }
    out->number = length < 0 ? NO_WAY : length;
}

static void moving(grue_context *base, const grue_value *args, grue_value *out) {
    const gr_context *context = gr_context_of(base);
    uint32_t slot = gr_value_slot(context->world, &args[0]);
    if (slot == GR_NOBODY || !gr_knows(context->world, context->slot, slot)) return;
    out->number = gr_length(context->world->bodies[slot].velocity) > 0.05F;
}

static void spot_near(grue_context *base, const grue_value *args, grue_value *out) {
    gr_context *context = gr_context_of(base);
    grue_vec3 around;
    if (!grue_context_locate(base, &args[0], &around)) return;
    grue_question question = gr_sample_question(context, around, args[1].number);
    question.from = around;
    grue_answer answer = gr_fallback(&question);
    if (gr_grid(context->world)) gr_ask(context->lane, context->slot, 0, &question, &answer);
    *out = gr_point(answer.status == GRUE_ANSWER_FAILED ? around : answer.point);
}

static const grue_fact facts[] = {
    {"place.reachable -> bool",
     "Whether it can walk there. In the game's own space, true until it learns otherwise.",
     reachable},
    {"place.path_length -> distance", "How far the walk there is; a million km if there is no way.",
     path_length},
    {"actor.moving -> bool", "Whether it is known to have moved in the last step.", moving},
    {"spot_near(around: place, radius: distance) -> point",
     "A random point within that radius that can be walked to from there.", spot_near,
     GRUE_FACT_RANDOM},
};

grue_status gr_describe_way_facts(grue_schema *schema) {
    return grue_schema_add_facts(schema, facts, GR_COUNT(facts));
}
