/* One scenario running for the pages of `grue studio`. See docs/studio-protocol.md.
 *
 * The arena is a function of its content, the number of ticks and the inputs before each. History
 * keeps the inputs and a snapshot now and then, so any tick can be reached again exactly. */
#ifndef STUDIO_SESSION_H
#define STUDIO_SESSION_H

#include "grue/arena_save.h"
#include "grue/defs.h"
#include "grue/replay.h"
#include "grue/why.h"
#include "scenario.h"
#include "studio/server.h"

#include <signal.h>

/* Up to this many bodies all have their decisions followed. */
enum { STUDIO_DETAILED = 150, STUDIO_PROTOCOL = 1 };

typedef struct studio_keyframe {
    int64_t tick;      /* it is the state after this many ticks, */
    size_t next_input; /* and this many inputs */
    grue_arena_snapshot *snapshot;
    grue_pack *pack; /* freed with the last keyframe that uses it, unless it is the current one */
} studio_keyframe;

typedef struct studio_history {
    studio_keyframe *keyframes;
    int32_t count;
    int64_t tick, end;
    json_t *inputs, *events; /* in order of `after`, and of `tick` */
    size_t next_input;
    size_t events_sent;
    bool events_cut; /* pages hold events that are no longer true */
} studio_history;

typedef struct studio_tape {
    grue_replay *replay; /* null unless a recording is being shown */
    grue_replay_info info;
    FILE *file;
    const char **sets; /* the replay does not copy them, */
    json_t *tunings;   /* nor the text in these */
    grue_time pace;    /* the length of its last step */
    bool waiting;      /* for the game to write the next */
} studio_tape;

typedef struct studio {
    studio_server *server;
    cli_setup *setup;
    cli_scenario scenario;
    char *case_name;
    int32_t file; /* among the operands */
    studio_history history;
    studio_tape tape; /* with one, the scenario has no arena and does not own its pack */

    json_t *tunings; /* unsaved: {path, value, was} */
    json_t *undo;    /* {tunings, files: [{file, before, after}]} */
    json_t *stamps;  /* by path: a hash of what each file held when last loaded */
    json_t *problems;
    bool files_changing;

    bool playing, stale; /* stale: pages need a new frame */
    double speed, owed;  /* owed: scenario seconds still to be played */
    char *break_event, *break_actor;
    bool broke;

    char *selected, *question; /* an actor's name, and a name to ask "why not" of */
    grue_area view;
    json_t *answers; /* to send after the next frame */
    uint64_t cast;   /* a hash of the last that was sent */
    json_t *tuned;   /* [section, name] */
    grue_why *why;
    bool watching_all;
    json_t *choices, *drafts; /* by actor: the last choice of each goal, and the one under way */
    json_t *ground;           /* as last sent */
    bool ground_stale;
    double ground_due;
} studio;

/* ---- source.c ---- */

grue_world *studio_world(const studio *self);
int32_t studio_round(const studio *self);
grue_actor studio_awaited(const studio *self);
/* Both are all zero for nobody. */
grue_arena_body studio_body(const studio *self, const char *name);
grue_arena_body studio_body_of(const studio *self, grue_actor actor);
/* Walks the bodies in the level, starting from one that is all zero. */
bool studio_next_body(const studio *self, grue_arena_body *body);
bool studio_is_small(const studio *self); /* at most STUDIO_DETAILED bodies */
void studio_each_record(studio *self, void (*visit)(studio *self, const grue_arena_record *record));

/* ---- tape.c ---- */

/* Returns what is wrong, or null. Close the tape either way, which ends that text. */
const char *studio_tape_open(studio_tape *tape, const cli_setup *setup, const char *path,
                             const json_t *tunings);
void studio_tape_close(studio_tape *tape);
grue_status studio_tape_step(studio_tape *tape);
void studio_tape_take(studio *self, studio_tape tape);
bool studio_tape_advance(studio *self);

/* ---- session.c ---- */

/* Opens the first operand, and serves until *stop. Returns the exit code. */
int studio_run(cli_setup *setup, studio_server *server, const volatile sig_atomic_t *stop);
bool studio_open(studio *self, int32_t file, const char *case_name);
bool studio_restart(studio *self);
void studio_say(studio *self, bool failed, const char *format, ...) CLI_PRINTF(3);
void studio_keep_text(char **slot, const char *text);

/* ---- commands.c and inputs.c ---- */

