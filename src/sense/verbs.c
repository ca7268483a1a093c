/* The instant verbs of the senses: passing on knowledge, making noise, and switching things. */
#include "sense/senses.h"

static grue_actor actor_of(const grue_value *value) {
    return value->type == GRUE_VALUE_ACTOR ? value->actor : (grue_actor){0};
}

static double radius_of(const grue_value *value) {
    return value->number > 0 ? gr_min(value->number, GRUE_MAX_COORDINATE) : 0;
}

static gr_deferred change_by(const gr_context *context, gr_commit_fn *commit) {
    return (gr_deferred){.commit = commit, .self = gr_handle(context->world, context->slot)};
}

/* `other` and `value` are who a word is about and where they are. */
static void commit_sound(gr_lane *lane, const gr_deferred *change) {
    gr_make_sound(lane, &(gr_sound){.at = change->event.at,
                                    .radius = (float)change->amount,
                                    .tag = change->id,
                                    .source = change->self,
                                    .about = change->other,
                                    .about_at = change->value.point,
                                    .kin = change->detail != 0});
}

static grue_result tell(grue_context *base, grue_value *values) {
    gr_context *context = gr_context_of(base);
    gr_deferred change = change_by(context, commit_sound);
    change.other = actor_of(&values[0]);
    change.amount = radius_of(&values[1]);
    change.detail = values[3].number != 0;
    change.id = GRUE_SOUND_NOISE;
    if (!gr_locate(context->world, context->slot, change.other, &change.value.point) ||
        !gr_locate_place(context->world, context->slot, &values[2], &change.event.at))
        return GRUE_FAILED;
    gr_defer(context->lane, &change);
    return GRUE_SUCCEEDED;
}

static grue_result shout(grue_context *base, grue_value *values) {
    gr_context *context = gr_context_of(base);
    if (context->slot == GR_NOBODY) return GRUE_FAILED;
    gr_deferred change = change_by(context, commit_sound);
    grue_id tag = gr_name_of(&values[1]);
    change.amount = radius_of(&values[0]);
    change.id = tag == GRUE_NONE ? GRUE_SOUND_NOISE : tag;
    change.event.at = context->world->bodies[context->slot].position;
    gr_defer(context->lane, &change);
    return GRUE_SUCCEEDED;
}

static void commit_word(gr_lane *lane, const gr_deferred *change) {
    uint32_t listener = gr_slot(lane->world, change->other);
    if (listener == GR_NOBODY || lane->world->bodies[listener].flags & (GR_DEAD | GR_DISABLED))
        return;
    gr_learn(lane, listener, change->event.source, change->event.at, GR_BY_WORD, change->self);
}

static grue_result tell_one(grue_context *base, grue_value *values) {
    gr_context *context = gr_context_of(base);
    gr_deferred change = change_by(context, commit_word);
    change.other = actor_of(&values[0]);
    change.event.source = actor_of(&values[1]);
    if (gr_slot(context->world, change.other) == GR_NOBODY ||
        !gr_locate(context->world, context->slot, change.event.source, &change.event.at))
        return GRUE_FAILED;
    gr_defer(context->lane, &change);
    return GRUE_SUCCEEDED;
}

static grue_result learn(grue_context *base, grue_value *values) {
    gr_context *context = gr_context_of(base);
    uint32_t other = gr_value_slot(context->world, &values[0]);
    if (context->slot == GR_NOBODY || other == GR_NOBODY) return GRUE_FAILED;
    const gr_body *body = &context->world->bodies[other];
    if (body->flags & (GR_DEAD | GR_ABSENT)) return GRUE_FAILED;
    gr_learn(context->lane, context->slot, values[0].actor, body->position, GR_BY_TOUCH,
             (grue_actor){0});
    return GRUE_SUCCEEDED;
}

static grue_result forget(grue_context *base, grue_value *values) {
    gr_context *context = gr_context_of(base);
    gr_forget(context->lane, context->slot, actor_of(&values[0]));
    return GRUE_SUCCEEDED;
}

static void commit_lamp(gr_lane *lane, const gr_deferred *change) {
    gr_set_lamp(lane, change->id, change->detail != 0);
}

static grue_result lamp(grue_context *base, grue_value *values) {
    gr_context *context = gr_context_of(base);
    gr_deferred change = change_by(context, commit_lamp);
    change.id = gr_name_of(&values[0]);
    change.detail = values[1].number != 0;
    if (change.id < 0 || change.id >= gr_stimuli_of(context->world)->lamp_count) return GRUE_FAILED;
    gr_defer(context->lane, &change);
    return GRUE_SUCCEEDED;
}

static grue_result sense(grue_context *base, grue_value *values) {
    gr_context *context = gr_context_of(base);
    grue_id which = gr_name_of(&values[0]);
    if (context->slot == GR_NOBODY || which < GRUE_SENSE_SIGHT || which > GRUE_SENSE_SMELL)
        return GRUE_FAILED;
    gr_switch_sense(context->world, context->slot, (grue_sense)which, values[1].number != 0);
    return GRUE_SUCCEEDED;
}

static const grue_verb verbs[] = {
    {"tell(about: actor = target, radius: distance, at: place = self, kin: bool = false)",
     "Tells the allies in earshot of `at` where I believe someone is; with `kin`, only my own "
     "kind.",
     tell},
    {"tell_one(who: actor, about: actor = target)",
     "Tells one actor, however far off, where I believe someone is.", tell_one},
    {"learn(who: actor)", "Becomes certain where someone is, as if struck by them.", learn},
    {"forget(who: actor = target)", "Drops what I believe about someone.", forget},
    {"shout(radius: distance, sound: sound = noise)", "Makes a sound where I stand.", shout},
    {"lamp(lamp: lamp, lit: bool)", "Lights a lamp or puts it out.", lamp},
    {"sense(which: sense, on: bool)", "Switches my sight, hearing or smell on or off.", sense},
};

grue_status gr_add_sense_verbs(grue_schema *schema) {
    return grue_schema_add_verbs(schema, verbs, GR_COUNT(verbs));
}
