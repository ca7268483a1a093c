/* The public calls that make sounds, and ask about them. */
#include "sense/hearing.h"
#include "state/nearby.h"
#include "state/tasks.h"
#include "world/tape.h"
#include "world/units.h"

static const grue_sound default_sound = {.radius = 10, .sound = GRUE_SOUND_NOISE};

void grue_sound_defaults(grue_sound *sound, size_t size) {
    grue_sized_give(sound, size, &default_sound, sizeof default_sound);
}

static grue_status take_sound(const grue_world *world, const grue_sound *theirs, gr_sound *sound) {
    grue_status status = gr_check_world(world);
    if (status) return status;
    grue_sound def = default_sound;
    if (theirs && theirs->size == sizeof def)
        def = *theirs; /* as for each of a crowd's footsteps */
    else if (!grue_sized_take(&def, sizeof def, theirs))
        return GRUE_ERROR_ARGUMENT;
    if (!gr_valid_point(def.at) || !gr_valid_radius(def.radius)) return GRUE_ERROR_ARGUMENT;
    if (def.sound == GRUE_NONE) def.sound = GRUE_SOUND_NOISE;
    if (def.sound < 0 ||
        (def.sound > GRUE_SOUND_FOOTSTEPS && def.sound >= gr_stimuli_of(world)->sound_kinds))
        return GRUE_ERROR_NOT_FOUND;
    if (def.source.generation && gr_slot(world, def.source) == GR_NOBODY) return GRUE_ERROR_STALE;
    *sound = (gr_sound){.at = def.at, .radius = def.radius, .tag = def.sound, .source = def.source};
    return GRUE_OK;
}

grue_status grue_world_make_sound(grue_world *world, const grue_sound *sound) {
    sound = GR_IN(gr_sound_in, world, sound, &(grue_sound){0});
    GR_RECORD(world, sound);
    gr_sound made;
    grue_status status = take_sound(world, sound, &made);
    if (status) return status;
    return gr_make_sound(&world->lane, &made) ? GRUE_OK : gr_refusal(world);
}

/* The caller's sounds may be of another size than ours. */
static const grue_sound *sound_at(const grue_sound *sounds, int32_t index) {
    return (const grue_sound *)(const void *)((const char *)sounds + (size_t)index * sounds->size);
}

/* Whether the first one's size will do as the stride of an array whose sources are read ahead. */
static bool can_stride(const grue_sound *sounds) {
    return grue_sized_take(&(grue_sound){0}, sizeof *sounds, sounds) &&
           sounds->size >= offsetof(grue_sound, source) + sizeof sounds->source &&
           sounds->size % _Alignof(grue_sound) == 0;
}

enum { AHEAD = 16, MOST_PARTS = 16, SOUNDS_A_PART = 256 };

static grue_status make_in_turn(grue_world *world, const grue_sound *sounds, int32_t first,
                                int32_t end) {
    grue_status outcome = GRUE_OK;
    for (int32_t i = first - AHEAD; i < end; i++) {
        if (i < end - AHEAD) gr_prefetch_body(world, sound_at(sounds, i + AHEAD)->source);
        grue_status status =
            i < first ? GRUE_OK : grue_world_make_sound(world, sound_at(sounds, i));
        if (!outcome) outcome = status;
    }
    return outcome;
}

typedef struct treading {
    const grue_world *world;
    const grue_sound *sounds;
    gr_tread *treads; /* a row for each from `first` on */
    int32_t first, count, parts;
    bool mixed[MOST_PARTS]; /* it has some other sound, or a bad one */
} treading;

static void tread_part(void *data, int32_t part, int32_t worker) {
    treading *work = data;
    const grue_world *world = work->world;
    int32_t end = work->first + work->count * (part + 1) / work->parts;
    int32_t first = work->first + work->count * part / work->parts;
    (void)worker;
    for (int32_t i = first - AHEAD; i < end; i++) {
        if (i < end - AHEAD) gr_prefetch_body(world, sound_at(work->sounds, i + AHEAD)->source);
        if (i < first) continue;
        gr_sound made;
        if (!take_sound(world,
                        GR_IN(gr_sound_in, world, sound_at(work->sounds, i), &(grue_sound){0}),
                        &made) &&
            gr_as_tread(world, &made, &work->treads[i - work->first]))
            continue;
        work->mixed[part] = true;
        return;
    }
}

/* Where all are treads the row of each is known beforehand, so threads can fill them. If not,
 * nothing changes. */
static bool tread_at_once(grue_world *world, const grue_sound *sounds, int32_t first, int32_t end) {
    gr_array *rows = &gr_stimuli_of(world)->treads.rows;
    int32_t count = end - first, parts = (int32_t)gr_min(MOST_PARTS, count / (double)SOUNDS_A_PART);
    if (!gr_has_threads(world) || world->tape || parts < 2 || count > gr_sounds_to_spare(world) ||
        count > rows->capacity - rows->count)
        return false;
    treading work = {world, sounds, GR_AT(rows, gr_tread, rows->count), first, count, parts};
    gr_run_tasks(world, tread_part, &work, parts);
    for (int32_t i = 0; i < parts; i++)
        if (work.mixed[i]) return false;
    rows->count += count;
    return true;
}

grue_status grue_world_make_sounds(grue_world *world, const grue_sound *sounds, int32_t count) {
    grue_status status = gr_check_world(world);
    if (status || count == 0) return status;
    if (count < 0 || !can_stride(sounds)) return GRUE_ERROR_ARGUMENT;
    int32_t drawn =
        (int32_t)gr_clamp(GR_MOST_DRAWN - gr_stimuli_of(world)->sounds.rows.count, 0, count);
    status = make_in_turn(world, sounds, 0, drawn);
    if (tread_at_once(world, sounds, drawn, count)) return status;
    grue_status rest = make_in_turn(world, sounds, drawn, count);
    return status ? status : rest;
}

grue_status grue_world_count_listeners(grue_world *world, const grue_sound *sound, int32_t *count) {
    sound = GR_IN(gr_sound_in, world, sound, &(grue_sound){0});
    gr_sound tried;
    grue_status status = count ? take_sound(world, sound, &tried) : GRUE_ERROR_ARGUMENT;
    if (status) return status;
    tried.radius = gr_sound_radius(world, tried.at, tried.radius, tried.tag);
    gr_nearby_refresh(&world->lane);
    *count = gr_count_listeners(&world->lane, &tried);
    return gr_outcome(world);
}

grue_status grue_world_recent_sound(const grue_world *world, int32_t index, grue_sound *sound,
                                    size_t size, grue_time *made) {
    if (!world || !gr_can_fill(sound, size)) return GRUE_ERROR_ARGUMENT;
    const gr_table *sounds = &gr_stimuli_of(world)->sounds;
    if (index < 0 || index >= sounds->rows.count) return GRUE_ERROR_NOT_FOUND;
    const gr_sound *row = GR_ROW(sounds, gr_sound, index);
    grue_sound ours = {0, gr_point_out(world, row->at), gr_length_out(world, row->radius), row->tag,
                       row->source};
    grue_sized_give(sound, size, &ours, sizeof ours);
    if (made) *made = row->made;
    return GRUE_OK;
}
