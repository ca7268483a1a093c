/* What a grue_why remembers, and how its answers are written.
 *
 * The trace is cut into memos: an entry with the terms before it, or a whole choice. A newer memo
 * replaces the older one about the same thing, so memory follows the content and not the time. */
#ifndef GR_WHY_H
#define GR_WHY_H

#include "base/names.h"
#include "grue/why.h"
#include "mind/think.h"
#include "world/units.h"

typedef struct gr_memo {
    const char *event, *subject; /* interned; a choice that found nothing is "undecided" */
    grue_source source;
    uint64_t order;
    gr_array entries; /* grue_trace, never empty */
} gr_memo;

typedef struct gr_diary {
    grue_actor actor;
    gr_array pending; /* grue_trace: terms, rows and options that await their entry */
    gr_array memos;   /* gr_memo */
} gr_diary;

struct grue_why {
    grue_allocator allocator;
    gr_array diaries; /* gr_diary, by slot; the actor is nobody where none is kept */
    bool everybody, failed;
    uint64_t order;
    gr_names texts;
    gr_pile text_pile, line_pile;
    gr_array lines;
};

/* One answer in progress. */
typedef struct gr_answer {
    grue_why *why;
    grue_world *world;
    grue_actor actor;
    grue_actor_info info;
    const gr_diary *diary; /* empty if it is not watched */
    const char *section;
} gr_answer;

typedef struct gr_words {
    char text[GRUE_MAX_NAME + 1];
} gr_words;

/* ---- why.c: the record ---- */

static inline const grue_trace *gr_memo_entry(const gr_memo *memo, int32_t index) {
    return GR_AT(&memo->entries, grue_trace, index);
}

static inline const grue_trace *gr_memo_last(const gr_memo *memo) {
    return gr_memo_entry(memo, memo->entries.count - 1);
}

bool gr_entry_is(const grue_trace *entry, const char *event);
const char *gr_entry_text(const grue_trace *entry, const char *key); /* or null */
bool gr_same_source(grue_source a, grue_source b);
/* The latest memo of an event. `subject` and `source` narrow it if they are not null. */
const gr_memo *gr_recall(const gr_answer *answer, const char *event, const char *subject,
                         const grue_source *source);

/* ---- why_words.c: writing lines ---- */

grue_status gr_answer_begin(gr_answer *answer, grue_why *why, grue_world *world, grue_actor actor);
grue_status gr_answer_end(gr_answer *answer, const grue_why_line **lines, int32_t *count);
/* Numbers go through gr_figure, as printf's would follow the locale. */
void gr_say(gr_answer *answer, int32_t depth, grue_source source, const char *format, ...);
gr_words gr_figure(double number, const char *unit);
gr_words gr_moment(grue_time time);
gr_words gr_value_words(const gr_answer *answer, const grue_value *value);
/* The terms that stand just before a memo's entry. */
void gr_say_terms(gr_answer *answer, int32_t depth, const gr_memo *memo, int32_t index);
/* An `option` entry and its terms. */
void gr_say_option(gr_answer *answer, int32_t depth, const gr_memo *memo, int32_t index);
/* Evaluates a condition now and tells its terms, under the name of its key. */
bool gr_say_condition(gr_answer *answer, int32_t depth, const char *key, const grue_expr *expr);
/* An entry of a section as written, or the key `inner` of it if that is given and there. */
const grue_node *gr_written(const gr_answer *answer, const char *section, grue_id id,
                            const char *inner);

#endif
