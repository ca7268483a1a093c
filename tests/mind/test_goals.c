#include "game.h"

#include <stdio.h>
#include <string.h>

#define WITH_GOALS(goals)                                                                          \
    "grue: 1\nevents: {poke: {}, prod: {}}\nstats: {heat: 0}\n"                                    \
    "actions: {hit: {aim: self, windup: 1s, recover: 1s}, sip: {aim: self, windup: 1s, charges: "  \
    "2, interruptible: false},\n"                                                                  \
    "          roar: {aim: self, windup: 0.5s, cooldown: 2s, then: bark(raar), tags: [loud]}, "    \
    "flare: {aim: self, requires: heat > 1}}\n"                                                    \
    "brains: {test: {states: {one: {goal: 'try((main(); bark(won)), otherwise=bark(lost)); "       \
    "wait()'}}}}\n"                                                                                \
    "creatures: {thing: {brain: test}}\nactors: {a: {creature: thing, at: [0, "                    \
    "0]}}\ngoals:\n" goals

/* Runs for ten seconds. At 0.5s the actor is poked, and its heat goes to 1. */
static void expect(const char *text, const char *barks, const char *logged) {
    game g = {0};
    game_open(&g, text);
    game_run(&g, 0.45);
    game_report(&g, "a", "poke", NULL);
    game_set(&g, "a", "heat", 1);
    game_run(&g, 10);
    assert_string_equal(game_barks(&g), barks);
    assert_logged(&g, logged);
    game_close(&g);
}

TEST(a_failure_drops_the_remaining_steps) {
    expect(WITH_GOALS("  main: bark(a); wait(1s); require(false); bark(b)\n"), "a lost",
           "1 a bark lost");
}

TEST(while_abandons_and_timeout_ends) {
    expect(WITH_GOALS("  main: {while: heat < 1, steps: use(hit); bark(b)}\n"), "lost",
           "0.5 a cancel hit");
    expect(WITH_GOALS("  main: {timeout: 3s, steps: wait()}\n"), "lost", "3 a bark lost");
}

TEST(parameters_have_defaults_and_reach_nested_steps) {
    expect(WITH_GOALS("  main: say(a); say(b, pause=2s)\n"
                      "  say: {params: {words: line, pause: 1s}, steps: 'try((wait(pause); "
                      "bark(words)))'}\n"),
           "a b won", "1 a bark a\n3 a bark b");
}

TEST(the_innermost_interrupt_answers_and_others_bubble) {
    expect(
        WITH_GOALS(
            "  main: {steps: inner(); bark(on), interrupts: [{event: poke, do: bark(outer)}]}\n"
            "  inner: {steps: wait(), interrupts: [{event: poke, do: wait(1s); bark(inner)}]}\n"),
        "inner on won", "1.5 a bark inner");
    expect(
        WITH_GOALS(
            "  main: {steps: inner(); bark(on), interrupts: [{event: poke, do: bark(outer)}]}\n"
            "  inner: {steps: wait(1s), interrupts: [{event: prod, do: bark(x)}, {event: poke, "
            "when: heat > 5, do: bark(y)},\n"
            "                                        {event: poke, chance: 0%, do: bark(z)}]}\n"),
        "outer on won", "1 a bark on");
}

TEST(an_interrupt_can_go_before_or_behind_the_queue) {
    expect(WITH_GOALS("  main: {steps: bark(a); wait(1s); bark(b), interrupts: [{event: poke, do: "
                      "wait(1s); bark(i), then: resume}]}\n"),
           "a i b won", "2.5 a bark b");
    expect(WITH_GOALS("  main: {steps: bark(a); wait(1s); bark(b), interrupts: [{event: poke, do: "
                      "wait(1s); bark(i), then: queue}]}\n"),
           "a b i won", "2 a bark i");
}

TEST(an_action_that_cannot_be_interrupted_runs_on_and_the_next_waits) {
    expect(WITH_GOALS("  main: {steps: use(sip), interrupts: [{event: poke, do: use(hit)}]}\n"),
           "won", "1 a done sip\n1 a use hit");
}

TEST(first_skips_rows_that_cannot_run) {
    expect(WITH_GOALS("  main: repeat(pick(), times=6)\n"
                      "  pick: {first: [use(flare), use(sip); bark(sip), use(roar), {do: wait(1s); "
                      "bark(rest), cooldown: 5s}, wait(1s); bark(idle)]}\n"),
           "sip sip raar rest idle raar won", "5 a bark raar");
}

