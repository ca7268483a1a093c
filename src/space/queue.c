/* The queue for paths. Those who stand waiting come before those who only want a better one, and
 * both take turns in id order from where the last step's budget ran out.
 *
 * Many who are bound for one place share a search. The searches of the rest may be made ahead on
 * the game's threads, but are still paid for and handed out in turn, so threads change nothing. */
#include "space/grid_room.h"
#include "space/mover.h"
#include "space/space.h"
#include "state/actors.h"
#include "state/tasks.h"

#include <string.h>

#define LONGEST_WAIT (GRUE_SECOND * 2 / 5)

enum {
    SMALLEST_PARTY = 16,
    MEMBER_COST = 16, /* the least iterations that each of a party is charged */
    USUAL_COST = 48,  /* of a search, until this step has shown otherwise */
    USUAL_CORNERS = 2,
    TASK_SIZE = 8,
    SLOTS_TO_A_REQUEST = 32 /* room is kept for so many, so that a steady step needs no more */
};

typedef struct request {
    uint32_t slot;
    int32_t spare; /* the steps that it can still be left standing; 0 if it has a path to follow */
    int32_t alike; /* the next in a ring of those who could share its search */
    int32_t party; /* the size of that ring */
    /* A path that was found ahead: its corners are among those of a worker. */
    int32_t worker, first, count, work;
    uint8_t status; /* a grue_answer_status */
    bool found, starved, served;
} request;

typedef struct queue {
    gr_lane *lane;
    grue_world *world;
    request *requests;
    int32_t count;
    int32_t *picked; /* indices of requests */
    int32_t picked_count;
    int64_t iterations; /* left */
    double quota;       /* how many must be served, whatever it costs, for none to be late */
    int64_t searches, spent;
} queue;

static bool wants_path(const grue_world *world, uint32_t slot) {
    return gr_mover_of(world, slot)->flags & GR_MOVER_WANTS_PATH;
}

static grue_question question_of(const queue *q, const request *asker) {
    gr_walker walker = gr_walking(q->lane, asker->slot);
    return gr_path_question(&walker);
}

static grue_search *search_of(const queue *q, int32_t worker) {
    return gr_space_of(q->world)->workers[worker].search;
}

/* ---- Who waits ---- */

static int32_t steps_to_spare(const grue_world *world, const gr_walk *walk) {
    if (walk->path & GR_PATH_PLANNED) return 0;
    grue_time left = LONGEST_WAIT - (world->now - walk->asked);
    grue_time step = world->dt > 0 ? world->dt : 1;
    return (int32_t)gr_clamp(floor((double)left / (double)step), 1, INT32_MAX);
}

static bool make_room(const grue_world *world, int64_t count) {
    gr_motion *motion = gr_motion_of(world);
    return gr_array_reserve(gr_allocator(world), &motion->requests, sizeof(request), count) &&
           gr_array_reserve(gr_allocator(world), &motion->picked, sizeof(int32_t), 2 * count);
}

static bool list_requests(queue *q) {
    gr_motion *motion = gr_motion_of(q->world);
    if (!make_room(q->world, gr_room_for(gr_slot_room(q->world), SLOTS_TO_A_REQUEST))) return false;
    GR_EACH_ON_ROLL(&motion->wanting, q->lane, slot) {
        if (!wants_path(q->world, slot)) {
            gr_roll_drop(&motion->wanting, slot);
            continue;
        }
        if (!make_room(q->world, q->count + 1)) return false;
        int32_t spare = steps_to_spare(q->world, gr_walking(q->lane, slot).walk);
        *GR_AT(&motion->requests, request, q->count) = (request){slot, spare, q->count, 1};
        q->count++;
        if (spare > 0) q->quota += 1.0 / spare;
    }
    q->requests = motion->requests.items;
    q->picked = motion->picked.items;
    return true;
}

/* ---- Parties ---- */

/* All that two requests must have in common to share a search. */
typedef struct errand {
    float x, y, radius;
    uint32_t flags, standing;
} errand;

static errand errand_of(const queue *q, const request *asker) {
    gr_walker walker = gr_walking(q->lane, asker->slot);
    grue_vec3 to = walker.walk->destination;
    /* Adding zero makes the two zeros one. */
    return (errand){to.x + 0.0F, to.y + 0.0F, walker.body->radius, gr_path_flags(&walker),
                    asker->spare > 0};
}

static bool is_same_errand(errand a, errand b) {
    return a.x == b.x && a.y == b.y && a.radius == b.radius && a.flags == b.flags &&
           a.standing == b.standing;
}

