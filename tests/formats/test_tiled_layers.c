#include "fixture.h"
#include "tiled.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const COMPRESSIONS[] = {"", "gzip", "zlib", "zstd"};
/* 3 x 2 cells: tile 1 under each flip bit in turn, then flip bits alone, then tile 2. */
static const uint8_t WORDS[] = {1, 0, 0, 0x80, 1, 0, 0, 0x40, 1, 0, 0, 0x20,
                                1, 0, 0, 0x10, 0, 0, 0, 0xF0, 2, 0, 0, 0};
#define NUMBERS "2147483649,1073741825,536870913,\r\n268435457,4026531840,2"
#define PITS TILESET(TILE(0, PROPERTY("pit", "true")))
#define JSON_PITS                                                                                  \
    "'tilesets':[{'firstgid':1,'tiles':[{'id':0,'properties':[{'name':'pit','type':'bool','value'" \
    ":true}]}]}],"
#define PACKED(w, h)                                                                               \
    TMX(w, h,                                                                                      \
        "<layer name='Walls'><data encoding='base64' compression='%s'>\n "                         \
        "%s\n</data></layer>" PITS)

TEST(every_encoding_gives_the_same_cells) {
    const char *expected = "~~~/~.#";
    load_text("a.tmx", TMX(3, 2, PITS LAYER("Walls", "\n" NUMBERS "\n")), "");
    assert_string_equal(picture(), expected);
    load_text("a.tmx",
              TMX(3, 2,
                  PITS "<layer name='Walls'><data>\n<tile gid='2147483649'/> <tile gid='1'/>"
                       "<tile gid='1'></tile><tile gid='1'/><tile/><tile gid='2'/></data></layer>"),
              "");
    assert_string_equal(picture(), expected);
    load_text("a.tmj",
              TMJ(3, 2,
                  JSON_PITS "'layers':[{'type':'tilelayer','name':'Walls','data' : [" NUMBERS
                            "]}]"),
              "");
    assert_string_equal(picture(), expected);
    for (int i = 0; i < 4; i++) {
        const char *data = encode(WORDS, sizeof WORDS, COMPRESSIONS[i]);
        load_text("a.tmx", text_of(PACKED(3, 2), COMPRESSIONS[i], data), "");
        assert_string_equal(picture(), expected);
        load_text("a.json",
                  text_of(TMJ(3, 2,
                              JSON_PITS "'layers':[{'type':'tilelayer','name':'Walls','encoding':'"
                                        "base64','compression':'%s','data':'%s'}]"),
                          COMPRESSIONS[i], data),
                  "");
        assert_string_equal(picture(), expected);
        assert_int_equal(diagnostic_count(), 0);
    }
}

TEST(layers_larger_than_a_buffer_decode_whole) {
    static uint8_t words[64 * 64][4];
    grue_random random = grue_random_stream(1, "cells");
    for (int i = 0; i < 64 * 64; i++) words[i][1] = grue_random_next(&random) % 2;
    for (int i = 0; i < 4; i++) {
        const char *data = encode(words, sizeof words, COMPRESSIONS[i]);
        load_text("a.tmx", text_of(PACKED(64, 64), COMPRESSIONS[i], data), "");
        for (int j = 0; j < 64 * 64; j++)
            assert_int_equal(terrain_at(j % 64, j / 64)->solid, words[j][1]);
    }
}

TEST(walls_come_from_names_properties_and_the_content) {
    const char *const names[] = {"collision", "Collisions", "WALLS", " Solid "};
    for (int i = 0; i < 4; i++) {
        load_text("a.tmx", text_of(TMX(2, 1, LAYER("Floor", "1,1") LAYER("%s", "0,1")), names[i]),
                  "");
        assert_string_equal(picture(), ".#");
    }
    load_text("a.tmx",
              TMX(4, 1,
                  TILESET(TILE(0, PROPERTY("solid", "true")) TILE(1, PROPERTY("Collides", "True"))
                              TILE(2, PROPERTY("solid", "false"))) LAYER("Ground", "1,2,3,4")
                      LAYER("Moss", "3,0,0,0")),
              "");
    assert_string_equal(picture(), "##..");
    const char *map =
        TMX(3, 1, LAYER("Rocks", "1,0,0") "<group name='Far'>" LAYER("Trees", "0,1,0") "</group>");
    load_text("a.tmx", map, "walls: rocks");
    assert_string_equal(picture(), "#..");
    load_text("a.tmx", map, "walls: [Rocks, Far/Trees]");
    assert_string_equal(picture(), "##.");
    load_text("a.tmx", map, "walls: [Far]");
    assert_string_equal(picture(), ".#.");
    load_text("a.tmx", map, "");
    assert_holds(warning("no-walls"), "layers: Rocks, Far, Far/Trees");
    refuse_text("a.tmx", map, "walls: [Rocks, Rokcs]", "main.yaml:4:16",
                "layers: Rocks, Far, Far/Trees");
    refuse_text("a.tmx", map, "name: One", "main.yaml:4:7", "does not apply to a Tiled map");
}

