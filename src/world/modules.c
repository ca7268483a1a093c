#include "world/modules.h"

#include "director/modules.h"
#include "mind/actions.h"
#include "mind/modules.h"
#include "mind/orders.h"
#include "mind/switches.h"
#include "mind/walk.h"
#include "space/ask.h"
#include "space/motion.h"
#include "state/marks.h"
#include "state/nearby.h"
#include "state/relations.h"
#include "state/variables.h"

static const gr_module *const modules[GR_MODULE_COUNT] = {
    [GR_MODULE_ACTORS] = &gr_actors_module,       [GR_MODULE_RELATIONS] = &gr_relations_module,
    [GR_MODULE_VARIABLES] = &gr_variables_module, [GR_MODULE_MARKS] = &gr_marks_module,
    [GR_MODULE_NEARBY] = &gr_nearby_module,       [GR_MODULE_SPACE] = &gr_space_module,
    [GR_MODULE_STIMULI] = &gr_stimuli_module,     [GR_MODULE_SENSES] = &gr_senses_module,
    [GR_MODULE_ACTIONS] = &gr_actions_module,     [GR_MODULE_MIND] = &gr_mind_module,
    [GR_MODULE_SWITCHES] = &gr_switches_module,   [GR_MODULE_ORDERS] = &gr_orders_module,
    [GR_MODULE_WALKING] = &gr_walking_module,     [GR_MODULE_WHEEL] = &gr_wheel_module,
    [GR_MODULE_GROUPS] = &gr_groups_module,       [GR_MODULE_SKILLS] = &gr_skills_module,
    [GR_MODULE_THREAT] = &gr_threat_module,       [GR_MODULE_LOOT] = &gr_loot_module,
    [GR_MODULE_TOUCH] = &gr_touch_module,         [GR_MODULE_BEST] = &gr_best_module,
    [GR_MODULE_TURNS] = &gr_turns_module,         [GR_MODULE_BARKS] = &gr_barks_module,
    [GR_MODULE_SCHEDULES] = &gr_schedules_module, [GR_MODULE_SPAWNS] = &gr_spawns_module,
    [GR_MODULE_REGIONS] = &gr_regions_module,     [GR_MODULE_DETAIL] = &gr_detail_module,
    [GR_MODULE_MOTION] = &gr_motion_module,       [GR_MODULE_PLAYERS] = &gr_players_module,
    [GR_MODULE_ROLES] = &gr_roles_module,
};

const gr_module *gr_module_at(gr_module_id id) { return modules[id]; }

/* In the order of GRUE_EVENT_. */
static const grue_kind events = GR_EVENTS_KIND(
    "spawned|died|damaged|disabled|recovered|glimpsed|spotted|lost|gone|found|told|heard|smelled|"
    "done|failed|used|targeted|target_acts|ally_hurt|ally_died");

grue_status grue_schema_create(const grue_allocator *allocator, grue_schema **schema) {
    if (!schema) return GRUE_ERROR_ARGUMENT;
    grue_status status = gr_schema_create(allocator, schema);
    if (status) return status;
    status = gr_language_describe(*schema, &events);
    if (!status) status = gr_sections_describe(*schema);
    for (int32_t i = 0; !status && i < GR_MODULE_COUNT; i++)
        if (gr_module_at(i)->describe) status = gr_module_at(i)->describe(*schema);
    if (status) {
        grue_schema_destroy(*schema);
        *schema = NULL;
    }
    return status;
}
