/* Paths, and reading files through the host's hook as UTF-8. */
#include "content/load.h"

#include <stdio.h>

#ifdef _WIN32
#include <windows.h>
#endif

enum { READ_CHUNK = 16 * 1024 };

static void *open_with_libc(void *user, const char *path) {
    (void)user;
#ifdef _WIN32
    wchar_t wide[4096]; /* fopen would take the path to be in the ANSI code page */
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, GR_COUNT(wide))) return NULL;
    return _wfopen(wide, L"rb");
#else
    return fopen(path, "rb");
#endif
}

static int64_t read_with_libc(void *user, void *file, void *buffer, size_t size) {
    (void)user;
    size_t count = fread(buffer, 1, size, file);
    return ferror(file) ? -1 : (int64_t)count;
}

static void close_with_libc(void *user, void *file) {
    (void)user;
    (void)fclose(file);
}

const grue_files *grue_standard_files(void) {
    static const grue_files files = {open_with_libc, read_with_libc, close_with_libc, NULL};
    return &files;
}

static bool is_separator(char c) { return c == '/' || c == '\\'; }

const char *gr_base_name(const char *path) {
    const char *name = path;
    for (; *path; path++)
        if (is_separator(*path)) name = path + 1;
    return name;
}

/* Drops `.` and `folder/..`, so that one file has one name however it is reached. */
static void tidy_path(char *path) {
    char *out = path;
    while (*out == '/') out++;
    const char *floor = out;
    for (const char *in = out; *in;) {
        size_t length = strcspn(in, "/");
        size_t step = length + (in[length] == '/');
        bool up = length == 2 && in[0] == '.' && in[1] == '.';
        if (up && out > floor) {
            for (out--; out > floor && out[-1] != '/';) out--;
        } else if (length > 1 || (length == 1 && in[0] != '.')) {
            memmove(out, in, step);
            out += step;
            if (up) floor = out;
        }
        in += step;
    }
    *out = '\0';
}

const char *grue_loader_path(grue_loader *loader, const char *beside, const char *path) {
    if (!loader || !path) return NULL;
    bool absolute = is_separator(path[0]) || (path[0] && path[1] == ':' && is_separator(path[2]));
    size_t folder = absolute || !beside ? 0 : (size_t)(gr_base_name(beside) - beside);
    size_t length = strlen(path);
    char *joined = grue_loader_alloc(loader, folder + length + 1);
    if (!joined) return NULL;
    if (folder > 0) memcpy(joined, beside, folder);
    memcpy(joined + folder, path, length + 1);
    for (char *at = joined; *at; at++)
        if (*at == '\\') *at = '/';
    tidy_path(joined);
    /* The top file keeps the name that it was given by. */
    return loader->tidy_path && strcmp(joined, loader->tidy_path) == 0 ? loader->def.path : joined;
}

gr_file *gr_file_named(grue_loader *loader, const char *path, const char **name) {
    gr_array *files = &loader->files;
    grue_id id = GRUE_NONE;
    if (gr_array_reserve(loader->allocator, files, sizeof(gr_file), files->count + 1))
        id = gr_names_add(&loader->file_names, &loader->pack->pile, path, strlen(path));
    if (id == GRUE_NONE) {
        gr_loader_out_of_memory(loader);
        return NULL;
    }
    if (name) *name = gr_names_get(&loader->file_names, id)->text;
    return id < files->count ? GR_AT(files, gr_file, id) : gr_push(loader, files, sizeof(gr_file));
}

void gr_files_free(grue_loader *loader) {
    for (int32_t i = 0; i < loader->files.count; i++) {
        gr_file *file = GR_AT(&loader->files, gr_file, i);
        if (file->owned) gr_free(loader->allocator, (char *)file->text);
    }
    gr_array_free(loader->allocator, &loader->files);
    gr_names_free(&loader->file_names, loader->allocator);
}

/* Leaves room for a zero after the bytes. */
static grue_status read_bytes(grue_loader *loader, const char *path, gr_array *bytes) {
    grue_files hook = loader->def.files;
    if (!hook.open) hook = *grue_standard_files();
    void *file = hook.open(hook.user, path);
    if (!file) return GRUE_ERROR_NOT_FOUND;
    grue_status status = GRUE_OK;
    while (status == GRUE_OK) {
        if (!gr_array_reserve(loader->allocator, bytes, 1, bytes->count + READ_CHUNK + 1)) {
            status = GRUE_ERROR_MEMORY;
            break;
        }
        int64_t count = hook.read(hook.user, file, GR_AT(bytes, char, bytes->count), READ_CHUNK);
        if (count == 0) break;
        if (count < 0 || count > READ_CHUNK)
            status = GRUE_ERROR_FILE;
        else
            bytes->count += (int32_t)count;
        if (bytes->count > GR_MAX_FILE) status = GRUE_ERROR_LIMIT;
    }
    if (hook.close) hook.close(hook.user, file);
    return status;
}

static grue_status copy_given_text(grue_loader *loader, gr_array *bytes) {
    size_t size = strlen(loader->def.text);
    if (size > GR_MAX_FILE) return GRUE_ERROR_LIMIT;
    if (!gr_array_reserve(loader->allocator, bytes, 1, (int64_t)size + 1)) return GRUE_ERROR_MEMORY;
    memcpy(bytes->items, loader->def.text, size);
    bytes->count = (int32_t)size;
    return GRUE_OK;
}

