/* Rest, areas and populations through the public calls, on the grid and on a game's own space. */
#include "host.h"

#include "grue/save.h"

#include <stdlib.h>

#define KEEP                                                                                       \
    "creatures:\n"                                                                                 \
    "  man: {}\n"                                                                                  \
    "  imp: {}\n"                                                                                  \
    "  rat: {class: pest, leaves: bones}\n"                                                        \
    "  lich: {respawns: false}\n"                                                                  \
    "  witch: {brain: calling}\n"                                                                  \
    "brains: {calling: {states: {idle: {goal: \"wait(1s); summon(imp, 2); wait()\"}}}}\n"          \
    "director: {refill_after: 2s, unseen_within: 20m, corpse: 3s, marks_last: 5s}\n"               \
    "regions:\n"                                                                                   \
    "  crypt:\n"                                                                                   \
    "    area: {from: [30, 0], to: [50, 20]}\n"                                                    \
    "    population: {pest: 3}\n"                                                                  \
    "    points: [{at: [40.5, 10.5], creatures: {rat: 1}}]\n"                                      \
    "actors:\n"                                                                                    \
    "  hero: {creature: man, at: [1.5, 1.5], player: true}\n"                                      \
    "  boss: {creature: lich, at: [45.5, 5.5]}\n"                                                  \
    "  hag: {creature: witch, at: [35.5, 5.5]}\n"                                                  \
    "  prop: {creature: man, at: [5.5, 5.5], hp: 0}\n"                                             \
    "  chief: {creature: rat, at: [33.5, 15.5]}\n"                                                 \
    "spawns: [{creature: man, count: 2, area: {from: [0, 0], to: [20, 20]}, respawn: 1s}]\n"

enum { CRYPT, PEST = 0 };

TEST(a_rest_puts_everyone_back) {
    host game = start(KEEP "level: {size: [50, 20]}", NULL);
    run_for(&game, 2 * GRUE_SECOND);
    assert_int_equal(count_living(&game, "imp"), 2);
    put(&game, named(&game, "hero"), 9, 9, 40);
    put(&game, named(&game, "hag"), 20, 20, 10);
    slay(&game, named(&game, "boss"));
    slay(&game, named(&game, "chief"));
    run_for(&game, 3 * GRUE_SECOND);
    slay(&game, named(&game, "rat#1"));
    assert_int_equal(grue_world_rest(game.world), GRUE_OK);
    run_for(&game, TICK);
    assert_near(info_of(&game, named(&game, "hero")).hp, 40, 0);
    assert_near(info_of(&game, named(&game, "hag")).hp, 100, 0);
    assert_near(info_of(&game, named(&game, "hag")).position.x, 35.5, 0);
    assert_true(info_of(&game, named(&game, "chief")).alive);
    assert_false(info_of(&game, named(&game, "prop")).alive);
    assert_false(grue_actor_is_present(game.world, named(&game, "boss")));
    assert_int_equal(count_living(&game, "imp"), 0);
    assert_int_equal(count_living(&game, "rat"), 3);
    assert_int_equal(grue_world_mark(game.world, 0, &(grue_mark){0}, sizeof(grue_mark)),
                     GRUE_ERROR_NOT_FOUND);
    finish(&game);
}

TEST(an_unloaded_area_waits_even_through_a_rest) {
    host game = start(KEEP, NULL);
    run_for(&game, 2 * GRUE_SECOND);
    slay(&game, named(&game, "chief"));
    int32_t spawns = game.spawns, dead = game.dead_spawns;
    assert_int_equal(grue_region_set_loaded(game.world, CRYPT, false), GRUE_OK);
    assert_false(grue_region_is_loaded(game.world, CRYPT));
    run_for(&game, 10 * GRUE_SECOND);
    assert_int_equal(game.despawns, 7);
    assert_int_equal(grue_region_set_loaded(game.world, CRYPT, true), GRUE_OK);
    listen_to(&game);
    assert_int_equal(game.spawns - spawns, 7);
    assert_int_equal(game.dead_spawns - dead, 1);

    assert_int_equal(grue_region_set_loaded(game.world, CRYPT, false), GRUE_OK);
    assert_int_equal(grue_world_rest(game.world), GRUE_OK);
    run_for(&game, GRUE_SECOND);
    assert_int_equal(count_living(&game, "rat"), 0);
    assert_int_equal(grue_region_set_loaded(game.world, CRYPT, true), GRUE_OK);
    assert_int_equal(count_living(&game, "rat"), 3);
    finish(&game);
}

