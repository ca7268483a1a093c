#include "director/modules.h"

const gr_module gr_regions_module = {0};
