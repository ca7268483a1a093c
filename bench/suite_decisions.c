/* 10,000 guards choose among five branches, from facts that the host writes every tick. */
#include "bench.h"
#include "content.h"
#include "decisions.h"
#include "grue/world.h"

#include <stdio.h>
#include <stdlib.h>

/* ---- Hand-written C ---- */

static int32_t branch_of(const facts *now, int i) {
    if (now->of[HEALTH][i] < 0.3) return FLEE;
    if (now->of[VISIBLE][i] != 0) return now->of[DISTANCE][i] < 2 ? ATTACK : CHASE;
    return now->of[NOISE][i] != 0 ? INVESTIGATE : PATROL;
}

static void *open_c(void) { return malloc(1); }

static bool tick_c(void *self, const facts *now, int32_t *branches) {
    (void)self;
    for (int i = 0; i < GUARDS; i++) branches[i] = branch_of(now, i);
    return true;
}

static const decider c_decider = {"hand-written C", open_c, tick_c, free};

/* ---- Grue ---- */

/* Rows that wait for ever make a reflex, which has a short cut. Any other wait takes a full think.
 */
#define CONTENT(wait)                                                                              \
    "grue: 1\n"                                                                                    \
    "stats: {vigour: 1, reach: 10, in_sight: false, noise: false}\n"                               \
    "outputs: {run_away: {}, strike: {}, pursue: {}, look_into: {}, walk_beat: {}}\n"              \
    "goals:\n"                                                                                     \
    "  duty:\n"                                                                                    \
    "    recheck: true\n"                                                                          \
    "    first:\n"                                                                                 \
    "      - {when: vigour < 0.3, do: run_away(); " wait "}\n"                                     \
    "      - {when: in_sight and reach < 2, do: strike(); " wait "}\n"                             \
    "      - {when: in_sight, do: pursue(); " wait "}\n"                                           \
    "      - {when: noise, do: look_into(); " wait "}\n"                                           \
    "      - {do: walk_beat(); " wait "}\n"                                                        \
    "brains: {sentry: {states: {on_duty: {goal: duty}}}}\n"                                        \
    "creatures: {sentry: {brain: sentry}}\n"

typedef struct engine {
    bench_content content;
    grue_world *world;
    grue_actor actors[GUARDS];
    grue_id stats[FACTS], first_output;
} engine;

static void close_grue(void *data) {
    engine *self = data;
    grue_world_destroy(self->world);
    bench_unload(&self->content);
    free(self);
}

static void *open_grue(const char *content) {
    engine *self = calloc(1, sizeof *self);
    if (!self) return NULL;
    bool ready = bench_load(&self->content, "decisions.yaml", content, NULL);
    grue_world_def def;
    grue_world_defaults(&def, sizeof def);
    def.pack = self->content.pack;
    ready = ready && !grue_world_create(&def, &self->world);
    grue_actor_def actor;
    grue_actor_defaults(&actor, sizeof actor);
    actor.creature = grue_pack_find(def.pack, "creatures", "sentry");
    for (int i = 0; ready && i < GUARDS; i++)
        ready = !grue_actor_create(self->world, &actor, &self->actors[i]);
    const char *const stats[FACTS] = {"vigour", "reach", "in_sight", "noise"};
    for (int i = 0; i < FACTS; i++) self->stats[i] = grue_pack_find(def.pack, "values", stats[i]);
    self->first_output = grue_pack_find(def.pack, "outputs", "run_away");
    if (ready) return self;
    close_grue(self);
    return NULL;
}

static bool tick_grue(void *data, const facts *now, int32_t *branches) {
    engine *self = data;
    for (int i = 0; i < FACTS; i++)
        if (grue_world_write_stat(self->world, self->stats[i], self->actors, now->of[i], GUARDS))
            return false;
    if (grue_world_step(self->world, GRUE_SECOND / 10)) return false;
    int32_t count = 0;
    const grue_intent *intents = grue_world_intents(self->world, &count);
    for (int32_t i = 0; i < count; i++)
        branches[intents[i].actor.slot] = intents[i].name - self->first_output;
    return true;
}

static void *open_reflex(void) { return open_grue(CONTENT("wait()")); }
static void *open_timed(void) { return open_grue(CONTENT("wait(10min)")); }

