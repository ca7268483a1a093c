/* Who hears a sound: those who heed it, and to whom it carries. */
#include "sense/hearing.h"
#include "space/ask.h"
#include "state/actors.h"
#include "state/nearby.h"
#include "state/relations.h"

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
    if (gr_is_word(sound)) return meant_for(world, sound, slot);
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
    if (gr_distance(sound->at, world->bodies[slot].position) > reach + GR_EDGE_OF_HEARING) return 0;
    return cares(world, sound, slot) ? reach : 0;
}

bool gr_measure_sound(gr_lane *lane, uint32_t slot, const gr_sound *sound, double range,
                      float *distance) {
    const grue_world *world = lane->world;
    grue_question question = {.kind = GRUE_ASK_SOUND,
                              .asker = gr_handle(world, slot),
                              .from = sound->at,
                              .to = world->bodies[slot].position,
                              .range = (float)(range + GR_EDGE_OF_HEARING)};
    grue_answer answer;
    if (!gr_ask(lane, slot, sound->serial, &question, &answer)) return false;
    *distance = answer.status == GRUE_ANSWER_FAILED ? INFINITY : (float)answer.value;
    return true;
}

/* Lists those who would hear it in the open, and returns the furthest that it carries for any;
 * negative if they do not fit. */
static double list_in_earshot(gr_lane *lane, const gr_sound *sound, uint64_t factions,
                              gr_array *found) {
    const grue_world *world = lane->world;
    const gr_senses *senses = gr_senses_of(world);
    double range = 0, furthest = sound->radius * senses->keenest_ear * senses->keenest_state;
    gr_nearby walk = gr_nearby_from(world, sound->at,
                                    gr_min(furthest + 0.01, 4 * GRUE_MAX_COORDINATE), factions);
    for (uint32_t slot; (slot = gr_nearby_next(&walk)) != GR_NOBODY;) {
        double reach = reach_for(world, sound, slot);
        if (reach == 0) continue;
        if (found->count == found->capacity && !lane->alone) return -1;
        gr_listener *added = GR_PUSH(gr_allocator(world), found, gr_listener);
        if (added)
            *added = (gr_listener){slot, (float)reach,
                                   gr_distance(sound->at, world->bodies[slot].position)};
        else
            lane->failed = true;
        range = gr_max(range, reach);
    }
    return range;
}

bool gr_find_listeners(gr_lane *lane, const gr_sound *sound, uint64_t factions, gr_array *found) {
    int32_t kept = found->count;
    double range = list_in_earshot(lane, sound, factions, found);
    for (int32_t i = kept; range >= 0 && i < found->count; i++) {
        gr_listener next = *GR_AT(found, gr_listener, i);
        if (gr_answers_at_once(lane->world))
            gr_measure_sound(lane, next.slot, sound, range, &next.distance);
        if (gr_carries(next.reach, next.distance)) *GR_AT(found, gr_listener, kept++) = next;
    }
    found->count = kept;
    return range >= 0;
}
