/* The modules that make up a world. */
#ifndef GR_MODULES_H
#define GR_MODULES_H

#include "state/world.h"

const gr_module *gr_module_at(gr_module_id id);

#endif
