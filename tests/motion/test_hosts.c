/* Games that bring their own space, or their own navigation. */
#include "levels.h"
#include "yard.h"

static yard_actor *send_next_door(yard *game) {
    yard_actor *man = yard_add(game, "man", 4.5, 1.5);
    ORDER(game, man, "move_to", point(8.5, 1.5));
    return man;
}

TEST(a_path_is_asked_for_once_and_used_as_soon_as_it_comes) {
    for (int32_t lateness = 0; lateness < 12; lateness += 5) {
        yard *game = yard_open((yard_def){HOUSE, .own_space = true, .lateness = lateness});
        yard_actor *man = send_next_door(game);
        yard_finish(game, 11);
        assert_null(grue_world_grid(game->world));
        assert_int_equal(man->end, GRUE_ORDER_DONE);
        assert_near(man->first_moved, 0.05 * (1 + lateness), 1e-6);
        assert_int_equal(game->asked[GRUE_ASK_PATH], 1);
        assert_near(game->scraped, 0, 0.02);
        yard_close(game);
    }
}

static int32_t spoiling;

static void spoil(const grue_question *question, grue_answer *answer) {
    static const grue_vec3 nowhere[] = {{NAN, 1, 0}, {1e30F, 1, 0}};
    (void)question;
    switch (spoiling) {
    case 0: answer->status = GRUE_ANSWER_NONE; break;
    case 1: answer->path_count = -1; break;
    case 2: answer->path_count = INT32_MAX; break;
    case 3: answer->path = NULL; break;
    case 4: answer->value = NAN; break;
    case 5: answer->value = -3; break;
    default: *answer = (grue_answer){GRUE_ANSWER_WHOLE, 1, .path = &nowhere[spoiling % 2]};
    }
}

TEST(nonsense_counts_as_no_answer_and_gives_the_straight_line) {
    for (spoiling = 0; spoiling < 8; spoiling++) {
        yard *game = yard_open(
            (yard_def){HOUSE, .own_space = true, .lateness = spoiling % 2, .tamper = spoil});
        yard_actor *man = send_next_door(game);
        yard_run(game, 0.2);
        assert_int_equal(corners_left(game->world, man->body.actor), 1);
        assert_near(man->move.velocity.x, 1.5, 1e-5);
        yard_finish(game, 9);
        assert_int_equal(man->end, GRUE_ORDER_FAILED);
        assert_int_equal(game->asked[GRUE_ASK_PATH], 3);
        yard_close(game);
    }
}

TEST(an_answer_that_never_comes_expires_after_answer_timeout) {
    for (int32_t brief = 0; brief < 2; brief++) {
        yard *game = yard_open((yard_def){HOUSE, .set = brief ? "answer_timeout=1s" : NULL,
                                          .own_space = true, .lateness = 1000});
        yard_actor *man = send_next_door(game);
        yard_run(game, 2.5);
        assert_near(man->first_moved, brief ? 1.1 : 2.1, 0.01);
        grue_answer answer = {GRUE_ANSWER_FAILED};
        uint64_t ticket = game->late[0].question.ticket;
        assert_int_equal(grue_world_answer(game->world, ticket, &answer), GRUE_ERROR_NOT_FOUND);
        yard_close(game);
    }
}

TEST(a_ticket_is_good_once_and_only_while_its_asker_is_there) {
    yard *game = yard_open((yard_def){HOUSE, .own_space = true, .lateness = 1000});
    yard_actor *man = send_next_door(game), *gone = send_next_door(game);
    yard_step(game);
    grue_world *world = game->world;
    uint64_t ticket = game->late[0].question.ticket;
    grue_answer answer = {GRUE_ANSWER_FAILED};
    assert_int_equal(grue_world_answer(world, 0, &answer), GRUE_ERROR_NOT_FOUND);
    assert_int_equal(grue_world_answer(world, UINT64_MAX, &answer), GRUE_ERROR_NOT_FOUND);
    assert_int_equal(grue_world_answer(world, ticket, NULL), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_world_answer(world, ticket, &answer), GRUE_OK);
    assert_int_equal(grue_world_answer(world, ticket, &answer), GRUE_ERROR_NOT_FOUND);
    yard_finish(game, 9);
    assert_int_equal(man->moves, 0);
    ORDER(game, gone, "move_to", point(9.5, 1.5));
    yard_step(game);
    ticket = game->late[game->late_count - 1].question.ticket;
    grue_actor_destroy(world, gone->body.actor);
    assert_int_equal(grue_world_answer(world, ticket, &answer), GRUE_ERROR_NOT_FOUND);
    yard_close(game);
}

