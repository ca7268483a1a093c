/* Checking `expect` as the run goes. Each check keeps only the few events that came nearest to what
 * it wanted, so memory stays flat however long the run. */
#include <inttypes.h>

#include "state.h"

enum { MOST_FAULTS = 100 };
enum { OTHER_VALUE = 1, OTHER_ACTOR = 4, OTHER_EVENT = 16 }; /* how much each flaw counts */

typedef gr_near_miss near_miss;
typedef gr_check check;

static check *check_at(const grue_arena *arena, int32_t index) {
    return AT(arena->checks, check, index);
}

static const gr_expectation *expectation_at(const grue_arena *arena, int32_t index) {
    return AT(arena->rules.scenario->expect, const gr_expectation, index);
}

/* ---- Describing ---- */

static void describe(const gr_expectation *expectation, char *text, size_t size) {
    if (expectation->is) {
        if (expectation->actor) gr_text_append(text, size, "%s: ", expectation->actor);
        gr_text_append(text, size, "%s", grue_expr_text(expectation->is));
    } else {
        gr_text_append(text, size, expectation->see ? "see " : "never ");
        if (expectation->see && expectation->most != INT64_MAX)
            gr_text_append(text, size, "exactly %" PRId64 " of ", expectation->most);
        gr_matcher_append(&expectation->matcher, text, size);
    }
    if (expectation->from == GRUE_NEVER) {
        gr_text_append(text, size, " at the end");
    } else if (expectation->to != GRUE_NEVER) {
        gr_text_append(text, size, expectation->between.count ? " between " : " at ");
        gr_text_append_time(text, size, expectation->from);
        if (!expectation->between.count) return;
        gr_text_append(text, size, " and ");
        gr_text_append_time(text, size, expectation->to);
    }
}

void gr_expect_prepare(grue_arena *arena) {
    int32_t count = arena->rules.scenario->expect.count;
    if (!gr_arena_grow(arena, &arena->checks, sizeof(check), count)) return;
    for (int32_t i = 0; i < count; i++) {
        check *result = check_at(arena, i);
        result->source = grue_node_source(expectation_at(arena, i)->source);
        describe(expectation_at(arena, i), result->text, sizeof result->text);
    }
}

#define SAY(result, ...) gr_text_append((result)->message, sizeof(result)->message, __VA_ARGS__)

static void say_time(check *result, grue_time time) {
    gr_text_append_time(result->message, sizeof result->message, time);
}

static void begin_failure(check *result) {
    result->verdict = GRUE_VERDICT_FAILED;
    result->message[0] = 0;
    if (result->source.file)
        SAY(result, "%s:%d:%d: ", result->source.file, (int)result->source.line,
            (int)result->source.column);
}

/* Events of other kinds are told only if none was of the kind wanted. */
static void say_nearest(check *result, const char *title) {
    bool alike = false;
    for (int32_t i = 0; i < result->near_count; i++)
        alike |= result->nearest[i].flaws < OTHER_EVENT;
    if (result->near_count > 0) SAY(result, "\n  %s:", title);
    for (int32_t i = 0; i < result->near_count; i++)
        if (!alike || result->nearest[i].flaws < OTHER_EVENT)
            SAY(result, "\n    %s", result->nearest[i].line);
}

/* ---- Events ---- */

static bool is_nearer(const near_miss *a, const near_miss *b) {
    return a->flaws != b->flaws ? a->flaws < b->flaws : a->outside < b->outside;
}

static void offer(check *result, const grue_arena_record *record, int32_t flaws,
                  grue_time outside) {
    near_miss miss = {flaws, outside};
    near_miss *nearest = result->nearest;
    if (result->near_count == GR_NEAREST) {
        int32_t worst = 0;
        for (int32_t i = 1; i < GR_NEAREST; i++)
            if (!is_nearer(&nearest[i], &nearest[worst])) worst = i;
        if (!is_nearer(&miss, &nearest[worst])) return;
        result->near_count--;
        memmove(&nearest[worst], &nearest[worst + 1],
                (size_t)(result->near_count - worst) * sizeof miss);
    }
    grue_arena_record_format(record, miss.line, sizeof miss.line);
    nearest[result->near_count++] = miss;
}

/* -1 for an event that has nothing in common with what is wanted. */
static int32_t count_flaws(const gr_matcher *matcher, const grue_arena_record *record) {
    int32_t flaws = 0, shared = 0;
    for (int32_t i = 0; i < matcher->count; i++) {
        const char *key = matcher->terms[i].key;
        if (gr_term_holds(&matcher->terms[i], record))
            shared++;
        else
            flaws += strcmp(key, "event") == 0   ? OTHER_EVENT
                     : strcmp(key, "actor") == 0 ? OTHER_ACTOR
                                                 : OTHER_VALUE;
    }
    return shared > 0 ? flaws : -1;
}

void gr_expect_hear(grue_arena *arena, const grue_arena_record *record) {
    for (int32_t i = 0; i < arena->rules.scenario->expect.count; i++) {
        const gr_expectation *expectation = expectation_at(arena, i);
        check *result = check_at(arena, i);
        if (result->verdict != GRUE_VERDICT_PENDING) continue;
        grue_time early = expectation->from - record->time, late = record->time - expectation->to;
        grue_time outside = early > 0 ? early : late > 0 ? late : 0;
        if (expectation->is) {
            /* What its actor did last is the likeliest reason. */
            if (expectation->actor && record->actor &&
                strcmp(expectation->actor, record->actor) == 0)
                offer(result, record, 0, -(++result->seen));
            continue;
        }
        int32_t flaws = count_flaws(&expectation->matcher, record);
        bool counts = flaws == 0 && outside == 0;
        result->seen += counts;
        if (counts || (flaws >= 0 && expectation->least > 0)) offer(result, record, flaws, outside);
    }
}

