#include "director/modules.h"

const gr_module gr_spawns_module = {0};
