/* Printing text that came from users. */
#include "verb.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

static void *or_quit(void *block) {
    if (block) return block;
    fputs("grue: out of memory\n", stderr);
    exit(CLI_BAD_INPUT);
}

void *cli_resize(void *block, size_t size) { return or_quit(realloc(block, size ? size : 1)); }

void *cli_zeroed(size_t count, size_t size) { return or_quit(calloc(count ? count : 1, size)); }

FILE *cli_text_begin(char **text, size_t *size) { return or_quit(open_memstream(text, size)); }

void cli_text_end(FILE *stream) {
    bool failed = ferror(stream);
    if (fclose(stream) != 0 || failed) or_quit(NULL);
}

char *cli_vformat(const char *format, va_list list) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = cli_text_begin(&text, &size);
    vfprintf(stream, format, list);
    cli_text_end(stream);
    return text;
}

char *cli_format(const char *format, ...) {
    va_list list;
    va_start(list, format);
    char *text = cli_vformat(format, list);
    va_end(list);
    return text;
}

int cli_decode(const char *text, uint32_t *character) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *character = bytes[0];
    if (bytes[0] < 0x80) return 1;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4) return 0;
    int length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    if (code < least[length] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return 0;
    *character = code;
    return length;
}

bool cli_is_control(uint32_t character) {
    return character < 0x20 || (character >= 0x7F && character < 0xA0);
}

/* Prints the character at *text, if there is a stream, and steps past it. Returns its columns. */
static int put_character(FILE *stream, const char **text) {
    uint32_t character;
    int length = cli_decode(*text, &character);
    int columns = 4;
    if (length == 0 || cli_is_control(character)) {
        if (stream) fprintf(stream, "\\x%02x", character);
    } else {
        if (stream) fwrite(*text, 1, (size_t)length, stream);
        columns = wcwidth((wchar_t)character);
    }
    *text += length ? length : 1;
    return columns < 0 ? 1 : columns;
}

int cli_print_cut(FILE *stream, const char *text, int columns) {
    int used = 0;
    while (*text) {
        const char *ahead = text;
        if (put_character(NULL, &ahead) > columns - used) break;
        used += put_character(stream, &text);
    }
    return used;
}

int cli_width(const char *text) { return cli_print_cut(NULL, text, INT_MAX); }

bool cli_is_terminal(FILE *stream) {
    const char *kind = getenv("TERM");
    return isatty(fileno(stream)) && !(kind && !strcmp(kind, "dumb"));
}

bool cli_has_colour(FILE *stream) {
    const char *refusal = getenv("NO_COLOR");
    return !(refusal && *refusal) && cli_is_terminal(stream);
}

static void print_styled(FILE *stream, cli_style style, const char *text) {
    static const char *const codes[] = {"", "1", "2", "1;31", "32", "33"};
    bool styled = style != CLI_PLAIN && cli_has_colour(stream);
    if (styled) fprintf(stream, "\033[%sm", codes[style]);
    cli_print_cut(stream, text, INT_MAX);
    if (styled) fputs("\033[0m", stream);
}

void cli_print(FILE *stream, cli_style style, const char *format, ...) {
    va_list list;
    va_start(list, format);
    char *text = cli_vformat(format, list);
    va_end(list);
    print_styled(stream, style, text);
    free(text);
}

void cli_line(FILE *stream, const char *format, ...) {
    va_list list;
    va_start(list, format);
    char *text = cli_vformat(format, list);
    va_end(list);
    print_styled(stream, CLI_PLAIN, text);
    fputc('\n', stream);
    free(text);
}

void cli_pad(FILE *stream, cli_style style, const char *text, int columns) {
    print_styled(stream, style, text);
    for (int used = cli_width(text); used < columns; used++) fputc(' ', stream);
}

void cli_block(FILE *stream, const char *indent, const char *text) {
    while (*text) {
        fputs(indent, stream);
        while (*text && *text != '\n') {
            if (*text == '\t')
                fputc(*text++, stream);
            else
                put_character(stream, &text);
        }
        fputc('\n', stream);
        if (*text) text++;
    }
}

const char *cli_plural(int64_t count) { return count == 1 ? "" : "s"; }
