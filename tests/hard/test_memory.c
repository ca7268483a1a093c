/* Fails the first allocation of a game's whole life, then the second, and so on, in each genre. */
#include "rig.h"
#include "town.h"

#include "grue/arena_save.h"
#include "grue/motion.h"
#include "state/marks.h"

typedef struct game {
    meter memory;
    int genre;
    grue_pack *pack;
    grue_arena *arena;
    grue_buffer save;
    grue_arena_snapshot *snapshot;
} game;

static grue_status load_content(game *g) {
    grue_load_def def = {sizeof def, rig_schema(), genre_path(g->genre),
                         .allocator = metered(&g->memory)};
    return grue_pack_load(&def, &g->pack, NULL);
}

static grue_status create(game *g) {
    grue_arena_def def;
    grue_arena_defaults(&def, sizeof def);
    def.pack = genre_pack(g->genre);
    def.allocator = g->save.allocator = metered(&g->memory);
    def.trace = GRUE_TRACE_DECISIONS;
    def.duration = GRUE_NEVER;
    return grue_arena_create(&def, &g->arena);
}

static grue_status play(game *g) {
    grue_status status = GRUE_OK;
    for (int i = 0; !status && i < 20; i++) status = grue_arena_step(g->arena, GRUE_SECOND / 4);
    return status;
}

static grue_status save(game *g) { return grue_arena_save(g->arena, &g->save); }

static grue_status load(game *g) {
    return grue_arena_load(g->arena, g->save.data, g->save.size, NULL);
}

/* The pack loaded here lacks the rig's probes, so it differs and the state is mended. */
static grue_status reload(game *g) { return grue_arena_reload(g->arena, g->pack, NULL); }
static grue_status take(game *g) { return grue_arena_take_snapshot(g->arena, &g->snapshot); }
static grue_status restore(game *g) { return grue_arena_restore(g->arena, g->snapshot); }

static void close_game(game *g) {
    grue_arena_snapshot_destroy(g->snapshot);
    grue_arena_destroy(g->arena);
    grue_buffer_free(&g->save);
    assert_int_equal(g->memory.held, 0);
}

/* Gives whether an allocation failed. All but a step must then have changed nothing. */
static bool attempt(game *g, grue_status (*phase)(game *), int64_t failing) {
    uint64_t before = g->arena ? grue_arena_hash(g->arena) : 0;
    g->memory.fail_in = failing;
    g->memory.failed = false;
    grue_status status = phase(g);
    g->memory.fail_in = 0;
    if (status != (g->memory.failed ? GRUE_ERROR_MEMORY : GRUE_OK))
        fail_msg("%s, allocation %d: %s", genre_path(g->genre), (int)failing,
                 grue_status_text(status));
    if (g->arena) assert_consistent(grue_arena_world(g->arena), "a failed allocation");
    if (status && g->arena && phase != play) assert_int_equal(grue_arena_hash(g->arena), before);
    return status;
}

static void exhaust(game *g, grue_status (*phase)(game *)) {
    /* A load makes thousands, mostly for the stock content, which the genres share out. */
    int64_t stride = phase == load_content ? setting("GRUE_STRIDE", 3 * GENRE_COUNT) : 1;
    int64_t failing = 1 + 3 * g->genre % stride;
    while (attempt(g, phase, failing)) failing += stride;
    assert_true(failing > 1 || phase == restore);
}

TEST(loading_and_creating) {
    for (int genre = 0; genre < GENRE_COUNT; genre++) {
        game g = {.genre = genre};
        exhaust(&g, load_content);
        grue_pack_destroy(g.pack);
        exhaust(&g, create);
        close_game(&g);
    }
}

TEST(stepping) {
    for (int genre = 0; genre < GENRE_COUNT; genre++) {
        bool failed = true;
        for (int64_t failing = 1; failed; failing++) {
            game g = {.genre = genre};
            assert_int_equal(create(&g), GRUE_OK);
            failed = attempt(&g, play, failing);
            assert_false(attempt(&g, play, 0));
            assert_int_equal(save(&g), GRUE_OK);
            assert_int_equal(load(&g), GRUE_OK);
            close_game(&g);
        }
    }
}

