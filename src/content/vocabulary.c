/* Resolving names, and suggesting what a misspelt one was meant to be. */
#include "content/load.h"

enum { LONGEST_COMPARED = 64 };

typedef struct use {
    int32_t kind;
    grue_id id;
    grue_source source;
} use;

/* Insertions, deletions, changes and swaps of neighbours, ignoring letter case. */
static int32_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    uint8_t rows[3][LONGEST_COMPARED + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++) rows[0][j] = (uint8_t)j;
    for (size_t i = 1; i <= a_length; i++) {
        uint8_t *row = rows[i % 3];
        const uint8_t *above = rows[(i + 2) % 3];
        row[0] = (uint8_t)i;
        for (size_t j = 1; j <= b_length; j++) {
            int best = above[j - 1] + (gr_lower(a[i - 1]) != gr_lower(b[j - 1]));
            if (above[j] + 1 < best) best = above[j] + 1;
            if (row[j - 1] + 1 < best) best = row[j - 1] + 1;
            bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            if (swapped && rows[(i + 1) % 3][j - 2] + 1 < best) best = rows[(i + 1) % 3][j - 2] + 1;
            row[j] = (uint8_t)best;
        }
    }
    return rows[a_length % 3][b_length];
}

enum { MOST_COMPARED = 4096 }; /* for one hint, so that a huge file is still refused quickly */

void gr_suggest(gr_suggestion *suggestion, const char *candidate, size_t length) {
    size_t longer = length > suggestion->length ? length : suggestion->length;
    size_t shorter = length + suggestion->length - longer;
    size_t allowed = (longer + 1) / 3;
    if (longer > LONGEST_COMPARED || longer - shorter > allowed) return;
    if (suggestion->compared++ >= MOST_COMPARED) return;
    int32_t distance = edit_distance(suggestion->text, suggestion->length, candidate, length);
    if ((size_t)distance > allowed || (suggestion->best && distance >= suggestion->distance))
        return;
    suggestion->best = candidate;
    suggestion->best_length = length;
    suggestion->distance = distance;
}

gr_phrase gr_hint(const gr_suggestion *suggestion) {
    gr_phrase hint = {""};
    if (suggestion->best)
        gr_phrase_add(&hint, "; did you mean '%.*s'?", (int)suggestion->best_length,
                      suggestion->best);
    return hint;
}

gr_phrase gr_hint_from_keys(const grue_node *map, const char *text) {
    gr_suggestion suggestion = {text, strlen(text)};
    for (int32_t i = 0; gr_is_map(map) && i < map->count; i++)
        gr_suggest(&suggestion, map->pairs[i].key->text, (size_t)map->pairs[i].key->count);
    return gr_hint(&suggestion);
}

const char *gr_next_word(const char **words, size_t *length) {
    const char *word = *words;
    if (!word || !*word) return NULL;
    *length = strcspn(word, "|");
    *words = word + *length + (word[*length] == '|');
    return word;
}

int32_t gr_word_index(const char *words, const char *text) {
    size_t length = 0;
    const char *word = NULL;
    for (int32_t i = 0; (word = gr_next_word(&words, &length)); i++)
        if (strncmp(word, text, length) == 0 && !text[length]) return i;
    return -1;
}

bool gr_same_letters(const char *a, const char *b, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (gr_lower(a[i]) != gr_lower(b[i])) return false;
    return true;
}

static bool is_declared(const grue_loader *loader, int32_t kind, grue_id id) {
    const gr_array *declared = &loader->vocabularies[kind].declared;
    return id >= 0 && id < declared->count && *GR_AT(declared, bool, id);
}

static void report_unknown(grue_loader *loader, int32_t kind, const char *text, size_t length,
                           grue_source source) {
    if (loader->vocabularies[kind].doubtful) {
        loader->errors++;
        return;
    }
    const gr_names *names = &loader->pack->names[kind];
    gr_suggestion suggestion = {text, length};
    for (grue_id id = 0; id < names->names.count && !gr_errors_are_full(loader); id++) {
        const char *name = gr_names_get(names, id)->text;
        if (is_declared(loader, kind, id)) gr_suggest(&suggestion, name, strlen(name));
    }
    gr_error_at(loader, source, "unknown-name", "unknown %s '%.*s'%s",
                gr_schema_kind(loader->schema, kind)->noun, (int)length, text,
                gr_hint(&suggestion).text);
}

static grue_id add_name(grue_loader *loader, int32_t kind, const char *text, size_t length) {
    grue_id id = gr_names_add(&loader->pack->names[kind], &loader->pack->pile, text, length);
    if (id == GRUE_NONE) gr_loader_out_of_memory(loader);
    return id;
}

grue_id gr_loader_declare_name(grue_loader *loader, int32_t kind, const char *text, size_t length) {
    if (!gr_schema_kind(loader->schema, kind)) return GRUE_NONE;
    grue_id id = add_name(loader, kind, text, length);
    gr_array *declared = &loader->vocabularies[kind].declared;
    while (declared->count <= id)
        if (!gr_push(loader, declared, sizeof(bool))) return GRUE_NONE;
    if (id != GRUE_NONE) *GR_AT(declared, bool, id) = true;
    return id;
}

grue_id gr_loader_use_name(grue_loader *loader, int32_t kind, const char *text, size_t length,
                           grue_source source) {
    const grue_kind *described = gr_schema_kind(loader->schema, kind);
    if (!described) return GRUE_NONE;
    if (described->flags & GRUE_KIND_SECTION) {
        grue_id id = gr_names_find(&loader->pack->names[kind], text, length);
        if (id == GRUE_NONE) report_unknown(loader, kind, text, length, source);
        return id;
    }
    if (described->flags & GRUE_KIND_OPEN)
        return gr_loader_declare_name(loader, kind, text, length);
    grue_id id = add_name(loader, kind, text, length);
    if (id == GRUE_NONE || is_declared(loader, kind, id)) return id;
    use *pending = gr_push(loader, &loader->uses, sizeof *pending);
    if (pending) *pending = (use){kind, id, source};
    return id;
}

void gr_report_undeclared(grue_loader *loader) {
    for (int32_t i = 0; i < loader->uses.count; i++) {
        const use *pending = GR_AT(&loader->uses, use, i);
        if (is_declared(loader, pending->kind, pending->id)) continue;
        const char *name = gr_names_get(&loader->pack->names[pending->kind], pending->id)->text;
        report_unknown(loader, pending->kind, name, strlen(name), pending->source);
    }
    loader->uses.count = 0;
}
