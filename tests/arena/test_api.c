/* The clock, hashes, bodies, a person's controls and memory. */
#include <stdlib.h>

#include "grue/senses.h"
#include "run.h"

/* Rolls, a missile, an effect, a gas, a spawn and an entry that starts on an event. */
static const char brawl[] =
    "effects: {venom: {lasts: 2s, damage: 1..3, every: 0.5s}}\n"
    "creatures: {dummy: {hp: 100000}}\n"
    "actions:\n"
    "  dart: {range: 9m, windup: 0.2s, damage: 1..20, projectile: 8, applies: venom, stamina: 5}\n"
    "script:\n"
    "  - {every: 1s, actor: ann, do: 'use(dart, aim=bob)'}\n"
    "  - {every: 2s, actor: bob, do: 'move_to([14.5, 3.5]); move_to([12.5, 3.5])', breaks: "
    "nothing}\n"
    "  - {every: 1s, do: 'cloud(bob, 1m, lasts=0.5s, applies=venom)'}\n"
    "  - {on: {event: use}, do: 'spawn(dummy, [20, 3])'}\n"
    "expect: [{never: {event: die}}]";

static uint64_t hash_of(run *r, const grue_arena_def *def) {
    play(r, def);
    return grue_arena_hash(r->arena);
}

TEST(ticks_run_from_zero_to_the_duration) {
    run r = load_text("tick: 400ms\nduration: 1s");
    begin(&r, NULL);
    const grue_time times[] = {0, 400000, 800000, 1000000};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(grue_arena_next_time(r.arena), times[i]);
        assert_int_equal(grue_arena_tick(r.arena), GRUE_OK);
        assert_int_equal(grue_world_time(grue_arena_world(r.arena)), times[i]);
    }
    assert_true(grue_arena_ended(r.arena));
    uint64_t hash = grue_arena_hash(r.arena);
    assert_int_equal(grue_arena_tick(r.arena), GRUE_OK);
    assert_true(grue_arena_hash(r.arena) == hash);
    finish(&r);
}

TEST(frames_can_be_uneven) {
    run r = load_text("");
    grue_arena_def def = defaults_for(&r);
    def.jitter = 0.5;
    begin(&r, &def);
    grue_time least = GRUE_NEVER, most = 0;
    for (int i = 0; i < 60; i++) {
        assert_int_equal(grue_arena_tick(r.arena), GRUE_OK);
        grue_time dt = grue_arena_next_time(r.arena) - grue_arena_time(r.arena);
        least = dt < least ? dt : least;
        most = dt > most ? dt : most;
    }
    assert_in_range(least, 25000, 35000);
    assert_in_range(most, 65000, 75000);
    grue_time before = grue_arena_time(r.arena);
    assert_int_equal(grue_arena_step(r.arena, 1234), GRUE_OK);
    assert_int_equal(grue_arena_time(r.arena), before + 1234);
    assert_int_equal(grue_arena_step(r.arena, -1), GRUE_ERROR_ARGUMENT);
    finish(&r);
}

TEST(the_hash_follows_the_seed_and_not_the_trace) {
    run r = load_text(brawl);
    grue_arena_def def = defaults_for(&r);
    uint64_t hash = hash_of(&r, &def);
    assert_int_equal(grue_arena_body_count(r.arena), 3);
    def.trace = GRUE_TRACE_OFF;
    assert_true(hash_of(&r, &def) == hash);
    def.trace = GRUE_TRACE_DECISIONS;
    assert_true(hash_of(&r, &def) == hash);
    double hp = body_named(&r, "bob").hp;
    def.has_seed = true;
    def.seed = 2;
    assert_true(hash_of(&r, &def) != hash);
    assert_true(body_named(&r, "bob").hp != hp);
    finish(&r);

    r = load_text("seed: 18446744073709551615");
    begin(&r, NULL);
    assert_true(grue_arena_seed(r.arena) == UINT64_MAX);
    finish(&r);
}

TEST(the_hash_sees_what_only_the_arena_knows) {
    run r = load_text("");
    play(&r, NULL);
    uint64_t hash = grue_arena_hash(r.arena);
    assert_int_equal(grue_arena_walk(r.arena, body_named(&r, "ann").actor, (grue_vec3){1, 0, 0}),
                     GRUE_OK);
    assert_true(grue_arena_hash(r.arena) != hash);
    finish(&r);
}

TEST(records_are_flat_and_named) {
    run r = load_text("script: [{at: 50ms, do: 'damage(bob, 2.5, by=ann)'}]");
    begin(&r, NULL);
    int32_t count;
    play_until(&r, 0);
    const grue_arena_record *records = grue_arena_records(r.arena, &count);
    assert_int_equal(count, 2);
    assert_string_equal(records[1].actor, "bob");
    assert_near(grue_arena_record_get(&records[1], "x")->number, 11.5, 0);
    play_until(&r, 50000);
    records = grue_arena_records(r.arena, &count);
    char line[100];
    assert_string_equal(grue_arena_record_format(records, line, sizeof line),
                        "0.05s bob hit by=ann damage=2.5 hp=97.5");
    assert_int_equal(records->source.line, 3);
    assert_string_equal(grue_arena_record_format(records, line, 10), "0.05s bob");
    finish(&r);
}

