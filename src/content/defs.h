/* The sections that every layer shares. Each layer adds the fields that only it reads. */
#ifndef GR_DEFS_H
#define GR_DEFS_H

#include "content/language.h"
#include "grue/defs.h"

#define GR_TYPE(name, type, fields) name, sizeof(type), fields, GR_COUNT(fields)

typedef struct gr_faction {
    grue_list hostile, allied; /* grue_id */
} gr_faction;

typedef struct gr_mark_def {
    grue_id kind;
    grue_vec3 at;
    double facing;
} gr_mark_def;

/* An entry of `actors`. */
typedef struct gr_placement {
    const grue_node *source;
    grue_id creature, brain, faction, route, group, master;
    grue_vec3 at;
    double facing;
    grue_value hp; /* a number, or none */
    bool player;
} gr_placement;

/* The parts above, found once. */
typedef struct gr_sections {
    const grue_creature *creatures;
    const grue_action *actions;
    const grue_effect *effects;
    const gr_faction *factions;
    const grue_route *routes;
    const gr_mark_def *marks;
    const grue_area *regions;
    const gr_placement *placements;
    int32_t creature_count, action_count, effect_count, faction_count, route_count, mark_count;
    int32_t region_count, placement_count, brain_count, event_count, group_count;
} gr_sections;

/* Kinds: the sections creatures, actions, effects, factions, routes, marks, regions, actors, groups
 * and brains; the vocabularies states, tags, paces, mark_kinds, sounds, lines and emotes. */
grue_status gr_sections_describe(grue_schema *schema);
gr_sections gr_sections_of(const grue_pack *pack);

extern const grue_type gr_area_type; /* grue_area */

/* A point written without a height stands on the floor of its cell. */
grue_vec3 gr_on_the_floor(const grue_pack *pack, grue_vec3 point);

#endif
