/* The stated limits, failed allocations, and damaged files. */
#include "fixture.h"

#include "base/memory.h"

static char *text;
static size_t length;

#define ADD(...) add_text(&text, &length, __VA_ARGS__)

static void restart(void) {
    free(text);
    text = NULL;
    length = 0;
}

static void is_past_limit(const char *words) {
    FAILS("limit", words, text);
    restart();
}

TEST(deep_nesting_is_refused) {
    ADD("beasts: ");
    for (int i = 0; i < 100000; i++) ADD("[");
    is_past_limit("64");
    ADD("a0: &a0 []\n");
    for (int i = 1; i < 70; i++) ADD("a%d: &a%d [*a%d]\n", i, i, i - 1);
    is_past_limit("64");
    ADD("beasts:\n  b0:\n");
    for (int i = 1; i < 70; i++) ADD("  b%d: {extends: b%d}\n", i, i - 1);
    is_past_limit("64");
}

TEST(an_alias_bomb_is_refused) {
    ADD("a0: &a0 [x, x]\n");
    for (int i = 1; i < 50; i++) ADD("a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
    is_past_limit("a million");
}

TEST(an_inheritance_bomb_is_refused) {
    ADD("beasts:\n  base: {senses: [sight");
    for (int i = 0; i < 10000; i++) ADD(", sound");
    ADD("]}\n");
    for (int i = 0; i < 2000; i++) ADD("  b%d: {extends: base, senses+: smell}\n", i);
    is_past_limit("20 million");
}

TEST(too_many_terrains_are_refused) {
    ADD("level:\n  legend:\n");
    for (int i = 0; i < 255; i++) ADD("    t%d:\n", i);
    is_past_limit("256");
}

TEST(a_huge_file_is_refused) {
    size_t size = (64 << 20) + 1;
    char *huge = calloc(size, 1);
    FAILS("limit", "64 MiB", .files = {{"main.yaml", huge, size}});
    free(huge);
    assert_int_equal(TRY("level: {size: [1, 8193]}"), GRUE_ERROR_LIMIT);
}

TEST(large_maps_keep_every_key_through_deletions) {
    ADD("beasts:\n");
    for (int i = 0; i < 3000; i++) ADD("  b%d: {hp: %d, prey: b%d}\n", i, i + 100, i | 1);
    ADD("cases:\n  odd:\n    beasts:\n");
    for (int i = 0; i < 3000; i += 2) ADD("      b%d: null\n", i);
    LOAD(text, .case_name = "odd");
    assert_int_equal(grue_pack_count(pack, "beasts"), 1500);
    const beast *beasts = grue_pack_part(pack, "beasts", &BEAST);
    for (int i = 0; i < 1500; i++) {
        assert_int_equal(beasts[i].hp, 101 + 2 * i);
        assert_int_equal(beasts[i].prey, i);
    }
    restart();
}

static const char RICH[] =
    "include: lib.yaml\nlevel: {file: m.row, legend: {~: {pit: yes}}}\n"
    "beasts:\n  a: &a {hp: 13, bite: 1..2, eyes: {x: , y: {arc: 1}}, moods: {sad: 1}}\n"
    "  b: {<<: *a, extends: [a, lib], labels+: [p, q], tricks: [{use: t, mood: sad}]}\n"
    "trails: {t: [[1, 2], {at: [3, 4], wait: \"1 s\"}]}\n"
    "cases:\n  c: {beasts: {b: {eyes: {x: null}}}}\n  d:\n    level:\n      grid: |\n        .~#\n";

static request rich(const char *content, const char *case_name) {
    return (request){content, .case_name = case_name,
                     .sets = {"beasts.b.tricks.0.delay=1s", "trails.t.loop=yes"},
                     .files = {{"lib.yaml", "beasts: {lib: {labels: o}}"}, {"m.row", "~b#"}}};
}

typedef struct budget {
    int left, live;
    bool failed;
    bool large_only; /* only the blocks of piles count */
} budget;

/* Fails one allocation and lets the later ones through, which is the harder case to notice. */
static void *resize_on_budget(void *user, void *block, size_t size) {
    budget *spent = user;
    if (size == 0) {
        spent->live--;
        free(block);
        return NULL;
    }
    if ((!spent->large_only || size > 32768) && spent->left-- == 0) {
        spent->failed = true;
        return NULL;
    }
    spent->live += block == NULL;
    return realloc(block, size);
}

static void fail_each_allocation(request asked, grue_status otherwise, bool large_only) {
    for (int allowed = 0;; allowed++) {
        budget spent = {.left = allowed, .large_only = large_only};
        asked.allocator = (grue_allocator){resize_on_budget, &spent};
        grue_status status = try_load(asked);
        forget_load();
        assert_int_equal(spent.live, 0);
        assert_int_equal(status, spent.failed ? GRUE_ERROR_MEMORY : otherwise);
        if (!spent.failed) return;
    }
}

/* A pile asks for memory once a block, so padding moves that request through every use of it. */
TEST(every_failed_allocation_is_an_error_without_a_leak) {
    fail_each_allocation(rich(RICH, "d"), GRUE_OK, false);
    fail_each_allocation(rich("beasts: {a: {hpp: 1,5, prey: z}}\nlevel: {grid: .x}", NULL),
                         GRUE_ERROR_CONTENT, false);
    for (int padding = 8000; padding < 32768; padding += 56) {
        ADD("round: '6%*s'\n%s", padding, "", RICH);
        fail_each_allocation(rich(text, "c"), GRUE_OK, true);
        restart();
    }
}

TEST(a_damaged_file_loads_or_says_why_not) {
    static const char symbols[] = "{}[],:&*+-~|>'\"#\n \t0.a\xC3";
    grue_random random = grue_random_stream(1, "damage");
    for (int round = 0; round < 3000; round++) {
        char damaged[sizeof RICH];
        memcpy(damaged, RICH, sizeof RICH);
        for (int i = 0; i <= round % 3; i++) {
            uint64_t at = grue_random_next(&random) % (sizeof RICH - 1);
            damaged[at] = symbols[grue_random_next(&random) % (sizeof symbols - 1)];
        }
        grue_status status = try_load(rich(damaged, round % 2 ? "c" : "d"));
        bool has_error = false;
        for (int32_t i = 0; i < grue_diagnostics_count(diagnostics); i++)
            has_error |= grue_diagnostics_get(diagnostics, i)->severity == GRUE_SEVERITY_ERROR;
        assert_int_equal(status != GRUE_OK, has_error);
        assert_int_equal(status == GRUE_OK, pack != NULL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(deep_nesting_is_refused),
        cmocka_unit_test(an_alias_bomb_is_refused),
        cmocka_unit_test(an_inheritance_bomb_is_refused),
        cmocka_unit_test(too_many_terrains_are_refused),
        cmocka_unit_test(a_huge_file_is_refused),
        cmocka_unit_test(large_maps_keep_every_key_through_deletions),
        cmocka_unit_test(every_failed_allocation_is_an_error_without_a_leak),
        cmocka_unit_test(a_damaged_file_loads_or_says_why_not),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
