/* Edits to things that come in pairs, and above all renames that make one name of two. */
#include "rig.h"

#include <string.h>

#define TWINS "tests/saves/twins.yaml"
#define WORLD grue_arena_world(arena)

static grue_arena *arena;

static void begin(void) { arena = arena_at(try_pack(TWINS, NULL, NULL), 3); }

static const char *edit(const char *name) { return reload(arena, try_pack(TWINS, name, NULL)); }

/* Of the only one. */
static double x_of_mark(void) {
    grue_mark mark;
    assert_int_equal(grue_world_mark(WORLD, 1, &mark, sizeof mark), GRUE_ERROR_NOT_FOUND);
    OK(grue_world_mark(WORLD, 0, &mark, sizeof mark));
    return mark.at.x;
}

static void assert_leads_the_pup(const char *name, grue_actor actor) {
    grue_actor named = actor_named(arena, name), master = info_of(arena, "pup").master;
    assert_memory_equal(&named, &actor, sizeof actor);
    assert_memory_equal(&master, &actor, sizeof actor);
}

TEST(two_marks_become_one_that_follows_later_edits) {
    begin();
    (void)edit("one_mark");
    assert_near(x_of_mark(), 1, 0);
    (void)edit("one_mark_moved");
    assert_near(x_of_mark(), 20, 0);
}

TEST(a_mark_that_was_taken_makes_way_for_one_that_is_there) {
    begin();
    grue_mark cot;
    OK(grue_world_mark(WORLD, 0, &cot, sizeof cot));
    OK(grue_mark_destroy(WORLD, cot.id));
    (void)edit("one_mark");
    assert_near(x_of_mark(), 1, 0);
}

TEST(of_two_actors_the_first_stays_and_takes_the_minions) {
    begin();
    grue_actor ann = actor_named(arena, "ann");
    assert_non_null(strstr(edit("one_actor"), "actor-removed"));
    assert_int_equal(actor_named(arena, "bob").generation, 0);
    assert_leads_the_pup("ann", ann);
    assert_int_equal(info_of(arena, "cy").master.generation, 0);

    begin();
    assert_non_null(strstr(edit("one_actor_by_the_later_name"), "actor-removed"));
    assert_int_equal(actor_named(arena, "ann").generation, 0);
    assert_leads_the_pup("bob", ann);
}

TEST(the_longer_cooldown_and_delay_are_kept) {
    begin();
    (void)edit("one_of_each_action");
    for (int32_t tick = 1; tick <= 20; tick++) {
        play_to(arena, 3 + tick * 0.05);
        assert_int_equal(info_of(arena, "ilse").action, GRUE_NONE);
    }
    assert_near(tally_of(WORLD, "ann"), 1, 0);
}

TEST(one_who_sought_both_roles_takes_one_place) {
    begin();
    (void)edit("one_role");
    play_to(arena, 4);
    assert_near(tally_of(WORLD, "ann"), 1, 0);
}

TEST(one_who_is_moved_to_another_group_queues_last) {
    begin();
    (void)edit("another_group");
    play_to(arena, 4);
    assert_near(tally_of(WORLD, "ann"), 1, 0);
}

TEST(groups_keep_their_other_variables_when_one_is_reset) {
    begin();
    assert_string_equal(edit("another_type"), "variable-reset variable-reset");
    play_to(arena, 4);
    assert_near(tally_of(WORLD, "ann") + tally_of(WORLD, "cy"), 2, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_marks_become_one_that_follows_later_edits),
        cmocka_unit_test(a_mark_that_was_taken_makes_way_for_one_that_is_there),
        cmocka_unit_test(of_two_actors_the_first_stays_and_takes_the_minions),
        cmocka_unit_test(the_longer_cooldown_and_delay_are_kept),
        cmocka_unit_test(one_who_sought_both_roles_takes_one_place),
        cmocka_unit_test(one_who_is_moved_to_another_group_queues_last),
        cmocka_unit_test(groups_keep_their_other_variables_when_one_is_reset),
    };
    return cmocka_run_group_tests(tests, rig_begin, rig_end);
}
