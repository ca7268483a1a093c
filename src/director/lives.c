/* From death to return: corpses, remains, respawning, morphing and rest. Deaths and verbs only
 * write an actor's fate, and the settle phase carries it out. So a mind always gets to think about
 * its own death, and is never reset while it is thinking. */
#include "director/regions.h"
#include "mind/think.h"
#include "sense/beliefs.h"
#include "state/marks.h"

/* A mark that the dead left. They are kept oldest first. */
typedef struct remains {
    uint64_t mark;
    grue_time since;
} remains;

/* ---- What content says of an actor ---- */

static grue_id first_creature(const grue_world *world, uint32_t slot) {
    grue_id first = gr_life_of(world, slot)->creature;
    return first == GRUE_NONE ? world->bodies[slot].creature : first;
}

/* Read afresh each time, so that it follows a reload. */
static grue_id written_brain(const grue_world *world, uint32_t slot) {
    const gr_spawner *spawner = gr_spawner_of(world, slot);
    grue_id placement = world->actors[slot].placement;
    grue_id brain = spawner ? spawner->brain : GRUE_NONE;
    if (placement != GRUE_NONE) brain = world->sections.placements[placement].brain;
    if (brain != GRUE_NONE || world->bodies[slot].flags & GR_PLAYER) return brain;
    return world->sections.creatures[first_creature(world, slot)].brain;
}

static const gr_mortal_def *mortal_of(const grue_world *world, uint32_t slot) {
    return &gr_lives_of(world)->creatures[world->bodies[slot].creature];
}

/* Its entry of `spawns` or `actors`, over its first creature. */
static gr_return_def return_of(const grue_world *world, uint32_t slot) {
    const gr_lives *lives = gr_lives_of(world);
    const gr_return_def *kind = &lives->creatures[first_creature(world, slot)].back;
    const gr_spawner *spawner = gr_spawner_of(world, slot);
    grue_id placement = world->actors[slot].placement;
    if (!spawner && placement == GRUE_NONE) return *kind;
    gr_return_def own = spawner ? spawner->back : lives->placements[placement];
    if (!own.respawns.type) own.respawns = kind->respawns;
    if (!own.keeps_state.type) own.keeps_state = kind->keeps_state;
    return own;
}

static bool dead_for_good(const grue_world *world, uint32_t slot) {
    if (!(world->bodies[slot].flags & GR_DEAD)) return false;
    grue_value respawns = return_of(world, slot).respawns;
    return respawns.type && respawns.number == 0;
}

bool gr_will_respawn(const grue_world *world, uint32_t slot) {
    const gr_fate *fate = gr_fate_of(world, slot);
    return fate && fate->returns != GRUE_NEVER;
}

/* ---- Dying ---- */

static void plan_return(gr_lane *lane, uint32_t slot) {
    const grue_world *world = lane->world;
    gr_return_def back = return_of(world, slot);
    gr_fate *fate = back.timed && !dead_for_good(world, slot) ? gr_plan_fate(lane, slot) : NULL;
    if (!fate) return;
    grue_random random = gr_fresh_random(world, slot);
    fate->returns = gr_later(world->now, gr_micros(grue_random_roll(&random, back.respawn)));
    if (!back.keeps_state.type || back.keeps_state.number == 0) return;
    fate->state = gr_mind_of(world, slot)->state;
    fate->target = world->own[slot].target;
}

static grue_time corpse_time(const grue_world *world, uint32_t slot) {
    if (mortal_of(world, slot)->decays) return mortal_of(world, slot)->corpse;
    if (dead_for_good(world, slot)) return 0;
    return gr_transient(gr_life_of(world, slot)) ? gr_lives_of(world)->director->corpse
                                                 : GRUE_NEVER;
}

static void leave_remains(gr_lane *lane, uint32_t slot) {
    grue_world *world = lane->world;
    gr_table *table = &gr_lives_of(world)->remains;
    grue_id kind = mortal_of(world, slot)->leaves;
    if (kind == GRUE_NONE) return;
    remains *row = gr_rows_add(table);
    lane->failed |= !row;
    const gr_body *body = &world->bodies[slot];
    gr_mark *mark = row ? gr_mark_create(lane, kind, body->position, body->facing) : NULL;
    if (!mark) return;
    mark->owner = gr_handle(world, slot);
    *row = (remains){mark->id, world->now};
}

/* The game reports a death between steps, when the clock still shows the last one. So the timers
 * start in the next settle, at the time of the step in which the mind learns of it. */
static void observe(gr_lane *lane, uint32_t slot, const grue_event *event) {
    if (event->event != GRUE_EVENT_DIED) return;
    leave_remains(lane, slot);
    plan_return(lane, slot);
    gr_fate *fate = gr_plan_fate(lane, slot);
    if (fate) fate->flags |= GR_JUST_DIED;
    gr_recount(lane->world, slot);
}

