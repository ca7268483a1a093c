/* The `best` chooser: one search over where to stand, what to use and what to aim at.
 *
 * A search sees only a view: the bodies that the mind knows of, and the actions it can use. It
 * finds the ways to each spot, then the shots (an action with an aim), then each shot's best way.
 * The score is cut at its top-level + and - into parts by which terms they read, so that each part
 * is worked out once for a shot, a way or a spot rather than once for every combination.
 *
 * A search is scratch memory. What lasts is the plan, and in a turn the work allowed so far: a
 * search that has been lost is simply run to that point again. */
#ifndef GR_BEST_H
#define GR_BEST_H

#include "mind/turns.h"

enum { GR_MAX_FIGURES = 64, GR_MAX_BEST_ACTIONS = 64, GR_MAX_ADDENDS = 48 };

#define GR_TIE 1e-9 /* scores that are closer than this are equal */

/* ---- best_fields.c: the goal body and its terms ---- */

typedef enum gr_term {
    GR_ENEMY_DAMAGE, /* what a shot does */
    GR_ALLY_DAMAGE,
    GR_LATER_DAMAGE,
    GR_ALLY_LATER_DAMAGE,
    GR_KILLS,
    GR_ALLY_KILLS,
    GR_HEALING,
    GR_BUFFS,
    GR_DISABLES,
    GR_FOCUS,
    GR_SETUP,
    GR_COST,
    GR_CHARGES_SPENT,
    GR_PLANNED_ACTION,
    GR_PLANNED_AIM,
    GR_MOVED, /* what a way costs */
    GR_HAZARDS,
    GR_FREE_ATTACKS,
    GR_COVER, /* what a spot is like */
    GR_EXPOSURE,
    GR_DANGER,
    GR_NEXT_TURN,
    GR_ENEMY_DISTANCE,
    GR_ALLY_DISTANCE,
    GR_TARGET_VIEW,
    GR_FLANK,
    GR_DESTINATION,
    GR_TERM_COUNT
} gr_term;

#define GR_TERM(term) (UINT32_C(1) << (term))
#define GR_SHOT_TERMS (GR_TERM(GR_MOVED) - 1)
#define GR_WAY_TERMS (GR_TERM(GR_COVER) - GR_TERM(GR_MOVED))
#define GR_SPOT_TERMS (GR_TERM(GR_TERM_COUNT) - GR_TERM(GR_COVER))

/* A part of the score reads a shot's terms (or none), a spot's, a way's with or without its spot's,
 * or else a shot's together with others. */
typedef enum gr_part { GR_SHOT_PART, GR_SPOT_PART, GR_WAY_PART, GR_MIXED_PART, GR_PARTS } gr_part;

typedef struct gr_addend {
    const grue_expr *expr;
    double sign;
} gr_addend;

typedef struct gr_best_def {
    const grue_node *source;
    grue_list actions; /* grue_id */
    const grue_expr *score, *where, *move, *difficulty;
    bool own_actions, split, advance;
    grue_id pace;
    int32_t samples;
    /* Derived. */
    uint32_t reads;
    const gr_addend *addends;
    int32_t first_addend[GR_PARTS + 1];
} gr_best_def;

typedef struct gr_effect_worth {
    grue_value worth; /* a number, or none */
} gr_effect_worth;

extern const grue_type gr_best_part, gr_effect_worth_type;
extern const grue_verb gr_best_driver;
grue_status gr_best_describe(grue_schema *schema);

static inline bool gr_best_acts(const gr_best_def *def) {
    return def->own_actions || def->actions.count > 0;
}

/* ---- A search ---- */

/* GR_REMEMBERED is a target that it has lost: something to hide from, but not to aim at. */
typedef enum gr_side { GR_SELF, GR_ALLY, GR_ENEMY, GR_BYSTANDER, GR_REMEMBERED } gr_side;

typedef struct gr_figure {
    grue_actor actor;
    grue_vec3 at, claimed; /* where it is, and where an ally is going */
    float radius, height, facing;
    double hp, wounds; /* the wounds that nobody is on the way to heal */
    gr_side side;
    bool focused; /* an ally is after it */
} gr_figure;

