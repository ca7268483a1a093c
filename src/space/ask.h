/* Asks the world's space a question, whether that is the grid or the game's own. */
#ifndef GR_ASK_H
#define GR_ASK_H

#include "state/lane.h"

extern const gr_module gr_space_module;

/* Null when the game supplies the space, or there is no level. */
const grue_grid *gr_grid(const grue_world *world);

/* A question from an actor's own body: asker, from, radius, eye and whether it opens doors. */
grue_question gr_question(const grue_world *world, uint32_t slot, grue_question_kind kind);

/* True with an answer, never GRUE_ANSWER_NONE or GRUE_ANSWER_LATER: fallbacks are applied here, but
 * for light, which comes back as GRUE_ANSWER_NONE for the caller to work out. The grid and the
 * fallbacks answer at once. The game's space is asked in the next batch, and this returns false:
 * call again in a later step with the same slot, kind and `key`, and it gives that answer (to the
 * question as first put) and forgets it. Its arrival wakes the mind. An answer that nobody
 * collects, or that never comes, expires. A path is good until the lane next asks. `slot` is the
 * actor at hand, or GR_NOBODY from a lane alone. */
bool gr_ask(gr_lane *lane, uint32_t slot, uint64_t key, const grue_question *question,
            grue_answer *answer);

/* Whether the game has yet to answer any of an actor's questions. */
bool gr_awaits_answer(const grue_world *world, uint32_t slot);

/* A goal that starts its walk afresh more often than the game answers would never set off. So a
 * walk takes over the question of an earlier one, if that was for much the same way: it then has
 * this `key`, a walk's id, and `question->to` becomes what was asked. */
bool gr_inherit_path(const grue_world *world, uint32_t slot, uint64_t key, grue_question *question);

/* What the game's space would be taken to say if it left the question unanswered. A path is the
 * question's own `to`. */
grue_answer gr_fallback(const grue_question *question);

/* From a lane alone: sends the game what has been asked so far, without waiting for the batch. */
void gr_ask_flush(gr_lane *lane);

#endif
