/* What expressions give, against answers worked out by hand. */
#include "fixture.h"

typedef struct example {
    const char *text;
    double answer;
} example;

static void check_all(const example *examples, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        double got = number_of(examples[i].text);
        if (got != examples[i].answer && !(fabs(got - examples[i].answer) < 1e-9))
            fail_msg("%s is %g, not %g", examples[i].text, got, examples[i].answer);
    }
}

TEST(arithmetic_and_units) {
    static const example examples[] = {{"1 + 2 * 3", 7},
                                       {"(1 + 2) * 3", 9},
                                       {"10 - 4 - 3", 3},
                                       {"24 / 4 / 2", 3},
                                       {"2 - -5m", 7},
                                       {"3 m + 1", 4},
                                       {"500ms + 2min", 120.5},
                                       {"3turns", 18},
                                       {"45%", 0.45},
                                       {".5s", 0.5},
                                       {"-(2 + 1)", -3},
                                       {"1 / 0", INFINITY},
                                       {"forever", INFINITY},
                                       {"true + true * 3", 4},
                                       {"abs(-3m)", 3},
                                       {"min(3, 1, 2)", 1},
                                       {"max(3m, 4, 2m)", 4},
                                       {"clamp(9s,0,5s)", 5},
                                       {"clamp(-1, 0, 5)", 0},
                                       {"floor(-1.5)", -2},
                                       {"ceil(1.2)", 2},
                                       {"round(2.5)", 3},
                                       {"round(-2.5)", -3},
                                       {"round(0.49999999999999994)", 0},
                                       {"sqrt(16)", 4},
                                       {"6m / 2m/s + 1s", 4},
                                       {"2m/s * 3s + 1m", 7},
                                       {"50% * 4m + 1m", 3},
                                       {"0.2 * distance - 2 * health + world.time / 4", 3.5},
                                       {"1\xC2\xA0+\xE3\x80\x80"
                                        "1",
                                        2}};
    check_all(examples, GR_COUNT(examples));
}

TEST(conditions) {
    static const example examples[] = {{"self.health < 40%", 1},
                                       {"health >= 0.25", 1},
                                       {"health > 25%", 0},
                                       {"3 <= mana", 1},
                                       {"mana != 100", 0},
                                       {"not mana > 3 or alert", 1},
                                       {"true or true and false", 1},
                                       {"not target", 0},
                                       {"not friend", 1},
                                       {"friend == none", 1},
                                       {"none != target", 1},
                                       {"target == hero", 1},
                                       {"blob#1 == target", 0},
                                       {"vent == well", 0},
                                       {"vent and mood", 1},
                                       {"self.state == idle", 1},
                                       {"idle == state", 1},
                                       {"battle == target.state", 1},
                                       {"mood == target.state", 1},
                                       {"state != 'idle'", 0},
                                       {"state in [battle, dead]", 0},
                                       {"state not in [battle, dead]", 1},
                                       {"rage in [1, 1 + 1]", 1},
                                       {"mood in [target.state]", 1},
                                       {"if(alert, 1m, 2m)", 1},
                                       {"if(friend, friend, hero) == hero", 1},
                                       {"mood == if(alert, battle, idle)", 1},
                                       {"0 / 0 == 0 / 0", 0},
                                       {"sqrt(-rage) != 1", 1},
                                       {"sqrt(-rage) <= 1", 0},
                                       {"duel == none", 1},
                                       {"chance(100%) and not chance(0)", 1}};
    check_all(examples, GR_COUNT(examples));
}

TEST(names_and_members) {
    static const example examples[] = {{"target.target.health", 0.5},
                                       {"blob#1.health", 0.75},
                                       {"'old tom'.health", 0},
                                       {"Zoë.health + arcade#12.health", 0},
                                       {"体力", 7},
                                       {"self.mana + target.rage", 102},
                                       {"group.morale + morale", 1.4},
                                       {"world.alarm_level + alarm_level", 6},
                                       {"world.time", 12},
                                       {"event.source.health", 0.5},
                                       {"tether + self.tether", 20},
                                       {"vent.distance", 5},
                                       {"[1, 2].distance", 5},
                                       {"range", 5},
                                       {"spin.range", 11},
                                       {"\"heavy blow\".range", 12},
                                       {"target.used(item)", 2},
                                       {"used(item, 3s)", 3},
                                       {"used(within=4s, what=item)", 4},
                                       {"type_of()", GRUE_VALUE_ACTOR},
                                       {"type_of(vent)", GRUE_VALUE_MARK},
                                       {"type_of([1, 2])", GRUE_VALUE_POINT},
                                       {"type_of(friend)", GRUE_VALUE_NONE},
                                       {"given", GRUE_VALUE_NONE},
                                       {"given(none)", GRUE_VALUE_NONE},
                                       {"given(0m)", GRUE_VALUE_NUMBER}};
    check_all(examples, GR_COUNT(examples));
}

