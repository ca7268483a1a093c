/* Splits text into tokens. */
#include "content/language/compiler.h"

/* Counts the no-break and ideographic spaces too, which arrive with pasted and Japanese text. */
static int32_t space_length(const char *text) {
    if (*text == ' ' || *text == '\t' || *text == '\r' || *text == '\n') return 1;
    if (strncmp(text, "\xC2\xA0", 2) == 0) return 2;
    return strncmp(text, "\xE3\x80\x80", 3) == 0 ? 3 : 0;
}

static bool is_letter(const char *text) {
    unsigned char c = (unsigned char)*text;
    if (c >= 0x80) return !space_length(text);
    return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

int32_t gr_identifier_length(const char *text) {
    if (!is_letter(text)) return 0;
    int32_t length = 1;
    while (is_letter(text + length) || gr_is_digit(text[length]) || text[length] == '#') length++;
    return length;
}

gr_word gr_word_trim(gr_word word) {
    while (word.length && strchr(" \t\r\n", word.text[0])) {
        word.text++;
        word.length--;
    }
    while (word.length && strchr(" \t\r\n", word.text[word.length - 1])) word.length--;
    return word;
}

bool gr_is_keyword(gr_word word) {
    static const char *const keywords[] = {"and",   "or",   "not",  "in",     "true",
                                           "false", "none", "self", "forever"};
    for (int32_t i = 0; i < GR_COUNT(keywords); i++)
        if (gr_word_is(word, keywords[i])) return true;
    return false;
}

bool gr_follows_comma(const gr_compiler *c, int32_t at) {
    if (at < 2 || c->text[at - 1] != ',' || !gr_is_digit(c->text[at])) return false;
    int32_t start = at - 1;
    while (start > 0 && gr_is_digit(c->text[start - 1])) start--;
    if (start == at - 1) return false;
    return start == 0 || !(is_letter(c->text + start - 1) || c->text[start - 1] == '#');
}

void gr_fail_decimal_comma(gr_compiler *c, int32_t at) {
    gr_fail(c, at - 1, "decimal-comma",
            "decimals are written with a point, not a comma, as in 1.5s; if these are two values, "
            "put a space after the comma");
}

/* A time of day, `08:30`, is the time since midnight. */
static bool read_clock(gr_compiler *c, gr_token *token) {
    const char *text = c->text + token->start;
    size_t digits = strspn(text, "0123456789");
    if (digits == 0 || text[digits] != ':' || !gr_is_digit(text[digits + 1])) return false;
    const char *rest = text + digits + 1;
    int32_t hours = digits == 2 ? 10 * (text[0] - '0') + text[1] - '0' : text[0] - '0';
    int32_t minutes = 10 * (rest[0] - '0') + rest[1] - '0';
    if (digits > 2 || strspn(rest, "0123456789") != 2 || minutes > 59 ||
        hours * 60 + minutes > 24 * 60) {
        gr_fail(c, token->start, "syntax", "a time of day runs from 00:00 to 24:00");
        return true;
    }
    token->quantity = (gr_quantity){hours * 3600.0 + minutes * 60.0, GRUE_UNIT_TIME, true};
    token->end = token->start + (int32_t)digits + 3;
    token->kind = GR_TOKEN_NUMBER;
    return true;
}

static void read_number(gr_compiler *c, gr_token *token) {
    if (read_clock(c, token)) return;
    const char *text = c->text + token->start;
    /* Stop short of a roll's dots, so that `4..8` does not start with `4.`. */
    size_t length = strspn(text, "0123456789");
    if (strncmp(text + length, "..", 2) != 0) length = (size_t)(c->length - token->start);
    size_t used = gr_read_quantity(text, length, grue_pack_round(c->pack), &token->quantity);
    int32_t letters = gr_identifier_length(text + used);
    token->end = token->start + (int32_t)used;
    if (!used)
        gr_fail(c, token->start, "syntax", "this number cannot be read");
    else if (letters)
        gr_fail(c, token->end, "unknown-unit",
                "unknown unit '%.*s'; use m, s, ms, min, turns, deg, m/s or %%, and put a name "
                "that starts with a digit in quotes",
                (int)letters, text + used);
    else
        token->kind = GR_TOKEN_NUMBER;
}

static void read_quoted(gr_compiler *c, gr_token *token) {
    const char *text = c->text + token->start;
    const char *close = strchr(text + 1, *text);
    if (!close || close == text + 1) {
        gr_fail(c, token->start, "syntax", "%s",
                close ? "a name cannot be empty" : "this quote is never closed");
        return;
    }
    token->kind = GR_TOKEN_QUOTED;
    token->word = (gr_word){text + 1, (int32_t)(close - text - 1)};
    token->end = token->start + token->word.length + 2;
}

static void read_sign(gr_compiler *c, gr_token *token) {
    static const char *const pairs[] = {"==", "!=", "<=", ">=", ".."};
    static const char *const foreign[][2] = {{"&&", "and"}, {"||", "or"}, {"&", "and"},
                                             {"|", "or"},   {"!", "not"}, {"<>", "!="},
                                             {"=<", "<="},  {"=>", ">="}};
    const char *text = c->text + token->start;
    int32_t length = 0;
    for (int32_t i = 0; i < GR_COUNT(pairs); i++)
        if (strncmp(text, pairs[i], 2) == 0) length = 2;
    for (int32_t i = 0; !length && i < GR_COUNT(foreign); i++) {
        if (strncmp(text, foreign[i][0], strlen(foreign[i][0])) != 0) continue;
        gr_fail(c, token->start, "syntax", "write '%s' in place of '%s'", foreign[i][1],
                foreign[i][0]);
        return;
    }
    if (!length && !strchr("+-*/<>=()[],;.", *text)) {
        gr_fail(c, token->start, "syntax", "unexpected character '%c'%s",
                *text > ' ' && *text < 0x7f ? *text : '?',
                *text == ':' ? "; a named argument is written name=value" : "");
        return;
    }
    token->kind = GR_TOKEN_SIGN;
    token->word = (gr_word){text, length ? length : 1};
    token->end = token->start + token->word.length;
}

/* Comments reach us from block scalars, where YAML leaves them in. */
static int32_t skip_blanks(const char *text, int32_t at, bool *new_line) {
    for (;;) {
        if (text[at] == '#') at += (int32_t)strcspn(text + at, "\n");
        int32_t length = space_length(text + at);
        if (!length) return at;
        if (text[at] == '\n') *new_line = true;
        at += length;
    }
}

gr_token gr_next_token(gr_compiler *c, int32_t at) {
    gr_token token = {.kind = GR_TOKEN_ERROR};
    token.start = token.end = skip_blanks(c->text, at, &token.starts_line);
    const char *text = c->text + token.start;
    token.word = (gr_word){text, gr_identifier_length(text)};
    if (!*text) {
        token.kind = GR_TOKEN_END;
    } else if (token.word.length) {
        token.kind = GR_TOKEN_WORD;
        token.end += token.word.length;
    } else if (gr_is_digit(*text) || (*text == '.' && gr_is_digit(text[1]))) {
        read_number(c, &token);
    } else if (*text == '\'' || *text == '"') {
        read_quoted(c, &token);
    } else {
        read_sign(c, &token);
    }
    return token;
}
