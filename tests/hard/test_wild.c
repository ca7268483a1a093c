/* Whatever number content's arithmetic gives a verb, a fact or a field, the world's save loads. */
#include "twin.h"

#include "grue/director.h"
#include "grue/turns.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

enum { STEPS = 5 };

static const struct {
    const char *type, *tame, *wild;
} fillers[] = {
    {"number", "1", "a / b"}, {"distance", "3m", "a / b"},
    {"time", "1s", "a / b"},  {"angle", "0deg", "a / b"},
    {"share", "1", "a / b"},  {"place", "target", "[a / b, 1.5, a / b]"},
    {"actor", "target"},      {"bool", "true"},
    {"goal", "wait(0.2s)"},   {"action", "jab"},
    {"event", "poke"},        {"mark", "nearest_mark(gem)"},
    {"mark_kind", "gem"},     {"creature", "post"},
    {"region", "yard"},       {"tag", "melee"},
    {"class", "none"},        {"option", "one"},
    {"site", "none"},
};

static script content;
static int goals;

static const char *filler(const char *type, bool wild) {
    size_t length = strcspn(type, " ,).");
    for (size_t i = 0; i < COUNT(fillers); i++)
        if (strlen(fillers[i].type) == length && !strncmp(fillers[i].type, type, length))
            return wild ? fillers[i].wild : fillers[i].tame;
    return NULL;
}

/* `wild` is where that argument's type stands in the signature. */
static void add_goal(const char *signature, const char *wild, bool is_fact) {
    const char *name = signature, *dot = signature + strcspn(signature, ".( ");
    append(&content, "  made_%d: 'repeat((%s", goals++, is_fact ? "show(" : "");
    if (*dot == '.') {
        append(&content, "%s.", filler(signature, wild == signature));
        name = dot + 1;
    }
    append(&content, "%.*s", (int)strcspn(name, "( "), name);
    const char *comma = "(";
    for (const char *colon = name; (colon = strstr(colon, ": ")); colon++) {
        const char *type = colon + 2, *param = colon;
        if (type != wild && type[strcspn(type, "=,)")] == '=') continue;
        while (!strchr("( ", param[-1])) param--;
        if (!filler(type, false)) fail_msg("no filler suits %s", signature);
        append(&content, "%s%.*s=%s", comma, (int)(colon - param), param,
               filler(type, type == wild));
        comma = ", ";
    }
    append(&content, "%s%s; wait(0.3s)))'\n", *comma == ',' ? ")" : "", is_fact ? ")" : "");
}

static void add_goals(const char *signature, uint32_t flags, bool is_fact) {
    if (flags & GRUE_FOR_SCRIPTS) return;
    if (!strncmp(signature, "place.", 6)) add_goal(signature, signature, is_fact);
    for (const char *colon = signature; (colon = strstr(colon, ": ")); colon++)
        if (filler(colon + 2, true)) add_goal(signature, colon + 2, is_fact);
}

static grue_pack *load_wild(const char *level) {
    content.text[0] = 0;
    goals = 0;
    append(&content, "grue: 1\ninclude: [wild.yaml]\n%s\ngoals:\n", level);
    const grue_verb *verb;
    const grue_fact *fact;
    for (int32_t i = 0; (verb = grue_schema_verb(rig_schema(), i)); i++)
        add_goals(verb->signature, verb->flags, false);
    for (int32_t i = 0; (fact = grue_schema_fact(rig_schema(), i)); i++)
        add_goals(fact->signature, fact->flags, true);
    assert_in_range(goals, 60, 180);
    for (int i = 0; i < goals; i++)
        append(&content, "  own_%d: learn(foe_of_all); engage(foe_of_all); made_%d\n", i, i);
    append(&content, "actors: {foe_of_all: {creature: post, at: [6.5, 6.5]}}\n");
    return load_content("tests/hard/made.yaml", content.text);
}

/* One subject for each goal, in a square whose far corner is `corner`. */
static void add_subjects(grue_world *world, float corner) {
    const grue_pack *pack = grue_world_pack(world);
    grue_body foe = {grue_actor_find(world, "foe_of_all"), {corner, corner - 4}, .hp = 1};
    assert_int_equal(grue_world_write_bodies(world, &foe, 1), GRUE_OK);
    for (grue_id id = 0; id < grue_pack_count(pack, "goals"); id++) {
        const char *goal = grue_pack_name(pack, "goals", id);
        if (strncmp(goal, "own_", 4) != 0) continue;
        int32_t column = id % 14, row = id / 14 % 14;
        grue_actor subject =
            add_actor(world, "subject", (grue_vec3){corner - (float)column, corner - (float)row});
        grue_event blow = {sizeof blow, GRUE_EVENT_DAMAGED, GRUE_NONE, GRUE_NONE,
                           .source = foe.actor};
        assert_int_equal(grue_event_report(world, subject, &blow), GRUE_OK);
        give_order(world, subject, goal);
    }
}

static void play_step(grue_world *world) { play(world, 1); }

/* Nobody's turn ends, so each is saved with what it has planned. */
static void plan_turns(grue_world *world) {
    grue_plan plan;
    for (grue_actor actor = {0}; (actor = grue_actor_next(world, actor)).generation;)
        if (grue_turn_next(world, actor, 0, &plan, sizeof plan) == GRUE_ERROR_NOT_FOUND)
            assert_int_equal(grue_turn_begin(world, actor), GRUE_OK);
}