typedef struct gr_view {
    grue_id goal;
    bool in_turn, has_acted;
    double move;
    int32_t figure_count, action_count;
    int32_t target;                    /* among the figures, or -1 */
    gr_figure figures[GR_MAX_FIGURES]; /* itself, and then the nearest first */
    grue_id actions[GR_MAX_BEST_ACTIONS];
} gr_view;

typedef struct gr_way {
    double moved, hazards, free_attacks;
    int32_t tile;     /* on the grid */
    int32_t spot;     /* or -1 if it cannot stop there */
    int32_t previous; /* in the same flood, or -1 */
} gr_way;

typedef struct gr_flood {
    gr_array ways;  /* gr_way: each that was tried */
    gr_array found; /* int32_t: those that no shorter one is as safe as, shortest first */
} gr_flood;

typedef struct gr_spot {
    grue_vec3 at;
    bool allowed;
    uint64_t key;             /* for questions about it */
    uint64_t looked, in_view; /* a bit for each figure */
    double terms[GR_DESTINATION - GR_COVER];
    double score, heat;
} gr_spot;

/* A spot to act from, with one way of getting there. Its scores leave out the shot's part. */
typedef struct gr_stand {
    grue_vec3 at;
    int32_t way, spot;
    gr_way onward;      /* the whole way to the best spot to end on, which may be this one */
    double stay, leave; /* with no more walking, and with `onward` */
    double bonus_gain;
    int32_t bonus; /* the best shot of a bonus action from here, or -1 */
} gr_stand;

typedef struct gr_outcome_terms {
    double terms[GR_PLANNED_ACTION];
} gr_outcome_terms;

typedef struct gr_shot {
    int32_t action;  /* in the view */
    int32_t option;  /* shots at one patch, or of one action at points, are a single option */
    int32_t figure;  /* its aim, or -1 */
    grue_id surface; /* its aim, or GRUE_NONE */
    int32_t first_cell, cell_count; /* of that patch */
    grue_vec3 at;
    uint64_t key;
    uint64_t victims; /* but for those that depend on where it stands */
    double score;     /* the shot's part, with those victims */
} gr_shot;

typedef struct gr_pick {
    int32_t shot, stand; /* either may be -1 */
    bool leaves;
    double score, moved;
} gr_pick;

typedef struct gr_reach {
    double area, arc, cost;
    grue_id spreads;
    bool by_place, bonus;
} gr_reach;

typedef struct gr_search {
    gr_think *think;
    gr_lane *lane;
    const grue_world *world;
    const gr_best_def *def;
    uint32_t slot, reads;
    gr_view view;
    grue_question body; /* a question from its own */
    uint64_t salt, inputs;
    int64_t work;
    int32_t stage, cursor;
    bool waiting; /* for the game's space */
    bool quiet;   /* it is only explaining, and must ask nothing new */
    bool faulty;  /* a score was not a finite number */
    bool useful;  /* some shot within reach does some good to another */
    bool harmful; /* some way has a hazard or a free attack on it */
    /* The window of the grid that floods keep to. */
    int32_t left, top, side;
    uint32_t stamp;
    double free_attacks[GR_MAX_FIGURES];
    gr_array tiles, heap;
    gr_flood flood, onward;
    gr_array spots, stands, shots, options; /* the last: gr_pick, each option's best */
    gr_array hits, threats, cells, marks, corners;
    gr_reach reaches[GR_MAX_BEST_ACTIONS];
    /* What the terms read while an expression is evaluated. */
    const gr_shot *shot;
    const gr_outcome_terms *outcome;
    const gr_way *way;
    const gr_spot *spot;
    double idle; /* the shot's part with no shot */
} gr_search;

/* ---- What lasts ---- */

typedef enum gr_plan_stage { GR_TO_STAND, GR_TO_ACT, GR_TO_LEAVE, GR_TO_END } gr_plan_stage;

