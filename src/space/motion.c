/* Starts and ends walks, and turns them into intents. mover.h has the plan of a step. */
#include "space/ask.h"
#include "space/crowd.h"
#include "space/links.h"
#include "space/mend.h"
#include "space/mover.h"

#define FACING_WITHIN 0.1 /* degrees */

static const grue_field setting_fields[] = {
    {"path_budget", GRUE_FIELD_INT, offsetof(gr_motion_settings, path_budget),
     "Search iterations that a step spends on paths, unless someone would stand waiting for 0.4s.",
     "20000", GRUE_UNIT_NONE, 1, 1e9},
    {"move_timeout", GRUE_FIELD_TIME, offsetof(gr_motion_settings, move_timeout),
     "How long a walker may get nowhere before its walk ends as blocked.", "6s", GRUE_UNIT_TIME,
     0.1, 3600},
};
static const grue_type settings_type = {GR_TYPE("motion", gr_motion_settings, setting_fields)};

static const grue_field creature_fields[] = {
    {"avoids", GRUE_FIELD_BOOL, offsetof(gr_motion_creature, avoids),
     "Whether it steers round other bodies as it walks.", "true"},
    {"masters_speed", GRUE_FIELD_BOOL, offsetof(gr_motion_creature, masters_speed),
     "Whether it takes the `speed` of its master's creature while it has a master."},
    {"takes_links", GRUE_FIELD_BOOL, offsetof(gr_motion_creature, takes_links),
     "Whether its paths may use links, such as ladders and jumps. The grid has none.", "true"},
};
static const grue_type creature_type = {GR_TYPE("creature", gr_motion_creature, creature_fields)};

/* ---- Walks ---- */

gr_walker gr_walking(gr_lane *lane, uint32_t slot) { return gr_walker_of(lane, slot); }

uint32_t gr_walk_id(const grue_world *world, uint32_t slot) { return gr_mover_of(world, slot)->id; }

gr_walk_state gr_walk_state_of(const grue_world *world, uint32_t slot) {
    return (gr_walk_state)gr_mover_of(world, slot)->state;
}

static void trace_end(const gr_walker *walker, gr_walk_state state) {
    if (state != GR_WALK_UNREACHABLE && state != GR_WALK_BLOCKED) return;
    grue_trace *trace = gr_trace(walker->lane, GRUE_TRACE_DECISIONS, walker->slot, "blocked", NULL);
    gr_trace_value(trace, "to", gr_point(walker->walk->destination));
    gr_trace_text(trace, "why", state == GR_WALK_BLOCKED ? "stuck" : "no path");
}

void gr_walk_end(gr_lane *lane, uint32_t slot, gr_walk_state state) {
    gr_walker walker = gr_walker_of(lane, slot);
    if (state == GR_WALK_BLOCKED) gr_end_crossing(&walker);
    if (!walker.walk) return;
    trace_end(&walker, state);
    gr_drop_path(&walker);
    gr_list_resize(&gr_motion_of(lane->world)->walks, slot, 0);
    walker.mover->flags &= (uint8_t) ~(GR_MOVER_WALKING | GR_MOVER_WANTS_PATH);
    walker.mover->state = (uint8_t)state;
    walker.mover->course = (gr_course){0};
    gr_wake(lane->world, slot);
}

void gr_move_stop(gr_lane *lane, uint32_t slot) { gr_walk_end(lane, slot, GR_WALK_NONE); }

uint32_t gr_walk_start(gr_lane *lane, uint32_t slot, const gr_walk_def *def) {
    gr_mover *mover = gr_mover_of(lane->world, slot);
    mover->id = mover->id == UINT32_MAX ? 1 : mover->id + 1;
    gr_list_resize(&gr_motion_of(lane->world)->walks, slot, 1);
    gr_walker walker = gr_walker_of(lane, slot);
    if (!walker.walk) {
        lane->failed = true;
        mover->state = GR_WALK_BLOCKED;
        return mover->id;
    }
    *walker.walk = (gr_walk){.toward = def->toward,
                             .destination = def->destination,
                             .anchor = walker.body->position,
                             .within = (float)gr_max(def->within, GR_AT_CORNER),
                             .trail = walker.body->position,
                             .pace = def->pace,
                             .options = (uint8_t)def->options};
    gr_drop_path(&walker);
    mover->flags = (mover->flags & (uint8_t)~GR_MOVER_WANTS_PATH) | GR_MOVER_WALKING;
    mover->state = GR_WALK_UNDER_WAY;
    gr_roll_add(&gr_motion_of(lane->world)->busy, slot);
    mover->course = (gr_course){0};
    if (!gr_valid_point(def->destination))
        gr_walk_end(lane, slot, GR_WALK_UNREACHABLE);
    else if (gr_is_there(&walker))
        gr_walk_end(lane, slot, GR_WALK_ARRIVED);
    return mover->id;
}

