/* Games that share nothing with the arena: one with its own space, one with its own animations. */
#include "game.h"
#include "grue/arena.h"

#include <stdio.h>
#include <string.h>

/* ---- A yard with no grid: one round pillar, answers that come late, and its own walking ---- */

static const grue_vec3 pillar = {10, 0, 0};
enum { PILLAR_RADIUS = 2, LATE = 256 };

typedef struct yard {
    grue_question late[LATE];
    int late_count;
    int asked[GRUE_ASK_SAMPLE + 1];
    grue_intent move, face;
    bool walking;
} yard;

static float apart(grue_vec3 a, grue_vec3 b) { return hypotf(a.x - b.x, a.y - b.y); }

static bool crosses_pillar(grue_vec3 a, grue_vec3 b) {
    float length = fmaxf(apart(a, b), 1e-6F);
    float along =
        ((pillar.x - a.x) * (b.x - a.x) + (pillar.y - a.y) * (b.y - a.y)) / (length * length);
    along = fminf(fmaxf(along, 0), 1);
    return apart(pillar, (grue_vec3){a.x + (b.x - a.x) * along, a.y + (b.y - a.y) * along, 0}) <
           PILLAR_RADIUS;
}

static void put_off_sight(void *user, const grue_question *questions, grue_answer *answers,
                          int32_t count) {
    yard *self = user;
    for (int32_t i = 0; i < count; i++) {
        self->asked[questions[i].kind]++;
        if (questions[i].kind != GRUE_ASK_SIGHT || self->late_count == LATE) continue;
        self->late[self->late_count++] = questions[i];
        answers[i].status = GRUE_ANSWER_LATER;
    }
}

static void take_destination(game *g, const grue_intent *intent) {
    yard *self = g->user;
    if (intent->kind == GRUE_INTENT_FACE)
        grue_intent_apply(g->world, intent, &g->bodies[intent->actor.slot], TICK);
    if (intent->kind != GRUE_INTENT_MOVE) return;
    self->move = *intent;
    self->walking = intent->speed > 0;
}

/* It heads for the destination, and slides round the pillar as a physics engine would push it. */
static void walk(game *g) {
    yard *self = g->user;
    grue_body *body = &g->bodies[self->move.actor.slot];
    grue_vec3 to = self->move.destination;
    float left = apart(body->position, to);
    if (left <= fmax(self->move.amount, 0.05) || apart(to, pillar) < PILLAR_RADIUS + 0.4F) {
        self->walking = false;
        grue_move_news news =
            left <= fmax(self->move.amount, 0.05) ? GRUE_MOVE_ARRIVED : GRUE_MOVE_BLOCKED;
        assert_int_equal(grue_move_report(g->world, self->move.actor, self->move.id, news),
                         GRUE_OK);
        return;
    }
    float heading = atan2f(to.y - body->position.y, to.x - body->position.x);
    float stride = fminf(self->move.speed * 0.05F, left);
    grue_vec3 next;
    for (int turn = 0; turn < 60; turn++) {
        next = (grue_vec3){body->position.x + stride * cosf(heading),
                           body->position.y + stride * sinf(heading), 0};
        if (apart(next, pillar) > PILLAR_RADIUS + 0.35F) break;
        heading += 0.1F;
    }
    body->position = next;
    body->facing = heading * 57.29578F;
}

static void run_yard(game *g, double until) {
    yard *self = g->user;
    for (int frame = 0; (double)grue_world_time(g->world) < until * 1e6; frame++) {
        for (; frame % 2 == 0 && self->late_count > 0; self->late_count--) {
            const grue_question *question = &self->late[self->late_count - 1];
            grue_answer answer = {GRUE_ANSWER_WHOLE,
                                  .value = !crosses_pillar(question->from, question->to)};
            (void)grue_world_answer(g->world, question->ticket, &answer);
        }
        if (self->walking) walk(g);
        game_step(g, TICK);
    }
}

static void make_noise(game *g, float x, float y) {
    grue_sound sound;
    grue_sound_defaults(&sound, sizeof sound);
    sound.at = (grue_vec3){x, y, 0};
    sound.radius = 30;
    assert_int_equal(grue_world_make_sound(g->world, &sound), GRUE_OK);
}

