/* Rows of text, printed with their columns aligned or written as CSV. */
#ifndef CLI_ANALYSIS_TABLE_H
#define CLI_ANALYSIS_TABLE_H

#include "output.h"

/* All zero is empty. The first row is the heading. */
typedef struct cli_table {
    json_t *rows;
} cli_table;

void cli_table_row(cli_table *table);
void cli_table_text(cli_table *table, const char *format, ...) CLI_PRINTF(2);
/* A cell that is flush right, and that CSV leaves as it is. */
void cli_table_figure(cli_table *table, const char *format, ...) CLI_PRINTF(2);
/* Both release the table. */
void cli_table_print(cli_table *table);
void cli_table_csv(cli_table *table, FILE *out);

#endif
