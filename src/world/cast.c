/* Edits to `actors` and `marks`, and to a creature's brain or faction, which the world copied when
 * it made them. Only what the edit changed is applied: a mark that was picked up stays gone. */
#include "state/marks.h"
#include "state/roster.h"
#include "world/annex.h"

#include <string.h>

typedef struct placed_actor {
    grue_id name;
    grue_actor actor; /* nobody if it has left */
    grue_id creature, brain, faction, route, group, master;
    grue_vec3 at;
    float facing;
} placed_actor;

typedef struct placed_mark {
    grue_id name;
    uint64_t mark; /* 0 if it has been taken */
} placed_mark;

typedef struct creature_used {
    grue_id creature, brain, faction;
} creature_used;

static const gr_column actor_columns[] = {
    GR_COLUMN(placed_actor, name, GR_NAME, "actors"),
    GR_COLUMN(placed_actor, actor, GR_ACTOR),
    GR_COLUMN(placed_actor, creature, GR_NAME, "creatures"),
    GR_COLUMN(placed_actor, brain, GR_NAME, "brains"),
    GR_COLUMN(placed_actor, faction, GR_NAME, "factions"),
    GR_COLUMN(placed_actor, route, GR_NAME, "routes"),
    GR_COLUMN(placed_actor, group, GR_NAME, "groups"),
    GR_COLUMN(placed_actor, master, GR_NAME, "actors"),
    GR_COLUMN(placed_actor, at, GR_VEC3),
    GR_COLUMN(placed_actor, facing, GR_F32),
};
static const gr_column mark_columns[] = {GR_COLUMN(placed_mark, name, GR_NAME, "marks"),
                                         GR_COLUMN(placed_mark, mark, GR_U64)};
static const gr_column creature_columns[] = {
    GR_COLUMN(creature_used, creature, GR_KEY, "creatures"),
    GR_COLUMN(creature_used, brain, GR_NAME, "brains"),
    GR_COLUMN(creature_used, faction, GR_NAME, "factions"),
};

const gr_table_def gr_placed_actors_table =
    GR_TABLE(gr_annex, placed_actors, GR_ROWS, placed_actor, actor_columns);
const gr_table_def gr_placed_marks_table =
    GR_TABLE(gr_annex, placed_marks, GR_ROWS, placed_mark, mark_columns);
const gr_table_def gr_creatures_used_table =
    GR_TABLE(gr_annex, creatures_used, GR_ROWS, creature_used, creature_columns);

/* ---- What the content says now ---- */

static placed_actor placed(const grue_world *world, grue_id name) {
    const gr_placement *def = &world->sections.placements[name];
    const grue_creature *creature = &world->sections.creatures[def->creature];
    grue_id own_brain = def->player ? GRUE_NONE : creature->brain;
    return (placed_actor){.name = name,
                          .creature = def->creature,
                          .brain = def->brain == GRUE_NONE ? own_brain : def->brain,
                          .faction = def->faction == GRUE_NONE ? creature->faction : def->faction,
                          .route = def->route,
                          .group = def->group,
                          .master = def->master,
                          .at = gr_on_the_floor(world->pack, def->at),
                          .facing = (float)grue_wrap_angle((float)def->facing)};
}

static uint32_t slot_of(const grue_world *world, grue_id name) {
    if (name == GRUE_NONE) return GR_NOBODY;
    uint32_t slot = gr_actor_named(world, grue_pack_name(world->pack, "actors", name));
    return slot != GR_NOBODY && world->actors[slot].placement == name ? slot : GR_NOBODY;
}

static bool keep_creatures(gr_annex *annex, const grue_world *world) {
    bool *kept = gr_alloc(gr_allocator(world), (size_t)world->sections.creature_count, 1);
    bool fine = kept != NULL;
    GR_EACH_SLOT(world, slot) {
        grue_id id = world->bodies[slot].creature;
        if (!fine || kept[id]) continue;
        const grue_creature *def = &world->sections.creatures[id];
        creature_used *row = gr_rows_add(&annex->creatures_used);
        if (row) *row = (creature_used){id, def->brain, def->faction};
        fine = kept[id] = row != NULL;
    }
    gr_free(gr_allocator(world), kept);
    return fine;
}

