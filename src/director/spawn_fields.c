/* The content of `spawns`, and of what happens to a creature or named actor after its death. */
#include "director/director.h"
#include "mind/brain.h"

#include <string.h>

#define RESPAWN_FIELD(at)                                                                          \
    {                                                                                              \
        "respawn", GRUE_FIELD_ROLL, (at) + offsetof(gr_return_def, respawn),                       \
            "How long after dying or vanishing it returns. Without this it waits for a rest.",     \
            NULL, GRUE_UNIT_TIME, 0, GR_LONGEST_WAIT                                               \
    }

#define RETURN_FIELDS(at)                                                                          \
    {NULL, GRUE_FIELD_SOURCE, (at) + offsetof(gr_return_def, source)},                             \
        {"respawns", GRUE_FIELD_VALUE, (at) + offsetof(gr_return_def, respawns),                   \
         "If false, it leaves no body and never returns from death, even on a rest.",              \
         .of = "bool"},                                                                            \
    {                                                                                              \
        "keeps_state", GRUE_FIELD_VALUE, (at) + offsetof(gr_return_def, keeps_state),              \
            "If true, it respawns in the state it died in, and with the same target.",             \
            .of = "bool"                                                                           \
    }

static void check_return(grue_loader *loader, void *record, const grue_node *node) {
    (void)loader;
    ((gr_return_def *)record)->timed = grue_node_text(grue_node_get(node, "respawn")) != NULL;
}

static const grue_field actor_fields[] = {RETURN_FIELDS(0), RESPAWN_FIELD(0)};
const grue_type gr_returning_actor_type = {GR_TYPE("actor", gr_return_def, actor_fields), NULL,
                                           check_return};

static void check_mortal(grue_loader *loader, void *record, const grue_node *node) {
    (void)loader;
    ((gr_mortal_def *)record)->decays = grue_node_text(grue_node_get(node, "corpse")) != NULL;
}

#define AT(member) offsetof(gr_mortal_def, member)
static const grue_field mortal_fields[] = {
    RETURN_FIELDS(AT(back)),
    {"corpse", GRUE_FIELD_TIME, AT(corpse),
     "How long its dead body stays. Without this it stays until the actor returns.", NULL,
     GRUE_UNIT_TIME, 0, GR_LONGEST_WAIT},
    {"leaves", GRUE_FIELD_NAME, AT(leaves),
     "The kind of mark that it leaves where it dies, or `none`. The default is what the first "
     "scavenger seeks.",
     .flags = GRUE_DECLARES, .of = "mark_kinds"},
    {"class", GRUE_FIELD_NAME, AT(class_id), "What a region's `population` counts it as.",
     .flags = GRUE_DECLARES, .of = "classes"},
};
#undef AT
const grue_type gr_mortal_type = {GR_TYPE("creature", gr_mortal_def, mortal_fields), NULL,
                                  check_mortal};

static void check_spawner(grue_loader *loader, void *record, const grue_node *node) {
    gr_spawner *spawner = record;
    const grue_node *at = grue_node_get(node, "at");
    check_return(loader, &spawner->back, node);
    spawner->has_at = grue_node_count(at) > 0;
    if (spawner->has_at && spawner->area.source)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, at, "conflict",
                           "give `at` or `area`, not both");
    if (!gr_valid_point(spawner->at))
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, at, "out-of-range",
                           "a place must be within 10,000 km of the origin");
}

#define AT(member) offsetof(gr_spawner, member)
static const grue_field spawner_fields[] = {
    {"creature", GRUE_FIELD_NAME, AT(creature), "What they are.", .flags = GRUE_REQUIRED,
     .of = "creatures"},
    {"count", GRUE_FIELD_INT, AT(count), "How many there are.", "1", GRUE_UNIT_NONE, 0,
     GRUE_MAX_ACTORS},
    {"area", GRUE_FIELD_RECORD, AT(area), "The box they are spread over; else the whole level.",
     .type = &gr_area_type},
    {"at", GRUE_FIELD_POINT, AT(at), "In place of `area`, a point that they gather round."},
    {"facing", GRUE_FIELD_VALUE, AT(facing), "Which way they face; else each picks a way.",
     .of = "angle"},
    {"player", GRUE_FIELD_BOOL, AT(player), "They are players."},
    {"brain", GRUE_FIELD_NAME, AT(brain), "A brain in place of their creature's, even for players.",
     .of = "brains"},
    {"faction", GRUE_FIELD_NAME, AT(faction), "A faction in place of their creature's.",
     .of = "factions"},
    {"route", GRUE_FIELD_NAME, AT(route), "The route that they patrol.", .of = "routes"},
    {"group", GRUE_FIELD_NAME, AT(group), "The group that they belong to.", .of = "groups"},
    RESPAWN_FIELD(AT(back)),
    RETURN_FIELDS(AT(back)),
};
#undef AT
static const grue_type spawner_type = {GR_TYPE("spawn", gr_spawner, spawner_fields), "creature",
                                       check_spawner};

