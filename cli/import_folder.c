/* The output folder. A record in it lists the files that the import wrote, with their hashes: only
 * those are ever replaced, and one that has been edited since is first moved aside. Every new file
 * is whole on disk before any old one is touched. */
#include "import_folder.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define RECORD ".grue-import"
#define HEADING "# The files that grue import wrote here, and may replace.\n"
#define DRAFT RECORD ".new."
#define MAX_FILES 16
#define CHUNK 4096

typedef struct entry {
    char name[64];
    uint64_t hash;
} entry;

typedef struct record {
    entry entries[MAX_FILES];
    int count;
    bool found;
} record;

static bool complain(char *path, const char *what) {
    cli_error_in(path, "cannot %s: %s", what, strerror(errno));
    return false;
}

static record read_record(const char *folder) {
    record old = {0};
    char *path = cli_format("%s/" RECORD, folder), line[128], *name;
    FILE *stream = fopen(path, "rb");
    free(path);
    if (!stream) return old;
    old.found = fgets(line, sizeof line, stream) && !strncmp(line, HEADING, strlen(HEADING) - 1);
    while (old.found && old.count < MAX_FILES && fgets(line, sizeof line, stream)) {
        entry *next = &old.entries[old.count];
        next->hash = strtoull(line, &name, 16);
        /* A plain name, so that an edited record cannot reach outside the folder. */
        old.count += sscanf(name, " %63[a-z_.]", next->name) == 1 && next->name[0] != '.';
    }
    fclose(stream);
    return old;
}

static const entry *listed(const record *files, const char *name) {
    for (int i = 0; i < files->count; i++)
        if (!strcmp(files->entries[i].name, name)) return &files->entries[i];
    return NULL;
}

bool cli_import_may_write(const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing) {
        if (errno == ENOENT && *folder) return true;
        cli_error_in(folder, "cannot write into this: %s", strerror(errno));
        return false;
    }
    bool empty = true;
    for (const struct dirent *item; empty && (item = readdir(listing));)
        empty = !strcmp(item->d_name, ".") || !strcmp(item->d_name, "..") ||
                !strncmp(item->d_name, DRAFT, strlen(DRAFT));
    closedir(listing);
    if (empty || read_record(folder).found) return true;
    cli_error_in(folder, "this folder is not empty and `grue import` did not write it, so it will "
                         "not be overwritten; name a new or empty folder");
    return false;
}

/* ---- Drafts ---- */

static bool make_folders(const char *folder) {
    char *path = cli_format("%s/", folder);
    bool fine = true;
    for (char *slash = strchr(path + 1, '/'); fine && slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        fine = !mkdir(path, 0777) || errno == EEXIST || complain(path, "make the folder");
        *slash = '/';
    }
    free(path);
    return fine;
}

static bool write_draft(const char *folder, const grue_import_file *file) {
    char *path = cli_format("%s/" DRAFT "%s", folder, file->name);
    remove(path);
    FILE *stream = fopen(path, "wbx");
    bool fine = stream && fwrite(file->text, 1, file->length, stream) == file->length &&
                !fflush(stream) && !fsync(fileno(stream));
    if (!fine) cli_error_in(folder, "cannot write %s: %s", file->name, strerror(errno));
    if (stream && fclose(stream) && fine) fine = complain(path, "write the file");
    free(path);
    return fine;
}

/* Puts a draft in its place, or else removes it. */
static bool end_draft(const char *folder, const char *name, bool keep) {
    char *draft = cli_format("%s/" DRAFT "%s", folder, name);
    char *path = cli_format("%s/%s", folder, name);
    keep = keep && (!rename(draft, path) || complain(path, "replace the file"));
    if (!keep) remove(draft);
    free(draft);
    free(path);
    return keep;
}

static uint64_t hash_text(const char *text, size_t length) {
    uint64_t hash = 0;
    for (size_t at = 0; at < length; at += CHUNK)
        hash = grue_hash_bytes(hash, text + at, length - at < CHUNK ? length - at : CHUNK);
    return hash;
}

static bool draft_record(const char *folder, const record *files) {
    char *text;
    size_t length;
    FILE *stream = cli_text_begin(&text, &length);
    fputs(HEADING, stream);
    for (int i = 0; i < files->count; i++)
        fprintf(stream, "%016" PRIx64 " %s\n", files->entries[i].hash, files->entries[i].name);
    cli_text_end(stream);
    bool fine = write_draft(folder, &(grue_import_file){RECORD, text, length});
    free(text);
    return fine;
}

/* ---- The old files ---- */

static bool is_unchanged(const char *path, uint64_t expected) {
    struct stat status;
    FILE *stream = !lstat(path, &status) && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!stream) return false;
    uint64_t hash = 0;
    char chunk[CHUNK];
    while (!feof(stream) && !ferror(stream)) {
        size_t size = fread(chunk, 1, CHUNK, stream);
        if (size) hash = grue_hash_bytes(hash, chunk, size);
    }
    fclose(stream);
    return hash == expected;
}

static bool exists(const char *path) { return !lstat(path, &(struct stat){0}); }

static bool is_free(const char *folder, const record *old, const char *name) {
    char *path = cli_format("%s/%s", folder, name);
    bool taken = exists(path) && !listed(old, name);
    if (taken)
        cli_error_in(path, "`grue import` did not write this file, so it will not be overwritten; "
                           "move it away");
    free(path);
    return !taken;
}

static bool keep_if_edited(const char *folder, const entry *file) {
    char *path = cli_format("%s/%s", folder, file->name), *kept = NULL;
    bool fine = true;
    if (exists(path) && !is_unchanged(path, file->hash)) {
        for (int number = 1; !kept || exists(kept); number++) {
            free(kept);
            kept = cli_format("%s.edited-%d", path, number);
        }
        fine = !rename(path, kept) || complain(path, "move the edited file aside");
        char *text = cli_format("%s: warning: it had been edited, and is kept as %s", path, kept);
        const char *message = text + strlen(path) + strlen(": warning: ");
        if (fine)
            cli_report(&(grue_diagnostic){GRUE_SEVERITY_WARNING, "edited", {path}, message, text});
        free(text);
    }
    free(kept);
    free(path);
    return fine;
}

static void remove_stale(const char *folder, const record *old, const record *fresh) {
    for (int i = 0; i < old->count; i++) {
        char *path = cli_format("%s/%s", folder, old->entries[i].name);
        if (!listed(fresh, old->entries[i].name)) unlink(path);
        free(path);
    }
}

bool cli_import_write(const char *folder, const grue_import *import) {
    record old = read_record(folder), fresh = {0};
    bool fine = make_folders(folder);
    for (const grue_import_file *file;
         fine && fresh.count < MAX_FILES && (file = grue_import_file_get(import, fresh.count));) {
        entry *next = &fresh.entries[fresh.count++];
        snprintf(next->name, sizeof next->name, "%s", file->name);
        next->hash = hash_text(file->text, file->length);
        fine = is_free(folder, &old, file->name) && write_draft(folder, file);
    }
    fine = fine && draft_record(folder, &fresh);
    for (int i = 0; fine && i < old.count; i++) fine = keep_if_edited(folder, &old.entries[i]);
    /* The record goes first, so that a folder left half done can be imported over again. */
    fine = end_draft(folder, RECORD, fine);
    for (int i = fresh.count; i-- > 0;) fine = end_draft(folder, fresh.entries[i].name, fine);
    if (fine) remove_stale(folder, &old, &fresh);
    return fine;
}