bool gr_annex_keep_cast(gr_annex *annex, const grue_world *world) {
    for (grue_id name = 0; name < world->sections.placement_count; name++) {
        placed_actor *row = gr_rows_add(&annex->placed_actors);
        if (!row) return false;
        *row = placed(world, name);
        row->actor = gr_handle(world, slot_of(world, name));
    }
    for (grue_id name = 0; name < world->sections.mark_count; name++) {
        placed_mark *row = gr_rows_add(&annex->placed_marks);
        if (!row) return false;
        row->name = name;
    }
    int32_t count = 0;
    const gr_mark *marks = gr_marks(world, &count);
    for (int32_t i = 0; i < count; i++)
        if (marks[i].name != GRUE_NONE)
            GR_ROW(&annex->placed_marks, placed_mark, marks[i].name)->mark = marks[i].id;
    return keep_creatures(annex, world);
}

/* ---- Names that have become one ---- */

enum { LOST_MASTER = -2 }; /* unlike any that content can give, so that one is given anew */

typedef struct claim {
    grue_id *name;   /* of the row that keeps it: the first that is still in the world */
    uint64_t bearer; /* that row's mark or actor; 0 if it has gone */
} claim;

static void contest(claim *claims, grue_id *name, uint64_t bearer) {
    if (*name == GRUE_NONE) return;
    claim *best = &claims[*name];
    grue_id *loser = name;
    if (!best->name || (bearer && !best->bearer)) {
        loser = best->name;
        *best = (claim){name, bearer};
    }
    if (loser) *loser = GRUE_NONE;
}

static uint64_t bearer_of(grue_actor actor) {
    return actor.generation ? actor.slot + UINT64_C(1) : 0;
}

/* Whether the master that it was given, and still has, is one who loses the name. */
static bool serves_a_loser(const grue_world *world, const placed_actor *row, const claim *claims) {
    uint32_t slot = gr_slot(world, row->actor);
    uint32_t master = slot == GR_NOBODY ? GR_NOBODY : gr_slot(world, world->actors[slot].master);
    return master != GR_NOBODY && row->master != GRUE_NONE &&
           world->actors[master].placement == row->master &&
           claims[row->master].bearer != bearer_of(gr_handle(world, master));
}

bool gr_merge_cast(gr_annex *annex, const grue_world *world) {
    size_t mark_count = (size_t)world->sections.mark_count;
    claim *marks = gr_alloc(gr_allocator(world),
                            mark_count + (size_t)world->sections.placement_count, sizeof *marks);
    if (!marks) return false;
    for (int32_t i = 0; i < annex->placed_marks.rows.count; i++) {
        placed_mark *row = GR_ROW(&annex->placed_marks, placed_mark, i);
        contest(marks, &row->name, row->mark);
    }
    claim *actors = marks + mark_count;
    placed_actor *rows = annex->placed_actors.rows.items;
    int32_t count = annex->placed_actors.rows.count;
    for (int32_t i = 0; i < count; i++) contest(actors, &rows[i].name, bearer_of(rows[i].actor));
    for (int32_t i = 0; i < count; i++)
        if (serves_a_loser(world, &rows[i], actors)) rows[i].master = LOST_MASTER;
    gr_free(gr_allocator(world), marks);
    return true;
}

/* ---- Defaults ---- */

static void follow(grue_id *held, grue_id before, grue_id after) {
    if (*held == before) *held = after;
}

static void follow_creature(grue_world *world, const creature_used *was) {
    const grue_creature *def = &world->sections.creatures[was->creature];
    if (def->brain == was->brain && def->faction == was->faction) return;
    GR_EACH_SLOT(world, slot) {
        gr_body *body = &world->bodies[slot];
        gr_actor *actor = &world->actors[slot];
        if (body->creature != was->creature) continue;
        const gr_placement *own =
            actor->placement == GRUE_NONE ? NULL : &world->sections.placements[actor->placement];
        if (!(body->flags & GR_PLAYER) && (!own || own->brain == GRUE_NONE))
            follow(&actor->brain, was->brain, def->brain);
        if (!own || own->faction == GRUE_NONE) follow(&body->faction, was->faction, def->faction);
    }
}