TEST(points) {
    static const example examples[] = {{"[1, 2, 3].z", 3},
                                       {"([1,2] + [rage, 4]).x", 3},
                                       {"(target - self).y", 2},
                                       {"([1, 2] * 3).y", 6},
                                       {"(rage * [1, 2]).y", 4},
                                       {"east_of(well)", 21},
                                       {"east_of(hero)", 2},
                                       {"blob#1.x", 0},
                                       {"blob#1 + [1, 1] == none", 1},
                                       {"[1 / 0, 0] == none", 1},
                                       {"[1, 2] == [1m, rage, 0]", 1}};
    check_all(examples, GR_COUNT(examples));
    game *g = load("spot: [rage + 1, 4m]\n%s", common);
    grue_value spot;
    gr_eval(&g->context, g->top->spot, &spot);
    assert_true(spot.type == GRUE_VALUE_POINT && spot.point.x == 3 && spot.point.y == 4);
    assert_string_equal(gr_expr_text(g->top->spot), "[rage + 1, 4m]");
}

TEST(a_whole_text_needs_no_quotes) {
    game *g = load_key("move", "heavy blow");
    grue_value move;
    assert_true(gr_expr_constant(g->top->move, &move));
    assert_int_equal(move.name, grue_pack_find(g->pack, "actions", "heavy blow"));
    assert_int_equal(move.kind, grue_pack_kind(g->pack, "actions"));
}

TEST(unread_branches_are_not_read) {
    game *g = load_key("when", "(alert or counted > 0) and not (friend and counted > 0) and "
                               "if(alert, counted, counted + counted) in [1, counted]");
    assert_true(gr_eval_bool(&g->context, g->top->when));
    assert_int_equal(g->reads, 1);
    assert_true(gr_eval_bool(&g->context, NULL));
}

static void check_roll(const char *text, double low, double high, bool whole) {
    game *g = load_key("weight", text);
    double least = INFINITY, most = -INFINITY, sum = 0;
    bool all_whole = true;
    for (int32_t i = 0; i < 4000; i++) {
        double x = gr_eval_number(&g->context, g->top->weight);
        least = fmin(least, x);
        most = fmax(most, x);
        sum += x;
        all_whole = all_whole && x == floor(x);
    }
    assert_true(least >= low && most <= high && all_whole == whole);
    assert_near(most - least, high - low, (high - low) / 100);
    assert_near(sum / 4000, (low + high) / 2, (high - low) / 30);
}

TEST(rolls) {
    check_roll("4..8", 4, 8, true);
    check_roll("1..2s", 1, 2, true);
    check_roll("1.0s..2s", 1, 2, false);
    check_roll("-5m .. -2m", -5, -2, true);
    check_roll("100..500ms", 0.1, 0.5, false);
    check_roll("0%..100%", 0, 1, false);
    game *g = load_key("weight", "chance(30%)");
    double hits = 0;
    for (int32_t i = 0; i < 10000; i++) hits += gr_eval_number(&g->context, g->top->weight);
    assert_near(hits, 3000, 150);
}

static uint32_t flags_of(const char *text) {
    return gr_expr_flags(load_key("expr", text)->top->expr);
}

