/* A bit for each slot, clear only where a loop is known to have nothing to do. It is a cache: a
 * slot that it does not cover yet counts as set, so emptying it is always safe. Lanes share no
 * word. */
#ifndef GR_ROLL_H
#define GR_ROLL_H

#include "base/bits.h"
#include "state/world.h"

typedef struct gr_roll {
    gr_array words;
} gr_roll;

/* From a lane alone. */
static inline void gr_roll_cover(gr_roll *roll, gr_lane *lane) {
    int32_t count = (int32_t)(lane->world->slots + 63) / 64;
    if (count <= roll->words.count) return;
    if (!gr_array_reserve(gr_allocator(lane->world), &roll->words, sizeof(uint64_t), count)) {
        lane->failed = true;
        return;
    }
    while (roll->words.count < count)
        *GR_AT(&roll->words, uint64_t, roll->words.count++) = UINT64_MAX;
}

static inline bool gr_roll_covers(const gr_roll *roll, uint32_t slot) {
    return slot / 64 < (uint32_t)roll->words.count;
}

static inline void gr_roll_add(gr_roll *roll, uint32_t slot) {
    if (gr_roll_covers(roll, slot))
        *GR_AT(&roll->words, uint64_t, slot / 64) |= UINT64_C(1) << slot % 64;
}

static inline void gr_roll_drop(gr_roll *roll, uint32_t slot) {
    if (gr_roll_covers(roll, slot))
        *GR_AT(&roll->words, uint64_t, slot / 64) &= ~(UINT64_C(1) << slot % 64);
}

/* The first that is set from `slot` on; `end` or beyond if there is none before that. */
static inline uint32_t gr_roll_next(const gr_roll *roll, uint32_t slot, uint32_t end) {
    for (; slot < end && gr_roll_covers(roll, slot); slot = (slot | 63) + 1) {
        uint64_t bits = *GR_AT(&roll->words, uint64_t, slot / 64) >> slot % 64;
        if (bits) return slot + (uint32_t)gr_lowest_bit(bits);
    }
    return slot;
}

#define GR_EACH_ON_ROLL(roll, lane, slot)                                                          \
    for (uint32_t slot = (lane)->first;                                                            \
         ((slot) = gr_roll_next(roll, slot, (lane)->end)) < (lane)->end; (slot)++)

#endif