static const grue_field list_fields[] = {
    {"spawns", GRUE_FIELD_RECORD, offsetof(gr_spawn_list, spawns),
     "Unnamed actors that the level starts with, placed on free floor.", .flags = GRUE_LIST,
     .type = &spawner_type},
};
const grue_type gr_spawn_list_type = {GR_TYPE("spawns", gr_spawn_list, list_fields)};

/* ---- Checks that span sections ---- */

static uint64_t hash_point(uint64_t hash, grue_vec3 point) {
    hash = grue_hash_word(hash, (uint64_t)(int64_t)(point.x * 1000.0));
    return grue_hash_word(hash, (uint64_t)(int64_t)(point.y * 1000.0));
}

static uint64_t describe_spawner(const grue_pack *pack, const gr_spawner *spawner) {
    const char *name = grue_pack_name(pack, "creatures", spawner->creature);
    uint64_t key = grue_hash_bytes(spawner->player, name, strlen(name));
    return hash_point(hash_point(hash_point(key, spawner->at), spawner->area.from),
                      spawner->area.to);
}

/* A key comes from what and where; entries alike in both are told apart by their order. */
static void give_keys(grue_loader *loader, gr_spawn_list *list, gr_spawner *spawners) {
    uint32_t size = 4;
    while (size < (uint32_t)list->spawns.count * 2) size *= 2;
    int32_t *by_key = grue_loader_alloc(loader, size * sizeof *by_key);
    uint32_t *twins = grue_loader_alloc(loader, size * sizeof *twins);
    if (!by_key || !twins) return;
    for (int32_t i = 0; i < list->spawns.count; i++) {
        uint64_t key = describe_spawner(grue_loader_pack(loader), &spawners[i]);
        uint32_t at = (uint32_t)key & (size - 1);
        while (by_key[at]) {
            bool taken = spawners[by_key[at] - 1].key == key;
            if (taken) key = grue_hash_word(key, ++twins[at]);
            at = (taken ? (uint32_t)key : at + 1) & (size - 1);
        }
        spawners[i].key = key;
        by_key[at] = i + 1;
    }
    list->by_key = by_key;
    list->mask = size - 1;
}

/* Without a level there are no bounds, so they get a square round the origin with room to spare. */
static grue_area whole_level(const grue_level *level, int32_t count, double radius) {
    float half = (float)(ceil(sqrt(count)) * gr_max(1, 2 * radius));
    if (level->width == 0) return (grue_area){NULL, {-half, -half, 0}, {half, half, 0}};
    return (grue_area){
        .to = {(float)(level->width * level->cell), (float)(level->height * level->cell), 0}};
}

static void check_floor(grue_loader *loader, gr_spawner *spawner) {
    const grue_pack *pack = grue_loader_pack(loader);
    const grue_level *level = grue_pack_level(pack);
    double radius = grue_pack_creature(pack, spawner->creature)->radius;
    const char *name = grue_pack_name(pack, "creatures", spawner->creature);
    const grue_node *area = spawner->area.source, *entry = spawner->back.source;
    if (!area) spawner->area = whole_level(level, spawner->count, radius);
    if (spawner->count == 0) return;
    if (spawner->has_at && !gr_point_has_floor(level, spawner->at, radius))
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, grue_node_get(entry, "at"), "no-floor",
                           "there is no floor near this point where a `%s` can stand", name);
    if (!spawner->has_at && !gr_area_has_floor(level, &spawner->area, radius))
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, area ? area : entry, "no-floor",
                           "%s has no floor where a `%s` can stand",
                           area ? "this area" : "the level", name);
}