TEST(flags) {
    assert_int_equal(flags_of("max(1, 2) * 3 > 5"), GR_EXPR_CONSTANT);
    assert_int_equal(flags_of("false and health > 0"), GR_EXPR_CONSTANT);
    assert_int_equal(flags_of("state == idle and rage > 1 and tether > 1m"), 0);
    assert_int_equal(flags_of("health < 1"), GR_EXPR_POLLED);
    assert_int_equal(flags_of("target.state == idle"), GR_EXPR_POLLED);
    assert_int_equal(flags_of("target.rage"), GR_EXPR_POLLED);
    assert_int_equal(flags_of("morale"), GR_EXPR_POLLED);
    assert_int_equal(flags_of("rage + 1..2"), GR_EXPR_RANDOM);
    assert_int_equal(flags_of("counted"), GR_EXPR_POLLED | GR_EXPR_RANDOM);
    const grue_expr *expr = load_key("expr", "type_of() + 1")->top->expr;
    assert_true(gr_expr_reads(expr, &fixture_facts[FACT_TARGET]));
    assert_false(gr_expr_reads(expr, &fixture_facts[FACT_HEALTH]));
    assert_false(gr_expr_constant(expr, NULL));
}

static void note_term(void *user, const grue_expr *term, const grue_value *value) {
    char *notes = user;
    size_t used = strlen(notes);
    snprintf(notes + used, 400 - used, "%d:%s=%g|", gr_expr_source(term).column, gr_expr_text(term),
             value->type == GRUE_VALUE_ACTOR ? value->actor.slot : value->number);
}

TEST(explanations_give_each_term_with_its_place) {
    game *g = load("when: target.health > 40%% and (mana < 3 or alert)\n%s", common);
    char notes[400] = "";
    grue_value value;
    gr_eval_explained(&g->context, g->top->when, &value, note_term, notes);
    assert_string_equal(notes, "7:target=2|7:target.health=0.5|7:target.health > 40%=1|"
                               "32:mana=100|32:mana < 3=0|44:alert=1|");
    assert_true(value.type == GRUE_VALUE_BOOL && value.number == 1);
}

TEST(the_user_pointer_is_restored) {
    game *g = load_key("weight", "distance + 1 * world.time");
    g->context.user = g;
    assert_near(gr_eval_number(&g->context, g->top->weight), 17, 0);
    assert_ptr_equal(g->context.user, g);
}

TEST(scripts_see_more_and_match_loosely) {
    game *g = load("is: secret == 5.01 and secret != 5.02\nwhen: mana == 100.01\n%s", common);
    assert_true(gr_eval_bool(&g->context, g->top->is));
    assert_false(gr_eval_bool(&g->context, g->top->when));
}

TEST(signatures) {
    static const char *const good[] = {"a -> bool", "a() -> bool",
                                       "actor.b(c: time = max(1s, 2s), d: tag = ',') -> time"};
    static const char *const bad[] = {"",
                                      "a",
                                      "a(b) -> bool",
                                      "a(b: time = ) -> bool",
                                      "a(b: t, b: t) -> bool",
                                      "a(b: time -> bool",
                                      "a -> bool x",
                                      "a.b.c -> bool",
                                      "not -> bool",
                                      "a(b: tag = 'x) -> bool"};
    for (int32_t i = 0; i < GR_COUNT(good); i++) assert_true(gr_signature_is_valid(good[i], true));
    for (int32_t i = 0; i < GR_COUNT(bad); i++) assert_false(gr_signature_is_valid(bad[i], true));
    assert_true(gr_signature_is_valid("flee", false));
    assert_false(gr_signature_is_valid("flee -> bool", false));
    assert_false(gr_signature_is_valid(NULL, false));
}

TEST(builtins_are_listed) {
    const char *signature = NULL, *help = NULL;
    int32_t count = 0;
    while (gr_language_builtin(count, &signature, &help)) count++;
    assert_int_equal(count, 12);
    assert_string_equal(signature, "add(variable, amount)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_and_units),
        cmocka_unit_test(conditions),
        cmocka_unit_test(names_and_members),
        cmocka_unit_test(points),
        cmocka_unit_test(a_whole_text_needs_no_quotes),
        cmocka_unit_test(unread_branches_are_not_read),
        cmocka_unit_test(rolls),
        cmocka_unit_test(flags),
        cmocka_unit_test(explanations_give_each_term_with_its_place),
        cmocka_unit_test(the_user_pointer_is_restored),
        cmocka_unit_test(scripts_see_more_and_match_loosely),
        cmocka_unit_test(signatures),
        cmocka_unit_test(builtins_are_listed),
    };
    return cmocka_run_group_tests(tests, fixture_start, fixture_stop);
}
