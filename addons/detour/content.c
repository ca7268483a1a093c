/* What content can say of an OBJ level, and the checks on it. */
#include "level.h"

#include "grue/defs.h"

#include <string.h>

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof *(array)))
#define MESH(member, kind) #member, GRUE_FIELD_##kind, offsetof(gr_mesh_def, member)
#define LINK(member, kind) #member, GRUE_FIELD_##kind, offsetof(gr_link_def, member)

static const grue_field MESH_FIELDS[] = {
    {NULL, GRUE_FIELD_SOURCE, offsetof(gr_mesh_def, source)},
    {MESH(up, CHOICE), "Which of the file's axes is up. With y, its y and z change places.", "y",
     .of = "y|z"},
    {MESH(unit, NUMBER), "The length of the file's unit: 0.01m if it is in centimetres.", "1m",
     GRUE_UNIT_DISTANCE, 1e-6, 1000},
    {MESH(radii, NUMBER), "The radii of body to build a navmesh for, four at most.", "[0.35m]",
     GRUE_UNIT_DISTANCE, 0.05, 32, GRUE_LIST},
    {MESH(headroom, NUMBER), "The least height under which a floor can be walked.", "1.8m",
     GRUE_UNIT_DISTANCE, 0.2, 10},
    {MESH(slope, NUMBER), "The steepest floor that can be walked.", "46deg", GRUE_UNIT_ANGLE, 1,
     85},
    {MESH(voxel, NUMBER), "The width of Recast's voxels; 0 for a quarter of each radius.", "0m",
     GRUE_UNIT_DISTANCE, 0, 8},
};
static const grue_type MESH_TYPE = {"mesh", sizeof(gr_mesh_def), MESH_FIELDS, COUNT(MESH_FIELDS)};

static const grue_field LEVEL_FIELD = {"mesh", GRUE_FIELD_RECORD, 0,
                                       "How to read an OBJ `file`, and build its navmesh.",
                                       .type = &MESH_TYPE};
static const grue_type LEVEL_TYPE = {"level", sizeof(gr_mesh_def), &LEVEL_FIELD, 1};

static const grue_field LINK_FIELDS[] = {
    {NULL, GRUE_FIELD_SOURCE, offsetof(gr_link_def, source)},
    {LINK(from, POINT), "Where on the floor it starts.", .flags = GRUE_REQUIRED},
    {LINK(to, POINT), "Where on the floor it ends.", .flags = GRUE_REQUIRED},
    {LINK(both_ways, BOOL), "Whether it can be taken back, as a drop cannot.", "true"},
};
static const grue_type LINK_TYPE = {"link", sizeof(gr_link_def), LINK_FIELDS, COUNT(LINK_FIELDS)};
static const grue_kind LINK_KIND = {"links", "link",
                                    "Ladders, jumps and drops between the floors of an OBJ level.",
                                    GRUE_KIND_SECTION};

/* No allocator can give this much, and the loader then fails by itself. */
void *gr_out_of_memory(grue_loader *loader) {
    (void)grue_loader_alloc(loader, SIZE_MAX);
    return NULL;
}

/* ---- The level's space ---- */

static grue_status create_space(const grue_pack *pack, const grue_allocator *allocator,
                                grue_space *space) {
    grue_detour_def def;
    grue_detour_defaults(&def, sizeof def);
    def.pack = pack;
    if (allocator) def.allocator = *allocator;
    grue_detour *detour = NULL;
    grue_status status = grue_detour_create(&def, &detour);
    *space = grue_detour_space(detour);
    return status;
}

static void destroy_space(grue_space *space) { grue_detour_destroy(space->user); }

const gr_mesh_level *gr_mesh_level_of(const grue_pack *pack) {
    const grue_level_space *space = pack ? grue_pack_level(pack)->space : NULL;
    return space && space->create == create_space ? (const gr_mesh_level *)space : NULL;
}

static grue_status read_level(grue_loader *loader, const char *path, const grue_node *options,
                              grue_map *map) {
    (void)options;
    gr_mesh_level *level = grue_loader_alloc(loader, sizeof *level);
    if (!level || !gr_read_obj(loader, path, &level->shape)) return GRUE_ERROR_CONTENT;
    level->path = path;
    level->space = (grue_level_space){sizeof level->space, 0, create_space, destroy_space};
    const float *numbers = &level->shape.triangles->corners->x;
    for (int64_t i = 0; i < 9 * (int64_t)level->shape.triangle_count; i++) {
        uint32_t bits;
        memcpy(&bits, numbers + i, sizeof bits);
        level->space.fingerprint = grue_hash_word(level->space.fingerprint, bits);
    }
    return grue_map_set_space(map, &level->space);
}

/* Exchanging two axes mirrors a triangle, so two of its corners change places too. */
static void into_metres(gr_shape *shape, const gr_mesh_def *def) {
    for (int32_t i = 0; i < shape->triangle_count; i++) {
        gr_triangle given = shape->triangles[i];
        for (int32_t k = 0; k < 3; k++) {
            grue_vec3 at = given.corners[def->up == GR_Y_UP ? 2 - k : k];
            if (def->up == GR_Y_UP) at = (grue_vec3){at.x, at.z, at.y};
            shape->triangles[i].corners[k] = (grue_vec3){
                (float)(at.x * def->unit), (float)(at.y * def->unit), (float)(at.z * def->unit)};
        }
    }
}

/* ---- Checks ---- */

