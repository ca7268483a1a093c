/* grue run: plays one scenario, and tells, shows or logs what happens. */
#include "keeping.h"
#include "reload.h"
#include "view/picture.h"
#include "view/story.h"
#include "view/watch.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct session {
    const cli_args *args;
    cli_setup setup;
    cli_scenario scenario;
    grue_time until;
    double speed;
    bool tells; /* standard output is free for the story */
    cli_file events, svg, save, recording;
    grue_buffer loaded;
    char *saved_case;
    char linked_save[PATH_MAX];
    cli_reloader *reloader;
    cli_story *story;
    cli_picture *picture;
    cli_watch *watch;
} session;

/* Stopping between ticks lets the terminal be restored and half-written files be removed. */
static volatile sig_atomic_t stop_signal;
static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

static void note_signal(int number) { stop_signal = number; }

static void catch_signals(void) {
    for (size_t i = 0; i < sizeof stop_signals / sizeof *stop_signals; i++) {
        struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESETHAND}, old;
        sigaction(stop_signals[i], NULL, &old);
        if (old.sa_handler != SIG_IGN) sigaction(stop_signals[i], &action, NULL);
    }
}

/* Only a save may take the place of the one that was loaded. */
static bool files_differ(const cli_args *args, bool *piped) {
    static const char *const names[] = {"--events", "--svg", "--record", "--save"};
    const char *loaded = cli_value(args, "--load");
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *path = cli_value(args, names[i]);
        if (!path) continue;
        *piped |= !strcmp(path, "-");
        if (loaded && !strcmp(path, loaded) && strcmp(path, "-") != 0 &&
            strcmp(names[i], "--save") != 0)
            return !cli_error("%s would overwrite the save '%s'", names[i], path);
        for (size_t j = 0; j < i; j++)
            if (cli_value(args, names[j]) && !strcmp(path, cli_value(args, names[j])))
                return !cli_error("%s and %s cannot both be written to '%s'", names[j], names[i],
                                  path);
    }
    return true;
}

static bool check_options(session *s) {
    bool watch = cli_value(s->args, "--watch");
    bool piped = false;
    if (!files_differ(s->args, &piped)) return false;
    s->tells = !piped && !s->args->json;
    if (watch && (piped || s->args->json))
        return !cli_error("--watch needs standard output to itself: drop --json, and name a file "
                          "in place of '-'");
    if (!watch && cli_value(s->args, "--speed")) return !cli_error("--speed is for --watch");
    return cli_number(s->args, "--speed", CLI_SLOWEST, CLI_FASTEST, &s->speed);
}

static bool read_loaded(session *s) {
    const char *path = cli_value(s->args, "--load");
    if (!path) return true;
    if (!cli_read_save(path, &s->loaded)) return false;
    if (s->setup.case_name) return true;
    s->saved_case = cli_saved_case(&s->setup, s->args->operands[0], path, &s->loaded);
    s->setup.case_name = s->saved_case;
    return true;
}

/* Tracing a multitude costs more than running it, so its events are kept only if something asks. */
static bool wants_events(const session *s) {
    /* A save holds what the expectations have seen so far, so it needs the events too. */
    if (cli_value(s->args, "--events") || cli_value(s->args, "--save")) return true;
    if (s->args->json) return false;
    return grue_arena_body_count(s->scenario.arena) < CLI_MULTITUDE ||
           grue_arena_check_count(s->scenario.arena) > 0 || cli_value(s->args, "--svg") ||
           cli_value(s->args, "--watch");
}

/* The first start shows how many actors there are and how long the scenario is. */
static bool start(session *s) {
    grue_arena_def *def = &s->setup.arena;
    def->trace = GRUE_TRACE_OFF;
    if (!cli_scenario_load(&s->scenario, &s->setup, s->args->operands[0], s->setup.case_name) ||
        !cli_time(s->args, "--until", grue_pack_round(s->scenario.pack), &s->until) ||
        !cli_scenario_start(&s->scenario, &s->setup))
        return false;
    bool longer = s->until != GRUE_NEVER && s->until > grue_arena_duration(s->scenario.arena);
    if (longer) def->duration = s->until;
    if (wants_events(s)) def->trace = GRUE_TRACE_EVENTS;
    return (!longer && def->trace == GRUE_TRACE_OFF) || cli_scenario_start(&s->scenario, &s->setup);
}

static bool resume(session *s) {
    const char *path = cli_value(s->args, "--load");
    if (!path) return true;
    if (!cli_scenario_resume(&s->scenario, path, &s->loaded)) return false;
    grue_time time = grue_arena_time(s->scenario.arena);
    if (time <= s->until) return true;
    return !cli_error_in(path, "it was saved at %gs, which is after --until",
                         (double)time / GRUE_SECOND);
}

static bool open_outputs(session *s) {
    const char *save = cli_value(s->args, "--save");
    /* A link would be written in place, and a kill would then destroy the last save. */
    struct stat link;
    if (save && lstat(save, &link) == 0 && S_ISLNK(link.st_mode) && stat(save, &link) == 0 &&
        S_ISREG(link.st_mode) && realpath(save, s->linked_save))
        save = s->linked_save;
    if (save && !cli_file_open(&s->save, save, s->scenario.pack)) return false;
    const char *events = cli_value(s->args, "--events"), *svg = cli_value(s->args, "--svg");
    if (events && !cli_file_open(&s->events, events, s->scenario.pack)) return false;
    if (svg && !cli_file_open(&s->svg, svg, s->scenario.pack)) return false;
    const char *recording = cli_value(s->args, "--record");
    if (recording && !cli_recording_begin(&s->recording, recording, &s->scenario)) return false;
    if (svg) s->picture = cli_picture_create(&s->scenario);
    if (s->tells) s->story = cli_story_create(s->setup.arena.trace != GRUE_TRACE_OFF);
    if (!cli_value(s->args, "--watch")) return true;
    s->reloader = cli_reloader_create(&s->setup, &s->scenario);
    s->watch = cli_watch_create(&s->scenario, s->reloader, s->speed, &stop_signal);
    return true;
}