/* ---- Returning ---- */

static void renew(gr_lane *lane, uint32_t slot, bool unsure) {
    grue_world *world = lane->world;
    bool had_body = gr_life_of(world, slot)->away == 0;
    grue_id creature = first_creature(world, slot), brain = gr_life_of(world, slot)->brain;
    /* A reset to another creature takes that creature's brain, over the actor's own. */
    if (creature != world->bodies[slot].creature) gr_actor_reset(lane, slot, creature);
    world->actors[slot].brain = brain == GRUE_NONE ? written_brain(world, slot) : brain;
    gr_actor_reset(lane, slot, creature);
    gr_arrive(lane, slot, unsure);
    if (had_body && gr_life_of(world, slot)->away) gr_announce_despawn(lane, slot);
}

static void respawn(gr_lane *lane, uint32_t slot, gr_fate fate, gr_searches *searches) {
    grue_world *world = lane->world;
    gr_rehome(lane, slot, searches);
    renew(lane, slot, gr_spawner_of(world, slot) != NULL);
    if (fate.state != GRUE_NONE)
        world->actors[slot].state = gr_mind_of(world, slot)->state = fate.state;
    uint32_t enemy = gr_slot(world, fate.target);
    if (enemy == GR_NOBODY) return;
    world->actors[slot].target = world->own[slot].target = fate.target;
    gr_learn(lane, slot, fate.target, world->bodies[enemy].position, GR_BY_TOUCH, (grue_actor){0});
}

static void morph(gr_lane *lane, uint32_t slot, grue_id creature) {
    grue_world *world = lane->world;
    gr_actor before = world->actors[slot];
    world->actors[slot].home = world->bodies[slot].position;
    world->actors[slot].home_facing = world->bodies[slot].facing;
    gr_lives_of(world)->morphing = true;
    gr_actor_reset(lane, slot, creature);
    gr_lives_of(world)->morphing = false;
    world->actors[slot].home = before.home;
    world->actors[slot].home_facing = before.home_facing;
    gr_announce_spawn(lane, slot, GRUE_NONE);
}

/* ---- Carrying out fates ---- */

static void start_timers(const grue_world *world, uint32_t slot, gr_fate *fate) {
    fate->flags &= (uint8_t)~GR_JUST_DIED;
    fate->leaves = gr_later(world->now, corpse_time(world, slot));
    if (fate->returns != GRUE_NEVER) fate->returns = gr_later(fate->returns, world->dt);
}

static void leave(gr_lane *lane, uint32_t slot, gr_fate *fate) {
    const grue_world *world = lane->world;
    fate->leaves = GRUE_NEVER;
    fate->flags &= (uint8_t)~GR_VANISHES;
    if (gr_transient(gr_life_of(world, slot))) {
        gr_dismiss(lane, slot);
        return;
    }
    if (!(world->bodies[slot].flags & GR_DEAD)) plan_return(lane, slot);
    gr_set_away(lane, slot, gr_life_of(world, slot)->away | GR_LEFT);
    gr_recount(world, slot);
}

static void carry_out(gr_lane *lane, uint32_t slot, gr_fate *fate, gr_searches *searches) {
    const grue_world *world = lane->world;
    uint32_t away = gr_life_of(world, slot)->away;
    if (fate->flags & GR_JUST_DIED) start_timers(world, slot, fate);
    if (fate->flags & GR_DISMISSED) {
        gr_dismiss(lane, slot);
    } else if (away & GR_ARRIVING) {
        gr_continue_arrival(lane, slot);
    } else if (away & GR_UNLOADED) {
        return;
    } else if (fate->becomes != GRUE_NONE && !away) {
        morph(lane, slot, fate->becomes);
    } else if (fate->returns <= world->now) {
        respawn(lane, slot, *fate, searches);
    } else if (fate->leaves <= world->now || fate->flags & GR_VANISHES) {
        leave(lane, slot, fate);
    }
}

/* When it next needs looking at. A fate with nothing left in it is dropped. */
static grue_time next_look(const grue_world *world, uint32_t slot) {
    const gr_fate *fate = gr_fate_of(world, slot);
    uint32_t away = gr_life_of(world, slot)->away;
    if (!fate || away & GR_UNLOADED) return GRUE_NEVER;
    if (fate->flags || away & GR_ARRIVING || (fate->becomes != GRUE_NONE && !away)) return 0;
    grue_time due = fate->leaves < fate->returns ? fate->leaves : fate->returns;
    if (due == GRUE_NEVER) gr_table_wipe(&gr_lives_of(world)->fates, slot);
    return due;
}

