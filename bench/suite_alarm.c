/* 1,000 guards hear one alarm, and all ask for a path at once. */
#include "stage.h"

#include <stdio.h>
#include <stdlib.h>

enum { GUARDS = 1000, BODIES = GUARDS + 2, ALARM_TICK = 20, WATCHED = 10, CHASING = 20, RUNS = 5 };

/* The crier rings at 1s, in earshot of everyone. It is a player, so it stands where it is put. */
static const char scenario[] =
    "grue: 1\n"
    "factions: {keep: {hostile: [thieves]}, thieves: {}}\n"
    "creatures:\n"
    "  sentry: {brain: guard, faction: keep, speed: {walk: 1.4, run: 4}, sight: {cones: {near: "
    "{arc: 60deg, range: 8m, notice: 0.3s}}}}\n"
    "  crier: {faction: keep}\n"
    "  thief: {faction: thieves}\n"
    "spawns: [{creature: sentry, count: %d}, {creature: crier}, {creature: thief}]\n"
    "script: [{at: 1s, actor: 'crier#1', do: 'tell(about=thief#1, radius=2000m)'}]\n"
    "level: {file: '%s/movingai/den520d.map'}\n";

/* Bodies are not made in the order of `spawns`, so the guards are known by their creature. */
static int32_t count_moved(const grue_arena *arena, grue_id guard, grue_vec3 *starts, bool keep) {
    int32_t moved = 0;
    for (int32_t i = 0; i < BODIES; i++) {
        grue_arena_body body;
        if (grue_arena_body_get(arena, i, &body, sizeof body) || body.creature != guard) continue;
        moved += body.position.x != starts[i].x || body.position.y != starts[i].y;
        if (keep) starts[i] = body.position;
    }
    return moved;
}

typedef struct outcome {
    double worst, chasing;
    int32_t moved;
} outcome;

static bool play(const grue_pack *pack, outcome *seen) {
    static grue_vec3 starts[BODIES];
    grue_id guard = grue_pack_find(pack, "creatures", "sentry");
    double times[CHASING];
    bench_run run;
    bool ran = bench_start(&run, pack, NULL, GRUE_TRACE_OFF) && bench_play(&run, ALARM_TICK, NULL);
    if (ran) (void)count_moved(run.arena, guard, starts, true);
    ran = ran && bench_play(&run, WATCHED + 1, times);
    *seen = (outcome){.moved = ran ? count_moved(run.arena, guard, starts, false) : 0};
    for (int i = 0; ran && i <= WATCHED; i++)
        seen->worst = times[i] > seen->worst ? times[i] : seen->worst;
    ran = ran && bench_play(&run, CHASING, NULL) && bench_play(&run, CHASING, times);
    for (int i = 0; ran && i < CHASING; i++) seen->chasing += times[i] / CHASING;
    bench_stop(&run);
    return ran;
}

bool bench_alarm(bench *self) {
    if (!self->data) {
        bench_skip(self, "an alarm", "the folder of real maps is absent");
        return true;
    }
    bench_content content = {0};
    char *text = bench_text(scenario, GUARDS, self->data);
    bool ran = text && bench_load(&content, "alarm.yaml", text, NULL);
    double worst[RUNS], chasing[RUNS], ratios[RUNS];
    outcome seen = {0};
    for (int i = 0; ran && i < RUNS; i++) {
        ran = play(content.pack, &seen);
        worst[i] = seen.worst * 1e3;
        chasing[i] = seen.chasing * 1e3;
        ratios[i] = ran ? seen.worst / seen.chasing : 0;
    }
    if (ran) {
        bench_figure(self, "guards of 1,000 who are moving 0.5s after the alarm", "", seen.moved);
        (void)bench_report(self, "worst step in that time", "ms", worst, RUNS);
        (void)bench_report(self, "a step once they are all chasing", "ms", chasing, RUNS);
        (void)bench_report(self, "worst against chasing", "x", ratios, RUNS);
    }
    bench_unload(&content);
    free(text);
    return ran;
}