TEST(tile_properties_give_terrain) {
    load_text("a.tmx",
              TMX(7, 1,
                  TILESET(TILE(0, PROPERTY("door", "true") PROPERTY("locked", "true")) TILE(
                      1, PROPERTY("door", "true")
                             PROPERTY("open", "true")) TILE(2, PROPERTY("cover", "1.1m"))
                              TILE(3, PROPERTY("opaque", "1") PROPERTY("locked", "true"))
                                  TILE(4, PROPERTY("hiding", "true") PROPERTY("light", "25%"))
                                      TILE(5, PROPERTY("loudness", "2.5") PROPERTY("height", "-0.5")
                                                  PROPERTY("muffle", "3"))
                                          TILE(6, PROPERTY("light", "torch")))
                      LAYER("Floor", "0,2,0,4,6,6,7") LAYER("Things", "0,0,0,0,5,0,0")
                          LAYER("Walls", "1,9,3,0,0,0,0")),
              "");
    assert_string_equal(picture(), "++coh..");
    assert_true(terrain_at(0, 0)->locked && !terrain_at(0, 0)->open && terrain_at(1, 0)->open);
    assert_false(terrain_at(3, 0)->locked);
    assert_near(terrain_at(2, 0)->cover, 1.1, 1e-12);
    assert_near(terrain_at(4, 0)->light, 0.25, 0);
    assert_near(terrain_at(4, 0)->loudness, 2.5, 0);
    assert_near(terrain_at(5, 0)->height, -0.5, 0);
    assert_near(terrain_at(5, 0)->muffle, 3, 0);
    assert_true(terrain_at(5, 0)->light < 0);
    assert_holds(warning("unused-property"), "'torch'");
}

TEST(bridges_cover_pits_and_walls_cover_both) {
    load_text("a.tmx",
              TMX(4, 1,
                  TILESET(TILE(0, PROPERTY("pit", "true"))
                              TILE(1, PROPERTY("pit", "false")) "<tile id='2' type='Reeds'/>")
                      LAYER("Walls", "0,0,9,0") LAYER("River", "1,1,1,3")
                          LAYER("Bridge", "0,2,2,0")),
              "legend: {reeds: {hiding: true}}");
    assert_string_equal(picture(), "~.#h");
}

TEST(tilesets_may_be_in_files_of_any_kind) {
    put_file("maps/sets/one.tsx", "<tileset>" TILE(1, PROPERTY("solid", "true")) "</tileset>");
    put_file("maps/two.tsj",
             "{'type':'tileset','tiles':[{'id':0,'properties':[{'name':'pit','value':true}]}]}");
    put_file("maps/old.json",
             "{'tiles':{'0':{'image':'a.png'}},'tileproperties':{'1':{'door':true}}}");
    load_text(
        "maps/a.tmx",
        TMX(6, 1,
            "<tileset firstgid='5' source='old.json'/><tileset firstgid='1' source='sets/one.tsx'/>"
            "<tileset firstgid='3' source='two.tsj'/>" LAYER("Ground", "1,2,3,4,5,6")),
        "");
    assert_string_equal(picture(), ".#~..+");
    refuse_text("maps/a.tmx", TMX(1, 1, " <tileset firstgid='1' source='absent.tsx'/>"), "",
                "maps/a.tmx:2:2", "absent.tsx");
    refuse_text("maps/a.tmx", TMX(1, 1, "<tileset firstgid='1' source='a.tmx'/>"), "",
                "maps/a.tmx:1:1", "not a Tiled tileset");
}

TEST(groups_add_up_their_offsets) {
    load_text("a.tmx",
              TMX(3, 2,
                  "<group name='Walls' offsetx='20'><group offsetx='-10' offsety='10'>" LAYER(
                      "A", "1,0,1,0,0,0") "</group>" LAYER("B", "1,0,0,0,0,0") "</group>"),
              "");
    assert_string_equal(picture(), "..#/.#.");
    assert_holds(warning("outside-map"), "off the map");
}

