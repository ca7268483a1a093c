#include "keeping.h"

#include "grue/replay.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK = 1 << 16 };

/* What does not start as one of ours is not read to its end, which a device may not have. */
static bool read_all(FILE *stream, grue_buffer *bytes) {
    while (!feof(stream) && !ferror(stream) && bytes->size <= GRUE_MAX_SAVE) {
        if (bytes->size >= 4 && memcmp(bytes->data, "GRUE", 4) != 0) break;
        if (bytes->size + CHUNK > bytes->capacity) {
            bytes->capacity = bytes->size + bytes->size / 2 + CHUNK;
            bytes->data = cli_resize(bytes->data, bytes->capacity);
        }
        bytes->size += fread(bytes->data + bytes->size, 1, CHUNK, stream);
    }
    return !ferror(stream);
}

bool cli_read_save(const char *path, grue_buffer *bytes) {
    FILE *stream = strcmp(path, "-") ? fopen(path, "rb") : stdin;
    bool whole = stream && read_all(stream, bytes);
    if (!whole) cli_error_in(path, "cannot read the save: %s", strerror(errno));
    if (stream && stream != stdin) fclose(stream);
    return whole;
}

static void warn(const char *path, const char *code, const char *message) {
    char *text = cli_format("%s: warning: %s", path, message);
    cli_report(&(grue_diagnostic){GRUE_SEVERITY_WARNING, code, {path}, message, text});
    free(text);
}

static void report_notes(const char *path, const grue_notes *notes) {
    for (int32_t i = 0; i < grue_notes_count(notes); i++)
        warn(path, grue_notes_get(notes, i)->code, grue_notes_get(notes, i)->message);
}

static const char *refusal(grue_status status, const grue_notes *notes, const grue_buffer *save) {
    if (notes) return grue_notes_get(notes, 0)->message;
    if (status != GRUE_ERROR_DATA) return grue_status_text(status);
    grue_save_info info = {0};
    grue_save_inspect(save->data, save->size, &info, sizeof info);
    return info.chunk_size ? "its bodies and script are damaged, or are another game's"
                           : "it holds minds but no bodies, so a game made it and not `grue run`";
}

bool cli_scenario_resume(cli_scenario *scenario, const char *path, const grue_buffer *save) {
    grue_notes *notes = NULL;
    grue_status status = grue_arena_load(scenario->arena, save->data, save->size, &notes);
    if (status == GRUE_OK)
        report_notes(path, notes);
    else
        cli_error_in(path, "cannot load it: %s", refusal(status, notes, save));
    grue_notes_destroy(notes);
    return status == GRUE_OK;
}

/* The name of the case is one more table after the arena's, which the arena skips. */
static grue_rows case_table(void) {
    static const grue_column letter = {"letter", 0, GRUE_COLUMN_U8};
    return (grue_rows){"case", &letter, 1, 1};
}

char *cli_saved_case(const cli_setup *setup, const char *content, const char *path,
                     const grue_buffer *save) {
    grue_save_info info = {0};
    grue_load_def def = cli_setup_load_def(setup, content, NULL);
    def.set_count = 0;
    grue_pack *pack = NULL;
    if (grue_save_inspect(save->data, save->size, &info, sizeof info) ||
        grue_pack_load(&def, &pack, NULL))
        return NULL;
    grue_rows table = case_table();
    char *name = NULL;
    if (!grue_rows_read(pack, info.chunk, info.chunk_size, NULL, &table, 1) && table.count > 0)
        name = cli_format("%.*s", (int)table.count, (const char *)table.items);
    grue_resize(NULL, table.items, 0);
    if (name && grue_pack_find(pack, "cases", name) == GRUE_NONE) {
        warn(path, "case-gone", "the case that it was saved in is gone, so it goes on without one");
        free(name);
        name = NULL;
    }
    grue_pack_destroy(pack);
    return name;
}

static grue_status add_case(const cli_scenario *scenario, grue_buffer *save) {
    grue_rows table = case_table();
    char *name = cli_format("%s", scenario->case_name);
    table.items = name;
    table.count = (int32_t)strlen(name);
    grue_buffer rows = {0};
    grue_save_info info = {0};
    grue_status status = grue_rows_write(scenario->pack, &table, 1, &rows);
    if (!status) status = grue_save_inspect(save->data, save->size, &info, sizeof info);
    if (!status) {
        size_t size = info.chunk_size + rows.size;
        uint8_t *chunk = cli_resize(NULL, size);
        memcpy(chunk, info.chunk, info.chunk_size);
        memcpy(chunk + info.chunk_size, rows.data, rows.size);
        status = grue_world_save(grue_arena_world(scenario->arena), chunk, size, save);
        free(chunk);
    }
    grue_buffer_free(&rows);
    free(name);
    return status;
}

bool cli_scenario_save(const cli_scenario *scenario, cli_file *file) {
    grue_buffer save = {0};
    grue_status status = grue_arena_save(scenario->arena, &save);
    if (!status && scenario->case_name) status = add_case(scenario, &save);
    if (status)
        cli_error_in(file->path, "cannot save: %s", grue_status_text(status));
    else
        fwrite(save.data, 1, save.size, file->stream); /* closing it reports a failure */
    grue_buffer_free(&save);
    return status == GRUE_OK;
}

static bool write_through(void *stream, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, stream) == size && fflush(stream) == 0;
}

bool cli_recording_begin(cli_file *file, const char *path, const cli_scenario *scenario) {
    if (!cli_file_open(file, path, scenario->pack)) return false;
    grue_recording_def def;
    grue_recording_defaults(&def, sizeof def);
    def.write = write_through;
    def.user = file->stream;
    grue_status status = grue_world_begin_recording(grue_arena_world(scenario->arena), &def);
    if (status == GRUE_OK && (!file->draft || rename(file->draft, path) == 0)) {
        free(file->draft);
        file->draft = NULL;
        return true;
    }
    cli_error_in(path, "cannot record: %s",
                 status == GRUE_OK || status == GRUE_ERROR_FILE ? strerror(errno)
                                                                : grue_status_text(status));
    grue_world_end_recording(grue_arena_world(scenario->arena));
    clearerr(file->stream);
    cli_file_close(file, false);
    *file = (cli_file){0};
    return false;
}

bool cli_recording_end(cli_file *file, const cli_scenario *scenario) {
    if (!file->stream) return true;
    grue_status status = grue_world_end_recording(grue_arena_world(scenario->arena));
    if (status && !ferror(file->stream))
        cli_error_in(file->path, "the recording stopped early: %s", grue_status_text(status));
    return cli_file_close(file, true) && status == GRUE_OK;
}
