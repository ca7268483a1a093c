/* The targets that read saves and recordings. */
#include "fuzz.h"

#include "grue/replay.h"

#include <string.h>

static const char *const CONTENT[] = {"cli/templates/stealth.yaml",
                                      "cli/templates/boss.yaml",
                                      "examples/field/field.yaml",
                                      "cli/templates/living.yaml",
                                      "tests/scenarios/tactics/real_time.yaml",
                                      "examples/arcade/arcade.yaml"};

enum { GENRES = sizeof CONTENT / sizeof *CONTENT, SAVE_HEAD = 20, TAPE_HEAD = 12, SUM = 8 };

static grue_arena *open_arena(int genre, int ticks) {
    static grue_pack *packs[GENRES];
    grue_load_def load = {sizeof load, fuzz_schema(), CONTENT[genre]};
    if (!packs[genre]) REQUIRE(!grue_pack_load(&load, &packs[genre], NULL));
    grue_arena_def def;
    grue_arena_defaults(&def, sizeof def);
    def.pack = packs[genre];
    def.allocator = FUZZ_MEMORY;
    def.duration = GRUE_NEVER;
    grue_arena *arena;
    REQUIRE(!grue_arena_create(&def, &arena));
    while (ticks-- > 0) REQUIRE(!grue_arena_step(arena, GRUE_SECOND / 5));
    return arena;
}

static void store(uint8_t *bytes, uint64_t whole, int size) {
    for (int i = 0; i < size; i++) bytes[i] = (uint8_t)(whole >> 8 * i);
}

/* ---- An input is a byte that picks the content, then a save ---- */

enum { AS_IT_IS = 0x80 }; /* in that byte: leave the fingerprint, so that the state is mended */

static uint8_t *fingerprint_of(const grue_buffer *save) {
    size_t at = SAVE_HEAD;
    for (int numbers = 0; numbers < 2 && at < save->size; at++) numbers += save->data[at] < 0x80;
    return at + 8 <= save->size ? save->data + at : NULL;
}

/* A kept input would otherwise take another path as soon as the stock content changed. */
static void match_content(grue_buffer *save, const grue_arena *arena, int genre) {
    static grue_buffer fresh[GENRES];
    if (!fresh[genre].size) REQUIRE(!grue_arena_save(arena, &fresh[genre]));
    uint8_t *fingerprint = fingerprint_of(save);
    const uint8_t *wanted = fingerprint_of(&fresh[genre]);
    if (fingerprint && wanted) memcpy(fingerprint, wanted, 8);
}

static grue_status load_either(grue_arena *arena, const grue_buffer *save) {
    grue_save_info info;
    grue_status status = grue_save_inspect(save->data, save->size, &info, sizeof info);
    if (status) return status;
    if (!info.one_actor) return grue_arena_load(arena, save->data, save->size, NULL);
    grue_actor_def where;
    grue_actor_defaults(&where, sizeof where);
    where.position = (grue_vec3){2.5F, 2.5F, 0};
    grue_actor actor;
    return grue_actor_load(grue_arena_world(arena), save->data, save->size, &where, &actor, NULL);
}

bool fuzz_save(const uint8_t *data, size_t size) {
    if (size < 1 + SAVE_HEAD + SUM) return false;
    int genre = (data[0] & ~AS_IT_IS) % GENRES;
    grue_arena *arena = open_arena(genre, 0);
    grue_buffer save = {0};
    fuzz_append(&save, data + 1, size - 1);
    if (!(data[0] & AS_IT_IS)) match_content(&save, arena, genre);
    store(save.data + 12, save.size, 8);
    store(save.data + save.size - SUM, grue_hash_bytes(0, save.data, save.size - SUM), SUM);
    uint64_t before = grue_arena_hash(arena);
    bool accepted = load_either(arena, &save) == GRUE_OK;
    grue_buffer_free(&save);
    if (accepted)
        fuzz_play(arena, 6);
    else
        REQUIRE(grue_arena_hash(arena) == before);
    grue_arena_destroy(arena);
    return accepted;
}

