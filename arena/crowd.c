/* Passes over a crowd: finding the few bodies that need a visit, and sharing out the rest. */
#include "state.h"

/* The place of the lowest set bit, by a de Bruijn sequence. */
static int32_t lowest_bit(uint64_t bits) {
    static const uint8_t places[64] = {
        0,  1,  48, 2,  57, 49, 28, 3,  61, 58, 50, 42, 38, 29, 17, 4,  62, 55, 59, 36, 53, 51,
        43, 22, 45, 39, 33, 30, 24, 18, 12, 5,  63, 47, 56, 27, 60, 41, 37, 16, 54, 35, 52, 21,
        44, 32, 23, 11, 46, 26, 40, 15, 34, 20, 31, 10, 25, 14, 19, 9,  13, 8,  7,  6};
    return places[(bits & (0 - bits)) * UINT64_C(0x03F79D71B4CB0A89) >> 58];
}

int32_t gr_arena_next(const grue_arena *arena, gr_roster roster, int32_t after) {
    uint32_t from = (uint32_t)(after + 1);
    uint64_t wanted = ~UINT64_C(0) << from % 64;
    for (int32_t word = (int32_t)(from / 64); word < arena->rosters.count; word++) {
        uint64_t bits = AT(arena->rosters, gr_rosters, word)->bits[roster] & wanted;
        if (bits) return word * 64 + lowest_bit(bits);
        wanted = ~UINT64_C(0);
    }
    return -1;
}

int32_t gr_arena_take_roster(grue_arena *arena, gr_roster roster, int32_t *word,
                             int32_t indices[GR_BATCH]) {
    int32_t count = 0;
    for (; *word < arena->rosters.count && count <= GR_BATCH - 64; ++*word) {
        uint64_t *bits = &AT(arena->rosters, gr_rosters, *word)->bits[roster];
        for (; *bits; *bits &= *bits - 1) indices[count++] = *word * 64 + lowest_bit(*bits);
    }
    for (int32_t i = 0; i < count && i < GR_AHEAD; i++) fetch_pose(arena, indices[i]);
    return count;
}

void gr_arena_share_out(const grue_arena *arena, grue_task_fn *task, void *data, int32_t count) {
    if (arena->jobs.run && count > 1) {
        arena->jobs.run(arena->jobs.user, task, data, count);
        return;
    }
    for (int32_t i = 0; i < count; i++) task(data, i, 0);
}
