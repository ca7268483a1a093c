/* A skill row as one line of content. */
#include "write.h"

#include <string.h>

/* ---- Conditions ---- */

#define HURT_BY(tag) "damaged", "event.action.is(" tag ")"

static const gr_ro_condition conditions[] = {
    {"always"},
    {"myhpltmaxrate", GR_RO_NUMBER, NULL, "health <= $%"},
    {"myhpinrate", GR_RO_RANGE, NULL, "health >= $% and health <= @%"},
    {"friendhpltmaxrate", GR_RO_NUMBER, NULL, "comrade.health <= $%"},
    {"friendhpinrate", GR_RO_RANGE, NULL, "comrade.health >= $% and comrade.health <= @%"},
    {"masterhpltmaxrate", GR_RO_NUMBER, NULL, "master and master.health < $%"},
    {"mystatuson", GR_RO_STATUS, NULL, "$"},
    {"mystatusoff", GR_RO_STATUS, NULL, "under(status) and not $"},
    {"friendstatuson", GR_RO_STATUS, NULL, "comrade.$"},
    {"friendstatusoff", GR_RO_STATUS, NULL, "not comrade.$"},
    {"attackpcgt", GR_RO_NUMBER, NULL, "pursuers > $"},
    {"attackpcge", GR_RO_NUMBER, NULL, "pursuers >= $"},
    {"slavelt", GR_RO_NUMBER, NULL, "minions < $"},
    {"slavele", GR_RO_NUMBER, NULL, "minions <= $"},
    {"masterattacked", GR_RO_NOTHING, NULL, "master.pursuers > 0"},
    {"afterskill", GR_RO_SKILL, NULL, "last_skill == $", "last_skill != none"},
    {"mobnearbygt", GR_RO_NUMBER, NULL, "allies(14m) + 1 > $"},
    {"alchemist", GR_RO_NOTHING, NULL, "master.player and health < 100%"},
    {"trickcasting", GR_RO_NOTHING, NULL, "trickcasting"},
    {"onspawn|spawn", GR_RO_NOTHING, "spawned"},
    {"closedattacked", GR_RO_NOTHING, HURT_BY("melee")},
    {"longrangeattacked", GR_RO_NOTHING, HURT_BY("ranged")},
    {"magicattacked", GR_RO_NOTHING, HURT_BY("magic")},
    {"groundattacked", GR_RO_NOTHING, HURT_BY("ground")},
    {"skillused", GR_RO_SKILL, "[damaged, affected]", "event.action == $",
     "event.action.is(skill)"},
    {"damagedgt", GR_RO_NUMBER, "damaged", "event.amount > $"},
    {"casttargeted", GR_RO_NOTHING, "cast_at"},
    {"rudeattacked", GR_RO_NOTHING, "rude_hit, periodic: true", "rude_hits > 0"},
};

const gr_ro_condition *gr_ro_condition_named(gr_span name) {
    for (size_t i = 0; i < sizeof conditions / sizeof *conditions; i++)
        if (gr_span_among(name, conditions[i].names)) return &conditions[i];
    return NULL;
}

static const char *operand_of(gr_ro_writer *writer, const gr_ro_row *row) {
    if (row->condition->operand == GR_RO_SKILL)
        return gr_ro_skill_name(writer, gr_ro_find_id(&writer->tables->skill_index, row->operand));
    if (!row->status) return gr_ro_format(writer->job, "%lld", (long long)row->operand);
    if (!strcmp(row->status, "anybad")) return "under(ailment)";
    return gr_ro_format(writer->job, "has(%s)", row->status);
}

static const char *condition_of(gr_ro_writer *writer, const gr_ro_row *row) {
    const gr_ro_condition *condition = row->condition;
    if (condition->when_zero && !row->operand) return condition->when_zero;
    const char *text = "", *form = condition->when ? condition->when : "";
    while (*form) {
        int length = (int)strcspn(form, "$@");
        const char *value = form[length] == '$' ? operand_of(writer, row)
                            : form[length] == '@'
                                ? gr_ro_format(writer->job, "%lld", (long long)row->values[0])
                                : "";
        text = gr_ro_format(writer->job, "%s%.*s%s", text, length, form, value);
        form += length + (form[length] != 0);
    }
    if (row->state != GR_RO_DEAD) return text;
    /* Only a death at someone's hands counts. */
    return gr_ro_format(writer->job, "event.source%s%s", *text ? " and " : "", text);
}