TEST(the_gone_are_remembered_up_to_a_limit) {
    run r = load_text("tick: 1ms\nduration: 9s\nscript:\n"
                      "  - {do: remove(bob)}\n"
                      "  - {every: 2ms, do: 'spawn(dummy, [5, 5])'}\n"
                      "  - {on: {event: spawn, x: 5}, once: false, do: remove(self)}");
    begin(&r, NULL);
    play_until(&r, GRUE_SECOND);
    assert_true(body_named(&r, "bob").gone);
    assert_near(body_named(&r, "bob").position.x, 11.5, 0);
    play_until(&r, GRUE_NEVER);
    assert_in_range(grue_arena_body_count(r.arena), GRUE_ARENA_MAX_GONE, GRUE_ARENA_MAX_GONE + 3);
    assert_true(body_named(&r, "dummy#4500").gone);
    assert_false(body_named(&r, "dummy#4501").gone);
    assert_int_equal(grue_arena_check_count(r.arena), 0);
    finish(&r);
}

TEST(a_person_drives_a_body) {
    run r = load_text(
        "duration: 20s\nactions: {bolt: {range: 20m, windup: 0.5s, damage: 9, projectile: 5}}");
    begin(&r, NULL);
    grue_actor ann = body_named(&r, "ann").actor, bob = body_named(&r, "bob").actor;
    assert_int_equal(grue_arena_walk(r.arena, ann, (grue_vec3){-3, 0, 0}), GRUE_OK);
    play_until(&r, GRUE_SECOND);
    assert_near(body_named(&r, "ann").position.x, 6.5, 0.001);
    assert_near(body_named(&r, "ann").facing, 180, 0.001);
    assert_int_equal(
        grue_arena_set_stance(r.arena, ann, grue_pack_find(r.pack, "stances", "stealth")), GRUE_OK);
    play_until(&r, 2 * GRUE_SECOND);
    assert_near(body_named(&r, "ann").position.x, 4.5, 0.001);
    play_until(&r, 5 * GRUE_SECOND);
    assert_near(body_named(&r, "ann").position.x, 1.4, 0.05);

    assert_int_equal(grue_arena_walk(r.arena, ann, (grue_vec3){0}), GRUE_OK);
    assert_int_equal(grue_arena_teleport(r.arena, ann, (grue_vec3){16.5f, 3.5f, 0}), GRUE_OK);
    grue_id bolt = grue_pack_find(r.pack, "actions", "bolt");
    assert_int_equal(grue_arena_use(r.arena, ann, bolt, bob, (grue_vec3){0}), GRUE_OK);
    play_until(&r, 5300000);
    assert_true(body_named(&r, "ann").winding_up);
    play_until(&r, 6050000);
    grue_arena_missile missile;
    assert_int_equal(grue_arena_missile_get(r.arena, 0, &missile, sizeof missile), GRUE_OK);
    assert_near(missile.position.x, 14, 0.001);
    play_until(&r, 7 * GRUE_SECOND);
    assert_near(body_named(&r, "bob").hp, 91, 0);

    assert_int_equal(grue_arena_walk(r.arena, ann, (grue_vec3){NAN, 0, 0}), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_arena_set_stance(r.arena, ann, 99), GRUE_ERROR_NOT_FOUND);
    assert_int_equal(grue_arena_use(r.arena, ann, -1, bob, (grue_vec3){0}), GRUE_ERROR_NOT_FOUND);
    grue_arena_input shot = {sizeof shot, GRUE_ARENA_INPUT_USE, "ann", "bobb", .action = bolt};
    assert_int_equal(grue_arena_apply(r.arena, &shot), GRUE_ERROR_NOT_FOUND);
    shot.aim = "bob";
    assert_int_equal(grue_arena_apply(r.arena, &shot), GRUE_OK);
    shot.actor = "anne";
    assert_int_equal(grue_arena_apply(r.arena, &shot), GRUE_ERROR_NOT_FOUND);
    ann.generation++;
    assert_int_equal(grue_arena_walk(r.arena, ann, (grue_vec3){0}), GRUE_ERROR_STALE);
    finish(&r);
}

TEST(smoke_lasts_as_long_as_it_says) {
    run r = load_text("script: [{at: 1s, do: 'cloud(bob, 2m, lasts=1s, opaque=true)'}]");
    begin(&r, NULL);
    grue_world *world = grue_arena_world(r.arena);
    grue_cloud cloud;
    play_until(&r, 1950000);
    assert_int_equal(grue_world_cloud(world, 0, &cloud, sizeof cloud), GRUE_OK);
    assert_int_equal(cloud.lasts, 50000);
    play_until(&r, 2050000);
    assert_int_equal(grue_world_cloud(world, 0, &cloud, sizeof cloud), GRUE_ERROR_NOT_FOUND);
    finish(&r);
}

