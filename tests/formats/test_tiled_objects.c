#include "fixture.h"
#include "tiled.h"

#include <locale.h>

#define SCENE(objects) TMX(8, 8, OBJECTS("Things", objects))

TEST(objects_become_actors_routes_lamps_regions_and_marks) {
    const char *const maps[] = {
        SCENE("<object name='gus' class='Sentry' x='15' y='25' rotation='270'><properties>"
              "<property name='route' type='object' value='7'/><property name='HP' value='2.5'/>"
              "<property name='master' type='object' value='0'/><property name='player' value=''/>"
              "<property name='stats' type='class'>" PROPERTIES(PROPERTY(
                  "luck",
                  "3")) "</property>"
                        "</properties><point/></object>"
                        "<object id='7' x='10' y='10'><polygon points='0,0 20,0 20,15'/></object>"
                        "<object name='wall walk' x='0' y='0' rotation='90'><polyline points='0,0 "
                        "20,-10'/></object>"
                        "<object type='Light' x='10' y='10' width='40' "
                        "height='40'><ellipse/></object>"
                        "<object type='region' name='yard' x='10' y='20' width='30' height='40'/>"
                        "<object type='mark' x='5' y='5' rotation='45'>" PROPERTIES(
                            PROPERTY("kind", "bed")) "</object>"),
        TMJ(8, 8,
            "'layers':[{'type':'objectgroup','objects':["
            "{'name':'gus','type':'Sentry','x':15,'y':25,'rotation':-90,'point':true,'properties':["
            "{'name':'route','type':'object','value':7},{'name':'hp','type':'float','value':2.5},"
            "{'name':'stats','type':'class','value':{'luck':3}}]},"
            "{'id':7,'x':10,'y':10,'polygon':[{'x':0,'y':0},{'x':20,'y':0},{'x':20,'y':15}]},"
            "{'name':'wall walk','rotation':90,'polyline':[{'x':0,'y':0},{'x':20,'y':-10}]},"
            "{'type':'lamp','x':10,'y':10,'width':40,'height':40,'ellipse':true},"
            "{'type':'mark','x':5,'y':5,'rotation':45,'properties':{'kind':'bed'}}]},"
            "{'type':'objectgroup','name':'Regions','offsetx':10,'objects':[{'name':'yard','y':20,'"
            "width':30,'height':40}]}]"),
    };
    for (int i = 0; i < 2; i++) {
        load_text(i ? "a.tmj" : "a.tmx", maps[i], "");
        assert_string_equal(content("actors"), "{gus: {creature: sentry, at: [1.5, 2.5], route: "
                                               "route#1, hp: 2.5, stats: {luck: 3}, facing: -90}}");
        assert_string_equal(content("routes"),
                            "{route#1: {points: [[1, 1], [3, 1], [3, 2.5]], mode: loop}, wall "
                            "walk: {points: [[0, 0], [1, 2]], mode: back_and_forth}}");
        assert_string_equal(content("lamps"), "{lamp#1: {at: [3, 3], radius: 2}}");
        assert_string_equal(content("regions"), "{yard: {area: {from: [1, 2], to: [4, 6]}}}");
        assert_string_equal(content("marks"), "{mark#1: {at: [0.5, 0.5], kind: bed, facing: 45}}");
        assert_int_equal(diagnostic_count(), 1); /* no walls */
    }
    grue_source source = grue_node_source(grue_node_get(grue_pack_root(loaded_pack()), "lamps"));
    assert_string_equal(source.file, "a.tmj");
    assert_int_equal(source.line, 2);
}

TEST(positions_follow_the_cell_size_and_the_anchor) {
    const char *map =
        TMX(8, 8,
            "<tileset firstgid='1'><tile id='0' type='sentry'>" PROPERTIES(PROPERTY(
                "hp",
                "4")) "</tile></tileset>"
                      "<tileset firstgid='2' objectalignment='center'/>" OBJECTS(
                          "O", "<object gid='2147483649' x='20' y='40' width='20' height='10'/>"
                               "<object gid='2' type='thief' x='20' y='40' width='20' height='10'/>"
                               "<object gid='1' x='20' y='40' rotation='90'/>"));
    load_text("a.tmx", map, "");
    assert_string_equal(content("actors.sentry#1"), "{creature: sentry, at: [3, 3.5], hp: 4}");
    assert_string_equal(content("actors.thief#1.at"), "[2, 4]");
    assert_string_equal(content("actors.sentry#2.at"), "[2.5, 4.5]");
    const char *const halves[] = {"cell: 0.5", "cell: 0.5m", "cell: 0.5 m"};
    for (int i = 0; i < 3; i++) {
        load_text("a.tmx", map, halves[i]);
        assert_string_equal(content("actors.sentry#1.at"), "[1.5, 1.75]");
    }
}

