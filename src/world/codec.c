#include "world/codec.h"

#include "state/renames.h"

#include <string.h>

enum { NO_NAME, NEW_NAME, FIRST_NAME };

typedef struct known_name {
    int32_t kind;
    grue_id id;
} known_name;

size_t gr_cell_size(gr_column_type type) {
    switch (type) {
    case GR_U8: return 1;
    case GR_U16: return 2;
    case GR_U64:
    case GR_F64:
    case GR_ACTOR: return 8;
    case GR_VEC3: return sizeof(grue_vec3);
    case GR_VALUE: return sizeof(grue_value);
    default: return 4;
    }
}

void gr_store_fixed(uint8_t *bytes, uint64_t whole, size_t size) {
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)(whole >> (8 * i));
}

uint64_t gr_load_fixed(const uint8_t *bytes, size_t size) {
    uint64_t whole = 0;
    for (size_t i = 0; i < size; i++) whole |= (uint64_t)bytes[i] << (8 * i);
    return whole;
}

/* ---- Writing ---- */

void grue_buffer_free(grue_buffer *buffer) {
    if (!buffer) return;
    gr_free(&buffer->allocator, buffer->data);
    *buffer = (grue_buffer){.allocator = buffer->allocator};
}

uint8_t *gr_put_room(gr_out *out, size_t size) {
    grue_buffer *buffer = out->buffer;
    if (!out->status && size > GRUE_MAX_SAVE - buffer->size) out->status = GRUE_ERROR_LIMIT;
    if (out->status) return NULL;
    if (!buffer->data || buffer->size + size > buffer->capacity) {
        size_t capacity = buffer->size + size + buffer->size / 2 + 256;
        uint8_t *data = grue_resize(&buffer->allocator, buffer->data, capacity);
        if (!data) {
            out->status = GRUE_ERROR_MEMORY;
            return NULL;
        }
        buffer->data = data;
        buffer->capacity = capacity;
    }
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

void gr_put_bytes(gr_out *out, const void *bytes, size_t size) {
    uint8_t *room = gr_put_room(out, size);
    if (room && size) memcpy(room, bytes, size);
}

void gr_put_whole(gr_out *out, uint64_t whole) {
    size_t size = 1;
    for (uint64_t rest = whole >> 7; rest; rest >>= 7) size++;
    uint8_t *room = gr_put_room(out, size);
    for (size_t i = 0; room && i < size; i++, whole >>= 7)
        room[i] = (uint8_t)((whole & 0x7F) | (i + 1 < size ? 0x80 : 0));
}

void gr_put_fixed(gr_out *out, uint64_t whole, size_t size) {
    uint8_t *room = gr_put_room(out, size);
    if (room) gr_store_fixed(room, whole, size);
}

void gr_put_block(gr_out *out, const void *bytes, size_t size) {
    gr_put_whole(out, size);
    gr_put_bytes(out, bytes, size);
}

void gr_put_text(gr_out *out, const char *text) { gr_put_block(out, text, strlen(text) + 1); }

static void *item_at(gr_out *out, gr_array *array, size_t size, int32_t index) {
    if (index < array->count || gr_array_add(out->allocator, array, size, index + 1 - array->count))
        return (char *)array->items + (size_t)index * size;
    out->status = GRUE_ERROR_MEMORY;
    return NULL;
}

static void put_name(gr_out *out, int32_t kind, grue_id id) {
    const gr_names *names = gr_pack_names(out->pack, kind);
    const gr_name *name = names ? gr_names_get(names, id) : NULL;
    gr_array *codes = name ? item_at(out, &out->codes, sizeof *codes, kind) : NULL;
    uint32_t *code = codes ? item_at(out, codes, sizeof *code, id) : NULL;
    if (!code || *code) {
        gr_put_whole(out, code ? *code : NO_NAME);
        return;
    }
    *code = FIRST_NAME + out->names++;
    gr_put_whole(out, NEW_NAME);
    gr_put_text(out, grue_pack_kind_name(out->pack, kind));
    gr_put_text(out, name->text);
}

/* A cell may be an enum or a signed number, so it is copied rather than read in place. */
static uint64_t bits_of(const void *cell, size_t size) {
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } copy = {0};
    memcpy(&copy, cell, size);
    return size == 1 ? copy.u8 : size == 2 ? copy.u16 : size == 4 ? copy.u32 : copy.u64;
}

