/* Input past each stated limit is refused by a process that may map only 512 MiB. Files are made as
 * they are read, so an endless one shows that reading stops. */
#include "rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <zlib.h>

enum { MIB = 1 << 20, FULL = 63 * MIB };

/* `head`, then `unit` over and over for about `size` bytes, then `tail`. */
typedef struct bomb {
    const char *path, *head, *unit;
    int64_t size;
    const char *tail, *says;
    int64_t at;
} bomb;

static void *open_bomb(void *user, const char *path) {
    (void)path;
    ((bomb *)user)->at = 0;
    return user;
}

static int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }

static int64_t read_bomb(void *user, void *file, void *buffer, size_t size) {
    (void)user;
    bomb *b = file;
    int64_t head = (int64_t)strlen(b->head), unit = (int64_t)strlen(b->unit);
    int64_t body = head + b->size / unit * unit, end = body + (int64_t)strlen(b->tail), count = 0;
    for (char *out = buffer; count < (int64_t)size && b->at < end;) {
        /* Copying what it has made keeps this function out of the times. */
        int64_t made = least(count, b->at - head) / unit * unit;
        int64_t run = least(made, least((int64_t)size - count, body - b->at));
        if (run > 0)
            memcpy(out + count, out + count - made, (size_t)run);
        else if (b->at < head || b->at >= body)
            out[count] = *(b->at < head ? &b->head[b->at] : &b->tail[b->at - body]);
        else
            out[count] = b->unit[(b->at - head) % unit];
        count += run > 0 ? run : 1;
        b->at += run > 0 ? run : 1;
    }
    return count;
}

static void refuse(bomb b) {
    meter memory = {0};
    grue_load_def def = {sizeof def, rig_schema(), b.path,
                         .files = {open_bomb, read_bomb, NULL, &b}, .allocator = metered(&memory)};
    grue_pack *pack;
    grue_diagnostics *diagnostics;
    clock_t start = clock();
    grue_status status = grue_pack_load(&def, &pack, &diagnostics);
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    const grue_diagnostic *first = grue_diagnostics_get(diagnostics, 0);
    print_message("%5.2f s %4zu MiB  %s: %.90s\n", seconds, memory.peak / MIB, b.path,
                  first ? first->message : grue_status_text(status));
    assert_true(status == GRUE_ERROR_LIMIT || status == GRUE_ERROR_CONTENT);
    assert_true(first && strstr(first->message, b.says));
    assert_in_range(b.at, 0, 66 * MIB);
    grue_diagnostics_destroy(diagnostics);
    assert_int_equal(memory.held, 0);
}

#define YAML(head, ...) refuse((bomb){"a.yaml", "grue: 1\n" head, __VA_ARGS__})
#define TMX "<map tilewidth='1' tileheight='1' width='2' height='2'>"

TEST(files_without_end) {
    YAML("", "# more\n", INT64_MAX / 2, "", "64 MiB");
    refuse((bomb){"a.map", "", ".", INT64_MAX / 2, "", "64 MiB"});
    refuse((bomb){"a.tmx", TMX, " ", INT64_MAX / 2, "", "64 MiB"});
}

TEST(nesting) {
    YAML("a: ", "[", FULL, "", "64");
    YAML("a: ", "{a: ", FULL, "", "64");
    YAML("a:\n", "- ", FULL, "", "64");
    refuse((bomb){"a.tmx", TMX, "<group>", FULL, "", "nest"});
    refuse((bomb){"a.ldtk", "", "[", FULL, "", "nest"});
}

TEST(too_many_values) {
    YAML("a: [", "x,", FULL, "]", "million");
    YAML("a: &a [x, x, x, x, x, x, x, x]\nb: [", "*a,", FULL, "]", "million");
    refuse((bomb){"a.tmx", TMX, "<a/>", FULL, "</map>", "1000000"});
    refuse((bomb){"a.ldtk", "[", "{},", FULL, "{}]", "1000000"});
}

