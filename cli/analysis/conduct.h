/* What actors do, as a hash: where they stand and face, their states, actions, words and blows.
 * What they only sense, believe or weigh is left out, as are their hit points. */
#ifndef CLI_ANALYSIS_CONDUCT_H
#define CLI_ANALYSIS_CONDUCT_H

#include "grue/arena.h"

/* The actor whose deed a record is, which for a blow is whoever dealt it. Null if it is no deed. */
const char *cli_doer(const grue_arena_record *record);
uint64_t cli_hash_deed(uint64_t hash, const grue_arena_record *record);
uint64_t cli_hash_pose(uint64_t hash, const grue_arena_body *body);
/* Everyone's, in the last tick. */
uint64_t cli_hash_conduct(const grue_arena *arena);

#endif
