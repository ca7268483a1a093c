/* One tactician's turn: 12 actions, 20 actors and 9m of movement on a 64 x 64 level with pillars,
 * oil and thorns. Each sample is another actor's first turn, from sensing to the plan. */
#include "bench.h"
#include "grue/arena.h"
#include "grue/turns.h"

#include <stdio.h>
#include <string.h>

enum { SIDE = 64, ACTORS = 20, BUDGET = 2000 };

static const char rules[] =
    "grue: 1\n"
    "factions: {red: {hostile: [blue]}, blue: {hostile: [red]}}\n"
    "effects:\n"
    "  burning: {lasts: 3turns, damage: 2..4}\n"
    "  stunned: {lasts: 1turn, disables: true}\n"
    "  hasted: {lasts: 2turns, speed: 1.5}\n"
    "surfaces: {oil: {reacts_to: fire, damage: 10, applies: burning}, thorns: {hazard: 1..3}}\n"
    "actions:\n"
    "  sword: {range: 1.5m, damage: 5..11, chance: 75%}\n"
    "  cleave: {range: 1.5m, arc: 180deg, damage: 3..8, chance: 70%, stamina: 10}\n"
    "  bow: {range: 18m, damage: 4..9, chance: 70%}\n"
    "  darts: {range: 15m, damage: 1..5, hits: 4, chance: 50%}\n"
    "  ember: {range: 12m, damage: 3..6, aim: [enemy, surface], tags: [fire], applies: burning}\n"
    "  blast: {range: 14m, damage: 6..14, area: 3m, aim: [enemy, point], charges: 2}\n"
    "  flask: {range: 9m, area: 1.5m, aim: [point], spreads: oil}\n"
    "  daze: {range: 10m, chance: 60%, applies: stunned}\n"
    "  mend: {range: 8m, heal: 6..10, aim: [ally, self]}\n"
    "  haste: {range: 8m, aim: [ally, self], applies: hasted}\n"
    "  kick: {range: 1.5m, damage: 1..4, bonus: true}\n"
    "  tonic: {aim: [self], heal: 2..8, bonus: true}\n"
    "goals:\n"
    "  damage_alone: {best: {own_actions: true, score: enemy_damage - 2 * ally_damage - 0.2 * "
    "moved}}\n"
    "  every_term:\n"
    "    best:\n"
    "      own_actions: true\n"
    "      score: >-\n"
    "        enemy_damage - 2 * ally_damage + 0.5 * later_damage - ally_later_damage\n"
    "        + 8 * kill_chance - 20 * ally_kill_chance + healing_done + buff_worth + "
    "disable_worth\n"
    "        + 0.2 * focus_damage + 0.7 * setup_damage - 0.1 * action_cost - 2 * charges_spent\n"
    "        + if(planned_action == bow and planned_aim == target, 1, 0)\n"
    "        - 0.05 * moved - hazard_damage - free_attack_damage\n"
    "        + 2 * cover - 0.2 * exposure - 0.1 * danger + 0.2 * next_turn + 0.05 * "
    "enemy_distance\n"
    "        - 0.05 * ally_distance + target_view + flank_angle / 180deg\n"
    "        - 0.01 * distance_between(destination, self.home)\n"
    "creatures:\n"
    "  adept:\n"
    "    brain: tactician\n"
    "    hp: 40\n"
    "    move: 9m\n"
    "    free_attack: sword\n"
    "    actions: [sword, cleave, bow, darts, ember, blast, flask, daze, mend, haste, kick, "
    "tonic]\n"
    "    sight: {cones: {all: {arc: 360deg, range: 40m, notice: 0s}}}\n";

typedef struct text {
    char chars[16384];
    size_t length;
} text;

#define SAY(to, ...)                                                                               \
    ((to)->length +=                                                                               \
     (size_t)snprintf((to)->chars + (to)->length, sizeof(to)->chars - (to)->length, __VA_ARGS__))

