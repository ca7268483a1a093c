/* A game's allocator, files and jobs carry all that the core does. The C library's own are replaced
 * here by ones that count, so that a use behind the game's back shows, whoever makes it. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "check.h"
#include "grue/grue.h"

#include <stdio.h>
#include <string.h>

#ifndef __has_feature
#define __has_feature(name) 0 // NOLINT(bugprone-reserved-identifier)
#endif
#if !defined(__GLIBC__) || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) ||        \
    __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)

int main(void) {
    puts("skipped: it replaces glibc's malloc, as a sanitizer does");
    return TEST_SKIPPED;
}

#else

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

/* ---- The C library's, counted ---- */

#define SHARED __attribute__((visibility("default")))
void *real_realloc(void *block, size_t size) __asm__("__libc_realloc");
void *real_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void real_free(void *block) __asm__("__libc_free");

static struct { atomic_long allocations, yaml_allocations, held, files, threads; } libc;
static _Thread_local bool in_game; /* the game may use the C library as it likes */

static void note_allocation(void *caller, bool fresh) {
    if (in_game) return;
    Dl_info place;
    bool yaml = dladdr(caller, &place) && strstr(place.dli_fname, "libyaml");
    atomic_fetch_add(yaml ? &libc.yaml_allocations : &libc.allocations, 1);
    libc.held += fresh;
}

SHARED void *malloc(size_t size) {
    note_allocation(__builtin_return_address(0), true);
    return real_realloc(NULL, size);
}

SHARED void *calloc(size_t count, size_t size) {
    note_allocation(__builtin_return_address(0), true);
    return real_calloc(count, size);
}

SHARED void *realloc(void *block, size_t size) {
    note_allocation(__builtin_return_address(0), !block);
    return real_realloc(block, size);
}

