/* Between thinks a goal tree is one short run of bytes, a quarter the size of its rows: the count
 * of frames, each frame, then each value. What is zero, or repeats, is left out. The bytes never
 * leave memory; the hash and saves see rows, through the views below. */
#include "mind/think.h"
#include "state/audit.h"

#include <string.h>

/* A frame is its members from `calls` on, with these bits added to `last`, then those times. */
enum { OWN_BEGINNING = 1 << 2, HAS_DEADLINE = 1 << 3, RESULT_BITS = 3 };
enum { CURSOR_AT = offsetof(gr_frame, calls), LAST_AT = offsetof(gr_frame, last) - CURSOR_AT };
enum { CURSOR_BYTES = offsetof(gr_frame, value_count) + 1 - CURSOR_AT };
/* A value is its type with these bits, then those parts. */
enum { TYPE_BITS = 7, HAS_LOW = 1 << 3, HAS_HIGH = 1 << 4, HAS_POINT = 1 << 5, HAS_KIND = 1 << 6 };

enum { WORD = sizeof(uint32_t) };
enum {
    MOST_BYTES =
        1 + GR_MAX_FRAMES * sizeof(gr_frame) + GR_MAX_VALUES * (1 + sizeof(grue_value)) + WORD
};

_Static_assert(GR_MAX_VALUES * sizeof(grue_value) <= GR_MAX_VIEW, "a view holds every value");

static inline uint8_t *put(uint8_t *at, const void *part, size_t size) {
    return (uint8_t *)memcpy(at, part, size) + size;
}

static inline const uint8_t *get(const uint8_t *at, void *part, size_t size) {
    memcpy(part, at, size);
    return at + size;
}

/* ---- Packing ---- */

static inline uint8_t *put_frame(uint8_t *at, const gr_frame *frame, grue_time previous) {
    uint8_t *last = at + LAST_AT;
    at = put(at, (const char *)frame + CURSOR_AT, CURSOR_BYTES);
    if (frame->began != previous) {
        *last |= OWN_BEGINNING;
        at = put(at, &frame->began, sizeof frame->began);
    }
    if (frame->deadline) {
        *last |= HAS_DEADLINE;
        at = put(at, &frame->deadline, sizeof frame->deadline);
    }
    return at;
}

/* A round number has only a high half, and a name only a low one. */
static inline uint8_t *put_value(uint8_t *at, const grue_value *value) {
    uint8_t *head = at++;
    uint32_t parts = value->type <= TYPE_BITS ? value->type : GRUE_VALUE_NONE;
    uint32_t low = (uint32_t)value->mark, high = (uint32_t)(value->mark >> 32);
    bool placed = parts == GRUE_VALUE_POINT || parts == GRUE_VALUE_MARK;
    parts |= (low ? HAS_LOW : 0) | (high ? HAS_HIGH : 0);
    memcpy(at, &low, WORD);
    at += low ? WORD : 0;
    memcpy(at, &high, WORD);
    at += high ? WORD : 0;
    if (placed) {
        parts |= HAS_POINT;
        at = put(at, &value->point, sizeof value->point);
    }
    if (value->kind) {
        parts |= HAS_KIND;
        at = put(at, &value->kind, sizeof value->kind);
    }
    *head = (uint8_t)parts;
    return at;
}

static inline bool pack(gr_table *trees, uint32_t slot, const gr_frame *frames, int32_t frame_count,
                        const grue_value *values, int32_t value_count) {
    uint8_t bytes[MOST_BYTES], *at = bytes;
    if (frame_count) *at++ = (uint8_t)frame_count;
    for (int32_t i = 0; i < frame_count; i++)
        at = put_frame(at, &frames[i], i ? frames[i - 1].began : 0);
    for (int32_t i = 0; i < value_count; i++) at = put_value(at, &values[i]);
    memset(at, 0, WORD);
    return gr_list_assign(trees, slot, bytes, (int32_t)(at - bytes + WORD - 1) / WORD);
}