static uint8_t *put_utf8(uint8_t *out, uint32_t code) {
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    int tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    *out++ = (uint8_t)(leads[tail] | code >> (6 * tail));
    while (tail-- > 0) *out++ = (uint8_t)(0x80 | ((code >> (6 * tail)) & 0x3F));
    return out;
}

/* A lone surrogate or half a unit comes out as invalid UTF-8, to be reported with its place. */
static grue_status convert_utf16(grue_loader *loader, gr_array *bytes, int high) {
    gr_array text = {0};
    if (!gr_array_reserve(loader->allocator, &text, 1, (int64_t)bytes->count / 2 * 3 + 2))
        return GRUE_ERROR_MEMORY;
    const uint8_t *in = bytes->items;
    uint8_t *out = text.items;
    for (int32_t at = 0; at + 1 < bytes->count; at += 2) {
        uint32_t code = (uint32_t)in[at + high] << 8 | in[at + 1 - high];
        if (code >> 10 == 0x36 && at + 3 < bytes->count && in[at + 2 + high] >> 2 == 0x37) {
            at += 2;
            code = 0x10000 + ((code & 0x3FF) << 10 | (in[at + high] & 3U) << 8 | in[at + 1 - high]);
        }
        out = put_utf8(out, code);
    }
    if (bytes->count % 2) *out++ = 0xFF;
    text.count = (int32_t)(out - (uint8_t *)text.items);
    gr_array_free(loader->allocator, bytes);
    *bytes = text;
    return GRUE_OK;
}

static grue_status to_utf8(grue_loader *loader, gr_array *bytes) {
    const uint8_t *in = bytes->items;
    if (bytes->count >= 2) {
        bool big = (in[0] == 0xFE && in[1] == 0xFF) || (!in[0] && in[1]);
        bool little = (in[0] == 0xFF && in[1] == 0xFE) || (in[0] && !in[1]);
        if ((big || little) && convert_utf16(loader, bytes, little) != GRUE_OK)
            return GRUE_ERROR_MEMORY;
    }
    char *text = bytes->items;
    if (bytes->count >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0) {
        bytes->count -= 3;
        memmove(text, text + 3, (size_t)bytes->count);
    }
    text[bytes->count] = '\0';
    return GRUE_OK;
}

static void report_unread(grue_loader *loader, const char *path, grue_source asked_at,
                          grue_status status) {
    if (status == GRUE_ERROR_MEMORY) {
        gr_loader_out_of_memory(loader);
    } else if (status == GRUE_ERROR_LIMIT) {
        gr_error_at(loader, asked_at, "limit", "'%s' is larger than the limit of 64 MiB", path);
    } else {
        gr_error_at(loader, asked_at, "unreadable-file",
                    status == GRUE_ERROR_FILE ? "cannot read '%s'; is it a folder?"
                                              : "cannot open '%s': it is missing or not readable",
                    path);
        if (strcmp(path, loader->def.path) == 0) loader->failure = GRUE_ERROR_FILE;
    }
}

static bool fill_file(grue_loader *loader, gr_file *file, const char *name, grue_source asked_at) {
    gr_array bytes = {0};
    bool given = loader->def.text && strcmp(name, loader->def.path) == 0;
    grue_status status = given ? copy_given_text(loader, &bytes) : read_bytes(loader, name, &bytes);
    if (status == GRUE_OK) status = to_utf8(loader, &bytes);
    if (status != GRUE_OK) {
        gr_array_free(loader->allocator, &bytes);
        report_unread(loader, name, asked_at, status);
        return false;
    }
    file->text = bytes.items;
    file->size = (size_t)bytes.count;
    char **kept = gr_push(loader, &loader->pack->texts, sizeof *kept);
    if (kept) *kept = bytes.items;
    file->owned = !kept;
    const char **listed = gr_push(loader, &loader->pack->files, sizeof *listed);
    if (listed) *listed = name;
    return true;
}

bool gr_read_any_encoding(grue_loader *loader, const char *path, grue_source asked_at) {
    gr_file *file = path ? gr_file_named(loader, path, &path) : NULL;
    if (!file || (!file->text && !fill_file(loader, file, path, asked_at))) return false;
    char *text = (char *)file->text;
    for (size_t at = 0; (at += gr_valid_utf8(text + at, file->size - at)) < file->size;)
        text[at] = '?';
    return true;
}

const char *grue_loader_read(grue_loader *loader, const char *path, grue_source asked_at,
                             size_t *size) {
    if (size) *size = 0;
    gr_file *file = loader && path ? gr_file_named(loader, path, &path) : NULL;
    if (!file || (!file->text && !fill_file(loader, file, path, asked_at))) return NULL;
    size_t valid = gr_valid_utf8(file->text, file->size);
    if (valid < file->size) {
        gr_error_at(loader, gr_source_of_byte((grue_source){path, 1, 1}, file->text, valid),
                    "encoding", "the byte 0x%02X is not UTF-8 text; save the file as UTF-8",
                    (unsigned)(uint8_t)file->text[valid]);
        return NULL;
    }
    if (size) *size = file->size;
    return file->text;
}