/* The spatial hash against a look at every body. */
TEST(a_gas_finds_exactly_those_inside_it) {
    run r = load_text("effects: {damp: {}}\nlevel: {grid: null, size: [60, 60]}\nscript:\n"
                      "  - {every: 0.1ms, do: 'spawn(dummy, [1.0..59, 1.0..59])'}\n"
                      "  - {at: 50ms, do: 'cloud([31, 27], 9m, applies=damp)'}");
    begin(&r, NULL);
    play_until(&r, 50000);
    int32_t inside = 0, affected = 0, count;
    grue_arena_body body;
    for (int32_t i = 0; grue_arena_body_get(r.arena, i, &body, sizeof body) == GRUE_OK; i++)
        inside += hypot(body.position.x - 31.0, body.position.y - 27.0) <= 9;
    const grue_arena_record *records = grue_arena_records(r.arena, &count);
    for (int32_t i = 0; i < count; i++) affected += strcmp(records[i].event, "effect") == 0;
    assert_true(inside > 30);
    assert_int_equal(affected, inside);
    finish(&r);
}

typedef struct ledger {
    int64_t made, live, fail_at;
} ledger;

static void *counted(void *user, void *block, size_t size) {
    ledger *book = user;
    if (size == 0) {
        book->live -= block != NULL;
        free(block);
        return NULL;
    }
    if (++book->made == book->fail_at) return NULL;
    book->live += block == NULL;
    return realloc(block, size);
}

TEST(a_steady_tick_allocates_nothing) {
    run r = load_text(brawl);
    ledger book = {0};
    grue_arena_def def = defaults_for(&r);
    def.allocator = (grue_allocator){counted, &book};
    def.duration = GRUE_NEVER;
    begin(&r, &def);
    play_until(&r, 10 * GRUE_SECOND);
    int64_t made = book.made;
    play_until(&r, 60 * GRUE_SECOND);
    assert_int_equal(book.made, made);
    finish(&r);
}

TEST(any_allocation_can_fail) {
    run r = load_text(brawl);
    for (int64_t fail_at = 1;; fail_at++) {
        ledger book = {.fail_at = fail_at};
        grue_arena_def def = defaults_for(&r);
        def.allocator = (grue_allocator){counted, &book};
        grue_arena *arena;
        grue_status status = grue_arena_create(&def, &arena);
        while (!grue_arena_ended(arena)) {
            grue_status tick = grue_arena_tick(arena);
            if (tick != GRUE_OK) status = tick;
        }
        grue_arena_destroy(arena);
        assert_int_equal(book.live, 0);
        assert_int_equal(status, book.made < fail_at ? GRUE_OK : GRUE_ERROR_MEMORY);
        if (book.made < fail_at) break;
    }
    finish(&r);
}

TEST(a_bad_definition_is_refused) {
    run r = load_text("");
    grue_arena *arena;
    grue_arena_def def = {.pack = r.pack};
    assert_int_equal(grue_arena_create(&def, &arena), GRUE_ERROR_ARGUMENT);
    def = defaults_for(&r);
    def.jitter = 1;
    assert_int_equal(grue_arena_create(&def, &arena), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_arena_create(NULL, &arena), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_arena_tick(arena), GRUE_ERROR_ARGUMENT);
    finish(&r);
}

TEST(an_override_reaches_a_stance_that_was_never_written) {
    run r = load_text("");
    const char *set = "stances.stealth.speed=0.25";
    grue_load_def def = {sizeof def, r.schema, "bare.yaml", "grue: 1", .sets = &set, 1};
    grue_pack *pack;
    grue_arena_stance stance;
    assert_int_equal(grue_pack_load(&def, &pack, NULL), GRUE_OK);
    grue_id stealth = grue_pack_find(pack, "stances", "stealth");
    assert_int_equal(grue_arena_stance_get(pack, stealth, &stance, sizeof stance), GRUE_OK);
    assert_true(stance.speed == 0.25 && stance.crouch == 0.5);
    grue_pack_destroy(pack);
    set = "stances.stelth.speed=0.25";
    assert_int_equal(grue_pack_load(&def, &pack, NULL), GRUE_ERROR_CONTENT);
    finish(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ticks_run_from_zero_to_the_duration),
        cmocka_unit_test(frames_can_be_uneven),
        cmocka_unit_test(the_hash_follows_the_seed_and_not_the_trace),
        cmocka_unit_test(the_hash_sees_what_only_the_arena_knows),
        cmocka_unit_test(records_are_flat_and_named),
        cmocka_unit_test(the_gone_are_remembered_up_to_a_limit),
        cmocka_unit_test(a_person_drives_a_body),
        cmocka_unit_test(smoke_lasts_as_long_as_it_says),
        cmocka_unit_test(a_gas_finds_exactly_those_inside_it),
        cmocka_unit_test(a_steady_tick_allocates_nothing),
        cmocka_unit_test(any_allocation_can_fail),
        cmocka_unit_test(an_override_reaches_a_stance_that_was_never_written),
        cmocka_unit_test(a_bad_definition_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
