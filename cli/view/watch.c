#include "view/watch.h"

#include "clock.h"
#include "view/frame.h"
#include "view/phrase.h"
#include "view/terminal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NEWS_LINES = 5, ROSTER_LINES = 2, OTHER_LINES = NEWS_LINES + ROSTER_LINES + 2 };
#define FRAME_SECONDS (1.0 / 30)
#define ATTENTION (4 * GRUE_SECOND) /* how long the view stays with one actor at least */

struct cli_watch {
    cli_scene scene;
    cli_frame frame;
    cli_terminal terminal;
    cli_reloader *reloader;
    const volatile sig_atomic_t *stop;
    bool live, colour, paused, has_news;
    int columns, rows;
    double speed;
    double due, drawn;      /* real times: of the next tick, and of the last frame */
    char *news[NEWS_LINES]; /* oldest first */
    grue_actor focus;
    grue_time focus_until;
};

cli_watch *cli_watch_create(const cli_scenario *scenario, cli_reloader *reloader, double speed,
                            const volatile sig_atomic_t *stop) {
    cli_watch *w = cli_zeroed(1, sizeof *w);
    *w = (cli_watch){.scene = cli_scene_create(scenario),
                     .reloader = reloader,
                     .stop = stop,
                     .live = cli_is_terminal(stdout),
                     .colour = cli_has_colour(stdout),
                     .columns = 80,
                     .rows = 50,
                     .speed = speed,
                     .due = cli_clock()};
    if (!w->live) return w;
    static char buffer[1 << 16]; /* a frame at a time, so that it does not flicker */
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    cli_terminal_enter(&w->terminal);
    return w;
}

static void add_news(void *user, const char *line) {
    cli_watch *w = user;
    char time[GRUE_NUMBER_TEXT];
    cli_time_text(time, grue_arena_time(w->scene.scenario->arena));
    free(w->news[0]);
    memmove(w->news, w->news + 1, sizeof w->news - sizeof *w->news);
    w->news[NEWS_LINES - 1] = cli_format("%9s  %s", time, line);
    w->has_news = true;
}

static void read_news(cli_watch *w) {
    int32_t count = 0;
    const grue_arena_record *records = grue_arena_records(w->scene.scenario->arena, &count);
    for (int32_t i = 0; i < count; i++) {
        const grue_arena_record *record = &records[i];
        if (cli_record_weight(record) < CLI_BLOW) continue;
        char *phrase = cli_record_phrase(record);
        add_news(w, phrase);
        free(phrase);
        if (!record->actor || record->time < w->focus_until) continue;
        w->focus = grue_actor_find(cli_scene_world(&w->scene), record->actor);
        w->focus_until = record->time + ATTENTION;
    }
}

/* Whoever last made news, or else a player, or else anyone. */
static grue_vec3 point_of_interest(const cli_watch *w) {
    const cli_scenario *scenario = w->scene.scenario;
    int32_t index = grue_arena_body_of(scenario->arena, w->focus);
    for (int32_t i = 0; index < 0 && i < grue_arena_body_count(scenario->arena); i++)
        if (cli_body(scenario, i).player) index = i;
    return cli_body(scenario, index < 0 ? 0 : index).position;
}

/* Scrolls one axis only when the target leaves its middle third. `extent` is 0 without a level. */
static void follow(int32_t *start, int32_t *size, int32_t room, int32_t extent, double target) {
    *size = room < 1 ? 1 : extent > 0 && extent < room ? extent : room;
    int32_t cell = (int32_t)fmin(fmax(floor(target), -1e9), 1e9), margin = *size / 3;
    if (cell < *start || cell >= *start + *size) *start = cell - *size / 2;
    if (*start > cell - margin) *start = cell - margin;
    if (*start < cell + margin + 1 - *size) *start = cell + margin + 1 - *size;
    if (extent > 0 && *start > extent - *size) *start = extent - *size;
    if (extent > 0 && *start < 0) *start = 0;
}

static void aim(cli_watch *w) {
    const grue_level *level = cli_scene_level(&w->scene);
    grue_vec3 at = point_of_interest(w);
    double side = cli_scene_cell(&w->scene);
    cli_terminal_size(&w->columns, &w->rows);
    follow(&w->frame.left, &w->frame.width, w->columns / 2, level->width, at.x / side);
    follow(&w->frame.top, &w->frame.height, w->rows - OTHER_LINES, level->height, at.y / side);
}

