#include "mind/modules.h"

const gr_module gr_loot_module = {0};
