/* Keeps populations up. Each place that is missing from one is an opening with its own time, so
 * members and openings always add up to what is wanted, however players come and go. */
#include "director/detail.h"
#include "director/regions.h"
#include "mind/orders.h"
#include "space/ask.h"
#include "space/motion.h"

#include <string.h>

#define MOST_TRIES 64                /* for one quota in one step */
#define LOOK_AGAIN (GRUE_SECOND / 4) /* after finding every point in view */

/* Who comes next, and from where. It follows from the quota's counts alone. */
typedef struct recruit {
    const gr_spawn_point *point;
    grue_id creature;
    uint64_t stream;
} recruit;

static const gr_region_def *def_of(const grue_world *world, const gr_quota *quota) {
    return &gr_regions_of(world)->defs[quota->region];
}

static gr_class_tally *tally_of(const grue_world *world, const gr_quota *quota) {
    return gr_tally_of(world, quota->region, quota->class_id);
}

static int32_t suppliers_of(const grue_world *world, const gr_quota *quota) {
    return gr_supplier_count(def_of(world, quota), gr_lives_of(world)->creatures, quota->class_id);
}

static uint64_t key_of(const grue_world *world, const gr_quota *quota) {
    const char *region = grue_pack_name(world->pack, "regions", quota->region);
    const char *class_name = grue_pack_name(world->pack, "classes", quota->class_id);
    return grue_hash_bytes(grue_hash_bytes(0, region, strlen(region)), class_name,
                           strlen(class_name));
}

static grue_random random_for(const grue_world *world, uint64_t key) {
    return (grue_random){grue_hash_word(key, gr_clock_of(world)->seed), 0};
}

static grue_id roll_creature(const gr_spawn_point *point, const gr_mortal_def *creatures,
                             grue_id class_id, grue_random *random) {
    double left = gr_point_weight(point, creatures, class_id) * grue_random_unit(random);
    grue_id chosen = GRUE_NONE;
    for (int32_t i = 0; i < point->creatures.count && left >= 0; i++) {
        double weight = ((const double *)point->creatures.items)[i];
        if (creatures[point->creatures.key_ids[i]].class_id != class_id || weight == 0) continue;
        chosen = point->creatures.key_ids[i];
        left -= weight;
    }
    return chosen;
}

/* The points take turns, from one that the seed picks, so that a first fill uses them all. */
static recruit next_recruit(const grue_world *world, const gr_quota *quota) {
    const gr_mortal_def *creatures = gr_lives_of(world)->creatures;
    uint64_t key = key_of(world, quota);
    uint64_t turn = (random_for(world, key).key >> 32) + quota->placed + quota->attempts;
    uint64_t skip = turn % (uint64_t)gr_max(suppliers_of(world, quota), 1);
    recruit next = {def_of(world, quota)->points.items,
                    .stream = grue_hash_word(key, quota->placed)};
    while (!(gr_point_weight(next.point, creatures, quota->class_id) > 0) || skip-- > 0)
        next.point++;
    grue_random random = random_for(world, next.stream);
    next.creature = roll_creature(next.point, creatures, quota->class_id, &random);
    return next;
}

static grue_vec3 spot_for(gr_lane *lane, const recruit *next, int32_t crowd) {
    const grue_world *world = lane->world;
    gr_scatter scatter = gr_scatter_round(lane, gr_on_the_floor(world->pack, next->point->at), 0,
                                          world->sections.creatures[next->creature].radius, crowd);
    grue_random random = random_for(world, next->stream);
    return gr_find_spot(&scatter, &random);
}

static bool enlist(gr_lane *lane, gr_quota *quota, const recruit *next, grue_vec3 at, bool unsure) {
    const gr_spawn_point *point = next->point;
    grue_actor_def def = gr_actor_def(next->creature);
    def.position = at;
    def.facing = (float)point->facing;
    def.route = point->route;
    def.group = point->group;
    uint32_t slot = gr_create(lane, &def, next->stream, GR_FILLED);
    if (slot == GR_NOBODY) return false;
    quota->placed++;
    gr_join_region(lane->world, slot, quota->region);
    gr_arrive(lane, slot, unsure);
    if (point->orders)
        (void)gr_give_order(lane, slot,
                            &(grue_order){.calls = point->orders, .breaks = point->breaks});
    return true;
}

/* ---- Openings ---- */

