/* The director's modules: who is in the level, where, and how closely they are simulated. */
#ifndef GR_DIRECTOR_MODULES_H
#define GR_DIRECTOR_MODULES_H

#include "state/world.h"

extern const gr_module gr_players_module, gr_schedules_module, gr_spawns_module, gr_regions_module,
    gr_detail_module;

#endif
