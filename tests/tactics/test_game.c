/* Turns as a game of its own would take them: no arena, its own rules, and its own space. */
#include <stdlib.h>

#include "grue/motion.h"
#include "stage.h"

static const char duel[] =
    "  me: {extends: seer, battle: turn, move: 6m}\n"
    "  foe: {faction: blue, hp: 10}\n"
    "actions: {shot: {range: 5m}}\n"
    "goals: {turn: {best: {actions: [shot], score: %s}}}\n"
    "actors: {me: {creature: me, at: [1.5, 4.5]}, foe: {creature: foe, at: [9.5, 4.5]}}\n%s";
static const char *const floor_level = "level: {size: [16, 9]}\n";
static const char *const usual = "enemy_damage - 0.1 * moved";

static stage load_duel(const char *score, const char *level) {
    text to = {0};
    say(&to, "%s", common);
    say(&to, duel, score, level);
    return load(to.chars);
}

static grue_world_def def_for(const stage *game) {
    grue_world_def def;
    grue_world_defaults(&def, sizeof def);
    def.pack = game->pack;
    return def;
}

static stage open_ruled_duel(const char *score, const char *level, grue_space space,
                             grue_estimator rules) {
    stage game = load_duel(score, level);
    grue_world_def def = def_for(&game);
    def.space = space;
    def.estimator = rules;
    assert_int_equal(grue_world_create(&def, &game.world), GRUE_OK);
    assert_int_equal(grue_world_populate(game.world), GRUE_OK);
    return game;
}

static stage open_duel(const char *score, const char *level, grue_space space) {
    return open_ruled_duel(score, level, space, (grue_estimator){0});
}

static grue_plan preview(const stage *game) {
    grue_plan plan;
    assert_int_equal(grue_turn_preview(game->world, actor(game, "me"), &plan, sizeof plan),
                     GRUE_OK);
    return plan;
}

/* The whole of a turn, for a game whose only rule is that an action lands. */
static grue_status take_turn(grue_world *world, grue_body *body, int32_t *uses) {
    grue_plan plan;
    grue_status status = grue_turn_begin(world, body->actor);
    while (!status && !(status = grue_turn_next(world, body->actor, 0, &plan, sizeof plan))) {
        if (plan.thinking) continue;
        if (plan.step_count == 0) return grue_turn_end(world, body->actor);
        const grue_plan_step *step = &plan.steps[0];
        if (step->kind == GRUE_PLAN_WALK) body->position = step->point;
        if (step->kind == GRUE_PLAN_FACE) body->facing = step->angle;
        if (step->kind == GRUE_PLAN_USE) ++*uses;
        status = grue_world_write_bodies(world, body, 1);
    }
    return status;
}

static grue_body my_body(const stage *game) {
    return (grue_body){actor(game, "me"), {1.5F, 4.5F}, 0, 1};
}

TEST(without_an_estimator_a_hit_takes_a_point) {
    stage game = open_duel(usual, floor_level, (grue_space){0});
    grue_plan plan = preview(&game);
    assert_near(plan.score, 0.7, 1e-9);
    assert_int_equal(plan.step_count, 2);
    assert_near(plan.steps[0].length, 3, 1e-9);
    assert_int_equal(plan.steps[1].aim.slot, actor(&game, "foe").slot);
    grue_body body = my_body(&game);
    int32_t uses = 0;
    assert_int_equal(take_turn(game.world, &body, &uses), GRUE_OK);
    assert_true(uses == 1 && body.position.x == 4.5F);
    assert_int_equal(grue_world_next_round(game.world), GRUE_OK);
    assert_true(grue_world_time(game.world) == 6 * GRUE_SECOND);
    strike(&game);
}

/* The top row is high ground, from which a shot cannot miss. */
static void high_ground(void *user, const grue_estimate_question *question,
                        grue_estimate *estimate) {
    (void)user;
    estimate->by_place = true;
    estimate->chance = question->from.y < 3 ? 1 : 0.25;
    estimate->damage = (grue_roll){2, 6, true};
}

