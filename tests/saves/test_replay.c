/* Recording and replay, of a game that has its own space and makes every kind of call. */
#include "rig.h"

#include "grue/director.h"
#include "grue/life.h"
#include "grue/monsters.h"
#include "grue/turns.h"
#include "state/actors.h"

#define TICK (GRUE_SECOND / 20)

typedef struct game {
    grue_world *world;
    grue_buffer recording;
    grue_random random; /* makes its answers ones that no fallback gives */
    uint64_t late;
    grue_vec3 path[2];
    int32_t questions;
} game;

static void ask(void *user, const grue_question *questions, grue_answer *answers, int32_t count) {
    game *g = user;
    g->questions += count;
    for (int32_t i = 0; i < count; i++) {
        answers[i] = (grue_answer){GRUE_ANSWER_WHOLE, .value = grue_random_unit(&g->random),
                                   .point = questions[i].to};
        if (questions[i].kind != GRUE_ASK_PATH) continue;
        answers[i].status = GRUE_ANSWER_LATER;
        g->late = questions[i].ticket;
        g->path[0] = (grue_vec3){5, (float)(1 + answers[i].value), 0};
        g->path[1] = questions[i].to;
    }
}

static void begin(game *g) {
    *g = (game){.random = {7}};
    grue_world_def def = {sizeof def, .allocator = allocator, .space = {ask, g},
                          .timed_actions = true};
    def.pack = camp_edited(NULL, "lamps: {torch: {at: [2, 2], radius: 3m}}\n"
                                 "regions: {yard: {area: {from: [0, 0], to: [5, 5]}}}\n");
    OK(grue_world_create(&def, &g->world));
    record_to(g->world, &g->recording);
    OK(grue_world_populate(g->world));
}

static void steps(game *g, int count) {
    while (count-- > 0) {
        if (g->late)
            OK(grue_world_answer(g->world, g->late,
                                 &(grue_answer){GRUE_ANSWER_WHOLE, 2, 9, .path = g->path}));
        g->late = 0;
        OK(grue_world_step(g->world, TICK));
    }
}

static void end(game *g) {
    grue_world_destroy(g->world);
    grue_buffer_free(&g->recording);
}

static grue_replay_info assert_replays(game *g) {
    OK(grue_world_end_recording(g->world));
    grue_replay *replay = replay_of(g->recording.data, g->recording.size);
    grue_replay_info info = play_out(replay, GRUE_ERROR_NOT_FOUND);
    if (info.differs) fail_msg("step %d differs", (int)info.differing_step);
    assert_true(info.ended);
    assert_int_equal(grue_world_hash(grue_replay_world(replay)), grue_world_hash(g->world));
    grue_replay_destroy(replay);
    end(g);
    return info;
}

#define ID(kind, name) grue_pack_find(grue_world_pack(w), kind, name)
#define THEN(call) (OK(call), steps(g, 1))

static void make_the_minds_calls(game *g, grue_actor cora, grue_actor rusk) {
    grue_world *w = g->world;
    grue_value five = {.number = 5, .type = GRUE_VALUE_NUMBER};
    grue_value there = {.point = {8, 3, 0}, .type = GRUE_VALUE_POINT};
    grue_event hit;
    grue_event_defaults(&hit, sizeof hit);
    hit.event = GRUE_EVENT_DAMAGED;
    hit.source = rusk;
    THEN(grue_actor_order(w, rusk, &(grue_order){sizeof(grue_order), NULL, "move_to", &there, 1},
                          NULL));
    steps(g, 5);
    THEN(grue_move_report(w, rusk, 1, GRUE_MOVE_BLOCKED));
    THEN(grue_actor_cancel_order(w, rusk));
    THEN(grue_world_write_bodies(w, &(grue_body){rusk, {5, 2, 0}, 30, 12, 0.5F}, 1));
    THEN(grue_world_write_stat(w, ID("values", "tally"), &cora, &(double){3}, 1));
    THEN(grue_variable_set(w, ID("values", "tally"), rusk, &five));
    THEN(grue_actor_set_effect(w, cora, ID("effects", "chilled"), true));
    THEN(grue_event_report(w, cora, &hit));
    THEN(grue_action_announce(w, rusk, ID("actions", "chop"), cora));
    steps(g, 12);
    THEN(grue_action_report(w, cora, 1, GRUE_ACTION_INTERRUPTED));
    THEN(grue_actor_set_home(w, cora, there.point, 45));
    THEN(grue_actor_set_brain(w, rusk, ID("brains", "worker")));
    THEN(grue_actor_set_grudge(w, cora, rusk, true));
    THEN(grue_world_set_relation(w, ID("factions", "camp"), ID("factions", "raiders"),
                                 GRUE_RELATION_ALLIED));
    THEN(grue_actor_engage(w, cora, rusk));
    THEN(grue_actor_add_threat(w, cora, rusk, 2.5));
    THEN(grue_actor_forget(w, cora, rusk));
    THEN(grue_actor_plant_belief(w, cora, rusk, there.point));
    THEN(grue_actor_set_sense(w, cora, GRUE_SENSE_HEARING, false));
    THEN(grue_actor_reset(w, cora));
}

