/* The stock brains, on a game's own answers. */
#include "host.h"

#include <stdio.h>
#include <string.h>

static bool is_near(const figure *actor, float x, float y, float within) {
    return apart(at(actor), (grue_vec3){x, y, 0}) <= within;
}

HOST_TEST(a_guard_hears_round_a_wall_captures_and_goes_home) {
    host *game =
        host_open(state, "  sentry: {extends: native, brain: guard, battle: guard_capture}\n"
                         "actors:\n"
                         "  gus: {creature: sentry, at: [8, 4]}\n"
                         "  thief: {creature: visitor, at: [12, 4]}\n");
    figure *gus = who(game, "gus"), *thief = who(game, "thief");
    if (has_walls(game)) {
        make_noise(game, at(thief), 15); /* the way round is 16.5m */
        host_play(game, 3);
        assert_string_equal(gus->story, "normal ");
        make_noise(game, at(thief), 18);
    }
    PLAY_UNTIL(game, 20, strstr(gus->story, "capture"));
    assert_true(apart(at(gus), at(thief)) < 1.25 && at(gus).x > 10.1);
    assert_true(!has_walls(game) || strstr(gus->story, "confused alerted"));
    grue_actor_destroy(game->world, thief->body.actor);
    PLAY_UNTIL(game, 40, is_in(game, gus, "normal") && is_near(gus, 8, 4, 0.15F));
    host_close(game);
}

HOST_TEST(a_guard_goes_round_to_a_bell_that_is_just_behind_a_wall) {
    host *game = host_open(state, "  sentry: {extends: native, brain: guard, alarm_range: 9m}\n"
                                  "marks: {bell: {kind: alarm, at: [10.45, 8]}}\n"
                                  "actors:\n"
                                  "  gus: {creature: sentry, at: [9.5, 8]}\n"
                                  "  thief: {creature: visitor, at: [2, 8]}\n");
    figure *gus = who(game, "gus");
    PLAY_UNTIL(game, 15, strstr(gus->story, "alarm"));
    assert_true(!has_walls(game) || at(gus).x > 10.1);
    host_close(game);
}

HOST_TEST(a_fighter_hunts_its_attacker_round_a_wall_and_returns) {
    host *game = host_open(state, "  knight: {extends: native, brain: fighter, battle: brawl}\n"
                                  "actors:\n"
                                  "  kay: {creature: knight, at: [9.5, 6]}\n"
                                  "  foe: {creature: visitor, at: [10.5, 6]}\n");
    figure *kay = who(game, "kay"), *foe = who(game, "foe");
    hurt(game, kay, foe, 1);
    PLAY_UNTIL(game, 20, foe->body.hp == 0);
    PLAY_UNTIL(game, 30, is_in(game, kay, "idle") && is_near(kay, 9.5F, 6, 0.15F));
    assert_non_null(strstr(kay->story, has_walls(game) ? "battle returning idle" : "battle"));
    host_close(game);
}

HOST_TEST(a_fighter_that_escapes_runs_until_it_is_clear) {
    host *game = host_open(state, "  hare: {extends: native, brain: fighter, escapes_at: 12m}\n"
                                  "actors:\n"
                                  "  hop: {creature: hare, at: [7, 9]}\n"
                                  "  foe: {creature: visitor, at: [4, 6]}\n");
    figure *hop = who(game, "hop");
    PLAY_UNTIL(game, 40, !hop->present);
    assert_true(apart(at(hop), at(who(game, "foe"))) >= 12);
    host_close(game);
}

static const char ESCORT[] =
    "  warden: {extends: native, faction: folk, brain: protector, ward: gleaner, battle: brawl}\n"
    "  gleaner: {extends: native, faction: folk, brain: gatherer, gather_time: 1s}\n"
    "marks:\n"
    "  hatch: {kind: vent, at: [22, 12]}\n"
    "  penned: {kind: body, at: [26, 16]}\n"
    "  far: {kind: body, at: [8, 8]}\n"
    "actors:\n"
    "  bram: {creature: warden, at: [17, 8]}\n"
    "  foe: {creature: visitor, at: [3, 3]}\n";

HOST_TEST(a_protector_calls_a_gatherer_who_passes_over_what_it_cannot_reach) {
    host *game = host_open(state, ESCORT);
    figure *bram = who(game, "bram"), *foe = who(game, "foe"), *ward = &game->figures[2];
    PLAY_UNTIL(game, 30, ward->present);
    assert_true(is_near(ward, 22, 12, 2));
    PLAY_UNTIL(game, 90, strstr(ward->story, "harvest gather ") && is_near(ward, 8, 8, 1.1F));
    assert_true(apart(at(bram), at(ward)) < 6);
    assert_int_equal(foe->hits, 0);
    hurt(game, ward, foe, 1);
    PLAY_UNTIL(game, 30, foe->body.hp == 0);
    PLAY_UNTIL(game, 5, is_in(game, bram, "calm"));
    assert_non_null(strstr(ward->story, "hiding"));
    host_close(game);
}

