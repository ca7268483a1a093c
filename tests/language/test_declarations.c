/* Variables, stats, settings, outputs and events. */
#include "fixture.h"

#include <stdlib.h>

static grue_id id_of(const game *g, const char *kind, const char *name) {
    grue_id id = grue_pack_find(g->pack, kind, name);
    assert_int_not_equal(id, GRUE_NONE);
    return id;
}

TEST(variables_come_before_stats) {
    game *g = load("%sevents: {lever_pulled: {help: Clunk}}\n", common);
    int32_t count;
    const gr_variable *all = gr_variables(g->pack, &count);
    assert_int_equal(count, 8);
    assert_int_equal(id_of(g, "values", "mana"), 6);
    assert_true(all[6].stat && all[6].index == 4 && all[6].initial.number == 100);
    assert_true(all[0].type.type == GRUE_VALUE_BOOL && !all[0].stat);
    assert_int_equal(all[2].initial.type, GRUE_VALUE_NONE);
    assert_true(all[4].scope == GR_SCOPE_GROUP && all[4].index == 0 &&
                all[4].type.unit == GRUE_UNIT_SHARE);
    assert_true(all[5].scope == GR_SCOPE_WORLD && all[5].index == 0);
    assert_int_equal(id_of(g, "events", "spotted"), 1);
    assert_int_equal(id_of(g, "events", "lever_pulled"), 2);
}

TEST(an_actor_overrides_its_creature_and_that_the_default) {
    game *g = load("stats: {mana: 100}\n"
                   "settings: {tether: 10m, pet: {type: creature, default: cave-troll}}\n"
                   "creatures:\n  cave-troll: {}\n  imp: {tether: 4m, set: {mana: 50}}\n"
                   "  loner: {extends: imp, pet: none}\n"
                   "actors: {al: {tether: 0m, set: {mana: 7}}, bo: {}}\n");
    grue_id tether = id_of(g, "settings", "tether"), pet = id_of(g, "settings", "pet");
    grue_id imp = id_of(g, "creatures", "imp"), loner = id_of(g, "creatures", "loner");
    grue_id al = id_of(g, "actors", "al"), bo = id_of(g, "actors", "bo");
    assert_near(gr_setting(g->pack, tether, GRUE_NONE, GRUE_NONE)->number, 10, 0);
    assert_near(gr_setting(g->pack, tether, loner, bo)->number, 4, 0);
    assert_near(gr_setting(g->pack, tether, imp, al)->number, 0, 0);
    assert_int_equal(gr_setting(g->pack, pet, imp, al)->type, GRUE_VALUE_NAME);
    assert_int_equal(gr_setting(g->pack, pet, loner, al)->type, GRUE_VALUE_NONE);
    assert_null(gr_setting(g->pack, 99, imp, al));
    assert_near(gr_initial_value(g->pack, 0, 0, bo)->number, 100, 0);
    assert_near(gr_initial_value(g->pack, 0, loner, bo)->number, 50, 0);
    assert_near(gr_initial_value(g->pack, 0, imp, al)->number, 7, 0);
}

TEST(some_settings_are_settled_at_each_read) {
    game *g = load("settings: {pause: 1s, boss: {type: actor}, duel: {type: goal, default: flee}}\n"
                   "creatures: {imp: {pause: 4.0s..5s, boss: hero, duel: [bark, wait(pause)]}}\n"
                   "actors: {hero: {}}\ndelay: pause\nweight: boss.health\ndo: duel\n");
    const gr_call *duel = &g->top->calls->items[0];
    assert_near(gr_eval_number(&g->context, g->top->delay), 1, 0);
    assert_string_equal(gr_calls_by_id(g->pack, argument(g, duel, 0).name)->text, "flee");
    g->creature = 0;
    double first = gr_eval_number(&g->context, g->top->delay);
    double second = gr_eval_number(&g->context, g->top->delay);
    assert_true(first >= 4 && first < 5 && second >= 4 && second < 5 && first != second);
    assert_true(gr_expr_flags(g->top->delay) & GR_EXPR_RANDOM);
    assert_near(gr_eval_number(&g->context, g->top->weight), 0.5, 0);
    assert_string_equal(gr_calls_by_id(g->pack, argument(g, duel, 0).name)->text,
                        "bark; wait(pause)");
}

TEST(a_users_name_hides_a_fact_but_not_from_defaults) {
    game *g = load(
        "variables: {health: 9, target: 4}\nweight: health + self.health + target\ndo: approach\n");
    assert_near(gr_eval_number(&g->context, g->top->weight), 22, 0);
    assert_int_equal(argument(g, &g->top->calls->items[0], 1).type, GRUE_VALUE_ACTOR);
}

