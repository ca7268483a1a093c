#include "state/mirror.h"

#include "base/bits.h"

#include <string.h>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define PAIRWISE
#endif

bool gr_mirror_init(gr_mirror *mirror, const grue_allocator *allocator, int32_t variable_count) {
    *mirror = (gr_mirror){.numbers = gr_alloc(allocator, (size_t)variable_count, sizeof(gr_array))};
    if (mirror->numbers) mirror->count = variable_count;
    return mirror->numbers != NULL;
}

void gr_mirror_free(gr_mirror *mirror, const grue_allocator *allocator) {
    for (int32_t i = 0; i < mirror->count; i++) gr_array_free(allocator, &mirror->numbers[i]);
    gr_free(allocator, mirror->numbers);
    gr_array_free(allocator, &mirror->holders);
    *mirror = (gr_mirror){0};
}

bool gr_mirror_cover(gr_mirror *mirror, const grue_allocator *allocator, grue_id variable,
                     uint32_t slots) {
    int32_t missing = (int32_t)slots - mirror->holders.count;
    if (missing > 0 && !gr_array_add(allocator, &mirror->holders, sizeof(grue_actor), missing))
        return false;
    missing = (int32_t)slots - mirror->numbers[variable].count;
    if (missing <= 0) return true;
    double *added = gr_array_add(allocator, &mirror->numbers[variable], sizeof *added, missing);
    if (!added) return false;
    if (missing == (int32_t)slots && mirror->covered_count < GR_COUNT(mirror->covered))
        mirror->covered[mirror->covered_count++] = variable;
    for (int32_t i = 0; i < missing; i++) added[i] = NAN;
    return true;
}

void gr_mirror_forget(gr_mirror *mirror, uint32_t slot) {
    for (grue_id variable = 0; variable < mirror->count; variable++)
        gr_mirror_note(mirror, variable, (grue_actor){slot, 0}, NAN);
}

/* A bit for each of up to 64 numbers that differs. A NaN differs from everything. */
static uint64_t differences(const double *old, const double *given, int32_t count) {
    uint64_t bits = 0;
#ifdef PAIRWISE
    if (count == 64) {
        for (int32_t i = 0; i < 64; i += 4) {
            __m128d first = _mm_cmpneq_pd(_mm_loadu_pd(old + i), _mm_loadu_pd(given + i));
            __m128d second = _mm_cmpneq_pd(_mm_loadu_pd(old + i + 2), _mm_loadu_pd(given + i + 2));
            __m128 four = _mm_shuffle_ps(_mm_castpd_ps(first), _mm_castpd_ps(second), 0x88);
            bits |= (uint64_t)_mm_movemask_ps(four) << i;
        }
        return bits;
    }
#endif
    for (int32_t i = 0; i < count; i++) bits |= (uint64_t)(old[i] != given[i]) << i;
    return bits;
}

static int32_t compare_run(const double *old, const double *given, int32_t count,
                           uint8_t *changed) {
    int32_t found = 0;
    for (int32_t i = 0; i < count; i += 64)
        for (uint64_t bits = differences(old + i, given + i, count - i < 64 ? count - i : 64); bits;
             bits &= bits - 1)
            changed[found++] = (uint8_t)(i + gr_lowest_bit(bits));
    return found;
}

/* No branch depends on the numbers, as the few that differ could not be predicted. */
int32_t gr_mirror_compare(const gr_mirror *mirror, grue_id variable, const grue_actor *actors,
                          const double *numbers, int32_t count, uint8_t *changed) {
    const grue_actor *holders = mirror->holders.items;
    const double *old = mirror->numbers[variable].items;
    uint32_t known = (uint32_t)mirror->numbers[variable].count, first = actors->slot;
    bool in_order = first < known && (uint32_t)count <= known - first &&
                    memcmp(actors, holders + first, (size_t)count * sizeof *actors) == 0;
    if (in_order) return compare_run(old + first, numbers, count, changed);
    int32_t found = 0;
    bool listed[1024] = {0}; /* a later entry for the same actor may undo a change */
    for (int32_t i = 0; i < count; i++) {
        uint32_t slot = actors[i].slot;
        bool *differs = &listed[slot % sizeof listed];
        *differs |= slot >= known || ((holders[slot].generation != actors[i].generation) |
                                      (old[slot] != numbers[i]));
        changed[found] = (uint8_t)i;
        found += *differs;
    }
    return found;
}
