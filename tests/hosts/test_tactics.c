/* `best` on a game's own answers: the tactician, cover and flanks, in real time and in turns. */
#include "host.h"

#include <stdio.h>

static const char DUEL[] = "  blade: {extends: native, brain: tactician, actions: [jab],\n"
                           "          battle: tactician_aggression}\n"
                           "actors:\n"
                           "  tia: {creature: blade, at: [8, 6]}\n"
                           "  foe: {creature: visitor, at: [14, 6]}\n";

HOST_TEST(a_tactician_follows_a_noise_round_a_wall_and_fights) {
    host *game = host_open(state, DUEL);
    figure *foe = who(game, "foe");
    make_noise(game, at(foe), 30);
    PLAY_UNTIL(game, 60, foe->body.hp == 0);
    PLAY_UNTIL(game, 30, is_in(game, who(game, "tia"), "idle"));
    host_close(game);
}

HOST_TEST(it_does_the_same_in_turns) {
    host *game = host_open(state, DUEL);
    figure *tia = who(game, "tia"), *foe = who(game, "foe");
    make_noise(game, at(foe), 30);
    for (int round = 0; round < 8 && foe->body.hp > 0; round++) {
        grue_vec3 before = at(tia);
        int hits = foe->hits;
        host_take_turn(game, tia);
        assert_true(apart(before, at(tia)) <= 9.001 && foe->hits <= hits + 1);
    }
    assert_near(foe->body.hp, 0, 0);
    host_close(game);
}

static host *open_with(void **state, const char *battle, const char *places) {
    char content[1024];
    (void)snprintf(content, sizeof content,
                   "  rogue: {extends: native, brain: tactician, battle: %s}\n"
                   "actors: %s\n",
                   battle, places);
    return host_open(state, content);
}

static double shown(host *game) {
    return boxes_show(&game->level, at(who(game, "foe")), 1.62F, at(who(game, "tia")), 1.8F);
}

#define BY_THE_PILLAR "{tia: {creature: rogue, at: [21, 9]}, foe: {creature: visitor, at: [12, 5]}}"

HOST_TEST(it_takes_cover_behind_a_pillar) {
    host *game = open_with(state, "take_cover", BY_THE_PILLAR);
    assert_near(shown(game), 1, 0);
    if (has_walls(game)) {
        PLAY_UNTIL(game, 4, shown(game) == 0);
        host_play(game, 1.5);
        assert_near(shown(game), 0, 0);
    } else {
        host_play(game, 20); /* no place is better than any other */
        assert_near(apart(at(who(game, "tia")), (grue_vec3){21, 9, 0}), 0, 0);
    }
    host_close(game);
}

HOST_TEST(it_takes_cover_in_one_turn) {
    host *game = open_with(state, "take_cover", BY_THE_PILLAR);
    host_take_turn(game, who(game, "tia"));
    assert_near(shown(game), has_walls(game) ? 0 : 1, 0);
    host_close(game);
}

#define FACE_TO_FACE                                                                               \
    "{tia: {creature: rogue, at: [13, 10]}, foe: {creature: visitor, at: [17, 10], facing: "       \
    "180deg}}"

HOST_TEST(it_gets_behind_its_target_before_it_strikes) {
    host *game = open_with(state, "backstab", FACE_TO_FACE);
    figure *tia = who(game, "tia"), *foe = who(game, "foe");
    PLAY_UNTIL(game, 30, foe->hits == 1);
    assert_near(at(tia).x, 18.2, 0.2);
    assert_near(at(tia).y, 10, 0.2);
    host_close(game);
}

HOST_TEST(it_gets_behind_in_one_turn) {
    host *game = open_with(state, "backstab", FACE_TO_FACE);
    host_take_turn(game, who(game, "tia"));
    assert_int_equal(who(game, "foe")->hits, 1);
    assert_near(at(who(game, "tia")).x, 18.2, 0.2);
    host_close(game);
}

HOST_TEST(a_turn_waits_for_a_place_to_wander_to_and_for_lamplight) {
    host *game = host_open(
        state, "  rover: {extends: native, brain: tactician, actions: [dart], sight: {dark: 0},\n"
               "          routine: wander(radius=3m), battle: tactician_aggression}\n"
               "level: {light: 0}\n"
               "lamps: {torch: {at: [20, 12], radius: 3m}}\n"
               "actors:\n"
               "  tia: {creature: rover, at: [15, 12]}\n"
               "  foe: {creature: visitor, at: [15, 17]}\n");
    figure *tia = who(game, "tia"), *foe = who(game, "foe");
    host_take_turn(game, tia);
    assert_true(apart(at(tia), (grue_vec3){15, 12, 0}) > 0);
    assert_int_equal(foe->hits, 0);
    foe->body.position = (grue_vec3){20, 12, 0};
    grue_world_write_bodies(game->world, &foe->body, 1);
    host_take_turn(game, tia);
    assert_true(is_in(game, tia, "battle"));
    host_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_EVERY_MANNER(a_tactician_follows_a_noise_round_a_wall_and_fights),
        IN_EVERY_MANNER(it_does_the_same_in_turns),
        IN_EVERY_MANNER(it_takes_cover_behind_a_pillar),
        IN_EVERY_MANNER(it_takes_cover_in_one_turn),
        IN_EVERY_MANNER(it_gets_behind_its_target_before_it_strikes),
        IN_EVERY_MANNER(it_gets_behind_in_one_turn),
        IN_EVERY_MANNER(a_turn_waits_for_a_place_to_wander_to_and_for_lamplight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