TEST(infinite_maps_start_at_their_first_chunk) {
    const char *const maps[] = {
        TMX_WITH("infinite='1' width='9' height='9'",
                 "<layer name='Empty'><data encoding='csv'>\n</data></layer><layer "
                 "name='Walls'><data encoding='csv'>"
                 "<chunk x='0' y='0' width='2' height='1'>0,1</chunk>\n"
                 "<chunk x='-2' y='-1' width='2' height='1'>1,0</chunk></data></layer>" OBJECTS(
                     "O", "<object type='thief' x='-5' y='5'/>")),
        TMJ(9, 9,
            "'infinite':true,'layers':[{'type':'tilelayer','chunks':[]},{'type':'tilelayer','name':"
            "'Walls','encoding':'base64','chunks':["
            "{'x':0,'y':0,'width':2,'height':1,'data':'AAAAAAEAAAA='},"
            "{'x':-2,'y':-1,'width':2,'height':1,'data':'AQAAAAAAAAA='}]},{'type':'imagelayer'},"
            "{'type':'objectgroup','objects':[{'type':'thief','x':-5,'y':5}]}]"),
    };
    for (int i = 0; i < 2; i++) {
        load_text(i ? "a.tmj" : "a.tmx", maps[i], "");
        assert_string_equal(picture(), "#.../...#");
        assert_string_equal(content("actors.thief#1.at"), "[1.5, 1.5]");
    }
}

