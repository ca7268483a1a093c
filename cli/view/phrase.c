#include "view/phrase.h"

#include <stdlib.h>
#include <string.h>

/* {key} is a field's value, and [words] are left out if the first field among them is absent. */
typedef struct wording {
    const char *event;
    cli_weight weight;
    const char *form;
} wording;

static const wording wordings[] = {
    {"state", CLI_TURNING_POINT, "goes[ from {from}] to {to}"},
    {"error", CLI_TURNING_POINT, "meets an error: {reason}[ in {term}]"},
    {"die", CLI_TURNING_POINT, "dies[, killed by {by}]"},
    {"bark", CLI_TURNING_POINT, "says \"{line}\""},
    {"spawn", CLI_TURNING_POINT, "appears[ at {x}, {y}][ in {region}]"},
    {"despawn", CLI_TURNING_POINT, "leaves the world"},
    {"hit", CLI_BLOW, "takes {damage} damage[ from {by}]"},
    {"emote", CLI_BLOW, "shows {emote}"},
    {"gather", CLI_BLOW, "gathers {mark}"},
    {"use", CLI_BLOW, "uses {action}[ on {aim}]"},
    {"heal", CLI_BLOW, "regains {amount} hp[ from {by}]"},
    {"effect", CLI_BLOW, "comes under the effect {effect}"},
    {"cloud", CLI_BLOW, "makes a cloud at {x}, {y}[ that applies {applies}]"},
    {"sound", CLI_BLOW, "makes a sound at {x}, {y}"},
    {"find", CLI_BLOW, "finds {about} fallen"},
    {"teleport", CLI_DETAIL, "is moved to {x}, {y}"},
    {"effect_end", CLI_DETAIL, "is free of {effect}"},
    {"glimpse", CLI_DETAIL, "glimpses {about}"},
    {"spot", CLI_DETAIL, "spots {about}"},
    {"lose", CLI_DETAIL, "loses track of {about}"},
    {"told", CLI_DETAIL, "is told of {about}[ by {by}]"},
    {"hear", CLI_DETAIL, "hears {sound} at {x}, {y}"},
    {"smell", CLI_DETAIL, "picks up a scent at {x}, {y}"},
    {"stance", CLI_DETAIL, "takes the stance {stance}"},
    {"drop", CLI_DETAIL, "drops {kind} at {x}, {y}"},
    {"refuse", CLI_DETAIL, "cannot use {action}: {reason}"},
    {"cancel", CLI_DETAIL, "breaks off {action}"},
    {"choose", CLI_DETAIL, "chooses {option}[ for {goal}]"},
    {"land", CLI_NOISE, "lands {action}"},
    {"done", CLI_NOISE, "finishes {action}"},
};

static const wording *wording_of(const grue_arena_record *record) {
    for (size_t i = 0; i < sizeof wordings / sizeof *wordings; i++)
        if (!strcmp(wordings[i].event, record->event)) return &wordings[i];
    return NULL;
}

/* The opening positions and states, and footsteps, which would drown all else. */
static bool is_background(const grue_arena_record *record) {
    const grue_arena_record_field *sound = grue_arena_record_get(record, "sound");
    if (sound && sound->text && !strcmp(sound->text, "footsteps")) return true;
    if (!strcmp(record->event, "spawn")) return record->time == 0;
    return !strcmp(record->event, "state") && !grue_arena_record_get(record, "from");
}

cli_weight cli_record_weight(const grue_arena_record *record) {
    if (record->detail || is_background(record)) return CLI_NOISE;
    const wording *known = wording_of(record);
    if (known) return known->weight;
    return record->actor ? CLI_DETAIL : CLI_BLOW;
}

static void put_value(FILE *text, const grue_arena_record_field *field) {
    char number[GRUE_NUMBER_TEXT];
    if (!field)
        fputc('?', text);
    else if (field->type == GRUE_ARENA_RECORD_TEXT)
        fputs(field->text, text);
    else if (field->type == GRUE_ARENA_RECORD_BOOL)
        fputs(field->number != 0 ? "true" : "false", text);
    else
        fputs(grue_format_number(number, field->number, 2), text);
}

/* The field that the next {key} of a form names. */
static const grue_arena_record_field *next_field(const grue_arena_record *record,
                                                 const char *form) {
    char key[16] = "";
    form += strcspn(form, "{") + 1;
    snprintf(key, sizeof key, "%.*s", (int)strcspn(form, "}"), form);
    return grue_arena_record_get(record, key);
}

static void put_form(FILE *text, const grue_arena_record *record, const char *form) {
    for (; *form; form++) {
        if (*form == '{') {
            put_value(text, next_field(record, form));
            form += strcspn(form, "}");
        } else if (*form == '[') {
            if (!next_field(record, form)) form += strcspn(form, "]");
        } else if (*form != ']') {
            fputc(*form, text);
        }
    }
}

static void put_fields(FILE *text, const grue_arena_record *record) {
    fputs(record->event, text);
    for (int32_t i = 0; i < record->field_count; i++) {
        const grue_arena_record_field *field = &record->fields[i];
        const char *key = strcmp(field->key, "x") != 0 ? field->key : "at";
        if (i > 0 && !strcmp(key, "y"))
            fputs(", ", text);
        else
            fprintf(text, "%s%s ", i ? ", " : " (", key);
        put_value(text, field);
    }
    if (record->field_count) fputc(')', text);
}

char *cli_record_phrase(const grue_arena_record *record) {
    char *phrase = NULL;
    size_t size = 0;
    FILE *text = cli_text_begin(&phrase, &size);
    const wording *known = wording_of(record);
    if (known) fprintf(text, "%s ", record->actor ? record->actor : "something");
    if (!known && record->actor) fprintf(text, "%s: ", record->actor);
    if (known)
        put_form(text, record, known->form);
    else
        put_fields(text, record);
    cli_text_end(text);
    return phrase;
}

char *cli_time_text(char text[GRUE_NUMBER_TEXT], grue_time time) {
    const grue_time minute = 60 * GRUE_SECOND;
    long long minutes = time < 2 * minute ? 0 : time / minute;
    double seconds = (double)(time - minutes * minute) / GRUE_SECOND;
    char rest[GRUE_NUMBER_TEXT];
    grue_format_number(rest, seconds, 2);
    if (minutes == 0)
        snprintf(text, GRUE_NUMBER_TEXT, "%.8ss", rest);
    else if (seconds == 0)
        snprintf(text, GRUE_NUMBER_TEXT, "%lldmin", minutes);
    else
        snprintf(text, GRUE_NUMBER_TEXT, "%lldmin %.8ss", minutes, rest);
    return text;
}
