/* Cones, light, cover and clouds, against times and shares worked out by hand. */
#include "scene.h"

#define CONES(cones) "creatures: {watcher: {sight: {cones: {" cones "}}}}\n"

static const char *verdict_at(scene *s, float x, float y) {
    put(s, s->hero, x, y);
    return view_of(s, s->gus, s->hero).verdict;
}

TEST(notices_at_the_same_time_at_any_frame_rate) {
    static const grue_time ticks[] = {1000, 6944, 33333, 50000, 370000};
    for (size_t i = 0; i < sizeof ticks / sizeof *ticks; i++) {
        /* Visibility is 0.2 + 0.8 * 0.25 = 0.4, so 1.5 s becomes 3.75 s; a glimpse takes 1.5 s. */
        scene *s = open_scene("level: {light: 0.25}\ncreatures: {watcher: {sight: {dark: 20%, "
                              "cones: {main: {notice: 1.5s}}}}}");
        s->tick = ticks[i];
        run_until(s, MS(6000));
        assert_int_equal(s->note_count, 2);
        assert_in_range(last_of(s, s->gus, GRUE_EVENT_GLIMPSED)->time, MS(1499),
                        MS(1500) + s->tick);
        const note *spotted = last_of(s, s->gus, GRUE_EVENT_SPOTTED);
        assert_in_range(spotted->time, MS(3749), MS(3750) + s->tick);
        assert_true(same(spotted->event.source, s->hero));
        assert_near(spotted->event.at.x, 15.5, 0);
        close_scene(s);
    }
}

TEST(one_long_step_gives_both_events_and_an_empty_one_neither) {
    scene *s = open_scene("");
    step(s, 0);
    assert_int_equal(s->note_count, 0);
    step(s, 3600 * GRUE_SECOND);
    assert_int_equal(s->note_count, 2);
    assert_int_equal(s->notes[0].event.event, GRUE_EVENT_GLIMPSED);
    assert_int_equal(s->notes[1].event.event, GRUE_EVENT_SPOTTED);
    close_scene(s);
}

TEST(an_instant_cone_spots_in_an_empty_step_but_not_in_utter_darkness) {
    scene *s = open_scene(CONES("main: {notice: 0s}"));
    step(s, 0);
    assert_int_equal(s->note_count, 1);
    assert_int_equal(s->notes[0].event.event, GRUE_EVENT_SPOTTED);
    close_scene(s);
    s = open_scene("level: {light: 0}\n"
                   "creatures: {watcher: {sight: {dark: 0, cones: {main: {notice: 0s}}}}}");
    run_until(s, MS(500));
    assert_int_equal(s->note_count, 0);
    assert_string_equal(view_of(s, s->gus, s->hero).verdict, "too dark");
    close_scene(s);
}

TEST(a_cone_has_a_range_a_whole_arc_and_a_facing) {
    scene *s = open_scene(CONES("rear: {arc: 20deg, range: 3m, facing: 90deg}"));
    assert_string_equal(verdict_at(s, 20.5F, 10.5F), "in sight");
    assert_string_equal(verdict_at(s, 20.6F, 10.5F), "out of range");
    assert_string_equal(verdict_at(s, 14.5F, 6.5F), "in sight");
    assert_string_equal(verdict_at(s, 14.5F, 6.4F), "outside every cone");
    assert_string_equal(verdict_at(s, 10.5F, 13), "in sight");
    assert_string_equal(verdict_at(s, 10.5F, 8), "outside every cone");
    assert_string_equal(verdict_at(s, 10.5F, 10.5F), "in sight");
    grue_cone cone;
    OK(grue_actor_cone(s->world, s->gus, 1, &cone, sizeof cone));
    assert_string_equal(cone.name, "rear");
    assert_near(cone.facing + cone.arc + cone.range, 113, 0);
    assert_int_equal(grue_actor_cone(s->world, s->gus, 2, &cone, sizeof cone),
                     GRUE_ERROR_NOT_FOUND);
    close_scene(s);
}

