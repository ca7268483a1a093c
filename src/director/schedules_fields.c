/* Schedules and times of day, as content writes them. */
#include "director/schedules_parts.h"

#include <string.h>

enum { MINUTE = 60, HOUR = 60 * MINUTE };

static const char *skip_spaces(const char *text) {
    while (*text == ' ') text++;
    /* Phones and word processors put a no-break space, wide or narrow, before AM and PM. */
    if (strncmp(text, "\xC2\xA0", 2) == 0) return text + 2;
    return strncmp(text, "\xE2\x80\xAF", 3) == 0 ? text + 3 : text;
}

/* Whether the text is this word, in any case and with any full stops. */
static bool is_word(const char *text, const char *word) {
    for (; *text; text++) {
        if (*text == '.') continue;
        if ((*text | 0x20) != *word++) return false;
    }
    return !*word;
}

/* Reads `least` to two digits; -1 if they are not there. */
static int32_t read_digits(const char **text, size_t least) {
    size_t length = strspn(*text, "0123456789");
    if (length < least || length > 2) return -1;
    int32_t value = 0;
    while (length--) value = 10 * value + (*(*text)++ - '0');
    return value;
}

/* Seconds since midnight, or -1. */
static int32_t parse_time(const char *text) {
    if (is_word(text, "noon")) return 12 * HOUR;
    if (is_word(text, "midnight")) return 0;
    int32_t hours = read_digits(&text, 1);
    int32_t seconds = 0;
    for (int32_t unit = MINUTE; hours >= 0 && unit && *text == ':'; unit /= 60) {
        text++;
        int32_t part = read_digits(&text, 2);
        if (part < 0 || part > 59) return -1;
        seconds += part * unit;
    }
    text = skip_spaces(text);
    if (is_word(text, "am") || is_word(text, "pm")) {
        if (hours < 1 || hours > 12) return -1;
        return (hours % 12 + (is_word(text, "pm") ? 12 : 0)) * HOUR + seconds;
    }
    seconds += hours * HOUR;
    return hours < 0 || seconds > 24 * HOUR || (*text && strcmp(text, "h") != 0) ? -1 : seconds;
}

static grue_time read_time(grue_loader *loader, const grue_node *node) {
    const char *text = grue_node_text(node);
    int32_t seconds = text ? parse_time(text) : -1;
    if (seconds >= 0) return gr_within_day(seconds * GRUE_SECOND);
    grue_loader_report(loader, GRUE_SEVERITY_ERROR, node, "time-of-day",
                       "this is not a time of day; write one such as 08:30, 17:00, 5pm or noon");
    return 0;
}

static bool given(const grue_node *node) { return grue_node_type_of(node) != GRUE_NODE_NULL; }

/* From one time of day to the next occurrence of another: a whole day if they are the same. */
static grue_time span(grue_time from, grue_time to) { return gr_within_day(to - from - 1) + 1; }

static void check_hours(grue_loader *loader, void *record, const grue_node *node) {
    (void)node;
    gr_hours *hours = record;
    hours->from = read_time(loader, hours->from_text);
    if (given(hours->to_text)) hours->lasts = span(hours->from, read_time(loader, hours->to_text));
}

int32_t gr_hours_at(const gr_schedule *schedule, grue_time time) {
    const gr_hours *hours = schedule->hours.items;
    for (int32_t i = 0; i < schedule->hours.count; i++)
        if (gr_within_day(time - hours[i].from) < hours[i].lasts) return i;
    return -1;
}

/* Whether the hours at `index` are the first to hold some time. That can begin only where they do
 * or where others end. */
static bool ever_applies(const gr_schedule *schedule, int32_t index) {
    const gr_hours *hours = schedule->hours.items;
    for (int32_t i = 0; i < index; i++)
        if (gr_hours_at(schedule, hours[i].from + hours[i].lasts) == index) return true;
    return gr_hours_at(schedule, hours[index].from) == index;
}

