/* Skill tables through the public interface, with no arena. */
#include "grue/monsters.h"
#include "mind/game.h"

#include <stdio.h>
#include <string.h>

#define FIELD                                                                                      \
    "grue: 1\n"                                                                                    \
    "factions: {wild: {hostile: [heroes]}, heroes: {}}\n"                                          \
    "actions:\n"                                                                                   \
    "  roar: {aim: self}\n"                                                                        \
    "  hex: {range: 9m}\n"                                                                         \
    "  bite: {windup: 0.1s, recover: 0.1s, cooldown: 0.55s}\n"                                     \
    "actors:\n"                                                                                    \
    "  mob: {creature: beast, at: [0, 0], faction: wild}\n"                                        \
    "  ann: {creature: hero, at: [1, 0], faction: heroes, player: true}\n"                         \
    "creatures:\n"                                                                                 \
    "  hero: {}\n"                                                                                 \
    "  beast:\n"

static const grue_time ticks[] = {6944, 16667, 50000, 100000, 250000};

static void count_rolls(game *self, const grue_trace *trace) {
    *(int *)self->user += strcmp(trace->event, "option") == 0 && grue_trace_get(trace, "row");
}

/* How often its one row is tried in a minute, with ann that far ahead of it throughout. */
static int rolls(const char *beast, grue_time tick, float lead) {
    char text[1024];
    (void)snprintf(text, sizeof text, "%s%s", FIELD, beast);
    int count = 0;
    static game play;
    play = (game){.def.trace = GRUE_TRACE_DECISIONS, .on_trace = count_rolls, .user = &count};
    game_open(&play, text);
    while (grue_world_time(play.world) < 60 * GRUE_SECOND) {
        game_body(&play, "ann")->position.x = game_body(&play, "mob")->position.x + lead;
        game_step(&play, tick);
    }
    game_close(&play);
    return count;
}

TEST(idle_rows_are_rolled_once_a_second_at_any_tick) {
    const char *beast = "    {brain: mob, skills: [{use: roar, chance: 0%}]}";
    for (size_t i = 0; i < sizeof ticks / sizeof *ticks; i++)
        assert_int_equal(rolls(beast, ticks[i], 1), 61);
    assert_int_equal(rolls(beast, 6 * GRUE_SECOND, 1), 61);
}

TEST(attack_rows_are_rolled_once_a_blow_at_any_tick) {
    const char *beast = "    {brain: mob_aggressive, normal_attack: bite,\n"
                        "     skills: [{use: hex, states: attack, chance: 0%}]}";
    /* 60 s holds 80 blows of 0.75 s, and the first is not rolled for. */
    for (size_t i = 0; i < sizeof ticks / sizeof *ticks; i++)
        assert_in_range(rolls(beast, ticks[i], 1), 79, 80);
}

TEST(chase_rows_are_rolled_as_often_for_the_fast_as_for_the_slow) {
    const char *slow = "    {brain: mob_aggressive, speed: 1,\n"
                       "     skills: [{use: hex, states: chase, chance: 0%}]}";
    const char *fast = "    {brain: mob_aggressive, speed: 10,\n"
                       "     skills: [{use: hex, states: chase, chance: 0%}]}";
    for (size_t i = 0; i < sizeof ticks / sizeof *ticks; i++) {
        assert_int_equal(rolls(slow, ticks[i], 6), 61);
        assert_int_equal(rolls(fast, ticks[i], 6), 61);
    }
}

static void count_uses(game *self, const grue_trace *trace) {
    *(int *)self->user += strcmp(trace->event, "use") == 0;
}

TEST(a_row_is_taken_as_often_as_its_chance_says) {
    int uses = 0;
    static game play;
    play = (game){.on_trace = count_uses, .user = &uses};
    game_open(&play, FIELD "    {brain: mob, skills: [{use: roar, chance: 20%}]}");
    for (int i = 0; i < 20000; i++) game_step(&play, GRUE_SECOND / 4);
    /* 5,000 rolls: a mean of 1,000 and a standard deviation of 28. */
    assert_in_range(uses, 900, 1100);
    game_close(&play);
}