static void try_fractions(const char *level, grue_space space, float corner,
                          void (*advance)(grue_world *world)) {
    grue_pack *pack = load_wild(level);
    for (int32_t i = 0; i < FRACTIONS; i++) {
        char what[64];
        grue_world *world = make_world(pack, space);
        assert_int_equal(grue_world_populate(world), GRUE_OK);
        set_fraction(world, i, what, sizeof what);
        add_subjects(world, corner);
        for (int step = 0; step < STEPS; step++) {
            advance(world);
            assert_twin_keeps_pace(world, space, 0, what);
        }
        assert_twin_keeps_pace(world, space, 2, what);
        grue_world_destroy(world);
    }
    grue_pack_destroy(pack);
}

static void answer_nothing(void *user, const grue_question *questions, grue_answer *answers,
                           int32_t count) {
    (void)user, (void)questions, (void)answers, (void)count;
}

static void answer_hugely(void *user, const grue_question *questions, grue_answer *answers,
                          int32_t count) {
    (void)user;
    for (int32_t i = 0; i < count; i++)
        answers[i] =
            (grue_answer){GRUE_ANSWER_WHOLE, 1, DBL_MAX, questions[i].to, &questions[i].to};
}

#define GRID "level: {size: [16, 16]}"
#define EDGE GRUE_MAX_COORDINATE

TEST(on_a_grid) { try_fractions(GRID, (grue_space){0}, 14.5F, play_step); }
TEST(at_the_edge_of_the_world) { try_fractions("", (grue_space){0}, EDGE, play_step); }
TEST(where_nobody_answers) { try_fractions("", (grue_space){answer_nothing}, EDGE, play_step); }
TEST(where_answers_are_huge) { try_fractions("", (grue_space){answer_hugely}, 14.5F, play_step); }
TEST(in_turns_on_a_grid) { try_fractions(GRID, (grue_space){0}, 14.5F, plan_turns); }
TEST(in_turns_at_the_edge) { try_fractions("", (grue_space){0}, EDGE, plan_turns); }

TEST(a_mark_may_face_more_than_half_a_turn) {
    grue_pack *pack = load_content(
        "made.yaml", "grue: 1\nmarks: {bench: {kind: seat, at: [5, 5], facing: 270deg}}\n"
                     "schedules: {idle: {hours: [{from: '00:00', to: '23:00', at: bench}]}}\n"
                     "regions: {yard: {area: {from: [-9, -9], to: [9, 9]}}}\n"
                     "creatures: {sitter: {brain: guard, schedule: idle}}");
    grue_world *world = make_world(pack, (grue_space){0});
    grue_actor sitter = add_actor(world, "sitter", (grue_vec3){0});
    assert_int_equal(grue_region_set_loaded(world, id_of(world, "regions", "yard"), false),
                     GRUE_OK);
    assert_int_equal(grue_region_set_loaded(world, id_of(world, "regions", "yard"), true), GRUE_OK);
    assert_twin_keeps_pace(world, (grue_space){0}, 0, "a seat");
    grue_actor_info info;
    assert_int_equal(grue_actor_get(world, sitter, &info, sizeof info), GRUE_OK);
    assert_near(info.facing, -90, 0);
    grue_world_destroy(world);
    grue_pack_destroy(pack);
}

TEST(effects_multiply_to_a_thousand_at_most) {
    enum { EFFECTS = 40 };
    content.text[0] = 0;
    append(&content, "grue: 1\ngoals: {go: 'move_to([1e6, 0])'}\n"
                     "creatures: {hare: {brain: guard, speed: {walk: 2}}}\neffects:\n");
    for (int i = 0; i < EFFECTS; i++) append(&content, "  e%d: {speed: 10, hearing: 10}\n", i);
    grue_pack *pack = load_content("made.yaml", content.text);
    grue_space space = {answer_nothing};
    grue_world *world = make_world(pack, space);
    grue_actor hare = add_actor(world, "hare", (grue_vec3){0});
    for (int i = 0; i < EFFECTS; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "e%d", i);
        assert_int_equal(grue_actor_set_effect(world, hare, id_of(world, "effects", name), true),
                         GRUE_OK);
    }
    give_order(world, hare, "go");
    grue_sound sound = {sizeof sound, {1}, 10};
    assert_int_equal(grue_world_make_sound(world, &sound), GRUE_OK);
    for (int step = 0; step < 3; step++) {
        play(world, 1);
        assert_twin_keeps_pace(world, space, 0, "many effects");
    }
    int32_t count;
    const grue_intent *intent = grue_world_intents(world, &count);
    assert_true(count > 0 && intent->kind == GRUE_INTENT_MOVE);
    assert_near(intent->speed, 2000, 0);
    grue_world_destroy(world);
    grue_pack_destroy(pack);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_grid),
        cmocka_unit_test(at_the_edge_of_the_world),
        cmocka_unit_test(where_nobody_answers),
        cmocka_unit_test(where_answers_are_huge),
        cmocka_unit_test(in_turns_on_a_grid),
        cmocka_unit_test(in_turns_at_the_edge),
        cmocka_unit_test(a_mark_may_face_more_than_half_a_turn),
        cmocka_unit_test(effects_multiply_to_a_thousand_at_most),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
