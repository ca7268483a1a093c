/* Each kind of question on the keep, against its plan. */
#include "keep.h"

static grue_pack *pack;
static grue_detour *space;

/* keep.obj again, but for its stairs: the least corner of each block, and the greatest. */
static const float BLOCKS[][6] = {
    {0, 0, 0, 12, .3F, 6},       {0, 9.7F, 0, 12, 10, 6},       {0, 0, 0, .3F, 10, 6},
    {11.7F, 0, 0, 12, 4, 6},     {11.7F, 4, 2.2F, 12, 5.5F, 6}, {11.7F, 5.5F, 0, 12, 7, 6},
    {11.7F, 7, 0, 12, 8.5F, 3},  {11.7F, 7, 5.2F, 12, 8.5F, 6}, {11.7F, 8.5F, 0, 12, 10, 6},
    {6, 6, 0, 6.3F, 9.7F, 2.8F}, {0, 2, 2.8F, 12, 10, 3},       {0, 0, 2.8F, 3, 2, 3},
    {9, 0, 2.8F, 12, 2, 3},      {12, 6.5F, 2.8F, 14, 9, 3},    {18, 2, 0, 18.4F, 6, 1},
    {19, 11, 0, 23, 15, 4}};
enum { BLOCK_COUNT = sizeof BLOCKS / sizeof *BLOCKS, STAIRS = 15 };

static bool meets(const float block[6], grue_vec3 from, grue_vec3 to) {
    const double a[] = {from.x, from.y, from.z}, b[] = {to.x, to.y, to.z};
    double enter = 0, leave = 1;
    for (int i = 0; i < 3; i++) {
        double run = b[i] == a[i] ? 1e-30 : b[i] - a[i];
        double low = (block[i] - a[i]) / run, high = (block[i + 3] - a[i]) / run;
        enter = fmax(enter, fmin(low, high));
        leave = fmin(leave, fmax(low, high));
    }
    return enter < leave;
}

static bool is_blocked(grue_vec3 from, double lift, grue_vec3 to, double to_lift) {
    from.z += (float)lift;
    to.z += (float)to_lift;
    for (int i = 0; i < BLOCK_COUNT; i++)
        if (meets(BLOCKS[i], from, to)) return true;
    for (int i = 0; i < STAIRS; i++)
        if (meets((const float[]){3 + .4F * i, .3F, 0, 3.4F + .4F * i, 2, .2F * (i + 1)}, from, to))
            return true;
    return false;
}

static grue_vec3 any_floor(grue_random *random) {
    for (;;) {
        grue_vec3 at =
            AT(0.5 + 23 * grue_random_unit(random), 0.5 + 15 * grue_random_unit(random), 0);
        if (grue_random_unit(random) < 0.5 && is_blocked(at, 2.9, at, 3.1)) at.z = 3;
        if (!is_blocked(at, 0.01, at, 1.85)) return at;
    }
}

static grue_answer path(grue_vec3 from, grue_vec3 to, uint32_t flags) {
    return ask(space,
               (grue_question){
                   .kind = GRUE_ASK_PATH, .from = from, .to = to, .radius = 0.35F, .flags = flags});
}

TEST(sight_agrees_with_the_blocks) {
    grue_random random = {1};
    int seen = 0, partly = 0;
    for (int i = 0; i < 3000; i++) {
        grue_question look = {
            .kind = GRUE_ASK_SIGHT, .from = any_floor(&random), .eye = 1.62F, .height = 1.8F};
        look.to = any_floor(&random);
        int clear = 0;
        for (int k = 0; k < 5; k++) clear += !is_blocked(look.from, 1.62, look.to, 0.18 + 0.36 * k);
        assert_near(ask(space, look).value, clear / 5.0, 0);
        seen += clear == 5;
        partly += clear % 5 != 0;
    }
    assert_true(seen > 500 && seen < 2000 && partly > 100);
}

