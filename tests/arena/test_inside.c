/* Intents that the core gives only for skills and regions, handed to the arena directly. */
#include "../../arena/state.h"
#include "run.h"

static grue_id action_after_a_hit(uint32_t flags, grue_time hit_at) {
    run r = load_text("actions: {chant: {aim: self, recover: 2s}}");
    begin(&r, NULL);
    play_until(&r, 0);
    gr_body *bob = gr_arena_body(r.arena, body_named(&r, "bob").actor);
    grue_intent use = {.id = 1,
                       .name = grue_pack_find(r.pack, "actions", "chant"),
                       .flags = flags,
                       .duration = GRUE_SECOND};
    gr_arena_start_action(r.arena, bob, &use, NULL);
    play_until(&r, hit_at);
    gr_arena_damage(r.arena, bob, 1, (gr_cause){{0}, GRUE_NONE, GRUE_NONE});
    grue_id action = act_of(r.arena, bob)->action;
    finish(&r);
    return action;
}

TEST(damage_breaks_only_a_fragile_windup) {
    assert_int_equal(action_after_a_hit(GRUE_USE_BREAKS_ON_DAMAGE, 500000), GRUE_NONE);
    assert_int_not_equal(action_after_a_hit(GRUE_USE_BREAKS_ON_DAMAGE, 1500000), GRUE_NONE);
    assert_int_not_equal(action_after_a_hit(GRUE_USE_INTERRUPTIBLE, 500000), GRUE_NONE);
}

TEST(killing_in_a_region_prefers_those_it_placed) {
    run r = load_text("regions: {yard: {area: {from: [1, 1], to: [15, 7]}}}\n"
                      "actors: {stray: {creature: dummy, at: [25.5, 3.5]}}\n"
                      "script: [{at: 1s, do: kill(region=yard)}]");
    begin(&r, NULL);
    grue_arena_body stray = body_named(&r, "stray");
    grue_intent spawn = {.actor = stray.actor,
                         .point = stray.position,
                         .amount = 100,
                         .detail = grue_pack_find(r.pack, "regions", "yard")};
    gr_arena_arrive(r.arena, &spawn);
    play_until(&r, GRUE_NEVER);
    assert_false(body_named(&r, "stray").alive);
    assert_true(body_named(&r, "bob").alive);
    finish(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damage_breaks_only_a_fragile_windup),
        cmocka_unit_test(killing_in_a_region_prefers_those_it_placed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
