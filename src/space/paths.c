/* Finds walkers their paths. Those who stand waiting come before those who only want a better one,
 * and both take turns in id order from where the last step's budget ran out. */
#include "space/mover.h"
#include "space/space.h"

#define KEPT_CORNERS 64
#define LONGEST_WAIT (GRUE_SECOND * 2 / 5)

uint32_t gr_path_flags(const gr_walker *walker) {
    const gr_space_creature *creature =
        &gr_space_of(walker->world)->creatures[walker->body->creature];
    bool opens = creature->opens_doors && !(walker->walk->path & GR_PATH_NO_DOORS);
    return opens ? GRUE_QUESTION_OPENS_DOORS : 0;
}

void gr_want_path(const gr_walker *walker) {
    if (walker->mover->flags & GR_MOVER_WANTS_PATH) return;
    walker->mover->flags |= GR_MOVER_WANTS_PATH;
    walker->walk->asked = walker->world->now;
}

void gr_drop_path(const gr_walker *walker) {
    gr_list_resize(&gr_motion_of(walker->world)->corners, walker->slot, 0);
    walker->walk->path &= (uint16_t) ~(GR_PATH_PLANNED | GR_PATH_SHORT | GR_PATH_CLIPPED);
}

static void take_path(const gr_walker *walker, const grue_vec3 *path, const int32_t *links,
                      int32_t count) {
    gr_walk *walk = walker->walk;
    gr_table *table = &gr_motion_of(walker->world)->corners;
    int32_t kept = count < KEPT_CORNERS ? count : KEPT_CORNERS;
    walk->path &= (uint16_t) ~(GR_PATH_SHORT | GR_PATH_CLIPPED | GR_PATH_ASKED);
    if (!gr_list_resize(table, walker->slot, kept)) {
        walker->lane->failed = true;
        gr_drop_path(walker);
        return;
    }
    gr_corner *corners = gr_list(table, walker->slot, &kept);
    for (int32_t i = 0; i < kept; i++)
        corners[kept - 1 - i] = (gr_corner){path[i], links ? (uint32_t)links[i] + 1 : 0};
    walk->path |= GR_PATH_PLANNED | (kept < count ? GR_PATH_CLIPPED : 0);
    walk->from = walker->body->position;
    gr_forget_room(walk);
    walk->revision = walker->grid ? (uint32_t)gr_grid_revision(walker->grid) : 0;
    walker->mover->flags &= (uint8_t)~GR_MOVER_WANTS_PATH;
}

void gr_go_straight(const gr_walker *walker) {
    walker->walk->planned = walker->walk->destination;
    take_path(walker, &walker->walk->destination, NULL, 1);
}

/* Whether a path that stops at `end` will do. */
static bool ends_near_enough(const gr_walker *walker, grue_vec3 end) {
    const gr_walk *walk = walker->walk;
    if (!walker->grid)
        return gr_distance(end, walk->planned) <= walk->within &&
               fabsf(end.z - walk->planned.z) <= gr_storey(walker->world, walker->slot);
    return gr_flat_distance(end, walk->planned) <= walk->within &&
           gr_no_wall_between(walker->world, walker->slot, end, walk->planned);
}

/* A late answer starts from where the walker was, so it may have passed the first corners. */
static int32_t corners_passed(const gr_walker *walker, const grue_answer *answer) {
    grue_vec3 position = walker->body->position;
    int32_t passed = 0;
    while (!walker->grid && passed + 1 < answer->path_count) {
        if (answer->links && answer->links[passed] >= 0) break;
        grue_vec3 on = gr_nearest_on(answer->path[passed], answer->path[passed + 1], position);
        if (gr_flat_distance(on, position) > 2 * GR_AT_CORNER) break;
        if (fabsf(on.z - position.z) > 1) break;
        passed++;
    }
    return passed;
}

static void take_answer(const gr_walker *walker, const grue_answer *answer) {
    gr_walk *walk = walker->walk;
    int32_t count = answer->status == GRUE_ANSWER_FAILED ? 0 : answer->path_count;
    grue_vec3 end = count ? answer->path[count - 1] : walker->body->position;
    bool whole = answer->status == GRUE_ANSWER_WHOLE ||
                 (answer->status == GRUE_ANSWER_PARTIAL && ends_near_enough(walker, end));
    if (!whole && !(count && walk->options & GR_WALK_PARTIAL)) {
        gr_walk_end(walker->lane, walker->slot,
                    walk->path & GR_PATH_NO_DOORS ? GR_WALK_BLOCKED : GR_WALK_UNREACHABLE);
        return;
    }
    if (count) {
        int32_t passed = corners_passed(walker, answer);
        take_path(walker, answer->path + passed, answer->links ? answer->links + passed : NULL,
                  count - passed);
    } else {
        take_path(walker, &walk->planned, NULL, 1);
    }
    if (!whole) walk->path |= GR_PATH_SHORT;
    if (!walker->grid && gr_is_there(walker))
        gr_walk_end(walker->lane, walker->slot, GR_WALK_ARRIVED);
    else
        gr_set_course(walker);
}

