/* Marks are kept in the order they were made, so their ids are sorted. */
#include "state/marks.h"

#include "state/actors.h"
#include "state/audit.h"

enum { SQUARE = 16, FEW_MARKS = 32 }; /* metres; too few to be worth an index */

typedef struct marks {
    gr_table marks;
    gr_table claims; /* the id of the mark that an actor holds, if it holds one */
    /* A cache: for each hashed square the last mark in it, and for each mark the one before. */
    gr_array heads, links;
    bool indexed;
} marks;

static marks *marks_of(const grue_world *world) { return world->states[GR_MODULE_MARKS]; }

const gr_mark *gr_marks(const grue_world *world, int32_t *count) {
    *count = marks_of(world)->marks.rows.count;
    return marks_of(world)->marks.rows.items;
}

static int32_t square_of(double along) {
    return (int32_t)floor(gr_clamp(along, -2 * GRUE_MAX_COORDINATE, 2 * GRUE_MAX_COORDINATE) /
                          SQUARE);
}

/* Squares in a row have their heads side by side. */
static int32_t *head_of(const marks *self, int32_t x, int32_t y) {
    uint32_t hash = (uint32_t)x + ((uint32_t)y * 0x9e3779b1U >> 8);
    return GR_AT(&self->heads, int32_t, hash % (uint32_t)self->heads.count);
}

static void index_marks(gr_lane *lane) {
    marks *self = marks_of(lane->world);
    int32_t count = self->marks.rows.count;
    int32_t room = self->marks.rows.capacity;
    if (self->indexed || room <= FEW_MARKS) return;
    if (!gr_array_reserve(gr_allocator(lane->world), &self->heads, sizeof(int32_t), room) ||
        !gr_array_reserve(gr_allocator(lane->world), &self->links, sizeof(int32_t), room)) {
        lane->failed = true;
        return;
    }
    if (count <= FEW_MARKS) return;
    /* Sparse, as each stray mark in a chain is a wait on memory. */
    self->heads.count = count < room / 8 ? 8 * count : room;
    for (int32_t i = 0; i < self->heads.count; i++) *GR_AT(&self->heads, int32_t, i) = -1;
    for (int32_t i = 0; i < count; i++) {
        grue_vec3 at = GR_ROW(&self->marks, gr_mark, i)->at;
        int32_t *head = head_of(self, square_of(at.x), square_of(at.y));
        *GR_AT(&self->links, int32_t, i) = *head;
        *head = i;
    }
    self->indexed = true;
}

gr_marks_near gr_marks_from(const grue_world *world, grue_vec3 centre, double reach) {
    const marks *self = marks_of(world);
    double across = 2 * reach / SQUARE + 2;
    if (!self->indexed || !(reach >= 0 && across * across < self->marks.rows.count))
        return (gr_marks_near){world, .right = -1};
    int32_t left = square_of(centre.x - reach);
    return (gr_marks_near){world,
                           left,
                           square_of(centre.x + reach),
                           square_of(centre.y + reach),
                           left,
                           square_of(centre.y - reach),
                           -1};
}

const gr_mark *gr_marks_next(gr_marks_near *walk) {
    const marks *self = marks_of(walk->world);
    if (walk->right < walk->left)
        return walk->next < self->marks.rows.count ? GR_ROW(&self->marks, gr_mark, walk->next++)
                                                   : NULL;
    while (walk->next < 0) {
        if (walk->y > walk->bottom) return NULL;
        walk->next = *head_of(self, walk->x, walk->y);
        if (walk->x++ < walk->right) continue;
        walk->x = walk->left;
        walk->y++;
    }
    const gr_mark *mark = GR_ROW(&self->marks, gr_mark, walk->next);
    walk->next = *GR_AT(&self->links, int32_t, walk->next);
    return mark;
}

gr_mark *gr_mark_find(const grue_world *world, uint64_t id) {
    const gr_table *table = &marks_of(world)->marks;
    for (int32_t low = 0, high = table->rows.count; low < high;) {
        int32_t middle = (low + high) / 2;
        gr_mark *mark = GR_ROW(table, gr_mark, middle);
        if (mark->id == id) return mark;
        if (mark->id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

gr_mark *gr_mark_named(const grue_world *world, grue_id name) {
    const gr_table *table = &marks_of(world)->marks;
    for (int32_t i = 0; name != GRUE_NONE && i < table->rows.count; i++)
        if (GR_ROW(table, gr_mark, i)->name == name) return GR_ROW(table, gr_mark, i);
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
    return true;
}

bool gr_mark_destroy(gr_lane *lane, uint64_t id) {
    grue_world *world = lane->world;
    gr_table *table = &marks_of(world)->marks;
    const gr_mark *mark = gr_mark_find(world, id);
    if (!mark) return false;
    uint32_t holder = gr_slot(world, mark->holder);
    if (holder != GR_NOBODY) {
        gr_marks_release(world, holder);
        gr_wake(world, holder);
    }
    marks_of(world)->indexed = false;
    gr_rows_remove(table, (int32_t)(mark - GR_ROW(table, gr_mark, 0)));
    return true;
}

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
    return GRUE_OK;
}

static void release(grue_world *world) {
    gr_array_free(gr_allocator(world), &marks_of(world)->heads);
    gr_array_free(gr_allocator(world), &marks_of(world)->links);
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
