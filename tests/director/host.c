#include "host.h"

#include <stdio.h>

static host try_load(const char *text, grue_diagnostics **diagnostics) {
    char whole[4096];
    assert_true(snprintf(whole, sizeof whole, "grue: 1\n%s", text) < (int)sizeof whole);
    host game = {0};
    assert_int_equal(grue_schema_create(NULL, &game.schema), GRUE_OK);
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.schema = game.schema;
    def.path = "level.yaml";
    def.text = whole;
    (void)grue_pack_load(&def, &game.pack, diagnostics);
    return game;
}

host load(const char *text) {
    grue_diagnostics *diagnostics = NULL;
    host game = try_load(text, &diagnostics);
    if (diagnostics) fail_msg("%s", grue_diagnostics_get(diagnostics, 0)->text);
    return game;
}

void assert_refused(const char *text, const char *code, int32_t line) {
    grue_diagnostics *diagnostics = NULL;
    host game = try_load(text, &diagnostics);
    assert_null(game.pack);
    assert_string_equal(grue_diagnostics_get(diagnostics, 0)->code, code);
    assert_int_equal(grue_diagnostics_get(diagnostics, 0)->source.line, line);
    grue_diagnostics_destroy(diagnostics);
    finish(&game);
}

host start(const char *text, const grue_world_def *given) {
    host game = load(text);
    grue_world_def def;
    grue_world_defaults(&def, sizeof def);
    if (given) def = *given;
    def.size = sizeof def;
    def.pack = game.pack;
    assert_int_equal(grue_world_create(&def, &game.world), GRUE_OK);
    assert_int_equal(grue_world_populate(game.world), GRUE_OK);
    listen_to(&game);
    return game;
}

void finish(host *game) {
    grue_world_destroy(game->world);
    grue_pack_destroy(game->pack);
    grue_schema_destroy(game->schema);
}

void listen_to(host *game) {
    int32_t count = 0;
    const grue_intent *intents = grue_world_intents(game->world, &count);
    for (; game->read < count; game->read++) {
        const grue_intent *intent = &intents[game->read];
        game->spawns += intent->kind == GRUE_INTENT_SPAWN;
        game->dead_spawns += intent->kind == GRUE_INTENT_SPAWN && intent->amount == 0;
        game->despawns += intent->kind == GRUE_INTENT_DESPAWN;
    }
}

void run_for(host *game, grue_time span) {
    for (; span > 0; span -= TICK) {
        listen_to(game);
        assert_int_equal(grue_world_step(game->world, TICK), GRUE_OK);
        game->read = 0;
        listen_to(game);
    }
}

grue_actor named(const host *game, const char *name) { return grue_actor_find(game->world, name); }

grue_actor_info info_of(const host *game, grue_actor actor) {
    grue_actor_info info;
    assert_int_equal(grue_actor_get(game->world, actor, &info, sizeof info), GRUE_OK);
    return info;
}

void put(host *game, grue_actor actor, float x, float y, double hp) {
    grue_body body = {.actor = actor, .position = {x, y, 0}, .hp = hp};
    assert_int_equal(grue_world_write_bodies(game->world, &body, 1), GRUE_OK);
}

void slay(host *game, grue_actor actor) {
    grue_vec3 at = info_of(game, actor).position;
    put(game, actor, at.x, at.y, 0);
}

int32_t count_living(const host *game, const char *creature) {
    grue_id id = grue_pack_find(game->pack, "creatures", creature);
    int32_t count = 0;
    EACH_ACTOR(game, actor) {
        grue_actor_info info = info_of(game, actor);
        count += info.creature == id && info.alive && grue_actor_is_present(game->world, actor);
    }
    return count;
}
