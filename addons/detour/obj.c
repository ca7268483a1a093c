/* Reads the vertices and faces of a Wavefront OBJ file. All else in it is only for drawing. */
#include "level.h"

#include <math.h>
#include <string.h>

enum { MOST_SHOWN = 40 }; /* bytes of a word in a message */
#define LARGEST 1e9

typedef struct word {
    const char *text;
    size_t length;
} word;

typedef struct pile {
    void *items;
    int32_t count, capacity;
} pile;

typedef struct reader {
    grue_loader *loader;
    const char *path, *at, *end, *line_start;
    int32_t line;
    pile vertices, triangles, face;
    bool warned;
} reader;

/* ---- Words ---- */

static bool ends_line(char c) { return c == '\n' || c == '\r'; }
static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\f' || c == '\v'; }

static void next_line(reader *in) {
    while (in->at < in->end && !ends_line(*in->at)) in->at++;
    if (in->at < in->end) in->at += in->at[0] == '\r' && in->at[1] == '\n' ? 2 : 1;
    in->line_start = in->at;
    in->line++;
}

/* A backslash at the end of a line joins it to the next. */
static bool continues(const char *at) {
    if (*at != '\\') return false;
    for (at++; is_blank(*at);) at++;
    return ends_line(*at);
}

/* Empty at the end of the statement. */
static word next_word(reader *in) {
    while (is_blank(*in->at) || continues(in->at)) {
        if (*in->at == '\\')
            next_line(in);
        else
            in->at++;
    }
    const char *start = in->at;
    while (in->at < in->end && !is_blank(*in->at) && !ends_line(*in->at) && *in->at != '#' &&
           !continues(in->at))
        in->at++;
    return (word){start, (size_t)(in->at - start)};
}

static bool is_among(word key, const char *names) {
    for (size_t length; *names; names += length + (names[length] == ' ')) {
        length = strcspn(names, " ");
        if (length == key.length && memcmp(names, key.text, length) == 0) return true;
    }
    return false;
}

/* ---- Errors ---- */

static grue_source place_of(const reader *in, word at) {
    grue_source source = {in->path, in->line, 1};
    for (const char *c = in->line_start; c < at.text; c++) source.column += (*c & 0xC0) != 0x80;
    return source;
}

/* `format` shows the word with %.*s, and may then use the number. */
static bool fail(const reader *in, word at, const char *code, const char *format, int32_t number) {
    grue_loader_report_at(in->loader, GRUE_SEVERITY_ERROR, place_of(in, at), code, format,
                          (int)(at.length < MOST_SHOWN ? at.length : MOST_SHOWN), at.text,
                          (int)number);
    return false;
}

static void *grow(const reader *in, pile *to, size_t size, int32_t count) {
    if (count > to->capacity - to->count) {
        int32_t capacity = 2 * (to->count + count);
        void *items =
            grue_resize(grue_loader_allocator(in->loader), to->items, (size_t)capacity * size);
        if (!items) return gr_out_of_memory(in->loader);
        *to = (pile){items, to->count, capacity};
    }
    to->count += count;
    return (char *)to->items + (size_t)(to->count - count) * size;
}

/* ---- Statements ---- */

/* C's printf can write `1.` and `1.e+02`, which content has no use for. */
static bool parse_number(word given, double *number) {
    char text[64];
    size_t used = grue_parse_number(given.text, given.length, number);
    if (used == 0 || used == given.length || given.text[used] != '.' ||
        given.length > sizeof text || strcspn(given.text, ".eE") < used)
        return used == given.length;
    memcpy(text, given.text, used);
    memcpy(text + used, given.text + used + 1, given.length - used - 1);
    return !memchr(text, '.', given.length - 1) &&
           grue_parse_number(text, given.length - 1, number) == given.length - 1;
}

static bool read_number(reader *in, float *out) {
    word given = next_word(in);
    double number = 0;
    if (given.length == 0) return fail(in, given, "bad-vertex", "%.*sa vertex needs x, y and z", 0);
    if (!parse_number(given, &number))
        return fail(in, given, "bad-vertex",
                    memchr(given.text, ',', given.length)
                        ? "'%.*s' is not a number; write a point for the decimals, and no commas"
                        : "'%.*s' is not a number",
                    0);
    if (!(fabs(number) <= LARGEST))
        return fail(in, given, "limit", "%.*s is past the limit of 1e9 for a coordinate", 0);
    *out = (float)number;
    return true;
}

