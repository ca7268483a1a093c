#include "content/defs.h"

#include "base/maths.h"

#include <string.h>

enum { MAX_FACTIONS = 1024 };

/* ---- Creatures ---- */

#define AT(member) offsetof(grue_speeds, member)
static const grue_field speed_fields[] = {
    {"sneak", GRUE_FIELD_NUMBER, AT(sneak), "Its slowest pace; half of `walk` if not given.", NULL,
     GRUE_UNIT_SPEED, 0, 100},
    {"walk", GRUE_FIELD_NUMBER, AT(walk), "Its everyday pace; 0 keeps it where it is.", "1.4",
     GRUE_UNIT_SPEED, 0, 100},
    {"run", GRUE_FIELD_NUMBER, AT(run), "Its fastest pace; `walk` if not given.", NULL,
     GRUE_UNIT_SPEED, 0, 100},
};
#undef AT
static const grue_type speed_type = {GR_TYPE("speed", grue_speeds, speed_fields), "walk"};

static void check_creature(grue_loader *loader, void *record, const grue_node *node) {
    (void)loader;
    grue_speeds *speed = &((grue_creature *)record)->speed;
    const grue_node *written = grue_node_get(node, "speed");
    if (!grue_node_get(written, "sneak")) speed->sneak = speed->walk / 2;
    if (!grue_node_get(written, "run")) speed->run = speed->walk;
}

#define AT(member) offsetof(grue_creature, member)
static const grue_field creature_fields[] = {
    {NULL, GRUE_FIELD_SOURCE, AT(source)},
    {"brain", GRUE_FIELD_NAME, AT(brain),
     "The state table that runs it. Without one it only obeys orders.", .of = "brains"},
    {"faction", GRUE_FIELD_NAME, AT(faction), "Whose side it is on.", .of = "factions"},
    {"hp", GRUE_FIELD_NUMBER, AT(hp), "Its hit points when whole.", "100", GRUE_UNIT_NONE, 0, 1e15,
     GRUE_ABOVE_MIN},
    {"radius", GRUE_FIELD_NUMBER, AT(radius), "The radius of its body.", "0.35m",
     GRUE_UNIT_DISTANCE, 0, 32},
    {"height", GRUE_FIELD_NUMBER, AT(height), "Its height when standing.", "1.8m",
     GRUE_UNIT_DISTANCE, 0, 100, GRUE_ABOVE_MIN},
    {"speed", GRUE_FIELD_RECORD, AT(speed), "How fast it moves at each pace.", .type = &speed_type},
    {"turning", GRUE_FIELD_NUMBER, AT(turning), "How fast it turns.", "360", GRUE_UNIT_TURN_RATE, 0,
     1e6, GRUE_ABOVE_MIN},
    {"level", GRUE_FIELD_INT, AT(level), "Its experience level, read as `self.level`.", "1",
     GRUE_UNIT_NONE, 0, 1e9},
    {"title", GRUE_FIELD_TEXT, AT(title), "A name for the game to show."},
};
#undef AT
static const grue_type creature_type = {GR_TYPE("creature", grue_creature, creature_fields), NULL,
                                        check_creature};

/* ---- Actions and effects ---- */

#define AT(member) offsetof(grue_action, member)
static const grue_field action_fields[] = {
    {NULL, GRUE_FIELD_SOURCE, AT(source)},
    {"aim", GRUE_FIELD_FLAGS, AT(aim), "What it can be aimed at.", "enemy",
     .of = "enemy|ally|self|surface|point"},
    {"range", GRUE_FIELD_NUMBER, AT(range), "How far away its aim can be.", "1.5m",
     GRUE_UNIT_DISTANCE, 0, 1e6},
    {"measure", GRUE_FIELD_CHOICE, AT(measure),
     "How range is measured: between centres, between edges, or in cells.", "centres",
     .of = "centres|edges|cells"},
    {"windup", GRUE_FIELD_TIME, AT(windup), "From its start until it lands.", NULL, GRUE_UNIT_TIME,
     0, 86400},
    {"recover", GRUE_FIELD_TIME, AT(recover), "From its landing until it ends.", NULL,
     GRUE_UNIT_TIME, 0, 86400},
    {"cooldown", GRUE_FIELD_TIME, AT(cooldown), "From its end until it can be used again.", NULL,
     GRUE_UNIT_TIME, 0, 1e9},
    {"timeout", GRUE_FIELD_TIME, AT(timeout),
     "How long past its expected end the game's report is waited for.", "3s", GRUE_UNIT_TIME, 0,
     86400, GRUE_ABOVE_MIN},
    {"charges", GRUE_FIELD_INT, AT(charges),
     "How many times it can be used in one life; 0 for no limit.", NULL, GRUE_UNIT_NONE, 0, 1e9},
    {"interruptible", GRUE_FIELD_BOOL, AT(interruptible),
     "Whether it is cancelled when its goal is dropped or its user staggered.", "true"},
    {"locks", GRUE_FIELD_FLAGS, AT(locks), "What its user cannot do until it ends.", "move",
     .of = "move|turn"},
    {"tags", GRUE_FIELD_NAME, AT(tags), "Words that conditions can ask about.",
     .flags = GRUE_LIST | GRUE_DECLARES, .of = "tags"},
    {"requires", GRUE_FIELD_EXPR, AT(condition), "What must hold for it to be used.", .of = "bool"},
    {"then", GRUE_FIELD_CALLS, AT(then), "Instant steps that its user takes as it lands."},
};
#undef AT

