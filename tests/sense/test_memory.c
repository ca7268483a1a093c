/* What a mind believes once it no longer sees, what it is told, and what facts it may read. */
#include "scene.h"

#include <string.h>

static scene *after_spotting(const char *changes) {
    scene *s = open_scene(changes);
    run_until(s, MS(1000));
    assert_int_equal(count_of(s, s->gus, GRUE_EVENT_SPOTTED), 1);
    return s;
}

TEST(it_stays_certain_then_loses_then_forgets) {
    scene *s = after_spotting("creatures: {watcher: {memory: {certain: 2s, search: 8s}}}");
    put(s, s->hero, 5.5F, 10.5F);
    run_until(s, MS(2000));
    put(s, s->hero, 5.5F, 3.5F);
    run_until(s, MS(2950));
    grue_belief belief = belief_of(s, s->gus, s->hero);
    assert_true(belief.certain && !belief.visible);
    run_until(s, MS(3000));
    assert_near(last_of(s, s->gus, GRUE_EVENT_LOST)->event.at.y, 3.5, 0);
    put(s, s->hero, 1.5F, 1.5F);
    run_until(s, MS(5000));
    belief = belief_of(s, s->gus, s->hero);
    assert_false(belief.certain);
    assert_near(belief.position.y, 3.5, 0);
    assert_near(belief.awareness, 1 - 0.2 * 2, 1e-5);
    run_until(s, MS(11000));
    assert_int_not_equal(belief_of(s, s->gus, s->hero).size, 0);
    run_until(s, MS(11050));
    assert_int_equal(belief_of(s, s->gus, s->hero).size, 0);
    assert_int_equal(count_of(s, s->gus, GRUE_EVENT_LOST), 1);
    close_scene(s);
}

TEST(it_spots_afresh_only_after_losing) {
    scene *s = after_spotting("creatures: {watcher: {sight: {fade: 50%}}}");
    put(s, s->hero, 5.5F, 10.5F);
    run_until(s, MS(3000));
    put(s, s->hero, 15.5F, 10.5F);
    run_until(s, MS(4000));
    assert_int_equal(s->note_count, 2);
    put(s, s->hero, 5.5F, 10.5F);
    run_until(s, MS(8000)); /* lost at 7 s, and down to 0.5 since */
    put(s, s->hero, 15.5F, 10.5F);
    run_until(s, MS(9000));
    assert_int_equal(count_of(s, s->gus, GRUE_EVENT_SPOTTED), 2);
    assert_int_equal(last_of(s, s->gus, GRUE_EVENT_SPOTTED)->time, MS(8500));
    close_scene(s);
}

TEST(after_a_short_stun_it_spots_again_at_once) {
    scene *s = after_spotting("");
    set_effect(s, s->gus, "knocked_out", true);
    run_until(s, MS(2000));
    set_effect(s, s->gus, "knocked_out", false);
    run_until(s, MS(3000));
    assert_int_equal(s->note_count, 3);
    assert_int_equal(last_of(s, s->gus, GRUE_EVENT_SPOTTED)->time, MS(2050));
    close_scene(s);
}

TEST(each_rise_is_glimpsed_once) {
    scene *s = open_scene("");
    run_until(s, MS(500));
    put(s, s->hero, 5.5F, 10.5F);
    run_until(s, MS(1500)); /* from 0.5 down to 0.3 */
    put(s, s->hero, 15.5F, 10.5F);
    run_until(s, MS(2000));
    assert_int_equal(s->note_count, 2);
    assert_int_equal(last_of(s, s->gus, GRUE_EVENT_GLIMPSED)->time, MS(1600));
    close_scene(s);
}

TEST(a_memory_can_last_forever) {
    scene *s = after_spotting("creatures: {watcher: {memory: {certain: forever}}}\n"
                              "holds: {still: [hero.known, memory_certain > 99999s]}");
    put(s, s->hero, 5.5F, 10.5F);
    step(s, 1000000 * GRUE_SECOND);
    assert_holds(s, "still", s->gus);
    close_scene(s);
}

