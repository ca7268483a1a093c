/* Three of Lua's operators give answers that vary: `^` with the C library, `..` with the locale,
 * and `#` with the layout of a table. Lua lets none of them be replaced for plain operands, so the
 * text is rewritten to put a boolean among the operands, whose metatable is ours:
 *
 *     a ^ b   becomes   a ^ false ^ b          #a   becomes   true ^ a
 *     a .. b  becomes   a .. false .. b
 *
 * Both operators group to the right, so precedence and the order of evaluation are kept, as are the
 * numbers of lines. */
#include "script.h"

#include <string.h>

double gr_lua_hash(const char *text, size_t length) {
    return (double)(grue_hash_bytes(0, text, length) >> 12);
}

static bool in_word(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

/* The size of `[==[ ... ]==]`, or 0 if none starts here. */
static size_t long_bracket(const char *text) {
    size_t level = *text == '[' ? strspn(text + 1, "=") : 0;
    if (*text != '[' || text[level + 1] != '[') return 0;
    const char *at = text + level + 2;
    while (*at && !(*at == ']' && strspn(at + 1, "=") == level && at[level + 1] == ']')) at++;
    return (size_t)(at - text) + (*at ? level + 2 : 0);
}

static size_t token_size(const char *text) {
    size_t size = 1;
    if (text[0] == '-' && text[1] == '-')
        return long_bracket(text + 2) ? 2 + long_bracket(text + 2) : strcspn(text, "\r\n");
    if (*text == '"' || *text == '\'') {
        while (text[size] && text[size] != *text)
            size += text[size] == '\\' && text[size + 1] ? 2 : 1;
        return size + (text[size] != 0);
    }
    if (*text == '.') return strspn(text, ".") < 3 ? strspn(text, ".") : 3;
    if (long_bracket(text)) return long_bracket(text);
    while (in_word(*text) && in_word(text[size])) size++;
    return size;
}

static const char *replacement(const char *token, size_t size) {
    if (*token == '^') return "^ false ^";
    if (*token == '#') return " true ^";
    return *token == '.' && size == 2 ? ".. false .." : NULL;
}

size_t gr_lua_rewrite(const char *text, char *out, gr_lua_word *words, int32_t *word_count) {
    size_t used = 0;
    *word_count = 0;
    for (size_t size = 0; *text; text += size) {
        size = token_size(text);
        const char *other = replacement(text, size);
        size_t written = other ? strlen(other) : size;
        for (size_t i = 0; out && i < written; i++) out[used + i] = (other ? other : text)[i];
        size_t quote = (*text == '"' || *text == '\'') && size > 1;
        if (quote || in_word(*text)) {
            size_t length = size - 2 * quote;
            if (out && words)
                words[*word_count] =
                    (gr_lua_word){out + used + quote, length, gr_lua_hash(text + quote, length)};
            ++*word_count;
        }
        used += written;
    }
    return used;
}
