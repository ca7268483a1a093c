/* Pieces of text, read the same way in every locale. */
#ifndef GR_FORMATS_TEXT_H
#define GR_FORMATS_TEXT_H

#include "grue/base.h"

typedef struct gr_span {
    const char *text;
    size_t length;
} gr_span;

gr_span gr_span_of(const char *text);
gr_span gr_span_trim(gr_span span);

/* Each takes from the front of `rest`. A line ends in LF, CRLF or CR; a word at white space. */
bool gr_span_take_line(gr_span *rest, gr_span *line);
bool gr_span_take_word(gr_span *rest, gr_span *word);

/* True if the span is one of `words` ("yes|true"), in any letter case. */
bool gr_span_among(gr_span span, const char *words);
/* True if the whole span, but for white space around it, is a finite number; or a whole one. */
bool gr_span_number(gr_span span, double *number);
bool gr_span_integer(gr_span span, int64_t *number);
/* The same for metres ("2", "2 m", "50cm"), and for a share ("0.25", "25%"). */
bool gr_span_distance(gr_span span, double *metres);
bool gr_span_share(gr_span span, double *share);
/* How much of a span a message should quote, for "%.*s". It never splits a character. */
int gr_span_shown(gr_span span);

/* Compares without regard to the case of ASCII letters. Null equals nothing. */
bool gr_text_same(const char *a, const char *b);
bool gr_text_among(const char *text, const char *words);
bool gr_text_is_space(char c);
/* The number of UTF-8 characters between two places. */
int32_t gr_text_characters(const char *from, const char *to);

#endif
