/* Paths for many who are bound for one place. One search goes from there back to them all, and
 * leaves a tree of shortest paths. Each branch of it is smoothed once, for all who come that way.
 */
#include "space/grid_frontier.h"
#include "space/grid_trip.h"

/* A corner of the smoothed tree. */
typedef struct waypoint {
    gr_point at;
    int32_t next; /* GRUE_NONE at the goal */
} waypoint;

typedef struct smoother {
    gr_trip trip;
    grue_search *search;
    gr_array *waypoints;
} smoother;

void gr_party_begin(grue_search *search) {
    search->party.members.count = search->party.size = 0;
    search->work = 0;
}

static bool same_anchor(gr_anchor a, gr_anchor b) {
    return a.x == b.x && a.y == b.y && a.at.x == b.at.x && a.at.y == b.at.y;
}

grue_status gr_party_add(const grue_grid *grid, grue_search *search,
                         const grue_question *question) {
    gr_party *party = &search->party;
    gr_member *member = GR_PUSH(&search->allocator, &party->members, gr_member);
    if (!member) return GRUE_ERROR_MEMORY;
    member->parent = member->way = GRUE_NONE;
    if (!gr_placed(question->from) || !gr_placed(question->to)) return GRUE_OK;
    gr_trip t;
    grue_status status = gr_trip_begin(&t, grid, search, question);
    search->work += t.work;
    if (status) return status == GRUE_ERROR_NOT_FOUND ? GRUE_OK : status;
    if (t.direct || (party->size > 0 && !same_anchor(t.goal, party->goal))) return GRUE_OK;
    party->goal = t.goal;
    party->size++;
    member->from = t.from;
    member->start = t.start;
    member->whole = t.whole;
    member->sought = true;
    return GRUE_OK;
}

/* ---- Smoothing ---- */

static const waypoint *waypoint_at(const smoother *s, int32_t index) {
    return GR_AT(s->waypoints, waypoint, index);
}

static int32_t add_waypoint(smoother *s, gr_point at, int32_t next) {
    *GR_AT(s->waypoints, waypoint, s->waypoints->count) = (waypoint){at, next};
    return s->waypoints->count++;
}

/* Goes on from a waypoint for as long as the next can be walked to straight from `at`. */
static int32_t furthest(smoother *s, gr_point at, int32_t way) {
    for (int32_t next; (next = waypoint_at(s, way)->next) != GRUE_NONE &&
                       gr_can_walk(&s->trip, at, waypoint_at(s, next)->at);)
        way = next;
    return way;
}

/* A waypoint for the node (x, y), whose parent has one already. It may add one more. */
static int32_t branch(smoother *s, int32_t x, int32_t y, int32_t parent) {
    int32_t size = s->trip.graph->size, way = *GR_AT(&s->search->party.ways, int32_t, parent);
    gr_point at = gr_node_centre(size, x, y), ahead = waypoint_at(s, way)->at, bend;
    if (gr_jump_bend(size, gr_frontier_node(&s->search->frontier, parent), x, y, &bend) &&
        !gr_can_walk(&s->trip, at, ahead)) {
        bend = gr_tighten(&s->trip, at, bend, ahead);
        way = add_waypoint(s, bend, furthest(s, bend, way));
    }
    return add_waypoint(s, at, furthest(s, at, way));
}

/* Gives a waypoint to a node and those above it. Until then a node's way is the one below it.
 * It leaves room for a member's own three, or is false. */
static bool smooth_up_from(smoother *s, int32_t index) {
    const gr_frontier *frontier = &s->search->frontier;
    int32_t *ways = s->search->party.ways.items, below = GRUE_NONE;
    int64_t room = s->waypoints->count + 3;
    for (; ways[index] == GRUE_NONE; index = gr_frontier_node(frontier, index)->parent) {
        ways[index] = below;
        below = index;
        room += 2;
    }
    if (!gr_array_reserve(&s->search->allocator, s->waypoints, sizeof(waypoint), room))
        return false;
    while (below != GRUE_NONE) {
        index = below;
        below = ways[index];
        const gr_node *node = gr_frontier_node(frontier, index);
        ways[index] = branch(s, node->x, node->y, node->parent);
    }
    return true;
}

