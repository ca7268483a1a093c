/* Finding a server's spawn lists. */
#include "import_folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

typedef struct visit {
    struct stat folder;
    const struct visit *parent;
} visit;

static bool search(const char *root, const char *folder, const visit *parent, cli_paths *paths);

/* A link may lead back to a folder that is being searched. */
static bool is_within(const visit *at, const struct stat *folder) {
    for (; at; at = at->parent)
        if (at->folder.st_dev == folder->st_dev && at->folder.st_ino == folder->st_ino) return true;
    return false;
}

static bool consider(const char *root, const char *path, const visit *parent, cli_paths *paths) {
    char *whole = cli_format("%s/%s", root, path);
    visit here = {.parent = parent};
    bool exists = stat(whole, &here.folder) == 0;
    bool fine = exists || errno == ENOENT || errno == ENOTDIR;
    if (!fine) cli_error_in(whole, "cannot be read: %s", strerror(errno));
    free(whole);
    if (!exists) return fine;
    if (S_ISDIR(here.folder.st_mode))
        return is_within(parent, &here.folder) || search(root, path, &here, paths);
    const char *ending = strrchr(path, '.');
    if (S_ISREG(here.folder.st_mode) && ending && !strcasecmp(ending, ".txt")) {
        paths->items =
            (char **)cli_resize((void *)paths->items, (size_t)(paths->count + 1) * sizeof(char *));
        paths->items[paths->count++] = cli_format("%s", path);
    }
    return true;
}

static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static int is_shown(const struct dirent *entry) { return entry->d_name[0] != '.'; }

static bool search(const char *root, const char *folder, const visit *parent, cli_paths *paths) {
    char *whole = cli_format("%s/%s", root, folder);
    struct dirent **entries = NULL;
    int count = scandir(whole, &entries, is_shown, by_name);
    bool fine = count >= 0;
    if (!fine) cli_error_in(whole, "cannot read the folder: %s", strerror(errno));
    for (int i = 0; i < count; i++) {
        char *path = cli_format("%s/%s", folder, entries[i]->d_name);
        fine = fine && consider(root, path, parent, paths);
        free(path);
        free(entries[i]);
    }
    free((void *)entries);
    free(whole);
    return fine;
}

bool cli_find_lists(const char *root, const char *folder, cli_paths *paths) {
    return consider(root, folder, NULL, paths);
}

void cli_paths_free(cli_paths *paths) {
    for (int32_t i = 0; i < paths->count; i++) free(paths->items[i]);
    free((void *)paths->items);
    *paths = (cli_paths){0};
}
