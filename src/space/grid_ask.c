/* Searches, and the way in for every question. */
#include "space/grid_flood.h"
#include "space/grid_frontier.h"

grue_status grue_search_create(const grue_allocator *allocator, grue_search **search) {
    if (!search) return GRUE_ERROR_ARGUMENT;
    *search = gr_alloc(allocator, 1, sizeof **search);
    if (!*search) return GRUE_ERROR_MEMORY;
    if (allocator) (*search)->allocator = *allocator;
    return GRUE_OK;
}

void grue_search_destroy(grue_search *search) {
    if (!search) return;
    grue_allocator allocator = search->allocator;
    gr_frontier_free(&search->frontier, &allocator);
    gr_array_free(&allocator, &search->corners);
    gr_array_free(&allocator, &search->path);
    gr_party_free(&search->party, &allocator);
    for (int32_t i = 0; i < GR_SEARCH_FLOODS; i++) gr_flood_free(&search->floods[i], &allocator);
    for (int32_t i = 0; i < GR_SEARCH_GRAPHS; i++)
        gr_graph_free(&search->graphs[i].graph, &allocator);
    gr_free(&allocator, search);
}

int32_t gr_search_work(const grue_search *search) {
    return search->work < INT32_MAX ? (int32_t)search->work + 1 : INT32_MAX;
}

const gr_graph *gr_search_graph(grue_search *search, const gr_body *body) {
    const gr_graph *prepared = gr_grid_graph(body);
    if (prepared) return prepared;
    struct gr_spare_graph *spare = search->graphs;
    for (int32_t i = 0; i < GR_SEARCH_GRAPHS; i++) {
        if (gr_graph_serves(&search->graphs[i].graph, body)) {
            spare = &search->graphs[i];
            break;
        }
        if (search->graphs[i].used < spare->used) spare = &search->graphs[i];
    }
    spare->used = ++search->clock;
    if (gr_graph_serves(&spare->graph, body) && spare->revision == body->grid->revision)
        return &spare->graph;
    gr_graph_free(&spare->graph, &search->allocator);
    spare->revision = body->grid->revision;
    return gr_graph_build(&spare->graph, body, &search->allocator) ? &spare->graph : NULL;
}

static double light_at(const grue_grid *grid, grue_vec3 at) {
    const grue_terrain *terrain = gr_grid_terrain_at(grid, at);
    return terrain && terrain->light >= 0 ? terrain->light : grid->level->light;
}

static grue_status answer_question(const grue_grid *grid, grue_search *search,
                                   const grue_question *question, grue_answer *answer) {
    bool has_to = gr_placed(question->to);
    bool has_both = has_to && gr_placed(question->from);
    switch (question->kind) {
    case GRUE_ASK_SIGHT:
        answer->status = GRUE_ANSWER_WHOLE;
        answer->value =
            gr_grid_sight(grid, question->from, question->to, question->eye, question->height);
        return GRUE_OK;
    case GRUE_ASK_LIGHT:
        answer->status = GRUE_ANSWER_WHOLE;
        answer->value = light_at(grid, question->to);
        return GRUE_OK;
    case GRUE_ASK_LINE:
        if (has_both) gr_grid_line(grid, question, answer);
        return GRUE_OK;
    case GRUE_ASK_PATH: return has_both ? gr_grid_path(grid, search, question, answer) : GRUE_OK;
    case GRUE_ASK_SOUND: return has_both ? gr_grid_sound(grid, search, question, answer) : GRUE_OK;
    case GRUE_ASK_NEAREST:
        return has_to ? gr_grid_nearest(grid, search, question, answer) : GRUE_OK;
    case GRUE_ASK_SAMPLE: return has_to ? gr_grid_sample(grid, search, question, answer) : GRUE_OK;
    }
    return GRUE_ERROR_ARGUMENT;
}

grue_status grue_grid_ask(const grue_grid *grid, grue_search *search, const grue_question *question,
                          grue_answer *answer) {
    if (answer) *answer = (grue_answer){.status = GRUE_ANSWER_NONE};
    if (!grid || !question || !answer || gr_uses_spare(question)) return GRUE_ERROR_ARGUMENT;
    if (search)
        search->work = 0;
    else if (question->kind != GRUE_ASK_SIGHT && question->kind != GRUE_ASK_LIGHT &&
             question->kind != GRUE_ASK_LINE)
        return GRUE_ERROR_ARGUMENT;
    if (grid->width == 0) return GRUE_OK;
    answer->status = GRUE_ANSWER_FAILED;
    grue_status status = answer_question(grid, search, question, answer);
    if (status != GRUE_OK) *answer = (grue_answer){.status = GRUE_ANSWER_NONE};
    return status;
}
