/* Edits to the camp while it runs. At 3s cora has counted one and is in the middle of a chop. */
#include "rig.h"

static grue_arena *arena;

#define WORLD grue_arena_world(arena)

static const char *edit(const char *const *pairs, const char *more) {
    arena = arena_at(camp(NULL), 3);
    return reload(arena, camp_edited(pairs, more));
}

static const grue_mark *mark_named(const char *name) {
    grue_id id = grue_pack_find(grue_world_pack(WORLD), "marks", name);
    static grue_mark mark;
    for (int32_t i = 0; !grue_world_mark(WORLD, i, &mark, sizeof mark); i++)
        if (mark.name == id) return &mark;
    return NULL;
}

static void assert_work_goes_on(const char *name) {
    assert_true(info_of(arena, name).action != GRUE_NONE);
    play_to(arena, 6);
    assert_near(tally_of(WORLD, name), 1, 0);
}

TEST(comments_and_layout_change_nothing) {
    assert_string_equal(edit(SETS("hp: 50", "hp:   50 # sturdy"), "# the end\n"), "");
    assert_int_equal(grue_arena_hash(arena), grue_arena_hash(arena_at(camp(NULL), 3)));
}

TEST(added_content_moves_every_id_and_nothing_else) {
    assert_string_equal(
        edit(SETS("creatures:\n", "creatures:\n  ant: {}\n", "actions:\n", "actions:\n  hum: {}\n",
                  "effects:\n", "effects:\n  wet: {}\n", "goals:\n", "goals:\n  nap: wait(1s)\n",
                  "variables:\n", "variables:\n  age: {type: number}\n", "factions:\n",
                  "factions:\n  ants: {}\n"),
             ""),
        "");
    grue_arena *unbroken = arena_at(camp(NULL), 20);
    play_to(arena, 20);
    assert_int_equal(grue_arena_hash(arena), grue_arena_hash(unbroken));
}

TEST(retuned_numbers_apply_and_the_goal_goes_on) {
    assert_string_equal(edit(SETS("hp: 30", "hp: 80", "wait(30s)", "wait(5s)"), ""), "");
    assert_near(info_of(arena, "rusk").hp, 80, 0);
    assert_work_goes_on("cora");
    play_to(arena, 9.5);
    assert_true(tally_of(WORLD, "cora") > 1);
}

TEST(a_sleeping_mind_sees_a_new_rule) {
    arena = arena_at(camp(NULL), 8);
    reload(arena,
           camp(SETS("brains.worker.states.working.rules=[{when: tally == 1, to: fallen}]")));
    play_to(arena, 8.05);
    assert_string_equal(state_of(arena, "cora"), "fallen");
}

TEST(a_goal_with_other_steps_starts_afresh_in_its_state) {
    assert_string_equal(edit(SETS("'use(chop, anyway=true)', ", ""), ""), "restarted");
    assert_string_equal(state_of(arena, "cora"), "working");
    play_to(arena, 4);
    assert_near(tally_of(WORLD, "cora"), 2, 0);
}

TEST(a_goal_that_gains_a_parameter_starts_afresh) {
    assert_string_equal(edit(SETS("work: ['add", "work:\n    params: {n: 1}\n"
                                                 "    steps: ['add"),
                             ""),
                        "restarted");
}

TEST(a_new_timeout_runs_from_when_the_goal_began) {
    arena = arena_at(camp_edited(SETS("work: ['add", "work:\n    steps: ['add"), ""), 5);
    assert_string_equal(
        reload(arena,
               camp_edited(SETS("work: ['add", "work:\n    timeout: 7s\n    steps: ['add"), "")),
        "");
    play_to(arena, 7.5);
    assert_near(tally_of(WORLD, "cora"), 1, 0);
    play_to(arena, 8.5);
    assert_true(tally_of(WORLD, "cora") > 1);
}

TEST(a_state_that_is_gone_restarts_the_brain) {
    assert_string_equal(edit(SETS("working", "toiling"), ""), "name-gone restarted");
    assert_string_equal(state_of(arena, "cora"), "resting");
    play_to(arena, 5);
    assert_string_equal(state_of(arena, "cora"), "toiling");
}

TEST(the_dead_stay_down_when_their_brain_restarts) {
    arena = arena_at(camp(SETS("actors.cora.hp=0")), 3);
    reload(arena, camp_edited(SETS("fallen", "felled"), ""));
    play_to(arena, 3.1);
    assert_string_equal(state_of(arena, "cora"), "felled");
}

