/* Saving, loading, reloading and rolling back a world of guards in mid-patrol. */
#include "bench.h"
#include "grue/arena_save.h"

enum { ACTORS = 1000, SAMPLES = 15 };

static const char guards[] =
    "grue: 1\n"
    "factions: {keep: {hostile: [thieves]}, thieves: {hostile: [keep]}}\n"
    "goals: {roam: 'wander(radius=15m); wait(1.0s..3s)'}\n"
    "creatures:\n"
    "  sentry: {brain: guard, faction: keep, routine: roam,\n"
    "           sight: {cones: {near: {arc: 60deg, range: 8m, notice: 0.3s}}}}\n"
    "  thief: {brain: guard, faction: thieves, routine: roam}\n"
    "level: {size: [200, 200]}\n"
    "spawns: [{creature: sentry, count: 900}, {creature: thief, count: 100}]\n";

typedef struct subject {
    grue_world *world;
    grue_buffer save;
    grue_snapshot *snapshot;
} subject;

static grue_status save(subject *s) { return grue_world_save(s->world, NULL, 0, &s->save); }
static grue_status load(subject *s) {
    return grue_world_load(s->world, s->save.data, s->save.size, NULL);
}
static grue_status reload(subject *s) {
    return grue_world_reload(s->world, grue_world_pack(s->world), NULL);
}
static grue_status take(subject *s) { return grue_world_take_snapshot(s->world, &s->snapshot); }
static grue_status restore(subject *s) { return grue_world_restore(s->world, s->snapshot); }

static bool measure(bench *self, grue_world *world) {
    static const struct {
        const char *name;
        grue_status (*run)(subject *s);
    } operations[] = {{"1,000 guards: save", save},
                      {"1,000 guards: load", load},
                      {"1,000 guards: reload", reload},
                      {"1,000 guards: snapshot", take},
                      {"1,000 guards: restore", restore}};
    subject s = {world};
    uint64_t hash = grue_world_hash(world);
    bool ran = true;
    for (size_t i = 0; ran && i < sizeof operations / sizeof *operations; i++) {
        double samples[SAMPLES] = {0};
        for (int sample = 0; ran && sample < SAMPLES; sample++) {
            double began = bench_now();
            ran = !operations[i].run(&s);
            samples[sample] = (bench_now() - began) * 1e3;
        }
        if (ran) (void)bench_report(self, operations[i].name, "ms", samples, SAMPLES);
    }
    bench_figure(self, "1,000 guards: save, for each actor", "bytes", (double)s.save.size / ACTORS);
    bench_figure(self, "1,000 guards: snapshot, for each actor", "bytes",
                 (double)grue_snapshot_size(s.snapshot) / ACTORS);
    grue_buffer_free(&s.save);
    grue_snapshot_destroy(s.snapshot);
    return ran && grue_world_hash(world) == hash;
}

bool bench_saves(bench *self) {
    grue_schema *schema = NULL;
    grue_pack *pack = NULL;
    grue_arena *arena = NULL;
    bool ran = !grue_schema_create(NULL, &schema) && !grue_arena_register(schema);
    grue_load_def content;
    grue_load_defaults(&content, sizeof content);
    content.schema = schema;
    content.text = guards;
    ran = ran && !grue_pack_load(&content, &pack, NULL);
    grue_arena_def def;
    grue_arena_defaults(&def, sizeof def);
    def.pack = pack;
    def.trace = GRUE_TRACE_OFF;
    ran = ran && !grue_arena_create(&def, &arena);
    for (int tick = 0; ran && tick < (self->small ? 5 : 200); tick++) ran = !grue_arena_tick(arena);
    ran = ran && measure(self, grue_arena_world(arena));
    grue_arena_destroy(arena);
    grue_pack_destroy(pack);
    grue_schema_destroy(schema);
    return ran;
}
