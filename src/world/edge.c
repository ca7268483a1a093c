/* The conversions of units that need memory: arrays, and the game's answers to questions. */
#include "space/space.h"
#include "world/units.h"

#include <string.h>

typedef struct edge {
    grue_world *world;
    grue_space space; /* these two are the game's */
    grue_estimator estimator;
    gr_array bodies, intents, values, questions, corners;
    grue_answer late;
} edge;

static const char key;

static edge *edge_of(const grue_world *world) { return grue_world_attached(world, &key); }

/* Makes `array` a copy of the items. */
static bool copy(const edge *self, gr_array *array, const void *items, size_t size, int32_t count) {
    array->count = 0;
    if (count <= 0) return true;
    if (!gr_array_reserve(gr_allocator(self->world), array, size, count)) return false;
    memcpy(array->items, items, size * (size_t)count);
    array->count = count;
    return true;
}

/* ---- Bodies and intents ---- */

grue_status gr_bodies_in(grue_world *world, const grue_body **bodies, int32_t count) {
    if (!gr_converts(world) || world->stepping || !*bodies || count <= 0) return GRUE_OK;
    edge *self = edge_of(world);
    if (!copy(self, &self->bodies, *bodies, sizeof **bodies, count)) return GRUE_ERROR_MEMORY;
    grue_body *body = self->bodies.items;
    for (*bodies = body; count > 0; count--, body++) {
        body->position = gr_point_in(world, body->position);
        body->facing = gr_facing_in(world, body->facing);
    }
    return GRUE_OK;
}

grue_status gr_intents_out(grue_world *world, const grue_intent **intents, int32_t count) {
    if (!gr_converts(world)) return GRUE_OK;
    edge *self = edge_of(world);
    const gr_array *values = &world->lane.values;
    if (!copy(self, &self->intents, *intents, sizeof **intents, count) ||
        !copy(self, &self->values, values->items, sizeof(grue_value), values->count))
        return GRUE_ERROR_MEMORY;
    for (int32_t i = 0; i < count; i++) gr_intent_out(world, GR_AT(&self->intents, grue_intent, i));
    for (int32_t i = 0; i < values->count; i++)
        gr_value_out(world, GR_AT(&self->values, grue_value, i));
    *intents = self->intents.items;
    return GRUE_OK;
}

const grue_value *gr_intent_values_out(const grue_world *world, const grue_intent *intent) {
    const gr_array *values = gr_converts(world) ? &edge_of(world)->values : &world->lane.values;
    if (intent->value_count <= 0 || intent->first_value < 0 ||
        intent->first_value > values->count - intent->value_count)
        return NULL;
    return GR_AT(values, grue_value, intent->first_value);
}

/* ---- Questions and answers ---- */

static bool gives_length(grue_question_kind kind) {
    return kind == GRUE_ASK_PATH || kind == GRUE_ASK_SOUND;
}

/* A path is read only where the world would read it, as the member may be left unset elsewhere. */
static int32_t corners_in(grue_question_kind kind, const grue_answer *answer) {
    bool found = answer->status == GRUE_ANSWER_WHOLE || answer->status == GRUE_ANSWER_PARTIAL;
    bool sound = answer->path_count > 0 && answer->path_count <= GRUE_MAX_CORNERS;
    return kind == GRUE_ASK_PATH && found && sound && answer->path ? answer->path_count : 0;
}

/* `corners` has room for its path. */
static void answer_in(const grue_world *world, grue_question_kind kind, grue_answer *answer,
                      grue_vec3 *corners) {
    int32_t count = corners_in(kind, answer);
    for (int32_t i = 0; i < count; i++) corners[i] = gr_point_in(world, answer->path[i]);
    if (count) answer->path = corners;
    if (gives_length(kind)) answer->value /= world->def.units.per_metre;
    answer->point = gr_point_in(world, answer->point);
}

static bool answers_in(edge *self, const grue_question *questions, grue_answer *answers,
                       int32_t count) {
    int64_t total = 1;
    for (int32_t i = 0; i < count; i++) total += corners_in(questions[i].kind, &answers[i]);
    if (!gr_array_reserve(gr_allocator(self->world), &self->corners, sizeof(grue_vec3), total))
        return false;
    grue_vec3 *corners = self->corners.items;
    for (int32_t i = 0; i < count; i++) {
        answer_in(self->world, questions[i].kind, &answers[i], corners);
        corners += corners_in(questions[i].kind, &answers[i]);
    }
    return true;
}

/* Without memory the batch goes unanswered, and the step reports it. */
static void ask(void *user, const grue_question *questions, grue_answer *answers, int32_t count) {
    edge *self = user;
    if (copy(self, &self->questions, questions, sizeof *questions, count)) {
        for (int32_t i = 0; i < count; i++)
            *GR_AT(&self->questions, grue_question, i) = gr_question_out(self->world, questions[i]);
        self->space.ask(self->space.user, self->questions.items, answers, count);
        if (answers_in(self, questions, answers, count)) return;
    }
    memset(answers, 0, sizeof *answers * (size_t)count);
    self->world->lane.failed = true;
}

grue_status gr_answer_in(grue_world *world, uint64_t ticket, const grue_answer **answer) {
    if (!gr_converts(world) || world->stepping || !*answer) return GRUE_OK;
    const grue_question *question = gr_question_of(world, ticket);
    if (!question) return GRUE_OK;
    edge *self = edge_of(world);
    self->late = **answer;
    *answer = &self->late;
    return answers_in(self, question, &self->late, 1) ? GRUE_OK : GRUE_ERROR_MEMORY;
}

grue_status gr_answer_out(grue_world *world, grue_question_kind kind, grue_answer *answer) {
    if (!gr_converts(world)) return GRUE_OK;
    edge *self = edge_of(world);
    int32_t count = kind == GRUE_ASK_PATH && answer->path ? answer->path_count : 0;
    if (!copy(self, &self->corners, answer->path, sizeof *answer->path, count))
        return GRUE_ERROR_MEMORY;
    gr_points_out(world, self->corners.items, count);
    if (count) answer->path = self->corners.items;
    if (gives_length(kind)) answer->value *= world->def.units.per_metre;
    answer->point = gr_point_out(world, answer->point);
    return GRUE_OK;
}

static void estimate(void *user, const grue_estimate_question *question, grue_estimate *answer) {
    const edge *self = user;
    grue_estimate_question theirs = *question;
    theirs.from = gr_point_out(self->world, question->from);
    self->estimator.estimate(self->estimator.user, &theirs, answer);
    answer->area /= self->world->def.units.per_metre;
}

/* ---- Its life ---- */

static void release(void *data) {
    edge *self = data;
    const grue_allocator *allocator = gr_allocator(self->world);
    gr_array *arrays[] = {&self->bodies, &self->intents, &self->values, &self->questions,
                          &self->corners};
    for (int32_t i = 0; i < GR_COUNT(arrays); i++) gr_array_free(allocator, arrays[i]);
    gr_free(allocator, self);
}

grue_status gr_edge_open(grue_world *world) {
    if (!gr_converts(world)) return GRUE_OK;
    grue_world_def *def = &world->def;
    edge *self = gr_alloc(&def->allocator, 1, sizeof *self);
    if (!self) return GRUE_ERROR_MEMORY;
    *self = (edge){world, def->space, def->estimator};
    if (def->space.ask) def->space = (grue_space){ask, self};
    if (def->estimator.estimate) def->estimator = (grue_estimator){estimate, self};
    grue_status status = grue_world_attach(world, &key, self, release);
    if (status) release(self);
    return status;
}