static bool open_place(gr_lane *lane, const gr_quota *quota, grue_time due) {
    gr_table *openings = &gr_regions_of(lane->world)->openings;
    gr_opening *row = gr_rows_add(openings);
    lane->failed |= !row;
    if (!row) return false;
    for (; row > GR_ROW(openings, gr_opening, 0) && row[-1].due > due; row--) *row = row[-1];
    *row = (gr_opening){due, quota->region, quota->class_id};
    tally_of(lane->world, quota)->openings++;
    return true;
}

/* The row of its soonest or latest opening; it has one. */
static int32_t find_opening(const grue_world *world, const gr_quota *quota, bool latest) {
    const gr_table *openings = &gr_regions_of(world)->openings;
    const gr_opening *rows = openings->rows.items;
    int32_t at = latest ? openings->rows.count - 1 : 0;
    while (rows[at].region != quota->region || rows[at].class_id != quota->class_id)
        at += latest ? -1 : 1;
    return at;
}

static void close_place(const grue_world *world, const gr_quota *quota, bool latest) {
    gr_rows_remove(&gr_regions_of(world)->openings, find_opening(world, quota, latest));
    tally_of(world, quota)->openings--;
}

static grue_time refill_delay(const grue_world *world, const gr_quota *quota) {
    grue_time set = gr_region_of(world, quota->region)->refill_after;
    if (set >= 0) return set;
    uint64_t loss = (uint64_t)quota->placed << 32 | (uint32_t)tally_of(world, quota)->openings;
    grue_random random = random_for(world, grue_hash_word(loss, key_of(world, quota)));
    return gr_micros(grue_random_roll(&random, def_of(world, quota)->rules.refill_after));
}

static void balance(gr_lane *lane, gr_quota *quota, int32_t wanted, bool delayed) {
    const grue_world *world = lane->world;
    const gr_class_tally *tally = tally_of(world, quota);
    while (tally->openings > 0 && tally->members + tally->openings > wanted)
        close_place(world, quota, true);
    while (tally->members + tally->openings < wanted) {
        if (!open_place(lane, quota,
                        gr_later(world->now, delayed ? refill_delay(world, quota) : 0)))
            return;
        if (quota->phase == GR_PICKING) quota->retry = 0;
    }
    if (tally->openings == 0) quota->phase = GR_PICKING;
}

/* ---- Out of sight ---- */

/* A game that answers in its callback is not made to wait a step for each player. */
static bool ask_now(gr_lane *lane, uint64_t key, const grue_question *question,
                    grue_answer *answer) {
    if (gr_ask(lane, GR_NOBODY, key, question, answer)) return true;
    gr_ask_flush(lane);
    return gr_ask(lane, GR_NOBODY, key, question, answer);
}

typedef enum verdict { SUITS, REFUSED, WAITING } verdict;

static verdict vet_floor(gr_lane *lane, gr_quota *quota, const recruit *next, uint64_t key) {
    grue_question question = {.kind = GRUE_ASK_NEAREST,
                              .from = quota->spot,
                              .to = quota->spot,
                              .radius =
                                  (float)lane->world->sections.creatures[next->creature].radius,
                              .range = GR_FLOOR_REACH};
    grue_answer answer;
    if (!ask_now(lane, key, &question, &answer)) return WAITING;
    if (answer.status != GRUE_ANSWER_FAILED) quota->spot = answer.point;
    return SUITS;
}

static verdict check_watchers(gr_lane *lane, gr_quota *quota, const recruit *next, uint64_t key) {
    const grue_world *world = lane->world;
    int32_t count = 0;
    const uint32_t *players = gr_players(world, &count);
    for (int32_t i = 0; i < count; i++) {
        const gr_body *body = &world->bodies[players[i]];
        if (players[i] < quota->watcher || !gr_is_watching(body) ||
            gr_flat_distance(body->position, quota->spot) >=
                def_of(world, quota)->rules.unseen_within)
            continue;
        quota->watcher = players[i];
        grue_question question = gr_question(world, players[i], GRUE_ASK_SIGHT);
        question.to = quota->spot;
        question.height = (float)world->sections.creatures[next->creature].height;
        grue_answer answer;
        if (!ask_now(lane, grue_hash_word(key, players[i]), &question, &answer)) return WAITING;
        if (answer.status != GRUE_ANSWER_FAILED && answer.value > 0) return REFUSED;
    }
    return SUITS;
}

