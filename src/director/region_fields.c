/* The content of a region's population, and the level's defaults in `director`. */
#include "director/regions.h"

#define MOST_TALLIES 4000000 /* regions times classes */

#define AT(member) offsetof(gr_spawn_point, member)
static const grue_field point_fields[] = {
    {NULL, GRUE_FIELD_SOURCE, AT(source)},
    {"at", GRUE_FIELD_POINT, AT(at), "Creatures appear on the free floor nearest to this.",
     .flags = GRUE_REQUIRED},
    {"creatures", GRUE_FIELD_NUMBER, AT(creatures),
     "What can appear here, each with its weight among those of its class.", NULL, GRUE_UNIT_NONE,
     0, 1e9, GRUE_MAP | GRUE_REQUIRED, .keys = "creatures"},
    {"facing", GRUE_FIELD_NUMBER, AT(facing), "Which way they face.", NULL, GRUE_UNIT_ANGLE, -360,
     360},
    {"route", GRUE_FIELD_NAME, AT(route), "The route that they patrol.", .of = "routes"},
    {"group", GRUE_FIELD_NAME, AT(group), "The group that they join.", .of = "groups"},
    {"orders", GRUE_FIELD_CALLS, AT(orders), "What each does first, before its brain takes over."},
    {"breaks", GRUE_FIELD_FLAGS, AT(breaks), "What ends those orders early.", "damage",
     .of = "damage|spotting"},
};
#undef AT
static const grue_type point_type = {GR_TYPE("point", gr_spawn_point, point_fields)};

/* Both records start with their gr_region_rules. */
#define AT(member) offsetof(gr_region_rules, member)
#define RULE_FIELDS(refill, near)                                                                  \
    {NULL, GRUE_FIELD_SOURCE, AT(source)},                                                         \
        {"population",           GRUE_FIELD_INT,                                                   \
         AT(population),         "How many of each class a region keeps.",                         \
         .max = GRUE_MAX_ACTORS, .flags = GRUE_MAP,                                                \
         .keys = "classes"},                                                                       \
        {"refill_after",                                                                           \
         GRUE_FIELD_ROLL,                                                                          \
         AT(refill_after),                                                                         \
         "From a loss until it is replaced.",                                                      \
         (refill),                                                                                 \
         GRUE_UNIT_TIME,                                                                           \
         .max = GR_LONGEST_WAIT},                                                                  \
        {"wake",                                                                                   \
         GRUE_FIELD_NUMBER,                                                                        \
         AT(wake),                                                                                 \
         "A region first fills when a player is this near.",                                       \
         (near),                                                                                   \
         GRUE_UNIT_DISTANCE,                                                                       \
         .max = GRUE_MAX_COORDINATE},                                                              \
        {"unseen_within",                                                                          \
         GRUE_FIELD_NUMBER,                                                                        \
         AT(unseen_within),                                                                        \
         "A refill waits while a player this near has a clear line to its spot.",                  \
         (near),                                                                                   \
         GRUE_UNIT_DISTANCE,                                                                       \
         .max = GRUE_MAX_COORDINATE},                                                              \
    {                                                                                              \
        "unload_beyond", GRUE_FIELD_NUMBER, AT(unload_beyond),                                     \
            "A region is unloaded while every player is further than this; 0 for never.", NULL,    \
            GRUE_UNIT_DISTANCE, .max = GRUE_MAX_COORDINATE                                         \
    }

static const grue_field region_fields[] = {
    RULE_FIELDS(NULL, NULL),
    {"points", GRUE_FIELD_RECORD, offsetof(gr_region_def, points),
     "Where its population comes from.", .flags = GRUE_LIST, .type = &point_type},
};
const grue_type gr_region_type = {GR_TYPE("region", gr_region_def, region_fields)};

static const grue_field director_fields[] = {
    RULE_FIELDS("60s", "50m"),
    {"corpse", GRUE_FIELD_TIME, offsetof(gr_director_def, corpse),
     "How long the body of a summoned or region-placed creature stays, unless it says.", "2min",
     GRUE_UNIT_TIME, 0, GR_LONGEST_WAIT},
    {"marks_last", GRUE_FIELD_TIME, offsetof(gr_director_def, marks_last),
     "How long an unclaimed mark that the dead left lasts.", "10min", GRUE_UNIT_TIME, 0,
     GR_LONGEST_WAIT, GRUE_ABOVE_MIN},
};
#undef AT
static const grue_type defaults_type = {GR_TYPE("director", gr_director_def, director_fields)};

static const grue_field top_fields[] = {
    {"director", GRUE_FIELD_RECORD, 0, "Defaults for every region, and for clearing the dead.",
     "{}", .type = &defaults_type},
};
const grue_type gr_director_type = {GR_TYPE("director", gr_director_def, top_fields)};

/* ---- Reading it ---- */

static const gr_spawn_point *point_at(const gr_region_def *region, int32_t index) {
    return (const gr_spawn_point *)region->points.items + index;
}

double gr_point_weight(const gr_spawn_point *point, const gr_mortal_def *creatures,
                       grue_id class_id) {
    double total = 0;
    for (int32_t i = 0; i < point->creatures.count; i++)
        if (creatures[point->creatures.key_ids[i]].class_id == class_id)
            total += ((const double *)point->creatures.items)[i];
    return total;
}