TEST(a_guard_patrols_investigates_and_chases_without_a_grid) {
    yard own = {0};
    game g = {.def = {.space = {put_off_sight, &own}, .navigates = true},
              .on_intent = take_destination,
              .user = &own};
    game_open(&g, "grue: 1\nfactions: {watch: {hostile: [thieves]}, thieves: {}}\n"
                  "creatures: {sentry: {brain: guard, faction: watch, speed: {walk: 2, run: 4}, "
                  "search_radius: 1m,\n"
                  "                     sight: {cones: {ahead: {arc: 90, range: 14, notice: "
                  "0.5s}}}}, thief: {faction: thieves}}\n"
                  "routes: {beat: [[0, 0], {at: [4, 0], wait: 5s}]}\n"
                  "actors: {gus: {creature: sentry, at: [0, 0], route: beat}, rogue: {creature: "
                  "thief, at: [13, 0]}}\n");
    run_yard(&g, 3); /* he walks straight at the thief, whom the pillar hides */
    assert_near(game_body(&g, "gus")->position.x, 4, 0.5);
    assert_string_equal(game_state(&g, "gus"), "normal");
    assert_true(own.asked[GRUE_ASK_SIGHT] > 0);
    game_body(&g, "rogue")->position = (grue_vec3){-40, 0, 0};

    make_noise(&g, 4, 6); /* in view: he turns and stays */
    run_yard(&g, 6);
    assert_string_equal(game_state(&g, "gus"), "confused");
    assert_near(game_body(&g, "gus")->facing, 90, 6);
    assert_near(game_body(&g, "gus")->position.x, 4, 0.5);

    make_noise(&g, 15, 0); /* behind the pillar: he walks round it */
    run_yard(&g, 14);
    assert_true(apart(game_body(&g, "gus")->position, (grue_vec3){15, 0, 0}) < 2);
    run_yard(&g, 30);
    assert_string_equal(game_state(&g, "gus"), "normal");
    assert_true(game_body(&g, "gus")->position.x < 4.5);

    game_body(&g, "rogue")->position = (grue_vec3){7, -3, 0};
    run_yard(&g, 45);
    assert_string_equal(game_state(&g, "gus"), "alerted");
    assert_true(apart(game_body(&g, "gus")->position, game_body(&g, "rogue")->position) < 1.5);
    game_close(&g);
}

/* ---- Animations of random lengths, which lunge, refuse, and report late or never ---- */

typedef struct animator {
    grue_random random;
    grue_intent use;
    grue_time lands, ends;
    enum { IDLE, PLAYING, REFUSING, SILENT } mode;
    uint32_t forgotten; /* an id to report on long after it is over */
    int finished, refused, timed_out, jabs, closers;
} animator;

static void start_animation(game *g, const grue_intent *intent) {
    animator *self = g->user;
    assert_int_equal(self->mode, IDLE); /* never two actions at once */
    const char *name = grue_pack_name(g->pack, "actions", intent->name);
    double reach = grue_pack_action(g->pack, intent->name)->range;
    assert_true(apart(g->bodies[intent->actor.slot].position, intent->point) <= reach + 0.01);
    if (strcmp(name, "closer") == 0) {
        assert_int_equal(self->jabs, 2); /* a closer follows two jabs that finished */
        self->closers++;
    }
    double roll = grue_random_unit(&self->random);
    self->use = *intent;
    self->mode = roll < 0.1 ? REFUSING : roll < 0.2 ? SILENT : PLAYING;
    self->lands = grue_world_time(g->world) + (grue_time)(grue_random_unit(&self->random) * 1.2e6);
    self->ends = self->lands + (grue_time)(grue_random_unit(&self->random) * 1.2e6);
}

