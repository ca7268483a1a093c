/* "Did you mean". */
#include "verb.h"

#include <string.h>

enum { LONGEST = 48 };

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

/* Edits from one word to the other, where swapping two neighbours is one edit. */
static size_t edits(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            cost[i][j] = i + j;
            if (i == 0 || j == 0) continue;
            size_t best = least(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = least(best, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = least(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

void cli_guess_offer(cli_guess *guess, const char *candidate) {
    const char *typed = guess->word + strspn(guess->word, "-");
    const char *meant = candidate + strspn(candidate, "-");
    size_t typed_length = strlen(typed), meant_length = strlen(meant);
    if (typed_length > LONGEST || meant_length > LONGEST) return;
    size_t distance = edits(typed, typed_length, meant, meant_length);
    bool shortened = typed_length >= 3 && !strncmp(typed, meant, typed_length);
    if (!shortened && distance > (meant_length + 1) / 3) return;
    if (guess->best && distance >= guess->distance) return;
    guess->best = candidate;
    guess->distance = distance;
}

int cli_unknown(const cli_guess *guess, const char *noun, const char *advice) {
    if (guess->best)
        return cli_error("unknown %s '%s'; did you mean '%s'?", noun, guess->word, guess->best);
    return cli_error("unknown %s '%s'; %s", noun, guess->word, advice);
}
