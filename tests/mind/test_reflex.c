/* The short cuts for stats written in bulk (the mirror, fused conditions and reflexes) against the
 * long way round, which a world takes when it is written an actor at a time and fully traced. */
#include "game.h"

#include <string.h>

enum { CROWD = 300, STATS = 4 };
enum { VIGOUR, REACH, IN_SIGHT, NOISE };
static const char *const stat_names[STATS] = {"vigour", "reach", "in_sight", "noise"};

static const char content[] =
    "grue: 1\n"
    "stats: {vigour: 1, reach: 10, in_sight: false, noise: false}\n"
    "variables: {tally: 0}\n"
    "effects: {stun: {disables: true}}\n"
    "actions: {swipe: {windup: 0.1s, aim: self}}\n"
    "outputs: {go: {params: {branch: number}}}\n"
    "goals:\n"
    "  duty:\n"
    "    recheck: true\n"
    "    first:\n"
    "      - {when: vigour < 0.25, do: go(0); wait()}\n"
    "      - {when: in_sight and reach <= 2, do: go(1); wait()}\n"
    "      - {when: not (not in_sight or reach == 3), do: go(2); wait()}\n"
    "      - {when: noise or vigour > 0.75, do: go(3); wait()}\n"
    "      - {do: go(4); wait()}\n"
    "  medley:\n"
    "    params: {base: number = 10}\n"
    "    recheck: true\n"
    "    interrupts: [{event: damaged, do: wait(), then: resume, when: noise}]\n"
    "    first:\n"
    "      - {when: vigour == 0, do: go(base); wait(0.2s)}\n"
    "      - {when: reach != 1 and noise, do: 'add(tally, 1); go(base + (1..9)); wait()'}\n"
    "      - {when: tally > 3, do: 'set(tally, 0); wait()'}\n"
    "      - {when: in_sight, do: wait()}\n"
    "      - {when: reach >= 3, do: use(swipe); wait()}\n"
    "      - {when: vigour > 0.5, cooldown: 0.3s, do: go(base + 1); wait()}\n"
    "brains:\n"
    "  plain: {states: {on: {goal: duty()}}}\n"
    "  moody:\n"
    "    states:\n"
    "      calm: {goal: medley(), rules: [{when: reach == 0 and noise, to: cross},\n"
    "                                     {when: vigour == 1, do: go(-1)}]}\n"
    "      cross: {goal: go(-2); duty(), rules: [{event: damaged, to: calm}]}\n"
    "creatures:\n"
    "  plain: {brain: plain}\n"
    "  moody: {brain: moody, skills: [{use: swipe, states: cross, when: in_sight}]}\n";

typedef struct side {
    game game;
    bool bulk;
    grue_actor actors[CROWD];
    double branches[CROWD];
} side;

static void create(side *self, int index) {
    grue_actor_def def;
    grue_actor_defaults(&def, sizeof def);
    def.creature = grue_pack_find(self->game.pack, "creatures", index % 2 ? "moody" : "plain");
    assert_int_equal(grue_actor_create(self->game.world, &def, &self->actors[index]), GRUE_OK);
}

static side *open_side(bool bulk) {
    side *self = test_calloc(1, sizeof *self);
    self->bulk = bulk;
    self->game.def.trace = bulk ? GRUE_TRACE_EVENTS : GRUE_TRACE_DECISIONS;
    game_open(&self->game, content);
    for (int i = 0; i < CROWD; i++) create(self, i);
    return self;
}

static void close_side(side *self) {
    game_close(&self->game);
    test_free(self);
}

static grue_status write_stat(side *self, int stat, const grue_actor *actors, const double *numbers,
                              int count) {
    return grue_world_write_stat(self->game.world,
                                 grue_pack_find(self->game.pack, "values", stat_names[stat]),
                                 actors, numbers, count);
}

