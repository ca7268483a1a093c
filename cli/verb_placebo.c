/* grue placebo: finds the numbers that change nothing in what actors do. */
#include "analysis/batch.h"
#include "analysis/conduct.h"
#include "analysis/evidence.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SEEDS = 5, CANDIDATES = 4, EXTREMES = 4 };

/* One unchanged run. */
typedef struct baseline {
    uint64_t *hashes; /* of each tick's conduct */
    size_t count;
    json_t *evidence;
    grue_status status;
} baseline;

typedef struct verdict {
    bool live;
    char tried[EXTREMES * (GRUE_NUMBER_TEXT + 12)]; /* empty if no other value would load */
} verdict;

typedef struct study {
    cli_batch batch;
    json_t *case_names, *evidence;
    cli_scenario base, *cases;
    int32_t case_count;
    cli_inventory inventory;
    baseline *baselines; /* case by case, and then seed by seed */
    verdict *verdicts;
} study;

/* ---- Playing ---- */

static void play_baseline(void *data, int32_t index, int32_t worker) {
    (void)worker;
    const study *s = data;
    baseline *b = &s->baselines[index];
    grue_arena *arena = NULL;
    b->evidence = cli_evidence_new();
    b->status = cli_batch_arena(&s->batch, s->cases[index / s->batch.seeds].pack,
                                index % s->batch.seeds, GRUE_TRACE_DECISIONS, &arena);
    while (!b->status && !grue_arena_ended(arena)) {
        b->status = grue_arena_tick(arena);
        if (b->count % 1024 == 0)
            b->hashes = cli_resize(b->hashes, (b->count + 1024) * sizeof *b->hashes);
        b->hashes[b->count++] = cli_hash_conduct(arena);
        cli_evidence_note(b->evidence, arena);
    }
    if (arena) grue_arena_destroy(arena);
}

static bool departs(const study *s, const grue_pack *pack, int32_t case_index, int32_t run) {
    const baseline *b = &s->baselines[case_index * s->batch.seeds + run];
    grue_arena *arena = NULL;
    bool same = !cli_batch_arena(&s->batch, pack, run, GRUE_TRACE_EVENTS, &arena);
    for (size_t tick = 0; same && tick < b->count; tick++)
        same = !grue_arena_tick(arena) && cli_hash_conduct(arena) == b->hashes[tick];
    same = same && grue_arena_ended(arena);
    if (arena) grue_arena_destroy(arena);
    return !same;
}

/* ---- Extremes ---- */

/* For each extreme, the values to fall back on if the loader refuses one, in the number's own unit.
 * NaN is none. An angle's extremes point the same way, so it is also turned. */
static void list_extremes(const cli_number_use *n, double values[EXTREMES][CANDIDATES]) {
    const grue_field *field = n->place.field;
    bool ranged = field->min != 0 || field->max != 0, share = !strcmp(n->unit, "%");
    bool angle = field->unit == GRUE_UNIT_ANGLE || !strcmp(n->unit, "deg");
    double v = n->value, size = fabs(v),
           far = angle ? 360 : fmax(100 * size, (share ? 10 : 1000) / n->scale);
    double high = ranged ? fmin(field->max / n->scale, far) : far;
    double low = ranged ? fmax(field->min / n->scale, -far) : v <= 0 ? -far : 0;
    const double table[EXTREMES][CANDIDATES] = {
        {fmax(low, 0), v / 1000, 1, v / 2},
        {high, share ? 100 : 10 * size, 2 * size, v + 1},
        {low < 0 ? low : NAN, NAN, NAN, NAN},
        {angle ? v + 90 : NAN, angle ? v - 90 : NAN, NAN, NAN}};
    memcpy(values, table, sizeof table);
}

static grue_pack *load_with(const study *s, const cli_number_use *n, int32_t case_index,
                            const char *text) {
    const cli_scenario *scenario = &s->cases[case_index];
    cli_edit edit = {n->source.file, cli_written_text(s->inventory.written, n->source.file),
                     n->first, n->end, text};
    return cli_load_edited(cli_setup_load_def(&s->batch.setup, scenario->path, scenario->case_name),
                           &edit);
}

/* Returns whether the value loads. */
static bool try_value(const study *s, const cli_number_use *n, double value, verdict *v) {
    char digits[GRUE_NUMBER_TEXT], text[GRUE_NUMBER_TEXT + 8];
    bool loads = false;
    snprintf(text, sizeof text, "%s%s", grue_format_number(digits, value, 6), n->unit);
    for (int32_t i = 0; i < s->case_count && !v->live; i++) {
        grue_pack *pack = cli_number_is_in(n, i) ? load_with(s, n, i, text) : NULL;
        if (!pack) continue;
        loads = true;
        for (int32_t run = 0; run < s->batch.seeds && !v->live; run++)
            v->live = departs(s, pack, i, run);
        grue_pack_destroy(pack);
    }
    size_t used = strlen(v->tried);
    if (loads) snprintf(v->tried + used, sizeof v->tried - used, "%s%s", used ? ", " : "", text);
    return loads;
}