/* It goes to the back of the new group's queues for roles. */
static void join_last(grue_world *world, uint32_t slot, grue_id group) {
    const gr_table *tickets = gr_table_named(world, "role_tickets");
    world->actors[slot].group = group;
    for (int32_t i = 0; i < gr_list_count(tickets, slot); i++)
        GR_CELL(uint64_t, tickets, slot, i, "number") = ++gr_clock_of(world)->serial;
}

static void follow_placement(gr_audit *audit, const placed_actor *was, uint32_t slot) {
    grue_world *world = audit->world;
    gr_actor *actor = &world->actors[slot];
    placed_actor now = placed(world, was->name);
    follow(&actor->brain, was->brain, now.brain);
    follow(&world->bodies[slot].faction, was->faction, now.faction);
    follow(&actor->route, was->route, now.route);
    if (actor->group == was->group && was->group != now.group) join_last(world, slot, now.group);
    world->bodies[slot].flags &= ~(uint32_t)GR_PLAYER;
    if (world->sections.placements[was->name].player) world->bodies[slot].flags |= GR_PLAYER;
    if (gr_distance(was->at, now.at) == 0 && was->facing == now.facing) return;
    actor->home = now.at;
    actor->home_facing = now.facing;
    gr_note(audit, slot, "actor-moved", "its home has moved; its body stays where it is");
}

void gr_follow_defaults(const gr_annex *annex, gr_audit *audit) {
    grue_world *world = audit->world;
    for (int32_t i = 0; i < annex->creatures_used.rows.count; i++)
        follow_creature(world, GR_ROW(&annex->creatures_used, creature_used, i));
    for (int32_t i = 0; i < annex->placed_actors.rows.count; i++) {
        const placed_actor *was = GR_ROW(&annex->placed_actors, placed_actor, i);
        uint32_t slot = gr_slot(world, was->actor);
        if (slot != GR_NOBODY && was->name != GRUE_NONE) follow_placement(audit, was, slot);
    }
}

/* ---- Marks ---- */

static void place_mark(gr_audit *audit, grue_id name, gr_mark *mark) {
    const grue_world *world = audit->world;
    const gr_mark_def *def = &world->sections.marks[name];
    grue_vec3 at = gr_on_the_floor(world->pack, def->at);
    if (!mark) {
        mark = gr_mark_create(audit->lane, def->kind, at, 0);
        gr_note(audit, GR_NOBODY, "mark-added", "the mark '%s' is new",
                grue_pack_name(world->pack, "marks", name));
    }
    if (!mark) return;
    mark->name = name;
    mark->kind = def->kind;
    mark->at = at;
    mark->facing = (float)def->facing;
}

static void follow_marks(const gr_annex *annex, gr_audit *audit, bool *known) {
    for (int32_t i = 0; i < annex->placed_marks.rows.count; i++) {
        const placed_mark *was = GR_ROW(&annex->placed_marks, placed_mark, i);
        gr_mark *mark = gr_mark_find(audit->world, was->mark);
        if (was->name == GRUE_NONE) {
            (void)gr_mark_destroy(audit->lane, was->mark);
            continue;
        }
        /* One that has lost its row with its old kind is placed again. */
        known[was->name] = mark || !was->mark;
        if (mark) place_mark(audit, was->name, mark);
    }
    for (grue_id name = 0; name < audit->world->sections.mark_count; name++)
        if (!known[name]) place_mark(audit, name, NULL);
}

/* ---- Actors ---- */

static void rename_actor(gr_lane *lane, uint32_t slot, const char *name) {
    grue_world *world = lane->world;
    if (gr_actor_named(world, name) != GR_NOBODY || strlen(name) > GRUE_MAX_NAME) return;
    gr_drop_actor_name(world, slot);
    gr_table_wipe(&gr_roster_of(world)->names, slot);
    lane->failed |= !gr_give_actor_name(world, slot, name);
}

