/* The tree that both rAthena's YAML and Hercules' conf are read into. Keys may repeat, and keep
 * their order. Every function accepts a null node. */
#ifndef GR_RAGNAROK_TREE_H
#define GR_RAGNAROK_TREE_H

#include "job.h"

#define GR_RO_MAX_NODES 4000000

typedef struct gr_ro_node {
    const char *key;  /* null in a list */
    const char *text; /* null unless a scalar */
    struct gr_ro_node *first, *next;
    grue_source source; /* of its key, if it has one */
} gr_ro_node;

#define GR_RO_EACH(child, node)                                                                    \
    for (const gr_ro_node *(child) = (node) ? (node)->first : NULL; (child);                       \
         (child) = (child)->next)

/* Null if the file is empty or the job has failed. */
const gr_ro_node *gr_ro_parse_yaml(gr_ro_job *job, const gr_ro_file *file);
const gr_ro_node *gr_ro_parse_conf(gr_ro_job *job, const gr_ro_file *file);

/* The last value under a key. */
const gr_ro_node *gr_ro_get(const gr_ro_node *node, const char *key);
/* Its text, or null. */
const char *gr_ro_text(const gr_ro_node *node, const char *key);
/* These leave *out alone for a null node, and warn of a value of another kind. */
bool gr_ro_number(gr_ro_job *job, const gr_ro_node *node, int64_t *out);
bool gr_ro_flag(gr_ro_job *job, const gr_ro_node *node, bool *out);

/* ---- Lines and columns ---- */

/* Decimal or 0x hex, within a million millions. */
bool gr_ro_integer(gr_span span, int64_t *out);
/* Fills in `most` trimmed fields, the missing ones empty. Returns how many fields there are, not
 * counting empty ones beyond `most` at the end. */
int32_t gr_ro_split(gr_span line, char separator, gr_span *fields, int32_t most);
/* The line up to any `//`, trimmed. */
gr_span gr_ro_uncomment(gr_span line);

static inline int64_t gr_ro_clamp(int64_t value, int64_t low, int64_t high) {
    return value < low ? low : value > high ? high : value;
}

#endif