TEST(populations_change_while_running) {
    host game = start(KEEP, NULL);
    run_for(&game, TICK);
    assert_int_equal(grue_region_set_population(game.world, CRYPT, PEST, 5), GRUE_OK);
    assert_int_equal(grue_region_set_refill(game.world, CRYPT, GRUE_NEVER), GRUE_OK);
    run_for(&game, TICK);
    slay(&game, named(&game, "chief"));
    run_for(&game, 10 * GRUE_SECOND);
    int32_t count = 0, wanted = 0;
    assert_int_equal(grue_region_population(game.world, CRYPT, PEST, &count, &wanted), GRUE_OK);
    assert_int_equal(count, 4);
    assert_int_equal(wanted, 5);
    finish(&game);
}

TEST(bad_arguments_are_refused) {
    host game = start(KEEP, NULL);
    grue_world *world = game.world;
    assert_int_equal(grue_world_rest(NULL), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_region_set_loaded(world, 1, false), GRUE_ERROR_NOT_FOUND);
    assert_int_equal(grue_region_set_population(world, CRYPT, 99, 1), GRUE_ERROR_NOT_FOUND);
    assert_int_equal(grue_region_set_population(world, CRYPT, PEST, -1), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_region_set_population(world, CRYPT, PEST, INT32_MAX), GRUE_ERROR_LIMIT);
    assert_int_equal(grue_region_set_refill(world, CRYPT, -1), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_region_population(world, -1, PEST, NULL, NULL), GRUE_ERROR_NOT_FOUND);
    assert_false(grue_region_is_loaded(NULL, CRYPT));
    assert_false(grue_actor_is_present(world, (grue_actor){0}));
    finish(&game);
}

/* ---- A game's own space: floor 7m up, but none where x is below 10 ---- */

typedef struct physics {
    bool slow, clear;
    int32_t count;
    grue_question waiting[64];
} physics;

static grue_answer answer_for(const physics *space, const grue_question *question) {
    if (question->kind == GRUE_ASK_SIGHT)
        return (grue_answer){GRUE_ANSWER_WHOLE, .value = space->clear};
    if (question->to.x < 10) return (grue_answer){GRUE_ANSWER_FAILED};
    return (grue_answer){GRUE_ANSWER_WHOLE, .point = {question->to.x, question->to.y, 7}};
}

static void ask(void *user, const grue_question *questions, grue_answer *answers, int32_t count) {
    physics *space = user;
    for (int32_t i = 0; i < count; i++) {
        if (space->slow) space->waiting[space->count++] = questions[i];
        answers[i] =
            space->slow ? (grue_answer){GRUE_ANSWER_LATER} : answer_for(space, &questions[i]);
    }
}

static void run_answering(host *game, physics *space, int32_t rounds) {
    while (rounds-- > 0) {
        run_for(game, 2 * TICK);
        for (; space->count > 0; space->count--) {
            const grue_question *question = &space->waiting[space->count - 1];
            grue_answer answer = answer_for(space, question);
            assert_int_equal(grue_world_answer(game->world, question->ticket, &answer), GRUE_OK);
        }
    }
}

