/* Workers sleep between batches, and take a batch's tasks from one counter. */
#include "pool.h"

#include "output.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

/* A batch may hold whole scenarios, and some systems give a thread very little stack. */
#define STACK_SIZE ((size_t)8 << 20)

typedef struct pool {
    pthread_mutex_t lock;
    pthread_cond_t begun, ended;
    pthread_t threads[CLI_MAX_THREADS];
    int32_t thread_count, named;
    grue_task_fn *task; /* null between batches, so that a late worker does not join */
    void *data;
    int32_t count;
    atomic_llong next;
    uint64_t batch;
    int32_t busy;
    bool closing;
} pool;

static void drain(pool *p, grue_task_fn *task, int32_t worker) {
    for (long long i; (i = atomic_fetch_add(&p->next, 1)) < p->count;)
        task(p->data, (int32_t)i, worker);
}

static void *work(void *user) {
    pool *p = user;
    pthread_mutex_lock(&p->lock);
    int32_t worker = ++p->named;
    for (uint64_t done = 0; !p->closing;) {
        if (!p->task || p->batch == done) {
            pthread_cond_wait(&p->begun, &p->lock);
            continue;
        }
        grue_task_fn *task = p->task;
        done = p->batch;
        p->busy++;
        pthread_mutex_unlock(&p->lock);
        drain(p, task, worker);
        pthread_mutex_lock(&p->lock);
        if (--p->busy == 0) pthread_cond_signal(&p->ended);
    }
    pthread_mutex_unlock(&p->lock);
    return NULL;
}

static void run_batch(void *user, grue_task_fn *task, void *data, int32_t count) {
    pool *p = user;
    pthread_mutex_lock(&p->lock);
    p->task = task;
    p->data = data;
    p->count = count;
    p->batch++;
    atomic_store(&p->next, 0);
    pthread_mutex_unlock(&p->lock);
    if (count > 1) pthread_cond_broadcast(&p->begun);
    drain(p, task, 0);
    pthread_mutex_lock(&p->lock);
    p->task = NULL;
    while (p->busy > 0) pthread_cond_wait(&p->ended, &p->lock);
    pthread_mutex_unlock(&p->lock);
}

grue_jobs cli_pool_create(int32_t threads) {
    pool *p = cli_zeroed(1, sizeof *p);
    pthread_mutex_init(&p->lock, NULL);
    pthread_cond_init(&p->begun, NULL);
    pthread_cond_init(&p->ended, NULL);
    pthread_attr_t settings;
    pthread_attr_init(&settings);
    pthread_attr_setstacksize(&settings, STACK_SIZE);
    while (p->thread_count + 1 < threads && p->thread_count + 1 < CLI_MAX_THREADS &&
           pthread_create(&p->threads[p->thread_count], &settings, work, p) == 0)
        p->thread_count++;
    pthread_attr_destroy(&settings);
    return (grue_jobs){run_batch, p->thread_count + 1, p};
}

void cli_pool_destroy(grue_jobs *jobs) {
    pool *p = jobs->user;
    if (!p) return;
    pthread_mutex_lock(&p->lock);
    p->closing = true;
    pthread_cond_broadcast(&p->begun);
    pthread_mutex_unlock(&p->lock);
    for (int32_t i = 0; i < p->thread_count; i++) pthread_join(p->threads[i], NULL);
    pthread_cond_destroy(&p->begun);
    pthread_cond_destroy(&p->ended);
    pthread_mutex_destroy(&p->lock);
    free(p);
    *jobs = (grue_jobs){0};
}
