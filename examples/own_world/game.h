/* Stands for a game that was written without Grue. It counts in centimetres with y up, and has its
 * own level, collision, paths and debug renderer. */
#ifndef GAME_H
#define GAME_H

#include <stdbool.h>
#include <stdint.h>

typedef struct vec {
    float x, y, z;
} vec;

typedef struct entity {
    const char *name, *kind, *route;
    bool player;
    vec feet;
    float yaw; /* degrees: 0 looks along +z, and 90 along +x */
    double hp;
} entity;

enum { GUARD, THIEF, ENTITIES };
enum { MAX_PATH = 16 };

extern entity entities[ENTITIES];

bool ray_is_clear(vec from, vec to);
/* Gives the corners after `from`, and counts them: 0 if there is no way. */
int find_path(vec from, vec to, vec corners[MAX_PATH]);
/* Walls stop it, and it slides along them. */
void move_entity(entity *mover, vec to);

/* The renderer draws the level from above, into an SVG file. Colours are 0xRRGGBBAA. */
bool begin_picture(const char *path);
void debug_line(vec from, vec to, uint32_t colour);
void debug_text(vec at, const char *text);
bool end_picture(void);

#endif
