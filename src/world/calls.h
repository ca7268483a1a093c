/* The format of a recording, and the public calls as data.
 *
 * It is "GRUETAPE", the version in 4 bytes, then frames, which are written whole:
 *   the length of its records in 4 bytes, and that length inverted
 *   a byte that is 1 if the frame ends a step, then the records
 *   grue_hash_bytes of that byte and the records, started from the last frame's, in 8 bytes */
#ifndef GR_CALLS_H
#define GR_CALLS_H

#include "grue/replay.h"
#include "grue/turns.h"
#include "world/codec.h"

#include <stdarg.h>

enum { GR_FRAME_HEAD = 8, GR_FRAME_SUM = 8, GR_MAX_ARGS = 4, GR_MAX_CALLS = 256 };

/* What starts each record. */
typedef enum gr_tag {
    GR_TAG_HEAD,     /* Grue's version, the world's settings, and the names of the calls */
    GR_TAG_CONTENT,  /* its fingerprint, path, case, overrides and files */
    GR_TAG_STATE,    /* a save; names are numbered afresh from here */
    GR_TAG_ANSWER,   /* a ticket and its answer, during the call before it */
    GR_TAG_ESTIMATE, /* a question and its estimate, likewise */
    GR_TAG_STEP,     /* whether there is a hash, and the hash */
    GR_TAG_END,      /* the same */
    GR_TAG_CALL      /* and on, in the order named: its arguments, then whether they are valid */
} gr_tag;

enum { GR_TIMED_ACTIONS = 1 << 0, GR_NAVIGATES = 1 << 1, GR_OWN_SPACE = 1 << 2 };

typedef struct gr_arg {
    grue_actor actor;
    grue_vec3 point;
    double number;
    int64_t whole; /* also a bool or an id; for an array, its length */
    const void *data;
    const double *numbers;
} gr_arg;

typedef struct gr_call_def {
    const char *name;
    const char *types;     /* a letter for each argument: see args.c */
    const char *kind;      /* of its names */
    const char *last_kind; /* of the last name, if that differs */
    grue_status (*play)(grue_world *world, const gr_arg *a);
    bool steps;
} gr_call_def;

/* calls.c */
const gr_call_def *gr_call_def_at(int32_t index); /* null past the last */

/* args.c. `put` returns false for arguments that the call refuses, which are then not replayed. */
bool gr_put_args(gr_out *out, const grue_world *world, const gr_call_def *def, va_list given);
void gr_get_args(gr_in *in, gr_pile *pile, const gr_call_def *def, gr_arg args[GR_MAX_ARGS]);
void gr_put_answer(gr_out *out, grue_question_kind kind, const grue_answer *answer);
grue_answer gr_get_answer(gr_in *in, gr_pile *pile);
bool gr_put_record(gr_out *out, const gr_column *columns, int32_t count, const void *record);
void gr_get_record(gr_in *in, const gr_column *columns, int32_t count, void *record);

/* estimates.c */
typedef struct gr_estimated {
    grue_estimate_question question;
    grue_estimate estimate;
} gr_estimated;

void gr_put_estimate(gr_out *out, const gr_estimated *row);
void gr_get_estimate(gr_in *in, gr_estimated *row);
bool gr_same_question(const grue_estimate_question *a, const grue_estimate_question *b);

#endif
