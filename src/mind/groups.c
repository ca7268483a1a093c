#include "mind/modules.h"

const gr_module gr_groups_module = {0};
