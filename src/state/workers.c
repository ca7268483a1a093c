/* A worker's lane has arrays for the output of one lane at a time. That then waits for the commit
 * in borrowed pages, so that no lane keeps room for its own worst step. */
#include "state/workers.h"

#include "state/tasks.h"

#include <string.h>

enum { MANY_INTENTS = 4096, MANY_SHOWINGS = 512 }; /* enough to be worth sharing out */

typedef struct gr_backlog {
    gr_passage intents, values, trace, deferred, showings;
    int32_t intent_count;
    int32_t first_intent; /* in the world's, while they are copied there */
    bool failed;
} gr_backlog;

typedef struct batch {
    grue_world *world;
    void (*run)(gr_lane *lane);
    uint32_t first, end;
    gr_backlog *backlogs;
} batch;

static bool keep(gr_lane *lane, gr_passage *passage, const void *items, size_t size,
                 int32_t count) {
    grue_world *world = lane->world;
    return gr_spool_add(&GR_AT(&world->workers, gr_worker, lane->worker)->spool,
                        &world->store.reserve, passage, items, size, count);
}

/* ---- Changes wait as a heading, and then those of their words that are not zero ---- */

enum { CHANGE_WORDS = sizeof(gr_deferred) / sizeof(uint64_t) };
_Static_assert(sizeof(gr_deferred) % sizeof(uint64_t) == 0 && CHANGE_WORDS <= 16,
               "a mask covers a change");

typedef struct heading {
    uint16_t mask, count; /* of the words kept */
    uint32_t slot;        /* of the actor that the change is most likely about */
} heading;

static heading heading_of(const uint64_t *kept) {
    heading head;
    memcpy(&head, kept, sizeof head);
    return head;
}

static bool keep_change(gr_lane *lane, gr_passage *passage, const gr_deferred *change) {
    uint64_t words[CHANGE_WORDS], kept[CHANGE_WORDS + 1], mask = 0;
    size_t count = 1;
    memcpy(words, change, sizeof words);
    for (int32_t i = 0; i < CHANGE_WORDS; i++) {
        kept[count] = words[i];
        mask |= (uint64_t)(words[i] != 0) << i;
        count += words[i] != 0;
    }
    heading head = {(uint16_t)mask, (uint16_t)(count - 1),
                    change->self.generation ? change->self.slot : change->other.slot};
    memcpy(kept, &head, sizeof head);
    return keep(lane, passage, kept, count * sizeof *kept, 1);
}

static const uint64_t *commit_change(gr_lane *alone, const uint64_t *kept) {
    uint64_t words[CHANGE_WORDS] = {0}, *word = words;
    for (uint32_t mask = heading_of(kept++).mask; mask; mask >>= 1, word++)
        if (mask & 1) *word = *kept++;
    gr_deferred change;
    memcpy(&change, words, sizeof change);
    change.commit(alone, &change);
    return kept;
}

/* The rows that they touch were last used a whole phase ago, perhaps on another core. */
static void fetch_changes(const grue_world *world, gr_passage changes) {
    size_t bytes = 0;
    for (const uint64_t *kept; (kept = (const void *)gr_passage_next(&changes, &bytes));) {
        for (size_t i = 0; i < bytes / sizeof *kept; i += 1 + (size_t)heading_of(&kept[i]).count) {
            uint32_t slot = heading_of(&kept[i]).slot;
            if (slot < world->slots) gr_fetch_actor(&world->lane, GR_COMMITTING, slot);
        }
    }
}

/* ---- Running ---- */

static bool keep_items(gr_lane *lane, gr_passage *passage, gr_array *items, size_t size) {
    int32_t count = items->count;
    items->count = 0;
    return keep(lane, passage, items->items, size, count);
}

static void keep_output(gr_lane *lane, gr_backlog *backlog) {
    bool kept = keep_items(lane, &backlog->values, &lane->values, sizeof(grue_value));
    for (int32_t i = 0; !kept && i < lane->intents.count; i++)
        GR_AT(&lane->intents, grue_intent, i)->value_count = 0;
    backlog->intent_count = lane->intents.count;
    kept &= keep_items(lane, &backlog->intents, &lane->intents, sizeof(grue_intent));
    kept &= keep_items(lane, &backlog->trace, &lane->trace, sizeof(grue_trace));
    lane->failed |= !kept;
}

