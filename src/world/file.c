/* Replacing a file so that it is always whole: the old one, or the new. */
#ifndef _WIN32
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): it asks for fsync */
#endif

#include "world/file.h"

#include "grue/save.h"

#include <errno.h>

enum { LONGEST_PATH = 4096 };

#ifdef _WIN32
#include <io.h>
#include <windows.h>

static const wchar_t *widen(const char *path, wchar_t wide[LONGEST_PATH]) {
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, LONGEST_PATH) ? wide : L"";
}

FILE *gr_create_file(const char *path) {
    wchar_t wide[LONGEST_PATH];
    return _wfopen(widen(path, wide), L"wb");
}

static void discard(const char *path) {
    wchar_t wide[LONGEST_PATH];
    (void)_wremove(widen(path, wide));
}

static bool reach_disk(FILE *file) { return _commit(_fileno(file)) == 0; }

static bool move_over(const char *from, const char *to) {
    wchar_t wide_from[LONGEST_PATH], wide_to[LONGEST_PATH];
    errno = EACCES;
    return MoveFileExW(widen(from, wide_from), widen(to, wide_to),
                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}
#else
#include <unistd.h>

FILE *gr_create_file(const char *path) { return fopen(path, "wb"); }
static void discard(const char *path) { (void)remove(path); }
static bool reach_disk(FILE *file) { return fsync(fileno(file)) == 0; }
static bool move_over(const char *from, const char *to) { return rename(from, to) == 0; }
#endif

grue_status grue_file_replace(const char *path, const void *data, size_t size) {
    char draft[LONGEST_PATH];
    if (!path || !*path || (!data && size)) return GRUE_ERROR_ARGUMENT;
    if (snprintf(draft, sizeof draft, "%s.part", path) >= LONGEST_PATH) return GRUE_ERROR_LIMIT;
    FILE *file = gr_create_file(draft);
    if (!file) return GRUE_ERROR_FILE;
    bool whole =
        (!size || fwrite(data, 1, size, file) == size) && fflush(file) == 0 && reach_disk(file);
    int cause = errno;
    bool closed = fclose(file) == 0;
    if (whole && closed && move_over(draft, path)) return GRUE_OK;
    if (whole) cause = errno;
    discard(draft);
    errno = cause;
    return GRUE_ERROR_FILE;
}
