/* grue diff: the knock-on effects of a change to the content. */
#include "analysis/estimate.h"
#include "analysis/parting.h"
#include "analysis/trial.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { SEEDS = 20, OLD = 0, NEW = 1 };

typedef struct comparison {
    cli_batch batch;
    json_t *changes;         /* one for each case that differs */
    json_t *acting, *edited; /* sets of creatures */
    int32_t compared;
    bool broken;
} comparison;

/* One case in both versions. */
typedef struct pair {
    comparison *all;
    cli_scenario sides[2];
    json_t **partings; /* by run */
} pair;

static const char *text_of(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static json_t *keys_of(json_t *set) {
    json_t *keys = json_array(), *value = NULL;
    const char *key = NULL;
    json_object_foreach(set, key, value) json_array_append_new(keys, json_string(key));
    return keys;
}

/* ---- One case ---- */

static bool same_node(const grue_node *a, const grue_node *b) {
    if (grue_node_type_of(a) != grue_node_type_of(b) || grue_node_count(a) != grue_node_count(b))
        return false;
    if (grue_node_text(a)) return !strcmp(grue_node_text(a), grue_node_text(b));
    for (int32_t i = 0; i < grue_node_count(a); i++) {
        const char *key = grue_node_text(grue_node_key(a, i));
        if (!same_node(grue_node_item(a, i), key ? grue_node_get(b, key) : grue_node_item(b, i)))
            return false;
    }
    return true;
}

static void note_edits(const pair *p) {
    const grue_node *old = grue_node_get(grue_pack_root(p->sides[OLD].pack), "creatures");
    const grue_node *new = grue_node_get(grue_pack_root(p->sides[NEW].pack), "creatures");
    for (int32_t i = 0; i < grue_node_count(old); i++) {
        const char *name = grue_node_text(grue_node_key(old, i));
        if (!same_node(grue_node_item(old, i), grue_node_get(new, name)))
            cli_tally(p->all->edited, name, 1);
    }
}

static void play_pair(void *data, int32_t run, int32_t worker) {
    (void)worker;
    const pair *p = data;
    p->partings[run] = cli_partings(&p->all->batch, p->sides[OLD].pack, p->sides[NEW].pack, run);
}

static double time_of(const json_t *parting) {
    return json_number_value(json_object_get(parting, "time"));
}

/* A player has no mind, so it counts only if it was itself edited. Returns the earliest parting. */
static json_t *gather(const pair *p, json_t *creatures, int32_t *seeds) {
    json_t *first = NULL, *parting = NULL;
    const char *actor = NULL;
    for (int32_t run = 0; run < p->all->batch.seeds; run++) {
        *seeds += json_object_size(p->partings[run]) > 0;
        json_object_foreach(p->partings[run], actor, parting) {
            const char *creature = text_of(parting, "creature");
            if (!json_is_true(json_object_get(parting, "player")) ||
                json_object_get(p->all->edited, creature))
                cli_tally(creatures, creature, 1);
            if (!first || time_of(parting) < time_of(first)) first = parting;
        }
    }
    return first;
}

static json_t *moved_measures(pair *p) {
    cli_batch *batch = &p->all->batch;
    json_t *old = cli_outcomes(batch, &p->sides[OLD], batch->seeds, true);
    json_t *new = old ? cli_outcomes(batch, &p->sides[NEW], batch->seeds, true) : NULL;
    json_t *columns = json_object(), *moved = json_object(), *column = NULL;
    const char *name = NULL;
    p->all->broken |= !new;
    cli_add_columns(columns, new ? old : NULL);
    cli_add_columns(columns, new);
    json_object_foreach(columns, name, column) {
        if (!cli_has_moved(column, old, new)) continue;
        grue_measure_kind kind = cli_column_kind(column);
        cli_estimate before = cli_estimate_of(column, old), after = cli_estimate_of(column, new);
        char from[GRUE_NUMBER_TEXT + 2], to[GRUE_NUMBER_TEXT + 2];
        json_object_set_new(moved, name,
                            json_pack("{so so ss++}", "old", cli_json_estimate(kind, before), "new",
                                      cli_json_estimate(kind, after), "text",
                                      cli_figure(from, kind, before.point.value), " -> ",
                                      cli_figure(to, kind, after.point.value)));
    }
    json_decref(columns);
    json_decref(old);
    json_decref(new);
    return moved;
}

static json_t *add_change(comparison *all, const char *path, const char *case_name,
                          const char *what) {
    json_t *change = json_pack("{so so ss}", "file", cli_json_text(path), "case",
                               cli_json_text(case_name), "change", what);
    json_array_append_new(all->changes, change);
    return change;
}

static void compare_pair(pair *p) {
    comparison *all = p->all;
    json_t *creatures = json_object();
    int32_t seeds = 0;
    bool played = true;
    note_edits(p);
    cli_batch_run(&all->batch, play_pair, p, all->batch.seeds);
    for (int32_t run = 0; run < all->batch.seeds; run++) played &= p->partings[run] != NULL;
    if (!played)
        all->broken = cli_error_in(p->sides[NEW].path, "a run could not be played to its end");
    json_t *first = gather(p, creatures, &seeds);
    if (first)
        json_object_update_new(
            add_change(all, p->sides[NEW].path, p->sides[NEW].case_name, "differs"),
            json_pack("{si so sO so}", "differing_seeds", seeds, "creatures", keys_of(creatures),
                      "first", first, "measures", moved_measures(p)));
    json_object_update(all->acting, creatures);
    json_decref(creatures);
    all->compared++;
}

static void compare_case(comparison *all, const char *old, const char *new, const char *name) {
    pair p = {all, .partings = cli_zeroed((size_t)all->batch.seeds, sizeof(json_t *))};
    if (cli_scenario_load(&p.sides[OLD], &all->batch.setup, old, name) &&
        cli_scenario_load(&p.sides[NEW], &all->batch.setup, new, name))
        compare_pair(&p);
    else
        all->broken = true;
    for (int32_t run = 0; run < all->batch.seeds; run++) json_decref(p.partings[run]);
    free(p.partings);
    cli_scenario_free(&p.sides[OLD]);
    cli_scenario_free(&p.sides[NEW]);
}

/* ---- Files and folders ---- */

static bool holds(const json_t *list, const json_t *item) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_equal(json_array_get(list, i), item)) return true;
    return false;
}

