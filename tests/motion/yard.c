#include "yard.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const PREAMBLE = "grue: 1\n"
                                    "factions: {folk: {}}\n"
                                    "effects:\n"
                                    "  slowed: {speed: 0.5}\n"
                                    "  stunned: {disables: true}\n"
                                    "creatures:\n"
                                    "  man: {faction: folk, speed: {walk: 1.5, run: 4}}\n"
                                    "  porter: {extends: man, opens_doors: true}\n"
                                    "  ghost: {extends: man, avoids: false}\n"
                                    "  ogre: {extends: man, radius: 0.8m}\n"
                                    "  statue: {extends: man, speed: {walk: 0, run: 0}}\n";

static const grue_field probe_field = {
    "probes", GRUE_FIELD_EXPR, 0, "Expressions for tests.", .flags = GRUE_MAP, .of = "any"};
static const grue_type probe_type = {"probes", sizeof(grue_list), &probe_field, 1};

/* ---- The game's own space: a grid that Grue knows nothing of ---- */

static void answer_now(yard *game, const grue_question *question, grue_answer *answer) {
    assert_int_equal(grue_grid_ask(game->own_grid, game->search, question, answer), GRUE_OK);
    if (game->def.tamper) game->def.tamper(question, answer);
}

static void ask(void *user, const grue_question *questions, grue_answer *answers, int32_t count) {
    static grue_vec3 paths[YARD_LATE][64];
    yard *game = user;
    assert_true(game->late_count + count <= YARD_LATE);
    for (int32_t i = 0; i < count; i++) {
        assert_int_equal(answers[i].status, GRUE_ANSWER_NONE);
        assert_true(i == 0 || questions[i - 1].asker.slot <= questions[i].asker.slot);
        game->asked[questions[i].kind]++;
        if (game->def.lateness) {
            answers[i].status = GRUE_ANSWER_LATER;
            game->late[game->late_count].question = questions[i];
            game->late[game->late_count++].due = game->steps + game->def.lateness;
            continue;
        }
        answer_now(game, &questions[i], &answers[i]);
        if (answers[i].path && answers[i].path_count > 0 && answers[i].path_count <= 64)
            answers[i].path =
                memcpy(paths[i], answers[i].path, answers[i].path_count * sizeof(grue_vec3));
    }
}

static void answer_late(yard *game) {
    int32_t kept = 0;
    for (int32_t i = 0; i < game->late_count; i++) {
        if (game->late[i].due > game->steps) {
            game->late[kept++] = game->late[i];
            continue;
        }
        grue_answer answer;
        answer_now(game, &game->late[i].question, &answer);
        assert_int_equal(grue_world_answer(game->world, game->late[i].question.ticket, &answer),
                         GRUE_OK);
    }
    game->late_count = kept;
}

/* ---- Setting up ---- */

static void run_backwards(void *user, grue_task_fn *task, void *data, int32_t count) {
    for (int32_t i = count - 1; i >= 0; i--) task(data, i, i % ((yard *)user)->def.workers);
}

static void load(yard *game) {
    size_t size = strlen(PREAMBLE) + strlen(game->def.content) + 1;
    char *text = malloc(size);
    snprintf(text, size, "%s%s", PREAMBLE, game->def.content);
    assert_int_equal(grue_schema_create(NULL, &game->schema), GRUE_OK);
    assert_int_equal(grue_schema_add_fields(game->schema, "", &probe_type), GRUE_OK);
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.schema = game->schema;
    def.path = "yard.yaml";
    def.text = text;
    def.sets = &game->def.set;
    def.set_count = game->def.set != NULL;
    grue_diagnostics *diagnostics;
    grue_status status = grue_pack_load(&def, &game->pack, &diagnostics);
    free(text);
    if (status) fail_msg("%s", grue_diagnostics_get(diagnostics, 0)->text);
    grue_diagnostics_destroy(diagnostics);
}

