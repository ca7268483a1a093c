#include "rig.h"

#include "grue/formats.h"

#include <stdio.h>

enum { MOST = 256, TEXT = 8192 };

grue_schema *schema;
int64_t blocks, countdown;
static grue_pack *packs[MOST];
static grue_arena *arenas[MOST];
static int pack_count, arena_count;

static void *resize(void *user, void *block, size_t size) {
    (void)user;
    if (size == 0) {
        free(block);
        blocks--;
        return NULL;
    }
    if (--countdown == 0) return NULL;
    blocks += !block;
    return realloc(block, size);
}

grue_allocator allocator = {resize};

int rig_begin(void **state) {
    (void)state;
    return grue_schema_create(NULL, &schema) || grue_arena_register(schema) ||
           grue_formats_register(schema);
}

void rig_clear(void) {
    while (arena_count) grue_arena_destroy(arenas[--arena_count]);
    while (pack_count) grue_pack_destroy(packs[--pack_count]);
    assert_int_equal(blocks, 0);
}

int rig_end(void **state) {
    (void)state;
    rig_clear();
    grue_schema_destroy(schema);
    return 0;
}

static grue_pack *load(grue_load_def def, bool must) {
    grue_pack *pack = NULL;
    grue_diagnostics *diagnostics = NULL;
    def.size = sizeof def;
    def.schema = schema;
    if (grue_pack_load(&def, &pack, &diagnostics) && must)
        fail_msg("%s", grue_diagnostics_get(diagnostics, 0)->text);
    grue_diagnostics_destroy(diagnostics);
    assert_true(pack_count < MOST);
    return packs[pack_count++] = pack;
}

static int32_t count_of(const char *const *sets) {
    int32_t count = 0;
    while (sets && sets[count]) count++;
    return count;
}

grue_pack *try_pack(const char *path, const char *case_name, const char *const *sets) {
    return load((grue_load_def){.path = path, .case_name = case_name, sets, count_of(sets)}, false);
}

grue_pack *camp(const char *const *sets) {
    return load((grue_load_def){.path = CAMP, .sets = sets, count_of(sets)}, true);
}

grue_pack *camp_edited(const char *const *pairs, const char *more) {
    char text[TEXT] = "", edited[TEXT];
    FILE *file = fopen(CAMP, "rb");
    assert_true(file && fread(text, 1, sizeof text - 1, file) > 0 && fclose(file) == 0);
    for (; pairs && *pairs; pairs += 2) {
        assert_non_null(strstr(text, pairs[0]));
        for (char *at = text; (at = strstr(at, pairs[0])) != NULL; at += strlen(pairs[1])) {
            snprintf(edited, sizeof edited, "%s%s", pairs[1], at + strlen(pairs[0]));
            memcpy(at, edited, strlen(edited) + 1);
        }
    }
    memcpy(text + strlen(text), more, strlen(more) + 1);
    return load((grue_load_def){.path = CAMP, .text = text}, true);
}

void play_to(grue_arena *arena, double seconds) {
    while (!grue_arena_ended(arena) && (double)grue_arena_next_time(arena) <= seconds * 1e6)
        OK(grue_arena_tick(arena));
}

grue_arena *arena_at(const grue_pack *pack, double seconds) {
    grue_arena_def def;
    grue_arena_defaults(&def, sizeof def);
    def.pack = pack;
    def.allocator = allocator;
    assert_true(arena_count < MOST);
    OK(grue_arena_create(&def, &arenas[arena_count]));
    play_to(arenas[arena_count], seconds);
    return arenas[arena_count++];
}

grue_actor actor_named(const grue_arena *arena, const char *name) {
    return grue_actor_find(grue_arena_world(arena), name);
}

grue_actor_info info_of(const grue_arena *arena, const char *name) {
    grue_actor_info info;
    OK(grue_actor_get(grue_arena_world(arena), actor_named(arena, name), &info, sizeof info));
    return info;
}

