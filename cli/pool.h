/* Threads behind grue_jobs. */
#ifndef CLI_POOL_H
#define CLI_POOL_H

#include "grue/base.h"

#define CLI_MAX_THREADS 256

/* `threads` counts the caller's own, and 1 starts none. If the system refuses some, there are fewer
 * `workers`. A pool runs one batch at a time, so its tasks must not use it. */
grue_jobs cli_pool_create(int32_t threads);
void cli_pool_destroy(grue_jobs *jobs); /* accepts all zero */

#endif
