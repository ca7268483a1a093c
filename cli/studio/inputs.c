/* Messages that act on the arena. History keeps them, so they name things and never number them. */
#include "grue/director.h"
#include "grue/senses.h"
#include "studio/session.h"

#include <math.h>
#include <string.h>

typedef struct input {
    studio *studio;
    const json_t *message;
    grue_arena *arena;
    grue_actor actor;
    grue_vec3 at;
} input;

const char *studio_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static grue_id named(const input *in, const char *kind, const char *key) {
    return grue_pack_find(in->studio->scenario.pack, kind, studio_text(in->message, key));
}

static grue_status order(const input *in, const char *goal, const grue_value *argument) {
    grue_order def;
    grue_order_defaults(&def, sizeof def);
    def.goal = goal;
    def.args = argument;
    def.arg_count = 1;
    def.breaks = 0;
    return grue_actor_order(studio_world(in->studio), in->actor, &def, NULL);
}

/* The script's order, if any, gives way to the person. */
static grue_status control(const input *in) {
    (void)grue_actor_cancel_order(studio_world(in->studio), in->actor);
    (void)grue_arena_await_players(in->arena, true); /* turns may begin later */
    return grue_arena_walk(in->arena, in->actor, (grue_vec3){0});
}

static grue_status release(const input *in) {
    (void)grue_arena_await_players(in->arena, false);
    return grue_arena_walk(in->arena, in->actor, (grue_vec3){0});
}

static grue_status walk(const input *in) { return grue_arena_walk(in->arena, in->actor, in->at); }
static grue_status go(const input *in) { return grue_arena_go(in->arena, in->actor, in->at); }
static grue_status end_turn(const input *in) { return grue_arena_end_turn(in->arena); }
static grue_status rest(const input *in) { return grue_world_rest(studio_world(in->studio)); }

static grue_status drag(const input *in) {
    return grue_arena_teleport(in->arena, in->actor, in->at);
}

static grue_status stance(const input *in) {
    return grue_arena_set_stance(in->arena, in->actor, named(in, "stances", "stance"));
}

static grue_status use(const input *in) {
    grue_actor aim = studio_body(in->studio, studio_text(in->message, "aim")).actor;
    return grue_arena_use(in->arena, in->actor, named(in, "actions", "action"), aim, in->at);
}

static grue_status take(const input *in) {
    grue_mark mark;
    for (int32_t i = 0; !grue_world_mark(studio_world(in->studio), i, &mark, sizeof mark); i++)
        if (hypotf(mark.at.x - in->at.x, mark.at.y - in->at.y) < 0.02F)
            return order(in, "take",
                         &(grue_value){.mark = mark.id, .point = mark.at, .type = GRUE_VALUE_MARK});
    return GRUE_ERROR_NOT_FOUND;
}

static grue_status noise(const input *in) {
    grue_sound sound;
    grue_sound_defaults(&sound, sizeof sound);
    sound.at = in->at;
    sound.radius =
        (float)fmin(fmax(json_number_value(json_object_get(in->message, "radius")), 0), 1e4);
    return grue_world_make_sound(studio_world(in->studio), &sound);
}

static grue_status lamp(const input *in) {
    return grue_world_set_lamp(studio_world(in->studio), named(in, "lamps", "lamp"),
                               json_is_true(json_object_get(in->message, "lit")));
}

static const struct kind {
    const char *name;
    grue_status (*apply)(const input *in);
    const char *refusal;
} kinds[] = {
    {"control", control, "There is no such body to take."},
    {"release", release, "There is no such body to let go of."},
    {"walk", walk, "That body cannot walk."},
    {"go", go, "That body cannot go there."},
    {"end_turn", end_turn, "No turn is waiting."},
    {"rest", rest, "The level cannot rest now."},
    {"drag", drag, "That body cannot be put there."},
    {"climb", drag, "That body cannot climb there."},
    {"stance", stance, "That body cannot take that stance."},
    {"use", use, "That body cannot use that action."},
    {"take", take, "There is nothing there to pick up."},
    {"noise", noise, "No noise can be made there."},
    {"lamp", lamp, "There is no such lamp."},
};

static const struct kind *kind_of(const char *name) {
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (!strcmp(kinds[i].name, name)) return &kinds[i];
    return NULL;
}

bool studio_is_input(const char *name) { return kind_of(name) != NULL; }

const char *studio_apply_input(studio *self, const json_t *message) {
    const struct kind *kind = kind_of(studio_text(message, "do"));
    double x = json_number_value(json_object_get(message, "x"));
    double y = json_number_value(json_object_get(message, "y"));
    if (fmax(fabs(x), fabs(y)) > GRUE_MAX_COORDINATE) return "That place is out of range.";
    input in = {self,
                message,
                self->scenario.arena,
                studio_body(self, studio_text(message, "actor")).actor,
                {(float)x, (float)y, 0}};
    return kind->apply(&in) == GRUE_OK ? NULL : kind->refusal;
}