/* ---- The skills that change the AI ---- */

enum {
    TELEPORT = 26,
    METAMORPHOSIS = 193,
    SUMMON_SLAVE = 196,
    EMOTION = 197,
    TRANSFORMATION = 198,
    SUMMON_MONSTER = 209,
    CALL_SLAVE = 352,
    RUN = 354,
    EMOTION_ON = 474
};

typedef struct outcome {
    const char *emote, *brain, *steps; /* "" for none */
    bool took_values;
} outcome;

typedef struct kinds {
    const gr_ro_monster *monsters[GR_RO_VALUES];
    int count;
} kinds;

static const char *then(gr_ro_job *job, const char *steps, const char *more) {
    return gr_ro_format(job, "%s%s%s", steps, *steps && *more ? "; " : "", more);
}

/* One of several lists of steps, each as likely. */
static const char *any_of(gr_ro_job *job, const char *const *choices, int count) {
    if (count == 1) return choices[0];
    const char *rest = any_of(job, choices + 1, count - 1);
    bool several = strchr(choices[0], ';');
    return gr_ro_format(
        job, several ? "maybe(1 / %d, (%s), otherwise=(%s))" : "maybe(1 / %d, %s, otherwise=%s)",
        count, choices[0], rest);
}

/* The values up to the first that is no monster. */
static kinds kinds_of(gr_ro_writer *writer, const gr_ro_row *row) {
    kinds found = {0};
    for (; found.count < GR_RO_VALUES; found.count++) {
        found.monsters[found.count] =
            gr_ro_find_id(&writer->tables->monster_index, row->values[found.count]);
        if (!found.monsters[found.count]) break;
    }
    int unused = found.count;
    while (unused < GR_RO_VALUES && !row->values[unused]) unused++;
    if (row->reported || (found.count && unused == GR_RO_VALUES)) return found;
    gr_ro_warn(writer->job, row->source, "no-monster", "value %d of %s, %lld, is no monster; %s",
               found.count + 1, row->skill->name, (long long)row->values[found.count],
               found.count ? "only those before it come" : "the row is kept, and brings nobody");
    return found;
}

void gr_ro_mark_slaves(gr_ro_tables *tables) {
    for (const gr_ro_monster *monster = tables->monsters; monster; monster = monster->next)
        for (int32_t i = 0; i < monster->row_count; i++) {
            const gr_ro_row *row = monster->rows[i];
            for (int v = 0; row->skill->id == SUMMON_SLAVE && v < GR_RO_VALUES; v++) {
                gr_ro_monster *slave = gr_ro_find_id(&tables->monster_index, row->values[v]);
                if (slave) slave->serves = true;
            }
        }
}

/* A slave's mode is replaced, but for the high bits, of which a mind cares about one. */
static const char *summons(gr_ro_job *job, const gr_ro_monster *kind, int number, bool slaves) {
    bool detects = slaves && kind->stats.mode & GR_RO_DETECTOR;
    return gr_ro_format(job, "summon_%s(%s%s%s)", slaves ? "slaves" : "monsters", kind->name,
                        number > 1 ? gr_ro_format(job, ", %d", number) : "",
                        detects ? ", mind=detector_minion" : "");
}

/* The kinds take turns. If some would get no turn, any of them may be the first. */
static const char *summoning(gr_ro_job *job, const kinds *all, int number, bool slaves) {
    const char *choices[GR_RO_VALUES];
    int starts = number < all->count ? all->count : 1;
    if (!number || all->count < 1) return "";
    for (int start = 0; start < starts; start++) {
        choices[start] = "";
        for (int i = 0; i < all->count && i < number; i++) {
            int share = (number - i + all->count - 1) / all->count;
            const gr_ro_monster *kind = all->monsters[(start + i) % all->count];
            choices[start] = then(job, choices[start], summons(job, kind, share, slaves));
        }
    }
    return any_of(job, choices, starts);
}

