/* OBJ files as tools write them, and what is said of bad ones. */
#include "keep.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A floor at a height of 1m in the shape of an L: 6m by 6m, less the square from [2, 2] up. Its
 * first corner is one from which a fan of triangles would cover that square. */
#define CORNERS "v 6 1 2\nv 6 1 0\nv 0 1 0\nv 0 1 6\nv 2 1 6\nv 2 1 2\n"
#define FLOOR CORNERS "f 1 2 3 4 5 6\n"

static void check_floor(loading job) {
    grue_pack *pack = load_obj(&job);
    assert_string_equal(job.said, "");
    grue_detour *space = open_space(pack);
    for (int x = 0; x < 7; x++) {
        for (int y = 0; y < 7; y++) {
            grue_question down = {.kind = GRUE_ASK_SIGHT,
                                  .from = AT(x + 0.5, y + 0.4, 2),
                                  .to = AT(x + 0.5, y + 0.4, 0)};
            assert_near(ask(space, down).value, !(x < 6 && y < 6 && (x < 2 || y < 2)), 0);
        }
    }
    grue_answer way =
        ask(space, (grue_question){.kind = GRUE_ASK_PATH, .from = AT(5, 1, 1), .to = AT(1, 5, 1)});
    assert_int_equal(way.status, GRUE_ANSWER_WHOLE);
    assert_near(way.value, 2 * hypot(5 - 1.65, 1.65 - 1), 0.3);
    assert_near(gap(way.path[way.path_count - 1], AT(1, 5, 1)), 0, 1e-3);
    grue_detour_destroy(space);
    grue_pack_destroy(pack);
}

