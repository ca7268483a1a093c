/* bindings/python/example/guard.py in C. Usage: twin_python yard.yaml */
#include "twin.h"

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    grue_world_def def;
    grue_world_defaults(&def, sizeof def);
    def.seed = 7;
    grue_world *world = twin_begin(argv[1], &def);
    grue_body bodies[2];
    grue_body *guard = &bodies[0], *thief = &bodies[1];
    *guard = twin_spawn(world, "watchman", "walt", NULL, (grue_vec3){3.5F, 2.5F, 0}, 180);
    *thief = twin_spawn(world, "thief", "tom", NULL, (grue_vec3){12.5F, 2.5F, 0}, 0);
    for (int frame = 0; frame < 1500; frame++) {
        thief->position.x = 12.5F + (float)frame / 128;
        twin_check(grue_world_write_bodies(world, bodies, 2), "writing bodies");
        if (frame == 50) twin_sound(world, thief->position, 15, GRUE_NONE, thief->actor);
        if (twin_step(world, guard, GRUE_SECOND / 50)) break;
    }
    twin_end(world);
    return 0;
}
