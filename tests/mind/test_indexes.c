/* The indexes of bodies and of marks, against brute force, while both keep changing. */
#include "game.h"
#include "state/marks.h"
#include "state/nearby.h"

#include <stdio.h>
#include <string.h>

/* Enough bodies for three bands, and for lanes to be fed. */
enum { CROWD = 9000, SIDE = 600, MARKS = 400 };

static const char content[] = "grue: 1\n"
                              "factions: {many: {}, few: {}}\n"
                              "creatures: {ant: {faction: many}, queen: {faction: few}}\n"
                              "marks: {first: {kind: crumb, at: [1, 1]}}\n";

static game play;
static grue_random dice;
static bool scattered;

static int32_t roll(int32_t sides) { return (int32_t)(grue_random_unit(&dice) * sides); }

/* When `scattered`, in one of three towns, or now and then parked far off. */
static grue_vec3 anywhere(void) {
    static const grue_vec3 corners[] = {{0, 0}, {-20000, 0}, {90000, 50000}, {2e6F, -2e6F}};
    grue_vec3 at = corners[!scattered ? 0 : roll(200) ? roll(3) : 3];
    at.x += (float)roll(4 * SIDE) / 4;
    at.y += (float)roll(4 * SIDE) / 4;
    return at;
}

static void run_backwards(void *user, grue_task_fn *task, void *data, int32_t count) {
    (void)user;
    while (count-- > 0) task(data, count, count % 3);
}

static void open_world(const char *text, int32_t workers, bool far_apart) {
    scattered = far_apart;
    memset(&play, 0, sizeof play);
    grue_world_defaults(&play.def, sizeof play.def);
    if (workers > 1) play.def.jobs = (grue_jobs){run_backwards, workers};
    game_open(&play, text);
    dice = grue_random_stream(7, "indexes");
}

/* ---- Bodies ---- */

static grue_body bodies[CROWD];
static grue_vec3 before[CROWD];

static void create(int32_t i, grue_vec3 at) {
    grue_actor_def def;
    grue_actor_defaults(&def, sizeof def);
    def.creature = grue_pack_find(play.pack, "creatures", roll(20) ? "ant" : "queen");
    def.position = before[i] = at;
    bodies[i] = (grue_body){.position = at, .flags = GRUE_BODY_KEEPS_HP};
    assert_int_equal(grue_actor_create(play.world, &def, &bodies[i].actor), GRUE_OK);
}

static void disturb(int32_t i) {
    grue_body *body = &bodies[i];
    int32_t what = roll(10);
    if (!body->actor.generation) {
        create(i, anywhere());
    } else if (what == 0) {
        assert_int_equal(grue_actor_destroy(play.world, body->actor), GRUE_OK);
        body->actor = (grue_actor){0};
    } else {
        body->position.x += (float)(roll(5) - 2) / 4;
        if (what == 1) body->position = anywhere();
        assert_int_equal(grue_world_write_bodies(play.world, body, 1), GRUE_OK);
    }
}

static void check_search(grue_vec3 centre, float radius, uint64_t factions) {
    static uint8_t found[CROWD];
    int32_t surplus = 0;
    memset(found, 0, sizeof found);
    gr_nearby walk = gr_nearby_from(play.world, centre, radius, factions);
    for (uint32_t slot; (slot = gr_nearby_next(&walk)) != GR_NOBODY; surplus++) found[slot]++;
    for (const grue_body *body = bodies; body < bodies + CROWD; body++) {
        if (!body->actor.generation) continue;
        float x = body->position.x - centre.x, y = body->position.y - centre.y;
        bool wanted = x * x + y * y <= radius * radius &&
                      factions >> play.world->bodies[body->actor.slot].faction & 1;
        assert_int_equal(found[body->actor.slot], wanted);
        surplus -= wanted;
    }
    assert_int_equal(surplus, 0);
}

/* However they are spread, a short search sifts few. */
static void check_effort(void) {
    int32_t sifted = 0, count;
    gr_nearby walk = gr_nearby_from(play.world, anywhere(), 4, GR_ALL_FACTIONS);
    while (gr_nearby_run(&walk, &count)) sifted += count;
    assert_in_range(sifted, 0, CROWD / 100);
}

