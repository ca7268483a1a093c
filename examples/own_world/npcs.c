/* Puts Grue into the game of game.h, in the steps of docs/tutorial-programmers.md. A thief makes a
 * noise behind a wall, and the watchman comes round it.
 * Usage: own_world watch.grue [picture.svg [recording]] */
#include "game.h"

#include <grue/grue.h>
#include <stdio.h>

enum { RATE = 60, NOISE_AT = 6 * RATE, PICTURE_AT = 7 * RATE, LAST_FRAME = 40 * RATE };

static grue_actor actors[ENTITIES];

static grue_vec3 to_grue(vec v) { return (grue_vec3){v.x, v.y, v.z}; }
static vec to_game(grue_vec3 v) { return (vec){v.x, v.y, v.z}; }

static entity *entity_of(grue_actor actor) {
    for (int i = 0; i < ENTITIES; i++)
        if (actors[i].slot == actor.slot && actors[i].generation == actor.generation)
            return &entities[i];
    return NULL;
}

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

static void answer_sight(const grue_question *question, grue_answer *answer) {
    vec eye = to_game(question->from), chest = to_game(question->to);
    eye.y += question->eye;
    chest.y += question->height * 0.7F;
    answer->value = ray_is_clear(eye, chest) ? 1 : 0;
    answer->status = GRUE_ANSWER_WHOLE;
}

static void answer_path(const grue_question *question, grue_answer *answer, grue_vec3 *path) {
    vec corners[MAX_PATH];
    answer->path_count = find_path(to_game(question->from), to_game(question->to), corners);
    for (int i = 0; i < answer->path_count; i++) path[i] = to_grue(corners[i]);
    answer->path = path;
    answer->status = answer->path_count ? GRUE_ANSWER_WHOLE : GRUE_ANSWER_FAILED;
}

static void ask(void *user, const grue_question *questions, grue_answer *answers, int32_t count) {
    (void)user;
    static grue_vec3 paths[64][MAX_PATH]; /* read after this returns, so each needs its own */
    int used = 0;
    for (int32_t i = 0; i < count; i++) {
        if (questions[i].kind == GRUE_ASK_SIGHT) answer_sight(&questions[i], &answers[i]);
        if (questions[i].kind == GRUE_ASK_PATH && used < 64)
            answer_path(&questions[i], &answers[i], paths[used++]);
    }
}

static grue_status create_world(const grue_pack *pack, grue_world **world) {
    grue_world_def def;
    grue_world_defaults(&def, sizeof def);
    def.pack = pack;
    def.units = (grue_units){100, GRUE_AXES_Y_UP};
    def.space.ask = ask;
    def.timed_actions = true;
    return grue_world_create(&def, world);
}

static grue_status create_actor(grue_world *world, const entity *from, grue_actor *actor) {
    const grue_pack *pack = grue_world_pack(world);
    grue_actor_def def;
    grue_actor_defaults(&def, sizeof def);
    def.name = from->name;
    def.creature = grue_pack_find(pack, "creatures", from->kind);
    def.route = from->route ? grue_pack_find(pack, "routes", from->route) : GRUE_NONE;
    if (from->route && def.route == GRUE_NONE) return GRUE_ERROR_NOT_FOUND;
    def.position = to_grue(from->feet);
    def.facing = from->yaw;
    def.hp = from->hp;
    def.player = from->player;
    return grue_actor_create(world, &def, actor);
}

static grue_body body_of(const entity *from) {
    return (grue_body){actors[from - entities], to_grue(from->feet), from->yaw, from->hp, 0, 0};
}

static void walk(const grue_world *world, const grue_intent *intent, grue_time dt) {
    entity *mover = entity_of(intent->actor);
    grue_body wish = body_of(mover);
    grue_intent_apply(world, intent, &wish, dt);
    move_entity(mover, to_game(wish.position));
    mover->yaw = wish.facing;
}