static void compare_files(comparison *all, const char *old, const char *new) {
    json_t *before = cli_batch_cases(&all->batch, old);
    json_t *after = before ? cli_batch_cases(&all->batch, new) : NULL;
    all->broken |= !after;
    for (size_t i = 0; after && i < json_array_size(before); i++) {
        const json_t *name = json_array_get(before, i);
        if (holds(after, name))
            compare_case(all, old, new, json_string_value(name));
        else
            add_change(all, old, json_string_value(name), "removed");
    }
    for (size_t i = 0; i < json_array_size(after); i++)
        if (!holds(before, json_array_get(after, i)))
            add_change(all, new, json_string_value(json_array_get(after, i)), "added");
    json_decref(before);
    json_decref(after);
}

static bool is_folder(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

/* Adds the YAML files beneath root/inner to a set, by their paths from the root. */
static void list_files(json_t *files, const char *root, const char *inner) {
    char *folder = cli_format("%s/%s", root, inner);
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0) cli_error_in(folder, "cannot read the folder");
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name, *ending = strrchr(name, '.');
        char *path = cli_format("%s%s", folder, name);
        struct stat facts;
        bool nested = lstat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
        char *relative = cli_format("%s%s%s", inner, name, nested ? "/" : "");
        if (*name != '.' && nested) list_files(files, root, relative);
        if (*name != '.' && !nested && ending &&
            (!strcmp(ending, ".yaml") || !strcmp(ending, ".yml")))
            json_object_set_new_nocheck(files, relative, json_true());
        free(path);
        free(relative);
        free(entries[i]);
    }
    free(entries);
    free(folder);
}

static void add_real_path(json_t *set, const char *path) {
    char *real = realpath(path, NULL);
    if (real) json_object_set_new_nocheck(set, real, json_true());
    free(real);
}

/* A file that does not load by itself but that another includes is no scenario. */
static json_t *list_scenarios(const comparison *all, const char *root) {
    json_t *files = json_object(), *included = json_object(), *loads = NULL;
    const char *name = NULL;
    void *next = NULL;
    list_files(files, root, "");
    json_object_foreach(files, name, loads) {
        char *path = cli_format("%s/%s", root, name);
        grue_load_def def = cli_setup_load_def(&all->batch.setup, path, NULL);
        grue_pack *pack = NULL;
        json_object_set_new_nocheck(files, name, json_boolean(!grue_pack_load(&def, &pack, NULL)));
        for (int32_t i = 0; pack && grue_pack_file(pack, i); i++)
            add_real_path(included, grue_pack_file(pack, i));
        if (pack) grue_pack_destroy(pack);
        free(path);
    }
    json_object_foreach_safe(files, next, name, loads) {
        char *path = cli_format("%s/%s", root, name), *real = realpath(path, NULL);
        if (json_is_false(loads) && real && json_object_get(included, real))
            json_object_del(files, name);
        free(path);
        free(real);
    }
    json_decref(included);
    return files;
}

