#include "check.h"
#include "output.h"
#include "pool.h"

#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { THREADS = 4, TASKS = 100 };

typedef struct batch {
    atomic_int runs[TASKS];
    atomic_int occupants[THREADS];
    atomic_int clashes, arrived;
} batch;

/* All that the pool needs of the rest of the command. */
void *cli_zeroed(size_t count, size_t size) {
    void *block = calloc(count, size);
    if (!block) abort();
    return block;
}

static void count_run(void *data, int32_t index, int32_t worker) {
    batch *b = data;
    b->clashes += b->occupants[worker]++ != 0;
    b->runs[index]++;
    b->occupants[worker]--;
}

TEST(each_task_runs_once_and_workers_are_not_shared) {
    for (int32_t threads = 1; threads <= THREADS; threads++) {
        grue_jobs jobs = cli_pool_create(threads);
        assert_int_equal(jobs.workers, threads);
        for (int32_t round = 0; round < 1000; round++) {
            batch b = {0};
            int32_t count = round % (TASKS + 1);
            jobs.run(jobs.user, count_run, &b, count);
            for (int32_t i = 0; i < TASKS; i++) assert_int_equal(b.runs[i], i < count);
            assert_int_equal(b.clashes, 0);
        }
        cli_pool_destroy(&jobs);
    }
}

/* Returns only once every thread is inside it. */
static void meet(void *data, int32_t index, int32_t worker) {
    batch *b = data;
    b->runs[index]++;
    b->occupants[worker]++;
    for (b->arrived++; b->arrived < THREADS;) sched_yield();
}

TEST(tasks_run_side_by_side) {
    grue_jobs jobs = cli_pool_create(THREADS);
    batch b = {0};
    jobs.run(jobs.user, meet, &b, THREADS);
    for (int32_t worker = 0; worker < THREADS; worker++) assert_int_equal(b.occupants[worker], 1);
    cli_pool_destroy(&jobs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_task_runs_once_and_workers_are_not_shared),
        cmocka_unit_test(tasks_run_side_by_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
