#include "job.h"

#include <stdio.h>
#include <string.h>

#define BLOCK_SIZE ((size_t)256 << 10)

typedef struct gr_ro_block {
    struct gr_ro_block *next;
    size_t used, size;
    int64_t bytes[];
} gr_ro_block;

void gr_ro_job_end(gr_ro_job *job) {
    while (job->blocks) {
        gr_ro_block *next = job->blocks->next;
        grue_resize(&job->def.allocator, job->blocks, 0);
        job->blocks = next;
    }
    gr_ro_release(job, &job->diagnostics);
}

void *gr_ro_alloc(gr_ro_job *job, size_t size) {
    if (job->status == GRUE_ERROR_MEMORY) return NULL;
    size = (size + 7) & ~(size_t)7;
    gr_ro_block *block = job->blocks;
    if (!block || block->size - block->used < size) {
        size_t room = size > BLOCK_SIZE ? size : BLOCK_SIZE;
        block = grue_resize(&job->def.allocator, NULL, sizeof *block + room);
        if (!block) {
            job->status = GRUE_ERROR_MEMORY;
            return NULL;
        }
        *block = (gr_ro_block){.next = job->blocks, .size = room};
        job->blocks = block;
    }
    char *bytes = (char *)block->bytes + block->used;
    block->used += size;
    return memset(bytes, 0, size);
}

const char *gr_ro_copy(gr_ro_job *job, gr_span span) {
    char *copy = span.length ? gr_ro_alloc(job, span.length + 1) : NULL;
    return copy ? memcpy(copy, span.text, span.length) : "";
}

static const char *vformat(gr_ro_job *job, const char *format, va_list list) {
    gr_ro_buffer buffer = {0};
    gr_ro_vprint(job, &buffer, format, list);
    const char *text = gr_ro_copy(job, (gr_span){buffer.bytes, buffer.length});
    gr_ro_release(job, &buffer);
    return text;
}

const char *gr_ro_format(gr_ro_job *job, const char *format, ...) {
    va_list list;
    va_start(list, format);
    const char *text = vformat(job, format, list);
    va_end(list);
    return text;
}

/* ---- Buffers ---- */

bool gr_ro_reserve(gr_ro_job *job, gr_ro_buffer *buffer, size_t more) {
    if (job->status == GRUE_ERROR_MEMORY) return false;
    if (buffer->bytes && buffer->capacity - buffer->length > more) return true;
    size_t capacity = buffer->length * 2 + more + 256;
    char *bytes = grue_resize(&job->def.allocator, buffer->bytes, capacity);
    if (!bytes) {
        job->status = GRUE_ERROR_MEMORY;
        return false;
    }
    bytes[buffer->length] = 0;
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

void gr_ro_append(gr_ro_job *job, gr_ro_buffer *buffer, const void *bytes, size_t size) {
    if (!size || !gr_ro_reserve(job, buffer, size)) return;
    memcpy(buffer->bytes + buffer->length, bytes, size);
    buffer->length += size;
    buffer->bytes[buffer->length] = 0;
}

void gr_ro_vprint(gr_ro_job *job, gr_ro_buffer *buffer, const char *format, va_list list) {
    va_list again;
    va_copy(again, list);
    int size = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (size <= 0 || !gr_ro_reserve(job, buffer, (size_t)size)) return;
    vsnprintf(buffer->bytes + buffer->length, (size_t)size + 1, format, list);
    buffer->length += (size_t)size;
}

void gr_ro_print(gr_ro_job *job, gr_ro_buffer *buffer, const char *format, ...) {
    va_list list;
    va_start(list, format);
    gr_ro_vprint(job, buffer, format, list);
    va_end(list);
}

void gr_ro_release(gr_ro_job *job, gr_ro_buffer *buffer) {
    if (buffer->bytes) grue_resize(&job->def.allocator, buffer->bytes, 0);
    *buffer = (gr_ro_buffer){0};
}

/* ---- Diagnostics ---- */

static void report(gr_ro_job *job, grue_diagnostic note, const char *format, va_list list) {
    grue_source at = note.source;
    note.message = vformat(job, format, list);
    note.text = at.line ? gr_ro_format(job, "%s:%d:%d: ", at.file, at.line, at.column)
                        : gr_ro_format(job, "%s: ", at.file);
    note.text =
        gr_ro_format(job, "%s%s%s", note.text,
                     note.severity == GRUE_SEVERITY_WARNING ? "warning: " : "", note.message);
    gr_ro_append(job, &job->diagnostics, &note, sizeof note);
}

bool gr_ro_fail(gr_ro_job *job, grue_source source, const char *code, const char *format, ...) {
    if (!gr_ro_ok(job)) return false;
    job->status = !strcmp(code, "limit")             ? GRUE_ERROR_LIMIT
                  : !strcmp(code, "unreadable-file") ? GRUE_ERROR_FILE
                                                     : GRUE_ERROR_CONTENT;
    va_list list;
    va_start(list, format);
    report(job, (grue_diagnostic){GRUE_SEVERITY_ERROR, code, source}, format, list);
    va_end(list);
    return false;
}

bool gr_ro_warn(gr_ro_job *job, grue_source source, const char *code, const char *format, ...) {
    if (!gr_ro_ok(job) || ++job->counts.warnings > GRUE_IMPORT_MAX_WARNINGS) return false;
    va_list list;
    va_start(list, format);
    report(job, (grue_diagnostic){GRUE_SEVERITY_WARNING, code, source}, format, list);
    va_end(list);
    return false;
}

/* ---- Indexes ---- */

typedef struct gr_ro_slot {
    const char *key;
    void *value;
} gr_ro_slot;

static gr_ro_slot *slot_of(const gr_ro_index *index, const char *key) {
    uint64_t hash = 0;
    for (const char *c = key; *c; c++) hash = grue_hash_word(hash, (uint8_t)*c | 0x20u);
    for (;; hash++) {
        gr_ro_slot *slot = &index->slots[hash & (index->capacity - 1)];
        if (!slot->key || gr_text_same(slot->key, key)) return slot;
    }
}

static bool grow(gr_ro_job *job, gr_ro_index *index) {
    gr_ro_index grown = {.capacity = index->capacity ? index->capacity * 4 : 64,
                         .count = index->count};
    grown.slots = gr_ro_alloc(job, grown.capacity * sizeof *grown.slots);
    if (!grown.slots) return false;
    for (size_t i = 0; i < index->capacity; i++)
        if (index->slots[i].key) *slot_of(&grown, index->slots[i].key) = index->slots[i];
    *index = grown;
    return true;
}

void *gr_ro_find(const gr_ro_index *index, const char *key) {
    return index->capacity ? slot_of(index, key)->value : NULL;
}

void gr_ro_put(gr_ro_job *job, gr_ro_index *index, const char *key, void *value) {
    if (index->count * 2 >= index->capacity && !grow(job, index)) return;
    gr_ro_slot *slot = slot_of(index, key);
    index->count += !slot->key;
    *slot = (gr_ro_slot){key, value};
}

/* Ids share a table with names, behind a control character that no text holds. */
#define ID_KEY "\1%lld"

void *gr_ro_find_id(const gr_ro_index *index, int64_t id) {
    char key[32];
    snprintf(key, sizeof key, ID_KEY, (long long)id);
    return gr_ro_find(index, key);
}

void gr_ro_put_id(gr_ro_job *job, gr_ro_index *index, int64_t id, void *value) {
    gr_ro_put(job, index, gr_ro_format(job, ID_KEY, (long long)id), value);
}
