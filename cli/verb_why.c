/* grue why: prints what grue/why.h says of one actor at one moment. */
#include "analysis/subject.h"
#include "grue/replay.h"
#include "grue/why.h"
#include "scenario.h"

#include <string.h>

enum { WIDEST_TEXT = 76 }; /* a longer line pushes only its own citation along */

typedef struct question {
    const cli_args *args;
    const char *name;
    grue_why *why;
} question;

static void feed(void *user, const grue_world *world, const grue_trace *trace, int32_t count) {
    const question *q = user;
    grue_actor actor = grue_actor_find(world, q->name);
    if (actor.generation) grue_why_watch(q->why, actor, true);
    grue_why_feed(q->why, trace, count);
}

static void print_lines(const grue_why_line *lines, int32_t count) {
    int widest = 0;
    for (int32_t i = 0; i < count; i++) {
        int width = 2 * lines[i].depth + cli_width(lines[i].text);
        if (width > widest && width <= WIDEST_TEXT) widest = width;
    }
    for (int32_t i = 0; i < count; i++) {
        const grue_why_line *line = &lines[i];
        if (i == 0 || strcmp(line->section, lines[i - 1].section) != 0) {
            cli_print(stdout, CLI_BOLD, "%s", line->section);
            putchar('\n');
        }
        printf("%*s", 2 + 2 * line->depth, "");
        cli_pad(stdout, CLI_PLAIN, line->text, line->source.file ? widest - 2 * line->depth : 0);
        if (line->source.file)
            cli_print(stdout, CLI_DIM, "  %s:%d", line->source.file, line->source.line);
        putchar('\n');
    }
}

static json_t *json_lines(const grue_why_line *lines, int32_t count) {
    json_t *list = json_array();
    for (int32_t i = 0; i < count; i++)
        json_array_append_new(list,
                              json_pack("{ss si so so si si}", "section", lines[i].section, "depth",
                                        lines[i].depth, "text", cli_json_text(lines[i].text),
                                        "file", cli_json_text(lines[i].source.file), "line",
                                        lines[i].source.line, "column", lines[i].source.column));
    return list;
}

static int unknown_name(const grue_world *world, const char *name) {
    cli_guess guess = {name};
    cli_guess_actors(&guess, world);
    cli_guess_names(&guess, grue_world_pack(world), "actions");
    cli_guess_names(&guess, grue_world_pack(world), "states");
    cli_guess_names(&guess, grue_world_pack(world), "goals");
    return cli_unknown(
        &guess, "name",
        "--not takes an actor, an action, a state, a goal or an option that it has weighed");
}

static int answer(const question *q, grue_world *world) {
    grue_actor actor = cli_find_actor(world, q->name);
    grue_actor_info info;
    if (grue_actor_get(world, actor, &info, sizeof info)) return CLI_BAD_INPUT;
    const char *missed = cli_value(q->args, "--not");
    const grue_why_line *lines = NULL;
    int32_t count = 0;
    grue_status status = missed ? grue_why_not(q->why, world, actor, missed, &lines, &count)
                                : grue_why_explain(q->why, world, actor, &lines, &count);
    if (missed && status == GRUE_ERROR_NOT_FOUND) return unknown_name(world, missed);
    if (status) return cli_error("cannot explain it: %s", grue_status_text(status));
    const grue_pack *pack = grue_world_pack(world);
    const char *creature = grue_pack_name(pack, "creatures", info.creature);
    if (q->args->json) {
        cli_print_json(json_pack("{so so so so so}", "actor", cli_json_text(q->name), "creature",
                                 cli_json_text(creature), "time",
                                 cli_json_time(grue_world_time(world)), "state",
                                 cli_json_text(grue_pack_name(pack, "states", info.state)), "lines",
                                 json_lines(lines, count)));
        return CLI_FINE;
    }
    cli_line(stdout, "%s (%s) at %gs", q->name, creature,
             (double)grue_world_time(world) / GRUE_SECOND);
    print_lines(lines, count);
    return CLI_FINE;
}

static int ask_scenario(question *q, cli_setup *setup) {
    cli_scenario scenario;
    grue_time at = GRUE_NEVER;
    setup->arena.trace = GRUE_TRACE_DECISIONS;
    setup->arena.on_trace = feed;
    setup->arena.user = q;
    bool fine = cli_scenario_load(&scenario, setup, q->args->operands[0], setup->case_name) &&
                cli_time(q->args, "--at", grue_pack_round(scenario.pack), &at);
    if (at != GRUE_NEVER) setup->arena.duration = GRUE_NEVER;
    fine = fine && cli_scenario_start(&scenario, setup) &&
           cli_scenario_play(&scenario, at, NULL, NULL);
    int code = fine ? answer(q, grue_arena_world(scenario.arena)) : CLI_BAD_INPUT;
    cli_scenario_free(&scenario);
    return code;
}

