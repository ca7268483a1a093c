/* The user's files as written, and loading them with one number changed.
 *
 * A pack knows only the merged content, where an inherited number has many paths. Editing the text
 * changes it once, as a designer would, whatever `extends`, anchors or cases then do with it. */
#ifndef CLI_ANALYSIS_WRITTEN_H
#define CLI_ANALYSIS_WRITTEN_H

#include "scenario.h"

/* By file: {text, scalars}. `scalars` gives [dotted path, first byte, end byte] for "line:column".
 * This adds those of a pack's YAML files that it lacks. */
void cli_written_add(json_t *written, const grue_pack *pack, const char *main_path);
const char *cli_written_text(const json_t *written, const char *file);
const json_t *cli_written_scalar(const json_t *written, grue_source source); /* or null */

typedef struct cli_edit {
    const char *file, *text;
    size_t first, end;
    const char *replacement;
} cli_edit;

/* Null if it does not load. It reports nothing, and any thread may call it. */
grue_pack *cli_load_edited(grue_load_def def, const cli_edit *edit);

#endif