TEST(a_flat_cone_misses_what_is_overhead) {
    /* Eyes at 1.8 m and 45deg up reach feet at 6.8 m, 5 m away; lower eyes do not. */
    static const char *const changes[] = {
        CONES("main: {vertical: 90deg}"),
        "creatures: {watcher: {sight: {eye: 50%, cones: {main: {vertical: 90deg}}}}}"};
    for (int i = 0; i < 2; i++) {
        scene *s = open_scene(changes[i]);
        grue_body body = body_of(s, s->hero);
        body.position.z = 6.7F;
        write_body(s, body);
        assert_int_equal(view_of(s, s->gus, s->hero).cones[0].in_vertical, i == 0);
        body.position.z = 6.9F;
        write_body(s, body);
        assert_false(view_of(s, s->gus, s->hero).sees);
        close_scene(s);
    }
}

TEST(the_fastest_cone_counts) {
    scene *s = open_scene(CONES("side: {arc: 180deg, notice: 0.5s, glimpse: true}"));
    grue_view view = view_of(s, s->gus, s->hero);
    assert_near(view.cones[0].rate, 1, 1e-9);
    assert_near(view.rate, 2, 1e-9);
    run_until(s, MS(1000));
    assert_int_equal(last_of(s, s->gus, GRUE_EVENT_SPOTTED)->time, MS(500));
    close_scene(s);
}

TEST(a_glimpse_cone_alone_never_spots) {
    scene *s = open_scene(CONES("side: {arc: 200deg, notice: 1s, glimpse: true}"));
    put(s, s->hero, 10.5F, 15.5F);
    run_until(s, MS(10000));
    assert_int_equal(s->note_count, 1);
    assert_int_equal(last_of(s, s->gus, GRUE_EVENT_GLIMPSED)->time, MS(400));
    grue_body body = body_of(s, s->gus);
    body.facing = 90;
    write_body(s, body);
    run_until(s, MS(11000));
    assert_int_equal(last_of(s, s->gus, GRUE_EVENT_SPOTTED)->time, MS(10100));
    close_scene(s);
}

TEST(walls_block_and_low_cover_hides_one_who_crouches) {
    scene *s = open_scene("");
    build(s, "c", 14, 10, 10);
    grue_view view = view_of(s, s->gus, s->hero);
    assert_true(view.exposed > 0.5 && view.exposed < 0.7);
    run_until(s, MS(500));
    assert_near(awareness(s, s->gus, s->hero), view.exposed / 2, 1e-5);
    grue_body body = body_of(s, s->hero);
    body.crouch = 0.6F;
    write_body(s, body);
    assert_string_equal(view_of(s, s->gus, s->hero).verdict, "no line of sight");
    build(s, "#", 14, 10, 10);
    assert_string_equal(verdict_at(s, 15.5F, 10.5F), "no line of sight");
    close_scene(s);
}

static double light_at(scene *s, float x, float y) {
    double light;
    OK(grue_world_light(s->world, (grue_vec3){x, y, 0}, &light));
    return light;
}

TEST(lamps_add_light_cast_shadows_and_go_out) {
    scene *s = open_scene("level: {light: 0.1}\n"
                          "lamps:\n"
                          "  torch: {at: [17.5, 10.5], radius: 8m, brightness: 80%}\n"
                          "  spare: {at: [15.5, 10.5], lit: false}\n"
                          "run: {kindle: 'lamp(spare, true)'}");
    double visibility;
    OK(grue_actor_visibility(s->world, s->hero, &visibility));
    assert_near(visibility, 0.1 + 0.8 * 0.75, 1e-6);
    run_until(s, MS(500));
    assert_near(awareness(s, s->gus, s->hero), (0.1 + 0.9 * 0.7) / 2, 1e-5);
    build(s, "#", 19, 10, 10);
    assert_near(light_at(s, 21.5F, 10.5F), 0.1, 1e-6);
    assert_near(light_at(s, 17.5F, 14.5F), 0.5, 1e-6);

    uint64_t hash = grue_world_hash(s->world);
    OK(grue_world_set_lamp(s->world, 0, false));
    assert_near(light_at(s, 15.5F, 10.5F), 0.1, 1e-6);
    assert_int_not_equal(grue_world_hash(s->world), hash);
    OK(grue_world_set_lamp(s->world, 0, true));
    assert_int_equal(grue_world_hash(s->world), hash);

    run_calls(s, "kindle", NOBODY);
    grue_lamp lamp;
    OK(grue_world_lamp(s->world, 1, &lamp, sizeof lamp));
    assert_true(lamp.lit);
    assert_near(light_at(s, 15.5F, 10.5F), 1, 0);
    build(s, "s", 40, 10, 10);
    assert_near(light_at(s, 40.5F, 10.5F), 0.25, 1e-6);
    close_scene(s);
}