static void check_searches(void) {
    check_effort();
    check_search(anywhere(), 2 * SIDE, GR_ALL_FACTIONS);
    for (int32_t i = 0; i < 6; i++) {
        grue_vec3 centre = anywhere();
        check_search(centre, (float)roll(60), 1 + (uint64_t)roll(3));
    }
}

/* Over a step of a quarter of a second. A jump of 25 m is a teleport. */
static void check_velocities(void) {
    for (int32_t i = 0; i < CROWD; i++) {
        if (!bodies[i].actor.generation) continue;
        float x = bodies[i].position.x - before[i].x, y = bodies[i].position.y - before[i].y;
        float per_second = x * x + y * y < 25 * 25 ? 4 : 0;
        assert_near(play.world->bodies[bodies[i].actor.slot].velocity.x, x * per_second, 0);
        assert_near(play.world->bodies[bodies[i].actor.slot].velocity.y, y * per_second, 0);
        before[i] = bodies[i].position;
    }
}

/* The first half stand in order of row, so that whole lanes lie above or below a band. */
static void churn_bodies(int32_t workers, bool far_apart) {
    open_world(content, workers, far_apart);
    for (int32_t i = 0; i < CROWD; i++) {
        grue_vec3 at = anywhere();
        if (i < CROWD / 2) at.y = floorf((float)i * SIDE * 2 / CROWD);
        create(i, at);
    }
    for (int32_t step = 0; step < 16; step++) {
        for (int32_t i = step % 4 * step % 3 * 400; i > 0; i--) disturb(roll(CROWD));
        if (step % 2) {
            gr_nearby_refresh(&play.world->lane);
            check_searches();
        }
        assert_int_equal(grue_world_step(play.world, GRUE_SECOND / 4), GRUE_OK);
        check_searches();
        check_velocities();
    }
    game_close(&play);
}

TEST(bodies_are_found_and_measured_on_one_thread) { churn_bodies(1, false); }
TEST(bodies_are_found_and_measured_in_bands) { churn_bodies(3, false); }

TEST(bodies_are_found_as_easily_in_towns_far_apart) {
    churn_bodies(1, true);
    churn_bodies(3, true);
}

/* ---- Marks ---- */

static struct {
    uint64_t id;
    grue_vec3 at;
    bool gone;
} marks[MARKS];

static void check_marks(grue_id kind) {
    grue_vec3 centre = anywhere();
    float reach = (float)roll(70);
    int32_t index = 1; /* after the content's own */
    for (int32_t i = 0; i < MARKS; i++) {
        bool seen = false;
        gr_marks_near walk = gr_marks_from(play.world, kind, centre, reach);
        for (const gr_mark *mark; (mark = gr_marks_next(&walk));) seen |= mark->id == marks[i].id;
        const gr_mark *found = gr_mark_find(play.world, marks[i].id);
        if (marks[i].gone) {
            assert_false(seen || found);
            continue;
        }
        assert_true(seen || hypotf(marks[i].at.x - centre.x, marks[i].at.y - centre.y) > reach);
        assert_true(found && found->id == marks[i].id);
        assert_ptr_equal(gr_mark_at(play.world, index++), found);
    }
    assert_null(gr_mark_at(play.world, index));
}

TEST(marks_destroyed_in_a_step_are_gone_at_once) {
    open_world(content, 1, false);
    grue_id crumb = grue_pack_find(play.pack, "mark_kinds", "crumb");
    for (int32_t i = 0; i < MARKS; i++) {
        marks[i].at = anywhere();
        assert_int_equal(grue_mark_create(play.world, crumb, marks[i].at, 0, &marks[i].id),
                         GRUE_OK);
    }
    for (int32_t step = 0; step < 40; step++) {
        assert_int_equal(grue_world_step(play.world, TICK), GRUE_OK);
        check_marks(crumb);
        play.world->stepping = step % 4 > 0;
        for (int32_t left = 20; left > 0; left--) {
            int32_t i = roll(MARKS);
            assert_int_equal(gr_mark_destroy(&play.world->lane, marks[i].id), !marks[i].gone);
            marks[i].gone = true;
        }
        check_marks(crumb);
        play.world->stepping = false;
    }
    game_close(&play);
}

