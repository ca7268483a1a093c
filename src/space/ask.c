/* Questions to the world's space. One for the game waits in its asker's own list, so lanes can ask
 * side by side; a batch gathers those lists in id order. A ticket names the list that it is in. */
#include "space/space.h"

#include "space/links.h"

#include <float.h>

enum {
    OWNER_BITS = 20,      /* of a ticket: the asker's slot + 1 */
    STEPS_TO_ANSWER = 10, /* however long the steps are, this many pass before either expiry */
    STEPS_TO_COLLECT = 2,
    PASSES_IN_A_TURN = 600 /* where the clock stands still, these stand in for the timeout */
};
#define TIME_TO_COLLECT (GRUE_SECOND / 2)
#define SAME_WAY 0.25F /* of its length, that the ends of two questions may differ by */

_Static_assert(GRUE_MAX_ACTORS < 1 << OWNER_BITS, "a ticket holds any slot");

/* ---- An actor's list, or nobody's rows ---- */

typedef struct shelf {
    gr_table *table;
    uint32_t slot;
} shelf;

static shelf questions_of(const grue_world *world, uint32_t slot) {
    gr_space *space = gr_space_of(world);
    return (shelf){slot == GR_NOBODY ? &space->nobody_asked : &space->asked, slot};
}

static shelf corners_of(const grue_world *world, uint32_t slot) {
    gr_space *space = gr_space_of(world);
    return (shelf){slot == GR_NOBODY ? &space->nobody_corners : &space->corners, slot};
}

static void *shelf_rows(shelf from, int32_t *count) {
    if (from.slot != GR_NOBODY) return gr_list(from.table, from.slot, count);
    *count = from.table->rows.count;
    return from.table->rows.items;
}

static void *shelf_add(shelf to) {
    return to.slot == GR_NOBODY ? gr_rows_add(to.table) : gr_list_add(to.table, to.slot);
}

static void shelf_remove(shelf from, int32_t index) {
    if (from.slot == GR_NOBODY)
        gr_rows_remove(from.table, index);
    else
        gr_list_remove(from.table, from.slot, index);
}

static void drop_corners(const grue_world *world, uint32_t slot, uint64_t ticket) {
    shelf corners = corners_of(world, slot);
    int32_t count;
    const gr_asked_corner *rows = shelf_rows(corners, &count);
    for (int32_t i = count - 1; i >= 0; i--) {
        if (rows[i].ticket != ticket) continue;
        shelf_remove(corners, i);
        rows = shelf_rows(corners, &count);
    }
}

static void forget(const grue_world *world, uint32_t slot, int32_t index, uint64_t ticket) {
    drop_corners(world, slot, ticket);
    shelf_remove(questions_of(world, slot), index);
}

/* ---- Asking ---- */

static float within_edge(float coordinate) {
    return (float)gr_clamp(coordinate, -GRUE_MAX_COORDINATE, GRUE_MAX_COORDINATE);
}

grue_answer gr_fallback(const grue_question *question) {
    grue_answer answer = {.status = GRUE_ANSWER_WHOLE, .point = question->to};
    switch (question->kind) {
    case GRUE_ASK_SIGHT: answer.value = 1; break;
    case GRUE_ASK_LIGHT: answer.status = GRUE_ANSWER_NONE; break;
    case GRUE_ASK_PATH:
        answer.value = gr_distance(question->from, question->to);
        answer.path = &question->to;
        answer.path_count = 1;
        break;
    case GRUE_ASK_SOUND:
        answer.value = gr_distance(question->from, question->to);
        if (answer.value > question->range) answer.status = GRUE_ANSWER_FAILED;
        break;
    case GRUE_ASK_SAMPLE: {
        grue_random random = {.key = question->seed};
        grue_vec3 way = gr_heading(360 * grue_random_unit(&random));
        double out = question->range * sqrt(grue_random_unit(&random));
        answer.point = gr_add(question->to, gr_scale(way, (float)out));
        break;
    }
    case GRUE_ASK_NEAREST:
    case GRUE_ASK_LINE: break;
    }
    /* As a game's answer must be, for it may be kept. */
    answer.point = (grue_vec3){within_edge(answer.point.x), within_edge(answer.point.y),
                               within_edge(answer.point.z)};
    return answer;
}

