/* Reading a save into an empty world. Nothing in it is trusted. */
#include "state/roster.h"
#include "world/save.h"

#include <string.h>

enum { HEADER_BYTES = 20, SUM_BYTES = 8, MAX_TABLES = 512 };

typedef struct header {
    grue_save_info info;
    uint64_t flags, fingerprint;
} header;

static const char too_new[] = "the save is in the format of a later version of Grue";

/* Every version keeps this envelope, so that a later one can be told from damage. */
static const char *check_envelope(const uint8_t *save, size_t size, uint32_t *version) {
    if (size == 0) return "the save is empty";
    if (memcmp(save, "GRUESAVE", size < 8 ? size : 8) != 0)
        return "this is not a Grue save: it does not start with GRUESAVE";
    if (size < HEADER_BYTES + SUM_BYTES) return "the save is cut short";
    *version = (uint32_t)gr_load_fixed(save + 8, 4);
    uint64_t length = gr_load_fixed(save + 12, 8);
    if (length > size) return "the save is cut short";
    if (length < size) return "the save is damaged: it is longer than it says";
    if (gr_load_fixed(save + size - SUM_BYTES, 8) != grue_hash_bytes(0, save, size - SUM_BYTES))
        return "the save is damaged: its checksum is wrong";
    if (*version > GRUE_SAVE_VERSION) return too_new;
    return *version == 0 ? "the save is damaged: it has no format version" : NULL;
}

/* Leaves `in` at the slots. */
static header read_header(gr_in *in, const uint8_t *save, size_t size) {
    header head = {0};
    head.info.problem = check_envelope(save, size, &head.info.version);
    if (head.info.problem) return head;
    in->at = save + HEADER_BYTES;
    in->end = save + size - SUM_BYTES;
    head.flags = gr_get_whole(in, GR_SAVE_ONE_ACTOR | GR_SAVE_POPULATED);
    head.info.one_actor = head.flags & GR_SAVE_ONE_ACTOR;
    head.info.time = (grue_time)gr_get_whole(in, INT64_MAX);
    head.fingerprint = gr_get_fixed(in, 8);
    head.info.chunk = gr_get_block(in, &head.info.chunk_size);
    if (in->status) head.info.problem = "the save is damaged: its header is malformed";
    return head;
}

grue_status grue_save_inspect(const void *save, size_t save_size, grue_save_info *info,
                              size_t size) {
    if (!gr_can_fill(info, size) || (!save && save_size)) return GRUE_ERROR_ARGUMENT;
    gr_in in = {0};
    header head = read_header(&in, save, save_size);
    grue_sized_give(info, size, &head.info, sizeof head.info);
    return head.info.problem ? GRUE_ERROR_DATA : GRUE_OK;
}

/* ---- Tables ---- */

typedef struct reader {
    gr_in in;
    grue_world *world;
    gr_annex *annex;
    gr_array actors; /* grue_actor */
    const gr_table *seen[MAX_TABLES];
    int32_t seen_count;
} reader;

static void read_slots(reader *r) {
    grue_world *world = r->world;
    int32_t slots = gr_get_count(&r->in, GRUE_MAX_ACTORS);
    gr_table *bodies = &gr_roster_of(world)->bodies;
    if (!gr_table_grow(bodies, slots)) gr_in_fail(&r->in, GRUE_ERROR_MEMORY);
    for (int32_t slot = 0; slot < slots && !r->in.status; slot++) {
        uint64_t code = gr_get_whole(&r->in, (uint64_t)UINT32_MAX << 1 | 1);
        GR_ROW(bodies, gr_body, slot)->generation = (uint32_t)(code >> 1);
        if (!(code & 1)) continue;
        grue_actor *actor = GR_PUSH(gr_allocator(world), &r->actors, grue_actor);
        if (actor)
            *actor = (grue_actor){(uint32_t)slot, (uint32_t)(code >> 1)};
        else
            gr_in_fail(&r->in, GRUE_ERROR_MEMORY);
    }
    gr_table_walk walk = {0};
    for (gr_table *table; !r->in.status && (table = gr_next_table(world, &walk));)
        if (!gr_table_grow(table, slots)) gr_in_fail(&r->in, GRUE_ERROR_MEMORY);
    world->slots = (uint32_t)slots;
}

