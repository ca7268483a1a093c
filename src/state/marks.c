/* Marks are kept in the order they were made, so their ids are sorted. One that is destroyed in a
 * step only loses its kind, and the gaps are closed together. */
#include "state/marks.h"

#include "state/actors.h"
#include "state/audit.h"
#include "state/mark_index.h"
#include "state/tasks.h"

enum { FEW_MARKS = 32 }; /* too few to be worth an index */

typedef struct marks {
    gr_table marks;
    gr_table claims; /* the id of the mark that an actor holds, if it holds one */
    gr_mark_index index;
    bool indexed;
    bool any_claimed, any_freed; /* since then, and so in the wrong set */
    int32_t gaps, first_gap;
    gr_array named; /* cache: the uint64_t id of each of the content's; empty until a step begins */
} marks;

static marks *marks_of(const grue_world *world) { return world->states[GR_MODULE_MARKS]; }

const gr_mark *gr_marks(const grue_world *world, int32_t *count) {
    *count = marks_of(world)->marks.rows.count;
    return marks_of(world)->marks.rows.items;
}

static bool is_gap(const gr_mark *mark) { return mark->kind == GRUE_NONE; }

const gr_mark *gr_mark_at(const grue_world *world, int32_t index) {
    const marks *self = marks_of(world);
    if (index < 0 || index >= self->marks.rows.count - self->gaps) return NULL;
    for (int32_t i = self->first_gap; self->gaps > 0 && i <= index; i++)
        index += is_gap(GR_ROW(&self->marks, gr_mark, i));
    return GR_ROW(&self->marks, gr_mark, index);
}

void gr_marks_close_gaps(grue_world *world) {
    marks *self = marks_of(world);
    if (self->gaps == 0) return;
    gr_mark *rows = self->marks.rows.items;
    int32_t kept = self->first_gap;
    for (int32_t i = kept; i < self->marks.rows.count; i++)
        if (!is_gap(&rows[i])) rows[kept++] = rows[i];
    self->marks.rows.count = kept;
    self->gaps = 0;
    self->indexed = false;
}

static void sort_marks(grue_world *world) {
    marks *self = marks_of(world);
    gr_mark_index_sort(&self->index, self->marks.rows.items, self->marks.rows.count);
}

static void list_named(gr_lane *lane) {
    marks *self = marks_of(lane->world);
    int32_t names = lane->world->sections.mark_count;
    if (self->named.count == names) return;
    uint64_t *ids = gr_array_add(gr_allocator(lane->world), &self->named, sizeof *ids, names);
    lane->failed |= !ids;
    for (int32_t i = 0; ids && i < self->marks.rows.count; i++) {
        const gr_mark *mark = GR_ROW(&self->marks, gr_mark, i);
        if (mark->name != GRUE_NONE && !ids[mark->name]) ids[mark->name] = mark->id;
    }
}

static void index_marks(gr_lane *lane) {
    marks *self = marks_of(lane->world);
    list_named(lane);
    gr_marks_close_gaps(lane->world);
    const gr_array *rows = &self->marks.rows;
    self->indexed &= !self->any_claimed && !self->any_freed;
    self->any_claimed = self->any_freed = false;
    if (self->indexed || rows->capacity <= FEW_MARKS || rows->capacity > GR_MOST_ENTRIES) return;
    self->indexed = gr_mark_index_reserve(&self->index, lane->world, rows->capacity);
    lane->failed |= !self->indexed;
    if (self->indexed) gr_add_chore(lane->world, sort_marks);
}

/* ---- Searching ---- */

static gr_marks_near walk_of(const grue_world *world, grue_id kind, grue_vec3 centre,
                             bool held_too) {
    const marks *self = marks_of(world);
    gr_marks_near walk = {self->marks.rows.items, .kind = kind, .held_too = held_too,
                          .centre = centre};
    if (kind == GRUE_NONE) return walk;
    walk.unindexed = self->indexed ? 0 : self->marks.rows.count;
    for (int32_t held = 0; self->indexed && held <= (held_too || self->any_freed); held++) {
        const gr_buckets *set = &self->index.sets[gr_mark_set(kind, held)];
        if (set->factions) walk.sets[walk.set_count++] = set;
    }
    return walk;
}

