/* Takes new sounds to their listeners. Threads may find those ahead, but sounds are still spread in
 * the order they were made. What each listener is to keep then waits for its own lane, which has
 * that listener's lists in the cache. */
#include "sense/hearing.h"
#include "space/ask.h"
#include "state/actors.h"
#include "state/nearby.h"
#include "state/relations.h"
#include "state/tasks.h"

#define AT_ONCE 128 /* listeners of one sound in a step, unless the last would be late */
#define LATEST (GRUE_SECOND / 4)

enum {
    SLOTS_A_LISTENER = 128, /* room is kept for so many to hear one sound */
    SLOTS_A_DELIVERY = 8,   /* and for so many to hear anything; more are delivered at once */
    ROUND = 512,            /* sounds */
    TASK_SIZE = 16
};

/* ---- Deliveries ---- */

typedef struct delivery {
    gr_listener to;
    int32_t sound; /* its row */
    int32_t steps; /* until it is due */
    int32_t next;  /* for the same lane. Links are one more than the index, so that 0 is none */
} delivery;

typedef struct postbag {
    int32_t first, last;
} postbag;

static gr_spreading *spreading_of(const grue_world *world) {
    return &gr_senses_of(world)->spreading;
}

static void empty_bag(gr_lane *lane, postbag *bag) {
    const grue_world *world = lane->world;
    if (!bag->first) return;
    for (int32_t link = bag->first; link;) {
        const delivery *next = GR_AT(&spreading_of(world)->deliveries, delivery, link - 1);
        gr_echo echo = {*GR_ROW(&gr_stimuli_of(world)->sounds, gr_sound, next->sound),
                        world->now + next->steps * world->dt, next->to.reach, next->to.distance,
                        gr_answers_at_once(world)};
        gr_keep_echo(lane, next->to.slot, &echo);
        link = next->next;
    }
    *bag = (postbag){0};
}

void gr_deliver_sounds(gr_lane *lane) {
    gr_spreading *self = spreading_of(lane->world);
    int32_t index = (int32_t)(lane->first / GR_LANE_SLOTS);
    if (self->deliveries.count > 0 && index < self->bags.count)
        empty_bag(lane, GR_AT(&self->bags, postbag, index));
}

void gr_deliver_all_sounds(gr_lane *lane) {
    gr_spreading *self = spreading_of(lane->world);
    for (int32_t i = 0; self->deliveries.count > 0 && i < self->bags.count; i++)
        empty_bag(lane, GR_AT(&self->bags, postbag, i));
    self->deliveries.count = 0;
}

static void post(gr_lane *lane, const delivery *what) {
    gr_spreading *self = spreading_of(lane->world);
    if (self->deliveries.count == self->deliveries.capacity) gr_deliver_all_sounds(lane);
    delivery *all = self->deliveries.items;
    postbag *bag = GR_AT(&self->bags, postbag, what->to.slot / GR_LANE_SLOTS);
    all[self->deliveries.count++] = *what;
    *(bag->last ? &all[bag->last - 1].next : &bag->first) = self->deliveries.count;
    bag->last = self->deliveries.count;
}

/* ---- A multitude hears in waves, nearest first, so that they do not all think in one step ---- */

enum { RINGS = 256 };

typedef struct waves {
    double per_metre;
    int32_t steps[RINGS]; /* that those in each ring wait */
} waves;

static int32_t ring_of(const waves *plan, const gr_listener *who) {
    return (int32_t)gr_min(who->distance * plan->per_metre, RINGS - 1);
}

/* Each is smaller than the last, as its step also pays for all who have been roused before. */
static int32_t wave_size(int32_t listeners, int32_t wave, int32_t waves_in_all) {
    double share = (1.5 - (wave - 0.5) / waves_in_all) / waves_in_all;
    return (int32_t)gr_max(AT_ONCE, ceil(listeners * share));
}

static void plan_waves(waves *plan, const gr_listener *listeners, int32_t count, int32_t steps) {
    double furthest = 1e-3;
    for (int32_t i = 0; i < count; i++) furthest = gr_max(furthest, listeners[i].distance);
    *plan = (waves){RINGS / furthest};
    for (int32_t i = 0; i < count; i++) plan->steps[ring_of(plan, &listeners[i])]++;
    for (int32_t ring = 0, nearer = 0, wave = 0, end = AT_ONCE; ring < RINGS; ring++) {
        while (nearer >= end && wave < steps) end += wave_size(count - AT_ONCE, ++wave, steps);
        nearer += plan->steps[ring];
        plan->steps[ring] = wave;
    }
}