TEST(isometric_maps_are_a_square_grid) {
    load_text(
        "a.tmx",
        "<map orientation='isometric' width='3' height='2' tilewidth='64' tileheight='32'>" TILESET(
            "") LAYER("Walls", "0,0,1,0,0,0")
            OBJECTS(
                "O",
                "<object type='thief' x='48' y='16'/><object type='sentry' gid='1' x='64' y='64' "
                "width='64' height='96'/>") "<objectgroup offsetx='32' offsety='16'><object "
                                            "type='thief' x='16' y='16'/></objectgroup></map>",
        "");
    assert_string_equal(picture(), "..#/...");
    assert_string_equal(content("actors.thief#1.at"), "[1.5, 0.5]");
    assert_string_equal(content("actors.sentry#1.at"), "[1.5, 1.5]");
    assert_string_equal(content("actors.thief#2.at"), "[1.5, 0.5]");
}

TEST(templates_lie_beneath_their_objects) {
    put_file("kit/set.tsx", "<tileset><tile id='2' class='sentry'/></tileset>");
    put_file("kit/guard.tx", "<template><tileset firstgid='1' source='set.tsx'/><object "
                             "name='watch' gid='3' width='10' height='10'>" PROPERTIES(PROPERTY(
                                 "hp", "5") PROPERTY("player", "false")) "</object></template>");
    put_file("kit/lamp.tj", "{'type':'template','object':{'type':'lamp','point':true,'properties':["
                            "{'name':'radius','value':6}]}}");
    load_text("a.tmx",
              SCENE("<object template='kit/guard.tx' x='0' y='10'/>"
                    "<object template='kit/guard.tx' type='thief' x='10' y='10'>" PROPERTIES(
                        PROPERTY("hp", "9")) "</object>"
                                             "<object template='kit/lamp.tj' x='30' y='10'/>"),
              "");
    assert_string_equal(content("actors.watch"),
                        "{creature: sentry, at: [0.5, 0.5], hp: 5, player: false}");
    assert_string_equal(content("actors.watch#2"),
                        "{creature: thief, at: [1.5, 0.5], hp: 9, player: false}");
    assert_string_equal(content("lamps"), "{lamp#1: {at: [3, 1], radius: 6}}");
    refuse_text("a.tmx", SCENE("<object template='kit/set.tsx'/>"), "", "kit/set.tsx:1:1",
                "not a Tiled object template");
}

TEST(names_are_distinct_and_written_names_are_kept) {
    load_text("a.tmx",
              SCENE("<object type='thief'/><object type='sentry' name='thief#1'/>"
                    "<object type='Spawn'>" PROPERTIES(PROPERTY(
                        "creature", "THIEF")) "</object>"
                                              "<object type='thief' name='a: &quot;b&quot;'/>"),
              "");
    assert_string_equal(content("actors.thief#1.creature"), "sentry");
    assert_string_equal(content("actors.thief#2.creature"), "thief");
    assert_string_equal(content("actors.thief#3.creature"), "thief");
    assert_string_equal(content("actors.a: \"b\".creature"), "thief");
}

TEST(what_means_nothing_is_skipped_with_one_warning) {
    const char *map = SCENE("<object type='Coin'/><object type='PlayerStart'>" PROPERTIES(
        PROPERTY("skin", "red")
            PROPERTY("hp", "3")) "</object><object type='Coin'/><object/><object type='mark'/>"
                                 "<object type='thief'>" PROPERTIES(
                                     PROPERTY("skin", "red") PROPERTY("hat", "no")) "</object>");
    load_text("a.tmx", map, "");
    assert_holds(warning("skipped-objects"), "2 Coin, 1 PlayerStart, 1 without a class, 1 mark");
    load_text("a.tmx", map, "objects: {playerstart: sentry, Boss: sentry}");
    assert_string_equal(content("actors.sentry#1"), "{creature: sentry, at: [0, 0], hp: 3}");
    assert_holds(warning("skipped-objects"), "2 Coin, 1 without");
    assert_holds(warning("unused-property"), ": skin, hat");
    assert_holds(warning("unknown-class"), "'Boss'");
    refuse_text("a.tmx", TMX(1, 1, LAYER("Walls", "1") OBJECTS("O", "<object type='Coin'/>")),
                "objects: {Coin: theif}", "main.yaml:4:17", "thief");
    refuse_text("a.tmx",
                SCENE("<object type='thief'><properties>\n<property name='route' type='object' "
                      "value='4'/></properties></object>"),
                "", "a.tmx:3:1", "object 4");
}

