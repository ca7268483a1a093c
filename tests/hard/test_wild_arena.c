/* Whatever its content, its script and a person's inputs say, the arena's save loads. So does the
 * one that it makes after a reload. */
#include "twin.h"

#include "grue/arena_save.h"

#include <stdio.h>
#include <string.h>

#define EDGE GRUE_MAX_COORDINATE
#define BRAWL "tests/hard/wild_arena.yaml"

enum { MOST_SETS = 64 };

/* Each is a list of overrides, with a space between them. */
static const char *const places[] = {
    "",
    "level.size=[15,15]",
    "level.size=[15,15] rounds=9",
    "actors.ann.at=[1e7,1e7] actors.bob.at=[9999999,1e7] actors.dan.at=[1e7,9999999]",
    "actors.bob.at=[9999999,1e7] actors.cat.at=[9999998,1e7] actors.eve.at=[1e7,1e7] rounds=9",
    "actors.bob.at=[0.002,0,1e7] actors.cat.at=[0,0,-1e7] actors.dan.at=[0,0.002]",
};

static const struct {
    const char *owner, *keys, *ends[2];
} ranges[] = {
    {"actions.jab.", "damage heal stamina poise buildup.venom", {"0", "1e15"}},
    {"actions.jab.", "windup recover follow_up cooldown", {"0s", "86400s"}},
    {"actions.jab.", "hits", {"1", "1000"}},
    {"actions.leap.", "dash", {"-1000", "1000"}},
    {"actions.leap.", "dash_angle", {"-180deg", "180deg"}},
    {"actions.bolt.", "range reach", {"0", "1e5"}},
    {"actions.bolt.", "projectile", {"1e-300", "1e4"}},
    {"actions.pot.", "reach area noise cloud.radius", {"1e-300", "1e5"}},
    {"actions.pot.", "cloud.lasts", {"0s", "1e8s"}},
    {"actions.ward.", "parries catches dodges", {"0s", "1e8s"}},
    {"effects.venom.", "damage heal threshold decay", {"0", "1e15"}},
    {"effects.venom.", "lasts every", {"0.001s", "1e8s"}},
    {"effects.haste.", "speed", {"0%", "1000%"}},
    {"surfaces.", "oil.damage embers.hazard", {"0", "1e15"}},
    {"stances.odd.", "speed crouch", {"1e-300%", "100%"}},
    {"stances.odd.", "footsteps", {"0", "1e5"}},
    {"creatures.fighter.", "hp stamina stamina_recovery poise guard.cost", {"1e-300", "1e15"}},
    {"creatures.fighter.", "stagger poise_recovery", {"0s", "1e8s"}},
    {"creatures.fighter.", "radius speed.walk speed.run", {"0", "32"}},
    {"", "tick round", {"0.0001s", "86400s"}},
};

static grue_pack *load_brawl(const char *overrides) {
    static script words;
    const char *sets[MOST_SETS];
    int32_t count = 0;
    words.text[0] = 0;
    append(&words, "%s", overrides);
    for (char *set = strtok(words.text, " "); set; set = strtok(NULL, " ")) {
        assert_true(count < MOST_SETS);
        sets[count++] = set;
    }
    return load_with_sets(BRAWL, NULL, sets, count);
}

static grue_arena *make_arena(const grue_pack *pack) {
    grue_arena_def def;
    grue_arena_defaults(&def, sizeof def);
    def.pack = pack;
    grue_arena *arena;
    assert_int_equal(grue_arena_create(&def, &arena), GRUE_OK);
    return arena;
}

static void tick(grue_arena *arena, int32_t ticks) {
    while (ticks-- > 0) assert_int_equal(grue_arena_tick(arena), GRUE_OK);
}

