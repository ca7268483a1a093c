/* Each mistake gives one error that names its place and its cause. */
#include "fixture.h"

typedef struct mistake {
    const char *key, *text, *code, *words;
} mistake;

static void refuse_all(const mistake *mistakes, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        refuse_key(mistakes[i].key, mistakes[i].text, mistakes[i].code, mistakes[i].words);
}

TEST(syntax) {
    static const mistake mistakes[] = {
        {"when", "mana = 3", "syntax", "compare with '=='"},
        {"when", "1 < mana < 3", "syntax", "cannot be chained"},
        {"when", "alert && alert", "syntax", "write 'and'"},
        {"when", "alert || alert", "syntax", "write 'or'"},
        {"when", "!alert", "syntax", "write 'not'"},
        {"when", "mana >", "syntax", "the text ends here"},
        {"when", "alert alert", "syntax", "expected an operator"},
        {"when", "(alert", "syntax", "never closed"},
        {"when", "state == 'idle", "syntax", "never closed"},
        {"when", "mana in 3", "syntax", "needs a list"},
        {"when", "mana @ 3", "syntax", "character '@'"},
        {"delay", "rage..3", "syntax", "ends of a roll"},
        {"delay", "3sec", "unknown-unit", "'sec'"},
        {"delay", "1,5s", "decimal-comma", "with a point"},
        {"delay", "abs(1,5)", "decimal-comma", "with a point"},
        {"do", "wait(1,5s)", "decimal-comma", "with a point"},
        {"do", "approach(within=1,5)", "decimal-comma", "with a point"},
        {"do", "set(rage, 1,5)", "decimal-comma", "with a point"},
        {"do", "flee() flee()", "syntax", "';' or a new line"},
        {"do", "approach(within: 3m)", "syntax", "name=value"},
        {"do", "rage = 3", "syntax", "set(name, value)"},
        {"do", ";", "syntax", "expected a step"}};
    refuse_all(mistakes, GR_COUNT(mistakes));
}

TEST(types_and_units) {
    static const mistake mistakes[] = {
        {"when", "distance < 2s", "wrong-unit", "compare a distance and a time"},
        {"when", "distance == 2s", "wrong-unit", "compare a distance and a time"},
        {"when", "distance in [1m, 2s]", "wrong-unit", "compare a distance and a time"},
        {"when", "50% * distance < 2s", "wrong-unit", "compare"},
        {"weight", "distance + 2s", "wrong-unit", "add a distance and a time"},
        {"weight", "min(1, 2m, 3s)", "wrong-unit", "a distance and a time"},
        {"weight", "if(alert, 2m, 3s)", "wrong-unit", "a distance and a time"},
        {"weight", "1m..2s", "wrong-unit", "a distance and a time"},
        {"weight", "8..4", "out-of-range", "lower number"},
        {"delay", "tether", "wrong-unit", "expected a time, but 'tether' is a distance"},
        {"delay", "none", "wrong-type", "not none"},
        {"when", "mana", "wrong-type", "compare it"},
        {"when", "mana == none", "wrong-type", "never none"},
        {"when", "mana in [1..3]", "wrong-type", "not a range"},
        {"when", "target == vent", "wrong-type", "never equal"},
        {"when", "target == 3", "wrong-type", "an actor and a number"},
        {"when", "state > 1", "wrong-type", "is a state"},
        {"when", "chance(30)", "out-of-range", "30%"},
        {"spot", "[1, 2, 3, 4]", "wrong-type", "[x, y]"},
        {"spot", "[1, 2s]", "wrong-unit", "expected a distance"},
        {"spot", "self * self", "wrong-type", "expected a number"},
        {"fixed", "1s..2s", "not-constant", "not a constant"},
        {"fixed", "world.time", "not-constant", "only a constant"},
        {"do", "wait(3m)", "wrong-unit", "expected a time"},
        {"do", "set(alert, 3)", "wrong-type", "true or false"},
        {"do", "add(alert, true)", "wrong-type", "only a number"},
        {"do", "repeat(3)", "wrong-type", "expected a step"}};
    refuse_all(mistakes, GR_COUNT(mistakes));
}