void gr_walk_steer(gr_lane *lane, uint32_t slot, grue_vec3 destination, grue_id pace) {
    gr_walk *walk = gr_walker_of(lane, slot).walk;
    if (!walk || !gr_valid_point(destination)) return;
    if (gr_distance(walk->destination, destination) > 0) walk->path |= GR_PATH_DRIFTED;
    walk->destination = destination;
    walk->pace = pace;
}

int32_t gr_walk_path(const grue_world *world, uint32_t slot, grue_vec3 *corners, int32_t capacity) {
    const gr_motion *motion = gr_motion_of(world);
    int32_t walks, count;
    const gr_walk *walk = gr_list(&motion->walks, slot, &walks);
    const gr_corner *kept = gr_list(&motion->corners, slot, &count);
    if (!walk) return 0;
    for (int32_t i = 0; i < count && i < capacity; i++) corners[i] = kept[count - 1 - i].at;
    if (!(walk->path & GR_PATH_CLIPPED) && !gr_navigates(world, slot)) return count;
    if (count < capacity) corners[count] = walk->destination;
    return count + 1;
}

void gr_motion_lock(gr_lane *lane, uint32_t slot, uint32_t locks) {
    gr_mover_of(lane->world, slot)->locks = (uint8_t)locks;
}

/* ---- Facing ---- */

void gr_face(gr_lane *lane, uint32_t slot, float degrees) {
    if (!isfinite(degrees)) return;
    gr_mover *mover = gr_mover_of(lane->world, slot);
    mover->facing = (float)grue_wrap_angle(degrees);
    mover->flags |= GR_MOVER_HOLDS;
    gr_roll_add(&gr_motion_of(lane->world)->busy, slot);
}

void gr_face_release(gr_lane *lane, uint32_t slot) {
    gr_mover *mover = gr_mover_of(lane->world, slot);
    mover->facing = 0;
    mover->flags &= (uint8_t) ~(GR_MOVER_HOLDS | GR_MOVER_TURNING);
}

bool gr_faces(const grue_world *world, uint32_t slot, float degrees) {
    return fabs(grue_wrap_angle((double)degrees - world->bodies[slot].facing)) <= FACING_WITHIN;
}

/* ---- Intents ---- */

static bool is_free_to(const gr_walker *walker, uint32_t lock) {
    const gr_body *body = walker->body;
    return gr_afoot(body) && !(body->flags & (GR_DEAD | GR_DISABLED)) &&
           !(walker->mover->locks & lock);
}

/* True only if it does, and spares most walkers an exact arctangent. This one errs by 0.005deg. */
static bool plainly_faces(const gr_body *body, const gr_course *way) {
    float across = fabsf(way->x), up = fabsf(way->y);
    float ratio = (up < across ? up : across) / (up < across ? across : up), x = ratio * ratio;
    float angle = ratio * (57.2507F + x * (-18.4019F + x * (8.3803F - x * 2.2338F)));
    angle = 45 - copysignf(45 - angle, across - up);
    angle = copysignf(90 - copysignf(90 - angle, way->x), way->y);
    return fabsf(angle - body->facing) < FACING_WITHIN - 0.02;
}

static void issue_face(const gr_walker *walker) {
    gr_mover *mover = walker->mover;
    float angle = mover->facing;
    if (!is_free_to(walker, GRUE_LOCK_TURN)) return;
    if (!(mover->flags & GR_MOVER_HOLDS)) {
        if (!gr_has_course(&mover->course) || walker->world->def.navigates) return;
        if (plainly_faces(walker->body, &mover->course)) return;
        angle = (float)grue_atan2(mover->course.y, mover->course.x);
    }
    float rate = (float)gr_creature_of(walker->world, walker->slot)->turning;
    if (gr_faces(walker->world, walker->slot, angle)) return;
    grue_intent *intent = gr_intend(walker->lane, GRUE_INTENT_FACE, walker->slot);
    if (!intent) return;
    intent->angle = angle;
    intent->speed = rate;
    if (mover->flags & GR_MOVER_HOLDS) mover->flags |= GR_MOVER_TURNING;
}