/* A fresh arena loads the save, and has the same hash then and after each of two ticks. */
static void assert_arenas_agree(grue_arena *arena, const char *what) {
    grue_arena *twin = make_arena(grue_world_pack(grue_arena_world(arena)));
    grue_buffer save = {0};
    grue_notes *notes;
    assert_int_equal(grue_arena_save(arena, &save), GRUE_OK);
    if (grue_arena_load(twin, save.data, save.size, &notes) || notes)
        fail_msg("%s: %s", what, notes ? grue_notes_get(notes, 0)->message : "the arena refused");
    for (int32_t ticks = 0;; ticks++) {
        if (grue_arena_hash(twin) != grue_arena_hash(arena))
            fail_msg("%s: the twin differs after %d ticks", what, (int)ticks);
        if (ticks == 2) break;
        tick(arena, 1);
        tick(twin, 1);
    }
    grue_buffer_free(&save);
    grue_arena_destroy(twin);
}

static void play_brawl(grue_arena *arena, const char *what) {
    for (int32_t i = 0; i < 5; i++) assert_arenas_agree(arena, what);
    grue_arena_destroy(arena);
}

static grue_arena_body body_of(const grue_arena *arena, const char *name) {
    grue_arena_body body;
    int32_t index = grue_arena_body_of(arena, grue_actor_find(grue_arena_world(arena), name));
    assert_int_equal(grue_arena_body_get(arena, index, &body, sizeof body), GRUE_OK);
    return body;
}

/* ---- Sweeps ---- */

TEST(verbs_and_outputs_take_any_number) {
    for (size_t place = 0; place < COUNT(places); place++) {
        grue_pack *pack = load_brawl(places[place]);
        for (int32_t i = 0; i < FRACTIONS; i++) {
            char what[64];
            grue_arena *arena = make_arena(pack);
            set_fraction(grue_arena_world(arena), i, what, sizeof what);
            play_brawl(arena, what);
        }
        grue_pack_destroy(pack);
    }
}

TEST(inputs_take_any_place) {
    static const grue_vec3 points[] = {{EDGE, EDGE, EDGE}, {-EDGE, 1, -EDGE}, {1e-40F}};
    for (size_t place = 0; place < COUNT(places); place++) {
        grue_pack *pack = load_brawl(places[place]);
        for (size_t i = 0; i < COUNT(points); i++) {
            grue_arena *arena = make_arena(pack);
            for (int32_t kind = 0; kind <= GRUE_ARENA_INPUT_REST; kind++) {
                grue_arena_input input = {sizeof input,
                                          kind,
                                          "ann",
                                          NULL,
                                          points[i],
                                          points[i],
                                          .action = grue_pack_find(pack, "actions", "pot"),
                                          .radius = EDGE};
                (void)grue_arena_apply(arena, &input); /* some have nothing to act on */
                assert_arenas_agree(arena, places[place]);
            }
            grue_arena_destroy(arena);
        }
        grue_pack_destroy(pack);
    }
}

/* Puts about one number in five at an end of its range. */
static void add_extremes(script *sets, grue_random *random) {
    for (size_t i = 0; i < COUNT(ranges); i++) {
        for (const char *key = ranges[i].keys; *key; key += strspn(key, " ")) {
            int length = (int)strcspn(key, " "), end = (int)(10 * grue_random_unit(random));
            if (end < 2)
                append(sets, " %s%.*s=%s", ranges[i].owner, length, key, ranges[i].ends[end]);
            key += length;
        }
    }
}

/* From the start, and as a change in the middle of the brawl. */
TEST(numbers_may_be_at_the_ends_of_their_ranges) {
    static script sets;
    grue_random random = grue_random_stream(1, "extremes");
    for (size_t place = 0; place < COUNT(places); place++) {
        grue_pack *usual = load_brawl(places[place]);
        for (int64_t round = setting("GRUE_WILD_ROUNDS", 4); round > 0; round--) {
            sets.text[0] = 0;
            append(&sets, "%s", places[place]);
            add_extremes(&sets, &random);
            grue_pack *pack = load_brawl(sets.text);
            play_brawl(make_arena(pack), sets.text);
            grue_arena *arena = make_arena(usual);
            tick(arena, 5);
            assert_int_equal(grue_arena_reload(arena, pack, NULL), GRUE_OK);
            play_brawl(arena, sets.text);
            grue_pack_destroy(pack);
        }
        grue_pack_destroy(usual);
    }
}