TEST(bad_declarations) {
    static const char *const cases[][3] = {
        {"variables: {a: {type: distanse}}\nwhen: a > 1s", "unknown-name",
         "did you mean 'distance'"},
        {"variables: {a: {type: time, default: 3m}}", "wrong-unit", "expected a time"},
        {"variables: {a: {help: x}}", "missing-key", "a type or a default"},
        {"variables: {a: actor}", "wrong-type", "{type: actor}"},
        {"variables: {a: 1..3}", "not-constant", "not a constant"},
        {"variables: {a: 0 / 0}", "out-of-range", "does not give a number"},
        {"variables: {a: {type: goal}}", "wrong-type", "cannot hold a goal"},
        {"variables: {a: {default: 1, scope: team}}", "unknown-choice", "team"},
        {"variables: {self: 1}", "name-taken", "word of the language"},
        {"variables: {a: 1}\nstats: {a: 1}", "name-taken", "both"},
        {"variables: {a: 1}\nsettings: {a: 1}", "name-taken", "both"},
        {"settings: {creature: 1}", "name-taken", "already a key"},
        {"settings: {a: {default: 1m, min: 2m}}", "out-of-range", "at least 2m"},
        {"settings: {a: {type: time, min: 2s}}", "missing-key", "needs a default"},
        {"settings: {a: {default: true, min: 2}}", "wrong-type", "only a number"},
        {"settings: {a: {default: 1s, max: 5s}}\ncreatures: {c: {a: 4s..6s}}", "out-of-range",
         "at most 5s"},
        {"settings: {a: 1m}\ncreatures: {c: {a: 2s}}", "wrong-unit", "expected a distance"},
        {"settings: {a: 1m}\ncreatures: {c: {a: distance}}", "not-constant", "written out"},
        {"settings: {tether: 1m}\ncreatures: {c: {tehter: 2m}}", "unknown-key", "'tether'"},
        {"stats: {mana: 1}\ncreatures: {c: {set: {manna: 2}}}", "unknown-name", "'mana'"},
        {"variables: {a: {default: 1, scope: world}}\nactors: {c: {set: {a: 2}}}", "wrong-scope",
         "own"},
        {"creatures: {c: {set: 3}}", "wrong-type", "is a map"},
        {"goals: {g: {params: {a: actoin}, steps: use(a)}}\ndo: g(x)", "unknown-name", "'action'"},
        {"goals: {g: {params: {a: time = 3m}}}", "wrong-unit", "expected a time"},
        {"outputs: {o: {params: {a: 1, b: 1, c: 1, d: 1, e: 1, f: 1, g: 1, h: 1, i: 1, j: 1, k: 1, "
         "l: 1, m: 1}}}",
         "limit", "more than 12"}};
    for (int32_t i = 0; i < GR_COUNT(cases); i++)
        refuse(cases[i][1], cases[i][2], "%s\n", cases[i][0]);
}

typedef struct budget {
    int32_t until_failure, live;
} budget;

static void *fail_once(void *user, void *block, size_t size) {
    budget *b = user;
    if (!size) {
        b->live -= block != NULL;
        free(block);
        return NULL;
    }
    if (b->until_failure-- == 0) return NULL;
    b->live += block == NULL;
    return realloc(block, size);
}

/* Nodes come from large blocks, so each padding moves the failure to another of them. */
static void fail_each_allocation(int32_t padding) {
    static char text[20000];
    snprintf(text, sizeof text,
             "grue: 1\n%sgoals:\n  g:\n    params: {n: time = %*s1s, then: goal = flee}\n"
             "    steps: repeat((wait(n); then)); set(rage, 1); duel; signal(vent)\n"
             "when: state in [idle] and used(item) > 1s\nspot: [1, rage]\ndo: g\n"
             "weight: max(1,%*s2) + hero.health\n",
             common, padding, "", padding, "");
    for (int32_t n = 0;; n++) {
        budget b = {n, 0};
        grue_pack *pack;
        grue_diagnostics *diagnostics;
        grue_status status = try_load(text, (grue_allocator){fail_once, &b}, &pack, &diagnostics);
        grue_pack_destroy(pack);
        grue_diagnostics_destroy(diagnostics);
        assert_int_equal(b.live, 0);
        assert_int_equal(status, b.until_failure < 0 ? GRUE_ERROR_MEMORY : GRUE_OK);
        if (b.until_failure >= 0) return;
    }
}

TEST(running_out_of_memory_leaks_nothing) {
    for (int32_t padding = 0; padding < 4000; padding += 170) fail_each_allocation(padding);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(variables_come_before_stats),
        cmocka_unit_test(an_actor_overrides_its_creature_and_that_the_default),
        cmocka_unit_test(some_settings_are_settled_at_each_read),
        cmocka_unit_test(a_users_name_hides_a_fact_but_not_from_defaults),
        cmocka_unit_test(bad_declarations),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, fixture_start, fixture_stop);
}