HOST_TEST(a_spectator_keeps_to_its_round_whatever_happens) {
    host *game = host_open(state, "  idler: {extends: native, brain: spectator}\n"
                                  "routes: {round: {points: [[8, 4], [12, 4]]}}\n"
                                  "actors:\n"
                                  "  ida: {creature: idler, at: [8, 4], route: round}\n"
                                  "  foe: {creature: visitor, at: [5, 5]}\n");
    figure *ida = who(game, "ida");
    hurt(game, ida, who(game, "foe"), 1);
    PLAY_UNTIL(game, 12, is_near(ida, 12, 4, 0.15F));
    PLAY_UNTIL(game, 12, is_near(ida, 8, 4, 0.15F));
    assert_string_equal(ida->story, "idle ");
    host_close(game);
}

HOST_TEST(an_entourage_joins_its_master_behind_a_wall_and_fights_for_him) {
    host *game = host_open(state, "  lord: {extends: native, brain: fighter, battle: stock_watch}\n"
                                  "  squire: {extends: native, brain: entourage, battle: brawl}\n"
                                  "actors:\n"
                                  "  ulf: {creature: lord, at: [11, 5]}\n"
                                  "  sam: {creature: squire, at: [9, 5], master: ulf}\n"
                                  "  foe: {creature: visitor, at: [60, 60]}\n");
    figure *ulf = who(game, "ulf"), *sam = who(game, "sam"), *foe = who(game, "foe");
    host_play(game, 15);
    assert_true(apart(at(sam), at(ulf)) <= 3 && (!has_walls(game) || at(sam).x > 10.1));
    foe->body.position = (grue_vec3){17, 9, 0};
    PLAY_UNTIL(game, 20, foe->body.hp == 0);
    PLAY_UNTIL(game, 20, is_in(game, sam, "following") && apart(at(sam), at(ulf)) <= 3);
    host_close(game);
}

HOST_TEST(a_friendly_bears_two_blows_and_answers_the_third) {
    host *game = host_open(
        state, "  smith: {extends: native, faction: folk, brain: friendly, battle: brawl}\n"
               "actors:\n"
               "  ned: {creature: smith, at: [8, 9]}\n"
               "  foe: {creature: visitor, at: [12, 9]}\n");
    figure *ned = who(game, "ned"), *foe = who(game, "foe");
    for (int i = 0; i < 3; i++) {
        host_play(game, 3);
        assert_string_equal(ned->story, "idle ");
        hurt(game, ned, foe, 1);
    }
    PLAY_UNTIL(game, 20, foe->body.hp == 0);
    host_close(game);
}

HOST_TEST(an_invader_runs_down_one_who_keeps_walking) {
    host *game = host_open(state, "  raider: {extends: native, brain: invader, battle: brawl}\n"
                                  "actors:\n"
                                  "  rex: {creature: raider, at: [2, 2], quarry: foe}\n"
                                  "  foe: {creature: visitor, at: [12, 2]}\n");
    figure *rex = who(game, "rex"), *foe = who(game, "foe");
    send_to(game, foe, 28, 8);
    PLAY_UNTIL(game, 40, foe->body.hp == 0);
    PLAY_UNTIL(game, 2, !rex->present);
    host_close(game);
}

/* ---- Monsters ---- */

static host *open_with_monster(void **state, const char *brain, const char *more) {
    char content[1024];
    (void)snprintf(content, sizeof content,
                   "  beast: {faction: home, speed: 4, level: 20, normal_attack: jab, brain: %s}\n"
                   "  whelp: {extends: beast, brain: mob_minion}\n"
                   "actors:\n"
                   "  mob: {creature: beast, at: [9.5, 9]}\n%s",
                   brain, more);
    return host_open(state, content);
}

#define BEHIND_THE_WALL "  foe: {creature: visitor, at: [10.5, 9]}\n"
#define IN_THE_OPEN "  foe: {creature: visitor, at: [5, 9]}\n"

