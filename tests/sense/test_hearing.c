/* Sounds, words between allies, and trails. The thief starts out of sight. */
#include "scene.h"

#define AWAY "actors: {hero: {at: [4.5, 10.5]}}\n"

static bool hears(scene *s, float x, float y, float radius, const char *tag, grue_actor source) {
    int32_t before = count_of(s, s->gus, GRUE_EVENT_HEARD);
    make_sound(s, x, y, radius, tag, source);
    step(s, s->tick);
    return count_of(s, s->gus, GRUE_EVENT_HEARD) > before;
}

TEST(a_sound_carries_its_radius_times_the_hearing) {
    scene *s = open_scene(AWAY "creatures: {watcher: {hearing: 1.5}}");
    assert_false(hears(s, 16.5F, 10.5F, 3.9F, NULL, NOBODY));
    assert_true(hears(s, 16.5F, 10.5F, 4, NULL, NOBODY));
    set_effect(s, s->gus, "sharp_ears", true);
    assert_true(hears(s, 16.5F, 10.5F, 3, NULL, NOBODY));
    const grue_event *event = &last_of(s, s->gus, GRUE_EVENT_HEARD)->event;
    assert_near(event->amount, 3, 0.01);
    assert_near(event->at.x, 16.5, 0);
    assert_int_equal(event->sound, GRUE_SOUND_NOISE);
    OK(grue_actor_set_sense(s->world, s->gus, GRUE_SENSE_HEARING, false));
    assert_false(hears(s, 10.5F, 10.5F, 50, NULL, NOBODY));
    close_scene(s);
}

TEST(a_state_sharpens_hearing) {
    scene *s = open_scene(AWAY "brains: {noting: {states: {awake: {senses: {hearing: 10}}}}}");
    step(s, 0);
    assert_true(hears(s, 50.5F, 10.5F, 4, NULL, NOBODY));
    assert_false(hears(s, 50.5F, 10.5F, 3.9F, NULL, NOBODY));
    close_scene(s);
}

TEST(it_goes_around_walls_and_through_shut_doors) {
    scene *s = open_scene(AWAY);
    build(s, "#", 12, 0, 13);
    /* To the wall's end, past it and back: 2 * sqrt(1.5^2 + 3.5^2) + 1 = 8.62. */
    assert_false(hears(s, 14.5F, 10.5F, 8.5F, NULL, NOBODY));
    assert_true(hears(s, 14.5F, 10.5F, 8.7F, NULL, NOBODY));
    build(s, "#", 12, 14, 29);
    assert_false(hears(s, 14.5F, 10.5F, 100, NULL, NOBODY));
    build(s, "d", 12, 10, 10);
    assert_false(hears(s, 14.5F, 10.5F, 9.8F, NULL, NOBODY));
    assert_true(hears(s, 14.5F, 10.5F, 10.2F, NULL, NOBODY));
    close_scene(s);
}

TEST(footsteps_depend_on_the_floor_and_on_whose_they_are) {
    scene *s = open_scene(AWAY);
    grue_actor friend = add(s, "watcher", 8.5F, 10.5F);
    assert_false(hears(s, 8.5F, 10.5F, 9, "footsteps", friend));
    assert_true(hears(s, 8.5F, 10.5F, 9, "noise", friend));
    assert_false(hears(s, 10.5F, 10.5F, 9, "noise", s->gus));
    assert_false(hears(s, 4.5F, 10.5F, 4, "footsteps", s->hero));
    build(s, "g", 4, 10, 10);
    assert_false(hears(s, 4.5F, 10.5F, 4, "noise", s->hero));
    assert_true(hears(s, 4.5F, 10.5F, 4, "footsteps", s->hero));
    assert_int_equal(last_of(s, s->gus, GRUE_EVENT_HEARD)->event.source.generation, 0);
    put(s, s->hero, 1.5F, 1.5F);
    step(s, s->tick);
    grue_belief belief = belief_of(s, s->gus, s->hero);
    assert_true(belief.by == GRUE_LEARNT_BY_HEARING && !belief.certain && belief.awareness == 0);
    assert_near(belief.position.x, 4.5, 0);
    close_scene(s);
}

