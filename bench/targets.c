/* The closing block: each target beside the figure that the suites have measured for it. */
#include "table.h"

#include <fnmatch.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef enum bound { AT_LEAST, AT_MOST } bound;

/* Its figure is the worst median among the suite's rows whose names match a pattern. */
typedef struct target {
    const char *name, *suite;
    bound bound;
    double must, aim; /* NAN for none */
    const char *patterns[6];
} target;

#define OVER_A_STAR(map) map ": the faster A* over Grue"

static const target targets[] = {
    {"Decisions: faster than Lua 5.4",
     "decisions",
     AT_LEAST,
     3,
     NAN,
     {"5% change: Lua 5.4* over Grue"}},
    {"Decisions: faster than LuaJIT",
     "decisions",
     AT_LEAST,
     NAN,
     1,
     {"5% change: LuaJIT* over Grue"}},
    {"Decisions: share of C's speed",
     "decisions",
     AT_LEAST,
     NAN,
     0.25,
     {"5% change: hand-written C over Grue"}},
    {"Paths: faster than A*, on the worst large game map",
     "paths",
     AT_LEAST,
     10,
     50,
     {OVER_A_STAR("den520d"), OVER_A_STAR("brc202d"), OVER_A_STAR("AR0011SR"),
      OVER_A_STAR("AR0602SR"), OVER_A_STAR("IceFloes"), OVER_A_STAR("Aftershock")}},
    {"100,000 awake monsters on one core: against real time",
     "worlds",
     AT_LEAST,
     1,
     4,
     {"100000 monsters: against real time"}},
    {"100,000 awake monsters on one core: worst step",
     "worlds",
     AT_MOST,
     100,
     NAN,
     {"100000 monsters: worst step"}},
    {"100,000 monsters that attack: against real time",
     "worlds",
     AT_LEAST,
     1,
     4,
     {"100000 hunters: against real time"}},
    {"Ten times the actors: the worst growth in time",
     "worlds",
     AT_MOST,
     12,
     10,
     {"*: against a tenth as many"}},
    {"Memory for each monster, in the worse world",
     "worlds",
     AT_MOST,
     1024,
     512,
     {"* monsters: memory for each", "* hunters: memory for each"}},
    {"An alarm: the worst step against one of chasing",
     "alarm",
     AT_MOST,
     3,
     1.5,
     {"worst against chasing"}},
    {"An alarm: guards moving within 0.5 s",
     "alarm",
     AT_LEAST,
     1000,
     NAN,
     {"guards of 1,000 who are moving*"}},
    {"Two threads against one, in the worst world",
     "worlds",
     AT_LEAST,
     1.6,
     1.9,
     {"*, 2 threads: against one thread*"}},
    {"Allocations in a steady step, in the worst world",
     "worlds",
     AT_MOST,
     0,
     NAN,
     {"*: allocations in a step"}},
};

static bool meets(const target *t, double figure, double limit) {
    return t->bound == AT_LEAST ? figure >= limit : figure <= limit;
}

static bool is_about(const target *t, const bench_row *row) {
    for (size_t i = 0; i < sizeof t->patterns / sizeof *t->patterns && t->patterns[i]; i++)
        if (fnmatch(t->patterns[i], row->name, 0) == 0) return true;
    return false;
}

/* Null if none matches. `expected` is whether the suite ran in full, so that one should. */
static const bench_row *worst_row(const bench *self, const target *t, bool *expected) {
    const bench_row *worst = NULL;
    bool ran = false, skipped = false;
    for (const bench_row *row = self->rows; row < self->rows + self->row_count; row++) {
        if (strcmp(row->suite, t->suite) != 0) continue;
        ran = true;
        skipped |= row->skipped != NULL;
        if (!row->skipped && is_about(t, row) && (!worst || !meets(t, row->median, worst->median)))
            worst = row;
    }
    *expected = ran && !skipped && !self->small;
    return worst;
}

static const char *verdict(const target *t, double figure) {
    if (!isnan(t->aim) && meets(t, figure, t->aim)) return "aim met";
    if (isnan(t->must)) return "short of the aim";
    return meets(t, figure, t->must) ? "met" : "MISSED";
}

static void print_limit(const target *t, double limit) {
    char text[24] = "";
    if (!isnan(limit))
        (void)snprintf(text, sizeof text, "%s %g", t->bound == AT_LEAST ? ">=" : "<=", limit);
    printf(" %-8s", text);
}

static void print_target(const target *t, const bench_row *row) {
    printf("%-54s %9.*f %-6s", t->name, bench_decimals(row->median), row->median, row->unit);
    print_limit(t, t->must);
    print_limit(t, t->aim);
    printf(" %s\n", verdict(t, row->median));
}

static json_t *describe(const target *t, const bench_row *row) {
    return json_pack("{ss ss sf ss ss so? so? ss}", "name", t->name, "row", row->name, "measured",
                     row->median, "unit", row->unit, "bound",
                     t->bound == AT_LEAST ? "at least" : "at most", "must", json_real(t->must),
                     "aim", json_real(t->aim), "verdict", verdict(t, row->median));
}

bool bench_close_with_targets(const bench *self, json_t *list) {
    bool whole = true;
    for (const target *t = targets; t < targets + sizeof targets / sizeof *targets; t++) {
        bool expected = false;
        const bench_row *row = worst_row(self, t, &expected);
        if (!row && expected) (void)bench_refuse("no figure for `%s`", t->name);
        whole &= row || !expected;
        if (!row) continue;
        if (json_array_size(list) == 0)
            printf("\n%-54s %9s %-6s %-8s %s\n",
                   self->small ? "Target (a small run proves nothing)" : "Target", "measured", "",
                   "must", "aim");
        print_target(t, row);
        json_array_append_new(list, describe(t, row));
    }
    return whole;
}
