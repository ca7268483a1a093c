/* Files that the command writes or reads whole, and the hook through which it watches or edits what
 * a load reads. */
#include "output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_input(const char *path, const grue_pack *pack) {
    struct stat target, input;
    if (!pack || stat(path, &target) != 0 || !S_ISREG(target.st_mode)) return false;
    for (int32_t i = 0; grue_pack_file(pack, i); i++)
        if (stat(grue_pack_file(pack, i), &input) == 0 && input.st_dev == target.st_dev &&
            input.st_ino == target.st_ino)
            return true;
    return false;
}

static bool fail(cli_file *file) {
    cli_error_in(file->path, "cannot write the file: %s", strerror(errno));
    return false;
}

/* Devices, pipes and links are written in place, as renaming would replace the thing itself. */
static FILE *open_stream(cli_file *file) {
    struct stat old;
    bool exists = lstat(file->path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) return fopen(file->path, "wb");
    if (exists && access(file->path, W_OK) != 0) return NULL;
    file->draft = cli_format("%s.%ld.part", file->path, (long)getpid());
    FILE *stream = fopen(file->draft, "wbx");
    if (stream && exists) fchmod(fileno(stream), old.st_mode & 0777);
    return stream;
}

bool cli_file_open(cli_file *file, const char *path, const grue_pack *inputs) {
    *file = (cli_file){.path = path};
    if (!strcmp(path, "-")) {
        cli_claim_output();
        file->stream = stdout;
        return true;
    }
    if (is_input(path, inputs)) {
        cli_error_in(path, "this file is part of the content, so it will not be overwritten");
        return false;
    }
    file->stream = open_stream(file);
    if (file->stream) return true;
    fail(file);
    free(file->draft);
    *file = (cli_file){0};
    return false;
}

static bool flush(cli_file *file) {
    /* After an earlier failure, writing again brings back its cause. */
    if (ferror(file->stream)) fputc('\n', file->stream);
    if (fflush(file->stream) != 0 || ferror(file->stream)) return fail(file);
    if (file->draft && fsync(fileno(file->stream)) != 0) return fail(file);
    return true;
}

bool cli_file_close(cli_file *file, bool keep) {
    if (!file->stream || file->stream == stdout) return true;
    bool whole = flush(file);
    if (fclose(file->stream) != 0 && whole) whole = fail(file);
    if (file->draft && whole && keep && rename(file->draft, file->path) != 0) whole = fail(file);
    if (file->draft && !(whole && keep)) remove(file->draft);
    free(file->draft);
    *file = (cli_file){0};
    return whole;
}

/* Opening a pipe could wait for ever, and reading it would take its bytes from the next reader. */
static FILE *open_regular(const char *path, struct stat *about) {
    return stat(path, about) == 0 && S_ISREG(about->st_mode) ? fopen(path, "rb") : NULL;
}

char *cli_read_file(const char *path, size_t *size) {
    struct stat about;
    FILE *file = open_regular(path, &about);
    if (!file) return NULL;
    char *text = about.st_size > 64 << 20 ? NULL : cli_zeroed((size_t)about.st_size + 1, 1);
    if (text) *size = fread(text, 1, (size_t)about.st_size, file);
    fclose(file);
    return text;
}

bool cli_is_recording(const char *path) {
    char signature[8];
    FILE *file = open_regular(path, &(struct stat){0});
    bool is = file && fread(signature, sizeof signature, 1, file) == 1 &&
              !memcmp(signature, "GRUETAPE", sizeof signature);
    if (file) fclose(file);
    return is;
}

static int64_t read_file(void *user, void *file, void *buffer, size_t size) {
    (void)user;
    size_t count = fread(buffer, 1, size, file);
    return ferror(file) ? -1 : (int64_t)count;
}

static void close_file(void *user, void *file) {
    (void)user;
    fclose(file);
}

grue_files cli_stream_files(void *(*opener)(void *user, const char *path), void *user) {
    return (grue_files){opener, read_file, close_file, user};
}