static void check_action(grue_loader *loader, void *record, const grue_node *node) {
    const grue_action *action = record;
    if (action->then && !action->then->instant)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, grue_node_get(node, "then"), "not-instant",
                           "`then` can hold only steps that take no time; put the rest in a goal, "
                           "after the `use`");
    if (!action->aim)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, grue_node_get(node, "aim"), "bad-value",
                           "an action needs something to aim at");
}

static const grue_type action_type = {GR_TYPE("action", grue_action, action_fields), NULL,
                                      check_action};

#define AT(member) offsetof(grue_effect, member)
static const grue_field effect_fields[] = {
    {"disables", GRUE_FIELD_BOOL, AT(disables), "Its bearer cannot sense, move or act."},
    {"hides", GRUE_FIELD_BOOL, AT(hides), "Only detectors see its bearer."},
    {"silences", GRUE_FIELD_BOOL, AT(silences), "Its bearer uses no skills."},
    {"speed", GRUE_FIELD_NUMBER, AT(speed), "Multiplies its bearer's speed.", "100%",
     GRUE_UNIT_SHARE, 0, 10},
    {"sight", GRUE_FIELD_NUMBER, AT(sight), "Multiplies how far its bearer sees.", "100%",
     GRUE_UNIT_SHARE, 0, 10},
    {"hearing", GRUE_FIELD_NUMBER, AT(hearing), "Multiplies its bearer's hearing.", "100%",
     GRUE_UNIT_SHARE, 0, 10},
    {"tags", GRUE_FIELD_NAME, AT(tags), "Words that conditions can ask about.",
     .flags = GRUE_LIST | GRUE_DECLARES, .of = "tags"},
};
#undef AT
static const grue_type effect_type = {GR_TYPE("effect", grue_effect, effect_fields)};

/* ---- Factions ---- */

static const grue_field faction_fields[] = {
    {"hostile", GRUE_FIELD_NAME, offsetof(gr_faction, hostile),
     "The factions it counts as enemies.", .flags = GRUE_LIST, .of = "factions"},
    {"allied", GRUE_FIELD_NAME, offsetof(gr_faction, allied),
     "The other factions it counts as its own.", .flags = GRUE_LIST, .of = "factions"},
};

static void check_faction(grue_loader *loader, void *record, const grue_node *node) {
    const gr_faction *faction = record;
    for (int32_t i = 0; i < faction->allied.count; i++)
        if (grue_list_holds(&faction->hostile, ((const grue_id *)faction->allied.items)[i]))
            grue_loader_report(loader, GRUE_SEVERITY_ERROR, grue_node_get(node, "allied"),
                               "conflict",
                               "a faction cannot be both hostile and allied to another");
}

static const grue_type faction_type = {GR_TYPE("faction", gr_faction, faction_fields), NULL,
                                       check_faction};

/* ---- Places ---- */

static void check_point(grue_loader *loader, const grue_node *node, grue_vec3 at) {
    if (gr_max(gr_max(fabsf(at.x), fabsf(at.y)), fabsf(at.z)) > 1e7)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, node, "out-of-range",
                           "a place must be within 10,000 km of the origin");
}

static void check_waypoint(grue_loader *loader, void *record, const grue_node *node) {
    check_point(loader, node, ((const grue_waypoint *)record)->at);
}

