#include "fixture.h"

#define DEFS                                                                                       \
    "'defs':{'layers':[{'uid':1,'intGridValues':[{'value':4,'identifier':'Door'},{'value':1,'"     \
    "identifier':'Walls'},{'value':2,'identifier':'water'},{'value':3,'identifier':'ice','"        \
    "groupUid':5}],'intGridValuesGroups':[{'uid':5,'identifier':'Cold'}]}],'entities':[{'"         \
    "fieldDefs':[{'uid':9,'editorDisplayMode':'PointPathLoop'}]}]}"
#define PROJECT(more) "{'jsonVersion':'1.5.3','defaultGridSize':10," DEFS ",\n" more "}"
#define LEVEL(name, layers)                                                                        \
    "{'identifier':'" name "','pxWid':40,'pxHei':20,'layerInstances':[" layers "]}"
#define ONE_LEVEL(layers) PROJECT("'levels':[" LEVEL("One", layers) "]")
#define LAYER(name, type, grid, more)                                                              \
    "{'__identifier':'" name "','__type':'" type "','__gridSize':" #grid "," more "}"
#define GRID(name, csv)                                                                            \
    LAYER(name, "IntGrid", 10, "'layerDefUid':1,'__cWid':4,'__cHei':2,'intGridCsv':[" csv "]")
#define ENTITIES(list) LAYER("Things", "Entities", 10, "'entityInstances':[" list "]")
#define FIELD(name, type, value)                                                                   \
    "{'__identifier':'" name "','__type':'" type "','__value':" value "}"

TEST(walls_come_from_values_layers_and_the_content) {
    const char *map = ONE_LEVEL(GRID("Ground", "1,2,3,4,\n0,7,0,1"));
    load_text("a.ldtk", map, "");
    assert_string_equal(picture(), "#..+/...#");
    assert_int_equal(diagnostic_count(), 0);
    load_text("a.json", map, "walls: [Water]");
    assert_string_equal(picture(), "##.+/...#");
    load_text("a.ldtk", map, "walls: [Cold], legend: {water: {pit: true}}");
    assert_string_equal(picture(), "#~#+/...#");
    load_text("a.ldtk", map, "walls: [Ground/ice]");
    assert_string_equal(picture(), "#.#+/...#");
    refuse_text("a.ldtk", map, "walls: [lava]", "main.yaml:4:9",
                "Ground, Ground/Door, Ground/Walls");
    load_text("a.ldtk", ONE_LEVEL(GRID("Collisions", "1,2,3,4,0,7,0,1")), "");
    assert_string_equal(picture(), "###+/.#.#");
    load_text("a.ldtk", ONE_LEVEL(GRID("Ground", "0,2,0,0,0,0,0,0")), "");
    assert_holds(warning("no-walls"), "Ground/water");
}

TEST(layers_keep_their_own_grids_and_offsets) {
    const char *map = ONE_LEVEL(
        LAYER("Solid", "IntGrid", 20, "'__cWid':2,'__cHei':1,'intGridCsv':[0,1]") "," LAYER(
            "Collision", "Tiles", 10,
            "'__pxTotalOffsetY':10,'gridTiles':[{'px':[0,0]}]") "," LAYER("Walls", "AutoLayer", 10,
                                                                          "'autoLayerTiles':[{'px':"
                                                                          "[10,0]}]"));
    load_text("a.ldtk", map, "");
    assert_string_equal(picture(), "..##/#.##");
    load_text("a.ldtk", map, "walls: Walls");
    assert_string_equal(picture(), ".###/#.##");
}

