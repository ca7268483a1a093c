/* Changing one value of a YAML file and leaving every other byte as it was. */
#ifndef STUDIO_SPLICE_H
#define STUDIO_SPLICE_H

#include "output.h"

#include <yaml.h>

typedef struct studio_yaml {
    char *text;
    size_t start; /* past any byte order mark */
    yaml_document_t document;
} studio_yaml;

/* False, with nothing to close, unless the file is a YAML map in UTF-8. */
bool studio_yaml_open(studio_yaml *file, const char *path);
void studio_yaml_close(studio_yaml *file);

/* All of it as written, nulls included, with aliases spelled out. Only for a file that loads. */
json_t *studio_yaml_json(studio_yaml *file);

/* A path is an array of keys and list indexes, all as text. */

/* How many of its steps the file has. */
size_t studio_yaml_depth(studio_yaml *file, const json_t *path);
/* The path of the scalar written at a place, or null. */
json_t *studio_yaml_path_of(studio_yaml *file, grue_source place);
/* The file's text with a value at a path, adding the keys that it lacks. Null if that would
 * replace a list or a map. A key that hides one merged in by `<<` is for the caller to notice. */
char *studio_yaml_with(studio_yaml *file, const json_t *path, const json_t *value);
/* The same for a new entry of a section, written on several lines if the section is. */
char *studio_yaml_with_entry(studio_yaml *file, const char *section, const char *key,
                             json_t *entry);

/* A value on one line, quoted only where it must be. The caller frees it. */
char *studio_yaml_flow(const json_t *value);

#endif
