/* Keeps sounds, lamps and the list of the fallen. Clouds are in clouds.c, and trails in smell.c. */
#include "sense/senses.h"
#include "space/ask.h"
#include "space/grid.h"
#include "state/actors.h"
#include "state/relations.h"

#define SOUND_KEPT GRUE_SECOND

typedef struct sound_row {
    gr_sound sound;
} sound_row;

typedef struct lamp_switch {
    grue_id lamp;
    bool lit;
} lamp_switch;

/* ---- Sounds ---- */

float gr_sound_radius(const grue_world *world, grue_vec3 at, float radius, grue_id tag) {
    const grue_grid *grid = gr_grid(world);
    if (tag != GRUE_SOUND_FOOTSTEPS || !grid || !grid->has_loudness) return radius;
    const grue_terrain *terrain = gr_grid_terrain_at(grid, at);
    return terrain ? (float)(radius * terrain->loudness) : radius;
}

gr_sound *gr_keep_sound(gr_lane *lane, const gr_sound *sound) {
    gr_stimuli *stimuli = gr_stimuli_of(lane->world);
    gr_sound *row = gr_rows_add(&stimuli->sounds);
    lane->failed |= !row;
    if (!row) return NULL;
    *row = *sound;
    row->serial = gr_next_stimulus(stimuli);
    row->made = lane->world->now;
    return row;
}

int32_t gr_sounds_to_spare(const grue_world *world) {
    const gr_stimuli *stimuli = gr_stimuli_of(world);
    return GRUE_MAX_SOUNDS - stimuli->sounds.rows.count - stimuli->treads.rows.count;
}

bool gr_as_tread(const grue_world *world, const gr_sound *sound, gr_tread *tread) {
    uint32_t walker = gr_slot(world, sound->source);
    if (sound->tag != GRUE_SOUND_FOOTSTEPS || walker == GR_NOBODY ||
        gr_stimuli_of(world)->sounds.rows.count < GR_MOST_DRAWN)
        return false;
    *tread = (gr_tread){sound->source, sound->at,
                        gr_sound_radius(world, sound->at, sound->radius, sound->tag),
                        world->bodies[walker].faction};
    return true;
}

bool gr_make_sound(gr_lane *lane, const gr_sound *sound) {
    if (gr_sounds_to_spare(lane->world) <= 0) return false;
    gr_tread tread;
    if (!gr_as_tread(lane->world, sound, &tread)) {
        gr_sound *row = gr_keep_sound(lane, sound);
        if (row) row->radius = gr_sound_radius(lane->world, sound->at, sound->radius, sound->tag);
        return row != NULL;
    }
    gr_tread *row = gr_rows_add(&gr_stimuli_of(lane->world)->treads);
    if (row) *row = tread;
    lane->failed |= !row;
    return row != NULL;
}

static void expire_sounds(gr_stimuli *stimuli, grue_time now) {
    gr_array *rows = &stimuli->sounds.rows;
    gr_sound *sounds = rows->items;
    int32_t old = 0;
    while (old < rows->count && sounds[old].spread && now - sounds[old].made > SOUND_KEPT) old++;
    gr_array_drop_front(rows, sizeof *sounds, old);
}

/* ---- Lamps ---- */

void gr_set_lamp(gr_lane *lane, grue_id lamp, bool lit) {
    gr_stimuli *stimuli = gr_stimuli_of(lane->world);
    gr_table *table = &stimuli->switches;
    if (gr_lamp_lit(lane->world, lamp) == lit) return;
    for (int32_t i = table->rows.count; i-- > 0;)
        if (GR_ROW(table, lamp_switch, i)->lamp == lamp) gr_rows_remove(table, i);
    if (lit != stimuli->lamps[lamp].lit) {
        if (!gr_rows_add(table)) {
            lane->failed = true;
            return;
        }
        lamp_switch *rows = table->rows.items;
        int32_t at = table->rows.count - 1;
        for (; at > 0 && rows[at - 1].lamp > lamp; at--) rows[at] = rows[at - 1];
        rows[at] = (lamp_switch){lamp, lit};
    }
    *GR_AT(&stimuli->lit, bool, lamp) = lit;
}

