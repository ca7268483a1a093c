/* The answers to a world's questions, in metres with z up. api.cpp converts at the edge. */
#ifndef GR_DETOUR_SPACE_HPP
#define GR_DETOUR_SPACE_HPP

#include "mesh.hpp"

struct grue_detour {
    explicit grue_detour(const grue_detour_def &given);
    ~grue_detour();

    grue_detour_def def;
    const gr_mesh_level *level = nullptr;
    dtNavMesh *unpacked[GR_MOST_RADII] = {};
    grue::Mesh meshes[GR_MOST_RADII];
    int mesh_count = 0;
    grue::Mesh acoustics; /* the narrowest again, with a short search */

    gr_shape shape{};
    grue::Array<gr_triangle> triangles;
    grue::Array<gr_branch> tree;

    const grue_question *asked = nullptr; /* as the game has it, for its hook */
    grue::Array<grue::Corner> corners;    /* of the last path */
    /* Those of every path in a batch. */
    grue::Array<grue_vec3> points;
    grue::Array<int32_t> links;
};

namespace grue {

/* A path is left in space.corners. */
grue_answer answer(grue_detour &space, const grue_question &question);

} // namespace grue

#endif
