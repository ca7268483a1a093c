/* The starting projects of `grue new`: each YAML file of this folder, built in. */
#ifndef CLI_TEMPLATES_H
#define CLI_TEMPLATES_H

#include <stddef.h>

typedef struct cli_templates_file {
    const char *name; /* null ends the table */
    const char *text;
    size_t size;
} cli_templates_file;

extern const cli_templates_file cli_templates[];

#endif