/* No leg that is walked goes through a block, or leaves the floor by more than a stair. */
TEST(paths_keep_to_the_floor) {
    grue_random random = {2};
    int whole = 0, climbs = 0;
    for (int i = 0; i < 400; i++) {
        grue_vec3 from = any_floor(&random), to = any_floor(&random);
        grue_answer way = path(from, to, i % 2 ? GRUE_QUESTION_NO_LINKS : 0);
        if (way.status != GRUE_ANSWER_WHOLE) continue;
        whole++;
        climbs += from.z != to.z;
        assert_true(gap(way.path[way.path_count - 1], to) < 0.75);
        for (int k = 0; k + 1 < way.path_count; k++) {
            assert_true(i % 2 == 0 || way.links[k + 1] == GRUE_NONE);
            if (way.links[k + 1] != GRUE_NONE) continue;
            grue_vec3 a = way.path[k], b = way.path[k + 1];
            grue_vec3 middle = AT((a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2);
            assert_false(is_blocked(a, 0.45, b, 0.45));
            assert_true(middle.z < 0.45 || is_blocked(middle, 0.45, middle, -0.45));
        }
    }
    assert_true(whole > 390 && climbs > 80);
}

TEST(paths_are_near_the_shortest) {
    assert_near(path(AT(14, 1, 0), AT(16, 14, 0), 0).value, hypot(2, 13), 0.15);
    /* Round the partition, and round the low wall. */
    assert_near(path(AT(4, 8, 0), AT(8.3, 8, 0), 0).value, 2 * hypot(1.65, 2.35) + 1, 0.3);
    assert_near(path(AT(16, 5, 0), AT(20.4, 5, 0), 0).value, 2 * hypot(1.65, 1.35) + 1.1, 0.3);
    assert_near(path(AT(1, 1.1, 0), AT(11, 1.1, 3), 0).value, 4 + hypot(6, 3), 0.3);
}

static int32_t only_link(grue_answer way) {
    int32_t found = GRUE_NONE;
    for (int i = 0; i < way.path_count; i++) {
        if (way.links[i] == GRUE_NONE) continue;
        assert_int_equal(found, GRUE_NONE);
        found = way.links[i];
    }
    return found;
}

TEST(a_link_is_named_at_its_far_end) {
    grue_id ladder = grue_pack_find(pack, "links", "ladder"),
            leap = grue_pack_find(pack, "links", "leap");
    grue_answer way = path(AT(17, 7.75, 0), AT(10, 7.75, 3), 0);
    assert_int_equal(way.path_count, 3);
    assert_memory_equal(way.links, ((int32_t[]){GRUE_NONE, ladder, GRUE_NONE}),
                        3 * sizeof(int32_t));
    assert_near(gap(way.path[0], AT(14.5, 7.75, 0)), 0, 0.05);
    assert_near(gap(way.path[1], AT(13.5, 7.75, 3)), 0, 0.15);
    assert_true(path(AT(17, 7.75, 0), AT(10, 7.75, 3), GRUE_QUESTION_NO_LINKS).value > 25);
    assert_int_equal(only_link(path(AT(13, 8.5, 3), AT(13, 12, 0), 0)), leap);
    assert_int_equal(only_link(path(AT(13, 12, 0), AT(13, 8.5, 3), 0)), ladder);
}

TEST(a_partial_path_ends_as_near_as_it_can) {
    grue_vec3 roof = AT(20, 13, 4), inside = AT(21, 11.8, 0);
    assert_int_equal(path(AT(2, 5, 0), roof, 0).status, GRUE_ANSWER_FAILED);
    grue_answer way = path(AT(2, 5, 0), roof, GRUE_QUESTION_ALLOWS_PARTIAL);
    assert_int_equal(way.status, GRUE_ANSWER_PARTIAL);
    assert_near(gap(way.path[way.path_count - 1], AT(18.65, 13, 0)), 0, 0.25);
    way = path(AT(2, 5, 0), inside, GRUE_QUESTION_ALLOWS_PARTIAL);
    assert_int_equal(way.status, GRUE_ANSWER_PARTIAL);
    assert_near(gap(way.path[way.path_count - 1], AT(21, 10.65, 0)), 0, 0.25);
    assert_int_equal(path(AT(2, 5, 0), AT(21, 10.95, 0), 0).status, GRUE_ANSWER_WHOLE);
    assert_int_equal(path(AT(2, 5, 0), AT(21, 11.05, 0), 0).status, GRUE_ANSWER_FAILED);
    assert_int_equal(path(AT(2, 5, 0), AT(60, 5, 0), GRUE_QUESTION_ALLOWS_PARTIAL).status,
                     GRUE_ANSWER_PARTIAL);
}

TEST(a_wide_body_has_its_own_navmesh) {
    grue_question way = {.kind = GRUE_ASK_PATH,
                         .from = AT(15, 4, 0),
                         .to = AT(9, 4, 0),
                         .radius = 0.9F,
                         .flags = GRUE_QUESTION_NO_LINKS};
    assert_int_equal(ask(space, way).status, GRUE_ANSWER_FAILED); /* the door is 1.5m wide */
    way.radius = 0.3F;
    assert_int_equal(ask(space, way).status, GRUE_ANSWER_WHOLE);
}

TEST(sound_goes_round_by_the_stairs) {
    grue_question sound = {
        .kind = GRUE_ASK_SOUND, .from = AT(14, 1, 0), .to = AT(17, 5, 0), .range = 30};
    assert_near(ask(space, sound).value, 5, 1e-5);
    sound.from = AT(2, 4, 3);
    sound.to = AT(2, 4, 0);
    /* On to the second stair, off the last but one, and back beside the well. */
    assert_near(ask(space, sound).value,
                hypot(1.5, 2.35) + hypot(4.8, 2.6) + 0.7 + hypot(6.3, 1.65), 1);
    sound.range = 10;
    assert_int_equal(ask(space, sound).status, GRUE_ANSWER_FAILED);
}

TEST(nearest_keeps_to_the_storey_and_out_of_blocks) {
    grue_question near = {.kind = GRUE_ASK_NEAREST, .to = AT(4, 5, 2), .range = 3, .radius = 0.35F};
    assert_near(gap(ask(space, near).point, AT(4, 5, 0)), 0, 1e-3);
    near.to.z = 3.2F;
    assert_near(gap(ask(space, near).point, AT(4, 5, 3)), 0, 1e-3);
    near.to = AT(21, 12, 0);
    assert_near(gap(ask(space, near).point, AT(21, 10.65, 0)), 0, 0.25);
    near.range = 1;
    assert_int_equal(ask(space, near).status, GRUE_ANSWER_FAILED);
}

TEST(a_line_climbs_stairs_and_stops_at_walls_and_drops) {
    grue_question line = {
        .kind = GRUE_ASK_LINE, .from = AT(1, 1.1, 0), .to = AT(10, 1.1, 0), .radius = 0.35F};
    grue_answer end = ask(space, line);
    assert_int_equal(end.status, GRUE_ANSWER_WHOLE);
    assert_near(gap(end.point, AT(10, 1.1, 3)), 0, 1e-3);
    line.from = AT(3, 8, 0);
    line.to = AT(9, 8, 0);
    end = ask(space, line);
    assert_int_equal(end.status, GRUE_ANSWER_PARTIAL);
    assert_near(gap(end.point, AT(5.65, 8, 0)), 0, 0.2);
    line.from = AT(10, 7.75, 3);
    line.to = AT(20, 7.75, 3);
    assert_near(gap(ask(space, line).point, AT(13.65, 7.75, 3)), 0, 0.2);
}

TEST(samples_are_spread_reachable_and_hidden_when_asked) {
    int quarters[4] = {0}, hidden = 0, by_chance = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        grue_question any = {.kind = GRUE_ASK_SAMPLE,
                             .from = AT(6, 6, 3),
                             .to = AT(6, 6, 3),
                             .range = 3,
                             .seed = seed};
        grue_vec3 at = ask(space, any).point;
        assert_true(gap(at, any.to) <= 3.001 && at.z == 3);
        assert_near(gap(ask(space, any).point, at), 0, 0);
        quarters[(at.x > 6) + 2 * (at.y > 6)]++;
        grue_question hiding = {.kind = GRUE_ASK_SAMPLE,
                                .from = AT(17, 9, 0),
                                .to = AT(20, 12, 0),
                                .range = 5,
                                .seed = seed,
                                .eye = 1.6F,
                                .height = 1.8F,
                                .flags = GRUE_QUESTION_HIDDEN};
        at = ask(space, hiding).point;
        assert_true(at.z == 0 && !is_blocked(at, 0.1, at, 1) && gap(at, hiding.to) <= 5.001);
        hidden += is_blocked(hiding.from, 1.6, at, 1);
        hiding.flags = 0;
        by_chance += is_blocked(hiding.from, 1.6, ask(space, hiding).point, 1);
    }
    for (int i = 0; i < 4; i++) assert_in_range(quarters[i], 30, 70);
    /* The tower hides a strip along the level's edge, some 4 of the disc's 78 square metres, which
     * one of 32 even throws finds four times in five. */
    assert_in_range(hidden, 140, 200);
    assert_in_range(by_chance, 1, 40);
    grue_question far = {
        .kind = GRUE_ASK_SAMPLE, .from = AT(2, 5, 0), .to = AT(21, 13, 4), .range = 1};
    assert_int_equal(ask(space, far).status, GRUE_ANSWER_FAILED);
    far.range = 5000;
    assert_int_equal(ask(space, far).status, GRUE_ANSWER_WHOLE);
}

