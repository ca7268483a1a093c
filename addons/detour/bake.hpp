/* What baking and its users agree on. A baked navmesh has content's y and z exchanged. */
#ifndef GR_DETOUR_BAKE_HPP
#define GR_DETOUR_BAKE_HPP

#include "support.hpp"

#include <DetourNavMesh.h>

namespace grue {

constexpr unsigned short FLOOR_FLAG = 1, LINK_FLAG = 2;

/* Detour writes to its tiles, so each user has copies. Null if memory ran out. */
dtNavMesh *unpack(const gr_mesh_level &level, const gr_baked &baked);

} // namespace grue

#endif