static void begin_line(const cli_watch *w) {
    if (w->live) fputs("\033[K", stdout);
}

static void print_line(const cli_watch *w, const char *text) {
    begin_line(w);
    cli_print_cut(stdout, text, w->columns);
    putchar('\n');
}

static void print_title(const cli_watch *w) {
    const cli_scenario *scenario = w->scene.scenario;
    const char *keys = w->terminal.reads_keys ? "  [space] pause  [+ -] speed  [q] quit" : "";
    char *title =
        cli_format("%.1fs of %gs  x%g%s%s", (double)grue_arena_time(scenario->arena) / GRUE_SECOND,
                   (double)grue_arena_duration(scenario->arena) / GRUE_SECOND, w->speed,
                   w->paused ? " paused" : "", keys);
    print_line(w, title);
    free(title);
}

/* Who is in view, and in what state. */
static void print_roster(cli_watch *w) {
    const cli_scenario *scenario = w->scene.scenario;
    int32_t next = 0, count = grue_arena_body_count(scenario->arena);
    for (int line = 0; line < ROSTER_LINES; line++) {
        begin_line(w);
        for (int room = w->columns; next < count; next++) {
            grue_arena_body body = cli_body(scenario, next);
            if (body.gone || !cli_frame_holds(&w->frame, &w->scene, body.position)) continue;
            const char *state = cli_tint_name(&w->scene, cli_scene_tint(&w->scene, &body));
            char *label = cli_format(" %s %s  ", body.name, state);
            bool fits = 2 + cli_width(label) <= room || room == w->columns;
            if (fits) cli_print_figure(&w->scene, &body, w->colour);
            if (fits) room -= 2 + cli_print_cut(stdout, label, room - 2);
            free(label);
            if (!fits) break;
        }
        putchar('\n');
    }
}

static void print_level(cli_watch *w) {
    aim(w);
    cli_frame_draw(&w->frame, &w->scene);
    for (int32_t row = 0; row < w->frame.height; row++) {
        begin_line(w);
        cli_frame_print_row(&w->frame, row, w->colour);
        putchar('\n');
    }
    print_roster(w);
}

static void show(cli_watch *w) {
    fputs("\033[H", stdout);
    print_title(w);
    print_level(w);
    for (int i = 0; i < NEWS_LINES; i++)
        if (w->news[i]) print_line(w, w->news[i]);
    fputs("\033[J", stdout);
    fflush(stdout);
    w->drawn = cli_clock();
    w->has_news = false;
}

static void obey(cli_watch *w, char key) {
    if (key == ' ') w->paused = !w->paused;
    if (key == '+' || key == '=') w->speed = fmin(w->speed * 2, CLI_FASTEST);
    if (key == '-') w->speed = fmax(w->speed / 2, CLI_SLOWEST);
    show(w);
}

bool cli_watch_observe(cli_watch *w) {
    const cli_scenario *scenario = w->scene.scenario;
    read_news(w);
    if (!w->live) return true;
    if (cli_clock() - w->drawn >= FRAME_SECONDS) show(w);
    if (grue_arena_ended(scenario->arena)) return true;
    grue_time tick = grue_arena_next_time(scenario->arena) - grue_arena_time(scenario->arena);
    /* After a stall it goes on from now, and does not race to catch up. */
    w->due = fmax(w->due, cli_clock() - 0.1) + (double)tick / GRUE_SECOND / w->speed;
    do {
        char key = cli_terminal_wait(
            &w->terminal, w->paused ? FRAME_SECONDS : fmin(w->due - cli_clock(), FRAME_SECONDS));
        if (key == 'q' || *w->stop || ferror(stdout)) return false;
        if (key) obey(w, key);
        cli_reloader_poll(w->reloader, add_news, w);
        if (w->has_news && cli_clock() - w->drawn >= FRAME_SECONDS) show(w);
    } while (w->paused || cli_clock() < w->due);
    return true;
}

void cli_watch_end(cli_watch *w, bool show_last) {
    if (w->live) cli_terminal_leave(&w->terminal);
    w->live = false;
    if (show_last) print_level(w);
    for (int i = 0; i < NEWS_LINES; i++) free(w->news[i]);
    cli_frame_free(&w->frame);
    cli_scene_free(&w->scene);
    free(w);
}