TEST(the_target_is_never_forgotten) {
    scene *s = after_spotting("run: {fix: 'engage(hero)', drop: 'forget()'}");
    run_calls(s, "fix", s->gus);
    put(s, s->hero, 5.5F, 10.5F);
    run_until(s, MS(30000));
    assert_near(belief_of(s, s->gus, s->hero).position.x, 5.5, 0);
    for (int i = 0; i < 2 * GRUE_MAX_BELIEFS; i++) strike(s, s->gus, add(s, "thief", 9, 9));
    assert_int_not_equal(belief_of(s, s->gus, s->hero).size, 0);
    run_calls(s, "drop", s->gus);
    assert_int_equal(belief_of(s, s->gus, s->hero).size, 0);
    close_scene(s);
}

TEST(in_a_crowd_it_keeps_the_nearest_without_churning) {
    scene *s = open_scene("");
    for (int i = 0; i < 60; i++) add(s, "thief", 20 - 0.05F * (float)i, 10.5F);
    run_until(s, MS(3000));
    assert_int_equal(count_of(s, s->gus, GRUE_EVENT_SPOTTED), GRUE_MAX_BELIEFS);
    grue_belief belief;
    for (int32_t i = 0; !grue_actor_belief(s->world, s->gus, i, &belief, sizeof belief); i++)
        assert_true(belief.position.x < 17.76);
    grue_actor close = add(s, "thief", 11.5F, 10.5F);
    run_until(s, MS(4000));
    assert_true(belief_of(s, s->gus, close).spotted);
    close_scene(s);
}

/* Sixteen stand in sight, 8 m off, and the hero is out of it. */
static scene *with_no_room(const char *changes, grue_actor crowd[GRUE_MAX_BELIEFS]) {
    scene *s = open_scene(changes);
    put(s, s->hero, 5.5F, 10.5F);
    for (int i = 0; i < GRUE_MAX_BELIEFS; i++) crowd[i] = add(s, "thief", 18.5F, 10.5F);
    run_until(s, MS(2000));
    assert_int_equal(count_of(s, s->gus, GRUE_EVENT_SPOTTED), GRUE_MAX_BELIEFS);
    return s;
}

TEST(a_newcomer_displaces_one_in_sight_from_under_70_percent_of_its_distance) {
    grue_actor crowd[GRUE_MAX_BELIEFS];
    scene *s = with_no_room("", crowd);
    grue_actor outside = add(s, "thief", 10.5F + 5.601F, 10.5F);
    grue_actor inside = add(s, "thief", 10.5F + 5.599F, 10.5F);
    grue_actor nearest = add(s, "thief", 12.5F, 10.5F);
    step(s, s->tick);
    assert_int_equal(belief_of(s, s->gus, outside).size, 0);
    assert_true(belief_of(s, s->gus, inside).visible);
    assert_true(belief_of(s, s->gus, nearest).visible);
    close_scene(s);
}

TEST(a_newcomer_at_any_distance_displaces_one_who_was_lost) {
    grue_actor crowd[GRUE_MAX_BELIEFS];
    scene *s = with_no_room("creatures: {watcher: {memory: {certain: 0s}}}", crowd);
    put(s, crowd[3], 9.5F, 10.5F);
    grue_actor first = add(s, "thief", 19.5F, 10.5F), second = add(s, "thief", 20, 10.5F);
    step(s, s->tick);
    assert_int_equal(belief_of(s, s->gus, crowd[3]).size, 0);
    assert_true(belief_of(s, s->gus, first).visible);
    assert_int_equal(belief_of(s, s->gus, second).size, 0);
    close_scene(s);
}

