/* Messages that act on the arena. History keeps them as a scenario's `inputs` would, so they name
 * things and never number them. */
#include "studio/session.h"

#include <string.h>

static const struct {
    const char *name, *refusal;
} kinds[] = {
    [GRUE_ARENA_INPUT_CONTROL] = {"control", "There is no such body to take."},
    [GRUE_ARENA_INPUT_RELEASE] = {"release", "There is no such body to let go of."},
    [GRUE_ARENA_INPUT_WALK] = {"walk", "That body cannot walk."},
    [GRUE_ARENA_INPUT_GO] = {"go", "That body cannot go there."},
    [GRUE_ARENA_INPUT_PUT] = {"put", "That body cannot be put there."},
    [GRUE_ARENA_INPUT_STANCE] = {"stance", "That body cannot take that stance."},
    [GRUE_ARENA_INPUT_USE] = {"use", "That body cannot use that action."},
    [GRUE_ARENA_INPUT_TAKE] = {"take", "There is nothing there to pick up."},
    [GRUE_ARENA_INPUT_END_TURN] = {"end_turn", "No turn is waiting."},
    [GRUE_ARENA_INPUT_NOISE] = {"noise", "No noise can be made there."},
    [GRUE_ARENA_INPUT_LAMP] = {"lamp", "There is no such lamp."},
    [GRUE_ARENA_INPUT_REST] = {"rest", "The level cannot rest now."},
};

bool studio_input_is(const json_t *input, const char *kind) {
    return !strcmp(studio_text(input, "do"), kind);
}

const char *studio_apply_input(studio *self, const json_t *message) {
    const grue_pack *pack = self->scenario.pack;
    grue_arena_input input;
    grue_arena_input_defaults(&input, sizeof input);
    while (input.kind < GRUE_ARENA_INPUT_REST && !studio_input_is(message, kinds[input.kind].name))
        input.kind++;
    input.actor = json_string_value(json_object_get(message, "actor"));
    input.aim = json_string_value(json_object_get(message, "aim"));
    input.at = studio_place(message, "at");
    input.direction = studio_place(message, "direction");
    input.action = grue_pack_find(pack, "actions", studio_text(message, "action"));
    input.stance = grue_pack_find(pack, "stances", studio_text(message, "stance"));
    input.lamp = grue_pack_find(pack, "lamps", studio_text(message, "lamp"));
    input.radius = json_number_value(json_object_get(message, "radius"));
    input.lit = !json_is_false(json_object_get(message, "lit"));
    return grue_arena_apply(self->scenario.arena, &input) ? kinds[input.kind].refusal : NULL;
}

/* Numbers are rounded before they are used, so that a saved case holds the very same. */
json_t *studio_input_of(const json_t *message, int64_t tick) {
    json_t *input = json_pack("{sI}", "after", (json_int_t)tick);
    json_object_update(input, (json_t *)message);
    json_object_del(input, "id");
    for (void *at = json_object_iter(input); at; at = json_object_iter_next(input, at)) {
        const json_t *value = json_object_iter_value(at);
        if (json_is_array(value))
            json_object_iter_set_new(input, at,
                                     studio_point(studio_place(input, json_object_iter_key(at))));
        else if (json_is_real(value))
            json_object_iter_set_new(input, at, cli_json_number(json_real_value(value), 2));
    }
    return input;
}

const char *studio_holder(const json_t *inputs, size_t count) {
    while (count-- > 0) {
        const json_t *input = json_array_get(inputs, count);
        if (studio_input_is(input, "control")) return studio_text(input, "actor");
        if (studio_input_is(input, "release")) break;
    }
    return NULL;
}

const char *studio_controlled(const studio *self) {
    return studio_holder(self->history.inputs, self->history.next_input);
}

grue_arena_body studio_hero(const studio *self) {
    const char *name = studio_controlled(self);
    grue_actor awaited = studio_awaited(self);
    return name && awaited.generation ? studio_body_of(self, awaited) : studio_body(self, name);
}
