/* Loads examples/keep, or a level that a test has written. */
#ifndef TESTS_KEEP_H
#define TESTS_KEEP_H

#include "check.h"
#include "grue/detour.h"
#include "grue/grue.h"

#define OK(call) assert_int_equal(call, GRUE_OK)
#define AT(x, y, z) ((grue_vec3){(float)(x), (float)(y), (float)(z)})

const grue_schema *schema(void);
/* `more` is laid over the example's content. */
grue_pack *load_keep(const char *more);

typedef struct loading {
    const char *content; /* after `grue: 1`; null for a bare level */
    const char *obj;     /* level.obj */
    size_t size;         /* of that, if it holds zeros */
    grue_allocator allocator;
    grue_status status;
    char said[1024]; /* each diagnostic's first line */
} loading;

grue_pack *load_obj(loading *job);
grue_detour *open_space(const grue_pack *pack);
grue_answer ask(grue_detour *space, grue_question question);
double gap(grue_vec3 a, grue_vec3 b);

#endif
