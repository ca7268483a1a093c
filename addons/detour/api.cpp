/* A space's life, and the conversion between the game's units and content's. */
#include "bake.hpp"
#include "rays.hpp"
#include "space.hpp"

#include <cstring>
#include <new>

using namespace grue;

grue_detour::grue_detour(const grue_detour_def &given)
    : def(given), meshes{Mesh(&def.allocator), Mesh(&def.allocator), Mesh(&def.allocator),
                         Mesh(&def.allocator)},
      acoustics(&def.allocator), triangles(&def.allocator), tree(&def.allocator),
      corners(&def.allocator), points(&def.allocator), links(&def.allocator) {}

grue_detour::~grue_detour() {
    for (dtNavMesh *mesh : unpacked) dtFreeNavMesh(mesh);
}

namespace {

constexpr int MOST_NODES = 65535, SOUND_NODES = 1024;
constexpr uint16_t ALL_FLAGS = 0xFFFF;

float per_metre(const grue_detour_def &def) {
    return def.units.per_metre == 0 ? 1 : def.units.per_metre;
}

/* ---- Setting up ---- */

bool read_axes(const grue_detour_def &def, Frame &frame) {
    const char *text = def.axes ? def.axes : def.units.axes == GRUE_AXES_Y_UP ? "x y z" : "x z -y";
    grue_units turned = {1, def.units.axes};
    for (Vec &axis : frame.axes) {
        text += std::strspn(text, " ");
        float sign = *text == '-' ? -1 : 1;
        text += *text == '-';
        if (*text < 'x' || *text > 'z') return false;
        Vec named = {float(*text == 'x'), float(*text == 'y'), float(*text == 'z')};
        axis = grue_point_from_game(&turned, named) * (sign * per_metre(def));
        text++;
    }
    const Vec *axes = frame.axes;
    return !*text && axes[1].z > 0 && axes[0].z == 0 && axes[2].z == 0 &&
           dot(axes[0], axes[2]) == 0;
}

bool describes_navmesh(const grue_detour_def &def) {
    return def.navmesh || def.axes || def.area_costs || def.include_flags != ALL_FLAGS ||
           def.exclude_flags || def.door_flags || def.link_flags;
}

bool is_valid(const grue_detour_def &def) {
    float scale = per_metre(def);
    if (!(scale >= 1e-3F && scale <= 1e6F) || uint32_t(def.units.axes) > GRUE_AXES_Y_UP)
        return false;
    if (def.triangle_count < 0 || (def.triangle_count > 0 && !def.corners)) return false;
    for (int i = 0; def.area_costs && i < DT_MAX_AREAS; i++)
        if (!(def.area_costs[i] >= 1 && std::isfinite(def.area_costs[i]))) return false;
    if (def.pack) return !describes_navmesh(def) && gr_mesh_level_of(def.pack);
    return def.navmesh && (def.blocked || def.triangle_count > 0);
}

grue_status take_triangles(grue_detour &space) {
    const grue_detour_def &def = space.def;
    int count = def.triangle_count;
    if (count > GR_MOST_TRIANGLES) return GRUE_ERROR_LIMIT;
    if (count == 0) return GRUE_OK;
    if (!space.triangles.resize(count) || !space.tree.resize(tree_size(count)))
        return GRUE_ERROR_MEMORY;
    for (int i = 0; i < 3 * count; i++) {
        Vec corner = grue_point_from_game(&def.units, def.corners[i]);
        if (!in_range(corner)) return GRUE_ERROR_ARGUMENT;
        space.triangles[i / 3].corners[i % 3] = corner;
    }
    space.shape = {space.triangles.begin(), space.tree.begin(), count};
    build_tree(space.shape);
    return GRUE_OK;
}

grue_status open_games(grue_detour &space) {
    const auto *mesh = static_cast<const dtNavMesh *>(space.def.navmesh);
    Frame frame;
    if (!read_axes(space.def, frame) || mesh->getMaxTiles() < 1) return GRUE_ERROR_ARGUMENT;
    space.mesh_count = 1;
    for (int i = 0; space.def.area_costs && i < DT_MAX_AREAS; i++)
        space.meshes->filter.setAreaCost(i, space.def.area_costs[i]);
    bool opened = space.meshes->open(mesh, frame, MOST_NODES) &&
                  space.acoustics.open(mesh, frame, SOUND_NODES);
    return opened ? GRUE_OK : GRUE_ERROR_MEMORY;
}

grue_status open_baked(grue_detour &space) {
    const Frame frame = {{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}};
    const gr_mesh_level &level = *(space.level = gr_mesh_level_of(space.def.pack));
    space.def.include_flags = FLOOR_FLAG | LINK_FLAG;
    space.def.link_flags = LINK_FLAG;
    space.shape = level.shape;
    space.mesh_count = level.mesh_count;
    for (int i = 0; i < level.mesh_count; i++) {
        /* A polygon gets a node for each side of its tile that it is entered from. */
        int nodes = std::min(4 * level.meshes[i].polygon_count + 64, MOST_NODES);
        space.unpacked[i] = unpack(level, level.meshes[i]);
        if (!space.unpacked[i] || !space.meshes[i].open(space.unpacked[i], frame, nodes))
            return GRUE_ERROR_MEMORY;
    }
    return space.acoustics.open(space.unpacked[0], frame, SOUND_NODES) ? GRUE_OK
                                                                       : GRUE_ERROR_MEMORY;
}

/* ---- Asking ---- */

bool from_game(const grue_detour_def &def, grue_question &question) {
    question.from = grue_point_from_game(&def.units, question.from);
    question.to = grue_point_from_game(&def.units, question.to);
    for (float *size : {&question.radius, &question.range, &question.eye, &question.height}) {
        if (!(*size >= 0)) return false;
        *size = std::min(*size / per_metre(def), 4e7F);
    }
    return in_range(question.from) && in_range(question.to) &&
           uint32_t(question.kind) <= GRUE_ASK_SAMPLE;
}

bool uses_spare(const grue_question &question) {
    return question.flags >= 2 * GRUE_QUESTION_NO_LINKS || question.reserved[0] != 0 ||
           question.reserved[1] != 0;
}

/* Its corners go after those of the batch so far, and are not yet pointed to. */
grue_status ask_one(grue_detour &space, const grue_question &given, grue_answer &result) {
    const grue_units *units = &space.def.units;
    grue_question question = given;
    result = {};
    result.status = GRUE_ANSWER_FAILED;
    if (uses_spare(given) || !from_game(space.def, question)) return GRUE_ERROR_ARGUMENT;
    space.asked = &given;
    grue_answer found = answer(space, question);
    int first = space.points.count(), count = first + found.path_count;
    if (space.corners.failed() || !space.links.resize(count) || !space.points.resize(count))
        return GRUE_ERROR_MEMORY;
    for (int i = 0; i < found.path_count; i++) {
        space.points[first + i] = grue_point_to_game(units, space.corners[i].at);
        space.links[first + i] = space.corners[i].link;
    }
    result = found;
    result.point = grue_point_to_game(units, found.point);
    if (question.kind != GRUE_ASK_SIGHT) result.value *= per_metre(space.def);
    return GRUE_OK;
}

grue_status ask_all(grue_detour &space, const grue_question *questions, grue_answer *answers,
                    int32_t count) {
    grue_status status = GRUE_OK;
    space.points.clear();
    for (int i = 0; i < count; i++)
        if (grue_status one = ask_one(space, questions[i], answers[i])) status = one;
    for (int i = 0, first = 0; i < count; first += answers[i++].path_count) {
        if (answers[i].path_count == 0) continue;
        answers[i].path = &space.points[first];
        answers[i].links = &space.links[first];
    }
    return status;
}

void ask(void *user, const grue_question *questions, grue_answer *answers, int32_t count) {
    ask_all(*static_cast<grue_detour *>(user), questions, answers, count);
}

} // namespace

