/* One actor's mind while it thinks.
 *
 * Its goals form a tree, stored in preorder as frames that know only their depth. A frame is a
 * cursor over a list of calls: it runs one item after another, and its children are the subgoals of
 * the item it is on. The tree is unpacked here to think and packed afterwards, so a goal's values
 * stay where they are however its subgoals come and go. */
#ifndef GR_THINK_H
#define GR_THINK_H

#include "content/language/tree.h"
#include "mind/brain.h"
#include "state/actors.h"

extern const gr_module gr_mind_module;

enum { GR_MAX_FRAMES = 64, GR_MAX_VALUES = 256, GR_MAX_FRAME_VALUES = 32 };
/* Goals begun and states entered in one think, beyond which the mind is taken to be looping. */
enum { GR_THINK_BUDGET = 256, GR_STATE_COST = 8 };

enum {
    GR_BEGUN = 1 << 0,
    GR_BESIDE = 1 << 1,      /* runs alongside its parent's queue */
    GR_GIVEN = 1 << 2,       /* its first arguments came with it, not from expressions */
    GR_INTERRUPTED = 1 << 3, /* an interrupt has taken the place of its body */
    GR_ANSWERING = 1 << 4,   /* was put there by an interrupt */
    GR_UNSTARTED = 1 << 5    /* failed before its verb's `start`, so its `finish` is not owed */
};

typedef struct gr_frame {
    grue_time began, deadline;
    grue_id calls;
    uint16_t item;
    uint8_t depth, flags;
    uint8_t last; /* a grue_result: how its subgoals ended */
    uint8_t value_count;
} gr_frame;

/* Whose goal is at the top. A higher role displaces a lower one. */
typedef enum gr_role {
    GR_NO_ROLE,
    GR_STATE_ROLE,
    GR_REACTION_ROLE, /* a rule's `do`; a change of state ends it */
    GR_SKILL_ROLE,    /* outlasts changes of state, and rules without an event wait for it */
    GR_ORDER_ROLE     /* outlasts changes of state */
} gr_role;

typedef struct gr_mind {
    grue_time entered;
    grue_id brain; /* the one it is running; gr_actor.brain is the one it should */
    grue_id state;
    uint32_t role;
    grue_id event; /* the last that changed what it was doing */
    grue_vec3 event_at;
} gr_mind;

/* The rest of that event, if it has any. */
typedef struct gr_event_detail {
    grue_actor source, other;
    double amount;
    grue_id action, sound;
} gr_event_detail;

typedef struct gr_timer {
    grue_time until;
    grue_id site;
} gr_timer;

/* A block of grue_context_scratch. */
typedef struct gr_scratch {
    struct gr_scratch *next;
    const void *key;
    size_t size;
    void *block;
} gr_scratch;

typedef struct gr_minds {
    gr_table minds, event_details, timers;
    gr_table trees;                /* packed */
    gr_table frames, frame_values; /* views of `trees` */
    const gr_brain *brains;
    const gr_goal *goals;
    const grue_calls *const *calls; /* by id */
    int32_t calls_count;
    const gr_array *stats;
    const gr_module *listeners[GR_MODULE_COUNT], *thinkers[GR_MODULE_COUNT];
    const gr_module *closers[GR_MODULE_COUNT];
    int32_t listener_count, thinker_count, closer_count;
    uint16_t site_kind;
    /* gr_event_bits of those that anything names, and of those that not only brains' rules do. */
    uint64_t awaited, awaited_by_all;
    gr_scratch **scratch; /* a chain for each worker */
    int32_t scratch_count;
} gr_minds;

typedef struct gr_think {
    gr_context context;
    const gr_minds *minds;
    const gr_state *state;   /* the one it is in; set only while it really thinks */
    const grue_event *event; /* being handled, or null */
    const char *reason;      /* why the last goal failed */
    int32_t at;              /* the frame whose hook or expression is running, or -1 */
    int32_t budget;          /* starts and changes of state left before it counts as a loop */
    bool slept;
    bool foreseeing; /* a look-ahead has passed a step that may change the target */
    int32_t frame_count, value_count;
    gr_frame frames[GR_MAX_FRAMES];
    const grue_calls *calls[GR_MAX_FRAMES];
    uint16_t first_value[GR_MAX_FRAMES];
    grue_value values[GR_MAX_VALUES];
    grue_event recalled; /* for grue_context_event to point at */
    char reason_text[256];
} gr_think;

static inline gr_think *gr_think_of(grue_context *context) { return (gr_think *)context; }
static inline gr_minds *gr_minds_of(const grue_world *world) {
    return world->states[GR_MODULE_MIND];
}