#define AT(member) offsetof(grue_waypoint, member)
static const grue_field waypoint_fields[] = {
    {NULL, GRUE_FIELD_SOURCE, AT(source)},
    {"at", GRUE_FIELD_POINT, AT(at), "Where it is.", .flags = GRUE_REQUIRED},
    {"wait", GRUE_FIELD_ROLL, AT(wait), "How long a walker stops here.", NULL, GRUE_UNIT_TIME, 0,
     86400},
    {"facing", GRUE_FIELD_VALUE, AT(facing), "Which way a walker turns here.", .of = "angle"},
};
#undef AT
static const grue_type waypoint_type = {GR_TYPE("waypoint", grue_waypoint, waypoint_fields), "at",
                                        check_waypoint};

static void check_route(grue_loader *loader, void *record, const grue_node *node) {
    if (((const grue_route *)record)->points.count == 0)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, node, "bad-value",
                           "a route needs at least one point");
}

static const grue_field route_fields[] = {
    {"points", GRUE_FIELD_RECORD, offsetof(grue_route, points), "Its waypoints, in order.",
     .flags = GRUE_LIST | GRUE_REQUIRED, .type = &waypoint_type},
    {"mode", GRUE_FIELD_CHOICE, offsetof(grue_route, mode), "What a walker does at its end.",
     "loop", .of = "loop|back_and_forth"},
};
static const grue_type route_type = {GR_TYPE("route", grue_route, route_fields), "points",
                                     check_route};

static void check_mark(grue_loader *loader, void *record, const grue_node *node) {
    check_point(loader, node, ((const gr_mark_def *)record)->at);
}

static const grue_field mark_fields[] = {
    {"kind", GRUE_FIELD_NAME, offsetof(gr_mark_def, kind),
     "What it is: alarm, vent, bed, or any word of your own.", "spot", .flags = GRUE_DECLARES,
     .of = "mark_kinds"},
    {"at", GRUE_FIELD_POINT, offsetof(gr_mark_def, at), "Where it is.", .flags = GRUE_REQUIRED},
    {"facing", GRUE_FIELD_NUMBER, offsetof(gr_mark_def, facing),
     "Which way whoever occupies it turns.", NULL, GRUE_UNIT_ANGLE, -360, 360},
};
static const grue_type mark_type = {GR_TYPE("mark", gr_mark_def, mark_fields), "at", check_mark};

static void order_ends(float *low, float *high) {
    float least = *low < *high ? *low : *high;
    *high = *low < *high ? *high : *low;
    *low = least;
}

static void check_area(grue_loader *loader, void *record, const grue_node *node) {
    grue_area *area = record;
    check_point(loader, node, area->from);
    check_point(loader, node, area->to);
    order_ends(&area->from.x, &area->to.x);
    order_ends(&area->from.y, &area->to.y);
    order_ends(&area->from.z, &area->to.z);
}

static const grue_field area_fields[] = {
    {NULL, GRUE_FIELD_SOURCE, offsetof(grue_area, source)},
    {"from", GRUE_FIELD_POINT, offsetof(grue_area, from), "One corner.", .flags = GRUE_REQUIRED},
    {"to", GRUE_FIELD_POINT, offsetof(grue_area, to),
     "The opposite corner. Heights count only if they differ.", .flags = GRUE_REQUIRED},
};
const grue_type gr_area_type = {GR_TYPE("area", grue_area, area_fields), NULL, check_area};

static const grue_field region_fields[] = {
    {"area", GRUE_FIELD_RECORD, 0, "The box that it covers.", .flags = GRUE_REQUIRED,
     .type = &gr_area_type},
};
static const grue_type region_type = {GR_TYPE("region", grue_area, region_fields)};

/* ---- Actors ---- */

#define AT(member) offsetof(gr_placement, member)
static const grue_field placement_fields[] = {
    {NULL, GRUE_FIELD_SOURCE, AT(source)},
    {"creature", GRUE_FIELD_NAME, AT(creature), "What it is.", .flags = GRUE_REQUIRED,
     .of = "creatures"},
    {"at", GRUE_FIELD_POINT, AT(at), "Where it starts, and its home.", .flags = GRUE_REQUIRED},
    {"facing", GRUE_FIELD_NUMBER, AT(facing), "Which way it faces there.", NULL, GRUE_UNIT_ANGLE,
     -360, 360},
    {"hp", GRUE_FIELD_VALUE, AT(hp), "The hit points it starts with; 0 starts it dead.",
     .of = "number"},
    {"player", GRUE_FIELD_BOOL, AT(player), "It is a player: its creature's brain does not run."},
    {"brain", GRUE_FIELD_NAME, AT(brain), "A brain in place of its creature's.", .of = "brains"},
    {"faction", GRUE_FIELD_NAME, AT(faction), "A faction in place of its creature's.",
     .of = "factions"},
    {"route", GRUE_FIELD_NAME, AT(route), "The route that it patrols.", .of = "routes"},
    {"group", GRUE_FIELD_NAME, AT(group), "The group that it belongs to.", .of = "groups"},
    {"master", GRUE_FIELD_NAME, AT(master), "The actor that it follows.", .of = "actors"},
};
#undef AT

