#include "view/story.h"

#include "view/phrase.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_LINES = 40,    /* of events that are told in full */
    OPENING_LINES = 12, /* when even the turning points are too many for that */
    MOST_ACTORS = 16,   /* that are listed one by one */
    MOST_TOTALS = 10,   /* on one line */
    COLUMNS = 4
};

/* The first events of some weight or more, and how many there were. */
typedef struct telling {
    grue_time times[MOST_LINES];
    char *lines[MOST_LINES];
    int64_t count;
} telling;

struct cli_story {
    telling tellings[CLI_TURNING_POINT + 1];
    json_t *events, *states; /* tallies */
    bool has_events;
};

cli_story *cli_story_create(bool has_events) {
    cli_story *story = cli_zeroed(1, sizeof *story);
    story->has_events = has_events;
    story->events = json_object();
    story->states = json_object();
    return story;
}

void cli_story_destroy(cli_story *story) {
    for (int weight = 0; weight <= CLI_TURNING_POINT; weight++)
        for (int i = 0; i < MOST_LINES; i++) free(story->tellings[weight].lines[i]);
    json_decref(story->events);
    json_decref(story->states);
    free(story);
}

static void note(cli_story *story, const grue_arena_record *record) {
    for (int weight = cli_record_weight(record); weight > CLI_NOISE; weight--) {
        telling *t = &story->tellings[weight];
        if (t->count < MOST_LINES) {
            t->times[t->count] = record->time;
            t->lines[t->count] = cli_record_phrase(record);
        }
        t->count++;
    }
    if (cli_record_weight(record) == CLI_NOISE) return;
    const grue_arena_record_field *to = grue_arena_record_get(record, "to");
    if (to && to->text && !strcmp(record->event, "state"))
        cli_tally(story->states, to->text, 1);
    else
        cli_tally(story->events, record->event, 1);
}

void cli_story_observe(cli_story *story, const cli_scenario *scenario) {
    int32_t count = 0;
    const grue_arena_record *records = grue_arena_records(scenario->arena, &count);
    for (int32_t i = 0; i < count; i++) note(story, &records[i]);
}

/* Removes the greatest entry of a tally, of equals the first, and returns its key to be freed. */
static char *take_greatest(json_t *tally, int64_t *count) {
    const char *best = "", *key;
    json_t *value;
    *count = 0;
    json_object_foreach(tally, key, value) {
        if (json_integer_value(value) <= *count) continue;
        *count = json_integer_value(value);
        best = key;
    }
    char *name = cli_format("%s", best);
    json_object_del(tally, name);
    return name;
}

static void print_tally(const char *title, json_t *tally) {
    if (json_object_size(tally) == 0) return;
    json_t *left = json_copy(tally);
    fputs(title, stdout);
    for (int i = 0; i < MOST_TOTALS && json_object_size(left); i++) {
        int64_t count;
        char *name = take_greatest(left, &count);
        cli_print(stdout, CLI_PLAIN, "%s%" PRId64 " %s", i ? ", " : "", count, name);
        free(name);
    }
    if (json_object_size(left)) printf(", and %zu more kinds", json_object_size(left));
    putchar('\n');
    json_decref(left);
}

static void print_events(const cli_story *story) {
    const telling *all = &story->tellings[CLI_DETAIL], *t = all;
    while (t->count > MOST_LINES && t < &story->tellings[CLI_TURNING_POINT] && t[1].count > 0) t++;
    int64_t shown = t->count > MOST_LINES ? OPENING_LINES : t->count;
    if (shown == 0) puts("  Nothing of note happened.");
    for (int64_t i = 0; i < shown; i++) {
        char time[GRUE_NUMBER_TEXT];
        cli_print(stdout, CLI_DIM, "%9s  ", cli_time_text(time, t->times[i]));
        cli_line(stdout, "%s", t->lines[i]);
    }
    if (shown == all->count) return;
    printf("\nThose are %" PRId64 " of %" PRId64 " events; --events writes them all.\n", shown,
           all->count);
    print_tally("  States entered: ", story->states);
    print_tally("  Other events: ", story->events);
}

static const char *condition(const cli_scenario *scenario, const grue_arena_body *body) {
    const char *state = cli_name(scenario, "states", body->state);
    if (body->gone) return "gone";
    if (!body->alive) return "dead";
    return state ? state : body->player ? "player" : "no brain";
}

