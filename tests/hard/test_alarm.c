/* 1,000 guards who hear one alarm are all moving half a second later, although they hear it in
 * waves and then queue for paths. */
#include "rig.h"
#include "town.h"

#include "grue/arena.h"

enum { GUARDS = 1000, THRONG = 2500, BODIES = THRONG + 2, SIDE = 160 };

/* The thief has a room to itself, so that no guard is already where it is called to. */
static const char alarm[] =
    "grue: 1\n"
    "factions: {keep: {hostile: [thieves]}, thieves: {}}\n"
    "creatures:\n"
    "  sentry: {brain: guard, faction: keep, speed: {walk: 1.4, run: 4}}\n"
    "  crier: {faction: keep}\n"
    "  thief: {faction: thieves}\n"
    "spawns:\n"
    "  - {creature: sentry, count: 1000, area: {from: [0, 20], to: [160, 160]}}\n"
    "  - {creature: crier}\n"
    "  - {creature: thief, at: [9.5, 9.5]}\n"
    "script: [{at: 0.2s, actor: 'crier#1', do: 'tell(about=thief#1, radius=2000m)'}]\n";

static void play(grue_arena *arena, int32_t ticks) {
    while (ticks-- > 0) assert_int_equal(grue_arena_tick(arena), GRUE_OK);
}

/* The guards who are not where `places` has them, which is then brought up to date. */
static int32_t count_moved(const grue_arena *arena, grue_id guard, grue_vec3 places[BODIES]) {
    int32_t moved = 0;
    for (int32_t i = 0; i < grue_arena_body_count(arena); i++) {
        grue_arena_body body;
        assert_int_equal(grue_arena_body_get(arena, i, &body, sizeof body), GRUE_OK);
        moved += body.creature == guard &&
                 (body.position.x != places[i].x || body.position.y != places[i].y);
        places[i] = body.position;
    }
    return moved;
}

static grue_arena *start(const grue_pack *pack, int32_t milliseconds, uint64_t seed) {
    grue_arena_def def;
    grue_arena_defaults(&def, sizeof def);
    def.pack = pack;
    def.seed = seed;
    def.tick = milliseconds * (GRUE_SECOND / 1000);
    def.trace = GRUE_TRACE_OFF;
    grue_arena *arena = NULL;
    assert_int_equal(grue_arena_create(&def, &arena), GRUE_OK);
    return arena;
}

static void ring(const grue_pack *pack, int32_t milliseconds, uint64_t seed) {
    grue_arena *arena = start(pack, milliseconds, seed);
    grue_id guard = grue_pack_find(pack, "creatures", "sentry");
    grue_vec3 places[BODIES] = {{0}};
    (void)count_moved(arena, guard, places);
    play(arena, 200 / milliseconds + 1);
    assert_int_equal(count_moved(arena, guard, places), 0);
    play(arena, 500 / milliseconds - 1);
    (void)count_moved(arena, guard, places);
    play(arena, 1);
    assert_int_equal(count_moved(arena, guard, places), GUARDS);
    grue_arena_destroy(arena);
}

static void ring_at_each_rate(const char *budget) {
    static const int32_t ticks[] = {20, 50, 100};
    grue_pack *pack = load_town(alarm, SIDE, budget);
    for (int64_t seed = 1; seed <= setting("GRUE_SEEDS", 3); seed++)
        for (int i = 0; i < 3; i++) ring(pack, ticks[i], (uint64_t)seed);
    grue_pack_destroy(pack);
}

TEST(all_are_moving_within_half_a_second) { ring_at_each_rate("path_budget=20000"); }

TEST(a_small_path_budget_does_not_hold_back_the_last_wave) { ring_at_each_rate("path_budget=1"); }

/* In so long a step they all hear at once, and are too many for one search. */
TEST(a_throng_is_served_whole_in_several_parties) {
    grue_pack *pack = load_town(alarm, SIDE, "spawns.0.count=2500");
    grue_arena *arena = start(pack, 400, 1);
    grue_id guard = grue_pack_find(pack, "creatures", "sentry");
    grue_vec3 places[BODIES] = {{0}};
    play(arena, 3);
    (void)count_moved(arena, guard, places);
    play(arena, 1);
    assert_int_equal(count_moved(arena, guard, places), THRONG);
    grue_arena_destroy(arena);
    grue_pack_destroy(pack);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_are_moving_within_half_a_second),
        cmocka_unit_test(a_small_path_budget_does_not_hold_back_the_last_wave),
        cmocka_unit_test(a_throng_is_served_whole_in_several_parties)};
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
