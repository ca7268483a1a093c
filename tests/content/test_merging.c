/* The merge rule through include, cases, --set and extends. */
#include "fixture.h"

#define FAMILY                                                                                     \
    "beasts:\n"                                                                                    \
    "  base: {hp: 5, labels: [a, b], eyes: {near: {range: 8m}, rear: {arc: 20}}}\n"                \
    "  child: {extends: base, tame: yes}\n"

#define assert_merged(path, expected) assert_string_equal(merged(path), expected)

TEST(maps_merge_null_deletes_plus_appends_and_the_rest_replaces) {
    LOAD("include: lib.yaml\nbeasts:\n  rat: {hp: 2, title: null, labels+: c, dens: [3, 4]}\n"
         "  gone:\n",
         .files = {{"lib.yaml", "beasts:\n  rat: {hp: 1, tame: on, title: x, labels: [a, b], dens: "
                                "[[1, 2]]}\n  gone: {hp: 1}"}});
    assert_merged("beasts", "{rat: {hp: 2, tame: on, labels: [a, b, c], dens: [3, 4]}}");
}

TEST(appending_takes_lone_items_and_nothing_beneath) {
    LOAD("beasts:\n  a: {labels+: x, dens: [1, 2]}\n"
         "  b: {extends: a, labels+: y, dens+: [[3, 4]]}\n  c: {extends: b, dens+: [5, 6]}");
    assert_merged("beasts.a.labels", "x");
    assert_merged("beasts.b.labels", "[x, y]");
    assert_merged("beasts.b.dens", "[[1, 2], [3, 4]]");
    assert_merged("beasts.c.dens", "[[1, 2], [3, 4], [5, 6]]");
}

TEST(an_empty_heading_deletes_nothing) {
    LOAD("include: lib.yaml\nbeasts:\n", .files = {{"lib.yaml", "beasts: {rat: }"}});
    assert_int_equal(grue_pack_count(pack, "beasts"), 1);
}

TEST(traits_all_append_and_a_shared_base_applies_once) {
    LOAD("beasts:\n  both: {extends: [left, right], labels+: own}\n"
         "  base: {hp: 1, labels: base}\n  left: {extends: base, hp: 2, labels+: left}\n"
         "  right: {extends: base, labels+: right}\n");
    assert_merged("beasts.both",
                  "{hp: 2, labels: [base, left, right, own], extends: [left, right]}");
    assert_merged("beasts.base", "{hp: 1, labels: base}");
}

TEST(a_case_acts_on_what_an_entry_only_inherits) {
    const char *text = FAMILY "cases:\n  z: {beasts: {child: {eyes: {rear: null}, labels+: c}}}\n"
                              "  a: {beasts: {base: {hp: 9}}}\n";
    LOAD(text, .case_name = "z");
    assert_merged("beasts.child.eyes", "{near: {range: 8m}}");
    assert_merged("beasts.child.labels", "[a, b, c]");
    assert_int_equal(beast_named("base")->eyes.count, 2);
    assert_string_equal(grue_pack_name(pack, "cases", 0), "z");
    assert_string_equal(grue_pack_name(pack, "cases", 1), "a");
    LOAD(text, .case_name = "a");
    assert_int_equal(beast_named("child")->hp, 9);
    LOAD(text, .case_name = "a",
         .sets = {"cases.a.beasts.base.hp=11", "cases.z.beasts.base.hp=12"});
    assert_int_equal(beast_named("child")->hp, 11);
    FAILS("unknown-case", "did you mean 'night'?", "cases: {night: }", .case_name = "nihgt");
    FAILS("unknown-key", "did you mean 'beasts'?", "cases: {night: {beast: {}}}");
}

TEST(a_case_may_include) {
    LOAD(FAMILY "cases:\n  hard: {include: hard.yaml, beasts: {base: {tame: no}}}",
         .case_name = "hard", .files = {{"hard.yaml", "beasts: {base: {hp: 99, tame: yes}}"}});
    assert_int_equal(beast_named("base")->hp, 99);
    assert_false(beast_named("base")->tame);
}

TEST(overrides_reach_inherited_values_and_list_items) {
    LOAD(FAMILY, .sets = {"beasts.child.eyes.near.range=4m", "beasts.child.labels.1=x",
                          "beasts.child.labels+=[y, z]", "beasts.child.labels.0=null"});
    assert_merged("beasts.child.eyes", "{near: {range: 4m}, rear: {arc: 20}}");
    assert_merged("beasts.child.labels", "[x, y, z]");
    assert_merged("beasts.base.labels", "[a, b]");
    LOAD("beasts: {a: {tricks: {use: t}, speed: 3}, 'b.1': {extends: a}}\ntrails: {t: [[1, 2]]}",
         .sets = {"beasts.'b.1'.tricks.0.delay=2s", "beasts.a.speed.run=9", "trails.t.0.1=7",
                  "trails.t.loop=yes"});
    assert_int_equal(((const trick *)beast_named("b.1")->tricks.items)->delay, 2 * GRUE_SECOND);
    assert_near(beast_named("a")->speed.walk, 3, 0);
    assert_near(beast_named("a")->speed.run, 9, 0);
    const trail *path = grue_pack_part(pack, "trails", &TRAIL);
    assert_true(path->loop);
    assert_near(((const stop *)path->stops.items)->at.y, 7, 0);
}

