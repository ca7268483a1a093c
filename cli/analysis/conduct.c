#include "analysis/conduct.h"

#include "analysis/trial.h"

#include <string.h>

static bool is_among(const char *word, const char *const *words) {
    for (; *words; words++)
        if (!strcmp(word, *words)) return true;
    return false;
}

const char *cli_doer(const grue_arena_record *record) {
    static const char *const unseen[] = {"glimpse", "spot",  "lose",  "find",   "told",  "hear",
                                         "smell",   "sound", "cloud", "signal", "order", NULL};
    if (record->detail || is_among(record->event, unseen)) return NULL;
    /* Only a wheel's options have names; the others show in what they do. */
    if (!strcmp(record->event, "choose") && !grue_arena_record_get(record, "odds")) return NULL;
    const char *by = cli_record_text(record, "by");
    return by ? by : record->actor;
}

static uint64_t hash_text(uint64_t hash, const char *text) {
    return grue_hash_bytes(hash, text ? text : "", text ? strlen(text) + 1 : 1);
}

static uint64_t hash_number(uint64_t hash, double number) {
    if (number == 0) number = 0; /* not minus zero */
    return grue_hash_bytes(hash, &number, sizeof number);
}

uint64_t cli_hash_deed(uint64_t hash, const grue_arena_record *record) {
    static const char *const reckonings[] = {"hp", "odds", "roll", "score", NULL};
    hash = hash_text(hash_text(hash, record->event), record->actor);
    for (int32_t i = 0; i < record->field_count; i++) {
        const grue_arena_record_field *field = &record->fields[i];
        if (!is_among(field->key, reckonings))
            hash = hash_number(hash_text(hash, field->text), field->number);
    }
    return hash;
}

uint64_t cli_hash_pose(uint64_t hash, const grue_arena_body *body) {
    hash = hash_number(hash_number(hash, body->position.x), body->position.y);
    hash = hash_number(hash_number(hash, body->position.z), body->facing);
    return grue_hash_word(hash, (uint64_t)body->alive * 2 + body->gone);
}

uint64_t cli_hash_conduct(const grue_arena *arena) {
    uint64_t hash = (uint64_t)grue_arena_time(arena);
    int32_t count = 0;
    const grue_arena_record *records = grue_arena_records(arena, &count);
    for (int32_t i = 0; i < count; i++)
        if (cli_doer(&records[i])) hash = cli_hash_deed(hash, &records[i]);
    grue_arena_body body;
    for (int32_t i = 0; !grue_arena_body_get(arena, i, &body, sizeof body); i++)
        hash = cli_hash_pose(hash, &body);
    return hash;
}