void gr_resume_fate(gr_lane *lane, uint32_t slot) {
    const grue_world *world = lane->world;
    gr_fate *fate = gr_fate_of(world, slot) ? gr_plan_fate(lane, slot) : NULL;
    if (!fate) return;
    /* Only a creature's own `corpse` runs out unwatched. */
    if (fate->leaves != GRUE_NEVER && !mortal_of(world, slot)->decays)
        fate->leaves = gr_later(world->now, corpse_time(world, slot));
    if (fate->leaves <= world->now || fate->returns <= world->now)
        gr_life_of(world, slot)->away |= GR_LEFT;
}

/* A mark that somebody is working on is spared for as long again. */
static void expire_remains(gr_lane *lane) {
    const grue_world *world = lane->world;
    gr_lives *lives = gr_lives_of(world);
    int32_t old = 0;
    for (int32_t end = lives->remains.rows.count; old < end; old++) {
        remains oldest = *GR_ROW(&lives->remains, remains, old);
        if (world->now - oldest.since < lives->director->marks_last) break;
        const gr_mark *mark = gr_mark_find(world, oldest.mark);
        if (!mark || !mark->holder.generation) {
            (void)gr_mark_destroy(lane, oldest.mark);
            continue;
        }
        remains *spared = gr_rows_add(&lives->remains);
        lane->failed |= !spared;
        if (!spared) break;
        *spared = (remains){oldest.mark, world->now};
    }
    gr_array_drop_front(&lives->remains.rows, sizeof(remains), old);
}

/* Newest first, as those move the fewest others. */
static void clear_remains(gr_lane *lane) {
    gr_table *table = &gr_lives_of(lane->world)->remains;
    while (table->rows.count > 0)
        (void)gr_mark_destroy(lane, GR_ROW(table, remains, --table->rows.count)->mark);
}

static grue_time *next_due(const grue_world *world, uint32_t first) {
    return GR_AT(&gr_lives_of(world)->next_due, grue_time, first / GR_LANE_SLOTS);
}

static void settle_lane(gr_lane *lane, uint32_t first, gr_searches *searches) {
    const grue_world *world = lane->world;
    *next_due(world, first) = GRUE_NEVER;
    for (uint32_t slot = first; slot < first + GR_LANE_SLOTS && slot < world->slots; slot++) {
        gr_fate *fate = gr_fate_of(world, slot);
        if (!fate) continue;
        carry_out(lane, slot, fate, searches);
        grue_time due = next_look(world, slot);
        if (due < *next_due(world, first)) *next_due(world, first) = due;
    }
}

static void settle(gr_lane *lane) {
    const grue_world *world = lane->world;
    gr_array *dues = &gr_lives_of(world)->next_due;
    gr_searches searches = {0};
    expire_remains(lane);
    for (uint32_t first = 0; first < world->slots; first += GR_LANE_SLOTS) {
        if (first / GR_LANE_SLOTS == (uint32_t)dues->count &&
            !GR_PUSH(gr_allocator(world), dues, grue_time)) {
            lane->failed = true;
            return;
        }
        if (*next_due(world, first) <= world->now) settle_lane(lane, first, &searches);
    }
}

/* ---- Rest ---- */

/* One that the level starts with dead is scenery. */
static bool sleeps_through_rest(const grue_world *world, uint32_t slot) {
    uint32_t flags = world->bodies[slot].flags;
    grue_id id = world->actors[slot].placement;
    const grue_value *hp = id == GRUE_NONE ? NULL : &world->sections.placements[id].hp;
    return (flags & (GR_EXISTS | GR_PLAYER)) != GR_EXISTS || dead_for_good(world, slot) ||
           (flags & GR_DEAD && hp && hp->type && hp->number == 0);
}

void gr_rest_world(gr_lane *lane) {
    const grue_world *world = lane->world;
    clear_remains(lane);
    for (uint32_t slot = 0; slot < world->slots; slot++) {
        gr_origin origin = (gr_origin)gr_life_of(world, slot)->origin;
        if (origin == GR_SUMMONED || (origin == GR_FILLED && world->bodies[slot].flags & GR_DEAD))
            gr_dismiss(lane, slot);
    }
    /* Those whom a region placed come last, as the others' return may leave it no room for them. */
    for (int32_t filled = 0; filled < 2; filled++) {
        for (uint32_t slot = world->slots; filled && slot-- > 0;)
            if (gr_is_surplus(world, slot)) gr_dismiss(lane, slot);
        for (uint32_t slot = 0; slot < world->slots; slot++) {
            const gr_life *life = gr_life_of(world, slot);
            if ((life->origin == GR_FILLED) == filled && !sleeps_through_rest(world, slot))
                renew(lane, slot, life->away & GR_ARRIVING);
        }
    }
    gr_restock_regions(lane);
}

