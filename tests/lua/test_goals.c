/* Scripts as goals: what they read, push and keep, and how they end. */
#include "fixture.h"

#include <string.h>

TEST(it_reads_the_mind) {
    assert_passes("assert(mind.hp == 40 and mind.state == 'busy' and args.gap == 1)\n"
                  "assert(mind.other == mind.other and mind.other ~= me() and now() == 0)\n"
                  "assert(locate(me()).x == 1 and self.spot.y == 2 and self.foe == nil)\n"
                  "set('score', get('focus') + 1) set('mood', 'won')\n"
                  "assert(get('score') == 8 and get('mood') == 'won')");
    assert_stopped("local x = mind.hq", "test.yaml:6: `hq` is not in this goal's `read`");
    assert_stopped("local x = args.gab", "`gab` is not among this goal's `params`");
    assert_stopped("set('focus', 1)", "`focus` is a stat");
    assert_stopped("set('mood', 'imp')", "cannot hold that string");
}

TEST(variables_last_between_calls) {
    game *self = play("function start(self)\n"
                      "  self.phase = 'circling' self.foe = mind.other self.spot.x = 9.5\n"
                      "end\n"
                      "function update(self)\n"
                      "  assert(self.phase == 'circling' and self.foe == mind.other)\n"
                      "  assert(self.spot.x == 9.5 and elapsed() == self.n / 20)\n"
                      "  self.n = self.n + 1\n"
                      "  if self.n == 5 then succeed() end\n"
                      "end",
                      1);
    assert_logged(self, "0.2 ann state busy won");
    game_close(self);
    assert_stopped("self.n = {a = 1}", "`n` cannot take a table");
    assert_stopped("self.n = 0/0", "`n` cannot take nan");
    assert_stopped("self.n = 'made' .. 'up'", "`n` cannot take the text \"madeup\"");
}

TEST(subgoals_run_in_order) {
    game *self = play("function start()\n"
                      "  push('bark', 'two') clear() push('both') push(args['then'])\n"
                      "  push_front('bark', {line = 'three'}) push_beside('bark', 'two')\n"
                      "  assert(pending() == 4 and last() == nil)\n"
                      "end\n"
                      "function update() assert(last() == 'succeeded') succeed() end",
                      2);
    assert_string_equal(game_barks(self), "three one two two three");
    assert_logged(self, "1 ann state busy won");
    game_close(self);
    assert_stopped("push('wiat')", "test.yaml:6: there is no goal, verb or output `wiat`");
    assert_stopped("push('wait', true)", "test.yaml:6: cannot push `wait`: an argument");
    assert_stopped("push('wait', {tim = 1})", "`wait` has no parameter `tim`");
    assert_stopped("push('use', 'jab')", "`jab` is not among the content's actions");
    assert_stopped("for i = 1, 33 do push('wait', 1) end", "at most 32");
    assert_stopped("return 'done'", "`start` returns nothing");
}

TEST(it_sleeps_until_the_time_or_an_interrupt) {
    game *self = play("function start() sleep(0.5) end\n"
                      "function update(self) push('bark', 'one') sleep() end\n"
                      "function interrupt(self, event)\n"
                      "  return event.name == 'poked' and event.source == mind.other\n"
                      "end",
                      1);
    game_report(self, "ann", "poked", "ann");
    game_run(self, 2);
    game_report(self, "ann", "poked", "bob");
    game_run(self, 3);
    assert_logged(self, "0.5 ann bark one");
    assert_logged(self, "2.05 ann bark one");
    assert_int_equal(game_count(self, "bark"), 2);
    game_close(self);
}

