#include "mind/modules.h"

const gr_module gr_best_module = {0};
