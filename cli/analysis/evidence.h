/* What came into play in the unchanged runs, which tells why a number changes nothing. It is a JSON
 * object: a key such as "actions jab" or "fired FILE:3:7" is there if that happened, and "terms"
 * gives the least and greatest value of each term that was weighed. */
#ifndef CLI_ANALYSIS_EVIDENCE_H
#define CLI_ANALYSIS_EVIDENCE_H

#include "analysis/inventory.h"

json_t *cli_evidence_new(void);
/* After each tick of an arena at GRUE_TRACE_DECISIONS. */
void cli_evidence_note(json_t *evidence, const grue_arena *arena);
/* Adds the lint's warnings. */
void cli_evidence_lint(json_t *evidence, grue_load_def def);
void cli_evidence_merge(json_t *evidence, json_t *more); /* releases `more` */

/* Why no run can have read the number, or null if one may have. The caller frees all three. */
char *cli_why_unread(json_t *evidence, const cli_number_use *number);
/* What the runs show of a number that was read, or null. */
char *cli_why_unimportant(json_t *evidence, const cli_number_use *number);
char *cli_why_unfired(json_t *evidence, const cli_part *part); /* null if it fired */

#endif
