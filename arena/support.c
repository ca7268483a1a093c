#include "support.h"

#include <stdarg.h>
#include <stdio.h>

void *gr_vector_add(const grue_allocator *allocator, gr_vector *vector, size_t size,
                    int32_t count) {
    int64_t needed = (int64_t)vector->count + count;
    if (needed > vector->capacity || !vector->items) {
        /* A crowd's arrays grow in smaller steps, as their slack is what it costs in memory. */
        int64_t capacity = needed + needed / (needed > 4096 ? 8 : 2) + 16;
        if (capacity > INT32_MAX || (uint64_t)capacity > SIZE_MAX / size) return NULL;
        void *items = grue_resize(allocator, vector->items, (size_t)capacity * size);
        if (!items) return NULL;
        vector->items = items;
        vector->capacity = (int32_t)capacity;
    }
    void *first = (char *)vector->items + (size_t)vector->count * size;
    vector->count += count;
    return memset(first, 0, (size_t)count * size);
}

bool gr_vector_fit(const grue_allocator *allocator, gr_vector *vector, size_t size,
                   int32_t capacity) {
    if (capacity < vector->count) capacity = vector->count;
    if (capacity == 0 || capacity == vector->capacity) return true;
    void *items = grue_resize(allocator, vector->items, (size_t)capacity * size);
    if (items) *vector = (gr_vector){items, vector->count, capacity};
    return items != NULL;
}

void gr_vector_free(const grue_allocator *allocator, gr_vector *vector) {
    if (vector->items) grue_resize(allocator, vector->items, 0);
    *vector = (gr_vector){0};
}

enum { BLOCK_SIZE = 16384 };

typedef struct gr_scratch_block {
    struct gr_scratch_block *next;
    size_t size;
    uint64_t bytes[];
} gr_scratch_block;

void *gr_scratch_take(const grue_allocator *allocator, gr_scratch *scratch, size_t size) {
    size = (size + 7) & ~(size_t)7;
    while (!scratch->current || scratch->used + size > scratch->current->size) {
        gr_scratch_block **next = scratch->current ? &scratch->current->next : &scratch->first;
        if (!*next) {
            size_t room = size > BLOCK_SIZE ? size : BLOCK_SIZE;
            gr_scratch_block *block = grue_resize(allocator, NULL, sizeof *block + room);
            if (!block) return NULL;
            block->next = NULL;
            block->size = room;
            *next = block;
        }
        scratch->current = *next;
        scratch->used = 0;
    }
    void *taken = (char *)scratch->current->bytes + scratch->used;
    scratch->used += size;
    return taken;
}

size_t gr_scratch_size(const gr_scratch *scratch) {
    size_t size = 0;
    for (const gr_scratch_block *block = scratch->first; block; block = block->next)
        size += sizeof *block + block->size;
    return size;
}

void gr_scratch_empty(gr_scratch *scratch) {
    scratch->current = scratch->first;
    scratch->used = 0;
}

void gr_scratch_free(const grue_allocator *allocator, gr_scratch *scratch) {
    while (scratch->first) {
        gr_scratch_block *next = scratch->first->next;
        grue_resize(allocator, scratch->first, 0);
        scratch->first = next;
    }
    *scratch = (gr_scratch){0};
}

/* Drops a UTF-8 character that was cut short at the end of the text. */
static void drop_partial_character(char *text) {
    size_t length = strlen(text), start = length;
    while (start > 0 && ((unsigned char)text[start - 1] & 0xC0) == 0x80) start--;
    if (start == 0) return;
    unsigned char lead = (unsigned char)text[start - 1];
    size_t bytes = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC0 ? 2 : 1;
    if (length - start + 1 < bytes) text[start - 1] = 0;
}

void gr_text_append(char *text, size_t size, const char *format, ...) {
    size_t used = strlen(text);
    va_list args;
    va_start(args, format);
    int wanted = vsnprintf(text + used, size - used, format, args);
    va_end(args);
    if (wanted > 0 && (size_t)wanted >= size - used) drop_partial_character(text);
}

void gr_text_append_time(char *text, size_t size, grue_time time) {
    char number[GRUE_NUMBER_TEXT];
    gr_text_append(text, size, "%ss", grue_format_number(number, seconds_of(time), 3));
}

enum { LONGEST_GUESS = sizeof(((gr_guess *)0)->best) - 1 };

/* Insertions, deletions, changes and swaps of neighbours, each counting one. */
static int32_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    uint8_t cost[LONGEST_GUESS + 1][LONGEST_GUESS + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            int32_t best = (int32_t)(i + j);
            if (i > 0 && j > 0) {
                best = cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]);
                if (cost[i - 1][j] + 1 < best) best = cost[i - 1][j] + 1;
                if (cost[i][j - 1] + 1 < best) best = cost[i][j - 1] + 1;
            }
            bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            if (swapped && cost[i - 2][j - 2] + 1 < best) best = cost[i - 2][j - 2] + 1;
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

void gr_guess_try(gr_guess *guess, const char *candidate, size_t length) {
    size_t word_length = strlen(guess->word);
    if (length > LONGEST_GUESS || word_length > LONGEST_GUESS) return;
    int32_t distance = edit_distance(guess->word, word_length, candidate, length);
    if (distance > 1 + (int32_t)word_length / 4) return;
    if (guess->best[0] && distance >= guess->distance) return;
    memcpy(guess->best, candidate, length);
    guess->best[length] = 0;
    guess->distance = distance;
}