TEST(a_batch_keeps_every_path) {
    grue_question questions[300];
    grue_answer answers[300] = {0};
    for (int i = 0; i < 300; i++)
        questions[i] = (grue_question){
            .kind = GRUE_ASK_PATH, .from = AT(2, 5, 0), .to = AT(2 + i * 0.02, 5, 3)};
    grue_space batch = grue_detour_space(space);
    batch.ask(batch.user, questions, answers, 300);
    for (int i = 0; i < 300; i++)
        assert_near(gap(answers[i].path[answers[i].path_count - 1], questions[i].to), 0, 1e-3);
}

TEST(nonsense_is_refused) {
    grue_answer answer;
    grue_question question = {.kind = GRUE_ASK_PATH, .to = {NAN}};
    assert_int_equal(grue_detour_ask(space, &question, &answer), GRUE_ERROR_ARGUMENT);
    question = (grue_question){.kind = GRUE_ASK_SAMPLE, .range = -1};
    assert_int_equal(grue_detour_ask(space, &question, &answer), GRUE_ERROR_ARGUMENT);
    static const grue_question spare[] = {
        {.flags = 2 * GRUE_QUESTION_NO_LINKS}, {.reserved = {1}}, {.reserved = {0, 1}}};
    for (int i = 0; i < 3; i++)
        assert_int_equal(grue_detour_ask(space, &spare[i], &answer), GRUE_ERROR_ARGUMENT);
    assert_int_equal(grue_detour_ask(space, &(grue_question){0}, &answer), GRUE_OK);
    assert_int_equal(grue_detour_ask(NULL, &question, &answer), GRUE_ERROR_ARGUMENT);
    assert_int_equal(ask(space, (grue_question){.kind = GRUE_ASK_LIGHT}).status, GRUE_ANSWER_NONE);
    grue_detour_def def = {0};
    grue_detour *other;
    assert_int_equal(grue_detour_create(&def, &other), GRUE_ERROR_ARGUMENT);
    grue_detour_defaults(&def, sizeof def);
    assert_int_equal(grue_detour_create(&def, &other), GRUE_ERROR_ARGUMENT);
    assert_null(other);
}

static int set_up(void **state) {
    (void)state;
    pack = load_keep("level: {mesh: {radii: [0.9m, 0.35m]}}");
    space = open_space(pack);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    grue_detour_destroy(space);
    grue_pack_destroy(pack);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sight_agrees_with_the_blocks),
        cmocka_unit_test(paths_keep_to_the_floor),
        cmocka_unit_test(paths_are_near_the_shortest),
        cmocka_unit_test(a_link_is_named_at_its_far_end),
        cmocka_unit_test(a_partial_path_ends_as_near_as_it_can),
        cmocka_unit_test(a_wide_body_has_its_own_navmesh),
        cmocka_unit_test(sound_goes_round_by_the_stairs),
        cmocka_unit_test(nearest_keeps_to_the_storey_and_out_of_blocks),
        cmocka_unit_test(a_line_climbs_stairs_and_stops_at_walls_and_drops),
        cmocka_unit_test(samples_are_spread_reachable_and_hidden_when_asked),
        cmocka_unit_test(a_batch_keeps_every_path),
        cmocka_unit_test(nonsense_is_refused),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