static void spread(gr_lane *lane, int32_t row, const gr_listener *listeners, int32_t count) {
    const grue_world *world = lane->world;
    bool in_waves = count > AT_ONCE && world->dt > 0 && world->dt <= LATEST;
    waves plan;
    if (in_waves) plan_waves(&plan, listeners, count, (int32_t)(LATEST / world->dt));
    for (const gr_listener *next = listeners; next < listeners + count; next++)
        post(lane, &(delivery){*next, row, in_waves ? plan.steps[ring_of(&plan, next)] : 0});
}

/* ---- Rounds of sounds ---- */

typedef struct gr_finder {
    gr_array found; /* gr_listener */
    bool failed;
    char gap[128]; /* keeps the next worker's off this one's cache lines */
} gr_finder;

typedef struct call {
    uint64_t factions; /* who may hear it */
    int32_t row;       /* of the sounds, or of the treads */
    bool is_tread;
    bool found;
    int32_t finder, first, count; /* where its listeners then are */
} call;

typedef struct round_of_calls {
    gr_lane *lane;
    int32_t count;
    call calls[ROUND];
} round_of_calls;

static gr_finder *finder_of(const grue_world *world, int32_t index) {
    return GR_AT(&spreading_of(world)->finders, gr_finder, index);
}

static gr_sound sound_of(const grue_world *world, const call *what) {
    const gr_stimuli *stimuli = gr_stimuli_of(world);
    if (!what->is_tread) return *GR_ROW(&stimuli->sounds, gr_sound, what->row);
    const gr_tread *tread = GR_ROW(&stimuli->treads, gr_tread, what->row);
    return (gr_sound){.at = tread->at,
                      .radius = tread->radius,
                      .tag = GRUE_SOUND_FOOTSTEPS,
                      .source = tread->source,
                      .spread = true};
}

static void find(gr_lane *lane, call *what) {
    gr_sound sound = sound_of(lane->world, what);
    what->finder = lane->alone ? 0 : 1 + lane->worker;
    gr_array *found = &finder_of(lane->world, what->finder)->found;
    what->first = found->count;
    what->found = gr_find_listeners(lane, &sound, what->factions, found);
    what->count = found->count - what->first;
}

/* Those that do not fit are left to be found in turn, as which thread meets them is chance. */
static void find_ahead(void *data, int32_t first, int32_t end, int32_t worker) {
    round_of_calls *work = data;
    gr_lane lane = {.world = work->lane->world, .worker = worker};
    for (int32_t i = first; i < end; i++) {
        find(&lane, &work->calls[i]);
        if (!work->calls[i].found) break;
    }
    finder_of(lane.world, 1 + worker)->failed |= lane.failed;
}

/* A tread becomes a recent sound only if somebody hears it. */
static void spread_call(gr_lane *lane, const call *what) {
    const grue_world *world = lane->world;
    if (what->count == 0) return;
    int32_t row = what->row;
    if (what->is_tread) {
        gr_sound sound = sound_of(world, what);
        row = gr_stimuli_of(world)->sounds.rows.count;
        if (!gr_keep_sound(lane, &sound)) return;
    }
    spread(lane, row, GR_AT(&finder_of(world, what->finder)->found, gr_listener, what->first),
           what->count);
}

static void spread_round(round_of_calls *work) {
    gr_lane *lane = work->lane;
    const grue_world *world = lane->world;
    if (gr_has_threads(world) && work->count > TASK_SIZE)
        gr_run_spans(lane->world, find_ahead, work, work->count, TASK_SIZE);
    for (int32_t i = 0; i < work->count; i++) {
        if (!work->calls[i].found) find(lane, &work->calls[i]);
        spread_call(lane, &work->calls[i]);
        finder_of(world, 0)->found.count = 0;
    }
    for (int32_t i = 0; i < spreading_of(world)->finders.count; i++) {
        gr_finder *finder = finder_of(world, i);
        lane->failed |= finder->failed;
        finder->failed = false;
        finder->found.count = 0;
    }
    work->count = 0;
}

static void add_call(round_of_calls *work, uint64_t factions, int32_t row, bool is_tread) {
    if (!factions) return;
    work->calls[work->count++] = (call){factions, row, is_tread};
    if (work->count == ROUND) spread_round(work);
}

/* Who may hear the footsteps of each faction bit. Only enemies heed them, and players hear nothing,
 * so a horde's usually go to nobody. */
