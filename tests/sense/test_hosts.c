/* The senses with what a game supplies: its own space, its threads and its allocator. */
#include "scene.h"

#include <stdlib.h>

/* A space that gives the same answers everywhere, `lag` steps late. */
typedef struct host {
    double sight, light, sound; /* negative leaves the question unanswered */
    int lag, steps, count;
    struct {
        uint64_t ticket;
        grue_answer answer;
        int due;
    } owed[256];
} host;

static void ask(void *user, const grue_question *questions, grue_answer *answers, int32_t count) {
    host *h = user;
    for (int32_t i = 0; i < count; i++) {
        grue_question_kind kind = questions[i].kind;
        double value = kind == GRUE_ASK_SIGHT   ? h->sight
                       : kind == GRUE_ASK_LIGHT ? h->light
                                                : h->sound;
        if (value < 0) continue;
        answers[i] = (grue_answer){.status = GRUE_ANSWER_WHOLE, .value = value};
        if (h->lag == 0) continue;
        assert_true(h->count < 256);
        h->owed[h->count].ticket = questions[i].ticket;
        h->owed[h->count].answer = answers[i];
        h->owed[h->count++].due = h->steps + h->lag;
        answers[i].status = GRUE_ANSWER_LATER;
    }
}

static void advance(scene *s, host *h, int steps) {
    while (steps-- > 0) {
        step(s, s->tick);
        for (int i = 0; i < h->count; i++)
            if (h->owed[i].due == h->steps)
                OK(grue_world_answer(s->world, h->owed[i].ticket, &h->owed[i].answer));
        h->steps++;
    }
}

static scene *open_hosted(const char *changes, host *h) {
    grue_world_def def;
    grue_world_defaults(&def, sizeof def);
    def.space = (grue_space){ask, h};
    return open_scene_with(changes, def);
}

TEST(late_answers_delay_the_start_but_not_the_rate) {
    for (int lag = 0; lag <= 4; lag += 4) {
        host h = {.sight = 0.5, .light = 0.5, .lag = lag};
        scene *s = open_hosted("", &h);
        advance(s, &h, 10);
        double before = awareness(s, s->gus, s->hero);
        assert_true(before > 0);
        advance(s, &h, 20);
        assert_near(awareness(s, s->gus, s->hero) - before, 0.55 * 0.5, 1e-5);
        assert_near(view_of(s, s->gus, s->hero).exposed, 0.5, 0);
        h.sight = 0;
        advance(s, &h, 2 * lag + 3);
        assert_false(belief_of(s, s->gus, s->hero).visible);
        close_scene(s);
    }
}

TEST(an_old_answer_is_not_used_for_a_new_look) {
    host h = {.sight = 1, .light = 1};
    scene *s = open_hosted("", &h);
    advance(s, &h, 5);
    put(s, s->hero, 5.5F, 10.5F);
    advance(s, &h, 2);
    h.sight = 0;
    put(s, s->hero, 15.5F, 10.5F);
    for (int i = 0; i < 5; i++) {
        advance(s, &h, 1);
        assert_false(belief_of(s, s->gus, s->hero).visible);
    }
    close_scene(s);
}

TEST(unanswered_light_falls_back_on_lamps) {
    host h = {.sight = -1, .light = -1};
    scene *s = open_hosted("level: {light: 0}\nlamps: {torch: {at: [18.5, 10.5]}}", &h);
    advance(s, &h, 5);
    assert_near(view_of(s, s->gus, s->hero).rate, 0.55, 1e-6);
    close_scene(s);
}

TEST(the_game_measures_sounds) {
    host h = {.sound = 9, .lag = 3};
    scene *s = open_hosted("", &h);
    make_sound(s, 9, 9, 8, NULL, NOBODY);
    make_sound(s, 9, 9, 10, NULL, NOBODY);
    advance(s, &h, 10);
    assert_int_equal(s->note_count, 1);
    assert_near(last_of(s, s->gus, GRUE_EVENT_HEARD)->event.amount, 1, 1e-6);
    close_scene(s);
}