TEST(it_investigates_only_what_it_cares_about) {
    scene *s = open_scene(AWAY "creatures: {watcher: {investigates: [coin]}}");
    assert_false(hears(s, 9, 9, 9, NULL, NOBODY));
    assert_true(hears(s, 9, 9, 9, "coin", NOBODY));
    close_scene(s);
    s = open_scene(AWAY "creatures: {watcher: {investigates: []}}");
    assert_false(hears(s, 9, 9, 9, NULL, NOBODY));
    close_scene(s);
}

TEST(a_din_gives_only_the_loudest_and_that_last) {
    scene *s = open_scene(AWAY);
    for (int i = 0; i < 50; i++) make_sound(s, 12.5F, 10.5F, (float)(3 + i * 7 % 50), NULL, NOBODY);
    run_until(s, MS(500));
    assert_int_equal(s->note_count, 3);
    for (int i = 0; i < 3; i++) assert_near(s->notes[i].event.amount, 48 + i, 0.01);
    grue_sound sound;
    OK(grue_world_recent_sound(s->world, 49, &sound, sizeof sound, NULL));
    run_until(s, MS(1200));
    assert_int_equal(grue_world_recent_sound(s->world, 0, &sound, sizeof sound, NULL),
                     GRUE_ERROR_NOT_FOUND);
    close_scene(s);
}

TEST(past_a_limit_unheard_footsteps_are_not_kept_for_drawing) {
    scene *s = open_scene(AWAY);
    for (int i = 0; i < 3000; i++) make_sound(s, 20.5F, 20.5F, 0.5F, "footsteps", s->hero);
    make_sound(s, 12.5F, 10.5F, 9, "footsteps", s->hero);
    make_sound(s, 20.5F, 20.5F, 0.25F, NULL, NOBODY);
    step(s, s->tick);
    assert_int_equal(count_of(s, s->gus, GRUE_EVENT_HEARD), 1);
    grue_sound sound;
    for (int i = 0; i < 3; i++) {
        OK(grue_world_recent_sound(s->world, 1023 + i, &sound, sizeof sound, NULL));
        assert_near(sound.radius, ((double[]){0.5, 0.25, 9})[i], 0);
    }
    assert_int_equal(grue_world_recent_sound(s->world, 1026, &sound, sizeof sound, NULL),
                     GRUE_ERROR_NOT_FOUND);
    close_scene(s);
}

/* Returns how long the last of a row of listeners waits. */
static grue_time rouse(int32_t count, grue_time tick) {
    scene *s = open_scene("actors: {hero: {faction: keep}, gus: {at: [0.5, 20]}}");
    s->tick = tick;
    for (int32_t i = 1; i < count; i++) add(s, "watcher", 0.5F + 0.1F * (float)i, 20);
    make_sound(s, 0.5F, 20, 100, NULL, NOBODY);
    run_until(s, MS(1000));
    assert_int_equal(s->note_count, count);
    for (int32_t i = 1; i < count; i++) {
        assert_true(s->notes[i].event.amount < s->notes[i - 1].event.amount);
        if (i < 128) assert_int_equal(s->notes[i].time, tick);
    }
    grue_time wait = s->notes[count - 1].time - tick;
    close_scene(s);
    return wait;
}

TEST(a_multitude_hears_nearest_first_within_a_quarter_second) {
    assert_int_equal(rouse(128, MS(50)), 0);
    assert_int_equal(rouse(200, MS(50)), MS(50));
    assert_int_equal(rouse(500, MS(50)), MS(150));
    assert_int_equal(rouse(500, MS(100)), MS(200));
    assert_int_equal(rouse(500, MS(500)), 0);
}

TEST(a_hud_counts_who_would_hear_and_changes_nothing) {
    scene *s = open_scene(AWAY);
    add(s, "watcher", 4.5F, 18.5F);
    add(s, "baker", 5.5F, 10.5F);
    uint64_t hash = grue_world_hash(s->world);
    grue_sound sound;
    grue_sound_defaults(&sound, sizeof sound);
    sound.at = body_of(s, s->hero).position;
    sound.source = s->hero;
    for (int32_t i = 0, count; i < 3; i++) {
        sound.radius = (float)(5 + 2 * i);
        OK(grue_world_count_listeners(s->world, &sound, &count));
        assert_int_equal(count, i);
    }
    assert_int_equal(grue_world_hash(s->world), hash);
    close_scene(s);
}

