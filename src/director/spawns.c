/* Places the entries of `spawns`, at the start and whenever one of their actors returns. */
#include "director/director.h"
#include "space/ask.h"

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

static bool spawn_all(gr_lane *lane, const gr_spawner *spawner) {
    grue_world *world = lane->world;
    gr_scatter scatter = scatter_for(lane, spawner);
    grue_actor_def def = gr_actor_def(spawner->creature);
    def.player = spawner->player;
    def.brain = spawner->brain;
    def.faction = spawner->faction;
    def.route = spawner->route;
    def.group = spawner->group;
    for (int32_t ordinal = 0; ordinal < spawner->count; ordinal++) {
        uint64_t stream = grue_hash_word(spawner->key, (uint64_t)ordinal);
        grue_random random = {grue_hash_word(stream, gr_clock_of(world)->seed), 0};
        def.facing = facing_for(spawner, &random);
        def.position = gr_find_spot(&scatter, &random);
        uint32_t slot = gr_create(lane, &def, stream, GR_SPAWNED);
        if (slot == GR_NOBODY) return false;
        gr_life_of(world, slot)->spawner = spawner->key;
        gr_life_of(world, slot)->brain = GRUE_NONE;
        gr_arrive(lane, slot, true);
    }
    return true;
}

/* A few more are allowed for, so that the first summons need not move every table. */
static bool make_room(grue_world *world, const gr_spawn_list *list) {
    int64_t total = world->slots;
    for (int32_t i = 0; i < list->spawns.count; i++) total += spawner_at(list, i)->count;
    return gr_reserve_slots(world, total + total / 64 + 8);
}

void gr_populate(gr_lane *lane) {
    grue_world *world = lane->world;
    gr_lives *lives = gr_lives_of(world);
    if (lives->spawns->spawns.count == 0) return;
    if (!make_room(world, lives->spawns)) {
        lane->failed = true;
        return;
    }
    gr_survey(lane);
    for (int32_t i = 0; i < lives->spawns->spawns.count; i++)
        if (!spawn_all(lane, spawner_at(lives->spawns, i))) break;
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

void gr_rehome(gr_lane *lane, uint32_t slot) {
    grue_world *world = lane->world;
    gr_actor *actor = &world->actors[slot];
    const gr_spawner *spawner = gr_spawner_of(world, slot);
    grue_random random = gr_fresh_random(world, slot);
    gr_scatter scatter;
    if (spawner) {
        scatter = scatter_for(lane, spawner);
        actor->home_facing = facing_for(spawner, &random);
    } else if (actor->placement != GRUE_NONE) {
        const gr_placement *placement = &world->sections.placements[actor->placement];
        scatter = gr_scatter_round(lane, gr_on_the_floor(world->pack, placement->at), 0,
                                   world->sections.creatures[placement->creature].radius, 1);
        actor->home_facing = (float)grue_wrap_angle(placement->facing);
    } else {
        return;
    }
    actor->home = gr_find_spot(&scatter, &random);
    gr_take_spot(lane, actor->home, scatter.radius);
}
