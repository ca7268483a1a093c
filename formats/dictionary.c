#include "dictionary.h"

#include <string.h>

static gr_dictionary_entry **slot_for(const gr_dictionary *table, const char *key) {
    enum { CASE_BIT = 'a' ^ 'A' };
    uint64_t hash = 0;
    for (const char *c = key; *c; c++)
        hash = grue_hash_word(hash, (unsigned char)*c | (table->any_case ? CASE_BIT : 0));
    for (;; hash++) {
        gr_dictionary_entry **slot = &table->slots[hash & (table->capacity - 1)];
        if (!*slot) return slot;
        if (table->any_case ? gr_text_same((*slot)->key, key) : !strcmp((*slot)->key, key))
            return slot;
    }
}

static bool grow(gr_import *import, gr_dictionary *table) {
    size_t capacity = table->capacity ? table->capacity * 2 : 8;
    gr_dictionary_entry **slots = gr_import_alloc(import, capacity * sizeof(gr_dictionary_entry *));
    if (!slots) return false;
    table->slots = slots;
    table->capacity = capacity;
    for (gr_dictionary_entry *entry = table->first; entry; entry = entry->next)
        *slot_for(table, entry->key) = entry;
    return true;
}

gr_dictionary_entry *gr_dictionary_find(const gr_dictionary *table, const char *key) {
    return key && table->count ? *slot_for(table, key) : NULL;
}

void *gr_dictionary_get(const gr_dictionary *table, const char *key) {
    gr_dictionary_entry *entry = gr_dictionary_find(table, key);
    return entry ? entry->value : NULL;
}

gr_dictionary_entry *gr_dictionary_add(gr_import *import, gr_dictionary *table, const char *key) {
    gr_dictionary_entry *entry = gr_dictionary_find(table, key);
    if (entry) return entry;
    if (table->count * 2 >= table->capacity && !grow(import, table)) return NULL;
    entry = gr_import_alloc(import, sizeof *entry);
    if (!entry) return NULL;
    entry->key = key;
    *slot_for(table, key) = entry;
    *(table->last ? &table->last->next : &table->first) = entry;
    table->last = entry;
    table->count++;
    return entry;
}

void gr_dictionary_set(gr_import *import, gr_dictionary *table, const char *key, void *value) {
    gr_dictionary_entry *entry = gr_dictionary_add(import, table, key);
    if (entry) entry->value = value;
}
