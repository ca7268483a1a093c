/* Finding the actor that a question is about. */
#ifndef CLI_ANALYSIS_SUBJECT_H
#define CLI_ANALYSIS_SUBJECT_H

#include "grue/world.h"
#include "verb.h"

/* Reports "VERB needs OPTION" if it is absent, and returns null. */
const char *cli_needed(const cli_args *args, const char *verb, const char *option);
/* Reports an actor who is not in the world, and returns nobody. */
grue_actor cli_find_actor(const grue_world *world, const char *name);
void cli_guess_actors(cli_guess *guess, const grue_world *world);
void cli_guess_names(cli_guess *guess, const grue_pack *pack, const char *kind);

#endif
