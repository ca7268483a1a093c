/* All that the command writes. Text printed here has its control characters and invalid bytes
 * spelled out, so that a name in a file cannot drive a terminal. Call these from one thread. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "grue/content.h"

#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>

#define CLI_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))

/* ---- Memory. These end the program with a message rather than return null. ---- */

void *cli_resize(void *block, size_t size) __attribute__((returns_nonnull));
void *cli_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
char *cli_format(const char *format, ...) CLI_PRINTF(1); /* the caller frees it */
char *cli_vformat(const char *format, va_list list) __attribute__((format(printf, 1, 0)));

/* A stream that builds a string, which is whole after cli_text_end and is the caller's to free. */
FILE *cli_text_begin(char **text, size_t *size);
void cli_text_end(FILE *stream);

/* ---- Text ---- */

/* The bytes in the UTF-8 character at `text`, or 0 if it is invalid. */
int cli_decode(const char *text, uint32_t *character);
bool cli_is_control(uint32_t character);
/* The columns that `text` takes once printed. */
int cli_width(const char *text);
/* Prints as much as fits in `columns`, and returns how many it took. */
int cli_print_cut(FILE *stream, const char *text, int columns);

typedef enum cli_style { CLI_PLAIN, CLI_BOLD, CLI_DIM, CLI_RED, CLI_GREEN, CLI_YELLOW } cli_style;

bool cli_is_terminal(FILE *stream);
bool cli_has_colour(FILE *stream);
void cli_print(FILE *stream, cli_style style, const char *format, ...) CLI_PRINTF(3);
/* Adds the newline: one in the format would be spelled out too. */
void cli_line(FILE *stream, const char *format, ...) CLI_PRINTF(2);
/* Prints `text`, then spaces up to `columns`. */
void cli_pad(FILE *stream, cli_style style, const char *text, int columns);
/* Text of several lines, each after `indent`. */
void cli_block(FILE *stream, const char *indent, const char *text);
/* The "s" of a plural. */
const char *cli_plural(int64_t count);

/* ---- JSON ---- */

json_t *cli_json_text(const char *text); /* null gives null; invalid bytes become U+FFFD */
/* Rounded; whole numbers have no point, and what is not finite is null. */
json_t *cli_json_number(double number, int decimals);
json_t *cli_json_time(grue_time time); /* in milliseconds */
json_t *cli_json_hash(uint64_t hash);
/* Adds to a number in an object, which then serves as a tally in order of first mention. */
void cli_tally(json_t *tally, const char *key, int64_t more);
/* Writes a value on one line and releases it. */
void cli_write_json(FILE *stream, json_t *value);
/* The same without the newline, and with more of Jansson's flags. */
void cli_write_json_part(FILE *stream, json_t *value, size_t flags);
/* The one value of --json. It gets the keys `warnings` and `errors`. */
void cli_print_json(json_t *object);
/* The same, with one more member: an object too long to hold in memory, which `write` gives entry
 * by entry to cli_print_json_entry. Each call takes its value. */
void cli_print_long_json(json_t *object, const char *key, void (*write)(const void *user),
                         const void *user);
void cli_print_json_entry(const char *key, json_t *value);

/* ---- Problems: printed on standard error, and kept for --json ---- */

/* Both return CLI_BAD_INPUT. */
int cli_error(const char *format, ...) CLI_PRINTF(1);
int cli_error_in(const char *path, const char *format, ...) CLI_PRINTF(2);
/* Prints each diagnostic that has not been printed before. */
void cli_report(const grue_diagnostic *diagnostic);
int32_t cli_error_count(void);
int32_t cli_warning_count(void);

/* ---- Files ---- */

/* A regular file is replaced only once the new one is whole. "-" is standard output. */
typedef struct cli_file {
    FILE *stream;
    const char *path;
    char *draft;
} cli_file;

/* Both report a failure. `inputs`, if given, is a pack whose own files must not be overwritten. */
bool cli_file_open(cli_file *file, const char *path, const grue_pack *inputs);
/* Accepts a file that is all zero. Unless `keep`, the old file stays as it was. */
bool cli_file_close(cli_file *file, bool keep);

/* A regular file of up to 64 MiB, with a zero after it; or null, and nothing is reported. The
 * caller frees it. */
char *cli_read_file(const char *path, size_t *size);
/* Whether it is a regular file that starts as a recording does. */
bool cli_is_recording(const char *path);

/* A file hook for an `opener` that returns a FILE. */
grue_files cli_stream_files(void *(*opener)(void *user, const char *path), void *user);

/* ---- For main ---- */

void cli_output_begin(void);
/* Says that standard output is taken, so that no JSON is added to it after a failure. */
void cli_claim_output(void);
/* Returns the exit code, which a failure to write changes. */
int cli_output_end(int code, bool json);

#endif