TEST(the_game_can_say_that_the_place_matters) {
    stage game =
        open_ruled_duel(usual, floor_level, (grue_space){0}, (grue_estimator){high_ground});
    grue_plan plan = preview(&game);
    assert_true(plan.steps[0].point.x == 5.5F && plan.steps[0].point.y == 2.5F);
    assert_near(plan.score, 4 - 0.1 * (2 + 2 * sqrt(2)), 1e-6);
    strike(&game);
}

static void as_given(void *user, const grue_estimate_question *question, grue_estimate *estimate) {
    (void)question;
    *estimate = *(const grue_estimate *)user;
}

static double score_with(const char *score, grue_estimate estimate) {
    stage game =
        open_ruled_duel(score, floor_level, (grue_space){0}, (grue_estimator){as_given, &estimate});
    double found = preview(&game).score;
    strike(&game);
    return found;
}

TEST(fractional_rolls_are_close_to_their_integrals) {
    /* Two rolls from 0 to 8 reach 10 in a triangle of 6 * 6 / 2 out of 64, and pass it by 2. */
    grue_estimate two = {.chance = 1, .hits = 2, .damage = {0, 8, false}};
    assert_near(score_with("kill_chance", two), 18.0 / 64, 1e-3);
    assert_near(score_with("enemy_damage", two), 8 - 2 * 18.0 / 64, 5e-3);
    grue_estimate many = {.chance = 0.01, .hits = 1000, .damage = {1, 1, true}};
    assert_near(score_with("kill_chance", many), 0.5427, 1e-4); /* P(Binomial(1000, 1%) >= 10) */
}

TEST(a_senseless_estimate_is_tamed) {
    grue_estimate wild = {.chance = 7,
                          .hits = INT32_MAX,
                          .area = NAN,
                          .spreads = 99,
                          .effect_count = 99,
                          .damage = {-5, INFINITY}};
    assert_near(score_with("enemy_damage", wild), 10, 1e-6);
}

/* A space with nothing in it, which can put off every answer until it is told to give them. */
typedef struct late_space {
    bool late;
    int32_t count;
    uint64_t tickets[512];
} late_space;

static void ask(void *user, const grue_question *questions, grue_answer *answers, int32_t count) {
    late_space *space = user;
    for (int32_t i = 0; space->late && i < count; i++) {
        answers[i].status = GRUE_ANSWER_LATER;
        space->tickets[space->count++] = questions[i].ticket;
    }
}

static void answer_all(grue_world *world, late_space *space) {
    while (space->count > 0)
        (void)grue_world_answer(world, space->tickets[--space->count], &(grue_answer){0});
}

TEST(a_turn_in_the_games_own_space) {
    late_space space = {0};
    stage game = open_duel(usual, "", (grue_space){ask, &space});
    grue_body body = my_body(&game);
    int32_t uses = 0;
    assert_int_equal(take_turn(game.world, &body, &uses), GRUE_OK);
    assert_int_equal(uses, 1);
    assert_true(hypot(body.position.x - 9.5, body.position.y - 4.5) <= 5);
    uint64_t hash = grue_world_hash(game.world);
    assert_int_equal(preview(&game).steps[0].kind, GRUE_PLAN_USE);
    assert_true(grue_world_hash(game.world) == hash);
    strike(&game);
}

static void count_samples(void *user, const grue_question *questions, grue_answer *answers,
                          int32_t count) {
    (void)answers;
    for (int32_t i = 0; i < count; i++) *(int32_t *)user += questions[i].kind == GRUE_ASK_SAMPLE;
}

TEST(it_asks_for_as_many_samples_as_it_is_told) {
    int32_t samples = 0;
    stage game = open_duel("enemy_damage, samples: 5", "", (grue_space){count_samples, &samples});
    grue_body body = my_body(&game);
    int32_t uses = 0;
    assert_int_equal(take_turn(game.world, &body, &uses), GRUE_OK);
    assert_int_equal(samples, 5);
    strike(&game);
}