static void issue_stop(const gr_walker *walker) {
    if (!(walker->mover->flags & GR_MOVER_MOVING)) return;
    if (!(walker->body->flags & GR_ABSENT)) {
        grue_intent *intent = gr_intend(walker->lane, GRUE_INTENT_MOVE, walker->slot);
        if (!intent) return;
        intent->id = walker->mover->id;
        intent->point = intent->destination = walker->body->position;
    }
    walker->mover->flags &= (uint8_t)~GR_MOVER_MOVING;
}

static void issue_move(const gr_walker *walker, gr_outlook *outlook) {
    gr_walk *walk = walker->walk;
    bool navigates = walker->world->def.navigates;
    if (navigates && walk->path & GR_PATH_PLANNED) return;
    gr_stride stride =
        navigates ? (gr_stride){.point = walk->destination} : gr_avoid(walker, outlook);
    grue_intent *intent = gr_intend(walker->lane, GRUE_INTENT_MOVE, walker->slot);
    if (!intent) return;
    intent->id = walker->mover->id;
    intent->velocity = stride.velocity;
    intent->point = stride.point;
    intent->destination = walk->destination;
    intent->speed = walk->speed;
    intent->name = walk->pace;
    intent->amount = walk->within;
    walker->mover->flags |= GR_MOVER_MOVING;
    if (navigates) walk->path |= GR_PATH_PLANNED;
}

/* ---- The module ---- */

static void begin(gr_lane *lane) {
    gr_motion *motion = gr_motion_of(lane->world);
    gr_roll_cover(&motion->busy, lane);
    gr_roll_cover(&motion->wanting, lane);
}

enum { BATCH = 20, STRIDE_PART = offsetof(gr_walk, room) };

/* `size` is how much of its walk is wanted. */
static void send_for(const gr_walker *walker, size_t size) {
    gr_prefetch_bytes(walker->mover, sizeof(gr_mover));
    gr_prefetch_bytes(walker->body, offsetof(gr_body, velocity));
    if (walker->walk) gr_prefetch_bytes(walker->walk, size);
}

/* Those with anything to do. The feed falls short after an idle lane, so the first batch is sent
 * for here, and the caller keeps a batch ahead. */
static int32_t list_busy(gr_lane *lane, gr_walker walkers[GR_LANE_SLOTS], size_t part) {
    int32_t count = 0;
    GR_EACH_ON_ROLL(&gr_motion_of(lane->world)->busy, lane, slot) {
        walkers[count] = gr_walker_of(lane, slot);
        if (count < BATCH) send_for(&walkers[count], part);
        count++;
    }
    return count;
}

static void watch(const gr_walker *walker) {
    gr_mover *mover = walker->mover;
    if (!mover->flags) gr_roll_drop(&gr_motion_of(walker->world)->busy, walker->slot);
    if (mover->flags & GR_MOVER_TURNING && gr_faces(walker->world, walker->slot, mover->facing)) {
        mover->flags &= (uint8_t)~GR_MOVER_TURNING;
        gr_wake(walker->world, walker->slot);
    }
    if (mover->flags & GR_MOVER_CROSSING && gr_track_crossing(walker)) return;
    if (!(mover->flags & GR_MOVER_WALKING)) return;
    if (walker->body->flags & GR_DEAD)
        gr_walk_end(walker->lane, walker->slot, GR_WALK_BLOCKED);
    else if (gr_afoot(walker->body))
        gr_track(walker);
}

/* True if it will look for a huddle, with that search. */
static bool send_for_path(const gr_walker *walker, gr_nearby *huddle) {
    int32_t count;
    GR_PREFETCH(gr_corners(walker, &count));
    GR_PREFETCH(&walker->world->actors[walker->slot].master);
    gr_grid_prefetch(walker->grid, GR_PLANE_BLOCKED, walker->body->position, 4);
    if (!gr_seek_huddle(walker, huddle)) return false;
    gr_nearby_prefetch_buckets(huddle);
    return true;
}

