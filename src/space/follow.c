/* Keeps a walker on a path that still leads where it wants to go, and sets its course. */
#include "space/ask.h"
#include "space/links.h"
#include "state/actors.h"

#define REPATH_EVERY (GRUE_SECOND / 4)
#define DRIFT_SHARE 0.1F /* of the distance left, that a destination may move unheeded */
#define OFF_THE_LINE 0.002F
#define LOST 1.0F   /* off the line, where there is no grid to say if that matters */
#define REJOIN 2.0F /* metres along the line */
#define DOOR_REACH 0.3F
#define DOOR_PATIENCE 3.0F /* seconds */
#define LARGEST_HUDDLE 8.0F

static bool can_walk(const gr_walker *walker, grue_vec3 from, grue_vec3 to) {
    if (!walker->grid) return !walker->world->def.space.ask;
    return gr_grid_walkable(walker->grid, from, to, walker->body->radius, gr_path_flags(walker));
}

static bool has_drifted(const gr_walker *walker) {
    const gr_walk *walk = walker->walk;
    float left = gr_flat_distance(walker->body->position, walk->destination);
    return gr_distance(walk->planned, walk->destination) > gr_max(GR_AT_CORNER, DRIFT_SHARE * left);
}

/* ---- When a path no longer serves ---- */

/* Takes the straight line if that is clear, and otherwise joins the queue. */
static void replan(const gr_walker *walker) {
    const gr_walk *walk = walker->walk;
    if (walker->mover->flags & GR_MOVER_WANTS_PATH) return;
    bool first = !(walk->path & GR_PATH_PLANNED);
    if ((first && !walker->grid && walk->options & GR_WALK_STRAIGHT) ||
        can_walk(walker, walker->body->position, walk->destination))
        gr_go_straight(walker);
    else if (first || walker->world->now - walk->asked >= REPATH_EVERY)
        gr_want_path(walker);
}

/* Any change may have opened a shorter way, so it asks again, but stops only if it must. */
static void heed_changes(const gr_walker *walker, grue_vec3 corner) {
    gr_walk *walk = walker->walk;
    if (!walker->grid || walk->revision == (uint32_t)gr_grid_revision(walker->grid)) return;
    if (!can_walk(walker, walk->from, corner)) gr_drop_path(walker);
    replan(walker);
}

/* Whether it has fallen, or been lifted, to another storey than that of its line. */
static bool is_off_its_floor(const gr_walker *walker, grue_vec3 corner) {
    if (!walker->world->def.space.ask) return false;
    float from = walker->walk->from.z, z = walker->body->position.z;
    double nearest = gr_clamp(z, gr_min(from, corner.z), gr_max(from, corner.z));
    return fabs(z - nearest) > gr_storey(walker->world, walker->slot);
}

static void heed_straying(const gr_walker *walker, grue_vec3 corner) {
    gr_walk *walk = walker->walk;
    grue_vec3 position = walker->body->position;
    if (is_off_its_floor(walker, corner)) {
        gr_drop_path(walker);
        return;
    }
    float off = gr_flat_distance(position, gr_nearest_on(walk->from, corner, position));
    walk->path &= (uint16_t)~GR_PATH_ASTRAY;
    if (off <= (walker->grid ? OFF_THE_LINE : walker->body->radius / 4)) return;
    if (can_walk(walker, position, corner)) {
        walk->from = position;
        return;
    }
    walk->path |= GR_PATH_ASTRAY;
    if (walker->grid || off > LOST) replan(walker);
}

/* ---- Corners and doors ---- */

