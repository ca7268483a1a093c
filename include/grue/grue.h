/* The whole core. The formats, the arena and the addons have headers and libraries of their own.
 * docs/embedding.md has the rules that every call follows. */
#ifndef GRUE_GRUE_H
#define GRUE_GRUE_H

#include "grue/defs.h"
#include "grue/director.h"
#include "grue/draw.h"
#include "grue/goal.h"
#include "grue/life.h"
#include "grue/monsters.h"
#include "grue/motion.h"
#include "grue/replay.h"
#include "grue/save.h"
#include "grue/senses.h"
#include "grue/trace.h"
#include "grue/turns.h"
#include "grue/why.h"
#include "grue/world.h"

#endif
