/* Stepping a crowd that has settled asks for no memory. */
#include "rig.h"
#include "town.h"

#include "grue/arena.h"
#include "space/grid_room.h"

#define FIELD                                                                                      \
    "grue: 1\ntick: 100ms\n"                                                                       \
    "factions: {wild: {hostile: [guests]}, guests: {hostile: [wild]}}\n"                           \
    "brains: {prowler: {states: {prowling: {goal: 'try(wander(radius=30m, pace=run))'}}}}\n"

static const char guards[] =
    FIELD "goals: {roam: 'try(wander(radius=15m)); wait(1s..3s)'}\n"
          "creatures:\n"
          "  sentry: {brain: guard, faction: wild, routine: roam, speed: {walk: 1.4, run: 4},\n"
          "           sight: {cones: {near: {arc: 60deg, range: 8m, notice: 0.3s}}}}\n"
          "  thief: {faction: guests, speed: {walk: 1.4, run: 5}}\n"
          "spawns: [{creature: sentry, count: 980}, {creature: thief, count: 20, player: true, "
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

/* Nothing happens for a while, and then come ever louder sounds, a death and a return. */
static const char mishaps[] = FIELD "creatures: {idler: {faction: wild, hp: 10}}\n"
                                    "spawns: [{creature: idler, count: 300, respawn: 1s}]\n"
                                    "script:\n"
                                    "  - {at: 1s, actor: 'idler#1', do: shout(20m)}\n"
                                    "  - {at: 2s, actor: 'idler#2', do: shout(60m)}\n"
                                    "  - {at: 3s, actor: 'idler#3', do: shout(128m)}\n"
                                    "  - {at: 3.5s, do: 'kill(idler#4)'}\n";

typedef struct outcome {
    size_t requests;
    uint64_t hash;
} outcome;

static outcome play(const grue_pack *pack, bool shared, int settling, int ticks) {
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
    for (int i = 0; i < ticks; i++) {
        if (i == settling) memory.requests = 0;
        assert_int_equal(grue_arena_tick(arena), GRUE_OK);
    }
    outcome result = {memory.requests, grue_arena_hash(arena)};
    assert_consistent(grue_arena_world(arena), "settling");
    grue_arena_destroy(arena);
    return result;
}

static void settle(grue_pack *pack, int settling, int ticks) {
    outcome alone = play(pack, false, settling, ticks), shared = play(pack, true, settling, ticks);
    grue_pack_destroy(pack);
    assert_int_equal(alone.requests, 0);
    assert_int_equal(shared.requests, 0);
    assert_int_equal(alone.hash, shared.hash);
}

/* More and more of them give chase, in parties that share their searches. */
TEST(guards_step_without_allocating) { settle(load_town(guards, 200, "detail=false"), 2, 600); }

/* Those who spawn together all set off together, five seconds later, and never again. */
TEST(monsters_step_without_allocating) {
    settle(load_town(monsters, 400, "detail=true"), 100, 300);
    settle(load_town(monsters, 400, "detail=false"), 100, 300);
}

TEST(what_happens_for_the_first_time_needs_no_memory) {
    settle(load_town(mishaps, 300, "detail=false"), 2, 50);
}

/* ---- One search, asked for the most that it is prepared for ---- */

static size_t prepare(const grue_grid *grid, meter *memory, grue_search **search) {
    grue_allocator allocator = metered(memory);
    assert_int_equal(grue_search_create(&allocator, search), GRUE_OK);
    assert_int_equal(gr_search_prepare(*search, grid), GRUE_OK);
    assert_int_equal(gr_search_prepare_sounds(*search, grid), GRUE_OK);
    assert_int_equal(gr_search_prepare_party(*search, grid), GRUE_OK);
    memory->requests = 0;
    return memory->held;
}

TEST(no_path_or_party_outgrows_a_prepared_search) {
    enum { SIDE = 200 };
    grue_pack *pack = load_town("grue: 1\n", SIDE, "detail=false");
    grue_grid *grid = NULL;
    grue_search *search = NULL;
    meter memory = {0};
    assert_int_equal(grue_grid_create(grue_pack_level(pack), NULL, &grid), GRUE_OK);
    (void)prepare(grid, &memory, &search);
    grue_question question = {.kind = GRUE_ASK_PATH, .to = {1.5F, 1.5F}, .radius = 0.4F};
    grue_answer answer;
    gr_party_begin(search);
    for (int32_t i = 0; i < GR_LARGEST_PARTY; i++) {
        int32_t x = SIDE - 1 - i % 32 * 6, y = SIDE - 1 - i / 32 * 6;
        question.from = (grue_vec3){(float)x + 0.5F, (float)y + 0.5F, 0};
        assert_int_equal(grue_grid_ask(grid, search, &question, &answer), GRUE_OK);
        assert_int_equal(answer.status, GRUE_ANSWER_WHOLE);
        assert_int_equal(gr_party_add(grid, search, &question), GRUE_OK);
    }
    assert_int_equal(gr_party_search(grid, search, &question), GRUE_OK);
    assert_int_equal(memory.requests, 0);
    grue_search_destroy(search);
    grue_grid_destroy(grid);
    grue_pack_destroy(pack);
}

TEST(a_search_among_endless_corners_takes_little) {
    grue_pack *pack = load_town("grue: 1\n", 1000, "detail=false");
    grue_grid *grid = NULL;
    grue_search *search = NULL;
    meter memory = {0};
    assert_int_equal(grue_grid_create(grue_pack_level(pack), NULL, &grid), GRUE_OK);
    assert_in_range(prepare(grid, &memory, &search), 1, 5 << 19);
    grue_search_destroy(search);
    grue_grid_destroy(grid);
    grue_pack_destroy(pack);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(guards_step_without_allocating),
        cmocka_unit_test(monsters_step_without_allocating),
        cmocka_unit_test(what_happens_for_the_first_time_needs_no_memory),
        cmocka_unit_test(no_path_or_party_outgrows_a_prepared_search),
        cmocka_unit_test(a_search_among_endless_corners_takes_little)};
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
