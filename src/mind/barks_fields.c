/* Voices and their pools of lines, as content writes them. */
#include "mind/barks.h"

static const grue_field line_fields[] = {
    {"line", GRUE_FIELD_NAME, offsetof(gr_line, line), "Its key, for the game to localise.",
     .flags = GRUE_REQUIRED, .of = "lines"},
    {"weight", GRUE_FIELD_NUMBER, offsetof(gr_line, weight), "Its share of the draw.", "1",
     GRUE_UNIT_NONE, 0, 1e9, GRUE_ABOVE_MIN},
};
static const grue_type line_type = {GR_TYPE("line", gr_line, line_fields), "line"};

static void check_pool(grue_loader *loader, void *record, const grue_node *node) {
    const gr_pool *pool = record;
    bool repeats = pool->every.high > 0;
    if (!pool->lines.count && !pool->moods.count)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, node, "missing-key",
                           "a pool needs `lines` or `moods`");
    if (!pool->events.count && !pool->states.count && !repeats)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, node, "missing-key",
                           "a pool needs `event`, `state` or `every` to say when it is spoken");
    if (pool->events.count && repeats)
        grue_loader_report(loader, GRUE_SEVERITY_ERROR, grue_node_get(node, "every"), "conflict",
                           "a pool has `event` or `every`, not both; to space out its answers to "
                           "an event, use `cooldown`");
}

#define POOL(member, kind) #member, GRUE_FIELD_##kind, offsetof(gr_pool, member)

static const grue_field pool_fields[] = {
    {NULL, GRUE_FIELD_SITE, offsetof(gr_pool, site)},
    {"event", GRUE_FIELD_NAME, offsetof(gr_pool, events), "The events that it answers.",
     .flags = GRUE_LIST, .of = "events"},
    {"state", GRUE_FIELD_NAME, offsetof(gr_pool, states),
     "The states in which it applies. Without `event` or `every` it is spoken on entering one.",
     .flags = GRUE_LIST, .of = "states"},
    {POOL(every, ROLL), "It is spoken this often.", NULL, GRUE_UNIT_TIME, 0, 1e9},
    {POOL(when, EXPR), "What must hold.", .of = "bool"},
    {POOL(chance, NUMBER), "The odds that it is spoken when it applies.", "100%", GRUE_UNIT_SHARE,
     0, 1},
    {POOL(cooldown, TIME), "How long before the same actor uses it again.", NULL, GRUE_UNIT_TIME},
    {POOL(shared_cooldown, TIME), "How long before anyone with this voice does.", NULL,
     GRUE_UNIT_TIME},
    {POOL(lasts, TIME), "How long one of its lines takes to say.", "2s", GRUE_UNIT_TIME, 0, 3600},
    {POOL(urgent, BOOL), "It is spoken whoever else is speaking, and cuts the speaker short."},
    {POOL(lines, RECORD), "Lines that tell what the speaker means to do.", .flags = GRUE_LIST,
     .type = &line_type},
    {POOL(moods, RECORD), "Lines that only show how it feels.", .flags = GRUE_LIST,
     .type = &line_type},
};
static const grue_type pool_type = {GR_TYPE("pool", gr_pool, pool_fields), NULL, check_pool};

static const grue_field voice_fields[] = {
    {"pools", GRUE_FIELD_RECORD, offsetof(gr_voice, pools),
     "Its pools of lines, by name. Of those that come up in one step, the first is spoken.",
     .flags = GRUE_MAP, .type = &pool_type}};
const grue_type gr_voice_type = {GR_TYPE("voice", gr_voice, voice_fields)};

static const grue_field speaker_fields[] = {
    {"voice", GRUE_FIELD_NAME, offsetof(gr_speaker_def, voice), "The pools that it speaks from.",
     .of = "voices"},
    {"speaks", GRUE_FIELD_CHOICE, offsetof(gr_speaker_def, speaks),
     "With `intent` it uses a pool's `lines` where there are any, and with `mood` only `moods`. "
     "`usual` is its creature's way, or `intent`.",
     "usual", .of = "usual|intent|mood"},
};
const grue_type gr_speaker_type = {GR_TYPE("speaker", gr_speaker_def, speaker_fields)};

static const grue_field speech_fields[] = {
    {"at_once", GRUE_FIELD_INT, offsetof(gr_speech_def, at_once),
     "A pool stays silent while this many are speaking nearby; 0 for no limit.", "2",
     GRUE_UNIT_NONE, 0, 1e6},
    {"within", GRUE_FIELD_NUMBER, offsetof(gr_speech_def, within), "How near that is.", "20m",
     GRUE_UNIT_DISTANCE, 0, 1e8},
};
const grue_type gr_speech_type = {GR_TYPE("speech", gr_speech_def, speech_fields)};

grue_status gr_barks_describe(grue_schema *schema) {
    static const grue_kind voices = {"voices", "voice", "What creatures say, and when.",
                                     GRUE_KIND_SECTION | GRUE_KIND_EXTENDS};
    static const grue_kind speech = {"speech", "speech", "How many may speak at once.",
                                     GRUE_KIND_SECTION | GRUE_KIND_SINGLE};
    grue_status status = grue_schema_add_kind(schema, &voices);
    if (!status) status = grue_schema_add_kind(schema, &speech);
    if (!status) status = grue_schema_add_fields(schema, "voices", &gr_voice_type);
    if (!status) status = grue_schema_add_fields(schema, "speech", &gr_speech_type);
    if (!status) status = grue_schema_add_fields(schema, "creatures", &gr_speaker_type);
    return status ? status : grue_schema_add_fields(schema, "actors", &gr_speaker_type);
}