static void search_set(const gr_marks_near *walk, int32_t set, gr_nearby *search) {
    gr_buckets_search(search, walk->sets[set], walk->centre, walk->reach * 1.001 + 0.01,
                      UINT64_MAX);
}

gr_marks_near gr_marks_from(const grue_world *world, grue_id kind, grue_vec3 centre, double reach) {
    gr_marks_near walk = walk_of(world, kind, centre, false);
    walk.reach = reach >= 0 ? reach : INFINITY;
    return walk;
}

/* Once a round would read every bucket anyway, it takes in all that is left. */
static void begin_round(gr_marks_near *walk, double reach) {
    walk->reach = reach;
    walk->next_set = 0;
    for (int32_t i = 0; i < walk->set_count; i++) {
        gr_nearby search;
        search_set(walk, i, &search);
        if (search.width < walk->sets[i]->columns || search.rows_left < walk->sets[i]->rows) return;
    }
    walk->reach = INFINITY;
}

gr_marks_near gr_marks_outward(const grue_world *world, grue_id kind, grue_vec3 centre,
                               bool held_too) {
    gr_marks_near walk = walk_of(world, kind, centre, held_too);
    double reach = INFINITY;
    for (int32_t i = 0; i < walk.set_count; i++) reach = gr_min(reach, 2 / walk.sets[i]->per_metre);
    begin_round(&walk, reach);
    return walk;
}

bool gr_marks_widen(gr_marks_near *walk, double reach) {
    if (walk->reach >= reach || isinf(walk->reach)) return false;
    begin_round(walk, 2 * walk->reach > reach ? reach : 2 * walk->reach);
    return true;
}

static uint32_t next_row(gr_marks_near *walk) {
    if (walk->unindexed > 0) return (uint32_t)--walk->unindexed;
    for (;;) {
        uint32_t row = gr_nearby_next(&walk->search);
        if (row != GR_NOBODY || walk->next_set == walk->set_count) return row;
        search_set(walk, walk->next_set++, &walk->search);
    }
}

const gr_mark *gr_marks_next(gr_marks_near *walk) {
    for (uint32_t row; (row = next_row(walk)) != GR_NOBODY;) {
        const gr_mark *mark = &walk->rows[row];
        if (mark->kind == walk->kind && (walk->held_too || !mark->holder.generation)) return mark;
    }
    return NULL;
}

/* ---- One mark ---- */

gr_mark *gr_mark_find(const grue_world *world, uint64_t id) {
    gr_mark *first = marks_of(world)->marks.rows.items;
    int32_t count = marks_of(world)->marks.rows.count;
    for (int32_t half; (half = count / 2) > 0; count -= half) {
        GR_PREFETCH(&first[half / 2]);
        GR_PREFETCH(&first[half + half / 2]);
        first += first[half].id <= id ? half : 0;
    }
    return count > 0 && first->id == id && !is_gap(first) ? first : NULL;
}

gr_mark *gr_mark_named(const grue_world *world, grue_id name) {
    const marks *self = marks_of(world);
    if (name == GRUE_NONE) return NULL;
    if (name < self->named.count) return gr_mark_find(world, *GR_AT(&self->named, uint64_t, name));
    for (int32_t i = 0; i < self->marks.rows.count; i++)
        if (GR_ROW(&self->marks, gr_mark, i)->name == name) return GR_ROW(&self->marks, gr_mark, i);
    return NULL;
}

gr_mark *gr_mark_create(gr_lane *lane, grue_id kind, grue_vec3 at, float facing) {
    gr_mark *mark = gr_rows_add(&marks_of(lane->world)->marks);
    lane->failed |= !mark;
    marks_of(lane->world)->indexed = false;
    if (mark)
        *mark = (gr_mark){.id = ++gr_clock_of(lane->world)->serial,
                          .name = GRUE_NONE,
                          .kind = kind,
                          .at = at,
                          .facing = facing};
    return mark;
}