/* ---- The right values ---- */

TEST(the_edge_of_the_world_stops_walks_and_dashes) {
    grue_pack *pack = load_brawl("actors.ann.at=[1e7,0] creatures.fighter.speed.run=100 "
                                 "actors.cat.at=[0,-9999990] actions.leap.dash=1000");
    grue_arena *arena = make_arena(pack);
    tick(arena, 3);
    grue_vec3 ann = body_of(arena, "ann").position, cat = body_of(arena, "cat").position;
    assert_near(ann.x, EDGE, 0);
    assert_near(ann.y, 2 * 0.1 * 90 * 0.70711, 0.001);
    assert_near(cat.y, -EDGE, 0);
    grue_arena_destroy(arena);
    grue_pack_destroy(pack);
}

TEST(the_edge_of_the_world_stops_projectiles) {
    grue_pack *pack = load_content(
        "made.yaml", "grue: 1\ncreatures: {post: {}}\nactors: {ann: {creature: post, at: [0, 0]}}\n"
                     "actions: {bolt: {range: 1e5, projectile: 100, damage: 1, aim: [point]}}\n"
                     "script: [{actor: ann, do: 'use(bolt, aim=[0.01, 0, 5000], anyway=true)'}]");
    grue_arena *arena = make_arena(pack);
    grue_arena_missile missile;
    tick(arena, 5); /* it leaves in the second, and rises 2,500km in each */
    assert_int_equal(grue_arena_missile_get(arena, 0, &missile, sizeof missile), GRUE_OK);
    assert_near(missile.position.z, 7.5e6, 10);
    tick(arena, 2);
    assert_int_equal(grue_arena_missile_get(arena, 0, &missile, sizeof missile),
                     GRUE_ERROR_NOT_FOUND);
    grue_arena_destroy(arena);
    grue_pack_destroy(pack);
}

TEST(an_every_comes_round_100000_times_in_a_tick_at_most) {
    grue_pack *pack = load_content(
        "made.yaml",
        "grue: 1\ntick: 1e6s\nduration: 1e7s\ncreatures: {post: {hp: 1e6}}\n"
        "actors: {ann: {creature: post, at: [0, 0]}, bob: {creature: post, at: [5, 0]}}\n"
        "effects: {rot: {damage: 1, every: 1ms}}\n"
        "script: [{do: 'apply(ann, rot)'}, {at: 1s, every: 1ms, do: 'damage(bob, 1)'}]");
    grue_arena *arena = make_arena(pack);
    tick(arena, 1);
    /* By the third, more times have come than 32 bits can count. */
    for (int32_t ticks = 1; ticks <= 4; ticks++) {
        tick(arena, 1);
        assert_near(body_of(arena, "ann").hp, 1e6 - ticks * 1e5, 0);
        assert_near(body_of(arena, "bob").hp, 1e6 - ticks * 1e5, 0);
    }
    grue_arena_destroy(arena);
    grue_pack_destroy(pack);
}

TEST(effects_speed_up_a_driven_body_a_thousandfold_at_most) {
    grue_pack *pack = load_content(
        "made.yaml",
        "grue: 1\ntick: 1s\ncreatures: {hare: {speed: {walk: 1, run: 1}}}\n"
        "actors: {ann: {creature: hare, at: [0, 0], player: true}}\n"
        "effects: {a: {speed: 10}, b: {speed: 10}, c: {speed: 10}, d: {speed: 10}}\n"
        "script: [{do: 'apply(ann, a); apply(ann, b); apply(ann, c); apply(ann, d)'}]");
    grue_arena *arena = make_arena(pack);
    tick(arena, 1);
    grue_arena_input input = {sizeof input, GRUE_ARENA_INPUT_WALK, "ann", .direction = {1, 0, 0}};
    assert_int_equal(grue_arena_apply(arena, &input), GRUE_OK);
    tick(arena, 1);
    assert_near(body_of(arena, "ann").position.x, 1000, 0.01);
    grue_arena_destroy(arena);
    grue_pack_destroy(pack);
}

