#include "analysis/table.h"

#include <stdlib.h>
#include <string.h>

void cli_table_row(cli_table *table) {
    if (!table->rows) table->rows = json_array();
    json_array_append_new(table->rows, json_array());
}

static void add(cli_table *table, char *text, bool figure) {
    json_t *row = json_array_get(table->rows, json_array_size(table->rows) - 1);
    json_array_append_new(row, json_pack("[ob]", cli_json_text(text), figure));
    free(text);
}

void cli_table_text(cli_table *table, const char *format, ...) {
    va_list list;
    va_start(list, format);
    add(table, cli_vformat(format, list), false);
    va_end(list);
}

void cli_table_figure(cli_table *table, const char *format, ...) {
    va_list list;
    va_start(list, format);
    add(table, cli_vformat(format, list), true);
    va_end(list);
}

static const char *text_at(const cli_table *table, size_t row, size_t column) {
    json_t *cell = json_array_get(json_array_get(table->rows, row), column);
    return cell ? json_string_value(json_array_get(cell, 0)) : "";
}

static bool is_figure(const cli_table *table, size_t row, size_t column) {
    return json_is_true(
        json_array_get(json_array_get(json_array_get(table->rows, row), column), 1));
}

static void release(cli_table *table) {
    json_decref(table->rows);
    table->rows = NULL;
}

void cli_table_print(cli_table *table) {
    size_t rows = json_array_size(table->rows);
    size_t columns = json_array_size(json_array_get(table->rows, 0));
    int *widths = cli_zeroed(columns, sizeof *widths);
    for (size_t i = 0; i < rows * columns; i++) {
        int width = cli_width(text_at(table, i / columns, i % columns));
        if (width > widths[i % columns]) widths[i % columns] = width;
    }
    for (size_t i = 0; i < rows * columns; i++) {
        size_t row = i / columns, column = i % columns;
        const char *text = text_at(table, row, column);
        int gap = widths[column] - cli_width(text);
        bool right = is_figure(table, rows - 1, column), last = column + 1 == columns;
        printf("%*s", right ? gap : 0, "");
        cli_print(stdout, row ? CLI_PLAIN : CLI_BOLD, "%s", text);
        printf("%*s%s", right || last ? 0 : gap, "", last ? "\n" : "  ");
    }
    free(widths);
    release(table);
}

/* An apostrophe keeps a spreadsheet from running text as a formula. */
static void write_cell(FILE *out, const char *text, bool figure) {
    bool formula = !figure && *text && strchr("=+-@\t\r\n", text[strspn(text, " ")]);
    bool quoted = formula || strpbrk(text, ",;\"\r\n");
    fputs(formula ? "\"'" : quoted ? "\"" : "", out);
    for (; *text; text++) {
        if (*text == '"') fputc('"', out);
        fputc(*text, out);
    }
    fputs(quoted ? "\"" : "", out);
}

void cli_table_csv(cli_table *table, FILE *out) {
    size_t columns = json_array_size(json_array_get(table->rows, 0));
    for (size_t row = 0; row < json_array_size(table->rows); row++)
        for (size_t column = 0; column < columns; column++) {
            write_cell(out, text_at(table, row, column), is_figure(table, row, column));
            fputs(column + 1 < columns ? "," : "\r\n", out);
        }
    release(table);
}
