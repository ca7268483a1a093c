/* Finds a walker's nearest neighbours, and works out how far it must keep from each. */
#include "space/crowd.h"

#include <string.h>

#define FORESIGHT 1.5F   /* seconds */
#define FURTHEST 4.0F    /* metres of it */
#define PRESS 0.85F      /* the share of their distance that the right of way leaves two bodies, */
#define SHOULDERS 0.4F   /* and that two need to pass sideways */
#define HELD_LIMIT 1.5F  /* seconds before it squeezes past those that it need not wait for, */
#define WAIT_LIMIT 20.0F /* and past anyone */
#define VACANT UINT64_MAX

/* ---- Who is near ---- */

/* Without a branch, since in a throng none could be foreseen. */
static void rank(uint64_t nearest[GR_NEIGHBOURS], float distance, uint32_t slot) {
    uint32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    uint64_t entry = (uint64_t)bits << 32 | slot;
    for (int32_t i = 0; i < GR_NEIGHBOURS; i++) {
        uint64_t held = nearest[i];
        nearest[i] = entry < held ? entry : held;
        entry = entry < held ? held : entry;
    }
}

static void rank_candidates(const gr_walker *walker, gr_outlook *outlook) {
    const grue_world *world = walker->world;
    const gr_body *body = walker->body;
    float height = (float)gr_creature_of(world, walker->slot)->height;
    uint32_t sought = gr_slot(world, walker->walk->toward);
    for (int32_t i = 0; i < outlook->candidate_count; i++) {
        uint32_t slot = outlook->candidates[i];
        const gr_body *other = &world->bodies[slot];
        grue_vec3 offset = gr_sub(other->position, body->position);
        if (slot == sought || !gr_in_the_way(other) || fabsf(offset.z) >= height) continue;
        float distance = gr_length(gr_flat(offset));
        float ahead = gr_dot(gr_flat(offset), gr_way_of(&walker->mover->course));
        if ((ahead >= 0) | (distance <= 2 * (body->radius + other->radius)))
            rank(outlook->nearest, distance, slot);
    }
    outlook->candidate_count = 0;
}

/* Sifts the index alone, so that only bodies which may matter are fetched. */
static void list_candidates(const gr_walker *walker, gr_outlook *outlook) {
    gr_nearby search = outlook->search;
    gr_course way = walker->mover->course;
    float behind = 2.01F * (walker->body->radius + gr_motion_of(walker->world)->widest);
    int32_t count, listed = 0;
    for (const gr_nearby_entry *run; (run = gr_nearby_run(&search, &count));) {
        for (int32_t i = 0; i < count; i++) {
            float dx = run[i].x - search.x, dy = run[i].y - search.y, squared = dx * dx + dy * dy;
            outlook->candidates[listed] = run[i].slot;
            listed += (squared <= search.reach_squared) & (run[i].slot != walker->slot) &
                      ((dx * way.x + dy * way.y >= 0) | (squared <= behind * behind));
            if (listed < GR_CANDIDATES) continue;
            outlook->candidate_count = listed;
            rank_candidates(walker, outlook);
            listed = 0;
        }
    }
    outlook->candidate_count = listed;
    if (listed > 0) gr_grid_prefetch(walker->grid, GR_PLANE_BLOCKED, walker->body->position, 4);
    for (int32_t i = 0; i < listed; i++) {
        gr_prefetch_bytes(&walker->world->bodies[outlook->candidates[i]],
                          offsetof(gr_body, faction));
        GR_PREFETCH(gr_mover_of(walker->world, outlook->candidates[i]));
    }
}

static void begin_outlook(const gr_walker *walker, gr_outlook *outlook) {
    const gr_motion *motion = gr_motion_of(walker->world);
    const gr_body *body = walker->body;
    outlook->search.rows_left = outlook->candidate_count = 0;
    if (!walker->walk || !gr_has_course(&walker->mover->course)) return;
    memset(outlook->nearest, 0xFF, sizeof outlook->nearest);
    outlook->look = (float)gr_min(walker->walk->speed * FORESIGHT, FURTHEST);
    if (!motion->creatures[body->creature].avoids || body->flags & GR_REMOTE ||
        walker->world->def.navigates)
        return;
    gr_nearby_begin(&outlook->search, walker->world, body->position,
                    outlook->look + body->radius + motion->widest, GR_ALL_FACTIONS);
    gr_nearby_prefetch_buckets(&outlook->search);
}