static bool is_done_with(const gr_walker *walker, grue_vec3 corner, const gr_corner *next) {
    const gr_walk *walk = walker->walk;
    grue_vec3 position = walker->body->position;
    float distance = gr_flat_distance(position, corner), radius = walker->body->radius;
    if (distance <= GR_AT_CORNER) return true;
    if (!next) return false;
    if (walker->grid) return distance < 1 + 2 * radius && can_walk(walker, position, next->at);
    /* A game that moves bodies its own way, or a crowd, may carry it past and not through. */
    bool past = gr_dot(gr_sub(position, corner), gr_direction(walk->from, corner)) >= 0;
    float stride = walk->speed * gr_walk_dt(walker->world);
    return distance <= (past ? 2 * radius + stride : walk->held > 0.5F ? 2 * radius : 0);
}

static void pass_corners(const gr_walker *walker) {
    int32_t count;
    const gr_corner *corners = gr_corners(walker, &count);
    int32_t left = count;
    while (left && !corners[left - 1].link &&
           is_done_with(walker, corners[left - 1].at, left > 1 ? &corners[left - 2] : NULL)) {
        left--;
        gr_forget_room(walker->walk);
        walker->walk->from = walker->grid ? walker->body->position : corners[left].at;
    }
    if (left < count) gr_list_resize(&gr_motion_of(walker->world)->corners, walker->slot, left);
    if (left <= 2 && walker->walk->path & GR_PATH_CLIPPED) gr_want_path(walker);
}

static void ask_to_open(const gr_walker *walker, int32_t x, int32_t y) {
    grue_intent *intent = gr_intend(walker->lane, GRUE_INTENT_OPEN, walker->slot);
    if (!intent) return;
    const grue_grid *grid = walker->grid;
    intent->point = (grue_vec3){(float)((x + 0.5) * grid->cell), (float)((y + 0.5) * grid->cell),
                                (float)gr_grid_terrain(grid, x, y)->height};
}

/* Asks once a second, and in the end looks for a way round. */
static void wait_at_door(const gr_walker *walker, int32_t x, int32_t y) {
    gr_walk *walk = walker->walk;
    if (walk->at_door >= DOOR_PATIENCE) {
        walk->path |= GR_PATH_NO_DOORS;
        gr_drop_path(walker);
        gr_want_path(walker);
        return;
    }
    float before = walk->at_door;
    walk->at_door += (float)gr_max(gr_walk_dt(walker->world), 1e-6);
    bool again = floorf(walk->at_door) > floorf(before) && walk->at_door < DOOR_PATIENCE;
    if (before == 0 || again) ask_to_open(walker, x, y);
}

/* Brings the aim back to this side of a shut door. True if the walker stands at that door. */
static bool stops_at_door(const gr_walker *walker) {
    gr_walk *walk = walker->walk;
    const gr_body *body = walker->body;
    int32_t x, y;
    if (walker->grid && walker->grid->has_doors && gr_path_flags(walker) &&
        gr_grid_first_door(walker->grid, body->position, walk->aim, body->radius, &x, &y)) {
        grue_question line = {
            .kind = GRUE_ASK_LINE, .from = body->position, .to = walk->aim, .radius = body->radius};
        grue_answer answer;
        gr_ask(walker->lane, walker->slot, 0, &line, &answer);
        grue_vec3 door = {(float)((x + 0.5) * walker->grid->cell),
                          (float)((y + 0.5) * walker->grid->cell), 0};
        float reach = (float)walker->grid->cell * 0.75F + body->radius + DOOR_REACH;
        bool at_hand = gr_flat_distance(body->position, door) <= reach;
        if (at_hand && gr_flat_distance(body->position, answer.point) <= DOOR_REACH) {
            wait_at_door(walker, x, y);
            return true;
        }
        if (!(walk->path & GR_PATH_ASTRAY)) walk->aim = answer.point;
    }
    walk->at_door = 0;
    return false;
}

/* ---- Arriving ---- */