void grue_detour_defaults(grue_detour_def *def, size_t size) {
    grue_detour_def ours{};
    ours.include_flags = ALL_FLAGS;
    grue_sized_give(def, size, &ours, sizeof ours);
}

grue_status grue_detour_create(const grue_detour_def *given, grue_detour **detour) {
    if (detour) *detour = nullptr;
    grue_detour_def def;
    grue_detour_defaults(&def, sizeof def);
    if (!detour || !grue_sized_take(&def, sizeof def, given) || !is_valid(def))
        return GRUE_ERROR_ARGUMENT;
    void *memory = grue_resize(&def.allocator, nullptr, sizeof(grue_detour));
    if (!memory) return GRUE_ERROR_MEMORY;
    auto *space = new (memory) grue_detour(def);
    grue_status status = def.pack ? open_baked(*space) : open_games(*space);
    if (!status) status = take_triangles(*space);
    if (status)
        grue_detour_destroy(space);
    else
        *detour = space;
    return status;
}

void grue_detour_destroy(grue_detour *detour) {
    if (!detour) return;
    grue_allocator allocator = detour->def.allocator;
    detour->~grue_detour();
    grue_resize(&allocator, detour, 0);
}

grue_space grue_detour_space(grue_detour *detour) {
    return detour ? grue_space{ask, detour} : grue_space{};
}

grue_status grue_detour_ask(grue_detour *detour, const grue_question *question,
                            grue_answer *answer) {
    if (!detour || !question || !answer) return GRUE_ERROR_ARGUMENT;
    return ask_all(*detour, question, answer, 1);
}

bool gr_link_is_joined(const grue_detour *detour, int32_t link, bool *start_is_joined) {
    const dtNavMesh &mesh = *detour->unpacked[0];
    bool joined[2] = {};
    for (int t = 0; t < mesh.getMaxTiles(); t++) {
        const dtMeshTile &tile = *mesh.getTile(t);
        for (int i = 0; tile.header && i < tile.header->offMeshConCount; i++) {
            if (tile.offMeshCons[i].userId != unsigned(link)) continue;
            const dtPoly &polygon = tile.polys[tile.offMeshCons[i].poly];
            for (unsigned k = polygon.firstLink; k != DT_NULL_LINK; k = tile.links[k].next) {
                unsigned short flags = 0;
                mesh.getPolyFlags(tile.links[k].ref, &flags);
                joined[tile.links[k].edge != 0] |= flags != 0;
            }
        }
    }
    *start_is_joined = joined[0];
    return joined[0] && joined[1];
}
