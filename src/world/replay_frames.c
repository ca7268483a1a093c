/* A replay's life, and the checking of frames as they are fed. */
#include "world/replay.h"

#include <stdio.h>
#include <string.h>

enum { SIGNATURE_BYTES = 12 };

void grue_replay_defaults(grue_replay_def *def, size_t size) {
    grue_replay_def defaults = {0};
    grue_sized_give(def, size, &defaults, sizeof defaults);
}

grue_status grue_replay_create(const grue_replay_def *given, grue_replay **out) {
    grue_replay_def def = {0};
    if (out) *out = NULL;
    if (!out || !grue_sized_take(&def, sizeof def, given) || def.set_count < 0 ||
        (def.set_count && !def.sets) || (uint32_t)def.trace > GRUE_TRACE_DECISIONS)
        return GRUE_ERROR_ARGUMENT;
    grue_replay *replay = gr_alloc(&def.allocator, 1, sizeof *replay);
    if (!replay) return GRUE_ERROR_MEMORY;
    replay->def = def;
    replay->raw.allocator = replay->records.allocator = replay->pile.allocator = def.allocator;
    replay->in.allocator = &replay->def.allocator;
    replay->info.made_by = replay->made_by;
    *out = replay;
    return GRUE_OK;
}

void grue_replay_destroy(grue_replay *replay) {
    if (!replay) return;
    grue_allocator allocator = replay->def.allocator;
    grue_world_destroy(replay->world);
    grue_pack_destroy(replay->pack);
    grue_pack_destroy(replay->next_pack);
    grue_diagnostics_destroy(replay->diagnostics);
    grue_buffer_free(&replay->raw);
    grue_buffer_free(&replay->records);
    gr_in_free(&replay->in);
    gr_pile_free(&replay->pile);
    gr_array_free(&allocator, &replay->answers);
    gr_array_free(&allocator, &replay->estimates);
    gr_free(&allocator, replay);
}

grue_world *grue_replay_world(const grue_replay *replay) { return replay ? replay->world : NULL; }

grue_status grue_replay_get(const grue_replay *replay, grue_replay_info *info, size_t size) {
    if (!replay || !gr_can_fill(info, size)) return GRUE_ERROR_ARGUMENT;
    return grue_sized_give(info, size, &replay->info, sizeof replay->info);
}

bool gr_replay_fail(grue_replay *replay, grue_status status, const char *format, ...) {
    if (replay->status) return false;
    replay->status = status;
    replay->info.problem = replay->problem;
    va_list list;
    va_start(list, format);
    (void)vsnprintf(replay->problem, sizeof replay->problem, format, list);
    va_end(list);
    return false;
}

/* ---- Frames. Each function gives the bytes that it took: 0 if it needs more, or is damaged. ----
 */

static size_t damaged(grue_replay *replay, const char *format) {
    (void)snprintf(replay->damage, sizeof replay->damage, format, (long long)replay->offset);
    return 0;
}

static size_t take_signature(grue_replay *replay, const uint8_t *bytes, size_t size) {
    if (memcmp(bytes, "GRUETAPE", size < 8 ? size : 8) != 0)
        return damaged(replay, "this is not a Grue recording: it does not start with GRUETAPE");
    if (size < SIGNATURE_BYTES) return 0;
    uint64_t version = gr_load_fixed(bytes + 8, 4);
    if (version > GRUE_RECORDING_VERSION)
        return damaged(replay, "the recording is in the format of a later version of Grue");
    if (version == 0) return damaged(replay, "the recording is damaged: it has no format version");
    return SIGNATURE_BYTES;
}

static size_t take_frame(grue_replay *replay, const uint8_t *bytes, size_t size) {
    if (size < GR_FRAME_HEAD) return 0;
    uint32_t length = (uint32_t)gr_load_fixed(bytes, 4);
    if (length == 0 || length > GRUE_MAX_SAVE || ~length != gr_load_fixed(bytes + 4, 4))
        return damaged(replay, "the recording is damaged at byte %lld: a length is wrong");
    if (size - GR_FRAME_HEAD < (size_t)length + GR_FRAME_SUM) return 0;
    const uint8_t *body = bytes + GR_FRAME_HEAD;
    uint64_t sum = grue_hash_bytes(replay->sum, body, length);
    if (sum != gr_load_fixed(body + length, GR_FRAME_SUM))
        return damaged(replay, "the recording is damaged after byte %lld: a checksum is wrong");
    gr_out out = {&replay->records};
    gr_put_bytes(&out, body + 1, length - 1);
    if (out.status) return gr_replay_fail(replay, out.status, "%s", grue_status_text(out.status));
    replay->sum = sum;
    if (body[0]) replay->ready = replay->records.size;
    return GR_FRAME_HEAD + (size_t)length + GR_FRAME_SUM;
}

static void drop_front(grue_buffer *buffer, size_t size) {
    buffer->size -= size;
    if (size && buffer->size) memmove(buffer->data, buffer->data + size, buffer->size);
}

/* A power cut can leave a file that ends in zeros, which is a cut like any other. */
static bool is_blank(const uint8_t *bytes, size_t size) {
    while (size > 0 && bytes[size - 1] == 0) size--;
    return size == 0;
}

grue_status grue_replay_feed(grue_replay *replay, const void *bytes, size_t size) {
    if (!replay || (!bytes && size) || replay->closed) return GRUE_ERROR_ARGUMENT;
    if (replay->status || *replay->damage || size == 0) return replay->status;
    gr_out out = {&replay->raw};
    gr_put_bytes(&out, bytes, size);
    if (out.status) return out.status;
    if (replay->played > replay->records.size / 2 && replay->played <= replay->ready) {
        drop_front(&replay->records, replay->played);
        replay->ready -= replay->played;
        replay->played = 0;
    }
    size_t used = 0;
    for (size_t taken = 1; taken && used < replay->raw.size; used += taken) {
        const uint8_t *next = replay->raw.data + used;
        size_t left = replay->raw.size - used;
        if (replay->offset && left >= GR_FRAME_HEAD && is_blank(next, GR_FRAME_HEAD)) break;
        taken =
            replay->offset ? take_frame(replay, next, left) : take_signature(replay, next, left);
        replay->offset += (int64_t)taken;
    }
    drop_front(&replay->raw, used);
    return replay->status;
}

void grue_replay_close(grue_replay *replay) {
    if (!replay) return;
    replay->closed = true;
    const grue_buffer *raw = &replay->raw;
    if (!*replay->damage && raw->size >= GR_FRAME_HEAD && is_blank(raw->data, GR_FRAME_HEAD) &&
        !is_blank(raw->data, raw->size))
        (void)damaged(replay, "the recording is damaged at byte %lld: a length is wrong");
}
