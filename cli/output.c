/* The problems of this run of the command, and how it ends. */
#include "verb.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static struct {
    json_t *errors, *warnings;
    json_t *printed; /* a tally of diagnostics: every case repeats those of its base */
    int32_t error_count;
    bool claimed, has_entries;
} output;

static void *allocate(size_t size) { return cli_resize(NULL, size); }

void cli_output_begin(void) {
    /* Only for the width of characters: content is UTF-8 whatever the user's locale. */
    if (!setlocale(LC_CTYPE, "C.UTF-8")) setlocale(LC_CTYPE, "");
    /* So that a failed write is an error that can be reported. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    json_set_alloc_funcs(allocate, free);
    output.errors = json_array();
    output.warnings = json_array();
    output.printed = json_object();
}

static json_t *describe(const grue_diagnostic *diagnostic) {
    return json_pack("{so si si so so}", "file", cli_json_text(diagnostic->source.file), "line",
                     diagnostic->source.line, "column", diagnostic->source.column, "code",
                     cli_json_text(diagnostic->code), "message",
                     cli_json_text(diagnostic->message));
}

void cli_report(const grue_diagnostic *diagnostic) {
    bool error = diagnostic->severity == GRUE_SEVERITY_ERROR;
    output.error_count += error;
    if (json_object_get(output.printed, diagnostic->text)) return;
    cli_tally(output.printed, diagnostic->text, 1);
    json_array_append_new(error ? output.errors : output.warnings, describe(diagnostic));
    fflush(stdout);
    cli_block(stderr, "", diagnostic->text);
}

static int report_error(const char *path, char *message) {
    grue_diagnostic diagnostic = {GRUE_SEVERITY_ERROR, "command", {path}, message};
    output.error_count++;
    json_array_append_new(output.errors, describe(&diagnostic));
    fflush(stdout);
    cli_print(stderr, CLI_RED, "%s: ", path ? path : "grue");
    cli_line(stderr, "%s", message);
    free(message);
    return CLI_BAD_INPUT;
}

int cli_error(const char *format, ...) {
    va_list list;
    va_start(list, format);
    char *message = cli_vformat(format, list);
    va_end(list);
    return report_error(NULL, message);
}

int cli_error_in(const char *path, const char *format, ...) {
    va_list list;
    va_start(list, format);
    char *message = cli_vformat(format, list);
    va_end(list);
    return report_error(path, message);
}

int32_t cli_error_count(void) { return output.error_count; }

int32_t cli_warning_count(void) { return (int32_t)json_array_size(output.warnings); }

void cli_claim_output(void) { output.claimed = true; }

static FILE *json_stream(void) { return output.claimed ? stderr : stdout; }

void cli_print_json_entry(const char *key, json_t *value) {
    if (output.has_entries) fputs(", ", json_stream());
    output.has_entries = true;
    cli_write_json_part(json_stream(), cli_json_text(key), 0);
    fputs(": ", json_stream());
    cli_write_json_part(json_stream(), value, 0);
}

void cli_print_long_json(json_t *object, const char *key, void (*write)(const void *user),
                         const void *user) {
    json_object_set(object, "warnings", output.warnings);
    json_object_set(object, "errors", output.errors);
    fputc('{', json_stream());
    cli_write_json_part(json_stream(), object, JSON_EMBED);
    if (write) {
        fprintf(json_stream(), ", \"%s\": {", key);
        write(user);
        fputc('}', json_stream());
    }
    fputs("}\n", json_stream());
    output.claimed = true;
}

void cli_print_json(json_t *object) { cli_print_long_json(object, NULL, NULL, NULL); }

int cli_output_end(int code, bool json) {
    if (json && !output.claimed) cli_print_json(json_object());
    /* After an earlier failure there may be nothing left to flush, and errno has moved on. */
    if (ferror(stdout)) fputc('\n', stdout);
    if (fflush(stdout) != 0 || ferror(stdout))
        code = cli_error("cannot write to standard output: %s", strerror(errno));
    json_decref(output.errors);
    json_decref(output.warnings);
    json_decref(output.printed);
    return code;
}