static void check_placement(grue_loader *loader, void *record, const grue_node *node) {
    const gr_placement *placement = record;
    check_point(loader, node, placement->at);
    if (placement->hp.type && !(placement->hp.number >= 0 && isfinite(placement->hp.number)))
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, grue_node_get(node, "hp"), "out-of-range",
                           "`hp` must be 0 or more");
}

static const grue_type placement_type = {GR_TYPE("actor", gr_placement, placement_fields), NULL,
                                         check_placement};

/* The terrain under a point, or null off the level. */
static const grue_terrain *terrain_at(const grue_level *level, grue_vec3 at) {
    double x = floor(at.x / level->cell);
    double y = floor(at.y / level->cell);
    if (!(x >= 0 && y >= 0 && x < level->width && y < level->height)) return NULL;
    return &level->terrains[level->cells[(size_t)y * (size_t)level->width + (size_t)x]];
}

grue_vec3 gr_on_the_floor(const grue_pack *pack, grue_vec3 point) {
    const grue_terrain *terrain = terrain_at(grue_pack_level(pack), point);
    if (terrain && point.z == 0) point.z = (float)terrain->height;
    return point;
}

static void check_footing(grue_loader *loader, const gr_placement *placement, const char *name) {
    const grue_level *level = grue_pack_level(grue_loader_pack(loader));
    const grue_terrain *terrain = terrain_at(level, placement->at);
    const grue_node *at = grue_node_get(placement->source, "at");
    if (strlen(name) > 255)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, placement->source, "limit",
                           "an actor's name can be at most 255 bytes");
    if (level->width > 0 && !terrain)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, at, "off-the-level",
                           "`%s` is outside the level, which is %d by %d cells", name,
                           (int)level->width, (int)level->height);
    if (terrain && (terrain->solid || terrain->pit) && !terrain->door)
        grue_loader_report(loader, GRUE_SEVERITY_WARNING, at, "in-a-wall",
                           "`%s` starts in a cell that cannot be walked on", name);
}

static void check_sections(grue_loader *loader) {
    const grue_pack *pack = grue_loader_pack(loader);
    gr_sections sections = gr_sections_of(pack);
    if (sections.faction_count > MAX_FACTIONS)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR,
                           grue_node_get(grue_pack_root(pack), "factions"), "limit",
                           "there can be at most %d factions", MAX_FACTIONS);
    for (grue_id id = 0; id < sections.placement_count; id++)
        check_footing(loader, &sections.placements[id], grue_pack_name(pack, "actors", id));
}

/* ---- The schema ---- */

enum { PLAIN = GRUE_KIND_SECTION, EXTENDING = GRUE_KIND_SECTION | GRUE_KIND_EXTENDS };

static const struct {
    grue_kind kind;
    const grue_type *type;
} kinds[] = {
    {{"creatures", "creature", "The kinds of creature.", EXTENDING}, &creature_type},
    {{"brains", "brain", "State tables that run creatures.", EXTENDING}, NULL},
    {{"actions", "action", "What creatures can use: attacks, spells, items, animations.",
      EXTENDING},
     &action_type},
    {{"effects", "effect", "Conditions that a body can be under.", EXTENDING}, &effect_type},
    {{"factions", "faction", "Sides, and how they regard each other.", PLAIN}, &faction_type},
    {{"routes", "route", "Paths to patrol.", PLAIN}, &route_type},
    {{"marks", "mark_name", "Named places that creatures look for and claim.", PLAIN}, &mark_type},
    {{"regions", "region", "Named parts of the level.", EXTENDING}, &region_type},
    {{"groups", "group", "Squads, which share variables and take turns to attack.", EXTENDING},
     NULL},
    {{"actors", "placement", "Named actors that the level starts with.", EXTENDING},
     &placement_type},
    {{"states", "state", "The states of all brains."}, NULL},
    {{"tags", "tag", "The tags of actions and effects.", 0, "item|melee|ranged|magic"}, NULL},
    {{"stances", "stance", "Ways of carrying the body.", 0, "normal|stealth|combat"}, NULL},
    {{"weapons", "weapon", "Weapon sets."}, NULL},
    {{"paces", "pace", "How fast to go.", 0, "sneak|walk|run"}, NULL},
    {{"mark_kinds", "mark_kind", "The kinds of mark.", GRUE_KIND_OPEN}, NULL},
    {{"sounds", "sound", "The tags of sounds.", GRUE_KIND_OPEN, "noise|footsteps"}, NULL},
    {{"lines", "line", "Keys of spoken lines, for the game to localise.", GRUE_KIND_OPEN}, NULL},
    {{"emotes", "emote", "Emotes and idle animations.", GRUE_KIND_OPEN}, NULL},
};

