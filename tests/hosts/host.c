#include "host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RADIUS 0.35F

manner MANNERS[] = {{0, false}, {6, false}, {NEVER, false}, {0, true}, {6, true}};

static const boxes LEVEL = {{{-1, -1, 31, 0, 3},
                             {-1, 20, 31, 21, 3},
                             {-1, -1, 0, 21, 3},
                             {30, -1, 31, 21, 3},
                             {9.9F, -1, 10.1F, 12, 3},
                             {19, 4, 21, 6, 3},
                             {24, 14, 31, 14.5F, 3},
                             {24, 14, 24.5F, 21, 3}},
                            8};

static const char SHARED[] =
    "grue: 1\n"
    "factions: {home: {hostile: [away]}, away: {hostile: [home]}, folk: {}}\n"
    "actions:\n"
    "  jab: {range: 1.5m, windup: 0.2s, recover: 0.3s}\n"
    "  dart: {range: 9m, windup: 0.2s, recover: 0.3s}\n"
    "goals:\n"
    "  brawl: approach(within=1.2m); use(jab)\n"
    "  take_cover: {best: {score: 10 * cover - 0.1 * moved}}\n"
    "  backstab: {best: {actions: [jab], score: 10 * enemy_damage + flank_angle / 180deg}}\n"
    "creatures:\n"
    "  visitor: {faction: away, hp: 30, speed: {walk: 2, run: 4}}\n"
    "  native:\n"
    "    faction: home\n"
    "    speed: {walk: 2, run: 4}\n"
    "    sight: {cones: {all: {arc: 360deg, range: 25m, notice: 0.2s}}}\n";

/* ---- Answering ---- */

static void ask(void *user, const grue_question *questions, grue_answer *answers, int32_t count) {
    host *game = user;
    assert_true(game->waiting_count + count <= MOST_WAITING);
    for (int32_t i = 0; i < count; i++) {
        if (game->how.lateness == 0) {
            answers[i] = boxes_answer(&game->level, &questions[i], game->paths[i]);
            continue;
        }
        answers[i].status = GRUE_ANSWER_LATER;
        if (game->how.lateness == NEVER) continue;
        game->waiting[game->waiting_count].question = questions[i];
        game->waiting[game->waiting_count++].due = game->steps + game->how.lateness;
    }
}

static void answer_late(host *game) {
    int kept = 0;
    for (int i = 0; i < game->waiting_count; i++) {
        const grue_question *question = &game->waiting[i].question;
        if (game->waiting[i].due > game->steps) {
            game->waiting[kept++] = game->waiting[i];
            continue;
        }
        grue_answer answer = boxes_answer(&game->level, question, game->paths[0]);
        grue_world_answer(game->world, question->ticket, &answer);
    }
    game->waiting_count = kept;
}

/* ---- Intents ---- */

static void tell(const host *game, figure *actor, const char *kind, grue_id name) {
    size_t used = strlen(actor->story);
    (void)snprintf(actor->story + used, sizeof actor->story - used, "%s ",
                   grue_pack_name(game->pack, kind, name));
}

static void land(host *game, const figure *user, const grue_intent *blow) {
    figure *victim = &game->figures[blow->other.slot];
    if (!blow->other.generation || victim->body.hp <= 0) return;
    if (boxes_show(&game->level, at(user), 1.6F, at(victim), 1.8F) == 0)
        game->blows_through_walls++;
    else if (apart(at(user), at(victim)) <= grue_pack_action(game->pack, blow->name)->range + 0.5)
        hurt(game, victim, user, 10);
}

static void walk(host *game, figure *actor, const grue_intent *move) {
    grue_body moved = actor->body;
    grue_intent_apply(game->world, move, &moved, STEP);
    actor->body.position = boxes_slide(&game->level, at(actor), moved.position, RADIUS);
    game->deepest = fmaxf(game->deepest, apart(moved.position, at(actor)));
}

