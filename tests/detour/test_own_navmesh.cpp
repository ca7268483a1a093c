/* A game's own dtNavMesh, made without Recast: three rooms in a row, 4m square, of which the middle
 * one is a door; and a jump from the first to the last. */
#include "grue/detour.h"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include <cmath>
extern "C" {
#include "check.h"
}

namespace {

enum : unsigned short { FLOOR = 1, DOOR = 2, JUMP = 4, NONE = 0xFFFF };
constexpr int JUMP_ID = 77, JUMP_AREA = 5;

/* In units of which `metre` make one. */
dtNavMesh *make_navmesh(float metre) {
    const unsigned short verts[] = {0, 0, 0, 0, 0, 4, 4,  0, 0, 4,  0, 4,
                                    8, 0, 0, 8, 0, 4, 12, 0, 0, 12, 0, 4};
    const unsigned short polys[] = {0, 1,    3, 2,    NONE, NONE, 1, NONE, 2, 3,    5,    4,
                                    0, NONE, 2, NONE, 4,    5,    7, 6,    1, NONE, NONE, NONE};
    const unsigned short flags[] = {FLOOR, DOOR, FLOOR}, jump_flags = JUMP;
    const unsigned char areas[3] = {}, jump_area = JUMP_AREA, way = DT_OFFMESH_CON_BIDIR;
    const float ends[] = {2 * metre, 0, metre, 10 * metre, 0, metre};
    const unsigned id = JUMP_ID;
    dtNavMeshCreateParams params{};
    params.verts = verts;
    params.vertCount = 8;
    params.polys = polys;
    params.polyFlags = flags;
    params.polyAreas = areas;
    params.polyCount = 3;
    params.nvp = 4;
    params.offMeshConVerts = ends;
    params.offMeshConRad = &metre;
    params.offMeshConFlags = &jump_flags;
    params.offMeshConAreas = &jump_area;
    params.offMeshConDir = &way;
    params.offMeshConUserID = &id;
    params.offMeshConCount = 1;
    params.bmax[0] = 12 * metre;
    params.bmax[1] = params.cs = params.ch = metre;
    params.bmax[2] = 4 * metre;
    params.walkableHeight = 2 * metre;
    params.walkableRadius = params.walkableClimb = 0.4F * metre;
    unsigned char *data = nullptr;
    int size = 0;
    assert_true(dtCreateNavMeshData(&params, &data, &size));
    dtNavMesh *mesh = dtAllocNavMesh();
    assert_true(dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)));
    return mesh;
}

/* A wall at the x that `user` points to. */
bool crosses_wall(void *user, const grue_question *question, grue_vec3 from, grue_vec3 to) {
    float wall = *static_cast<float *>(user);
    return question->asker.generation != 9 && (from.x < wall) != (to.x < wall);
}

struct Game {
    explicit Game(grue_units units = {})
        : wall(6 * (units.per_metre ? units.per_metre : 1)), mesh(make_navmesh(wall / 6)) {
        grue_detour_defaults(&def, sizeof def);
        def.units = units;
        def.navmesh = mesh;
        def.blocked = crosses_wall;
        def.user = &wall;
    }
    ~Game() {
        grue_detour_destroy(space);
        dtFreeNavMesh(mesh);
    }
    grue_status open() {
        grue_detour_destroy(space);
        return grue_detour_create(&def, &space);
    }
    grue_answer ask(grue_question_kind kind, grue_vec3 from, grue_vec3 to, uint32_t flags = 0) {
        question.kind = kind;
        question.from = from;
        question.to = to;
        question.flags = flags;
        grue_answer answer;
        assert_int_equal(open(), GRUE_OK);
        assert_int_equal(grue_detour_ask(space, &question, &answer), GRUE_OK);
        return answer;
    }

    float wall;
    dtNavMesh *mesh;
    grue_detour_def def;
    grue_question question{};
    grue_detour *space = nullptr;
};

constexpr grue_vec3 WEST = {2, -3, 0}, EAST = {10, -3, 0};

