/* Reads the signatures of facts and verbs: "actor.used(what: tag, within: time = 2s) -> bool". */
#include "content/language/syntax.h"

static bool take_sign(const char **at, const char *sign) {
    *at += strspn(*at, " ");
    if (strncmp(*at, sign, strlen(sign)) != 0) return false;
    *at += strlen(sign);
    return true;
}

static bool take_word(const char **at, gr_word *word) {
    *at += strspn(*at, " ");
    *word = (gr_word){*at, gr_identifier_length(*at)};
    *at += word->length;
    return word->length > 0;
}

/* A default runs to the first comma or closing parenthesis outside brackets and quotes. */
static bool take_default(const char **at, gr_word *word) {
    const char *end = *at;
    for (int32_t depth = 0; *end && (depth || (*end != ',' && *end != ')')); end++) {
        if (*end == '(' || *end == '[') depth++;
        if (*end == ')' || *end == ']') depth--;
        if (*end == '\'' || *end == '"') end = strchr(end + 1, *end);
        if (!end || depth < 0) return false;
    }
    *word = gr_word_trim((gr_word){*at, (int32_t)(end - *at)});
    *at = end;
    return word->length > 0;
}

static bool take_params(const char **at, gr_signature *signature) {
    if (take_sign(at, ")")) return true;
    do {
        if (signature->count == GRUE_MAX_PARAMS) return false;
        int32_t index = signature->count++;
        if (!take_word(at, &signature->params[index].name) || !take_sign(at, ":") ||
            !take_word(at, &signature->params[index].type))
            return false;
        if (take_sign(at, "=") && !take_default(at, &signature->params[index].fallback))
            return false;
        for (int32_t i = 0; i < index; i++)
            if (gr_word_equal(signature->params[i].name, signature->params[index].name))
                return false;
    } while (take_sign(at, ","));
    return take_sign(at, ")");
}

bool gr_signature_read(const char *text, bool is_fact, gr_signature *signature) {
    *signature = (gr_signature){0};
    if (!text || !take_word(&text, &signature->name)) return false;
    if (is_fact && take_sign(&text, ".")) {
        signature->prefix = signature->name;
        if (!take_word(&text, &signature->name)) return false;
    }
    if (take_sign(&text, "(") && !take_params(&text, signature)) return false;
    if (is_fact && !(take_sign(&text, "->") && take_word(&text, &signature->result))) return false;
    return !text[strspn(text, " ")] && !gr_is_keyword(signature->name);
}

bool gr_signature_is_valid(const char *signature, bool is_fact) {
    gr_signature parts;
    return gr_signature_read(signature, is_fact, &parts);
}
