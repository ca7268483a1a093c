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

void gr_arena_share_out(const grue_arena *arena, grue_task_fn *task, void *data, int32_t count) {
    if (has_threads(arena) && count > 1) {
        arena->jobs.run(arena->jobs.user, task, data, count);
        return;
    }
    for (int32_t i = 0; i < count; i++) task(data, i, 0);
}

/* ---- Telling the world of many ---- */

enum { BATCH = 256, AHEAD = 24, PARTS = 32, MANY = 2 * BATCH };

typedef struct sending {
    grue_arena *arena;
    const gr_courier *courier;
    gr_roster roster;
    int32_t first, end;
    int32_t places[PARTS + 1]; /* of each part's first item in the parcel */
} sending;

static int32_t count_bits(uint64_t bits) {
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    bits = (bits + (bits >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    return (int32_t)(bits * UINT64_C(0x0101010101010101) >> 56);
}

static uint64_t wanted_in(const sending *work, int32_t word) {
    uint64_t bits = *roster_word(work->arena, work->roster, word * 64);
    if (word * 64 < work->first) bits &= UINT64_MAX << work->first % 64;
    return work->end - word * 64 < 64 ? bits & ~(UINT64_MAX << work->end % 64) : bits;
}

/* Parts share no word. */
static int32_t first_word(const sending *work, int32_t part) {
    int32_t first = work->first / 64, end = (work->end + 63) / 64;
    return first + (end - first) * part / PARTS;
}

static void fetch_pose(const grue_arena *arena, int32_t index) {
    PREFETCH(&body_at(arena, index)->flags);
    PREFETCH(&body_at(arena, index)->pose.hp);
}

/* Packs a batch or less, from `word` on, and returns how many. */
static int32_t pack_batch(const sending *work, int32_t *word, int32_t end, char *items) {
    grue_arena *arena = work->arena;
    int32_t count = 0, indices[BATCH];
    for (; *word < end && count <= BATCH - 64; ++*word) {
        uint64_t bits = wanted_in(work, *word);
        if (bits) *roster_word(arena, work->roster, *word * 64) &= ~bits;
        for (; bits; bits &= bits - 1) indices[count++] = *word * 64 + lowest_bit(bits);
    }
    for (int32_t i = 0; i < count && i < AHEAD; i++) fetch_pose(arena, indices[i]);
    for (int32_t i = 0; i < count; i++, items += work->courier->item_size) {
        if (i + AHEAD < count) fetch_pose(arena, indices[i + AHEAD]);
        work->courier->pack(arena, body_at(arena, indices[i]), items);
    }
    return count;
}

static void pack_part(void *data, int32_t part, int32_t worker) {
    const sending *work = data;
    (void)worker;
    int32_t word = first_word(work, part), end = first_word(work, part + 1);
    for (size_t place = (size_t)work->places[part]; word < end;)
        place += (size_t)pack_batch(
            work, &word, end, AT(work->arena->parcel, char, place * work->courier->item_size));
}

/* In one call, so that the world can share it out too. False if they are too few for that. */
static bool send_at_once(sending *work) {
    grue_arena *arena = work->arena;
    if (!has_threads(arena) || work->end - work->first < MANY) return false;
    int32_t count = 0;
    for (int32_t part = 0; part < PARTS; work->places[++part] = count)
        for (int32_t word = first_word(work, part), end = first_word(work, part + 1); word < end;
             word++)
            count += count_bits(wanted_in(work, word));
    if (count < MANY || !gr_arena_fit_parcel(arena, count)) return false;
    gr_arena_share_out(arena, pack_part, work, PARTS);
    gr_arena_note(arena, work->courier->send(arena->world, arena->parcel.items, count));
    return true;
}

void gr_arena_send(grue_arena *arena, gr_roster roster, int32_t first, int32_t end,
                   const gr_courier *courier) {
    sending work = {arena, courier, roster, first, end};
    if (send_at_once(&work)) return;
    gr_parcel_item items[BATCH];
    for (int32_t word = first_word(&work, 0), last = first_word(&work, PARTS); word < last;) {
        int32_t count = pack_batch(&work, &word, last, (char *)items);
        if (count > 0) gr_arena_note(arena, courier->send(arena->world, items, count));
    }
}
