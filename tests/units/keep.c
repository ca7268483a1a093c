#include "keep.h"

#include <string.h>

static grue_body body_of(const grue_world *world, const char *name) {
    grue_actor actor = grue_actor_find(world, name);
    grue_actor_info info;
    OK(grue_actor_get(world, actor, &info, sizeof info));
    return (grue_body){actor, info.position, info.facing, .flags = GRUE_BODY_KEEPS_HP};
}

keep keep_open(grue_units units, const grue_world_def *given) {
    keep game = {0};
    grue_load_def load = {sizeof load, .path = "tests/units/keep.yaml"};
    grue_diagnostics *diagnostics;
    if (grue_pack_load(&load, &game.pack, &diagnostics))
        fail_msg("%s", grue_diagnostics_get(diagnostics, 0)->text);
    grue_diagnostics_destroy(diagnostics);
    grue_world_def def = given ? *given : (grue_world_def){sizeof def};
    def.pack = game.pack;
    def.units = units;
    OK(grue_world_create(&def, &game.world));
    OK(grue_world_populate(game.world));
    game.gus = body_of(game.world, "gus");
    game.tam = body_of(game.world, "tam");
    return game;
}

void keep_close(keep *game) {
    grue_world_destroy(game->world);
    grue_pack_destroy(game->pack);
}

grue_id keep_id(const keep *game, const char *kind, const char *name) {
    grue_id id = grue_pack_find(game->pack, kind, name);
    assert_int_not_equal(id, GRUE_NONE);
    return id;
}

bool keep_frame(keep *game) {
    OK(grue_world_write_bodies(game->world, (grue_body[]){game->gus, game->tam}, 2));
    OK(grue_world_step(game->world, TICK));
    int32_t count;
    bool caught = false;
    const grue_intent *intents = grue_world_intents(game->world, &count);
    for (int32_t i = 0; i < count; i++) {
        const char *name = grue_intent_name(game->world, &intents[i]);
        caught |= intents[i].kind == GRUE_INTENT_OUTPUT && strcmp(name, "capture") == 0;
        if (intents[i].actor.slot == game->gus.actor.slot)
            grue_intent_apply(game->world, &intents[i], &game->gus, TICK);
    }
    return caught;
}
