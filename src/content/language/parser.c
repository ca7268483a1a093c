/* Builds the untyped tree by precedence climbing. It stops at the first error. */
#include "content/language/compiler.h"

#include <stdio.h>

enum {
    NO_LEVEL,
    OR_LEVEL,
    AND_LEVEL,
    NOT_LEVEL,
    COMPARE_LEVEL,
    SUM_LEVEL,
    PRODUCT_LEVEL,
    SIGN_LEVEL
};

typedef struct parser {
    gr_compiler *c;
    gr_token token;
    int32_t last_end; /* of the token before */
    int32_t nesting;
    gr_syntax *room;
} parser;

static gr_syntax *parse_level(parser *p, int32_t level);

static void advance(parser *p) {
    p->last_end = p->token.end;
    p->token = gr_next_token(p->c, p->token.end);
}

static bool sees(const parser *p, const char *text) {
    return (p->token.kind == GR_TOKEN_SIGN || p->token.kind == GR_TOKEN_WORD) &&
           gr_word_is(p->token.word, text);
}

static bool takes(parser *p, const char *text) {
    if (!sees(p, text)) return false;
    advance(p);
    return true;
}

static bool sees_name(const parser *p) {
    return p->token.kind == GR_TOKEN_WORD || p->token.kind == GR_TOKEN_QUOTED;
}

static gr_syntax *unexpected(parser *p, const char *wanted) {
    const gr_token *token = &p->token;
    if (token->kind == GR_TOKEN_ERROR) return NULL;
    if (token->kind == GR_TOKEN_END)
        return gr_fail(p->c, p->last_end, "syntax", "expected %s, but the text ends here", wanted);
    if (sees(p, "="))
        return gr_fail(p->c, token->start, "syntax",
                       "a single '=' only names an argument; compare with '==', or change a "
                       "variable with set(name, value)");
    if (sees(p, ".."))
        return gr_fail(p->c, token->start, "syntax", "both ends of a roll must be numbers: 4..8");
    if (sees(p, ",") && gr_follows_comma(p->c, token->end)) {
        gr_fail_decimal_comma(p->c, token->end);
        return NULL;
    }
    return gr_fail(p->c, token->start, "syntax", "expected %s, not '%.*s'", wanted,
                   (int)(token->end - token->start), p->c->text + token->start);
}

/* A node for the current token, which it consumes. */
static gr_syntax *take_node(parser *p, gr_syntax_kind kind) {
    gr_syntax *node = p->room++;
    node->kind = kind;
    node->start = node->at = p->token.start;
    node->end = p->token.end;
    node->word = p->token.word;
    node->quoted = p->token.kind == GR_TOKEN_QUOTED;
    node->low = p->token.quantity;
    advance(p);
    return node;
}

static gr_syntax **append(gr_syntax *parent, gr_syntax **tail, gr_syntax *child) {
    *tail = child;
    parent->count++;
    parent->end = child->end;
    return &child->next;
}

static gr_syntax *parse_inner(parser *p, int32_t level) {
    if (p->nesting == GR_MAX_NESTING)
        return gr_fail(p->c, p->token.start, "limit", "this is nested more than %d deep",
                       GR_MAX_NESTING);
    p->nesting++;
    gr_syntax *inner = parse_level(p, level);
    p->nesting--;
    return inner;
}

static bool take_closing(parser *p, int32_t opened_at, const char *closing, const char *wanted) {
    if (takes(p, closing)) return true;
    if (p->token.kind == GR_TOKEN_END)
        gr_fail(p->c, opened_at, "syntax",
                "this '%c' is never closed; inside YAML's {...} or [...], text that holds a comma "
                "needs quotes around it",
                p->c->text[opened_at]);
    else
        unexpected(p, wanted);
    return false;
}

static gr_syntax *parse_argument(parser *p) {
    gr_syntax *value = parse_inner(p, OR_LEVEL);
    if (!value || value->kind != GR_SYNTAX_WORD || value->called || !takes(p, "=")) return value;
    gr_word label = value->word;
    value = parse_inner(p, OR_LEVEL);
    if (value) value->label = label;
    return value;
}

