/* Random expressions, each written out and worked out side by side, so that the expected answer
 * owes nothing to the compiler. Parentheses appear only where precedence needs them. */
#include "fixture.h"

enum { OR = 1, AND, NOT, COMPARE, SUM, PRODUCT, SIGN, ATOM };

typedef struct writer {
    grue_random choices;
    grue_random draws; /* mirrors the game's stream */
    char text[16000];
    size_t used;
} writer;

static int32_t pick(writer *w, int32_t count) {
    return (int32_t)(grue_random_next(&w->choices) % (uint64_t)count);
}

static void put(writer *w, const char *text) {
    w->used += (size_t)snprintf(w->text + w->used, sizeof w->text - w->used, "%s", text);
    assert_true(w->used < sizeof w->text);
}

/* `live` is false in a branch that will not be read, and so must not draw. */
static double write_number(writer *w, int32_t depth, int32_t level, bool live);
static bool write_bool(writer *w, int32_t depth, int32_t level, bool live);

static double write_leaf(writer *w, bool live) {
    static const struct {
        const char *text;
        double value;
    } leaves[] = {{"0", 0},
                  {"1", 1},
                  {"2.5", 2.5},
                  {"-3", -3},
                  {"rage", 2},
                  {"self.mana", 100},
                  {"world.alarm_level", 3},
                  {"alert", 1}};
    int32_t choice = pick(w, GR_COUNT(leaves) + 1);
    put(w, choice < GR_COUNT(leaves) ? leaves[choice].text : "1..6");
    if (choice < GR_COUNT(leaves)) return leaves[choice].value;
    return live ? 1 + floor(grue_random_unit(&w->draws) * 6) : 0;
}

static double write_function(writer *w, int32_t depth, bool live) {
    static const char *const names[] = {"abs(", "floor(", "ceil(", "sqrt(", "if("};
    static double (*const functions[])(double) = {fabs, floor, ceil, sqrt};
    int32_t choice = pick(w, GR_COUNT(names));
    put(w, names[choice]);
    double result;
    if (choice < GR_COUNT(functions)) {
        result = functions[choice](write_number(w, depth, OR, live));
    } else {
        bool condition = write_bool(w, depth, OR, live);
        put(w, ", ");
        double yes = write_number(w, depth, OR, live && condition);
        put(w, ", ");
        double no = write_number(w, depth, OR, live && !condition);
        result = condition ? yes : no;
    }
    put(w, ")");
    return result;
}

static double write_number(writer *w, int32_t depth, int32_t level, bool live) {
    static const char *const signs[] = {" + ", " - ", " * ", " / "};
    int32_t choice = depth ? pick(w, 8) : 7;
    if (choice == 7) return write_leaf(w, live);
    if (choice == 6) return write_function(w, depth - 1, live);
    if (choice == 5) return write_bool(w, depth - 1, level, live);
    if (choice == 4) {
        put(w, "-(");
        double negated = -write_number(w, depth - 1, OR, live);
        put(w, ")");
        return negated;
    }
    int32_t own = choice < 2 ? SUM : PRODUCT;
    put(w, own < level ? "(" : "");
    double a = write_number(w, depth - 1, own, live);
    put(w, signs[choice]);
    double b = write_number(w, depth - 1, own + 1, live);
    put(w, own < level ? ")" : "");
    return choice == 0 ? a + b : choice == 1 ? a - b : choice == 2 ? a * b : a / b;
}

static bool write_comparison(writer *w, int32_t depth, bool live) {
    static const char *const signs[] = {" < ", " <= ", " > ", " >= ", " == ", " != ", " in [0 + "};
    int32_t choice = pick(w, GR_COUNT(signs));
    double a = write_number(w, depth, SUM, live);
    put(w, signs[choice]);
    double b = write_number(w, depth, choice == 6 ? PRODUCT : SUM, live);
    put(w, choice == 6 ? ", 1]" : "");
    bool answers[] = {a<b, a <= b, a> b, a >= b, a == b, a != b, a == b || a == 1};
    return answers[choice];
}

