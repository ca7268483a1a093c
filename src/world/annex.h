/* What a save holds beside the state: the intents that the game may not have read, and what the
 * content then said of the things that it placed, so that an edit can be told from play. */
#ifndef GR_ANNEX_H
#define GR_ANNEX_H

#include "state/audit.h"

typedef struct gr_annex {
    gr_table intents, intent_values, placed_actors, placed_marks, creatures_used;
} gr_annex;

void gr_annex_init(gr_annex *annex, const grue_allocator *allocator);
void gr_annex_free(gr_annex *annex);
gr_table *gr_annex_table(gr_annex *annex, int32_t index); /* null past the last */

/* outbox.c */
extern const gr_table_def gr_intents_table, gr_intent_values_table;
bool gr_annex_keep_intents(gr_annex *annex, const grue_world *world);
void gr_annex_give_intents(const gr_annex *annex, gr_audit *audit);

/* cast.c */
extern const gr_table_def gr_placed_actors_table, gr_placed_marks_table, gr_creatures_used_table;
bool gr_annex_keep_cast(gr_annex *annex, const grue_world *world);
/* Where renames have given several marks or actors one name, all but one lose it, and so will
 * leave. False if memory ran out. */
bool gr_merge_cast(gr_annex *annex, const grue_world *world);
/* Before `bind`: an actor's home, brain, faction, route and group follow the content's, unless play
 * has changed them. */
void gr_follow_defaults(const gr_annex *annex, gr_audit *audit);
/* After every `mend`: marks and named actors come, go and move as the content's have. */
void gr_follow_cast(const gr_annex *annex, gr_audit *audit);

#endif
