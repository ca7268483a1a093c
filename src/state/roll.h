/* A bit for each slot, clear only where a loop is known to have nothing to do. It is a cache: a
 * slot that it does not cover yet counts as set, so emptying it is always safe. Lanes share no
 * word. */
#ifndef GR_ROLL_H
#define GR_ROLL_H

#include "base/bits.h"
#include "base/memory.h"

typedef struct gr_roll {
    gr_array words;
} gr_roll;

/* Only while one lane runs alone. False if memory ran out. */
static inline bool gr_roll_grow(gr_roll *roll, const grue_allocator *memory, uint32_t slots) {
    int32_t count = (int32_t)(slots + 63) / 64;
    if (count <= roll->words.count) return true;
    if (!gr_array_reserve(memory, &roll->words, sizeof(uint64_t), count)) return false;
    while (roll->words.count < count)
        *GR_AT(&roll->words, uint64_t, roll->words.count++) = UINT64_MAX;
    return true;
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

/* Lists those that are set from `first`, a multiple of 64, to before `end`. It must cover them. */
static inline int32_t gr_roll_list(const gr_roll *roll, uint32_t first, uint32_t end,
                                   uint32_t *slots) {
    int32_t count = 0;
    for (; first < end; first += 64) {
        uint64_t bits = *GR_AT(&roll->words, uint64_t, first / 64);
        if (end - first < 64) bits &= ~(UINT64_MAX << (end - first));
        for (; bits; bits &= bits - 1) slots[count++] = first + (uint32_t)gr_lowest_bit(bits);
    }
    return count;
}

#define GR_EACH_ON_ROLL(roll, lane, slot)                                                          \
    for (uint32_t slot = (lane)->first;                                                            \
         ((slot) = gr_roll_next(roll, slot, (lane)->end)) < (lane)->end; (slot)++)

#endif
