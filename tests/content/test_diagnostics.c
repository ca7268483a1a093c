/* What a user sees when a file is wrong, and files that only look odd. */
#include "fixture.h"

#include "content/load.h"

static const grue_diagnostic *nth(int32_t index) {
    return grue_diagnostics_get(diagnostics, index);
}

TEST(all_errors_come_in_order_with_a_caret) {
    assert_int_equal(TRY("trails: {t: {loop: 3}}\nbeasts:\n  鼠: {raech: 2m}\n  b: {prey: x}\n"),
                     GRUE_ERROR_CONTENT);
    assert_int_equal(grue_diagnostics_count(diagnostics), 3);
    assert_int_equal(nth(0)->source.line, 2);
    assert_string_equal(nth(1)->text,
                        "main.yaml:4:7: unknown key 'raech' in this beast; did you mean 'reach'?\n"
                        "    鼠: {raech: 2m}\n"
                        "         ^");
    assert_string_equal(nth(2)->code, "unknown-name");
}

TEST(one_mistake_is_one_error) {
    FAILS("wrong-unit", ":2:21:", "beasts: {a: {reach: 1s}, b: {extends: a}, c: {extends: b}}");
    FAILS("unknown-key", "'use'?", "beasts: {a: {tricks: {ues: t}}}");
    FAILS("unknown-key", "'trails'?", "beasts: {a: {tricks: {use: t}}}\ntrials: {t: }");
    FAILS("unknown-key", "'moods'?",
          "beasts: {a: {modos: {sad: 1}, tricks: {use: t, mood: sad}}}\ntrails: {t: }");
    FAILS("duplicate-key", "also on line 2", "beasts: {a: {prey: b}}\nbeasts: {b: }");
}

TEST(a_warning_does_not_fail_the_load) {
    assert_int_equal(TRY("beasts: {a: {hp: 13}}"), GRUE_OK);
    assert_non_null(strstr(nth(0)->text, "main.yaml:2:13: warning: 13 hp"));
}

TEST(errors_are_capped) {
    char *text = NULL;
    size_t length = 0;
    add_text(&text, &length, "beasts:\n");
    for (int i = 0; i < 500; i++) add_text(&text, &length, "  b%d: {prey: x%d}\n", i, i);
    assert_int_equal(TRY(text), GRUE_ERROR_CONTENT);
    assert_int_equal(grue_diagnostics_count(diagnostics), 101);
    assert_string_equal(nth(100)->code, "too-many");
    free(text);
}

TEST(slips_are_named) {
    FAILS("decimal-comma", ":4:10: '1,5s'", "beasts:\n  a:\n    nap: 1,5s");
    FAILS("decimal-comma", ":2:19: '1,5s'", "beasts: {a: {nap: 1,5s, hp: 2}}");
    FAILS("decimal-comma", "'1,5..2'", "beasts: {a: {bite: 1,5..2,5}}");
    FAILS("decimal-comma", "'1,000'", "beasts: {a: {hp: 1,000,000}}");
    FAILS("decimal-comma", "'10,5'", "beasts: {a: {dens: [10,5, 3]}}");
    FAILS("decimal-comma", "'1,5m'", "beasts: {a: {dens: [2,1,5m]}}");
    FAILS("split-call", "quotes", "beasts: {a: {title: f(a, b)}}");
    FAILS("tab-indent", ":3:1:", "beasts:\n\ta: {}");
    FAILS("tab-indent", ":5:3:", "beasts:\n  a:\n    hp: 1\n  \ttame: no");
    FAILS("tab-indent", ":4:1:", "level:\n  grid: |\n\t...");
    FAILS("second-document", ":3:1:", "beasts: {}\n---\ntrails: {}");
    FAILS("syntax", "starts on line 2", "beasts: {a: {hp: 1}\ntrails: {}");
    FAILS("unknown-key", "a colon needs a space", "beasts: {a: {hp:1}}");
    FAILS("syntax", "no-break space", "beasts:\n  a:\n    hp: 1\n    tame:\xC2\xA0yes\n");
    FAILS("syntax", ":2:7:",
          "round:\xC2\xA0"
          "1s\nbeasts:\n");
    FAILS("syntax", "Markdown", .files = {{"main.yaml", "```yaml\ngrue: 1\n```\n"}});
    FAILS("unknown-anchor", "'&x'", "beasts: *x");
    FAILS("unknown-anchor", "inside its own", "beasts: &x {a: *x}");
    FAILS("encoding", ":2:13: the byte 0xE9", "beasts: {caf\xE9: }");
    FAILS("encoding", ":2:10:", "beasts: {\x01: }");
    LOAD("beasts: {}\n---\n");
}

