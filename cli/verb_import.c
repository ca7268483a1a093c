/* grue import: an rAthena or Hercules server's monsters, as content. */
#include "import_folder.h"
#include "verb.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static const cli_option options[] = {
    {"--mode", "pre-re|re", "the rule set: pre-renewal or renewal"},
    {"--output", "DIR", "the folder to write: new, empty or from an earlier import", "-o"},
    {"--map", "NAME", "add this map's terrain and spawns, to make a scenario"},
    {"--players", "N", "add this many wandering, fighting players to the map"},
    {"--encoding", "NAME",
     "that of lines that are not UTF-8, such as CP949 (default Windows-1252)"},
    {0},
};

static bool refuse(const char *message) {
    cli_error("%s", message);
    return false;
}

static bool read_dialect(const char *word, grue_import_def *def) {
    def->dialect = strcasecmp(word, "hercules") ? GRUE_DIALECT_RATHENA : GRUE_DIALECT_HERCULES;
    if (def->dialect == GRUE_DIALECT_HERCULES || !strcasecmp(word, "rathena")) return true;
    cli_guess guess = {word};
    cli_guess_offer(&guess, "rathena");
    cli_guess_offer(&guess, "hercules");
    cli_unknown(&guess, "server", "it is rathena or hercules");
    return false;
}

static bool read_options(const cli_args *args, grue_import_def *def) {
    const char *mode = cli_value(args, "--mode");
    uint64_t players = 0;
    if (!read_dialect(args->operands[0], def) ||
        !cli_whole(args, "--players", 0, GRUE_IMPORT_MAX_PLAYERS, &players))
        return false;
    if (!mode || (strcmp(mode, "re") != 0 && strcmp(mode, "pre-re") != 0))
        return refuse("import needs --mode pre-re or --mode re");
    if (!cli_value(args, "--output")) return refuse("import needs -o DIR, the folder to write");
    def->root = args->operands[1];
    def->renewal = !strcmp(mode, "re");
    def->map = cli_value(args, "--map");
    def->players = (int32_t)players;
    if (def->map && !*def->map) return refuse("--map needs the name of a map");
    if (players && !def->map) return refuse("--players needs --map, for them to walk on");
    struct stat root;
    bool found = !stat(def->root, &root);
    if (found && S_ISDIR(root.st_mode)) return true;
    cli_error_in(def->root, "expected the server's top folder, which holds db/: %s",
                 strerror(found ? ENOTDIR : errno));
    return false;
}

static int64_t recode(void *converter, const char *line, size_t size, char *out, size_t capacity) {
    char *in = (char *)line;
    size_t room = capacity;
    iconv(converter, NULL, NULL, NULL, NULL);
    if (iconv(converter, &in, &size, &out, &room) == (size_t)-1) return -1;
    return (int64_t)(capacity - room);
}

static bool open_converter(const char *encoding, grue_import_def *def) {
    if (!encoding) return true;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        cli_error("unknown encoding '%s'; `iconv -l` lists them", encoding);
        return false;
    }
    def->recode = recode;
    def->recode_user = converter;
    return true;
}

static bool find_spawn_lists(grue_import_def *def, cli_paths *lists) {
    const char *folder = def->renewal ? "npc/re/mobs" : "npc/pre-re/mobs";
    if (def->map && !cli_find_lists(def->root, folder, lists)) return false;
    def->spawn_lists = (const char *const *)lists->items;
    def->spawn_list_count = lists->count;
    return true;
}

/* Returns how many warnings there are of each code. */
static json_t *report(const grue_import *import) {
    json_t *kinds = json_object();
    const grue_diagnostic *diagnostic;
    for (int32_t i = 0; (diagnostic = grue_import_diagnostic(import, i)); i++) {
        cli_report(diagnostic);
        cli_tally(kinds, diagnostic->code, 1);
    }
    int32_t unshown = import ? grue_import_summary(import)->warnings - GRUE_IMPORT_MAX_WARNINGS : 0;
    if (unshown > 0) cli_tally(kinds, "not-shown", unshown);
    return kinds;
}

static void print_json(const char *folder, const grue_import *import, json_t *kinds) {
    const grue_import_counts *counts = grue_import_summary(import);
    json_t *files = json_array();
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (int32_t i = 0; grue_import_file_get(import, i); i++) {
        char *path = cli_format("%s%s%s", folder, slash, grue_import_file_get(import, i)->name);
        json_array_append_new(files, cli_json_text(path));
        free(path);
    }
    cli_print_json(json_pack("{si si si si s{si si si} so sO}", "creatures", counts->creatures,
                             "skills", counts->skills, "skipped_rows", counts->skipped_rows,
                             "spawned", counts->spawned, "level", "width", counts->width, "height",
                             counts->height, "solid", counts->solid, "files", files,
                             "warning_counts", kinds));
}

static void print_text(const char *folder, const grue_import_counts *counts, json_t *kinds) {
    cli_print(stdout, CLI_PLAIN, "%s/main.yaml: %d creature%s, %d skill row%s", folder,
              counts->creatures, cli_plural(counts->creatures), counts->skills,
              cli_plural(counts->skills));
    if (counts->width)
        printf(", a map of %d x %d cells with %d monster%s", counts->width, counts->height,
               counts->spawned, cli_plural(counts->spawned));
    printf("\n%d row%s skipped, %d warning%s\n", counts->skipped_rows,
           cli_plural(counts->skipped_rows), counts->warnings, cli_plural(counts->warnings));
    const char *code;
    json_t *count;
    json_object_foreach(kinds, code, count) {
        cli_line(stdout, "%7lld %s", (long long)json_integer_value(count), code);
    }
}

static bool convert(const grue_import_def *def, const char *folder, bool json) {
    grue_import *import;
    grue_status status = grue_import_run(def, &import);
    if (!import) cli_error("cannot import: %s", grue_status_text(status));
    json_t *kinds = report(import);
    bool fine = status == GRUE_OK && cli_import_write(folder, import);
    if (fine && json) print_json(folder, import, kinds);
    if (fine && !json) print_text(folder, grue_import_summary(import), kinds);
    json_decref(kinds);
    grue_import_destroy(import);
    return fine;
}

static int run(const cli_args *args) {
    grue_import_def def;
    grue_import_defaults(&def, sizeof def);
    const char *folder = cli_value(args, "--output");
    cli_paths lists = {0};
    bool fine = read_options(args, &def) && cli_import_may_write(folder) &&
                open_converter(cli_value(args, "--encoding"), &def) &&
                find_spawn_lists(&def, &lists) && convert(&def, folder, args->json);
    if (def.recode) iconv_close(def.recode_user);
    cli_paths_free(&lists);
    return fine ? CLI_FINE : CLI_BAD_INPUT;
}

const cli_verb cli_verb_import = {
    .name = "import",
    .usage = "rathena|hercules ROOT --mode pre-re|re [--map NAME] -o DIR",
    .summary = "Turn a Ragnarok Online server's monsters, and a map, into content.",
    .min_operands = 2,
    .max_operands = 2,
    .options = {options},
    .run = run,
};
