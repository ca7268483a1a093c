/* grue/why.h as a game uses it. */
#include "check.h"
#include "grue/arena.h"
#include "grue/why.h"

#include <stdlib.h>
#include <string.h>

typedef struct scene {
    grue_schema *schema;
    grue_pack *pack;
    grue_arena *arena;
    grue_why *why;
    grue_actor boar;
    int64_t allocations, fail_at;
} scene;

static void *counted(void *user, void *block, size_t size) {
    scene *s = user;
    if (size > 0) return ++s->allocations == s->fail_at ? NULL : realloc(block, size);
    free(block);
    return NULL;
}

static void open_scene(scene *s) {
    grue_load_def load;
    grue_arena_def def;
    assert_int_equal(grue_schema_create(NULL, &s->schema), GRUE_OK);
    assert_int_equal(grue_arena_register(s->schema), GRUE_OK);
    grue_load_defaults(&load, sizeof load);
    load.schema = s->schema;
    load.path = "tests/tools/duel.yaml";
    assert_int_equal(grue_pack_load(&load, &s->pack, NULL), GRUE_OK);
    grue_arena_defaults(&def, sizeof def);
    def.pack = s->pack;
    def.trace = GRUE_TRACE_DECISIONS;
    assert_int_equal(grue_arena_create(&def, &s->arena), GRUE_OK);
    assert_int_equal(grue_arena_tick(s->arena), GRUE_OK);
    s->boar = grue_actor_find(grue_arena_world(s->arena), "tusk");
}

static void close_scene(scene *s) {
    grue_why_destroy(s->why);
    grue_arena_destroy(s->arena);
    grue_pack_destroy(s->pack);
    grue_schema_destroy(s->schema);
}

static grue_status feed(scene *s) {
    int32_t count = 0;
    const grue_trace *trace = grue_world_trace(grue_arena_world(s->arena), &count);
    return grue_why_feed(s->why, trace, count);
}

static bool knows_the_odds(scene *s) {
    const grue_why_line *lines = NULL;
    int32_t count = 0;
    grue_why_explain(s->why, grue_arena_world(s->arena), s->boar, &lines, &count);
    for (int32_t i = 0; i < count; i++)
        if (!strcmp(lines[i].text, "stamp: weight 3, odds 75%")) return true;
    return false;
}

static void it_remembers_only_those_it_watches(void **state) {
    (void)state;
    scene s = {0};
    open_scene(&s);
    uint64_t hash = grue_arena_hash(s.arena);
    assert_int_equal(grue_why_create(NULL, &s.why), GRUE_OK);
    feed(&s);
    assert_false(knows_the_odds(&s));
    grue_why_watch(s.why, (grue_actor){0}, true);
    feed(&s);
    assert_true(knows_the_odds(&s));
    grue_why_forget(s.why);
    assert_false(knows_the_odds(&s));
    assert_true(grue_arena_hash(s.arena) == hash);
    close_scene(&s);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    scene s = {0};
    open_scene(&s);
    do {
        grue_why_destroy(s.why);
        s.allocations = 0;
        s.fail_at++;
        if (grue_why_create(&(grue_allocator){counted, &s}, &s.why)) continue;
        bool known = false;
        for (int i = 0; i < 2 && !known; i++) {
            grue_why_watch(s.why, s.boar, true);
            feed(&s);
            known = knows_the_odds(&s);
        }
        assert_true(known);
    } while (s.allocations >= s.fail_at);
    int64_t settled = s.allocations;
    feed(&s);
    assert_int_equal(s.allocations, settled);
    close_scene(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_remembers_only_those_it_watches),
                                       cmocka_unit_test(any_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
