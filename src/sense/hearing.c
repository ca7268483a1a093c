/* Sounds and words on their way to listeners. As a step begins each sound is spread once, so that
 * the grid floods once for all who are near it. Each listener keeps the loudest, and hears them in
 * its own lane, where it also puts the question to a game's own space. */
#include "sense/senses.h"
#include "space/ask.h"
#include "space/motion.h"
#include "state/actors.h"
#include "state/nearby.h"
#include "state/relations.h"

#define MOST_HEARD 3 /* of the sounds on their way to a listener, in one step */
#define AT_ONCE 128  /* listeners of one sound in a step, unless the last would be late */
#define LATEST (GRUE_SECOND / 4)
#define ANSWER_WAIT (5 * GRUE_SECOND)
#define SLOTS_A_LISTENER 128 /* room is kept for so many to hear one sound */
#define EDGE 1e-4

typedef struct listener {
    uint32_t slot;
    float reach, distance; /* as in gr_echo */
} listener;

static bool is_word(const gr_sound *sound) { return sound->about.generation != 0; }

/* A word without a speaker is for all the enemies of whoever it is about. */
static bool meant_for(const grue_world *world, const gr_sound *word, uint32_t slot) {
    uint32_t speaker = gr_slot(world, word->source), about = gr_slot(world, word->about);
    if (about == GR_NOBODY || about == slot) return false;
    if (speaker == GR_NOBODY) return gr_hostile(world, slot, about);
    if (word->kin && world->bodies[slot].creature != world->bodies[speaker].creature) return false;
    return gr_allied(world, speaker, slot);
}

static bool cares(const grue_world *world, const gr_sound *sound, uint32_t slot) {
    uint32_t source = gr_slot(world, sound->source);
    if (source == slot) return false;
    if (is_word(sound)) return meant_for(world, sound, slot);
    const gr_senses_def *def = gr_senses_def_of(world, slot);
    if (def->choosy && !grue_list_holds(&def->investigates, sound->tag)) return false;
    return sound->tag != GRUE_SOUND_FOOTSTEPS || source == GR_NOBODY ||
           gr_hostile(world, slot, source);
}

/* How far the sound carries for this listener; 0 if it could not hear it even in the open. */
static double reach_for(const grue_world *world, const gr_sound *sound, uint32_t slot) {
    if (world->bodies[slot].flags & GR_PLAYER || !gr_can_use(world, slot, GRUE_SENSE_HEARING))
        return 0;
    double reach = sound->radius * gr_senses_def_of(world, slot)->hearing *
                   gr_keenness_of(world, slot).hearing * gr_effect_multipliers(world, slot).hearing;
    if (gr_distance(sound->at, world->bodies[slot].position) > reach + EDGE) return 0;
    return cares(world, sound, slot) ? reach : 0;
}

/* False if the answer has yet to come. */
static bool measure(gr_lane *lane, uint32_t slot, const gr_sound *sound, double range,
                    float *distance) {
    const grue_world *world = lane->world;
    grue_question question = {.kind = GRUE_ASK_SOUND,
                              .asker = gr_handle(world, slot),
                              .from = sound->at,
                              .to = world->bodies[slot].position,
                              .range = (float)(range + EDGE)};
    grue_answer answer;
    if (!gr_ask(lane, slot, sound->serial, &question, &answer)) return false;
    *distance = answer.status == GRUE_ANSWER_FAILED ? INFINITY : (float)answer.value;
    return true;
}

static bool carries(float reach, float distance) { return distance <= reach + EDGE; }

/* Lists those who would hear it in the open, and returns the furthest that it carries for any. */
static double list_in_earshot(gr_lane *lane, const gr_sound *sound, uint64_t factions) {
    const grue_world *world = lane->world;
    gr_senses *senses = gr_senses_of(world);
    double range = 0, furthest = sound->radius * senses->keenest_ear * senses->keenest_state;
    gr_nearby walk = gr_nearby_from(world, sound->at,
                                    gr_min(furthest + 0.01, 4 * GRUE_MAX_COORDINATE), factions);
    senses->listeners.count = 0;
    for (uint32_t slot; (slot = gr_nearby_next(&walk)) != GR_NOBODY;) {
        double reach = reach_for(world, sound, slot);
        if (reach == 0) continue;
        listener *found = GR_PUSH(gr_allocator(world), &senses->listeners, listener);
        if (found)
            *found = (listener){slot, (float)reach,
                                gr_distance(sound->at, world->bodies[slot].position)};
        else
            lane->failed = true;
        range = gr_max(range, reach);
    }
    return range;
}

/* Those of these factions who hear it, in no fixed order, and good until the next call. In a
 * game's own space, walls are not yet counted. */