TEST(an_actor_drawn_as_a_line_walks_it) {
    load_text("a.tmx",
              SCENE("<object name='gus' type='sentry' x='5' y='5'><polyline points='10,0 "
                    "10,20'/></object>"),
              "");
    assert_string_equal(content("actors.gus"),
                        "{creature: sentry, at: [1.5, 0.5], route: gus_route}");
    assert_string_equal(content("routes.gus_route.points"), "[[1.5, 0.5], [1.5, 2.5]]");
}

TEST(shapes_in_a_wall_layer_are_walls) {
    const char *const cases[][2] = {
        {"<object x='9' y='-50' width='22' height='71'/>", ".##./.##./..../...."},
        {"<object x='10' y='11' width='30' height='2'/>", "..../.###/..../...."},
        {"<object x='12' y='0' width='0' height='20'/>", ".#../.#../..../...."},
        {"<object x='20' y='10' width='30' height='10' rotation='90'/>", "..../.#../.#../.#.."},
        {"<object width='40' height='40'><ellipse/></object>", ".##./####/####/.##."},
        {"<object><polygon points='0,0 41,0 0,41'/></object>", "####/###./##../#..."},
        {"<object y='10'><polygon points='0,0 30,0 30,2 0,2'/></object>", "..../###./..../...."},
        {"<object x='5' y='5'><polyline points='0,0 20,0 20,90'/></object>", "###./..#./..#./..#."},
        {"<object><polyline points='1,5 39,24'/></object>", "##../.###/...#/...."},
        {"<object x='-30' y='-30'><polyline points='0,0 900,0'/></object>", "..../..../..../...."},
        {"<object width='10' height='10'>" PROPERTIES(PROPERTY("door", "true")) "</object>",
         "+.../..../..../...."},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        load_text("a.tmx", text_of(TMX(4, 4, OBJECTS("Collision", "%s")), cases[i][0]), "");
        assert_string_equal(picture(), cases[i][1]);
        assert_string_equal(content("routes"), "");
    }
    load_text("a.tmx",
              TMX(2, 1,
                  TILESET(TILE(0, PROPERTY("solid", "true")))
                      OBJECTS("Trees", "<object gid='1' x='10' y='10'/>")),
              "");
    assert_string_equal(picture(), ".#");
}

static double side(const double *a, const double *b, double x, double y) {
    return (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);
}

TEST(a_triangle_covers_the_centres_inside_it) {
    grue_random random = grue_random_stream(7, "triangles");
    for (int round = 0; round < 60; round++) {
        double p[3][2];
        for (int i = 0; i < 6; i++) p[i / 2][i % 2] = floor(grue_random_unit(&random) * 240) - 40;
        if (fabs(side(p[0], p[1], p[2][0], p[2][1])) < 5000) continue; /* thin ones are traced */
        load_text(
            "a.tmx",
            text_of(
                TMX(16, 16,
                    OBJECTS("Walls",
                            "<object><polygon points='%.0f,%.0f %.0f,%.0f %.0f,%.0f'/></object>")),
                p[0][0], p[0][1], p[1][0], p[1][1], p[2][0], p[2][1]),
            "");
        for (int cell = 0; cell < 256; cell++) {
            int x = cell % 16, y = cell / 16;
            double s[3];
            for (int i = 0; i < 3; i++) s[i] = side(p[i], p[(i + 1) % 3], x * 10 + 5, y * 10 + 5);
            if (s[0] * s[1] * s[2] != 0)
                assert_int_equal(terrain_at(x, y)->solid, s[0] * s[1] > 0 && s[1] * s[2] > 0);
        }
    }
}

TEST(a_decimal_comma_changes_nothing) {
    if (!setlocale(LC_ALL, "de_DE.UTF-8") && !setlocale(LC_ALL, "fr_FR.UTF-8")) {
        print_message("skipped: no locale with a decimal comma is installed\n");
        skip();
    }
    assert_string_equal(text_of("%.1f", 0.5), "0,5");
    objects_become_actors_routes_lamps_regions_and_marks(state);
    positions_follow_the_cell_size_and_the_anchor(state);
    assert_non_null(setlocale(LC_ALL, "C"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_become_actors_routes_lamps_regions_and_marks),
        cmocka_unit_test(positions_follow_the_cell_size_and_the_anchor),
        cmocka_unit_test(isometric_maps_are_a_square_grid),
        cmocka_unit_test(templates_lie_beneath_their_objects),
        cmocka_unit_test(names_are_distinct_and_written_names_are_kept),
        cmocka_unit_test(what_means_nothing_is_skipped_with_one_warning),
        cmocka_unit_test(an_actor_drawn_as_a_line_walks_it),
        cmocka_unit_test(shapes_in_a_wall_layer_are_walls),
        cmocka_unit_test(a_triangle_covers_the_centres_inside_it),
        cmocka_unit_test(a_decimal_comma_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, unload);
}
