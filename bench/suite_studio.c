/* The studio as a designer meets it: a real `grue studio`, a file on disk and a WebSocket. */
#include "bench.h"

#ifdef BENCH_GRUE
#include <civetweb.h>
#include <jansson.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

enum { SAMPLES = 21, PATIENCE = 20 /* seconds */ };

typedef struct session {
    char folder[32], path[64];
    int guards;
    pid_t grue;
    struct mg_connection *socket;
    atomic_int range; /* of the first cone in the latest frame */
} session;

static bool save(const session *s, int range) {
    FILE *file = fopen(s->path, "w");
    if (!file) return false;
    (void)fprintf(
        file,
        "grue: 1\n"
        "level: {size: [200, 200]}\n"
        "goals: {roam: 'wander(radius=15m); wait(1.0s..3s)'}\n"
        "creatures:\n"
        "  sentry: {brain: guard, routine: roam, sight: {cones: {a: {arc: 60deg, range: %dm}}}}\n"
        "spawns: [{creature: sentry, count: %d}]\n",
        range, s->guards);
    return fclose(file) == 0;
}

static int on_message(struct mg_connection *socket, int bits, char *data, size_t size, void *user) {
    (void)socket;
    (void)bits;
    /* Parsing all the bodies would make this reader the slowest part. */
    static const char key[] = "\"sights\":[[";
    size_t at = sizeof key - 1;
    while (at < size && memcmp(data + at - (sizeof key - 1), key, sizeof key - 1) != 0) at++;
    json_t *cone =
        at < size ? json_loadb(data + at, size - at, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    if (cone)
        atomic_store(&((session *)user)->range,
                     (int)json_number_value(json_object_get(cone, "range")));
    json_decref(cone);
    return 1;
}

/* Starts grue, and reads the address that it prints. */
static bool start(session *s, char *url, int size) {
    int ends[2];
    if (pipe(ends) != 0) return false;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    char *words[] = {BENCH_GRUE, "studio", "--no-open", s->path, NULL};
    if (posix_spawn(&s->grue, words[0], &actions, NULL, words, environ) != 0) s->grue = 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    FILE *output = fdopen(ends[0], "r");
    bool started = output && fgets(url, size, output) && strchr(url, '#');
    if (output) (void)fclose(output);
    return started;
}

static bool join(session *s, const char *url) {
    static const char choose[] = "{\"do\": \"select\", \"actor\": \"sentry#1\"}";
    char path[64], problem[128];
    (void)snprintf(path, sizeof path, "/socket?token=%.32s", strchr(url, '#') + 1);
    int port = (int)strtol(strrchr(url, ':') + 1, NULL, 10);
    s->socket = mg_connect_websocket_client("127.0.0.1", port, 0, problem, sizeof problem, path,
                                            NULL, on_message, NULL, s);
    return s->socket && mg_websocket_client_write(s->socket, MG_WEBSOCKET_OPCODE_TEXT, choose,
                                                  sizeof choose - 1) > 0;
}

static void rest(long microseconds) {
    nanosleep(&(struct timespec){.tv_nsec = microseconds * 1000}, NULL);
}

static bool await_range(session *s, int range) {
    double deadline = bench_wall() + PATIENCE;
    while (atomic_load(&s->range) != range && bench_wall() < deadline) rest(200);
    return atomic_load(&s->range) == range;
}

static bool measure(bench *self, const char *name, int guards) {
    session s = {.folder = "/tmp/grue-bench-XXXXXX", .guards = guards};
    if (!mkdtemp(s.folder)) return false;
    (void)snprintf(s.path, sizeof s.path, "%s/yard.yaml", s.folder);
    char url[128];
    bool ran = save(&s, 1) && start(&s, url, sizeof url) && join(&s, url) && await_range(&s, 1);
    double samples[SAMPLES];
    int count = self->small ? 2 : SAMPLES;
    for (int i = 0; ran && i < count; i++) {
        rest(40000 + 3700L * i); /* so that saves fall all over the studio's polling */
        double began = bench_wall();
        ran = save(&s, i + 2) && await_range(&s, i + 2);
        samples[i] = (bench_wall() - began) * 1000;
    }
    if (ran) (void)bench_report(self, name, "ms", samples, count);
    if (s.socket) mg_close_connection(s.socket);
    if (s.grue > 0 && kill(s.grue, SIGTERM) == 0) waitpid(s.grue, NULL, 0);
    unlink(s.path);
    rmdir(s.folder);
    return ran;
}

bool bench_studio(bench *self) {
    mg_init_library(MG_FEATURES_WEBSOCKET);
    bool ran = measure(self, "20 guards: from saving a file to the changed frame", 20) &&
               measure(self, "2,000 guards: from saving a file to the changed frame", 2000);
    mg_exit_library();
    return ran;
}
#else
bool bench_studio(bench *self) {
    bench_skip(self, "from saving a file to the changed frame", "built without the studio");
    return true;
}
#endif
