/* Builds a level's navmeshes with Recast, a tile at a time so that memory stays small. */
#include "bake.hpp"

#include "rays.hpp"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <cstring>
#include <memory>

namespace grue {
namespace {

constexpr int TILE = 256, LARGEST_TILE = 1024; /* voxels along a side */
constexpr int MOST_TILES = 4096;
constexpr int REFERENCE_BITS = 22; /* that Detour has for a tile and a polygon in it */
constexpr float FINEST = 0.01F, THINNEST = 0.05F; /* a voxel's width and height */
constexpr int MOST_LAYERS = 8000;                 /* of voxels */
constexpr float HIGHEST = 2000, FURTHEST = 100000;
constexpr float LINK_REACH = 0.5F; /* beyond a radius, from a link's end to the navmesh */

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

struct Point {
    float at[3];
    Point(Vec point) : at{point.x, point.z, point.y} {}
};

/* The links, as Detour takes them. */
struct Links {
    explicit Links(const grue_allocator *memory)
        : ends(memory), reaches(memory), flags(memory), areas(memory), ways(memory), ids(memory) {}
    Array<Point> ends;
    Array<float> reaches;
    Array<unsigned short> flags;
    Array<unsigned char> areas, ways;
    Array<unsigned> ids;
};

class Baker {
  public:
    Baker(grue_loader *loader, const gr_mesh_level &level, gr_baked &baked)
        : loader_(loader), level_(level), baked_(baked), links_(grue_loader_allocator(loader)),
          found_(grue_loader_allocator(loader)) {}
    bool run();

  private:
    bool configure();
    bool list_links();
    bool bake_tile(int column, int row);
    bool make_voxels(rcCompactHeightfield &open);
    bool keep_tile(int column, int row, rcPolyMesh &mesh, const rcPolyMeshDetail &detail);
    void flag_floors(rcPolyMesh &mesh);
    bool fail(const char *code, const char *message) const;
    bool out_of_memory() const { return gr_out_of_memory(loader_) != nullptr; }

