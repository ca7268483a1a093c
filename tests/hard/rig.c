#include "rig.h"

#include "grue/arena.h"
#include "grue/formats.h"

#include <stdlib.h>

static void *resize_metered(void *user, void *block, size_t size) {
    meter *memory = user;
    max_align_t *head = block ? (max_align_t *)block - 1 : NULL;
    size_t old = head ? *(size_t *)head : 0;
    if (size == 0) {
        memory->held -= old;
        free(head);
        return NULL;
    }
    memory->requests++;
    bool due = memory->fail_in > 0 && --memory->fail_in == 0;
    head = due ? NULL : realloc(head, sizeof *head + size);
    memory->failed |= !head;
    if (!head) return NULL;
    *(size_t *)head = size;
    memory->held += size - old;
    if (memory->held > memory->peak) memory->peak = memory->held;
    return head + 1;
}

grue_allocator metered(meter *memory) { return (grue_allocator){resize_metered, memory}; }

static void run_backwards(void *user, grue_task_fn *job, void *data, int32_t count) {
    (void)user;
    while (count-- > 0) job(data, count, count % 3);
}

grue_jobs backwards_jobs(void) { return (grue_jobs){run_backwards, 3}; }

enum { COUNTED_WORKERS = 7 };

static void run_counted(void *user, grue_task_fn *task, void *data, int32_t count) {
    int32_t turn = (*(int32_t *)user)++;
    while (count-- > 0) task(data, count, (count + turn) % COUNTED_WORKERS);
}

grue_jobs counted_jobs(int32_t *batches) {
    return (grue_jobs){run_counted, COUNTED_WORKERS, batches};
}

static const grue_field PROBE_FIELDS[] = {
    {"question", GRUE_FIELD_EXPR, offsetof(probes, question), "To evaluate.", .of = "any"},
    {"deed", GRUE_FIELD_CALLS, offsetof(probes, deed), "To run at once."},
    {"errand", GRUE_FIELD_CALLS, offsetof(probes, errand), "To give as an order."},
};
static const grue_type PROBES = {"probes", sizeof(probes), PROBE_FIELDS, 3};

static grue_schema *schema;
static grue_pack *packs[GENRE_COUNT];

const grue_schema *rig_schema(void) {
    if (schema) return schema;
    assert_int_equal(grue_schema_create(NULL, &schema), GRUE_OK);
    assert_int_equal(grue_arena_register(schema), GRUE_OK);
    assert_int_equal(grue_formats_register(schema), GRUE_OK);
    assert_int_equal(grue_schema_add_fields(schema, "", &PROBES), GRUE_OK);
    return schema;
}

const char *genre_path(int genre) {
    static const char *const paths[GENRE_COUNT] = {
        "examples/heist/heist.yaml", "examples/gauntlet/gauntlet.yaml",
        "examples/field/field.yaml", "tests/scenarios/tactics/real_time.yaml",
        "cli/templates/living.yaml", "examples/arcade/arcade.yaml"};
    return paths[genre];
}

const grue_pack *genre_pack(int genre) {
    static const char *const sets[] = {"question=target.distance / self.health + self.from_home",
                                       "deed=emote(puzzled)",
                                       "errand=face(target); move_to([3.5, 2.5]); wait(1s)"};
    if (packs[genre]) return packs[genre];
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.schema = rig_schema();
    def.path = genre_path(genre);
    def.sets = sets;
    def.set_count = 3;
    grue_diagnostics *diagnostics;
    if (grue_pack_load(&def, &packs[genre], &diagnostics))
        fail_msg("%s", grue_diagnostics_get(diagnostics, 0)->text);
    grue_diagnostics_destroy(diagnostics);
    return packs[genre];
}

const probes *probes_of(const grue_pack *pack) { return grue_pack_part(pack, "", &PROBES); }

int rig_close(void **state) {
    (void)state;
    for (int i = 0; i < GENRE_COUNT; i++) grue_pack_destroy(packs[i]);
    grue_schema_destroy(schema);
    return 0;
}

void assert_consistent(grue_world *world, const char *after) {
    grue_notes *notes;
    if (grue_world_check(world, &notes))
        fail_msg("after %s: %s", after, notes ? grue_notes_get(notes, 0)->message : "no note");
    grue_notes_destroy(notes);
}

int64_t setting(const char *name, int64_t otherwise) {
    const char *text = getenv(name);
    return text ? strtoll(text, NULL, 10) : otherwise;
}
