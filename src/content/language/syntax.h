/* Text to tokens to an untyped tree. Types come in a second pass, because what a bare word means
 * can depend on what follows it: `idle == self.state`. */
#ifndef GR_LANGUAGE_SYNTAX_H
#define GR_LANGUAGE_SYNTAX_H

#include "content/language.h"

#include <string.h>

enum {
    GR_MAX_TEXT = 16384, /* bytes in one expression or line of calls */
    GR_MAX_NESTING = 64, /* brackets within brackets */
    GR_MAX_HEIGHT = 200  /* of a tree, to which each operator of `a + b + c...` adds one */
};

typedef struct gr_compiler gr_compiler;

typedef struct gr_word {
    const char *text;
    int32_t length;
} gr_word;

/* The arguments for "%.*s". */
#define GR_SPELL(word) (int)(word).length, (word).text

static inline gr_word gr_word_of(const char *text) {
    return (gr_word){text, (int32_t)strlen(text)};
}

static inline bool gr_word_equal(gr_word a, gr_word b) {
    return a.length == b.length && (!a.length || memcmp(a.text, b.text, (size_t)a.length) == 0);
}

static inline bool gr_word_is(gr_word word, const char *text) {
    return gr_word_equal(word, gr_word_of(text));
}

static inline bool gr_is_digit(char c) { return c >= '0' && c <= '9'; }

gr_word gr_word_trim(gr_word word);
/* The bytes of the identifier that `text` starts with, or 0. */
int32_t gr_identifier_length(const char *text);
bool gr_is_keyword(gr_word word);

typedef enum gr_token_kind {
    GR_TOKEN_END,
    GR_TOKEN_ERROR, /* already reported */
    GR_TOKEN_NUMBER,
    GR_TOKEN_WORD,
    GR_TOKEN_QUOTED,
    GR_TOKEN_SIGN
} gr_token_kind;

typedef struct gr_token {
    gr_token_kind kind;
    int32_t start, end;
    gr_word word; /* without quotes */
    gr_quantity quantity;
    bool starts_line;
} gr_token;

gr_token gr_next_token(gr_compiler *c, int32_t at);

typedef enum gr_syntax_kind {
    GR_SYNTAX_NUMBER,
    GR_SYNTAX_ROLL,
    GR_SYNTAX_WORD,
    GR_SYNTAX_MEMBER, /* subject.word */
    GR_SYNTAX_UNARY,  /* the operator is `word` */
    GR_SYNTAX_BINARY,
    GR_SYNTAX_LIST,    /* [a, b] */
    GR_SYNTAX_SEQUENCE /* a; b */
} gr_syntax_kind;

typedef struct gr_syntax gr_syntax;
struct gr_syntax {
    gr_syntax_kind kind;
    int32_t start, end;
    int32_t at; /* where its word or operator is */
    gr_word word;
    gr_word label; /* of a named argument */
    bool quoted;
    bool called;  /* a word or member with parentheses */
    bool grouped; /* in parentheses of its own */
    gr_quantity low, high;
    const gr_syntax *subject;
    gr_syntax *first, *next; /* operands, arguments or items */
    int32_t count;
};

/* Parses the compiler's text from `start` into `room`, which has a node for each byte and two
 * more. Calls always give a sequence. Null after an error. */
const gr_syntax *gr_parse(gr_compiler *c, int32_t start, bool calls, gr_syntax *room);

/* Whether the text at `at` could be the decimals of a number written with a comma: `1,5s`. */
bool gr_follows_comma(const gr_compiler *c, int32_t at);
void gr_fail_decimal_comma(gr_compiler *c, int32_t at);

typedef struct gr_signature {
    gr_word prefix, name, result;
    int32_t count;
    struct {
        gr_word name, type, fallback;
    } params[GRUE_MAX_PARAMS];
} gr_signature;

bool gr_signature_read(const char *text, bool is_fact, gr_signature *signature);

#endif
