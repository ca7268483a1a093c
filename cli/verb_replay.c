/* grue replay: plays a recording without the game, and names the first step that differs. */
#include "grue/replay.h"
#include "scenario.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

typedef struct session {
    const cli_args *args;
    const char *path;
    grue_replay *replay;
    grue_replay_info info;
    grue_time until;
    int file;
    bool closed, stopped;
} session;

static double seconds(grue_time time) { return (double)time / GRUE_SECOND; }

static bool feed(session *s) {
    char bytes[1 << 16];
    ssize_t count = read(s->file, bytes, sizeof bytes);
    if (count < 0) return !cli_error_in(s->path, "cannot read the recording: %s", strerror(errno));
    if (count > 0) {
        grue_status status = grue_replay_feed(s->replay, bytes, (size_t)count);
        return !status || !cli_error_in(s->path, "cannot replay it: %s", grue_status_text(status));
    }
    if (cli_value(s->args, "--follow") && lseek(s->file, 0, SEEK_CUR) >= 0) {
        nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
        return true;
    }
    grue_replay_close(s->replay);
    s->closed = true;
    return true;
}

static bool refuse(const session *s) {
    for (int32_t i = 0; i < grue_diagnostics_count(s->info.diagnostics); i++)
        cli_report(grue_diagnostics_get(s->info.diagnostics, i));
    if (s->info.steps == 0) return !cli_error_in(s->path, "cannot replay it: %s", s->info.problem);
    return !cli_error_in(s->path, "cannot go on after step %" PRId64 ": %s", s->info.steps,
                         s->info.problem);
}

static bool play(session *s) {
    for (;;) {
        grue_status status = grue_replay_step(s->replay);
        grue_replay_get(s->replay, &s->info, sizeof s->info);
        if (status && status != GRUE_ERROR_NOT_FOUND) return refuse(s);
        if (s->info.differs || s->info.ended || (status && s->closed)) return true;
        if (status && !feed(s)) return false;
        if (status) continue;
        const grue_world *world = grue_replay_world(s->replay);
        if (s->info.steps == 0 &&
            !cli_time(s->args, "--until", grue_pack_round(grue_world_pack(world)), &s->until))
            return false;
        s->stopped = s->info.steps > 0 && grue_world_time(world) >= s->until;
        if (s->stopped) return true;
    }
}

static void print_json(const session *s) {
    const grue_replay_info *info = &s->info;
    const grue_world *world = grue_replay_world(s->replay);
    json_t *difference = !info->differs
                             ? json_null()
                             : json_pack("{sI so so so}", "step", (json_int_t)info->differing_step,
                                         "time", cli_json_time(info->differing_time),
                                         "recorded_hash", cli_json_hash(info->recorded_hash),
                                         "replayed_hash", cli_json_hash(info->replayed_hash));
    cli_print_json(json_pack(
        "{sI sI sI so so sb sb so so}", "steps", (json_int_t)info->steps, "compared",
        (json_int_t)info->compared, "reloads", (json_int_t)info->reloads, "time",
        cli_json_time(grue_world_time(world)), "hash", cli_json_hash(grue_world_hash(world)),
        "truncated", !info->ended && !info->differs && !s->stopped, "different", info->differs,
        "first", difference, "made_by", cli_json_text(info->made_by)));
}

static void print_difference(const session *s) {
    const grue_replay_info *info = &s->info;
    cli_print(stdout, CLI_RED, "Step %" PRId64 ", at %gs, is the first that differs",
              info->differing_step, seconds(info->differing_time));
    cli_line(stdout, ": recorded %016" PRIx64 ", replayed %016" PRIx64 ".", info->recorded_hash,
             info->replayed_hash);
    if (strcmp(info->made_by, grue_version()) != 0)
        cli_line(stdout,
                 "It was recorded by Grue %s, and this is %s, which may play it differently.",
                 info->made_by, grue_version());
    if (info->other_content && !cli_value(s->args, "--set"))
        cli_line(stdout, "The stock content here is not what it was recorded with.");
}

static void print_summary(const session *s) {
    const grue_world *world = grue_replay_world(s->replay);
    cli_line(stdout,
             "Replayed %" PRId64 " step%s, to %gs, with no difference. Hash %016" PRIx64 ".",
             s->info.steps, cli_plural(s->info.steps), seconds(grue_world_time(world)),
             grue_world_hash(world));
    if (s->info.reloads)
        cli_line(stdout, "It holds %" PRId64 " reload%s.", s->info.reloads,
                 cli_plural(s->info.reloads));
    if (!s->info.ended && !s->stopped) cli_line(stdout, "The recording is cut short there.");
}

static bool start(session *s, const cli_setup *setup) {
    s->file = strcmp(s->path, "-") ? open(s->path, O_RDONLY) : STDIN_FILENO;
    if (s->file < 0)
        return !cli_error_in(s->path, "cannot read the recording: %s", strerror(errno));
    grue_replay_def def;
    grue_replay_defaults(&def, sizeof def);
    def.schema = setup->schema;
    def.sets = setup->sets;
    def.set_count = setup->set_count;
    grue_status status = grue_replay_create(&def, &s->replay);
    return !status || !cli_error_in(s->path, "cannot replay it: %s", grue_status_text(status));
}

static int run(const cli_args *args) {
    session s = {args, args->operands[0], .until = GRUE_NEVER, .file = -1};
    cli_setup setup;
    bool fine = cli_setup_read(&setup, args) && start(&s, &setup) && play(&s);
    if (fine && args->json) print_json(&s);
    if (fine && !args->json) (s.info.differs ? print_difference : print_summary)(&s);
    if (s.file > STDIN_FILENO) close(s.file);
    grue_replay_destroy(s.replay);
    cli_setup_free(&setup);
    return !fine ? CLI_BAD_INPUT : s.info.differs ? CLI_DIFFERENT : CLI_FINE;
}

static const cli_option options[] = {
    {"--until", "TIME", "stop at the first step that reaches this time"},
    {"--follow", NULL, "wait for more at the end of the file, until the game ends the recording"},
    {"--set", "PATH=VALUE", "override a value, to find the first step that it changes"},
    {0},
};

const cli_verb cli_verb_replay = {
    .name = "replay",
    .usage = "FILE",
    .summary = "Play a recording without the game, and find the first step that differs.",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options},
    .run = run,
};