yard *yard_open(yard_def def) {
    yard *game = calloc(1, sizeof *game);
    game->def = def;
    game->nearest = INFINITY;
    game->random = grue_random_stream(1, "frames");
    load(game);
    grue_world_def world;
    grue_world_defaults(&world, sizeof world);
    world.pack = game->pack;
    world.timed_actions = true;
    world.navigates = def.navigates;
    world.allocator = def.allocator;
    if (def.workers > 1) world.jobs = (grue_jobs){run_backwards, def.workers, game};
    if (def.own_space) {
        world.space = (grue_space){ask, game};
        assert_int_equal(grue_grid_create(grue_pack_level(game->pack), NULL, &game->own_grid), 0);
        assert_int_equal(grue_search_create(NULL, &game->search), GRUE_OK);
    }
    assert_int_equal(grue_world_create(&world, &game->world), GRUE_OK);
    return game;
}

void yard_close(yard *game) {
    grue_world_destroy(game->world);
    grue_search_destroy(game->search);
    grue_grid_destroy(game->own_grid);
    grue_pack_destroy(game->pack);
    grue_schema_destroy(game->schema);
    free(game);
}

yard_actor *yard_add(yard *game, const char *creature, double x, double y) {
    assert_true(game->count < YARD_ACTORS);
    yard_actor *actor = &game->actors[game->count];
    grue_actor_def def;
    grue_actor_defaults(&def, sizeof def);
    def.creature = grue_pack_find(game->pack, "creatures", creature);
    def.position = point(x, y).point;
    assert_int_equal(grue_actor_create(game->world, &def, &actor->body.actor), GRUE_OK);
    assert_int_equal(actor->body.actor.slot, game->count++);
    actor->body.position = def.position;
    actor->body.hp = 1;
    actor->radius = (float)grue_pack_creature(game->pack, def.creature)->radius;
    actor->first_moved = -1;
    return actor;
}

void yard_order(yard *game, yard_actor *actor, const char *goal, const grue_value *args,
                int32_t count) {
    grue_order order;
    grue_order_defaults(&order, sizeof order);
    order.goal = goal;
    order.args = args;
    order.arg_count = count;
    assert_int_equal(grue_actor_order(game->world, actor->body.actor, &order, &actor->order), 0);
    actor->end = -1;
}

/* ---- A frame ---- */

static void carry_out(yard *game, yard_actor *actor, grue_time dt) {
    const grue_grid *grid = game->own_grid ? game->own_grid : grue_world_grid(game->world);
    grue_vec3 from = actor->body.position;
    if (actor->face.speed > 0) grue_intent_apply(game->world, &actor->face, &actor->body, dt);
    if (actor->move.speed > 0 && !actor->pinned && !game->def.navigates) {
        grue_intent_apply(game->world, &actor->move, &actor->body, dt);
        grue_vec3 wanted = actor->body.position;
        actor->body.position = grue_grid_slide(grid, from, wanted, actor->radius);
        game->scraped = fmax(game->scraped, gap(actor, wanted.x, wanted.y));
        actor->travelled += gap(actor, from.x, from.y);
    }
    assert_int_equal(grue_world_write_bodies(game->world, &actor->body, 1), GRUE_OK);
    actor->face.speed = 0;
    if (!game->def.navigates) actor->move.speed = 0;
}

static void note(yard *game, const grue_intent *intent) {
    yard_actor *actor = &game->actors[intent->actor.slot];
    if (intent->kind == GRUE_INTENT_MOVE) {
        grue_vec3 was = actor->move.velocity, is = intent->velocity;
        game->jerks += was.x * is.x + was.y * is.y < -0.3 * 0.3;
        actor->move = *intent;
        actor->moves += intent->speed > 0;
        actor->stops += intent->speed == 0;
        if (actor->first_moved < 0) actor->first_moved = yard_time(game);
    } else if (intent->kind == GRUE_INTENT_FACE) {
        actor->face = *intent;
    } else if (intent->kind == GRUE_INTENT_OPEN) {
        actor->opens++;
        if (!game->def.ignores_doors)
            assert_int_equal(grue_world_set_door_at(game->world, intent->point, true), GRUE_OK);
    } else if (intent->kind == GRUE_INTENT_ORDER_ENDED && intent->id == actor->order) {
        actor->end = intent->detail;
        actor->ended = yard_time(game);
    }
}