/* Clearing runs the `finish` of another script, which raises an error. */
TEST(an_interrupt_can_end_it) {
    game *self = play("function start(self) self.n = 3 push('inner') end\n"
                      "function interrupt(self, e) if e.name == 'poked' then fail() end end\n"
                      "function finish(self, result) error(result .. self.n) end",
                      1);
    game_report(self, "ann", "poked", "bob");
    game_run(self, 2);
    assert_logged(self, "1.05 ann error test.yaml:12: late\n1.05 ann error test.yaml:7: failed3");
    assert_logged(self, "1.05 ann state busy beaten");
    game_close(self);
}

TEST(a_failure_gives_its_reason) {
    static game self = {.extend = grue_lua_register, .def.trace = GRUE_TRACE_DECISIONS};
    game_open(&self, content_with("function start() push('bark', 'one') fail('too far') end"));
    game_run(&self, 0.1);
    assert_logged(&self, "failed too far");
    assert_int_equal(game_count(&self, "error") + game_count(&self, "bark"), 0);
    game_close(&self);
}

/* 13.8 is the 0.1% point of chi-square with two degrees of freedom. */
TEST(a_wheel_fits_its_weights) {
    assert_passes(
        "local seen, odds, chi = {a = 0, b = 0, c = 0}, {a = 6, b = 3, c = 1, d = 0}, 0\n"
        "for i = 1, 1000 do local k = spin(odds) seen[k] = seen[k] + 1 end\n"
        "for k, n in pairs(seen) do chi = chi + (n - odds[k] * 100)^2 / odds[k] / 100 end\n"
        "assert(chi < 13.8 and spin{a = 0} == nil)");
    assert_stopped("spin{a = 1, b = -1}", "the weight of `b` must be a finite number");
    game *self = play("function start() spin{only = 2} end", 0);
    assert_logged(self, "ann choose main only 1 ");
    game_close(self);
}

static void assert_does_not_load(const char *text, const char *message) {
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    grue_schema *schema = NULL;
    assert_int_equal(grue_schema_create(NULL, &schema), GRUE_OK);
    assert_int_equal(grue_lua_register(schema), GRUE_OK);
    def.schema = schema;
    def.path = "test.yaml";
    def.text = text;
    grue_pack *pack = NULL;
    grue_diagnostics *diagnostics = NULL;
    assert_int_equal(grue_pack_load(&def, &pack, &diagnostics), GRUE_ERROR_CONTENT);
    const char *said = grue_diagnostics_get(diagnostics, 0)->text;
    if (!strstr(said, message)) fail_msg("no `%s` in %s", message, said);
    grue_diagnostics_destroy(diagnostics);
    grue_schema_destroy(schema);
}

TEST(mistakes_are_found_at_load) {
    static const char *const cases[][2] = {
        {"function start()\n  x = = 1\nend", "test.yaml:6:11: unexpected symbol"},
        {"function start()\n  local x", "test.yaml:6:11: 'end' expected"},
        {"\nwhile true do end", "test.yaml:6:9: it ran for more"},
        {"local x = math.random()", "test.yaml:5:9: the mind can be used only inside"},
        {"local function start() end", "a script needs a global function"},
        {"update = 3", "`update` must be a function"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_does_not_load(content_with(cases[i][0]), cases[i][1]);
    assert_does_not_load("grue: 1\ngoals: {a: {lua: {file: no.lua}}}", "cannot open 'no.lua'");
    assert_does_not_load("grue: 1\ngoals: {a: {lua: {read: {}}}}", "either `script` or `file`");
    assert_does_not_load("grue: 1\ngoals: {a: {lua: \"\\eLuaT\"}}", "binary chunk");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_reads_the_mind),
                                       cmocka_unit_test(variables_last_between_calls),
                                       cmocka_unit_test(subgoals_run_in_order),
                                       cmocka_unit_test(it_sleeps_until_the_time_or_an_interrupt),
                                       cmocka_unit_test(an_interrupt_can_end_it),
                                       cmocka_unit_test(a_failure_gives_its_reason),
                                       cmocka_unit_test(a_wheel_fits_its_weights),
                                       cmocka_unit_test(mistakes_are_found_at_load)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
