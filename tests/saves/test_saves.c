/* Saving and loading: the format, damage, and running out of memory. */
#include "rig.h"
#include "world/codec.h"

#include <stdio.h>

static grue_buffer saved(const grue_arena *arena) {
    grue_buffer save = {0};
    OK(grue_arena_save(arena, &save));
    return save;
}

static uint8_t *find(const grue_buffer *save, const char *text) {
    for (size_t i = 0; i + strlen(text) < save->size; i++)
        if (memcmp(save->data + i, text, strlen(text) + 1) == 0) return save->data + i;
    fail_msg("no '%s' in the save", text);
    return save->data;
}

TEST(a_load_goes_on_as_the_unbroken_run_does) {
    grue_arena *first = arena_at(camp(NULL), 3), *second = arena_at(camp(SETS("seed=9")), 11);
    grue_buffer save = saved(first);
    grue_world *world = grue_arena_world(second);
    int game = 0;
    OK(grue_world_attach(world, &game, &game, NULL));
    OK(grue_arena_reload(second, camp(NULL), NULL));
    grue_notes *notes = NULL;
    OK(grue_arena_load(second, save.data, save.size, &notes));
    assert_null(notes);
    assert_ptr_equal(grue_arena_world(second), world);
    assert_ptr_equal(grue_world_attached(world, &game), &game);
    grue_buffer again = saved(second);
    assert_int_equal(again.size, save.size);
    assert_memory_equal(again.data, save.data, save.size);
    play_to(first, 20);
    play_to(second, 20);
    assert_int_equal(grue_arena_hash(first), grue_arena_hash(second));
    grue_arena_check check;
    OK(grue_arena_check_get(second, 0, &check, sizeof check));
    assert_int_equal(check.verdict, GRUE_VERDICT_PASSED); /* by an event from before the save */
    grue_buffer_free(&save);
    grue_buffer_free(&again);
}

TEST(the_header_is_as_documented_and_carries_a_chunk) {
    grue_buffer save = {0};
    OK(grue_world_save(grue_arena_world(arena_at(camp(NULL), 2)), "score", 5, &save));
    assert_memory_equal(save.data, "GRUESAVE\1\0\0\0", 12);
    assert_int_equal(save.data[12] + 256 * save.data[13], save.size);
    grue_save_info info;
    OK(grue_save_inspect(save.data, save.size, &info, sizeof info));
    assert_int_equal(info.time, 2 * GRUE_SECOND);
    assert_int_equal(info.chunk_size, 5);
    assert_memory_equal(info.chunk, "score", 5);
    save.data[8] = 2;
    reseal(save.data, save.size);
    assert_int_equal(grue_save_inspect(save.data, save.size, &info, sizeof info), GRUE_ERROR_DATA);
    assert_non_null(strstr(info.problem, "later version"));
    grue_buffer_free(&save);
}

TEST(intents_that_were_not_read_survive) {
    grue_world_def def = {sizeof def, camp(NULL)};
    grue_world *world = NULL;
    grue_buffer save = {0};
    OK(grue_world_create(&def, &world));
    OK(grue_world_populate(world));
    OK(grue_world_save(world, NULL, 0, &save));
    grue_world_destroy(world);
    def.pack = camp_edited(SETS("creatures:\n", "creatures:\n  ant: {}\n"), "");
    OK(grue_world_create(&def, &world));
    OK(grue_world_load(world, save.data, save.size, NULL));
    OK(grue_world_step(world, 0));
    int32_t count = 0;
    const grue_intent *intents = grue_world_intents(world, &count);
    assert_true(count >= 3);
    assert_int_equal(intents[0].kind, GRUE_INTENT_SPAWN);
    assert_string_equal(grue_pack_name(def.pack, "creatures", intents[0].name), "cutter");
    grue_world_destroy(world);
    grue_buffer_free(&save);
}

/* Another name makes a table or column one that we lack, and ours one that the save lacks. */
TEST(unknown_tables_and_columns_are_skipped_and_missing_ones_are_empty) {
    grue_arena *arena = arena_at(camp(NULL), 3);
    grue_buffer save = saved(arena);
    find(&save, "changed_cells")[0] = 'X';
    find(&save, "home_facing")[0] = 'X';
    find(&save, "body.walked")[0] = 'X';
    reseal(save.data, save.size);
    OK(grue_arena_load(arena, save.data, save.size, NULL));
    assert_false(grue_grid_cell(grue_world_grid(grue_arena_world(arena)), 9, 2).open);
    assert_string_equal(state_of(arena, "cora"), "working");
    grue_buffer_free(&save);
}

