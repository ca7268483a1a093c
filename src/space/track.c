/* Watches what the game made of a walker's intents: whether it has arrived, and whether it is
 * getting anywhere. */
#include "space/ask.h"
#include "space/mover.h"

#define PROGRESS 0.3F /* metres from the anchor */
#define TRAIL_TIME 2.0F
#define TRIES 3 /* at a walk that is getting nowhere */

bool gr_no_wall_between(const grue_world *world, uint32_t slot, grue_vec3 from, grue_vec3 point) {
    const grue_grid *grid = gr_grid(world);
    if (!grid) return true;
    float height = (float)gr_creature_of(world, slot)->height;
    /* A pit stops only the walk, and tall grass only the view: neither is a wall. */
    return gr_grid_walkable(grid, from, point, 0, 0) ||
           gr_grid_sight(grid, from, point, height, height) > 0;
}

bool gr_in_the_open(const grue_world *world, uint32_t slot, grue_vec3 point) {
    return gr_no_wall_between(world, slot, world->bodies[slot].position, point);
}

/* In the game's space a wall or a floor may part it from a destination that is near enough. A path
 * with one leg left shows that none does; otherwise it asks, and walks on meanwhile. */
static bool nothing_between(const gr_walker *walker) {
    const grue_world *world = walker->world;
    const gr_walk *walk = walker->walk;
    grue_vec3 position = walker->body->position;
    double rise = fabsf(position.z - walk->destination.z), storey = gr_storey(world, walker->slot);
    if (rise > gr_max(walk->within, storey)) return false;
    if (rise <= storey &&
        gr_flat_distance(position, walk->destination) <= gr_max(walker->body->radius, GR_AT_CORNER))
        return true;
    /* A game that navigates is the judge, unless it has been told and has not reported. */
    if (gr_navigates(world, walker->slot)) return walk->path & GR_PATH_PLANNED && rise <= storey;
    int32_t count;
    const gr_corner *corners = gr_corners(walker, &count);
    bool last_leg =
        count == 1 && !corners->link && !(walk->path & (GR_PATH_SHORT | GR_PATH_CLIPPED));
    if (last_leg) return true;
    grue_question sight = gr_question(world, walker->slot, GRUE_ASK_SIGHT);
    sight.to = walk->destination;
    sight.height = (float)gr_creature_of(world, walker->slot)->height;
    grue_answer answer;
    return gr_ask(walker->lane, walker->slot, walker->mover->id, &sight, &answer) &&
           answer.value > 0;
}

bool gr_is_there(const gr_walker *walker) {
    const gr_walk *walk = walker->walk;
    grue_vec3 position = walker->body->position;
    float distance = gr_flat_distance(position, walk->destination);
    if (distance > walk->within) return false;
    if (walker->grid)
        return distance <= GR_AT_CORNER ||
               gr_in_the_open(walker->world, walker->slot, walk->destination);
    return !walker->world->def.space.ask || nothing_between(walker);
}

/* Whether the game kept it from the progress that it has been told to make. */
static bool is_stalled(const gr_walker *walker, float limit) {
    gr_walk *walk = walker->walk;
    float enough = (float)gr_min(PROGRESS, walk->speed * limit / 8);
    if (gr_distance(walker->body->position, walk->anchor) > enough) {
        walk->anchor = walker->body->position;
        walk->stalled = 0;
        walk->retries = 0;
    } else if (!(walk->path & GR_PATH_HINDERED)) {
        walk->stalled += gr_walk_dt(walker->world);
    }
    return walk->stalled >= limit;
}

/* The timers run while others keep the walker from leaving its trail behind, which stepping to and
 * fro never does. */
static void time_delays(const gr_walker *walker) {
    gr_walk *walk = walker->walk;
    grue_vec3 position = walker->body->position;
    float dt = gr_walk_dt(walker->world), enough = (float)gr_min(0.8, walk->speed / 2);
    float lead = gr_flat_distance(walk->trail, position) * TRAIL_TIME / (TRAIL_TIME + dt);
    lead = (float)gr_min(lead, 1.3F * enough);
    walk->trail = gr_add(position, gr_scale(gr_direction(position, walk->trail), lead));
    float delay = lead >= enough ? -2 * dt : walk->path & GR_PATH_HINDERED ? dt : 0;
    walk->waited = (float)gr_clamp(walk->waited + delay, 0, 60);
    walk->held = (float)gr_clamp(walk->held + (walk->path & GR_PATH_YIELDING ? -dt : delay), 0, 5);
}

static void track_navigation(const gr_walker *walker, float timeout) {
    gr_walk *walk = walker->walk;
    walk->lease -= gr_walk_dt(walker->world);
    if (!is_stalled(walker, timeout) && walk->lease > 0) return;
    gr_walk_end(walker->lane, walker->slot,
                gr_is_there(walker) ? GR_WALK_ARRIVED : GR_WALK_BLOCKED);
}

void gr_track(const gr_walker *walker) {
    gr_walk *walk = walker->walk;
    bool was_moving = gr_has_course(&walker->mover->course) && walk->speed > 0;
    float timeout = (float)gr_seconds(gr_motion_of(walker->world)->settings->move_timeout);
    walk->path &= (uint16_t)~GR_PATH_DRIFTED;
    if (gr_navigates(walker->world, walker->slot)) {
        if (was_moving) track_navigation(walker, timeout);
        return;
    }
    if (gr_is_there(walker)) {
        gr_walk_end(walker->lane, walker->slot, GR_WALK_ARRIVED);
        return;
    }
    if (!was_moving) return;
    if (!(walker->body->flags & GR_DORMANT)) time_delays(walker);
    if (!is_stalled(walker, timeout / TRIES)) return;
    walk->stalled = 0;
    if (++walk->retries < TRIES)
        gr_want_path(walker);
    else
        gr_walk_end(walker->lane, walker->slot, GR_WALK_BLOCKED);
}