static void strike(grue_world *world, const grue_intent *intent) {
    entity *victim = entity_of(intent->other);
    if (!victim) return;
    grue_event hit;
    grue_event_defaults(&hit, sizeof hit);
    hit.event = GRUE_EVENT_DAMAGED;
    hit.source = intent->actor;
    hit.action = intent->name;
    hit.amount = 15;
    victim->hp -= hit.amount;
    grue_event_report(world, intent->other, &hit);
}

static grue_status think(grue_world *world, grue_time dt) {
    grue_body bodies[ENTITIES];
    for (int i = 0; i < ENTITIES; i++) bodies[i] = body_of(&entities[i]);
    grue_status status = grue_world_write_bodies(world, bodies, ENTITIES);
    if (!status) status = grue_world_step(world, dt);
    int32_t count;
    const grue_intent *intents = grue_world_intents(world, &count);
    for (const grue_intent *intent = intents; intent < intents + count; intent++) {
        if (intent->kind == GRUE_INTENT_MOVE || intent->kind == GRUE_INTENT_FACE)
            walk(world, intent, dt);
        if (intent->kind == GRUE_INTENT_LAND) strike(world, intent);
    }
    return status;
}

static void kick_bucket(grue_world *world) {
    grue_sound clang;
    grue_sound_defaults(&clang, sizeof clang);
    clang.at = to_grue(entities[THIEF].feet);
    clang.radius = 1500;
    clang.source = actors[THIEF];
    grue_world_make_sound(world, &clang);
}

static void draw_shape(void *user, const grue_shape *shape) {
    (void)user;
    if (shape->kind == GRUE_SHAPE_TEXT) debug_text(to_game(shape->points[0]), shape->text);
    for (int32_t i = 1; i < shape->point_count; i++)
        debug_line(to_game(shape->points[i - 1]), to_game(shape->points[i]), shape->colour);
}

static bool draw(const grue_world *world, const char *path) {
    if (!begin_picture(path)) return false;
    grue_draw_def def;
    grue_draw_defaults(&def, sizeof def);
    def.draw = draw_shape;
    grue_world_draw(world, &def);
    return end_picture();
}

static grue_status record(grue_world *world, const char *path) {
    grue_recording_def def;
    grue_recording_defaults(&def, sizeof def);
    def.path = path;
    return grue_world_begin_recording(world, &def);
}

static void tell_state(const grue_world *world, int frame, grue_id *last) {
    grue_actor_info info;
    if (grue_actor_get(world, actors[GUARD], &info, sizeof info) || info.state == *last) return;
    *last = info.state;
    printf("%4.1fs  %s is %s at (%.0f, %.0f, %.0f)\n", (double)frame / RATE, info.name,
           grue_pack_name(grue_world_pack(world), "states", info.state), info.position.x,
           info.position.y, info.position.z);
}

static grue_status play(grue_world *world, const char *picture) {
    grue_status status = GRUE_OK;
    for (int i = 0; !status && i < ENTITIES; i++)
        status = create_actor(world, &entities[i], &actors[i]);
    grue_id state = GRUE_NONE;
    for (int frame = 0; !status && frame < LAST_FRAME && entities[THIEF].hp > 0; frame++) {
        if (frame == NOISE_AT) kick_bucket(world);
        status = think(world, GRUE_SECOND / RATE);
        tell_state(world, frame, &state);
        if (frame == PICTURE_AT && picture && !draw(world, picture)) status = GRUE_ERROR_FILE;
    }
    if (!status) printf("%s has %.0f hit points\n", entities[THIEF].name, entities[THIEF].hp);
    return status;
}

int main(int argc, char **argv) {
    grue_pack *pack = load(argc > 1 ? argv[1] : "watch.grue");
    if (!pack) return 1;
    grue_world *world = NULL;
    grue_status status = create_world(pack, &world);
    if (!status && argc > 3) status = record(world, argv[3]);
    if (!status) status = play(world, argc > 2 ? argv[2] : NULL);
    if (status) (void)fprintf(stderr, "%s\n", grue_status_text(status));
    grue_world_destroy(world);
    grue_pack_destroy(pack);
    return status != GRUE_OK;
}
