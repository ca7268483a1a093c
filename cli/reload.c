#include "reload.h"

#include "clock.h"
#include "grue/arena_save.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define POLL_SECONDS 0.03
enum { MOST_LINES = 3 };

typedef struct watched {
    char *path;
    uint64_t stamp;
} watched;

struct cli_reloader {
    const cli_setup *setup;
    cli_scenario *scenario;
    watched *files;
    int32_t count;
    double polled;
    bool changed;
};

static uint64_t stamp_of(const char *path) {
    struct stat file;
    if (stat(path, &file) != 0) return 0;
#ifdef __APPLE__
    struct timespec written = file.st_mtimespec, touched = file.st_ctimespec;
#else
    struct timespec written = file.st_mtim, touched = file.st_ctim;
#endif
    int64_t facts[] = {(int64_t)file.st_ino, file.st_size,   written.tv_sec,
                       written.tv_nsec,      touched.tv_sec, touched.tv_nsec};
    return grue_hash_bytes(0, facts, sizeof facts);
}

static void watch_file(cli_reloader *r, const char *path) {
    for (int32_t i = 0; i < r->count; i++)
        if (!strcmp(r->files[i].path, path)) return;
    r->files = cli_resize(r->files, (size_t)(r->count + 1) * sizeof *r->files);
    r->files[r->count++] = (watched){cli_format("%s", path), stamp_of(path)};
}

cli_reloader *cli_reloader_create(const cli_setup *setup, cli_scenario *scenario) {
    cli_reloader *r = cli_zeroed(1, sizeof *r);
    r->setup = setup;
    r->scenario = scenario;
    for (int32_t i = 0; grue_pack_file(scenario->pack, i); i++)
        watch_file(r, grue_pack_file(scenario->pack, i));
    return r;
}

void cli_reloader_destroy(cli_reloader *r) {
    for (int32_t i = 0; i < r->count; i++) free(r->files[i].path);
    free(r->files);
    free(r);
}

/* Every file that a load asks for is watched, even one that is missing or broken. */
static void *open_file(void *user, const char *path) {
    watch_file(user, path);
    return fopen(path, "rb");
}

static void say(cli_reload_news *news, void *user, char *line) {
    news(user, line);
    free(line);
}

static grue_pack *load(cli_reloader *r, cli_reload_news *news, void *user) {
    grue_load_def def = cli_setup_load_def(r->setup, r->scenario->path, r->scenario->case_name);
    def.files = cli_stream_files(open_file, r);
    grue_pack *pack = NULL;
    grue_diagnostics *diagnostics = NULL;
    if (grue_pack_load(&def, &pack, &diagnostics) != GRUE_OK)
        news(user, "not reloaded, so the old content goes on:");
    for (int32_t i = 0, told = 0; i < grue_diagnostics_count(diagnostics); i++) {
        const grue_diagnostic *found = grue_diagnostics_get(diagnostics, i);
        if (found->severity == GRUE_SEVERITY_ERROR && told++ < MOST_LINES)
            say(news, user, cli_format("%.*s", (int)strcspn(found->text, "\n"), found->text));
    }
    grue_diagnostics_destroy(diagnostics);
    return pack;
}

static void reload(cli_reloader *r, cli_reload_news *news, void *user) {
    grue_pack *pack = load(r, news, user);
    if (!pack) return;
    grue_notes *notes = NULL;
    grue_status status = grue_arena_reload(r->scenario->arena, pack, &notes);
    if (status)
        say(news, user, cli_format("not reloaded: %s", grue_status_text(status)));
    else
        say(news, user, cli_format("reloaded %s", r->scenario->path));
    int32_t count = grue_notes_count(notes);
    for (int32_t i = 0; i < count && i < MOST_LINES; i++)
        news(user, grue_notes_get(notes, i)->message);
    if (count > MOST_LINES) say(news, user, cli_format("and %d more", (int)count - MOST_LINES));
    grue_notes_destroy(notes);
    grue_pack_destroy(status ? pack : r->scenario->pack);
    if (!status) r->scenario->pack = pack;
}

/* It waits for a poll in which nothing changed, so as not to read a file that is half written. */
void cli_reloader_poll(cli_reloader *r, cli_reload_news *news, void *user) {
    if (cli_clock() - r->polled < POLL_SECONDS) return;
    r->polled = cli_clock();
    bool changing = false;
    for (int32_t i = 0; i < r->count; i++) {
        uint64_t stamp = stamp_of(r->files[i].path);
        changing |= stamp != r->files[i].stamp;
        r->files[i].stamp = stamp;
    }
    bool due = r->changed && !changing;
    r->changed = changing;
    if (due) reload(r, news, user);
}
