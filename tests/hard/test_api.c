/* Whatever a host calls, the world stays consistent, a refused call or a question changes nothing,
 * nothing leaks, and a recording of it all replays.
 * GRUE_SEED is the first seed and GRUE_SEEDS how many to try. */
#include "monkey.h"

#include <string.h>

#include "grue/replay.h"

enum { CALLS_A_SEED = 400 };

static void open_world(monkey *m, uint64_t seed) {
    *m = (monkey){.random = grue_random_stream(seed, "monkey"), .pick = -1};
    m->wild = below(m, 2) ? 6 : 24;
    grue_world_def def;
    grue_world_defaults(&def, sizeof def);
    def.pack = genre_pack((int)(seed % GENRE_COUNT));
    def.seed = seed;
    def.allocator = metered(&m->memory);
    def.trace = (grue_trace_level)below(m, 3);
    def.timed_actions = below(m, 2);
    def.navigates = below(m, 6) == 0;
    if (below(m, 4) == 0) def.space = (grue_space){answer_wildly, m};
    if (below(m, 3) == 0) def.units = (grue_units){0.5F, GRUE_AXES_Y_UP};
    if (below(m, 2) == 0) def.estimator = (grue_estimator){estimate_wildly, m};
    assert_int_equal(grue_world_create(&def, &m->world), GRUE_OK);
    assert_int_equal(grue_world_populate(m->world), GRUE_OK);
    assert_int_equal(grue_why_create(&def.allocator, &m->why), GRUE_OK);
    assert_int_equal(grue_why_watch(m->why, (grue_actor){0}, true), GRUE_OK);
    draw_arguments(m);
    make_call(m);
}

static void close_world(monkey *m) {
    grue_buffer_free(&m->save);
    grue_buffer_free(&m->actor_save);
    grue_snapshot_destroy(m->snapshot);
    grue_why_destroy(m->why);
    grue_world_destroy(m->world);
    assert_int_equal(m->memory.held, 0);
}

static void call_once(monkey *m, int32_t calls, bool short_of_memory) {
    uint64_t before = grue_world_hash(m->world);
    draw_arguments(m);
    m->memory.fail_in = short_of_memory && below(m, 3) == 0 ? 1 + (int64_t)below(m, 6) : 0;
    m->pick = (int32_t)below(m, (uint64_t)calls * 4 / 3);
    make_call(m);
    if (!m->call) {
        m->call = "a frame";
        m->effect = CHANGES;
        m->status = play_frame(m);
    }
    m->memory.fail_in = 0;
    if (m->effect == REPLACES) grue_why_forget(m->why);
    bool refused = m->status == GRUE_ERROR_ARGUMENT || m->status == GRUE_ERROR_STALE ||
                   m->status == GRUE_ERROR_DATA ||
                   (m->status == GRUE_ERROR_NOT_FOUND && !strstr(m->call, "grue_world_run"));
    if ((refused || m->effect == ASKS) && grue_world_hash(m->world) != before)
        fail_msg("%s gave \"%s\", yet changed the world", m->call, grue_status_text(m->status));
    assert_consistent(m->world, m->call);
}

/* What a host can bring about, a save must be able to hold. */
static void assert_survives_a_save(monkey *m) {
    uint64_t before = grue_world_hash(m->world);
    grue_notes *notes;
    assert_int_equal(grue_world_save(m->world, NULL, 0, &m->save), GRUE_OK);
    if (grue_world_load(m->world, m->save.data, m->save.size, &notes) || notes)
        fail_msg("%s", grue_notes_get(notes, 0)->message);
    assert_int_equal(grue_world_hash(m->world), before);
}

static bool feed(void *replay, const void *bytes, size_t size) {
    return grue_replay_feed(replay, bytes, size) == GRUE_OK;
}

static grue_replay *record(grue_world *world) {
    grue_replay *replay;
    assert_int_equal(
        grue_replay_create(&(grue_replay_def){sizeof(grue_replay_def), rig_schema()}, &replay),
        GRUE_OK);
    grue_recording_def def = {sizeof def, NULL, feed, replay, 1};
    assert_int_equal(grue_world_begin_recording(world, &def), GRUE_OK);
    return replay;
}

static void assert_replays(grue_world *world, grue_replay *replay) {
    assert_int_equal(grue_world_end_recording(world), GRUE_OK);
    while (grue_replay_step(replay) == GRUE_OK) continue;
    grue_replay_info info;
    assert_int_equal(grue_replay_get(replay, &info, sizeof info), GRUE_OK);
    if (info.problem) fail_msg("%s", info.problem);
    if (info.differs) fail_msg("the replay differs at step %d", (int)info.differing_step);
    assert_true(info.ended);
    assert_int_equal(grue_world_hash(grue_replay_world(replay)), grue_world_hash(world));
    grue_replay_destroy(replay);
}

static void run_seeds(bool short_of_memory) {
    int64_t first = setting("GRUE_SEED", 0), count = setting("GRUE_SEEDS", 2L * GENRE_COUNT);
    for (int64_t seed = first; seed < first + count; seed++) {
        monkey m;
        print_message("seed %lld\n", (long long)seed);
        open_world(&m, (uint64_t)seed);
        int32_t calls = m.offered;
        grue_replay *replay = short_of_memory ? NULL : record(m.world);
        for (int i = 1; i <= CALLS_A_SEED; i++) {
            call_once(&m, calls, short_of_memory);
            if (i % 100 == 0) assert_survives_a_save(&m);
        }
        if (replay) assert_replays(m.world, replay);
        close_world(&m);
    }
}

TEST(any_calls_leave_a_consistent_world) { run_seeds(false); }
TEST(and_so_they_do_when_memory_runs_out) { run_seeds(true); }

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_calls_leave_a_consistent_world),
                                       cmocka_unit_test(and_so_they_do_when_memory_runs_out)};
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
