/* `best` against a search that shares nothing with it but lines of sight: it walks every walk,
 * tries every action at every aim from every cell on it, and rolls every die. */
#include "battle.h"

typedef struct search {
    const battle *fight;
    const stage *level;
    bool known[BODIES];
    double capped[ACTIONS + 1][BODIES]
                 [3]; /* damage or healing, kill chance, damage with later turns */
    double shots[HEIGHT][WIDTH][BODIES]; /* the best from a cell, by exposure; NaN if not tried */
    double best;
} search;

static double apart(int32_t ax, int32_t ay, int32_t bx, int32_t by) {
    return hypot(ax - bx, ay - by);
}

/* ---- Dice ---- */

typedef struct tally {
    double mean, reached;
} tally;

static void roll(const action *dice, int32_t hits, int32_t burns, int32_t total, double odds,
                 int32_t cap, tally *sum) {
    if (hits > 0) {
        double chance = dice->percent / 100.0;
        roll(dice, hits - 1, burns, total, odds * (1 - chance), cap, sum);
        for (int32_t face = dice->low; face <= dice->high; face++)
            roll(dice, hits - 1, burns, total + face, odds * chance / (dice->high - dice->low + 1),
                 cap, sum);
    } else if (burns > 0 && total > 0) {
        for (int32_t face = BURN_LOW; face <= BURN_HIGH; face++)
            roll(dice, 0, burns - 1, total + face, odds / (BURN_HIGH - BURN_LOW + 1), cap, sum);
    } else {
        sum->mean += odds * (total < cap ? total : cap);
        sum->reached += total >= cap ? odds : 0;
    }
}

static void roll_all(search *self) {
    static const action oil = {BOLT, 0, OIL_DAMAGE, OIL_DAMAGE, 1, 100, true};
    for (int32_t i = 0; i <= ACTIONS; i++) {
        for (int32_t who = 0; who < self->fight->body_count; who++) {
            action dice = i < ACTIONS ? self->fight->actions[i] : oil;
            int32_t hp = self->fight->bodies[who].hp;
            int32_t cap = dice.kind == SALVE ? MOST_HP - hp : hp;
            tally now = {0}, all = {0};
            if (who == 0) dice.percent = 100;
            roll(&dice, dice.hits, dice.burns, 0, 1, cap, &now);
            roll(&dice, dice.hits, dice.burns * BURN_TURNS, 0, 1, cap, &all);
            memcpy(self->capped[i][who], (double[]){now.mean, now.reached, all.mean},
                   sizeof(double[3]));
        }
    }
}

/* ---- Actions ---- */

typedef struct stance {
    int32_t x, y, exposure;
} stance;

static body body_of(const search *self, stance at, int32_t who) {
    return who ? self->fight->bodies[who] : (body){at.x, at.y};
}

static double hit_worth(const search *self, stance at, int32_t index, int32_t who) {
    const battle *fight = self->fight;
    const double *capped = self->capped[index][who];
    if (!self->known[who]) return 0;
    if (!fight->bodies[who].enemy) return -2 * capped[0];
    return capped[0] / (fight->mixed ? 1 + at.exposure : 1) + fight->kill * capped[1] +
           fight->later * (capped[2] - capped[0]);
}

static void spill(const battle *fight, int32_t x, int32_t y, bool patch[HEIGHT][WIDTH]) {
    if (x < 0 || y < 0 || x >= WIDTH || y >= HEIGHT || patch[y][x] || fight->cells[y][x] != 'o')
        return;
    patch[y][x] = true;
    for (int32_t i = 0; i < 4; i++)
        spill(fight, x + (i == 0) - (i == 1), y + (i == 2) - (i == 3), patch);
}

static double worth_at_cell(const search *self, stance at, int32_t index, int32_t x, int32_t y) {
    const battle *fight = self->fight;
    action_kind kind = fight->actions[index].kind;
    bool patch[HEIGHT][WIDTH] = {{0}};
    double blast = 0, fire = 0, single = 0;
    spill(fight, x, y, patch);
    for (int32_t who = 0; who < fight->body_count; who++) {
        body one = body_of(self, at, who);
        bool aimed = one.x == x && one.y == y;
        if (kind == BLAST && apart(x, y, one.x, one.y) <= BLAST_AREA &&
            in_sight(self->level, x, y, one.x, one.y))
            blast += hit_worth(self, at, index, who);
        if (kind == TORCH && patch[one.y][one.x]) fire += hit_worth(self, at, ACTIONS, who);
        if (aimed && one.enemy && kind <= TORCH) single = hit_worth(self, at, index, who);
        if (aimed && !one.enemy && kind == SALVE)
            single = fight->heal * self->capped[index][who][0];
    }
    return fmax(single, fmax(blast, fire));
}