static void dismiss(gr_audit *audit, grue_actor actor) {
    uint32_t slot = gr_slot(audit->world, actor);
    if (slot == GR_NOBODY) return;
    gr_note(audit, slot, "actor-removed", "it is no longer in `actors`, so it has left");
    gr_announce_despawn(audit->lane, slot);
    gr_actor_destroy(audit->lane, slot);
}

/* Returns whether the entry needs no new actor. */
static bool follow_actor(gr_audit *audit, const placed_actor *was) {
    grue_world *world = audit->world;
    uint32_t slot = gr_slot(world, was->actor);
    if (slot == GR_NOBODY) return !was->actor.generation;
    rename_actor(audit->lane, slot, grue_pack_name(world->pack, "actors", was->name));
    grue_id creature = world->sections.placements[was->name].creature;
    if (creature == was->creature || creature == world->bodies[slot].creature) return true;
    gr_note(audit, slot, "actor-replaced", "it is now a '%s', and starts anew",
            grue_pack_name(world->pack, "creatures", creature));
    grue_id brain = world->actors[slot].brain;
    gr_actor_reset(audit->lane, slot, creature);
    world->actors[slot].brain = brain;
    gr_announce_spawn(audit->lane, slot, GRUE_NONE);
    return true;
}

static void add_actor(gr_audit *audit, grue_id name) {
    const grue_world *world = audit->world;
    const gr_placement *entry = &world->sections.placements[name];
    placed_actor now = placed(world, name);
    grue_actor_def def = {.creature = now.creature,
                          .name = grue_pack_name(world->pack, "actors", name),
                          .position = now.at,
                          .facing = now.facing,
                          .hp = entry->hp.type ? entry->hp.number : -1,
                          .player = entry->player,
                          .brain = now.brain,
                          .faction = now.faction,
                          .route = now.route,
                          .group = now.group,
                          .placement = name};
    uint32_t slot = 0;
    grue_status status = gr_actor_create(audit->lane, &def, 0, &slot);
    audit->lane->failed |= status == GRUE_ERROR_MEMORY;
    if (!status) gr_note(audit, slot, "actor-added", "it is new in `actors`, so it has arrived");
}

static void follow_master(gr_lane *lane, grue_id name) {
    const grue_world *world = lane->world;
    uint32_t slot = slot_of(world, name);
    uint32_t master = slot_of(world, world->sections.placements[name].master);
    if (slot != GR_NOBODY) gr_set_master(lane, slot, gr_handle(world, master));
}

static void follow_actors(const gr_annex *annex, gr_audit *audit, bool *known) {
    const grue_world *world = audit->world;
    const placed_actor *rows = annex->placed_actors.rows.items;
    int32_t count = annex->placed_actors.rows.count;
    /* Those who leave go first, as another may be taking the name. */
    for (int32_t i = 0; i < count && !audit->lane->failed; i++)
        if (rows[i].name == GRUE_NONE) dismiss(audit, rows[i].actor);
    for (int32_t i = 0; i < count && !audit->lane->failed; i++)
        if (rows[i].name != GRUE_NONE && follow_actor(audit, &rows[i])) known[rows[i].name] = true;
    if (audit->lane->failed) return;
    for (grue_id name = 0; world->populated && name < world->sections.placement_count; name++)
        if (!known[name]) add_actor(audit, name);
    for (int32_t i = 0; i < count; i++)
        if (rows[i].name != GRUE_NONE &&
            rows[i].master != world->sections.placements[rows[i].name].master)
            follow_master(audit->lane, rows[i].name);
    for (grue_id name = 0; name < world->sections.placement_count; name++) {
        if (known[name] || slot_of(world, name) == GR_NOBODY) continue;
        follow_master(audit->lane, name);
        gr_announce_spawn(audit->lane, slot_of(world, name), GRUE_NONE);
    }
}

void gr_follow_cast(const gr_annex *annex, gr_audit *audit) {
    const grue_world *world = audit->world;
    size_t marks = (size_t)world->sections.mark_count;
    bool *known = gr_alloc(gr_allocator(world), marks + (size_t)world->sections.placement_count, 1);
    audit->lane->failed |= !known;
    if (!known) return;
    follow_marks(annex, audit, known);
    follow_actors(annex, audit, known + marks);
    gr_free(gr_allocator(world), known);
}