static const listener *find_listeners(gr_lane *lane, const gr_sound *sound, uint64_t factions,
                                      int32_t *count) {
    const gr_array *list = &gr_senses_of(lane->world)->listeners;
    double range = list_in_earshot(lane, sound, factions);
    listener *listeners = list->items;
    *count = 0;
    for (int32_t i = 0; i < list->count; i++) {
        listener next = listeners[i];
        if (gr_answers_at_once(lane->world)) measure(lane, next.slot, sound, range, &next.distance);
        if (carries(next.reach, next.distance)) listeners[(*count)++] = next;
    }
    return listeners;
}

/* Words come before noises, which must not drown them. */
static bool louder(const gr_echo *a, const gr_echo *b) {
    if (is_word(&a->sound) != is_word(&b->sound)) return is_word(&a->sound);
    return a->reach - a->distance > b->reach - b->distance;
}

static void keep_echo(gr_lane *lane, uint32_t slot, const gr_echo *echo) {
    gr_table *table = &gr_senses_of(lane->world)->echoes;
    bool full = gr_list_count(table, slot) >= GR_MAX_ECHOES;
    gr_attend(lane->world, slot);
    if (!full && !gr_list_add(table, slot)) {
        lane->failed = true;
        return;
    }
    int32_t count;
    gr_echo *echoes = gr_list(table, slot, &count);
    int32_t at = count - 1;
    if (full && !louder(echo, &echoes[at])) return;
    for (; at > 0 && louder(echo, &echoes[at - 1]); at--) echoes[at] = echoes[at - 1];
    echoes[at] = *echo;
}

/* A multitude hears in waves, nearest first, so that they do not all think in one step. */
enum { RINGS = 256 };

typedef struct waves {
    double per_metre;
    int32_t steps[RINGS]; /* that those in each ring wait */
} waves;

static int32_t ring_of(const waves *plan, const listener *who) {
    return (int32_t)gr_min(who->distance * plan->per_metre, RINGS - 1);
}

/* Each is smaller than the last, as its step also pays for all who have been roused before. */
static int32_t wave_size(int32_t listeners, int32_t wave, int32_t waves_in_all) {
    double share = (1.5 - (wave - 0.5) / waves_in_all) / waves_in_all;
    return (int32_t)gr_max(AT_ONCE, ceil(listeners * share));
}