static void play_on(physics *space) {
    host game = start(KEEP, &(grue_world_def){.space = {ask, space}});
    assert_int_equal(game.spawns, space->slow ? 5 : 7);
    put(&game, named(&game, "hero"), 35, 10, 100);
    run_answering(&game, space, 10);
    assert_int_equal(game.spawns, 11);
    slay(&game, named(&game, "rat#1"));
    slay(&game, named(&game, "man#1"));
    run_answering(&game, space, 25);
    assert_int_equal(count_living(&game, "rat"), 2);
    space->clear = false;
    run_answering(&game, space, 5);
    assert_int_equal(count_living(&game, "rat"), 3);
    EACH_ACTOR(&game, actor) {
        grue_actor_info info = info_of(&game, actor);
        if (info.placement == GRUE_NONE) assert_true(info.alive && info.position.z == 7);
    }
    finish(&game);
}

TEST(own_space_that_answers_at_once) { play_on(&(physics){.clear = true}); }
TEST(own_space_that_answers_later) { play_on(&(physics){.slow = true, .clear = true}); }

/* ---- Memory ---- */

typedef struct ledger {
    int64_t calls, fail_at;
} ledger;

static void *counting(void *user, void *block, size_t size) {
    ledger *book = user;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return ++book->calls == book->fail_at ? NULL : realloc(block, size);
}

static void slay_all(const host *game) {
    EACH_ACTOR(game, actor) {
        grue_actor_info info = info_of(game, actor);
        grue_body body = {.actor = actor, .position = info.position};
        if (!info.player && grue_actor_is_present(game->world, actor))
            (void)grue_world_write_bodies(game->world, &body, 1);
    }
}

static void live_an_hour(host *game, int32_t hour) {
    for (int32_t second = 0; second < 3600; second += 5) {
        if (second % 20 == 10) slay_all(game);
        if (second % 600 == 300) assert_int_equal(grue_world_rest(game->world), GRUE_OK);
        if (second % 50 == 0)
            assert_int_equal(grue_region_set_loaded(game->world, CRYPT, (second / 50 + hour) % 5),
                             GRUE_OK);
        assert_int_equal(grue_world_step(game->world, 5 * GRUE_SECOND), GRUE_OK);
        assert_true(count_living(game, "rat") <= 3);
    }
}

TEST(a_day_of_slaughter_leaves_memory_flat) {
    ledger book = {0};
    host game = start(KEEP, &(grue_world_def){.allocator = {counting, &book}});
    for (int32_t hour = 0; hour < 5; hour++) live_an_hour(&game, hour);
    int64_t settled = book.calls;
    for (int32_t hour = 5; hour < 24; hour++) live_an_hour(&game, hour);
    assert_int_equal(book.calls, settled);
    finish(&game);
}

TEST(any_allocation_may_fail) {
    host game = load(KEEP "level: {size: [50, 20]}\ndetail: {near: 10m, asleep: 100m}");
    for (ledger book = {1, 1}; book.calls >= book.fail_at;) {
        book = (ledger){0, book.fail_at + 1};
        grue_world_def def = {sizeof def, game.pack, .allocator = {counting, &book}};
        if (grue_world_create(&def, &game.world)) continue;
        (void)grue_world_populate(game.world);
        for (int32_t second = 0; second < 12; second++) {
            if (second == 4) slay_all(&game);
            if (second == 9) (void)grue_world_rest(game.world);
            (void)grue_world_step(game.world, GRUE_SECOND);
        }
        if (named(&game, "hero").generation) assert_int_equal(count_living(&game, "rat"), 3);
        grue_world_destroy(game.world);
    }
    game.world = NULL;
    finish(&game);
}

/* ---- Saves and reload ---- */

static void disturb(host *game, int32_t second) {
    if (second % 7 == 3) slay_all(game);
    if (second == 26) assert_int_equal(grue_world_rest(game->world), GRUE_OK);
    if (second % 9 >= 7)
        assert_int_equal(grue_region_set_loaded(game->world, CRYPT, second % 9 == 8), GRUE_OK);
    put(game, named(game, "hero"), (float)(second * 5 % 50), 1, 100);
    assert_int_equal(grue_world_step(game->world, GRUE_SECOND), GRUE_OK);
}

