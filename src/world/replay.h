/* A replay's state, shared by the half that checks frames and the half that plays their records. */
#ifndef GR_REPLAY_H
#define GR_REPLAY_H

#include "world/calls.h"

typedef struct gr_answered {
    uint64_t ticket;
    grue_answer answer;
} gr_answered;

struct grue_replay {
    grue_replay_def def;
    grue_replay_info info;
    grue_status status;
    char problem[1200], made_by[32];

    grue_buffer raw;     /* fed, but not yet a whole frame */
    grue_buffer records; /* of the frames that were sound */
    size_t played;       /* within `records`; and the end of the last whole step there: */
    size_t ready;
    uint64_t sum;
    int64_t offset; /* of `raw` in the recording */
    bool closed;
    char damage[120]; /* what lies after `records`, if it is not just more to come */

    gr_in in;
    gr_pile pile; /* what one call's arguments and answers point at */
    uint64_t settings;
    const gr_call_def *calls[GR_MAX_CALLS];
    int32_t call_count;
    bool has_head, begun;
    grue_pack *pack, *next_pack;
    grue_diagnostics *diagnostics;
    grue_world *world;
    gr_array answers;   /* gr_answered */
    gr_array estimates; /* gr_estimated */
    int32_t answers_given, estimates_given;
};

/* Returns false. Only the first counts. */
bool gr_replay_fail(grue_replay *replay, grue_status status, const char *format, ...);

/* replay_content.c: each reads the record of its name. */
void gr_replay_content(grue_replay *replay);
void gr_replay_state(grue_replay *replay);

#endif