/* Before the minds think, so that they hear of an arrival in the step that it happens. */
static void sense(gr_lane *lane) {
    gr_walker walkers[GR_LANE_SLOTS];
    gr_nearby huddles[BATCH];
    int32_t count = list_busy(lane, walkers, sizeof(gr_walk)), sought = 0;
    for (int32_t i = 0; i < count; i++) {
        const gr_walker *next = &walkers[i];
        if (i + BATCH < count) send_for(next + BATCH, sizeof(gr_walk));
        /* What `decide` will need is sent for too, the index in two stages. */
        while (i % BATCH == 0 && sought > 0) gr_nearby_prefetch_entries(&huddles[--sought]);
        if (next->walk && !gr_coasts(next)) sought += send_for_path(next, &huddles[sought]);
        gr_feed_on(&lane->feed);
        watch(next);
    }
    while (sought > 0) gr_nearby_prefetch_entries(&huddles[--sought]);
}

static void decide(gr_lane *lane) {
    GR_EACH_ON_ROLL(&gr_motion_of(lane->world)->busy, lane, slot) {
        uint8_t flags = gr_mover_of(lane->world, slot)->flags;
        if (!(flags & GR_MOVER_WALKING) || flags & GR_MOVER_CROSSING) continue;
        gr_feed_on(&lane->feed);
        gr_walker walker = gr_walker_of(lane, slot);
        bool free = is_free_to(&walker, GRUE_LOCK_MOVE);
        if (free && gr_coasts(&walker)) continue;
        walker.mover->course = (gr_course){0};
        if (free) {
            gr_keep_to_path(&walker);
        } else if (walker.walk) {
            walker.walk->speed = 0;
            walker.mover->flags &= (uint8_t)~GR_MOVER_WANTS_PATH;
        }
    }
}

static void issue(const gr_walker *walker, gr_outlook *outlook) {
    bool free = is_free_to(walker, GRUE_LOCK_MOVE);
    if (free && walker->mover->flags & GR_MOVER_CROSSING) {
        gr_issue_crossing(walker);
    } else if (free && walker->walk && gr_has_course(&walker->mover->course)) {
        issue_move(walker, outlook);
    } else {
        issue_stop(walker);
        /* A game that navigates is given the destination again when the walk goes on. */
        if (walker->walk && walker->world->def.navigates) walker->walk->path = 0;
    }
    issue_face(walker);
}

/* A walker of the next lane, from `slot` on. No walk begins or ends while lanes move. */
static uint32_t send_for_next(gr_lane *lane, uint32_t slot) {
    uint32_t end = lane->end + GR_LANE_SLOTS < lane->world->slots ? lane->end + GR_LANE_SLOTS
                                                                  : lane->world->slots;
    slot = gr_roll_next(&gr_motion_of(lane->world)->busy, slot, end);
    if (slot >= end) return end;
    gr_walker walker = gr_walker_of(lane, slot);
    send_for(&walker, STRIDE_PART);
    return slot + 1;
}

static void move(gr_lane *lane) {
    gr_walker walkers[GR_LANE_SLOTS];
    gr_outlook outlooks[GR_OUTLOOKS];
    bool looks_ahead = gr_looks_ahead(lane);
    uint32_t beyond = lane->end;
    if (looks_ahead) gr_send_for_next_lists(lane, &gr_motion_of(lane->world)->walks);
    int32_t count = list_busy(lane, walkers, STRIDE_PART);
    for (int32_t i = 0; i < count; i++) {
        if (i + BATCH < count)
            send_for(&walkers[i + BATCH], STRIDE_PART);
        else if (looks_ahead)
            beyond = send_for_next(lane, beyond);
        issue(&walkers[i], gr_look_about(walkers, count, i, outlooks));
    }
}

/* Across a reset the id counts on, so that a late report cannot end a new walk, and the game is
 * still told to stop. */
static void removed(gr_lane *lane, uint32_t slot) {
    gr_mover *mover = gr_mover_of(lane->world, slot);
    *mover = (gr_mover){.id = mover->id, .flags = mover->flags & GR_MOVER_MOVING};
}

static grue_status describe(grue_schema *schema) {
    grue_status status = grue_schema_add_fields(schema, "", &settings_type);
    return status ? status : grue_schema_add_fields(schema, "creatures", &creature_type);
}

static grue_status bind(grue_world *world) {
    gr_motion *motion = gr_motion_of(world);
    motion->settings = grue_pack_part(world->pack, "", &settings_type);
    motion->creatures = grue_pack_part(world->pack, "creatures", &creature_type);
    motion->widest = 0;
    motion->busy.words.count = motion->wanting.words.count = 0;
    for (int32_t i = 0; i < world->sections.creature_count; i++)
        motion->widest = (float)gr_max(motion->widest, world->sections.creatures[i].radius);
    return GRUE_OK;
}