TEST(malformed_maps_name_the_place_and_cause) {
    const char *const cases[][3] = {
        {" \n", "1:1", "empty"},
        {"\n<map>\n<layer></map>", "3:10", "mismatched tag"},
        {"<map>\n<layer>", "2:8", "before <layer> is closed"},
        {"<tileset/>", "1:1", "a Tiled tileset, not a map"},
        {"[1]", "1:1", "neither"},
        {TMX_WITH("orientation='hexagonal'", ""), "1:1", "hexagonal maps cannot be simulated"},
        {TMJ(1, 1, "'orientation': 'staggered'"), "2:16", "staggered maps cannot be simulated"},
        {TMX_WITH("width='1'", ""), "1:1", "'height' is missing"},
        {TMX(0, 1, ""), "1:1", "'width' must be a whole number"},
        {TMX(2, 2, LAYER("A", "1,1,\n1,x")), "3:3", "'x'"},
        {TMX(2, 1, LAYER("A", "\n1,4294967296")), "3:3", "'4294967296'"},
        {TMX(2, 1, LAYER("A", "\n1,,1")), "3:3", "no number"},
        {TMX(2, 1, LAYER("A", "1")), "2:1", "1 cells, too few for 2 x 1"},
        {TMX(2, 1, LAYER("A", "1,1,1")), "2:1", "more cells than"},
        {TMX(1, 1, "<layer><data>\n<tile gid='-1'/></data></layer>"), "3:1", "'-1' is not a tile"},
        {TMX(1, 1, "<layer><data encoding='hex'/></layer>"), "2:8", "'hex'"},
        {TMX(1, 1, "<layer><data encoding='base64' compression='lz4'/></layer>"), "2:1", "'lz4'"},
        {TMX(1, 1, "<layer><data encoding='base64'>\nAA*AAA==</data></layer>"), "3:3", "base64"},
        {TMX(1, 1, "<layer><data encoding='base64'>AAAAAAA=</data></layer>"), "2:1",
         "part of a cell"},
        {TMX(1, 1, OBJECTS("O", "\n<object x='1,5'/>")), "3:1", "not '1,5'"},
        {TMX(1, 1, OBJECTS("O", "\n<object x='1e99'/>")), "3:1", "too large"},
        {TMX(1, 1, OBJECTS("O", "<object>\n<polygon points='0,0 5'/></object>")), "3:1", "not '5'"},
        {TMJ(1, 1, "'layers': [],\n"), "3:1", "invalid JSON"},
        {TMJ(1, 1, "'width': 2"), "2:7", "duplicate"},
        {TMJ(1, 1, "'layers': 3"), "2:11", "must be a list"},
        {TMJ(1, 1, "'\xC3\xA9\\'': 1, 'layers': [3]"), "2:22", "expected an object"},
        {TMJ(1, 1, "'layers': [{'type': 'sky'}]"), "2:12", "'sky'"},
        {TMJ(2, 1, "'layers': [{'type': 'tilelayer', 'data': [1,\n -1]}]"), "3:2", "'-1'"},
        {"{'data': [1,\n2", "1:10", "ends before"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        refuse_text("a.json", cases[i][0], "", text_of("a.json:%s:", cases[i][1]), cases[i][2]);
    for (int i = 1; i < 4; i++) {
        const char *data = encode(WORDS, sizeof WORDS, COMPRESSIONS[i]);
        refuse_text("a.tmx", text_of(PACKED(3, 2), COMPRESSIONS[i], text_of("%.20s", data)), "",
                    "a.tmx:2:1", "cut short");
        refuse_text("a.tmx", text_of(PACKED(3, 2), COMPRESSIONS[i], data + 4), "", "a.tmx:2:1",
                    "damaged");
    }
}

static void refuse_cheaply(const char *text, const char *cause) {
    refuse_text("a.tmx", text, "", "a.tmx:", cause);
    assert_true(largest_allocation() < 1 << 20);
}

TEST(bombs_are_refused_before_they_expand) {
    refuse_cheaply(TMX(8193, 8192, ""), "8192");
    refuse_cheaply(TMX_WITH("infinite='1' width='1' height='1'",
                            "<layer><data><chunk x='-900000' y='0' width='1' height='1'/>"
                            "<chunk x='0' y='900000' width='1' height='1'/></data></layer>"),
                   "8192");
    refuse_cheaply(TMX(1, 1, "<layer width='1000000' height='1000000'/>"), "cells in all");
    refuse_cheaply("<!DOCTYPE map [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;&a;'>]><map>&b;</map>",
                   "DOCTYPE");
    char deep[400] = {0};
    memset(deep, '[', 100);
    refuse_cheaply(deep, "nest deeper");
    for (size_t i = 0; i < 300; i++) deep[i] = "<a>"[i % 3];
    refuse_cheaply(deep, "nest deeper");
    void *zeros = calloc(8, 1 << 20);
    for (int i = 1; i < 4; i++)
        refuse_cheaply(
            text_of(PACKED(3, 2), COMPRESSIONS[i], encode(zeros, 8 << 20, COMPRESSIONS[i])),
            "more cells than");
    free(zeros);
}

TEST(each_limit_is_enforced) {
    enum { SIZE = 3200000 };
    char *many = calloc(1, SIZE + 1);
    for (size_t i = 0; i < SIZE; i++) many[i] = i ? ",0"[i % 2] : '[';
    refuse_text("a.tmj", many, "", "a.tmj:1:", "limit of 1000000 values");
    memset(many, 'x', SIZE);
    many[0] = '<';
    refuse_text("a.tmx", many, "", "a.tmx:1:1", "tag passes the limit");
    (void)snprintf(many, SIZE, "<template><object type='thief' name='%0900000d'/></template>", 0);
    put_file("long.tx", many);
    free(many);
    const char *objects = "";
    for (int i = 0; i < 100; i++) objects = text_of("%s<object template='long.tx'/>", objects);
    refuse_text("a.tmx", text_of(TMX(1, 1, OBJECTS("O", "%s")), objects), "",
                "a.tmx:2:", "cells in all");
    objects = "";
    for (int i = 0; i < 300; i++)
        objects = text_of(
            "%s<object width='9' height='9'>" PROPERTIES(PROPERTY("cover", "1.%03d")) "</object>",
            objects, i);
    refuse_text("a.tmx", text_of(TMX(1, 1, OBJECTS("O", "%s")), objects), "",
                "a.tmx:2:", "254 terrains");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(layers_larger_than_a_buffer_decode_whole),
        cmocka_unit_test(walls_come_from_names_properties_and_the_content),
        cmocka_unit_test(tile_properties_give_terrain),
        cmocka_unit_test(bridges_cover_pits_and_walls_cover_both),
        cmocka_unit_test(tilesets_may_be_in_files_of_any_kind),
        cmocka_unit_test(groups_add_up_their_offsets),
        cmocka_unit_test(infinite_maps_start_at_their_first_chunk),
        cmocka_unit_test(malformed_maps_name_the_place_and_cause),
        cmocka_unit_test(bombs_are_refused_before_they_expand),
        cmocka_unit_test(each_limit_is_enforced),
    };
    return cmocka_run_group_tests(tests, NULL, unload);
}