/* Reads what follows an opening bracket. */
static gr_syntax *parse_items(parser *p, gr_syntax *parent, int32_t opened_at) {
    bool list = parent->kind == GR_SYNTAX_LIST;
    const char *closing = list ? "]" : ")";
    gr_syntax **tail = &parent->first;
    while (!sees(p, closing) && p->token.kind != GR_TOKEN_END) {
        gr_syntax *item = list ? parse_inner(p, OR_LEVEL) : parse_argument(p);
        if (!item) return NULL;
        tail = append(parent, tail, item);
        if (!takes(p, ",")) break;
    }
    if (!take_closing(p, opened_at, closing, list ? "',' or ']'" : "',' or ')'")) return NULL;
    parent->end = p->last_end;
    return parent;
}

static gr_syntax *parse_name(parser *p, gr_syntax_kind kind) {
    gr_syntax *node = take_node(p, kind);
    int32_t opened_at = p->token.start;
    node->called = !p->token.starts_line && takes(p, "(");
    return node->called ? parse_items(p, node, opened_at) : node;
}

static gr_syntax *parse_group(parser *p) {
    gr_syntax *group = take_node(p, GR_SYNTAX_SEQUENCE);
    gr_syntax **tail = &group->first;
    do {
        gr_syntax *item = parse_inner(p, OR_LEVEL);
        if (!item) return NULL;
        tail = append(group, tail, item);
    } while (takes(p, ";") ? !sees(p, ")") : p->token.starts_line && sees_name(p));
    if (!take_closing(p, group->start, ")", "')'")) return NULL;
    gr_syntax *result = group->count == 1 ? group->first : group;
    result->grouped = true;
    result->start = group->start;
    result->end = p->last_end;
    return result;
}

/* In `100..500ms` the unit is meant for both ends. */
static void lend_unit(const parser *p, gr_syntax *roll, gr_word low, gr_word high) {
    size_t digits = strspn(high.text, "0123456789.");
    if (roll->low.unit || !roll->high.unit || digits >= (size_t)high.length) return;
    char text[96];
    int length = snprintf(text, sizeof text, "%.*s%.*s", GR_SPELL(low), high.length - (int)digits,
                          high.text + digits);
    gr_quantity lent;
    if (length < (int)sizeof text &&
        gr_read_quantity(text, (size_t)length, grue_pack_round(p->c->pack), &lent) ==
            (size_t)length &&
        lent.unit)
        roll->low = lent;
}

static gr_word token_text(const parser *p) {
    return (gr_word){p->c->text + p->token.start, p->token.end - p->token.start};
}

static gr_syntax *parse_number(parser *p, bool negative) {
    gr_word low = token_text(p);
    gr_syntax *node = take_node(p, GR_SYNTAX_NUMBER);
    if (takes(p, "..")) {
        bool high_negative = takes(p, "-");
        if (p->token.kind != GR_TOKEN_NUMBER) return unexpected(p, "a number to end the roll");
        node->kind = GR_SYNTAX_ROLL;
        node->high = p->token.quantity;
        node->end = p->token.end;
        lend_unit(p, node, low, token_text(p));
        if (high_negative) node->high.value = -node->high.value;
        advance(p);
    }
    if (negative) node->low.value = -node->low.value;
    return node;
}

static int32_t level_of(const parser *p) {
    static const struct {
        const char *text;
        int32_t level;
    } operators[] = {
        {"or", OR_LEVEL},      {"and", AND_LEVEL},     {"==", COMPARE_LEVEL}, {"!=", COMPARE_LEVEL},
        {"<", COMPARE_LEVEL},  {"<=", COMPARE_LEVEL},  {">", COMPARE_LEVEL},  {">=", COMPARE_LEVEL},
        {"in", COMPARE_LEVEL}, {"not", COMPARE_LEVEL}, /* of `not in` */
        {"+", SUM_LEVEL},      {"-", SUM_LEVEL},       {"*", PRODUCT_LEVEL},  {"/", PRODUCT_LEVEL}};
    for (int32_t i = 0; i < GR_COUNT(operators); i++)
        if (sees(p, operators[i].text)) return operators[i].level;
    return NO_LEVEL;
}

