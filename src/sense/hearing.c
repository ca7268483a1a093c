/* What a listener does with the sounds that reach it. */
#include "sense/hearing.h"

#include "space/motion.h"
#include "state/actors.h"
#include "state/relations.h"

#define MOST_HEARD 3 /* of the sounds on their way to a listener, in one step */
#define ANSWER_WAIT (5 * GRUE_SECOND)

/* Words come before noises, which must not drown them. */
static bool louder(const gr_echo *a, const gr_echo *b) {
    if (gr_is_word(&a->sound) != gr_is_word(&b->sound)) return gr_is_word(&a->sound);
    return a->reach - a->distance > b->reach - b->distance;
}

void gr_keep_echo(gr_lane *lane, uint32_t slot, const gr_echo *echo) {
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
                   !gr_measure_sound(lane, slot, &echo.sound, echo.reach, &echo.distance)) {
            if (world->now - echo.sound.made <= ANSWER_WAIT) echoes[waiting++] = echo;
        } else if (gr_carries(echo.reach, echo.distance)) {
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
    while (words < count && gr_is_word(&arrived[words].sound)) words++;
    if (count > words + MOST_HEARD) count = words + MOST_HEARD;
    while (count-- > 0) {
        const gr_sound *sound = &arrived[count].sound;
        grue_time due = arrived[count].due;
        if (due > sound->made) gr_count_as_waited(lane, slot, due - sound->made);
        if (gr_is_word(sound))
            gr_learn(lane, slot, sound->about, sound->about_at, GR_BY_WORD, sound->source);
        else
            hear_noise(lane, slot, &arrived[count]);
    }
}