static const char words[] = AWAY "creatures: {hound: {extends: watcher}}\n"
                                 "marks: {bell: {kind: alarm, at: [50.5, 20.5]}}\n"
                                 "run:\n"
                                 "  know: learn(hero)\n"
                                 "  call: tell(hero, radius=8m)\n"
                                 "  call_kin: tell(hero, radius=8m, kin=true)\n"
                                 "  ring: tell(hero, radius=5m, at=bell)\n"
                                 "  whisper: tell_one(gus, hero)\n"
                                 "  bay: shout(6m, sound=howl)\n";

TEST(a_word_passes_on_the_belief_and_not_the_truth) {
    scene *s = open_scene(words);
    grue_actor near = add(s, "watcher", 17.5F, 10.5F), hound = add(s, "hound", 16.5F, 10.5F);
    grue_actor far = add(s, "watcher", 52.5F, 20.5F), baker = add(s, "baker", 11.5F, 11.5F);
    run_calls(s, "know", s->gus);
    run_until(s, MS(3500));
    put(s, s->hero, 1.5F, 1.5F);
    run_calls(s, "call_kin", s->gus);
    step(s, s->tick);
    const grue_event *told = &last_of(s, near, GRUE_EVENT_TOLD)->event;
    assert_true(same(told->source, s->hero) && same(told->other, s->gus));
    assert_near(told->at.x, 4.5, 0);
    assert_int_equal(count_of(s, hound, GRUE_EVENT_TOLD), 0);
    run_calls(s, "call", s->gus);
    step(s, s->tick);
    assert_int_equal(belief_of(s, hound, s->hero).by, GRUE_LEARNT_BY_WORD);
    assert_int_equal(belief_of(s, far, s->hero).size + belief_of(s, baker, s->hero).size, 0);
    run_calls(s, "ring", s->gus);
    step(s, s->tick);
    run_calls(s, "whisper", far);
    step(s, s->tick);
    assert_true(same(last_of(s, s->gus, GRUE_EVENT_TOLD)->event.other, far));
    assert_int_equal(count_of(s, near, GRUE_EVENT_HEARD), 0);
    run_calls(s, "bay", hound);
    step(s, s->tick);
    assert_int_equal(last_of(s, near, GRUE_EVENT_HEARD)->event.sound,
                     grue_pack_find(s->pack, "sounds", "howl"));
    close_scene(s);
}

#define TRAIL                                                                                      \
    "creatures: {watcher: {smell: 2m, sight: null}, thief: {scent: 20s, speed: {run: 5}}}\n"       \
    "actors: {hero: {at: [20.5, 20.5]}}\n"

static void walk_east(scene *s, float metres) {
    grue_time start = grue_world_time(s->world), end = start + (grue_time)(metres * 1e6);
    float x = body_of(s, s->hero).position.x;
    step(s, 0);
    for (grue_time t = start + s->tick; t <= end; t += s->tick) {
        put(s, s->hero, x + (float)(t - start) / 1e6F, 20.5F);
        step(s, s->tick);
    }
}

TEST(a_trail_is_the_same_at_any_frame_rate_and_fades) {
    static const grue_time ticks[] = {MS(25), MS(2500)};
    for (int i = 0; i < 2; i++) {
        scene *s = open_scene(TRAIL);
        s->tick = ticks[i];
        walk_east(s, 10.2F);
        grue_scent scent;
        for (int32_t point = 0; point < 10; point++) {
            OK(grue_actor_scent(s->world, s->hero, point, &scent, sizeof scent));
            assert_near(scent.at.x, 20.5 + point, 1e-3);
            assert_near(scent.strength, 0.5 + point * 0.05, 0.08);
        }
        run_until(s, MS(31000));
        OK(grue_actor_scent(s->world, s->hero, 0, &scent, sizeof scent));
        assert_near(scent.at.x, 30.5, 1.01);
        assert_int_equal(grue_actor_scent(s->world, s->hero, 1, &scent, sizeof scent),
                         GRUE_ERROR_NOT_FOUND);
        close_scene(s);
    }
}

