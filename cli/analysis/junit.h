/* The results of grue test as JUnit XML: a suite for each file, and a test for each case. */
#ifndef CLI_ANALYSIS_JUNIT_H
#define CLI_ANALYSIS_JUNIT_H

#include "output.h"

/* `cases` is as --json gives it. */
void cli_junit_write(FILE *out, const json_t *cases);

#endif