static void keep_changes(gr_lane *lane, gr_backlog *backlog) {
    backlog->failed = lane->failed;
    for (int32_t i = 0; i < lane->deferred.count; i++)
        backlog->failed |=
            !keep_change(lane, &backlog->deferred, GR_AT(&lane->deferred, gr_deferred, i));
    backlog->failed |= !keep_items(lane, &backlog->showings, &lane->showings, sizeof(gr_showing));
    lane->deferred.count = 0;
    lane->failed = false;
}

static gr_lane *open_lane(const batch *work, int32_t index, int32_t worker) {
    gr_lane *lane = &GR_AT(&work->world->workers, gr_worker, worker)->lane;
    uint32_t start = (work->first / GR_LANE_SLOTS + (uint32_t)index) * GR_LANE_SLOTS;
    lane->first = start > work->first ? start : work->first;
    lane->end = start + GR_LANE_SLOTS < work->end ? start + GR_LANE_SLOTS : work->end;
    return lane;
}

static void swap_arrays(gr_array *a, gr_array *b) {
    gr_array was = *a;
    *a = *b;
    *b = was;
}

static void swap_output(gr_lane *a, gr_lane *b) {
    swap_arrays(&a->intents, &b->intents);
    swap_arrays(&a->values, &b->values);
    swap_arrays(&a->trace, &b->trace);
}

/* The worker that gets the first lane writes straight to the world's output, for as long as it goes
 * on in order and no lane defers a change, whose own output must come next. */
static void run_lane(void *data, int32_t index, int32_t worker) {
    const batch *work = data;
    gr_worker *self = GR_AT(&work->world->workers, gr_worker, worker);
    gr_lane *lane = open_lane(work, index, worker);
    gr_backlog backlog = {0};
    if (index == self->direct) {
        swap_output(lane, &work->world->lane);
        work->run(lane);
        swap_output(lane, &work->world->lane);
        self->direct += lane->deferred.count == 0;
    } else {
        work->run(lane);
        keep_output(lane, &backlog);
    }
    keep_changes(lane, &backlog);
    work->backlogs[index] = backlog;
}

/* ---- Committing ---- */

static bool append(gr_lane *alone, gr_array *array, size_t size, gr_passage *passage) {
    bool whole = true;
    size_t bytes = 0;
    for (const char *page; whole && (page = gr_passage_next(passage, &bytes));) {
        int32_t count = (int32_t)(bytes / size);
        whole = gr_array_reserve(gr_allocator(alone->world), array, size,
                                 (int64_t)array->count + count);
        if (!whole) break;
        memcpy((char *)array->items + (size_t)array->count * size, page, bytes);
        array->count += count;
    }
    alone->failed |= !whole;
    return whole;
}

static void commit_intents(gr_lane *alone, gr_backlog *backlog) {
    int32_t first = alone->intents.count;
    int32_t shift = alone->values.count;
    bool has_values = backlog->values.size > 0;
    bool moved_values = append(alone, &alone->values, sizeof(grue_value), &backlog->values);
    (void)append(alone, &alone->intents, sizeof(grue_intent), &backlog->intents);
    for (int32_t i = first; has_values && i < alone->intents.count; i++) {
        grue_intent *intent = GR_AT(&alone->intents, grue_intent, i);
        if (!moved_values) intent->value_count = 0;
        if (intent->value_count) intent->first_value += shift;
    }
}

static void commit(gr_lane *alone, gr_backlog *backlog) {
    commit_intents(alone, backlog);
    (void)append(alone, &alone->trace, sizeof(grue_trace), &backlog->trace);
    size_t bytes = 0;
    for (const char *page; (page = gr_passage_next(&backlog->deferred, &bytes));) {
        const uint64_t *kept = (const uint64_t *)(const void *)page;
        for (const uint64_t *end = kept + bytes / sizeof *kept; kept < end;)
            kept = commit_change(alone, kept);
    }
    alone->failed |= backlog->failed;
}

/* Each changes only its own actor's rows, so the threads can share them. */
static void show_minds(void *data, int32_t index, int32_t worker) {
    const batch *work = data;
    gr_passage *showings = &work->backlogs[index].showings;
    size_t bytes = 0;
    (void)worker;
    for (const gr_showing *kept; (kept = (const void *)gr_passage_next(showings, &bytes));)
        for (size_t i = 0; i < bytes / sizeof *kept; i++) gr_show(&work->world->lane, &kept[i]);
}

