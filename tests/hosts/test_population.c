/* Spawns and regions on a game's own answers. */
#include "host.h"

static int count_on_the_floor(const host *game) {
    int count = 0;
    for (const figure *actor = game->figures; actor < game->figures + MOST_BODIES; actor++) {
        if (!actor->present || actor->body.hp <= 0) continue;
        assert_false(boxes_hold(&game->level, at(actor), 0.35F));
        count++;
    }
    return count;
}

HOST_TEST(spawns_keep_out_of_a_pillar_and_return) {
    host *game = host_open(state, "  hare: {corpse: 1s}\n"
                                  "spawns:\n"
                                  "  - {creature: hare, count: 20, respawn: 3s,\n"
                                  "     area: {from: [17, 2], to: [23, 8]}}\n");
    PLAY_UNTIL(game, 3, count_on_the_floor(game) == 20);
    figure *hare = who(game, "hare#3");
    hare->body.hp = 0;
    PLAY_UNTIL(game, 6, hare->spawns == 2);
    assert_int_equal(count_on_the_floor(game), 20);
    host_close(game);
}

HOST_TEST(a_region_fills_and_refills_only_out_of_sight) {
    host *game = host_open(
        state,
        "  rat: {class: vermin, corpse: 0.5s}\n"
        "actors: {hero: {creature: visitor, at: [14, 5], player: true}}\n"
        "regions:\n"
        "  cellar:\n"
        "    area: {from: [11, 1], to: [29, 12]}\n"
        "    population: {vermin: 3}\n"
        "    refill_after: 2s\n"
        "    points: [{at: [19.1, 5], creatures: {rat: 1}}, {at: [15, 9], creatures: {rat: 1}}]\n");
    PLAY_UNTIL(game, 3, count_on_the_floor(game) == 4);
    game->figures[1].body.hp = 0;
    host_play(game, 15);
    assert_int_equal(count_on_the_floor(game), 3);
    who(game, "hero")->body.position = (grue_vec3){has_walls(game) ? 5 : -60, 5, 0};
    PLAY_UNTIL(game, 10, count_on_the_floor(game) == 4);
    host_close(game);
}

HOST_TEST(summoned_creatures_keep_out_of_a_pillar) {
    host *game = host_open(
        state, "  imp: {}\n"
               "  witch: {brain: spectator, routine: 'summon(imp, count=8, radius=2m); wait()'}\n"
               "actors: {hag: {creature: witch, at: [18.5, 5]}}\n");
    PLAY_UNTIL(game, 4, count_on_the_floor(game) == 9);
    host_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_EVERY_MANNER(spawns_keep_out_of_a_pillar_and_return),
        IN_EVERY_MANNER(a_region_fills_and_refills_only_out_of_sight),
        IN_EVERY_MANNER(summoned_creatures_keep_out_of_a_pillar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