TEST(every_way_of_writing_a_floor_gives_the_same_one) {
    static const char *const files[] = {
        FLOOR,
        "\xEF\xBB\xBF" FLOOR,
        CORNERS "f -6 -5 -4 -3 -2 -1",
        CORNERS "f 1 2 3 6\nf 3 4 5 6\n",
        CORNERS "vt 0 0\nvn 0 1 0\nf 1/1 2/1/1 3//1 -3/-1/-1 5/ 6//\n",
        "# 3ds Max \xA9 Tr\xE4ger\r\nmtllib a b.mtl\r\n\r\nv  6.0000 1 2\r\nv 6 1 -0\r\nv 0 1 "
        "0\r\nv 0 1 6\r\n"
        "v 2 1 6\r\nv 2 1 2\r\ng Fu\xDF"
        "boden\r\nusemtl x\r\ns off\r\nf 1 2 3 4 5 6 \r\n\x1A",
        "v 6 1 2\rv 6 1 0\rv 0 1 0\rv 0 1 6\rv 2 1 6\rv 2 1 2\rf 1 2 3 4 5 6\r",
        "\tv\t6.e0 +1. .2E+1 1.0\nv 6 1 0 0.5 0.5 0.5\nv 0 1 0 # origin\nv 0 1 6\nv 2 1 6\nv 2 1 "
        "2\n"
        "l 1 2\np 1\no a \\\n  name\nf 1 2 3 \\\n 4 5\\\r\n6# done\n",
        CORNERS "v 3 1 0\nf 1 2 7 3 3 4 5 6\nf 1 1 1\n",
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        check_floor((loading){.obj = files[i]});
    char wide[2 * sizeof FLOOR] = "\xFF\xFE";
    for (size_t i = 0; FLOOR[i]; i++) wide[2 + 2 * i] = FLOOR[i];
    check_floor((loading){.obj = wide, .size = sizeof wide});
}

#define Z_UP_IN_CM                                                                                 \
    "v 200 200 100\nv 200 600 100\nv 0 600 100\nv 0 0 100\nv 600 0 100\nv 600 200 100\nf 1 2 3 4 " \
    "5 6\n"

TEST(a_file_can_have_z_up_and_another_unit) {
    check_floor((loading){"level: {file: level.obj, mesh: {up: z, unit: 0.01m}}", Z_UP_IN_CM});
}

static void expect(loading job, grue_status status, const char *said) {
    grue_pack_destroy(load_obj(&job));
    if (!strstr(job.said, said)) fail_msg("it said: %s", job.said);
    assert_int_equal(job.status == GRUE_ERROR_LIMIT ? GRUE_ERROR_CONTENT : job.status, status);
}

TEST(a_bad_file_is_refused_with_its_place_and_cause) {
    static const char *const cases[][2] = {
        {"", "level.obj:1:1: the file has no faces"},
        {"v 0 0\n", "level.obj:1:6: a vertex needs x, y and z"},
        {"\r\nv 0 1,5 0\n", "level.obj:2:5: '1,5' is not a number; write a point"},
        {"v 0 1.2.3 0\n", "level.obj:1:5: '1.2.3' is not a number"},
        {"v 0 nan 0\n", "level.obj:1:5: 'nan' is not a number"},
        {"v 0 1e99 0\n", "level.obj:1:5: 1e99 is past the limit"},
        {CORNERS "f 1 2 7/1\n", "level.obj:7:7: there is no vertex 7: only 6 come before"},
        {CORNERS "f 1 2 -7\n", "level.obj:7:7: there is no vertex -7"},
        {CORNERS "f 1 2 99999999999999999999999\n", "level.obj:7:7: there is no vertex 9999"},
        {CORNERS "f 1 \\\n 0 2\n", "level.obj:8:2: there is no vertex 0: they count from 1"},
        {CORNERS "f 1 2 3.0\n", "level.obj:7:7: '3.0' is not a corner"},
        {CORNERS "f 1 2\n", "level.obj:7:6: a face needs 3 corners, and this has 2"},
        {"solid cube\n", "level.obj:1:1: 'solid' starts no line of an OBJ file"},
        {CORNERS "f 6 5 4 3 2 1\n", "main.yaml:2:15: the level has no floor"},
        {Z_UP_IN_CM, "see that level.mesh.up"},
        {"v 0 0 0\nv 0 0 9000\nv 9000 0 0\nf 1 2 3\n", "more than 16384 x 16384 voxels"},
        {"v 0 0 0\nv 0 3000 9\nv 9 0 0\nf 1 2 3\n", "a level can be 2km high"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect((loading){.obj = cases[i][0]}, GRUE_ERROR_CONTENT, cases[i][1]);
    char wheel[4096] = CORNERS "f";
    for (size_t i = 0, used = strlen(wheel); i < 1025; i++, used += 2)
        memcpy(wheel + used, " 1", 3);
    expect((loading){.obj = wheel}, GRUE_ERROR_CONTENT, "limit of 1024 corners");
    expect((loading){.obj = FLOOR "surf 0 1 0 1 1 2 3 4\n"}, GRUE_OK,
           "curved surfaces are left out");
}

#define LEVEL "level: {file: level.obj}\n"

TEST(content_is_checked_against_the_mesh) {
    static const char *const refused[][2] = {
        {LEVEL "links: {jump: {from: [5, 5, 1], to: [1, 1, 1]}}",
         "3:22: link `jump` starts where nobody"},
        {LEVEL "links: {jump: {from: [1, 1, 1], to: [1, 5, 4]}}",
         "3:37: link `jump` ends where nobody"},
        {LEVEL "links: {jump: {from: [1, 1, 1], to: [1, 500, 1]}}", "a link can span 1024 voxels"},
        {"links: {jump: {from: [1, 1], to: [2, 2]}}", "'links' is only for a level whose"},
        {"level: {size: [4, 4], mesh: {up: z}}", "'mesh' is only for a level whose"},
        {"level: {file: level.obj, mesh: {radii: [1, 2, 3, 4, 5]}}", "'radii' takes 1 to 4, not 5"},
        {"level: {file: level.obj, mesh: {radii: [0.35, 2]}}", "the level has no floor"},
        {"level: {file: other.obj}", "main.yaml:2:15: cannot open 'other.obj'"}};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        expect((loading){refused[i][0], FLOOR}, GRUE_ERROR_CONTENT, refused[i][1]);
    expect((loading){LEVEL "creatures: {ogre: {radius: 1m}}", FLOOR}, GRUE_OK, "`ogre` is wider");
    expect((loading){LEVEL "creatures: {man: {}}\nactors: {al: {creature: man, at: [5, 5, 1]}}",
                     FLOOR},
           GRUE_OK, "there is no floor here");
    expect((loading){LEVEL "routes: {round: {points: [[1, 1, 1], [1, 1, 5]]}}", FLOOR}, GRUE_OK,
           "main.yaml:3:38:");
}

static bool can_cross(const char *content, const char *obj, grue_vec3 to) {
    loading job = {content, obj};
    grue_pack *pack = load_obj(&job);
    assert_string_equal(job.said, "");
    grue_detour *space = open_space(pack);
    grue_question way = {.kind = GRUE_ASK_PATH, .from = AT(1, 1, 0), .to = to};
    bool whole = ask(space, way).status == GRUE_ANSWER_WHOLE;
    grue_detour_destroy(space);
    grue_pack_destroy(pack);
    return whole;
}

#define WITH(settings) "level: {file: level.obj, " settings "}"
#define YARD "v 0 0 0\nv 0 0 2\nv 4 0 2\nv 4 0 0\nf 1 2 3 4\n"

TEST(the_settings_decide_what_can_be_walked) {
    const char *ramp = YARD "v 8 3 2\nv 8 3 0\nf 4 3 5 6\n"; /* of 37 degrees */
    assert_true(can_cross(NULL, ramp, AT(7, 1, 2.25)));
    assert_false(can_cross(WITH("mesh: {slope: 30deg}"), ramp, AT(7, 1, 2.25)));
    const char *beam = YARD "v 2 1.5 0\nv 2 1.5 2\nv 2.2 1.5 2\nv 2.2 1.5 0\nf 8 7 6 5\n";
    assert_false(can_cross(NULL, beam, AT(3.5, 1, 0)));
    assert_true(can_cross(WITH("mesh: {headroom: 1.2m}"), beam, AT(3.5, 1, 0)));
    const char *kerb = YARD "v 4 .4 0\nv 4 .4 2\nv 8 .4 2\nv 8 .4 0\nf 5 6 7 8\n";
    assert_true(can_cross(NULL, kerb, AT(7, 1, 0.4)));
    assert_false(can_cross(WITH("step: 0.2m"), kerb, AT(7, 1, 0.4)));
    const char *plank = YARD "v 4 0 .4\nv 4 0 1.6\nv 8 0 1.6\nv 8 0 .4\nf 5 6 7 8\n";
    assert_true(can_cross(NULL, plank, AT(7, 1, 0)));
    assert_false(can_cross(WITH("mesh: {voxel: 0.25m}"), plank, AT(7, 1, 0)));
}

/* ---- Memory ---- */

static int allowed, held;

static void *ration(void *user, void *block, size_t size) {
    (void)user;
    if (size > 0 && allowed-- == 0) return NULL;
    held += (size > 0) - (block != NULL);
    if (size > 0) return realloc(block, size);
    free(block);
    return NULL;
}

static grue_status live_on(int allocations) {
    allowed = allocations;
    loading job = {LEVEL "links: {jump: {from: [5, 1, 1], to: [1, 5, 1]}}", FLOOR,
                   .allocator = {ration}};
    grue_pack *pack = load_obj(&job);
    grue_detour_def def;
    grue_detour_defaults(&def, sizeof def);
    def.pack = pack;
    def.allocator = job.allocator;
    grue_detour *space = NULL;
    grue_question way = {.kind = GRUE_ASK_PATH, .from = AT(5, 1, 1), .to = AT(1, 5, 1)};
    grue_answer answer;
    grue_status status = job.status ? job.status : grue_detour_create(&def, &space);
    if (!status) status = grue_detour_ask(space, &way, &answer);
    if (space) assert_near(ask(space, way).value, hypot(4, 4), 0.1);
    grue_detour_destroy(space);
    grue_pack_destroy(pack);
    assert_int_equal(held, 0);
    return status;
}

/* The first allocations are the core's, for its stock content. */
TEST(any_allocation_may_fail) {
    OK(live_on(1000000));
    int total = 1000000 - allowed, refused = 0;
    for (int n = total > 70 ? total - 70 : 0; n < total - 1; n++) {
        grue_status status = live_on(n);
        assert_true(status == GRUE_ERROR_MEMORY || status == GRUE_OK);
        refused += status == GRUE_ERROR_MEMORY;
    }
    assert_true(refused > 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_writing_a_floor_gives_the_same_one),
        cmocka_unit_test(a_file_can_have_z_up_and_another_unit),
        cmocka_unit_test(a_bad_file_is_refused_with_its_place_and_cause),
        cmocka_unit_test(content_is_checked_against_the_mesh),
        cmocka_unit_test(the_settings_decide_what_can_be_walked),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