static void keep_use(game *self, const grue_intent *intent) {
    if (intent->kind != GRUE_INTENT_USE) return;
    *(grue_intent *)self->user = *intent;
    if (intent->value_count == 0) return;
    const grue_value *values = grue_intent_values(self->world, intent);
    assert_int_equal(intent->value_count, 3);
    assert_true(values[0].number == 7 && values[1].number == -1 && values[2].number == 0.5);
}

TEST(the_intent_holds_level_values_cast_and_aim) {
    grue_intent use = {0};
    static game play;
    play = (game){.on_intent = keep_use, .user = &use};
    game_open(&play, FIELD "    {brain: mob, skills: [{use: hex, level: 4, values: [7, -1, 0.5],\n"
                           "                           cast: 2s, aim: '[3, 4]'}]}");
    game_run(&play, 0.1);
    assert_int_equal(use.name, grue_pack_find(play.pack, "actions", "hex"));
    assert_true(use.amount == 4 && use.point.x == 3 && use.point.y == 4);
    assert_int_equal(use.value_count, 3);
    assert_int_equal(use.duration, 2 * GRUE_SECOND);
    assert_int_equal(use.flags, GRUE_USE_INTERRUPTIBLE | GRUE_USE_BREAKS_ON_DAMAGE);
    game_close(&play);
}

static grue_time delay_left(const game *play, const char *action) {
    grue_time left = -1;
    assert_int_equal(grue_actor_skill_delay(play->world, game_actor(play, "mob"),
                                            grue_pack_find(play->pack, "actions", action), &left),
                     GRUE_OK);
    return left;
}

TEST(the_delay_runs_from_the_games_report) {
    grue_intent use = {0};
    static game play;
    play = (game){.own_actions = true, .on_intent = keep_use, .user = &use};
    game_open(&play, FIELD "    {brain: mob, skills: [{use: roar, cast: 1s, delay: 5s}]}");
    game_run(&play, 2);
    assert_int_equal(delay_left(&play, "roar"), 0);
    assert_int_equal(grue_action_report(play.world, use.actor, use.id, GRUE_ACTION_FINISHED),
                     GRUE_OK);
    game_step(&play, TICK);
    assert_int_equal(delay_left(&play, "roar"), 5 * GRUE_SECOND);
    game_close(&play);
}

TEST(damage_breaks_a_cast_in_a_game_without_animations) {
    static game play;
    game_open(&play, FIELD "    {brain: mob, skills: [{use: roar, cast: 1.5s, delay: 5s}]}");
    game_run(&play, 0.65);
    game_report(&play, "mob", "damaged", NULL);
    game_step(&play, TICK);
    assert_logged(&play, "0.7 mob cancel roar");
    assert_int_equal(delay_left(&play, "roar"), 5 * GRUE_SECOND);
    game_close(&play);
}

TEST(the_game_swaps_a_brain_in_mid_fight) {
    static game play;
    game_open(&play, FIELD "    {brain: mob_passive, normal_attack: bite,\n"
                           "     skills: [{use: hex, delay: 60s}]}");
    grue_actor mob = game_actor(&play, "mob");
    assert_int_equal(grue_actor_engage(play.world, mob, game_actor(&play, "ann")), GRUE_OK);
    game_run(&play, 3);
    grue_time left = delay_left(&play, "hex");
    assert_true(left > 50 * GRUE_SECOND);
    assert_int_equal(
        grue_actor_set_brain(play.world, mob, grue_pack_find(play.pack, "brains", "mob_boss")),
        GRUE_OK);
    game_run(&play, 5);
    assert_string_equal(game_state(&play, "mob"), "attack");
    assert_int_equal(delay_left(&play, "hex"), left - 2 * GRUE_SECOND);
    assert_int_equal(grue_actor_engage(play.world, mob, (grue_actor){0}), GRUE_OK);
    game_step(&play, TICK);
    assert_logged(&play, "5.05 mob state attack idle");
    game_close(&play);
}