TEST(a_game_that_navigates_is_told_once_and_reports) {
    for (int32_t blocked = 0; blocked < 2; blocked++) {
        yard *game = yard_open((yard_def){HOUSE, .own_space = true, .navigates = true});
        yard_actor *man = send_next_door(game);
        yard_run(game, 2);
        assert_int_equal(man->moves, 1);
        assert_int_equal(game->asked[GRUE_ASK_PATH], 0);
        assert_near(man->move.destination.x, 8.5, 0);
        assert_near(man->move.speed, 1.5, 0);
        assert_near(man->move.amount, 0.1, 1e-6);
        grue_move_news news = blocked ? GRUE_MOVE_BLOCKED : GRUE_MOVE_ARRIVED;
        assert_int_equal(grue_move_report(game->world, man->body.actor, man->move.id + 1, news), 0);
        yard_run(game, 1);
        assert_int_equal(man->end, -1);
        assert_int_equal(grue_move_report(game->world, (grue_actor){0}, man->move.id, news),
                         GRUE_ERROR_STALE);
        assert_int_equal(grue_move_report(game->world, man->body.actor, man->move.id, news), 0);
        yard_step(game);
        assert_int_equal(man->end, blocked ? GRUE_ORDER_FAILED : GRUE_ORDER_DONE);
        yard_close(game);
    }
}

TEST(a_reset_stops_the_walk_and_outdates_its_reports) {
    yard *game = yard_open((yard_def){HOUSE, .navigates = true});
    yard_actor *man = send_next_door(game);
    yard_step(game);
    uint32_t old = man->move.id;
    assert_int_equal(grue_actor_reset(game->world, man->body.actor), GRUE_OK);
    yard_step(game);
    assert_int_equal(man->stops, 1);
    ORDER(game, man, "move_to", point(2, 2));
    yard_step(game);
    grue_move_report(game->world, man->body.actor, old, GRUE_MOVE_ARRIVED);
    yard_step(game);
    assert_int_equal(man->end, -1);
    yard_close(game);
}

TEST(a_report_that_never_comes_times_out) {
    yard *game = yard_open((yard_def){HOUSE, .navigates = true});
    yard_actor *still = send_next_door(game), *there = send_next_door(game);
    yard_actor *pacing = send_next_door(game);
    yard_step(game);
    there->body.position = point(8.5, 1.5).point;
    while (pacing->end < 0 && yard_time(game) < 100) {
        pacing->body.position.y = (float)(3 + sin(yard_time(game)));
        yard_step(game);
    }
    assert_int_equal(still->end, GRUE_ORDER_FAILED);
    assert_near(still->ended, 6, 0.2);
    assert_int_equal(there->end, GRUE_ORDER_DONE);
    assert_int_equal(pacing->end, GRUE_ORDER_FAILED);
    assert_true(pacing->ended > 60);
    yard_close(game);
}

TEST(a_chased_destination_is_sent_again_only_when_it_has_drifted) {
    yard *game = yard_open((yard_def){FIELD, .navigates = true});
    yard_actor *hunter = yard_add(game, "man", 5, 5), *prey = yard_add(game, "man", 25, 5);
    ORDER(game, hunter, "approach", USUAL, who(prey));
    for (int32_t i = 0; i < 50; i++) {
        prey->body.position.y += 0.1F;
        yard_step(game);
    }
    assert_int_equal(hunter->moves, 3);
    assert_true(gap(prey, hunter->move.destination.x, hunter->move.destination.y) < 2.1);
    hunter->body.position = point(24, 10).point;
    yard_step(game);
    assert_int_equal(hunter->end, GRUE_ORDER_DONE);
    assert_int_equal(hunter->stops, 1);
    yard_close(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_is_asked_for_once_and_used_as_soon_as_it_comes),
        cmocka_unit_test(nonsense_counts_as_no_answer_and_gives_the_straight_line),
        cmocka_unit_test(an_answer_that_never_comes_expires_after_answer_timeout),
        cmocka_unit_test(a_ticket_is_good_once_and_only_while_its_asker_is_there),
        cmocka_unit_test(a_game_that_navigates_is_told_once_and_reports),
        cmocka_unit_test(a_reset_stops_the_walk_and_outdates_its_reports),
        cmocka_unit_test(a_report_that_never_comes_times_out),
        cmocka_unit_test(a_chased_destination_is_sent_again_only_when_it_has_drifted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
