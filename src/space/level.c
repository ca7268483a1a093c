#include "space/level.h"

#include "space/space.h"

/* A load or a reload makes the level's space anew, so it is looked up for each batch. */
static void ask(void *user, const grue_question *questions, grue_answer *answers, int32_t count) {
    const gr_space *space = gr_space_of(user);
    if (space->maker) space->level.ask(space->level.user, questions, answers, count);
}

grue_space gr_level_space(grue_world *world) {
    return grue_pack_level(world->pack)->space ? (grue_space){ask, world} : (grue_space){0};
}

grue_status gr_ask_level(const grue_world *world, const grue_question *question,
                         grue_answer *answer) {
    const gr_space *space = gr_space_of(world);
    *answer = (grue_answer){0};
    if (space->grid) return grue_grid_ask(space->grid, space->workers->search, question, answer);
    if (!space->maker) return GRUE_ERROR_NOT_FOUND;
    space->level.ask(space->level.user, question, answer, 1);
    return GRUE_OK;
}

grue_vec3 gr_slide(const grue_world *world, grue_vec3 from, grue_vec3 to, float radius) {
    if (gr_grid(world)) return grue_grid_slide(gr_grid(world), from, to, radius);
    grue_question question = {.kind = GRUE_ASK_LINE, .from = from, .to = to, .radius = radius};
    grue_answer line, beside;
    if (gr_ask_level(world, &question, &line) || line.status == GRUE_ANSWER_NONE) return to;
    if (line.status == GRUE_ANSWER_FAILED) return from;
    if (line.status == GRUE_ANSWER_WHOLE) return line.point;
    /* The floor nearest to a point just inside a wall is along that wall, and never beyond it. */
    grue_vec3 rest = gr_flat(gr_sub(to, line.point));
    question.kind = GRUE_ASK_NEAREST;
    question.range = (float)gr_min(gr_length(rest), radius / 2);
    question.to =
        gr_add(line.point, gr_scale(rest, question.range / gr_max(gr_length(rest), 1e-6)));
    question.range += radius;
    (void)gr_ask_level(world, &question, &beside);
    return beside.status == GRUE_ANSWER_WHOLE ? beside.point : line.point;
}
