/* Reading files, and making clean UTF-8 of whatever an editor saved. */
#include "job.h"

#include <errno.h>
#include <string.h>

static void read_all(gr_ro_job *job, const grue_files *files, void *handle, gr_ro_file *file) {
    enum { CHUNK = 1 << 16 };
    grue_source source = {file->path};
    gr_ro_buffer buffer = {0};
    while (gr_ro_ok(job) && gr_ro_reserve(job, &buffer, CHUNK)) {
        int64_t count = files->read(files->user, handle, buffer.bytes + buffer.length, CHUNK);
        if (count < 0) gr_ro_fail(job, source, "unreadable-file", "cannot read the file");
        if (count <= 0) break;
        buffer.length += (size_t)count;
        job->bytes_read += count;
        if (buffer.length > GR_RO_MAX_FILE)
            gr_ro_fail(job, source, "limit", "the file is larger than the limit of 64 MiB");
        if (job->bytes_read > GR_RO_MAX_READ)
            gr_ro_fail(job, source, "limit", "the files together pass the limit of 512 MiB");
    }
    if (gr_ro_ok(job))
        file->bytes =
            (gr_span){gr_ro_copy(job, (gr_span){buffer.bytes, buffer.length}), buffer.length};
    gr_ro_release(job, &buffer);
}

bool gr_ro_read(gr_ro_job *job, const char *path, const grue_source *needed_at, gr_ro_file *file) {
    const grue_files *files = job->def.files.open ? &job->def.files : grue_standard_files();
    size_t length = strlen(job->def.root);
    const char *slash = length && job->def.root[length - 1] != '/' ? "/" : "";
    *file = (gr_ro_file){gr_ro_format(job, "%s%s%s", job->def.root, slash, path), {"", 0}};
    if (!gr_ro_ok(job)) return false;
    errno = 0;
    void *handle = files->open(files->user, file->path);
    if (handle) {
        read_all(job, files, handle, file);
        files->close(files->user, handle);
        return gr_ro_ok(job);
    }
    grue_source itself = {file->path};
    /* An override that exists but is locked must not pass for an absent one. */
    if (!job->def.files.open && errno != ENOENT && errno != ENOTDIR)
        return gr_ro_fail(job, itself, "unreadable-file", "cannot open the file: %s",
                          strerror(errno));
    if (needed_at && needed_at->file)
        return gr_ro_fail(job, *needed_at, "unreadable-file", "there is no file %s", file->path);
    if (needed_at)
        gr_ro_fail(job, itself, "unreadable-file",
                   "there is no such file; is the root the top folder of %s server?",
                   gr_ro_hercules(job) ? "a Hercules" : "an rAthena");
    return false;
}

/* ---- Text ---- */

/* The bytes in the UTF-8 character that starts the span, or 0 if it is invalid. */
static size_t decode(gr_span span, uint32_t *character) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t lead = (uint8_t)span.text[0];
    *character = lead;
    if (lead < 0x80) return 1;
    size_t size = lead < 0xC0 || lead > 0xF4 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (!size || size > span.length) return 0;
    uint32_t code = lead & (0xFFu >> (size + 1));
    for (size_t i = 1; i < size; i++) {
        if ((span.text[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (span.text[i] & 0x3Fu);
    }
    *character = code;
    return code < least[size] || code > 0x10FFFF || (code >> 11) == 0x1B ? 0 : size;
}

static bool is_utf8(gr_span span) {
    uint32_t character;
    for (size_t at = 0, size; at < span.length; at += size) {
        size = decode((gr_span){span.text + at, span.length - at}, &character);
        if (!size) return false;
    }
    return true;
}

static void encode(gr_ro_job *job, gr_ro_buffer *out, uint32_t code) {
    static const uint8_t leads[] = {0, 0, 0xC0, 0xE0, 0xF0};
    uint8_t bytes[4];
    size_t size = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; i--, code >>= 6) bytes[i] = 0x80 | (code & 0x3F);
    bytes[0] = (uint8_t)(leads[size] | code);
    gr_ro_append(job, out, bytes, size);
}

static uint32_t utf16_unit(gr_span bytes, size_t at) {
    size_t high = bytes.text[0] == '\xFF';
    if (at + 2 > bytes.length) return 0;
    return (uint32_t)(uint8_t)bytes.text[at + high] << 8 | (uint8_t)bytes.text[at + 1 - high];
}

static void from_utf16(gr_ro_job *job, gr_span bytes, gr_ro_buffer *out) {
    for (size_t at = 2; at + 2 <= bytes.length; at += 2) {
        uint32_t code = utf16_unit(bytes, at), next = utf16_unit(bytes, at + 2);
        if (code >> 10 == 0x36 && next >> 10 == 0x37) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (next & 0x3FF));
            at += 2;
        }
        encode(job, out, code >> 11 == 0x1B ? 0xFFFD : code);
    }
}

