/* How text, times and names are spelled in the content. */
#include "write.h"

#include <string.h>

#define LONGEST_NAME 48
#define YAML_WORDS "y|n|yes|no|on|off|true|false|null"
#define EXPRESSION_WORDS "none|and|or|not|in|forever|self|target|creature|action|last_skill"

void gr_ro_emit(gr_ro_writer *writer, const char *format, ...) {
    va_list list;
    va_start(list, format);
    gr_ro_vprint(writer->job, &writer->out, format, list);
    va_end(list);
    if (writer->out.length > GR_RO_MAX_FILE)
        gr_ro_fail(writer->job, (grue_source){writer->job->def.root}, "limit",
                   "a file of the content would pass the limit of 64 MiB");
}

static bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static bool is_plain(const char *text) {
    if (!is_letter(*text) || gr_text_among(text, YAML_WORDS)) return false;
    for (const char *c = text; *c; c++)
        if (!is_letter(*c) && !is_digit(*c) && !strchr(" _.()<=>%+'-", *c)) return false;
    return text[strlen(text) - 1] != ' ';
}

/* The bytes of the character at `c` if YAML would refuse it or take it for a line end, as one
 * written by an escape in the server's own YAML may be. */
static size_t unprintable(const unsigned char *c, unsigned *code) {
    *code = *c;
    if (*c < 0x20 || *c == 0x7F) return 1;
    if (*c == 0xC2 && c[1] < 0xA0) {
        *code = c[1];
        return 2;
    }
    if (*c >> 4 != 0xE) return 0;
    *code = (*c & 0xFu) << 12 | (c[1] & 0x3Fu) << 6 | (c[2] & 0x3Fu);
    return *code == 0x2028 || *code == 0x2029 || *code == 0xFEFF || *code >= 0xFFFE ? 3 : 0;
}

const char *gr_ro_quote(gr_ro_job *job, const char *text) {
    if (is_plain(text)) return text;
    gr_ro_buffer out = {0};
    for (const char *c = text; *c;) {
        unsigned code;
        size_t size = unprintable((const unsigned char *)c, &code);
        if (size) gr_ro_print(job, &out, "\\u%04X", code);
        if (*c == '"' || *c == '\\') gr_ro_append(job, &out, "\\", 1);
        if (!size) gr_ro_append(job, &out, c, 1);
        c += size ? size : 1;
    }
    const char *quoted = gr_ro_format(job, "\"%s\"", out.bytes ? out.bytes : "");
    gr_ro_release(job, &out);
    return quoted;
}

const char *gr_ro_time(gr_ro_job *job, int64_t milliseconds) {
    long long time = milliseconds;
    if (time > 60000 && time % 60000 == 0) return gr_ro_format(job, "%lldmin", time / 60000);
    if (time % 1000 == 0) return gr_ro_format(job, "%llds", time / 1000);
    return gr_ro_format(job, "%lldms", time);
}

const char *gr_ro_new_name(gr_ro_job *job, gr_ro_index *taken, const char *key, int64_t id) {
    char plain[LONGEST_NAME + 1] = "";
    size_t length = 0;
    for (; *key && length < LONGEST_NAME; key++) {
        if (is_letter(*key) || is_digit(*key))
            plain[length++] = (char)(*key | 0x20);
        else if (length && (*key == '_' || plain[length - 1] != '_'))
            plain[length++] = '_';
    }
    const char *name = !length            ? gr_ro_format(job, "id_%lld", (long long)id)
                       : is_digit(*plain) ? gr_ro_format(job, "_%s", plain)
                                          : gr_ro_copy(job, gr_span_of(plain));
    while (gr_ro_ok(job) &&
           (gr_ro_find(taken, name) || gr_text_among(name, YAML_WORDS "|" EXPRESSION_WORDS)))
        name = gr_ro_format(job, "%s_%lld", name, (long long)id);
    gr_ro_put(job, taken, name, taken);
    return name;
}

const char *gr_ro_skill_name(gr_ro_writer *writer, gr_ro_skill *skill) {
    if (!skill->name)
        skill->name = gr_ro_new_name(writer->job, &writer->action_names, skill->key, skill->id);
    return skill->name;
}

int gr_ro_skill_range(const gr_ro_skill *skill, int64_t level) {
    int range = skill->ranges[level - 1];
    return !range ? 9 : range > GR_RO_FARTHEST ? GR_RO_FARTHEST : range;
}

/* ---- Brains ---- */

/* A mode's bit, the trait that it mixes in, and the word that it adds to the brain's name when it
 * is set or when it is clear. */
static const struct {
    uint32_t bit;
    const char *trait, *set, *clear;
} traits[] = {
    {GR_RO_AGGRESSIVE, "mob_seeks", "aggressive", "passive"},
    {GR_RO_CAN_MOVE, "mob_moves", NULL, "_rooted"},
    {GR_RO_NO_RANDOM_WALK, NULL, "_settled"},
    {GR_RO_CAN_ATTACK, "mob_fights", NULL, "_harmless"},
    {GR_RO_LOOTER, "mob_loots", "_looter"},
    {GR_RO_TARGET_WEAK, "mob_prefers_weak", "_bully"},
    {GR_RO_ASSIST, "mob_assists", "_social"},
    {GR_RO_CAST_SENSOR_IDLE, "mob_senses_casts", "_wary"},
    {GR_RO_CAST_SENSOR_CHASE, "mob_senses_casts_in_chase", "_alert"},
    {GR_RO_NO_CAST, "mob_no_skills", "_mute"},
    {GR_RO_CHANGE_CHASE, "mob_switches_in_reach", "_restless"},
    {GR_RO_ANGRY, "mob_angers", "_angry"},
    {GR_RO_CHANGE_TARGET_MELEE, "mob_switches_in_melee", "_touchy"},
    {GR_RO_CHANGE_TARGET_CHASE, "mob_switches_in_chase", "_fickle"},
    {GR_RO_RANDOM_TARGET, "mob_picks_at_random", "_wild"},
    {GR_RO_DETECTOR, "mob_detects", "_detector"},
    {GR_RO_SERVES, "mob_serves", "_minion"},
};
enum { TRAITS = sizeof traits / sizeof *traits };

const char *gr_ro_brain_name(gr_ro_writer *writer, uint32_t mode) {
    gr_ro_job *job = writer->job;
    if (!(mode & GR_RO_CAN_MOVE)) mode &= ~(uint32_t)GR_RO_NO_RANDOM_WALK;
    const char *name = "";
    for (int i = 0; i < TRAITS; i++) {
        const char *word = mode & traits[i].bit ? traits[i].set : traits[i].clear;
        if (word) name = gr_ro_format(job, "%s%s", name, word);
    }
    if (gr_ro_find(&writer->brain_names, name)) return name;
    gr_ro_put(job, &writer->brain_names, name, writer);
    gr_ro_print(job, &writer->brains, "  %s:\n    extends: [mob", name);
    if (mode & GR_RO_CAN_MOVE && !(mode & GR_RO_NO_RANDOM_WALK))
        gr_ro_print(job, &writer->brains, ", mob_wanders");
    for (int i = 0; i < TRAITS; i++)
        if (mode & traits[i].bit && traits[i].trait)
            gr_ro_print(job, &writer->brains, ", %s", traits[i].trait);
    gr_ro_print(job, &writer->brains, "]\n");
    return name;
}