static bool take_radii(grue_loader *loader, gr_mesh_level *level) {
    const grue_list *radii = &level->def->radii;
    if (radii->count < 1 || radii->count > GR_MOST_RADII) {
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, grue_node_get(level->def->source, "radii"),
                           "limit", "'radii' takes 1 to %d, not %d", GR_MOST_RADII,
                           (int)radii->count);
        return false;
    }
    for (int32_t i = 0; i < radii->count; i++) {
        float radius = (float)((const double *)radii->items)[i];
        int32_t at = level->mesh_count++;
        for (; at > 0 && level->meshes[at - 1].radius > radius; at--)
            level->meshes[at] = level->meshes[at - 1];
        level->meshes[at].radius = radius;
    }
    return true;
}

static void check_creatures(grue_loader *loader, const gr_mesh_level *level) {
    const grue_pack *pack = grue_loader_pack(loader);
    float widest = level->meshes[level->mesh_count - 1].radius;
    for (grue_id id = 0; id < grue_pack_count(pack, "creatures"); id++) {
        const grue_creature *creature = grue_pack_creature(pack, id);
        if (creature->radius > widest + 0.05)
            grue_loader_report(loader, GRUE_SEVERITY_WARNING, creature->source, "too-wide",
                               "`%s` is wider than any navmesh, so it will brush walls; add its "
                               "radius to level.mesh.radii",
                               grue_pack_name(pack, "creatures", id));
    }
}

static void check_links(grue_loader *loader, const gr_mesh_level *level,
                        const grue_detour *detour) {
    for (grue_id id = 0; id < level->link_count; id++) {
        bool starts;
        if (gr_link_is_joined(detour, id, &starts)) continue;
        grue_loader_report(loader, GRUE_SEVERITY_ERROR,
                           grue_node_get(level->links[id].source, starts ? "to" : "from"),
                           "off-the-level", "link `%s` %s where nobody can stand",
                           grue_pack_name(grue_loader_pack(loader), "links", id),
                           starts ? "ends" : "starts");
    }
}

static void check_footing(grue_loader *loader, const gr_mesh_level *level, grue_detour *detour,
                          grue_vec3 at, const grue_node *node) {
    grue_question question = {.kind = GRUE_ASK_NEAREST, .to = at, .range = 1};
    question.range += level->meshes[0].radius;
    grue_answer answer;
    if (grue_detour_ask(detour, &question, &answer) || answer.status == GRUE_ANSWER_WHOLE) return;
    grue_loader_report(loader, GRUE_SEVERITY_WARNING, node, "off-the-level",
                       "there is no floor here; a point is [x, y, height], and the file is read "
                       "with %s up",
                       level->def->up == GR_Y_UP ? "y" : "z");
}

/* The core keeps its struct for `actors` to itself, but describes it. */
static void check_actors(grue_loader *loader, const gr_mesh_level *level, grue_detour *detour) {
    const grue_pack *pack = grue_loader_pack(loader);
    const grue_node *actors = grue_node_get(grue_pack_root(pack), "actors");
    const grue_type *type = grue_pack_type(pack, "actors", 0);
    const char *rows = grue_pack_part(pack, "actors", type);
    for (const grue_field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        if (!field->name || strcmp(field->name, "at") != 0) continue;
        for (grue_id id = 0; id < grue_pack_count(pack, "actors"); id++) {
            grue_vec3 at;
            memcpy(&at, rows + (size_t)id * type->size + field->offset, sizeof at);
            const grue_node *actor = grue_node_get(actors, grue_pack_name(pack, "actors", id));
            const grue_node *written = grue_node_get(actor, "at");
            check_footing(loader, level, detour, at, written ? written : actor);
        }
    }
}

static void check_places(grue_loader *loader, const gr_mesh_level *level) {
    const grue_pack *pack = grue_loader_pack(loader);
    grue_space space;
    if (create_space(pack, grue_loader_allocator(loader), &space)) {
        gr_out_of_memory(loader);
        return;
    }
    check_links(loader, level, space.user);
    check_actors(loader, level, space.user);
    for (grue_id id = 0; id < grue_pack_count(pack, "routes"); id++) {
        const grue_list *list = &grue_pack_route(pack, id)->points;
        const grue_waypoint *points = list->items;
        for (int32_t i = 0; i < list->count; i++)
            check_footing(loader, level, space.user, points[i].at, points[i].source);
    }
    destroy_space(&space);
}

static void build(grue_loader *loader) {
    const grue_pack *pack = grue_loader_pack(loader);
    gr_mesh_level *level = (gr_mesh_level *)gr_mesh_level_of(pack);
    const gr_mesh_def *def = grue_pack_part(pack, "level", &LEVEL_TYPE);
    const gr_link_def *links = grue_pack_part(pack, "links", &LINK_TYPE);
    int32_t link_count = grue_pack_count(pack, "links");
    if (!level) {
        if (def->source || link_count > 0)
            grue_loader_report(loader, GRUE_SEVERITY_ERROR,
                               def->source ? def->source : links->source, "conflict",
                               "'%s' is only for a level whose 'file' is an OBJ file",
                               def->source ? "mesh" : "links");
        return;
    }
    level->def = def;
    level->links = links;
    level->link_count = link_count;
    into_metres(&level->shape, def);
    if (!take_radii(loader, level) || !gr_bake(loader, level)) return;
    check_creatures(loader, level);
    check_places(loader, level);
}

grue_status grue_detour_register(grue_schema *schema) {
    static const grue_level_reader reader = {"Wavefront OBJ", "obj", read_level,
                                             .any_encoding = true};
    grue_status status = grue_schema_add_kind(schema, &LINK_KIND);
    if (!status) status = grue_schema_add_fields(schema, "links", &LINK_TYPE);
    if (!status) status = grue_schema_add_fields(schema, "level", &LEVEL_TYPE);
    if (!status) status = grue_schema_add_level_reader(schema, &reader);
    return status ? status : grue_schema_add_check(schema, build);
}