TEST(a_row_that_takes_its_own_target_can_run) {
    game g = {0};
    game_open(
        &g,
        "grue: 1\nactions: {poke: {}}\ngoals: {pick: {first: [engage(b); use(poke), bark(none)]}}\n"
        "brains: {test: {states: {one: {goal: pick(); wait()}}}}\ncreatures: {thing: {}}\n"
        "actors: {a: {creature: thing, at: [0, 0], brain: test}, b: {creature: thing, at: [1, "
        "0]}}\n");
    game_run(&g, 1);
    assert_logged(&g, "0 a use poke b");
    game_close(&g);
}

TEST(first_with_recheck_switches_rows) {
    expect(WITH_GOALS("  main: {recheck: true, first: [{when: heat > 0, do: bark(hot)}, wait(2s); "
                      "bark(cold)]}\n"),
           "hot won", "0.5 a bark hot");
    expect(WITH_GOALS("  main: {first: [{when: heat > 0, do: bark(hot)}, wait(2s); bark(cold)]}\n"),
           "cold won", "2 a bark cold");
}

TEST(goals_combine) {
    expect(WITH_GOALS(
               "  main: together(wait(2.5s), repeat((wait(1s); bark(b))), (bark(c); fail()))\n"),
           "c b b won", "2.5 a bark won");
    expect(WITH_GOALS("  main: at_most(2s, wait()); until(heat > 5, timeout=1s)\n"), "lost",
           "3 a bark lost");
    expect(WITH_GOALS("  main: until(heat > 0, (wait(1s); bark(late)))\n"), "won",
           "0.5 a bark won");
    expect(WITH_GOALS(
               "  main: maybe(0%, bark(a), bark(b)); maybe(100%, bark(c)); when(false, bark(d))\n"),
           "b c won", "0 a bark won");
}

TEST(recent_actions_are_known_by_tag_and_by_name) {
    expect(
        WITH_GOALS("  main: use(roar); require(used(loud, within=1s) and used(roar) and not "
                   "used(hit) and not ready(roar));\n"
                   "    wait(2s); require(ready(roar) and not used(loud) and charges(sip) == 2)\n"),
        "raar won", "2.5 a bark won");
}

/* ---- Random trees ---- */

typedef struct ledger {
    int open[4096], began, ended;
    int open_at[64]; /* from the trace: how many have begun at each depth and not yet ended */
    grue_random random;
} ledger;

static ledger book;

static grue_result roll_result(void) {
    double roll = grue_random_unit(&book.random);
    return roll < 0.7 ? GRUE_RUNNING : roll < 0.92 ? GRUE_SUCCEEDED : GRUE_FAILED;
}

static int *entry(const grue_value *values) { return &book.open[(int)values->number % 4096]; }

/* A probe's entry is 1 while it runs, and 2 + its result once it has returned one. */
static grue_result update_probe(grue_context *context, grue_value *values) {
    assert_int_equal(*entry(values), 1);
    double roll = grue_random_unit(&book.random);
    if (roll < 0.1) grue_goal_clear(context);
    if (roll > 0.85)
        (void)grue_goal_push_named(context, "probe", NULL, 0,
                                   (grue_queue_end)((int)(roll * 1000) % 3));
    grue_result result = roll_result();
    if (result != GRUE_RUNNING) *entry(values) = 2 + (int)result;
    return result;
}

static grue_result start_probe(grue_context *context, grue_value *values) {
    *values = (grue_value){.type = GRUE_VALUE_NUMBER, .number = book.began++};
    assert_int_equal(*entry(values), 0);
    *entry(values) = 1;
    return update_probe(context, values);
}

static void finish_probe(grue_context *context, grue_value *values, grue_result result) {
    assert_int_equal(grue_goal_pending(context), 0);
    assert_int_equal(*entry(values), result == GRUE_ABANDONED ? 1 : 2 + (int)result);
    *entry(values) = 0;
    book.ended++;
}

static grue_status add_probe(grue_schema *schema) {
    static const grue_verb probe = {
        "probe()",   "Ends at random.",         start_probe, update_probe, finish_probe,
        .locals = 1, .flags = GRUE_VERB_WATCHES};
    return grue_schema_add_verbs(schema, &probe, 1);
}

/* At the top nothing runs side by side, so a goal must end before the next begins. */
static void audit(game *self, const grue_trace *trace) {
    (void)self;
    bool begins = strcmp(trace->event, "begin") == 0;
    if (!begins && strcmp(trace->event, "end") != 0) return;
    int depth = (int)grue_trace_get(trace, "depth")->value.number;
    book.open_at[depth] += begins ? 1 : -1;
    assert_in_range(book.open_at[depth], 0, depth == 0 ? 1 : 64);
    if (depth > 0) assert_true(book.open_at[depth - 1] > 0);
}

static int pick(int count) { return (int)(grue_random_next(&book.random) % (uint64_t)count); }