bool gr_seek_huddle(const gr_walker *walker, gr_nearby *search) {
    const gr_motion *motion = gr_motion_of(walker->world);
    const gr_walk *walk = walker->walk;
    const gr_body *body = walker->body;
    if (walk->path & GR_PATH_ALONE || !(walk->options & GR_WALK_SHARES) ||
        !motion->creatures[body->creature].avoids)
        return false;
    float left = gr_flat_distance(body->position, walk->destination);
    if (left > (walk->waited > 0 ? LARGEST_HUDDLE : 1) + body->radius + motion->widest)
        return false;
    gr_nearby_begin(search, walker->world, walk->destination, left, GR_ALL_FACTIONS);
    return true;
}

/* Whether others already stand on the spot, and the walker has come up against their huddle. */
static bool joins_huddle(const gr_walker *walker) {
    gr_nearby near;
    if (!gr_seek_huddle(walker, &near)) return false;
    const grue_world *world = walker->world;
    const gr_walk *walk = walker->walk;
    const gr_body *body = walker->body;
    float left = gr_flat_distance(body->position, walk->destination);
    bool taken = false, touching = false;
    int32_t count = 0;
    float span = 0;
    for (uint32_t slot; (slot = gr_nearby_next(&near)) != GR_NOBODY;) {
        const gr_body *other = &world->bodies[slot];
        if (slot == walker->slot || !gr_in_the_way(other) || gr_length(other->velocity) > 0.05F)
            continue;
        if (fabsf(other->position.z - body->position.z) > 1) continue;
        float both = body->radius + other->radius;
        taken |= gr_flat_distance(other->position, walk->destination) < both;
        touching |= gr_flat_distance(other->position, body->position) < both * 1.25F;
        span = (float)gr_max(span, both);
        count++;
    }
    return taken && touching && left <= walk->within + span * (0.8F + sqrtf((float)count)) &&
           gr_in_the_open(world, walker->slot, walk->destination);
}

static void reach_end(const gr_walker *walker) {
    const gr_walk *walk = walker->walk;
    if (walk->path & GR_PATH_CLIPPED ||
        gr_distance(walk->planned, walk->destination) > GR_AT_CORNER) {
        gr_drop_path(walker);
        replan(walker);
        gr_set_course(walker); /* a new path is for this destination, so this recurs only once */
    } else {
        gr_walk_end(walker->lane, walker->slot,
                    walk->path & GR_PATH_SHORT ? GR_WALK_UNREACHABLE : GR_WALK_ARRIVED);
    }
}

/* ---- The course ---- */

static void head_for(const gr_walker *walker, grue_vec3 point) {
    grue_vec3 destination = walker->walk->destination;
    grue_vec3 way = gr_direction(walker->body->position, point);
    walker->mover->course = (gr_course){way.x, way.y, destination.x, destination.y};
}

/* So that one long step does not carry it right onto what it only had to come near. */
static grue_vec3 last_aim(const gr_walker *walker, grue_vec3 corner) {
    const gr_walk *walk = walker->walk;
    grue_vec3 position = walker->body->position;
    float spare = 0.9F * walk->within - gr_flat_distance(corner, walk->destination);
    if (walk->path & GR_PATH_DRIFTED || spare < 0.2F ||
        gr_flat_distance(position, corner) < spare + 2 * GR_AT_CORNER)
        return corner;
    return gr_add(corner, gr_scale(gr_direction(corner, position), spare));
}

/* In the game's own space only the path's line is known to be free. */
static grue_vec3 back_on_the_line(const gr_walker *walker) {
    const gr_walk *walk = walker->walk;
    grue_vec3 on = gr_nearest_on(walk->from, walk->aim, walker->body->position);
    float ahead = (float)gr_min(gr_flat_distance(on, walk->aim) / 2, REJOIN);
    /* A corner is where a wall is, so just past one it makes straight for the line. */
    ahead = (float)gr_min(ahead, gr_flat_distance(walk->from, on) / 2 + GR_AT_CORNER);
    return gr_add(on, gr_scale(gr_direction(on, walk->aim), ahead));
}

