/* Whole worlds: senses, paths, steering and the arena. */
#include "bench.h"
#include "grue/arena.h"

static const char guards[] =
    "grue: 1\n"
    "factions: {keep: {hostile: [thieves]}, thieves: {hostile: [keep]}}\n"
    "goals: {roam: 'wander(radius=15m); wait(1.0s..3s)'}\n"
    "creatures:\n"
    "  sentry: {brain: guard, faction: keep, routine: roam, speed: {walk: 1.4, run: 4},\n"
    "           sight: {cones: {near: {arc: 60deg, range: 8m, notice: 0.3s}}}}\n"
    "  thief: {brain: guard, faction: thieves, routine: roam}\n"
    "level: {size: [200, 200]}\n"
    "spawns: [{creature: sentry, count: 900}, {creature: thief, count: 100}]\n";

static bool measure(bench *self, const grue_pack *pack) {
    enum { ACTORS = 1000, SAMPLES = 5 };
    bench_meter meter = {0};
    grue_arena_def def;
    grue_arena_defaults(&def, sizeof def);
    def.pack = pack;
    def.allocator = bench_allocator(&meter);
    def.trace = GRUE_TRACE_OFF;
    def.duration = GRUE_NEVER;
    grue_arena *arena = NULL;
    bool ran = !grue_arena_create(&def, &arena);
    int ticks = self->small ? 10 : 200;
    double samples[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        double began = bench_now();
        for (int tick = 0; ran && tick < ticks; tick++) ran = !grue_arena_tick(arena);
        samples[i] = (bench_now() - began) * 1e9 / ticks / ACTORS;
    }
    if (ran)
        (void)bench_report(self, "1,000 guards: time for each actor and step", "ns", samples,
                           SAMPLES);
    if (ran)
        bench_figure(self, "1,000 guards: memory for each actor", "bytes",
                     (double)meter.bytes / ACTORS);
    grue_arena_destroy(arena);
    return ran;
}

bool bench_worlds(bench *self) {
    grue_schema *schema = NULL;
    grue_pack *pack = NULL;
    grue_load_def load;
    grue_load_defaults(&load, sizeof load);
    bool ran = !grue_schema_create(NULL, &schema) && !grue_arena_register(schema);
    load.schema = schema;
    load.path = "guards.yaml";
    load.text = guards;
    ran = ran && !grue_pack_load(&load, &pack, NULL) && measure(self, pack);
    grue_pack_destroy(pack);
    grue_schema_destroy(schema);
    return ran;
}
