/* Every case of every scenario, tick by tick against an unbroken run. State that a module keeps
 * outside its columns, or a cache that its `bind` forgets, shows here. */
#include "rig.h"

#include <glob.h>
#include <stdio.h>

enum { MOST_TICKS = 1 << 16, ROLLBACK = 7 };

static const char *path, *case_name;
static uint64_t prints[MOST_TICKS]; /* of the unbroken run */
static int32_t ticks, most_ticks, failures;

/* The hash, the tick's events and the verdicts so far. */
static uint64_t print_of(const grue_arena *arena) {
    uint64_t print = grue_arena_hash(arena);
    int32_t count = 0;
    const grue_arena_record *records = grue_arena_records(arena, &count);
    for (int32_t i = 0; i < count; i++) {
        char text[512];
        grue_arena_record_format(&records[i], text, sizeof text);
        print = grue_hash_bytes(print, text, strlen(text));
    }
    for (int32_t i = 0; i < grue_arena_check_count(arena); i++) {
        grue_arena_check check;
        OK(grue_arena_check_get(arena, i, &check, sizeof check));
        print = grue_hash_bytes(print + check.verdict, check.message, strlen(check.message));
    }
    return print;
}

static bool holds(bool truth, const grue_arena *arena, const char *what) {
    if (!truth)
        printf("%s %s, at %gs: %s\n", path, case_name ? case_name : "",
               (double)grue_arena_time(arena) / 1e6, what);
    failures += !truth;
    return truth;
}

static bool ticks_alike(grue_arena *arena, int32_t tick, const char *what) {
    return holds(!grue_arena_tick(arena) && print_of(arena) == prints[tick], arena, what);
}

static void record_and_replay(const grue_pack *pack) {
    grue_arena *arena = arena_at(pack, -1);
    grue_buffer recording = {0};
    record_to(grue_arena_world(arena), &recording);
    for (ticks = 0; !grue_arena_ended(arena) && ticks < most_ticks; ticks++) {
        OK(grue_arena_tick(arena));
        prints[ticks] = print_of(arena);
    }
    OK(grue_world_end_recording(grue_arena_world(arena)));
    grue_replay *replay = replay_of(recording.data, recording.size);
    grue_replay_info info = play_out(replay, GRUE_ERROR_NOT_FOUND);
    holds(info.ended && !info.differs && info.steps > 0, arena, "the replay differs");
    grue_replay_destroy(replay);
    grue_buffer_free(&recording);
}

static bool reloads(grue_arena *arena, const grue_pack *pack) {
    grue_notes *notes = NULL;
    grue_status status = grue_arena_reload(arena, pack, &notes);
    bool fine = holds(!status && !notes, arena,
                      notes ? grue_notes_get(notes, 0)->message : "the arena refused to reload");
    grue_notes_destroy(notes);
    return fine;
}

static void reload_at_every_tick(const grue_pack *pack, const grue_pack *twin, int32_t every) {
    grue_arena *arena = arena_at(pack, -1);
    for (int32_t tick = 0; tick < ticks; tick++)
        if (!ticks_alike(arena, tick, "reloading changed the run") ||
            (tick % every == 0 && !reloads(arena, tick / every % 2 ? pack : twin)))
            return;
}

/* As netcode does: runs ahead, goes back, and plays the same ticks again. */
static void roll_back(const grue_pack *pack) {
    grue_arena *arena = arena_at(pack, -1);
    grue_arena_snapshot *snapshot = NULL;
    bool fine = ticks_alike(arena, 0, "recording changed the run");
    for (int32_t first = 1; fine && first < ticks; first += ROLLBACK) {
        OK(grue_arena_take_snapshot(arena, &snapshot));
        for (int32_t i = 0; i < ROLLBACK + 2; i++) OK(grue_arena_tick(arena));
        OK(grue_arena_restore(arena, snapshot));
        for (int32_t tick = first; fine && tick < first + ROLLBACK && tick < ticks; tick++)
            fine = ticks_alike(arena, tick, "rolling back changed the run");
    }
    grue_arena_snapshot_destroy(snapshot);
}

/* Content that differs in something unused is mended, which must find nothing to report. */
static void mend_often(const grue_pack *pack, const grue_pack *patched) {
    grue_arena *arena = arena_at(pack, -1);
    for (int32_t tick = 0, turn = 0; !grue_arena_ended(arena) && tick < ticks; tick++) {
        OK(grue_arena_tick(arena));
        if (tick % (ticks / 8 + 1) == 0 && !reloads(arena, turn++ % 2 ? pack : patched)) return;
    }
}

static bool try_case(int32_t every) {
    const grue_pack *pack = try_pack(path, case_name, NULL);
    if (pack) {
        record_and_replay(pack);
        reload_at_every_tick(pack, try_pack(path, case_name, NULL), every);
        roll_back(pack);
        mend_often(pack, try_pack(path, case_name, SETS("answer_timeout=2.5s")));
    }
    rig_clear();
    return pack != NULL;
}

/* The first case of a file reloads so often, and the others so often. */
static int32_t try_files(const char *pattern, int32_t first_every, int32_t every) {
    glob_t found = {0};
    int32_t tried = 0;
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        path = found.gl_pathv[i];
        grue_load_def def = {sizeof def, schema, path};
        grue_pack *whole = NULL;
        grue_pack_load(&def, &whole, NULL);
        int32_t count = grue_pack_count(whole, "cases");
        for (grue_id id = count ? 0 : GRUE_NONE; whole && id < count; id++) {
            case_name = grue_pack_name(whole, "cases", id);
            tried += try_case(id > 0 ? every : first_every);
        }
        if (!whole) printf("skipped: %s needs more than the arena and the formats\n", path);
        grue_pack_destroy(whole);
    }
    globfree(&found);
    assert_int_equal(failures, 0);
    return tried;
}

TEST(the_examples) {
    failures = 0;
    most_ticks = MOST_TICKS;
    assert_true(try_files("examples/*/*.yaml", 1, 23) > 0);
}

TEST(the_reference_scenarios) {
    failures = 0;
    most_ticks = MOST_TICKS;
    if (try_files("../shared/scenarios/*.yaml", 1, 3) > 0) return;
    printf("skipped: ../shared/scenarios is absent\n");
    skip();
}

/* These reach every mechanism, so the start of each runs too. */
TEST(the_content_tests) {
    failures = 0;
    most_ticks = 150;
    assert_true(try_files("tests/scenarios/*/*.yaml", 23, 23) > 0);
    assert_true(try_files("tests/arena/*.yaml", 23, 23) > 0);
}

int main(int count, char **words) {
    if (count > 1) cmocka_set_test_filter(words[1]);
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_examples),
                                       cmocka_unit_test(the_reference_scenarios),
                                       cmocka_unit_test(the_content_tests)};
    return cmocka_run_group_tests(tests, rig_begin, rig_end);
}
