/* A level from an OBJ file, as a pack keeps it. Loading goes in three stages:
 *   obj.c      the file's faces, as triangles
 *   content.c  its settings and links, and what is wrong with them
 *   bake.cpp   a tree of the triangles for rays, and a navmesh for each width of body
 * All of it is plain data in the pack's memory, in metres with z up. */
#ifndef GR_DETOUR_LEVEL_H
#define GR_DETOUR_LEVEL_H

#include "grue/detour.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { GR_MOST_TRIANGLES = 4000000, GR_MOST_FACE_CORNERS = 1024, GR_MOST_RADII = 4 };

/* Seen from its front, its corners go the way that +x turns to +y. */
typedef struct gr_triangle {
    grue_vec3 corners[3];
} gr_triangle;

typedef struct gr_box {
    grue_vec3 low, high;
} gr_box;

/* A leaf holds `count` triangles from `first`. Otherwise the children are `first` and the next. */
typedef struct gr_branch {
    gr_box box;
    int32_t first, count;
} gr_branch;

typedef struct gr_shape {
    gr_triangle *triangles;
    gr_branch *tree;
    int32_t triangle_count;
} gr_shape;

typedef struct gr_tile {
    const unsigned char *data;
    int32_t size;
} gr_tile;

typedef struct gr_baked {
    float radius, tile_side;
    gr_tile *tiles;
    int32_t tile_count, most_polygons, polygon_count;
} gr_baked;

typedef struct gr_link_def {
    const grue_node *source;
    grue_vec3 from, to;
    bool both_ways;
} gr_link_def;

enum { GR_Y_UP, GR_Z_UP };

typedef struct gr_mesh_def {
    const grue_node *source;
    int32_t up;
    double unit, headroom, slope, voxel;
    grue_list radii; /* double */
} gr_mesh_def;

typedef struct gr_mesh_level {
    grue_level_space space;
    const char *path;
    gr_shape shape;
    const gr_mesh_def *def;
    const gr_link_def *links;
    int32_t link_count;
    gr_baked meshes[GR_MOST_RADII]; /* narrowest first */
    int32_t mesh_count;
} gr_mesh_level;

/* ---- obj.c and faces.c. Triangles come out in the file's own axes and unit. ---- */

/* False once it has reported what is wrong. */
bool gr_read_obj(grue_loader *loader, const char *path, gr_shape *shape);
/* Writes count - 2 triangles that cover a face, which need not be convex. Spoils `corners`. */
void gr_cut_face(grue_vec3 *corners, int32_t count, gr_triangle *triangles);

/* ---- content.c ---- */

/* Null unless the pack's level is an OBJ file. */
const gr_mesh_level *gr_mesh_level_of(const grue_pack *pack);

/* Fails the load for want of memory, and returns null. */
void *gr_out_of_memory(grue_loader *loader);

/* ---- bake.cpp. False once it has reported what is wrong. ---- */

bool gr_bake(grue_loader *loader, gr_mesh_level *level);

/* ---- api.cpp ---- */

/* Whether the narrowest navmesh has both ends of a link. If not, says which it lacks. */
bool gr_link_is_joined(const grue_detour *detour, int32_t link, bool *start_is_joined);

#ifdef __cplusplus
}
#endif
#endif
