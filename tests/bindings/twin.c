#include "twin.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static grue_pack *pack;

void twin_check(grue_status status, const char *doing) {
    if (status == GRUE_OK) return;
    (void)fprintf(stderr, "%s: %s\n", doing, grue_status_text(status));
    exit(1);
}

grue_world *twin_begin(const char *path, grue_world_def *def) {
    grue_load_def load;
    grue_load_defaults(&load, sizeof load);
    load.path = path;
    twin_check(grue_pack_load(&load, &pack, NULL), "loading the content");
    def->pack = pack;
    grue_world *world = NULL;
    twin_check(grue_world_create(def, &world), "making the world");
    return world;
}

grue_body twin_spawn(grue_world *world, const char *creature, const char *name, const char *route,
                     grue_vec3 at, float facing) {
    grue_actor_def def;
    grue_actor_defaults(&def, sizeof def);
    def.creature = grue_pack_find(pack, "creatures", creature);
    def.name = name;
    def.position = at;
    def.facing = facing;
    def.player = grue_pack_creature(pack, def.creature)->brain == GRUE_NONE;
    if (route) def.route = grue_pack_find(pack, "routes", route);
    grue_body body = {.position = at, .facing = facing};
    twin_check(grue_actor_create(world, &def, &body.actor), name);
    body.hp = grue_pack_creature(pack, def.creature)->hp;
    return body;
}

void twin_sound(grue_world *world, grue_vec3 at, float radius, grue_id kind, grue_actor source) {
    grue_sound sound;
    grue_sound_defaults(&sound, sizeof sound);
    sound.at = at;
    sound.radius = radius;
    sound.sound = kind;
    sound.source = source;
    twin_check(grue_world_make_sound(world, &sound), "making a sound");
}

bool twin_step(grue_world *world, grue_body *body, grue_time dt) {
    twin_check(grue_world_step(world, dt), "stepping");
    grue_id capture = grue_pack_find(pack, "outputs", "capture");
    bool captured = false;
    int32_t count;
    const grue_intent *intents = grue_world_intents(world, &count);
    for (int32_t i = 0; i < count; i++) {
        grue_intent_apply(world, &intents[i], body, dt);
        captured |= intents[i].kind == GRUE_INTENT_OUTPUT && intents[i].name == capture;
    }
    return captured;
}

void twin_end(grue_world *world) {
    printf("hash %016" PRIx64 "\n", grue_world_hash(world));
    grue_world_destroy(world);
    grue_pack_destroy(pack);
}
