/* When thousands move or appear at once, every body must not be sorted again for each of them.
 * A sort of this many is handed to the game's threads, so their batches count the sorts. */
#include "twin.h"

#include "grue/director.h"
#include "grue/life.h"

enum { TOWNSFOLK = 9000, ROW = 100, FEW_BATCHES = 40 };

#define HOUR (3600 * GRUE_SECOND)

static const char content[] =
    "grue: 1\n"
    "day: {starts: 07:00, lasts: forever}\n"
    "detail: true\n"
    "regions: {town: {area: {from: [0, 0], to: [200, 200]}}}\n"
    "schedules: {work: [{from: 07:00, at: home}, {from: 08:00, at: '[self.x, self.y + 100]'}]}\n"
    "actions: {chant: {}}\n"
    "brains: {calling: {states: {idle: {rules: [{when: time_of_day > 08:00, to: calling}]},\n"
    "  calling: {goal: 'summon(imp); use(chant, aim=self); wait()',\n"
    "    rules: [{event: target_acts, to: idle}]}}}}\n"
    "creatures: {clerk: {brain: guard, schedule: work}, caller: {brain: calling},\n"
    "  hero: {}, imp: {}}\n";

typedef struct rush {
    grue_pack *pack;
    grue_world *world;
    int32_t batches;
} rush;

static void add(const rush *r, const char *creature, grue_vec3 at, bool player) {
    grue_actor_def def;
    grue_actor actor;
    grue_actor_defaults(&def, sizeof def);
    def.creature = grue_pack_find(r->pack, "creatures", creature);
    def.position = at;
    def.player = player;
    assert_int_equal(grue_actor_create(r->world, &def, &actor), GRUE_OK);
}

static void step(const rush *r) {
    assert_int_equal(grue_world_step(r->world, GRUE_SECOND / 10), GRUE_OK);
}

/* With a player far off, the town sleeps. */
static void open_town(rush *r, const char *creature, bool asleep) {
    r->pack = load_content("rush.yaml", content);
    grue_world_def def;
    grue_world_defaults(&def, sizeof def);
    def.pack = r->pack;
    def.jobs = counted_jobs(&r->batches);
    assert_int_equal(grue_world_create(&def, &r->world), GRUE_OK);
    for (int32_t i = 0; i < TOWNSFOLK; i++) {
        int32_t row = i / ROW;
        add(r, creature, (grue_vec3){(float)(i % ROW), (float)row}, false);
    }
    if (asleep) add(r, "hero", (grue_vec3){1000, 1000}, true);
    for (int32_t i = 0; i < 10; i++) step(r);
    r->batches = 0;
}

/* Steps, and expects one such intent for each of them. */
static void assert_cheap_for_all(rush *r, grue_intent_kind kind) {
    int32_t count = 0, found = 0;
    step(r);
    const grue_intent *intents = grue_world_intents(r->world, &count);
    for (int32_t i = 0; i < count; i++) found += intents[i].kind == kind;
    assert_int_equal(found, TOWNSFOLK);
    assert_in_range(r->batches, 1, FEW_BATCHES);
    grue_world_destroy(r->world);
    grue_pack_destroy(r->pack);
}

TEST(as_the_hour_changes_for_sleepers) {
    rush r = {0};
    open_town(&r, "clerk", true);
    assert_int_equal(grue_world_set_time_of_day(r.world, 9 * HOUR), GRUE_OK);
    assert_cheap_for_all(&r, GRUE_INTENT_OUTPUT);
}

TEST(at_a_skip) {
    rush r = {0};
    open_town(&r, "clerk", false);
    assert_int_equal(grue_world_skip_to(r.world, 9 * HOUR), GRUE_OK);
    assert_cheap_for_all(&r, GRUE_INTENT_OUTPUT);
}

TEST(as_their_region_loads) {
    rush r = {0};
    open_town(&r, "clerk", false);
    grue_id region = grue_pack_find(r.pack, "regions", "town");
    assert_int_equal(grue_region_set_loaded(r.world, region, false), GRUE_OK);
    assert_int_equal(grue_world_set_time_of_day(r.world, 9 * HOUR), GRUE_OK);
    step(&r);
    assert_int_equal(grue_region_set_loaded(r.world, region, true), GRUE_OK);
    assert_cheap_for_all(&r, GRUE_INTENT_SPAWN);
}

TEST(as_each_summons_and_then_acts) {
    rush r = {0};
    open_town(&r, "caller", false);
    assert_int_equal(grue_world_set_time_of_day(r.world, 9 * HOUR), GRUE_OK);
    assert_cheap_for_all(&r, GRUE_INTENT_USE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(as_the_hour_changes_for_sleepers),
        cmocka_unit_test(at_a_skip),
        cmocka_unit_test(as_their_region_loads),
        cmocka_unit_test(as_each_summons_and_then_acts),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