static bool index_lamps(const grue_world *world, gr_stimuli *stimuli) {
    gr_boxes *boxes = &stimuli->lamp_boxes;
    gr_boxes_clear(boxes);
    if (!gr_boxes_reserve(boxes, gr_allocator(world), stimuli->lamp_count)) return false;
    for (grue_id id = 0; id < stimuli->lamp_count; id++)
        gr_boxes_add(boxes, gr_box_round(stimuli->lamps[id].at, stimuli->lamps[id].radius));
    gr_boxes_sort(boxes);
    return true;
}

/* ---- The fallen ---- */

bool gr_fallen(const grue_world *world, uint32_t slot) {
    uint32_t flags = world->bodies[slot].flags;
    if (!(flags & GR_EXISTS) || flags & GR_ABSENT) return false;
    if (flags & (GR_DEAD | GR_DISABLED)) return true;
    int32_t effects = 0;
    if (flags & GR_DOWN) gr_effects(world, slot, &effects);
    return effects > 0;
}

static void note_fall(gr_lane *lane, gr_stimuli *stimuli, uint32_t slot) {
    gr_fall *fall = GR_ROW(&stimuli->falls, gr_fall, slot);
    if (!gr_fallen(lane->world, slot)) {
        fall->serial = 0;
        gr_roll_drop(&lane->world->low, slot);
        return;
    }
    if (!fall->serial) fall->serial = 1 + (uint32_t)(gr_next_stimulus(stimuli) % UINT32_MAX);
    uint32_t *listed = GR_PUSH(gr_allocator(lane->world), &stimuli->fallen, uint32_t);
    if (listed)
        *listed = slot;
    else
        lane->failed = true;
    stimuli->fallen_factions |= gr_faction_bit(lane->world->bodies[slot].faction);
}

static void list_fallen(gr_lane *lane, gr_stimuli *stimuli) {
    gr_roll_cover(&lane->world->low, lane);
    GR_EACH_ON_ROLL(&lane->world->low, lane, slot) {
        GR_PREFETCH(&lane->world->bodies[slot].flags);
        GR_PREFETCH(GR_ROW(&stimuli->falls, gr_fall, slot));
    }
    GR_EACH_ON_ROLL(&lane->world->low, lane, slot) note_fall(lane, stimuli, slot);
}

/* ---- The module ---- */

/* For a second of everyone's footsteps, the sounds past those that are drawn, and the fallen. */
static bool keep_room(const grue_world *world, gr_stimuli *stimuli) {
    enum { TREADS_A_SECOND = 4, SLOTS_A_SOUND = 128, SLOTS_A_FALL = 8 };
    int32_t slots = gr_slot_room(world);
    int32_t drawn = (int32_t)gr_min(TREADS_A_SECOND * slots, GR_MOST_DRAWN);
    int32_t sounds = drawn + (int32_t)gr_max(drawn / 4.0, (double)slots / SLOTS_A_SOUND);
    return slots == 0 ||
           (gr_array_fit(gr_allocator(world), &stimuli->sounds.rows, sizeof(gr_sound), sounds) &&
            gr_array_reserve(gr_allocator(world), &stimuli->fallen, sizeof(uint32_t),
                             gr_room_for(slots, SLOTS_A_FALL)));
}

static void begin(gr_lane *lane) {
    grue_world *world = lane->world;
    gr_stimuli *stimuli = gr_stimuli_of(world);
    lane->failed |= !keep_room(world, stimuli);
    expire_sounds(stimuli, world->now);
    gr_tend_clouds(lane);
    stimuli->trails.count = 0;
    gr_boxes_clear(&stimuli->trail_boxes);
    stimuli->fallen.count = 0;
    stimuli->fallen_factions = 0;
    const gr_body *bodies = world->bodies;
    list_fallen(lane, stimuli);
    bool scented = gr_senses_of(world)->scented;
    for (uint32_t slot = 0; slot < world->slots; slot++) {
        if (!scented && (slot = gr_next_list(&stimuli->scents, slot, world->slots)) == world->slots)
            break;
        if (!(bodies[slot].flags & GR_EXISTS)) continue;
        if (gr_senses_def_of(world, slot)->scent > 0 || gr_list_count(&stimuli->scents, slot) > 0)
            gr_leave_scent(lane, slot);
    }
    gr_boxes_sort(&stimuli->trail_boxes);
}

