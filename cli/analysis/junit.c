#include "analysis/junit.h"

#include "view/svg.h"

#include <stdlib.h>
#include <string.h>

static const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static void attribute(FILE *out, const char *name, const char *text) {
    fprintf(out, " %s=\"", name);
    cli_xml_text(out, text);
    fputc('"', out);
}

static void write_counts(FILE *out, const json_t *cases, size_t first, size_t end) {
    static const char *const counts[][2] = {
        {"failures", "failed"}, {"errors", "broken"}, {"skipped", "unchecked"}};
    fprintf(out, " tests=\"%zu\"", end - first);
    for (size_t i = 0; i < 3; i++) {
        int count = 0;
        for (size_t j = first; j < end; j++)
            count += !strcmp(text_of(json_array_get(cases, j), "result"), counts[i][1]);
        fprintf(out, " %s=\"%d\"", counts[i][0], count);
    }
    fputs(">\n", out);
}

static void write_lines(FILE *out, const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        char *line = cli_format("%.*s", (int)length, text);
        cli_xml_text(out, line);
        fputc('\n', out);
        free(line);
        text += length + (text[length] == '\n');
    }
}

static void write_failure(FILE *out, const json_t *checks) {
    bool begun = false;
    for (size_t i = 0; i < json_array_size(checks); i++) {
        const json_t *check = json_array_get(checks, i);
        if (json_is_true(json_object_get(check, "passed"))) continue;
        if (!begun) {
            fputs("<failure", out);
            attribute(out, "message", text_of(check, "expected"));
            fputc('>', out);
        }
        begun = true;
        write_lines(out, text_of(check, "message"));
    }
    if (begun) fputs("</failure>", out);
}

static void write_case(FILE *out, const json_t *one) {
    const char *result = text_of(one, "result");
    fputs("    <testcase", out);
    attribute(out, "classname", text_of(one, "file"));
    attribute(out, "name", text_of(one, *text_of(one, "case") ? "case" : "file"));
    fprintf(out, " time=\"%.3f\">", json_number_value(json_object_get(one, "seconds")));
    if (!strcmp(result, "unchecked")) fputs("<skipped message=\"nothing to check\"/>", out);
    if (!strcmp(result, "broken"))
        fputs("<error message=\"it could not be loaded or played\"/>", out);
    write_failure(out, json_object_get(one, "checks"));
    fputs("</testcase>\n", out);
}

void cli_junit_write(FILE *out, const json_t *cases) {
    size_t count = json_array_size(cases);
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites", out);
    write_counts(out, cases, 0, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        const char *file = text_of(json_array_get(cases, first), "file");
        while (end < count && !strcmp(text_of(json_array_get(cases, end), "file"), file)) end++;
        fputs("  <testsuite", out);
        attribute(out, "name", file);
        write_counts(out, cases, first, end);
        for (size_t i = first; i < end; i++) write_case(out, json_array_get(cases, i));
        fputs("  </testsuite>\n", out);
    }
    fputs("</testsuites>\n", out);
}