TEST(a_forgotten_target_is_seen_again_beyond_a_crowd) {
    grue_actor crowd[GRUE_MAX_BELIEFS];
    scene *s = with_no_room("run: {fix: 'engage(hero)'}", crowd);
    run_calls(s, "fix", s->gus);
    OK(grue_actor_forget(s->world, s->gus, s->hero));
    step(s, s->tick); /* the crowd fills the gap */
    assert_int_equal(belief_of(s, s->gus, s->hero).size, 0);
    put(s, s->hero, 20, 10.5F);
    step(s, s->tick);
    assert_true(belief_of(s, s->gus, s->hero).visible);
    close_scene(s);
}

TEST(gone_comes_with_removal_or_a_death_that_it_knows_of) {
    scene *s = after_spotting("holds: {hopeful: [hero.alive, hero.health == 100%],"
                              " over: [not hero.alive, hero.hp == 0]}");
    put(s, s->hero, 5.5F, 10.5F);
    run_until(s, MS(4500));
    kill_actor(s, s->hero);
    run_until(s, MS(5000));
    assert_int_equal(count_of(s, s->gus, GRUE_EVENT_GONE), 0);
    assert_holds(s, "hopeful", s->gus);
    put(s, s->hero, 15.5F, 10.5F);
    run_until(s, MS(7000));
    assert_int_equal(count_of(s, s->gus, GRUE_EVENT_GONE), 1);
    assert_int_equal(belief_of(s, s->gus, s->hero).size, 0);
    assert_holds(s, "over", s->gus);

    grue_actor other = add(s, "thief", 15.5F, 11.5F);
    run_until(s, MS(8000));
    OK(grue_actor_destroy(s->world, other));
    step(s, 0);
    assert_true(same(last_of(s, s->gus, GRUE_EVENT_GONE)->event.source, other));
    close_scene(s);
}

TEST(a_blow_gives_away_the_attacker) {
    scene *s = open_scene("");
    grue_actor baker = add(s, "baker", 12.5F, 10.5F), friend = add(s, "watcher", 3.5F, 20.5F);
    put(s, s->hero, 5.5F, 10.5F);
    strike(s, s->gus, s->hero);
    strike(s, s->gus, baker);
    strike(s, s->gus, friend);
    grue_belief belief = belief_of(s, s->gus, s->hero);
    assert_true(belief.certain && belief.by == GRUE_LEARNT_BY_TOUCH);
    assert_int_equal(belief_of(s, s->gus, friend).size, 0);
    run_until(s, MS(10000));
    assert_int_equal(s->note_count, 1); /* the baker is still in sight, and no enemy */
    assert_int_equal(last_of(s, s->gus, GRUE_EVENT_LOST)->time, MS(3000));
    assert_true(belief_of(s, s->gus, baker).visible);
    close_scene(s);
}

TEST(a_reaction_delays_events_and_keeps_their_order) {
    scene *s = open_scene("creatures: {watcher: {reaction: 0.7s, memory: {certain: 0s}}}\n"
                          "holds: {slow: [enemies() == 0]}");
    run_until(s, MS(1000));
    assert_holds(s, "slow", s->gus);
    put(s, s->hero, 5.5F, 10.5F);
    run_until(s, MS(3000));
    assert_int_equal(last_of(s, s->gus, GRUE_EVENT_GLIMPSED)->time, MS(1100));
    assert_int_equal(last_of(s, s->gus, GRUE_EVENT_SPOTTED)->time, MS(1700));
    assert_int_equal(s->notes[2].event.event, GRUE_EVENT_LOST);
    make_sound(s, 9, 9, 5, NULL, NOBODY);
    run_until(s, MS(4000));
    assert_int_equal(last_of(s, s->gus, GRUE_EVENT_HEARD)->time, MS(3750));
    make_sound(s, 9, 9, 5, NULL, NOBODY);
    step(s, 0);
    set_effect(s, s->gus, "knocked_out", true);
    run_until(s, MS(6000));
    assert_int_equal(s->note_count, 4);
    close_scene(s);
}