/* Returns the iterations spent. */
static int32_t serve(gr_lane *lane, uint32_t slot) {
    gr_walker walker = gr_walker_of(lane, slot);
    gr_walk *walk = walker.walk;
    if (!(walk->path & GR_PATH_ASKED)) walk->planned = walk->destination;
    grue_question question = gr_question(lane->world, slot, GRUE_ASK_PATH);
    question.to = walk->planned;
    question.flags = gr_path_flags(&walker) | GRUE_QUESTION_ALLOWS_PARTIAL;
    grue_answer answer;
    if (!gr_ask(lane, slot, walker.mover->id, &question, &answer)) {
        walk->path |= GR_PATH_ASKED;
        return 0;
    }
    take_answer(&walker, &answer);
    const grue_search *search = gr_space_of(lane->world)->workers[lane->worker].search;
    return search ? gr_search_work(search) : 1;
}

static bool wants_path(const grue_world *world, uint32_t slot) {
    return gr_mover_of(world, slot)->flags & GR_MOVER_WANTS_PATH;
}

/* The steps that it can still be left standing, or 0 if it has a path to go on with. */
static double steps_to_spare(gr_lane *lane, uint32_t slot) {
    const grue_world *world = lane->world;
    const gr_walk *walk = gr_walker_of(lane, slot).walk;
    if (walk->path & GR_PATH_PLANNED) return 0;
    grue_time left = LONGEST_WAIT - (world->now - walk->asked);
    grue_time step = world->dt > 0 ? world->dt : 1;
    return gr_max(1, floor((double)left / (double)step));
}

typedef struct ration {
    int64_t iterations;
    double quota; /* how many must be served, whatever it costs, for none to be late */
} ration;

static void serve_in_turn(gr_lane *lane, ration *left, bool standing) {
    const grue_world *world = lane->world;
    gr_path_queue *queue = GR_ROW(&gr_motion_of(world)->path_queue, gr_path_queue, 0);
    uint32_t slot = queue->next;
    for (uint32_t seen = 0; seen < world->slots; seen++, slot++) {
        if (slot >= world->slots) slot = 0;
        if (!wants_path(world, slot)) continue;
        double spare = steps_to_spare(lane, slot);
        if ((spare > 0) != standing) continue;
        bool in_turn = left->iterations > 0 || left->quota > 0;
        if (!in_turn && spare != 1) continue;
        left->iterations -= serve(lane, slot);
        left->quota -= 1;
        if (in_turn) queue->next = slot + 1;
    }
}

/* The game budgets its own searches. Asking twice lets an answer be used in the step it is given.
 */
static void serve_from_game(gr_lane *lane) {
    for (int32_t pass = 0; pass < 2; pass++) {
        if (pass > 0) gr_ask_flush(lane);
        for (uint32_t slot = 0; slot < lane->world->slots; slot++)
            if (wants_path(lane->world, slot)) serve(lane, slot);
    }
}

void gr_serve_paths(gr_lane *lane) {
    const grue_world *world = lane->world;
    ration left = {gr_motion_of(world)->settings->path_budget, 0};
    int32_t standing = 0, walking = 0;
    const gr_table *walks = &gr_motion_of(world)->walks;
    for (uint32_t slot = 0; slot < world->slots; slot++) {
        if (slot % GR_LANE_SLOTS == 0 && !gr_lane_has_lists(walks, slot)) {
            slot += GR_LANE_SLOTS - 1;
            continue;
        }
        if (!wants_path(world, slot)) continue;
        double spare = steps_to_spare(lane, slot);
        if (spare > 0) left.quota += 1 / spare;
        standing += spare > 0;
        walking += spare == 0;
    }
    if (standing + walking == 0) return;
    if (world->def.space.ask) {
        serve_from_game(lane);
        return;
    }
    if (standing) serve_in_turn(lane, &left, true);
    left.quota = 1;
    if (walking) serve_in_turn(lane, &left, false);
}