TEST(a_high_lamp_shines_over_low_cover) {
    scene *s = open_scene("level: {light: 0}\n"
                          "lamps:\n"
                          "  low: {at: [20.5, 5.5], height: 0.5m}\n"
                          "  high: {at: [20.5, 25.5], height: 20m}");
    build(s, "c", 21, 0, 29);
    assert_near(light_at(s, 23.5F, 5.5F), 0, 0);
    assert_near(light_at(s, 23.5F, 25.5F), 0.5, 1e-6);
    close_scene(s);
}

TEST(a_cloud_blocks_the_shortest_crossing_until_it_ends) {
    scene *s = open_scene("");
    grue_cloud cloud;
    grue_cloud_defaults(&cloud, sizeof cloud);
    cloud.at = (grue_vec3){13, 11.5F, 0};
    cloud.radius = 0.99F;
    uint64_t id;
    OK(grue_cloud_create(s->world, &cloud, &id));
    assert_true(view_of(s, s->gus, s->hero).sees);
    OK(grue_cloud_destroy(s->world, id));
    assert_int_equal(grue_cloud_destroy(s->world, id), GRUE_ERROR_NOT_FOUND);

    cloud.radius = 1.01F;
    cloud.at.z = 10;
    OK(grue_cloud_create(s->world, &cloud, NULL));
    assert_true(view_of(s, s->gus, s->hero).sees);
    cloud.at.z = 0;
    cloud.lasts = MS(2000);
    OK(grue_cloud_create(s->world, &cloud, NULL));
    assert_string_equal(view_of(s, s->gus, s->hero).verdict, "behind a cloud");
    run_until(s, MS(500));
    OK(grue_world_cloud(s->world, 1, &cloud, sizeof cloud));
    assert_int_equal(cloud.lasts, MS(1500));
    run_until(s, MS(4000));
    assert_int_equal(last_of(s, s->gus, GRUE_EVENT_SPOTTED)->time, MS(3000));

    double visibility;
    cloud.at = body_of(s, s->hero).position;
    OK(grue_cloud_create(s->world, &cloud, NULL));
    OK(grue_actor_visibility(s->world, s->hero, &visibility));
    assert_near(visibility, 0, 0);
    close_scene(s);
}

TEST(effects_and_switches_dull_it) {
    scene *s = open_scene("run: {open_eyes: 'sense(sight, true)'}");
    set_effect(s, s->gus, "dazzled", true);
    assert_string_equal(verdict_at(s, 15.5F, 10.5F), "in sight");
    assert_string_equal(verdict_at(s, 15.6F, 10.5F), "out of range");
    grue_cone cone;
    OK(grue_actor_cone(s->world, s->gus, 0, &cone, sizeof cone));
    assert_near(cone.range, 5, 0);
    OK(grue_actor_set_sense(s->world, s->gus, GRUE_SENSE_SIGHT, false));
    assert_string_equal(verdict_at(s, 12, 10.5F), "the watcher is blind");
    run_calls(s, "open_eyes", s->gus);
    set_effect(s, s->hero, "cloaked", true);
    assert_string_equal(verdict_at(s, 12, 10.5F), "hidden");
    run_until(s, MS(2000));
    set_effect(s, s->hero, "cloaked", false);
    set_effect(s, s->gus, "knocked_out", true);
    run_until(s, MS(4000));
    assert_int_equal(s->note_count, 0);
    set_effect(s, s->gus, "knocked_out", false);
    run_until(s, MS(6000));
    assert_int_equal(last_of(s, s->gus, GRUE_EVENT_SPOTTED)->time, MS(5000));
    close_scene(s);
}