static bool was_seen(const reader *r, const gr_table *table) {
    for (int32_t i = 0; i < r->seen_count; i++)
        if (r->seen[i] == table) return true;
    return false;
}

/* Ours of that name and shape, or null if it is to be skipped. */
static gr_table *find_table(reader *r, const gr_layout *layout) {
    gr_table *table = gr_table_named(r->world, layout->name);
    for (int32_t i = 0; !table && gr_annex_table(r->annex, i); i++)
        if (strcmp(gr_annex_table(r->annex, i)->def->name, layout->name) == 0)
            table = gr_annex_table(r->annex, i);
    if (!table || table->def->shape != layout->shape || table->def->column_count == 0) return NULL;
    if (was_seen(r, table) || r->seen_count == MAX_TABLES) {
        gr_in_fail(&r->in, GRUE_ERROR_DATA);
        return NULL;
    }
    r->seen[r->seen_count++] = table;
    return table;
}

static void read_rows_of(gr_in *in, const gr_layout *layout, gr_table *table, uint32_t slot) {
    bool list = layout->shape == GR_LISTS;
    int32_t count = list ? gr_get_count(in, GR_MAX_LIST) : 1;
    if (table && list && !gr_list_resize(table, slot, count)) gr_in_fail(in, GRUE_ERROR_MEMORY);
    if (in->status) return;
    void *rows = table ? gr_rows_of(table, slot, &count) : NULL;
    int32_t kept = gr_get_rows(in, layout, rows, count);
    if (table && list) (void)gr_list_resize(table, slot, kept);
}

static void read_table(reader *r, const gr_layout **at_hand, gr_layout *layout) {
    *at_hand = NULL;
    if (!gr_get_heading(&r->in, layout)) return;
    *at_hand = layout;
    gr_table *table = find_table(r, layout);
    if (table) gr_match_columns(&r->in, layout, table->def);
    r->in.altered |= !table;
    if (layout->shape == GR_ROWS)
        gr_get_array(&r->in, layout, gr_allocator(r->world), table ? &table->rows : NULL);
    if (layout->shape == GR_SINGLE) read_rows_of(&r->in, layout, table, GR_NOBODY);
    for (int32_t i = 0; layout->shape >= GR_PER_ACTOR && i < r->actors.count && !r->in.status; i++)
        read_rows_of(&r->in, layout, table, GR_AT(&r->actors, grue_actor, i)->slot);
}

static bool read_tables(reader *r, gr_audit *audit) {
    gr_layout layout;
    const gr_layout *at_hand = NULL;
    read_slots(r);
    while (r->in.at < r->in.end) read_table(r, &at_hand, &layout);
    if (r->in.status == GRUE_ERROR_MEMORY && !audit->status) audit->status = GRUE_ERROR_MEMORY;
    if (r->in.status)
        return gr_refuse(audit, GRUE_ERROR_DATA, "damaged", "the save is damaged: %s%.64s%s",
                         at_hand ? "its table '" : "a heading", at_hand ? layout.name : "",
                         at_hand ? "' is malformed" : " is malformed");
    const gr_roster *roster = gr_roster_of(r->world);
    const gr_table *needed[] = {&roster->clock, &roster->bodies, &roster->actors, &roster->own};
    for (int32_t i = 0; i < GR_COUNT(needed); i++)
        if (!was_seen(r, needed[i]))
            return gr_refuse(audit, GRUE_ERROR_DATA, "damaged",
                             "the save is damaged: it has no table '%s'", needed[i]->def->name);
    gr_table_walk walk = {0};
    for (const gr_table *table; (table = gr_next_table(r->world, &walk));)
        r->in.altered |= table->def->column_count > 0 && !was_seen(r, table);
    return !audit->status;
}