static void find_audiences(const grue_world *world, uint64_t audiences[64]) {
    gr_enemy_masks(world, audiences);
    for (int32_t bit = 0; bit < 64; bit++) audiences[bit] &= gr_minded_factions(world);
}

/* The sounds from row `first` on, and then the treads. */
static void spread_from(gr_lane *lane, int32_t first) {
    const grue_world *world = lane->world;
    gr_stimuli *stimuli = gr_stimuli_of(world);
    uint64_t audiences[64];
    find_audiences(world, audiences);
    round_of_calls work;
    work.lane = lane;
    work.count = 0;
    for (int32_t i = first; i < stimuli->sounds.rows.count; i++) {
        gr_sound *sound = GR_ROW(&stimuli->sounds, gr_sound, i);
        sound->spread = true;
        sound->made = world->now;
        uint32_t walker =
            sound->tag == GRUE_SOUND_FOOTSTEPS ? gr_slot(world, sound->source) : GR_NOBODY;
        uint64_t factions =
            walker == GR_NOBODY ? GR_ALL_FACTIONS : audiences[world->bodies[walker].faction & 63];
        add_call(&work, factions, i, false);
    }
    for (int32_t i = 0; i < stimuli->treads.rows.count; i++)
        add_call(&work, audiences[GR_ROW(&stimuli->treads, gr_tread, i)->faction & 63], i, true);
    spread_round(&work);
    stimuli->treads.rows.count = 0;
}

/* ---- Each step ---- */

static bool keep_room(const grue_world *world) {
    const grue_allocator *memory = gr_allocator(world);
    gr_spreading *self = spreading_of(world);
    int32_t slots = gr_slot_room(world), deliveries = gr_room_for(slots, SLOTS_A_DELIVERY);
    int32_t finders = gr_workers(world) > 1 ? 1 + gr_workers(world) : 1;
    if (!self->finders.count && !gr_array_add(memory, &self->finders, sizeof(gr_finder), finders))
        return false;
    for (int32_t i = 0; i < finders; i++)
        if (!gr_array_reserve(memory, &finder_of(world, i)->found, sizeof(gr_listener),
                              i == 0 ? gr_room_for(slots, SLOTS_A_LISTENER) : deliveries))
            return false;
    return gr_array_fit(memory, &self->deliveries, sizeof(delivery), deliveries) &&
           gr_array_fit(memory, &self->bags, sizeof(postbag), gr_lanes_for(slots));
}

void gr_spread_sounds(gr_lane *lane) {
    const grue_world *world = lane->world;
    const gr_stimuli *stimuli = gr_stimuli_of(world);
    gr_spreading *self = spreading_of(world);
    self->deliveries.count = self->bags.count = 0;
    if (!keep_room(world)) {
        lane->failed = true;
        return;
    }
    int32_t end = stimuli->sounds.rows.count, first = end;
    while (first > 0 && !GR_ROW(&stimuli->sounds, gr_sound, first - 1)->spread) first--;
    if (first == end && stimuli->treads.rows.count == 0) return;
    while (self->bags.count < gr_lanes_for((int32_t)world->slots))
        *GR_AT(&self->bags, postbag, self->bags.count++) = (postbag){0};
    spread_from(lane, first);
    if (!world->real_time) gr_deliver_all_sounds(lane);
}

int32_t gr_count_listeners(gr_lane *lane, const gr_sound *sound) {
    const grue_world *world = lane->world;
    if (!keep_room(world)) {
        lane->failed = true;
        return 0;
    }
    gr_array *found = &finder_of(world, 0)->found;
    uint32_t source = gr_slot(world, sound->source);
    int32_t enemies = 0;
    (void)gr_find_listeners(lane, sound, GR_ALL_FACTIONS, found);
    for (int32_t i = 0; i < found->count; i++)
        enemies +=
            source == GR_NOBODY || gr_hostile(world, GR_AT(found, gr_listener, i)->slot, source);
    found->count = 0;
    return enemies;
}

void gr_free_spreading(grue_world *world) {
    gr_spreading *self = spreading_of(world);
    for (int32_t i = 0; i < self->finders.count; i++)
        gr_array_free(gr_allocator(world), &finder_of(world, i)->found);
    gr_array_free(gr_allocator(world), &self->finders);
    gr_array_free(gr_allocator(world), &self->deliveries);
    gr_array_free(gr_allocator(world), &self->bags);
}