static void relate(grue_world *world, const char *other, grue_relation relation) {
    assert_int_equal(grue_world_set_relation(world, id_of(world, "factions", "us"),
                                             id_of(world, "factions", other), relation),
                     GRUE_OK);
}

/* Both names of each kind have state, and then become one. */
TEST(renames_may_merge_names) {
    static const char before[] =
        "grue: 1\nfactions: {us: {}, them: {}, those: {}}\n"
        "effects: {rot: {damage: 1, every: 50ms}, mould: {damage: 1, every: 50ms}}\n"
        "regions:\n  yard: &yard\n    area: {from: [0, 0], to: [9, 9]}\n"
        "    points: [{at: [1, 1], creatures: {rat: 1, bat: 1}}]\n  lawn: *yard\n"
        "creatures: {rat: {class: pest, hp: 100}, bat: {class: flier}}\n"
        "actors: {ann: {creature: rat, faction: us, at: [0, 0]},\n"
        "         bob: {creature: rat, faction: them, at: [5, 0]}}\n"
        "script: [{do: 'apply(ann, rot); apply(ann, mould)'}]";
    static const char after[] =
        "grue: 1\nfactions: {us: {}, them: {}}\neffects: {rot: {damage: 1, every: 50ms}}\n"
        "regions:\n  yard:\n    area: {from: [0, 0], to: [9, 9]}\n"
        "    points: [{at: [1, 1], creatures: {rat: 1}}]\n"
        "creatures: {rat: {class: pest, hp: 100}}\n"
        "actors: {ann: {creature: rat, faction: us, at: [0, 0]},\n"
        "         bob: {creature: rat, faction: them, at: [5, 0]}}\n"
        "renamed: {factions: {those: them}, effects: {mould: rot},\n"
        "          regions: {lawn: yard}, classes: {flier: pest}}";
    grue_pack *old = load_content("made.yaml", before), *pack = load_content("made.yaml", after);
    grue_arena *arena = make_arena(old);
    grue_world *world = grue_arena_world(arena);
    tick(arena, 1);
    relate(world, "them", GRUE_RELATION_ALLIED);
    relate(world, "those", GRUE_RELATION_ALLIED);
    assert_int_equal(grue_arena_reload(arena, pack, NULL), GRUE_OK);
    tick(arena, 3);
    assert_near(body_of(arena, "ann").hp, 97, 0);
    relate(world, "them", GRUE_RELATION_HOSTILE);
    assert_int_equal(grue_arena_reload(arena, pack, NULL), GRUE_OK);
    assert_true(
        grue_actor_is_hostile(world, body_of(arena, "ann").actor, body_of(arena, "bob").actor));
    play_brawl(arena, "merged names");
    grue_pack_destroy(pack);
    grue_pack_destroy(old);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verbs_and_outputs_take_any_number),
        cmocka_unit_test(inputs_take_any_place),
        cmocka_unit_test(numbers_may_be_at_the_ends_of_their_ranges),
        cmocka_unit_test(the_edge_of_the_world_stops_walks_and_dashes),
        cmocka_unit_test(the_edge_of_the_world_stops_projectiles),
        cmocka_unit_test(an_every_comes_round_100000_times_in_a_tick_at_most),
        cmocka_unit_test(effects_speed_up_a_driven_body_a_thousandfold_at_most),
        cmocka_unit_test(renames_may_merge_names),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