static void make_the_worlds_calls(game *g, grue_actor cora) {
    grue_world *w = g->world;
    uint64_t id = 0;
    grue_actor other;
    grue_actor_def def;
    grue_actor_defaults(&def, sizeof def);
    def.creature = ID("creatures", "cutter");
    def.name = "newcomer";
    THEN(grue_actor_create(w, &def, &other));
    THEN(grue_actor_destroy(w, other));
    grue_buffer save = {0};
    OK(grue_actor_save(w, cora, NULL, 0, &save));
    THEN(grue_actor_load(w, save.data, save.size, &def, &other, NULL));
    grue_buffer_free(&save);
    THEN(grue_mark_create(w, ID("mark_kinds", "timber"), (grue_vec3){1, 2, 3}, 10, &id));
    THEN(grue_mark_destroy(w, id));
    THEN(grue_world_make_sound(w, &(grue_sound){sizeof(grue_sound), {3, 3, 0}, 9, GRUE_NONE}));
    THEN(grue_cloud_create(w, &(grue_cloud){sizeof(grue_cloud), {3, 3, 0}, 2, GRUE_NEVER}, &id));
    THEN(grue_cloud_destroy(w, id));
    THEN(grue_world_set_lamp(w, ID("lamps", "torch"), false));
    THEN(grue_region_set_refill(w, ID("regions", "yard"), GRUE_SECOND));
    THEN(grue_region_set_loaded(w, ID("regions", "yard"), false));
    THEN(grue_world_rest(w));
    THEN(grue_world_set_day_length(w, 600 * GRUE_SECOND));
    THEN(grue_world_set_time_of_day(w, GRUE_SECOND));
    THEN(grue_world_skip_to(w, 99 * GRUE_SECOND));
    THEN(grue_world_next_round(w));
}

static void make_all_calls(game *g) {
    begin(g);
    grue_actor cora = grue_actor_find(g->world, "cora");
    make_the_minds_calls(g, cora, grue_actor_find(g->world, "rusk"));
    make_the_worlds_calls(g, cora);
}

TEST(calls_and_answers_replay_without_the_game) {
    game g;
    make_all_calls(&g);
    assert_true(g.questions > 10);
    grue_replay_info info = assert_replays(&g);
    assert_int_equal(info.compared, info.steps + 2);
}

/* Arguments are stored by position, so a change to any of their layouts shows here. */
TEST(the_stored_recording_of_them_plays) {
    game g;
    make_all_calls(&g);
    grue_world_destroy(g.world);
    const grue_buffer *recording = stored("version_1.calls.recording", &g.recording);
    grue_replay *replay = replay_of(recording->data, recording->size);
    assert_true(play_out(replay, GRUE_ERROR_NOT_FOUND).ended);
    const grue_world *world = grue_replay_world(replay);
    assert_near(tally_of(world, "rusk"), 5, 1);
    assert_true(grue_actor_find(world, "newcomer").generation != 0);
    grue_lamp torch;
    OK(grue_world_lamp(world, 0, &torch, sizeof torch));
    assert_false(torch.lit);
    grue_replay_destroy(replay);
}

TEST(refused_calls_stay_refused) {
    game g;
    begin(&g);
    grue_actor cora = grue_actor_find(g.world, "cora");
    grue_body bodies[] = {{cora, {NAN, 0, 0}, 0, 5}, {{9, 9}}, {cora, {2, 2, 0}, 0, 7}};
    assert_true(grue_world_write_bodies(g.world, bodies, 3));
    assert_true(grue_world_write_bodies(g.world, NULL, 3));
    assert_true(grue_actor_set_brain(g.world, cora, 9999));
    assert_true(grue_event_report(g.world, cora, NULL));
    assert_true(grue_actor_order(g.world, cora, &(grue_order){0}, NULL));
    assert_true(grue_variable_set(g.world, 0, cora, &(grue_value){.type = 77}));
    assert_true(grue_world_answer(g.world, UINT64_MAX, NULL));
    assert_true(grue_world_step(g.world, -1));
    steps(&g, 3);
    assert_int_equal(assert_replays(&g).steps, 3);
}

TEST(reloads_loads_and_rollbacks_replay) {
    game g;
    grue_snapshot *snapshot = NULL;
    grue_buffer save = {0};
    begin(&g);
    steps(&g, 30);
    OK(grue_world_take_snapshot(g.world, &snapshot));
    OK(grue_world_save(g.world, NULL, 0, &save));
    OK(grue_world_reload(g.world, camp_edited(SETS("effects:\n", "effects:\n  wet: {}\n"), ""),
                         NULL));
    OK(grue_actor_set_effect(g.world, grue_actor_find(g.world, "cora"), 0, true));
    steps(&g, 30);
    OK(grue_world_load(g.world, save.data, save.size, NULL));
    steps(&g, 5);
    OK(grue_world_restore(g.world, snapshot));
    steps(&g, 5);
    assert_int_equal(assert_replays(&g).reloads, 2);
    grue_snapshot_destroy(snapshot);
    grue_buffer_free(&save);
}