static int32_t first_waypoint(smoother *s, const gr_member *member) {
    int32_t way = *GR_AT(&s->search->party.ways, int32_t, member->parent);
    if (!gr_can_walk(&s->trip, member->from, waypoint_at(s, way)->at)) {
        way = branch(s, member->start.x, member->start.y, member->parent);
        way = furthest(s, member->start.at, way);
        if (gr_point_distance2(member->from, member->start.at) == 0) return way;
        way = add_waypoint(s, member->start.at, way);
    }
    return furthest(s, member->from, way);
}

static bool smooth_tree(smoother *s) {
    gr_party *party = &s->search->party;
    int32_t nodes = s->search->frontier.nodes.count;
    const grue_allocator *allocator = &s->search->allocator;
    if (!gr_array_reserve(allocator, &party->ways, sizeof(int32_t), nodes)) return false;
    for (int32_t i = 0; i < nodes; i++) *GR_AT(&party->ways, int32_t, i) = GRUE_NONE;
    if (!gr_array_reserve(allocator, s->waypoints, sizeof(waypoint), 2)) return false;
    s->waypoints->count = 0;
    gr_point root = gr_node_centre(s->trip.graph->size, party->goal.x, party->goal.y);
    int32_t way = add_waypoint(s, party->goal.at, GRUE_NONE);
    if (gr_point_distance2(root, party->goal.at) > 0) way = add_waypoint(s, root, way);
    *GR_AT(&party->ways, int32_t, 0) = way;
    for (int32_t i = 0; i < party->members.count; i++) {
        gr_member *member = GR_AT(&party->members, gr_member, i);
        if (member->parent == GRUE_NONE) continue;
        if (!smooth_up_from(s, member->parent)) return false;
        member->way = first_waypoint(s, member);
    }
    return true;
}

/* ---- Answers ---- */

grue_status gr_party_search(const grue_grid *grid, grue_search *search,
                            const grue_question *question) {
    if (search->party.size == 0) return GRUE_OK;
    smoother s = {
        {gr_body_of(grid, question->radius, question->flags)}, search, &search->party.waypoints};
    s.trip.graph = gr_search_graph(search, &s.trip.body);
    if (!s.trip.graph || !gr_jump_to_party(search, grid, s.trip.graph) || !smooth_tree(&s))
        return GRUE_ERROR_MEMORY;
    search->work += s.trip.work;
    return GRUE_OK;
}

grue_status gr_party_answer(const grue_grid *grid, grue_search *search, int32_t index,
                            const grue_question *question, grue_answer *answer) {
    const gr_member *member = GR_AT(&search->party.members, gr_member, index);
    if (member->way == GRUE_NONE) return grue_grid_ask(grid, search, question, answer);
    search->work = search->corners.count = 0;
    bool room = gr_add_corner(search, member->from);
    for (int32_t way = member->way; room && way != GRUE_NONE;) {
        const waypoint *next = GR_AT(&search->party.waypoints, waypoint, way);
        room = gr_add_corner(search, next->at);
        way = next->next;
    }
    return room ? gr_give_path(grid, search, question->from, member->whole, answer)
                : GRUE_ERROR_MEMORY;
}

bool gr_party_prepare(gr_party *party, const grue_grid *grid, const grue_allocator *allocator,
                      int32_t members, int32_t nodes) {
    return gr_array_reserve(allocator, &party->members, sizeof(gr_member), members) &&
           gr_array_reserve(allocator, &party->lines, sizeof(int32_t),
                            grid->width + grid->height) &&
           gr_array_reserve(allocator, &party->ways, sizeof(int32_t), nodes) &&
           gr_array_reserve(allocator, &party->waypoints, sizeof(waypoint), nodes + 3 * members);
}

void gr_party_free(gr_party *party, const grue_allocator *allocator) {
    gr_array *arrays[] = {&party->members, &party->lines, &party->ways, &party->waypoints};
    for (int32_t i = 0; i < GR_COUNT(arrays); i++) gr_array_free(allocator, arrays[i]);
}