TEST(every_cut_and_flipped_byte_is_refused_and_changes_nothing) {
    grue_arena *arena = arena_at(camp(NULL), 3);
    grue_buffer save = saved(arena);
    play_to(arena, 5);
    uint64_t hash = grue_arena_hash(arena);
    for (size_t at = 0; at < save.size; at++) {
        grue_save_info info;
        assert_int_equal(grue_save_inspect(save.data, at, &info, sizeof info), GRUE_ERROR_DATA);
        save.data[at] ^= (uint8_t)(1 << at % 8);
        assert_int_equal(grue_arena_load(arena, save.data, save.size, NULL), GRUE_ERROR_DATA);
        save.data[at] ^= (uint8_t)(1 << at % 8);
    }
    assert_int_equal(grue_arena_hash(arena), hash);
    grue_buffer_free(&save);
}

TEST(nonsense_with_a_right_checksum_is_refused_or_plays_on) {
    grue_arena *arena = arena_at(camp(NULL), 3);
    grue_buffer save = saved(arena), forged = saved(arena);
    grue_random random = grue_random_stream(1, "nonsense");
    int refused = 0;
    for (int i = 0; i < 3000; i++) {
        memcpy(forged.data, save.data, save.size);
        size_t at = 20 + grue_random_next(&random) % (save.size - 28);
        while (save.data[at] >= 'a' && save.data[at] <= 'z' && at < save.size - 9) at++;
        forged.data[at] = (uint8_t)(grue_random_next(&random) % (i % 2 ? 8 : 256));
        reseal(forged.data, forged.size);
        uint64_t hash = grue_arena_hash(arena);
        if (grue_arena_load(arena, forged.data, forged.size, NULL)) {
            refused++;
            assert_int_equal(grue_arena_hash(arena), hash);
            continue;
        }
        assert_consistent(grue_arena_world(arena));
        for (int tick = 0; tick < 5; tick++) OK(grue_arena_tick(arena));
    }
    assert_in_range(refused, 1000, 2900);
    grue_buffer_free(&save);
    grue_buffer_free(&forged);
}

static void assert_refused(const char *table, const char *column, const void *cell, size_t size) {
    grue_world *world = grue_arena_world(arena_at(camp(NULL), 3));
    grue_world *other = grue_arena_world(arena_at(camp(NULL), 1));
    gr_table *rows = gr_table_named(world, table);
    gr_room room;
    if (rows->def->view)
        assert_true(gr_list_assign(rows, 0, &room, rows->def->view(world, 0, &room)));
    memcpy(gr_cell(rows, 0, 0, column), cell, size);
    assert_int_equal(grue_world_check(world, NULL), GRUE_ERROR_DATA);
    grue_buffer save = {0};
    grue_notes *notes = NULL;
    OK(grue_world_save(world, NULL, 0, &save));
    assert_int_equal(grue_world_load(other, save.data, save.size, &notes), GRUE_ERROR_DATA);
    assert_string_equal(codes(notes), "inconsistent");
    grue_buffer_free(&save);
}

#define REFUSED(table, column, type, ...)                                                          \
    assert_refused(table, column, &(type){__VA_ARGS__}, sizeof(type))

TEST(each_kind_of_nonsense_is_refused) {
    REFUSED("bodies", "hp", double, NAN);
    REFUSED("bodies", "position", grue_vec3, 2e7F, 0, 0);
    REFUSED("doings", "landed", uint8_t, 2);
    REFUSED("minds", "entered", grue_time, 4 * GRUE_SECOND);
    REFUSED("own", "wake", grue_time, INT64_MIN);
    REFUSED("frames", "depth", uint8_t, 3);
    REFUSED("frames", "item", uint16_t, 9);
    REFUSED("frames", "value_count", uint8_t, 7);
    REFUSED("values", "value", grue_value, .type = GRUE_VALUE_POINT);
    REFUSED("names", "text", uint64_t, UINT64_MAX);
    REFUSED("movers", "flags", uint8_t, 1);
    REFUSED("marks", "id", uint64_t, 999);
    REFUSED("changed_cells", "x", uint32_t, 500);
}

