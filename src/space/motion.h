/* Walking and turning: follows paths, avoids others, and issues move, face and open intents. */
#ifndef GR_MOTION_H
#define GR_MOTION_H

#include "state/lane.h"

extern const gr_module gr_motion_module;

/* Turns to an angle, and holds it even while walking, until released. */
void gr_face(gr_lane *lane, uint32_t slot, float degrees);
/* From now on it faces the way it walks. */
void gr_face_release(gr_lane *lane, uint32_t slot);
void gr_move_stop(gr_lane *lane, uint32_t slot);
/* GRUE_LOCK_ bits, set by the action in progress. A locked walk waits and then goes on. */
void gr_motion_lock(gr_lane *lane, uint32_t slot, uint32_t locks);

#endif