int32_t gr_supplier_count(const gr_region_def *region, const gr_mortal_def *creatures,
                          grue_id class_id) {
    int32_t count = 0;
    for (int32_t i = 0; i < region->points.count; i++)
        count += gr_point_weight(point_at(region, i), creatures, class_id) > 0;
    return count;
}

int32_t gr_listed_count(const grue_list *population, grue_id class_id) {
    for (int32_t i = 0; i < population->count; i++)
        if (population->key_ids[i] == class_id) return ((const int32_t *)population->items)[i];
    return -1;
}

/* ---- Checks that span sections ---- */

static bool says(const gr_region_rules *rules, const char *key) {
    return grue_node_text(grue_node_get(rules->source, key)) != NULL;
}

static void inherit(gr_region_rules *own, const gr_region_rules *level) {
    if (!says(own, "refill_after")) own->refill_after = level->refill_after;
    if (!says(own, "wake")) own->wake = level->wake;
    if (!says(own, "unseen_within")) own->unseen_within = level->unseen_within;
    if (!says(own, "unload_beyond")) own->unload_beyond = level->unload_beyond;
}

static void check_point(grue_loader *loader, const gr_spawn_point *point,
                        const gr_mortal_def *creatures) {
    const grue_pack *pack = grue_loader_pack(loader);
    for (int32_t i = 0; i < point->creatures.count; i++) {
        grue_id id = point->creatures.key_ids[i];
        if (creatures[id].class_id == GRUE_NONE)
            grue_loader_report(loader, GRUE_SEVERITY_WARNING,
                               grue_node_get(point->source, "creatures"), "no-class",
                               "`%s` has no `class`, so no region will ask for it",
                               point->creatures.keys[i]);
        if (!gr_point_has_floor(grue_pack_level(pack), point->at,
                                grue_pack_creature(pack, id)->radius))
            grue_loader_report(loader, GRUE_SEVERITY_ERROR, grue_node_get(point->source, "at"),
                               "no-floor",
                               "there is no floor near this point where a `%s` can stand",
                               point->creatures.keys[i]);
    }
}

/* Each class that `rules` wants must come from one of these regions. */
static void check_supply(grue_loader *loader, const gr_region_rules *rules,
                         const gr_region_def *regions, int32_t count, const char *whose) {
    const gr_mortal_def *creatures =
        grue_pack_part(grue_loader_pack(loader), "creatures", &gr_mortal_type);
    const grue_list *population = &rules->population;
    for (int32_t i = 0; i < population->count; i++) {
        bool supplied = ((const int32_t *)population->items)[i] == 0;
        for (int32_t j = 0; j < count && !supplied; j++)
            supplied = gr_supplier_count(&regions[j], creatures, population->key_ids[i]) > 0;
        const grue_node *written = grue_node_get(rules->source, "population");
        if (!supplied)
            grue_loader_report(loader, GRUE_SEVERITY_ERROR,
                               grue_node_get(written, population->keys[i]), "no-supply",
                               "no point of %s has a creature of the class `%s`", whose,
                               population->keys[i]);
    }
}

static int64_t total_of(const gr_region_def *region, const gr_region_rules *level,
                        const gr_mortal_def *creatures) {
    const grue_list *own = &region->rules.population, *shared = &level->population;
    int64_t total = 0;
    for (int32_t i = 0; i < own->count; i++) total += ((const int32_t *)own->items)[i];
    for (int32_t i = 0; i < shared->count; i++)
        if (gr_listed_count(own, shared->key_ids[i]) < 0 &&
            gr_supplier_count(region, creatures, shared->key_ids[i]) > 0)
            total += ((const int32_t *)shared->items)[i];
    return total;
}

static void check_regions(grue_loader *loader) {
    const grue_pack *pack = grue_loader_pack(loader);
    const gr_director_def *level = grue_pack_part(pack, "", &gr_director_type);
    const gr_mortal_def *creatures = grue_pack_part(pack, "creatures", &gr_mortal_type);
    gr_region_def *regions = grue_loader_part(loader, "regions", &gr_region_type);
    const grue_node *section = grue_node_get(grue_pack_root(pack), "regions");
    int32_t count = grue_pack_count(pack, "regions");
    int64_t total = 0;
    for (grue_id id = 0; id < count; id++) {
        inherit(&regions[id].rules, &level->rules);
        for (int32_t i = 0; i < regions[id].points.count; i++)
            check_point(loader, point_at(&regions[id], i), creatures);
        check_supply(loader, &regions[id].rules, &regions[id], 1, "this region");
        total += total_of(&regions[id], &level->rules, creatures);
    }
    check_supply(loader, &level->rules, regions, count, "any region");
    if (total > GRUE_MAX_ACTORS)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, section, "limit",
                           "these populations pass the limit of a million actors a world");
    if ((int64_t)count * grue_pack_count(pack, "classes") > MOST_TALLIES)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, section, "limit",
                           "the number of regions times that of classes can be at most %d",
                           MOST_TALLIES);
}

grue_status gr_region_fields_describe(grue_schema *schema) {
    grue_status status = grue_schema_add_fields(schema, "", &gr_director_type);
    if (!status) status = grue_schema_add_fields(schema, "regions", &gr_region_type);
    return status ? status : grue_schema_add_check(schema, check_regions);
}