/* Links each request after the last one like it, which a hash table of them remembers. */
static void form_parties(const queue *q) {
    int32_t *latest = q->picked, size = 2 * q->count;
    memset(latest, 0xFF, (size_t)size * sizeof *latest);
    for (int32_t i = 0; i < q->count; i++) {
        errand mine = errand_of(q, &q->requests[i]);
        int32_t at = (int32_t)(grue_hash_bytes(0, &mine, sizeof mine) % (uint64_t)size);
        while (latest[at] != GRUE_NONE &&
               !is_same_errand(mine, errand_of(q, &q->requests[latest[at]])))
            at = at + 1 < size ? at + 1 : 0;
        if (latest[at] != GRUE_NONE) {
            request *last = &q->requests[latest[at]];
            q->requests[i].alike = last->alike;
            q->requests[i].party = last->party + 1;
            last->alike = i;
        }
        latest[at] = i;
    }
    for (int32_t i = q->count; i-- > 0;)
        if (q->requests[i].alike > i)
            q->requests[i].party = q->requests[q->requests[i].alike].party;
}

static bool has_turns_left(const queue *q) { return q->iterations > 0 || q->quota > 0; }

/* Goes round the ring from `index`, for one search's worth. Returns where to go on, or `first`. */
static int32_t pick_members(queue *q, int32_t first, int32_t index) {
    q->picked_count = 0;
    do {
        const request *member = &q->requests[index];
        if (!member->served && (has_turns_left(q) || member->spare == 1)) {
            q->picked[q->picked_count++] = index;
            q->iterations -= MEMBER_COST;
            q->quota -= 1;
        }
        index = member->alike;
    } while (index != first && q->picked_count < GR_LARGEST_PARTY);
    return index;
}

static void serve_picked(queue *q) {
    const grue_grid *grid = gr_grid(q->world);
    grue_search *search = search_of(q, q->lane->worker);
    grue_question question = {0};
    grue_status status = GRUE_OK;
    gr_party_begin(search);
    for (int32_t i = 0; !status && i < q->picked_count; i++) {
        question = question_of(q, &q->requests[q->picked[i]]);
        status = gr_party_add(grid, search, &question);
    }
    if (!status) status = gr_party_search(grid, search, &question);
    int64_t excess = gr_search_work(search) - (int64_t)q->picked_count * MEMBER_COST;
    for (int32_t i = 0; !status && i < q->picked_count; i++) {
        request *member = &q->requests[q->picked[i]];
        grue_answer answer;
        question = question_of(q, member);
        status = gr_party_answer(grid, search, i, &question, &answer);
        excess += gr_search_work(search);
        if (!status) gr_take_answer(q->lane, member->slot, &answer);
    }
    for (int32_t i = 0; i < q->picked_count; i++) q->requests[q->picked[i]].served = true;
    if (excess > 0) q->iterations -= excess;
    if (status) q->lane->failed = true; /* those left out still want a path in the next step */
}

/* Serves as many of a party as the budget allows, and all who cannot wait. */
static void serve_party(queue *q, int32_t first) {
    int32_t index = first;
    do {
        index = pick_members(q, first, index);
        serve_picked(q);
    } while (index != first);
}

/* ---- Searching ahead ---- */

/* If memory runs out, it searches again when its turn comes. */
static void find_one(const queue *q, request *asker, int32_t worker) {
    gr_array *corners = &gr_space_of(q->world)->workers[worker].path;
    grue_question question = question_of(q, asker);
    grue_answer answer;
    asker->starved = grue_grid_ask(gr_grid(q->world), search_of(q, worker), &question, &answer) ||
                     !gr_array_reserve(gr_allocator(q->world), corners, sizeof(grue_vec3),
                                       corners->count + answer.path_count + 1);
    if (asker->starved) return;
    asker->found = true;
    asker->status = (uint8_t)answer.status;
    asker->worker = worker;
    asker->first = corners->count;
    asker->count = answer.path_count;
    asker->work = gr_search_work(search_of(q, worker));
    for (int32_t i = 0; i < answer.path_count; i++)
        *GR_AT(corners, grue_vec3, corners->count++) = answer.path[i];
}

static void clear_corners(const queue *q) {
    const gr_space *space = gr_space_of(q->world);
    int64_t room = USUAL_CORNERS * (int64_t)gr_motion_of(q->world)->requests.capacity;
    for (int32_t i = 0; space->worker_count > 1 && i < space->worker_count; i++) {
        space->workers[i].path.count = 0;
        q->lane->failed |= !gr_array_reserve(gr_allocator(q->world), &space->workers[i].path,
                                             sizeof(grue_vec3), room);
    }
}

