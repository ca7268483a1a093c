/* A crowd's passes: however their tasks are ordered, the outcome is that of one pass in order. */
#include "../../arena/state.h"
#include "run.h"

static void run_backwards(void *user, grue_task_fn *task, void *data, int32_t count) {
    (void)user;
    while (count-- > 0) task(data, count, count % 2);
}

static run start(const char *path, bool backwards) {
    run r = load_file(path, NULL);
    grue_arena_def def = defaults_for(&r);
    if (backwards) def.jobs = (grue_jobs){run_backwards, 2};
    begin(&r, &def);
    return r;
}

static run crowd(bool backwards) { return start("tests/arena/crowd/crowd.yaml", backwards); }

static int32_t count_events(const run *r, const char *event) {
    int32_t count = 0, matches = 0;
    const grue_arena_record *records = grue_arena_records(r->arena, &count);
    for (int32_t i = 0; i < count; i++) matches += strcmp(records[i].event, event) == 0;
    return matches;
}

TEST(the_order_of_tasks_changes_nothing) {
    run plain = crowd(false), other = crowd(true);
    static const char *const events[] = {"land", "door", "die", "staggered"};
    int32_t seen[COUNT(events)] = {0};
    while (!grue_arena_ended(plain.arena)) {
        assert_int_equal(grue_arena_tick(plain.arena), GRUE_OK);
        assert_int_equal(grue_arena_tick(other.arena), GRUE_OK);
        for (int32_t i = 0; i < COUNT(events); i++) {
            assert_int_equal(count_events(&plain, events[i]), count_events(&other, events[i]));
            seen[i] += count_events(&plain, events[i]);
        }
    }
    assert_true(grue_arena_hash(plain.arena) == grue_arena_hash(other.arena));
    for (int32_t i = 0; i < COUNT(events); i++) assert_true(seen[i] > 0);
    finish(&plain);
    finish(&other);
}

TEST(poses_and_footsteps_sent_at_once_change_nothing) {
    const char *path = "tests/arena/crowd/stampede.yaml";
    run plain = start(path, false), other = start(path, true);
    while (!grue_arena_ended(plain.arena)) {
        assert_int_equal(grue_arena_tick(plain.arena), GRUE_OK);
        assert_int_equal(grue_arena_tick(other.arena), GRUE_OK);
        assert_true(grue_arena_hash(plain.arena) == grue_arena_hash(other.arena));
    }
    finish(&plain);
    finish(&other);
}

/* The core gives strides in order of slot, but does not promise to. */
TEST(the_last_stride_wins_in_any_order_of_intents) {
    enum { BODIES = 2300, STRAYS = 40 };
    static grue_intent intents[BODIES];
    run r = crowd(true);
    grue_random random = grue_random_stream(1, "strays");
    for (int32_t i = 0; i < BODIES; i++)
        intents[i] = (grue_intent){.kind = GRUE_INTENT_MOVE,
                                   .actor = body_at(r.arena, i)->pose.actor,
                                   .velocity = {(float)i + 1}};
    for (int32_t i = 0; i < STRAYS; i++) {
        grue_intent *stray = &intents[grue_random_next(&random) % BODIES];
        stray->actor = body_at(r.arena, (int32_t)(grue_random_next(&random) % BODIES))->pose.actor;
    }
    gr_arena_take_intents(r.arena, intents, 0, BODIES);
    static float last[BODIES];
    for (int32_t i = 0; i < BODIES; i++)
        last[grue_arena_body_of(r.arena, intents[i].actor)] = intents[i].velocity.x;
    for (int32_t i = 0; i < BODIES; i++)
        assert_near(body_at(r.arena, i)->stride.velocity.x, last[i], 0);
    finish(&r);
}

TEST(a_body_gives_back_its_activity_once_it_is_at_rest) {
    run r = load_text("actions: {chant: {aim: self, recover: 1s}}\n"
                      "script: [{actor: bob, do: use(chant)}]");
    begin(&r, NULL);
    const gr_body *bob = gr_arena_body(r.arena, body_named(&r, "bob").actor);
    play_until(&r, GRUE_SECOND / 2);
    assert_non_null(activity_of(r.arena, bob));
    play_until(&r, 2 * GRUE_SECOND);
    assert_null(activity_of(r.arena, bob));
    assert_int_equal(gr_arena_next(r.arena, GR_ACTIVE, -1), -1);
    finish(&r);
}

TEST(many_sounds_are_made_as_if_one_by_one) {
    run one = load_text(""), many = load_text("");
    begin(&one, NULL);
    begin(&many, NULL);
    grue_sound sounds[40];
    for (int32_t i = 0; i < COUNT(sounds); i++) {
        grue_sound_defaults(&sounds[i], sizeof sounds[i]);
        sounds[i].at = (grue_vec3){2 + (float)i / 2, 3};
        sounds[i].source = i == 3 ? (grue_actor){900, 1} : body_named(&one, "bob").actor;
        if (i == 30) sounds[i].radius = -1;
        grue_world_make_sound(grue_arena_world(one.arena), &sounds[i]);
    }
    grue_world *world = grue_arena_world(many.arena);
    assert_true(grue_arena_hash(one.arena) != grue_arena_hash(many.arena));
    assert_int_equal(grue_world_make_sounds(world, sounds, COUNT(sounds)), GRUE_ERROR_STALE);
    assert_true(grue_arena_hash(one.arena) == grue_arena_hash(many.arena));
    assert_int_equal(grue_world_make_sounds(world, NULL, 0), GRUE_OK);
    assert_int_equal(grue_world_make_sounds(world, NULL, 1), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_world_make_sounds(world, &(grue_sound){0}, 1), GRUE_ERROR_ARGUMENT);
    finish(&one);
    finish(&many);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_sounds_are_made_as_if_one_by_one),
        cmocka_unit_test(the_order_of_tasks_changes_nothing),
        cmocka_unit_test(poses_and_footsteps_sent_at_once_change_nothing),
        cmocka_unit_test(the_last_stride_wins_in_any_order_of_intents),
        cmocka_unit_test(a_body_gives_back_its_activity_once_it_is_at_rest)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