static void check_brain(grue_loader *loader, const gr_spawner *spawner) {
    const grue_pack *pack = grue_loader_pack(loader);
    const gr_brain *brains = grue_pack_part(pack, "brains", &gr_brain_type);
    if (spawner->brain != GRUE_NONE && !brains[spawner->brain].whole)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR,
                           grue_node_get(spawner->back.source, "brain"), "bad-value",
                           "`%s` is only a trait, and cannot run a creature by itself",
                           grue_pack_name(pack, "brains", spawner->brain));
}

static void check_agreement(grue_loader *loader, const gr_return_def *own, grue_id creature) {
    const gr_mortal_def *mortals =
        grue_pack_part(grue_loader_pack(loader), "creatures", &gr_mortal_type);
    grue_value respawns = own->respawns.type ? own->respawns : mortals[creature].back.respawns;
    if (own->timed && respawns.type && respawns.number == 0)
        grue_loader_report(loader, GRUE_SEVERITY_WARNING, grue_node_get(own->source, "respawn"),
                           "conflict",
                           "it is marked `respawns: false`, so this applies only if it vanishes");
}

static void check_spawns(grue_loader *loader) {
    const grue_pack *pack = grue_loader_pack(loader);
    gr_sections sections = gr_sections_of(pack);
    gr_spawn_list *list = grue_loader_part(loader, "", &gr_spawn_list_type);
    gr_spawner *spawners = (gr_spawner *)list->spawns.items;
    const gr_return_def *named = grue_pack_part(pack, "actors", &gr_returning_actor_type);
    for (grue_id id = 0; id < sections.placement_count; id++)
        check_agreement(loader, &named[id], sections.placements[id].creature);
    give_keys(loader, list, spawners);
    int64_t total = sections.placement_count;
    for (int32_t i = 0; i < list->spawns.count; i++) {
        total += spawners[i].count;
        if (total > GRUE_MAX_ACTORS) {
            grue_loader_report(loader, GRUE_SEVERITY_ERROR, spawners[i].back.source, "limit",
                               "this takes the world past its limit of a million actors");
            return;
        }
        check_floor(loader, &spawners[i]);
        check_brain(loader, &spawners[i]);
        check_agreement(loader, &spawners[i].back, spawners[i].creature);
    }
}

static const grue_field scavenger_fields[] = {
    {"scavenges", GRUE_FIELD_NAME, 0,
     "If anyone has this brain, the dead leave this kind of mark unless their `leaves` differs.",
     .flags = GRUE_DECLARES, .of = "mark_kinds"}};
static const grue_type scavenger_type = {GR_TYPE("brain", grue_id, scavenger_fields)};

/* Content without scavengers pays nothing for marks that nobody would take. */
static void settle_leavings(grue_loader *loader) {
    const grue_pack *pack = grue_loader_pack(loader);
    gr_sections all = gr_sections_of(pack);
    const grue_id *sought = grue_loader_part(loader, "brains", &scavenger_type);
    grue_id kind = GRUE_NONE;
    for (grue_id id = 0; kind == GRUE_NONE && id < all.creature_count + all.placement_count; id++) {
        grue_id brain = id < all.creature_count ? all.creatures[id].brain
                                                : all.placements[id - all.creature_count].brain;
        if (brain != GRUE_NONE) kind = sought[brain];
    }
    gr_mortal_def *mortals = grue_loader_part(loader, "creatures", &gr_mortal_type);
    for (grue_id id = 0; id < all.creature_count; id++) {
        const char *written = grue_node_text(grue_node_get(all.creatures[id].source, "leaves"));
        if (!written) mortals[id].leaves = kind;
        if (written && strcmp(written, "none") == 0) mortals[id].leaves = GRUE_NONE;
    }
}

grue_status gr_spawn_fields_describe(grue_schema *schema) {
    static const grue_kind classes = {"classes", "class", "What regions count creatures as."};
    grue_status status = grue_schema_add_kind(schema, &classes);
    if (!status) status = grue_schema_add_fields(schema, "", &gr_spawn_list_type);
    if (!status) status = grue_schema_add_fields(schema, "creatures", &gr_mortal_type);
    if (!status) status = grue_schema_add_fields(schema, "actors", &gr_returning_actor_type);
    if (!status) status = grue_schema_add_fields(schema, "brains", &scavenger_type);
    if (!status) status = grue_schema_add_check(schema, settle_leavings);
    return status ? status : grue_schema_add_check(schema, check_spawns);
}