TEST(an_override_can_add_a_whole_entry) {
    LOAD("beasts: {rat: {hp: 70}}", .sets = {"beasts.pup={extends: rat}", "beasts.rat.hp=80"});
    const beast *beasts = grue_pack_part(pack, "beasts", &BEAST);
    assert_int_equal(beasts[grue_pack_find(pack, "beasts", "pup")].hp, 80);
    FAILS("unknown-name", "no 'pup' in beasts", FAMILY, .sets = {"beasts.pup=null"});
    FAILS("unknown-name", "no 'pup' in beasts", FAMILY, .sets = {"beasts.pup=3"});
}

TEST(an_override_that_would_do_nothing_is_an_error) {
    FAILS("unknown-name", "--set:1:8: there is no 'chlid' in beasts to set; did you mean 'child'?",
          FAMILY, .sets = {"beasts.chlid.hp=1"});
    FAILS("unknown-name", "did you mean 'near'?", FAMILY, .sets = {"beasts.child.eyes.naer.arc=1"});
    FAILS("unknown-name", "did you mean 'near'?", FAMILY, .sets = {"beasts.child.eyes.naer=null"});
    FAILS("unknown-key", "did you mean 'hp'?", FAMILY, .sets = {"beasts.child.hpp=null"});
    FAILS("no-such-item", "the list has 2", FAMILY, .sets = {"beasts.child.labels.2=x"});
    FAILS("no-such-item", "no items", FAMILY, .sets = {"beasts.child.tricks.0.delay=1s"});
    FAILS("no-such-item", "by number", FAMILY, .sets = {"beasts.child.labels.a=x"});
    FAILS("bad-set", "dotted.path=value", FAMILY, .sets = {"beasts.child.hp"});
    FAILS("bad-set", "before any override", FAMILY, .sets = {"include=x.yaml"});
    FAILS("wrong-unit", "--set:2:19:", FAMILY, .sets = {"round=1s", "beasts.base.reach=2s"});
}

TEST(includes_are_relative_and_a_diamond_applies_once) {
    LOAD("include: [sub dir/a.yaml, 'sub dir\\b.yaml']", .path = "game/main.yaml",
         .files = {{"game/sub dir/a.yaml", "include: ../base.yaml\nbeasts: {rat: {hp: 2}}"},
                   {"game/sub dir/b.yaml", "include: ./../base.yaml"},
                   {"game/base.yaml", "beasts: {rat: {hp: 1, labels+: x}}"}});
    assert_merged("beasts.rat", "{hp: 2, labels: x}");
    assert_string_equal(grue_pack_file(pack, 2), "game/base.yaml");
    assert_null(grue_pack_file(pack, 4));
}

TEST(the_top_file_keeps_the_name_it_was_given) {
    FAILS("cycle", "./g/../main.yaml -> a.yaml -> ./g/../main.yaml", "include: a.yaml",
          .path = "./g/../main.yaml", .files = {{"a.yaml", "include: main.yaml"}});
}

TEST(cycles_and_missing_parents_are_shown_once) {
    FAILS("cycle", "main.yaml -> a.yaml -> main.yaml", "include: a.yaml",
          .files = {{"a.yaml", "include: main.yaml"}});
    FAILS("cycle", "a -> b -> c -> a",
          "beasts: {d: {extends: a}, a: {extends: b}, b: {extends: c}, c: {extends: a}}");
    FAILS("unknown-name", "did you mean 'base'?",
          FAMILY "  x: {extends: bsae, tricks: {delay: 1}}\n  y: {extends: x}");
    FAILS("unreadable-file", "main.yaml:2:10: cannot open 'gone.yaml'",
          "include: gone.yaml\nbeasts: {rat: {prey: defined_there}}");
    FAILS("unknown-name", "unknown stock file", "include: [stock:nonesuch]");
}

TEST(anchors_and_merge_keys_work) {
    LOAD("beasts:\n  a: &a {hp: &n 3, tame: yes}\n  b: &b {hp: 4, title: b}\n"
         "  c: {<<: [*a, *b], tame: no, reach: *n}\n  d: *b\n",
         .sets = {"beasts.d.hp=8"});
    assert_merged("beasts.c", "{hp: 3, tame: no, title: b, reach: 3}");
    assert_int_equal(beast_named("b")->hp, 4);
    assert_int_equal(beast_named("d")->hp, 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_merge_null_deletes_plus_appends_and_the_rest_replaces),
        cmocka_unit_test(appending_takes_lone_items_and_nothing_beneath),
        cmocka_unit_test(an_empty_heading_deletes_nothing),
        cmocka_unit_test(traits_all_append_and_a_shared_base_applies_once),
        cmocka_unit_test(a_case_acts_on_what_an_entry_only_inherits),
        cmocka_unit_test(a_case_may_include),
        cmocka_unit_test(overrides_reach_inherited_values_and_list_items),
        cmocka_unit_test(an_override_can_add_a_whole_entry),
        cmocka_unit_test(an_override_that_would_do_nothing_is_an_error),
        cmocka_unit_test(includes_are_relative_and_a_diamond_applies_once),
        cmocka_unit_test(the_top_file_keeps_the_name_it_was_given),
        cmocka_unit_test(cycles_and_missing_parents_are_shown_once),
        cmocka_unit_test(anchors_and_merge_keys_work),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
