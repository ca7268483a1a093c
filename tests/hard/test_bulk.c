/* Calls and steps so large that threads share them must come out as their parts do one by one. */
#include "twin.h"

#include "grue/turns.h"

#include <math.h>

enum { ACTORS = 9000, ROW = 100, ENTRIES = 12000, SOUNDS = 3000 };

static const char content[] = "grue: 1\n"
                              "factions: {keep: {hostile: [thieves]}, thieves: {}}\n"
                              "brains: {idle: {states: {idling: {}}}}\n"
                              "creatures:\n"
                              "  sentry: {brain: idle, faction: keep, hp: 10}\n"
                              "  thief: {faction: thieves, hp: 10}\n";

typedef struct yard {
    grue_pack *pack;
    grue_world *world;
    grue_actor actors[ACTORS];
    int32_t batches; /* that the threads were given */
    meter memory;
} yard;

static grue_vec3 place_of(int32_t index) {
    int32_t row = index / ROW;
    return (grue_vec3){(float)(index % ROW), (float)row};
}

static bool is_thief(int32_t index) { return index % 7 == 0; }

static void open_yard(yard *y, bool threads, float per_metre) {
    *y = (yard){load_content("yard.yaml", content)};
    grue_world_def def;
    grue_world_defaults(&def, sizeof def);
    def.pack = y->pack;
    def.units.per_metre = per_metre;
    if (threads) def.jobs = counted_jobs(&y->batches);
    def.allocator = metered(&y->memory);
    assert_int_equal(grue_world_create(&def, &y->world), GRUE_OK);
    for (int32_t i = 0; i < ACTORS; i++)
        y->actors[i] = add_actor(y->world, is_thief(i) ? "thief" : "sentry", place_of(i));
    assert_int_equal(grue_world_step(y->world, GRUE_SECOND / 10), GRUE_OK);
    y->batches = 0;
}

static void close_yard(yard *y) {
    assert_consistent(y->world, "a large call");
    grue_world_destroy(y->world);
    grue_pack_destroy(y->pack);
}

static void assert_alike_now_and_later(const yard *a, const yard *b) {
    for (int32_t i = 0; i < 2; i++) {
        assert_true(grue_world_hash(a->world) == grue_world_hash(b->world));
        assert_int_equal(grue_world_step(a->world, GRUE_SECOND / 10), GRUE_OK);
        assert_int_equal(grue_world_step(b->world, GRUE_SECOND / 10), GRUE_OK);
    }
}

static int32_t below(grue_random *random, int32_t limit) {
    return (int32_t)(grue_random_next(random) % (uint64_t)limit);
}

static yard one, many;

/* ---- Bodies ---- */

/* Actors come up more than once, and a few entries are bad. */
static void draw_bodies(grue_body bodies[ENTRIES], int32_t round, bool shuffled) {
    grue_random random = grue_random_stream((uint64_t)round, "bodies");
    for (int32_t i = 0; i < ENTRIES; i++) {
        int32_t who = shuffled ? below(&random, ACTORS) : i * ACTORS / ENTRIES;
        bodies[i] = (grue_body){one.actors[who],
                                place_of(below(&random, ACTORS)),
                                (float)below(&random, 720),
                                1 + below(&random, 9),
                                0.5F,
                                below(&random, 4) ? 0 : GRUE_BODY_KEEPS_HP};
    }
    bodies[below(&random, ENTRIES)].actor.slot = UINT32_MAX;
    bodies[below(&random, ENTRIES)].actor.generation++;
    bodies[below(&random, ENTRIES)].position.x = NAN;
    bodies[below(&random, ENTRIES)].crouch = 2;
}