static grue_status bind(grue_world *world) {
    gr_stimuli *stimuli = gr_stimuli_of(world);
    int32_t count = grue_pack_count(world->pack, "lamps");
    if (count > 0 && !gr_array_reserve(gr_allocator(world), &stimuli->lit, sizeof(bool), count))
        return GRUE_ERROR_MEMORY;
    stimuli->lamps = grue_pack_part(world->pack, "lamps", &gr_lamp_type);
    world->low.words.count = 0;
    stimuli->sound_kinds = grue_pack_count(world->pack, "sounds");
    stimuli->lamp_count = stimuli->lit.count = count;
    for (grue_id id = 0; id < count; id++) *GR_AT(&stimuli->lit, bool, id) = stimuli->lamps[id].lit;
    for (int32_t i = 0; i < stimuli->switches.rows.count; i++) {
        const lamp_switch *row = GR_ROW(&stimuli->switches, lamp_switch, i);
        *GR_AT(&stimuli->lit, bool, row->lamp) = row->lit;
    }
    stimuli->trails.count = 0;
    stimuli->fallen.count = 0;
    gr_boxes_clear(&stimuli->cloud_boxes);
    gr_boxes_clear(&stimuli->trail_boxes);
    for (uint32_t slot = 0; slot < world->slots; slot++)
        if (!gr_list_trail(world, slot)) return GRUE_ERROR_MEMORY;
    gr_boxes_sort(&stimuli->trail_boxes);
    return index_lamps(world, stimuli) ? GRUE_OK : GRUE_ERROR_MEMORY;
}

static void release(grue_world *world) {
    gr_stimuli *stimuli = gr_stimuli_of(world);
    gr_array_free(gr_allocator(world), &stimuli->lit);
    gr_array_free(gr_allocator(world), &stimuli->trails);
    gr_array_free(gr_allocator(world), &stimuli->fallen);
    gr_boxes_free(&stimuli->lamp_boxes, gr_allocator(world));
    gr_boxes_free(&stimuli->cloud_boxes, gr_allocator(world));
    gr_boxes_free(&stimuli->trail_boxes, gr_allocator(world));
    gr_array_free(gr_allocator(world), &world->low.words);
}

static const gr_column counter_columns[] = {GR_COLUMN(gr_stimulus_count, serial, GR_U64)};
static const gr_column sound_columns[] = {GR_SOUND_COLUMNS(sound_row, sound)};
static const gr_column tread_columns[] = {
    GR_COLUMN(gr_tread, source, GR_ACTOR), GR_COLUMN(gr_tread, at, GR_VEC3),
    GR_COLUMN(gr_tread, radius, GR_F32), GR_COLUMN(gr_tread, faction, GR_NAME, "factions")};
static const gr_column cloud_columns[] = {
    GR_COLUMN(gr_cloud, id, GR_U64), GR_COLUMN(gr_cloud, ends, GR_U64),
    GR_COLUMN(gr_cloud, at, GR_VEC3), GR_COLUMN(gr_cloud, radius, GR_F32)};
static const gr_column switch_columns[] = {GR_COLUMN(lamp_switch, lamp, GR_KEY, "lamps"),
                                           GR_COLUMN(lamp_switch, lit, GR_U8)};
static const gr_column scent_columns[] = {GR_COLUMN(gr_scent, left, GR_U64),
                                          GR_COLUMN(gr_scent, at, GR_VEC3)};
static const gr_column fall_columns[] = {GR_COLUMN(gr_fall, serial, GR_U32)};

static const gr_table_def tables[] = {
    GR_TABLE(gr_stimuli, stimulus_count, GR_SINGLE, gr_stimulus_count, counter_columns),
    GR_TABLE(gr_stimuli, sounds, GR_ROWS, sound_row, sound_columns),
    {"treads", offsetof(gr_stimuli, treads), GR_ROWS, sizeof(gr_tread), tread_columns,
     GR_COUNT(tread_columns), .share = 3},
    GR_TABLE(gr_stimuli, clouds, GR_ROWS, gr_cloud, cloud_columns),
    GR_TABLE(gr_stimuli, switches, GR_ROWS, lamp_switch, switch_columns),
    GR_TABLE(gr_stimuli, scents, GR_LISTS, gr_scent, scent_columns),
    GR_TABLE(gr_stimuli, falls, GR_PER_ACTOR, gr_fall, fall_columns),
};

const gr_module gr_stimuli_module = {
    .size = sizeof(gr_stimuli),
    .tables = tables,
    .table_count = GR_COUNT(tables),
    .describe = gr_describe_lamps,
    .bind = bind,
    .release = release,
    .begin = begin,
};