/* Walls in a chequer cut the floor into the most pieces, which the grid must find room for. */
static grue_status build_walls(game *g) {
    grue_status status = GRUE_OK;
    for (int y = 0; !status && y < 16; y++)
        for (int x = y % 2; !status && x < 38; x += 2)
            status = grue_world_set_terrain(grue_arena_world(g->arena), x, y, GRUE_TERRAIN_WALL);
    return status;
}

TEST(changing_the_level) {
    bool failed = true;
    for (int64_t failing = 1; failed; failing++) {
        game g = {0};
        assert_int_equal(create(&g), GRUE_OK);
        g.memory.fail_in = failing;
        grue_status status = build_walls(&g);
        failed = g.memory.failed;
        assert_int_equal(status, failed ? GRUE_ERROR_MEMORY : GRUE_OK);
        assert_false(attempt(&g, play, 0));
        close_game(&g);
    }
}

TEST(saving_reloading_and_rolling_back) {
    grue_status (*const phases[])(game *) = {save, take, load, reload, restore};
    for (int genre = 0; genre < GENRE_COUNT; genre++) {
        game content = {.genre = genre}, g = {.genre = genre};
        assert_int_equal(load_content(&content), GRUE_OK);
        g.pack = content.pack;
        assert_int_equal(create(&g), GRUE_OK);
        for (size_t i = 0; i < sizeof phases / sizeof *phases; i++) {
            assert_int_equal(play(&g), GRUE_OK);
            exhaust(&g, phases[i]);
        }
        close_game(&g);
        grue_pack_destroy(content.pack);
    }
}

static grue_actor create_rat(grue_world *world, double hp) {
    grue_actor_def def;
    grue_actor rat;
    grue_actor_defaults(&def, sizeof def);
    def.creature = grue_pack_find(grue_world_pack(world), "creatures", "rat");
    def.hp = hp;
    assert_int_equal(grue_actor_create(world, &def, &rat), GRUE_OK);
    return rat;
}

/* Gives whether an allocation failed as the oldest of so many marks, which is claimed, ran out. */
static bool spare_remains(const grue_pack *pack, int deaths) {
    meter memory = {0};
    grue_world_def def = {sizeof def, pack, .allocator = metered(&memory)};
    grue_world *world;
    assert_int_equal(grue_world_create(&def, &world), GRUE_OK);
    grue_actor holder = create_rat(world, 1);
    for (int i = 0; i < deaths; i++) {
        grue_actor dead = create_rat(world, 0);
        assert_int_equal(grue_world_step(world, GRUE_SECOND / 10), GRUE_OK);
        (void)grue_actor_destroy(world, dead);
    }
    uint64_t mark = gr_mark_at(world, 0)->id;
    assert_true(gr_mark_claim(world, mark, holder.slot));
    memory.fail_in = 1;
    grue_status status = grue_world_step(world, 60 * GRUE_SECOND);
    assert_int_equal(status, memory.failed ? GRUE_ERROR_MEMORY : GRUE_OK);
    assert_non_null(gr_mark_find(world, mark));
    grue_world_destroy(world);
    return memory.failed;
}

TEST(sparing_claimed_remains) {
    grue_pack *pack =
        load_town("grue: 1\ncreatures: {rat: {leaves: bones}}\n", 8, "director.marks_last=60s");
    int deaths = 1;
    while (!spare_remains(pack, deaths)) assert_true(deaths++ < 100);
    grue_pack_destroy(pack);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loading_and_creating), cmocka_unit_test(stepping),
        cmocka_unit_test(changing_the_level), cmocka_unit_test(saving_reloading_and_rolling_back),
        cmocka_unit_test(sparing_claimed_remains)};
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