    grue_loader *loader_;
    const gr_mesh_level &level_;
    gr_baked &baked_;
    Links links_;
    Array<int> found_;
    rcContext context_{false};
    rcConfig config_{};
    float step_ = 0;
    int columns_ = 0, rows_ = 0, floors_ = 0;
};

bool Baker::fail(const char *code, const char *message) const {
    const grue_node *level = grue_node_get(grue_pack_root(grue_loader_pack(loader_)), "level");
    grue_loader_report(loader_, GRUE_SEVERITY_ERROR, grue_node_get(level, "file"), code, "%s",
                       message);
    return false;
}

bool Baker::configure() {
    const gr_mesh_def &def = *level_.def;
    const gr_box &box = level_.shape.tree->box;
    float height = box.high.z - box.low.z + 1;
    if (height > HIGHEST || length(box.low) > FURTHEST || length(box.high) > FURTHEST)
        return fail("limit", "a level can be 2km high, and reach 100km from the origin; is "
                             "level.mesh.unit right?");
    step_ = float(std::min(grue_pack_level(grue_loader_pack(loader_))->step, def.headroom));
    rcConfig &c = config_;
    c.cs = std::max(def.voxel > 0 ? float(def.voxel) : baked_.radius / 4, FINEST);
    c.ch = std::max(THINNEST, height / MOST_LAYERS);
    c.walkableHeight = std::max(3, int(std::ceil(def.headroom / c.ch - 1e-3)));
    c.walkableClimb = int(step_ / c.ch + 1e-3);
    c.walkableRadius = int(std::ceil(baked_.radius / c.cs - 1e-3));
    c.borderSize = c.walkableRadius + 3;
    c.tileSize = TILE;
    if (c.walkableRadius > 64)
        return fail("limit", "level.mesh.voxel must be at least a 64th of each radius");
    return true;
}

/* Detour joins a link only to the tiles beside its own, so a long one needs larger tiles. */
bool Baker::list_links() {
    for (int i = 0; i < level_.link_count; i++) {
        const gr_link_def &link = level_.links[i];
        float voxels = flat_distance(link.from, link.to) / config_.cs + 1;
        if (!(voxels <= LARGEST_TILE)) {
            grue_loader_report(loader_, GRUE_SEVERITY_ERROR, link.source, "limit",
                               "a link can span %d voxels, which here is %dm", LARGEST_TILE,
                               int(LARGEST_TILE * config_.cs));
            return false;
        }
        config_.tileSize = std::max(config_.tileSize, int(voxels));
        links_.ends.add(link.from);
        links_.ends.add(link.to);
        links_.reaches.add(baked_.radius + LINK_REACH);
        links_.flags.add(LINK_FLAG);
        links_.areas.add(RC_WALKABLE_AREA);
        links_.ways.add(link.both_ways ? DT_OFFMESH_CON_BIDIR : 0);
        links_.ids.add(unsigned(i));
    }
    bool failed = links_.ends.failed() || links_.reaches.failed() || links_.flags.failed() ||
                  links_.areas.failed() || links_.ways.failed() || links_.ids.failed();
    return !failed || out_of_memory();
}

bool Baker::make_voxels(rcCompactHeightfield &open) {
    const rcConfig &c = config_;
    Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    if (!solid ||
        !rcCreateHeightfield(&context_, *solid, c.width, c.height, c.bmin, c.bmax, c.cs, c.ch))
        return false;
    auto flattest = float(grue_cos(level_.def->slope));
    for (int index : found_) {
        const Vec *corners = level_.shape.triangles[index].corners;
        Vec u = corners[1] - corners[0], v = corners[2] - corners[0];
        Vec normal = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
        unsigned char area = normal.z > flattest * length(normal) ? RC_WALKABLE_AREA : RC_NULL_AREA;
        if (!rcRasterizeTriangle(&context_, Point(corners[0]).at, Point(corners[1]).at,
                                 Point(corners[2]).at, area, *solid, c.walkableClimb))
            return false;
    }
    rcFilterLowHangingWalkableObstacles(&context_, c.walkableClimb, *solid);
    rcFilterLedgeSpans(&context_, c.walkableHeight, c.walkableClimb, *solid);
    rcFilterWalkableLowHeightSpans(&context_, c.walkableHeight, *solid);
    return rcBuildCompactHeightfield(&context_, c.walkableHeight, c.walkableClimb, *solid, open) &&
           rcErodeWalkableArea(&context_, c.walkableRadius, open);
}

/* To Recast a block is hollow, and the ground inside it a floor like any other. */
void Baker::flag_floors(rcPolyMesh &mesh) {
    for (int i = 0; i < mesh.npolys; i++) {
        const unsigned short *corners = mesh.polys + i * 2 * mesh.nvp;
        Vec sum = {};
        int count = 0;
        for (; count < mesh.nvp && corners[count] != RC_MESH_NULL_IDX; count++) {
            const unsigned short *at = mesh.verts + 3 * corners[count];
            sum = sum + Vec{at[0] * mesh.cs, at[2] * mesh.cs, at[1] * mesh.ch};
        }
        Vec centre = Vec{mesh.bmin[0], mesh.bmin[2], mesh.bmin[1]} + sum * (1 / float(count));
        /* On uneven ground the mean of the corners may be buried. */
        Vec top = raised(centre, float(level_.def->headroom) * 0.9F);
        mesh.flags[i] = is_enclosed(level_.shape, top) ? 0 : FLOOR_FLAG;
        floors_ += mesh.flags[i];
    }
}

bool Baker::keep_tile(int column, int row, rcPolyMesh &mesh, const rcPolyMeshDetail &detail) {
    flag_floors(mesh);
    dtNavMeshCreateParams params{};
    params.verts = mesh.verts;
    params.vertCount = mesh.nverts;
    params.polys = mesh.polys;
    params.polyFlags = mesh.flags;
    params.polyAreas = mesh.areas;
    params.polyCount = mesh.npolys;
    params.nvp = mesh.nvp;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts;
    params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris;
    params.detailTriCount = detail.ntris;
    params.offMeshConVerts = reinterpret_cast<const float *>(links_.ends.begin());
    params.offMeshConRad = links_.reaches.begin();
    params.offMeshConFlags = links_.flags.begin();
    params.offMeshConAreas = links_.areas.begin();
    params.offMeshConDir = links_.ways.begin();
    params.offMeshConUserID = links_.ids.begin();
    params.offMeshConCount = links_.ids.count();
    params.tileX = column;
    params.tileY = row;
    rcVcopy(params.bmin, mesh.bmin);
    rcVcopy(params.bmax, mesh.bmax);
    params.walkableHeight = float(level_.def->headroom);
    params.walkableRadius = baked_.radius;
    params.walkableClimb = std::max(step_, 4 * config_.ch);
    params.cs = config_.cs;
    params.ch = config_.ch;
    /* Detour's tree counts heights in voxel widths, in 16 bits. */
    params.buildBvTree = (mesh.bmax[1] - mesh.bmin[1]) / config_.cs < 0xFFFF;
    unsigned char *data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size)) return false;
    int polygons = reinterpret_cast<const dtMeshHeader *>(data)->polyCount;
    void *kept = grue_loader_alloc(loader_, size_t(size));
    if (kept) std::memcpy(kept, data, size_t(size));
    dtFree(data);
    baked_.tiles[baked_.tile_count++] = {static_cast<unsigned char *>(kept), size};
    baked_.most_polygons = std::max(baked_.most_polygons, polygons);
    baked_.polygon_count += polygons;
    return kept != nullptr;
}