SHARED char *strdup(const char *text) {
    note_allocation(__builtin_return_address(0), true);
    size_t size = strlen(text) + 1;
    char *copy = real_realloc(NULL, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

SHARED void free(void *block) {
    libc.held -= block && !in_game;
    real_free(block);
}

SHARED FILE *fopen(const char *path, const char *mode) {
    FILE *(*real)(const char *, const char *);
    *(void **)&real = dlsym(RTLD_NEXT, "fopen");
    libc.files++;
    return real(path, mode);
}

SHARED int pthread_create(pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *),
                          void *data) {
    int (*real)(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
    *(void **)&real = dlsym(RTLD_NEXT, "pthread_create");
    libc.threads += !in_game;
    return real(thread, how, run, data);
}

/* ---- The game's ---- */

static struct {
    atomic_long blocks, allocations, tasks[2];
    int opened, closed;
} game;

static void *resize(void *user, void *block, size_t size) {
    (void)user;
    game.blocks += (size > 0) - (block != NULL);
    game.allocations += size > 0;
    if (size > 0) return real_realloc(block, size);
    real_free(block);
    return NULL;
}

static const grue_allocator MEMORY = {resize};

static const char *const ARCHIVE[][2] = {
    {"pak/main.yaml", "grue: 1\n"
                      "include: cast/creatures.yaml\n"
                      "level: {size: [120, 120]}\n"
                      "spawns:\n"
                      "  - {creature: sentry, count: 300}\n"
                      "  - {creature: wolf, count: 300, respawn: 1s}\n"
                      "  - {creature: blade, count: 20}\n"},
    {"pak/cast/creatures.yaml",
     "grue: 1\n"
     "factions: {home: {hostile: [wild]}, wild: {hostile: [home]}}\n"
     "actions: {jab: {range: 1.5m, windup: 0.2s}}\n"
     "creatures:\n"
     "  sentry: {brain: guard, faction: home, sight: {cones: {all: {arc: 360deg, notice: 0s}}}}\n"
     "  blade: {extends: sentry, brain: tactician, actions: [jab], battle: tactician_aggression}\n"
     "  wolf: {brain: mob_aggressive, faction: wild, normal_attack: jab}\n"}};

static void *open_packed(void *user, const char *path) {
    static const char *cursors[2];
    (void)user;
    for (int i = 0; i < 2; i++) {
        if (strcmp(path, ARCHIVE[i][0]) != 0) continue;
        game.opened++;
        cursors[i] = ARCHIVE[i][1];
        return (void *)&cursors[i];
    }
    return NULL;
}

static int64_t read_packed(void *user, void *file, void *buffer, size_t size) {
    const char **cursor = file;
    (void)user;
    size = strnlen(*cursor, size < 50 ? size : 50);
    memcpy(buffer, *cursor, size);
    *cursor += size;
    return (int64_t)size;
}

static void close_packed(void *user, void *file) {
    (void)user;
    (void)file;
    game.closed++;
}

typedef struct share {
    grue_task_fn *task;
    void *data;
    int32_t count, worker;
} share;

static void *work(void *data) {
    const share *own = data;
    for (int32_t i = own->worker; i < own->count; i += 2) {
        own->task(own->data, i, own->worker);
        game.tasks[own->worker]++;
    }
    in_game = own->worker > 0; /* the thread's own end */
    return NULL;
}

static void run_jobs(void *user, grue_task_fn *task, void *data, int32_t count) {
    (void)user;
    share shares[] = {{task, data, count, 0}, {task, data, count, 1}};
    pthread_t other;
    in_game = true;
    if (pthread_create(&other, NULL, work, &shares[1])) abort();
    in_game = false;
    work(&shares[0]);
    in_game = true;
    pthread_join(other, NULL);
    in_game = false;
}

static bool discard(void *user, const void *bytes, size_t size) {
    (void)bytes;
    *(size_t *)user += size;
    return true;
}

/* ---- A whole life ---- */

#define OK(call) assert_int_equal(call, GRUE_OK)

static grue_pack *load(const grue_schema *schema) {
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.schema = schema;
    def.path = "pak/main.yaml";
    def.files = (grue_files){open_packed, read_packed, close_packed};
    def.allocator = MEMORY;
    def.lint = true;
    grue_pack *pack;
    grue_diagnostics *diagnostics;
    OK(grue_pack_load(&def, &pack, &diagnostics));
    grue_diagnostics_destroy(diagnostics);
    return pack;
}

static void play(grue_world *world) {
    for (int i = 0; i < 10; i++) OK(grue_world_step(world, GRUE_SECOND / 10));
}

static void keep(grue_world *world, const grue_pack *pack) {
    size_t written = 0;
    grue_recording_def recording;
    grue_recording_defaults(&recording, sizeof recording);
    recording.write = discard;
    recording.user = &written;
    OK(grue_world_begin_recording(world, &recording));
    grue_buffer save = {.allocator = MEMORY};
    grue_snapshot *snapshot = NULL;
    OK(grue_world_save(world, NULL, 0, &save));
    OK(grue_world_take_snapshot(world, &snapshot));
    play(world);
    OK(grue_world_restore(world, snapshot));
    OK(grue_world_load(world, save.data, save.size, NULL));
    OK(grue_world_reload(world, pack, NULL));
    OK(grue_world_end_recording(world));
    assert_true(written > save.size);
    grue_snapshot_destroy(snapshot);
    grue_buffer_free(&save);
}

static uint64_t live(const grue_pack *pack, grue_jobs jobs) {
    grue_world_def def;
    grue_world_defaults(&def, sizeof def);
    def.pack = pack;
    def.allocator = MEMORY;
    def.jobs = jobs;
    def.trace = GRUE_TRACE_DECISIONS;
    def.timed_actions = true;
    grue_world *world;
    OK(grue_world_create(&def, &world));
    OK(grue_world_populate(world));
    play(world);
    keep(world, pack);
    play(world);
    uint64_t hash = grue_world_hash(world);
    grue_world_destroy(world);
    return hash;
}

TEST(the_games_hooks_carry_all_memory_reads_and_threads) {
    libc.allocations = libc.yaml_allocations = libc.held = libc.files = libc.threads = 0;
    grue_schema *schema;
    OK(grue_schema_create(&MEMORY, &schema));
    grue_pack *pack = load(schema);
    /* libyaml cannot be given an allocator. It holds nothing once a load is over. */
    assert_true(libc.yaml_allocations > 0);
    assert_int_equal(libc.held, 0);
    assert_int_equal(libc.allocations, 0);
    libc.yaml_allocations = 0;
    assert_int_equal(live(pack, (grue_jobs){run_jobs, 2}), live(pack, (grue_jobs){0}));
    grue_pack_destroy(pack);
    grue_schema_destroy(schema);

    assert_int_equal(libc.allocations + libc.yaml_allocations, 0);
    assert_int_equal(libc.files, 0);
    assert_int_equal(libc.threads, 0);
    assert_true(game.allocations > 100 && game.tasks[0] > 30 && game.tasks[1] > 30);
    assert_int_equal(game.blocks, 0);
    assert_int_equal(game.opened, 2);
    assert_int_equal(game.closed, 2);
}

TEST(without_them_the_c_library_is_seen_to_be_used) {
    libc.allocations = libc.files = 0;
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    grue_schema *schema;
    OK(grue_schema_create(NULL, &schema));
    def.schema = schema;
    def.path = "examples/first_guard/yard.yaml";
    grue_pack *pack;
    OK(grue_pack_load(&def, &pack, NULL));
    assert_true(libc.allocations > 0);
    assert_int_equal(libc.files, 1);
    grue_pack_destroy(pack);
    grue_schema_destroy(schema);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_games_hooks_carry_all_memory_reads_and_threads),
        cmocka_unit_test(without_them_the_c_library_is_seen_to_be_used)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#endif