/* More kinds than have buckets of their own. The first is common, and the last has no marks. */
enum { KINDS = 70, STREWN = 6000 };

static void strew_marks(bool far_apart) {
    char text[KINDS * 48] = "grue: 1\ncreatures: {ant: {}, queen: {}}\nmarks:\n";
    for (int kind = 0; kind < KINDS; kind++)
        (void)snprintf(text + strlen(text), sizeof text - strlen(text),
                       "  m%d: {kind: k%d, at: [0, 0]}\n", kind, kind);
    open_world(text, 1, far_apart);
    while (gr_mark_at(play.world, 0))
        assert_int_equal(grue_mark_destroy(play.world, gr_mark_at(play.world, 0)->id), GRUE_OK);
    for (int32_t i = 0; i < STREWN; i++) {
        grue_id kind = roll(4) ? 0 : roll(1 + roll(KINDS - 1));
        assert_int_equal(grue_mark_create(play.world, kind, anywhere(), 0, NULL), GRUE_OK);
    }
    assert_int_equal(grue_world_step(play.world, TICK), GRUE_OK);
}

/* Returns how many marks it met. */
static int32_t check_nearest(grue_id kind, grue_vec3 centre, bool held_too) {
    double wanted = INFINITY, found = INFINITY;
    const gr_mark *mark;
    int32_t met = 0;
    for (int32_t i = 0; (mark = gr_mark_at(play.world, i)); i++)
        if (mark->kind == kind && (held_too || !mark->holder.generation))
            wanted = fmin(wanted, gr_distance(centre, mark->at));
    gr_marks_near walk = gr_marks_outward(play.world, kind, centre, held_too);
    do {
        for (; (mark = gr_marks_next(&walk)); met++) {
            assert_int_equal(mark->kind, kind);
            found = fmin(found, gr_distance(centre, mark->at));
        }
    } while (gr_marks_widen(&walk, found));
    assert_true(found == wanted);
    return met;
}

TEST(the_nearest_mark_of_a_kind_is_found_among_few) {
    for (int far_apart = 0; far_apart < 2; far_apart++) {
        strew_marks(far_apart);
        int32_t met = 0;
        for (int32_t i = 0; i < 200; i++) met += check_nearest(0, anywhere(), false);
        assert_in_range(met / 200, 1, STREWN / 100);
        for (grue_id kind = 0; kind < KINDS; kind++) {
            (void)check_nearest(kind, anywhere(), false);
            (void)check_nearest(kind, (grue_vec3){-9e6F, (float)roll(90000), 0}, true);
        }
        game_close(&play);
    }
}

static void check_free_and_held(void) {
    for (int32_t i = 0; i < 60; i++) (void)check_nearest(roll(2), anywhere(), i % 2);
}

TEST(marks_are_found_as_they_are_claimed_and_freed) {
    strew_marks(false);
    for (int32_t i = 0; i < STREWN; i++) create(i, anywhere());
    for (int32_t round = 0; round < 8; round++) {
        for (int32_t i = 0; i < STREWN; i++) {
            if (round % 2 && roll(10) == 0) gr_marks_release(play.world, (uint32_t)i);
            if (round % 2 == 0 && roll(100))
                assert_true(gr_mark_claim(play.world, gr_mark_at(play.world, i)->id, (uint32_t)i));
        }
        check_free_and_held();
        assert_int_equal(grue_world_step(play.world, TICK), GRUE_OK);
        check_free_and_held();
        assert_int_equal(gr_marks_outward(play.world, 0, anywhere(), false).set_count, 1);
    }
    game_close(&play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_are_found_and_measured_on_one_thread),
        cmocka_unit_test(bodies_are_found_and_measured_in_bands),
        cmocka_unit_test(bodies_are_found_as_easily_in_towns_far_apart),
        cmocka_unit_test(marks_destroyed_in_a_step_are_gone_at_once),
        cmocka_unit_test(the_nearest_mark_of_a_kind_is_found_among_few),
        cmocka_unit_test(marks_are_found_as_they_are_claimed_and_freed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