static const char *morphing(gr_ro_job *job, const kinds *all, int level) {
    const char *choices[GR_RO_VALUES];
    if (all->count < 1) return "";
    for (int i = 0; i < all->count; i++)
        choices[i] = gr_ro_format(job, "morph(%s)", all->monsters[i]->name);
    const char *company = summoning(job, all, level - 1, false);
    return then(job, company, any_of(job, choices, all->count));
}

static uint32_t mode_value(const gr_ro_job *job, int64_t value) {
    return gr_ro_hercules(job) ? gr_ro_hercules_mode(value) : (uint32_t)(value & ~GR_RO_SERVES);
}

static void change_mode(gr_ro_writer *writer, const gr_ro_monster *monster, const gr_ro_row *row,
                        outcome *out) {
    uint32_t mode = monster->stats.mode;
    uint32_t given = mode_value(writer->job, row->values[1]);
    uint32_t added = mode_value(writer->job, row->values[2]);
    bool undoes = row->values[4] || given == mode;
    if (!given && !added && !row->values[4]) return;
    if (given && row->skill->id == EMOTION)
        out->steps = then(writer->job, out->steps, "engage(none)");
    if (!undoes) {
        if (given && row->skill->id == EMOTION) mode &= ~UINT32_C(0xFFFF);
        if (given) mode = (mode & ~(uint32_t)GR_RO_AGGRESSIVE) | given;
        mode = (mode | added) & ~mode_value(writer->job, row->values[3]);
    }
    out->brain = gr_ro_brain_name(writer, mode);
    if (!monster->serves) return;
    /* A slave goes on following its master, whatever its mode. */
    const char *serving = gr_ro_brain_name(writer, mode | GR_RO_SERVES | GR_RO_NO_RANDOM_WALK);
    const char *swap = gr_ro_format(writer->job, "become(if(master, %s, %s))", serving, out->brain);
    out->steps = then(writer->job, out->steps, swap);
    out->brain = "";
}

static const char *emote_name(gr_ro_job *job, int64_t number) {
    return number < 0 ? "" : gr_ro_format(job, "emote_%lld", (long long)number);
}

static void show_emotion(gr_ro_job *job, const gr_ro_row *row, outcome *out) {
    const char *emote = emote_name(job, row->values[0]);
    if (!*out->emote)
        out->emote = emote;
    else if (*emote)
        out->steps = gr_ro_format(job, "emote(%s)", emote);
}

static outcome outcome_of(gr_ro_writer *writer, const gr_ro_monster *monster,
                          const gr_ro_row *row) {
    gr_ro_job *job = writer->job;
    outcome out = {row->emote_name ? row->emote_name : emote_name(job, row->emote), "", ""};
    int64_t id = row->skill->id;
    int level = (int)row->level;
    if (id == SUMMON_SLAVE || id == SUMMON_MONSTER || id == METAMORPHOSIS || id == TRANSFORMATION) {
        kinds all = kinds_of(writer, row);
        out.steps = id == SUMMON_SLAVE || id == SUMMON_MONSTER
                        ? summoning(job, &all, level, id == SUMMON_SLAVE)
                        : morphing(job, &all, level);
        out.took_values = all.count > 0;
    } else if (id == EMOTION || id == EMOTION_ON) {
        show_emotion(job, row, &out);
        change_mode(writer, monster, row, &out);
        out.took_values = true;
    } else if (id == RUN) {
        out.steps = gr_ro_format(job, "mob_run(%dm)", level == 1 ? 7 : level);
    } else if (id == CALL_SLAVE || id == TELEPORT) {
        out.steps = id == TELEPORT ? "mob_teleport()" : "recall()";
    }
    if (!strcmp(row->condition->names, "rudeattacked"))
        out.steps = then(job, "set(rude_hits, 0)", out.steps);
    return out;
}

