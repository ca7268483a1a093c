#include "director/modules.h"

const gr_module gr_detail_module = {0};