TEST(late_answers_in_real_time) {
    late_space space = {.late = true};
    stage game = open_duel(usual, "", (grue_space){ask, &space});
    grue_body body = my_body(&game);
    bool used = false;
    for (int32_t step = 0; step < 100 && !used; step++) {
        int32_t count;
        if (step % 3 == 0) answer_all(game.world, &space);
        assert_int_equal(grue_world_write_bodies(game.world, &body, 1), GRUE_OK);
        assert_int_equal(grue_world_step(game.world, GRUE_SECOND / 10), GRUE_OK);
        const grue_intent *intents = grue_world_intents(game.world, &count);
        for (int32_t i = 0; i < count; i++) {
            used |= intents[i].kind == GRUE_INTENT_USE;
            grue_intent_apply(game.world, &intents[i], &body, GRUE_SECOND / 10);
        }
    }
    assert_true(used && hypot(body.position.x - 9.5, body.position.y - 4.5) <= 5);
    strike(&game);
}

TEST(it_plans_again_with_what_is_left) {
    stage game = open_duel(usual, floor_level, (grue_space){0});
    grue_body bodies[] = {my_body(&game), {actor(&game, "foe"), {13.5F, 4.5F}, 0, 10}};
    grue_plan plan;
    assert_int_equal(grue_turn_begin(game.world, bodies[0].actor), GRUE_OK);
    assert_int_equal(grue_turn_next(game.world, bodies[0].actor, 0, &plan, sizeof plan), GRUE_OK);
    bodies[0].position.x += 2;
    assert_int_equal(grue_world_write_bodies(game.world, bodies, 2), GRUE_OK);
    assert_int_equal(grue_turn_next(game.world, bodies[0].actor, 0, &plan, sizeof plan), GRUE_OK);
    assert_true(plan.move_left == 4 && plan.action_left);
    assert_true(plan.step_count == 1 && plan.steps[0].point.x == 7.5F);
    strike(&game);
}

TEST(reach_is_where_it_could_stop) {
    stage game = open_duel(usual,
                           "level:\n  grid: |\n    ..........\n    ..........\n    ..........\n"
                           "    ##########\n    ...#......\n",
                           (grue_space){0});
    grue_vec3 places[2];
    int32_t count;
    assert_int_equal(grue_turn_reach(game.world, actor(&game, "me"), places, 2, &count), GRUE_OK);
    assert_true(count == 3 && places[0].x == 1.5F && places[1].x == 2.5F);
    strike(&game);
}

TEST(misuse_is_refused) {
    stage game = open_duel(usual, floor_level, (grue_space){0});
    grue_actor me = actor(&game, "me");
    grue_plan plan;
    assert_int_equal(grue_turn_next(game.world, me, 0, &plan, sizeof plan), GRUE_ERROR_NOT_FOUND);
    assert_int_equal(grue_turn_end(game.world, me), GRUE_ERROR_NOT_FOUND);
    assert_int_equal(grue_turn_begin(NULL, me), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_turn_begin(game.world, (grue_actor){7, 1}), GRUE_ERROR_STALE);
    assert_int_equal(grue_turn_begin(game.world, me), GRUE_OK);
    assert_int_equal(grue_turn_next(game.world, me, -1, &plan, sizeof plan), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_turn_next(game.world, me, 0, NULL, 0), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_world_set_surface(game.world, (grue_vec3){1, 1}, 0),
                     GRUE_ERROR_NOT_FOUND);
    strike(&game);
}

TEST(a_misplaced_term_is_a_load_error) {
    static const char *const goals[] = {"{score: enemy_damage}", "{score: 1, where: moved < 3m}",
                                        "{score: 1, move: enemy_distance}"};
    for (size_t i = 0; i < sizeof goals / sizeof *goals; i++) {
        text to = {0};
        say(&to, "grue: 1\ngoals: {turn: {best: %s}}\n", goals[i]);
        stage game = try_load("bad.yaml", NULL, to.chars);
        assert_null(game.pack);
        assert_string_equal(grue_diagnostics_get(game.diagnostics, 0)->code, "misplaced-term");
        strike(&game);
    }
}

static void *fail_once(void *user, void *block, size_t size) {
    int32_t *left = user;
    if (size > 0) return (*left)-- == 0 ? NULL : realloc(block, size);
    free(block);
    return NULL;
}