static void put_value(gr_out *out, const grue_value *value) {
    gr_put_whole(out, value->type <= GRUE_VALUE_GOAL ? value->type : GRUE_VALUE_NONE);
    switch (value->type) {
    case GRUE_VALUE_BOOL:
    case GRUE_VALUE_NUMBER: gr_put_cell(out, GR_F64, 0, &value->number); break;
    case GRUE_VALUE_ACTOR: gr_put_cell(out, GR_ACTOR, 0, &value->actor); break;
    case GRUE_VALUE_MARK:
        gr_put_whole(out, value->mark);
        gr_put_cell(out, GR_VEC3, 0, &value->point);
        break;
    case GRUE_VALUE_POINT: gr_put_cell(out, GR_VEC3, 0, &value->point); break;
    case GRUE_VALUE_NAME: put_name(out, value->kind, value->name); break;
    case GRUE_VALUE_GOAL: put_name(out, grue_pack_kind(out->pack, "calls"), value->name); break;
    default: break;
    }
}

void gr_put_cell(gr_out *out, gr_column_type type, int32_t kind, const void *cell) {
    size_t size = gr_cell_size(type);
    switch (type) {
    case GR_F32:
    case GR_F64: gr_put_fixed(out, bits_of(cell, size), size); break;
    case GR_VEC3:
        for (size_t i = 0; i < size; i += 4) gr_put_cell(out, GR_F32, 0, (const char *)cell + i);
        break;
    case GR_ACTOR:
        gr_put_whole(out, ((const grue_actor *)cell)->slot);
        gr_put_whole(out, ((const grue_actor *)cell)->generation);
        break;
    case GR_VALUE: put_value(out, cell); break;
    case GR_NAME:
    case GR_KEY: put_name(out, kind, *(const grue_id *)cell); break;
    default: gr_put_whole(out, bits_of(cell, size));
    }
}

void gr_out_free(gr_out *out) {
    for (int32_t i = 0; i < out->codes.count; i++)
        gr_array_free(out->allocator, GR_AT(&out->codes, gr_array, i));
    gr_array_free(out->allocator, &out->codes);
    out->names = 0;
}

/* ---- Reading ---- */

bool gr_in_fail(gr_in *in, grue_status status) {
    if (!in->status) in->status = status;
    in->at = in->end;
    return false;
}

const uint8_t *gr_get_bytes(gr_in *in, size_t size) {
    if (size > (size_t)(in->end - in->at)) gr_in_fail(in, GRUE_ERROR_DATA);
    if (in->status) return NULL;
    in->at += size;
    return in->at - size;
}

uint64_t gr_get_whole(gr_in *in, uint64_t most) {
    uint64_t whole = 0;
    for (int32_t shift = 0; shift < 64 && in->at < in->end; shift += 7) {
        uint8_t byte = *in->at++;
        whole |= (uint64_t)(byte & 0x7F) << shift;
        if (byte & 0x80) continue;
        if (whole <= most && (shift < 63 || byte <= 1)) return whole;
        break;
    }
    gr_in_fail(in, GRUE_ERROR_DATA);
    return 0;
}

int32_t gr_get_count(gr_in *in, int32_t most) {
    uint64_t count = gr_get_whole(in, (uint64_t)most);
    if (count > (uint64_t)(in->end - in->at)) gr_in_fail(in, GRUE_ERROR_DATA);
    return in->status ? 0 : (int32_t)count;
}

uint64_t gr_get_fixed(gr_in *in, size_t size) {
    const uint8_t *bytes = gr_get_bytes(in, size);
    return bytes ? gr_load_fixed(bytes, size) : 0;
}

const uint8_t *gr_get_block(gr_in *in, size_t *size) {
    *size = (size_t)gr_get_count(in, INT32_MAX);
    return gr_get_bytes(in, *size);
}

const char *gr_get_text(gr_in *in) {
    size_t size = 0;
    const uint8_t *text = gr_get_block(in, &size);
    if (text && size > 0 && memchr(text, 0, size) == text + size - 1) return (const char *)text;
    gr_in_fail(in, GRUE_ERROR_DATA);
    return "";
}

