/* Expectations that fail, scripts that cannot be carried out, and mistakes caught at load. */
#include "run.h"

#define TWO_HITS "script: [{at: 1s, every: 3s, do: 'damage(bob, 10, by=ann)'}]\n"

static void assert_fails(const char *text, const char *part) {
    run r = load_text(text);
    play(&r, NULL);
    assert_int_equal(grue_arena_check_count(r.arena), 1);
    assert_int_equal(check_of(&r, 0).verdict, GRUE_VERDICT_FAILED);
    assert_has(check_of(&r, 0).message, part);
    finish(&r);
}

static void assert_passes(const char *text) {
    run r = load_text(text);
    play(&r, NULL);
    assert_int_equal(check_of(&r, 0).verdict, GRUE_VERDICT_PASSED);
    assert_string_equal(check_of(&r, 0).message, "");
    finish(&r);
}

static void assert_refused(const char *text, const char *part) {
    run r = try_text(text);
    assert_null(r.pack);
    assert_int_equal(grue_diagnostics_count(r.diagnostics), 1);
    assert_has(grue_diagnostics_get(r.diagnostics, 0)->text, part);
    finish(&r);
}

TEST(a_failure_tells_what_happened_instead) {
    assert_fails(
        TWO_HITS "expect: [{see: {actor: bob, event: hit}, between: [2s, 3s]}]",
        "tests/arena/text.yaml:4:10: expected to see {actor: bob, event: hit} between 2s and 3s\n"
        "  but saw none\n"
        "  the nearest events:\n"

        "    1s bob hit by=ann damage=10 hp=90\n"
        "    4s bob hit by=ann damage=10 hp=80");
    assert_fails(TWO_HITS "expect: [{see: {event: hit}, count: 1}]", "but saw 2");
    assert_fails(TWO_HITS "expect: [{see: {event: hit}, count: 3}]", "but saw 2");
    assert_fails(TWO_HITS "expect: [{never: {event: hit}, between: [4s, 5s]}]",
                 "but saw 1\n  the first:\n    4s bob hit");
    assert_fails(TWO_HITS "expect: [{at: 2s, actor: bob, is: self.hp > 95}]", "self.hp is 90");
    assert_fails(TWO_HITS "expect: [{between: [0s, 5s], is: bob.hp > 85}]", "but at 4s");
    assert_fails("expect: [{actor: 'dummy#1', is: self.hp > 0}]", "`dummy#1` is not in the world");
}

TEST(inputs_are_checked_as_they_load) {
    assert_refused("inputs: [{after: 1, do: go, actor: ann}]", "`go` needs `at`");
    assert_refused("inputs: [{after: 1, do: rest, actor: ann}]", "does not go with `rest`");
    assert_refused("inputs: [{after: 2, do: rest}, {after: 1, do: rest}]", "in order");
    assert_refused("inputs: [{after: 1, do: control, actor: ann}]", "needs a `release`");
    assert_refused("inputs: [{after: 1, do: release, actor: anne}]", "anne");
}

TEST(windows_are_inclusive_and_numbers_are_near) {
    assert_passes(TWO_HITS "expect: [{see: {event: hit}, between: [1s, 4s], count: 2}]");
    assert_passes(TWO_HITS "expect: [{never: {event: hit}, between: [1.01s, 3.99s]}]");
    assert_passes(TWO_HITS "expect: [{see: {event: die}, count: 0}]");
    assert_passes(TWO_HITS "expect: [{see: {event: hit, damage: 10.01}}]");
    assert_fails(TWO_HITS "expect: [{see: {event: hit, damage: 10.02}}]", "saw none");
    assert_passes(TWO_HITS "expect: [{at: 1s, actor: bob, is: self.hp == 90.005}]");
    assert_passes(TWO_HITS "expect: [{at: 0.96s, actor: bob, is: self.hp == 90}]");
}

TEST(a_run_cut_short_does_not_pass_what_it_never_reached) {
    run r =
        load_text("expect: [{at: 4s, is: bob.hp > 0}, {never: {event: hit}, between: [3s, 4s]}]");
    grue_arena_def def = defaults_for(&r);
    def.duration = 2 * GRUE_SECOND;
    play(&r, &def);
    assert_has(check_of(&r, 0).message, "the run ended at 2s");
    assert_has(check_of(&r, 1).message, "the run ended at 2s");
    def = defaults_for(&r);
    def.trace = GRUE_TRACE_OFF;
    play(&r, &def);
    assert_int_equal(check_of(&r, 0).verdict, GRUE_VERDICT_PASSED);
    assert_int_equal(check_of(&r, 1).verdict, GRUE_VERDICT_PENDING);
    finish(&r);
}