static inline gr_mind *gr_mind_of(const grue_world *world, uint32_t slot) {
    return GR_ROW(&gr_minds_of(world)->minds, gr_mind, slot);
}

/* Some events are sent only to those who may answer them. As a module binds, this says that any
 * actor may answer these. */
static inline void gr_await(const grue_world *world, uint64_t events) {
    gr_minds_of(world)->awaited |= events;
    gr_minds_of(world)->awaited_by_all |= events;
}

static inline const gr_call *gr_call_at(const gr_think *think, int32_t frame) {
    return &think->calls[frame]->items[think->frames[frame].item];
}

static inline grue_value *gr_values_at(gr_think *think, int32_t frame) {
    return &think->values[think->first_value[frame]];
}

static inline void gr_wake_by(gr_think *think, grue_time time) {
    gr_own *own = &think->context.world->own[think->context.slot];
    if (time < own->wake) own->wake = time;
    if (own->wake == GR_STIRRED && time != GRUE_NEVER) own->wake = 0;
}

/* Asks to think again next step if the expression can change with nothing to wake the mind. */
static inline void gr_watch(gr_think *think, const grue_expr *expr) {
    if (gr_must_poll(expr)) gr_wake_by(think, 0);
}

/* As grue_goal_sleep, for a hook that is known to run in a goal. */
static inline void gr_sleep(gr_think *think, grue_time until) {
    think->slept = true;
    if (until != GRUE_NEVER) gr_wake_by(think, until < 0 ? 0 : until);
}

/* ---- reader.c ---- */

/* The slot, if the mind may read the truth about its actor; otherwise GR_NOBODY. No cheating. */
static inline uint32_t gr_if_known(const gr_context *context, uint32_t slot) {
    if (slot == GR_NOBODY || slot == context->slot) return slot;
    return gr_knows(context->world, context->slot, slot) ? slot : GR_NOBODY;
}

static inline uint32_t gr_known(grue_context *context, const grue_value *who) {
    return gr_if_known(gr_context_of(context), gr_value_slot(gr_context_of(context)->world, who));
}

extern const gr_reader gr_mind_reader;

/* Enough to evaluate and to run instant calls. `slot` may be GR_NOBODY. */
static inline void gr_think_init(gr_think *think, gr_lane *lane, uint32_t slot) {
    grue_world *world = lane->world;
    bool nobody = slot == GR_NOBODY;
    think->minds = gr_minds_of(world);
    think->context =
        (gr_context){{.reader = &gr_mind_reader,
                      .self = gr_handle(world, slot),
                      .random = nobody ? &gr_clock_of(world)->random : &world->own[slot].random,
                      .stats = nobody ? NULL : think->minds->stats},
                     world,
                     lane,
                     slot,
                     lane->deferred.count};
    think->state = NULL;
    think->event = NULL;
    think->reason = NULL;
    think->at = -1;
    think->budget = GR_THINK_BUDGET;
    think->slept = think->foreseeing = false;
    think->frame_count = think->value_count = 0;
}

/* ---- packing.c: the tree between thinks ---- */

void gr_load_frames(gr_think *think);
void gr_store_frames(gr_think *think);
/* Packs the rows that a save gave; false if memory ran out. */
bool gr_pack_trees(grue_world *world);
/* Each writes an actor's rows, up to GR_MAX_FRAMES or GR_MAX_VALUES, and counts them. */
int32_t gr_view_frames(const grue_world *world, uint32_t slot, void *rows);
int32_t gr_view_frame_values(const grue_world *world, uint32_t slot, void *rows);

/* ---- frames.c: the tree as data ---- */

bool gr_is_a_tree(const gr_frame *frames, int32_t count, int32_t value_count);
int32_t gr_parent_frame(const gr_think *think, int32_t frame);
/* The index just past its descendants. */
int32_t gr_frame_end(const gr_think *think, int32_t frame);
/* Frames and values nearly always come and go at the end, so only these move any. */
void gr_open_gap(gr_think *think, int32_t at);
void gr_close_gap(gr_think *think, int32_t at);
void gr_shift_values(gr_think *think, int32_t frame, int32_t by);

/* New values are none. */
static inline bool gr_resize_values(gr_think *think, int32_t frame, int32_t count) {
    int32_t before = think->frames[frame].value_count, more = count - before;
    if (more == 0) return true;
    if (count > GR_MAX_FRAME_VALUES || think->value_count + more > GR_MAX_VALUES) return false;
    if (frame + 1 < think->frame_count) gr_shift_values(think, frame, more);
    grue_value *values = gr_values_at(think, frame);
    for (int32_t i = before; i < count; i++) values[i] = (grue_value){0};
    think->frames[frame].value_count = (uint8_t)count;
    think->value_count += more;
    return true;
}

