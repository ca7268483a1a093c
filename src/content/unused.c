/* Finds definitions that nothing names. It counts words in the files' own text, so that a use in a
 * case that is not being loaded, in an `extends` or in a map counts too. */
#include "content/loader.h"

#include <string.h>

typedef struct census {
    grue_loader *loader;
    gr_pile pile;
    gr_names once, again;
} census;

static bool in_word(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           (unsigned char)c >= 0x80;
}

/* Maps name creatures in any letter case. */
static size_t fold(char folded[256], const char *text) {
    size_t length = 0;
    for (; in_word(text[length]); length++)
        if (length < 256)
            folded[length] =
                (char)(text[length] >= 'A' && text[length] <= 'Z' ? text[length] + 'a' - 'A'
                                                                  : text[length]);
    return length;
}

static void count_words(census *self, const char *text) {
    for (const char *at = text; *at;) {
        char word[256];
        size_t length = fold(word, at);
        if (length > 0 && length <= sizeof word) {
            gr_names *set =
                gr_names_find(&self->once, word, length) == GRUE_NONE ? &self->once : &self->again;
            if (gr_names_add(set, &self->pile, word, length) == GRUE_NONE)
                gr_loader_out_of_memory(self->loader);
        }
        bool comment =
            at[0] == '#' && at[1] == ' ' && (at == text || at[-1] == ' ' || at[-1] == '\n');
        at += comment ? strcspn(at, "\n") : length ? length : 1;
    }
}

static void report_section(census *self, const char *section, const char *noun,
                           const char *only_file) {
    const grue_node *entries =
        grue_node_get(grue_pack_root(grue_loader_pack(self->loader)), section);
    for (int32_t i = 0; i < grue_node_count(entries); i++) {
        const grue_node *key = grue_node_key(entries, i);
        const char *name = grue_node_text(key);
        char word[256];
        size_t length = name ? fold(word, name) : 0;
        if (length == 0 || length > sizeof word || name[length] || gr_node_is_stock(key)) continue;
        if (only_file && strcmp(grue_node_source(key).file, only_file) != 0) continue;
        if (gr_names_find(&self->once, word, length) != GRUE_NONE &&
            gr_names_find(&self->again, word, length) == GRUE_NONE)
            grue_loader_report(self->loader, GRUE_SEVERITY_WARNING, key, "unused",
                               "nothing uses the %s `%s`", noun, name);
    }
}

void gr_lint_unused(grue_loader *loader) {
    static const char *const sections[][2] = {{"goals", "goal"},         {"actions", "action"},
                                              {"effects", "effect"},     {"brains", "brain"},
                                              {"routes", "route"},       {"groups", "group"},
                                              {"variables", "variable"}, {"settings", "setting"}};
    if (!gr_loader_lints(loader)) return;
    const grue_pack *pack = grue_loader_pack(loader);
    census self = {loader, {*grue_loader_allocator(loader)}};
    for (int32_t i = 0; grue_pack_file(pack, i); i++) count_words(&self, gr_pack_text(pack, i));
    /* Stock content counts only as a use: of a name that the user has defined again. */
    for (int32_t i = 0; grue_stock_name(i); i++)
        count_words(&self, grue_stock_text(grue_stock_name(i)));
    for (int32_t i = 0; i < GR_COUNT(sections); i++)
        report_section(&self, sections[i][0], sections[i][1], NULL);
    /* A game spawns creatures by name, so only a scenario's own can be called unused. */
    const grue_node *root = grue_pack_root(pack);
    if (grue_node_get(root, "actors") || grue_node_get(root, "spawns"))
        report_section(&self, "creatures", "creature", gr_pack_origin(pack)->path);
    gr_names_free(&self.once, &self.pile.allocator);
    gr_names_free(&self.again, &self.pile.allocator);
    gr_pile_free(&self.pile);
}
