/* Places the entries of `spawns`, at the start and whenever one of their actors returns. */
#include "director/curve.h"
#include "director/director.h"
#include "space/ask.h"
#include "state/roster.h"

static const gr_spawner *spawner_at(const gr_spawn_list *list, int32_t index) {
    return (const gr_spawner *)list->spawns.items + index;
}

/* A reload that moves an entry's area changes its key, so another of that creature stands in. */
const gr_spawner *gr_spawner_of(const grue_world *world, uint32_t slot) {
    const gr_spawn_list *list = gr_lives_of(world)->spawns;
    const gr_life *life = gr_life_of(world, slot);
    if (life->origin != GR_SPAWNED) return NULL;
    for (uint32_t at = (uint32_t)life->spawner & list->mask; list->by_key[at];
         at = (at + 1) & list->mask)
        if (spawner_at(list, list->by_key[at] - 1)->key == life->spawner)
            return spawner_at(list, list->by_key[at] - 1);
    for (int32_t i = 0; i < list->spawns.count; i++)
        if (spawner_at(list, i)->creature == life->creature) return spawner_at(list, i);
    return NULL;
}

static gr_scatter scatter_for(gr_lane *lane, const gr_spawner *spawner) {
    const grue_world *world = lane->world;
    double radius = world->sections.creatures[spawner->creature].radius;
    if (!spawner->has_at) return gr_scatter_over(lane, &spawner->area, radius);
    return gr_scatter_round(lane, gr_on_the_floor(world->pack, spawner->at), 0, radius,
                            spawner->count);
}

static float facing_for(const gr_spawner *spawner, grue_random *random) {
    double any = 360 * grue_random_unit(random);
    return (float)grue_wrap_angle(spawner->facing.type ? spawner->facing.number : any);
}

/* ---- The first population ----
 *
 * Every place and name is drawn in the written order. Crowds are then created in order of place,
 * so that the actors of a lane share the grid's cells and their neighbours' rows in the cache. */

enum {
    LEAST_CROWD = 64,            /* in an entry */
    FEW = 2 * GR_LANE_SLOTS,     /* in all: these fit in the cache in any order */
    DISTRICT = 8 * GR_LANE_SLOTS /* neighbours who are created entry by entry */
};

typedef struct recruit {
    int32_t entry, ordinal;
    uint32_t tally; /* of its creature's names, before it took one */
    float facing;
} recruit;

typedef struct muster {
    recruit *recruits;
    gr_stop *stops; /* one for each recruit, and as many spare */
    int32_t count;
} muster;

static uint64_t stream_of(const gr_spawner *spawner, int32_t ordinal) {
    return grue_hash_word(spawner->key, (uint64_t)ordinal);
}

static bool draw_entry(gr_lane *lane, muster *all, int32_t entry) {
    grue_world *world = lane->world;
    const gr_spawner *spawner = spawner_at(gr_lives_of(world)->spawns, entry);
    gr_scatter scatter = scatter_for(lane, spawner);
    for (int32_t ordinal = 0; ordinal < spawner->count; ordinal++) {
        const gr_tally *tally = gr_tally_of(world, spawner->creature);
        if (!tally) return false;
        grue_random random = {grue_hash_word(stream_of(spawner, ordinal), gr_clock_of(world)->seed),
                              0};
        all->recruits[all->count] =
            (recruit){entry, ordinal, tally->count, facing_for(spawner, &random)};
        grue_vec3 at = gr_find_spot(&scatter, &random);
        gr_take_spot(lane, at, scatter.radius);
        all->stops[all->count] = (gr_stop){.at = at, .item = (uint32_t)all->count};
        all->count++;
        char name[GR_NAME_BYTES];
        if (!gr_make_name(world, spawner->creature, name)) return false;
    }
    return true;
}

/* A group's members rank in order of slot. Players would add their tables to every lane. */
static bool is_crowd(const gr_spawner *spawner) {
    return spawner->count >= LEAST_CROWD && spawner->group == GRUE_NONE && !spawner->player;
}

/* Those in no crowd come first. Like minds think faster in a row, so each district keeps its
 * entries apart. */
static void order_by_place(const gr_spawn_list *list, const muster *all) {
    gr_stop *stops = all->stops, *spare = stops + all->count;
    int32_t count = 0;
    for (int32_t i = 0; i < all->count; i++) {
        stops[i].key = is_crowd(spawner_at(list, all->recruits[i].entry));
        count += (int32_t)stops[i].key;
    }
    if (count <= FEW) return;
    gr_sort_stops(stops, spare, all->count);
    stops += all->count - count;
    gr_sort_along_curve(stops, spare, count);
    for (int32_t i = 0; i < count; i++) stops[i].key = (uint32_t)all->recruits[stops[i].item].entry;
    for (int32_t i = 0; i < count; i += DISTRICT)
        gr_sort_stops(stops + i, spare, count - i < DISTRICT ? count - i : DISTRICT);
}

