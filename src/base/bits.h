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

/* The lowest bit of each of eight bytes, gathered by one multiplication. */
static inline uint64_t gr_low_bits(uint64_t eight) {
    return (eight & UINT64_C(0x0101010101010101)) * UINT64_C(0x0102040810204080) >> 56;
}

/* 64 bytes that are each 0 or 1, as bits. */
static inline uint64_t gr_bits_of(const uint8_t flags[64]) {
    uint64_t bits = 0;
    for (int32_t first = 0; first < 64; first += 8) {
        const uint8_t *at = flags + first;
        uint64_t eight = at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 |
                         (uint64_t)at[3] << 24 | (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 |
                         (uint64_t)at[6] << 48 | (uint64_t)at[7] << 56;
        bits |= gr_low_bits(eight) << first;
    }
    return bits;
}

#endif
