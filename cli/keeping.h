/* Saves and recordings, for the verbs that read and write them. Whatever returns false has reported
 * why. */
#ifndef CLI_KEEPING_H
#define CLI_KEEPING_H

#include "grue/arena_save.h"
#include "scenario.h"

/* Free the bytes whatever this returns. */
bool cli_read_save(const char *path, grue_buffer *bytes);

/* The case that the save at `path` was made in, if `content` still has it, or null. The caller
 * frees it. What is wrong with either file is left for loading them to report. */
char *cli_saved_case(const cli_setup *setup, const char *content, const char *path,
                     const grue_buffer *save);

/* Prints what had to be changed as warnings. */
bool cli_scenario_resume(cli_scenario *scenario, const char *path, const grue_buffer *save);

/* Writes to a file that is open, which replaces the old one once it is closed. */
bool cli_scenario_save(const cli_scenario *scenario, cli_file *file);

/* A recording is written in place as the run goes, so that it can be followed and outlives a kill.
 * Ending accepts a file that is all zero. */
bool cli_recording_begin(cli_file *file, const char *path, const cli_scenario *scenario);
bool cli_recording_end(cli_file *file, const cli_scenario *scenario);

#endif