/* Adds a corner to the path that the lane's worker is giving out. */
static void give_corner(gr_lane *lane, grue_vec3 at, int32_t link, grue_answer *answer) {
    gr_space_worker *worker = &gr_space_of(lane->world)->workers[lane->worker];
    worker->path.count = worker->links.count = answer->path_count;
    grue_vec3 *corner = GR_PUSH(gr_allocator(lane->world), &worker->path, grue_vec3);
    int32_t *kept = corner ? GR_PUSH(gr_allocator(lane->world), &worker->links, int32_t) : NULL;
    if (kept) {
        *corner = at;
        *kept = link < 0 ? GRUE_NONE : link;
        answer->path_count++;
    } else {
        lane->failed = true;
        answer->status = GRUE_ANSWER_FAILED;
    }
    answer->path = worker->path.items;
    answer->links = worker->links.items;
}

static void fall_back(gr_lane *lane, const grue_question *question, grue_answer *answer) {
    *answer = gr_fallback(question);
    if (!answer->path) return;
    answer->path_count = 0;
    give_corner(lane, question->to, GRUE_NONE, answer);
}

static void collect(gr_lane *lane, uint32_t slot, const gr_asked *asked, grue_answer *answer) {
    if (asked->status == GRUE_ANSWER_NONE) {
        fall_back(lane, &asked->question, answer);
        return;
    }
    *answer = (grue_answer){.status = asked->status, .value = asked->value, .point = asked->point};
    int32_t count;
    const gr_asked_corner *rows = shelf_rows(corners_of(lane->world, slot), &count);
    for (int32_t i = 0; i < count; i++)
        if (rows[i].ticket == asked->question.ticket)
            give_corner(lane, rows[i].at, rows[i].link, answer);
}

static bool ask_game(gr_lane *lane, uint32_t slot, uint64_t key, const grue_question *question,
                     grue_answer *answer) {
    shelf questions = questions_of(lane->world, slot);
    int32_t count;
    const gr_asked *rows = shelf_rows(questions, &count);
    for (int32_t i = 0; i < count; i++) {
        if (rows[i].key != key || rows[i].question.kind != question->kind) continue;
        if (rows[i].status == GRUE_ANSWER_LATER) return false;
        collect(lane, slot, &rows[i], answer);
        forget(lane->world, slot, i, rows[i].question.ticket);
        return true;
    }
    gr_asked *asked = shelf_add(questions);
    if (!asked) {
        /* Answering now keeps the asker from waiting for a wake that would never come. */
        lane->failed = true;
        fall_back(lane, question, answer);
        return true;
    }
    *asked = (gr_asked){*question, key, lane->world->now, .status = GRUE_ANSWER_LATER};
    asked->question.ticket = 0;
    gr_roll_add(&gr_space_of(lane->world)->unsent, slot);
    gr_roll_add(&gr_space_of(lane->world)->ageing, slot);
    bool of_a_way = question->kind == GRUE_ASK_PATH || question->kind == GRUE_ASK_SAMPLE;
    if (of_a_way && slot != GR_NOBODY && !gr_takes_links(lane->world, slot))
        asked->question.flags |= GRUE_QUESTION_NO_LINKS;
    return false;
}

bool gr_ask(gr_lane *lane, uint32_t slot, uint64_t key, const grue_question *question,
            grue_answer *answer) {
    const gr_space *space = gr_space_of(lane->world);
    *answer = (grue_answer){0};
    if (lane->world->def.space.ask) return ask_game(lane, slot, key, question, answer);
    if (space->grid) {
        grue_search *search = space->workers[lane->worker].search;
        grue_status status = grue_grid_ask(space->grid, search, question, answer);
        if (status == GRUE_ERROR_MEMORY) lane->failed = true;
        if (status) *answer = (grue_answer){.status = GRUE_ANSWER_FAILED, .point = question->from};
    }
    if (answer->status == GRUE_ANSWER_NONE) fall_back(lane, question, answer);
    return true;
}

bool gr_awaits_answer(const grue_world *world, uint32_t slot) {
    int32_t count;
    const gr_asked *rows = shelf_rows(questions_of(world, slot), &count);
    for (int32_t i = 0; i < count; i++)
        if (rows[i].status == GRUE_ANSWER_LATER) return true;
    return false;
}

