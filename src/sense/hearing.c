/* Sounds and words on their way to listeners. As a step begins each sound is spread once, so that
 * the grid floods once for all who are near it. Each listener keeps the loudest, and hears them in
 * its own lane, where it also puts the question to a game's own space. */
#include "sense/senses.h"
#include "space/ask.h"
#include "state/actors.h"
#include "state/nearby.h"
#include "state/relations.h"

#define MOST_ECHOES 12 /* on their way to one listener */
#define MOST_HEARD 3   /* of those, in one step */
#define ANSWER_WAIT (5 * GRUE_SECOND)
#define EDGE 1e-4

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
    if (source == slot || world->bodies[slot].flags & GR_PLAYER) return false;
    if (is_word(sound)) return meant_for(world, sound, slot);
    const gr_senses_def *def = gr_senses_def_of(world, slot);
    if (def->choosy && !grue_list_holds(&def->investigates, sound->tag)) return false;
    return sound->tag != GRUE_SOUND_FOOTSTEPS || source == GR_NOBODY ||
           gr_hostile(world, slot, source);
}

/* How far the sound carries for this listener; 0 if it could not hear it even in the open. */
static double reach_for(const grue_world *world, const gr_sound *sound, uint32_t slot) {
    if (!gr_can_use(world, slot, GRUE_SENSE_HEARING)) return 0;
    double reach = sound->radius * gr_senses_def_of(world, slot)->hearing *
                   gr_acuity_of(world, slot)->hearing * gr_effect_multipliers(world, slot).hearing;
    if (gr_distance(sound->at, world->bodies[slot].position) > reach + EDGE) return 0;
    return cares(world, sound, slot) ? reach : 0;
}

static gr_nearby in_earshot(const grue_world *world, const gr_sound *sound) {
    const gr_senses *senses = gr_senses_of(world);
    double furthest = sound->radius * senses->keenest_ear * senses->keenest_state;
    return gr_nearby_from(world, sound->at, gr_min(furthest + 0.01, 4 * GRUE_MAX_COORDINATE),
                          GR_ALL_FACTIONS);
}

/* False if the answer has yet to come. */
static bool measure(gr_lane *lane, uint32_t slot, gr_echo *echo, double range) {
    const grue_world *world = lane->world;
    grue_question question = {.kind = GRUE_ASK_SOUND,
                              .asker = gr_handle(world, slot),
                              .from = echo->sound.at,
                              .to = world->bodies[slot].position,
                              .range = (float)(range + EDGE)};
    grue_answer answer;
    if (!gr_ask(lane, slot, echo->sound.serial, &question, &answer)) return false;
    echo->measured = true;
    echo->distance = answer.status == GRUE_ANSWER_FAILED ? INFINITY : (float)answer.value;
    return true;
}

static bool carries(const gr_echo *echo) { return echo->distance <= echo->reach + EDGE; }

typedef void listener_fn(gr_lane *lane, uint32_t slot, const gr_echo *echo, void *user);

/* In no fixed order. In a game's own space, walls are not yet counted. */
static void each_listener(gr_lane *lane, const gr_sound *sound, listener_fn *visit, void *user) {
    const grue_world *world = lane->world;
    double range = 0;
    gr_nearby walk = in_earshot(world, sound);
    for (uint32_t slot; (slot = gr_nearby_next(&walk)) != GR_NOBODY;)
        range = gr_max(range, reach_for(world, sound, slot));
    if (range == 0) return;
    walk = in_earshot(world, sound);
    for (uint32_t slot; (slot = gr_nearby_next(&walk)) != GR_NOBODY;) {
        double reach = reach_for(world, sound, slot);
        if (reach == 0) continue;
        gr_echo echo = {*sound, (float)reach, gr_distance(sound->at, world->bodies[slot].position)};
        if (gr_answers_at_once(world)) measure(lane, slot, &echo, range);
        if (carries(&echo)) visit(lane, slot, &echo, user);
    }
}

/* Words come before noises, which must not drown them. */
static bool louder(const gr_echo *a, const gr_echo *b) {
    if (is_word(&a->sound) != is_word(&b->sound)) return is_word(&a->sound);
    return a->reach - a->distance > b->reach - b->distance;
}

static void keep_echo(gr_lane *lane, uint32_t slot, const gr_echo *echo, void *user) {
    (void)user;
    gr_table *table = &gr_senses_of(lane->world)->echoes;
    bool full = gr_list_count(table, slot) >= MOST_ECHOES;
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

void gr_spread_sounds(gr_lane *lane) {
    const gr_table *sounds = &gr_stimuli_of(lane->world)->sounds;
    int32_t first = sounds->rows.count;
    while (first > 0 && !GR_ROW(sounds, gr_sound, first - 1)->spread) first--;
    for (int32_t i = first; i < sounds->rows.count; i++) {
        gr_sound *sound = GR_ROW(sounds, gr_sound, i);
        sound->spread = true;
        sound->made = lane->world->now;
        each_listener(lane, sound, keep_echo, NULL);
    }
}

static void count_listener(gr_lane *lane, uint32_t slot, const gr_echo *echo, void *user) {
    uint32_t source = gr_slot(lane->world, echo->sound.source);
    *(int32_t *)user += source == GR_NOBODY || gr_hostile(lane->world, slot, source);
}

int32_t gr_count_listeners(gr_lane *lane, const gr_sound *sound) {
    int32_t count = 0;
    each_listener(lane, sound, count_listener, &count);
    return count;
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

/* Moves the echoes that have been measured and carry into `arrived`, loudest first. */
static int32_t collect(gr_lane *lane, uint32_t slot, gr_echo arrived[MOST_ECHOES]) {
    const grue_world *world = lane->world;
    gr_table *table = &gr_senses_of(world)->echoes;
    int32_t count, waiting = 0, taken = 0;
    gr_echo *echoes = gr_list(table, slot, &count);
    if (!gr_can_use(world, slot, GRUE_SENSE_HEARING)) count = 0;
    for (int32_t i = 0; i < count && i < MOST_ECHOES; i++) {
        gr_echo echo = echoes[i];
        if (!echo.measured && !measure(lane, slot, &echo, echo.reach)) {
            if (world->now - echo.sound.made <= ANSWER_WAIT) echoes[waiting++] = echo;
        } else if (carries(&echo)) {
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
    gr_echo arrived[MOST_ECHOES];
    int32_t count = collect(lane, slot, arrived);
    int32_t words = 0;
    while (words < count && is_word(&arrived[words].sound)) words++;
    if (count > words + MOST_HEARD) count = words + MOST_HEARD;
    while (count-- > 0) {
        const gr_sound *sound = &arrived[count].sound;
        if (is_word(sound))
            gr_learn(lane, slot, sound->about, sound->about_at, GR_BY_WORD, sound->source);
        else
            hear_noise(lane, slot, &arrived[count]);
    }
}