/* ---- Actors ---- */

static bool starve(const gr_reading *reading) {
    return gr_refuse(reading->audit, GRUE_ERROR_MEMORY, "memory", "out of memory");
}

static bool take_actors(const reader *r, gr_reading *reading) {
    grue_world *world = r->world;
    gr_audit *audit = reading->audit;
    for (int32_t i = 0; i < r->actors.count; i++) {
        grue_actor actor = *GR_AT(&r->actors, grue_actor, i);
        if (!actor.generation || gr_slot(world, actor) != actor.slot)
            return gr_fault(audit, actor.slot, "it both exists and does not");
        if (world->bodies[actor.slot].creature != GRUE_NONE) continue;
        world->bodies[actor.slot].creature = 0;
        grue_actor *orphan = GR_PUSH(gr_allocator(world), &reading->orphans, grue_actor);
        if (!orphan) return starve(reading);
        *orphan = actor;
        reading->changed = true;
    }
    if (reading->orphans.count == 0 || reading->orphans.count < r->actors.count) return true;
    return gr_refuse(audit, GRUE_ERROR_CONTENT, "other-content",
                     "this content has the creature of none of the actors; if creatures were "
                     "renamed, say so under `renamed`");
}

static bool check_annex(gr_reading *reading) {
    const gr_table *table;
    for (int32_t i = 0; (table = gr_annex_table(&reading->annex, i)) != NULL; i++)
        if (gr_find_nonsense(reading->audit->world->pack, table->def, table->rows.items,
                             table->rows.count))
            return gr_fault(reading->audit, GR_NOBODY, "an intent or a placement is out of range");
    return true;
}

static bool settle(const reader *r, gr_reading *reading, const header *head) {
    grue_world *world = r->world;
    const gr_roster *roster = gr_roster_of(world);
    world->bodies = roster->bodies.rows.items;
    world->actors = roster->actors.rows.items;
    world->own = roster->own.rows.items;
    world->now = gr_clock_of(world)->now;
    world->sections = gr_sections_of(world->pack);
    world->populated = head->flags & GR_SAVE_POPULATED;
    reading->changed =
        r->in.altered || reading->one_actor || head->fingerprint != gr_fingerprint(world->pack);
    if (world->now != head->info.time)
        return gr_fault(reading->audit, GR_NOBODY, "it has two different times");
    if (r->in.renamed && !gr_merge_rows(world)) return starve(reading);
    if (!take_actors(r, reading) || !gr_check_tables(reading->audit) || !check_annex(reading))
        return false;
    return !r->in.renamed || gr_merge_cast(&reading->annex, world) || starve(reading);
}

bool gr_read_save(gr_reading *reading, const void *save, size_t size) {
    gr_audit *audit = reading->audit;
    grue_world *world = audit->world;
    gr_annex_init(&reading->annex, gr_allocator(world));
    reader r = {{.pack = world->pack, .allocator = gr_allocator(world), .audit = audit},
                world,
                &reading->annex};
    header head = read_header(&r.in, save, size);
    if (head.info.problem)
        return gr_refuse(audit, GRUE_ERROR_DATA,
                         head.info.problem == too_new ? "later-version" : "damaged", "%s",
                         head.info.problem);
    if (head.info.one_actor != reading->one_actor)
        return gr_refuse(audit, GRUE_ERROR_DATA, "wrong-kind", "this is the save of %s",
                         head.info.one_actor ? "one actor, not of a world"
                                             : "a world, not of one actor");
    bool fine = read_tables(&r, audit) && settle(&r, reading, &head);
    gr_array_free(gr_allocator(world), &r.actors);
    gr_in_free(&r.in);
    return fine;
}

void gr_reading_free(gr_reading *reading) {
    if (reading->annex.intents.def) gr_annex_free(&reading->annex);
    gr_array_free(gr_allocator(reading->audit->world), &reading->orphans);
}
