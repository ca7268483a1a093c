/* Hercules' dialect of libconfig to a tree. libconfig itself refuses the repeated keys that carry
 * a third of the skill rows. The text ends in a zero byte. */
#include "tree.h"

#include <string.h>

typedef struct reader {
    gr_ro_job *job;
    const char *at;
    grue_source source;
    int32_t nodes;
} reader;

static void skip(reader *in, size_t count) {
    for (; count > 0; count--, in->at++) {
        in->source.line += *in->at == '\n';
        in->source.column = *in->at == '\n' ? 1 : in->source.column + ((*in->at & 0xC0) != 0x80);
    }
}

static bool starts(const reader *in, const char *pair) {
    return in->at[0] == pair[0] && in->at[1] == pair[1];
}

/* Moves past the first `closer`. */
static bool skip_past(reader *in, const char *closer, const char *what) {
    const char *end = strstr(in->at + 2, closer);
    if (!end) return gr_ro_fail(in->job, in->source, "syntax", "this %s is never closed", what);
    skip(in, (size_t)(end - in->at) + 2);
    return true;
}

static void skip_blanks(reader *in) {
    for (;;) {
        if (gr_text_is_space(*in->at))
            skip(in, 1);
        else if (*in->at == '#' || starts(in, "//"))
            skip(in, strcspn(in->at, "\n"));
        else if (!starts(in, "/*") || !skip_past(in, "*/", "comment"))
            return;
    }
}

static const char *read_word(reader *in, const char *wanted) {
    gr_span word = {in->at, strcspn(in->at, " \t\n:=,;{}()[]\"/#")};
    if (!word.length && *in->at)
        gr_ro_fail(in->job, in->source, "syntax", "expected %s, not '%c'", wanted, *in->at);
    else if (!word.length)
        gr_ro_fail(in->job, in->source, "syntax", "expected %s, but the file ends", wanted);
    skip(in, word.length);
    return gr_ro_copy(in->job, word);
}

static void read_quoted(reader *in, gr_ro_buffer *out) {
    grue_source start = in->source;
    for (skip(in, 1); *in->at != '"'; skip(in, 1)) {
        if (!*in->at || *in->at == '\n') {
            gr_ro_fail(in->job, start, "syntax", "this string is never closed");
            return;
        }
        const char *c = in->at;
        if (*c == '\\' && c[1] && strchr("\"\\nrtf", c[1])) {
            skip(in, 1);
            c = c[1] == '"' || c[1] == '\\' ? c + 1 : " ";
        }
        gr_ro_append(in->job, out, c, 1);
    }
    skip(in, 1);
}

/* Strings side by side are one. */
static const char *read_string(reader *in) {
    gr_ro_buffer out = {0};
    while (*in->at == '"' && gr_ro_ok(in->job)) {
        read_quoted(in, &out);
        skip_blanks(in);
    }
    const char *text =
        out.bytes ? gr_ro_copy(in->job, gr_span_trim((gr_span){out.bytes, out.length})) : "";
    gr_ro_release(in->job, &out);
    return text;
}

static void read_children(reader *in, gr_ro_node *node, char closer, int depth);

static void read_value(reader *in, gr_ro_node *node, int depth) {
    static const char openers[] = "{([", closers[] = "})]";
    const char *opener = *in->at ? strchr(openers, *in->at) : NULL;
    if (opener && depth >= GR_RO_MAX_DEPTH) {
        gr_ro_fail(in->job, in->source, "limit", "this is nested more than 64 deep");
    } else if (opener) {
        skip(in, 1);
        read_children(in, node, closers[opener - openers], depth + 1);
    } else if (starts(in, "<\"")) {
        node->text = ""; /* a script, which nothing here reads */
        skip_past(in, "\">", "script");
    } else {
        node->text = *in->at == '"' ? read_string(in) : read_word(in, "a value");
    }
}

static void read_key(reader *in, gr_ro_node *node) {
    node->key = read_word(in, "a name");
    skip_blanks(in);
    if (!strcmp(node->key, "@include"))
        gr_ro_fail(in->job, node->source, "syntax",
                   "@include is not followed; put that file's text in its place");
    if (*in->at == ':' || *in->at == '=')
        skip(in, 1);
    else
        gr_ro_fail(in->job, node->source, "syntax", "expected ':' after '%.*s'",
                   gr_span_shown(gr_span_of(node->key)), node->key);
    skip_blanks(in);
}

/* The file itself is a group that the zero byte closes. */
static void read_children(reader *in, gr_ro_node *node, char closer, int depth) {
    for (gr_ro_node **link = &node->first; gr_ro_ok(in->job);) {
        for (skip_blanks(in); *in->at == ',' || *in->at == ';'; skip_blanks(in)) skip(in, 1);
        if (*in->at == closer) {
            skip(in, closer != 0);
            return;
        }
        if (!*in->at) gr_ro_fail(in->job, node->source, "syntax", "this has no closing %c", closer);
        if (++in->nodes > GR_RO_MAX_NODES)
            gr_ro_fail(in->job, in->source, "limit", "the file has more than 4 million values");
        gr_ro_node *child = gr_ro_alloc(in->job, sizeof *child);
        if (!child) return;
        child->source = in->source;
        if (closer == '}' || !closer) read_key(in, child);
        if (gr_ro_ok(in->job)) read_value(in, child, depth);
        *link = child;
        link = &child->next;
    }
}

const gr_ro_node *gr_ro_parse_conf(gr_ro_job *job, const gr_ro_file *file) {
    reader in = {job, file->bytes.text, {file->path, 1, 1}};
    gr_ro_node *root = gr_ro_alloc(job, sizeof *root);
    if (!root) return NULL;
    root->source = in.source;
    read_children(&in, root, 0, 0);
    return gr_ro_ok(job) && root->first ? root : NULL;
}
