/* Paths are UTF-8 on every platform. The test's own files go by the platform's native names. */
#include "check.h"
#include "grue/content.h"
#include "grue/formats.h"
#include "grue/save.h"

#include <stdio.h>
#include <string.h>

/* No Windows code page holds all of these, and the last is two UTF-16 units. */
#define NAME "é-страж-番人-🐉"

#ifdef _WIN32
#define OPEN(name, mode) _wfopen(L"" name, L"" mode)
#define REMOVE(name) _wremove(L"" name)
#else
#define OPEN(name, mode) fopen(name, mode)
#define REMOVE(name) remove(name)
#endif

static void fill(FILE *file, const char *text) {
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

TEST(content_and_what_it_includes_are_read) {
    fill(OPEN(NAME ".yaml", "wb"), "grue: 1\r\ninclude: [" NAME "2.yaml]\r\n");
    fill(OPEN(NAME "2.yaml", "wb"), "grue: 1\r\nlevel: {size: [7, 3]}\r\n");
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    grue_schema *schema = NULL;
    assert_int_equal(grue_schema_create(NULL, &schema), GRUE_OK);
    def.schema = schema;
    def.path = NAME ".yaml";
    grue_pack *pack = NULL;
    assert_int_equal(grue_pack_load(&def, &pack, NULL), GRUE_OK);
    assert_int_equal(grue_pack_level(pack)->width, 7);
    grue_pack_destroy(pack);
    grue_schema_destroy(schema);
    assert_int_equal(REMOVE(NAME ".yaml") | REMOVE(NAME "2.yaml"), 0);
}

TEST(queries_are_read) {
    fill(OPEN(NAME ".scen", "wb"), "version 1\n0\ta.map\t9\t8\t1\t2\t5\t2\t4\n");
    grue_scen_def def;
    grue_scen_defaults(&def, sizeof def);
    def.path = NAME ".scen";
    def.level = &(grue_level){9, 8};
    grue_scen scen;
    assert_int_equal(grue_scen_read(&def, &scen, sizeof scen), GRUE_OK);
    assert_int_equal(scen.count, 1);
    assert_int_equal(scen.queries[0].goal_x, 5);
    grue_scen_free(&scen);
    assert_int_equal(REMOVE(NAME ".scen"), 0);
}

TEST(a_save_replaces_the_old_one_byte_for_byte) {
    fill(OPEN(NAME ".save", "wb"), "the older one");
    assert_int_equal(grue_file_replace(NAME ".save", "a\nb\x1a", 4), GRUE_OK);
    char bytes[16] = "";
    FILE *file = OPEN(NAME ".save", "rb");
    assert_true(file && fread(bytes, 1, sizeof bytes - 1, file) == 4 && fclose(file) == 0);
    assert_string_equal(bytes, "a\nb\x1a");
    assert_int_equal(REMOVE(NAME ".save"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(content_and_what_it_includes_are_read),
        cmocka_unit_test(queries_are_read),
        cmocka_unit_test(a_save_replaces_the_old_one_byte_for_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
