/* What the first release stored must open in every later one: see README.md here. These tests ask
 * only what any version must answer alike, and so compare no hash. */
#include "rig.h"
#include "world/replay.h"

#include <stdio.h>

static const grue_buffer *stored_save(void) {
    grue_buffer fresh = {0};
    OK(grue_arena_save(arena_at(camp(NULL), 3), &fresh));
    return stored("version_1.save", &fresh);
}

static const grue_buffer *stored_actor(void) {
    grue_arena *home = arena_at(camp(NULL), 5);
    grue_buffer fresh = {0};
    grue_body cora = {actor_named(home, "cora"), .hp = 35};
    OK(grue_world_write_bodies(grue_arena_world(home), &cora, 1));
    OK(grue_actor_save(grue_arena_world(home), cora.actor, "axe", 3, &fresh));
    return stored("version_1.actor", &fresh);
}

static const grue_buffer *stored_recording(const char *name, const grue_pack *pack, double until) {
    grue_arena *arena = arena_at(pack, -1);
    grue_buffer fresh = {0};
    record_to(grue_arena_world(arena), &fresh);
    play_to(arena, until);
    OK(grue_world_end_recording(grue_arena_world(arena)));
    return stored(name, &fresh);
}

/* ---- Saves ---- */

TEST(the_save_and_the_arenas_chunk_load_and_play_on) {
    const grue_buffer *save = stored_save();
    grue_arena *arena = arena_at(camp(NULL), -1);
    grue_notes *notes = NULL;
    OK(grue_arena_load(arena, save->data, save->size, &notes));
    assert_string_equal(codes(notes), "");
    assert_int_equal(grue_arena_time(arena), 3 * GRUE_SECOND);
    assert_string_equal(state_of(arena, "cora"), "working");
    assert_true(info_of(arena, "cora").action != GRUE_NONE);
    assert_true(grue_grid_cell(grue_world_grid(grue_arena_world(arena)), 9, 2).open);
    play_to(arena, 20);
    assert_near(tally_of(grue_arena_world(arena), "cora"), 1, 0);
    assert_near(info_of(arena, "rusk").position.x, 12.5, 0.5);
}

typedef struct names {
    char text[1 << 16];
    size_t used;
} names;

static void list_tables(gr_in *in, int32_t actors, const char *owner, names *list) {
    for (gr_layout layout; in->at < in->end && gr_get_heading(in, &layout);) {
        for (int32_t i = 0; i < layout.count; i++) {
            list->used +=
                (size_t)snprintf(list->text + list->used, sizeof list->text - list->used,
                                 "[%s %s.%s]\n", owner, layout.name, layout.columns[i].name);
            assert_true(list->used < sizeof list->text);
        }
        bool counted = layout.shape == GR_ROWS || layout.shape == GR_LISTS;
        for (int32_t i = 0; i < (layout.shape < GR_PER_ACTOR ? 1 : actors); i++)
            gr_get_rows(in, &layout, NULL, counted ? gr_get_count(in, INT32_MAX) : 1);
    }
    OK(in->status);
    gr_in_free(in);
}

/* Reads the save as docs/saves.md lays it out. */
static void list_columns(const grue_buffer *save, names *list) {
    gr_in in = {save->data + 20, save->data + save->size - 8, camp(NULL)};
    gr_get_whole(&in, UINT64_MAX);
    gr_get_whole(&in, UINT64_MAX);
    gr_get_fixed(&in, 8);
    size_t size = 0;
    const uint8_t *chunk = gr_get_block(&in, &size);
    list_tables(&(gr_in){chunk, chunk + size, in.pack}, 0, "arena", list);
    int32_t actors = 0;
    for (int32_t slots = gr_get_count(&in, GRUE_MAX_ACTORS); slots > 0; slots--)
        actors += (int32_t)(gr_get_whole(&in, UINT64_MAX) & 1);
    list_tables(&in, actors, "world", list);
}

/* A load passes over a column that it does not know, so renaming one would lose it in silence. */
TEST(every_stored_column_is_still_known) {
    static names then, now;
    grue_buffer fresh = {0};
    OK(grue_arena_save(arena_at(camp(NULL), 3), &fresh));
    list_columns(stored_save(), &then);
    list_columns(&fresh, &now);
    grue_buffer_free(&fresh);
    assert_non_null(strstr(then.text, "[arena bodies.name]"));
    assert_non_null(strstr(then.text, "[world beliefs.awareness]"));
    for (char *name = strtok(then.text, "\n"); name; name = strtok(NULL, "\n"))
        if (!strstr(now.text, name)) fail_msg("%s is gone: see tests/saves/README.md", name);
}

TEST(the_actor_arrives_with_its_luggage) {
    const grue_buffer *save = stored_actor();
    grue_world *world = NULL;
    OK(grue_world_create(&(grue_world_def){sizeof(grue_world_def), camp(NULL)}, &world));
    grue_actor_def where;
    grue_actor_defaults(&where, sizeof where);
    grue_actor cora;
    grue_notes *notes = NULL;
    OK(grue_actor_load(world, save->data, save->size, &where, &cora, &notes));
    assert_string_equal(codes(notes), "");
    grue_actor_info actor;
    OK(grue_actor_get(world, cora, &actor, sizeof actor));
    assert_near(actor.hp, 35, 0);
    assert_near(tally_of(world, "cora"), 1, 0);
    assert_int_equal(gr_list_count(gr_table_named(world, "effects"), cora.slot), 1);
    assert_int_equal(gr_list_count(gr_table_named(world, "spendings"), cora.slot), 1);
    grue_save_info info;
    OK(grue_save_inspect(save->data, save->size, &info, sizeof info));
    assert_true(info.one_actor && info.version == 1 && info.chunk_size == 3);
    assert_memory_equal(info.chunk, "axe", 3);
    grue_world_destroy(world);
}