/* A check that is short of events stays open until the end, to tell of those that came late. */
static void judge_events(const grue_arena *arena, const gr_expectation *expectation,
                         check *result) {
    bool ended = grue_arena_ended(arena), closed = ended || arena->clock.now > expectation->to;
    bool enough = result->seen >= expectation->least, excess = result->seen > expectation->most;
    bool reached = arena->clock.now >= expectation->from;
    if (enough && !excess && reached && (closed || expectation->most == INT64_MAX)) {
        result->verdict = GRUE_VERDICT_PASSED;
        return;
    }
    if (!ended && !(excess && closed)) return;
    begin_failure(result);
    SAY(result, "expected %s%s\n  but ", expectation->see ? "to " : "", result->text);
    if (!reached) {
        SAY(result, "the run ended at ");
        say_time(result, arena->clock.now);
        return;
    }
    if (result->seen == 0) SAY(result, "saw none");
    if (result->seen > 0) SAY(result, "saw %" PRId64, result->seen);
    say_nearest(result, expectation->never ? "the first" : "the nearest events");
}

/* ---- Expressions ---- */

typedef struct teller {
    const grue_arena *arena;
    check *result;
} teller;

static void tell_term(void *user, const char *text, const grue_value *value) {
    const teller *to = user;
    SAY(to->result, "\n    %s is ", text);
    gr_arena_append_value(to->arena, value, to->result->message, sizeof to->result->message);
}

static void test_now(grue_arena *arena, const gr_expectation *expectation, check *result) {
    grue_actor self = {0};
    if (expectation->actor) self = grue_actor_find(arena->world, expectation->actor);
    bool absent = expectation->actor && !is_somebody(self);
    grue_value value = {0};
    if (!absent)
        gr_arena_note(arena, grue_world_evaluate(arena->world, expectation->is, self, &value));
    if (value.number != 0) return;
    begin_failure(result);
    SAY(result, "expected %s\n  but at ", result->text);
    say_time(result, arena->clock.now);
    if (absent) {
        SAY(result, " `%s` is not in the world", expectation->actor);
    } else {
        SAY(result, ":");
        teller to = {arena, result};
        gr_arena_note(
            arena, grue_world_explain(arena->world, expectation->is, self, &value, tell_term, &to));
    }
    say_nearest(result, "its last events");
}

/* A time between two ticks is tested at the later one. */
static void judge_expression(grue_arena *arena, const gr_expectation *expectation, check *result) {
    grue_time now = arena->clock.now;
    bool ended = grue_arena_ended(arena);
    if (now >= expectation->from || (ended && expectation->from == GRUE_NEVER)) {
        if (now <= expectation->to || !result->tested) test_now(arena, expectation, result);
        result->tested = true;
        if (result->verdict == GRUE_VERDICT_PENDING && (ended || now >= expectation->to))
            result->verdict = GRUE_VERDICT_PASSED;
    } else if (ended) {
        begin_failure(result);
        SAY(result, "expected %s\n  but the run ended at ", result->text);
        say_time(result, now);
    }
}

void gr_expect_test(grue_arena *arena) {
    for (int32_t i = 0; i < arena->rules.scenario->expect.count; i++) {
        const gr_expectation *expectation = expectation_at(arena, i);
        check *result = check_at(arena, i);
        if (result->verdict != GRUE_VERDICT_PENDING) continue;
        if (expectation->is)
            judge_expression(arena, expectation, result);
        else if (arena->recorder.kept)
            judge_events(arena, expectation, result);
    }
}

/* ---- The script's faults: one for each entry, however often it fails ---- */

void gr_expect_fault(grue_arena *arena, grue_source source, const char *what, const char *why) {
    int32_t first = arena->rules.scenario->expect.count;
    if (arena->checks.count - first >= MOST_FAULTS) return;
    for (int32_t i = first; i < arena->checks.count; i++) {
        grue_source known = check_at(arena, i)->source;
        if (known.file == source.file && known.line == source.line && known.column == source.column)
            return;
    }
    check *result = PUSH(arena, arena->checks, check);
    if (!result) return;
    result->source = source;
    gr_text_append(result->text, sizeof result->text, "%s is carried out", what);
    begin_failure(result);
    SAY(result, "%s could not be carried out at ", what);
    say_time(result, arena->clock.now);
    SAY(result, ": %s", why);
}

int32_t grue_arena_check_count(const grue_arena *arena) { return arena ? arena->checks.count : 0; }

grue_status grue_arena_check_get(const grue_arena *arena, int32_t index, grue_arena_check *out,
                                 size_t size) {
    if (!arena) return GRUE_ERROR_ARGUMENT;
    if (index < 0 || index >= arena->checks.count) return GRUE_ERROR_NOT_FOUND;
    const check *result = check_at(arena, index);
    grue_arena_check ours = {0, result->verdict, result->source, result->text, result->message};
    return grue_sized_give(out, size, &ours, sizeof ours);
}