/* A weight or a colour may follow. */
static bool read_vertex(reader *in) {
    grue_vec3 *vertex = grow(in, &in->vertices, sizeof *vertex, 1);
    return vertex && read_number(in, &vertex->x) && read_number(in, &vertex->y) &&
           read_number(in, &vertex->z);
}

/* `3`, `3/1`, `3//2` or `3/1/2`. A negative number counts back from the last vertex. */
static bool read_corner(reader *in, word given, grue_vec3 *corner) {
    size_t sign = *given.text == '-' || *given.text == '+', at = sign;
    int64_t number = 0, count = in->vertices.count;
    for (; at < given.length && given.text[at] >= '0' && given.text[at] <= '9'; at++)
        if (number <= count) number = number * 10 + (given.text[at] - '0');
    if (at == sign || (at < given.length && given.text[at] != '/') ||
        strspn(given.text + at, "0123456789/+-") < given.length - at)
        return fail(in, given, "bad-face", "'%.*s' is not a corner, such as 3, 3/1 or 3/1/2", 0);
    given.length = at;
    if (number == 0)
        return fail(in, given, "bad-face", "there is no vertex %.*s: they count from 1", 0);
    if (number > count)
        return fail(in, given, "bad-face", "there is no vertex %.*s: only %d come before this face",
                    (int32_t)count);
    *corner = ((grue_vec3 *)in->vertices.items)[*given.text == '-' ? count - number : number - 1];
    return true;
}

static bool read_face(reader *in) {
    in->face.count = 0;
    word given = next_word(in);
    for (; given.length; given = next_word(in)) {
        if (in->face.count == GR_MOST_FACE_CORNERS)
            return fail(in, given, "limit", "'%.*s' is past the limit of %d corners to a face",
                        GR_MOST_FACE_CORNERS);
        grue_vec3 *corner = grow(in, &in->face, sizeof *corner, 1);
        if (!corner || !read_corner(in, given, corner)) return false;
    }
    int32_t count = in->face.count;
    if (count < 3)
        return fail(in, given, "bad-face", "%.*sa face needs 3 corners, and this has %d", count);
    if (in->triangles.count + count - 2 > GR_MOST_TRIANGLES)
        return fail(in, given, "limit", "%.*sa level can have %d triangles", GR_MOST_TRIANGLES);
    gr_triangle *triangles = grow(in, &in->triangles, sizeof *triangles, count - 2);
    if (triangles) gr_cut_face(in->face.items, count, triangles);
    return triangles != NULL;
}

static bool read_statement(reader *in) {
    static const char ignored[] =
        "vt vn vp o g s l p mg mtllib usemtl maplib usemap bevel c_interp d_interp lod shadow_obj "
        "trace_obj ctech stech cstype deg bmat step curv curv2 parm trim hole scrv sp end con vc";
    word key = next_word(in);
    if (is_among(key, "v")) return read_vertex(in);
    if (is_among(key, "f fo")) return read_face(in);
    if (key.length == 0 || *key.text == '\x1A' || is_among(key, ignored)) return true;
    if (!is_among(key, "surf"))
        return fail(in, key, "bad-level", "'%.*s' starts no line of an OBJ file", 0);
    if (!in->warned)
        grue_loader_report_at(in->loader, GRUE_SEVERITY_WARNING, place_of(in, key), "ignored",
                              "curved surfaces are left out; export them as polygons");
    in->warned = true;
    return true;
}

static bool read_statements(reader *in) {
    for (; in->at < in->end; next_line(in)) {
        if (!read_statement(in)) return false;
        while (next_word(in).length) continue;
    }
    if (in->triangles.count == 0)
        grue_loader_report_at(in->loader, GRUE_SEVERITY_ERROR, (grue_source){in->path, 1, 1},
                              "bad-level", "the file has no faces");
    return in->triangles.count > 0;
}

bool gr_read_obj(grue_loader *loader, const char *path, gr_shape *shape) {
    size_t size;
    const char *text = grue_loader_read(loader, path, (grue_source){path, 1, 1}, &size);
    if (!text) return false;
    reader in = {loader, path, text, text + size, text, 1};
    if (read_statements(&in)) {
        size = (size_t)in.triangles.count * sizeof(gr_triangle);
        *shape = (gr_shape){grue_loader_alloc(loader, size), NULL, in.triangles.count};
        if (shape->triangles && in.triangles.items)
            memcpy(shape->triangles, in.triangles.items, size);
    }
    grue_resize(grue_loader_allocator(loader), in.vertices.items, 0);
    grue_resize(grue_loader_allocator(loader), in.triangles.items, 0);
    grue_resize(grue_loader_allocator(loader), in.face.items, 0);
    return shape->triangles != NULL;
}
