#include "keep.h"

#include <stdio.h>
#include <string.h>

const grue_schema *schema(void) {
    static grue_schema *made;
    if (made) return made;
    OK(grue_schema_create(NULL, &made));
    OK(grue_detour_register(made));
    return made;
}

grue_pack *load_keep(const char *more) {
    char text[2048];
    (void)snprintf(text, sizeof text, "grue: 1\ninclude: keep.grue\n%s", more);
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.schema = schema();
    def.path = "examples/keep/test.yaml";
    def.text = text;
    grue_pack *pack;
    grue_diagnostics *diagnostics;
    grue_pack_load(&def, &pack, &diagnostics);
    if (diagnostics) fail_msg("%s", grue_diagnostics_get(diagnostics, 0)->text);
    return pack;
}

typedef struct cursor {
    const char *at;
    size_t left;
} cursor;

static void *open_obj(void *user, const char *path) {
    return strcmp(path, "level.obj") == 0 ? user : NULL;
}

static int64_t read_obj(void *user, void *file, void *buffer, size_t size) {
    (void)user;
    cursor *in = file;
    if (size > in->left) size = in->left;
    memcpy(buffer, in->at, size);
    in->at += size;
    in->left -= size;
    return (int64_t)size;
}

grue_pack *load_obj(loading *job) {
    char text[1024];
    (void)snprintf(text, sizeof text, "grue: 1\n%s\n",
                   job->content ? job->content : "level: {file: level.obj}");
    cursor file = {job->obj, job->size ? job->size : strlen(job->obj)};
    grue_load_def def;
    grue_load_defaults(&def, sizeof def);
    def.schema = schema();
    def.path = "main.yaml";
    def.text = text;
    def.files = (grue_files){open_obj, read_obj, NULL, &file};
    def.allocator = job->allocator;
    grue_pack *pack;
    grue_diagnostics *diagnostics;
    job->status = grue_pack_load(&def, &pack, &diagnostics);
    *job->said = '\0';
    for (int32_t i = 0; i < grue_diagnostics_count(diagnostics); i++) {
        const char *line = grue_diagnostics_get(diagnostics, i)->text;
        size_t used = strlen(job->said);
        (void)snprintf(job->said + used, sizeof job->said - used, "%.*s\n",
                       (int)strcspn(line, "\n"), line);
    }
    grue_diagnostics_destroy(diagnostics);
    return pack;
}

grue_detour *open_space(const grue_pack *pack) {
    grue_detour_def def;
    grue_detour_defaults(&def, sizeof def);
    def.pack = pack;
    grue_detour *space;
    OK(grue_detour_create(&def, &space));
    return space;
}

grue_answer ask(grue_detour *space, grue_question question) {
    grue_answer answer;
    OK(grue_detour_ask(space, &question, &answer));
    return answer;
}

double gap(grue_vec3 a, grue_vec3 b) {
    return hypot(hypot((double)a.x - b.x, (double)a.y - b.y), (double)a.z - b.z);
}
