#include "mind/modules.h"

const gr_module gr_barks_module = {0};
