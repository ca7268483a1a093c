/* Steps: their arguments, what their names mean, and cycles. */
#include "fixture.h"

TEST(arguments_are_matched_and_defaults_filled) {
    game *g = load_key("do", "approach(3m, pace=run); use(spin)");
    const grue_calls *calls = g->top->calls;
    assert_int_equal(calls->count, 2);
    assert_int_equal(calls->items[0].kind, GR_CALL_VERB);
    assert_string_equal(calls->items[0].params[1].name, "to");
    assert_near(argument(g, &calls->items[0], 0).number, 3, 0);
    assert_int_equal(argument(g, &calls->items[0], 1).actor.slot, 2);
    assert_int_equal(argument(g, &calls->items[0], 2).name, 1);
    assert_int_equal(argument(g, &calls->items[1], 0).name,
                     grue_pack_find(g->pack, "actions", "spin"));
    assert_string_equal(grue_pack_name(g->pack, "calls", calls->id), "do:approach;use");
    assert_ptr_equal(gr_calls_by_id(g->pack, calls->id), calls);
    assert_null(gr_calls_by_id(g->pack, 100000));
}

TEST(lines_and_lists_read_alike) {
    static const char *const forms[] = {"flee; wait(1s); bark;", "[flee, wait(1s); bark]",
                                        "|\n  flee # first\n\n  wait(1s)\n  bark\n",
                                        "\n- flee\n- wait(1s)\n- bark"};
    for (int32_t i = 0; i < GR_COUNT(forms); i++) {
        const grue_calls *calls = load("do: %s\n", forms[i])->top->calls;
        assert_int_equal(calls->count, 3);
        assert_string_equal(calls->text, "flee; wait(1s); bark");
    }
    refuse("wrong-type", "not a map", "do:\n- wait: 1s\n");
}

TEST(set_and_add) {
    game *g = load("do: set(target.rage, rage + 1); add(world.alarm_level, 2); set(mood, dead)\n"
                   "script: set(hero.mana, 5)\n%s",
                   common);
    const gr_call *items = g->top->calls->items;
    assert_true(items[0].kind == GR_CALL_SET && items[1].kind == GR_CALL_ADD);
    assert_int_equal(items[0].id, grue_pack_find(g->pack, "values", "rage"));
    assert_near(argument(g, &items[0], 0).number, 3, 0);
    assert_int_equal(argument(g, &items[0], 1).actor.slot, 2);
    assert_int_equal(items[1].id, grue_pack_find(g->pack, "values", "alarm_level"));
    assert_int_equal(argument(g, &items[2], 0).name, 2);
    assert_int_equal(argument(g, &items[2], 1).actor.slot, 1);
    assert_int_equal(g->top->script->items[0].id, grue_pack_find(g->pack, "values", "mana"));
}

TEST(what_is_instant) {
    assert_true(
        load_key("do", "set(rage, 1); add(rage, 1); signal(vent); bark")->top->calls->instant);
    assert_false(load_key("do", "bark; flee")->top->calls->instant);
    assert_false(load_key("do", "repeat(bark)")->top->calls->instant);
    assert_false(load_key("do", "duel")->top->calls->instant);
}

TEST(goals_take_parameters) {
    game *g = load(
        "goals:\n"
        "  strike:\n"
        "    params: {slash: action, within: distance = tether / 2, dash: 2m, limit: time = none}\n"
        "    while: limit == none and dash > 1m\n"
        "    steps: repeat((approach(within); use(slash)), times=3)\n"
        "do: strike(spin, dash=4m)\n%s",
        common);
    const gr_call *strike = &g->top->calls->items[0];
    assert_true(strike->kind == GR_CALL_GOAL && strike->arg_count == 4);
    assert_int_equal(strike->params[2].type.unit, GRUE_UNIT_DISTANCE);
    for (int32_t i = 0; i < 4; i++) g->params[i] = argument(g, strike, i);
    assert_true(gr_eval_bool(&g->context, goal_named(g, "strike")->condition));
    grue_value body = argument(g, &goal_named(g, "strike")->steps->items[0], 0);
    assert_int_equal(body.type, GRUE_VALUE_GOAL);
    const grue_calls *nested = gr_calls_by_id(g->pack, body.name);
    assert_string_equal(grue_pack_name(g->pack, "calls", nested->id),
                        "goals.strike.steps/1:approach;use");
    assert_near(argument(g, &nested->items[0], 0).number, 5, 0);
    assert_int_equal(argument(g, &nested->items[1], 0).name,
                     grue_pack_find(g->pack, "actions", "spin"));
}