/* ---- The line ---- */

static void field(gr_ro_writer *writer, const char *key, const char *text) {
    if (text && *text) gr_ro_emit(writer, ", %s: %s", key, gr_ro_quote(writer->job, text));
}

/* "" where the row's default will do. Only in an event is `foe` more than the target. */
static const char *aim_of(gr_ro_job *job, const gr_ro_row *row) {
    switch (row->aim) {
    case GR_RO_TARGET: return row->condition->event || row->skill->on_self ? "foe" : "";
    case GR_RO_SELF: return row->skill->on_self ? "" : "self";
    case GR_RO_FRIEND: return "comrade";
    case GR_RO_MASTER: return "if(master, master, self)";
    case GR_RO_RANDOM:
        return gr_ro_format(job, "random_enemy(%dm)", gr_ro_skill_range(row->skill, row->level));
    default:
        return gr_ro_format(job, "spot_near(%s, %dm)", row->aim < GR_RO_AROUND_5 ? "self" : "foe",
                            (int)(row->aim - GR_RO_AROUND_1) % 4 + 1);
    }
}

static void write_values(gr_ro_writer *writer, const gr_ro_row *row) {
    int count = GR_RO_VALUES;
    while (count && !row->values[count - 1]) count--;
    if (count == 1 && row->condition->operand == GR_RO_RANGE) return;
    for (int i = 0; i < count; i++)
        gr_ro_emit(writer, "%s%lld%s", i ? ", " : ", values: [", (long long)row->values[i],
                   i == count - 1 ? "]" : "");
}

static void write_timing(gr_ro_writer *writer, const gr_ro_row *row) {
    char chance[GRUE_NUMBER_TEXT];
    /* The server's roll of 0 to 9999 passes when it is at most the rate. */
    if (row->rate < 9999)
        gr_ro_emit(writer, ", chance: %s%%",
                   grue_format_number(chance, (row->rate + 1) / 100.0, 2));
    if (row->cast) gr_ro_emit(writer, ", cast: %s", gr_ro_time(writer->job, row->cast));
    if (row->delay) gr_ro_emit(writer, ", delay: %s", gr_ro_time(writer->job, row->delay));
    if (row->cast && !row->cancelable) gr_ro_emit(writer, ", interruptible: false");
}

void gr_ro_write_row(gr_ro_writer *writer, const gr_ro_monster *monster, gr_ro_row *row) {
    static const char *const states[] = {[GR_RO_ANY_TARGET] = "[chase, attack, follow, angry]",
                                         [GR_RO_IDLE] = "idle",
                                         [GR_RO_WALK] = "[walk, escort]",
                                         [GR_RO_LOOT] = "loot",
                                         [GR_RO_CHASE] = "chase",
                                         [GR_RO_ATTACK] = "attack",
                                         [GR_RO_FOLLOW] = "follow",
                                         [GR_RO_ANGRY_ATTACK] = "angry",
                                         [GR_RO_DEAD] = "dead"};
    gr_ro_emit(writer, "      - {use: %s", gr_ro_skill_name(writer, row->skill));
    if (row->level > 1) gr_ro_emit(writer, ", level: %d", (int)row->level);
    if (states[row->state]) gr_ro_emit(writer, ", states: %s", states[row->state]);
    if (row->condition->event) gr_ro_emit(writer, ", event: %s", row->condition->event);
    field(writer, "when", condition_of(writer, row));
    write_timing(writer, row);
    field(writer, "aim", aim_of(writer->job, row));
    int range = gr_ro_skill_range(row->skill, row->level);
    if (range != gr_ro_skill_range(row->skill, 1)) gr_ro_emit(writer, ", range: %dm", range);
    outcome out = outcome_of(writer, monster, row);
    if (!out.took_values) write_values(writer, row);
    field(writer, "talk", gr_ro_find_id(&writer->tables->chat, row->chat));
    field(writer, "emote", out.emote);
    field(writer, "become", out.brain);
    field(writer, "do", out.steps);
    gr_ro_emit(writer, "}\n");
    row->reported = true;
}