const char *state_of(const grue_arena *arena, const char *name) {
    const grue_pack *pack = grue_world_pack(grue_arena_world(arena));
    const char *state = grue_pack_name(pack, "states", info_of(arena, name).state);
    return state ? state : "";
}

double tally_of(const grue_world *world, const char *name) {
    grue_value value;
    OK(grue_variable_get(world, grue_pack_find(grue_world_pack(world), "values", "tally"),
                         grue_actor_find(world, name), &value));
    return value.number;
}

const char *codes(grue_notes *notes) {
    static char text[TEXT];
    text[0] = 0;
    for (int32_t i = 0; i < grue_notes_count(notes); i++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%s", i ? " " : "",
                 grue_notes_get(notes, i)->code);
    grue_notes_destroy(notes);
    return text;
}

void assert_consistent(grue_world *world) {
    grue_notes *notes = NULL;
    if (grue_world_check(world, &notes)) fail_msg("%s", grue_notes_get(notes, 0)->message);
}

const char *reload(grue_arena *arena, const grue_pack *pack) {
    grue_notes *notes = NULL;
    grue_status status = grue_arena_reload(arena, pack, &notes);
    if (status)
        fail_msg("%s", notes ? grue_notes_get(notes, 0)->message : grue_status_text(status));
    assert_consistent(grue_arena_world(arena));
    return codes(notes);
}

void reseal(uint8_t *save, size_t size) {
    for (int i = 0; i < 8; i++) save[12 + i] = (uint8_t)((uint64_t)size >> (8 * i));
    uint64_t sum = grue_hash_bytes(0, save, size - 8);
    for (size_t i = 0; i < 8; i++) save[size - 8 + i] = (uint8_t)(sum >> (8 * i));
}

const grue_buffer *stored(const char *name, grue_buffer *fresh) {
    static uint8_t bytes[1 << 17];
    static grue_buffer sample = {bytes};
    char path[200];
    snprintf(path, sizeof path, "tests/saves/%s", name);
    FILE *file = fopen(path, "rb");
    if (!file && getenv("GRUE_STORE_SAMPLES")) {
        OK(grue_file_replace(path, fresh->data, fresh->size));
        file = fopen(path, "rb");
    }
    grue_buffer_free(fresh);
    assert_non_null(file);
    sample.size = fread(bytes, 1, sizeof bytes, file);
    assert_true(sample.size < sizeof bytes && fclose(file) == 0);
    return &sample;
}

static bool append(void *user, const void *bytes, size_t size) {
    grue_buffer *buffer = user;
    if (buffer->size + size > buffer->capacity) {
        buffer->capacity = 2 * (buffer->size + size);
        buffer->data = grue_resize(NULL, buffer->data, buffer->capacity);
    }
    memcpy(buffer->data + buffer->size, bytes, size);
    buffer->size += size;
    return true;
}

void record_to(grue_world *world, grue_buffer *recording) {
    grue_recording_def def;
    grue_recording_defaults(&def, sizeof def);
    def.write = append;
    def.user = recording;
    OK(grue_world_begin_recording(world, &def));
}

grue_replay *replay_of(const void *bytes, size_t size) {
    grue_replay_def def;
    grue_replay_defaults(&def, sizeof def);
    def.schema = schema;
    def.allocator = allocator;
    grue_replay *replay = NULL;
    OK(grue_replay_create(&def, &replay));
    OK(grue_replay_feed(replay, bytes, size));
    return replay;
}

grue_replay_info play_out(grue_replay *replay, grue_status last) {
    grue_replay_close(replay);
    grue_status status = GRUE_OK;
    while (!status) status = grue_replay_step(replay);
    grue_replay_info info;
    OK(grue_replay_get(replay, &info, sizeof info));
    if (status != last) fail_msg("%s: %s", grue_status_text(status), info.problem);
    return info;
}