TEST(a_level_is_chosen_by_name_from_any_world_or_file) {
    put_file("game/far.ldtkl", LEVEL("Far", GRID("G", "0,0,1,0,0,0,0,0")));
    const char *map = PROJECT("'levels':[],'worlds':[{'identifier':'Up','levels':[" LEVEL(
        "Hall",
        GRID(
            "G",
            "1,0,0,0,0,0,0,0")) "]},"
                                "{'identifier':'Down','levels':[" LEVEL(
                                    "Hall",
                                    GRID(
                                        "G",
                                        "0,1,0,0,0,0,0,0")) ","
                                                            "{'identifier':'Far','iid':'f-1','"
                                                            "layerInstances':null,'externalRelPath'"
                                                            ":'game/far.ldtkl'}]}]");
    const char *const cases[][2] = {{"", "#.../...."},
                                    {"name: Down/Hall", ".#../...."},
                                    {"name: far", "..#./...."},
                                    {"name: f-1", "..#./...."}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        load_text("game.ldtk", map, cases[i][0]);
        assert_string_equal(picture(), cases[i][1]);
    }
    refuse_text("game.ldtk", map, "name: Attic", "main.yaml:4:7", "Up/Hall, Down/Hall, Down/Far");
    refuse_text("game.ldtk", map, "name: Hall", "main.yaml:4:7", "one of: Up/Hall, Down/Hall");
    assert_int_not_equal(load("game/far.ldtkl", ""), GRUE_OK);
    assert_error("game/far.ldtkl:1:1", "level.name set to 'Far'");
}

static const char SCENE[] =
    ONE_LEVEL(GRID("G", "1,0,0,4,0,0,0,0") "," ENTITIES(
        "{'__identifier':'Sentry','iid':'s','px':[15,20],'__pivot':[0.5,1],'width':30,'height':30,'"
        "fieldInstances':[" FIELD("Name", "String", "'gus'") "," FIELD("hp", "Int", "null") "," FIELD("loot", "Array<Int>", "[1]") "," FIELD(
            "patrol", "Array<Point>",
            "[{'cx':3,'cy':1},null,{'cx':2,'cy':0}]") "]},"
                                                      "{'__identifier':'PlayerStart','"
                                                      "px':[20,0],'fieldInstances':"
                                                      "[" FIELD("player", "Bool", "true") "," FIELD("master", "EntityRef", "{'entityIid':'s'}") "," FIELD(
                                                          "stats", "Point",
                                                          "{'cx':1,'cy':0}") "," FIELD("patrol",
                                                                                       "Array<"
                                                                                       "Point>",
                                                                                       "[]") "]},"
                                                                                             "{'__"
                                                                                             "ident"
                                                                                             "ifier"
                                                                                             "':'"
                                                                                             "Route"
                                                                                             "','"
                                                                                             "px':["
                                                                                             "0,10]"
                                                                                             ",'"
                                                                                             "field"
                                                                                             "Insta"
                                                                                             "nces'"
                                                                                             ":["
                                                                                             "{'__"
                                                                                             "ident"
                                                                                             "ifier"
                                                                                             "':'"
                                                                                             "stops"
                                                                                             "','__"
                                                                                             "type'"
                                                                                             ":'"
                                                                                             "Array"
                                                                                             "<Poin"
                                                                                             "t>','"
                                                                                             "defUi"
                                                                                             "d':9,"
                                                                                             "'__"
                                                                                             "value"
                                                                                             "':["
                                                                                             "{'cx'"
                                                                                             ":0,'"
                                                                                             "cy':"
                                                                                             "1},{'"
                                                                                             "cx'"
                                                                                             ":1,'"
                                                                                             "cy':"
                                                                                             "1}]}]"
                                                                                             "},"
                                                                                             "{'__"
                                                                                             "ident"
                                                                                             "ifier"
                                                                                             "':'"
                                                                                             "Path'"
                                                                                             ",'px'"
                                                                                             ":[0,"
                                                                                             "10],'"
                                                                                             "field"
                                                                                             "Insta"
                                                                                             "nces'"
                                                                                             ":"
                                                                                             "[" FIELD("Mode", "LocalEnum.Mode", "'Loop'") "," FIELD(
                                                                                                 "s"
                                                                                                 "t"
                                                                                                 "o"
                                                                                                 "p"
                                                                                                 "s",
                                                                                                 "A"
                                                                                                 "r"
                                                                                                 "r"
                                                                                                 "a"
                                                                                                 "y"
                                                                                                 "<"
                                                                                                 "P"
                                                                                                 "o"
                                                                                                 "i"
                                                                                                 "n"
                                                                                                 "t"
                                                                                                 ">",
                                                                                                 "["
                                                                                                 "{"
                                                                                                 "'"
                                                                                                 "c"
                                                                                                 "x"
                                                                                                 "'"
                                                                                                 ":"
                                                                                                 "2"
                                                                                                 ","
                                                                                                 "'"
                                                                                                 "c"
                                                                                                 "y"
                                                                                                 "'"
                                                                                                 ":"
                                                                                                 "1"
                                                                                                 "}"
                                                                                                 "]") "]},"
                                                                                                      "{'__"
                                                                                                      "identifier':"
                                                                                                      "'Region','"
                                                                                                      "px':[20,10],"
                                                                                                      "'__pivot':["
                                                                                                      "0.5,0.5],'"
                                                                                                      "width':20,'"
                                                                                                      "height':20},"
                                                                                                      "{'__"
                                                                                                      "identifier':"
                                                                                                      "'Chest','px'"
                                                                                                      ":[0,0]}"));