TEST(a_list_longer_than_play_can_make_it_is_refused) {
    static const struct {
        const char *table;
        int32_t most;
    } lists[] = {{"crossings", 1}, {"speakers", 1}, {"verdicts", 4}, {"echoes", 12},
                 {"grudges", 32},  {"corners", 64}, {"threats", 64}, {"scents", 1024}};
    grue_world *world = grue_arena_world(arena_at(camp(NULL), 3));
    grue_world *other = grue_arena_world(arena_at(camp(NULL), 1));
    grue_buffer save = {0};
    for (int32_t i = 0; i < GR_COUNT(lists); i++) {
        gr_table *table = gr_table_named(world, lists[i].table);
        assert_true(gr_list_resize(table, 0, lists[i].most));
        assert_consistent(world);
        assert_true(gr_list_resize(table, 0, lists[i].most + 1));
        OK(grue_world_save(world, NULL, 0, &save));
        grue_notes *notes = NULL;
        assert_int_equal(grue_world_load(other, save.data, save.size, &notes), GRUE_ERROR_DATA);
        assert_non_null(strstr(grue_notes_get(notes, 0)->message, lists[i].table));
        assert_string_equal(codes(notes), "inconsistent");
        assert_true(gr_list_resize(table, 0, 0));
    }
    grue_buffer_free(&save);
}

TEST(the_tables_are_fit_to_be_saved) {
    const grue_world *world = grue_arena_world(arena_at(camp(NULL), 0));
    assert_null(gr_stray_limit(world));
    if (gr_list_without_limit(world))
        fail_msg("limits.c gives '%s' no length", gr_list_without_limit(world));
    gr_table_walk walk = {0};
    for (const gr_table *table; (table = gr_next_table(world, &walk));) {
        const gr_table_def *def = table->def;
        assert_ptr_equal(gr_table_named(world, def->name), table);
        assert_true(def->column_count <= GRUE_MAX_COLUMNS);
        for (int32_t i = 0; i < def->column_count; i++) {
            const gr_column *column = &def->columns[i];
            assert_ptr_equal(gr_column_named(def, column->name), column);
            assert_true(column->type < GR_NAME || grue_pack_kind(world->pack, column->kind) >= 0);
            assert_true(column->nature != GR_TIME_CELL || column->type == GR_U64);
        }
    }
}

/* ---- Running out of memory ---- */

static grue_buffer bytes, actor_bytes;
static grue_arena_snapshot *snapshot;
static const grue_pack *patch;

static grue_status try_operation(grue_arena *arena, int operation) {
    grue_notes *notes = NULL;
    grue_status status = GRUE_OK;
    grue_actor_def where;
    grue_actor_defaults(&where, sizeof where);
    grue_world *world = grue_arena_world(arena);
    switch (operation) {
    case 0: return grue_arena_save(arena, &bytes);
    case 1: return grue_arena_take_snapshot(arena, &snapshot);
    case 2: return grue_actor_save(world, actor_named(arena, "cora"), NULL, 0, &actor_bytes);
    case 3: status = grue_arena_load(arena, bytes.data, bytes.size, &notes); break;
    case 4: status = grue_arena_reload(arena, patch, &notes); break;
    case 5:
    case 6:
    case 7: return grue_arena_restore(arena, snapshot);
    default:
        status = grue_actor_load(world, actor_bytes.data, actor_bytes.size, &where,
                                 &(grue_actor){0}, &notes);
    }
    grue_notes_destroy(notes);
    return status;
}

TEST(each_allocation_may_fail) {
    grue_arena *arena = arena_at(camp(NULL), 3);
    patch =
        camp_edited(SETS("  crow: {hp: 1}\n", "", "caw: {creature: crow", "cal: {creature: cutter",
                         "'wait(30s)'", "wait(1s), wait(2s)", "log: {", "pile: {"),
                    "");
    bytes.allocator = actor_bytes.allocator = allocator;
    for (int operation = 0; operation <= 8; operation++) {
        OK(grue_arena_tick(arena));
        uint64_t hash = grue_arena_hash(arena);
        int64_t failing = 1;
        for (;; failing++) {
            countdown = failing;
            grue_status status = try_operation(arena, operation);
            bool reached = countdown <= 0;
            countdown = 0;
            if (!reached) OK(status);
            if (!reached) break;
            assert_int_equal(status, GRUE_ERROR_MEMORY);
            if (operation < 8) assert_int_equal(grue_arena_hash(arena), hash);
            assert_consistent(grue_arena_world(arena));
        }
        assert_true(failing > 1);
    }
    play_to(arena, 20);
    grue_buffer_free(&bytes);
    grue_buffer_free(&actor_bytes);
    grue_arena_snapshot_destroy(snapshot);
    rig_clear();
}