/* ---- The module ---- */

static void added(gr_lane *lane, uint32_t slot) {
    const grue_world *world = lane->world;
    gr_life *life = gr_life_of(world, slot);
    life->away = 0;
    if (life->born) return;
    *life = (gr_life){.creature = world->bodies[slot].creature,
                      .brain = GRUE_NONE,
                      .region = gr_region_for(world, slot),
                      .born = true};
    if (world->actors[slot].brain != written_brain(world, slot))
        life->brain = world->actors[slot].brain;
}

/* Those it summoned go with it, unless they have been freed. The dead may lie out their time. */
static void removed(gr_lane *lane, uint32_t slot) {
    const grue_world *world = lane->world;
    if (gr_lives_of(world)->morphing) return;
    for (uint32_t minion = GR_NOBODY;
         (minion = gr_next_minion(world, slot, minion)) != GR_NOBODY;) {
        if (gr_life_of(world, minion)->origin != GR_SUMMONED) continue;
        gr_fate *fate = world->bodies[minion].flags & GR_DEAD ? NULL : gr_plan_fate(lane, minion);
        if (fate) fate->flags |= GR_DISMISSED;
    }
}

static void begin(gr_lane *lane) { gr_crowd_clear(&gr_lives_of(lane->world)->crowd); }

static void release(grue_world *world) {
    gr_crowd_free(world, &gr_lives_of(world)->crowd);
    gr_array_free(gr_allocator(world), &gr_lives_of(world)->next_due);
}

static grue_status bind(grue_world *world) {
    gr_lives *lives = gr_lives_of(world);
    lives->spawns = grue_pack_part(world->pack, "", &gr_spawn_list_type);
    lives->director = grue_pack_part(world->pack, "", &gr_director_type);
    lives->creatures = grue_pack_part(world->pack, "creatures", &gr_mortal_type);
    lives->placements = grue_pack_part(world->pack, "actors", &gr_returning_actor_type);
    lives->summons = grue_pack_part(world->pack, "actions", &gr_summoner_type);
    lives->next_due.count = 0;
    lives->crowd.widest = 0;
    for (grue_id id = 0; id < world->sections.creature_count; id++)
        lives->crowd.widest =
            (float)gr_max(lives->crowd.widest, world->sections.creatures[id].radius);
    return GRUE_OK;
}

static grue_status describe(grue_schema *schema) {
    grue_status status = gr_spawn_fields_describe(schema);
    return status ? status : gr_summons_describe(schema);
}

static const gr_column life_columns[] = {
    GR_COLUMN(gr_life, spawner, GR_U64),
    GR_COLUMN(gr_life, draws, GR_U32),
    GR_COLUMN(gr_life, creature, GR_NAME, "creatures"),
    GR_COLUMN(gr_life, brain, GR_NAME, "brains"),
    GR_COLUMN(gr_life, region, GR_NAME, "regions"),
    GR_COLUMN(gr_life, origin, GR_U8),
    GR_COLUMN(gr_life, away, GR_U8),
    GR_COLUMN(gr_life, born, GR_U8),
};
static const gr_column fate_columns[] = {
    GR_COLUMN(gr_fate, leaves, GR_U64),
    GR_COLUMN(gr_fate, returns, GR_U64),
    GR_COLUMN(gr_fate, target, GR_ACTOR),
    GR_COLUMN(gr_fate, state, GR_NAME, "states"),
    GR_COLUMN(gr_fate, becomes, GR_NAME, "creatures"),
    GR_COLUMN(gr_fate, flags, GR_U8),
    GR_COLUMN(gr_fate, refusals, GR_U8),
};
static const gr_column remains_columns[] = {GR_COLUMN(remains, mark, GR_U64),
                                            GR_COLUMN(remains, since, GR_U64)};
static const gr_table_def tables[] = {
    GR_KEPT_TABLE(gr_lives, lives, GR_PER_ACTOR, gr_life, life_columns),
    GR_TABLE(gr_lives, fates, GR_LISTS, gr_fate, fate_columns),
    GR_ROOMY_TABLE(gr_lives, remains, remains, remains_columns, GR_SLOTS_A_MARK),
};

const gr_module gr_spawns_module = {
    .size = sizeof(gr_lives),
    .tables = tables,
    .table_count = GR_COUNT(tables),
    .describe = describe,
    .bind = bind,
    .release = release,
    .check = gr_check_lives,
    .populate = gr_populate,
    .added = added,
    .removed = removed,
    .observe = observe,
    .begin = begin,
    .settle = settle,
    .on_event = gr_summon_on_landing,
};
