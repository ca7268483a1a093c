/* Each worker has its own stretch of a batch's tasks, so that it meets the same memory from one
 * batch to the next. Once that is done it takes the far half of another's, so that both still go
 * through neighbouring tasks, which send for each other's memory.
 *
 * A step makes several batches with short gaps between them. Waking a sleeper would cost more than
 * such a gap, so a thread with nothing to do watches for a moment before it sleeps. */
#include "pool.h"

#include "output.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

/* A batch may hold whole scenarios, and some systems give a thread very little stack. */
#define STACK_SIZE ((size_t)8 << 20)
#define WATCH_NANOSECONDS 1000000

typedef struct stretch {
    atomic_ullong left; /* its next task, below the end in the upper half */
    char apart[120];    /* from its neighbours' cache lines */
} stretch;

typedef struct pool {
    stretch stretches[CLI_MAX_THREADS];
    pthread_t threads[CLI_MAX_THREADS];
    int32_t workers;
    grue_task_fn *task;
    void *data;
    atomic_ullong batch; /* odd while workers may join one */
    atomic_int named, busy, sleepers;
    atomic_bool closing;
    pthread_mutex_t lock;
    pthread_cond_t changed;
} pool;

static long long nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

typedef bool condition(pool *p, unsigned long long seen);

static bool has_news(pool *p, unsigned long long seen) {
    unsigned long long batch = p->batch;
    return p->closing || (batch % 2 == 1 && batch != seen);
}

static bool is_idle(pool *p, unsigned long long seen) {
    (void)seen;
    return p->busy == 0;
}

/* Watching yields, so that it takes nothing from a thread that has work. */
static void await(pool *p, condition *holds, unsigned long long seen) {
    for (long long until = nanoseconds() + WATCH_NANOSECONDS; nanoseconds() < until; sched_yield())
        if (holds(p, seen)) return;
    pthread_mutex_lock(&p->lock);
    p->sleepers++;
    while (!holds(p, seen)) pthread_cond_wait(&p->changed, &p->lock);
    p->sleepers--;
    pthread_mutex_unlock(&p->lock);
}

static void wake(pool *p) {
    if (p->sleepers == 0) return;
    pthread_mutex_lock(&p->lock);
    pthread_mutex_unlock(&p->lock);
    pthread_cond_broadcast(&p->changed);
}

static unsigned long long span(unsigned long long first, unsigned long long end) {
    return end << 32 | first;
}

static bool take_next(stretch *own, int32_t *task) {
    for (unsigned long long left = own->left; (uint32_t)left < left >> 32;) {
        *task = (int32_t)(uint32_t)left;
        if (atomic_compare_exchange_weak(&own->left, &left, left + 1)) return true;
    }
    return false;
}

static bool take_half(stretch *own, stretch *other) {
    for (unsigned long long left = other->left; (uint32_t)left < left >> 32;) {
        unsigned long long first = (uint32_t)left, end = left >> 32, middle = (first + end) / 2;
        if (!atomic_compare_exchange_weak(&other->left, &left, span(first, middle))) continue;
        own->left = span(middle, end);
        return true;
    }
    return false;
}

static bool take_more(pool *p, int32_t worker) {
    for (int32_t other = 1; other < p->workers; other++)
        if (take_half(&p->stretches[worker], &p->stretches[(worker + other) % p->workers]))
            return true;
    return false;
}

static void drain(pool *p, int32_t worker) {
    do {
        for (int32_t task; take_next(&p->stretches[worker], &task);) p->task(p->data, task, worker);
    } while (take_more(p, worker));
}

static void *work(void *user) {
    pool *p = user;
    int32_t worker = ++p->named;
    for (unsigned long long seen = 0; !p->closing;) {
        await(p, has_news, seen);
        /* Counted as busy first, so that a batch that is open now cannot end without it. */
        p->busy++;
        seen = p->batch;
        if (seen % 2 == 1) drain(p, worker);
        if (--p->busy == 0) wake(p);
    }
    return NULL;
}

static void run_batch(void *user, grue_task_fn *task, void *data, int32_t count) {
    pool *p = user;
    if (count <= 1 || p->workers == 1) {
        for (int32_t i = 0; i < count; i++) task(data, i, 0);
        return;
    }
    p->task = task;
    p->data = data;
    unsigned long long all = (unsigned long long)count, workers = (unsigned long long)p->workers;
    for (unsigned long long i = 0; i < workers; i++)
        p->stretches[i].left = span(all * i / workers, all * (i + 1) / workers);
    p->batch++;
    wake(p);
    drain(p, 0);
    p->batch++;
    await(p, is_idle, 0);
}

grue_jobs cli_pool_create(int32_t threads) {
    pool *p = cli_zeroed(1, sizeof *p);
    pthread_mutex_init(&p->lock, NULL);
    pthread_cond_init(&p->changed, NULL);
    pthread_attr_t settings;
    pthread_attr_init(&settings);
    pthread_attr_setstacksize(&settings, STACK_SIZE);
    p->workers = 1;
    while (p->workers < threads && p->workers < CLI_MAX_THREADS &&
           pthread_create(&p->threads[p->workers], &settings, work, p) == 0)
        p->workers++;
    pthread_attr_destroy(&settings);
    return (grue_jobs){run_batch, p->workers, p};
}

void cli_pool_destroy(grue_jobs *jobs) {
    pool *p = jobs->user;
    if (!p) return;
    p->closing = true;
    wake(p);
    for (int32_t i = 1; i < p->workers; i++) pthread_join(p->threads[i], NULL);
    pthread_cond_destroy(&p->changed);
    pthread_mutex_destroy(&p->lock);
    free(p);
    *jobs = (grue_jobs){0};
}