static void check_schedule(grue_loader *loader, void *record, const grue_node *node) {
    enum { MOST_HOURS = 256 };
    const gr_schedule *schedule = record;
    gr_hours *hours = (gr_hours *)schedule->hours.items;
    int32_t count = schedule->hours.count;
    if (count > MOST_HOURS) {
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, node, "limit",
                           "a schedule has at most %d entries", MOST_HOURS);
        return;
    }
    for (int32_t i = 0; i < count; i++)
        for (int32_t j = 0; !given(hours[i].to_text) && j < count; j++) {
            grue_time gap = span(hours[i].from, hours[j].from);
            if (j == 0 || gap < hours[i].lasts) hours[i].lasts = gap;
        }
    for (int32_t i = 0; i < count; i++)
        if (!ever_applies(schedule, i))
            grue_loader_report(loader, GRUE_SEVERITY_WARNING, hours[i].from_text, "never-applies",
                               "earlier entries cover all these hours; move this one above them");
}

static void check_day(grue_loader *loader, void *record, const grue_node *node) {
    (void)node;
    gr_day_def *day = record;
    day->starts = given(day->starts_text) ? read_time(loader, day->starts_text) : 12 * GRUE_HOUR;
    if (day->length < GRUE_SECOND)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, grue_node_get(node, "lasts"),
                           "out-of-range", "a day lasts at least 1s");
}

static const grue_field hours_fields[] = {
    {"from", GRUE_FIELD_NODE, offsetof(gr_hours, from_text),
     "The time of day at which they begin, such as 08:30.", .flags = GRUE_REQUIRED},
    {"to", GRUE_FIELD_NODE, offsetof(gr_hours, to_text),
     "When they end, which may be past midnight. The default is when the next begin."},
    {"at", GRUE_FIELD_EXPR, offsetof(gr_hours, at),
     "Where to be. A mark is occupied, by one actor at a time.", .of = "place"},
    {"do", GRUE_FIELD_CALLS, offsetof(gr_hours, calls),
     "What it does there: again and again, or once if it takes no time."},
    {"pace", GRUE_FIELD_NAME, offsetof(gr_hours, pace), "How fast it goes there.", "walk",
     .of = "paces"},
};
static const grue_type hours_type = {GR_TYPE("entry", gr_hours, hours_fields), NULL, check_hours};

static const grue_field schedule_fields[] = {
    {"hours", GRUE_FIELD_RECORD, offsetof(gr_schedule, hours),
     "The parts of its day. The first that holds the time applies, and with none it goes home.",
     .flags = GRUE_LIST | GRUE_REQUIRED, .type = &hours_type}};
const grue_type gr_schedule_type = {GR_TYPE("schedule", gr_schedule, schedule_fields), "hours",
                                    check_schedule};

static const grue_field day_fields[] = {
    {"starts", GRUE_FIELD_NODE, offsetof(gr_day_def, starts_text),
     "The time of day in a new world; noon if not given."},
    {"lasts", GRUE_FIELD_TIME, offsetof(gr_day_def, length),
     "How long a whole day takes; `forever` leaves the time of day to the game.", "24h",
     GRUE_UNIT_TIME},
};
const grue_type gr_day_type = {GR_TYPE("day", gr_day_def, day_fields), NULL, check_day};

static const grue_field scheduled_fields[] = {
    {"schedule", GRUE_FIELD_NAME, 0, "The schedule that its routine follows.", .of = "schedules"}};
const grue_type gr_scheduled_type = {GR_TYPE("scheduled", grue_id, scheduled_fields)};

grue_id gr_own_schedule(const grue_world *world, uint32_t slot) {
    const gr_schedules *self = gr_schedules_of(world);
    grue_id placement = world->actors[slot].placement;
    return placement != GRUE_NONE && self->of_placements[placement] != GRUE_NONE
               ? self->of_placements[placement]
               : self->of_creatures[world->bodies[slot].creature];
}

grue_status gr_schedule_fields_describe(grue_schema *schema) {
    static const grue_kind day = {"day", "day", "The time of day, and how fast it runs.",
                                  GRUE_KIND_SECTION | GRUE_KIND_SINGLE};
    static const grue_kind schedules = {"schedules", "schedule",
                                        "Where to be and what to do, by the time of day.",
                                        GRUE_KIND_SECTION | GRUE_KIND_EXTENDS};
    grue_status status = grue_schema_add_kind(schema, &day);
    if (!status) status = grue_schema_add_kind(schema, &schedules);
    if (!status) status = grue_schema_add_fields(schema, "day", &gr_day_type);
    if (!status) status = grue_schema_add_fields(schema, "schedules", &gr_schedule_type);
    if (!status) status = grue_schema_add_fields(schema, "creatures", &gr_scheduled_type);
    return status ? status : grue_schema_add_fields(schema, "actors", &gr_scheduled_type);
}