static void write_battle(text *to, const char *goal) {
    grue_random random = grue_random_stream(1, "turns");
    char cells[SIDE][SIDE + 1] = {{0}};
    for (int32_t y = 0; y < SIDE; y++)
        for (int32_t x = 0; x < SIDE; x++) {
            uint64_t roll = grue_random_next(&random) % 100;
            bool pool = (x / 3 + 2 * (y / 3)) % 7 == 0;
            cells[y][x] = (char)(roll < 3 ? '#' : roll < 6 ? '^' : pool ? 'o' : '.');
        }
    SAY(to, "%s    battle: %s\nactors:\n", rules, goal);
    for (int32_t i = 0; i < ACTORS; i++) {
        int32_t x = 22 + 4 * (i % 5) + (int32_t)(grue_random_next(&random) % 4);
        int32_t y = 24 + 4 * (i / 5) + (int32_t)(grue_random_next(&random) % 4);
        if (cells[y][x] == '#') cells[y][x] = '.';
        SAY(to, "  a%d: {creature: adept, faction: %s, hp: %d, at: [%d.5, %d.5]}\n", i,
            i % 2 ? "red" : "blue", 6 + 7 * (i % 5), x, y);
    }
    SAY(to, "level:\n  legend: {o: {surface: oil}, ^: {surface: thorns}}\n  grid: |\n");
    for (int32_t y = 0; y < SIDE; y++) SAY(to, "    %s\n", cells[y]);
}

/* The milliseconds of the longest call in an actor's planning, or -1. */
static double plan_turn(grue_world *world, grue_actor actor, int32_t budget) {
    grue_plan plan = {.thinking = true};
    double longest = 0;
    double began = bench_now();
    if (grue_turn_begin(world, actor)) return -1;
    while (plan.thinking) {
        if (grue_turn_next(world, actor, budget, &plan, sizeof plan)) return -1;
        double now = bench_now();
        if (now - began > longest) longest = now - began;
        began = now;
    }
    return plan.step_count > 0 && !grue_turn_end(world, actor) ? 1e3 * longest : -1;
}

static bool measure(bench *self, const grue_pack *pack, const char *name, int32_t budget) {
    grue_arena_def def;
    grue_arena *arena;
    grue_arena_defaults(&def, sizeof def);
    def.pack = pack;
    def.trace = GRUE_TRACE_OFF;
    if (grue_arena_create(&def, &arena)) return false;
    grue_world *world = grue_arena_world(arena);
    double samples[ACTORS];
    int32_t count = self->small ? 2 : ACTORS;
    grue_actor actor = {0};
    bool planned = true;
    for (int32_t i = 0; i < count; i++) {
        actor = grue_actor_next(world, actor);
        samples[i] = plan_turn(world, actor, budget);
        planned &= samples[i] >= 0;
    }
    if (planned) (void)bench_report(self, name, "ms", samples, count);
    grue_arena_destroy(arena);
    return planned;
}

static bool run(bench *self, const grue_schema *schema, const char *goal, const char *name,
                int32_t budget) {
    text content = {0};
    write_battle(&content, goal);
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.schema = schema;
    def.path = "turns.yaml";
    def.text = content.chars;
    grue_pack *pack;
    bool done = !grue_pack_load(&def, &pack, NULL) && measure(self, pack, name, budget);
    grue_pack_destroy(pack);
    return done;
}

bool bench_turns(bench *self) {
    grue_schema *schema = NULL;
    bool done = !grue_schema_create(NULL, &schema) && !grue_arena_register(schema) &&
                run(self, schema, "every_term", "a turn, every term", 0) &&
                run(self, schema, "tactician_aggression", "a turn, the stock score", 0) &&
                run(self, schema, "damage_alone", "a turn, damage and distance", 0) &&
                run(self, schema, "every_term", "longest call, every term, budget 2000", BUDGET);
    grue_schema_destroy(schema);
    return done;
}