static inline bool gr_insert_frame(gr_think *think, int32_t at, const grue_calls *calls,
                                   int32_t depth) {
    if (think->frame_count == GR_MAX_FRAMES) return false;
    if (at < think->frame_count)
        gr_open_gap(think, at);
    else
        think->first_value[at] = (uint16_t)think->value_count;
    think->frame_count++;
    think->frames[at] = (gr_frame){.calls = calls->id, .depth = (uint8_t)depth};
    think->calls[at] = calls;
    return true;
}

static inline void gr_remove_frame(gr_think *think, int32_t frame) {
    (void)gr_resize_values(think, frame, 0);
    if (frame < --think->frame_count) gr_close_gap(think, frame);
}

/* The nearest frame, from `frame` outward, that is running an entry of `goals`; or -1. */
int32_t gr_goal_frame(const gr_think *think, int32_t frame);

/* Null for the calls that are part of the language. */
static inline const grue_verb *gr_verb_of(const gr_minds *minds, const gr_call *call) {
    if (call->kind == GR_CALL_VERB) return call->verb;
    if (call->kind == GR_CALL_GOAL) return minds->goals[call->id].driver;
    return call->kind == GR_CALL_VALUE ? &gr_value_driver : NULL;
}

/* ---- goals.c: running it ---- */

/* Runs a frame as far as it can go. Once it has ended it is removed. */
grue_result gr_run_frame(gr_think *think, int32_t frame);
/* Ends whatever it has begun, innermost first, and removes it. */
void gr_drop_frame(gr_think *think, int32_t frame);
void gr_drop_subgoals(gr_think *think, int32_t frame);
/* Queues calls under a frame, or with parent -1 as the top goal. Returns the new frame, or -1. */
int32_t gr_push_frame(gr_think *think, int32_t parent, const grue_calls *calls,
                      const grue_value *args, int32_t arg_count, grue_queue_end end);
/* For a hook: queues calls under its own goal, and returns what the hook should. */
grue_result gr_queue(gr_think *think, const grue_calls *calls);
/* Evaluates a call's arguments; those that are given and not none are kept. */
void gr_evaluate_args(gr_think *think, const gr_call *call, grue_value *values, int32_t given);
/* An output, `set` or `add`. */
void gr_run_builtin(gr_think *think, const gr_call *call);
/* Runs instant items from `first` on. Returns the first that takes time, the count when there is
 * none, or -1 if one failed. */
int32_t gr_run_instant(gr_think *think, const grue_calls *calls, int32_t first);
/* Spends one of the starts that a single think may make; false, with a report, when none is left.
 */
bool gr_spend_start(gr_think *think, grue_source source);

/* Whether a game's arguments suit a call, so that the missing ones have defaults. */
bool gr_args_fit(const grue_world *world, const gr_call *call, const grue_value *args,
                 int32_t count);

/* ---- last_event.c ---- */

/* Remembers the event that is being handled. */
void gr_keep_event(gr_think *think);

/* ---- interrupts.c ---- */

void gr_bubble(gr_think *think);

/* ---- reflex.c ---- */

/* For a mind that is only GR_STIRRED: true if this has done all that its think would. */
bool gr_reflex(gr_think *think);

/* ---- states.c ---- */

const gr_state *gr_state_of(const grue_world *world, uint32_t slot); /* or null */
void gr_think_for(gr_lane *lane, uint32_t slot);
/* Abandons the top goal and puts another in its place; false if a higher role holds it. */
bool gr_take_over(gr_think *think, gr_role role, const grue_calls *calls, const grue_value *args,
                  int32_t arg_count);
void gr_drop_top(gr_think *think);
/* From a lane alone: abandons whatever the actor is doing. */
void gr_end_goals(gr_lane *lane, uint32_t slot);

/* An id or a count that a verb keeps in a local. One from a save may be any number. */
static inline uint32_t gr_whole_of(const grue_value *value) {
    return value->number >= 0 && value->number <= UINT32_MAX ? (uint32_t)value->number : 0;
}

/* ---- The facts and verbs of each file ---- */

grue_status gr_facts_describe(grue_schema *schema);
grue_status gr_verbs_describe(grue_schema *schema);
grue_status gr_flow_describe(grue_schema *schema);
grue_status gr_mark_verbs_describe(grue_schema *schema);

#endif
