/* Mirror matches: the same four creatures on each side of a level that is the same from both. */
#include "stage.h"

enum { WIDTH = 22, HEIGHT = 12, TEAM = 4, ROUNDS = 30 };

static const char *const kit =
    "  soldier: {extends: seer, hp: 36, actions: [sword], free_attack: sword, memory: {certain: "
    "1000s}}\n"
    "  archer: {extends: soldier, hp: 24, actions: [bow, knife], free_attack: knife}\n"
    "  mage: {extends: archer, hp: 20, actions: [blast, spark, knife]}\n"
    "  healer: {extends: soldier, hp: 28, actions: [mace, mend], free_attack: mace}\n"
    "actions:\n"
    "  sword: {range: 1.5m, damage: 5..11, chance: 75%}\n"
    "  knife: {range: 1.5m, damage: 2..5, chance: 75%}\n"
    "  mace: {range: 1.5m, damage: 3..8, chance: 75%}\n"
    "  bow: {range: 12m, damage: 4..9, chance: 70%}\n"
    "  spark: {range: 10m, damage: 3..7, chance: 80%}\n"
    "  blast: {range: 10m, damage: 5..10, chance: 80%, area: 2m, aim: [enemy, point], charges: 2}\n"
    "  mend: {range: 6m, heal: 6..10, aim: [ally, self], charges: 2}\n"
    "goals:\n"
    "  charge:\n"
    "    params: {attack: action}\n"
    "    steps: engage(nearest_enemy); approach(within=attack.range); use(attack)\n";

static const struct {
    const char *creature, *clever, *plain;
} team[TEAM] = {{"soldier", "tactician_aggression", "charge(sword)"},
                {"archer", "tactician_aggression", "charge(bow)"},
                {"mage", "tactician_aggression", "charge(if(ready(blast), blast, spark))"},
                {"healer", "tactician_support", "charge(mace)"}};

static void say_level(text *to, grue_random *random) {
    char cells[HEIGHT][WIDTH + 1] = {{0}};
    for (int32_t y = 0; y < HEIGHT; y++)
        for (int32_t x = 0; x < WIDTH / 2; x++)
            cells[y][x] = cells[y][WIDTH - 1 - x] =
                x > 3 && between(random, 0, 24) == 0 ? '#' : '.';
    say(to, "rounds: %d\nlevel:\n  grid: |\n", ROUNDS);
    for (int32_t y = 0; y < HEIGHT; y++) say(to, "    %s\n", cells[y]);
}

/* The left side wins ties of initiative. */
static void say_actors(text *to, grue_random *random, int32_t clever_side) {
    say(to, "actors:\n");
    for (int32_t i = 0; i < TEAM; i++) {
        int32_t x = between(random, 0, 3);
        int32_t y = 3 * i + between(random, 0, 2);
        int32_t initiative = between(random, 1, 20);
        for (int32_t side = 0; side < 2; side++)
            say(to,
                "  %s%d: {creature: %s, faction: %s, at: [%d.5, %d.5], initiative: %d, battle: "
                "'%s'}\n",
                team[i].creature, side, team[i].creature, side ? "blue" : "red",
                side ? WIDTH - 1 - x : x, y, initiative,
                side == clever_side ? team[i].clever : team[i].plain);
    }
}

static int32_t survivors(const stage *match, int32_t side) {
    int32_t count = 0;
    for (int32_t i = side; i < 2 * TEAM; i += 2) {
        grue_arena_body body;
        assert_int_equal(grue_arena_body_get(match->arena, i, &body, sizeof body), GRUE_OK);
        count += body.alive;
    }
    return count;
}

/* The side that wins, or -1 if time runs out. With `clever_side` -1 both are plain. */
static int32_t play(uint64_t seed, int32_t clever_side) {
    grue_random random = grue_random_stream(seed, "match");
    text to = {0};
    say(&to, "%s%s", common, kit);
    say_level(&to, &random);
    say_actors(&to, &random, clever_side);
    stage match = load(to.chars);
    open_arena(&match, GRUE_TRACE_OFF, seed);
    while (!grue_arena_ended(match.arena) && survivors(&match, 0) && survivors(&match, 1))
        assert_int_equal(grue_arena_tick(match.arena), GRUE_OK);
    int32_t winner = !survivors(&match, 1) ? 0 : !survivors(&match, 0) ? 1 : -1;
    strike(&match);
    return winner;
}

TEST(the_tactician_beats_the_nearest_enemy_and_biggest_attack) {
    int32_t wins = 0;
    for (uint64_t seed = 1; seed <= 250; seed++)
        for (int32_t side = 0; side < 2; side++) wins += play(seed, side) == side;
    print_message("the tactician won %d of 500\n", wins);
    assert_true(wins >= 375);
}

TEST(the_plain_brain_can_win_from_either_side) {
    int32_t wins[2] = {0};
    for (uint64_t seed = 1; seed <= 60; seed++) {
        int32_t winner = play(seed, -1);
        if (winner >= 0) wins[winner]++;
    }
    /* A few are drawn, when the survivors know nothing of each other. */
    assert_true(wins[0] >= 10 && wins[1] >= 10 && wins[0] + wins[1] >= 54);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tactician_beats_the_nearest_enemy_and_biggest_attack),
        cmocka_unit_test(the_plain_brain_can_win_from_either_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
