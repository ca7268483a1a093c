/* Cuts the trace of watched actors into memos. */
#include "world/why.h"

#include <string.h>

grue_status grue_why_create(const grue_allocator *allocator, grue_why **out) {
    if (!out) return GRUE_ERROR_ARGUMENT;
    grue_why *why = *out = gr_alloc(allocator, 1, sizeof *why);
    if (!why) return GRUE_ERROR_MEMORY;
    if (allocator) why->allocator = *allocator;
    why->text_pile.allocator = why->line_pile.allocator = why->allocator;
    return GRUE_OK;
}

static void empty(grue_why *why, gr_diary *diary) {
    for (int32_t i = 0; i < diary->memos.count; i++)
        gr_array_free(&why->allocator, &GR_AT(&diary->memos, gr_memo, i)->entries);
    gr_array_free(&why->allocator, &diary->memos);
    gr_array_free(&why->allocator, &diary->pending);
    *diary = (gr_diary){.actor = diary->actor};
}

void grue_why_forget(grue_why *why) {
    for (int32_t i = 0; why && i < why->diaries.count; i++)
        empty(why, GR_AT(&why->diaries, gr_diary, i));
}

void grue_why_destroy(grue_why *why) {
    if (!why) return;
    grue_allocator allocator = why->allocator;
    grue_why_forget(why);
    gr_array_free(&allocator, &why->diaries);
    gr_array_free(&allocator, &why->lines);
    gr_names_free(&why->texts, &allocator);
    gr_pile_free(&why->text_pile);
    gr_pile_free(&why->line_pile);
    gr_free(&allocator, why);
}

static gr_diary *diary_of(grue_why *why, grue_actor actor, bool open) {
    if (!actor.generation || actor.slot >= GRUE_MAX_ACTORS) return NULL;
    int32_t missing = (int32_t)actor.slot + 1 - why->diaries.count;
    if (missing > 0 && !open) return NULL;
    if (missing > 0 && !gr_array_add(&why->allocator, &why->diaries, sizeof(gr_diary), missing)) {
        why->failed = true;
        return NULL;
    }
    gr_diary *diary = GR_AT(&why->diaries, gr_diary, actor.slot);
    if (gr_same(diary->actor, actor)) return diary;
    if (!open) return NULL;
    empty(why, diary);
    diary->actor = actor;
    return diary;
}

static void close_diary(grue_why *why, gr_diary *diary) {
    diary->actor = (grue_actor){0};
    empty(why, diary);
}

grue_status grue_why_watch(grue_why *why, grue_actor actor, bool on) {
    if (!why || actor.slot >= GRUE_MAX_ACTORS) return GRUE_ERROR_ARGUMENT;
    if (!actor.generation) {
        why->everybody = on;
        for (int32_t i = 0; !on && i < why->diaries.count; i++)
            close_diary(why, GR_AT(&why->diaries, gr_diary, i));
        return GRUE_OK;
    }
    gr_diary *diary = diary_of(why, actor, on);
    if (diary && !on) close_diary(why, diary);
    return diary || !on ? GRUE_OK : GRUE_ERROR_MEMORY;
}

/* ---- Reading entries ---- */

bool gr_entry_is(const grue_trace *entry, const char *event) {
    return strcmp(entry->event, event) == 0;
}

const char *gr_entry_text(const grue_trace *entry, const char *key) {
    const grue_trace_field *field = grue_trace_get(entry, key);
    return field ? field->text : NULL;
}

static bool same_text(const char *a, const char *b) { return a == b || (a && b && !strcmp(a, b)); }

bool gr_same_source(grue_source a, grue_source b) {
    return a.line == b.line && a.column == b.column && same_text(a.file, b.file);
}

const gr_memo *gr_recall(const gr_answer *answer, const char *event, const char *subject,
                         const grue_source *source) {
    const gr_memo *latest = NULL;
    for (int32_t i = 0; i < answer->diary->memos.count; i++) {
        const gr_memo *memo = GR_AT(&answer->diary->memos, gr_memo, i);
        if (same_text(memo->event, event) && (!subject || same_text(memo->subject, subject)) &&
            (!source || gr_same_source(memo->source, *source)) &&
            (!latest || memo->order > latest->order))
            latest = memo;
    }
    return latest;
}

/* ---- Feeding ---- */

static const char *intern(grue_why *why, const char *text) {
    if (!text) return NULL;
    size_t length = strlen(text);
    grue_id id = gr_names_find(&why->texts, text, length);
    if (id == GRUE_NONE) id = gr_names_add(&why->texts, &why->text_pile, text, length);
    const gr_name *name = gr_names_get(&why->texts, id);
    why->failed |= !name;
    return name ? name->text : "";
}