TEST(bodies_are_written_as_if_one_by_one) {
    static grue_body bodies[ENTRIES];
    open_yard(&one, false, 1);
    open_yard(&many, true, 1);
    for (int32_t round = 0; round < 6; round++) {
        draw_bodies(bodies, round, round % 2);
        grue_status first = GRUE_OK;
        for (int32_t i = 0; i < ENTRIES; i++) {
            grue_status status = grue_world_write_bodies(one.world, &bodies[i], 1);
            if (!first) first = status;
        }
        many.batches = 0;
        assert_int_equal(grue_world_write_bodies(many.world, bodies, ENTRIES), first);
        assert_int_equal(many.batches, 1);
        assert_alike_now_and_later(&one, &many);
    }
    close_yard(&one);
    close_yard(&many);
}

TEST(all_move_before_any_dies_and_the_dead_stay_dead) {
    static grue_body bodies[ENTRIES];
    open_yard(&one, false, 1);
    open_yard(&many, true, 1);
    draw_bodies(bodies, 0, true);
    for (int32_t i = 0; i < ENTRIES; i += 40) bodies[i].hp = -(i % 3);
    for (int32_t i = 0; i < ENTRIES; i++) {
        grue_body moved = bodies[i];
        if (moved.hp <= 0) moved.flags = GRUE_BODY_KEEPS_HP;
        (void)grue_world_write_bodies(one.world, &moved, 1);
    }
    (void)grue_world_write_bodies(many.world, bodies, ENTRIES);
    int32_t dead = 0;
    for (int32_t i = 0; i < ENTRIES; i += 40) {
        grue_actor_info info;
        if (bodies[i].flags || grue_actor_get(one.world, bodies[i].actor, &info, sizeof info))
            continue;
        grue_body killed = {bodies[i].actor, info.position, info.facing, bodies[i].hp, 0.5F};
        assert_int_equal(grue_world_write_bodies(one.world, &killed, 1), GRUE_OK);
        assert_int_equal(grue_actor_get(many.world, killed.actor, &info, sizeof info), GRUE_OK);
        assert_false(info.alive);
        dead++;
    }
    assert_true(dead > 100);
    assert_alike_now_and_later(&one, &many);
    close_yard(&one);
    close_yard(&many);
}

/* ---- Sounds ---- */

static void draw_footsteps(grue_sound sounds[SOUNDS], float radius) {
    for (int32_t i = 0; i < SOUNDS; i++)
        sounds[i] = (grue_sound){sizeof *sounds, place_of(3 * i), radius, GRUE_SOUND_FOOTSTEPS,
                                 one.actors[3 * i]};
}

static void make_both_ways(const grue_sound sounds[SOUNDS], grue_status expected) {
    for (int32_t i = 0; i < SOUNDS; i++) (void)grue_world_make_sound(one.world, &sounds[i]);
    many.batches = 0;
    assert_int_equal(grue_world_make_sounds(many.world, sounds, SOUNDS), expected);
    assert_int_equal(many.batches, 1);
    assert_alike_now_and_later(&one, &many);
}

TEST(footsteps_are_made_as_if_one_by_one) {
    static grue_sound sounds[SOUNDS];
    for (int32_t per_metre = 1; per_metre <= 2; per_metre++) {
        open_yard(&one, false, (float)per_metre);
        open_yard(&many, true, (float)per_metre);
        draw_footsteps(sounds, 1.5F);
        make_both_ways(sounds, GRUE_OK);
        sounds[2000].sound = GRUE_SOUND_NOISE;
        make_both_ways(sounds, GRUE_OK);
        draw_footsteps(sounds, 1.5F);
        sounds[SOUNDS - 1].source.generation++;
        make_both_ways(sounds, GRUE_ERROR_STALE);
        close_yard(&one);
        close_yard(&many);
    }
}

static bool knows_of(const yard *y, int32_t listener, grue_actor about) {
    grue_belief belief;
    for (int32_t i = 0;
         !grue_actor_belief(y->world, y->actors[listener], i, &belief, sizeof belief); i++)
        if (belief.about.slot == about.slot) return true;
    return false;
}

/* The thieves' own earshots do not overlap, but the din makes far more echoes than there is room to
 * find ahead or to hold for the lanes. Each thief is the loudest that those in its earshot hear. */