TEST(declared_renames_keep_everything) {
    const char *notes = edit(
        SETS("working", "toiling", "cutter", "hewer", "worker", "hand", "chop", "hew", "cora",
             "cory", "work:", "toil:", "work}", "toil}", "chilled", "cold", "log:", "bole:"),
        "renamed:\n  states: {working: toiling}\n  creatures: {cutter: axeman, axeman: hewer}\n"
        "  brains: {worker: hand}\n  actions: {chop: hew}\n  actors: {cora: cory}\n"
        "  goals: {work: toil}\n  effects: {chilled: cold}\n  marks: {log: bole}\n");
    assert_string_equal(notes, "");
    assert_string_equal(state_of(arena, "cory"), "toiling");
    assert_non_null(mark_named("bole"));
    assert_work_goes_on("cory");
}

TEST(a_rename_to_nothing_is_an_error) {
    assert_null(try_pack(CAMP, NULL, SETS("renamed={creatures: {old: missing}}")));
    assert_null(try_pack(CAMP, NULL, SETS("renamed={critters: {old: crow}}")));
    assert_null(try_pack(CAMP, NULL, SETS("renamed=[crow]")));
    assert_non_null(try_pack(CAMP, NULL, SETS("renamed={creatures: {old: crow}}")));
}

TEST(an_actor_whose_creature_is_gone_leaves) {
    assert_string_equal(edit(SETS("  crow: {hp: 1}\n", "", "  caw: {", "  # {"), ""),
                        "name-gone name-gone actor-removed");
    grue_arena_body body;
    OK(grue_arena_body_get(arena, 2, &body, sizeof body));
    assert_true(body.gone);
    assert_int_equal(actor_named(arena, "caw").generation, 0);
}

TEST(content_with_none_of_the_creatures_is_refused) {
    arena = arena_at(camp(NULL), 3);
    uint64_t hash = grue_arena_hash(arena);
    const grue_pack *other =
        camp_edited(SETS("cutter", "a", "raider,", "b,", "raider:", "b:", "crow", "c"), "");
    grue_notes *notes = NULL;
    assert_int_equal(grue_arena_reload(arena, other, &notes), GRUE_ERROR_CONTENT);
    assert_string_equal(codes(notes), "other-content");
    assert_int_equal(grue_arena_hash(arena), hash);
}

TEST(named_actors_come_go_change_and_move_their_homes) {
    assert_string_equal(edit(SETS("caw: {creature: crow", "cal: {creature: cutter", "[1.5, 2.5]",
                                  "[2.5, 3.5]", "creature: raider", "creature: crow"),
                             ""),
                        "name-gone actor-moved actor-removed actor-replaced actor-added");
    assert_near(info_of(arena, "cora").home.x, 2.5, 0);
    assert_near(info_of(arena, "cora").position.x, 1.5, 0);
    assert_near(info_of(arena, "rusk").hp, 1, 0);
    assert_true(grue_arena_body_of(arena, actor_named(arena, "cal")) >= 0);
    play_to(arena, 5);
    assert_string_equal(state_of(arena, "cal"), "working");
}

TEST(a_creatures_new_brain_and_faction_reach_its_actors) {
    edit(SETS("crow: {hp: 1}", "crow: {hp: 1, brain: worker, faction: raiders}"), "");
    assert_true(
        grue_actor_is_hostile(WORLD, actor_named(arena, "caw"), actor_named(arena, "cora")));
    play_to(arena, 3.1);
    assert_string_equal(state_of(arena, "caw"), "resting");
}

TEST(marks_follow_the_content_but_a_taken_one_stays_gone) {
    assert_string_equal(
        edit(SETS("[3.5, 1.5]}", "[5.5, 1.5]}\n  stump: {kind: timber, at: [2, 2]}"), ""),
        "mark-added");
    assert_near(mark_named("log")->at.x, 5.5, 0);
    OK(grue_mark_destroy(WORLD, mark_named("log")->id));
    reload(arena, camp(NULL));
    assert_int_equal(grue_world_mark(WORLD, 0, &(grue_mark){0}, sizeof(grue_mark)),
                     GRUE_ERROR_NOT_FOUND);
}

TEST(a_variable_of_another_type_goes_back_to_its_default) {
    assert_string_equal(edit(SETS("type: number, default: 0", "type: bool, default: false",
                                  "add(tally, 1)", "set(tally, false)"),
                             ""),
                        "variable-reset restarted");
    assert_near(tally_of(WORLD, "cora"), 0, 0);
}

