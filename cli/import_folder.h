/* The folders of `grue import`: the server's spawn lists, and the output. */
#ifndef CLI_IMPORT_FOLDER_H
#define CLI_IMPORT_FOLDER_H

#include "grue/import.h"
#include "output.h"

typedef struct cli_paths {
    char **items;
    int32_t count;
} cli_paths;

/* Adds each .txt file at any depth below root/folder, as a path from the root, in order of name.
 * A folder that is absent has none. Reports a failure. */
bool cli_find_lists(const char *root, const char *folder, cli_paths *paths);
void cli_paths_free(cli_paths *paths);

/* False, with a report, unless the folder is absent, empty or written by an earlier import. */
bool cli_import_may_write(const char *folder);
/* Replaces what an earlier import wrote, and nothing else. Reports a failure. */
bool cli_import_write(const char *folder, const grue_import *import);

#endif