TEST(entities_become_content) {
    load_text("a.ldtk", SCENE, "objects: {PlayerStart: thief}");
    assert_string_equal(content("actors.gus"),
                        "{creature: sentry, at: [1.5, 1.5], route: gus_route}");
    assert_string_equal(
        content("actors.thief#1"),
        "{creature: thief, at: [2.5, 0.5], player: true, master: gus, stats: [1.5, 0.5]}");
    assert_string_equal(content("routes.gus_route"),
                        "{points: [[1.5, 1.5], [3.5, 1.5], [2.5, 0.5]], mode: back_and_forth}");
    assert_string_equal(content("routes.route#1"),
                        "{points: [[0.5, 1.5], [1.5, 1.5]], mode: loop}");
    assert_string_equal(content("routes.route#2.mode"), "loop");
    assert_string_equal(content("regions"), "{region#1: {area: {from: [1, 0], to: [3, 2]}}}");
    assert_holds(warning("skipped-objects"), ": 1 Chest");
    assert_holds(warning("unused-property"), ": loot");
}

TEST(malformed_projects_name_the_place_and_cause) {
    const char *const cases[][3] = {
        {PROJECT("'levels':[]"), "1:1", "no levels"},
        {PROJECT("'levels':[{}]"), "2:11", "'layerInstances' is missing"},
        {PROJECT("'levels':[{'externalRelPath':'gone.ldtkl'}]"), "2:30", "gone.ldtkl"},
        {PROJECT("'levels':[{'pxWid':900000,'pxHei':9,'layerInstances':[]}]"), "2:11", "8192"},
        {ONE_LEVEL(GRID("G", "\n1,0.5")), "3:3", "'0.5'"},
        {ONE_LEVEL(GRID("G", "1")), "2:177", "too few for 4 x 2"},
        {ONE_LEVEL("\n" LAYER("G", "IntGrid", 10, "'intGrid':[]")), "3:1", "older than 0.8"},
        {ONE_LEVEL("\n" LAYER("G", "Sky", 10, "'a':1")), "3:1", "'Sky'"},
        {ONE_LEVEL("\n" LAYER("G", "Tiles", 0, "'a':1")), "3:51", "'__gridSize' must be"},
        {ONE_LEVEL(LAYER("Walls", "Tiles", 10, "'gridTiles':[\n{'px' 1}]")), "3:7", "invalid JSON"},
        {ONE_LEVEL(ENTITIES("\n{'px':[1]}")), "3:7", "two numbers"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        refuse_text("a.ldtk", cases[i][0], "", text_of("a.ldtk:%s:", cases[i][1]), cases[i][2]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walls_come_from_values_layers_and_the_content),
        cmocka_unit_test(layers_keep_their_own_grids_and_offsets),
        cmocka_unit_test(a_level_is_chosen_by_name_from_any_world_or_file),
        cmocka_unit_test(entities_become_content),
        cmocka_unit_test(malformed_projects_name_the_place_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, unload);
}