static bool hold(grue_why *why, gr_diary *diary, const grue_trace *entry) {
    grue_trace *copy = GR_PUSH(&why->allocator, &diary->pending, grue_trace);
    why->failed |= !copy;
    if (!copy) return false;
    *copy = *entry;
    copy->event = intern(why, entry->event);
    copy->source.file = intern(why, entry->source.file);
    for (int32_t i = 0; i < entry->field_count; i++) {
        copy->fields[i].key = intern(why, entry->fields[i].key);
        copy->fields[i].text = intern(why, entry->fields[i].text);
    }
    return true;
}

static const grue_trace *pending(const gr_diary *diary, int32_t index) {
    return GR_AT(&diary->pending, grue_trace, index);
}

static gr_memo *memo_like(grue_why *why, gr_diary *diary, gr_memo like) {
    for (int32_t i = 0; i < diary->memos.count; i++) {
        gr_memo *memo = GR_AT(&diary->memos, gr_memo, i);
        if (memo->event == like.event && memo->subject == like.subject &&
            gr_same_source(memo->source, like.source))
            return memo;
    }
    gr_memo *added = GR_PUSH(&why->allocator, &diary->memos, gr_memo);
    if (added) *added = like;
    return added;
}

/* Moves the first `count` pending entries to a memo. */
static void file(grue_why *why, gr_diary *diary, int32_t count, gr_memo like) {
    gr_memo *memo = memo_like(why, diary, like);
    grue_trace *entries = diary->pending.items;
    if (memo && gr_array_reserve(&why->allocator, &memo->entries, sizeof *entries, count)) {
        memcpy(memo->entries.items, entries, (size_t)count * sizeof *entries);
        memo->entries.count = count;
        memo->order = ++why->order;
    } else {
        if (memo && memo->entries.count == 0) diary->memos.count--;
        why->failed = true;
    }
    diary->pending.count -= count;
    memmove(entries, entries + count, (size_t)diary->pending.count * sizeof *entries);
}

/* The index of the last pending entry that is not a term, or -1. */
static int32_t last_weighed(const gr_diary *diary) {
    int32_t index = diary->pending.count - 1;
    while (index >= 0 && gr_entry_is(pending(diary, index), "term")) index--;
    return index;
}

/* Options that no `choose` followed: every one was out of the running. */
static void file_undecided(grue_why *why, gr_diary *diary) {
    int32_t last = last_weighed(diary);
    if (last >= 0)
        file(why, diary, last + 1,
             (gr_memo){intern(why, "undecided"), .source = pending(diary, last)->source});
}

static bool is_skill(const grue_trace *entry) { return grue_trace_get(entry, "row") != NULL; }

static const char *subject_of(const grue_trace *entry) {
    static const char *const keys[] = {"goal", "action", "to"};
    for (int32_t i = 0; i < GR_COUNT(keys); i++)
        if (gr_entry_text(entry, keys[i])) return gr_entry_text(entry, keys[i]);
    return NULL;
}

static void take(grue_why *why, gr_diary *diary, const grue_trace *entry) {
    if (gr_entry_is(entry, "place")) return;
    bool term = gr_entry_is(entry, "term");
    bool weighed = gr_entry_is(entry, "option") || gr_entry_is(entry, "row");
    bool choice = gr_entry_is(entry, "choose");
    int32_t last = term ? -1 : last_weighed(diary);
    if (last >= 0 && (!(weighed || choice) || is_skill(pending(diary, last)) != is_skill(entry)))
        file_undecided(why, diary);
    if (!hold(why, diary, entry) || term || weighed) return;
    const grue_trace *held = pending(diary, diary->pending.count - 1);
    file(why, diary, diary->pending.count, (gr_memo){held->event, subject_of(held), held->source});
}

grue_status grue_why_feed(grue_why *why, const grue_trace *trace, int32_t count) {
    if (!why || count < 0 || (count && !trace)) return GRUE_ERROR_ARGUMENT;
    why->failed = false;
    for (int32_t i = 0; i < count; i++) {
        if (!trace[i].event || (uint32_t)trace[i].field_count > GRUE_TRACE_FIELDS)
            return GRUE_ERROR_ARGUMENT;
        gr_diary *diary = diary_of(why, trace[i].actor, why->everybody);
        if (!diary) continue;
        take(why, diary, &trace[i]);
        if (i + 1 < count && gr_same(trace[i + 1].actor, trace[i].actor)) continue;
        file_undecided(why, diary);
        diary->pending.count = 0;
    }
    return why->failed ? GRUE_ERROR_MEMORY : GRUE_OK;
}
