/* What the tests of hard input share: content of each genre, and memory that can run out. */
#ifndef RIG_H
#define RIG_H

#include "check.h"
#include "grue/grue.h"

/* It counts what is held, and can refuse one request. */
typedef struct meter {
    int64_t fail_in; /* the request that fails, counting down to 1; 0 for none */
    size_t held, peak, requests;
    bool failed;
} meter;

grue_allocator metered(meter *memory);

/* Three workers that take the tasks last to first, on this thread. */
grue_jobs backwards_jobs(void);
/* Seven such, who count their batches. Which gets a task changes from one batch to the next. */
grue_jobs counted_jobs(int32_t *batches);

/* Fields that the rig's schema adds to the top level, for a test to evaluate and run. */
typedef struct probes {
    const grue_expr *question;
    const grue_calls *deed, *errand;
} probes;

enum { GENRE_COUNT = 6 };

const grue_schema *rig_schema(void);
const char *genre_path(int genre);
/* Loaded once, and kept until rig_close. */
const grue_pack *genre_pack(int genre);
const probes *probes_of(const grue_pack *pack);
int rig_close(void **state);

/* Fails the test, naming `after`, unless grue_world_check passes. */
void assert_consistent(grue_world *world, const char *after);
/* A number from the environment, with which a test can be run for longer. */
int64_t setting(const char *name, int64_t otherwise);

#endif