static void tell_of_loss(gr_in *in, const char *kind, const char *name) {
    /* These are paths within the content, and those who were using them are reported. */
    if (!in->audit || strcmp(kind, "calls") == 0 || strcmp(kind, "sites") == 0) return;
    gr_note(in->audit, GR_NOBODY, "name-gone", "'%s' is no longer among the %s", name, kind);
}

static known_name learn_name(gr_in *in) {
    const char *kind = gr_get_text(in);
    const char *text = gr_get_text(in);
    known_name name = {grue_pack_kind(in->pack, kind), grue_pack_find(in->pack, kind, text)};
    if (name.id == GRUE_NONE && !in->status) {
        in->altered = true;
        name.id = gr_find_old_name(in->pack, kind, text);
        in->renamed |= name.id != GRUE_NONE;
        if (name.id == GRUE_NONE) tell_of_loss(in, kind, text);
    }
    known_name *kept = GR_PUSH(in->allocator, &in->names, known_name);
    if (kept)
        *kept = name;
    else
        gr_in_fail(in, GRUE_ERROR_MEMORY);
    return name;
}

static known_name get_name(gr_in *in) {
    uint64_t code = gr_get_whole(in, (uint64_t)in->names.count + FIRST_NAME - 1);
    if (code == NO_NAME) return (known_name){-1, GRUE_NONE};
    return code == NEW_NAME ? learn_name(in) : *GR_AT(&in->names, known_name, code - FIRST_NAME);
}

static void get_named_value(gr_in *in, grue_value *value) {
    known_name name = get_name(in);
    bool goal = value->type == GRUE_VALUE_GOAL;
    if (name.id == GRUE_NONE || (goal && name.kind != grue_pack_kind(in->pack, "calls"))) {
        *value = (grue_value){.kind = GR_LOST_KIND};
        return;
    }
    value->name = name.id;
    value->kind = goal ? 0 : (uint16_t)name.kind;
}

static void get_value(gr_in *in, grue_value *value) {
    *value = (grue_value){.type = (uint16_t)gr_get_whole(in, GRUE_VALUE_GOAL)};
    switch (value->type) {
    case GRUE_VALUE_BOOL:
    case GRUE_VALUE_NUMBER: gr_get_cell(in, GR_F64, 0, &value->number); break;
    case GRUE_VALUE_ACTOR: gr_get_cell(in, GR_ACTOR, 0, &value->actor); break;
    case GRUE_VALUE_MARK:
        value->mark = gr_get_whole(in, UINT64_MAX);
        gr_get_cell(in, GR_VEC3, 0, &value->point);
        break;
    case GRUE_VALUE_POINT: gr_get_cell(in, GR_VEC3, 0, &value->point); break;
    case GRUE_VALUE_NAME:
    case GRUE_VALUE_GOAL: get_named_value(in, value); break;
    default: break;
    }
}

static void set_bits(void *cell, uint64_t bits, size_t size) {
    uint8_t u8 = (uint8_t)bits;
    uint16_t u16 = (uint16_t)bits;
    uint32_t u32 = (uint32_t)bits;
    if (size == 1) memcpy(cell, &u8, 1);
    if (size == 2) memcpy(cell, &u16, 2);
    if (size == 4) memcpy(cell, &u32, 4);
    if (size == 8) memcpy(cell, &bits, 8);
}

void gr_get_cell(gr_in *in, gr_column_type type, int32_t kind, void *cell) {
    size_t size = gr_cell_size(type);
    switch (type) {
    case GR_F32:
    case GR_F64: set_bits(cell, gr_get_fixed(in, size), size); break;
    case GR_VEC3:
        for (size_t i = 0; i < size; i += 4) gr_get_cell(in, GR_F32, 0, (char *)cell + i);
        break;
    case GR_ACTOR:
        ((grue_actor *)cell)->slot = (uint32_t)gr_get_whole(in, UINT32_MAX);
        ((grue_actor *)cell)->generation = (uint32_t)gr_get_whole(in, UINT32_MAX);
        break;
    case GR_VALUE: get_value(in, cell); break;
    case GR_NAME:
    case GR_KEY: {
        known_name name = get_name(in);
        *(grue_id *)cell = name.kind == kind ? name.id : GRUE_NONE;
        break;
    }
    default: set_bits(cell, gr_get_whole(in, UINT64_MAX >> (64 - 8 * size)), size);
    }
}

void gr_in_free(gr_in *in) { gr_array_free(in->allocator, &in->names); }