TEST(aliases_that_double) {
    char text[2000] = "grue: 1\na0: &a0 [x, x]\n";
    for (int i = 1; i < 50; i++)
        (void)snprintf(strchr(text, 0), 40, "a%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
    refuse((bomb){"a.yaml", text, " ", 0, "", "million"});
}

TEST(aliases_of_a_long_text) {
    static char text[MIB] = "grue: 1\na: &a ";
    memset(strchr(text, 0), 'x', MIB - 100);
    memcpy(strchr(text, 0), "\nb: [", 6);
    refuse((bomb){"a.yaml", text, "*a,", MIB, "]", "million"});
}

TEST(a_key_that_is_written_over_and_over) {
    static char text[MIB] = "grue: 1\ncreatures:\n";
    char *end = strchr(text, 0);
    for (int i = 0; i < 40000; i++) end += snprintf(end, 20, "  a: {k%d: 1}\n", i);
    refuse((bomb){"a.yaml", text, " ", 0, "", "duplicate"});
}

TEST(levels) {
    YAML("level: {size: [8193, 8193]}", " ", 0, "", "8192");
    YAML("level:\n  grid: |\n    ", ".", FULL, "", "8192");
    YAML("level:\n  grid: |\n", "    .\n", FULL, "", "8192");
    refuse((bomb){"a.map", "type octile\nheight 8193\nwidth 1\nmap\n", ".\n", 16386, "", "8192"});
}

TEST(expressions) {
    YAML("goals: {g: {steps: 'wait(", "(", FULL, "'}}", "16");
    YAML("goals: {g: {steps: 'wait(", "(", 10000, "'}}", "64");
    YAML("goals: {g: {steps: 'wait(", "1+", 10000, "1)'}}", "200");
}

/* 256 MiB of zeros, for a layer of four cells. */
TEST(a_compressed_bomb) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    static Bytef zeros[MIB], packed[MIB];
    static char text[2 * MIB] =
        TMX "<layer name='Walls'><data encoding='base64' compression='zlib'>";
    z_stream stream = {.next_out = packed, .avail_out = MIB};
    assert_int_equal(deflateInit2(&stream, 1, Z_DEFLATED, 15, 8, Z_RLE), Z_OK);
    for (int i = 1; i <= 256; i++) {
        stream.next_in = zeros;
        stream.avail_in = MIB;
        assert_true(deflate(&stream, i == 256 ? Z_FINISH : Z_NO_FLUSH) >= Z_OK);
    }
    char *out = strchr(text, 0);
    for (const Bytef *in = packed; in < stream.next_out; in += 3)
        for (int shift = 18; shift >= 0; shift -= 6)
            *out++ = DIGITS[(in[0] << 16 | in[1] << 8 | in[2]) >> shift & 63];
    assert_int_equal(deflateEnd(&stream), Z_OK);
    refuse((bomb){"a.tmx", text, " ", 0, "</data></layer></map>", "cells"});
}

TEST(crowds) {
    YAML("level: {size: [9, 9]}\ncreatures: {rat: {}}\nspawns:\n",
         "- {creature: rat, count: 1000001}\n", 40, "", "1000000");
    YAML("level: {size: [9, 9]}\ncreatures: {rat: {}}\nspawns:\n",
         "- {creature: rat, count: 600000}\n", 70, "", "million");
}

int main(void) {
#ifndef SANITIZED /* sanitizers reserve terabytes of addresses */
    const struct rlimit cap = {(rlim_t)512 * MIB, (rlim_t)512 * MIB};
    if (setrlimit(RLIMIT_AS, &cap) != 0) return EXIT_FAILURE;
#endif
    const struct CMUnitTest tests[] = {cmocka_unit_test(files_without_end),
                                       cmocka_unit_test(nesting),
                                       cmocka_unit_test(too_many_values),
                                       cmocka_unit_test(aliases_that_double),
                                       cmocka_unit_test(aliases_of_a_long_text),
                                       cmocka_unit_test(a_key_that_is_written_over_and_over),
                                       cmocka_unit_test(levels),
                                       cmocka_unit_test(expressions),
                                       cmocka_unit_test(a_compressed_bomb),
                                       cmocka_unit_test(crowds)};
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
