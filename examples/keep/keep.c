/* A game in 3D: a thief upstairs knocks something over and makes off down the ladder. The sentry
 * below cannot see him, but hears that and takes the stairs. Usage: keep keep.grue */
#include <grue/detour.h>
#include <grue/grue.h>
#include <stdio.h>

enum { SENTRY, THIEF, BODIES };
static const char *const NAMES[] = {"sentry", "thief"};
#define FRAME (GRUE_SECOND / 60)

typedef struct game {
    grue_world *world;
    const grue_pack *pack;
    grue_body bodies[BODIES];
    grue_id links[BODIES], state;
} game;

static grue_pack *load(const grue_schema *schema, const char *path) {
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.schema = schema;
    def.path = path;
    grue_pack *pack = NULL;
    grue_diagnostics *diagnostics = NULL;
    grue_pack_load(&def, &pack, &diagnostics);
    for (int32_t i = 0; i < grue_diagnostics_count(diagnostics); i++)
        (void)fprintf(stderr, "%s\n", grue_diagnostics_get(diagnostics, i)->text);
    grue_diagnostics_destroy(diagnostics);
    return pack;
}

static void spawn(game *self, int who, grue_vec3 at) {
    grue_actor_def def;
    grue_actor_defaults(&def, sizeof def);
    def.creature = grue_pack_find(self->pack, "creatures", NAMES[who]);
    def.position = at;
    self->bodies[who] = (grue_body){.position = at, .hp = 100};
    grue_actor_create(self->world, &def, &self->bodies[who].actor);
}

static void say(const game *self, int who, const char *verb, const char *what) {
    double seconds = (double)grue_world_time(self->world) / GRUE_SECOND;
    printf("%4.1fs  the %s %s %s, %.0fm up\n", seconds, NAMES[who], verb, what,
           self->bodies[who].position.z);
}

static void note_link(game *self, int who, grue_id link) {
    if (link != GRUE_NONE && link != self->links[who])
        say(self, who, "takes the", grue_pack_name(self->pack, "links", link));
    self->links[who] = link;
}

static void carry_out(game *self, int who, const grue_intent *intent) {
    grue_body *body = &self->bodies[who];
    grue_vec3 from = body->position;
    grue_intent_apply(self->world, intent, body, FRAME);
    if (intent->kind != GRUE_INTENT_MOVE) return;
    if (intent->flags & GRUE_MOVE_ON_LINK) {
        note_link(self, who, intent->detail); /* your climbing or jumping goes here */
    } else {
        note_link(self, who, GRUE_NONE);
        body->position = grue_world_slide(self->world, from, body->position, 0.35F);
    }
}

/* Returns whether the thief has been caught. */
static bool frame(game *self) {
    grue_world_write_bodies(self->world, self->bodies, BODIES);
    grue_world_step(self->world, FRAME);
    grue_actor_info info;
    grue_actor_get(self->world, self->bodies[SENTRY].actor, &info, sizeof info);
    if (info.state != self->state)
        say(self, SENTRY, "is", grue_pack_name(self->pack, "states", info.state));
    self->state = info.state;
    int32_t count;
    const grue_intent *intents = grue_world_intents(self->world, &count);
    for (const grue_intent *intent = intents; intent < intents + count; intent++) {
        if (intent->kind == GRUE_INTENT_OUTPUT &&
            intent->name == grue_pack_find(self->pack, "outputs", "capture"))
            return true;
        carry_out(self, intent->actor.slot == self->bodies[THIEF].actor.slot, intent);
    }
    return false;
}

static void make_noise(game *self) {
    grue_sound sound;
    grue_sound_defaults(&sound, sizeof sound);
    sound.at = self->bodies[THIEF].position;
    sound.radius = 30;
    grue_world_make_sound(self->world, &sound);
    say(self, THIEF, "makes", "a noise");
}

static void make_off(game *self) {
    grue_value gate = {.type = GRUE_VALUE_POINT, .point = {22, 8, 0}};
    grue_order order;
    grue_order_defaults(&order, sizeof order);
    order.goal = "move_to";
    order.args = &gate;
    order.arg_count = 1;
    grue_actor_order(self->world, self->bodies[THIEF].actor, &order, NULL);
}

static void play(game *self) {
    spawn(self, SENTRY, (grue_vec3){2, 4, 0});
    spawn(self, THIEF, (grue_vec3){7, 5, 3});
    for (int tick = 0; tick < 60 * 60; tick++) {
        if (tick == 2 * 60) make_noise(self);
        if (tick == 2 * 60) make_off(self);
        if (!frame(self)) continue;
        say(self, SENTRY, "catches", "the thief");
        return;
    }
}

int main(int argc, char **argv) {
    grue_schema *schema = NULL;
    grue_schema_create(NULL, &schema);
    grue_detour_register(schema);
    grue_pack *pack = load(schema, argc > 1 ? argv[1] : "keep.grue");
    grue_world_def def;
    grue_world_defaults(&def, sizeof def);
    def.pack = pack;
    game self = {.pack = pack, .links = {GRUE_NONE, GRUE_NONE}, .state = GRUE_NONE};
    grue_status status = grue_world_create(&def, &self.world);
    if (status == GRUE_OK) play(&self);
    grue_world_destroy(self.world);
    grue_pack_destroy(pack);
    grue_schema_destroy(schema);
    return status != GRUE_OK;
}
