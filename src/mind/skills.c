#include "mind/modules.h"

const gr_module gr_skills_module = {0};