bool gr_inherit_path(const grue_world *world, uint32_t slot, uint64_t key,
                     grue_question *question) {
    int32_t count;
    gr_asked *rows = shelf_rows(questions_of(world, slot), &count);
    uint32_t flags = question->flags | (gr_takes_links(world, slot) ? 0 : GRUE_QUESTION_NO_LINKS);
    for (gr_asked *old = rows; count > 0; count--, old++) {
        if (old->question.kind != GRUE_ASK_PATH || old->key >= key ||
            old->question.flags != flags ||
            gr_distance(old->question.from, question->from) > GR_AT_CORNER ||
            gr_distance(old->question.to, question->to) >
                SAME_WAY * gr_distance(question->from, question->to))
            continue;
        old->key = key;
        question->to = old->question.to;
        return true;
    }
    return false;
}

/* ---- The game's answers ---- */

static bool sound_path(const grue_answer *answer) {
    if (answer->path_count < 0 || answer->path_count > GRUE_MAX_CORNERS) return false;
    if (answer->path_count > 0 && !answer->path) return false;
    for (int32_t i = 0; i < answer->path_count; i++)
        if (!gr_valid_point(answer->path[i])) return false;
    return true;
}

/* Only the members that its kind of question uses are looked at, here and in `keep`. */
static bool makes_sense(grue_question_kind kind, const grue_answer *answer) {
    bool has_value = isfinite(answer->value) && answer->value >= 0;
    if (answer->status == GRUE_ANSWER_FAILED) return kind != GRUE_ASK_LIGHT;
    if (answer->status != GRUE_ANSWER_WHOLE && answer->status != GRUE_ANSWER_PARTIAL) return false;
    switch (kind) {
    case GRUE_ASK_SIGHT:
    case GRUE_ASK_LIGHT:
    case GRUE_ASK_SOUND: return has_value;
    case GRUE_ASK_PATH: return has_value && sound_path(answer);
    default: return gr_valid_point(answer->point);
    }
}

static void keep_path(gr_lane *lane, uint32_t slot, gr_asked *asked, const grue_answer *answer) {
    double length = 0;
    asked->point = asked->question.from;
    for (int32_t i = 0; i < answer->path_count; i++) {
        gr_asked_corner *corner = shelf_add(corners_of(lane->world, slot));
        if (!corner) {
            lane->failed = true;
            drop_corners(lane->world, slot, asked->question.ticket);
            asked->status = GRUE_ANSWER_FAILED;
            return;
        }
        *corner = (gr_asked_corner){asked->question.ticket, answer->path[i],
                                    answer->links ? answer->links[i] : GRUE_NONE};
        length += gr_distance(asked->point, corner->at);
        asked->point = corner->at;
    }
    asked->value = answer->value > 0 ? gr_min(answer->value, FLT_MAX) : length;
}

static void keep(gr_lane *lane, uint32_t slot, gr_asked *asked, const grue_answer *answer) {
    grue_question_kind kind = asked->question.kind;
    asked->status = makes_sense(kind, answer) ? answer->status : GRUE_ANSWER_NONE;
    asked->since = lane->world->now;
    asked->steps = 0;
    asked->point = asked->question.from;
    if (slot != GR_NOBODY) gr_wake(lane->world, slot);
    if (asked->status == GRUE_ANSWER_NONE || asked->status == GRUE_ANSWER_FAILED) return;
    switch (kind) {
    case GRUE_ASK_SIGHT:
    case GRUE_ASK_LIGHT: asked->value = gr_min(answer->value, 1); break;
    case GRUE_ASK_SOUND:
        asked->value = answer->value;
        if (answer->value > asked->question.range) asked->status = GRUE_ANSWER_FAILED;
        break;
    case GRUE_ASK_PATH: keep_path(lane, slot, asked, answer); break;
    default: asked->point = answer->point;
    }
}

static uint32_t owner_of(uint64_t ticket) {
    return (uint32_t)(ticket & ((1 << OWNER_BITS) - 1)) - 1;
}

const grue_question *gr_question_of(const grue_world *world, uint64_t ticket) {
    uint32_t slot = owner_of(ticket);
    if (!ticket || (slot != GR_NOBODY && slot >= world->slots)) return NULL;
    int32_t count;
    const gr_asked *rows = shelf_rows(questions_of(world, slot), &count);
    for (int32_t i = 0; i < count; i++)
        if (rows[i].question.ticket == ticket) return &rows[i].question;
    return NULL;
}