TEST(a_nose_picks_up_a_trail_and_is_led_along_it) {
    scene *s = open_scene(TRAIL "holds:\n"
                                "  nothing: [scent == none]\n"
                                "  onward: [scent.distance == 3m, scent.bearing == 0deg]\n"
                                "run: {block: 'sense(smell, false)'}");
    walk_east(s, 10);
    put(s, s->gus, 22.5F, 18);
    step(s, 0);
    assert_holds(s, "nothing", s->gus);
    put(s, s->gus, 22.5F, 20.5F);
    run_until(s, MS(13000));
    assert_int_equal(count_of(s, s->gus, GRUE_EVENT_SMELLED), 2);
    const grue_event *event = &s->notes[0].event;
    assert_near(event->at.x, 24.5, 1e-3);
    assert_near(event->amount, 1 - 5.1 / 20, 0.01);
    assert_int_equal(belief_of(s, s->gus, s->hero).by, GRUE_LEARNT_BY_SMELL);
    assert_holds(s, "onward", s->gus);
    run_calls(s, "block", s->gus);
    assert_holds(s, "nothing", s->gus);
    close_scene(s);
}

TEST(smell_stops_at_walls_and_a_state_stretches_it) {
    scene *s = open_scene(TRAIL "brains: {noting: {states: {awake: {senses: {smell: 2}}}}}");
    put(s, s->gus, 17, 20.5F);
    build(s, "#", 18, 0, 29);
    run_until(s, MS(500));
    assert_int_equal(s->note_count, 0);
    build(s, "c", 18, 0, 29);
    step(s, 0);
    assert_int_equal(count_of(s, s->gus, GRUE_EVENT_SMELLED), 1);
    close_scene(s);
}

TEST(misuse_is_refused) {
    scene *s = open_scene("");
    grue_sound sound = {0};
    assert_int_equal(grue_world_make_sound(s->world, &sound), GRUE_ERROR_ARGUMENT);
    grue_sound_defaults(&sound, sizeof sound);
    assert_int_equal(grue_world_make_sound(NULL, &sound), GRUE_ERROR_ARGUMENT);
    sound.radius = NAN;
    assert_int_equal(grue_world_make_sound(s->world, &sound), GRUE_ERROR_ARGUMENT);
    sound.radius = 1;
    sound.sound = 9999;
    assert_int_equal(grue_world_make_sound(s->world, &sound), GRUE_ERROR_NOT_FOUND);
    grue_cloud cloud;
    grue_cloud_defaults(&cloud, sizeof cloud);
    for (int i = 0; i < GRUE_MAX_CLOUDS; i++) OK(grue_cloud_create(s->world, &cloud, NULL));
    assert_int_equal(grue_cloud_create(s->world, &cloud, NULL), GRUE_ERROR_LIMIT);
    assert_int_equal(grue_world_set_lamp(s->world, 0, true), GRUE_ERROR_NOT_FOUND);
    assert_int_equal(grue_actor_plant_belief(s->world, s->gus, s->gus, (grue_vec3){0}),
                     GRUE_ERROR_ARGUMENT);
    OK(grue_actor_destroy(s->world, s->hero));
    double value;
    assert_int_equal(grue_actor_visibility(s->world, s->hero, &value), GRUE_ERROR_STALE);
    assert_int_equal(grue_actor_awareness(s->world, s->gus, s->hero, &value), GRUE_ERROR_STALE);
    close_scene(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_carries_its_radius_times_the_hearing),
        cmocka_unit_test(a_state_sharpens_hearing),
        cmocka_unit_test(it_goes_around_walls_and_through_shut_doors),
        cmocka_unit_test(footsteps_depend_on_the_floor_and_on_whose_they_are),
        cmocka_unit_test(it_investigates_only_what_it_cares_about),
        cmocka_unit_test(a_din_gives_only_the_loudest_and_that_last),
        cmocka_unit_test(past_a_limit_unheard_footsteps_are_not_kept_for_drawing),
        cmocka_unit_test(a_multitude_hears_nearest_first_within_a_quarter_second),
        cmocka_unit_test(a_hud_counts_who_would_hear_and_changes_nothing),
        cmocka_unit_test(a_word_passes_on_the_belief_and_not_the_truth),
        cmocka_unit_test(a_trail_is_the_same_at_any_frame_rate_and_fades),
        cmocka_unit_test(a_nose_picks_up_a_trail_and_is_led_along_it),
        cmocka_unit_test(smell_stops_at_walls_and_a_state_stretches_it),
        cmocka_unit_test(misuse_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
