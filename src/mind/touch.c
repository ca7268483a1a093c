#include "mind/modules.h"

const gr_module gr_touch_module = {0};
