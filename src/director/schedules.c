#include "director/modules.h"

const gr_module gr_schedules_module = {0};
