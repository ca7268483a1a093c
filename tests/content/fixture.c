#include "fixture.h"

#include "content/load.h"

grue_pack *pack;
grue_diagnostics *diagnostics;
grue_schema *schema;

#define FIELD(type, member, kind) #member, GRUE_FIELD_##kind, offsetof(type, member), "help"
#define TYPE(type, fields) #type, sizeof(type), fields, GR_COUNT(fields)

static const grue_field EYE_FIELDS[] = {
    {FIELD(eye, arc, NUMBER), "90deg", GRUE_UNIT_ANGLE, 0, 360},
    {FIELD(eye, range, NUMBER), "10m", GRUE_UNIT_DISTANCE, 0, 1000, GRUE_ABOVE_MIN},
    {NULL, GRUE_FIELD_SITE, offsetof(eye, site)},
};
static const grue_type EYE = {TYPE(eye, EYE_FIELDS)};

static const grue_field GAIT_FIELDS[] = {
    {FIELD(gait, walk, NUMBER), "1.4m/s", GRUE_UNIT_SPEED},
    {FIELD(gait, run, NUMBER), "4", GRUE_UNIT_SPEED},
    {NULL, GRUE_FIELD_SOURCE, offsetof(gait, source)},
};
static const grue_type GAIT = {TYPE(gait, GAIT_FIELDS), "walk"};

static const grue_field STOP_FIELDS[] = {
    {FIELD(stop, at, POINT), .flags = GRUE_REQUIRED},
    {FIELD(stop, wait, TIME), .max = 60},
};
static const grue_type STOP = {TYPE(stop, STOP_FIELDS), "at"};

static const grue_field TRICK_FIELDS[] = {
    {FIELD(trick, use, NAME), .flags = GRUE_REQUIRED, .of = "trails"},
    {FIELD(trick, chance, NUMBER), "100%", GRUE_UNIT_SHARE, 0, 1},
    {FIELD(trick, delay, TIME)},
    {FIELD(trick, mood, NAME), .of = "moods"},
};
static const grue_type TRICK = {TYPE(trick, TRICK_FIELDS)};

static void derive_reach(grue_loader *loader, void *record, const grue_node *node) {
    beast *read = record;
    read->twice_reach = read->reach * 2;
    if (read->hp == 13)
        grue_loader_report(loader, GRUE_SEVERITY_WARNING, node, "unlucky", "%d hp", 13);
}

static const grue_field BEAST_FIELDS[] = {
    {FIELD(beast, hp, INT), "10", .min = 1, .max = 1e6},
    {FIELD(beast, tame, BOOL)},
    {FIELD(beast, reach, NUMBER), "1m", GRUE_UNIT_DISTANCE},
    {FIELD(beast, spin, NUMBER), .unit = GRUE_UNIT_TURN_RATE},
    {FIELD(beast, nap, TIME), "1turn"},
    {FIELD(beast, bite, ROLL)},
    {FIELD(beast, pause, ROLL), .unit = GRUE_UNIT_TIME},
    {FIELD(beast, title, TEXT)},
    {FIELD(beast, pace, CHOICE), "trot", .of = "creep|trot|bolt"},
    {FIELD(beast, senses, FLAGS), .of = "sight|sound|smell"},
    {FIELD(beast, prey, NAME), .of = "beasts"},
    {FIELD(beast, speed, RECORD), .type = &GAIT},
    {FIELD(beast, eyes, RECORD), .flags = GRUE_MAP, .type = &EYE},
    {FIELD(beast, tricks, RECORD), .flags = GRUE_LIST, .type = &TRICK},
    {FIELD(beast, labels, NAME), .flags = GRUE_LIST, .of = "labels"},
    {FIELD(beast, moods, NUMBER), .flags = GRUE_MAP | GRUE_DECLARES, .keys = "moods"},
    {FIELD(beast, dens, POINT), .flags = GRUE_LIST},
};
const grue_type BEAST = {TYPE(beast, BEAST_FIELDS), NULL, derive_reach};

static const grue_field TRAIL_FIELDS[] = {
    {FIELD(trail, stops, RECORD), .flags = GRUE_LIST, .type = &STOP},
    {FIELD(trail, loop, BOOL)},
};
const grue_type TRAIL = {TYPE(trail, TRAIL_FIELDS), "stops"};

static const grue_kind KINDS[] = {
    {"beasts", "beast", "help", GRUE_KIND_SECTION | GRUE_KIND_EXTENDS},
    {"trails", "trail", "help", GRUE_KIND_SECTION},
    {"labels", "label", "help", GRUE_KIND_OPEN},
    {"moods", "mood", "help", 0, "calm"},
};

/* A map format of one row, in which `~` is water and `b` a beast on the floor. */
static grue_status read_strip(grue_loader *loader, const char *path, const grue_node *options,
                              grue_map *map) {
    (void)options;
    grue_source at = {path, 1, 1};
    size_t size = 0;
    const char *text = grue_loader_read(loader, path, at, &size);
    uint8_t *cells = text ? grue_map_cells(map, (int64_t)size, 1, at) : NULL;
    if (!cells) return GRUE_ERROR_CONTENT;
    for (size_t i = 0; i < size; i++, at.column++) {
        if (text[i] != 'b') {
            cells[i] = grue_map_terrain(map, (char[]){text[i], 0}, at);
            continue;
        }
        grue_node *fields = grue_loader_map(loader, at);
        grue_node *beasts = grue_loader_map(loader, at);
        grue_loader_put(loader, fields, "hp", grue_loader_scalar(loader, at, "7"));
        grue_loader_put(loader, fields, "tame", grue_loader_scalar(loader, at, "yes"));
        grue_loader_put(loader, beasts, "native", fields);
        grue_loader_put(loader, grue_map_content(map), "beasts", beasts);
    }
    return GRUE_OK;
}

