/* Each list with a cap is pushed past it, by content and public calls, and its save must load. */
#include "twin.h"

#include "mind/actions.h"
#include "mind/loot.h"
#include "mind/threat.h"
#include "mind/walk.h"
#include "mind/wheel.h"
#include "sense/senses.h"
#include "space/motion.h"
#include "state/relations.h"
#include "state/roster.h"
#include "world/codec.h"

#include <stdio.h>
#include <string.h>

enum { PAST = 8, NESTED = GR_MAX_FRAMES + PAST, WIDE = 20, LONG_NAME = GRUE_MAX_NAME + PAST };

#define REPEAT(i, times) for (int32_t i = 0; (i) < (times); (i)++)
#define OK(call) assert_int_equal(call, GRUE_OK)

static grue_actor add_post(grue_world *world, int32_t i) {
    return add_actor(world, "post", (grue_vec3){2 + (float)i / 8, 2});
}

static void move_body(grue_world *world, grue_actor actor, float x) {
    OK(grue_world_write_bodies(world, &(grue_body){actor, {x}, .hp = 1}, 1));
}

static grue_status make_sound(grue_world *world, grue_id kind, grue_actor source) {
    return grue_world_make_sound(world, &(grue_sound){sizeof(grue_sound), {1}, 5, kind, source});
}

static void poke(grue_world *world, grue_actor self, int32_t i) {
    grue_event event = {sizeof event, id_of(world, "events", "poke"), GRUE_NONE,
                        GRUE_NONE,    .source = add_post(world, i),   .amount = 1 + i};
    OK(grue_event_report(world, self, &event));
}

static void begrudge(grue_world *world, grue_actor self, int32_t i) {
    OK(grue_actor_set_grudge(world, self, add_post(world, i), true));
}

static void tell(grue_world *world, grue_actor self, int32_t i) {
    OK(grue_actor_plant_belief(world, self, add_post(world, i), (grue_vec3){0}));
}

/* Noises may take only half the queue. Enemies who come and go take the rest. */
static void pester(grue_world *world, grue_actor self, int32_t i) {
    if (i == 0) {
        add_actor(world, "dozer", (grue_vec3){0});
        REPEAT(j, GRUE_MAX_BELIEFS) add_post(world, j);
        OK(grue_actor_destroy(world, self));
    }
    OK(make_sound(world, GRUE_SOUND_NOISE, (grue_actor){0}));
    grue_actor post = {0};
    REPEAT(j, 2) post = grue_actor_next(world, post);
    for (; post.generation; post = grue_actor_next(world, post))
        move_body(world, post, i >= 40 && i < 55 ? 5 : 100);
}

static void din(grue_world *world, grue_actor self, int32_t i) {
    (void)self, (void)i;
    REPEAT(j, GR_MAX_ECHOES) OK(make_sound(world, GRUE_SOUND_NOISE, (grue_actor){0}));
}

static void dash(grue_world *world, grue_actor self, int32_t i) {
    move_body(world, self, 20 * (float)i);
}

static void act(grue_world *world, grue_actor self, int32_t i) {
    OK(grue_action_announce(world, self, id_of(world, "actions", (char[]){(char)('a' + i), 0}),
                            self));
}

/* One actor for each depth, so that one of them stands exactly at the brim. */
static void nest(grue_world *world, const char *stem, int32_t depth) {
    char goal[32];
    (void)snprintf(goal, sizeof goal, "%s_%d", stem, (int)depth);
    give_order(world, add_actor(world, "subject", (grue_vec3){0}), goal);
}

static void nest_deep(grue_world *world, grue_actor self, int32_t i) {
    (void)self;
    nest(world, "deep", i);
}

static void nest_wide(grue_world *world, grue_actor self, int32_t i) {
    (void)self;
    nest(world, "wide", i);
}

