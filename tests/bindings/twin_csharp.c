/* bindings/csharp/example/Guard.cs in C. Usage: twin_csharp hall.yaml */
#include "twin.h"

#include <math.h>

enum { MOST_PATHS = 16 };

static bool blocked(grue_vec3 a, grue_vec3 b) {
    return (a.z < 5) != (b.z < 5) && a.x + (b.x - a.x) * (5.0 - a.z) / (b.z - a.z) < 3;
}

static double distance(grue_vec3 a, grue_vec3 b) {
    double x = a.x - b.x, z = a.z - b.z;
    return sqrt(x * x + z * z);
}

static void ask(void *user, const grue_question *questions, grue_answer *answers, int32_t count) {
    grue_vec3 *path = user;
    if (count > MOST_PATHS) twin_check(GRUE_ERROR_LIMIT, "answering");
    for (int32_t i = 0; i < count; i++, path += 2) {
        const grue_question *question = &questions[i];
        bool hidden = blocked(question->from, question->to);
        if (question->kind == GRUE_ASK_SIGHT) {
            answers[i] = (grue_answer){.status = GRUE_ANSWER_WHOLE, .value = !hidden};
        } else if (question->kind == GRUE_ASK_PATH && hidden) {
            path[0] = (grue_vec3){4, 0, 5};
            path[1] = question->to;
            answers[i] = (grue_answer){.status = GRUE_ANSWER_WHOLE, .path = path, .path_count = 2};
            answers[i].value = distance(question->from, path[0]) + distance(path[0], path[1]);
        }
    }
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    grue_vec3 corners[2 * MOST_PATHS];
    grue_world_def def;
    grue_world_defaults(&def, sizeof def);
    def.seed = 7;
    def.units.axes = GRUE_AXES_Y_UP;
    def.space = (grue_space){.ask = ask, .user = corners};
    grue_world *world = twin_begin(argv[1], &def);
    grue_body bodies[2];
    grue_body *guard = &bodies[0], *thief = &bodies[1];
    *guard = twin_spawn(world, "watchman", "walt", NULL, (grue_vec3){0, 0, 1}, 0);
    *thief = twin_spawn(world, "thief", "tom", NULL, (grue_vec3){0, 0, 9}, 0);
    for (int frame = 0; frame < 1500; frame++) {
        thief->position.z = 9 + (float)frame / 256;
        twin_check(grue_world_write_bodies(world, bodies, 2), "writing bodies");
        if (frame == 50) twin_sound(world, thief->position, 15, GRUE_NONE, thief->actor);
        if (twin_step(world, guard, GRUE_SECOND / 50)) break;
    }
    twin_end(world);
    return 0;
}