TEST(the_trace_says_why_each_row_was_passed_over) {
    static game play = {.def.trace = GRUE_TRACE_DECISIONS};
    game_open(&play, FIELD "    brain: mob\n"
                           "    skills:\n"
                           "      - {use: roar, when: health < 50%}\n"
                           "      - {use: roar, chance: 0%}\n"
                           "      - {use: hex}\n"
                           "      - {use: hex, aim: '[30, 0]'}\n"
                           "      - {use: roar, when: comrade.health < 50%}\n"
                           "      - {use: roar, delay: 9s}\n");
    game_run(&play, 1);
    assert_logged(&play, "0 mob term health 1");
    assert_logged(&play, "0 mob option roar its `when` does not hold 0");
    assert_logged(&play, "0 mob option roar it lost the roll of its `chance` 1");
    assert_logged(&play, "0 mob option hex it has nothing to aim at 2");
    assert_logged(&play, "0 mob option hex its aim is out of range 3");
    assert_logged(&play, "0 mob option roar its `when` holds of no ally nearby 4");
    assert_logged(&play, "0 mob choose skills roar 5");
    assert_logged(&play, "1 mob option roar its delay is not over 5");
    game_close(&play);
}

TEST(the_game_adds_threat_and_reads_it) {
    static game play;
    game_open(&play, FIELD "    {brain: tank, threat: {half_life: 4s}}\n"
                           "brains: {tank: {extends: [mob_passive, mob_keeps_threat]}}");
    grue_actor mob = game_actor(&play, "mob");
    grue_actor ann = game_actor(&play, "ann");
    assert_int_equal(grue_actor_add_threat(play.world, mob, ann, 1000), GRUE_OK);
    double threat = 0;
    for (int step = 0; step < 200; step++) {
        game_step(&play, TICK);
        assert_int_equal(grue_actor_threat(play.world, mob, ann, &threat), GRUE_OK);
        assert_near(threat, 1000 * pow(0.5, (double)grue_world_time(play.world) / 4e6), 1e-3);
    }
    assert_string_equal(game_state(&play, "mob"), "attack");
    assert_int_equal(grue_actor_add_threat(play.world, mob, ann, -5000), GRUE_OK);
    assert_int_equal(grue_actor_threat(play.world, mob, ann, &threat), GRUE_OK);
    assert_true(threat == 0);
    game_close(&play);
}

TEST(the_game_reads_what_a_looter_holds) {
    static game play;
    game_open(&play, FIELD "    {brain: mob_looter}");
    uint64_t mark = 0;
    assert_int_equal(grue_mark_create(play.world, grue_pack_find(play.pack, "mark_kinds", "loot"),
                                      (grue_vec3){0, 2, 0}, 0, &mark),
                     GRUE_OK);
    game_run(&play, 3);
    grue_actor mob = game_actor(&play, "mob");
    assert_int_equal(grue_actor_loot(play.world, mob, 0), mark);
    assert_int_equal(grue_actor_loot(play.world, mob, 1), 0);
    assert_int_equal(grue_actor_loot(play.world, mob, -1), 0);
    game_close(&play);
}

/* Every think reads this. */
static void count_reading(grue_context *context, const grue_value *args, grue_value *out) {
    (void)args, (void)out;
    ++*(int *)grue_context_user(context);
}

static int readings;

static grue_status add_counter(grue_schema *schema) {
    static const grue_fact fact = {"counted -> bool", "False.", count_reading, GRUE_FACT_STEADY,
                                   &readings};
    return grue_schema_add_facts(schema, &fact, 1);
}

