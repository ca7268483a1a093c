#include "mind/modules.h"

const gr_module gr_threat_module = {0};