/* ---- Snapshots, and one actor ---- */

TEST(a_snapshot_reuses_its_memory_and_takes_back_doors_and_content) {
    const grue_pack *pack = camp(NULL);
    grue_arena *arena = arena_at(pack, 0.2);
    grue_world *world = grue_arena_world(arena);
    grue_arena_snapshot *early = NULL, *late = NULL;
    uint64_t hash = grue_arena_hash(arena);
    OK(grue_arena_take_snapshot(arena, &early));
    play_to(arena, 3);
    OK(grue_arena_take_snapshot(arena, &late));
    countdown = 1;
    OK(grue_arena_take_snapshot(arena, &late));
    assert_int_equal(countdown, 1);
    countdown = 0;
    for (int i = 0; i < 7; i++) {
        OK(grue_arena_restore(arena, i % 3 ? early : late));
        assert_int_equal(grue_grid_cell(grue_world_grid(world), 9, 2).open, i % 3 == 0);
    }
    reload(arena, camp(SETS("creatures.cutter.hp=70")));
    OK(grue_arena_restore(arena, early));
    assert_ptr_equal(grue_world_pack(world), pack);
    assert_int_equal(grue_arena_hash(arena), hash);
    assert_true(grue_arena_snapshot_size(early) > 0);
    grue_arena_snapshot_destroy(early);
    grue_arena_snapshot_destroy(late);
}

TEST(an_actor_takes_its_variables_effects_and_cooldowns_to_another_world) {
    grue_arena *home = arena_at(camp(NULL), 5);
    grue_buffer save = {0};
    OK(grue_actor_save(grue_arena_world(home), actor_named(home, "cora"), NULL, 0, &save));
    grue_world_def def = {sizeof def,
                          camp_edited(SETS("creatures:\n", "creatures:\n  ant: {}\n"), ""),
                          .timed_actions = true};
    grue_world *world = NULL;
    OK(grue_world_create(&def, &world));
    OK(grue_world_step(world, 100 * GRUE_SECOND));
    grue_actor_def where;
    grue_actor_defaults(&where, sizeof where);
    where.position = (grue_vec3){4.5F, 1.5F, 0};
    grue_actor cora, twin;
    grue_notes *notes = NULL;
    OK(grue_actor_load(world, save.data, save.size, &where, &cora, NULL));
    OK(grue_actor_load(world, save.data, save.size, &where, &twin, &notes));
    assert_string_equal(codes(notes), "renamed");
    assert_near(tally_of(world, "cora"), 1, 0);
    assert_near(tally_of(world, "cutter#1"), 1, 0);
    assert_int_equal(gr_list_count(gr_table_named(world, "effects"), cora.slot), 1);
    /* It ended its chop at 4s, and left at 5s with 9s of the cooldown to go. */
    grue_time ready = GR_CELL(grue_time, gr_table_named(world, "spendings"), cora.slot, 0, "ready");
    assert_near((double)ready / 1e6, 109, 0.11);
    assert_consistent(world);
    assert_int_equal(grue_world_load(world, save.data, save.size, &notes), GRUE_ERROR_DATA);
    assert_string_equal(codes(notes), "wrong-kind");
    grue_world_destroy(world);
    grue_buffer_free(&save);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_load_goes_on_as_the_unbroken_run_does),
        cmocka_unit_test(the_header_is_as_documented_and_carries_a_chunk),
        cmocka_unit_test(intents_that_were_not_read_survive),
        cmocka_unit_test(unknown_tables_and_columns_are_skipped_and_missing_ones_are_empty),
        cmocka_unit_test(every_cut_and_flipped_byte_is_refused_and_changes_nothing),
        cmocka_unit_test(nonsense_with_a_right_checksum_is_refused_or_plays_on),
        cmocka_unit_test(each_kind_of_nonsense_is_refused),
        cmocka_unit_test(a_list_longer_than_play_can_make_it_is_refused),
        cmocka_unit_test(the_tables_are_fit_to_be_saved),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(a_snapshot_reuses_its_memory_and_takes_back_doors_and_content),
        cmocka_unit_test(an_actor_takes_its_variables_effects_and_cooldowns_to_another_world),
    };
    return cmocka_run_group_tests(tests, rig_begin, rig_end);
}
