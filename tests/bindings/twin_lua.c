/* Feeds a world what the LÖVE game fed its own, as love_driver.lua wrote it down before the binding
 * saw it. Usage: twin_lua gallery.yaml < inputs */
#include "twin.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BODIES = 8, MOST_CORNERS = 1024 };

typedef struct word {
    char text[64];
} word;

typedef struct game {
    grue_body bodies[MOST_BODIES];
    int32_t count;
    grue_vec3 corners[MOST_CORNERS];
} game;

static word next_word(void) {
    word next = {""};
    if (scanf("%63s", next.text) != 1) twin_check(GRUE_ERROR_DATA, "the inputs end early");
    return next;
}

static double number(void) { return strtod(next_word().text, NULL); }

static grue_vec3 point(void) {
    float x = (float)number();
    return (grue_vec3){x, (float)number(), 0};
}

static void read_path(grue_answer *answer, grue_vec3 from, grue_vec3 **room, const grue_vec3 *end) {
    answer->path = *room;
    answer->path_count = (int32_t)number();
    if (answer->path_count > end - *room) twin_check(GRUE_ERROR_LIMIT, "reading a path");
    for (int32_t i = 0; i < answer->path_count; i++) {
        grue_vec3 to = point();
        double x = (double)to.x - from.x, y = (double)to.y - from.y;
        answer->value += sqrt(x * x + y * y);
        *(*room)++ = from = to;
    }
}

/* Each answer follows the question's kind and place as Lua saw them, which must be those asked. */
static void ask(void *user, const grue_question *questions, grue_answer *answers, int32_t count) {
    static const char *const kinds[] = {"sight",   "light", "path",  "sound",
                                        "nearest", "line",  "sample"};
    game *state = user;
    grue_vec3 *room = state->corners;
    for (int32_t i = 0; i < count; i++) {
        const grue_question *question = &questions[i];
        if (question->kind > GRUE_ASK_SAMPLE) continue;
        bool same = strcmp(next_word().text, kinds[question->kind]) == 0;
        grue_vec3 to = point();
        if (!same || to.x != question->to.x || to.y != question->to.y)
            twin_check(GRUE_ERROR_DATA, "Lua was asked something else");
        word form = next_word();
        answers[i].status = GRUE_ANSWER_WHOLE;
        if (strcmp(form.text, "failed") == 0) answers[i].status = GRUE_ANSWER_FAILED;
        if (strcmp(form.text, "partial") == 0) answers[i].status = GRUE_ANSWER_PARTIAL;
        if (strcmp(form.text, "number") == 0) answers[i].value = number();
        if (strcmp(form.text, "point") == 0 || answers[i].status == GRUE_ANSWER_PARTIAL)
            answers[i].point = point();
        if (strcmp(form.text, "path") == 0)
            read_path(&answers[i], question->from, &room, state->corners + MOST_CORNERS);
    }
}

static void spawn(grue_world *world, game *state) {
    if (state->count == MOST_BODIES) twin_check(GRUE_ERROR_LIMIT, "spawning");
    word creature = next_word();
    word name = next_word();
    word route = next_word();
    grue_vec3 at = point();
    state->bodies[state->count++] =
        twin_spawn(world, creature.text, name.text, route.text, at, (float)number());
}

static void sound(grue_world *world) {
    grue_vec3 at = point();
    float radius = (float)number();
    grue_id kind = grue_pack_find(grue_world_pack(world), "sounds", next_word().text);
    twin_sound(world, at, radius, kind, grue_actor_find(world, next_word().text));
}

static void step(grue_world *world, game *state) {
    for (int32_t i = 0; i < state->count; i++) {
        state->bodies[i].position = point();
        state->bodies[i].facing = (float)number();
    }
    twin_check(grue_world_write_bodies(world, state->bodies, state->count), "writing bodies");
    grue_body unused = {0};
    twin_step(world, &unused, 16667);
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    game state = {0};
    grue_world_def def;
    grue_world_defaults(&def, sizeof def);
    def.seed = 1;
    def.units.per_metre = 32;
    def.space = (grue_space){.ask = ask, .user = &state};
    grue_world *world = twin_begin(argv[1], &def);
    for (word call = next_word(); strcmp(call.text, "end") != 0; call = next_word()) {
        if (strcmp(call.text, "spawn") == 0)
            spawn(world, &state);
        else if (strcmp(call.text, "sound") == 0)
            sound(world);
        else if (strcmp(call.text, "frame") == 0)
            step(world, &state);
        else
            twin_check(GRUE_ERROR_DATA, call.text);
    }
    twin_end(world);
    return 0;
}
