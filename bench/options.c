#include "options.h"

#include "../cli/pool.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define DATA "../shared/data"

enum { MOST_ACTORS = 900000, MOST_TICKS = 1000000 }; /* players come on top of the actors */

typedef struct option {
    const char *name;
    bool *flag;
    const char **text;
    int32_t *count, most;
    bool narrows; /* it is for --world */
} option;

void bench_print_help(void) {
    printf("usage: grue_bench [--small] [--json FILE] [--data FOLDER] [SUITE]\n"
           "       grue_bench --world guards|monsters|hunters [--json FILE] [--data FOLDER] ...\n\n"
           "  --small          a short run, which only shows that the benchmark works\n"
           "  --json FILE      write the results there too; with -, the table goes to stderr\n"
           "  --data FOLDER    of real maps and monster tables (" DATA ")\n\n"
           "With --world:\n"
           "  --actors N       10000 unless given\n"
           "  --threads N      run it on so many as well\n"
           "  --detail         turn level of detail on\n"
           "  --settle TICKS   to play before timing, and to count who is busy in\n"
           "  --ticks TICKS    to time\n"
           "  --write FOLDER   write its content there for `grue run`, and time nothing\n");
}

static bool take_value(const option *wanted, const char *value) {
    if (!value || !*value) return bench_refuse("%s needs a value", wanted->name);
    if (wanted->text) return (*wanted->text = value) != NULL;
    char *end = NULL;
    long count = strtol(value, &end, 10);
    if (*end || count < 1 || count > wanted->most)
        return bench_refuse("%s is a whole number from 1 to %d, not `%s`", wanted->name,
                            (int)wanted->most, value);
    *wanted->count = (int32_t)count;
    return true;
}

/* Takes one option and its value, which may follow `=`. Null if it is refused. */
static const option *take_option(const option *found, char ***words) {
    const char *word = **words;
    size_t length = strcspn(word, "=");
    while (found->name && (strncmp(found->name, word, length) != 0 || found->name[length])) found++;
    bool taken = true;
    if (!found->name)
        taken = bench_refuse("there is no option `%s`; see --help", word);
    else if (!found->flag)
        taken = take_value(found, word[length] ? word + length + 1 : *++*words);
    else if (word[length])
        taken = bench_refuse("%s takes no value", found->name);
    else
        *found->flag = true;
    return taken ? found : NULL;
}

static bool is_folder(const char *path) {
    struct stat found;
    return stat(path, &found) == 0 && S_ISDIR(found.st_mode);
}

/* Without the data a whole run skips some suites, but what was asked for by name cannot be had. */
static bool find_data(bench *self) {
    const char *path = self->data ? self->data : DATA;
    if (!is_folder(path) && (self->data || self->one.world))
        return bench_refuse("there is no folder `%s`; --data names that of the real maps and "
                            "monster tables",
                            path);
    self->data = is_folder(path) ? path : NULL;
    return true;
}

static bool agree(const bench *self, bench_options *options, const char *narrowing) {
    if (!self->one.world) return !narrowing || bench_refuse("%s needs --world", narrowing);
    if (!bench_has_world(self->one.world))
        return bench_refuse("--world is guards, monsters or hunters, not `%s`", self->one.world);
    if (self->small) return bench_refuse("--small does not go with --world; give --ticks");
    const bench_choice *one = &self->one;
    if (one->folder && (one->threads || one->ticks || one->settling || options->json))
        return bench_refuse(
            "--write times nothing, so --threads, --ticks, --settle and --json do not go with it");
    if (options->suite && strcmp(options->suite, "worlds") != 0)
        return bench_refuse("--world runs the suite `worlds`, not `%s`", options->suite);
    options->suite = "worlds";
    return true;
}

bool bench_read_options(bench *self, bench_options *options, char **words) {
    bench_choice *one = &self->one;
    const option all[] = {{"--help", &options->help},
                          {"-h", &options->help},
                          {"--small", &self->small},
                          {"--json", .text = &options->json},
                          {"--data", .text = &self->data},
                          {"--world", .text = &one->world},
                          {"--detail", &one->detail, .narrows = true},
                          {"--write", .text = &one->folder, .narrows = true},
                          {"--actors", .count = &one->actors, MOST_ACTORS, true},
                          {"--threads", .count = &one->threads, CLI_MAX_THREADS, true},
                          {"--settle", .count = &one->settling, MOST_TICKS, true},
                          {"--ticks", .count = &one->ticks, MOST_TICKS, true},
                          {0}};
    const char *narrowing = NULL;
    for (; *words; words++) {
        if (**words != '-') {
            if (options->suite) return bench_refuse("give one suite, not `%s` as well", *words);
            options->suite = *words;
            continue;
        }
        const option *taken = take_option(all, &words);
        if (!taken) return false;
        if (taken->narrows) narrowing = taken->name;
    }
    return options->help || (agree(self, options, narrowing) && find_data(self));
}