void studio_obey(studio *self, json_t *message);
/* The text under a key, or ""; and the point, or zero. */
const char *studio_text(const json_t *object, const char *key);
grue_vec3 studio_place(const json_t *object, const char *key);
/* A message as an entry of `inputs`. */
json_t *studio_input_of(const json_t *message, int64_t tick);
bool studio_input_is(const json_t *input, const char *kind);
/* Returns why it could not be carried out, or null. */
const char *studio_apply_input(studio *self, const json_t *message);
/* Whose body is held after so many inputs, and now; or null. */
const char *studio_holder(const json_t *inputs, size_t count);
const char *studio_controlled(const studio *self);
/* That body; but in turns the person plays whichever player is awaited. */
grue_arena_body studio_hero(const studio *self);

/* ---- history.c ---- */

void studio_history_begin(studio *self);
void studio_history_free(studio *self);
bool studio_tick(studio *self);
void studio_seek(studio *self, int64_t tick);
/* Applies an input now, in place of whatever used to come after. */
bool studio_input(studio *self, const json_t *message);
/* Goes on under a new pack, which it takes over. */
bool studio_adopt(studio *self, grue_pack *pack);
/* Replays a recording up to now under other tunings. Adds to `problems` if it cannot. */
bool studio_retune_recording(studio *self, const json_t *tunings, json_t *problems);
void studio_send_events(studio *self);

/* ---- content.c ---- */

/* What a load reads in place of one file. */
typedef struct studio_draft {
    const char *file, *text;
} studio_draft;

/* `tunings`, `draft` and `problems`, an array to fill, may be null. */
grue_pack *studio_load(const studio *self, const char *case_name, const json_t *tunings,
                       const studio_draft *draft, json_t *problems);
/* The command line's overrides and then the tunings'. The caller frees the array. */
const char **studio_sets(const cli_setup *setup, const json_t *tunings, int32_t *count);
void studio_stamp_files(studio *self);
bool studio_files_changed(studio *self);
/* Loads the files and tunings as they are, and tells the pages. */
void studio_reload(studio *self);
void studio_send_status(studio *self);

/* ---- files.c ---- */

/* Only if it still holds `before`. Says why not. */
bool studio_replace_file(studio *self, const char *file, const char *before, const char *after);

/* ---- nodes.c ---- */

json_t *studio_json_node(const grue_node *node);
json_t *studio_json_source(grue_source source);
/* Follows the first `steps` of an array of keys and list indexes, all as text. */
const grue_node *studio_node_at(const grue_pack *pack, const json_t *path, size_t steps);
/* A numeric field of a section's entry, or 0. */
double studio_field(const grue_pack *pack, const char *section, grue_id id, const char *name);

/* ---- tuning.c, saving.c, knobs.c and cases.c ---- */

bool studio_tune(studio *self, const json_t *path, const char *value, bool merge);
bool studio_save(studio *self);
bool studio_undo(studio *self);
/* Drops each tuning whose value someone has since changed in its file. */
void studio_yield_tunings(studio *self);
/* Replaces a file if it still holds `before`, and makes that the next thing to undo. */
bool studio_write(studio *self, const char *file, const char *before, const char *after);
void studio_remember(studio *self);    /* begins a step that can be undone */
void studio_forget_step(studio *self); /* drops one in which nothing was done */
json_t *studio_value_at(const grue_pack *pack, const json_t *path);
/* Whether the files no longer have the value that a tuning replaced. */
bool studio_is_outdated(const grue_pack *plain, const json_t *tuning);
void studio_send_knobs(studio *self);
/* Only these can be tuned, which keeps a message from naming a file. */
bool studio_is_knob(const grue_pack *pack, const json_t *path);
bool studio_save_case(studio *self, const char *name);

/* ---- stage.c, frame.c, bodies.c, inspect.c and hud.c ---- */

void studio_send_stage(studio *self);
void studio_send_ground(studio *self);
void studio_send_frame(studio *self);
/* The members of a frame that tell of bodies, as text to free. Sends the cast if it has changed. */
char *studio_bodies(studio *self);
bool studio_is_in_view(const studio *self, grue_vec3 at, double margin);
void studio_choose_watched(studio *self); /* before each tick */
void studio_note_decisions(studio *self); /* after each tick */
void studio_forget_decisions(studio *self);
json_t *studio_inspect(studio *self);
json_t *studio_hud(studio *self);
/* An entry of a section as written, or null. */
const grue_node *studio_entry(const studio *self, const char *section, grue_id id);
json_t *studio_point(grue_vec3 point);

#endif