static void try_number(void *data, int32_t index, int32_t worker) {
    (void)worker;
    const study *s = data;
    const cli_number_use *n = &s->inventory.numbers[index];
    verdict *v = &s->verdicts[index];
    double values[EXTREMES][CANDIDATES];
    list_extremes(n, values);
    const char *text = cli_written_text(s->inventory.written, n->source.file);
    const char *dots = strstr(text + n->first, "..");
    bool is_roll = dots && dots < text + n->end;
    for (int i = 0; i < EXTREMES && !v->live; i++)
        for (int j = 0; j < CANDIDATES; j++) {
            if (isnan(values[i][j]) || (j > 0 && values[i][j] == n->value && !is_roll)) continue;
            if ((values[i][j] == n->value && !is_roll && j == 0) ||
                try_value(s, n, values[i][j], v))
                break;
        }
}

/* ---- The study ---- */

static int by_place(const void *first, const void *second) {
    const cli_number_use *a = first, *b = second;
    int files = strcmp(a->source.file, b->source.file);
    return files ? files : (a->first > b->first) - (a->first < b->first);
}

static bool take_stock(study *s, const char *path) {
    const cli_setup *setup = &s->batch.setup;
    s->case_names = cli_batch_cases(&s->batch, path);
    if (!s->case_names || !cli_scenario_load(&s->base, setup, path, setup->case_name)) return false;
    cli_inventory_add(&s->inventory, setup, &s->base, -1);
    s->case_count = (int32_t)json_array_size(s->case_names);
    s->cases = cli_zeroed((size_t)s->case_count, sizeof *s->cases);
    for (int32_t i = 0; i < s->case_count; i++) {
        const char *name = json_string_value(json_array_get(s->case_names, (size_t)i));
        if (!cli_scenario_load(&s->cases[i], setup, path, name)) return false;
        cli_inventory_add(&s->inventory, setup, &s->cases[i], i);
        cli_evidence_lint(s->evidence, cli_setup_load_def(setup, path, name));
    }
    if (s->inventory.numbers)
        qsort(s->inventory.numbers, (size_t)s->inventory.number_count, sizeof *s->inventory.numbers,
              by_place);
    return true;
}

static bool play_all(study *s) {
    if ((int64_t)s->case_count * s->batch.seeds > CLI_MAX_RUNS)
        return !cli_error("the cases times the seeds may be at most %d", CLI_MAX_RUNS);
    int32_t runs = s->case_count * s->batch.seeds;
    grue_status status = GRUE_OK;
    s->baselines = cli_zeroed((size_t)runs, sizeof *s->baselines);
    s->verdicts = cli_zeroed((size_t)s->inventory.number_count, sizeof *s->verdicts);
    cli_batch_run(&s->batch, play_baseline, s, runs);
    for (int32_t i = 0; i < runs; i++) {
        cli_evidence_merge(s->evidence, s->baselines[i].evidence);
        if (!status) status = s->baselines[i].status;
    }
    if (status)
        cli_error_in(s->base.path, "a run stopped: %s", grue_status_text(status));
    else
        cli_batch_run(&s->batch, try_number, s, s->inventory.number_count);
    for (int32_t i = 0; i < runs; i++) free(s->baselines[i].hashes);
    return !status;
}

/* ---- The report ---- */

/* A dead number beside a live one in the same expression is told apart by its position. */
static json_t *name_of(const study *s, int32_t index) {
    const cli_number_use *all = s->inventory.numbers, *n = &all[index];
    bool mixed = false;
    for (int32_t i = index - n->index; i < s->inventory.number_count && all[i].path == n->path; i++)
        mixed |= s->verdicts[i].live != s->verdicts[index].live;
    return mixed ? json_sprintf("%s#%d", n->path, n->index) : json_string(n->path);
}