void gr_store_frames(gr_think *think) {
    gr_table *trees = &gr_minds_of(think->context.world)->trees;
    uint32_t slot = think->context.slot;
    if (pack(trees, slot, think->frames, think->frame_count, think->values, think->value_count))
        return;
    /* Goals that cannot be kept are ended properly, and the state starts its own again. */
    think->context.lane->failed = true;
    gr_drop_top(think);
    gr_table_wipe(trees, slot);
    gr_wake_by(think, 0);
}

bool gr_pack_trees(grue_world *world) {
    gr_minds *minds = gr_minds_of(world);
    GR_EACH_SLOT(world, slot) {
        int32_t frame_count = 0, value_count = 0;
        const gr_frame *frames = gr_list(&minds->frames, slot, &frame_count);
        const grue_value *values = gr_list(&minds->frame_values, slot, &value_count);
        if (!gr_is_a_tree(frames, frame_count, value_count)) return true; /* the check refuses it */
        if (frame_count == 0) continue;
        if (!pack(&minds->trees, slot, frames, frame_count, values, value_count)) return false;
        gr_table_wipe(&minds->frames, slot);
        gr_table_wipe(&minds->frame_values, slot);
    }
    return true;
}

/* ---- Unpacking ---- */

static inline const uint8_t *get_frame(const uint8_t *at, gr_frame *frame, grue_time previous) {
    uint8_t last = at[LAST_AT];
    at = get(at, (char *)frame + CURSOR_AT, CURSOR_BYTES);
    frame->last = last & RESULT_BITS;
    frame->began = previous;
    frame->deadline = 0;
    if (last & OWN_BEGINNING) at = get(at, &frame->began, sizeof frame->began);
    if (last & HAS_DEADLINE) at = get(at, &frame->deadline, sizeof frame->deadline);
    return at;
}

static inline const uint8_t *get_value(const uint8_t *at, grue_value *value) {
    uint32_t parts = *at++, low = 0, high = 0;
    if (parts & HAS_LOW) at = get(at, &low, WORD);
    if (parts & HAS_HIGH) at = get(at, &high, WORD);
    *value = (grue_value){.mark = (uint64_t)high << 32 | low, .type = parts & TYPE_BITS};
    if (parts & HAS_POINT) at = get(at, &value->point, sizeof value->point);
    if (parts & HAS_KIND) at = get(at, &value->kind, sizeof value->kind);
    return at;
}

/* Returns where the frames start. */
static inline const uint8_t *open_tree(const gr_minds *minds, uint32_t slot, int32_t *frame_count) {
    const uint8_t *at = gr_list(&minds->trees, slot, frame_count);
    if (at) *frame_count = *at++;
    return at;
}

void gr_load_frames(gr_think *think) {
    int32_t frame_count = 0, value_count = 0;
    const uint8_t *at = open_tree(think->minds, think->context.slot, &frame_count);
    for (int32_t i = 0; at && i < frame_count; i++) {
        gr_frame *frame = &think->frames[i];
        at = get_frame(at, frame, i ? frame[-1].began : 0);
        bool known = (uint32_t)frame->calls < (uint32_t)think->minds->calls_count;
        think->calls[i] = known ? think->minds->calls[frame->calls] : NULL;
        think->first_value[i] = (uint16_t)value_count;
        value_count += frame->value_count;
    }
    for (int32_t i = 0; i < value_count; i++) at = get_value(at, &think->values[i]);
    think->frame_count = frame_count;
    think->value_count = value_count;
}

int32_t gr_view_frames(const grue_world *world, uint32_t slot, void *rows) {
    gr_frame *frames = rows;
    int32_t count = 0;
    const uint8_t *at = open_tree(gr_minds_of(world), slot, &count);
    for (int32_t i = 0; at && i < count; i++)
        at = get_frame(at, &frames[i], i ? frames[i - 1].began : 0);
    return count;
}

int32_t gr_view_frame_values(const grue_world *world, uint32_t slot, void *rows) {
    int32_t frame_count = 0, count = 0;
    const uint8_t *at = open_tree(gr_minds_of(world), slot, &frame_count);
    for (int32_t i = 0; at && i < frame_count; i++) {
        gr_frame frame;
        at = get_frame(at, &frame, 0);
        count += frame.value_count;
    }
    for (int32_t i = 0; i < count; i++) at = get_value(at, (grue_value *)rows + i);
    return count;
}
