#include "state/folds.h"

static void begin(gr_fold *fold, float start, float end) {
    fold->start = start;
    fold->per_metre = GR_STRIPS / (end - start + 1);
    for (int32_t i = 0; i < GR_STRIPS; i++) fold->strips[i] = (gr_strip){INFINITY, -INFINITY};
}

void gr_folds_begin(gr_folds *folds, gr_box all) {
    begin(&folds->x, all.left, all.right);
    begin(&folds->y, all.top, all.bottom);
}

static void note(gr_fold *fold, float at) {
    gr_strip *strip = &fold->strips[gr_strip_of(fold, at)];
    strip->first = at < strip->first ? at : strip->first;
    strip->last = at > strip->last ? at : strip->last;
}

void gr_folds_note(gr_folds *folds, float x, float y) {
    note(&folds->x, x);
    note(&folds->y, y);
}

static void end(gr_fold *fold, float gap) {
    float length = 0;
    for (gr_strip *strip = fold->strips; strip < fold->strips + GR_STRIPS; strip++) {
        strip->folded = length;
        if (strip->first <= strip->last) length = length + (strip->last - strip->first) + gap;
    }
}

void gr_folds_end(gr_folds *folds, float gap) {
    end(&folds->x, gap);
    end(&folds->y, gap);
}
