/* Levels as text, as an open size, and through a reader. */
#include "fixture.h"

static const grue_level *level(void) { return grue_pack_level(pack); }

static const grue_terrain *at(int x, int y) {
    return &level()->terrains[level()->cells[y * level()->width + x]];
}

TEST(a_grid_is_read_through_its_legend) {
    LOAD("level:\n  cell: 50cm\n  legend:\n    +: {door: true}\n    木: {cover: 1m, light: 20%}\n"
         "    ~: {pit: true}\n    '#': {muffle: 3m}\n  grid: |\n\n    #+木  \n    .~#\n\n");
    assert_int_equal(level()->width, 3);
    assert_int_equal(level()->height, 2);
    assert_near(level()->cell, 0.5, 0);
    assert_int_equal(level()->cells[0], GRUE_TERRAIN_WALL);
    assert_int_equal(level()->cells[3], GRUE_TERRAIN_FLOOR);
    assert_true(at(0, 0)->solid && at(1, 0)->door && at(1, 1)->pit && !at(0, 1)->solid);
    assert_near(at(1, 0)->muffle, 6, 0);
    assert_near(at(2, 0)->light, 0.2, 0);
    assert_near(at(0, 1)->light, -1, 0);
    assert_near(at(0, 1)->loudness, 1, 0);
}

TEST(a_level_is_optional) {
    LOAD("");
    assert_int_equal(level()->width, 0);
    assert_near(level()->light, 1, 0);
    LOAD("level: {light: 0}");
    assert_near(level()->light, 0, 0);
}

TEST(bad_grids_are_reported_at_the_cell) {
    FAILS("unknown-terrain", ":5:6: '木'", "level:\n  grid: |\n    ...\n    .木木\n");
    FAILS("unknown-terrain", ":5:5: ' '", "level:\n  grid: |\n    ...\n     ..\n");
    FAILS("unknown-terrain", "grid: |", "level:\n  grid:\n    ...\n    ...\n");
    FAILS("ragged-grid", ":5:7: this row has 2", "level:\n  grid: |\n    ...\n    ..\n    ...\n");
    FAILS("ragged-grid", ":5:7: this row has 2", "level:\n  grid: |\n    ...\n    ..\n");
    FAILS("ragged-grid", ":4:8: this row has 4", "level:\n  grid: |\n    ....\n    ...\n    ...\n");
    FAILS("bad-level", "grid: |", "level:\n  grid:\n    ###\n    #.#\n");
    FAILS("conflict", "only one of", "level: {size: [2, 2], grid: ..}");
    FAILS("conflict", "door: true", "level: {legend: {x: {open: true}}}");
    FAILS("wrong-type", "[width, height]", "level: {size: 3}");
    FAILS("limit", "8192 x 8192", "level: {size: [8193, 2]}");
}

TEST(a_higher_layer_replaces_the_source_of_cells) {
    LOAD("level: {file: gone.strip, light: 0}", .sets = {"level.size=[4, 3]"});
    assert_int_equal(level()->height, 3);
    assert_false(at(3, 2)->solid);
    assert_near(level()->light, 0, 0);
}

TEST(a_readers_content_goes_beneath_the_users) {
    LOAD("include: sub/a.yaml\nlevel: {legend: {x: , ~: {pit: yes}}}\nbeasts: {native: {hp: 9}}",
         .sets = {"beasts.native.title=set"},
         .files = {{"sub/a.yaml", "level: {file: m.STRIP}"}, {"sub/m.STRIP", "~b#"}});
    assert_true(at(0, 0)->pit && !at(1, 0)->solid && at(2, 0)->solid);
    assert_string_equal(merged("beasts.native"), "{hp: 9, tame: yes, title: set}");
}

TEST(a_map_loads_by_itself) {
    LOAD(.path = "maps/m.row", .files = {{"maps/m.row", ".#"}});
    assert_int_equal(level()->width, 2);
    FAILS("unknown-name", "m.row:1:2:", .path = "m.row", .files = {{"m.row", ".?"}});
    FAILS("unknown-format", "Strip", "level: {file: m.png}");
    FAILS("unreadable-file", "main.yaml:2:15:", "level: {file: m.row}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_is_read_through_its_legend),
        cmocka_unit_test(a_level_is_optional),
        cmocka_unit_test(bad_grids_are_reported_at_the_cell),
        cmocka_unit_test(a_higher_layer_replaces_the_source_of_cells),
        cmocka_unit_test(a_readers_content_goes_beneath_the_users),
        cmocka_unit_test(a_map_loads_by_itself),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