typedef struct gr_plan {
    grue_actor aim, bonus_aim;
    grue_vec3 at, bonus_at; /* the aims, as they were */
    double score, healing;
    uint64_t known; /* a hash of whom it knew of */
    grue_id action, bonus;
    float within;          /* how near to its last corner is near enough */
    uint16_t before, next; /* corners before the action, and the next to walk to */
    uint8_t stage;
    bool claiming; /* it has yet to hear whether its claim was granted */
} gr_plan;

/* What allies know of a plan. It changes only at a commit. */
typedef struct gr_claim {
    grue_time made;
    grue_actor patient;
    double healing;
    grue_vec3 at;
} gr_claim;

/* An answer from the game's space, kept until the search that asked is over. */
typedef struct gr_memo {
    uint64_t key;
    double value; /* negative if there is no such path or point */
    grue_vec3 point;
} gr_memo;

typedef struct gr_bests {
    gr_table plans, plan_corners, plan_claims, memos;
    const gr_best_def *defs;
    const gr_effect_worth *worths;
    /* By worker, made when first needed: the search for each, and the one being evaluated. */
    gr_search **searches, **scoring;
    gr_search *budgeted; /* the one that is spread over calls */
} gr_bests;

static inline gr_bests *gr_bests_of(const grue_world *world) {
    return world->states[GR_MODULE_BEST];
}

static inline double gr_floor_distance(grue_vec3 a, grue_vec3 b) {
    double x = (double)b.x - a.x;
    double y = (double)b.y - a.y;
    return sqrt(x * x + y * y);
}

/* On the grid, heights are left out. Any other space may have one floor above another. */
double gr_gap(const gr_search *search, grue_vec3 a, grue_vec3 b);

static inline const gr_way *gr_way_of(const gr_flood *flood, int32_t way) {
    return GR_AT(&flood->ways, gr_way, way);
}

static inline gr_spot *gr_spot_of(const gr_search *search, int32_t spot) {
    return GR_AT(&search->spots, gr_spot, spot);
}

static inline gr_stand *gr_stand_of(const gr_search *search, int32_t stand) {
    return GR_AT(&search->stands, gr_stand, stand);
}

static inline gr_shot *gr_shot_of(const gr_search *search, int32_t shot) {
    return shot < 0 ? NULL : GR_AT(&search->shots, gr_shot, shot);
}

static inline const grue_action *gr_view_action(const gr_search *search, int32_t action) {
    return &search->world->sections.actions[search->view.actions[action]];
}

/* Adds zeroed items to one of a search's arrays, and notes a failure. */
void *gr_search_grow(gr_search *search, gr_array *array, size_t size, int32_t count);
#define GR_SEARCH_PUSH(search, array, type) ((type *)gr_search_grow(search, array, sizeof(type), 1))

/* ---- best_view.c: what it knows ---- */

void gr_view_figures(gr_view *view, const grue_world *world, uint32_t slot, double within);
void gr_take_view(gr_view *view, gr_think *think, grue_id goal);
uint64_t gr_view_hash(const gr_view *view, const grue_world *world);
uint64_t gr_known_hash(const grue_world *world, uint32_t slot);
/* Scratch memory, kept in `*home`, made ready for a new search; or null. */
gr_search *gr_search_open(gr_search **home, gr_lane *lane, uint32_t slot);
void gr_search_free(const grue_allocator *allocator, gr_search *search);
/* False if there is no such path or point, or if the search is now waiting to hear. */
bool gr_search_ask(gr_search *search, uint64_t key, const grue_question *question, gr_memo *memo);
/* The share of a body `height` tall that shows. */
double gr_search_sight(gr_search *search, uint64_t key, grue_vec3 from, grue_vec3 to, float eye,
                       float height);

/* ---- best_ways.c: where it can go ---- */

/* Lays the window over the grid, wide enough for walks of `length`. */
bool gr_open_window(gr_search *search, double length);
/* Finds the ways on from `start`, or if that is null from where it stands, up to `length` in all.
 * With `spots`, each cell that it can stop on becomes one. */
void gr_flood_ways(gr_search *search, gr_flood *flood, const gr_way *start, double length,
                   bool spots);