/* The tally is wound back for a moment, to give it the name that was drawn for it. */
static bool create(gr_lane *lane, const recruit *who, grue_vec3 at) {
    grue_world *world = lane->world;
    const gr_spawner *spawner = spawner_at(gr_lives_of(world)->spawns, who->entry);
    grue_actor_def def = gr_actor_def(spawner->creature);
    def.player = spawner->player;
    def.brain = spawner->brain;
    def.faction = spawner->faction;
    def.route = spawner->route;
    def.group = spawner->group;
    def.facing = who->facing;
    def.position = at;
    gr_tally *tally = gr_tally_of(world, spawner->creature);
    uint32_t named = tally->count;
    tally->count = who->tally;
    uint32_t slot = gr_create(lane, &def, stream_of(spawner, who->ordinal), GR_SPAWNED);
    tally->count = named;
    if (slot == GR_NOBODY) return false;
    gr_life_of(world, slot)->spawner = spawner->key;
    gr_life_of(world, slot)->brain = GRUE_NONE;
    gr_arrive(lane, slot, true);
    return true;
}

static bool spawn_all(gr_lane *lane, muster *all) {
    const gr_spawn_list *list = gr_lives_of(lane->world)->spawns;
    gr_survey(lane);
    for (int32_t i = 0; i < list->spawns.count; i++)
        if (!draw_entry(lane, all, i)) return false;
    order_by_place(list, all);
    for (const gr_stop *stop = all->stops; stop < all->stops + all->count; stop++)
        if (!create(lane, &all->recruits[stop->item], stop->at)) break;
    return true;
}

/* A few more are allowed for, so that the first summons need not move every table. */
static bool make_room(grue_world *world, muster *all) {
    const gr_spawn_list *list = gr_lives_of(world)->spawns;
    size_t count = 0;
    for (int32_t i = 0; i < list->spawns.count; i++) count += (size_t)spawner_at(list, i)->count;
    int64_t total = world->slots + (int64_t)count;
    if (!gr_reserve_slots(world, total + total / 64 + 8)) return false;
    all->recruits = gr_alloc(gr_allocator(world), count + 1, sizeof *all->recruits);
    all->stops = gr_alloc(gr_allocator(world), count + 1, 2 * sizeof *all->stops);
    return all->recruits && all->stops;
}

void gr_populate(gr_lane *lane) {
    grue_world *world = lane->world;
    gr_lives *lives = gr_lives_of(world);
    if (lives->spawns->spawns.count == 0) return;
    muster all = {0};
    bool spawned = make_room(world, &all) && spawn_all(lane, &all);
    gr_free(gr_allocator(world), all.recruits);
    gr_free(gr_allocator(world), all.stops);
    lane->failed |= !spawned;
    if (!spawned) return;
    /* A game whose space answers at once has everyone announced before its first step. */
    for (int32_t round = 0; world->def.space.ask && round < GR_MOST_REFUSALS; round++) {
        gr_ask_flush(lane);
        for (uint32_t slot = 0; slot < world->slots; slot++)
            if (gr_life_of(world, slot)->away & GR_ARRIVING) gr_continue_arrival(lane, slot);
    }
    /* From now on it holds only those who return in one step. */
    gr_crowd_free(world, &lives->crowd);
    lane->failed |= !gr_crowd_reserve(world, &lives->crowd, world->slots / 128 + 32);
}

/* ---- Returning ---- */

void gr_rehome(gr_lane *lane, uint32_t slot, gr_searches *searches) {
    grue_world *world = lane->world;
    gr_actor *actor = &world->actors[slot];
    const gr_spawner *spawner = gr_spawner_of(world, slot);
    grue_random random = gr_fresh_random(world, slot);
    gr_scatter own, *scatter = &own;
    if (spawner) {
        bool begun = false;
        if (searches)
            scatter = gr_search_for(searches, spawner,
                                    spawner - spawner_at(gr_lives_of(world)->spawns, 0), &begun);
        if (!begun) *scatter = scatter_for(lane, spawner);
        actor->home_facing = facing_for(spawner, &random);
    } else if (actor->placement != GRUE_NONE) {
        const gr_placement *placement = &world->sections.placements[actor->placement];
        own = gr_scatter_round(lane, gr_on_the_floor(world->pack, placement->at), 0,
                               world->sections.creatures[placement->creature].radius, 1);
        actor->home_facing = (float)grue_wrap_angle(placement->facing);
    } else {
        return;
    }
    actor->home = gr_find_spot(scatter, &random);
    gr_take_spot(lane, actor->home, scatter->radius);
}