TEST(goals_are_values) {
    game *g = load("goals: {twice: {params: {body: goal = flee}, steps: body; body()}}\n"
                   "do: twice; twice(if(alert, bark, flee))\n%s",
                   common);
    const gr_call *items = g->top->calls->items;
    assert_string_equal(gr_calls_by_id(g->pack, argument(g, &items[0], 0).name)->text, "flee");
    g->params[0] = argument(g, &items[1], 0);
    const gr_call *body = &goal_named(g, "twice")->steps->items[1];
    assert_int_equal(body->kind, GR_CALL_VALUE);
    assert_string_equal(gr_calls_by_id(g->pack, argument(g, body, 0).name)->text, "bark");
}

TEST(a_users_goal_may_take_a_verbs_name) {
    game *g =
        load("goals: {flee: {steps: bark; flee}, kill: {steps: bark}, run-off: {steps: flee}}\n"
             "do: [flee, kill, run-off]\nscript: hire(ann); kill(ann)\n");
    for (int32_t i = 0; i < 3; i++) assert_int_equal(g->top->calls->items[i].kind, GR_CALL_GOAL);
    assert_int_equal(goal_named(g, "flee")->steps->items[1].kind, GR_CALL_VERB);
    assert_int_equal(g->top->script->items[1].kind, GR_CALL_VERB);
}

TEST(stock_content_puts_built_in_names_first) {
    const char *text =
        "variables: {health: 9}\nsettings: {duel: {type: goal}}\n"
        "goals: {flee: {steps: bark}, duel: {steps: bark}}\ndo: flee; duel\nweight: health\n";
    game *g = load("%s", text);
    assert_int_equal(g->top->calls->items[0].kind, GR_CALL_GOAL);
    assert_int_equal(g->top->calls->items[1].kind, GR_CALL_GOAL);
    content_path = "stock:test";
    g = load("%s", text);
    content_path = "test.yaml";
    assert_int_equal(g->top->calls->items[0].kind, GR_CALL_VERB);
    assert_int_equal(g->top->calls->items[1].kind, GR_CALL_VALUE);
    assert_near(gr_eval_number(&g->context, g->top->weight), 0.25, 0);
}

TEST(the_game_can_call_by_name) {
    game *g = load("goals: {rest: {params: {time: 3s}}}\n%s", common);
    assert_near(argument(g, &gr_calls_by_name(g->pack, "rest")->items[0], 0).number, 3, 0);
    assert_int_equal(gr_calls_by_name(g->pack, "signal")->items[0].kind, GR_CALL_OUTPUT);
    assert_null(gr_calls_by_name(g->pack, "use")->items[0].args[0]);
    assert_non_null(gr_calls_by_name(g->pack, "bark"));
    assert_null(gr_calls_by_name(g->pack, "odd"));
    assert_null(gr_calls_by_name(g->pack, "lost"));
    assert_null(gr_calls_by_name(g->pack, "nothing"));
}

TEST(cycles_are_shown) {
    refuse("cycle", "a -> a", "goals: {a: {steps: a}}\n");
    refuse("cycle", "a -> b -> c -> a",
           "goals: {a: {steps: b}, b: {steps: repeat(c)}, c: {steps: flee; a}}\n");
    refuse("cycle", "lead back to 'a'", "goals: {a: {params: {then: goal = a}}}\n");
    const char *slot =
        "settings: {duel: {type: goal}, rest: {type: goal}}\ngoals: {g: {steps: duel}}\n";
    refuse("cycle", "duel -> g -> duel, with the settings of wolf",
           "%screatures: {cub: {rest: g}, wolf: {duel: g}}\n", slot);
    refuse("cycle", "with the settings of rex",
           "%screatures: {wolf: {rest: g}}\nactors: {rex: {creature: wolf, duel: rest}}\n", slot);
    /* No one creature has both halves of this cycle, and a diamond is none. */
    assert_non_null(load("%screatures: {cub: {rest: g}, wolf: {duel: rest}}\n", slot));
    assert_non_null(load("goals: {a: {steps: b; c}, b: {steps: c}, c: {steps: flee}}\n"));
}

TEST(a_long_chain_of_goals_needs_no_stack) {
    static char goals[900000];
    size_t used = 0;
    for (int32_t i = 0; i < 20000; i++)
        used += (size_t)snprintf(goals + used, sizeof goals - used, "  g%d: {steps: g%d}\n", i,
                                 (i + 1) % 20000);
    refuse("cycle", "... -> g0", "goals:\n%s", goals);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_are_matched_and_defaults_filled),
        cmocka_unit_test(lines_and_lists_read_alike),
        cmocka_unit_test(set_and_add),
        cmocka_unit_test(what_is_instant),
        cmocka_unit_test(goals_take_parameters),
        cmocka_unit_test(goals_are_values),
        cmocka_unit_test(a_users_goal_may_take_a_verbs_name),
        cmocka_unit_test(stock_content_puts_built_in_names_first),
        cmocka_unit_test(the_game_can_call_by_name),
        cmocka_unit_test(cycles_are_shown),
        cmocka_unit_test(a_long_chain_of_goals_needs_no_stack),
    };
    return cmocka_run_group_tests(tests, fixture_start, fixture_stop);
}
