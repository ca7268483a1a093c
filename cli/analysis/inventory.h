/* Every number, row and state in the user's own content, found through the descriptor table. */
#ifndef CLI_ANALYSIS_INVENTORY_H
#define CLI_ANALYSIS_INVENTORY_H

#include "analysis/written.h"

/* Where something stands in the merged content. The pointers are into a pack. */
typedef struct cli_place {
    const char *section, *entry;
    const char *state;    /* of a brain, if it is in one */
    const grue_node *row; /* the innermost rule, option, skill or other row around it */
    const char *rows;     /* the key that holds that row */
    const grue_type *type;
    const grue_field *field;
} cli_place;

typedef struct cli_number_use {
    const char *path;
    const grue_node *scalar;
    cli_place place;
    grue_source source;  /* of the number itself */
    size_t first, end;   /* its bytes in the file; a roll is one number */
    int32_t index;       /* among those in its scalar */
    double value, scale; /* as written, and what its unit is in metres, seconds or degrees */
    char unit[8];
    json_t *owners; /* for each section, the set of entries that have or inherit it */
    json_t *cases;  /* the set of those, by index, in which nothing overrides it */
} cli_number_use;

typedef struct cli_part {
    const char *noun; /* "state", "rule", "option"... */
    char *path;
    const grue_node *node;
    cli_place place;
} cli_part;

/* All zero is empty. The packs that it was given must outlive it. */
typedef struct cli_inventory {
    json_t *written, *known;
    cli_number_use *numbers;
    cli_part *parts;
    int32_t number_count, part_count;
} cli_inventory;

/* `case_index` is -1 for content that is not played. */
void cli_inventory_add(cli_inventory *inventory, const cli_setup *setup,
                       const cli_scenario *scenario, int32_t case_index);
void cli_inventory_free(cli_inventory *inventory);
bool cli_number_is_in(const cli_number_use *number, int32_t case_index);

#endif
