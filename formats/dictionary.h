/* A hash table from text to pointers, in an import's scratch memory. Start it as zero. */
#ifndef GR_FORMATS_DICTIONARY_H
#define GR_FORMATS_DICTIONARY_H

#include "import.h"

typedef struct gr_dictionary_entry {
    const char *key; /* not copied */
    void *value;
    int32_t count;
    struct gr_dictionary_entry *next; /* in the order added */
} gr_dictionary_entry;

typedef struct gr_dictionary {
    gr_dictionary_entry **slots, *first, *last;
    size_t capacity, count;
    bool any_case; /* set before the first entry */
} gr_dictionary;

gr_dictionary_entry *gr_dictionary_find(const gr_dictionary *table, const char *key);
/* The value under a key, or null. */
void *gr_dictionary_get(const gr_dictionary *table, const char *key);
/* Finds the entry or adds a zeroed one. Null when the reading has failed. */
gr_dictionary_entry *gr_dictionary_add(gr_import *import, gr_dictionary *table, const char *key);
void gr_dictionary_set(gr_import *import, gr_dictionary *table, const char *key, void *value);

#endif
