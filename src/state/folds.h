/* Folds the empty stretches out of both axes, so that buckets stay small when a few bodies are
 * parked far away, or towns lie far apart. Order is kept, so a box still folds to a box. */
#ifndef GR_FOLDS_H
#define GR_FOLDS_H

#include "state/boxes.h"

enum { GR_STRIPS = 512 };

/* What is left of one of an axis's equal strips: from its first point to its last. */
typedef struct gr_strip {
    float first, last;
    float folded; /* where `first` comes to lie */
} gr_strip;

typedef struct gr_fold {
    float start, per_metre;
    gr_strip strips[GR_STRIPS];
} gr_fold;

typedef struct gr_folds {
    gr_fold x, y;
} gr_folds;

/* Which of `count` equal parts holds an offset; the first and last hold all that lies beyond. */
static inline int32_t gr_part_along(float offset, float per_metre, int32_t count) {
    float part = offset * per_metre, last = (float)(count - 1);
    part = part > 0 ? part : 0;
    return (int32_t)(part < last ? part : last);
}

static inline int32_t gr_strip_of(const gr_fold *fold, float at) {
    return gr_part_along(at - fold->start, fold->per_metre, GR_STRIPS);
}

static inline float gr_folded(const gr_fold *fold, float at) {
    const gr_strip *strip = &fold->strips[gr_strip_of(fold, at)];
    at = at < strip->last ? at : strip->last;
    return strip->folded + (at > strip->first ? at - strip->first : 0);
}

static inline gr_box gr_folded_box(const gr_folds *folds, gr_box box) {
    return (gr_box){gr_folded(&folds->x, box.left), gr_folded(&folds->y, box.top),
                    gr_folded(&folds->x, box.right), gr_folded(&folds->y, box.bottom)};
}

/* Begin with the box round all the points, note each, and end. `gap` is left between strips. */
void gr_folds_begin(gr_folds *folds, gr_box all);
void gr_folds_note(gr_folds *folds, float x, float y);
void gr_folds_end(gr_folds *folds, float gap);

#endif