grue_status gr_sections_describe(grue_schema *schema) {
    grue_status status = grue_schema_add_check(schema, check_sections);
    if (!status) status = grue_schema_add_check(schema, gr_lint_unused);
    for (int32_t i = 0; !status && i < GR_COUNT(kinds); i++) {
        status = grue_schema_add_kind(schema, &kinds[i].kind);
        if (!status && kinds[i].type)
            status = grue_schema_add_fields(schema, kinds[i].kind.name, kinds[i].type);
    }
    return status;
}

gr_sections gr_sections_of(const grue_pack *pack) {
    return (gr_sections){
        .creatures = grue_pack_part(pack, "creatures", &creature_type),
        .actions = grue_pack_part(pack, "actions", &action_type),
        .effects = grue_pack_part(pack, "effects", &effect_type),
        .factions = grue_pack_part(pack, "factions", &faction_type),
        .routes = grue_pack_part(pack, "routes", &route_type),
        .marks = grue_pack_part(pack, "marks", &mark_type),
        .regions = grue_pack_part(pack, "regions", &region_type),
        .placements = grue_pack_part(pack, "actors", &placement_type),
        .creature_count = grue_pack_count(pack, "creatures"),
        .action_count = grue_pack_count(pack, "actions"),
        .effect_count = grue_pack_count(pack, "effects"),
        .faction_count = grue_pack_count(pack, "factions"),
        .route_count = grue_pack_count(pack, "routes"),
        .mark_count = grue_pack_count(pack, "marks"),
        .region_count = grue_pack_count(pack, "regions"),
        .placement_count = grue_pack_count(pack, "actors"),
        .brain_count = grue_pack_count(pack, "brains"),
        .event_count = grue_pack_count(pack, "events"),
        .group_count = grue_pack_count(pack, "groups"),
    };
}

/* ---- For games ---- */

static const void *entry(const grue_pack *pack, const char *section, const grue_type *type,
                         grue_id id) {
    if (!pack || id < 0 || id >= grue_pack_count(pack, section)) return NULL;
    return (const char *)grue_pack_part(pack, section, type) + (size_t)id * type->size;
}

const grue_creature *grue_pack_creature(const grue_pack *pack, grue_id creature) {
    return entry(pack, "creatures", &creature_type, creature);
}
const grue_action *grue_pack_action(const grue_pack *pack, grue_id action) {
    return entry(pack, "actions", &action_type, action);
}
const grue_effect *grue_pack_effect(const grue_pack *pack, grue_id effect) {
    return entry(pack, "effects", &effect_type, effect);
}
const grue_route *grue_pack_route(const grue_pack *pack, grue_id route) {
    return entry(pack, "routes", &route_type, route);
}
const grue_area *grue_pack_region(const grue_pack *pack, grue_id region) {
    return entry(pack, "regions", &region_type, region);
}

bool grue_area_holds(const grue_area *area, grue_vec3 point) {
    if (!area) return false;
    bool level = area->from.z == area->to.z || (point.z >= area->from.z && point.z <= area->to.z);
    return level && point.x >= area->from.x && point.x <= area->to.x && point.y >= area->from.y &&
           point.y <= area->to.y;
}

bool grue_list_holds(const grue_list *ids, grue_id id) {
    for (int32_t i = 0; ids && i < ids->count; i++)
        if (((const grue_id *)ids->items)[i] == id) return true;
    return false;
}

double grue_pack_distance(const grue_pack *pack, int32_t measure, grue_vec3 from, grue_vec3 to,
                          double both_radii) {
    if (measure == GRUE_BETWEEN_EDGES) return gr_max(gr_distance(from, to) - both_radii, 0);
    if (measure != GRUE_BETWEEN_CELLS) return gr_distance(from, to);
    double cell = pack ? grue_pack_level(pack)->cell : 1;
    return cell * gr_max(fabs(floor(from.x / cell) - floor(to.x / cell)),
                         fabs(floor(from.y / cell) - floor(to.y / cell)));
}
