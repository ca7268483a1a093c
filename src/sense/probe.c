/* Sight lines and light, whoever answers for space. The grid answers at once. A game's own space
 * answers a step or more later, so each actor keeps the last answer to every question that it is
 * still asking, and goes by that until the next comes. */
#include "sense/senses.h"
#include "space/ask.h"
#include "space/grid.h"

#define KEPT_FOR (2 * GRUE_SECOND)

enum { ABOUT_BODY = 1, ABOUT_POINT };

gr_probe gr_probe_body(gr_lane *lane, uint32_t slot, grue_actor body) {
    gr_probe probe = {.lane = lane, .slot = slot, .subject = body};
    if (!gr_answers_at_once(lane->world))
        probe.key = grue_hash_word(ABOUT_BODY, (uint64_t)body.slot << 32 | body.generation);
    return probe;
}

/* Points within the same half metre count as one, so that a drifting one still gets its answer. */
static uint64_t coarse(float metres) {
    return (uint64_t)(int64_t)floor(2 * gr_clamp(metres, -1e9, 1e9));
}

gr_probe gr_probe_point(gr_lane *lane, uint32_t slot, grue_vec3 point) {
    uint64_t key = grue_hash_word(ABOUT_POINT, coarse(point.x));
    key = grue_hash_word(grue_hash_word(key, coarse(point.y)), coarse(point.z));
    return (gr_probe){.lane = lane, .slot = slot, .key = key};
}

static gr_recall *find_recall(const gr_probe *probe, uint64_t key, bool add) {
    grue_world *world = probe->lane->world;
    gr_table *table = &gr_senses_of(world)->recalls;
    int32_t count;
    gr_recall *rows = gr_list(table, probe->slot, &count);
    for (int32_t i = 0; i < count; i++)
        if (rows[i].key == key) return &rows[i];
    if (!add || count >= GR_MAX_RECALLS) return NULL;
    gr_recall *row = gr_list_add(table, probe->slot);
    if (row)
        *row = (gr_recall){.key = key, .began = world->now, .status = GRUE_ANSWER_LATER};
    else
        probe->lane->failed = true;
    return row;
}

/* Collects the answer if it has come, and at once asks for the next. */
static void renew(const gr_probe *probe, gr_recall *row, grue_question *question) {
    gr_lane *lane = probe->lane;
    /* An answer left over from an earlier spell of asking would be out of date. */
    uint64_t key = grue_hash_word(row->key, (uint64_t)row->began);
    question->asker = gr_handle(lane->world, probe->slot);
    question->subject = probe->subject;
    row->used = lane->world->now;
    row->kept |= probe->kept;
    grue_answer answer;
    if (!gr_ask(lane, probe->slot, key, question, &answer)) return;
    row->status = (uint8_t)answer.status;
    row->value = answer.status == GRUE_ANSWER_FAILED ? 0 : (float)gr_clamp(answer.value, 0, 1);
    gr_ask(lane, probe->slot, key, question, &answer);
}

/* GRUE_ANSWER_NONE means to use the fallback. */
static grue_answer_status recall(const gr_probe *probe, grue_question *question, double *value) {
    *value = 0;
    if (probe->slot == GR_NOBODY) return GRUE_ANSWER_NONE;
    bool asks = probe->lane->world->stepping;
    gr_recall *row = find_recall(probe, grue_hash_word(probe->key, question->kind), asks);
    if (!row) return GRUE_ANSWER_LATER;
    if (asks) renew(probe, row, question);
    *value = row->value;
    return (grue_answer_status)row->status;
}

void gr_expire_recalls(grue_world *world, uint32_t slot) {
    gr_table *table = &gr_senses_of(world)->recalls;
    int32_t count, kept = 0;
    gr_recall *rows = gr_list(table, slot, &count);
    for (int32_t i = 0; i < count; i++) {
        grue_time idle = world->now - rows[i].used;
        if (idle == 0 || (rows[i].kept && idle - world->dt <= KEPT_FOR)) rows[kept++] = rows[i];
    }
    if (kept < count) gr_list_resize(table, slot, kept);
}

double gr_probe_sight(const gr_probe *probe, grue_vec3 from, grue_vec3 to, float eye,
                      float height) {
    const grue_world *world = probe->lane->world;
    if (gr_answers_at_once(world)) {
        const grue_grid *grid = gr_grid(world);
        return grid ? gr_grid_sight(grid, from, to, eye, height) : 1;
    }
    grue_question question = {
        .kind = GRUE_ASK_SIGHT, .from = from, .to = to, .eye = eye, .height = height};
    double share;
    return recall(probe, &question, &share) == GRUE_ANSWER_NONE ? 1 : share;
}

static double ambient_light(const grue_world *world, grue_vec3 at) {
    const grue_grid *grid = gr_grid(world);
    const grue_terrain *terrain = grid && grid->has_light ? gr_grid_terrain_at(grid, at) : NULL;
    return terrain && terrain->light >= 0 ? terrain->light : grue_pack_level(world->pack)->light;
}

static double lamplight(const gr_probe *probe, grue_id id, grue_vec3 at, float height) {
    const grue_world *world = probe->lane->world;
    const gr_lamp_def *lamp = &gr_stimuli_of(world)->lamps[id];
    if (fabs((double)lamp->at.x - at.x) >= lamp->radius || !gr_lamp_lit(world, id)) return 0;
    double strength = 1 - gr_distance(lamp->at, at) / lamp->radius;
    if (strength <= 0) return 0;
    gr_probe shadow = *probe;
    shadow.key = grue_hash_word(probe->key, (uint64_t)id);
    return lamp->brightness * strength *
           gr_probe_sight(&shadow, lamp->at, at, (float)lamp->height, height);
}

double gr_probe_light(const gr_probe *probe, grue_vec3 at, float height) {
    const grue_world *world = probe->lane->world;
    double light;
    if (!gr_answers_at_once(world)) {
        grue_question question = {.kind = GRUE_ASK_LIGHT, .from = at, .to = at, .height = height};
        if (recall(probe, &question, &light) != GRUE_ANSWER_NONE) return light;
    }
    light = ambient_light(world, at);
    const gr_stimuli *stimuli = gr_stimuli_of(world);
    if (light >= 1 || stimuli->lamp_count == 0) return gr_min(light, 1);
    gr_box_walk walk;
    gr_boxes_walk(&walk, &stimuli->lamp_boxes, gr_box_at(at), stimuli->lamp_count);
    for (grue_id id; light < 1 && (id = gr_boxes_next(&walk)) != GRUE_NONE;)
        light += lamplight(probe, id, at, height);
    return gr_min(light, 1);
}
