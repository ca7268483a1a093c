/* What it costs to trace a world: the core's entries, and the arena's records of them. */
#include "race.h"

#include <stdio.h>

enum { LEVELS = GRUE_TRACE_DECISIONS + 1 };

static bool compare(bench *self, const grue_pack *pack, int32_t actors, const char *who) {
    static const char *const levels[LEVELS] = {"nothing", "events", "decisions"};
    bench_runner runners[LEVELS];
    for (int32_t i = 0; i < LEVELS; i++) {
        runners[i] = (bench_runner){.pack = pack, .trace = (grue_trace_level)i};
        (void)snprintf(runners[i].name, sizeof runners[i].name, "%d %s, tracing %s", (int)actors,
                       who, levels[i]);
    }
    bool ran = bench_race(runners, LEVELS, self->small ? (bench_plan){2, 1} : (bench_plan){50, 20});
    for (int32_t i = 0; ran && i < LEVELS; i++) {
        (void)bench_say_stretches(self, &runners[i], "mean step", "ms", runners[i].time);
        if (i == GRUE_TRACE_OFF) continue;
        bench_say_ratio(self, &runners[i], "against off, same hash", runners[i].time,
                        runners[0].time);
        ran = bench_same_hash(&runners[i], &runners[0]);
    }
    bench_race_end(runners, LEVELS);
    return ran;
}

bool bench_tracing(bench *self) {
    if (!self->data) {
        bench_skip(self, "tracing on against off",
                   "the folder of real maps and monster tables is absent");
        return true;
    }
    int32_t actors = self->small ? 1000 : 10000;
    bench_content guards = {0}, monsters = {0};
    bool ran = bench_guards(self, &guards, 1000, "") &&
               compare(self, guards.pack, 1000, "guards") &&
               bench_monsters(self, &monsters, actors, "detail: {enabled: false}\n") &&
               compare(self, monsters.pack, actors, "monsters");
    bench_unload(&guards);
    bench_unload(&monsters);
    return ran;
}
