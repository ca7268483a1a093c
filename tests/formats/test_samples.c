/* Real maps, against the sizes and counts that are published with them. */
#include "fixture.h"

#include <stdio.h>
#include <string.h>

#define DATA "../shared/data/"

static void assert_level(const char *path, const char *options, int width, int height) {
    if (load(path, options) != GRUE_OK) assert_error("no error", "");
    assert_int_equal(grue_pack_level(loaded_pack())->width, width);
    assert_int_equal(grue_pack_level(loaded_pack())->height, height);
}

TEST(every_query_starts_and_ends_on_floor) {
    static const struct {
        const char *name;
        int width, height, queries;
    } maps[] = {
        {"arena", 49, 49, 160},          {"den312d", 65, 81, 320},
        {"lak303d", 194, 194, 1060},     {"ost003d", 194, 194, 846},
        {"den520d", 256, 257, 888},      {"brc202d", 530, 481, 2519},
        {"AR0011SR", 512, 512, 1280},    {"AR0602SR", 512, 512, 1280},
        {"IceFloes", 384, 384, 1640},    {"Aftershock", 512, 512, 1810},
        {"maze512-8-0", 512, 512, 6090}, {"16room_000", 512, 512, 1860},
    };
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++) {
        assert_level(text_of(DATA "movingai/%s.map", maps[i].name), "", maps[i].width,
                     maps[i].height);
        grue_scen_def def;
        grue_scen_defaults(&def, sizeof def);
        def.path = text_of(DATA "movingai/%s.map.scen", maps[i].name);
        def.level = grue_pack_level(loaded_pack());
        grue_scen scen;
        assert_int_equal(grue_scen_read(&def, &scen, sizeof scen), GRUE_OK);
        assert_int_equal(scen.count, maps[i].queries);
        for (const grue_scen_query *q = scen.queries; q < scen.queries + scen.count; q++)
            assert_false(terrain_at(q->start_x, q->start_y)->solid ||
                         terrain_at(q->goal_x, q->goal_y)->solid);
        grue_scen_free(&scen);
    }
}

TEST(sizes_and_walls_match) {
    static const struct {
        const char *path, *options;
        int width, height, unwalkable;
    } maps[] = {
        {"tiled/desert.tmx", "", 40, 40, 0},
        {"tiled/island.tmx", "", 58, 47, 0},
        {"tiled/island.tmj", "", 58, 47, 0},
        {"tiled/perspective_walls.tmx", "", 32, 32, 77},
        {"tiled/isometric_grass_and_water.tmx", "", 25, 25, 0},
        {"tiled/mapobject.tmx", "", 100, 80, 0},
        {"tiled/infinite-target-map/map.tmx", "walls: [set]", 32, 32, 24},
        {"tiled/title.json", "", 38, 26, 0},
        {"ldtk/Typical_TopDown_example.ldtk", "", 32, 16, 200},
        {"ldtk/Typical_TopDown_example.ldtk", "name: World_Level_1", 16, 16, 90},
        {"ldtk/Typical_TopDown_example.ldtk", "name: World_Level_2", 16, 16, 73},
        {"ldtk/Entities.ldtk", "", 51, 29, 1069},
        {"ldtk/SeparateLevelFiles.ldtk", "", 15, 15, 18},
        {"ldtk/SeparateLevelFiles.ldtk", "name: World_Level_1", 15, 15, 20},
        {"ldtk/SeparateLevelFiles.ldtk", "name: World_Level_2", 15, 15, 13},
    };
    for (size_t i = 0; i < sizeof maps / sizeof *maps; i++) {
        assert_level(text_of(DATA "%s", maps[i].path), maps[i].options, maps[i].width,
                     maps[i].height);
        assert_int_equal(count_unwalkable(), maps[i].unwalkable);
        assert_int_equal(warning("no-walls")[0] != '\0', maps[i].unwalkable == 0);
    }
    assert_int_not_equal(load(DATA "tiled/test_hexagonal_tile_60x60x30.tmx", ""), GRUE_OK);
    assert_error(DATA, "hexagonal");
}

TEST(door_tiles_are_doors) {
    assert_level(DATA "tiled/perspective_walls.tmx", "", 32, 32);
    int doors = 0;
    for (const char *cell = picture(); *cell; cell++) doors += *cell == '+';
    assert_int_equal(doors, 35);
}

TEST(an_export_to_json_reads_like_its_original) {
    const char *options = "walls: [Fringe], objects: {start: thief, rest: sentry}";
    assert_level(DATA "tiled/island.tmx", options, 58, 47);
    assert_true(count_unwalkable() > 0);
    char original[4096];
    (void)snprintf(original, sizeof original, "%s%s", picture(), content("actors"));
    assert_level(DATA "tiled/island.tmj", options, 58, 47);
    assert_string_equal(text_of("%s%s", picture(), content("actors")), original);
}

TEST(entities_stand_on_floor) {
    assert_level(DATA "ldtk/Entities.ldtk", "objects: {PlayerStart: thief, Enemy: sentry}", 51, 29);
    const grue_node *actors = grue_node_get(grue_pack_root(loaded_pack()), "actors");
    assert_true(grue_node_count(actors) > 1);
    for (int32_t i = 0; i < grue_node_count(actors); i++) {
        const grue_node *at = grue_node_get(grue_node_item(actors, i), "at");
        double place[2];
        for (int j = 0; j < 2; j++) {
            const char *text = grue_node_text(grue_node_item(at, j));
            assert_true(grue_parse_number(text, strlen(text), &place[j]));
        }
        assert_false(terrain_at((int)place[0], (int)place[1])->solid);
    }
    assert_string_equal(content("actors.sentry#1.route"), "sentry#1_route");
}

int main(void) {
    FILE *index = fopen(DATA "maps.md", "r");
    if (!index) {
        puts("skipped: the sample maps in " DATA " are absent");
        return TEST_SKIPPED;
    }
    (void)fclose(index);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_query_starts_and_ends_on_floor),
        cmocka_unit_test(sizes_and_walls_match),
        cmocka_unit_test(door_tiles_are_doors),
        cmocka_unit_test(an_export_to_json_reads_like_its_original),
        cmocka_unit_test(entities_stand_on_floor),
    };
    return cmocka_run_group_tests(tests, NULL, unload);
}