TEST(a_script_that_cannot_be_carried_out_fails) {
    assert_fails(
        "script: [{at: 1s, every: 1s, do: kill(dummy#2)}]",
        "text.yaml:3:10: `kill` could not be carried out at 1s: `dummy#2` is not in the world");
    assert_fails("script: [{do: 'damage(bob, 1, by=dummy#2)'}]", "`dummy#2` is not in the world");
    assert_fails("script: [{do: 'remove(bob); sound(at=bob, radius=1m)'}]", "`bob` is not");
    assert_fails("script: [{actor: 'dummy#1', do: wait(1s)}]", "`dummy#1` is not in the world");
    assert_fails("script: [{actor: ann, do: move_to(dummy#3)}]", "`dummy#3` is not in the world");

    assert_fails("script: [{do: 'door([2, 2])'}]", "there is no door there");
    assert_fails("script: [{do: 'terrain([200, 2])'}]", "outside the level");
    assert_fails("script: [{do: 'damage(bob, -1)'}]", "negative");
    assert_fails("script: [{do: 'cloud(bob, 1m)'}]", "needs `opaque` or `applies`");
    assert_fails("script: [{do: 'spawn(dummy, [2, 2], name=bob)'}]", "that name is taken");
}

TEST(a_check_that_could_not_fail_is_refused) {
    assert_refused("expect: [{never: {actor: bbo}}]", "did you mean `bob`?");
    assert_refused("expect: [{never: {actor: 'dumy#2'}}]", "did you mean `dummy#2`?");
    assert_refused("expect: [{never: {actor: dummy}}]", "did you mean `dummy#1`?");
    assert_refused("expect: [{never: {event: hti}}]", "did you mean `hit`?");
    assert_refused("expect: [{never: {event: hit, damge: 3}}]", "did you mean `damage`?");
    assert_refused("expect: [{never: {event: die, damage: 3}}]", "`die` has no key `damage`");
    assert_refused("expect: [{never: {event: hit, by: [ann, anne]}}]", "did you mean `ann`?");
    assert_refused("expect: [{never: {event: hit, damage: lots}}]", "expected a number");
    assert_refused("expect: [{never: {event: door, open: ajar}}]", "expected true or false");
    assert_refused("expect: [{never: {event: state, to: alertd}}]", "did you mean `alerted`?");
    assert_refused("actions: {jab: {}}\nexpect: [{never: {event: use, action: jub}}]", "`jab`?");
    assert_refused("expect: [{never: {event: choose, option: zzyzx}}]", "no goal has the option");
    assert_refused("expect: [{never: {event: rouse, woh: bob}}]", "did you mean `who`?");
    assert_refused("expect: [{never: {event: stance, stance: stelth}}]", "`stealth`?");
    assert_refused("expect: [{never: {}}]", "expected the keys of an event");
    assert_refused("expect: [{never: {event: hit}, between: [6s, 7s]}]", "6s never comes");
    assert_refused("expect: [{at: 6s, is: bob.hp > 0}]", "the scenario ends at 5s");
    assert_refused("expect: [{never: {event: hit}, between: [2s, 1s]}]", "the earlier first");
}

TEST(keys_that_would_be_ignored_are_refused) {
    assert_refused("expect: [{between: [1s, 2s]}]", "exactly one of");
    assert_refused("expect: [{never: {event: hit}, count: 2}]", "`count` goes with `see`");
    assert_refused("expect: [{never: {event: hit}, actor: bob}]", "inside the braces");
    assert_refused("expect: [{see: {event: hit}, at: 1s}]", "events take `between`");
    assert_refused("script: [{actor: ann, do: [wait(1s), heal(bob)]}]", "`heal` acts on the world");
    assert_refused("script: [{do: wait(1s)}]", "needs an `actor`");
    assert_refused("script: [{at: 1s, when: bob.hp > 1, do: rest()}]", "a second start");
    assert_refused("script: [{at: 1s, once: false, do: rest()}]", "`every`");
    assert_refused("script: [{who: bob, do: rest()}]", "goes with `enters`");
    assert_refused("script: [{resumes: true, do: rest()}]", "is for orders");
    assert_refused("script: [{actor: bob, breaks: [nothing, damage], do: wait(1s)}]", "`nothing`");
    assert_refused("script: [{actor: bobb, do: wait(1s)}]", "did you mean `bob`?");
    assert_refused("actions: {pot: {cloud: {radius: 2m}}}", "`opaque` or `applies`");
    assert_refused("seed: 18446744073709551616", "whole number");
}

TEST(a_number_that_does_nothing_is_warned_of) {
    run r = load_text("actions: {jab: {recover: 1s, follow_up: 2s}}");
    assert_has(grue_diagnostics_get(r.diagnostics, 0)->text, "`follow_up` does nothing");
    finish(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_tells_what_happened_instead),
        cmocka_unit_test(windows_are_inclusive_and_numbers_are_near),
        cmocka_unit_test(inputs_are_checked_as_they_load),
        cmocka_unit_test(a_run_cut_short_does_not_pass_what_it_never_reached),
        cmocka_unit_test(a_script_that_cannot_be_carried_out_fails),
        cmocka_unit_test(a_check_that_could_not_fail_is_refused),
        cmocka_unit_test(keys_that_would_be_ignored_are_refused),
        cmocka_unit_test(a_number_that_does_nothing_is_warned_of)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
