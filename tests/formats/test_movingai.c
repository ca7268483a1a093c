#include "fixture.h"

#include <string.h>

#define HEAD "type octile\nheight 2\nwidth 4\nmap\n"

TEST(each_character_has_its_terrain) {
    load_text("a.map", HEAD ".GS@\nOTW.\n", "");
    assert_string_equal(picture(), "...#/##~.");
    assert_int_equal(diagnostic_count(), 0);
}

TEST(files_read_alike_however_they_were_saved) {
    const char *const forms[] = {
        "\xEF\xBB\xBFtype octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.@..\r\n...@\r\n\r\n",
        "type octile\rheight 2\rwidth 4\rmap\r.@..\r...@",
        "\nType Octile \nWIDTH\t4\nheight  2\n\nmap \n.@..  \n...@\t\n",
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        load_text("A.MAP", forms[i], "");
        assert_string_equal(picture(), ".#../...#");
    }
}

TEST(the_legend_can_redefine_a_character) {
    load_text("a.map", HEAD ".TS+\n@W..\n", "legend: {T: {hiding: true}, +: {door: true}}");
    assert_string_equal(picture(), ".h.+/#~..");
}

TEST(malformed_maps_name_the_place_and_cause) {
    const char *const cases[][3] = {
        {"", "a.map:1:1", "empty"},
        {"type hex\n", "a.map:1:6", "'hex' cannot be simulated"},
        {"type octile\nheight two\n", "a.map:2:8", "not 'two'"},
        {"height 0\n", "a.map:1:8", "above 0"},
        {"height 1\nheight 2\n", "a.map:2:8", "twice"},
        {"height 1\nmap\n.\n", "a.map:2:1", "no width"},
        {"height 1\nwidth 1\n", "a.map:2:1", "ends before"},
        {"....\n", "a.map:1:1", "header"},
        {HEAD "....\n..x.\n", "a.map:6:3", "unknown terrain 'x'"},
        {HEAD "....\n.\xC3\xA9..\n", "a.map:6:2", "no terrain"},
        {HEAD "...\n....\n", "a.map:5:4", "has 3 cells"},
        {HEAD ".....\n....\n", "a.map:5:5", "has 5 cells"},
        {HEAD "....\n", "a.map:5:1", "ends after 1 rows"},
        {HEAD "....\n....\n....\n", "a.map:7:1", "more rows"},
        {"height 2\nwidth 99999999999\nmap\n", "a.map:2:7", "8192"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        refuse_text("a.map", cases[i][0], "", cases[i][1], cases[i][2]);
}

TEST(fields_that_do_not_apply_are_errors) {
    const char *const options[] = {"walls: [Rocks]", "name: One", "objects: {Start: thief}"};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        refuse_text("a.map", HEAD "....\n....\n", options[i], "main.yaml:4:", "does not apply");
        assert_int_not_equal(load(NULL, options[i]), GRUE_OK);
        assert_error("main.yaml:4:", "only to a level read from a file");
    }
}

/* ---- Queries ---- */

static grue_status read_scen(const char *path, const grue_level *level, grue_scen *scen) {
    grue_scen_def def;
    grue_scen_defaults(&def, sizeof def);
    def.path = path;
    def.level = level;
    def.files = fixture_files();
    def.allocator = fixture_allocator();
    return grue_scen_read(&def, scen, sizeof *scen);
}

static void assert_two_queries(void) {
    grue_scen scen;
    assert_int_equal(read_scen("a.scen", &(grue_level){9, 8}, &scen), GRUE_OK);
    assert_int_equal(scen.count, 2);
    const grue_scen_query *q = &scen.queries[1];
    const int got[] = {q->bucket, q->start_x, q->start_y, q->goal_x, q->goal_y, q->line};
    assert_memory_equal(got, ((int[]){3, 8, 7, 5, 6, 4}), sizeof got);
    assert_near(q->length, 3.41, 1e-12);
    grue_scen_free(&scen);
}

TEST(both_dialects_read_alike) {
    const char *const forms[] = {
        "version 1\n0\tmy maps/a.map\t9\t8\t0\t0\t1\t0\t1\n\n3\ta.map\t9\t8\t8\t7\t5\t6\t3.41\n",
        "\xEF\xBB\xBFversion 1.0\r\n0 a 9 8 0 0 1 0 1.00\r\n \r\n3  a 9 8 8 7 5 6 3.41 ",
    };
    for (size_t i = 0; i < 2; i++) {
        put_file("a.scen", forms[i]);
        assert_two_queries();
    }
    for (size_t big = 0; big < 2; big++) {
        char wide[256] = {big ? '\xFE' : '\xFF', big ? '\xFF' : '\xFE'};
        for (size_t i = 0; forms[0][i]; i++) wide[2 + 2 * i + big] = forms[0][i];
        put_bytes("a.scen", wide, 2 + 2 * strlen(forms[0]));
        assert_two_queries();
    }
}

TEST(malformed_queries_name_the_place_and_cause) {
    const char *const cases[][2] = {
        {"\n", "a.scen:1:1: the file is empty"},
        {"version 2\n", "a.scen:1:9: unknown version '2'"},
        {"version 1\n0 a 9 8 0 0 1\n", "a.scen:2:1: a query has 9 fields"},
        {"x a 9 8 0 0 1 0 1\n", "a.scen:1:1: the bucket"},
        {"0 \xC3\xA9 9 8 -1 0 1 0 1\n", "a.scen:1:9: the start x must be"},
        {"0 a 9 8 0 0 1 8 1\n", "a.scen:1:15: goal y 8 is outside"},
        {"0 a 9 8 0 0 1 0 1,5\n", "a.scen:1:17: the length must be"},
        {"0 a 8 9 0 0 1 0 1\n", "a.scen:1:5: this query is for a map of 8 x 9"},
    };
    grue_scen scen;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        put_file("a.scen", cases[i][0]);
        assert_int_equal(read_scen("a.scen", &(grue_level){9, 8}, &scen), GRUE_ERROR_CONTENT);
        assert_holds(scen.error, cases[i][1]);
        assert_null(scen.queries);
    }
    assert_int_equal(read_scen("absent.scen", NULL, &scen), GRUE_ERROR_FILE);
    assert_int_equal(read_scen(NULL, NULL, &scen), GRUE_ERROR_ARGUMENT);
    put_file("a.scen", "0 a 9 8 0 0 1 0 1\n");
    for (int n = 1; n <= 2; n++) {
        fail_allocation(n);
        assert_int_equal(read_scen("a.scen", NULL, &scen), GRUE_ERROR_MEMORY);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_character_has_its_terrain),
        cmocka_unit_test(files_read_alike_however_they_were_saved),
        cmocka_unit_test(the_legend_can_redefine_a_character),
        cmocka_unit_test(malformed_maps_name_the_place_and_cause),
        cmocka_unit_test(fields_that_do_not_apply_are_errors),
        cmocka_unit_test(both_dialects_read_alike),
        cmocka_unit_test_teardown(malformed_queries_name_the_place_and_cause, unload),
    };
    return cmocka_run_group_tests(tests, NULL, unload);
}
