/* A walker's path: wanting one, asking for it, and taking the answer. */
#include "space/mover.h"
#include "space/space.h"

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
    gr_roll_add(&gr_motion_of(walker->world)->wanting, walker->slot);
}

static void backdate(gr_lane *lane, const gr_deferred *change) {
    uint32_t slot = gr_slot(lane->world, change->self);
    if (slot == GR_NOBODY || !(gr_mover_of(lane->world, slot)->flags & GR_MOVER_WANTS_PATH)) return;
    gr_walk *walk = gr_walking(lane, slot).walk;
    grue_time since = lane->world->now - (grue_time)change->amount;
    if (walk->asked > since) walk->asked = since;
}

/* The commit comes after its mind has answered the news, and before paths are served. */
void gr_count_as_waited(gr_lane *lane, uint32_t slot, grue_time late) {
    gr_defer(lane, &(gr_deferred){.commit = backdate,
                                  .self = gr_handle(lane->world, slot),
                                  .amount = (double)late});
}

void gr_drop_path(const gr_walker *walker) {
    gr_list_resize(&gr_motion_of(walker->world)->corners, walker->slot, 0);
    walker->walk->path &= (uint16_t) ~(GR_PATH_PLANNED | GR_PATH_SHORT | GR_PATH_CLIPPED);
}

static void take_path(const gr_walker *walker, const grue_vec3 *path, const int32_t *links,
                      int32_t count) {
    gr_walk *walk = walker->walk;
    gr_table *table = &gr_motion_of(walker->world)->corners;
    int32_t kept = count < GR_KEPT_CORNERS ? count : GR_KEPT_CORNERS;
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

grue_question gr_path_question(const gr_walker *walker) {
    const gr_walk *walk = walker->walk;
    grue_question question = gr_question(walker->world, walker->slot, GRUE_ASK_PATH);
    question.to = walk->path & GR_PATH_ASKED ? walk->planned : walk->destination;
    question.flags = gr_path_flags(walker) | GRUE_QUESTION_ALLOWS_PARTIAL;
    return question;
}

void gr_take_answer(gr_lane *lane, uint32_t slot, const grue_answer *answer) {
    gr_walker walker = gr_walking(lane, slot);
    if (!(walker.walk->path & GR_PATH_ASKED)) walker.walk->planned = walker.walk->destination;
    take_answer(&walker, answer);
}

void gr_ask_for_path(gr_lane *lane, uint32_t slot) {
    gr_walker walker = gr_walking(lane, slot);
    grue_question question = gr_path_question(&walker);
    grue_answer answer;
    gr_walk *walk = walker.walk;
    if (lane->world->def.space.ask && !(walk->path & GR_PATH_ASKED) &&
        gr_inherit_path(lane->world, slot, walker.mover->id, &question) &&
        gr_distance(question.to, walk->destination) > GR_AT_CORNER)
        walk->path |= GR_PATH_INHERITED;
    walk->planned = question.to;
    if (!gr_ask(lane, slot, walker.mover->id, &question, &answer)) {
        walk->path |= GR_PATH_ASKED;
        return;
    }
    /* That there is no way to another place says nothing of this one, so it asks again. */
    bool moot = walk->path & GR_PATH_INHERITED && answer.status != GRUE_ANSWER_WHOLE;
    walk->path &= (uint16_t) ~(GR_PATH_INHERITED | GR_PATH_ASKED);
    if (!moot) take_answer(&walker, &answer);
}