gr_mark *gr_mark_held(const grue_world *world, uint32_t slot) {
    int32_t count = 0;
    const uint64_t *id = gr_list(&marks_of(world)->claims, slot, &count);
    return id ? gr_mark_find(world, *id) : NULL;
}

void gr_marks_release(grue_world *world, uint32_t slot) {
    gr_mark *mark = gr_mark_held(world, slot);
    if (mark) mark->holder = (grue_actor){0};
    marks_of(world)->any_freed |= mark != NULL;
    gr_table_wipe(&marks_of(world)->claims, slot);
}

bool gr_mark_claim(grue_world *world, uint64_t id, uint32_t slot) {
    gr_mark *mark = gr_mark_find(world, id);
    if (!mark || world->bodies[slot].flags & GR_DEAD) return false;
    if (mark->holder.generation) return gr_slot(world, mark->holder) == slot;
    gr_marks_release(world, slot);
    if (!gr_list_assign(&marks_of(world)->claims, slot, &id, 1)) {
        world->lane.failed = true;
        return false;
    }
    mark->holder = gr_handle(world, slot);
    marks_of(world)->any_claimed = true;
    return true;
}

bool gr_mark_destroy(gr_lane *lane, uint64_t id) {
    grue_world *world = lane->world;
    marks *self = marks_of(world);
    gr_mark *mark = gr_mark_find(world, id);
    if (!mark) return false;
    uint32_t holder = gr_slot(world, mark->holder);
    if (holder != GR_NOBODY) {
        gr_marks_release(world, holder);
        gr_wake(world, holder);
    }
    int32_t index = (int32_t)(mark - GR_ROW(&self->marks, gr_mark, 0));
    if (self->gaps++ == 0 || index < self->first_gap) self->first_gap = index;
    mark->kind = mark->name = GRUE_NONE;
    if (!world->stepping) gr_marks_close_gaps(world);
    return true;
}

/* ---- The module ---- */

static void start(gr_lane *lane) {
    const gr_sections *sections = &lane->world->sections;
    for (grue_id name = 0; name < sections->mark_count; name++) {
        const gr_mark_def *def = &sections->marks[name];
        gr_mark *mark = gr_mark_create(lane, def->kind, gr_on_the_floor(lane->world->pack, def->at),
                                       (float)def->facing);
        if (mark) mark->name = name;
    }
}

static grue_status bind(grue_world *world) {
    marks_of(world)->indexed = false;
    marks_of(world)->named.count = 0;
    return GRUE_OK;
}

static void release(grue_world *world) {
    gr_buckets_free(&marks_of(world)->index.room, gr_allocator(world));
    gr_array_free(gr_allocator(world), &marks_of(world)->named);
}

static void removed(gr_lane *lane, uint32_t slot) { gr_marks_release(lane->world, slot); }

static void observe(gr_lane *lane, uint32_t slot, const grue_event *event) {
    if (event->event == GRUE_EVENT_DIED) gr_marks_release(lane->world, slot);
}

static const gr_column mark_columns[] = {
    GR_COLUMN(gr_mark, id, GR_U64),
    GR_COLUMN(gr_mark, name, GR_NAME, "marks"),
    GR_COLUMN(gr_mark, kind, GR_KEY, "mark_kinds"),
    GR_COLUMN(gr_mark, at, GR_VEC3),
    GR_COLUMN(gr_mark, facing, GR_F32),
    GR_COLUMN(gr_mark, holder, GR_ACTOR),
    GR_COLUMN(gr_mark, owner, GR_ACTOR),
};
static const gr_column claim_columns[] = {{"mark", 0, GR_U64}};
static const gr_table_def tables[] = {
    GR_ROOMY_TABLE(marks, marks, gr_mark, mark_columns, GR_SLOTS_A_MARK),
    GR_TABLE(marks, claims, GR_LISTS, uint64_t, claim_columns),
};

const gr_module gr_marks_module = {
    .size = sizeof(marks),
    .tables = tables,
    .table_count = GR_COUNT(tables),
    .bind = bind,
    .release = release,
    .start = start,
    .begin = index_marks,
    .removed = removed,
    .observe = observe,
    .check = gr_check_marks,
    .mend = gr_mend_marks,
};