static void find_some(void *data, int32_t first, int32_t end, int32_t worker) {
    const queue *q = data;
    for (int32_t i = first; i < end; i++) find_one(q, &q->requests[q->picked[i]], worker);
}

/* Guesses who among the next `left` will be served, and finds their paths. */
static void find_ahead(queue *q, int32_t index, int32_t left) {
    bool standing = q->requests[index].spare > 0;
    double each = (double)(q->spent + USUAL_COST) / (double)(q->searches + 1);
    double turns = has_turns_left(q) ? gr_max(q->quota, (double)q->iterations / each) : 0;
    q->picked_count = 0;
    for (; left > 0; left--, index = index + 1 < q->count ? index + 1 : 0) {
        const request *next = &q->requests[index];
        if (next->found || next->party >= SMALLEST_PARTY || (next->spare > 0) != standing) continue;
        if (q->picked_count < turns || next->spare == 1) q->picked[q->picked_count++] = index;
    }
    gr_run_spans(q->world, find_some, q, q->picked_count, TASK_SIZE);
    for (int32_t i = 0; i < q->picked_count; i++)
        q->lane->failed |= q->requests[q->picked[i]].starved;
}

/* ---- Taking turns ---- */

/* The work is read first, as taking the answer may put another question to the same search. */
static void find_and_serve(const queue *q, request *asker) {
    grue_question question = question_of(q, asker);
    grue_answer answer;
    gr_ask(q->lane, asker->slot, 0, &question, &answer);
    asker->work = gr_grid(q->world) ? gr_search_work(search_of(q, q->lane->worker)) : 1;
    gr_take_answer(q->lane, asker->slot, &answer);
}

static void serve_one(queue *q, int32_t index, int32_t left) {
    request *asker = &q->requests[index];
    const grue_world *world = q->world;
    if (!asker->found && gr_has_threads(world) && gr_grid(world)) find_ahead(q, index, left);
    if (asker->found) {
        const gr_array *corners = &gr_space_of(world)->workers[asker->worker].path;
        grue_answer answer = {.status = (grue_answer_status)asker->status,
                              .path_count = asker->count,
                              .path = GR_AT(corners, grue_vec3, asker->first)};
        gr_take_answer(q->lane, asker->slot, &answer);
    } else {
        find_and_serve(q, asker);
    }
    q->iterations -= asker->work;
    q->quota -= 1;
    q->spent += asker->work;
    q->searches++;
}

static void serve_in_turn(queue *q, bool standing) {
    gr_path_queue *turn = GR_ROW(&gr_motion_of(q->world)->path_queue, gr_path_queue, 0);
    int32_t index = 0;
    while (index < q->count && q->requests[index].slot < turn->next) index++;
    for (int32_t left = q->count; left > 0; left--, index++) {
        if (index == q->count) index = 0;
        const request *next = &q->requests[index];
        bool in_turn = has_turns_left(q);
        if (next->served || (next->spare > 0) != standing || (!in_turn && next->spare != 1))
            continue;
        if (next->party >= SMALLEST_PARTY)
            serve_party(q, index);
        else
            serve_one(q, index, left);
        if (in_turn) turn->next = next->slot + 1;
    }
}

/* The game budgets its own searches. Asking twice lets an answer be used in the step it is given.
 */
static void serve_from_game(const queue *q) {
    for (int32_t pass = 0; pass < 2; pass++) {
        if (pass > 0) gr_ask_flush(q->lane);
        for (int32_t i = 0; i < q->count; i++)
            if (wants_path(q->world, q->requests[i].slot))
                gr_ask_for_path(q->lane, q->requests[i].slot);
    }
}

void gr_serve_paths(gr_lane *lane) {
    grue_world *world = lane->world;
    const gr_space *space = gr_space_of(world);
    queue q = {lane, world, .iterations = gr_motion_of(world)->settings->path_budget};
    if (!list_requests(&q)) {
        lane->failed = true;
    } else if (world->def.space.ask) {
        if (q.count > 0) serve_from_game(&q);
    } else {
        if (space->grid && q.count >= SMALLEST_PARTY) form_parties(&q);
        clear_corners(&q);
        serve_in_turn(&q, true);
        q.quota = 1;
        serve_in_turn(&q, false);
    }
}
