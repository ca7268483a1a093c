/* Saving, loading, reloading and rolling back worlds in mid-play, without the arena's part. */
#include "grue/arena_save.h"
#include "stage.h"

#include <stdio.h>

enum { SAMPLES = 9 };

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

static const char *label(char name[BENCH_NAME], int32_t actors, const char *who, const char *what) {
    (void)snprintf(name, BENCH_NAME, "%d %s: %s", (int)actors, who, what);
    return name;
}

static bool measure(bench *self, grue_world *world, int32_t actors, const char *who) {
    static const struct {
        const char *name;
        grue_status (*run)(subject *s);
    } operations[] = {{"save", save},
                      {"load", load},
                      {"reload", reload},
                      {"snapshot", take},
                      {"restore", restore}};
    char name[BENCH_NAME];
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
        if (ran)
            (void)bench_report(self, label(name, actors, who, operations[i].name), "ms", samples,
                               SAMPLES);
    }
    bench_figure(self, label(name, actors, who, "save, for each"), "bytes",
                 (double)s.save.size / actors);
    bench_figure(self, label(name, actors, who, "snapshot, for each"), "bytes",
                 (double)grue_snapshot_size(s.snapshot) / actors);
    grue_buffer_free(&s.save);
    grue_snapshot_destroy(s.snapshot);
    return ran && grue_world_hash(world) == hash;
}

static bool play_and_measure(bench *self, const grue_pack *pack, int32_t actors, const char *who) {
    bench_run run;
    bool ran = bench_start(&run, pack, &(grue_jobs){0}, GRUE_TRACE_OFF) &&
               bench_play(&run, self->small ? 5 : 200, NULL) &&
               measure(self, grue_arena_world(run.arena), actors, who);
    bench_stop(&run);
    return ran;
}

bool bench_saves(bench *self) {
    bench_content content;
    bool ran = bench_load(&content, "guards.yaml", guards, NULL) &&
               play_and_measure(self, content.pack, 1000, "guards");
    bench_unload(&content);
    if (!self->data) {
        bench_skip(self, "monsters", "the folder of monster tables is absent");
        return ran;
    }
    int32_t actors = self->small ? 200 : 10000;
    ran = ran && bench_monsters(self, &content, actors, "detail: {enabled: false}\n") &&
          play_and_measure(self, content.pack, actors, "monsters");
    bench_unload(&content);
    return ran;
}