void yard_step_by(yard *game, grue_time dt) {
    for (int32_t i = 0; i < game->count; i++) carry_out(game, &game->actors[i], dt);
    for (int32_t i = 0; i < game->count && game->count <= 64; i++) {
        for (int32_t j = 0; j < i; j++) {
            double distance = apart(&game->actors[i], &game->actors[j]);
            game->nearest = fmin(game->nearest, distance);
            if (distance < 0.5) game->crushed += (double)dt / GRUE_SECOND;
        }
    }
    game->steps++;
    answer_late(game);
    grue_status status = grue_world_step(game->world, dt);
    assert_true(status == GRUE_OK || (status == GRUE_ERROR_MEMORY && game->def.allocator.resize));
    int32_t count;
    const grue_intent *intents = grue_world_intents(game->world, &count);
    for (int32_t i = 0; i < count; i++) note(game, &intents[i]);
}

void yard_step(yard *game) {
    double fps = game->def.fps == 0 ? 20 : game->def.fps;
    double roll = grue_random_unit(&game->random);
    double uneven = roll < 0.1 ? 0 : 0.1 * roll * roll;
    yard_step_by(game, (grue_time)(GRUE_SECOND * (fps < 0 ? uneven : 1 / fps)));
}

double yard_time(const yard *game) { return (double)grue_world_time(game->world) / GRUE_SECOND; }

void yard_run(yard *game, double seconds) {
    for (double end = yard_time(game) + seconds - 1e-9; yard_time(game) < end;) yard_step(game);
}

void yard_finish(yard *game, double seconds) {
    double end = yard_time(game) + seconds;
    for (int32_t i = 0; i < game->count; i++) {
        const yard_actor *actor = &game->actors[i];
        while (actor->end < 0 && yard_time(game) < end) yard_step(game);
        if (actor->end < 0)
            fail_msg("actor %d is still at it, at (%.2f, %.2f)", i, actor->body.position.x,
                     actor->body.position.y);
    }
}

grue_value yard_probe(yard *game, const yard_actor *actor, const char *name) {
    const grue_list *probes = grue_pack_part(game->pack, "", &probe_type);
    grue_value value = {0};
    int32_t i = 0;
    while (i < probes->count && strcmp(probes->keys[i], name) != 0) i++;
    assert_true(i < probes->count);
    const grue_expr *expr = ((const grue_expr *const *)probes->items)[i];
    assert_int_equal(grue_world_evaluate(game->world, expr, actor->body.actor, &value), GRUE_OK);
    return value;
}

/* ---- Measures and values ---- */

double gap(const yard_actor *actor, double x, double y) {
    return hypot(actor->body.position.x - x, actor->body.position.y - y);
}

double apart(const yard_actor *a, const yard_actor *b) {
    return gap(a, b->body.position.x, b->body.position.y);
}

double looks_past(const yard_actor *actor, double x, double y) {
    double angle = grue_atan2(y - actor->body.position.y, x - actor->body.position.x);
    return fabs(grue_wrap_angle(angle - actor->body.facing));
}

grue_value point(double x, double y) {
    return (grue_value){.type = GRUE_VALUE_POINT, .point = {(float)x, (float)y, 0}};
}

grue_value number(double value) { return (grue_value){.type = GRUE_VALUE_NUMBER, .number = value}; }
grue_value truth(bool value) { return (grue_value){.type = GRUE_VALUE_BOOL, .number = value}; }

grue_value who(const yard_actor *actor) {
    return (grue_value){.type = GRUE_VALUE_ACTOR, .actor = actor->body.actor};
}

grue_value named(const yard *game, const char *kind, const char *name) {
    return (grue_value){.type = GRUE_VALUE_NAME,
                        .name = grue_pack_find(game->pack, kind, name),
                        .kind = (uint16_t)grue_pack_kind(game->pack, kind)};
}