static void navigate(host *game, figure *actor) {
    grue_intent *order = &actor->order;
    if (order->speed == 0) return;
    grue_question question = {.kind = GRUE_ASK_PATH,
                              .from = at(actor),
                              .to = order->destination,
                              .radius = RADIUS,
                              .flags = GRUE_QUESTION_ALLOWS_PARTIAL};
    grue_answer way = boxes_answer(&game->level, &question, game->paths[0]);
    bool whole = way.status == GRUE_ANSWER_WHOLE;
    if (way.path_count == 0 || way.value <= (whole ? fmax(order->amount, 0.01) : 0.01)) {
        order->speed = 0;
        grue_move_report(game->world, actor->body.actor, order->id,
                         whole ? GRUE_MOVE_ARRIVED : GRUE_MOVE_BLOCKED);
        return;
    }
    grue_vec3 next = way.path[way.path_count > 1 && apart(*way.path, at(actor)) < 1e-3F];
    float rate = order->speed / apart(next, at(actor));
    grue_intent move = {.kind = GRUE_INTENT_MOVE,
                        .point = next,
                        .velocity = {(next.x - at(actor).x) * rate, (next.y - at(actor).y) * rate}};
    walk(game, actor, &move);
}

static void take(host *game, const grue_intent *intent) {
    assert_true(intent->actor.slot < MOST_BODIES);
    figure *actor = &game->figures[intent->actor.slot];
    switch (intent->kind) {
    case GRUE_INTENT_SPAWN:
        actor->body = (grue_body){intent->actor, intent->point, intent->angle, intent->amount};
        actor->present = true;
        actor->spawns++;
        actor->state = GRUE_NONE;
        break;
    case GRUE_INTENT_DESPAWN: actor->present = false; break;
    case GRUE_INTENT_MOVE:
        if (game->how.navigates)
            actor->order = *intent;
        else
            walk(game, actor, intent);
        break;
    case GRUE_INTENT_FACE: grue_intent_apply(game->world, intent, &actor->body, STEP); break;
    case GRUE_INTENT_LAND: land(game, actor, intent); break;
    case GRUE_INTENT_EMOTE: tell(game, actor, "emotes", intent->name); break;
    case GRUE_INTENT_OUTPUT: tell(game, actor, "outputs", intent->name); break;
    default: break;
    }
}

/* A report may move the world's intents, so they are copied first. */
static void take_all(host *game) {
    static grue_intent copies[1024];
    int32_t count;
    const grue_intent *intents = grue_world_intents(game->world, &count);
    assert_true(count <= 1024);
    for (int32_t i = 0; i < count; i++) copies[i] = intents[i];
    for (int32_t i = 0; i < count; i++) take(game, &copies[i]);
}

static void write_bodies(host *game) {
    for (figure *actor = game->figures; actor < game->figures + MOST_BODIES; actor++) {
        grue_actor_info info;
        if (!actor->present || grue_actor_get(game->world, actor->body.actor, &info, sizeof info))
            continue;
        if (info.state != actor->state) tell(game, actor, "states", info.state);
        actor->state = info.state;
        grue_world_write_bodies(game->world, &actor->body, 1);
    }
}

/* ---- Playing ---- */

void host_step(host *game) {
    game->steps++;
    answer_late(game);
    assert_int_equal(grue_world_step(game->world, STEP), GRUE_OK);
    take_all(game);
    for (figure *actor = game->figures; actor < game->figures + MOST_BODIES; actor++)
        if (actor->present) navigate(game, actor);
    write_bodies(game);
}

void host_play(host *game, double seconds) {
    for (int steps = (int)(seconds * GRUE_SECOND / STEP); steps > 0; steps--) host_step(game);
}

static void take_step(host *game, figure *actor, const grue_plan *plan) {
    const grue_plan_step *step = plan->steps;
    if (step->kind == GRUE_PLAN_FACE) actor->body.facing = step->angle;
    if (step->kind == GRUE_PLAN_USE)
        land(game, actor, &(grue_intent){.other = step->aim, .name = step->action});
    for (int32_t i = 0; step->kind == GRUE_PLAN_WALK && i < step->corner_count; i++) {
        grue_question line = {.kind = GRUE_ASK_LINE,
                              .from = at(actor),
                              .radius = RADIUS,
                              .to = plan->corners[step->first_corner + i]};
        actor->body.position = boxes_answer(&game->level, &line, NULL).point;
        game->deepest = fmaxf(game->deepest, apart(at(actor), line.to));
    }
    write_bodies(game);
}