static double best_shot(search *self, stance at) {
    double *best = &self->shots[at.y][at.x][at.exposure];
    if (!isnan(*best)) return *best;
    *best = 0;
    for (int32_t index = 0; index < ACTIONS; index++)
        for (int32_t y = 0; y < HEIGHT; y++)
            for (int32_t x = 0; x < WIDTH; x++)
                if (apart(at.x, at.y, x, y) <= self->fight->actions[index].range &&
                    in_sight(self->level, at.x, at.y, x, y))
                    *best = fmax(*best, worth_at_cell(self, at, index, x, y));
    return *best;
}

/* ---- Walks ---- */

static int32_t known_body_at(const search *self, int32_t x, int32_t y) {
    for (int32_t who = 1; who < self->fight->body_count; who++)
        if (self->known[who] && self->fight->bodies[who].x == x && self->fight->bodies[who].y == y)
            return who;
    return 0;
}

static bool is_floor(const search *self, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < WIDTH && y < HEIGHT && self->fight->cells[y][x] != '#';
}

static int32_t exposure_at(const search *self, int32_t x, int32_t y) {
    int32_t count = 0;
    for (int32_t who = 1; who < self->fight->body_count; who++) {
        const body *one = &self->fight->bodies[who];
        count += one->enemy && self->known[who] && in_sight(self->level, one->x, one->y, x, y);
    }
    return count;
}

static double harm_of_step(const search *self, int32_t x, int32_t y, int32_t to_x, int32_t to_y) {
    int32_t hp = self->fight->bodies[0].hp;
    double harm = self->fight->cells[to_y][to_x] == '^' ? fmin(THORNS, hp) : 0;
    for (int32_t who = 1; who < self->fight->body_count; who++) {
        const body *one = &self->fight->bodies[who];
        if (one->enemy && one->swipes && self->known[who] && apart(x, y, one->x, one->y) <= 1.5 &&
            apart(to_x, to_y, one->x, one->y) > 1.5)
            harm += fmin(SWIPE, hp);
    }
    return harm;
}

/* `shot` is the best that could have been made earlier on this walk. */
static void walk(search *self, int32_t x, int32_t y, double moved, double harm, double shot) {
    const battle *fight = self->fight;
    if (!known_body_at(self, x, y)) {
        stance at = {x, y, exposure_at(self, x, y)};
        shot = fmax(fight->mixed ? 0 : shot, best_shot(self, at));
        self->best = fmax(self->best, shot - fight->walk * moved - fight->harm * harm -
                                          fight->exposure * at.exposure);
    }
    for (int32_t i = 0; i < 9; i++) {
        int32_t to_x = x + i % 3 - 1, to_y = y + i / 3 - 1;
        double further = moved + apart(x, y, to_x, to_y);
        if (i != 4 && further <= fight->move + 1e-9 && is_floor(self, to_x, to_y) &&
            is_floor(self, x, to_y) && is_floor(self, to_x, y) &&
            !fight->bodies[known_body_at(self, to_x, to_y)].enemy)
            walk(self, to_x, to_y, further, harm + harm_of_step(self, x, y, to_x, to_y), shot);
    }
}

static double brute_force(const battle *fight, const stage *level) {
    search self = {fight, level, .best = -INFINITY};
    const body *me = &fight->bodies[0];
    memset(self.shots, 0xFF, sizeof self.shots);
    for (int32_t who = 0; who < fight->body_count; who++)
        self.known[who] = !fight->bodies[who].enemy ||
                          in_sight(level, me->x, me->y, fight->bodies[who].x, fight->bodies[who].y);
    roll_all(&self);
    walk(&self, me->x, me->y, 0, 0, 0);
    return self.best;
}

TEST(the_chosen_score_is_the_best_there_is) {
    grue_random random = grue_random_stream(1, "battles");
    int32_t acted = 0, split = 0;
    for (int32_t i = 0; i < 1000; i++) {
        battle fight = random_battle(&random);
        stage level = load_battle(&fight, "");
        double expected = brute_force(&fight, &level);
        grue_plan plan;
        assert_int_equal(grue_turn_preview(level.world, actor(&level, "b0"), &plan, sizeof plan),
                         GRUE_OK);
        split += plan.step_count > 1 && plan.steps[plan.step_count - 1].kind == GRUE_PLAN_WALK;
        assert_int_equal(grue_arena_tick(level.arena), GRUE_OK);
        double chosen = number_in(find_record(&level, "choose"), "score");
        if (!(fabs(chosen - expected) < 1e-6))
            fail_msg("battle %d: %.9f, not %.9f", i, chosen, expected);
        acted += find_record(&level, "use") != NULL;
        strike(&level);
    }
    print_message("%d plans acted, and %d walked on afterwards\n", acted, split);
    assert_true(acted > 600 && split > 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_chosen_score_is_the_best_there_is)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
