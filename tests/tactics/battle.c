#include "battle.h"

#include "grue/motion.h"

bool is_free(const battle *self, int32_t x, int32_t y) {
    for (int32_t i = 0; i < self->body_count; i++)
        if (self->bodies[i].x == x && self->bodies[i].y == y) return false;
    return x >= 0 && y >= 0 && x < WIDTH && y < HEIGHT && self->cells[y][x] != '#';
}

static void add_body(battle *self, grue_random *random) {
    body added = {0};
    do {
        added.x = between(random, 0, WIDTH - 1);
        added.y = between(random, 0, HEIGHT - 1);
    } while (!is_free(self, added.x, added.y));
    added.hp = between(random, 1, MOST_HP);
    added.enemy = self->body_count > 0 && between(random, 0, 2) > 0;
    added.swipes = between(random, 0, 1);
    self->bodies[self->body_count++] = added;
}

static action random_action(grue_random *random) {
    action made = {(action_kind)between(random, BOLT, SALVE)};
    made.range = between(random, 1, 6);
    made.low = between(random, 1, 5);
    made.high = made.low + between(random, 0, 4);
    made.hits = between(random, 1, 3);
    made.percent = 10 * between(random, 3, 10);
    made.burns = made.kind != SALVE && between(random, 0, 1);
    return made;
}

battle random_battle(grue_random *random) {
    battle self = {0};
    for (int32_t y = 0; y < HEIGHT; y++)
        for (int32_t x = 0; x < WIDTH; x++)
            self.cells[y][x] = "......oooo^^##"[between(random, 0, 13)];
    for (int32_t count = between(random, 3, BODIES); count > 0; count--) add_body(&self, random);
    for (int32_t i = 0; i < ACTIONS; i++) self.actions[i] = random_action(random);
    self.move = between(random, 0, 4);
    double *weights[] = {&self.kill, &self.later, &self.heal,
                         &self.walk, &self.harm,  &self.exposure};
    for (size_t i = 0; i < sizeof weights / sizeof *weights; i++)
        *weights[i] = between(random, 0, 8) / 8.0;
    self.kill *= 10;
    self.mixed = between(random, 0, 4) == 0;
    return self;
}

static void say_action(text *to, const action *self, int32_t index) {
    static const char *const kinds[] = {"damage", "aim: [enemy, surface], tags: [fire], damage",
                                        "aim: [enemy, point], area: 1.5m, damage",
                                        "aim: [ally, self], heal"};
    say(to, "  a%d: {range: %d, %s: %d..%d, hits: %d, chance: %d%%%s}\n", index, self->range,
        kinds[self->kind], self->low, self->high, self->hits, self->percent,
        self->burns ? ", applies: burning" : "");
}

static void say_goal(text *to, const battle *self) {
    say(to, "goals:\n  turn:\n    best:\n      actions: [a0, a1, a2]\n      advance: false\n");
    say(to, "      split: %s\n      score: enemy_damage%s", self->mixed ? "false" : "true",
        self->mixed ? " / (1 + exposure)" : "");
    say(to, " - 2 * ally_damage + %g * kill_chance + %g * later_damage + %g * healing_done",
        self->kill, self->later, self->heal);
    say(to, " - %g * moved - %g * (hazard_damage + free_attack_damage) - %g * exposure\n",
        self->walk, self->harm, self->exposure);
}

stage load_battle(const battle *self, const char *extra) {
    text to = {0};
    say(&to, "%s  me: {extends: seer, hp: %d, move: %d, routine: turn, battle: turn}\n", common,
        MOST_HP, self->move);
    say(&to, "  plain: {hp: %d}\n  swiper: {hp: %d, free_attack: swipe}\nrounds: 1\n", MOST_HP,
        MOST_HP);
    say(&to, "effects: {burning: {lasts: %dturns, damage: %d..%d}}\n", BURN_TURNS, BURN_LOW,
        BURN_HIGH);
    say(&to,
        "surfaces: {oil: {reacts_to: fire, damage: %d, applies: burning}, thorns: {hazard: %d}}\n",
        OIL_DAMAGE, THORNS);
    say(&to, "actions:\n  swipe: {range: 1.5m, damage: %d, tags: [fire]}\n", SWIPE);
    for (int32_t i = 0; i < ACTIONS; i++) say_action(&to, &self->actions[i], i);
    say_goal(&to, self);
    say(&to, "level:\n  legend: {o: {surface: oil}, ^: {surface: thorns}}\n  grid: |\n");
    for (int32_t y = 0; y < HEIGHT; y++) say(&to, "    %s\n", self->cells[y]);
    say(&to, "actors:\n");
    for (int32_t i = 0; i < self->body_count; i++) {
        const body *one = &self->bodies[i];
        say(&to, "  b%d: {creature: %s, faction: %s, hp: %d, at: [%d.5, %d.5]}\n", i,
            i == 0        ? "me"
            : one->swipes ? "swiper"
                          : "plain",
            one->enemy ? "blue" : "red", one->hp, one->x, one->y);
    }
    say(&to, "%s", extra);
    stage made = load(to.chars);
    open_arena(&made, GRUE_TRACE_EVENTS, 1);
    return made;
}

bool in_sight(const stage *level, int32_t from_x, int32_t from_y, int32_t to_x, int32_t to_y) {
    grue_question question = {.kind = GRUE_ASK_SIGHT,
                              .from = {(float)from_x + 0.5F, (float)from_y + 0.5F},
                              .to = {(float)to_x + 0.5F, (float)to_y + 0.5F},
                              .eye = 1,
                              .height = 1};
    grue_answer answer = {0};
    assert_int_equal(grue_grid_ask(grue_world_grid(level->world), NULL, &question, &answer),
                     GRUE_OK);
    return answer.value > 0;
}
