/* A whole game in one file: a thief walks toward a watchman, who notices him and runs him down.
 * Usage: first_guard yard.yaml */
#include <grue/grue.h>
#include <stdio.h>

static grue_pack *load(const char *path) {
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.path = path;
    grue_pack *pack = NULL;
    grue_diagnostics *diagnostics = NULL;
    grue_pack_load(&def, &pack, &diagnostics);
    for (int32_t i = 0; i < grue_diagnostics_count(diagnostics); i++)
        (void)fprintf(stderr, "%s\n", grue_diagnostics_get(diagnostics, i)->text);
    grue_diagnostics_destroy(diagnostics);
    return pack;
}

static grue_body spawn(grue_world *world, const char *creature, float x, float y) {
    grue_actor_def def;
    grue_actor_defaults(&def, sizeof def);
    def.creature = grue_pack_find(grue_world_pack(world), "creatures", creature);
    def.position = (grue_vec3){x, y, 0};
    grue_body body = {.position = def.position, .flags = GRUE_BODY_KEEPS_HP};
    grue_actor_create(world, &def, &body.actor);
    return body;
}

/* One frame. Returns whether the thief has been caught. */
static bool frame(grue_world *world, grue_body bodies[2], grue_time dt) {
    grue_id capture = grue_pack_find(grue_world_pack(world), "outputs", "capture");
    grue_world_write_bodies(world, bodies, 2);
    grue_world_step(world, dt);
    int32_t count;
    const grue_intent *intents = grue_world_intents(world, &count);
    for (const grue_intent *intent = intents; intent < intents + count; intent++) {
        if (intent->kind == GRUE_INTENT_OUTPUT && intent->name == capture) return true;
        grue_intent_apply(world, intent, &bodies[0], dt); /* your own movement goes here */
    }
    return false;
}

static void play(grue_world *world) {
    grue_body bodies[2];
    bodies[0] = spawn(world, "watchman", 5, 5);
    bodies[1] = spawn(world, "thief", 20, 5);
    grue_actor_info guard = {.state = GRUE_NONE};
    for (int tick = 0; tick < 60 * 30; tick++) {
        bodies[1].position.x -= 1.0F / 60;
        if (frame(world, bodies, GRUE_SECOND / 60)) {
            printf("%4.1fs  the watchman catches the thief\n", tick / 60.0);
            return;
        }
        grue_id before = guard.state;
        grue_actor_get(world, bodies[0].actor, &guard, sizeof guard);
        const char *state = grue_pack_name(grue_world_pack(world), "states", guard.state);
        if (guard.state != before) printf("%4.1fs  the watchman is %s\n", tick / 60.0, state);
    }
}

int main(int argc, char **argv) {
    grue_pack *pack = load(argc > 1 ? argv[1] : "yard.yaml");
    grue_world_def def;
    grue_world_defaults(&def, sizeof def);
    def.pack = pack;
    grue_world *world = NULL;
    grue_status status = grue_world_create(&def, &world);
    if (status == GRUE_OK) play(world);
    grue_world_destroy(world);
    grue_pack_destroy(pack);
    return status != GRUE_OK;
}
