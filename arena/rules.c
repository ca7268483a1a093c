/* The fields that the arena adds to creatures, actors, actions and effects. */
#include "rules.h"

#include "measures.h"

#define DISTANCE .unit = GRUE_UNIT_DISTANCE, .min = 0, .max = 1e5
#define SPAN .unit = GRUE_UNIT_TIME, .min = 0, .max = GR_LONGEST
#define SHARE .unit = GRUE_UNIT_SHARE, .min = 0, .max = 1
#define ARC .unit = GRUE_UNIT_ANGLE, .min = 0, .max = 360
#define POINTS .min = 0, .max = 1e15

static const grue_field guard_fields[] = {
    {FIELD(gr_guard, absorbs, NUMBER), "The share of damage that a block stops.", "100%", SHARE},
    {FIELD(gr_guard, arc, NUMBER), "The whole angle that a block or parry covers.", "180deg", ARC},
    {FIELD(gr_guard, cost, NUMBER), "Stamina lost for each point of damage blocked.", "1", POINTS},
    {FIELD(gr_guard, repels, BOOL), "A blow that bounces off it staggers the attacker."},
};
static const grue_type guard_type = {TYPE("guard", gr_guard, guard_fields)};

#define F(member, kind) FIELD(gr_creature_rules, member, kind)
static const grue_field creature_fields[] = {
    {F(stance, NAME), "The stance that it starts in.", "normal", .of = "stances"},
    {F(stamina, NUMBER), "What actions and blocked blows are paid from.", "100", POINTS},
    {F(stamina_recovery, NUMBER), "Stamina regained each second between actions.", "25", POINTS},
    {F(poise, NUMBER), "The poise damage at which it staggers.", "0", POINTS},
    {F(poise_recovery, TIME), "How long without a blow until its poise is whole.", "5s", SPAN},
    {F(stagger, TIME), "How long a stagger keeps it from moving and acting.", "1s", SPAN},
    {F(initiative, NUMBER), "In turns, the highest goes first.", "0"},
    {F(guard, RECORD), "How well it blocks.", .type = &guard_type},
    {F(weapons, NAME), "The weapon sets that it carries. It starts with the first.",
     .flags = GRUE_LIST | GRUE_DECLARES, .of = "weapons"},
    {F(resists, NUMBER), "The build-up that each effect needs, in place of its `threshold`.",
     POINTS, .flags = GRUE_MAP, .keys = "effects"},
};
#undef F
const grue_type gr_creature_rules_type = {TYPE("creature", gr_creature_rules, creature_fields)};

static const grue_field placement_fields[] = {
    {FIELD(gr_placement_rules, stance, NAME),
     "The stance that it starts in, if not its creature's.", .of = "stances"},
    {FIELD(gr_placement_rules, initiative, VALUE), "In place of its creature's.", .of = "number"},
};
const grue_type gr_placement_rules_type = {TYPE("actor", gr_placement_rules, placement_fields)};

static void check_cloud(grue_loader *loader, void *record, const grue_node *node) {
    const gr_cloud_rules *cloud = record;
    if (grue_node_count(node) == 0) return;
    if (cloud->radius == 0 || (!cloud->opaque && cloud->applies == GRUE_NONE))
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, node, "no-effect",
                           "a cloud needs a `radius`, and `opaque` or `applies`");
}

#define F(member, kind) FIELD(gr_cloud_rules, member, kind)
static const grue_field cloud_fields[] = {
    {F(radius, NUMBER), "How far it spreads.", DISTANCE},
    {F(lasts, TIME), "How long it hangs there.", "10s", SPAN},
    {F(opaque, BOOL), "It blocks sight."},
    {F(applies, NAME), "The effect that it gives, once, to each body inside.", .of = "effects"},
};
#undef F
static const grue_type cloud_type = {TYPE("cloud", gr_cloud_rules, cloud_fields),
                                     .check = check_cloud};