TEST(a_fallen_ally_is_found_once_for_each_fall) {
    scene *s =
        open_scene("creatures: {watcher: {sight: {cones: {side: {arc: 360deg, glimpse: true}}}}}");
    put(s, s->hero, 50, 20);
    grue_actor ahead = add(s, "watcher", 14.5F, 10.5F), behind = add(s, "watcher", 5.5F, 10.5F);
    kill_actor(s, add(s, "baker", 13.5F, 10.5F));
    kill_actor(s, behind);
    for (int fall = 1; fall <= 2; fall++) {
        set_effect(s, ahead, "knocked_out", true);
        run_until(s, MS(2000 * fall - 1000));
        assert_int_equal(count_of(s, s->gus, GRUE_EVENT_FOUND), fall);
        assert_true(same(last_of(s, s->gus, GRUE_EVENT_FOUND)->event.source, ahead));
        set_effect(s, ahead, "knocked_out", false);
        run_until(s, MS(2000 * fall));
    }
    build(s, "c", 13, 10, 10); /* hides one who lies, though not one who stands */
    kill_actor(s, ahead);
    run_until(s, MS(5000));
    assert_int_equal(count_of(s, s->gus, GRUE_EVENT_FOUND), 2);
    for (int i = 0; i < 40; i++) kill_actor(s, add(s, "watcher", 12, 10.5F));
    run_until(s, MS(6000));
    assert_int_equal(count_of(s, s->gus, GRUE_EVENT_FOUND), 42);
    close_scene(s);
}

TEST(a_sleeper_is_not_found_unless_drugged) {
    scene *s = open_scene("brains: {asleep: {start: abed, states: {abed: {down: true}}}}\n"
                          "creatures: {sleeper: {faction: keep, brain: asleep}}");
    grue_actor sleeper = add(s, "sleeper", 13.5F, 10.5F);
    run_until(s, MS(500));
    assert_int_equal(count_of(s, s->gus, GRUE_EVENT_FOUND), 0);
    set_effect(s, sleeper, "drugged", true);
    step(s, 0);
    assert_int_equal(count_of(s, s->gus, GRUE_EVENT_FOUND), 1);
    close_scene(s);
}

static const char facts[] =
    "regions: {hall: {area: {from: [12, 12], to: [20, 20]}}}\n"
    "level: {light: 0.5}\n"
    "holds:\n"
    "  unknown: [hero.distance > 99999m, hero.position == none, not hero.known, not hero.in_view,\n"
    "    not hero.visible, hero.awareness == 0, hero.unseen_for > 99999s, nearest_enemy == none,\n"
    "    'random_enemy(50m) == none', enemies() == 0, hero.health == 100%, memory_search == 5s]\n"
    "  seen: [hero.distance == 5m, hero.gap == 4.25m, hero.cells == 4m, hero.above == 0m,\n"
    "    abs(hero.bearing - 36.87deg) < 0.01deg, abs(hero.my_bearing - 126.87deg) < 0.01deg,\n"
    "    hero.facing == 90deg, hero.hp == 50, hero.health == 50%, hero.inside(hall),\n"
    "    hero.light == 50%, hero.in_view, hero.visible, hero.known, hero.unseen_for == 0s,\n"
    "    nearest_enemy == hero, random_enemy(5m) == hero, random_enemy(4m) == none,\n"
    "    enemies() == 1, enemies(4m) == 0, not self.inside(hall), self.distance == 0m]\n"
    "  lost: [hero.distance == 5m, hero.facing == 90deg, hero.hp == 50, hero.inside(hall),\n"
    "    not hero.known, not hero.visible, not hero.in_view, hero.unseen_for == 4s,\n"
    "    abs(hero.awareness - 80%) < 1%, nearest_enemy == none]\n"
    "  truth: [hero.hp == 10, not hero.inside(hall), hero.known, hero.distance > 99999m]\n";

