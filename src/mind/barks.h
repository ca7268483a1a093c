/* Voices as the loader leaves them. */
#ifndef GR_BARKS_H
#define GR_BARKS_H

#include "content/defs.h"

typedef struct gr_line {
    grue_id line;
    double weight;
} gr_line;

typedef struct gr_pool {
    grue_id site;
    grue_list events, states; /* grue_id */
    const grue_expr *when;
    double chance;
    grue_roll every; /* seconds; 0 if it is not said over and over */
    grue_time cooldown, shared_cooldown, lasts;
    bool urgent;
    grue_list lines, moods; /* gr_line */
} gr_pool;

typedef struct gr_voice {
    grue_list pools; /* gr_pool, by name */
} gr_voice;

enum { GR_SPEAKS_AS_CREATURE, GR_SPEAKS_INTENT, GR_SPEAKS_MOOD };

/* Of a creature, or of an entry of `actors`. */
typedef struct gr_speaker_def {
    grue_id voice;
    int32_t speaks;
} gr_speaker_def;

typedef struct gr_speech_def {
    int32_t at_once;
    double within;
} gr_speech_def;

extern const grue_type gr_voice_type, gr_speaker_type, gr_speech_type;

grue_status gr_barks_describe(grue_schema *schema);

#endif
