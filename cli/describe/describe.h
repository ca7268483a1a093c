/* Two views of the table of descriptors. Both take a pack, which adds the settings that its content
 * and the stock content declare. */
#ifndef CLI_DESCRIBE_H
#define CLI_DESCRIBE_H

#include "output.h"

#include <math.h>

json_t *cli_json_schema(const grue_schema *schema, const grue_pack *pack);
void cli_write_reference(FILE *out, const grue_schema *schema, const grue_pack *pack);

static inline bool cli_has_max(const grue_field *field) {
    return field->max > field->min && isfinite(field->max);
}
static inline bool cli_has_min(const grue_field *field) {
    return field->min != 0 || field->max != 0 || field->flags & GRUE_ABOVE_MIN;
}

#endif