static void hear_thieves_through_a_din(bool threads) {
    enum { APART = 10 * ROW + 8, THIEVES = 8 };
    open_yard(&one, threads, 1);
    for (int32_t i = 0; i < ACTORS; i++) {
        bool loud = i % APART == 0 && i / APART < THIEVES;
        grue_sound sound = {sizeof sound, place_of(i), loud ? 4.5F : 1.05F, GRUE_SOUND_NOISE,
                            loud ? one.actors[i] : (grue_actor){0}};
        assert_int_equal(grue_world_make_sound(one.world, &sound), GRUE_OK);
    }
    assert_int_equal(grue_world_step(one.world, GRUE_SECOND / 10), GRUE_OK);
    for (int32_t thief = 0; thief < THIEVES * APART; thief += APART)
        for (int32_t i = 0; i < ACTORS; i++) {
            grue_vec3 at = place_of(i), from = place_of(thief);
            float distance = hypotf(at.x - from.x, at.y - from.y);
            if (!is_thief(i) && (distance < 4.4F || distance > 4.5F))
                assert_int_equal(knows_of(&one, i, one.actors[thief]), distance < 4.5F);
        }
    close_yard(&one);
}

TEST(nobody_in_earshot_is_missed_in_a_din) {
    hear_thieves_through_a_din(false);
    hear_thieves_through_a_din(true);
}

TEST(a_shout_that_is_repeated_needs_no_more_memory) {
    open_yard(&one, true, 1);
    for (int32_t step = 0; step < 12; step++) {
        for (int32_t i = 0; i < 40; i++) {
            grue_sound sound = {sizeof sound, place_of(i * 200 + 50), i == 20 ? 30 : 2};
            assert_int_equal(grue_world_make_sound(one.world, &sound), GRUE_OK);
        }
        if (step == 3) one.memory.requests = 0;
        one.batches = step;
        assert_int_equal(grue_world_step(one.world, GRUE_SECOND), GRUE_OK);
    }
    assert_int_equal(one.memory.requests, 0);
    close_yard(&one);
}

/* A first step, whose lanes cannot run if it has no memory for them. */
TEST(a_failed_step_leaves_no_sound_for_a_preview_to_deliver) {
    grue_pack *pack = load_content("yard.yaml", content);
    meter memory = {.failed = true};
    for (int64_t failing = 1; memory.failed; failing++) {
        memory = (meter){0};
        grue_world_def def = {sizeof def, pack, .allocator = metered(&memory)};
        grue_world *world = NULL;
        assert_int_equal(grue_world_create(&def, &world), GRUE_OK);
        add_actor(world, "sentry", (grue_vec3){0});
        grue_actor actor = add_actor(world, "sentry", (grue_vec3){0});
        grue_sound sound = {sizeof sound, .radius = 5};
        assert_int_equal(grue_world_make_sound(world, &sound), GRUE_OK);
        memory.fail_in = failing;
        grue_status status = grue_world_step(world, GRUE_SECOND / 10);
        assert_int_equal(status, memory.failed ? GRUE_ERROR_MEMORY : GRUE_OK);
        memory.fail_in = 0;
        uint64_t hash = grue_world_hash(world);
        grue_plan plan;
        assert_int_equal(grue_turn_preview(world, actor, &plan, sizeof plan), GRUE_OK);
        assert_true(grue_world_hash(world) == hash);
        grue_world_destroy(world);
    }
    grue_pack_destroy(pack);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_are_written_as_if_one_by_one),
        cmocka_unit_test(all_move_before_any_dies_and_the_dead_stay_dead),
        cmocka_unit_test(footsteps_are_made_as_if_one_by_one),
        cmocka_unit_test(a_shout_that_is_repeated_needs_no_more_memory),
        cmocka_unit_test(a_failed_step_leaves_no_sound_for_a_preview_to_deliver),
        cmocka_unit_test(nobody_in_earshot_is_missed_in_a_din)};
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
