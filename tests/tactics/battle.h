/* A small random battle, as plain numbers and as content. Body 0 is the one whose turn it is. */
#ifndef TESTS_TACTICS_BATTLE_H
#define TESTS_TACTICS_BATTLE_H

#include "stage.h"

enum { WIDTH = 10, HEIGHT = 7, BODIES = 6, ACTIONS = 3, MOST_HP = 24 };
enum { BURN_LOW = 1, BURN_HIGH = 2, BURN_TURNS = 2, OIL_DAMAGE = 5, THORNS = 2, SWIPE = 3 };

typedef enum action_kind { BOLT, TORCH, BLAST, SALVE } action_kind;

typedef struct action {
    action_kind kind; /* a torch can also be aimed at oil, a blast at a point, a salve at friends */
    int32_t range, low, high, hits, percent;
    bool burns;
} action;

#define BLAST_AREA 1.5

typedef struct body {
    int32_t x, y, hp;
    bool enemy, swipes; /* it has a free attack, with a range of 1.5m */
} body;

typedef struct battle {
    char cells[HEIGHT][WIDTH + 1]; /* . floor, # wall, o oil, ^ thorns */
    body bodies[BODIES];
    action actions[ACTIONS];
    int32_t body_count, move;
    double kill, later, heal, walk, harm, exposure; /* weights */
    bool mixed; /* damage counts for less the more it is exposed, and it cannot walk on after */
} battle;

battle random_battle(grue_random *random);
bool is_free(const battle *self, int32_t x, int32_t y);
/* The actors are b0, b1... `extra` is added to those of the battle. */
stage load_battle(const battle *self, const char *extra);
bool in_sight(const stage *level, int32_t from_x, int32_t from_y, int32_t to_x, int32_t to_y);

#endif
