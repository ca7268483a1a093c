/* Whatever happens to a file or to memory, a load ends in a level or an error, and leaks nothing.
 */
#include "fixture.h"
#include "tiled.h"

#include <string.h>

static const char *const MAPS[][2] = {
    {"a.map", "type octile\nheight 2\nwidth 3\nmap\n.@W\nT..\n"},
    {"a.tmx",
     TMX(2, 1,
         TILESET(TILE(
             0, PROPERTY("door",
                         "true"))) "<group name='Walls'><layer><data encoding='base64' "
                                   "compression='zlib'>eJxjZGBgYAJiAAAYAAQ=</data></layer></"
                                   "group>" OBJECTS(
                                       "O", "<object type='thief'>" PROPERTIES(
                                                PROPERTY("hp", "3") PROPERTY(
                                                    "hat", "3")) "</object>"
                                                                 "<object "
                                                                 "template='a.tx'/><object/>"))},
    {"a.tmj", TMJ(2, 1,
                  "'infinite':true,'layers':[{'type':'tilelayer','name':'Walls','chunks':[{'x':-2,'"
                  "y':0,'width':2,'height':1,'data':[1,0]}]},"
                  "{'type':'objectgroup','name':'Solid','objects':[{'width':5,'height':5,'rotation'"
                  ":30},{'polygon':[{'x':0,'y':0},{'x':9,'y':1}]}]}]")},
    {"a.ldtk",
     "{'defs':{'layers':[{'uid':1,'intGridValues':[{'value':1,'identifier':'walls'}]}]},'levels':[{"
     "'pxWid':20,'pxHei':10,'layerInstances':["
     "{'__type':'IntGrid','layerDefUid':1,'__gridSize':10,'__cWid':2,'__cHei':1,'intGridCsv':[1,0]}"
     ","
     "{'__type':'Entities','__gridSize':10,'entityInstances':[{'__identifier':'thief','px':[10,0],'"
     "fieldInstances':["
     "{'__identifier':'patrol','__type':'Array<Point>','__value':[{'cx':0,'cy':0}]}]}]}]}]}"},
};

enum { MAP_COUNT = sizeof MAPS / sizeof *MAPS };

static int put_template(void **state) {
    (void)state;
    put_file("a.tx", "<template><object><polygon points='0,0 9,0 9,9'/></object></template>");
    return 0;
}

TEST(every_allocation_may_fail) {
    for (int i = 0; i < MAP_COUNT; i++) {
        load_text(MAPS[i][0], MAPS[i][1], "");
        for (int64_t n = 1;; n++) {
            fail_allocation(n);
            grue_status status = load(MAPS[i][0], "");
            if (!allocation_failed()) break;
            assert_int_equal(status, GRUE_ERROR_MEMORY);
        }
        fail_allocation(0);
        assert_true(count_unwalkable() > 0);
    }
}

TEST(every_truncation_is_an_error) {
    for (int i = 0; i < MAP_COUNT; i++)
        for (int length = 0; length < (int)strlen(MAPS[i][1]) - 1; length++)
            refuse_text(MAPS[i][0], text_of("%.*s", length, MAPS[i][1]), "", MAPS[i][0], "");
}

TEST(a_changed_character_gives_a_level_or_an_error) {
    static const char replacements[] = "0919-.e,:'[]{}<>/\\& \nx";
    grue_random random = grue_random_stream(3, "damage");
    for (int round = 0; round < 2000; round++) {
        const char *const *map = MAPS[round % MAP_COUNT];
        int at = (int)(grue_random_next(&random) % strlen(map[1]));
        char c = replacements[grue_random_next(&random) % (sizeof replacements - 1)];
        put_file(map[0], text_of("%.*s%c%s", at, map[1], c, map[1] + at + 1));
        grue_status status = load(map[0], "");
        if (status == GRUE_OK) assert_non_null(strchr("#+~.", picture()[0]));
        if (status != GRUE_OK) assert_true(diagnostic_count() > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(every_truncation_is_an_error),
        cmocka_unit_test(a_changed_character_gives_a_level_or_an_error),
    };
    return cmocka_run_group_tests(tests, put_template, unload);
}