static json_t *describe_number(const study *s, int32_t index) {
    const cli_number_use *n = &s->inventory.numbers[index];
    const verdict *v = &s->verdicts[index];
    bool untried = !*v->tried && json_object_size(n->cases) > 0;
    char *reason = v->live || untried ? NULL : cli_why_unread(s->evidence, n);
    const char *result = v->live   ? "live"
                         : untried ? "untried"
                         : reason  ? "never-read"
                                   : "never-mattered";
    if (!v->live && !untried && !reason) reason = cli_why_unimportant(s->evidence, n);
    json_t *row = json_pack("{so ss% so si si ss++ ss ss so}", "path", name_of(s, index), "value",
                            cli_written_text(s->inventory.written, n->source.file) + n->first,
                            n->end - n->first, "file", cli_json_text(n->source.file), "line",
                            n->source.line, "column", n->source.column, "field",
                            n->place.type->name, ".", n->place.field->name, "result", result,
                            "tried", v->tried, "reason", cli_json_text(reason));
    free(reason);
    return row;
}

static const char *text_of(const json_t *row, const char *key) {
    return json_string_value(json_object_get(row, key));
}

static json_t *list_unfired(const study *s) {
    json_t *rows = json_array();
    for (int32_t i = 0; i < s->inventory.part_count; i++) {
        const cli_part *part = &s->inventory.parts[i];
        grue_source source = grue_node_source(part->node);
        char *reason = cli_why_unfired(s->evidence, part);
        if (reason)
            json_array_append_new(rows, json_pack("{ss ss so si si so}", "path", part->path, "kind",
                                                  part->noun, "file", cli_json_text(source.file),
                                                  "line", source.line, "column", source.column,
                                                  "reason", cli_json_text(reason)));
        free(reason);
    }
    return rows;
}

/* With a null result, all the rows. */
static void print_group(const char *title, const json_t *rows, const char *result) {
    bool begun = false;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (result && strcmp(text_of(row, "result"), result) != 0) continue;
        if (!begun) cli_print(stdout, CLI_BOLD, "%s", title);
        fputs(begun ? "  " : "\n  ", stdout);
        begun = true;
        cli_print(stdout, CLI_PLAIN, result ? "%s: %s" : "%s (%s)", text_of(row, "path"),
                  text_of(row, result ? "value" : "kind"));
        cli_print(stdout, CLI_DIM, "  %s:%d", text_of(row, "file"),
                  (int)json_integer_value(json_object_get(row, "line")));
        putchar('\n');
        if (text_of(row, "reason"))
            cli_line(stdout, "      %s", text_of(row, "reason"));
        else if (*text_of(row, "tried"))
            cli_line(stdout, "      all goes the same with %s", text_of(row, "tried"));
    }
}

static void report(const study *s, bool json) {
    json_t *numbers = json_array(), *inert = json_array(), *unfired = list_unfired(s);
    int32_t dead = 0;
    for (int32_t i = 0; i < s->inventory.number_count; i++) {
        json_t *row = describe_number(s, i), *path = json_object_get(row, "path");
        bool is_dead = !strncmp(text_of(row, "result"), "never", 5);
        if (is_dead && !json_equal(path, json_array_get(inert, json_array_size(inert) - 1)))
            json_array_append(inert, path);
        dead += is_dead;
        json_array_append_new(numbers, row);
    }
    if (json) {
        cli_print_json(
            json_pack("{sO sO sO}", "inert", inert, "numbers", numbers, "never_fired", unfired));
    } else {
        print_group("Never read", numbers, "never-read");
        print_group("Read, but never mattered", numbers, "never-mattered");
        print_group("Not tried, as no other value loads", numbers, "untried");
        print_group("Never fired", unfired, NULL);
        printf("%d of %d numbers change nothing, in %d case%s with %d seed%s.\n", dead,
               s->inventory.number_count, s->case_count, cli_plural(s->case_count), s->batch.seeds,
               cli_plural(s->batch.seeds));
    }
    json_decref(numbers);
    json_decref(inert);
    json_decref(unfired);
}

static int run(const cli_args *args) {
    study s = {.evidence = cli_evidence_new()};
    bool fine =
        cli_batch_open(&s.batch, args, SEEDS) && take_stock(&s, args->operands[0]) && play_all(&s);
    if (fine) report(&s, args->json);
    cli_inventory_free(&s.inventory);
    for (int32_t i = 0; i < s.case_count; i++) cli_scenario_free(&s.cases[i]);
    cli_scenario_free(&s.base);
    free(s.cases);
    free(s.baselines);
    free(s.verdicts);
    json_decref(s.case_names);
    json_decref(s.evidence);
    cli_batch_close(&s.batch);
    return fine ? CLI_FINE : CLI_BAD_INPUT;
}

const cli_verb cli_verb_placebo = {
    .name = "placebo",
    .usage = "FILE",
    .summary = "Find the numbers that change nothing, and the rules that never fire.",
    .min_operands = 1,
    .max_operands = 1,
    .options = {cli_content_options, cli_batch_options},
    .run = run,
};