static const decider grue_decider = {"Grue", open_reflex, tick_grue, close_grue};
static const decider timed_decider = {"Grue with timed waits", open_timed, tick_grue, close_grue};

/* ---- The run ---- */

static void give_branch(facts *now, int i, int32_t branch, grue_random *random) {
    now->of[HEALTH][i] =
        branch == FLEE ? 0.29 * grue_random_unit(random) : 0.4 + 0.5 * grue_random_unit(random);
    now->of[DISTANCE][i] = grue_random_unit(random) + (branch == ATTACK ? 0 : 5);
    now->of[VISIBLE][i] = branch == ATTACK || branch == CHASE;
    now->of[NOISE][i] = branch == INVESTIGATE;
}

/* With `restless`, every number moves and every guard changes branch. */
static void advance(facts *now, bool restless, grue_random *random) {
    for (int i = 0; i < GUARDS; i++) {
        if (!restless && grue_random_unit(random) >= 0.05) continue;
        int32_t other = 1 + (int32_t)(grue_random_next(random) % (BRANCHES - 1));
        give_branch(now, i, (branch_of(now, i) + other) % BRANCHES, random);
    }
}

enum { PEERS = 5, SAMPLES = 7 };
static const decider *const deciders[PEERS] = {&grue_decider, &timed_decider, &c_decider,
                                               &lua_decider, &luajit_decider};

typedef struct race {
    facts now;
    void *peers[PEERS];
    int32_t branches[PEERS][GUARDS];
    double samples[PEERS][SAMPLES];
    grue_random random;
} race;

/* Each peer plays the same ticks by itself, and every answer is checked outside the timing. */
static bool time_peer(race *run, int peer, bool restless, int ticks, double *nanoseconds) {
    double spent = 0;
    for (int tick = -1; tick < ticks; tick++) {
        advance(&run->now, restless, &run->random);
        double began = bench_now();
        if (!deciders[peer]->tick(run->peers[peer], &run->now, run->branches[peer])) return false;
        if (tick >= 0) spent += bench_now() - began;
        for (int i = 0; i < GUARDS; i++)
            if (run->branches[peer][i] != branch_of(&run->now, i)) return false;
    }
    *nanoseconds = spent * 1e9 / ticks / GUARDS;
    return true;
}

static void report(bench *self, race *run, const char *load) {
    char name[96];
    double own = 0;
    for (int peer = 0; peer < PEERS; peer++) {
        (void)snprintf(name, sizeof name, "%s: %s", load, deciders[peer]->name);
        if (!run->peers[peer]) {
            bench_skip(self, name, "it is not installed");
            continue;
        }
        double median = bench_report(self, name, "ns", run->samples[peer], SAMPLES);
        (void)snprintf(name, sizeof name, "%s: %s over Grue", load, deciders[peer]->name);
        if (peer == 0) own = median;
        if (peer > 1) bench_figure(self, name, "x", median / own);
    }
}

static bool run_load(bench *self, race *run, bool restless) {
    int ticks = self->small ? 2 : restless ? 10 : 60;
    for (int sample = 0; sample < SAMPLES; sample++) {
        facts *start = malloc(sizeof *start);
        grue_random random = run->random;
        bool agreed = start != NULL;
        if (start) *start = run->now;
        for (int peer = 0; agreed && peer < PEERS; peer++) {
            run->now = *start;
            run->random = random;
            agreed = !run->peers[peer] ||
                     time_peer(run, peer, restless, ticks, &run->samples[peer][sample]);
        }
        free(start);
        if (!agreed) return false;
    }
    report(self, run, restless ? "all change" : "5% change");
    return true;
}

bool bench_decisions(bench *self) {
    race *run = calloc(1, sizeof *run);
    if (!run) return false;
    run->random = grue_random_stream(1, "decisions");
    advance(&run->now, true, &run->random);
    for (int peer = 0; peer < PEERS; peer++) run->peers[peer] = deciders[peer]->open();
    bool passed =
        run->peers[0] && run->peers[1] && run_load(self, run, false) && run_load(self, run, true);
    for (int peer = 0; peer < PEERS; peer++)
        if (run->peers[peer]) deciders[peer]->close(run->peers[peer]);
    free(run);
    return passed;
}
