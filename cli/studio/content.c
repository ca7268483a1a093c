/* Loading the project's files, and noticing that they have changed. */
#include "studio/session.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

/* ---- Loading ---- */

typedef struct reader {
    const studio_draft *draft;
    json_t *stamps; /* gets each file that the load asks for, even one that is missing */
} reader;

static json_t *stamp_of(const char *path) {
    size_t size = 0;
    char *text = cli_read_file(path, &size);
    json_t *stamp = text ? cli_json_hash(grue_hash_bytes(0, text, size)) : json_null();
    free(text);
    return stamp;
}

static void *open_file(void *user, const char *path) {
    const reader *self = user;
    if (self->draft && !strcmp(self->draft->file, path))
        return fmemopen((void *)self->draft->text, strlen(self->draft->text), "rb");
    if (!json_object_get(self->stamps, path))
        json_object_set_new_nocheck(self->stamps, path, stamp_of(path));
    return fopen(path, "rb");
}

static void list_problems(const grue_diagnostics *diagnostics, json_t *problems) {
    for (int32_t i = 0; problems && i < grue_diagnostics_count(diagnostics); i++) {
        const grue_diagnostic *found = grue_diagnostics_get(diagnostics, i);
        if (found->severity == GRUE_SEVERITY_ERROR)
            json_array_append_new(problems, json_pack("{so so}", "text", cli_json_text(found->text),
                                                      "message", cli_json_text(found->message)));
    }
}

const char **studio_sets(const cli_setup *setup, const json_t *tunings, int32_t *count) {
    const char **sets =
        cli_zeroed((size_t)setup->set_count + json_array_size(tunings) + 1, sizeof *sets);
    for (*count = 0; *count < setup->set_count; ++*count) sets[*count] = setup->sets[*count];
    for (size_t i = 0; i < json_array_size(tunings); i++)
        sets[(*count)++] = studio_text(json_array_get(tunings, i), "set");
    return sets;
}

grue_pack *studio_load(const studio *self, const char *case_name, const json_t *tunings,
                       const studio_draft *draft, json_t *problems) {
    grue_load_def def = cli_setup_load_def(self->setup, self->scenario.path, case_name);
    const char **sets = studio_sets(self->setup, tunings, &def.set_count);
    def.sets = sets;
    def.files = cli_stream_files(open_file, &(reader){draft, self->stamps});
    grue_pack *pack = NULL;
    grue_diagnostics *diagnostics = NULL;
    (void)grue_pack_load(&def, &pack, &diagnostics);
    list_problems(diagnostics, problems);
    grue_diagnostics_destroy(diagnostics);
    free(sets);
    return pack;
}

void studio_send_status(studio *self) {
    studio_server_send(self->server, "status",
                       json_pack("{sO sO sb}", "problems", self->problems, "unsaved", self->tunings,
                                 "can_undo", json_array_size(self->undo) > 0));
}

void studio_reload(studio *self) {
    json_array_clear(self->problems);
    grue_pack *pack = studio_load(self, self->case_name, self->tunings, NULL, self->problems);
    if (pack && studio_adopt(self, pack)) studio_send_stage(self);
    studio_send_status(self);
}

/* ---- Watching ---- */

void studio_stamp_files(studio *self) {
    const char *path = NULL;
    for (int32_t i = 0; (path = grue_pack_file(self->scenario.pack, i)); i++)
        json_object_set_new_nocheck(self->stamps, path, stamp_of(path));
}

/* File times are too coarse to tell two quick saves apart, so a file's bytes decide. A large one
 * is only read for a while after it was touched. */
static bool is_surely_unchanged(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && about.st_size > 1 << 18 && time(NULL) - about.st_ctime > 10;
}

bool studio_files_changed(studio *self) {
    bool changed = false;
    for (void *at = json_object_iter(self->stamps); at;
         at = json_object_iter_next(self->stamps, at)) {
        if (is_surely_unchanged(json_object_iter_key(at))) continue;
        json_t *stamp = stamp_of(json_object_iter_key(at));
        changed |= !json_equal(stamp, json_object_iter_value(at));
        json_object_iter_set_new(self->stamps, at, stamp);
    }
    /* An editor that writes in place leaves half a file for a moment, so wait for a quiet look. */
    bool settled = self->files_changing && !changed;
    self->files_changing = changed;
    return settled;
}
