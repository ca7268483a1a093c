#include "state/tasks.h"

enum { MANY_SLOTS = 4096 }; /* in a smaller world, a chore is not worth handing over */

typedef struct errands {
    grue_world *world;
    grue_task_fn *task;
    void *data;
} errands;

/* Chores come first, as each may take longer than many tasks. */
static void run_chore_or_task(void *data, int32_t index, int32_t worker) {
    const errands *work = data;
    int32_t chores = work->world->chore_count;
    if (index < chores)
        work->world->chores[index](work->world);
    else if (work->task)
        work->task(work->data, index - chores, worker);
}

static void share_out(const grue_world *world, grue_task_fn *task, void *data, int32_t count) {
    if (gr_has_threads(world) && count > 1) {
        world->def.jobs.run(world->def.jobs.user, task, data, count);
    } else {
        for (int32_t i = 0; i < count; i++) task(data, i, 0);
    }
}

void gr_run_tasks(grue_world *world, grue_task_fn *task, void *data, int32_t count) {
    if (world->chore_count == 0) {
        share_out(world, task, data, count);
        return;
    }
    share_out(world, run_chore_or_task, &(errands){world, task, data}, world->chore_count + count);
    world->chore_count = 0;
}

typedef struct spans {
    gr_span_fn *span;
    void *data;
    int32_t count, size;
} spans;

static void run_span(void *data, int32_t task, int32_t worker) {
    const spans *work = data;
    int32_t first = task * work->size, end = first + work->size;
    work->span(work->data, first, end < work->count ? end : work->count, worker);
}

void gr_run_spans(grue_world *world, gr_span_fn *span, void *data, int32_t count, int32_t size) {
    gr_run_tasks(world, run_span, &(spans){span, data, count, size}, (count + size - 1) / size);
}

void gr_add_chore(grue_world *world, gr_chore_fn *chore) {
    if (gr_has_threads(world) && world->slots >= MANY_SLOTS &&
        world->chore_count < GR_COUNT(world->chores))
        world->chores[world->chore_count++] = chore;
    else
        chore(world);
}

void gr_finish_chores(grue_world *world) { gr_run_tasks(world, NULL, NULL, 0); }
