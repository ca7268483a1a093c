#include "mind/think.h"

#include <string.h>

bool gr_is_a_tree(const gr_frame *frames, int32_t count, int32_t value_count) {
    int32_t values = 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t deepest = i ? frames[i - 1].depth + !!(frames[i - 1].flags & GR_BEGUN) : 0;
        if (frames[i].depth > deepest || (i > 0 && frames[i].depth == 0)) return false;
        if (frames[i].value_count > GR_MAX_FRAME_VALUES) return false;
        values += frames[i].value_count;
    }
    return count <= GR_MAX_FRAMES && values <= GR_MAX_VALUES && values == value_count;
}

int32_t gr_parent_frame(const gr_think *think, int32_t frame) {
    int32_t depth = think->frames[frame].depth;
    while (--frame >= 0 && think->frames[frame].depth >= depth) {
    }
    return frame;
}

int32_t gr_frame_end(const gr_think *think, int32_t frame) {
    int32_t end = frame + 1;
    while (end < think->frame_count && think->frames[end].depth > think->frames[frame].depth) end++;
    return end;
}

static void copy_frame(gr_think *think, int32_t to, int32_t from) {
    think->frames[to] = think->frames[from];
    think->calls[to] = think->calls[from];
    think->first_value[to] = think->first_value[from];
}

void gr_open_gap(gr_think *think, int32_t at) {
    for (int32_t i = think->frame_count; i > at; i--) copy_frame(think, i, i - 1);
}

void gr_close_gap(gr_think *think, int32_t at) {
    for (int32_t i = at; i < think->frame_count; i++) copy_frame(think, i, i + 1);
}

void gr_shift_values(gr_think *think, int32_t frame, int32_t by) {
    grue_value *later = gr_values_at(think, frame + 1);
    int32_t count = think->value_count - think->first_value[frame + 1];
    memmove(later + by, later, (size_t)count * sizeof *later);
    for (int32_t i = frame + 1; i < think->frame_count; i++) think->first_value[i] += by;
}

int32_t gr_goal_frame(const gr_think *think, int32_t frame) {
    while (frame >= 0 && !(think->frames[frame].flags & GR_BEGUN &&
                           gr_call_at(think, frame)->kind == GR_CALL_GOAL))
        frame = gr_parent_frame(think, frame);
    return frame;
}

static grue_result start_steps(grue_context *context, grue_value *values) {
    (void)values;
    gr_think *think = gr_think_of(context);
    return gr_queue(think, think->minds->goals[gr_call_at(think, think->at)->id].steps);
}

static grue_result start_value(grue_context *context, grue_value *values) {
    if (values[0].type != GRUE_VALUE_GOAL)
        return grue_goal_fail(context, "no goal was given for it");
    return grue_goal_push_value(context, values, GRUE_QUEUE_BACK)
               ? grue_goal_fail(context, "too many goals at once")
               : GRUE_RUNNING;
}

const grue_verb gr_steps_driver = {"steps()", "Runs a goal's steps.", start_steps};
const grue_verb gr_value_driver = {"run()", "Runs the goal that a setting or parameter holds.",
                                   start_value};
