/* A struct without a size grows only into its spare flags and `reserved` members. Those are refused
 * until they have a use, so that no program can come to depend on setting them. */
#include "check.h"
#include "grue/grue.h"

#include <string.h>

#define OK(call) assert_int_equal(call, GRUE_OK)
#define REFUSED(call) assert_int_equal(call, GRUE_ERROR_ARGUMENT)
/* Expects a refusal with that member set, then clears it. */
#define SPARE(member, value, call)                                                                 \
    do {                                                                                           \
        (member) = (value);                                                                        \
        REFUSED(call);                                                                             \
        (member) = 0;                                                                              \
    } while (0)

static const char something = 0;

TEST(bodies_intents_and_cells_keep_their_sizes) {
    assert_int_equal(sizeof(grue_body), 40);
    assert_int_equal(sizeof(grue_intent), 104);
    assert_int_equal(sizeof(grue_cell), 8);
}

TEST(a_world_refuses_what_is_spare) {
    grue_load_def load = {sizeof load, .text =
                                           "grue: 1\nlevel: {size: [4, 4]}\ncreatures: {rat: {}}\n"
                                           "actors: {rex: {creature: rat, at: [1, 1]}}\n"};
    grue_pack *pack;
    grue_world *world;
    OK(grue_pack_load(&load, &pack, NULL));
    OK(grue_world_create(&(grue_world_def){sizeof(grue_world_def), pack}, &world));
    OK(grue_world_populate(world));
    grue_body body = {grue_actor_find(world, "rex"), .hp = 1};
    for (int bit = 1; bit < 32; bit++)
        SPARE(body.flags, UINT32_C(1) << bit, grue_world_write_bodies(world, &body, 1));
    OK(grue_world_write_bodies(world, &body, 1));

    grue_order order = {sizeof order, .goal = "wait"};
    SPARE(order.breaks, 1 << 2, grue_actor_order(world, body.actor, &order, NULL));
    OK(grue_actor_order(world, body.actor, &order, NULL));

    grue_question question = {.kind = GRUE_ASK_SIGHT};
    grue_answer answer = {0};
    SPARE(question.flags, 1 << 5, grue_world_ask(world, &question, &answer));
    SPARE(question.reserved[0], 1, grue_world_ask(world, &question, &answer));
    SPARE(question.reserved[1], 1, grue_world_ask(world, &question, &answer));
    OK(grue_world_ask(world, &question, &answer));
    SPARE(answer.reserved, &something, grue_world_answer(world, 1, &answer));
    assert_int_equal(grue_world_answer(world, 1, &answer), GRUE_ERROR_NOT_FOUND);

    grue_column column = {"score", 0, GRUE_COLUMN_U8};
    grue_rows rows = {"scores", &column, 1, 1};
    grue_buffer bytes = {0};
    SPARE(column.reserved, &something, grue_rows_write(pack, &rows, 1, &bytes));
    SPARE(rows.reserved, &something, grue_rows_write(pack, &rows, 1, &bytes));
    OK(grue_rows_write(pack, &rows, 1, &bytes));
    grue_buffer_free(&bytes);

    assert_int_equal(grue_grid_cell(grue_world_grid(world), 1, 1).reserved, 0);
    grue_world_destroy(world);
    grue_pack_destroy(pack);
}

static void read_nothing(grue_context *context, const grue_value *args, grue_value *out) {
    (void)context, (void)args, (void)out;
}

static grue_level_space shape;

static grue_status read_shape(grue_loader *loader, const char *path, const grue_node *options,
                              grue_map *map) {
    (void)loader, (void)path, (void)options;
    return grue_map_set_space(map, &shape);
}

TEST(so_does_a_schema) {
    grue_schema *schema;
    OK(grue_schema_create(NULL, &schema));
    grue_field field = {"shiny", GRUE_FIELD_BOOL};
    grue_type type = {"finish", 1, &field, 1};
    SPARE(field.reserved, &something, grue_schema_add_fields(schema, "creatures", &type));
    SPARE(field.flags, 1 << 6, grue_schema_add_fields(schema, "creatures", &type));
    SPARE(type.reserved, &something, grue_schema_add_fields(schema, "creatures", &type));
    OK(grue_schema_add_fields(schema, "creatures", &type));
    grue_kind kind = {"hats", "hat"};
    SPARE(kind.reserved, &something, grue_schema_add_kind(schema, &kind));
    SPARE(kind.flags, 1 << 4, grue_schema_add_kind(schema, &kind));
    OK(grue_schema_add_kind(schema, &kind));
    grue_fact fact = {"is_raining() -> bool", "", read_nothing};
    SPARE(fact.reserved, &something, grue_schema_add_facts(schema, &fact, 1));
    SPARE(fact.flags, 1 << 4, grue_schema_add_facts(schema, &fact, 1));
    OK(grue_schema_add_facts(schema, &fact, 1));
    grue_verb verb = {"sneeze()"};
    SPARE(verb.reserved, &something, grue_schema_add_verbs(schema, &verb, 1));
    SPARE(verb.flags, 1 << 4, grue_schema_add_verbs(schema, &verb, 1));
    SPARE(verb.reserved, &something, grue_schema_add_goal_body(schema, "sneezes", &verb));
    OK(grue_schema_add_verbs(schema, &verb, 1));
    grue_level_reader reader = {"Shape", "shape", read_shape};
    SPARE(reader.reserved, &something, grue_schema_add_level_reader(schema, &reader));
    OK(grue_schema_add_level_reader(schema, &reader));
    grue_schema_destroy(schema);
}

static grue_status create_space(const grue_pack *pack, const grue_allocator *allocator,
                                grue_space *space) {
    (void)pack, (void)allocator, (void)space;
    return GRUE_OK;
}

static void destroy_space(grue_space *space) { (void)space; }

TEST(a_levels_space_is_read_only_as_far_as_its_size) {
    static const grue_level_reader reader = {"Shape", "c", read_shape};
    static const size_t sizes[] = {0, offsetof(grue_level_space, destroy), sizeof shape};
    grue_schema *schema;
    OK(grue_schema_create(NULL, &schema));
    OK(grue_schema_add_level_reader(schema, &reader));
    for (int i = 0; i < 3; i++) {
        shape = (grue_level_space){sizes[i], 1, create_space, destroy_space};
        grue_load_def load = {sizeof load, schema, "tests/growth/test_spare.c"};
        grue_pack *pack;
        grue_diagnostics *diagnostics;
        grue_status status = grue_pack_load(&load, &pack, &diagnostics);
        assert_int_equal(status, i < 2 ? GRUE_ERROR_CONTENT : GRUE_OK);
        if (status) assert_non_null(strstr(grue_diagnostics_get(diagnostics, 0)->text, "`size`"));
        if (!status) assert_ptr_equal(grue_pack_level(pack)->space, &shape);
        grue_diagnostics_destroy(diagnostics);
        grue_pack_destroy(pack);
    }
    grue_schema_destroy(schema);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_intents_and_cells_keep_their_sizes),
        cmocka_unit_test(a_world_refuses_what_is_spare),
        cmocka_unit_test(so_does_a_schema),
        cmocka_unit_test(a_levels_space_is_read_only_as_far_as_its_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