static verdict try_refill(gr_lane *lane, gr_quota *quota) {
    const grue_world *world = lane->world;
    recruit next = next_recruit(world, quota);
    uint64_t key = grue_hash_word(next.stream, quota->attempts);
    if (quota->phase == GR_PICKING) {
        quota->spot = spot_for(lane, &next, tally_of(world, quota)->members);
        quota->watcher = 0;
        quota->phase = world->def.space.ask ? GR_VETTING : GR_HIDING;
    }
    if (quota->phase == GR_VETTING && vet_floor(lane, quota, &next, key) == WAITING) return WAITING;
    quota->phase = GR_HIDING;
    verdict result = check_watchers(lane, quota, &next, key);
    if (result == WAITING) return WAITING;
    quota->phase = GR_PICKING;
    if (result == SUITS && enlist(lane, quota, &next, quota->spot, false)) return SUITS;
    quota->attempts++;
    return REFUSED;
}

static void fill_openings(gr_lane *lane, gr_quota *quota) {
    const grue_world *world = lane->world;
    const gr_table *openings = &gr_regions_of(world)->openings;
    for (int32_t tries = 0; tries < MOST_TRIES; tries++) {
        if (tally_of(world, quota)->openings == 0 || quota->retry > world->now) return;
        quota->retry = GR_ROW(openings, gr_opening, find_opening(world, quota, false))->due;
        if (quota->retry > world->now) return;
        verdict result = try_refill(lane, quota);
        if (result == WAITING) return;
        if (result == SUITS) {
            close_place(world, quota, false);
        } else if (quota->attempts % (uint32_t)gr_max(suppliers_of(world, quota), 1) == 0) {
            quota->retry = world->now + LOOK_AGAIN;
        }
    }
}

/* ---- Each step ---- */

static void fill_at_once(gr_lane *lane, gr_quota *quota, int32_t wanted) {
    const grue_world *world = lane->world;
    const gr_spawn_point *points = def_of(world, quota)->points.items;
    gr_searches searches = {0};
    quota->eager = false;
    quota->phase = GR_PICKING;
    while (tally_of(world, quota)->members < wanted) {
        recruit next = next_recruit(world, quota);
        float radius = (float)world->sections.creatures[next.creature].radius;
        bool begun;
        gr_scatter *search = gr_search_for(&searches, next.point, next.point - points, &begun);
        if (!begun || search->radius < radius)
            *search = gr_scatter_round(lane, gr_on_the_floor(world->pack, next.point->at), 0,
                                       radius, wanted);
        grue_random random = random_for(world, next.stream);
        if (!enlist(lane, quota, &next, gr_find_spot(search, &random), true)) return;
    }
}

void gr_refill(gr_lane *lane) {
    const grue_world *world = lane->world;
    const gr_table *quotas = &gr_regions_of(world)->quotas;
    for (int32_t i = 0; i < quotas->rows.count; i++) {
        gr_quota *quota = GR_ROW(quotas, gr_quota, i);
        gr_region *region = gr_region_of(world, quota->region);
        if (!region->woken && !region->unloaded)
            region->woken = gr_player_distance(world, &world->sections.regions[quota->region]) <=
                            def_of(world, quota)->rules.wake;
        if (!region->woken || (region->unloaded && quota->eager)) continue;
        int32_t wanted = gr_wanted(world, quota->region, quota->class_id);
        if (quota->eager) fill_at_once(lane, quota, wanted);
        balance(lane, quota, wanted, true);
        if (!region->unloaded) fill_openings(lane, quota);
    }
}

void gr_restock_regions(gr_lane *lane) {
    const gr_table *quotas = &gr_regions_of(lane->world)->quotas;
    for (int32_t i = 0; i < quotas->rows.count; i++) GR_ROW(quotas, gr_quota, i)->eager = true;
}

/* Losses so far keep their wait. The places that this adds have none. */
grue_status gr_set_population(gr_lane *lane, grue_id region, grue_id class_id, int32_t count) {
    const grue_world *world = lane->world;
    if (!gr_complete_regions(lane)) return GRUE_ERROR_MEMORY;
    int32_t row = gr_tally_of(world, region, class_id)->quota;
    gr_quota *quota = row ? GR_ROW(&gr_regions_of(world)->quotas, gr_quota, row - 1) : NULL;
    if (!quota || suppliers_of(world, quota) == 0) return count ? GRUE_ERROR_NOT_FOUND : GRUE_OK;
    if (!quota->eager) balance(lane, quota, gr_wanted(world, region, class_id), true);
    quota->wanted = count;
    if (!quota->eager) balance(lane, quota, count, false);
    return GRUE_OK;
}

void gr_set_refill(gr_lane *lane, grue_id region, grue_time after) {
    if (gr_complete_regions(lane)) gr_region_of(lane->world, region)->refill_after = after;
}
