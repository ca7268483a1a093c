/* Views of the table of descriptors, and of the table of verbs. */
#ifndef CLI_DESCRIBE_H
#define CLI_DESCRIBE_H

#include "output.h"

#include <math.h>

/* Both take a pack, which adds the settings that its content and the stock content declare. */
json_t *cli_json_schema(const grue_schema *schema, const grue_pack *pack);
void cli_write_reference(FILE *out, const grue_schema *schema, const grue_pack *pack);

void cli_write_manual(FILE *out);
void cli_write_bash(FILE *out);
void cli_write_zsh(FILE *out);
void cli_write_fish(FILE *out);
/* Prints what one of those four writes, or with `json` an object that has it as `text`. */
void cli_print_written(void (*writer)(FILE *out), bool json);

static inline bool cli_has_max(const grue_field *field) {
    return field->max > field->min && isfinite(field->max);
}
static inline bool cli_has_min(const grue_field *field) {
    return field->min != 0 || field->max != 0 || field->flags & GRUE_ABOVE_MIN;
}

#endif