bool Baker::bake_tile(int column, int row) {
    rcConfig &c = config_;
    const gr_box &whole = level_.shape.tree->box;
    float side = baked_.tile_side, border = float(c.borderSize) * c.cs;
    gr_box box;
    box.low = whole.low + Vec{float(column) * side - border, float(row) * side - border, -0.5F};
    box.high = {box.low.x + side + 2 * border, box.low.y + side + 2 * border, whole.high.z + 0.5F};
    rcVcopy(c.bmin, Point(box.low).at);
    rcVcopy(c.bmax, Point(box.high).at);
    c.width = c.height = c.tileSize + 2 * c.borderSize;
    found_.clear();
    find_triangles(level_.shape, box, found_);
    if (found_.count() == 0 || found_.failed()) return !found_.failed();

    Owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    Owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    if (!open || !contours || !mesh || !detail || !make_voxels(*open)) return false;
    if (open->spanCount == 0) return true;
    const int least_island = 4, merged_below = 400, longest_edge = 128; /* in voxels */
    if (!rcBuildDistanceField(&context_, *open) ||
        !rcBuildRegions(&context_, *open, c.borderSize, least_island, merged_below) ||
        !rcBuildContours(&context_, *open, 1.1F, longest_edge, *contours))
        return false;
    if (contours->nconts == 0) return true;
    if (!rcBuildPolyMesh(&context_, *contours, DT_VERTS_PER_POLYGON, *mesh)) return false;
    if (mesh->npolys == 0) return true;
    return rcBuildPolyMeshDetail(&context_, *mesh, *open, 6 * c.cs, 2 * c.ch, *detail) &&
           keep_tile(column, row, *mesh, *detail);
}

int bits_for(int count) {
    int bits = 0;
    while (1 << bits < count) bits++;
    return bits;
}

bool Baker::run() {
    if (!configure() || !list_links()) return false;
    Vec size = level_.shape.tree->box.high - level_.shape.tree->box.low;
    baked_.tile_side = float(config_.tileSize) * config_.cs;
    columns_ = int(size.x / baked_.tile_side) + 1;
    rows_ = int(size.y / baked_.tile_side) + 1;
    if (double(columns_) * rows_ * config_.tileSize * config_.tileSize >
        1.0 * MOST_TILES * TILE * TILE)
        return fail("limit", "the level covers more than 16384 x 16384 voxels; raise "
                             "level.mesh.voxel, or see that level.mesh.unit is right");
    baked_.tiles = static_cast<gr_tile *>(
        grue_loader_alloc(loader_, sizeof(gr_tile) * size_t(columns_) * size_t(rows_)));
    if (!baked_.tiles) return false;
    for (int i = 0; i < columns_ * rows_; i++)
        if (!bake_tile(i % columns_, i / columns_))
            return found_.failed()
                       ? out_of_memory()
                       : fail("bad-level", "Recast could not build the navmesh: part of "
                                           "it is too intricate, or memory ran out");
    if (bits_for(baked_.tile_count) + bits_for(baked_.most_polygons) > REFERENCE_BITS)
        return fail("limit", "the navmesh has more polygons than Detour can number; raise "
                             "level.mesh.voxel");
    return floors_ > 0 ||
           fail("bad-level", "the level has no floor that a body fits on; see that level.mesh.up "
                             "and level.mesh.unit are right, and that floors face upward");
}

} // namespace

dtNavMesh *unpack(const gr_mesh_level &level, const gr_baked &baked) {
    dtNavMeshParams params{};
    rcVcopy(params.orig, Point(level.shape.tree->box.low).at);
    params.tileWidth = params.tileHeight = baked.tile_side;
    params.maxTiles = baked.tile_count;
    params.maxPolys = baked.most_polygons;
    Owned<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
    if (!mesh || dtStatusFailed(mesh->init(&params))) return nullptr;
    for (const gr_tile *tile = baked.tiles; tile < baked.tiles + baked.tile_count; tile++) {
        auto *data = static_cast<unsigned char *>(dtAlloc(size_t(tile->size), DT_ALLOC_PERM));
        if (!data) return nullptr;
        std::memcpy(data, tile->data, size_t(tile->size));
        if (dtStatusSucceed(mesh->addTile(data, tile->size, DT_TILE_FREE_DATA, 0, nullptr)))
            continue;
        dtFree(data);
        return nullptr;
    }
    return mesh.release();
}

} // namespace grue

bool gr_bake(grue_loader *loader, gr_mesh_level *level) {
    auto branches = size_t(grue::tree_size(level->shape.triangle_count));
    level->shape.tree =
        static_cast<gr_branch *>(grue_loader_alloc(loader, branches * sizeof(gr_branch)));
    if (!level->shape.tree) return false;
    grue::build_tree(level->shape);
    for (int i = 0; i < level->mesh_count; i++)
        if (!grue::Baker(loader, *level, level->meshes[i]).run()) return false;
    return true;
}
