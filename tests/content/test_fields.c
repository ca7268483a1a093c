/* Fields of every kind, their units, defaults and ranges. */
#include "fixture.h"

#include <locale.h>

#define RAT(fields) "beasts:\n  rat: {" fields "}\n"

static const beast *rat(void) { return beast_named("rat"); }

TEST(defaults_fill_what_is_left_out) {
    LOAD("beasts:\n  rat:\n  mouse: {}\n");
    assert_int_equal(grue_pack_count(pack, "beasts"), 2);
    assert_int_equal(rat()->hp, 10);
    assert_int_equal(rat()->pace, 1);
    assert_int_equal(rat()->prey, GRUE_NONE);
    assert_int_equal(rat()->nap, 6 * GRUE_SECOND);
    assert_near(rat()->speed.walk, 1.4, 0);
    assert_near(beast_named("mouse")->twice_reach, 2, 0);
    assert_null(rat()->speed.source);
    assert_null(rat()->title);
    assert_int_equal(rat()->eyes.count, 0);
}

TEST(units_convert_exactly) {
    static const struct {
        const char *text;
        double metres;
    } distances[] = {{"3", 3},      {"3m", 3},      {"3 m", 3},  {"3\xC2\xA0m", 3}, {"35cm", 0.35},
                     {"2km", 2000}, {"-.5m", -0.5}, {"'4m'", 4}, {"1e2m", 100}};
    static const struct {
        const char *text;
        grue_time micros;
    } times[] = {{"1.5s", 1500000},   {"500ms", 500000},      {"2min", 120000000},
                 {"2", 2000000},      {"1h", 3600000000},     {"3turns", 12000000},
                 {"1 turn", 4000000}, {"forever", GRUE_NEVER}};
    char text[100];
    for (int i = 0; i < GR_COUNT(distances); i++) {
        (void)snprintf(text, sizeof text, RAT("reach: %s"), distances[i].text);
        LOAD(text);
        assert_near(rat()->reach, distances[i].metres, 0);
    }
    for (int i = 0; i < GR_COUNT(times); i++) {
        (void)snprintf(text, sizeof text, RAT("nap: %s") "round: 4s", times[i].text);
        LOAD(text);
        assert_int_equal(rat()->nap, times[i].micros);
    }
    assert_int_equal(grue_pack_round(pack), 4 * GRUE_SECOND);
    LOAD(RAT("spin: 90deg/s, speed: {run: 5m/s}, tricks: {use: t, chance: 45%}") "trails: {t: }");
    assert_near(rat()->spin, 90, 0);
    assert_near(rat()->speed.run, 5, 0);
    assert_near(((const trick *)rat()->tricks.items)->chance, 0.45, 0);
}

TEST(a_locale_with_decimal_commas_changes_nothing) {
    if (!setlocale(LC_ALL, "de_DE.UTF-8") && !setlocale(LC_ALL, "fr_FR.UTF-8")) skip();
    LOAD(RAT("reach: 1.5m"));
    double reach = rat()->reach;
    (void)setlocale(LC_ALL, "C");
    assert_near(reach, 1.5, 0);
}

static void assert_roll(grue_roll roll, double low, double high, bool whole) {
    assert_near(roll.low, low, 0);
    assert_near(roll.high, high, 0);
    assert_int_equal(roll.whole, whole);
}

TEST(rolls_take_a_unit_on_either_end) {
    LOAD(RAT("bite: 4..8, pause: 100..500ms"));
    assert_roll(rat()->bite, 4, 8, true);
    assert_roll(rat()->pause, 0.1, 0.5, false);
    LOAD(RAT("bite: 1.0 .. 2, pause: 1min..2"));
    assert_roll(rat()->bite, 1, 2, false);
    assert_roll(rat()->pause, 60, 120, true);
    LOAD(RAT("bite: 5, pause: 500ms..2s"));
    assert_roll(rat()->bite, 5, 5, true);
    assert_roll(rat()->pause, 0.5, 2, false);
    FAILS("out-of-range", "lower end first", RAT("bite: 8..4"));
    FAILS("wrong-unit", "is a distance", RAT("pause: 1s..2m"));
    FAILS("bad-number", "4..8", RAT("bite: 4.."));
    FAILS("wrong-type", "not a roll", RAT("reach: 1..2"));
}

TEST(scalars_are_text_until_a_field_reads_them) {
    LOAD("beasts:\n  No: {tame: OFF, title: 'null'}\n  null: {title: ~}\n"
         "  rat: {prey: No, tame: Yes, title: 007, senses: [smell, sight], pace: bolt}\n");
    assert_int_equal(rat()->prey, 0);
    assert_true(rat()->tame);
    assert_string_equal(rat()->title, "007");
    assert_int_equal(rat()->senses, 5);
    assert_int_equal(rat()->pace, 2);
    assert_false(beast_named("No")->tame);
    assert_string_equal(beast_named("No")->title, "null");
    assert_null(beast_named("null")->title);
}

TEST(a_lone_item_and_a_shorthand_need_no_brackets) {
    LOAD(RAT("dens: [1, 2], labels: small, speed: 2") "trails:\n"
                                                      "  a: [[30.5, 1.5], {at: [3, 4, 5], wait: "
                                                      "2s}]\n  b: [7, 8]\n");
    assert_int_equal(rat()->dens.count, 1);
    assert_int_equal(rat()->labels.count, 1);
    assert_near(rat()->speed.walk, 2, 0);
    assert_near(rat()->speed.run, 4, 0);
    const trail *trails = grue_pack_part(pack, "trails", &TRAIL);
    const stop *stops = trails[0].stops.items;
    assert_int_equal(trails[0].stops.count, 2);
    assert_near(stops[0].at.x, 30.5, 0);
    assert_near(stops[1].at.z, 5, 0);
    assert_int_equal(stops[1].wait, 2 * GRUE_SECOND);
    assert_int_equal(trails[1].stops.count, 1);
    LOAD(RAT("dens: [[1,2],[3,4]]"));
    assert_int_equal(rat()->dens.count, 2);
    assert_near(((const grue_vec3 *)rat()->dens.items)[1].y, 4, 0);
}

