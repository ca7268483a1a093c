/* Stepping a crowd that has settled asks for no memory. */
#include "rig.h"

#include "grue/arena.h"

enum { SETTLING = 100, WATCHED = 200 };

#define FIELD                                                                                      \
    "grue: 1\ntick: 100ms\nlevel: {size: [400, 400]}\n"                                            \
    "factions: {wild: {hostile: [guests]}, guests: {hostile: [wild]}}\n"                           \
    "brains: {prowler: {states: {prowling: {goal: 'try(wander(radius=30m, pace=run))'}}}}\n"

static const char guards[] =
    FIELD "goals: {roam: 'try(wander(radius=15m)); wait(1s..3s)'}\n"
          "creatures:\n"
          "  sentry: {brain: guard, faction: wild, routine: roam, speed: {walk: 1.4, run: 4},\n"
          "           sight: {cones: {near: {arc: 60deg, range: 8m, notice: 0.3s}}}}\n"
          "  thief: {faction: guests, speed: {walk: 1.4, run: 5}}\n"
          "spawns: [{creature: sentry, count: 1980}, {creature: thief, count: 20, player: true, "
          "brain: prowler}]\n";

static const char monsters[] =
    FIELD "actions: {nip: {windup: 0.3s, recover: 0.3s, damage: 2..4}, sword: {range: 2m, windup: "
          "0.3s, damage: 25}}\n"
          "creatures:\n"
          "  hare: {brain: mob_passive, faction: wild, hp: 40, speed: 3, normal_attack: nip}\n"
          "  hound: {extends: hare, brain: mob_aggressive}\n"
          "  hunter: {faction: guests, hp: 1000000, speed: 5, normal_attack: sword}\n"
          "spawns: [{creature: hare, count: 1500, respawn: 3s}, {creature: hound, count: 480, "
          "respawn: 3s},\n"
          "         {creature: hunter, count: 20, player: true, brain: mob_aggressive}]\n";

typedef struct outcome {
    size_t requests;
    uint64_t hash;
} outcome;

static outcome play(const grue_pack *pack, bool shared) {
    meter memory = {0};
    grue_arena_def def;
    grue_arena_defaults(&def, sizeof def);
    def.pack = pack;
    def.allocator = metered(&memory);
    def.trace = GRUE_TRACE_OFF;
    def.duration = GRUE_NEVER;
    if (shared) def.jobs = backwards_jobs();
    grue_arena *arena = NULL;
    assert_int_equal(grue_arena_create(&def, &arena), GRUE_OK);
    for (int i = 0; i < SETTLING + WATCHED; i++) {
        if (i == SETTLING) memory.requests = 0;
        assert_int_equal(grue_arena_tick(arena), GRUE_OK);
    }
    outcome result = {memory.requests, grue_arena_hash(arena)};
    assert_consistent(grue_arena_world(arena), "settling");
    grue_arena_destroy(arena);
    return result;
}

static void settle(const char *content, const char *set) {
    grue_load_def def = {sizeof def,      rig_schema(), "crowd.yaml",
                         .text = content, .sets = &set, .set_count = 1};
    grue_pack *pack = NULL;
    assert_int_equal(grue_pack_load(&def, &pack, NULL), GRUE_OK);
    outcome alone = play(pack, false), shared = play(pack, true);
    grue_pack_destroy(pack);
    assert_int_equal(alone.requests, 0);
    assert_int_equal(shared.requests, 0);
    assert_int_equal(alone.hash, shared.hash);
}

TEST(guards_step_without_allocating) { settle(guards, "detail=false"); }

TEST(monsters_step_without_allocating) {
    settle(monsters, "detail=true");
    settle(monsters, "detail=false");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(guards_step_without_allocating),
                                       cmocka_unit_test(monsters_step_without_allocating)};
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
