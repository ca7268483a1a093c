/* One actor, ann, whose state runs a script once. */
#ifndef TESTS_LUA_FIXTURE_H
#define TESTS_LUA_FIXTURE_H

#include "grue/lua.h"
#include "mind/game.h"

/* The script starts on line 5 of test.yaml. The text lives until the next call. */
const char *content_with(const char *script);
/* Opens that content, and steps to the given time. The game lives until the next call. */
game *play(const char *script, double until);

/* Each runs `body`, which starts on line 6, as `start`. */
void assert_passes(const char *body);
void assert_stopped(const char *body, const char *message);

#endif