TEST(an_effect_that_now_disables_does) {
    edit(SETS("speed: 0.5", "disables: true"), "");
    assert_true(info_of(arena, "cora").disabled);
    reload(arena, camp(NULL));
    assert_false(info_of(arena, "cora").disabled);
}

TEST(a_states_new_senses_apply_at_once) {
    edit(SETS("{goal: work}", "{goal: work, senses: {sight: 0.5}}"), "");
    grue_cone cone;
    OK(grue_actor_cone(WORLD, actor_named(arena, "cora"), 0, &cone, sizeof cone));
    assert_near(cone.range, 6, 1e-6);
}

TEST(an_action_that_is_gone_ends_mid_swing) {
    assert_string_equal(edit(SETS("chop", "saw"), ""), "name-gone restarted");
    play_to(arena, 3.2);
    assert_string_equal(
        grue_pack_name(grue_world_pack(WORLD), "actions", info_of(arena, "cora").action), "saw");
}

TEST(a_changed_level_keeps_its_open_door_and_frees_the_walled_in) {
    assert_string_equal(edit(SETS("#........D...#", "##.......D...#"), ""), "");
    assert_true(grue_grid_cell(grue_world_grid(WORLD), 9, 2).open);
    grue_vec3 at = info_of(arena, "cora").position;
    assert_true(grue_grid_cell(grue_world_grid(WORLD), (int32_t)at.x, (int32_t)at.y).walkable);
    assert_string_equal(
        reload(arena, camp_edited(SETS("#........#...#", "#######", "#........D...#", "#....D#",
                                       "##############", "#######", "[7.5,", "[2.5,", "[11.5, 1.5]",
                                       "[3.5, 2.5]"),
                                  "")),
        "actor-moved actor-moved cells-dropped");
    play_to(arena, 20);
}

TEST(a_script_entry_added_in_the_past_does_not_run) {
    edit(SETS("script:\n", "script:\n  - {at: 1s, do: kill(caw)}\n  - {at: 4s, do: kill(cora)}\n"),
         "");
    play_to(arena, 5);
    assert_true(info_of(arena, "caw").alive);
    assert_false(info_of(arena, "cora").alive);
}

TEST(one_whom_an_edit_brings_back_is_placed_among_the_others) {
    const char *town = "tests/scenarios/life/placing.yaml";
    arena = arena_at(try_pack(town, NULL, NULL), 0.3);
    reload(arena, try_pack(town, NULL, SETS("regions.west.area={from: [70, 0], to: [80, 10]}")));
    assert_near(info_of(arena, "ada").position.x, 25, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(comments_and_layout_change_nothing),
        cmocka_unit_test(added_content_moves_every_id_and_nothing_else),
        cmocka_unit_test(retuned_numbers_apply_and_the_goal_goes_on),
        cmocka_unit_test(a_sleeping_mind_sees_a_new_rule),
        cmocka_unit_test(a_goal_with_other_steps_starts_afresh_in_its_state),
        cmocka_unit_test(a_goal_that_gains_a_parameter_starts_afresh),
        cmocka_unit_test(a_new_timeout_runs_from_when_the_goal_began),
        cmocka_unit_test(a_state_that_is_gone_restarts_the_brain),
        cmocka_unit_test(the_dead_stay_down_when_their_brain_restarts),
        cmocka_unit_test(declared_renames_keep_everything),
        cmocka_unit_test(a_rename_to_nothing_is_an_error),
        cmocka_unit_test(an_actor_whose_creature_is_gone_leaves),
        cmocka_unit_test(content_with_none_of_the_creatures_is_refused),
        cmocka_unit_test(named_actors_come_go_change_and_move_their_homes),
        cmocka_unit_test(a_creatures_new_brain_and_faction_reach_its_actors),
        cmocka_unit_test(marks_follow_the_content_but_a_taken_one_stays_gone),
        cmocka_unit_test(a_variable_of_another_type_goes_back_to_its_default),
        cmocka_unit_test(an_effect_that_now_disables_does),
        cmocka_unit_test(a_states_new_senses_apply_at_once),
        cmocka_unit_test(an_action_that_is_gone_ends_mid_swing),
        cmocka_unit_test(a_changed_level_keeps_its_open_door_and_frees_the_walled_in),
        cmocka_unit_test(a_script_entry_added_in_the_past_does_not_run),
        cmocka_unit_test(one_whom_an_edit_brings_back_is_placed_among_the_others),
    };
    return cmocka_run_group_tests(tests, rig_begin, rig_end);
}
