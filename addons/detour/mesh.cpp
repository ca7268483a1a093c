#include "mesh.hpp"

#include <DetourNode.h>

#include <cfloat>

namespace grue {
namespace {

constexpr float NUDGE = 2e-3F;    /* off a polygon's edge, where a ray might not start */
constexpr float SAMPLED = 0.3F;   /* between the heights that are taken along a path */
constexpr int MOST_SAMPLES = 256; /* in one polygon */
constexpr float ASIDE = 0.01F, ABOVE = 0.15F; /* how far a path may stray from the true one */

/* How far a floor is from a point, where a step up or down counts for next to nothing. */
float remoteness(Vec point, Vec floor, float step) {
    float across = flat_distance(point, floor), rise = point.z - floor.z;
    float beyond = std::max(0.0F, std::fabs(rise) - step) * (rise > 0 ? 0.5F : 2);
    return across * across + beyond * beyond + 1e-4F * std::fabs(rise);
}

template <typename Visit> class EachPolygon final : public dtPolyQuery {
  public:
    explicit EachPolygon(Visit visit) : visit_(visit) {}
    void process(const dtMeshTile *tile, dtPoly **, dtPolyRef *polygons, int count) override {
        for (int i = 0; i < count; i++) visit_(*tile, polygons[i]);
    }

  private:
    Visit visit_;
};

/* In multiples of what is allowed. */
float straying(Vec from, Vec to, Vec point) {
    Vec way = flat(to - from);
    float share = std::clamp(dot(point - from, way) / std::max(dot(way, way), 1e-12F), 0.0F, 1.0F);
    Vec on = from + (to - from) * share;
    return std::max(flat_distance(on, point) / ASIDE, std::fabs(on.z - point.z) / ABOVE);
}

/* Keeps the corner that strays furthest from each leg, until none strays. */
void thin_out(Array<Corner> &corners) {
    for (int from = 0; from + 1 < corners.count();) {
        int to = from + 1, worst = 0;
        while (!corners[to].kept) to++;
        float most = 1;
        for (int i = from + 1; i < to; i++) {
            float strays = straying(corners[from].at, corners[to].at, corners[i].at);
            if (strays > most) worst = i;
            most = std::max(most, strays);
        }
        if (worst)
            corners[worst].kept = true;
        else
            from = to;
    }
    auto dropped = [](const Corner &corner) { return !corner.kept; };
    corners.resize(int(std::remove_if(corners.begin(), corners.end(), dropped) - corners.begin()));
}

} // namespace

bool Mesh::open(const dtNavMesh *mesh, const Frame &frame, int nodes) {
    mesh_ = mesh;
    frame_ = frame;
    int turns = 2 * nodes + 2;
    return corridor_.resize(nodes) && turns_.resize(turns) && polygons_.resize(turns) &&
           dtStatusSucceed(query_.init(mesh, nodes));
}

Build Mesh::build_at(Spot spot) const {
    const dtMeshTile *tile;
    const dtPoly *polygon;
    mesh_->getTileAndPolyByRefUnsafe(spot.polygon, &tile, &polygon);
    const dtMeshHeader &header = *tile->header;
    float scale = frame_.scale();
    return {header.walkableRadius / scale, header.walkableHeight / scale,
            header.walkableClimb / scale};
}

/* ---- Points ---- */

Spot Mesh::on(dtPolyRef polygon, Vec point) const {
    Native given = frame_.into(point), found = given;
    query_.closestPointOnPoly(polygon, given.at, found.at, nullptr);
    return {polygon, frame_.out_of(found.at)};
}

Spot Mesh::nearest(Vec point, float across, float up) const {
    Spot best{};
    float least = FLT_MAX, scale = frame_.scale();
    EachPolygon each([&](const dtMeshTile &tile, dtPolyRef polygon) {
        Spot spot = on(polygon, point);
        float cost = remoteness(point, spot.at, tile.header->walkableClimb / scale);
        if (cost >= least || flat_distance(point, spot.at) > across ||
            std::fabs(point.z - spot.at.z) > up)
            return;
        least = cost;
        best = spot;
    });
    /* Detour visits every place for a tile in the box, and a floor's box may be a step too low. */
    across = std::min(across, 128 * mesh_->getParams()->tileWidth / scale);
    const float extents[] = {across * scale, (up + 1) * scale, across * scale};
    query_.queryPolygons(frame_.into(point).at, extents, &filter, &each);
    return best;
}

Spot Mesh::locate(Vec point, float furthest) const {
    for (int tried = 0;; tried++) {
        float reach = std::min(std::ldexp(1.0F, 2 * tried), furthest);
        Spot spot = nearest(point, reach, 2 * reach + 0.5F);
        /* One that is far up or down may have a better one just outside the box. */
        if (reach == furthest || (spot && remoteness(point, spot.at, 0.5F) <= reach * reach))
            return spot;
    }
}

Spot Mesh::walk(Spot from, Vec to) {
    const dtMeshTile *tile;
    const dtPoly *polygon;
    mesh_->getTileAndPolyByRefUnsafe(from.polygon, &tile, &polygon);
    Vec inward = {};
    for (int i = 0; i < polygon->vertCount; i++)
        inward = inward + flat(frame_.out_of(tile->verts + 3 * polygon->verts[i]) - from.at);
    float nudge = std::max(NUDGE, length(from.at) * 4 * FLT_EPSILON);
    Vec start = from.at + inward * (nudge / std::max(length(inward), nudge * polygon->vertCount));
    dtRaycastHit hit{};
    hit.path = corridor_.begin();
    hit.maxPath = corridor_.count();
    query_.raycast(from.polygon, frame_.into(start).at, frame_.into(to).at, &filter, 0, &hit);
    if (hit.pathCount == 0) return from;
    return on(hit.path[hit.pathCount - 1], hit.t >= 1 ? to : start + (to - start) * hit.t);
}

/* ---- Routes ---- */

int32_t Mesh::link_of(dtPolyRef polygon) const {
    const dtOffMeshConnection *link = mesh_->getOffMeshConnectionByRef(polygon);
    return link ? int32_t(link->userId & INT32_MAX) : GRUE_NONE;
}

void Mesh::search(Spot from, Spot to) {
    corridor_count_ = 0;
    query_.findPath(from.polygon, to.polygon, frame_.into(from.at).at, frame_.into(to.at).at,
                    &filter, corridor_.begin(), &corridor_count_, corridor_.count());
    if (corridor_count_ == 0) corridor_[corridor_count_++] = from.polygon;
}

/* Detour's own guess goes by the middles of edges, which on large polygons is far out. */
Spot Mesh::nearest_searched(Vec point) const {
    const dtNodePool &pool = *query_.getNodePool();
    Spot best{};
    for (int i = 1; i <= pool.getNodeCount(); i++) {
        const dtNode &node = *pool.getNodeAtIdx(unsigned(i));
        if (!node.flags || link_of(node.id) != GRUE_NONE) continue;
        Spot spot = on(node.id, point);
        if (!best || distance(spot.at, point) < distance(best.at, point)) best = spot;
    }
    return best;
}

Spot Mesh::route(Spot from, Spot to) {
    search(from, to);
    if (corridor_[corridor_count_ - 1] != to.polygon) {
        Spot near = nearest_searched(to.at);
        corridor_count_ = 0;
        query_.getPathFromDijkstraSearch(near.polygon, corridor_.begin(), &corridor_count_,
                                         corridor_.count());
        if (corridor_count_ == 0) search(from, near ? near : from);
    }
    /* A game's links may have no flag to leave them out by. */
    for (int i = 1; !takes_links && i < corridor_count_; i++)
        if (link_of(corridor_[i]) != GRUE_NONE) corridor_count_ = i;
    while (link_of(corridor_[corridor_count_ - 1]) != GRUE_NONE) corridor_count_--;
    dtPolyRef last = corridor_[corridor_count_ - 1];
    return last == to.polygon ? to : on(last, to.at);
}

/* Detour leaves out a link that a path starts on, so the walks between links are taken one by one.
 */
template <typename Walk, typename Cross>
void Mesh::each_stretch(Spot from, Spot end, int options, Walk walk, Cross cross) {
    Native start = frame_.into(from.at);
    for (int first = 0, last = 0; first < corridor_count_; first = last + 1) {
        for (last = first; last < corridor_count_ && link_of(corridor_[last]) == GRUE_NONE;) last++;
        Native stop = frame_.into(end.at), landing = stop;
        bool linked = last < corridor_count_;
        if (linked)
            mesh_->getOffMeshConnectionPolyEndPoints(corridor_[last - 1], corridor_[last], stop.at,
                                                     landing.at);
        int count = 0;
        query_.findStraightPath(start.at, stop.at, &corridor_[first], last - first, turns_[0].at,
                                nullptr, polygons_.begin(), &count, turns_.count(), options);
        for (int i = 1; i < count; i++)
            walk(frame_.out_of(turns_[i - 1].at), frame_.out_of(turns_[i].at), polygons_[i - 1]);
        if (linked) cross(frame_.out_of(stop.at), frame_.out_of(landing.at), corridor_[last]);
        start = landing;
    }
}

float Mesh::length_of(Spot from, Spot end) {
    float total = 0;
    auto add = [&](Vec start, Vec next, dtPolyRef) { total += distance(start, next); };
    each_stretch(from, end, 0, add, add);
    return total;
}

void Mesh::list_corners(Spot from, Spot end, Array<Corner> &corners) {
    /* One polygon can hold both a floor and the stairs that rise from it. */
    auto walk = [&](Vec start, Vec next, dtPolyRef polygon) {
        int samples = std::min(int(flat_distance(start, next) / SAMPLED), MOST_SAMPLES) + 1;
        for (int k = 1; k <= samples; k++) {
            Vec at = k == samples ? next : start + (next - start) * (float(k) / float(samples));
            if (polygon) at.z = on(polygon, at).at.z;
            corners.add({at, GRUE_NONE, false});
        }
    };
    auto cross = [&](Vec, Vec landing, dtPolyRef link) {
        if (!corners.failed()) corners[corners.count() - 1].kept = true;
        corners.add({landing, link_of(link), true});
    };
    corners.add({from.at, GRUE_NONE, true});
    each_stretch(from, end, DT_STRAIGHTPATH_ALL_CROSSINGS, walk, cross);
    if (corners.failed()) return;
    corners[corners.count() - 1].kept = true;
    thin_out(corners);
}

} // namespace grue
