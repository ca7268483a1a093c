/* What the tests of extreme states share: a small game, and a twin that is loaded from its save. */
#ifndef TWIN_H
#define TWIN_H

#include "rig.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Content that a test writes as it runs. */
typedef struct script {
    char text[1 << 16];
} script;
void append(script *to, const char *format, ...);

/* `text` stands in for the file at `path`, and so can include those beside it. */
grue_pack *load_content(const char *path, const char *text);
grue_pack *load_with_sets(const char *path, const char *text, const char *const *sets,
                          int32_t count);
grue_world *make_world(const grue_pack *pack, grue_space space);
grue_id id_of(const grue_world *world, const char *kind, const char *name);
grue_actor add_actor(grue_world *world, const char *creature, grue_vec3 at);
void give_order(grue_world *world, grue_actor actor, const char *goal);

/* Sets the variables `a` and `b` so that `a / b` is an extreme, and writes it in `what`. */
enum { FRACTIONS = 14 };
void set_fraction(grue_world *world, int32_t index, char *what, size_t size);

/* Carries out the moves of the last step, and takes another. */
void play(grue_world *world, int32_t steps);

/* Fails the test, naming `what`, unless a fresh world loads the save and has the same hash then and
 * after each of `steps` steps, which both take. */
void assert_twin_keeps_pace(grue_world *world, grue_space space, int32_t steps, const char *what);

#endif