static void order_with(grue_world *world, grue_actor self, int32_t count) {
    grue_value args[GRUE_MAX_PARAMS + PAST] = {{{0}}};
    grue_order order = {sizeof order, .goal = "wide_1", .args = args, .arg_count = count};
    assert_int_equal(grue_actor_order(world, self, &order, NULL),
                     count > GRUE_MAX_PARAMS ? GRUE_ERROR_ARGUMENT : GRUE_OK);
}

static void christen(grue_world *world, grue_actor self, int32_t i) {
    (void)self, (void)i;
    char name[LONG_NAME + 1] = "";
    add_actor(world, memset(name, 'x', LONG_NAME), (grue_vec3){0});
}

static void puff(grue_world *world, grue_actor self, int32_t i) {
    (void)self;
    grue_cloud cloud = {sizeof cloud, {0}, 1, GRUE_NEVER};
    assert_int_equal(grue_cloud_create(world, &cloud, NULL),
                     i < GRUE_MAX_CLOUDS ? GRUE_OK : GRUE_ERROR_LIMIT);
}

static void sound_off(grue_world *world, grue_id kind, grue_actor self, int32_t i) {
    assert_int_equal(make_sound(world, kind, self),
                     i < GRUE_MAX_SOUNDS ? GRUE_OK : GRUE_ERROR_LIMIT);
}

static void clatter(grue_world *world, grue_actor self, int32_t i) {
    sound_off(world, GRUE_SOUND_NOISE, self, i);
}

static void stamp(grue_world *world, grue_actor self, int32_t i) {
    sound_off(world, GRUE_SOUND_FOOTSTEPS, self, i);
}

/* It gives a long zigzag for every path, and keeps all else waiting. */
static void answer(void *user, const grue_question *questions, grue_answer *answers,
                   int32_t count) {
    (void)user;
    static grue_vec3 path[2 * GR_KEPT_CORNERS];
    REPEAT(i, GR_COUNT(path)) path[i] = (grue_vec3){(float)i + 1, (float)(i % 2) * 5};
    REPEAT(i, count)
    answers[i] = questions[i].kind == GRUE_ASK_PATH
                     ? (grue_answer){GRUE_ANSWER_WHOLE, GR_COUNT(path), .path = path}
                     : (grue_answer){GRUE_ANSWER_LATER};
}

typedef struct brim {
    const char *table;
    int32_t rows;   /* that its longest list must reach */
    int32_t rounds; /* each a push, if there is one, and a step, if it `steps` */
    void (*push)(grue_world *world, grue_actor self, int32_t round);
    bool steps, own_space;
    const char *goal;
} brim;

static const brim brims[] = {
    {"inbox", GR_MAX_INBOX, GR_MAX_INBOX + PAST, poke},
    {"grudges", GR_MAX_GRUDGES, GR_MAX_GRUDGES + PAST, begrudge},
    {"beliefs", GRUE_MAX_BELIEFS, GRUE_MAX_BELIEFS + PAST, tell},
    {"recent_uses", GR_KEPT_USES, 6, act},
    {"order_args", GRUE_MAX_PARAMS, GRUE_MAX_PARAMS + PAST, order_with},
    {"clouds", GRUE_MAX_CLOUDS, GRUE_MAX_CLOUDS + PAST, puff},
    {"sounds", GRUE_MAX_SOUNDS, GRUE_MAX_SOUNDS + PAST, clatter},
    /* The first footsteps are kept as sounds, and the rest of a name's room is for its number. */
    {"treads", GRUE_MAX_SOUNDS - GR_MOST_DRAWN, GRUE_MAX_SOUNDS + PAST, stamp},
    {"names", (GRUE_MAX_NAME + 2) / sizeof(gr_name_piece) + 1, 2, christen},
    {"threats", GR_MAX_THREATS, GR_MAX_THREATS + PAST, poke, true},
    {"delayed", GR_MAX_DELAYED, 70, pester, true},
    {"scents", GR_MAX_SCENTS, GR_MAX_SCENTS / 20 + PAST, dash, true},
    {"frames", GR_MAX_FRAMES, NESTED, nest_deep, true},
    {"frame_values", GR_MAX_VALUES, NESTED, nest_wide, true},
    {"choices", GR_KEPT_CHOICES, 4 * GR_KEPT_CHOICES, NULL, true, .goal = "gamble"},
    {"loot", GR_MAX_LOOT, 2 * GR_MAX_LOOT + PAST, NULL, true, .goal = "hoard"},
    {"echoes", GR_MAX_ECHOES, 3, din, true, true},
    {"recalls", GR_MAX_RECALLS, 3, NULL, true, true, "peer"},
    {"verdicts", GR_KEPT_VERDICTS, 8, NULL, true, true, "survey"},
    {"corners", GR_KEPT_CORNERS, 3, NULL, true, true, "journey"},
};