HOST_TEST(every_monster_that_moves_comes_round_a_wall_when_struck) {
    static const char *const brains[] = {
        "mob_passive", "mob_aggressive", "mob_minion", "mob_hunter",   "mob_looter", "mob_pack",
        "mob_wary",    "mob_angry",      "mob_bully",  "mob_guardian", "mob_boss"};
    for (size_t i = 0; i < sizeof brains / sizeof *brains; i++) {
        host *game = open_with_monster(state, brains[i], BEHIND_THE_WALL);
        figure *foe = who(game, "foe");
        hurt(game, who(game, "mob"), foe, 1);
        for (int step = 0; step < 300 && foe->body.hp > 0; step++) host_step(game);
        if (foe->body.hp > 0) fail_msg("%s: %s", brains[i], who(game, "mob")->story);
        host_close(game);
    }
}

HOST_TEST(only_aggressive_monsters_pick_a_fight) {
    static const char *const brains[] = {"mob_aggressive", "mob_hunter", "mob_angry",   "mob_bully",
                                         "mob_guardian",   "mob_boss",   "mob_passive", "mob_wary"};
    for (size_t i = 0; i < sizeof brains / sizeof *brains; i++) {
        host *game = open_with_monster(state, brains[i], IN_THE_OPEN);
        host_play(game, 15);
        if (who(game, "foe")->hits != (i < 6 ? 3 : 0))
            fail_msg("%s: %s", brains[i], who(game, "mob")->story);
        assert_true(i < 6 || !is_near(who(game, "mob"), 9.5F, 9, 0.1F)); /* they wander */
        host_close(game);
    }
}

HOST_TEST(monsters_that_stand_still_strike_only_in_the_open) {
    for (int armed = 0; armed < 2; armed++) {
        host *game =
            open_with_monster(state, armed ? "mob_turret" : "mob_immobile", BEHIND_THE_WALL);
        figure *mob = who(game, "mob"), *foe = who(game, "foe");
        hurt(game, mob, foe, 1);
        host_play(game, 5);
        assert_true(foe->hits == 0 || !has_walls(game));
        foe->body.position.x = 8.5F;
        host_play(game, 8);
        assert_int_equal(foe->hits, 3 * armed);
        assert_true(is_near(mob, 9.5F, 9, 0));
        host_close(game);
    }
}

HOST_TEST(a_looter_fetches_loot_and_its_minion_comes_along) {
    host *game = open_with_monster(state, "mob_looter",
                                   "  pup: {creature: whelp, at: [7, 9], master: mob}\n"
                                   "marks: {coin: {kind: loot, at: [14, 8]}}\n");
    figure *mob = who(game, "mob");
    grue_mark coin;
    PLAY_UNTIL(game, 15, grue_world_mark(game->world, 0, &coin, sizeof coin) != GRUE_OK);
    assert_true(is_near(mob, 14, 8, 0.5F));
    PLAY_UNTIL(game, 30, apart(at(who(game, "pup")), at(mob)) < 2.5);
    host_close(game);
}

HOST_TEST(a_pack_calls_its_kin) {
    host *game = open_with_monster(state, "mob_pack",
                                   "  kin: {creature: beast, at: [6, 12]}\n"
                                   "  foe: {creature: visitor, at: [5, 9], hp: 30}\n");
    who(game, "foe")->body.hp = 1000;
    hurt(game, who(game, "mob"), who(game, "foe"), 1);
    PLAY_UNTIL(game, 20, is_in(game, who(game, "kin"), "attack"));
    host_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_EVERY_MANNER(a_guard_hears_round_a_wall_captures_and_goes_home),
        IN_EVERY_MANNER(a_guard_goes_round_to_a_bell_that_is_just_behind_a_wall),
        IN_EVERY_MANNER(a_fighter_hunts_its_attacker_round_a_wall_and_returns),
        IN_EVERY_MANNER(a_fighter_that_escapes_runs_until_it_is_clear),
        IN_EVERY_MANNER(a_protector_calls_a_gatherer_who_passes_over_what_it_cannot_reach),
        IN_EVERY_MANNER(a_spectator_keeps_to_its_round_whatever_happens),
        IN_EVERY_MANNER(an_entourage_joins_its_master_behind_a_wall_and_fights_for_him),
        IN_EVERY_MANNER(a_friendly_bears_two_blows_and_answers_the_third),
        IN_EVERY_MANNER(an_invader_runs_down_one_who_keeps_walking),
        IN_EVERY_MANNER(every_monster_that_moves_comes_round_a_wall_when_struck),
        IN_EVERY_MANNER(only_aggressive_monsters_pick_a_fight),
        IN_EVERY_MANNER(monsters_that_stand_still_strike_only_in_the_open),
        IN_EVERY_MANNER(a_looter_fetches_loot_and_its_minion_comes_along),
        IN_EVERY_MANNER(a_pack_calls_its_kin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