TEST(maps_keep_their_order_and_records_get_sites) {
    LOAD(RAT("eyes: {z: {arc: 10deg}, a: }"));
    const eye *eyes = rat()->eyes.items;
    assert_string_equal(rat()->eyes.keys[0], "z");
    assert_near(eyes[0].arc, 10, 0);
    assert_near(eyes[1].arc, 90, 0);
    assert_string_equal(grue_pack_name(pack, "sites", eyes[1].site), "beasts.rat.eyes.a");
}

TEST(a_vocabulary_name_may_be_used_before_it_is_declared) {
    LOAD(RAT("tricks: {use: t, mood: cross}") "  cat: {moods: {cross: 1}}\ntrails: {t: }");
    assert_int_equal(grue_pack_find(pack, "moods", "calm"), 0);
    assert_int_equal(((const trick *)rat()->tricks.items)->mood, 1);
    assert_int_equal(beast_named("cat")->moods.key_ids[0], 1);
    FAILS("unknown-name", "unknown mood 'clam'; did you mean 'calm'?",
          RAT("tricks: {use: t, mood: clam}") "trails: {t: }");
}

TEST(bad_values_name_their_cause) {
    FAILS("wrong-unit", "takes a distance, such as 3m, but 2s is a time", RAT("reach: 2s"));
    FAILS("wrong-unit", "unknown unit 'ft'", RAT("reach: 2ft"));
    FAILS("wrong-unit", "a plain number", RAT("hp: 50%"));
    FAILS("bad-number", "not 'lots'", RAT("hp: lots"));
    FAILS("wrong-type", "whole number", RAT("hp: 1.5"));
    FAILS("wrong-type", "true or false", RAT("tame: maybe"));
    FAILS("wrong-type", "not a list", RAT("hp: [1]"));
    FAILS("wrong-type", "[x, y]", RAT("dens: [[1]]"));
    FAILS("wrong-type", "must be a map", "beasts: {rat: 3}");
    FAILS("wrong-type", "'beasts' is a map", "beasts: [rat]");
    FAILS("out-of-range", "at least 1", RAT("hp: 0"));
    FAILS("out-of-range", "at least 0s", RAT("nap: -1s"));
    FAILS("out-of-range", "too large", RAT("reach: 1e999"));
    FAILS("out-of-range", "more than 0m", RAT("eyes: {a: {range: 0}}"));
    FAILS("out-of-range", "at most 60s", "trails: {t: [{at: [1, 1], wait: forever}]}");
    FAILS("out-of-range", "did you mean 45%?", RAT("tricks: {use: t, chance: 45}") "trails: {t: }");
    FAILS("unknown-choice", "creep, trot or bolt, not 'blot'; did you mean 'bolt'?",
          RAT("pace: blot"));
    FAILS("missing-key", "this trick needs 'use'", RAT("tricks: [{delay: 1s}]"));
}

TEST(the_schema_refuses_bad_descriptors_and_lists_good_ones) {
    static const grue_field taken = {"hp", GRUE_FIELD_INT};
    static const grue_field outside = {"far", GRUE_FIELD_NUMBER, 4};
    static const grue_field no_type = {"inner", GRUE_FIELD_RECORD};
    const grue_field *fields[] = {&taken, &outside, &no_type};
    for (int i = 0; i < 3; i++) {
        grue_type type = {"bad", 8, fields[i], 1};
        assert_int_equal(grue_schema_add_fields(schema, "beasts", &type), GRUE_ERROR_ARGUMENT);
    }
    assert_int_equal(grue_schema_add_kind(schema, &(grue_kind){"beasts", "beast"}),
                     GRUE_ERROR_ARGUMENT);
    assert_int_equal(
        grue_schema_add_kind(schema, &(grue_kind){"round", "x", "", GRUE_KIND_SECTION}),
        GRUE_ERROR_ARGUMENT);
    LOAD("");
    assert_string_equal(grue_schema_kind(schema, grue_pack_kind(pack, "trails"))->noun, "trail");
    assert_ptr_equal(grue_schema_type(schema, "beasts", 0), &BEAST);
    assert_ptr_equal(grue_pack_type(pack, "trails", 0), &TRAIL);
    assert_null(grue_schema_type(schema, "beasts", 1));
    assert_int_equal(grue_pack_load(&(grue_load_def){0}, &(grue_pack *){0}, NULL),
                     GRUE_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_fill_what_is_left_out),
        cmocka_unit_test(units_convert_exactly),
        cmocka_unit_test(a_locale_with_decimal_commas_changes_nothing),
        cmocka_unit_test(rolls_take_a_unit_on_either_end),
        cmocka_unit_test(scalars_are_text_until_a_field_reads_them),
        cmocka_unit_test(a_lone_item_and_a_shorthand_need_no_brackets),
        cmocka_unit_test(maps_keep_their_order_and_records_get_sites),
        cmocka_unit_test(a_vocabulary_name_may_be_used_before_it_is_declared),
        cmocka_unit_test(bad_values_name_their_cause),
        cmocka_unit_test(the_schema_refuses_bad_descriptors_and_lists_good_ones),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