/* Of each genre: early, later, later and to be mended, and one actor. */
bool fuzz_save_seed(int index, grue_buffer *input) {
    int genre = index % GENRES, sort = index / GENRES;
    if (sort > 3) return false;
    grue_arena *arena = open_arena(genre, sort == 0 ? 4 : 25);
    const grue_world *world = grue_arena_world(arena);
    grue_actor first = grue_actor_next(world, (grue_actor){0});
    grue_buffer save = {0};
    REQUIRE(!(sort == 3 ? grue_actor_save(world, first, NULL, 0, &save)
                        : grue_arena_save(arena, &save)));
    uint8_t pick = (uint8_t)(genre | (sort == 2 ? AS_IT_IS : 0));
    uint8_t *fingerprint = fingerprint_of(&save);
    if (fingerprint && sort == 2) *fingerprint ^= 1;
    fuzz_append(input, &pick, 1);
    fuzz_append(input, save.data, save.size);
    grue_buffer_free(&save);
    grue_arena_destroy(arena);
    return true;
}

/* ---- An input is a recording's records, which are put in one frame; or else a whole file ---- */

static void frame(grue_buffer *tape, const uint8_t *records, size_t size) {
    uint8_t head[TAPE_HEAD + 9] = "GRUETAPE", sum[SUM];
    store(head + 8, GRUE_RECORDING_VERSION, 4);
    store(head + TAPE_HEAD, size + 1, 4);
    store(head + TAPE_HEAD + 4, ~(uint64_t)(size + 1), 4);
    head[TAPE_HEAD + 8] = true;
    fuzz_append(tape, head, sizeof head);
    fuzz_append(tape, records, size);
    store(sum, grue_hash_bytes(0, tape->data + TAPE_HEAD + 8, size + 1), SUM);
    fuzz_append(tape, sum, SUM);
}

bool fuzz_recording(const uint8_t *data, size_t size) {
    grue_buffer tape = {0};
    if (size > 0 && data[0] == 'G')
        fuzz_append(&tape, data, size);
    else
        frame(&tape, data, size);
    grue_replay_def def = {sizeof def, fuzz_schema(), FUZZ_MEMORY, GRUE_TRACE_DECISIONS};
    grue_replay *replay;
    REQUIRE(!grue_replay_create(&def, &replay));
    (void)grue_replay_feed(replay, tape.data, tape.size);
    grue_replay_close(replay);
    grue_status status = GRUE_OK;
    for (int steps = 0; !status && steps < 40; steps++) status = grue_replay_step(replay);
    grue_replay_info info;
    REQUIRE(!grue_replay_get(replay, &info, sizeof info));
    REQUIRE(!status || status == GRUE_ERROR_NOT_FOUND || info.problem);
    if (grue_replay_world(replay)) fuzz_check(grue_replay_world(replay));
    bool accepted = info.steps > 0 && !info.problem;
    grue_replay_destroy(replay);
    grue_buffer_free(&tape);
    return accepted;
}

static bool keep_whole(void *input, const void *bytes, size_t size) {
    fuzz_append(input, bytes, size);
    return true;
}

/* Each write is the signature or one frame. */
static bool keep_records(void *input, const void *bytes, size_t size) {
    if (size > TAPE_HEAD) fuzz_append(input, (const uint8_t *)bytes + 9, size - 9 - SUM);
    return true;
}

bool fuzz_recording_seed(int index, grue_buffer *input) {
    if (index > GENRES) return false;
    grue_arena *arena = open_arena(index % GENRES, 4);
    grue_recording_def def;
    grue_recording_defaults(&def, sizeof def);
    def.write = index < GENRES ? keep_records : keep_whole;
    def.user = input;
    REQUIRE(!grue_world_begin_recording(grue_arena_world(arena), &def));
    for (int i = 0; i < 12; i++) REQUIRE(!grue_arena_step(arena, GRUE_SECOND / 4));
    grue_arena_destroy(arena);
    return true;
}