TEST(the_top_file_needs_a_version_that_we_read) {
    FAILS("version", "'grue: 1'", .files = {{"main.yaml", "beasts: {}"}});
    FAILS("version", "missing", .files = {{"main.yaml", ""}});
    FAILS("version", "newer", .files = {{"main.yaml", "grue: 2\nnovelties: {}"}});
    FAILS("wrong-type", "a list", .files = {{"main.yaml", "- 1"}});
    assert_int_equal(TRY(.path = "gone.yaml"), GRUE_ERROR_FILE);
}

TEST(users_text_cannot_steer_the_terminal) {
    FAILS("unknown-key", "'?[2J x'", "\"\\e[2J\\nx\": 1");
}

TEST(encodings_and_line_ends_change_nothing) {
    static const uint16_t units[] = u"\uFEFFgrue: 1\r\nbeasts:\r\n  é鼠🐀: {hp: 3}\r\n";
    char bytes[sizeof units];
    size_t size = sizeof units - 2;
    for (int form = 0; form < 4; form++) {
        for (size_t i = 0; i < size; i++) bytes[i] = (char)(units[i / 2] >> 8 * ((i + form) % 2));
        size_t skipped = form < 2 ? 0 : 2;
        LOAD(.files = {{"main.yaml", bytes + skipped, size - skipped}});
        assert_int_equal(beast_named("é鼠🐀")->hp, 3);
    }
    FAILS("bad-number", "main.yaml:3:11:",
          .files = {{"main.yaml", "\xEF\xBB\xBFgrue: 1\r\nbeasts:\r\n  é: {hp: x}\r\n"}});
}

static grue_source found_at;

static void find_the_x(grue_loader *loader) {
    const grue_node *title = gr_node_at(grue_pack_root(grue_loader_pack(loader)), "beasts.a.title");
    const char *text = grue_node_text(title);
    if (text && strchr(text, 'X'))
        found_at = gr_node_source_at(loader, title, (size_t)(strchr(text, 'X') - text));
}

/* The expected place is found by searching the file itself. */
TEST(places_inside_scalars_of_every_style) {
    static const char *const values[] = {"a é X b",
                                         "a\n      b   X",
                                         "'it''s X'",
                                         "\"\\t\\u00e9\\\" X\"",
                                         "\"a\\\n      X\"",
                                         "|\n      a\n       X",
                                         ">-\n      a\n\n      b X",
                                         "&n !!str a X",
                                         "|\r\n      a\r\n      b X\r\n"};
    assert_int_equal(grue_schema_add_check(schema, find_the_x), GRUE_OK);
    for (int i = 0; i < GR_COUNT(values); i++) {
        char text[100];
        (void)snprintf(text, sizeof text, "beasts:\n  a:\n    title: %s", values[i]);
        LOAD(text);
        int32_t line = 2, column = 1;
        for (const char *at = text; *at != 'X'; at++) {
            line += *at == '\n';
            column = *at == '\n' ? 1 : column + ((*at & 0xC0) != 0x80);
        }
        assert_int_equal(found_at.line, line);
        assert_int_equal(found_at.column, column);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_errors_come_in_order_with_a_caret),
        cmocka_unit_test(one_mistake_is_one_error),
        cmocka_unit_test(a_warning_does_not_fail_the_load),
        cmocka_unit_test(errors_are_capped),
        cmocka_unit_test(slips_are_named),
        cmocka_unit_test(the_top_file_needs_a_version_that_we_read),
        cmocka_unit_test(users_text_cannot_steer_the_terminal),
        cmocka_unit_test(encodings_and_line_ends_change_nothing),
        cmocka_unit_test(places_inside_scalars_of_every_style),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
