/* Hashing and random streams, both built on the SplitMix64 finaliser. */
#include "base/maths.h"

#include <string.h>

#define GOLDEN UINT64_C(0x9e3779b97f4a7c15)

static uint64_t mix(uint64_t x) {
    x = (x ^ (x >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ (x >> 27)) * UINT64_C(0x94d049bb133111eb);
    return x ^ (x >> 31);
}

uint64_t grue_hash_word(uint64_t hash, uint64_t word) { return mix(hash * GOLDEN + GOLDEN + word); }

uint64_t grue_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    const uint8_t *next = bytes;
    if (!next) size = 0;
    for (size_t done = 0; done < size; done += 8) {
        uint64_t word = 0;
        size_t count = size - done < 8 ? size - done : 8;
        for (size_t i = 0; i < count; i++) word |= (uint64_t)next[done + i] << (8 * i);
        hash = grue_hash_word(hash, word);
    }
    return grue_hash_word(hash, size);
}

grue_random grue_random_stream(uint64_t seed, const char *name) {
    return (grue_random){grue_hash_bytes(mix(seed), name, name ? strlen(name) : 0), 0};
}

uint64_t grue_random_next(grue_random *random) {
    if (!random) return 0;
    return mix(random->key + ++random->counter * GOLDEN);
}

double grue_random_unit(grue_random *random) {
    return (double)(grue_random_next(random) >> 11) / 9007199254740992.0;
}

double grue_random_roll(grue_random *random, grue_roll roll) {
    if (!(roll.high > roll.low)) return roll.low;
    double unit = grue_random_unit(random);
    if (roll.whole) return roll.low + floor(unit * (roll.high - roll.low + 1));
    return roll.low + unit * (roll.high - roll.low);
}
