/* A tree of boxes over a level's triangles, and what lines meet in it. */
#ifndef GR_DETOUR_RAYS_HPP
#define GR_DETOUR_RAYS_HPP

#include "support.hpp"

namespace grue {

/* The most branches that a tree over this many triangles has. */
inline int tree_size(int triangle_count) { return triangle_count + 1; }
/* Fills shape.tree, and reorders the triangles. There must be at least one. */
void build_tree(const gr_shape &shape);

/* From either side. */
bool meets_any(const gr_shape &shape, Vec from, Vec to);
/* The share of the way to the first triangle; more than 1 if there is none. */
double first_meeting(const gr_shape &shape, Vec from, Vec to);
/* Whether the point is inside something with closed sides that face outward. */
bool is_enclosed(const gr_shape &shape, Vec point);
/* Adds the index of each triangle that may be in a box, seen from above. */
void find_triangles(const gr_shape &shape, const gr_box &box, Array<int> &found);

} // namespace grue

#endif