TEST(facts_give_beliefs_and_never_more) {
    scene *s = open_scene(facts);
    write_body(s, (grue_body){s->hero, {14.5F, 13.5F, 0}, 90, 50});
    assert_holds(s, "unknown", s->gus);
    run_until(s, MS(3000));
    assert_holds(s, "seen", s->gus);
    build(s, "#", 12, 0, 29);
    run_until(s, MS(6500));
    write_body(s, (grue_body){s->hero, {5.5F, 5.5F, 0}, 0, 10});
    run_until(s, MS(7000));
    assert_holds(s, "lost", s->gus);
    assert_holds(s, "truth", NOBODY);
    close_scene(s);
}

TEST(a_puppet_knows_where_its_enemies_are_and_a_player_hears_nothing) {
    scene *s = open_scene("holds: {knows: [gus.distance == 5m]}");
    make_sound(s, 10.5F, 10.5F, 20, NULL, s->gus);
    step(s, 0);
    assert_holds(s, "knows", s->hero);
    assert_int_equal(belief_of(s, s->hero, s->gus).size, 0);
    close_scene(s);
}

TEST(the_game_can_plant_a_false_belief) {
    scene *s =
        open_scene("holds: {fooled: [hero.distance == 2m, hero.above == 2m, not hero.known]}");
    put(s, s->hero, 5.5F, 10.5F);
    OK(grue_actor_plant_belief(s->world, s->gus, s->hero, (grue_vec3){10.5F, 10.5F, 2}));
    step(s, MS(50));
    assert_true(same(last_of(s, s->gus, GRUE_EVENT_TOLD)->event.source, s->hero));
    assert_holds(s, "fooled", s->gus);
    OK(grue_actor_forget(s->world, s->gus, s->hero));
    assert_int_equal(belief_of(s, s->gus, s->hero).size, 0);
    close_scene(s);
}

TEST(the_trace_says_what_was_noticed) {
    scene *s = open_scene("");
    OK(grue_world_set_trace(s->world, GRUE_TRACE_EVENTS));
    static const char *const expected[] = {"glimpse", "spot", "lose"};
    int seen = 0;
    for (int i = 0; i < 100; i++) {
        if (i == 25) put(s, s->hero, 5.5F, 10.5F);
        step(s, MS(50));
        int32_t count;
        const grue_trace *trace = grue_world_trace(s->world, &count);
        for (int32_t j = 0; j < count && seen < 3; j++) {
            if (strcmp(trace[j].event, expected[seen]) != 0) continue;
            assert_true(same(grue_trace_get(&trace[j], "about")->value.actor, s->hero));
            seen++;
        }
    }
    assert_int_equal(seen, 3);
    close_scene(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stays_certain_then_loses_then_forgets),
        cmocka_unit_test(it_spots_afresh_only_after_losing),
        cmocka_unit_test(after_a_short_stun_it_spots_again_at_once),
        cmocka_unit_test(each_rise_is_glimpsed_once),
        cmocka_unit_test(a_memory_can_last_forever),
        cmocka_unit_test(the_target_is_never_forgotten),
        cmocka_unit_test(in_a_crowd_it_keeps_the_nearest_without_churning),
        cmocka_unit_test(a_newcomer_displaces_one_in_sight_from_under_70_percent_of_its_distance),
        cmocka_unit_test(a_newcomer_at_any_distance_displaces_one_who_was_lost),
        cmocka_unit_test(a_forgotten_target_is_seen_again_beyond_a_crowd),
        cmocka_unit_test(gone_comes_with_removal_or_a_death_that_it_knows_of),
        cmocka_unit_test(a_blow_gives_away_the_attacker),
        cmocka_unit_test(a_reaction_delays_events_and_keeps_their_order),
        cmocka_unit_test(a_fallen_ally_is_found_once_for_each_fall),
        cmocka_unit_test(a_sleeper_is_not_found_unless_drugged),
        cmocka_unit_test(facts_give_beliefs_and_never_more),
        cmocka_unit_test(a_puppet_knows_where_its_enemies_are_and_a_player_hears_nothing),
        cmocka_unit_test(the_game_can_plant_a_false_belief),
        cmocka_unit_test(the_trace_says_what_was_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