TEST(the_first_step_that_differs_is_named) {
    game g;
    begin(&g);
    steps(&g, 6);
    gr_clock_of(g.world)->serial++; /* as a stray write in the game would */
    steps(&g, 6);
    grue_replay *replay = replay_of(g.recording.data, g.recording.size);
    grue_replay_info info = play_out(replay, GRUE_ERROR_NOT_FOUND);
    assert_true(info.differs);
    assert_int_equal(info.differing_step, 7);
    assert_int_equal(info.differing_time, 7 * TICK);
    grue_replay_destroy(replay);
    end(&g);
}

TEST(a_recording_is_followed_byte_by_byte_from_the_middle_of_a_run) {
    grue_arena *arena = arena_at(camp(NULL), 2.5);
    grue_buffer recording = {0};
    record_to(grue_arena_world(arena), &recording);
    grue_replay *replay = replay_of(NULL, 0);
    for (size_t fed = 0; !grue_arena_ended(arena); OK(grue_arena_tick(arena))) {
        for (; fed < recording.size; fed++) {
            assert_int_equal(grue_replay_step(replay), GRUE_ERROR_NOT_FOUND);
            OK(grue_replay_feed(replay, recording.data + fed, 1));
        }
        OK(grue_replay_step(replay));
        assert_int_equal(grue_world_hash(grue_replay_world(replay)),
                         grue_world_hash(grue_arena_world(arena)));
    }
    OK(grue_world_end_recording(grue_arena_world(arena)));
    grue_replay_destroy(replay);
    grue_buffer_free(&recording);
}

TEST(a_cut_recording_plays_up_to_the_cut_and_a_damaged_one_up_to_the_damage) {
    game g;
    begin(&g);
    steps(&g, 4);
    size_t four = g.recording.size;
    steps(&g, 1);
    for (size_t size = four; size < g.recording.size; size += 5) {
        grue_replay *replay = replay_of(g.recording.data, size);
        grue_replay_info info = play_out(replay, GRUE_ERROR_NOT_FOUND);
        assert_false(info.differs || info.ended);
        assert_int_equal(info.compared, 5);
        if (size == four) assert_int_equal(info.steps, 4);
        if (size + 5 >= g.recording.size) assert_int_equal(info.steps, 5); /* the one it died in */
        grue_replay_destroy(replay);
        g.recording.data[size] ^= 4;
        replay = replay_of(g.recording.data, g.recording.size);
        assert_int_equal(play_out(replay, GRUE_ERROR_DATA).steps, 4);
        grue_replay_destroy(replay);
        g.recording.data[size] ^= 4;
    }
    end(&g);
}

static bool write_some(void *left, const void *bytes, size_t size) {
    return bytes && size && --*(int *)left > 0;
}

TEST(a_recording_that_fails_leaves_the_world_alone) {
    grue_arena *arena = arena_at(camp(NULL), 0);
    grue_world *world = grue_arena_world(arena);
    int writes = 20;
    grue_recording_def def = {sizeof def, NULL, write_some, &writes, 1};
    grue_status status = GRUE_ERROR_MEMORY;
    for (int64_t failing = 1; status == GRUE_ERROR_MEMORY; failing++) {
        countdown = failing;
        writes = 20;
        status = grue_world_begin_recording(world, &def);
    }
    countdown = 0;
    OK(status);
    assert_int_equal(grue_world_begin_recording(world, &def), GRUE_ERROR_BUSY);
    play_to(arena, 20);
    assert_int_equal(grue_world_recording_status(world), GRUE_ERROR_FILE);
    assert_int_equal(grue_world_end_recording(world), GRUE_ERROR_FILE);
    assert_int_equal(grue_arena_hash(arena), grue_arena_hash(arena_at(camp(NULL), 20)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calls_and_answers_replay_without_the_game),
        cmocka_unit_test(the_stored_recording_of_them_plays),
        cmocka_unit_test(refused_calls_stay_refused),
        cmocka_unit_test(reloads_loads_and_rollbacks_replay),
        cmocka_unit_test(the_first_step_that_differs_is_named),
        cmocka_unit_test(a_recording_is_followed_byte_by_byte_from_the_middle_of_a_run),
        cmocka_unit_test(a_cut_recording_plays_up_to_the_cut_and_a_damaged_one_up_to_the_damage),
        cmocka_unit_test(a_recording_that_fails_leaves_the_world_alone),
    };
    return cmocka_run_group_tests(tests, rig_begin, rig_end);
}
