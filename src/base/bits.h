/* Finding bits. The word must not be zero. */
#ifndef GR_BITS_H
#define GR_BITS_H

#include <stdint.h>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#endif

static inline int32_t gr_lowest_bit(uint64_t word) {
#if defined(_MSC_VER) && !defined(__clang__)
    unsigned long index;
    _BitScanForward64(&index, word);
    return (int32_t)index;
#else
    return __builtin_ctzll(word);
#endif
}

static inline int32_t gr_highest_bit(uint64_t word) {
#if defined(_MSC_VER) && !defined(__clang__)
    unsigned long index;
    _BitScanReverse64(&index, word);
    return (int32_t)index;
#else
    return 63 - __builtin_clzll(word);
#endif
}

#endif
