/* What content can say about senses and lamps. */
#include "sense/senses.h"

#define FAR GRUE_MAX_COORDINATE
#define KEENEST 1000
#define ENDLESS 1e12 /* seconds; a time that may be this long may be `forever` */

static const grue_field cone_fields[] = {
    {"arc", GRUE_FIELD_NUMBER, offsetof(gr_cone, arc), "The whole angle, from side to side.",
     "90deg", GRUE_UNIT_ANGLE, 0, 360, GRUE_ABOVE_MIN},
    {"range", GRUE_FIELD_NUMBER, offsetof(gr_cone, range), "How far it reaches.", "10m",
     GRUE_UNIT_DISTANCE, 0, FAR},
    {"notice", GRUE_FIELD_TIME, offsetof(gr_cone, notice),
     "How long it takes to spot a whole body in full light.", "1s", GRUE_UNIT_TIME, 0, 86400},
    {"glimpse", GRUE_FIELD_BOOL, offsetof(gr_cone, glimpse),
     "Alone it never spots: the creature has to turn and look."},
    {"facing", GRUE_FIELD_NUMBER, offsetof(gr_cone, facing),
     "Where it points, from the creature's own facing.", "0deg", GRUE_UNIT_ANGLE, -360, 360},
    {"vertical", GRUE_FIELD_NUMBER, offsetof(gr_cone, vertical),
     "The whole angle, from top to bottom.", "180deg", GRUE_UNIT_ANGLE, 0, 180, GRUE_ABOVE_MIN},
};
static const grue_type cone_type = {GR_TYPE("cone", gr_cone, cone_fields)};

static void check_sight(grue_loader *loader, void *record, const grue_node *node) {
    gr_sight_def *sight = record;
    const gr_cone *cones = sight->cones.items;
    if (sight->cones.count > GRUE_MAX_CONES)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, grue_node_get(node, "cones"), "limit",
                           "a creature can have %d cones, and this has %d", GRUE_MAX_CONES,
                           (int)sight->cones.count);
    for (int32_t i = 0; i < sight->cones.count; i++)
        sight->range = gr_max(sight->range, cones[i].range);
}

static const grue_field sight_fields[] = {
    {"cones", GRUE_FIELD_RECORD, offsetof(gr_sight_def, cones),
     "Its fields of view, by name. Where they overlap, the fastest counts.", .flags = GRUE_MAP,
     .type = &cone_type},
    {"dark", GRUE_FIELD_NUMBER, offsetof(gr_sight_def, dark),
     "How well it sees with no light at all.", "10%", GRUE_UNIT_SHARE, 0, 1},
    {"fade", GRUE_FIELD_NUMBER, offsetof(gr_sight_def, fade),
     "The awareness that it loses in a second of seeing nothing.", "20%", GRUE_UNIT_SHARE, 0, 1000},
    {"eye", GRUE_FIELD_NUMBER, offsetof(gr_sight_def, eye),
     "How high its eyes are, as a share of its height.", "90%", GRUE_UNIT_SHARE, 0, 10},
};
static const grue_type sight_type = {GR_TYPE("sight", gr_sight_def, sight_fields),
                                     .check = check_sight};

static const grue_field memory_fields[] = {
    {"certain", GRUE_FIELD_TIME, offsetof(gr_memory_def, certain),
     "How long after losing sight it still knows where someone is.", "3s", GRUE_UNIT_TIME, 0,
     ENDLESS},
    {"search", GRUE_FIELD_TIME, offsetof(gr_memory_def, search),
     "How long it then searches, and how long it stares at a noise.", "5s", GRUE_UNIT_TIME, 0,
     ENDLESS},
};
static const grue_type memory_type = {GR_TYPE("memory", gr_memory_def, memory_fields)};

static void check_senses(grue_loader *loader, void *record, const grue_node *node) {
    (void)loader;
    gr_senses_def *senses = record;
    senses->choosy = grue_node_type_of(grue_node_get(node, "investigates")) != GRUE_NODE_NULL;
}

static const grue_field senses_fields[] = {
    {"sight", GRUE_FIELD_RECORD, offsetof(gr_senses_def, sight),
     "How it sees. Without cones it is blind.", .type = &sight_type},
    {"hearing", GRUE_FIELD_NUMBER, offsetof(gr_senses_def, hearing),
     "Multiplies how far sounds carry to it; 0 is deaf.", "1", GRUE_UNIT_NONE, 0, KEENEST},
    {"investigates", GRUE_FIELD_NAME, offsetof(gr_senses_def, investigates),
     "The sounds that it cares about; all of them if this is left out.",
     .flags = GRUE_LIST | GRUE_DECLARES, .of = "sounds"},
    {"smell", GRUE_FIELD_NUMBER, offsetof(gr_senses_def, smell),
     "From how far it picks up an enemy's trail.", "0m", GRUE_UNIT_DISTANCE, 0, FAR},
    {"scent", GRUE_FIELD_TIME, offsetof(gr_senses_def, scent), "How long its own trail lasts.",
     "0s", GRUE_UNIT_TIME, 0, ENDLESS},
    {"memory", GRUE_FIELD_RECORD, offsetof(gr_senses_def, memory),
     "How long it keeps track of those it no longer sees.", .type = &memory_type},
    {"reaction", GRUE_FIELD_TIME, offsetof(gr_senses_def, reaction),
     "The delay before its mind gets glimpsed, spotted or heard.", "0s", GRUE_UNIT_TIME, 0, 3600},
};
const grue_type gr_senses_type = {GR_TYPE("senses", gr_senses_def, senses_fields),
                                  .check = check_senses};