static void show_all(batch *work, int32_t count) {
    size_t bytes = 0;
    for (int32_t i = 0; i < count; i++) bytes += work->backlogs[i].showings.size;
    if (bytes >= MANY_SHOWINGS * sizeof(gr_showing))
        gr_run_tasks(work->world, show_minds, work, count);
    else
        for (int32_t i = 0; bytes > 0 && i < count; i++) show_minds(work, i, 0);
}

static void copy_intents(void *data, int32_t index, int32_t worker) {
    const batch *work = data;
    gr_backlog *backlog = &work->backlogs[index];
    char *to = (char *)GR_AT(&work->world->lane.intents, grue_intent, backlog->first_intent);
    size_t bytes = 0;
    (void)worker;
    for (const char *page; (page = gr_passage_next(&backlog->intents, &bytes)); to += bytes)
        memcpy(to, page, bytes);
}

/* Where lanes have put out nothing but plain intents, as when they move, the place of each is
 * known beforehand, and the threads can share the copying. */
static void gather_intents(batch *work, int32_t count) {
    grue_world *world = work->world;
    gr_array *intents = &world->lane.intents;
    int64_t end = intents->count;
    for (gr_backlog *backlog = work->backlogs; backlog < work->backlogs + count; backlog++) {
        if (backlog->failed || backlog->deferred.size || backlog->values.size) return;
        backlog->first_intent = (int32_t)end;
        end += backlog->intent_count;
    }
    if (end - intents->count < MANY_INTENTS || end > intents->capacity) return;
    gr_run_tasks(world, copy_intents, work, count);
    intents->count = (int32_t)end;
}

/* Every worker has room from the start, as which of them gets a busy lane is chance. */
static bool equip(grue_world *world, gr_lane *lane) {
    const grue_allocator *allocator = gr_allocator(world);
    int64_t slots = world->slots < GR_LANE_SLOTS ? world->slots : GR_LANE_SLOTS;
    return gr_array_reserve(allocator, &lane->intents, sizeof(grue_intent), 2 * slots) &&
           gr_array_reserve(allocator, &lane->values, sizeof(grue_value), slots) &&
           gr_array_reserve(allocator, &lane->deferred, sizeof(gr_deferred), slots) &&
           gr_array_reserve(allocator, &lane->showings, sizeof(gr_showing), slots);
}

static bool prepare(grue_world *world, int32_t lanes) {
    const grue_allocator *allocator = gr_allocator(world);
    gr_array *workers = &world->workers;
    if (!workers->count && !gr_array_add(allocator, workers, sizeof(gr_worker), gr_workers(world)))
        return false;
    for (int32_t i = 0; i < workers->count; i++) {
        gr_lane *lane = &GR_AT(workers, gr_worker, i)->lane;
        lane->world = world;
        lane->worker = i;
        GR_AT(workers, gr_worker, i)->direct = 0;
        if (!equip(world, lane)) return false;
    }
    return gr_array_reserve(allocator, &world->backlogs, sizeof(gr_backlog), lanes + 1);
}

void gr_run_lanes(grue_world *world, uint32_t first, uint32_t end, void (*run)(gr_lane *lane)) {
    if (end > world->slots) end = world->slots;
    if (first >= end) return;
    int32_t count = (int32_t)((end - 1) / GR_LANE_SLOTS - first / GR_LANE_SLOTS) + 1;
    if (!prepare(world, count)) {
        world->lane.failed = true;
        return;
    }
    batch work = {world, run, first, end, world->backlogs.items};
    gr_run_tasks(world, run_lane, &work, count);
    if (gr_has_threads(world)) gather_intents(&work, count);
    show_all(&work, count);
    for (int32_t i = 0; i < count; i++) {
        if (i + 1 < count) fetch_changes(world, work.backlogs[i + 1].deferred);
        commit(&world->lane, &work.backlogs[i]);
    }
    for (int32_t i = 0; i < world->workers.count; i++)
        gr_spool_clear(&GR_AT(&world->workers, gr_worker, i)->spool, &world->store.reserve);
}

void gr_workers_free(grue_world *world) {
    for (int32_t i = 0; i < world->workers.count; i++)
        gr_lane_free(&GR_AT(&world->workers, gr_worker, i)->lane);
    gr_array_free(gr_allocator(world), &world->workers);
    gr_array_free(gr_allocator(world), &world->backlogs);
}