static void put(char *text, const char *more) {
    (void)snprintf(text + strlen(text), 16384 - strlen(text), "%s", more);
}

static void put_step(char *text, int goal) {
    static const char *const steps[] = {"probe()",
                                        "probe()",
                                        "wait(0.1s)",
                                        "together(probe(), probe())",
                                        "try(probe(), probe())",
                                        "repeat(probe(), times=2)",
                                        "at_most(0.2s, probe())",
                                        "until(chance(20%), probe())"};
    char call[32];
    (void)snprintf(call, sizeof call, "g%d()", goal + 1 + pick(goal < 5 ? 6 - goal : 1));
    put(text, goal < 5 && pick(2) ? call : steps[pick(8)]);
}

static void put_goal(char *text, int goal) {
    static const char *const bodies[][3] = {
        {"steps: '", "; ", "'"},
        {"recheck: true, first: [{when: heat > 0.5, do: '", "'}, '", "']"},
        {"wheel: {options: {x: '", "', y: '", "'}}"}};
    static const char *const extras[] = {"", "", ", while: heat < 0.9", ", timeout: 0.4s"};
    static const char *const thens[] = {"end", "resume", "queue"};
    char head[32];
    (void)snprintf(head, sizeof head, "  g%d: {", goal);
    put(text, head);
    const char *const *body = bodies[pick(3)];
    for (int i = 0; i < 2; i++) {
        put(text, body[i]);
        put_step(text, goal);
    }
    put(text, body[2]);
    put(text, extras[pick(4)]);
    put(text, ", interrupts: [{event: poke, chance: 40%, do: '");
    put_step(text, goal);
    put(text, "', then: ");
    put(text, thens[pick(3)]);
    put(text, "}]}\n");
}

static void meddle(game *g) {
    int what = pick(20);
    if (what < 5) game_report(g, "a", "poke", NULL);
    if (what == 5) game_report(g, "a", "prod", NULL);
    if (what == 6) (void)game_order(g, "a", "g1", GRUE_BREAK_ON_DAMAGE, pick(2));
    if (what == 7) game_report(g, "a", "damaged", NULL);
    if (what == 8) assert_int_equal(grue_actor_cancel_order(g->world, game_actor(g, "a")), GRUE_OK);
    if (what == 9 && pick(4) == 0)
        assert_int_equal(grue_actor_reset(g->world, game_actor(g, "a")), GRUE_OK);
    if (what > 15) game_set(g, "a", "heat", grue_random_unit(&book.random));
}

TEST(every_goal_that_begins_ends_exactly_once) {
    int total = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        book = (ledger){.random = grue_random_stream(seed, "trees")};
        char text[16384] =
            "grue: 1\nevents: {poke: {}, prod: {}}\nstats: {heat: 0}\ncreatures: {thing: {brain: "
            "test}}\n"
            "brains: {test: {states: {one: {goal: g0, rules: [{event: prod, to: two}]},\n"
            "                         two: {goal: g1; g0, rules: [{event: prod, do: probe(), to: "
            "one}]}}}}\n"
            "actors: {a: {creature: thing, at: [0, 0]}}\ngoals:\n";
        for (int goal = 0; goal <= 6; goal++) put_goal(text, goal);
        game g = {.extend = add_probe,
                  .on_trace = audit,
                  .def = {.seed = seed, .trace = GRUE_TRACE_DECISIONS}};
        game_open(&g, text);
        for (int step = 0; step < 400; step++) {
            meddle(&g);
            game_step(&g, TICK);
        }
        assert_int_equal(grue_actor_destroy(g.world, game_actor(&g, "a")), GRUE_OK);
        game_step(&g, TICK);
        assert_int_equal(book.ended, book.began);
        for (int depth = 0; depth < 64; depth++) assert_int_equal(book.open_at[depth], 0);
        total += book.began;
        game_close(&g);
    }
    assert_true(total > 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_drops_the_remaining_steps),
        cmocka_unit_test(while_abandons_and_timeout_ends),
        cmocka_unit_test(parameters_have_defaults_and_reach_nested_steps),
        cmocka_unit_test(the_innermost_interrupt_answers_and_others_bubble),
        cmocka_unit_test(an_interrupt_can_go_before_or_behind_the_queue),
        cmocka_unit_test(an_action_that_cannot_be_interrupted_runs_on_and_the_next_waits),
        cmocka_unit_test(first_skips_rows_that_cannot_run),
        cmocka_unit_test(a_row_that_takes_its_own_target_can_run),
        cmocka_unit_test(first_with_recheck_switches_rows),
        cmocka_unit_test(goals_combine),
        cmocka_unit_test(recent_actions_are_known_by_tag_and_by_name),
        cmocka_unit_test(every_goal_that_begins_ends_exactly_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