static const grue_level_reader STRIP = {"Strip", "strip|row", read_strip};

int set_up(void **state) {
    (void)state;
    assert_int_equal(gr_schema_create(NULL, &schema), GRUE_OK);
    assert_int_equal(grue_schema_add_fields(schema, "beasts", &BEAST), GRUE_OK);
    for (int32_t i = 0; i < GR_COUNT(KINDS); i++)
        assert_int_equal(grue_schema_add_kind(schema, &KINDS[i]), GRUE_OK);
    assert_int_equal(grue_schema_add_fields(schema, "trails", &TRAIL), GRUE_OK);
    assert_int_equal(grue_schema_add_level_reader(schema, &STRIP), GRUE_OK);
    return 0;
}

void forget_load(void) {
    grue_pack_destroy(pack);
    grue_diagnostics_destroy(diagnostics);
    pack = NULL;
    diagnostics = NULL;
}

int tear_down(void **state) {
    (void)state;
    forget_load();
    grue_schema_destroy(schema);
    return 0;
}

static void *open_file(void *user, const char *path) {
    for (file *each = user; each->path; each++) {
        if (strcmp(each->path, path) != 0) continue;
        if (each->size == 0) each->size = strlen(each->text);
        return each;
    }
    return NULL;
}

static int64_t read_file(void *user, void *opened, void *buffer, size_t size) {
    (void)user;
    file *from = opened;
    if (size > from->size) size = from->size;
    memcpy(buffer, from->text, size);
    from->text += size;
    from->size -= size;
    return (int64_t)size;
}

void add_text(char **text, size_t *length, const char *format, ...) {
    va_list args;
    va_start(args, format);
    size_t added = (size_t)vsnprintf(NULL, 0, format, args);
    va_end(args);
    size_t had = 1, needed = 1;
    while (had <= *length) had *= 2;
    while (needed <= *length + added) needed *= 2;
    if (!*text || needed > had) {
        char *grown = realloc(*text, needed);
        if (!grown) abort();
        *text = grown;
    }
    va_start(args, format);
    *length += (size_t)vsnprintf(*text + *length, added + 1, format, args);
    va_end(args);
}

grue_status try_load(request asked) {
    forget_load();
    char *text = NULL;
    size_t length = 0;
    if (asked.text) add_text(&text, &length, "grue: 1\n%s", asked.text);
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.schema = schema;
    def.path = asked.path ? asked.path : "main.yaml";
    def.text = text;
    def.case_name = asked.case_name;
    def.sets = asked.sets;
    while (def.set_count < GR_COUNT(asked.sets) && asked.sets[def.set_count]) def.set_count++;
    def.files = (grue_files){open_file, read_file, NULL, asked.files};
    def.allocator = asked.allocator;
    grue_status status = grue_pack_load(&def, &pack, &diagnostics);
    free(text);
    return status;
}

static void print_diagnostics(void) {
    for (int32_t i = 0; i < grue_diagnostics_count(diagnostics); i++) {
        const grue_diagnostic *each = grue_diagnostics_get(diagnostics, i);
        print_error("[%s] %s\n", each->code, each->text);
    }
}

void must_load(request asked) {
    if (try_load(asked) == GRUE_OK && !diagnostics) return;
    print_diagnostics();
    fail_msg("did not load cleanly: %s", asked.text ? asked.text : asked.path);
}

void must_fail(request asked, const char *code, const char *words) {
    grue_status status = try_load(asked);
    const grue_diagnostic *first = grue_diagnostics_get(diagnostics, 0);
    if (status != GRUE_OK && !pack && grue_diagnostics_count(diagnostics) == 1 &&
        strcmp(first->code, code) == 0 && strstr(first->text, words))
        return;
    print_diagnostics();
    fail_msg("expected only [%s] with \"%s\"", code, words);
}

const beast *beast_named(const char *name) {
    grue_id id = grue_pack_find(pack, "beasts", name);
    assert_int_not_equal(id, GRUE_NONE);
    return (const beast *)grue_pack_part(pack, "beasts", &BEAST) + id;
}

static void write_node(gr_phrase *out, const grue_node *node) {
    if (!gr_is_map(node) && !gr_is_list(node)) {
        gr_phrase_add(out, "%s", gr_is_null(node) ? "null" : grue_node_text(node));
        return;
    }
    gr_phrase_add(out, gr_is_map(node) ? "{" : "[");
    for (int32_t i = 0; i < grue_node_count(node); i++) {
        if (i > 0) gr_phrase_add(out, ", ");
        if (gr_is_map(node)) gr_phrase_add(out, "%s: ", grue_node_text(grue_node_key(node, i)));
        write_node(out, grue_node_item(node, i));
    }
    gr_phrase_add(out, gr_is_map(node) ? "}" : "]");
}

const char *merged(const char *path) {
    static gr_phrase out;
    out.text[0] = '\0';
    write_node(&out, gr_node_at(grue_pack_root(pack), path));
    return out.text;
}
