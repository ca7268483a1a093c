/* A program built against older or newer headers has shorter or longer structs than ours. Each here
 * is a heap block of just that size, so that ASan sees any reach past its end. */
#include "check.h"
#include "grue/arena.h"
#include "grue/formats.h"
#include "grue/grue.h"
#include "grue/import.h"

#include <stdlib.h>

#define OK(call) assert_int_equal(call, GRUE_OK)
/* As it was before `member` was added, or as it will be with more. */
#define SIZE(type, member) (*state ? sizeof(type) + 24 : offsetof(type, member))
#define DEFINE(type, name, defaults, member)                                                       \
    type *(name) = malloc(SIZE(type, member));                                                     \
    defaults(name, SIZE(type, member));                                                            \
    assert_int_equal((name)->size, SIZE(type, member))

#pragma GCC diagnostic ignored "-Warray-bounds" /* the blocks are short on purpose */

static grue_pack *load(void **state, const grue_schema *schema) {
    DEFINE(grue_load_def, def, grue_load_defaults, case_name);
    def->schema = schema;
    def->text = "grue: 1\ncreatures: {rat: {hp: 7}}\n";
    grue_pack *pack;
    OK(grue_pack_load(def, &pack, NULL));
    free(def);
    return pack;
}

TEST(the_core_takes_and_fills_any_size) {
    grue_pack *pack = load(state, NULL);
    DEFINE(grue_world_def, def, grue_world_defaults, seed);
    DEFINE(grue_actor_def, rat, grue_actor_defaults, hp);
    def->pack = pack;
    rat->creature = grue_pack_find(pack, "creatures", "rat");
    grue_world *world;
    grue_actor actor;
    OK(grue_world_create(def, &world));
    OK(grue_actor_create(world, rat, &actor));
    grue_actor_info *info = malloc(SIZE(grue_actor_info, max_hp));
    OK(grue_actor_get(world, actor, info, SIZE(grue_actor_info, max_hp)));
    assert_near(info->hp, 7, 0); /* from the default of a member that the older caller lacks */
    grue_world_destroy(world);
    grue_pack_destroy(pack);
    free(info);
    free(rat);
    free(def);
}

TEST(so_does_the_arena) {
    grue_schema *schema;
    OK(grue_schema_create(NULL, &schema));
    OK(grue_arena_register(schema));
    grue_pack *pack = load(state, schema);
    DEFINE(grue_arena_def, def, grue_arena_defaults, seed);
    def->pack = pack;
    grue_arena *arena;
    OK(grue_arena_create(def, &arena));
    assert_true(grue_arena_duration(arena) > 0);
    grue_arena_destroy(arena);
    grue_pack_destroy(pack);
    grue_schema_destroy(schema);
    free(def);
}

/* A missing file shows that the definition got past its checks. */
TEST(and_the_readers_of_files) {
    DEFINE(grue_scen_def, queries, grue_scen_defaults, level);
    queries->path = "absent.scen";
    size_t size = sizeof(grue_scen) + (*state ? 24 : 0);
    grue_scen *scen = malloc(size);
    assert_int_equal(grue_scen_read(queries, scen, offsetof(grue_scen, error)),
                     GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_scen_read(queries, scen, size), GRUE_ERROR_FILE);
    assert_int_equal(scen->size, size);
    free(scen);
    DEFINE(grue_import_def, tables, grue_import_defaults, map);
    tables->root = "absent";
    grue_import *import;
    assert_int_not_equal(grue_import_run(tables, &import), GRUE_ERROR_ARGUMENT);
    assert_non_null(grue_import_diagnostic(import, 0));
    grue_import_destroy(import);
    free(tables);
    free(queries);
}

int main(void) {
    static int longer;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_core_takes_and_fills_any_size),
        cmocka_unit_test(so_does_the_arena),
        cmocka_unit_test(and_the_readers_of_files),
        cmocka_unit_test_prestate(the_core_takes_and_fills_any_size, &longer),
        cmocka_unit_test_prestate(so_does_the_arena, &longer),
        cmocka_unit_test_prestate(and_the_readers_of_files, &longer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
