/* One navmesh, asked in metres with z up whatever its own axes and unit are. */
#ifndef GR_DETOUR_MESH_HPP
#define GR_DETOUR_MESH_HPP

#include "support.hpp"

#include <DetourNavMeshQuery.h>

namespace grue {

/* A point as Detour has it. */
struct Native {
    float at[3];
};

/* Each of the navmesh's axes in content's, as long as a metre is in its units. */
struct Frame {
    Vec axes[3];

    float scale() const { return length(axes[0]); }
    Native into(Vec point) const {
        return {{dot(axes[0], point), dot(axes[1], point), dot(axes[2], point)}};
    }
    Vec out_of(const float *at) const {
        float squared = dot(axes[0], axes[0]);
        return axes[0] * (at[0] / squared) + axes[1] * (at[1] / squared) +
               axes[2] * (at[2] / squared);
    }
};

/* A point on the navmesh; with no polygon, nowhere. */
struct Spot {
    dtPolyRef polygon;
    Vec at;
    explicit operator bool() const { return polygon != 0; }
};

struct Corner {
    Vec at;
    int32_t link; /* that leads to it, or GRUE_NONE */
    bool kept;
};

/* What the navmesh was built for. */
struct Build {
    float radius, headroom, step;
};

class Mesh {
  public:
    explicit Mesh(const grue_allocator *allocator)
        : corridor_(allocator), turns_(allocator), polygons_(allocator) {}
    /* A search gives up after `nodes` polygons. False if memory ran out. */
    bool open(const dtNavMesh *mesh, const Frame &frame, int nodes);

    dtQueryFilter filter;
    bool takes_links = true;

    Build build_at(Spot spot) const;
    /* The floor under a point counts as nearer than the one over it. */
    Spot nearest(Vec point, float across, float up) const;
    /* As `nearest`, looking further and further. */
    Spot locate(Vec point, float furthest) const;
    /* Where a straight walk ends. */
    Spot walk(Spot from, Vec to);

    /* Finds a way to `to`, or else to the nearest place that has one, and says where it ends. */
    Spot route(Spot from, Spot to);
    /* After a route that fell short: whether its search came to a polygon. */
    bool came_to(dtPolyRef polygon) const { return query_.isInClosedList(polygon); }
    /* These two describe the last route. Its corners include its start, and its changes of slope.
     */
    float length_of(Spot from, Spot end);
    void list_corners(Spot from, Spot end, Array<Corner> &corners);

  private:
    Spot on(dtPolyRef polygon, Vec point) const;
    Spot nearest_searched(Vec point) const;
    void search(Spot from, Spot to);
    template <typename Walk, typename Cross>
    void each_stretch(Spot from, Spot end, int options, Walk walk, Cross cross);
    int32_t link_of(dtPolyRef polygon) const;

    dtNavMeshQuery query_;
    const dtNavMesh *mesh_ = nullptr;
    Frame frame_{};
    Array<dtPolyRef> corridor_;
    int corridor_count_ = 0;
    /* The points of a straightened route, and the polygon after each. */
    Array<Native> turns_;
    Array<dtPolyRef> polygons_;
};

} // namespace grue

#endif
