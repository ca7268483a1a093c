/* Maps with the core's own sections. */
#include "fixture.h"
#include "tiled.h"

static const char KEEP[] = TMX(
    4, 2,
    LAYER("Walls", "0,0,0,1,0,0,0,1") OBJECTS(
        "Things",
        "<object name='gus' type='Sentry' x='5' y='5' rotation='90'>" PROPERTIES(
            PROPERTY("hp", "7") PROPERTY("skin", "red") PROPERTY(
                "route",
                "beat")) "</object>"
                         "<object name='ida' type='Sentry' x='15' y='5'><polygon points='0,0 10,0 "
                         "10,10'/></object>"
                         "<object type='Sentry' x='15' y='15'/>"
                         "<object name='beat' x='5' y='5'><polyline points='0,0 20,10'/></object>"
                         "<object type='lamp' x='25' y='5'>" PROPERTIES(
                             PROPERTY("radius", "3") PROPERTY(
                                 "lit", "false")) "</object>"
                                                  "<object type='region' name='hall' width='30' "
                                                  "height='20'/>"
                                                  "<object type='mark' x='25' y='15'>" PROPERTIES(
                                                      PROPERTY("kind", "alarm")) "</object>"));

static grue_schema *schema;

static grue_pack *load_with_core(const char *path, const char *text) {
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.schema = schema;
    def.path = path;
    def.text = text;
    def.files = fixture_files();
    grue_pack *pack = NULL;
    grue_diagnostics *diagnostics = NULL;
    if (grue_pack_load(&def, &pack, &diagnostics) != GRUE_OK)
        for (int32_t i = 0; i < grue_diagnostics_count(diagnostics); i++)
            print_error("%s\n", grue_diagnostics_get(diagnostics, i)->text);
    grue_diagnostics_destroy(diagnostics);
    assert_non_null(pack);
    return pack;
}

TEST(objects_lie_beneath_the_content) {
    grue_pack *pack = load_with_core(
        "main.yaml", "grue: 1\ncreatures: {sentry: {hp: 100}}\n"
                     "level: {file: keep.tmx}\nactors: {gus: {hp: 50}, ida: null}\n");
    const grue_node *gus = grue_node_get(grue_node_get(grue_pack_root(pack), "actors"), "gus");
    assert_string_equal(grue_node_text(grue_node_get(gus, "hp")), "50");
    assert_string_equal(grue_node_text(grue_node_get(gus, "route")), "beat");
    assert_int_equal(grue_pack_count(pack, "actors"), 2);
    assert_int_not_equal(grue_pack_find(pack, "actors", "sentry#1"), GRUE_NONE);
    assert_int_equal(grue_pack_count(pack, "routes"), 2);
    assert_int_equal(grue_pack_count(pack, "lamps"), 1);
    assert_int_equal(grue_pack_count(pack, "regions"), 1);
    assert_int_equal(grue_pack_count(pack, "marks"), 1);
    grue_pack_destroy(pack);
}

TEST(a_map_loads_alone) {
    grue_pack *pack = load_with_core("keep.tmx", NULL);
    assert_int_equal(grue_pack_level(pack)->width, 4);
    assert_int_equal(grue_pack_level(pack)->cells[3], GRUE_TERRAIN_WALL);
    assert_int_equal(grue_pack_count(pack, "actors"), 0);
    grue_pack_destroy(pack);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_lie_beneath_the_content),
        cmocka_unit_test(a_map_loads_alone),
    };
    if (grue_schema_create(NULL, &schema) || grue_formats_register(schema)) return 1;
    put_file("keep.tmx", KEEP);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    grue_schema_destroy(schema);
    return failures;
}