static void write_all(side *self, int stat, const double *numbers, bool backwards) {
    grue_actor actors[CROWD];
    double given[CROWD];
    for (int i = 0; i < CROWD; i++) {
        actors[i] = self->actors[backwards ? CROWD - 1 - i : i];
        given[i] = numbers[backwards ? CROWD - 1 - i : i];
    }
    int batch = self->bulk ? CROWD : 1;
    for (int i = 0; i < CROWD; i += batch)
        assert_int_equal(write_stat(self, stat, actors + i, given + i, batch), GRUE_OK);
}

/* Only the moody are meddled with, apart from being replaced. */
static void meddle(side *self, uint64_t roll) {
    grue_world *world = self->game.world;
    int index = (int)(roll / 16 % CROWD);
    grue_actor moody = self->actors[index | 1];
    grue_event hit;
    grue_event_defaults(&hit, sizeof hit);
    hit.event = GRUE_EVENT_DAMAGED;
    grue_order order;
    grue_order_defaults(&order, sizeof order);
    order.goal = "duty";
    order.breaks = GRUE_BREAK_ON_DAMAGE;
    uint32_t id;
    if (roll % 16 == 0) {
        assert_int_equal(grue_actor_destroy(world, self->actors[index]), GRUE_OK);
        create(self, index);
    } else if (roll % 16 == 1) {
        assert_int_equal(grue_actor_order(world, moody, &order, &id), GRUE_OK);
    } else if (roll % 16 < 8) {
        assert_int_equal(grue_actor_set_effect(world, moody,
                                               grue_pack_find(self->game.pack, "effects", "stun"),
                                               roll % 16 == 2),
                         GRUE_OK);
    } else {
        assert_int_equal(grue_event_report(world, moody, &hit), GRUE_OK);
    }
}

/* Returns a digest of the step's intents. */
static uint64_t step(side *self) {
    grue_world *world = self->game.world;
    int32_t count = 0;
    assert_int_equal(grue_world_step(world, TICK), GRUE_OK);
    const grue_intent *intents = grue_world_intents(world, &count);
    uint64_t digest = 0;
    for (const grue_intent *intent = intents; intent < intents + count; intent++) {
        digest = grue_hash_word(digest, (uint64_t)intent->actor.slot << 8 | intent->kind);
        if (intent->kind == GRUE_INTENT_OUTPUT)
            self->branches[intent->actor.slot] = grue_intent_values(world, intent)->number;
    }
    const grue_trace *trace = grue_world_trace(world, &count);
    for (int32_t i = 0; i < count; i++)
        if (!trace[i].detail)
            digest = grue_hash_bytes(digest, trace[i].event, strlen(trace[i].event));
    return digest;
}

static int branch_for(double stats[STATS][CROWD], int i) {
    if (stats[VIGOUR][i] < 0.25) return 0;
    if (stats[IN_SIGHT][i] != 0 && stats[REACH][i] != 3) return stats[REACH][i] <= 2 ? 1 : 2;
    return stats[NOISE][i] != 0 || stats[VIGOUR][i] > 0.75 ? 3 : 4;
}

TEST(the_short_cuts_change_nothing) {
    side *sides[2] = {open_side(true), open_side(false)};
    grue_random random = grue_random_stream(1, "reflexes");
    double stats[STATS][CROWD] = {{0}};
    for (int tick = 0; tick < 150; tick++) {
        for (int i = 0; i < CROWD; i++) {
            uint64_t stat = grue_random_next(&random) % 8, roll = grue_random_next(&random) % 5;
            if (stat < STATS)
                stats[stat][i] = stat == VIGOUR ? (double)roll / 4
                                                : (double)(stat == REACH ? roll : roll / 3 * 7);
        }
        for (int i = 0; i < 20; i++)
            meddle(sides[i % 2], grue_hash_word((uint64_t)tick, (uint64_t)i / 2));
        for (int i = 0; i < 2 * STATS; i++)
            write_all(sides[i % 2], i / 2, stats[i / 2], tick % 7 == 3);
        assert_int_equal(step(sides[0]), step(sides[1]));
        assert_int_equal(grue_world_hash(sides[0]->game.world),
                         grue_world_hash(sides[1]->game.world));
        assert_memory_equal(sides[0]->branches, sides[1]->branches, sizeof sides[0]->branches);
        for (int i = 0; i < CROWD; i += 2)
            assert_near(sides[0]->branches[i], branch_for(stats, i), 0);
    }
    for (int i = 0; i < 2; i++) close_side(sides[i]);
}