/* A preview senses for a whole round, in which a blind mind forgets all and has no more to do. */
static uint64_t hash_after_a_blow(bool previewed) {
    stage game =
        load("grue: 1\nbrains: {idle: {states: {still: {}}}}\n"
             "creatures: {mole: {brain: idle, memory: {certain: 0.1s, search: 0.1s}}}\n"
             "actors: {me: {creature: mole, at: [1, 1]}, foe: {creature: mole, at: [3, 1]}}\n");
    grue_world_def def = def_for(&game);
    assert_int_equal(grue_world_create(&def, &game.world), GRUE_OK);
    assert_int_equal(grue_world_populate(game.world), GRUE_OK);
    grue_event blow;
    grue_event_defaults(&blow, sizeof blow);
    blow.event = GRUE_EVENT_DAMAGED;
    blow.source = actor(&game, "foe");
    assert_int_equal(grue_event_report(game.world, actor(&game, "me"), &blow), GRUE_OK);
    for (int32_t i = 0; i < 100; i++) {
        assert_int_equal(grue_world_step(game.world, GRUE_SECOND / 10), GRUE_OK);
        if (previewed) (void)preview(&game);
    }
    uint64_t hash = grue_world_hash(game.world);
    strike(&game);
    return hash;
}

TEST(a_preview_does_not_stop_a_mind_forgetting) {
    assert_int_equal(hash_after_a_blow(true), hash_after_a_blow(false));
}

static void join_forty(bool stepped) {
    stage game = open_duel("enemy_damage * group.members",
                           "level: {size: [16, 9]}\ngroups: {band: {}}\n"
                           "spawns: [{creature: seer, count: 40, group: band, at: [1.5, 1.5]}]\n",
                           (grue_space){0});
    grue_actor_def def;
    grue_actor_defaults(&def, sizeof def);
    def.creature = grue_pack_find(game.pack, "creatures", "me");
    def.group = grue_pack_find(game.pack, "groups", "band");
    def.position = (grue_vec3){8.5F, 4.5F};
    grue_actor leader;
    grue_plan plan;
    if (stepped) assert_int_equal(grue_world_step(game.world, 0), GRUE_OK);
    assert_int_equal(grue_actor_create(game.world, &def, &leader), GRUE_OK);
    assert_int_equal(grue_turn_preview(game.world, leader, &plan, sizeof plan), GRUE_OK);
    assert_near(plan.score, 41, 0);
    strike(&game);
}

TEST(a_preview_counts_a_large_group_as_it_is_now) {
    join_forty(false);
    join_forty(true);
}

TEST(a_failed_allocation_leaves_the_world_usable) {
    stage game = load_duel("enemy_damage + cover - 0.1 * moved", floor_level);
    for (int32_t fails = 0, left = -1; left < 0; fails++) {
        grue_world_def def = def_for(&game);
        def.allocator = (grue_allocator){fail_once, &left};
        assert_int_equal(grue_world_create(&def, &game.world), GRUE_OK);
        assert_int_equal(grue_world_populate(game.world), GRUE_OK);
        grue_body body = my_body(&game);
        grue_plan plan;
        int32_t uses = 0;
        left = fails;
        grue_status status = grue_turn_preview(game.world, body.actor, &plan, sizeof plan);
        if (!status) status = take_turn(game.world, &body, &uses);
        assert_int_equal(status, left < 0 ? GRUE_ERROR_MEMORY : GRUE_OK);
        if (left < 0) assert_int_equal(take_turn(game.world, &body, &uses), GRUE_OK);
        grue_world_destroy(game.world);
    }
    game.world = NULL;
    strike(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_an_estimator_a_hit_takes_a_point),
        cmocka_unit_test(the_game_can_say_that_the_place_matters),
        cmocka_unit_test(fractional_rolls_are_close_to_their_integrals),
        cmocka_unit_test(a_senseless_estimate_is_tamed),
        cmocka_unit_test(a_turn_in_the_games_own_space),
        cmocka_unit_test(it_asks_for_as_many_samples_as_it_is_told),
        cmocka_unit_test(late_answers_in_real_time),
        cmocka_unit_test(it_plans_again_with_what_is_left),
        cmocka_unit_test(reach_is_where_it_could_stop),
        cmocka_unit_test(misuse_is_refused),
        cmocka_unit_test(a_misplaced_term_is_a_load_error),
        cmocka_unit_test(a_preview_does_not_stop_a_mind_forgetting),
        cmocka_unit_test(a_preview_counts_a_large_group_as_it_is_now),
        cmocka_unit_test(a_failed_allocation_leaves_the_world_usable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