static gr_syntax *parse_primary(parser *p) {
    if (p->token.kind == GR_TOKEN_NUMBER) return parse_number(p, false);
    if (sees(p, "(")) return parse_group(p);
    if (sees(p, "[")) {
        gr_syntax *list = take_node(p, GR_SYNTAX_LIST);
        return parse_items(p, list, list->start);
    }
    if (sees_name(p) && level_of(p) == NO_LEVEL) return parse_name(p, GR_SYNTAX_WORD);
    return unexpected(p, "a value");
}

static gr_syntax *parse_members(parser *p) {
    gr_syntax *node = parse_primary(p);
    while (node && takes(p, ".")) {
        if (!sees_name(p)) return unexpected(p, "a name after '.'");
        gr_syntax *member = parse_name(p, GR_SYNTAX_MEMBER);
        if (!member) return NULL;
        member->subject = node;
        member->start = node->start;
        node = member;
    }
    return node;
}

static gr_syntax *parse_unary(parser *p) {
    bool minus = sees(p, "-");
    if (!minus && !sees(p, "not")) return parse_members(p);
    gr_syntax *node = take_node(p, GR_SYNTAX_UNARY);
    if (minus && p->token.kind == GR_TOKEN_NUMBER) {
        gr_syntax *number = parse_number(p, true);
        if (number) number->start = number->at = node->start;
        return number;
    }
    gr_syntax *operand = parse_inner(p, minus ? SIGN_LEVEL : NOT_LEVEL);
    if (!operand) return NULL;
    append(node, &node->first, operand);
    return node;
}

static gr_syntax *parse_level(parser *p, int32_t level) {
    gr_syntax *left = parse_unary(p);
    for (int32_t found = level_of(p); left && found >= level; found = level_of(p)) {
        gr_syntax *node = take_node(p, GR_SYNTAX_BINARY);
        if (gr_word_is(node->word, "not") && !takes(p, "in")) return unexpected(p, "'in'");
        gr_syntax *right = parse_level(p, found + 1);
        if (!right) return NULL;
        if (found == COMPARE_LEVEL && level_of(p) == COMPARE_LEVEL)
            return gr_fail(p->c, p->token.start, "syntax",
                           "comparisons cannot be chained; write 'a < b and b < c'");
        node->start = left->start;
        append(node, append(node, &node->first, left), right);
        left = node;
    }
    return left;
}

static gr_syntax *parse_calls(parser *p) {
    gr_syntax *sequence = p->room++;
    sequence->kind = GR_SYNTAX_SEQUENCE;
    sequence->start = sequence->end = sequence->at = p->token.start;
    gr_syntax **tail = &sequence->first;
    for (;;) {
        while (takes(p, ";")) continue;
        if (p->token.kind == GR_TOKEN_END && sequence->count) return sequence;
        if (!sees_name(p) && !sees(p, "(")) return unexpected(p, "a step, such as wait(1s)");
        gr_syntax *call = sees(p, "(") ? parse_group(p) : parse_name(p, GR_SYNTAX_WORD);
        if (!call) return NULL;
        tail = append(sequence, tail, call);
        if (!sees(p, ";") && !p->token.starts_line && p->token.kind != GR_TOKEN_END)
            return unexpected(p, "';' or a new line before the next step");
    }
}

const gr_syntax *gr_parse(gr_compiler *c, int32_t start, bool calls, gr_syntax *room) {
    parser p = {.c = c, .token = {.end = start}, .room = room};
    advance(&p);
    if (calls) return parse_calls(&p);
    gr_syntax *root = parse_level(&p, OR_LEVEL);
    if (root && p.token.kind != GR_TOKEN_END) return unexpected(&p, "an operator");
    return root;
}
