/* A crossing outlives the walk that began it, so that a change of mind leaves nobody hanging from a
 * ladder. Until it is over the body avoids no one, and its walk asks for no path. */
#include "space/links.h"

#define PROGRESS 0.05F /* metres */
#define LEAST_ARC 2.0F /* how far off the straight line a jump may carry it */

static gr_crossing *crossing_of(const gr_walker *walker) {
    int32_t count;
    return gr_list(&gr_motion_of(walker->world)->crossings, walker->slot, &count);
}

bool gr_takes_links(const grue_world *world, uint32_t slot) {
    return gr_motion_of(world)->creatures[world->bodies[slot].creature].takes_links &&
           !(gr_mover_of(world, slot)->flags & GR_MOVER_IN_TURN);
}

void gr_set_in_turn(gr_lane *lane, uint32_t slot, bool in_turn) {
    if (!lane->world->def.space.ask) return;
    gr_walker walker = gr_walker_of(lane, slot);
    if (in_turn == ((walker.mover->flags & GR_MOVER_IN_TURN) != 0)) return;
    walker.mover->flags ^= GR_MOVER_IN_TURN;
    gr_end_crossing(&walker);
    if (walker.walk) gr_drop_path(&walker);
}

void gr_begin_crossing(const gr_walker *walker) {
    gr_motion *motion = gr_motion_of(walker->world);
    gr_walk *walk = walker->walk;
    /* The path that it is waiting for starts from this side. */
    if (walk->path & GR_PATH_ASKED && walker->mover->flags & GR_MOVER_WANTS_PATH) return;
    int32_t count;
    gr_corner *corners = gr_list(&motion->corners, walker->slot, &count);
    gr_corner *end = &corners[count - 1];
    grue_vec3 from = walker->body->position;
    gr_crossing crossing = {from, end->at, from, end->link - 1, walk->pace, walk->speed};
    if (!gr_list_assign(&motion->crossings, walker->slot, &crossing, 1)) {
        walker->lane->failed = true;
        return;
    }
    end->link = 0;
    walk->path &= (uint16_t) ~(GR_PATH_ASKED | GR_PATH_ASTRAY);
    walker->mover->flags &= (uint8_t)~GR_MOVER_WANTS_PATH;
    walker->mover->flags |= GR_MOVER_CROSSING;
    grue_vec3 way = gr_direction(from, end->at);
    walker->mover->course = (gr_course){way.x, way.y, walk->destination.x, walk->destination.y};
}

void gr_end_crossing(const gr_walker *walker) {
    if (!(walker->mover->flags & GR_MOVER_CROSSING)) return;
    gr_table_wipe(&gr_motion_of(walker->world)->crossings, walker->slot);
    walker->mover->flags &= (uint8_t)~GR_MOVER_CROSSING;
    if (walker->walk) walker->walk->from = walker->body->position;
}

/* A game's animation may set the body down a little way from the end. */
static bool is_over(const gr_walker *walker, const gr_crossing *crossing) {
    float left = gr_distance(walker->body->position, crossing->to);
    double near = gr_min(2 * walker->body->radius, gr_distance(crossing->from, crossing->to) / 2);
    return left <= GR_AT_CORNER || (left <= near && gr_length(walker->body->velocity) == 0);
}

static bool is_carried_off(const gr_walker *walker, const gr_crossing *crossing) {
    grue_vec3 at = walker->body->position;
    float length = gr_distance(crossing->from, crossing->to);
    return gr_distance(crossing->from, at) + gr_distance(at, crossing->to) >
           2 * length + 2 * LEAST_ARC;
}

static bool is_stuck(const gr_walker *walker, gr_crossing *crossing) {
    if (gr_distance(walker->body->position, crossing->anchor) > PROGRESS) {
        crossing->anchor = walker->body->position;
        crossing->stalled = 0;
    } else if (walker->mover->flags & GR_MOVER_MOVING) {
        crossing->stalled += gr_walk_dt(walker->world);
    }
    return crossing->stalled >= gr_seconds(gr_motion_of(walker->world)->settings->move_timeout);
}

bool gr_track_crossing(const gr_walker *walker) {
    gr_crossing *crossing = crossing_of(walker);
    if (crossing && is_over(walker, crossing)) {
        gr_end_crossing(walker);
    } else if (!crossing || walker->body->flags & (GR_DEAD | GR_ABSENT) ||
               is_carried_off(walker, crossing)) {
        gr_end_crossing(walker);
        if (walker->walk) gr_drop_path(walker);
    } else if (is_stuck(walker, crossing)) {
        gr_walk_end(walker->lane, walker->slot, GR_WALK_BLOCKED);
    }
    return walker->mover->flags & GR_MOVER_CROSSING;
}

void gr_issue_crossing(const gr_walker *walker) {
    const gr_crossing *crossing = crossing_of(walker);
    grue_intent *intent = crossing ? gr_intend(walker->lane, GRUE_INTENT_MOVE, walker->slot) : NULL;
    if (!intent) return;
    grue_vec3 way = gr_sub(crossing->to, walker->body->position);
    intent->id = walker->mover->id;
    intent->flags = GRUE_MOVE_ON_LINK;
    intent->detail = (int32_t)crossing->link;
    intent->velocity = gr_scale(way, crossing->speed / (float)gr_max(gr_length(way), 1e-6));
    intent->point = crossing->to;
    intent->destination = walker->walk ? walker->walk->destination : crossing->to;
    intent->speed = crossing->speed;
    intent->name = crossing->pace;
    intent->amount = walker->walk ? walker->walk->within : GR_AT_CORNER;
    walker->mover->flags |= GR_MOVER_MOVING;
}
