/* Replacing a project's file without ever losing another editor's work. */
#include "studio/session.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool holds(const char *file, const char *text) {
    size_t size = 0;
    char *now = cli_read_file(file, &size);
    bool same = now && size == strlen(text) && !memcmp(now, text, size);
    free(now);
    return same;
}

/* Makes a file from a pattern for mkstemp, with the owner and permissions of another. */
static bool write_draft(char *pattern, const char *text, const struct stat *like) {
    int descriptor = mkstemp(pattern);
    if (descriptor < 0) return false;
    FILE *file = fdopen(descriptor, "wb");
    /* Only the group may be ours to give, or neither, which is no reason to stop. */
    bool owned = fchown(descriptor, like->st_uid, like->st_gid) == 0 ||
                 fchown(descriptor, (uid_t)-1, like->st_gid) == 0;
    (void)owned;
    bool whole = file && fchmod(descriptor, like->st_mode & 07777) == 0 && fputs(text, file) >= 0 &&
                 fflush(file) == 0 && fsync(descriptor) == 0;
    int cause = errno;
    (void)(file ? fclose(file) : close(descriptor));
    if (!whole) (void)unlink(pattern);
    errno = cause;
    return whole;
}

/* The last look comes after the slow part, reaching the disk, and right before the rename. */
static const char *replace(const char *real, const char *before, const char *after) {
    struct stat about;
    if (stat(real, &about) != 0) return strerror(errno);
    if (!(about.st_mode & 0222) || access(real, W_OK) != 0) return "it is read-only";
    char *draft = cli_format("%s.XXXXXX", real);
    const char *problem = NULL;
    if (!write_draft(draft, after, &about)) {
        problem = strerror(errno);
    } else {
        if (!holds(real, before))
            problem = "it has been edited since";
        else if (rename(draft, real) != 0)
            problem = strerror(errno);
        if (problem) (void)unlink(draft);
    }
    free(draft);
    return problem;
}

bool studio_replace_file(studio *self, const char *file, const char *before, const char *after) {
    char *real = realpath(file, NULL); /* so that a symbolic link stays one */
    const char *problem = real ? replace(real, before, after) : strerror(errno);
    if (problem) studio_say(self, true, "%s was left alone: %s.", file, problem);
    free(real);
    return !problem;
}