static void animate(game *g, const grue_intent *intent) {
    animator *self = g->user;
    if (intent->kind == GRUE_INTENT_USE) start_animation(g, intent);
    if (intent->kind == GRUE_INTENT_CANCEL) {
        assert_int_equal(intent->id, self->use.id);
        self->timed_out += self->mode == SILENT;
        self->forgotten = intent->id;
        self->mode = IDLE;
        self->jabs = 0;
    }
    if (intent->kind == GRUE_INTENT_MOVE && self->mode != IDLE)
        assert_near(hypotf(intent->velocity.x, intent->velocity.y), 0, 0);
    grue_intent_apply(g->world, intent, &g->bodies[intent->actor.slot], TICK);
}

static void play_animation(game *g) {
    animator *self = g->user;
    grue_actor actor = self->use.actor;
    grue_time now = grue_world_time(g->world);
    if (self->forgotten)
        assert_int_equal(grue_action_report(g->world, actor, self->forgotten, GRUE_ACTION_FINISHED),
                         GRUE_OK);
    if (self->mode == REFUSING) {
        assert_int_equal(grue_action_report(g->world, actor, self->use.id, GRUE_ACTION_REFUSED),
                         GRUE_OK);
        self->refused++;
        self->jabs = 0;
        self->mode = IDLE;
    }
    if (self->mode != PLAYING) return;
    g->bodies[actor.slot].position.y += (float)(grue_random_unit(&self->random) - 0.5) * 0.04F;
    if (now >= self->lands)
        assert_int_equal(grue_action_report(g->world, actor, self->use.id, GRUE_ACTION_LANDED),
                         GRUE_OK);
    if (now < self->ends) return;
    assert_int_equal(grue_action_report(g->world, actor, self->use.id, GRUE_ACTION_FINISHED),
                     GRUE_OK);
    self->jabs =
        strcmp(grue_pack_name(g->pack, "actions", self->use.name), "jab") == 0 ? self->jabs + 1 : 0;
    self->finished++;
    self->mode = IDLE;
}

static void ignore(game *g, const grue_trace *trace) {
    (void)g;
    (void)trace;
}

/* The arena is registered only so that the file's damage numbers load. None is created. */
static animator fight(const char *case_name) {
    animator own = {.random = grue_random_stream(5, case_name)};
    game g = {.path = "../shared/scenarios/boss.yaml",
              .case_name = case_name,
              .extend = grue_arena_register,
              .own_actions = true,
              .on_intent = animate,
              .on_trace = ignore,
              .user = &own};
    game_open(&g, NULL);
    for (int frame = 0; frame < 20 * 600; frame++) {
        play_animation(&g);
        game_step(&g, TICK);
    }
    game_close(&g);
    assert_true(own.finished > 200 && own.refused > 10 && own.timed_out > 10);
    return own;
}

TEST(the_wolf_and_the_soldier_fight_through_unruly_animations) {
    FILE *file = fopen("../shared/scenarios/boss.yaml", "r");
    if (!file) {
        print_message("skipped: ../shared/scenarios/boss.yaml is absent\n");
        skip();
        return;
    }
    (void)fclose(file);
    (void)fight("in_reach");
    assert_true(fight("full_combo").closers > 30);
}

TEST(a_follow_up_starts_when_the_action_opens) {
    game g = {.own_actions = true};
    game_open(&g,
              "grue: 1\nactions: {cut: {aim: self, timeout: 2s}}\nbrains: {test: {states: {one: "
              "{goal: use(cut); use(cut); wait()}}}}\n"
              "creatures: {thing: {brain: test}}\nactors: {a: {creature: thing, at: [0, 0]}}\n");
    game_run(&g, 0.95);
    assert_int_equal(grue_action_report(g.world, game_actor(&g, "a"), 1, GRUE_ACTION_OPEN),
                     GRUE_OK);
    game_run(&g, 1.5);
    assert_int_equal(grue_action_report(g.world, game_actor(&g, "a"), 1, GRUE_ACTION_FINISHED),
                     GRUE_OK);
    game_run(&g, 3);
    assert_logged(&g, "1 a done cut\n1 a use cut a\n3 a cancel cut timed out\n");
    game_close(&g);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_guard_patrols_investigates_and_chases_without_a_grid),
        cmocka_unit_test(the_wolf_and_the_soldier_fight_through_unruly_animations),
        cmocka_unit_test(a_follow_up_starts_when_the_action_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
