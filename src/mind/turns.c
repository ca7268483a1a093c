#include "mind/modules.h"

const gr_module gr_turns_module = {0};