static bool write_bool(writer *w, int32_t depth, int32_t level, bool live) {
    int32_t own = depth ? OR + pick(w, 4) : ATOM;
    put(w, own < level ? "(" : "");
    bool result;
    if (own == ATOM) {
        int32_t choice = pick(w, 3);
        put(w, choice == 0 ? "false" : choice == 1 ? "alert" : "chance(50%)");
        result = choice == 2 ? live && grue_random_unit(&w->draws) < 0.5 : choice == 1;
    } else if (own == COMPARE) {
        result = write_comparison(w, depth - 1, live);
    } else if (own == NOT) {
        put(w, "not ");
        result = !write_bool(w, depth - 1, NOT, live);
    } else {
        result = write_bool(w, depth - 1, own, live);
        put(w, own == AND ? " and " : " or ");
        bool settled = result == (own == OR);
        bool second = write_bool(w, depth - 1, own + 1, live && !settled);
        if (!settled) result = second;
    }
    put(w, own < level ? ")" : "");
    return result;
}

static void ignore_term(void *user, const grue_expr *term, const grue_value *value) {
    (void)user;
    assert_true(*gr_expr_text(term) && value->type != GRUE_VALUE_NONE);
}

TEST(random_expressions_agree_with_plain_c) {
    static writer w;
    w.choices = grue_random_stream(7, "expressions");
    for (int32_t round = 0; round < 3000; round++) {
        grue_random start = w.draws = grue_random_stream((uint64_t)round, "draws");
        w.used = 0;
        double expected = write_number(&w, 1 + round % 6, OR, true);
        game *g = load_key("weight", w.text);
        for (int32_t way = 0; way < 3; way++) {
            g->random = start;
            grue_value value = {0};
            if (way == 0) value.number = gr_eval_number(&g->context, g->top->weight);
            if (way == 1) gr_eval(&g->context, g->top->weight, &value);
            if (way == 2) gr_eval_explained(&g->context, g->top->weight, &value, ignore_term, NULL);
            if (value.number != expected && !(isnan(value.number) && isnan(expected)))
                fail_msg("%s is %.17g, not %.17g", w.text, value.number, expected);
            assert_int_equal(g->random.counter, w.draws.counter);
        }
    }
}

static void run_what_loads(const char *key, const char *text) {
    static char content[20000];
    snprintf(content, sizeof content, "grue: 1\n%s: |-\n %s\n%s", key, text, common);
    grue_pack *pack;
    grue_diagnostics *diagnostics;
    grue_status status = try_load(content, (grue_allocator){0}, &pack, &diagnostics);
    int32_t errors = grue_diagnostics_count(diagnostics);
    grue_diagnostics_destroy(diagnostics);
    grue_pack_destroy(pack);
    if (status != GRUE_OK) {
        assert_true(errors > 0);
        return;
    }
    const top *loaded = load_key(key, text)->top;
    if (!loaded->expr && !loaded->calls) fail_msg("%s was dropped without a word", text);
    if (loaded->expr) assert_true(evaluate(text).type <= GRUE_VALUE_GOAL);
}

TEST(jumbled_words_compile_or_are_reported) {
    static const char *const words[] = {"(",    ")",     "[",     "]",       ",",      ";",
                                        ".",    "..",    "=",     "==",      "<",      "+",
                                        "-",    "*",     " not ", " and ",   " in ",   "1",
                                        "2s",   "x",     "self",  "none",    "target", "state",
                                        "idle", "vent",  "world", "rage",    "duel",   "'hero'",
                                        "if(",  "min(",  "set(",  "repeat(", "used(",  "flee",
                                        "é",    "[1,2]", "\n "};
    static writer w;
    w.choices = grue_random_stream(11, "jumble");
    for (int32_t round = 0; round < 6000; round++) {
        w.used = 0;
        for (int32_t i = pick(&w, 7); i >= 0; i--) put(&w, words[pick(&w, GR_COUNT(words))]);
        run_what_loads(round % 3 ? "expr" : "do", w.text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_expressions_agree_with_plain_c),
        cmocka_unit_test(jumbled_words_compile_or_are_reported),
    };
    return cmocka_run_group_tests(tests, fixture_start, fixture_stop);
}