#define SENSES(senses) "brains: {noting: {states: {awake: {senses: {" senses "}}}}}\n"

TEST(a_state_stretches_sight_and_detects_the_hidden) {
    scene *s = open_scene(SENSES("sight: 2, detects: true"));
    set_effect(s, s->hero, "cloaked", true);
    step(s, 0);
    assert_string_equal(verdict_at(s, 30.5F, 10.5F), "in sight");
    run_until(s, MS(1000));
    assert_int_equal(count_of(s, s->gus, GRUE_EVENT_SPOTTED), 1);
    close_scene(s);
}

TEST(around_needs_a_line_but_no_light_and_no_cone) {
    scene *s =
        open_scene(SENSES("sight: 0, around: 4m") "level: {light: 0}\n"
                                                  "creatures: {watcher: {sight: {dark: 0}}}");
    build(s, "#", 10, 12, 12);
    step(s, 0);
    assert_string_equal(verdict_at(s, 10.5F, 13.5F), "no line of sight");
    set_effect(s, s->gus, "dazzled", true);
    assert_string_equal(verdict_at(s, 7.5F, 10.5F), "out of range");
    set_effect(s, s->gus, "dazzled", false);
    step(s, 0);
    assert_int_equal(count_of(s, s->gus, GRUE_EVENT_SPOTTED), 1);
    close_scene(s);
}

TEST(a_hud_lists_watchers_most_aware_first) {
    scene *s =
        open_scene("creatures: {keen: {extends: watcher, sight: {cones: {main: {notice: 0.5s}}}}}");
    grue_actor keen = add(s, "keen", 9.5F, 10.5F);
    add(s, "keen", 40.5F, 10.5F);
    run_until(s, MS(250));
    grue_watcher watchers[2];
    int32_t count;
    for (int32_t capacity = 1; capacity <= 2; capacity++) {
        OK(grue_actor_watchers(s->world, s->hero, watchers, capacity, &count));
        assert_int_equal(count, 2);
        assert_true(same(watchers[0].actor, keen) && watchers[0].sees);
        assert_near(watchers[0].awareness, 0.5, 1e-6);
    }
    assert_near(watchers[1].awareness, 0.25, 1e-6);
    close_scene(s);
}

TEST(bad_content_is_named) {
    char code[64];
    first_complaint("lamps: {buried: {at: [-3, 2]}}", code);
    assert_string_equal(code, "lamp-in-wall");
    first_complaint(CONES("main: {arc: 400deg}"), code);
    assert_string_equal(code, "out-of-range");
    first_complaint(CONES("a: {}, b: {}, c: {}, d: {}, e: {}, f: {}, g: {}, h: {}, i: {}, j: {}, "
                          "k: {}, l: {}, m: {}, n: {}, o: {}, p: {}"),
                    code);
    assert_string_equal(code, "limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(notices_at_the_same_time_at_any_frame_rate),
        cmocka_unit_test(one_long_step_gives_both_events_and_an_empty_one_neither),
        cmocka_unit_test(an_instant_cone_spots_in_an_empty_step_but_not_in_utter_darkness),
        cmocka_unit_test(a_cone_has_a_range_a_whole_arc_and_a_facing),
        cmocka_unit_test(a_flat_cone_misses_what_is_overhead),
        cmocka_unit_test(the_fastest_cone_counts),
        cmocka_unit_test(a_glimpse_cone_alone_never_spots),
        cmocka_unit_test(walls_block_and_low_cover_hides_one_who_crouches),
        cmocka_unit_test(lamps_add_light_cast_shadows_and_go_out),
        cmocka_unit_test(a_high_lamp_shines_over_low_cover),
        cmocka_unit_test(a_cloud_blocks_the_shortest_crossing_until_it_ends),
        cmocka_unit_test(effects_and_switches_dull_it),
        cmocka_unit_test(a_state_stretches_sight_and_detects_the_hidden),
        cmocka_unit_test(around_needs_a_line_but_no_light_and_no_cone),
        cmocka_unit_test(a_hud_lists_watchers_most_aware_first),
        cmocka_unit_test(bad_content_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