static bool observe(void *user, const cli_scenario *scenario) {
    session *s = user;
    if (s->events.stream) {
        int32_t count = 0;
        const grue_arena_record *records = grue_arena_records(scenario->arena, &count);
        for (int32_t i = 0; i < count; i++)
            cli_write_json(s->events.stream, cli_json_record(&records[i]));
        if (ferror(s->events.stream)) return false;
    }
    if (s->story) cli_story_observe(s->story, scenario);
    if (s->picture) cli_picture_observe(s->picture);
    if (s->watch && !cli_watch_observe(s->watch)) return false;
    return !stop_signal;
}

static bool close_outputs(session *s, bool keep) {
    if (s->watch) cli_watch_end(s->watch, keep);
    if (s->reloader) cli_reloader_destroy(s->reloader);
    keep = cli_file_close(&s->events, keep) && keep;
    keep = cli_recording_end(&s->recording, &s->scenario) && keep;
    if (s->save.stream && keep) keep = cli_scenario_save(&s->scenario, &s->save);
    keep = cli_file_close(&s->save, keep) && keep;
    if (s->picture && keep) cli_picture_write(s->picture, s->svg.stream);
    if (s->picture) cli_picture_destroy(s->picture);
    return cli_file_close(&s->svg, keep) && keep;
}

static json_t *describe_actor(const cli_scenario *scenario, const grue_arena_body *body) {
    return json_pack(
        "{so so so so so so so sb sb}", "creature",
        cli_json_text(cli_name(scenario, "creatures", body->creature)), "state",
        cli_json_text(cli_name(scenario, "states", body->state)), "x",
        cli_json_number(body->position.x, 4), "y", cli_json_number(body->position.y, 4), "z",
        cli_json_number(body->position.z, 4), "facing", cli_json_number(body->facing, 2), "hp",
        cli_json_number(body->hp, 4), "alive", body->alive, "gone", body->gone);
}

static bool is_in_play(const cli_scenario *scenario, const char *name) {
    grue_actor actor = grue_actor_find(grue_arena_world(scenario->arena), name);
    int32_t index = actor.generation ? grue_arena_body_of(scenario->arena, actor) : -1;
    return index >= 0 && !cli_body(scenario, index).gone;
}

/* Of those who have left only the dead are listed, unless another has taken the name. */
static void print_actors(const void *user) {
    const cli_scenario *scenario = user;
    json_t *departed = json_object();
    for (int32_t i = 0; i < grue_arena_body_count(scenario->arena); i++) {
        grue_arena_body body = cli_body(scenario, i);
        if (body.gone &&
            (body.alive || json_object_get(departed, body.name) || is_in_play(scenario, body.name)))
            continue;
        if (body.gone) cli_tally(departed, body.name, 1);
        cli_print_json_entry(body.name, describe_actor(scenario, &body));
    }
    json_decref(departed);
}

static void print_json(const cli_scenario *scenario) {
    cli_print_long_json(json_pack("{so so so}", "time",
                                  cli_json_time(grue_arena_time(scenario->arena)), "hash",
                                  cli_json_hash(grue_arena_hash(scenario->arena)), "case",
                                  cli_json_text(scenario->case_name)),
                        "actors", print_actors, scenario);
}

static int run(const cli_args *args) {
    session s = {.args = args, .until = GRUE_NEVER, .speed = 1};
    bool fine = check_options(&s) && cli_setup_read(&s.setup, args) && read_loaded(&s) &&
                start(&s) && resume(&s);
    grue_buffer_free(&s.loaded);
    if (fine) catch_signals();
    fine = fine && open_outputs(&s) && cli_scenario_play(&s.scenario, s.until, observe, &s);
    fine = close_outputs(&s, fine && !stop_signal);
    if (fine && args->json) print_json(&s.scenario);
    if (fine && s.story) cli_story_print(s.story, &s.scenario);
    if (s.story) cli_story_destroy(s.story);
    cli_scenario_free(&s.scenario);
    cli_setup_free(&s.setup);
    free(s.saved_case);
    if (stop_signal) {
        fflush(stdout);
        raise(stop_signal);
    }
    return fine ? CLI_FINE : CLI_BAD_INPUT;
}

static const cli_option options[] = {
    {"--until", "TIME", "stop at this time, before or after the scenario's own end"},
    {"--events", "FILE", "write every event as JSON Lines; - for standard output"},
    {"--svg", "FILE", "draw the level, light, cones, routes and trails"},
    {"--save", "FILE", "save the run where it stops"},
    {"--load", "FILE", "go on from a save, under the content as it is now"},
    {"--record", "FILE", "record the run for `grue replay`"},
    {"--watch", NULL, "animate it in the terminal, and reload when a file is saved"},
    {"--speed", "N", "with --watch, play N times as fast"},
    {0},
};

const cli_verb cli_verb_run = {
    .name = "run",
    .usage = "FILE",
    .summary = "Play a scenario and tell what happened.",
    .min_operands = 1,
    .max_operands = 1,
    .options = {cli_content_options, cli_scenario_options, options},
    .run = run,
};