void gr_set_course(const gr_walker *walker) {
    gr_walk *walk = walker->walk;
    walker->mover->course = (gr_course){0};
    if (!(walk->path & GR_PATH_PLANNED)) return;
    pass_corners(walker);
    int32_t count;
    const gr_corner *corners = gr_corners(walker, &count);
    if (count == 0) {
        reach_end(walker);
        return;
    }
    if (corners[count - 1].link) {
        gr_begin_crossing(walker);
        return;
    }
    walk->aim = count == 1 ? last_aim(walker, corners[0].at) : corners[count - 1].at;
    if (stops_at_door(walker) || gr_flat_distance(walker->body->position, walk->aim) < 1e-4F)
        return;
    bool unsure = !walker->grid && walk->path & GR_PATH_ASTRAY;
    head_for(walker, unsure ? back_on_the_line(walker) : walk->aim);
}

/* For a game that navigates: says when it must be given the destination again. */
static void delegate(const gr_walker *walker, float speed) {
    gr_walk *walk = walker->walk;
    if (speed != walk->speed || has_drifted(walker)) walk->path &= (uint16_t)~GR_PATH_PLANNED;
    walk->speed = speed;
    head_for(walker, walk->destination);
    if (!gr_has_course(&walker->mover->course)) walker->mover->course.x = 1;
    if (walk->path & GR_PATH_PLANNED) return;
    walk->planned = walk->destination;
    /* Time for a way ten times as long as the straight one. */
    double timeout = gr_seconds(gr_motion_of(walker->world)->settings->move_timeout);
    float distance = gr_distance(walker->body->position, walk->destination);
    walk->lease = (float)(10 * (timeout + distance / speed));
}

static double speed_of(const grue_world *world, uint32_t slot, grue_id pace) {
    bool borrows = gr_motion_of(world)->creatures[world->bodies[slot].creature].masters_speed;
    uint32_t master = borrows ? gr_slot(world, world->actors[slot].master) : GR_NOBODY;
    const grue_creature *creature = gr_creature_of(world, master == GR_NOBODY ? slot : master);
    if (pace == GRUE_PACE_SNEAK) return creature->speed.sneak;
    return pace == GRUE_PACE_RUN ? creature->speed.run : creature->speed.walk;
}

bool gr_coasts(const gr_walker *walker) {
    const gr_walk *walk = walker->walk;
    if (!(walker->body->flags & GR_DORMANT) || !walker->grid || walker->world->def.navigates ||
        !gr_has_course(&walker->mover->course))
        return false;
    return (walk->path & ~(GR_PATH_SHORT | GR_PATH_ALONE)) == GR_PATH_PLANNED &&
           walk->revision == (uint32_t)gr_grid_revision(walker->grid) &&
           gr_flat_distance(walker->body->position, walk->aim) > 1 + 2 * walker->body->radius;
}

void gr_keep_to_path(const gr_walker *walker) {
    gr_walk *walk = walker->walk;
    double own_speed = speed_of(walker->world, walker->slot, walk->pace);
    float speed = (float)(own_speed * gr_effect_multipliers(walker->world, walker->slot).speed);
    if (own_speed <= 0) {
        gr_walk_end(walker->lane, walker->slot, GR_WALK_BLOCKED);
    } else if (speed <= 0) {
        walk->speed = 0;
    } else if (gr_navigates(walker->world, walker->slot)) {
        delegate(walker, speed);
    } else if (joins_huddle(walker)) {
        gr_walk_end(walker->lane, walker->slot, GR_WALK_ARRIVED);
    } else {
        walk->speed = speed;
        int32_t count;
        const gr_corner *corners = gr_corners(walker, &count);
        if (count) heed_changes(walker, corners[count - 1].at);
        corners = gr_corners(walker, &count);
        if (count) heed_straying(walker, corners[count - 1].at);
        if (!(walk->path & GR_PATH_PLANNED) || has_drifted(walker)) replan(walker);
        gr_set_course(walker);
    }
}