static void print_actors(const cli_scenario *scenario, int32_t count) {
    int widths[COLUMNS] = {0};
    for (int printing = 0; printing <= 1; printing++) {
        for (int32_t i = 0; i < count; i++) {
            grue_arena_body body = cli_body(scenario, i);
            char hp[GRUE_NUMBER_TEXT], most[GRUE_NUMBER_TEXT], health[3 * GRUE_NUMBER_TEXT];
            snprintf(health, sizeof health, "%s/%s hp", grue_format_number(hp, body.hp, 1),
                     grue_format_number(most, body.max_hp, 1));
            const char *cells[COLUMNS] = {body.name, cli_name(scenario, "creatures", body.creature),
                                          condition(scenario, &body), health};
            if (printing) fputs("  ", stdout);
            for (int c = 0; c < COLUMNS; c++) {
                if (cli_width(cells[c]) > widths[c]) widths[c] = cli_width(cells[c]);
                if (printing) cli_pad(stdout, c ? CLI_PLAIN : CLI_BOLD, cells[c], widths[c] + 2);
            }
            if (printing) printf("at %.1f, %.1f\n", body.position.x, body.position.y);
        }
    }
}

static void print_crowd(const cli_scenario *scenario, int32_t count) {
    json_t *creatures = json_object(), *conditions = json_object();
    for (int32_t i = 0; i < count; i++) {
        grue_arena_body body = cli_body(scenario, i);
        const char *creature = cli_name(scenario, "creatures", body.creature);
        if (!json_object_get(conditions, creature))
            json_object_set_new(conditions, creature, json_object());
        cli_tally(json_object_get(conditions, creature), condition(scenario, &body), 1);
        cli_tally(creatures, creature, 1);
    }
    for (int i = 0; i < MOST_ACTORS && json_object_size(creatures); i++) {
        int64_t number;
        char *creature = take_greatest(creatures, &number);
        cli_print(stdout, CLI_BOLD, "  %" PRId64 " %s", number, creature);
        print_tally(": ", json_object_get(conditions, creature));
        free(creature);
    }
    if (json_object_size(creatures)) printf("  and %zu more kinds\n", json_object_size(creatures));
    json_decref(creatures);
    json_decref(conditions);
}

static void print_checks(const cli_scenario *scenario) {
    for (int32_t i = 0; i < grue_arena_check_count(scenario->arena); i++) {
        grue_arena_check check = cli_check(scenario, i);
        if (check.verdict != GRUE_VERDICT_FAILED) continue;
        cli_print(stdout, CLI_YELLOW, "Not as expected: ");
        cli_line(stdout, "%.*s", (int)strcspn(check.message, "\n"), check.message);
    }
}

static void print_cases(const cli_scenario *scenario) {
    int32_t count = scenario->case_name ? 0 : grue_pack_count(scenario->pack, "cases");
    if (count == 0) return;
    fputs("\nThat was the base content. --case picks one of: ", stdout);
    for (grue_id id = 0; id < count && id < MOST_LINES; id++)
        cli_print(stdout, CLI_PLAIN, "%s%s", id ? ", " : "", cli_name(scenario, "cases", id));
    puts(count > MOST_LINES ? "..." : "");
}

void cli_story_print(const cli_story *story, const cli_scenario *scenario) {
    int32_t actors = grue_arena_body_count(scenario->arena);
    char time[GRUE_NUMBER_TEXT];
    cli_print(stdout, CLI_BOLD, "%s%s%s", scenario->path, scenario->case_name ? " " : "",
              scenario->case_name ? scenario->case_name : "");
    printf(": %d actor%s, seed %" PRIu64 "\n\n", actors, cli_plural(actors),
           grue_arena_seed(scenario->arena));
    if (story->has_events)
        print_events(story);
    else
        puts("  The events of so many actors are not told; --events writes them all.");
    printf("\nAfter %s (hash %016" PRIx64 ")%s\n",
           cli_time_text(time, grue_arena_time(scenario->arena)), grue_arena_hash(scenario->arena),
           actors ? ":" : "");
    if (actors <= MOST_ACTORS)
        print_actors(scenario, actors);
    else
        print_crowd(scenario, actors);
    print_checks(scenario);
    print_cases(scenario);
}