gr_outlook *gr_look_about(const gr_walker *walkers, int32_t count, int32_t at,
                          gr_outlook ring[GR_OUTLOOKS]) {
    enum { BEGUN = 12, SENT_FOR = 6, LISTED = 3 }; /* walkers ahead */
    for (int32_t i = at ? at + BEGUN : 0; i <= at + BEGUN && i < count; i++)
        begin_outlook(&walkers[i], &ring[i % GR_OUTLOOKS]);
    for (int32_t i = at ? at + SENT_FOR : 0; i <= at + SENT_FOR && i < count; i++)
        gr_nearby_prefetch_entries(&ring[i % GR_OUTLOOKS].search);
    for (int32_t i = at ? at + LISTED : 0; i <= at + LISTED && i < count; i++)
        if (ring[i % GR_OUTLOOKS].search.rows_left > 0)
            list_candidates(&walkers[i], &ring[i % GR_OUTLOOKS]);
    return &ring[at % GR_OUTLOOKS];
}

/* ---- What each means to the walker ---- */

static grue_vec3 left_to_go(const grue_world *world, uint32_t slot) {
    const gr_course *course = &gr_mover_of(world, slot)->course;
    grue_vec3 position = world->bodies[slot].position;
    return (grue_vec3){course->to_x - position.x, course->to_y - position.y, 0};
}

/* Says which of two walkers goes first. Both reach the same verdict. */
static void settle_right_of_way(const gr_walker *walker, gr_neighbour *other) {
    const gr_course *mine = &walker->mover->course;
    const gr_course *theirs = &gr_mover_of(walker->world, other->slot)->course;
    grue_vec3 my_rest = left_to_go(walker->world, walker->slot);
    grue_vec3 their_rest = left_to_go(walker->world, other->slot);
    /* Two who close on one door from its sides look alike, but for where they are bound. */
    float alike = gr_dot(gr_way_of(mine), gr_way_of(theirs));
    bool same_way = alike > (gr_dot(my_rest, their_rest) > 0 ? 0 : 0.9F);
    /* Ranking by destination lets a whole party through before the one that it meets. The slant
     * keeps rows and columns from tying. */
    float lead = 0.92F * (theirs->to_x - mine->to_x) + 0.39F * (theirs->to_y - mine->to_y);
    if (same_way)
        lead = gr_dot(other->offset, gr_add(gr_way_of(mine), gr_way_of(theirs)));
    else if (lead == 0)
        lead = gr_length(my_rest) - gr_length(their_rest);
    other->first = lead > 0 || (lead == 0 && other->slot < walker->slot);
    other->trailing = same_way && !other->first;
}

/* The share of its distance that it still keeps: shoulder to shoulder first, and in the end none.
 */
static float squeeze(float delay, float limit) {
    float over = delay - limit;
    return (float)(over < 2 ? gr_clamp(1 - over, SHOULDERS, 1) : gr_max(SHOULDERS + 2 - over, 0));
}

static void size_up(const gr_walker *walker, gr_neighbour *other) {
    const gr_body *body = &walker->world->bodies[other->slot];
    const gr_course *course = &gr_mover_of(walker->world, other->slot)->course;
    other->keep = walker->body->radius + body->radius;
    other->velocity = gr_flat(body->velocity);
    if (gr_has_course(course)) {
        /* Reckoning with its course, not its last side step, keeps two from mirroring each other.
         */
        grue_vec3 way = gr_way_of(course);
        other->velocity = gr_scale(way, (float)gr_max(0, gr_dot(other->velocity, way)));
        settle_right_of_way(walker, other);
        if (!other->first) other->keep *= PRESS;
    }
}

void gr_find_crowd(const gr_walker *walker, gr_outlook *outlook, gr_crowd *near) {
    if (outlook->candidate_count > 0) rank_candidates(walker, outlook);
    near->count = 0;
    if (outlook->nearest[0] == VACANT) return;
    float held = squeeze(walker->walk->held, HELD_LIMIT);
    float waited = squeeze(walker->walk->waited, WAIT_LIMIT);
    for (int32_t i = 0; i < GR_NEIGHBOURS && outlook->nearest[i] != VACANT; i++) {
        gr_neighbour *other = &near->items[near->count++];
        uint32_t slot = (uint32_t)outlook->nearest[i];
        grue_vec3 offset = gr_sub(walker->world->bodies[slot].position, walker->body->position);
        *other = (gr_neighbour){.offset = gr_flat(offset), .slot = slot};
        other->distance = gr_length(other->offset);
        size_up(walker, other);
        other->keep = other->keep * (other->first ? 1 : held) * waited;
    }
}