TEST(in_view_is_false_until_the_game_answers) {
    host h = {.sight = 1, .lag = 3};
    scene *s = open_hosted(
        "marks: {well: {kind: spot, at: [3, 3]}}\n"
        "brains: {noting: {states: {awake: {rules: [{when: well.in_view, to: sure}]}, sure: {}}}}\n"
        "holds: {before: [self.state == awake], after: [self.state == sure]}",
        &h);
    advance(s, &h, 3);
    assert_holds(s, "before", s->gus);
    advance(s, &h, 3);
    assert_holds(s, "after", s->gus);
    close_scene(s);
}

/* Guards and thieves who wander, make noise and die, in a pattern fixed by a seed. */
static const char busy[] = "creatures:\n"
                           "  watcher: {smell: 2m, reaction: 0.1s, brain: null}\n"
                           "  thief: {scent: 3s}\n"
                           "level: {light: 0.5}\n"
                           "lamps: {torch: {at: [30, 15], radius: 20m}}";

static grue_status bustle(scene *s, grue_random *random) {
    for (grue_actor actor = {0}; (actor = grue_actor_next(s->world, actor)).generation;) {
        grue_body body = body_of(s, actor);
        body.position.x += (float)grue_random_unit(random) - 0.5F;
        body.facing += 20;
        if (grue_random_unit(random) < 0.005) body.hp = 0;
        grue_world_write_bodies(s->world, &body, 1);
        grue_sound sound = {sizeof sound, body.position, 4, GRUE_SOUND_NOISE, actor};
        if (grue_random_unit(random) < 0.05) grue_world_make_sound(s->world, &sound);
    }
    return grue_world_step(s->world, MS(100));
}

static scene *open_busy(grue_world_def def, int count, grue_random *random) {
    scene *s = open_scene_with(busy, def);
    for (int i = 0; i < count; i++) {
        float x = (float)(10 + 40 * grue_random_unit(random));
        add(s, i % 4 ? "watcher" : "thief", x, (float)(5 + 20 * grue_random_unit(random)));
    }
    return s;
}

static void run_backwards(void *user, grue_task_fn *task, void *data, int32_t count) {
    (void)user;
    while (count-- > 0) task(data, count, count % 3);
}

TEST(neither_the_order_of_lanes_nor_tracing_changes_the_hash) {
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        grue_world_def def;
        grue_world_defaults(&def, sizeof def);
        if (i) def.jobs = (grue_jobs){run_backwards, 3};
        if (i) def.trace = GRUE_TRACE_DECISIONS;
        grue_random random = grue_random_stream(7, "busy");
        scene *s = open_busy(def, 600, &random);
        for (int frame = 0; frame < 15; frame++) OK(bustle(s, &random));
        hashes[i] = grue_world_hash(s->world);
        close_scene(s);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

typedef struct budget {
    int left, blocks; /* the allocation that takes `left` to 0 fails */
} budget;

static void *resize(void *user, void *block, size_t size) {
    budget *b = user;
    if (size == 0) {
        b->blocks -= block != NULL;
        free(block);
        return NULL;
    }
    if (--b->left == 0) return NULL;
    b->blocks += block == NULL;
    return realloc(block, size);
}

TEST(any_allocation_may_fail) {
    int failed_steps = 0;
    for (int nth = 1, reached = 1; reached; nth++) {
        budget b = {0};
        grue_world_def def;
        grue_world_defaults(&def, sizeof def);
        def.allocator = (grue_allocator){resize, &b};
        grue_random random = grue_random_stream(7, "busy");
        scene *s = open_busy(def, 24, &random);
        b.left = nth;
        for (int frame = 0; frame < 12; frame++)
            failed_steps += bustle(s, &random) == GRUE_ERROR_MEMORY;
        reached = b.left <= 0;
        b.left = 0;
        OK(bustle(s, &random));
        close_scene(s);
        assert_int_equal(b.blocks, 0);
    }
    assert_true(failed_steps > 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(late_answers_delay_the_start_but_not_the_rate),
        cmocka_unit_test(an_old_answer_is_not_used_for_a_new_look),
        cmocka_unit_test(unanswered_light_falls_back_on_lamps),
        cmocka_unit_test(the_game_measures_sounds),
        cmocka_unit_test(in_view_is_false_until_the_game_answers),
        cmocka_unit_test(neither_the_order_of_lanes_nor_tracing_changes_the_hash),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
