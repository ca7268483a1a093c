#include "analysis/subject.h"

#include <stdlib.h>

const char *cli_needed(const cli_args *args, const char *verb, const char *option) {
    const char *value = cli_value(args, option);
    if (!value) cli_error("%s needs %s; see grue %s --help", verb, option, verb);
    return value;
}

void cli_guess_actors(cli_guess *guess, const grue_world *world) {
    grue_actor actor = {0};
    grue_actor_info info;
    while ((actor = grue_actor_next(world, actor)).generation)
        if (!grue_actor_get(world, actor, &info, sizeof info)) cli_guess_offer(guess, info.name);
}

void cli_guess_names(cli_guess *guess, const grue_pack *pack, const char *kind) {
    for (grue_id id = 0; id < grue_pack_count(pack, kind); id++)
        cli_guess_offer(guess, grue_pack_name(pack, kind, id));
}

/* The first case that has an actor of that name, or null. */
static const char *case_with(const grue_pack *pack, const char *name) {
    const grue_node *cases = grue_node_get(grue_pack_root(pack), "cases");
    for (int32_t i = 0; i < grue_node_count(cases); i++)
        if (grue_node_count(grue_node_get(grue_node_get(grue_node_item(cases, i), "actors"), name)))
            return grue_node_text(grue_node_key(cases, i));
    return NULL;
}

grue_actor cli_find_actor(const grue_world *world, const char *name) {
    grue_actor actor = grue_actor_find(world, name);
    if (actor.generation) return actor;
    const grue_pack *pack = grue_world_pack(world);
    bool written = grue_node_get(grue_node_get(grue_pack_root(pack), "actors"), name) != NULL;
    double now = (double)grue_world_time(world) / GRUE_SECOND;
    if (written) {
        cli_error("'%s' is not in the world at %gs; try another --at", name, now);
        return actor;
    }
    if (case_with(pack, name)) {
        cli_error("unknown actor '%s'; --case %s places them", name, case_with(pack, name));
        return actor;
    }
    cli_guess guess = {name};
    cli_guess_actors(&guess, world);
    char *advice = cli_format("nobody has that name at %gs", now);
    cli_unknown(&guess, "actor", advice);
    free(advice);
    return actor;
}