static void plan_waves(waves *plan, const listener *listeners, int32_t count, int32_t steps) {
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

static void spread(gr_lane *lane, const gr_sound *sound, const listener *listeners, int32_t count) {
    const grue_world *world = lane->world;
    bool in_waves = count > AT_ONCE && world->dt > 0 && world->dt <= LATEST;
    waves plan;
    if (in_waves) plan_waves(&plan, listeners, count, (int32_t)(LATEST / world->dt));
    for (const listener *next = listeners; next < listeners + count; next++) {
        grue_time wait = in_waves ? plan.steps[ring_of(&plan, next)] * world->dt : 0;
        gr_echo echo = {*sound, world->now + wait, next->reach, next->distance,
                        gr_answers_at_once(world)};
        keep_echo(lane, next->slot, &echo);
    }
}

/* Who may hear the footsteps of each faction bit. Only enemies heed them, and players hear nothing,
 * so a horde's usually go to nobody. */
static void find_audiences(const grue_world *world, uint64_t audiences[64]) {
    gr_enemy_masks(world, audiences);
    for (int32_t bit = 0; bit < 64; bit++) audiences[bit] &= gr_minded_factions(world);
}

static void spread_treads(gr_lane *lane, const uint64_t audiences[64]) {
    gr_stimuli *stimuli = gr_stimuli_of(lane->world);
    for (int32_t i = 0; i < stimuli->treads.rows.count; i++) {
        const gr_tread *tread = GR_ROW(&stimuli->treads, gr_tread, i);
        uint64_t factions = audiences[tread->faction & 63];
        if (!factions) continue;
        gr_sound sound = {.at = tread->at,
                          .radius = tread->radius,
                          .tag = GRUE_SOUND_FOOTSTEPS,
                          .source = tread->source,
                          .spread = true};
        int32_t count;
        const listener *listeners = find_listeners(lane, &sound, factions, &count);
        const gr_sound *kept = count > 0 ? gr_keep_sound(lane, &sound) : NULL;
        if (kept) spread(lane, kept, listeners, count);
    }
    stimuli->treads.rows.count = 0;
}

void gr_spread_sounds(gr_lane *lane) {
    const grue_world *world = lane->world;
    const gr_stimuli *stimuli = gr_stimuli_of(world);
    lane->failed |=
        !gr_array_reserve(gr_allocator(world), &gr_senses_of(world)->listeners, sizeof(listener),
                          gr_room_for(gr_slot_room(world), SLOTS_A_LISTENER));
    int32_t end = stimuli->sounds.rows.count, first = end;
    while (first > 0 && !GR_ROW(&stimuli->sounds, gr_sound, first - 1)->spread) first--;
    if (first == end && stimuli->treads.rows.count == 0) return;
    uint64_t audiences[64];
    find_audiences(world, audiences);
    for (int32_t i = first; i < end; i++) {
        gr_sound *sound = GR_ROW(&stimuli->sounds, gr_sound, i);
        sound->spread = true;
        sound->made = world->now;
        uint32_t walker = gr_slot(world, sound->source);
        uint64_t factions = sound->tag == GRUE_SOUND_FOOTSTEPS && walker != GR_NOBODY
                                ? audiences[world->bodies[walker].faction & 63]
                                : GR_ALL_FACTIONS;
        int32_t count = 0;
        const listener *listeners = factions ? find_listeners(lane, sound, factions, &count) : NULL;
        if (count > 0) spread(lane, sound, listeners, count);
    }
    spread_treads(lane, audiences);
}

int32_t gr_count_listeners(gr_lane *lane, const gr_sound *sound) {
    uint32_t source = gr_slot(lane->world, sound->source);
    int32_t count, enemies = 0;
    const listener *listeners = find_listeners(lane, sound, GR_ALL_FACTIONS, &count);
    for (int32_t i = 0; i < count; i++)
        enemies += source == GR_NOBODY || gr_hostile(lane->world, listeners[i].slot, source);
    return enemies;
}

static void hear_noise(gr_lane *lane, uint32_t slot, const gr_echo *echo) {
    const gr_sound *sound = &echo->sound;
    uint32_t source = gr_slot(lane->world, sound->source);
    if (source != GR_NOBODY && gr_hostile(lane->world, slot, source))
        gr_note_place(lane, slot, sound->source, sound->at, GR_BY_HEARING);
    grue_event event = gr_event(GRUE_EVENT_HEARD);
    event.at = sound->at;
    event.sound = sound->tag;
    event.amount = gr_max(0, (double)echo->reach - echo->distance);
    grue_trace *trace = gr_trace_sensed(lane, slot, "hear", (grue_actor){0}, sound->at);
    if (trace) {
        gr_trace_name(lane, trace, "sound", "sounds", sound->tag);
        gr_trace_number(trace, "amount", event.amount);
    }
    gr_react(lane, slot, &event);
}

/* Moves the echoes that are due, measured and loud enough into `arrived`, loudest first. */
static int32_t collect(gr_lane *lane, uint32_t slot, gr_echo arrived[GR_MAX_ECHOES]) {
    const grue_world *world = lane->world;
    gr_table *table = &gr_senses_of(world)->echoes;
    int32_t count, waiting = 0, taken = 0;
    gr_echo *echoes = gr_list(table, slot, &count);
    if (!gr_can_use(world, slot, GRUE_SENSE_HEARING)) count = 0;
    for (int32_t i = 0; i < count && i < GR_MAX_ECHOES; i++) {
        gr_echo echo = echoes[i];
        if (echo.due > world->now) {
            echoes[waiting++] = echo;
        } else if (!echo.measured &&
                   !measure(lane, slot, &echo.sound, echo.reach, &echo.distance)) {
            if (world->now - echo.sound.made <= ANSWER_WAIT) echoes[waiting++] = echo;
        } else if (carries(echo.reach, echo.distance)) {
            int32_t at = taken++;
            for (; at > 0 && louder(&echo, &arrived[at - 1]); at--) arrived[at] = arrived[at - 1];
            arrived[at] = echo;
        }
    }
    gr_list_resize(table, slot, waiting);
    return taken;
}

/* The loudest goes last, so that it is what a mind is left attending to. */
void gr_hear(gr_lane *lane, uint32_t slot) {
    gr_echo arrived[GR_MAX_ECHOES];
    int32_t count = collect(lane, slot, arrived);
    int32_t words = 0;
    while (words < count && is_word(&arrived[words].sound)) words++;
    if (count > words + MOST_HEARD) count = words + MOST_HEARD;
    while (count-- > 0) {
        const gr_sound *sound = &arrived[count].sound;
        grue_time due = arrived[count].due;
        if (due > sound->made) gr_count_as_waited(lane, slot, due - sound->made);
        if (is_word(sound))
            gr_learn(lane, slot, sound->about, sound->about_at, GR_BY_WORD, sound->source);
        else
            hear_noise(lane, slot, &arrived[count]);
    }
}
