/* The mind's mechanisms that nothing but the list of modules needs to name. */
#ifndef GR_MIND_MODULES_H
#define GR_MIND_MODULES_H

#include "state/world.h"

extern const gr_module gr_wheel_module, gr_roles_module, gr_groups_module, gr_skills_module,
    gr_threat_module;
extern const gr_module gr_best_module, gr_turns_module, gr_barks_module, gr_loot_module,
    gr_touch_module;

#endif