grue_status gr_space_answer(gr_lane *lane, uint64_t ticket, const grue_answer *answer) {
    gr_asked *asked = (gr_asked *)gr_question_of(lane->world, ticket); /* its first member */
    if (!asked || asked->status != GRUE_ANSWER_LATER) return GRUE_ERROR_NOT_FOUND;
    if (answer->status != GRUE_ANSWER_LATER) keep(lane, owner_of(ticket), asked, answer);
    return GRUE_OK;
}

/* Adds a slot's new questions to the batch. False if memory ran out: the rest go in the next. */
static bool gather(grue_world *world, uint32_t slot) {
    gr_space *space = gr_space_of(world);
    const grue_allocator *allocator = gr_allocator(world);
    int32_t count;
    gr_asked *rows = shelf_rows(questions_of(world, slot), &count);
    for (int32_t i = 0; i < count; i++) {
        if (rows[i].question.ticket || rows[i].status != GRUE_ANSWER_LATER) continue;
        space->answers.count = space->questions.count;
        if (!GR_PUSH(allocator, &space->answers, grue_answer)) return false;
        grue_question *question = GR_PUSH(allocator, &space->questions, grue_question);
        if (!question) return false;
        uint64_t serial = ++GR_ROW(&space->counts, gr_space_counts, 0)->tickets;
        rows[i].question.ticket = serial << OWNER_BITS | (uint32_t)(slot + 1);
        *question = rows[i].question;
    }
    return true;
}

void gr_ask_flush(gr_lane *lane) {
    grue_world *world = lane->world;
    gr_space *space = gr_space_of(world);
    if (!world->def.space.ask) return;
    space->questions.count = 0;
    bool whole = gather(world, GR_NOBODY);
    for (uint32_t slot = 0;
         whole && (slot = gr_roll_next(&space->unsent, slot, world->slots)) < world->slots;
         slot++) {
        whole = gather(world, slot);
        if (whole) gr_roll_drop(&space->unsent, slot);
    }
    if (!whole) lane->failed = true;
    int32_t count = space->questions.count;
    if (count == 0) return;
    const grue_question *questions = space->questions.items;
    grue_answer *answers = space->answers.items;
    world->def.space.ask(world->def.space.user, questions, answers, count);
    for (int32_t i = 0; i < count; i++) gr_space_answer(lane, questions[i].ticket, &answers[i]);
}

/* Returns whether any is left that another pass would age. */
static bool expire(gr_lane *lane, uint32_t slot) {
    const grue_world *world = lane->world;
    grue_time timeout = gr_space_of(world)->settings->answer_timeout;
    int32_t count;
    gr_asked *rows = shelf_rows(questions_of(world, slot), &count);
    bool ageing = false;
    for (int32_t i = count - 1; i >= 0; i--) {
        gr_asked *asked = &rows[i];
        grue_time age = world->now - asked->since;
        bool waits = asked->status == GRUE_ANSWER_LATER;
        asked->steps += asked->steps < (waits ? PASSES_IN_A_TURN : STEPS_TO_COLLECT + 1);
        ageing |= waits || asked->steps <= STEPS_TO_COLLECT;
        if (waits) {
            bool in_turn = slot != GR_NOBODY && gr_mover_of(world, slot)->flags & GR_MOVER_IN_TURN;
            if ((asked->steps >= STEPS_TO_ANSWER && age > timeout) ||
                (in_turn && asked->steps >= PASSES_IN_A_TURN))
                keep(lane, slot, asked, &(grue_answer){.status = GRUE_ANSWER_NONE});
        } else if (asked->steps > STEPS_TO_COLLECT && age > TIME_TO_COLLECT) {
            forget(world, slot, i, asked->question.ticket);
            rows = shelf_rows(questions_of(world, slot), &count);
        }
    }
    return ageing;
}

void gr_space_expire(gr_lane *lane) {
    const grue_world *world = lane->world;
    gr_space *space = gr_space_of(world);
    if (!world->def.space.ask) return;
    if (world->dt > 0) space->ageing.words.count = 0;
    gr_roll_cover(&space->unsent, lane);
    gr_roll_cover(&space->ageing, lane);
    (void)expire(lane, GR_NOBODY);
    for (uint32_t slot = 0;
         (slot = gr_roll_next(&space->ageing, slot, world->slots)) < world->slots; slot++)
        if (!expire(lane, slot)) gr_roll_drop(&space->ageing, slot);
}