TEST(names_and_arguments) {
    static const mistake mistakes[] = {
        {"when", "helth < 1", "unknown-name", "did you mean 'health'"},
        {"when", "target.manna < 1", "unknown-name", "did you mean 'mana'"},
        {"when", "wrold.time < 1", "unknown-name", "did you mean 'world'"},
        {"when", "world.tmie < 1", "unknown-name", "did you mean 'time'"},
        {"when", "state == idel", "unknown-name", "did you mean 'idle'"},
        {"when", "target == blob", "unknown-name", "'blob#1'"},
        {"when", "target == ghost#1", "unknown-name", "'ghost#1'"},
        {"when", "vent.health < 1", "unknown-name", "a mark, which has no 'health'"},
        {"when", "clmap(1, 2, 3) < 1", "unknown-name", "did you mean 'clamp'"},
        {"when", "self.morale < 1", "wrong-scope", "write group.morale"},
        {"when", "world.rage < 1", "wrong-scope", "write self.rage"},
        {"when", "secret > 1", "scripts-only", "'secret'"},
        {"when", "stray(x)", "unknown-type", "'absent_kind'"},
        {"when", "mana(1) > 1", "bad-argument", "no parentheses"},
        {"when", "abs() > 1", "bad-argument", "too few"},
        {"do", "aproach()", "unknown-name", "did you mean 'approach'"},
        {"do", "use(slsh)", "unknown-name", "did you mean 'slash'"},
        {"do", "lost", "unknown-name", "built-in default 'nowhere_known'"},
        {"do", "use", "bad-argument", "needs 'action'"},
        {"do", "flee(1)", "bad-argument", "too many"},
        {"do", "approach(withn=1m)", "bad-argument", "did you mean 'within'"},
        {"do", "approach(zzz=1m)", "bad-argument", "within, to, pace"},
        {"do", "approach(1m, within=1m)", "bad-argument", "twice"},
        {"do", "approach(to=hero, 1m)", "bad-argument", "needs a name"},
        {"do", "duel(1)", "bad-argument", "no arguments"},
        {"do", "kill(hero)", "scripts-only", "'kill'"},
        {"do", "set(mana, 1)", "read-only", "is a stat"},
        {"do", "set(tether, 1)", "read-only", "not a variable"},
        {"do", "set(raeg, 1)", "unknown-name", "did you mean 'rage'"},
        {"do", "set(rage)", "bad-argument", "set(variable, value)"},
        {"do", "set(world.morale, 1)", "wrong-scope", "group.morale"}};
    refuse_all(mistakes, GR_COUNT(mistakes));
}

TEST(the_place_is_the_word_at_fault) {
    refuse("unknown-name", "test.yaml:2:19:", "when: 体力 > 1 and  helth < 1\n%s", common);
    refuse("unknown-name", "test.yaml:4:7:", "do: |\n  flee\n  use(nope)\n%s", common);
}

TEST(every_mistake_is_found_in_one_run) {
    grue_pack *pack;
    grue_diagnostics *diagnostics;
    try_load("grue: 1\nwhen: aa > 1 and bb > 1\ndo: cc; wait(1m, 2m)\n", (grue_allocator){0}, &pack,
             &diagnostics);
    assert_int_equal(grue_diagnostics_count(diagnostics), 5);
    grue_diagnostics_destroy(diagnostics);
}

static const char *repeated(const char *before, const char *middle, const char *after,
                            int32_t times) {
    static char text[100000];
    size_t used = 0;
    for (int32_t i = 0; i <= 2 * times; i++)
        used += (size_t)snprintf(text + used, sizeof text - used, "%s",
                                 i < times    ? before
                                 : i == times ? middle
                                              : after);
    return text;
}

TEST(limits) {
    assert_near(number_of(repeated("(", "rage", ")", 64)), 2, 0);
    assert_near(number_of(repeated("", "rage", " + 1", 199)), 201, 0);
    refuse_key("expr", repeated("(", "1", ")", 65), "limit", "64 deep");
    refuse_key("expr", repeated("-", "rage", "", 5000), "limit", "64 deep");
    refuse_key("expr", repeated("not ", "alert", "", 3000), "limit", "64 deep");
    refuse_key("do", repeated("repeat(", "flee", ")", 1000), "limit", "64 deep");
    refuse_key("expr", repeated("", "rage", "+1", 5000), "limit", "200 operations");
    refuse_key("expr", repeated("", "self", ".target", 2000), "limit", "200 operations");
    refuse_key("expr", repeated("", "1", " + 1", 5000), "limit", "16384 bytes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(syntax),
        cmocka_unit_test(types_and_units),
        cmocka_unit_test(names_and_arguments),
        cmocka_unit_test(the_place_is_the_word_at_fault),
        cmocka_unit_test(every_mistake_is_found_in_one_run),
        cmocka_unit_test(limits),
    };
    return cmocka_run_group_tests(tests, fixture_start, fixture_stop);
}
