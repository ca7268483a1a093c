/* The most that a second thread can give on this machine: arithmetic that shares nothing. Two
 * virtual processors may be halves of one core, or be shared with others. */
#include "../cli/pool.h"
#include "bench.h"

enum { TASKS = 64, SAMPLES = 9 };

typedef struct sums {
    int32_t draws;
    uint64_t of[TASKS];
} sums;

static void add_up(void *data, int32_t index, int32_t worker) {
    (void)worker;
    sums *work = data;
    grue_random random = {(uint64_t)index};
    uint64_t sum = 0;
    for (int32_t i = work->draws; i > 0; i--) sum += grue_random_next(&random);
    work->of[index] = sum;
}

static double time_on(const grue_jobs *jobs, sums *work) {
    double began = bench_wall();
    jobs->run(jobs->user, add_up, work, TASKS);
    return bench_wall() - began;
}

bool bench_machine(bench *self) {
    grue_jobs one = cli_pool_create(1), two = cli_pool_create(2);
    sums work = {self->small ? 1000 : 1000000};
    double ratios[SAMPLES];
    for (int32_t i = 0; i < SAMPLES; i++) ratios[i] = time_on(&one, &work) / time_on(&two, &work);
    (void)bench_report(self, "plain arithmetic: two threads against one", "x", ratios, SAMPLES);
    cli_pool_destroy(&one);
    cli_pool_destroy(&two);
    return true;
}