TEST(the_last_of_two_entries_for_one_actor_stands) {
    side *self = open_side(true);
    double numbers[CROWD] = {0};
    write_all(self, REACH, numbers, false);
    self->actors[9] = self->actors[8];
    numbers[8] = 5;
    write_all(self, REACH, numbers, false);
    grue_value value;
    assert_int_equal(grue_variable_get(self->game.world,
                                       grue_pack_find(self->game.pack, "values", "reach"),
                                       self->actors[8], &value),
                     GRUE_OK);
    assert_near(value.number, 0, 0);
    close_side(self);
}

TEST(a_bad_entry_among_unchanged_ones_is_still_reported) {
    side *self = open_side(true);
    double numbers[CROWD] = {0};
    write_all(self, REACH, numbers, false);
    numbers[70] = NAN;
    assert_int_equal(write_stat(self, REACH, self->actors, numbers, CROWD), GRUE_ERROR_ARGUMENT);
    numbers[70] = 0;
    assert_int_equal(grue_actor_destroy(self->game.world, self->actors[5]), GRUE_OK);
    assert_int_equal(write_stat(self, REACH, self->actors, numbers, CROWD), GRUE_ERROR_STALE);
    grue_actor old = self->actors[5];
    create(self, 5);
    write_all(self, REACH, numbers, false);
    self->actors[5] = old;
    assert_int_equal(write_stat(self, REACH, self->actors, numbers, CROWD), GRUE_ERROR_STALE);
    self->actors[5] = (grue_actor){5, 0};
    assert_int_equal(write_stat(self, REACH, self->actors, numbers, CROWD), GRUE_ERROR_STALE);
    close_side(self);
}

typedef struct decree {
    const grue_calls *calls;
} decree;

static const grue_field decree_fields[] = {
    {"decree", GRUE_FIELD_CALLS, 0, "To give as an order.", .flags = GRUE_SCRIPTED}};
static const grue_type decree_type = {"decree", sizeof(decree), decree_fields, 1};

static grue_status add_decree(grue_schema *schema) {
    return grue_schema_add_fields(schema, "", &decree_type);
}

static int steps_to_notice_a_decree(bool bulk) {
    side *self = test_calloc(1, sizeof *self);
    self->bulk = bulk;
    self->game.extend = add_decree;
    game_open(&self->game, "grue: 1\nstats: {reach: 10}\ndecree: 'wait(0.1s); set(reach, 5)'\n"
                           "brains: {plain: {states: {far: {rules: [{when: reach > 1, to: near}]},"
                           " near: {}}}}\n"
                           "creatures: {plain: {brain: plain}, moody: {}}\n");
    for (int i = 0; i < CROWD; i++) create(self, i);
    write_all(self, REACH, (double[CROWD]){0}, false);
    grue_order order;
    grue_order_defaults(&order, sizeof order);
    order.calls = ((const decree *)grue_pack_part(self->game.pack, "", &decree_type))->calls;
    assert_int_equal(grue_actor_order(self->game.world, self->actors[0], &order, NULL), GRUE_OK);
    int steps = 0;
    for (; steps < 9 && strcmp(game_state(&self->game, "plain#1"), "near") != 0; steps++)
        (void)step(self);
    close_side(self);
    return steps;
}

/* The order starts in the first step, and its wait ends in the third. */
TEST(a_mind_sees_at_once_a_stat_that_its_script_has_set) {
    assert_int_equal(steps_to_notice_a_decree(false), 3);
    assert_int_equal(steps_to_notice_a_decree(true), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_short_cuts_change_nothing),
        cmocka_unit_test(the_last_of_two_entries_for_one_actor_stands),
        cmocka_unit_test(a_bad_entry_among_unchanged_ones_is_still_reported),
        cmocka_unit_test(a_mind_sees_at_once_a_stat_that_its_script_has_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
