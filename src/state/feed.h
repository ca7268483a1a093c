/* In a world that is far larger than the cache, each row that a step touches would be a wait on
 * memory. So while one lane is worked on, the rows of the next are fed into the cache, a little at
 * a time, by the loops that do the work. A feed changes nothing but the time taken, and an idle
 * lane, which never calls on it, pays next to nothing. */
#ifndef GR_FEED_H
#define GR_FEED_H

#include "state/table.h"

typedef struct gr_feed {
    int32_t next, count;
    struct gr_feed_run {
        const char *from;
        uint32_t fed, size; /* bytes */
    } runs[GR_FIRST_PAGES + 8];
} gr_feed;

struct gr_lane;

/* Whether another lane follows this one, in a world so large that it is worth sending for. */
bool gr_looks_ahead(const struct gr_lane *lane);
/* Lines up the next lane's rows in the tables that are hot in this pass; for thinking, its lists
 * too. */
void gr_feed_next_lane(struct gr_lane *lane, gr_pass pass);
/* Sends at once for what finds the next lane's lists in a table, which this pass must not change.
 */
void gr_send_for_next_lists(const struct gr_lane *lane, const gr_table *table);
/* Sends at once for one actor's rows in the tables that are hot in this gr_pass. */
void gr_fetch_actor(const struct gr_lane *lane, gr_pass pass, uint32_t slot);

void gr_feed_piece(gr_feed *feed);

/* To be called about once for every 100 ns of a lane's work. */
static inline void gr_feed_on(gr_feed *feed) {
    if (feed->next < feed->count) gr_feed_piece(feed);
}

#endif