TEST(its_axes_and_unit_are_the_games) {
    struct {
        grue_units units;
        const char *axes;
        grue_vec3 from, to;
    } const games[] = {{{}, nullptr, WEST, EAST},
                       {{100, GRUE_AXES_Y_UP}, nullptr, {200, 0, 300}, {1000, 0, 300}},
                       {{100, GRUE_AXES_Z_UP}, "-x z -y", {-200, -300, 0}, {-1000, -300, 0}},
                       {{2, GRUE_AXES_Z_UP}, "y z x", {6, 4, 0}, {6, 20, 0}}};
    for (const auto &given : games) {
        Game game(given.units);
        game.def.axes = given.axes;
        game.def.link_flags = JUMP;
        grue_answer way = game.ask(GRUE_ASK_PATH, given.from, given.to, GRUE_QUESTION_NO_LINKS);
        assert_int_equal(way.status, GRUE_ANSWER_WHOLE);
        assert_int_equal(way.path_count, 1);
        assert_near(way.value, 8 * game.wall / 6, 1e-3);
        assert_near(std::hypot(way.path->x - given.to.x, way.path->y - given.to.y,
                               way.path->z - given.to.z),
                    0, 1e-3);
    }
    Game game;
    const char *const wrong[] = {"x y z", "x -z y", "x z x", "x z", "x z y z", ""};
    for (const char *axes : wrong) {
        game.def.axes = axes;
        assert_int_equal(game.open(), GRUE_ERROR_ARGUMENT);
    }
}

TEST(doors_links_and_costs_follow_its_flags) {
    Game game;
    game.def.door_flags = DOOR;
    grue_answer way = game.ask(GRUE_ASK_PATH, WEST, EAST);
    assert_near(way.value, 2 + 8 + 2, 1e-3);
    assert_int_equal(way.links[1], JUMP_ID);
    way =
        game.ask(GRUE_ASK_PATH, WEST, EAST, GRUE_QUESTION_NO_LINKS | GRUE_QUESTION_ALLOWS_PARTIAL);
    assert_int_equal(way.status, GRUE_ANSWER_PARTIAL);
    assert_near(way.path->x, 4, 1e-3);
    assert_near(game.ask(GRUE_ASK_PATH, WEST, EAST, GRUE_QUESTION_OPENS_DOORS).value, 8, 1e-3);
    game.def.exclude_flags = JUMP;
    assert_int_equal(game.ask(GRUE_ASK_PATH, WEST, EAST).status, GRUE_ANSWER_FAILED);
    game.def.exclude_flags = 0;
    game.def.include_flags = FLOOR;
    assert_int_equal(game.ask(GRUE_ASK_PATH, WEST, EAST).status, GRUE_ANSWER_FAILED);

    Game wading;
    float costs[DT_MAX_AREAS];
    for (int i = 0; i < DT_MAX_AREAS; i++) costs[i] = i == JUMP_AREA ? 1 : 10;
    wading.def.area_costs = costs;
    assert_int_equal(wading.ask(GRUE_ASK_PATH, WEST, EAST).links[1], JUMP_ID);
}

TEST(a_change_to_it_counts_from_the_next_question) {
    Game game;
    assert_int_equal(game.ask(GRUE_ASK_LINE, WEST, EAST).status, GRUE_ANSWER_WHOLE);
    const dtNavMesh *mesh = game.mesh;
    game.mesh->setPolyFlags(mesh->getPolyRefBase(mesh->getTile(0)) + 1, 0);
    grue_answer end;
    assert_int_equal(grue_detour_ask(game.space, &game.question, &end), GRUE_OK);
    assert_near(end.point.x, 4, 1e-3);
}

TEST(sight_goes_by_the_hook_or_by_triangles) {
    Game game({100, GRUE_AXES_Y_UP});
    game.question.eye = game.question.height = 200;
    const grue_vec3 from = {200, 0, 300}, near = {500, 0, 300}, far = {1000, 0, 300};
    assert_near(game.ask(GRUE_ASK_SIGHT, from, near).value, 1, 0);
    assert_near(game.ask(GRUE_ASK_SIGHT, from, far).value, 0, 0);
    game.question.asker.generation = 9;
    assert_near(game.ask(GRUE_ASK_SIGHT, from, far).value, 1, 0);

    game.def.blocked = nullptr;
    assert_int_equal(game.open(), GRUE_ERROR_ARGUMENT);
    /* Half way, and 1.4m high at the middle: it hides the lowest 0.8m. */
    const grue_vec3 screen[] = {{600, 0, 0}, {600, 0, 600}, {600, 140, 300}};
    game.def.corners = screen;
    game.def.triangle_count = 1;
    assert_near(game.ask(GRUE_ASK_SIGHT, from, far).value, 0.6, 1e-9);
}

} // namespace

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_axes_and_unit_are_the_games),
        cmocka_unit_test(doors_links_and_costs_follow_its_flags),
        cmocka_unit_test(a_change_to_it_counts_from_the_next_question),
        cmocka_unit_test(sight_goes_by_the_hook_or_by_triangles),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