/* ---- Recordings. That of every kind of call is in test_replay.c. ---- */

TEST(the_recording_plays) {
    const grue_buffer *recording = stored_recording("version_1.recording", camp(NULL), 3);
    grue_replay *replay = replay_of(recording->data, recording->size);
    grue_replay_info info = play_out(replay, GRUE_ERROR_NOT_FOUND);
    assert_true(info.ended && *info.made_by);
    assert_int_equal(info.steps, 61);
    assert_int_equal(grue_world_time(grue_replay_world(replay)), 3 * GRUE_SECOND);
    assert_true(grue_grid_cell(grue_world_grid(grue_replay_world(replay)), 9, 2).open);
    grue_replay_destroy(replay);
}

/* An override stands in for a release that has changed what minds do. */
TEST(under_other_behaviour_it_says_so_and_still_plays_to_its_end) {
    const grue_buffer *recording = stored_recording("version_1.recording", camp(NULL), 3);
    grue_replay_def def = {sizeof def, schema, .set_count = 1,
                           .sets = SETS("brains.worker.states.resting.goal=wait(1min)")};
    grue_replay *replay = NULL;
    OK(grue_replay_create(&def, &replay));
    OK(grue_replay_feed(replay, recording->data, recording->size));
    grue_replay_info info = play_out(replay, GRUE_ERROR_NOT_FOUND);
    assert_true(info.differs && info.ended);
    assert_int_equal(info.steps, 61);
    assert_near(tally_of(grue_replay_world(replay), "cora"), 0, 0);
    grue_replay_destroy(replay);
}

TEST(the_recording_of_turns_and_estimates_plays) {
    const grue_pack *pack = try_pack(
        "tests/scenarios/tactics/leads.yaml", "shot_in_the_back_it_turns_round",
        SETS("effects.burning={lasts: 2turns, damage: 1}", "actions.shot.applies=burning"));
    const grue_buffer *recording = stored_recording("version_1.turns.recording", pack, 12);
    grue_replay *replay = replay_of(recording->data, recording->size);
    assert_true(play_out(replay, GRUE_ERROR_NOT_FOUND).ended);
    assert_true(replay->estimates.capacity > 0);
    assert_true(grue_world_time(grue_replay_world(replay)) >= 6 * GRUE_SECOND);
    grue_replay_destroy(replay);
}

/* ---- What a later release stores ---- */

static const grue_buffer *from_later(const grue_buffer *save) {
    save->data[8] = GRUE_SAVE_VERSION + 1;
    reseal(save->data, save->size);
    return save;
}

static void assert_too_new(grue_notes *notes) {
    assert_non_null(strstr(grue_notes_get(notes, 0)->message, "a later version of Grue"));
    assert_string_equal(codes(notes), "later-version");
}

TEST(a_later_format_of_each_kind_is_refused_as_that) {
    grue_arena *arena = arena_at(camp(NULL), 1);
    grue_world *world = grue_arena_world(arena);
    grue_notes *notes = NULL;
    const grue_buffer *bytes = from_later(stored_save());
    assert_int_equal(grue_world_load(world, bytes->data, bytes->size, &notes), GRUE_ERROR_DATA);
    assert_too_new(notes);
    assert_int_equal(grue_arena_load(arena, bytes->data, bytes->size, &notes), GRUE_ERROR_DATA);
    assert_too_new(notes);

    grue_actor_def where;
    grue_actor_defaults(&where, sizeof where);
    bytes = from_later(stored_actor());
    assert_int_equal(
        grue_actor_load(world, bytes->data, bytes->size, &where, &(grue_actor){0}, &notes),
        GRUE_ERROR_DATA);
    assert_too_new(notes);

    bytes = stored_recording("version_1.recording", camp(NULL), 3);
    for (int later = 0; later < 2; later++) {
        bytes->data[8] = later ? GRUE_RECORDING_VERSION + 1 : 0;
        grue_replay *replay = replay_of(bytes->data, bytes->size);
        const char *problem = play_out(replay, GRUE_ERROR_DATA).problem;
        assert_non_null(strstr(problem, later ? "a later version of Grue" : "damaged"));
        grue_replay_destroy(replay);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_save_and_the_arenas_chunk_load_and_play_on),
        cmocka_unit_test(every_stored_column_is_still_known),
        cmocka_unit_test(the_actor_arrives_with_its_luggage),
        cmocka_unit_test(the_recording_plays),
        cmocka_unit_test(under_other_behaviour_it_says_so_and_still_plays_to_its_end),
        cmocka_unit_test(the_recording_of_turns_and_estimates_plays),
        cmocka_unit_test(a_later_format_of_each_kind_is_refused_as_that),
    };
    return cmocka_run_group_tests(tests, rig_begin, rig_end);
}