#define F(member, kind) FIELD(gr_action_rules, member, kind)
static const grue_field action_fields[] = {
    {F(damage, ROLL), "Hit points that each hit takes.", POINTS},
    {F(hits, INT), "How many times it hits, each rolled by itself.", "1", .min = 1, .max = 1000},
    {F(chance, NUMBER), "The chance of each hit on someone else.", "100%", SHARE},
    {F(heal, ROLL), "Hit points restored to its aim, or to its user if it hits an enemy.", POINTS},
    {F(reach, NUMBER), "How far it hits or flies, if not its `range`.", DISTANCE},
    {F(arc, NUMBER), "It hits every enemy in this whole angle. Without it: its aim, if in front.",
     ARC},
    {F(area, NUMBER), "It hits everyone within this distance of where it lands.", DISTANCE},
    {F(friendly_fire, BOOL), "Its area harms those who are not its user's enemies.", "true"},
    {F(dash, NUMBER), "How far it carries its user. Negative goes back.",
     .unit = GRUE_UNIT_DISTANCE, .min = -1000, .max = 1000},
    {F(dash_angle, NUMBER), "Turns the dash aside: 90deg is a sidestep.", .unit = GRUE_UNIT_ANGLE,
     .min = -180, .max = 180},
    {F(projectile, NUMBER), "It lets fly something at this speed.", .unit = GRUE_UNIT_SPEED,
     .min = 0, .max = 1e4},
    {F(noise, NUMBER), "The radius of the sound made where it lands.", DISTANCE},
    {F(sound, NAME), "What that noise sounds like.", .flags = GRUE_DECLARES, .of = "sounds"},
    {F(cloud, RECORD), "Smoke or gas released where it lands.", .type = &cloud_type},
    {F(leaves, NAME), "The kind of mark left where it lands.", .flags = GRUE_DECLARES,
     .of = "mark_kinds"},
    {F(spreads, NAME), "The surface that it lays over its `area`, or on the cell where it lands.",
     .of = "surfaces"},
    {F(applies, NAME), "Effects given to those it hits.", .flags = GRUE_LIST, .of = "effects"},
    {F(cures, NAME), "Effects taken off those it hits.", .flags = GRUE_LIST, .of = "effects"},
    {F(buildup, NUMBER), "What each hit adds to the gauge of each effect.", POINTS,
     .flags = GRUE_MAP, .keys = "effects"},
    {F(stamina, NUMBER), "Stamina paid as it starts. With less, it is refused.", POINTS},
    {F(poise, NUMBER), "Poise damage from each hit.", POINTS},
    {F(follow_up, TIME), "This long after it lands, the next action may cut it short.", SPAN},
    {F(blocks, BOOL), "Its user blocks from the end of the wind-up until it is over."},
    {F(parries, TIME), "How long its user parries, from the end of the wind-up.", SPAN},
    {F(catches, TIME),
     "How long its user throws back a projectile with an `area`, from the end of the wind-up.",
     SPAN},
    {F(dodges, TIME), "How long nothing can hit its user, from the end of the wind-up.", SPAN},
    {F(weapon, NAME), "The weapon set that it needs in hand.", .of = "weapons"},
};
#undef F
const grue_type gr_action_rules_type = {TYPE("action", gr_action_rules, action_fields)};

#define F(member, kind) FIELD(gr_effect_rules, member, kind)
static const grue_field effect_fields[] = {
    {F(lasts, TIME), "How long it lasts. Without it: until it is cured.", SPAN,
     .flags = GRUE_ABOVE_MIN},
    {F(damage, ROLL), "Hit points that it takes each time.", POINTS},
    {F(heal, ROLL), "Hit points that it restores each time.", POINTS},
    {F(every, TIME), "How often it hurts or heals. Without it: once a round.",
     .unit = GRUE_UNIT_TIME, .min = 0.001, .max = GR_LONGEST},
    {F(ends_on_damage, BOOL), "Any damage but its own ends it."},
    {F(threshold, NUMBER), "The build-up at which it takes hold.", "100", POINTS},
    {F(decay, NUMBER), "The build-up that is lost each second.", "5", POINTS},
};
#undef F
const grue_type gr_effect_rules_type = {TYPE("effect", gr_effect_rules, effect_fields)};

#define F(member, kind) FIELD(gr_surface_rules, member, kind)
static const grue_field surface_fields[] = {
    {F(damage, ROLL), "Hit points that it takes from everyone on the patch as it reacts.", POINTS},
    {F(applies, NAME), "Effects that it gives them.", .flags = GRUE_LIST, .of = "effects"},
    {F(becomes, NAME), "What is left once it has reacted. Without it: bare floor.",
     .of = "surfaces"},
    {F(hazard, ROLL), "Hit points that it takes for each cell of it that is stepped onto.", POINTS},
};
#undef F
const grue_type gr_surface_rules_type = {TYPE("surface", gr_surface_rules, surface_fields)};

#define F(member, kind) FIELD(gr_stance, member, kind)
static const grue_field stance_fields[] = {
    {NULL, GRUE_FIELD_SOURCE, offsetof(gr_stance, source)},
    {F(speed, NUMBER), "The share of its pace at which a body moves.", .unit = GRUE_UNIT_SHARE,
     .min = 0, .max = 1, .flags = GRUE_ABOVE_MIN},
    {F(crouch, NUMBER), "The share of its height that it ducks.", SHARE},
    {F(footsteps, NUMBER), "How far its steps are heard on an ordinary floor.", DISTANCE},
};
#undef F
const grue_type gr_stance_type = {TYPE("stance", gr_stance, stance_fields)};

