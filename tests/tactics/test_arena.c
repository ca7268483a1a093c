/* The arena's turns from outside: a person who plays, and the scores in the trace. */
#include <stdio.h>

#include "stage.h"

static void tick(const stage *game) { assert_int_equal(grue_arena_tick(game->arena), GRUE_OK); }

TEST(a_person_takes_a_turn) {
    stage game = try_load("tests/scenarios/tactics/turns.yaml", "one_action_a_round", NULL);
    open_arena(&game, GRUE_TRACE_EVENTS, 1);
    grue_actor knight = actor(&game, "knight");
    grue_id jab = grue_pack_find(game.pack, "actions", "jab");
    assert_int_equal(grue_arena_await_players(game.arena, true), GRUE_OK);
    assert_int_equal(grue_arena_end_turn(game.arena), GRUE_ERROR_NOT_FOUND);
    for (int32_t i = 0; i < 5; i++) tick(&game);
    assert_true(grue_arena_round(game.arena) == 1 &&
                grue_arena_awaited(game.arena).slot == knight.slot);

    assert_int_equal(grue_arena_go(game.arena, knight, (grue_vec3){3.5F, 4.5F}), GRUE_OK);
    tick(&game);
    assert_near(number_in(find_record(&game, "walk"), "length"), 4, 1e-6);
    for (int32_t i = 0; i < 2; i++) {
        assert_int_equal(
            grue_arena_use(game.arena, knight, jab, actor(&game, "me"), (grue_vec3){0}), GRUE_OK);
        tick(&game);
        assert_true((find_record(&game, "hit") != NULL) == (i == 0));
    }
    grue_plan left;
    assert_int_equal(grue_turn_preview(game.world, knight, &left, sizeof left), GRUE_OK);
    assert_true(left.move_left == 5 && !left.action_left && left.bonus_left);

    assert_int_equal(grue_arena_end_turn(game.arena), GRUE_OK);
    tick(&game);
    tick(&game);
    assert_true(grue_arena_round(game.arena) == 2 &&
                grue_arena_time(game.arena) == 6 * GRUE_SECOND);
    strike(&game);
}

TEST(a_run_cut_short_plays_the_round_at_its_end) {
    stage game = try_load("tests/scenarios/tactics/turns.yaml", "one_action_a_round", NULL);
    grue_arena_def def;
    grue_arena_defaults(&def, sizeof def);
    def.pack = game.pack;
    def.duration = 0;
    assert_int_equal(grue_arena_create(&def, &game.arena), GRUE_OK);
    tick(&game);
    int32_t count, choices = 0;
    const grue_trace *trace = grue_world_trace(grue_arena_world(game.arena), &count);
    for (int32_t i = 0; i < count; i++) choices += strcmp(trace[i].event, "choose") == 0;
    assert_int_equal(choices, 1);
    tick(&game);
    assert_true(grue_arena_ended(game.arena));
    strike(&game);
}

static double score_of(const stage *game, const char *option, const char *aim) {
    int32_t count;
    const grue_arena_record *records = grue_arena_records(game->arena, &count);
    for (const grue_arena_record *record = records; record < records + count; record++)
        if (strcmp(record->event, "option") == 0 && grue_arena_record_get(record, "aim") &&
            strcmp(grue_arena_record_get(record, "option")->text, option) == 0 &&
            strcmp(grue_arena_record_get(record, "aim")->text, aim) == 0)
            return number_in(record, "score");
    return NAN;
}

static stage first_turn_of(const char *case_name) {
    static const char path[] = "../shared/scenarios/goblin.yaml";
    FILE *file = fopen(path, "r");
    if (!file || fclose(file) != 0) {
        printf("skipped: %s is absent\n", path);
        skip();
    }
    stage game = try_load(path, case_name, NULL);
    open_arena(&game, GRUE_TRACE_DECISIONS, 1);
    tick(&game);
    return game;
}

TEST(the_goblins_trace_holds_the_scores_of_its_comments) {
    stage game = first_turn_of("alone");
    assert_near(score_of(&game, "fireball", "oil"), 11.6, 1e-9);
    assert_near(score_of(&game, "missiles", "hero"), 5.0, 1e-9);
    assert_near(score_of(&game, "arc", "hero"), 4.4, 1e-9);
    assert_near(score_of(&game, "fireball", "hero"), 1.55, 1e-9);
    strike(&game);
    game = first_turn_of("friend_on_the_oil");
    assert_near(score_of(&game, "fireball", "oil"), -14.4, 1e-9);
    strike(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_person_takes_a_turn),
        cmocka_unit_test(a_run_cut_short_plays_the_round_at_its_end),
        cmocka_unit_test(the_goblins_trace_holds_the_scores_of_its_comments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
