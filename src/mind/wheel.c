#include "mind/modules.h"

const gr_module gr_wheel_module = {0};