TEST(a_new_mark_wakes_only_the_looters_within_their_range_of_it) {
    static game play = {.extend = add_counter};
    game_open(&play,
              FIELD "    {brain: picker, loot_range: 5m, wander_pause: 1min}\n"
                    "brains: {picker: {extends: mob_looter, rules+: [{when: counted, to: dead}]}}");
    grue_id loot = grue_pack_find(play.pack, "mark_kinds", "loot");
    uint64_t mark = 0;
    game_run(&play, 1);
    readings = 0;
    assert_int_equal(grue_mark_create(play.world, loot, (grue_vec3){0, 5.1F, 0}, 0, &mark),
                     GRUE_OK);
    game_run(&play, 2);
    assert_int_equal(readings, 0);
    assert_int_equal(grue_mark_create(play.world, loot, (grue_vec3){0, 4.9F, 0}, 0, &mark),
                     GRUE_OK);
    game_step(&play, TICK);
    assert_true(readings > 0);
    assert_string_equal(game_state(&play, "mob"), "loot");
    game_close(&play);
}

TEST(bad_arguments_are_errors) {
    static game play;
    game_open(&play, FIELD "    {brain: mob}");
    grue_actor mob = game_actor(&play, "mob");
    grue_actor ann = game_actor(&play, "ann");
    grue_actor stale = {ann.slot, ann.generation + 1};
    grue_time left = 0;
    assert_int_not_equal(grue_actor_engage(NULL, mob, ann), GRUE_OK);
    assert_int_not_equal(grue_actor_engage(play.world, mob, stale), GRUE_OK);
    assert_int_equal(grue_actor_engage(play.world, mob, mob), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_actor_skill_delay(play.world, mob, 99, &left), GRUE_ERROR_NOT_FOUND);
    assert_int_equal(grue_actor_skill_delay(play.world, mob, 0, NULL), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_actor_add_threat(play.world, mob, ann, NAN), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_actor_threat(play.world, mob, ann, NULL), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_actor_loot(NULL, mob, 0), 0);
    assert_int_equal(grue_actor_loot(play.world, stale, 0), 0);
    game_close(&play);
}

TEST(bad_rows_are_refused) {
    assert_refused(FIELD "    skills: [{chance: 5%}]", "use");
    assert_refused(FIELD "    skills: [{use: roar, chance: 150%}]", "from 0% to 100%");
    assert_refused(FIELD "    skills: [{use: roar, level: 0}]", "level");
    assert_refused(FIELD "    skills: [{use: roar, states: atack}]", "attack");
    assert_refused(FIELD "    skills: [{use: roar, periodic: false}]", "never tried");
    assert_refused(FIELD "    skills: [{use: roar, become: mob_seeks}]", "cannot run alone");
    assert_refused(FIELD "    skills: [{use: roar, values: [1,2,3,4,5,6,7,8,9,10,11,12,13]}]",
                   "at most 12");
    assert_refused(FIELD "    casting: {every: 0s}", "every");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(idle_rows_are_rolled_once_a_second_at_any_tick),
        cmocka_unit_test(attack_rows_are_rolled_once_a_blow_at_any_tick),
        cmocka_unit_test(chase_rows_are_rolled_as_often_for_the_fast_as_for_the_slow),
        cmocka_unit_test(a_row_is_taken_as_often_as_its_chance_says),
        cmocka_unit_test(the_intent_holds_level_values_cast_and_aim),
        cmocka_unit_test(the_delay_runs_from_the_games_report),
        cmocka_unit_test(damage_breaks_a_cast_in_a_game_without_animations),
        cmocka_unit_test(the_game_swaps_a_brain_in_mid_fight),
        cmocka_unit_test(the_trace_says_why_each_row_was_passed_over),
        cmocka_unit_test(the_game_adds_threat_and_reads_it),
        cmocka_unit_test(the_game_reads_what_a_looter_holds),
        cmocka_unit_test(a_new_mark_wakes_only_the_looters_within_their_range_of_it),
        cmocka_unit_test(bad_arguments_are_errors),
        cmocka_unit_test(bad_rows_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