void host_take_turn(host *game, figure *actor) {
    assert_int_equal(grue_turn_begin(game->world, actor->body.actor), GRUE_OK);
    for (int frames = 0;; frames++, game->steps++) {
        if (frames == 30000) fail_msg("the turn does not end");
        grue_plan plan;
        answer_late(game);
        assert_int_equal(grue_turn_next(game->world, actor->body.actor, 0, &plan, sizeof plan), 0);
        if (plan.step_count > 0)
            take_step(game, actor, &plan);
        else if (!plan.thinking)
            break;
    }
    assert_int_equal(grue_turn_end(game->world, actor->body.actor), GRUE_OK);
    assert_int_equal(grue_world_next_round(game->world), GRUE_OK);
}

figure *who(host *game, const char *name) {
    grue_actor actor = grue_actor_find(game->world, name);
    if (!actor.generation) fail_msg("there is no %s", name);
    return &game->figures[actor.slot];
}

bool is_in(const host *game, const figure *actor, const char *state) {
    return actor->state == grue_pack_find(game->pack, "states", state);
}

void hurt(host *game, figure *victim, const figure *by, double amount) {
    grue_event event;
    grue_event_defaults(&event, sizeof event);
    event.event = GRUE_EVENT_DAMAGED;
    event.source = by->body.actor;
    event.amount = amount;
    assert_int_equal(grue_event_report(game->world, victim->body.actor, &event), GRUE_OK);
    victim->body.hp = fmax(0, victim->body.hp - amount);
    victim->hits++;
}

void make_noise(host *game, grue_vec3 place, float radius) {
    grue_sound sound;
    grue_sound_defaults(&sound, sizeof sound);
    sound.at = place;
    sound.radius = radius;
    assert_int_equal(grue_world_make_sound(game->world, &sound), GRUE_OK);
}

void send_to(host *game, const figure *actor, float x, float y) {
    grue_value place = {.type = GRUE_VALUE_POINT, .point = {x, y, 0}};
    grue_order order;
    grue_order_defaults(&order, sizeof order);
    order.goal = "move_to";
    order.args = &place;
    order.arg_count = 1;
    assert_int_equal(grue_actor_order(game->world, actor->body.actor, &order, NULL), GRUE_OK);
}

/* ---- Opening and closing ---- */

static void load(host *game, const char *content) {
    static char text[8192];
    (void)snprintf(text, sizeof text, "%s%s", SHARED, content);
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    assert_int_equal(grue_schema_create(NULL, &game->schema), GRUE_OK);
    def.schema = game->schema;
    def.path = "host.yaml";
    def.text = text;
    grue_diagnostics *diagnostics;
    if (grue_pack_load(&def, &game->pack, &diagnostics))
        fail_msg("%s", grue_diagnostics_get(diagnostics, 0)->text);
    grue_diagnostics_destroy(diagnostics);
}

host *host_open(void **state, const char *content) {
    host *game = calloc(1, sizeof *game);
    game->how = *(const manner *)*state;
    if (game->how.lateness != NEVER) game->level = LEVEL;
    load(game, content);
    grue_world_def def;
    grue_world_defaults(&def, sizeof def);
    def.pack = game->pack;
    def.space = (grue_space){ask, game};
    def.navigates = game->how.navigates;
    def.timed_actions = true;
    assert_int_equal(grue_world_create(&def, &game->world), GRUE_OK);
    assert_null(grue_world_grid(game->world));
    assert_int_equal(grue_world_populate(game->world), GRUE_OK);
    take_all(game);
    return game;
}

/* In every test, nobody strikes through a wall or walks hard into one. */
void host_close(host *game) {
    assert_int_equal(game->blows_through_walls, 0);
    assert_near(game->deepest, 0, 0.15);
    assert_int_equal(grue_world_check(game->world, NULL), GRUE_OK);
    grue_world_destroy(game->world);
    grue_pack_destroy(game->pack);
    grue_schema_destroy(game->schema);
    free(game);
}