static void release(grue_world *world) {
    gr_motion *motion = gr_motion_of(world);
    gr_array *arrays[] = {&motion->busy.words, &motion->wanting.words, &motion->requests,
                          &motion->picked};
    for (int32_t i = 0; i < GR_COUNT(arrays); i++) gr_array_free(gr_allocator(world), arrays[i]);
}

static const gr_column mover_columns[] = {
    GR_COLUMN(gr_mover, course.x, GR_F32),    GR_COLUMN(gr_mover, course.y, GR_F32),
    GR_COLUMN(gr_mover, course.to_x, GR_F32), GR_COLUMN(gr_mover, course.to_y, GR_F32),
    GR_COLUMN(gr_mover, facing, GR_F32),      GR_COLUMN(gr_mover, id, GR_U32),
    GR_COLUMN(gr_mover, flags, GR_U8),        GR_COLUMN(gr_mover, locks, GR_U8),
    GR_COLUMN(gr_mover, state, GR_U8),
};
static const gr_column walk_columns[] = {
    GR_COLUMN(gr_walk, toward, GR_ACTOR),       GR_COLUMN(gr_walk, asked, GR_U64),
    GR_COLUMN(gr_walk, destination, GR_VEC3),   GR_COLUMN(gr_walk, planned, GR_VEC3),
    GR_COLUMN(gr_walk, from, GR_VEC3),          GR_COLUMN(gr_walk, aim, GR_VEC3),
    GR_COLUMN(gr_walk, anchor, GR_VEC3),        GR_COLUMN(gr_walk, room, GR_F32, NULL, 3),
    GR_COLUMN(gr_walk, within, GR_F32),         GR_COLUMN(gr_walk, speed, GR_F32),
    GR_COLUMN(gr_walk, held, GR_F32),           GR_COLUMN(gr_walk, waited, GR_F32),
    GR_COLUMN(gr_walk, stalled, GR_F32),        GR_COLUMN(gr_walk, at_door, GR_F32),
    GR_COLUMN(gr_walk, lease, GR_F32),          GR_COLUMN(gr_walk, revision, GR_U32),
    GR_COLUMN(gr_walk, pace, GR_NAME, "paces"), GR_COLUMN(gr_walk, options, GR_U8),
    GR_COLUMN(gr_walk, path, GR_U16),           GR_COLUMN(gr_walk, trail, GR_VEC3),
    GR_COLUMN(gr_walk, retries, GR_U8),         GR_COLUMN(gr_walk, side, GR_U8),
};
static const gr_column corner_columns[] = {GR_COLUMN(gr_corner, at, GR_VEC3),
                                           GR_COLUMN(gr_corner, link, GR_U32)};
static const gr_column crossing_columns[] = {
    GR_COLUMN(gr_crossing, from, GR_VEC3),          GR_COLUMN(gr_crossing, to, GR_VEC3),
    GR_COLUMN(gr_crossing, anchor, GR_VEC3),        GR_COLUMN(gr_crossing, link, GR_U32),
    GR_COLUMN(gr_crossing, pace, GR_NAME, "paces"), GR_COLUMN(gr_crossing, speed, GR_F32),
    GR_COLUMN(gr_crossing, stalled, GR_F32),
};
static const gr_column queue_columns[] = {GR_COLUMN(gr_path_queue, next, GR_U32)};

static const gr_table_def tables[] = {
    GR_HOT_TABLE(gr_motion, movers, gr_mover, mover_columns, true, GR_THINKING),
    GR_TABLE(gr_motion, walks, GR_LISTS, gr_walk, walk_columns),
    GR_TABLE(gr_motion, corners, GR_LISTS, gr_corner, corner_columns),
    GR_TABLE(gr_motion, crossings, GR_LISTS, gr_crossing, crossing_columns),
    GR_TABLE(gr_motion, path_queue, GR_SINGLE, gr_path_queue, queue_columns),
};

const gr_module gr_motion_module = {
    .size = sizeof(gr_motion),
    .tables = tables,
    .table_count = GR_COUNT(tables),
    .describe = describe,
    .bind = bind,
    .release = release,
    .removed = removed,
    .begin = begin,
    .sense = sense,
    .decide = decide,
    .settle = gr_serve_paths,
    .move = move,
    .check = gr_check_motion,
};