static void from_windows_1252(gr_ro_job *job, gr_span line, gr_ro_buffer *out) {
    static const uint16_t high[32] = {
        0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};
    for (size_t i = 0; i < line.length; i++) {
        uint8_t byte = (uint8_t)line.text[i];
        encode(job, out, byte >> 5 == 4 ? high[byte - 0x80] : byte);
    }
}

static bool from_host(gr_ro_job *job, gr_span line, gr_ro_buffer *out) {
    size_t room = line.length * 4;
    if (!job->def.recode || !gr_ro_reserve(job, out, room)) return false;
    int64_t size = job->def.recode(job->def.recode_user, line.text, line.length, out->bytes, room);
    if (size < 0 || (size_t)size > room || !is_utf8((gr_span){out->bytes, (size_t)size}))
        return false;
    out->length = (size_t)size;
    return true;
}

/* What YAML forbids or takes for a line end, and what only looks like a space. */
static bool is_stray(uint32_t code) {
    return (code < 0x20 && code != '\t') || (code >= 0x7F && code <= 0xA0) || code == 0x2028 ||
           code == 0x2029 || code == 0xFFFE || code == 0xFFFF;
}

static void append_line(gr_ro_job *job, gr_ro_buffer *out, gr_span line) {
    size_t start = 0;
    for (size_t at = 0, size; at < line.length; at += size) {
        uint32_t code;
        size = decode((gr_span){line.text + at, line.length - at}, &code);
        if (!is_stray(code) && code != 0xFEFF) continue;
        gr_ro_append(job, out, line.text + start, at - start);
        gr_ro_append(job, out, " ", code != 0xFEFF);
        start = at + size;
    }
    /* libyaml refuses a line of nothing but a tab. */
    while (line.length > start && gr_text_is_space(line.text[line.length - 1])) line.length--;
    gr_ro_append(job, out, line.text + start, line.length - start);
    gr_ro_append(job, out, "\n", 1);
}

static bool is_comment(gr_span line) {
    line = gr_span_trim(line);
    return line.length > 1 && (line.text[0] == '#' || !memcmp(line.text, "//", 2));
}

/* Line by line, as files that many people have edited mix their encodings. */
static void clean(gr_ro_job *job, const char *path, gr_span rest, gr_ro_buffer *out) {
    gr_ro_buffer recoded = {0};
    bool warned = false;
    gr_span line;
    for (grue_source at = {path, 1, 1}; gr_ro_ok(job) && gr_span_take_line(&rest, &line);
         at.line++) {
        if (memchr(line.text, 0, line.length))
            gr_ro_fail(job, at, "encoding", "this is not a text file: it holds a zero byte");
        if (!is_utf8(line)) {
            recoded.length = 0;
            if (!from_host(job, line, &recoded)) {
                from_windows_1252(job, line, &recoded);
                if (!warned && !is_comment(line))
                    gr_ro_warn(job, at, "encoding",
                               "this line and any like it are not UTF-8, and were read as "
                               "Windows-1252; --encoding names another encoding");
                warned |= !is_comment(line);
            }
            line = (gr_span){recoded.bytes, recoded.length};
        }
        /* libyaml refuses a tab before a comment. */
        append_line(job, out,
                    line.length && line.text[0] == '\t' && is_comment(line) ? gr_span_trim(line)
                                                                            : line);
    }
    gr_ro_release(job, &recoded);
}

bool gr_ro_read_text(gr_ro_job *job, const char *path, const grue_source *needed_at,
                     gr_ro_file *file) {
    if (!gr_ro_read(job, path, needed_at, file)) return false;
    gr_ro_buffer wide = {0}, out = {0};
    gr_span bytes = file->bytes;
    if (!strncmp(bytes.text, "\xFF\xFE", 2) || !strncmp(bytes.text, "\xFE\xFF", 2)) {
        from_utf16(job, bytes, &wide);
        bytes = (gr_span){wide.bytes ? wide.bytes : "", wide.length};
    } else if (!strncmp(bytes.text, "\xEF\xBB\xBF", 3)) {
        bytes = (gr_span){bytes.text + 3, bytes.length - 3};
    }
    clean(job, file->path, bytes, &out);
    file->bytes = gr_span_of(gr_ro_copy(job, (gr_span){out.bytes, out.length}));
    gr_ro_release(job, &wide);
    gr_ro_release(job, &out);
    return gr_ro_ok(job);
}