static const grue_field acuity_fields[] = {
    {NULL, GRUE_FIELD_SOURCE, offsetof(gr_acuity_def, source)},
    {"sight", GRUE_FIELD_EXPR, offsetof(gr_acuity_def, sight),
     "Multiplies the range of its cones; 0 is blind.", .of = "number"},
    {"hearing", GRUE_FIELD_EXPR, offsetof(gr_acuity_def, hearing), "Multiplies its hearing.",
     .of = "number"},
    {"smell", GRUE_FIELD_EXPR, offsetof(gr_acuity_def, smell), "Multiplies its smell.",
     .of = "number"},
    {"around", GRUE_FIELD_EXPR, offsetof(gr_acuity_def, around),
     "Within this it notices at once, all round and in any light, given a sight line.",
     .of = "distance"},
    {"detects", GRUE_FIELD_EXPR, offsetof(gr_acuity_def, detects), "It sees the hidden.",
     .of = "bool"},
};
const grue_type gr_acuity_type = {GR_TYPE("state's senses", gr_acuity_def, acuity_fields)};

grue_status gr_describe_senses(grue_schema *schema) {
    static const grue_kind senses = {"senses", "sense", "What can be switched off in an actor.", 0,
                                     "sight|hearing|smell"};
    grue_status status = grue_schema_add_kind(schema, &senses);
    if (!status) status = grue_schema_add_fields(schema, "creatures", &gr_senses_type);
    if (!status) status = gr_add_sense_facts(schema);
    return status ? status : gr_add_sense_verbs(schema);
}

static const grue_field lamp_fields[] = {
    {NULL, GRUE_FIELD_SOURCE, offsetof(gr_lamp_def, source)},
    {"at", GRUE_FIELD_POINT, offsetof(gr_lamp_def, at), "Where it stands.", .flags = GRUE_REQUIRED},
    {"radius", GRUE_FIELD_NUMBER, offsetof(gr_lamp_def, radius),
     "Where its light, which falls off evenly, runs out.", "6m", GRUE_UNIT_DISTANCE, 0, FAR,
     GRUE_ABOVE_MIN},
    {"brightness", GRUE_FIELD_NUMBER, offsetof(gr_lamp_def, brightness),
     "The light that it adds at its foot. Above 100% it gives a wider pool of full light.", "100%",
     GRUE_UNIT_SHARE, 0, 1000},
    {"height", GRUE_FIELD_NUMBER, offsetof(gr_lamp_def, height),
     "How far above `at` it shines from, which sets the shadows of low cover.", "2m",
     GRUE_UNIT_DISTANCE, 0, 1000},
    {"lit", GRUE_FIELD_BOOL, offsetof(gr_lamp_def, lit), "Whether it burns at the start.", "true"},
};
const grue_type gr_lamp_type = {GR_TYPE("lamp", gr_lamp_def, lamp_fields)};

static bool in_wall(const grue_level *level, grue_vec3 at) {
    if (level->width == 0) return false;
    double x = floor(at.x / level->cell);
    double y = floor(at.y / level->cell);
    if (x < 0 || y < 0 || x >= level->width || y >= level->height) return true;
    return level->terrains[level->cells[(size_t)y * (size_t)level->width + (size_t)x]].solid;
}

static void check_lamps(grue_loader *loader) {
    const grue_pack *pack = grue_loader_pack(loader);
    const gr_lamp_def *lamps = grue_pack_part(pack, "lamps", &gr_lamp_type);
    for (grue_id id = 0; id < grue_pack_count(pack, "lamps"); id++)
        if (in_wall(grue_pack_level(pack), lamps[id].at))
            grue_loader_report(loader, GRUE_SEVERITY_WARNING, lamps[id].source, "lamp-in-wall",
                               "lamp '%s' is in a wall or outside the level, so it lights nothing",
                               grue_pack_name(pack, "lamps", id));
}

grue_status gr_describe_lamps(grue_schema *schema) {
    static const grue_kind lamps = {"lamps", "lamp", "Lights that cast shadows and can be put out.",
                                    GRUE_KIND_SECTION | GRUE_KIND_EXTENDS};
    grue_status status = grue_schema_add_kind(schema, &lamps);
    if (!status) status = grue_schema_add_fields(schema, "lamps", &gr_lamp_type);
    return status ? status : grue_schema_add_check(schema, check_lamps);
}