/* ---- Recordings ---- */

static grue_status open_replay(const cli_setup *setup, FILE *in, grue_replay **replay) {
    grue_replay_def def;
    grue_replay_defaults(&def, sizeof def);
    def.schema = setup->schema;
    def.trace = GRUE_TRACE_DECISIONS;
    def.sets = setup->sets;
    def.set_count = setup->set_count;
    grue_status status =
        fseek(in, 0, SEEK_SET) ? GRUE_ERROR_FILE : grue_replay_create(&def, replay);
    for (char bytes[1 << 16]; !status && !feof(in);) {
        size_t count = fread(bytes, 1, sizeof bytes, in);
        status = ferror(in) ? GRUE_ERROR_FILE : grue_replay_feed(*replay, bytes, count);
    }
    if (!status) grue_replay_close(*replay);
    return status ? status : grue_replay_step(*replay);
}

/* Plays at most `*steps`, and stops after one that passes `at`. Sets it to those that did not. */
static grue_status play_replay(question *q, grue_replay *replay, grue_time at, int64_t *steps) {
    grue_status status = GRUE_OK;
    int64_t played = 0;
    grue_why_forget(q->why);
    for (; played < *steps; played++) {
        status = grue_replay_step(replay);
        if (status || grue_world_time(grue_replay_world(replay)) > at) break;
        int32_t count = 0;
        const grue_trace *trace = grue_world_trace(grue_replay_world(replay), &count);
        feed(q, grue_replay_world(replay), trace, count);
    }
    *steps = played;
    return status == GRUE_ERROR_NOT_FOUND ? GRUE_OK : status;
}

static int answer_replay(const question *q, const grue_replay *replay, grue_status status) {
    grue_replay_info info = {0};
    grue_replay_get(replay, &info, sizeof info);
    for (int32_t i = 0; status && i < grue_diagnostics_count(info.diagnostics); i++)
        cli_report(grue_diagnostics_get(info.diagnostics, i));
    if (status)
        return cli_error_in(q->args->operands[0], "cannot replay it: %s",
                            info.problem ? info.problem : grue_status_text(status));
    if (info.differs)
        cli_line(stderr, "warning: from %gs this is not what was recorded",
                 (double)info.differing_time / GRUE_SECOND);
    return answer(q, grue_replay_world(replay));
}

/* A step's time shows only once it is played, so one too many means starting again. */
static int ask_recording(question *q, const cli_setup *setup, FILE *in) {
    if (setup->case_name || setup->arena.has_seed || cli_value(q->args, "--tick") ||
        cli_value(q->args, "--jitter"))
        return cli_error("a recording has its own case, seed and frames");
    grue_replay *replay = NULL;
    grue_time at = GRUE_NEVER;
    int64_t steps = INT64_MAX;
    grue_status status = open_replay(setup, in, &replay);
    bool timed =
        status ||
        cli_time(q->args, "--at", grue_pack_round(grue_world_pack(grue_replay_world(replay))), &at);
    if (timed && !status) status = play_replay(q, replay, at, &steps);
    if (timed && !status && grue_world_time(grue_replay_world(replay)) > at) {
        grue_replay_destroy(replay);
        replay = NULL;
        status = open_replay(setup, in, &replay);
        if (!status) status = play_replay(q, replay, at, &steps);
    }
    int code = timed ? answer_replay(q, replay, status) : CLI_BAD_INPUT;
    grue_replay_destroy(replay);
    return code;
}

static int run(const cli_args *args) {
    question q = {args, cli_needed(args, "why", "--actor")};
    if (!q.name) return CLI_BAD_INPUT;
    if (grue_why_create(NULL, &q.why)) return cli_error("out of memory");
    cli_setup setup;
    FILE *recording = cli_is_recording(args->operands[0]) ? fopen(args->operands[0], "rb") : NULL;
    int code = CLI_BAD_INPUT;
    if (cli_setup_read(&setup, args))
        code = recording ? ask_recording(&q, &setup, recording) : ask_scenario(&q, &setup);
    if (recording) fclose(recording);
    cli_setup_free(&setup);
    grue_why_destroy(q.why);
    return code;
}

static const cli_option options[] = {
    {"--actor", "NAME", "whom to explain"},
    {"--at", "TIME", "the moment (default: the end)"},
    {"--not", "NAME", "why it does not see this actor, or take this action, goal, option or state"},
    {0},
};

const cli_verb cli_verb_why = {
    .name = "why",
    .usage = "FILE --actor NAME [--at TIME] [--not NAME]",
    .summary = "Explain one actor at one moment.",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, cli_content_options, cli_scenario_options},
    .run = run,
};
