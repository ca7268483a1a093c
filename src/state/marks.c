/* Marks are kept in the order they were made, so their ids are sorted. One that is destroyed in a
 * step only loses its kind, and the gaps are closed together. */
#include "state/marks.h"

#include "state/actors.h"
#include "state/audit.h"

enum { SQUARE = 16, FEW_MARKS = 32 }; /* metres; too few to be worth an index */
enum { FEW_SQUARES = 6 };             /* across */

/* Has its mark's place, so that a walk need not fetch those that are out of reach. */
typedef struct link {
    int32_t before;
    float x, y;
} link;

typedef struct marks {
    gr_table marks;
    gr_table claims; /* the id of the mark that an actor holds, if it holds one */
    /* A cache: for each hashed square the last mark in it, and for each mark a link. */
    gr_array heads, links;
    bool indexed;
    int32_t gaps, first_gap;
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
    gr_marks_close_gaps(lane->world);
    int32_t count = self->marks.rows.count;
    int32_t room = self->marks.rows.capacity;
    if (self->indexed || room <= FEW_MARKS) return;
    if (!gr_array_reserve(gr_allocator(lane->world), &self->heads, sizeof(int32_t), room) ||
        !gr_array_reserve(gr_allocator(lane->world), &self->links, sizeof(link), room)) {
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
        *GR_AT(&self->links, link, i) = (link){*head, at.x, at.y};
        *head = i;
    }
    self->indexed = true;
}

gr_marks_near gr_marks_from(const grue_world *world, grue_vec3 centre, double reach) {
    const marks *self = marks_of(world);
    double across = 2 * reach / SQUARE + 2;
    if (!self->indexed || !(reach >= 0 && across * across < self->marks.rows.count))
        return (gr_marks_near){world, .right = -1};
    gr_marks_near walk = {.world = world,
                          .centre = centre,
                          .reach = reach,
                          .left = square_of(centre.x - reach),
                          .right = square_of(centre.x + reach),
                          .bottom = square_of(centre.y + reach),
                          .x = square_of(centre.x - reach),
                          .y = square_of(centre.y - reach),
                          .next = -1};
    /* All the chains are sent for together, so that their waits overlap. */
    for (int32_t y = walk.y; across <= FEW_SQUARES && y <= walk.bottom; y++) {
        for (int32_t x = walk.left; x <= walk.right; x++) {
            int32_t head = *head_of(self, x, y);
            GR_PREFETCH(GR_AT(&self->links, link, head < 0 ? 0 : head));
        }
    }
    return walk;
}

static const gr_mark *next_of_all(gr_marks_near *walk) {
    const gr_table *table = &marks_of(walk->world)->marks;
    return walk->next < table->rows.count ? GR_ROW(table, gr_mark, walk->next++) : NULL;
}

static const gr_mark *next_in_reach(gr_marks_near *walk) {
    const marks *self = marks_of(walk->world);
    for (;;) {
        while (walk->next < 0) {
            if (walk->y > walk->bottom) return NULL;
            walk->next = *head_of(self, walk->x, walk->y);
            if (walk->x++ < walk->right) continue;
            walk->x = walk->left;
            walk->y++;
        }
        int32_t index = walk->next;
        const link *at = GR_AT(&self->links, link, index);
        walk->next = at->before;
        if (fabs((double)at->x - walk->centre.x) <= walk->reach &&
            fabs((double)at->y - walk->centre.y) <= walk->reach)
            return GR_ROW(&self->marks, gr_mark, index);
    }
}

const gr_mark *gr_marks_next(gr_marks_near *walk) {
    for (;;) {
        const gr_mark *mark = walk->right < walk->left ? next_of_all(walk) : next_in_reach(walk);
        if (!mark || !is_gap(mark)) return mark;
    }
}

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