static void compare_folders(comparison *all, const char *const roots[2]) {
    json_t *files[2] = {list_scenarios(all, roots[OLD]), list_scenarios(all, roots[NEW])},
           *value = NULL;
    const char *name = NULL;
    for (int side = OLD; side <= NEW; side++) {
        json_object_foreach(files[side], name, value) {
            char *paths[2] = {cli_format("%s/%s", roots[OLD], name),
                              cli_format("%s/%s", roots[NEW], name)};
            if (!json_object_get(files[!side], name))
                add_change(all, paths[side], NULL, side == OLD ? "removed" : "added");
            else if (side == OLD)
                compare_files(all, paths[OLD], paths[NEW]);
            free(paths[OLD]);
            free(paths[NEW]);
        }
    }
    if (json_object_size(files[OLD]) + json_object_size(files[NEW]) == 0)
        cli_error("there is no .yaml file in either folder");
    json_decref(files[OLD]);
    json_decref(files[NEW]);
}

/* ---- The report ---- */

static void print_names(const char *title, const json_t *names) {
    if (json_array_size(names) == 0) return;
    for (size_t i = 0; i < json_array_size(names); i++)
        cli_print(stdout, CLI_PLAIN, "%s%s", i ? ", " : title,
                  json_string_value(json_array_get(names, i)));
    putchar('\n');
}

static void print_change(const comparison *all, const json_t *change) {
    const json_t *first = json_object_get(change, "first");
    const char *name = text_of(change, "case");
    json_t *measure = NULL;
    cli_print(stdout, CLI_BOLD, "%s%s%s", text_of(change, "file"), name ? " " : "",
              name ? name : "");
    printf(": %s", text_of(change, "change"));
    if (first)
        printf(" with %d of %d seeds",
               (int)json_integer_value(json_object_get(change, "differing_seeds")),
               all->batch.seeds);
    putchar('\n');
    if (!first) return;
    print_names("  in: ", json_object_get(change, "creatures"));
    cli_line(stdout, "  first at %gs, with seed %s", time_of(first) / 1000, text_of(first, "seed"));
    cli_line(stdout, "    old: %s", text_of(first, "old"));
    cli_line(stdout, "    new: %s", text_of(first, "new"));
    json_object_foreach(json_object_get(change, "measures"), name, measure) {
        cli_line(stdout, "  %s: %s", name, text_of(measure, "text"));
    }
}

static void report(const comparison *all, bool json) {
    json_t *acting = keys_of(all->acting), *edited = keys_of(all->edited);
    size_t changes = json_array_size(all->changes);
    if (json) {
        cli_print_json(json_pack("{sb si si sO sO sO}", "different", changes > 0, "compared",
                                 all->compared, "seeds", all->batch.seeds, "creatures", acting,
                                 "edited", edited, "cases", all->changes));
    } else {
        for (size_t i = 0; i < changes; i++) print_change(all, json_array_get(all->changes, i));
        print_names("Creatures that act differently: ", acting);
        print_names("Creatures whose definition changed: ", edited);
        if (changes == 0)
            printf("No difference in %d case%s, with %d seed%s.\n", all->compared,
                   cli_plural(all->compared), all->batch.seeds, cli_plural(all->batch.seeds));
    }
    json_decref(acting);
    json_decref(edited);
}

static int run(const cli_args *args) {
    const char *old = args->operands[OLD], *new = args->operands[NEW];
    if (is_folder(old) != is_folder(new))
        return cli_error_in(is_folder(old) ? new : old, "this is not a folder, as the other is");
    comparison all = {.changes = json_array(), .acting = json_object(), .edited = json_object()};
    all.broken = !cli_batch_open(&all.batch, args, SEEDS);
    if (!all.broken && is_folder(old)) compare_folders(&all, args->operands);
    if (!all.broken && !is_folder(old)) compare_files(&all, old, new);
    all.broken |= cli_error_count() > 0;
    bool different = json_array_size(all.changes) > 0;
    if (!all.broken || different) report(&all, args->json);
    json_decref(all.changes);
    json_decref(all.acting);
    json_decref(all.edited);
    cli_batch_close(&all.batch);
    return all.broken ? CLI_BAD_INPUT : different ? CLI_DIFFERENT : CLI_FINE;
}

const cli_verb cli_verb_diff = {
    .name = "diff",
    .usage = "OLD NEW",
    .summary = "Play two versions of the content and report what changed.",
    .min_operands = 2,
    .max_operands = 2,
    .options = {cli_content_options, cli_batch_options},
    .run = run,
};