/* What the stances that always exist are, where content does not say. Others start as the first. */
static const gr_stance usual_stances[] = {
    {.speed = 1, .crouch = 0, .footsteps = 6},
    {.speed = 0.5, .crouch = 0.5, .footsteps = 1},
    {.speed = 0.8, .crouch = 0.1, .footsteps = 4},
};

static void complete_stances(grue_loader *loader, gr_scenario *scenario) {
    int32_t count = grue_pack_count(grue_loader_pack(loader), "stances");
    if (count > UINT16_MAX)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR,
                           grue_node_get(grue_pack_root(grue_loader_pack(loader)), "stances"),
                           "limit", "there can be at most 65,535 stances");
    gr_stance *all = grue_loader_alloc(loader, (size_t)count * sizeof *all);
    if (!all) return;
    for (int32_t i = 0; i < count; i++) all[i] = usual_stances[i < COUNT(usual_stances) ? i : 0];
    for (int32_t i = 0; i < scenario->stances.count; i++) {
        const gr_stance *given = AT(scenario->stances, const gr_stance, i);
        gr_stance *stance = &all[scenario->stances.key_ids[i]];
        if (grue_node_get(given->source, "speed")) stance->speed = given->speed;
        if (grue_node_get(given->source, "crouch")) stance->crouch = given->crouch;
        if (grue_node_get(given->source, "footsteps")) stance->footsteps = given->footsteps;
    }
    scenario->all_stances = all;
}

static void warn_if_idle(grue_loader *loader, const grue_node *entry, const char *key, bool used,
                         const char *reason) {
    const grue_node *node = grue_node_get(entry, key);
    if (node && !used)
        grue_loader_report(loader, GRUE_SEVERITY_WARNING, node, "no-effect", "`%s` does nothing %s",
                           key, reason);
}

static void check_action(grue_loader *loader, const grue_action *action, gr_action_rules *rules) {
    const grue_node *node = action->source;
    rules->follows = grue_node_text(grue_node_get(node, "follow_up")) != NULL;
    warn_if_idle(loader, node, "sound", rules->noise > 0, "without `noise`");
    warn_if_idle(loader, node, "friendly_fire", rules->area > 0, "without `area`");
    warn_if_idle(loader, node, "arc", rules->area == 0 && rules->projectile == 0,
                 "beside `area` or `projectile`");
    warn_if_idle(loader, node, "follow_up", rules->follow_up < action->recover,
                 "unless it is shorter than `recover`");
    warn_if_idle(loader, node, "blocks", !rules->blocks || action->recover > 0,
                 "without `recover`, which is how long the block is held");
}

void gr_arena_check_combat(grue_loader *loader) {
    const grue_pack *pack = grue_loader_pack(loader);
    gr_action_rules *actions = grue_loader_part(loader, "actions", &gr_action_rules_type);
    for (grue_id id = 0, count = grue_pack_count(pack, "actions"); id < count; id++)
        check_action(loader, grue_pack_action(pack, id), &actions[id]);
    complete_stances(loader, grue_loader_part(loader, "", &gr_scenario_type));
}

grue_status grue_arena_register(grue_schema *schema) {
    static const grue_kind newcomers = {"newcomers", "newcomer",
                                        "The names that a script gives to those it spawns.",
                                        GRUE_KIND_OPEN};
    static const struct {
        const char *section;
        const grue_type *type;
    } parts[] = {{"creatures", &gr_creature_rules_type}, {"actors", &gr_placement_rules_type},
                 {"actions", &gr_action_rules_type},     {"effects", &gr_effect_rules_type},
                 {"surfaces", &gr_surface_rules_type},   {"", &gr_scenario_type}};
    grue_status status = grue_schema_add_kind(schema, &newcomers);
    for (int32_t i = 0; i < COUNT(parts) && status == GRUE_OK; i++)
        status = grue_schema_add_fields(schema, parts[i].section, parts[i].type);
    if (status == GRUE_OK) status = gr_arena_add_verbs(schema);
    if (status == GRUE_OK) status = gr_arena_add_measures(schema);
    if (status == GRUE_OK) status = grue_schema_add_check(schema, gr_arena_check_combat);
    if (status == GRUE_OK) status = grue_schema_add_check(schema, gr_arena_check_scenario);
    return status;
}
