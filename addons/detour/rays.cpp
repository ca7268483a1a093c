#include "rays.hpp"

namespace grue {
namespace {

constexpr int LEAF = 4;
constexpr int DEEPEST = 40;   /* halving cannot go deeper */
constexpr double SEAM = 1e-7; /* so that no line slips between two triangles */
constexpr float PADDING = 1e-3F;

struct Exact {
    double x, y, z;
};

Exact between(Vec a, Vec b) { return {double(b.x) - a.x, double(b.y) - a.y, double(b.z) - a.z}; }
double dot(Exact a, Exact b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Exact cross(Exact a, Exact b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* ---- Building ---- */

void widen(gr_box &box, Vec at) {
    box.low = {std::min(box.low.x, at.x), std::min(box.low.y, at.y), std::min(box.low.z, at.z)};
    box.high = {std::max(box.high.x, at.x), std::max(box.high.y, at.y), std::max(box.high.z, at.z)};
}

Vec thrice_centre(const gr_triangle &t) { return t.corners[0] + t.corners[1] + t.corners[2]; }

void split(const gr_shape &shape, int index, int first, int count, int &used) {
    gr_triangle *triangles = shape.triangles + first;
    gr_box box = {triangles->corners[0], triangles->corners[0]};
    gr_box centres = {thrice_centre(*triangles), thrice_centre(*triangles)};
    for (int i = 0; i < count; i++) {
        for (Vec corner : triangles[i].corners) widen(box, corner);
        widen(centres, thrice_centre(triangles[i]));
    }
    shape.tree[index] = {box, first, count};
    if (count <= LEAF) return;
    Vec size = centres.high - centres.low;
    int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    int half = count / 2, children = used;
    std::nth_element(triangles, triangles + half, triangles + count,
                     [axis](const gr_triangle &a, const gr_triangle &b) {
                         return along(thrice_centre(a), axis) < along(thrice_centre(b), axis);
                     });
    shape.tree[index] = {box, children, 0};
    used += 2;
    split(shape, children, first, half, used);
    split(shape, children + 1, first + half, count - half, used);
}

/* ---- Searching ---- */

/* Visits each triangle of the leaves that `enters` accepts, until `visit` returns true. */
template <typename Enters, typename Visit>
bool search(const gr_shape &shape, Enters enters, Visit visit) {
    int stack[DEEPEST], depth = 0;
    if (shape.triangle_count > 0) stack[depth++] = 0;
    while (depth > 0) {
        const gr_branch &branch = shape.tree[stack[--depth]];
        if (!enters(branch.box)) continue;
        for (int i = 0; i < branch.count; i++)
            if (visit(branch.first + i)) return true;
        if (branch.count > 0) continue;
        stack[depth++] = branch.first;
        stack[depth++] = branch.first + 1;
    }
    return false;
}

/* Narrows a span of the line to where it is between two planes. */
bool clip(double from, double inverse, float low, float high, double &enter, double &leave) {
    double a = (double(low) - PADDING - from) * inverse;
    double b = (double(high) + PADDING - from) * inverse;
    enter = std::max(enter, std::min(a, b));
    leave = std::min(leave, std::max(a, b));
    return enter <= leave;
}

/* Calls visit(share of the way, from behind) for each triangle met, until that returns true. */
template <typename Visit> bool trace(const gr_shape &shape, Vec from, Vec to, Visit visit) {
    Exact way = between(from, to);
    auto invert = [](double x) { return x == 0 ? 1e100 : 1 / x; };
    Exact inverse = {invert(way.x), invert(way.y), invert(way.z)};
    auto enters = [&](const gr_box &box) {
        double enter = 0, leave = 1;
        return clip(from.x, inverse.x, box.low.x, box.high.x, enter, leave) &&
               clip(from.y, inverse.y, box.low.y, box.high.y, enter, leave) &&
               clip(from.z, inverse.z, box.low.z, box.high.z, enter, leave);
    };
    return search(shape, enters, [&](int index) {
        const Vec *corners = shape.triangles[index].corners;
        Exact first = between(corners[0], corners[1]), second = between(corners[0], corners[2]);
        Exact offset = between(corners[0], from), p = cross(way, second), q = cross(offset, first);
        double volume = dot(first, p);
        if (volume == 0) return false;
        double u = dot(offset, p) / volume, v = dot(way, q) / volume;
        double share = dot(second, q) / volume;
        return u >= -SEAM && v >= -SEAM && u + v <= 1 + SEAM && share >= 0 && share <= 1 &&
               visit(share, volume < 0);
    });
}

} // namespace

void build_tree(const gr_shape &shape) {
    int used = 1;
    split(shape, 0, 0, shape.triangle_count, used);
}

bool meets_any(const gr_shape &shape, Vec from, Vec to) {
    return trace(shape, from, to, [](double, bool) { return true; });
}

double first_meeting(const gr_shape &shape, Vec from, Vec to) {
    double first = 2;
    trace(shape, from, to, [&](double share, bool) {
        first = std::min(first, share);
        return false;
    });
    return first;
}

/* Every way out leaves more solids than it enters. The ways are askew, to miss edges. */
bool is_enclosed(const gr_shape &shape, Vec point) {
    const Vec ways[] = {
        {0.97F, 0.23F, 0}, {-0.29F, 0.96F, 0}, {-0.95F, -0.31F, 0}, {0.19F, -0.98F, 0}};
    float reach = distance(shape.tree->box.low, shape.tree->box.high) + 1;
    for (Vec way : ways) {
        int depth = 0;
        trace(shape, point, point + way * reach, [&](double, bool from_behind) {
            depth += from_behind ? 1 : -1;
            return false;
        });
        if (depth <= 0) return false;
    }
    return true;
}

void find_triangles(const gr_shape &shape, const gr_box &box, Array<int> &found) {
    auto enters = [&](const gr_box &other) {
        return other.low.x <= box.high.x && other.high.x >= box.low.x &&
               other.low.y <= box.high.y && other.high.y >= box.low.y;
    };
    search(shape, enters, [&](int index) {
        found.add(index);
        return false;
    });
}

} // namespace grue