TEST(a_world_that_is_saved_every_step_runs_the_same) {
    const char *text = KEEP "level: {size: [50, 20]}\ndetail: {near: 6m, every: 2s}";
    host plain = start(text, NULL), saved = start(text, NULL);
    grue_buffer save = {0};
    for (int32_t second = 0; second < 60; second++) {
        assert_int_equal(grue_world_save(saved.world, NULL, 0, &save), GRUE_OK);
        assert_int_equal(grue_world_load(saved.world, save.data, save.size, NULL), GRUE_OK);
        disturb(&plain, second);
        disturb(&saved, second);
        assert_int_equal(grue_world_hash(saved.world), grue_world_hash(plain.world));
    }
    grue_buffer_free(&save);
    finish(&plain);
    finish(&saved);
}

#define BRAINS "brains: {shy: {states: {idle: {}}}, bold: {states: {idle: {}}}}\n"

TEST(a_reload_reaches_those_who_are_away) {
    host game = start(BRAINS "creatures: {rat: {brain: shy}}\n"
                             "regions: {crypt: {area: {from: [0, 0], to: [9, 9]}}}\n"
                             "spawns: [{creature: rat, count: 2, at: [5, 5], respawn: 1s}]",
                      NULL);
    host next = load(BRAINS "creatures: {cat: {}, rat: {brain: bold}}\n"
                            "spawns: [cat, {creature: rat, count: 2, at: [50, 5], respawn: 1s}]");
    slay(&game, named(&game, "rat#1"));
    assert_int_equal(grue_region_set_loaded(game.world, CRYPT, false), GRUE_OK);
    assert_int_equal(grue_world_reload(game.world, next.pack, NULL), GRUE_OK);
    assert_true(grue_actor_is_present(game.world, named(&game, "rat#2")));
    run_for(&game, 2 * GRUE_SECOND);
    grue_actor_info back = info_of(&game, named(&game, "rat#1"));
    assert_near(back.position.x, 50, 0);
    assert_int_equal(back.brain, grue_pack_find(next.pack, "brains", "bold"));
    finish(&game);
    finish(&next);
}

/* ---- Level of detail ---- */

static double nearest_player(const host *game, grue_vec3 at) {
    double nearest = INFINITY;
    EACH_ACTOR(game, actor) {
        grue_actor_info info = info_of(game, actor);
        if (!info.player) break;
        nearest = fmin(nearest, hypotf(info.position.x - at.x, info.position.y - at.y));
    }
    return nearest;
}

TEST(tiers_match_brute_force_and_beats_are_staggered) {
    host game = start("creatures: {man: {}}\nlevel: {size: [600, 600]}\n"
                      "detail: {near: 5m, far: 10m, asleep: 30m, every: 0.8s}\n"
                      "spawns: [{creature: man, count: 150, player: true},"
                      " {creature: man, count: 1500}]",
                      NULL);
    for (int32_t step = 0; step < 8; step++) {
        run_for(&game, TICK);
        int32_t slow = 0, thinking = 0;
        EACH_ACTOR(&game, actor) {
            grue_actor_info info = info_of(&game, actor);
            double distance = nearest_player(&game, info.position);
            if (distance <= 10 || distance > 30) assert_int_equal(info.dormant, distance > 30);
            slow += distance > 10 && distance <= 30;
            thinking += distance > 10 && !info.dormant;
        }
        assert_near(thinking, slow / 8.0, slow / 20.0);
    }
    finish(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rest_puts_everyone_back),
        cmocka_unit_test(an_unloaded_area_waits_even_through_a_rest),
        cmocka_unit_test(populations_change_while_running),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(own_space_that_answers_at_once),
        cmocka_unit_test(own_space_that_answers_later),
        cmocka_unit_test(a_day_of_slaughter_leaves_memory_flat),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(a_world_that_is_saved_every_step_runs_the_same),
        cmocka_unit_test(a_reload_reaches_those_who_are_away),
        cmocka_unit_test(tiers_match_brute_force_and_beats_are_staggered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