/* Appends the corners of a way to search->corners. */
void gr_add_corners(gr_search *search, const gr_flood *flood, int32_t way);
/* Floods, and gives the way that goes up to `length` toward being `within` reach of a point. */
int32_t gr_way_toward(gr_search *search, grue_vec3 to, double within, double length, bool *whole);
void gr_give_way_toward(gr_lane *lane, uint32_t slot, grue_vec3 to, double within, double length);

/* ---- best_spots.c: what each place is like ---- */

/* Fills in the spots, and a stand for each way to one. */
void gr_find_stands(gr_search *search);
void gr_judge_spot(gr_search *search, gr_spot *spot);
bool gr_spot_sees(gr_search *search, gr_spot *spot, int32_t figure);

/* ---- best_odds.c ---- */

/* A roll that is made `count` times, if anything hits. */
typedef struct gr_dice {
    grue_roll roll;
    int32_t count;
} gr_dice;

typedef struct gr_odds {
    double mean;    /* of the total, counting nothing above the cap */
    double reaches; /* the chance that it is the cap or more */
} gr_odds;

gr_odds gr_capped_odds(double chance, gr_dice hits, const gr_dice *extras, int32_t extra_count,
                       double cap);
double gr_power(double base, int32_t exponent);

/* ---- best_shots.c: what it can do ---- */

/* Asks the game, and tames its answer. */
void gr_estimate(const grue_world *world, const grue_estimate_question *question,
                 grue_estimate *estimate);
/* The damage that it expects to take from an action of another, or with GRUE_NONE a surface. */
double gr_harm_from(const gr_search *search, const gr_figure *user, grue_id action,
                    grue_id surface);
void gr_learn_actions(gr_search *search);
/* What an action does to one figure, wherever it is used from. */
const gr_outcome_terms *gr_hit_on(gr_search *search, int32_t action, int32_t figure, bool aimed);
/* How far from a figure the action can still do something to it; negative if it never can. */
double gr_reach_for(const gr_search *search, int32_t action, int32_t figure);
/* Sums what a shot does to `victims`, from `from` if that is given. */
void gr_shot_outcome(gr_search *search, const gr_shot *shot, uint64_t victims,
                     const grue_vec3 *from, gr_outcome_terms *outcome);

/* ---- best_aims.c ---- */

void gr_add_shots(gr_search *search, int32_t action);
bool gr_shot_in_range(const gr_search *search, const gr_shot *shot, const gr_stand *stand);
bool gr_shot_in_view(gr_search *search, const gr_shot *shot, const gr_stand *stand);
/* Whether a shot's victims, or what it does to them, depend on where it is made from. */
bool gr_shot_varies(const gr_search *search, const gr_shot *shot);
uint64_t gr_victims_from(gr_search *search, const gr_shot *shot, const gr_stand *stand);

/* ---- best_search.c ---- */

/* Works until search->work reaches `limit`. True once it is over, or waiting. */
bool gr_search_run(gr_search *search, int64_t limit);
/* A part of the score, for whatever the terms now read. */
double gr_score_part(gr_search *search, gr_part part);
/* Points the terms at a plan. `outcome` is room for what its shot does. */
void gr_consider(gr_search *search, const gr_pick *pick, gr_outcome_terms *outcome);
/* The best plan with no action; its stand is -1 if no spot is allowed. */
gr_pick gr_idle_pick(gr_search *search);
bool gr_pick_beats(const gr_pick *pick, const gr_pick *other);
/* Gives each spot the best score of a plan that acts from it or ends idle on it. */
void gr_heat_spots(gr_search *search);

/* ---- best_choice.c ---- */

/* Picks among a finished search's plans, records why, and keeps the plan. Null if there is none. */
gr_plan *gr_choose_plan(gr_search *search);

/* ---- best.c ---- */

void gr_drop_plan(grue_world *world, uint32_t slot);
/* Adds the steps of the actor's plan that it has yet to begin. */
void gr_describe_plan(gr_lane *lane, uint32_t slot, grue_plan *plan);

#endif