static grue_pack *load_brim(void) {
    static script content;
    char name[LONG_NAME + 1] = "";
    append(&content, "grue: 1\ninclude: [brim.yaml]\ncreatures: {%s: {}}\n",
           (char *)memset(name, 'x', LONG_NAME));
    append(&content, "goals:\n  deep_0: wait()\n  wide_0: wait()\n");
    for (int i = 1; i < NESTED; i++) {
        append(&content, "  deep_%d: deep_%d; wait()\n", i, i - 1);
        append(&content, "  wide_%d: {steps: wide_%d; wait(), params: {", i, i - 1);
        REPEAT(j, i <= WIDE ? GRUE_MAX_PARAMS : 1) append(&content, "p%d: 0, ", (int)j);
        append(&content, "}}\n");
    }
    append(&content, "  peer: repeat((");
    REPEAT(i, GR_MAX_RECALLS + PAST)
    append(&content, "%s[%d, 1].light", i % 100 ? " + " : i ? "); show(" : "show(", (int)i);
    append(&content, "); wait(0.1s)))\n");
    return load_content("tests/hard/made.yaml", content.text);
}

static int32_t longest(const grue_world *world, const gr_table *table) {
    int32_t most = 0, count;
    gr_room room;
    GR_EACH_SLOT(world, slot) {
        (void)gr_view_rows(world, table, slot, &room, &count);
        if (count > most) most = count;
    }
    return most;
}

static void fill(const grue_pack *pack, const brim *list) {
    grue_space space = {list->own_space ? answer : NULL};
    grue_world *world = make_world(pack, space);
    grue_actor self = add_actor(world, "subject", (grue_vec3){0});
    if (list->goal) give_order(world, self, list->goal);
    REPEAT(round, list->rounds) {
        if (list->push) list->push(world, self, round);
        play(world, list->steps);
    }
    int32_t rows = longest(world, gr_table_named(world, list->table));
    if (rows != list->rows) fail_msg("'%s' has %d rows, not %d", list->table, rows, list->rows);
    assert_twin_keeps_pace(world, space, 3, list->table);
    grue_world_destroy(world);
}

TEST(a_list_at_its_brim_is_saved_and_loaded) {
    grue_pack *pack = load_brim();
    REPEAT(i, GR_COUNT(brims)) fill(pack, &brims[i]);
    grue_pack_destroy(pack);
}

TEST(every_list_with_a_cap_is_among_them) {
    grue_world *world = make_world(genre_pack(0), (grue_space){0});
    gr_table_walk walk = {0};
    int32_t capped = 0;
    for (const gr_table *table; (table = gr_next_table(world, &walk));) {
        int32_t cap = gr_length_limit(table->def->name), i = 0;
        if (cap <= 1 || cap == GR_MAX_LIST) continue;
        while (i < GR_COUNT(brims) && strcmp(brims[i].table, table->def->name) != 0) i++;
        if (i == GR_COUNT(brims)) fail_msg("nothing fills '%s'", table->def->name);
        capped++;
    }
    assert_int_equal(capped, GR_COUNT(brims));
    grue_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_list_at_its_brim_is_saved_and_loaded),
                                       cmocka_unit_test(every_list_with_a_cap_is_among_them)};
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
