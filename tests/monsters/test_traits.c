/* Random mixes of the stock traits, in random order. */
#include "mind/game.h"
#include "state/world.h"

#include <stdio.h>
#include <string.h>

enum { MIXES = 40 };

static const char *const traits[] = {"moves",
                                     "wanders",
                                     "fights",
                                     "seeks",
                                     "prefers_weak",
                                     "loots",
                                     "assists",
                                     "cries_out",
                                     "senses_casts",
                                     "senses_casts_in_chase",
                                     "no_skills",
                                     "angers",
                                     "switches_in_reach",
                                     "switches_in_chase",
                                     "switches_in_melee",
                                     "picks_at_random",
                                     "detects",
                                     "keeps_threat",
                                     "serves",
                                     "keeps_post"};
enum { TRAITS = sizeof traits / sizeof *traits };

static char text[1 << 15];

#define WRITE(...) (void)snprintf(text + strlen(text), sizeof text - strlen(text), __VA_ARGS__)

static int below(grue_random *random, int limit) { return (int)(grue_random_unit(random) * limit); }

static void write_mix(grue_random *random, int index) {
    WRITE("  mix%d: {extends: [mob", index);
    int first = below(random, TRAITS);
    for (int i = 0; i < TRAITS; i++)
        if (below(random, 2)) WRITE(", mob_%s", traits[(first + i * 7) % TRAITS]);
    WRITE("]}\n");
}

/* The players are so far off that nobody notices them until they are moved. */
static void write_field(uint64_t seed, const char *skill_states) {
    grue_random random = {seed, 0};
    text[0] = 0;
    WRITE("grue: 1\nlevel: {size: [200, 30]}\n"
          "factions: {wild: {hostile: [heroes]}, heroes: {}}\n"
          "actions: {bite: {recover: 0.5s}, hex: {range: 9m, tags: [skill]}}\n"
          "creatures:\n  hero: {faction: heroes}\n"
          "  beast: {faction: wild, level: 9, speed: 3, normal_attack: bite,\n"
          "          skills: [{use: hex, states: %s, chance: 30%%, cast: 0.5s}]}\nbrains:\n",
          skill_states);
    for (int i = 0; i < MIXES; i++) write_mix(&random, i);
    WRITE("actors:\n  ann: {creature: hero, at: [190, 10], player: true}\n"
          "  bob: {creature: hero, at: [190, 20], player: true}\n");
    for (int i = 0; i < MIXES; i++)
        WRITE("  m%d: {creature: beast, brain: mix%d, at: [%d.5, %d.5]}\n", i, i, 5 + i % 8 * 2,
              5 + i / 8 * 4);
}

static void count_loops(game *self, const grue_trace *trace) {
    *(int *)self->user += strcmp(trace->event, "loop") == 0;
}

/* The share of steps in which a monster is due to think. */
static double share_awake(game *play, int steps) {
    int due = 0;
    for (int step = 0; step < steps; step++) {
        game_step(play, GRUE_SECOND / 10);
        for (uint32_t slot = 0; slot < play->world->slots; slot++)
            due += play->world->own[slot].wake <= play->world->now + GRUE_SECOND / 10;
    }
    return (double)due / steps / MIXES;
}

TEST(monsters_with_no_target_sleep) {
    int loops = 0;
    static game play;
    play = (game){.on_trace = count_loops, .user = &loops};
    write_field(1, "[chase, attack]");
    game_open(&play, text);
    /* A pause and a walk take some 6 s, or 60 steps, and each wakes the mind once. */
    assert_true(share_awake(&play, 600) < 0.04);
    game_close(&play);
}

static void meddle(game *play, grue_random *random) {
    static const char *const events[] = {"damaged", "damaged", "taunted", "dispelled"};
    const char *hero = below(random, 2) ? "ann" : "bob";
    char name[16];
    (void)snprintf(name, sizeof name, "m%d", below(random, MIXES));
    game_report(play, name, events[below(random, 4)], hero);
    if (below(random, 10)) return;
    grue_vec3 *at = &game_body(play, hero)->position;
    at->x = (float)below(random, 30) + 0.5F;
    at->y = (float)below(random, 30) + 0.5F;
    uint64_t mark = 0;
    assert_int_equal(grue_mark_create(play->world, grue_pack_find(play->pack, "mark_kinds", "loot"),
                                      *at, 0, &mark),
                     GRUE_OK);
    grue_id brain = grue_pack_find(play->pack, "brains", "mix0") + below(random, MIXES);
    assert_int_equal(grue_actor_set_brain(play->world, game_actor(play, name), brain), GRUE_OK);
}

static void assert_all_calm(const game *play) {
    for (int i = 0; i < MIXES; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "m%d", i);
        if (!strstr("idle walk loot", game_state(play, name)))
            fail_msg("%s is still in %s", name, game_state(play, name));
    }
}

TEST(no_mix_loops_or_stays_roused) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        int loops = 0;
        static game play;
        play = (game){.on_trace = count_loops, .user = &loops};
        write_field(seed, "[idle, chase, attack, follow, angry]");
        game_open(&play, text);
        grue_random random = {seed, 1000};
        for (int step = 0; step < 400; step++) {
            meddle(&play, &random);
            game_step(&play, GRUE_SECOND / 10);
        }
        game_body(&play, "ann")->position.x = game_body(&play, "bob")->position.x = 199;
        for (int step = 0; step < 900; step++) game_step(&play, GRUE_SECOND / 10);
        assert_int_equal(loops, 0);
        assert_all_calm(&play);
        game_close(&play);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(monsters_with_no_target_sleep),
        cmocka_unit_test(no_mix_loops_or_stays_roused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
