/* The files of content. */
#include "write.h"

#define MELEE_REACH 3 /* cells: a longer reach makes an attack ranged */

/* ---- Monsters ---- */

/* What all monsters share is written once, at the first that needs it. A base creature to extend
 * would itself count as a monster. */
static void write_shared(gr_ro_writer *writer, const char *anchor, const char *map, bool *written) {
    if (*written)
        gr_ro_emit(writer, "<<: *%s", anchor);
    else
        gr_ro_emit(writer, "<<: &%s %s", anchor, map);
    *written = true;
}

static void write_stats(gr_ro_writer *writer, const gr_ro_monster *monster) {
    const gr_ro_stats *stats = &monster->stats;
    char speed[GRUE_NUMBER_TEXT];
    gr_ro_emit(writer, "\n    id: %lld\n    title: %s\n    brain: %s\n", (long long)monster->id,
               gr_ro_quote(writer->job, monster->title), gr_ro_brain_name(writer, stats->mode));
    if (stats->level != 1) gr_ro_emit(writer, "    level: %d\n", (int)stats->level);
    gr_ro_emit(writer, "    hp: %lld\n    speed: %sm/s\n    normal_attack: %s_attack\n",
               (long long)stats->hp, grue_format_number(speed, 1000.0 / stats->walk, 3),
               monster->name);
    if (stats->aggro != 10) gr_ro_emit(writer, "    aggro_range: %dm\n", (int)stats->aggro);
    if (stats->chase != 12) gr_ro_emit(writer, "    chase_range: %dm\n", (int)stats->chase);
}

static void write_monsters(gr_ro_writer *writer) {
    bool shared = false, casting = false;
    gr_ro_emit(writer, "# The monsters. Each tries its skill rows in order.\n\ncreatures:");
    for (gr_ro_monster *monster = writer->tables->monsters; monster && gr_ro_ok(writer->job);
         monster = monster->next) {
        gr_ro_emit(writer, "\n  %s:\n    ", monster->name);
        write_shared(writer, "monster",
                     "{faction: monsters, leaves: loot, turning: 3600deg/s, masters_speed: true}",
                     &shared);
        write_stats(writer, monster);
        if (!monster->row_count) continue;
        gr_ro_emit(writer, "    casting: {");
        write_shared(writer, "casting", "{first: 0.0s..1s, delay_of: first_row, no_aim: stop}",
                     &casting);
        gr_ro_emit(writer, ", pause: %s}\n    skills:\n",
                   gr_ro_time(writer->job, monster->stats.motion));
        for (int32_t i = 0; i < monster->row_count; i++)
            gr_ro_write_row(writer, monster, monster->rows[i]);
    }
}

static void write_attack(gr_ro_writer *writer, const gr_ro_monster *monster) {
    const gr_ro_stats *stats = &monster->stats;
    gr_ro_emit(writer, "  %s_attack: {extends: %s_attack", monster->name,
               stats->reach > MELEE_REACH ? "ranged" : "melee");
    if (stats->reach > 1)
        gr_ro_emit(writer, ", range: %dm", (int)gr_ro_clamp(stats->reach, 1, GR_RO_FARTHEST));
    gr_ro_emit(writer, ", windup: %s", gr_ro_time(writer->job, stats->motion));
    if (stats->delay > stats->motion)
        gr_ro_emit(writer, ", cooldown: %s", gr_ro_time(writer->job, stats->delay - stats->motion));
    /* In renewal the second number is the power of its magic. */
    if (!writer->job->def.renewal && stats->attack2 > stats->attack)
        gr_ro_emit(writer, ", damage: %d..%d", (int)stats->attack, (int)stats->attack2);
    else if (stats->attack)
        gr_ro_emit(writer, ", damage: %d", (int)stats->attack);
    gr_ro_emit(writer, "}\n");
}

static void write_attacks(gr_ro_writer *writer) {
    gr_ro_emit(writer, "# The normal attacks. The wind-up and the cooldown add up to the time "
                       "between blows.\n\nactions:\n");
    for (gr_ro_monster *monster = writer->tables->monsters; monster; monster = monster->next)
        write_attack(writer, monster);
}

static void write_skills(gr_ro_writer *writer) {
    gr_ro_emit(writer, "# The skills that rows name. What one does to its aim is the game's "
                       "business:\n# give it `damage`, `heal` or `applies` to see that in the "
                       "arena.\n\nactions:\n");
    for (const gr_ro_skill *skill = writer->tables->skills; skill; skill = skill->next) {
        if (!skill->name) continue;
        int range = gr_ro_skill_range(skill, 1);
        const char *base = skill->ground ? "ground_skill" : skill->on_self ? "self_skill" : "skill";
        const char *blow = range > MELEE_REACH && !skill->on_self ? "ranged" : "melee";
        if (skill->magic || skill->weapon)
            base = gr_ro_format(writer->job, "[%s, %s]", base, skill->magic ? "magic" : blow);
        gr_ro_emit(writer, "  %s: {extends: %s", skill->name, base);
        if (range != 9) gr_ro_emit(writer, ", range: %dm", range);
        gr_ro_emit(writer, "} # %lld%s%s\n", (long long)skill->id, skill->title ? " " : "",
                   skill->title ? gr_ro_quote(writer->job, skill->title) : "");
    }
}

static void write_brains(gr_ro_writer *writer) {
    gr_ro_emit(writer,
               "# A brain for each combination of modes, mixed from the stock traits.\n\n"
               "brains:\n%s",
               writer->brains.bytes ? writer->brains.bytes : "");
}

static void write_main(gr_ro_writer *writer) {
    const gr_ro_job *job = writer->job;
    gr_ro_emit(
        writer,
        "# Imported from %s's %s tables, whose licence covers these files too.\ngrue: 1\n"
        "include: [\"stock:rathena\", brains.yaml, attacks.yaml, skills.yaml, monsters.yaml%s]\n"
        "tick: 100ms\n",
        gr_ro_hercules(job) ? "Hercules" : "rAthena", gr_ro_rules(job),
        job->def.map ? ", map.yaml" : "");
    if (!job->def.renewal)
        gr_ro_emit(writer, "\nsettings:\n  sensed_cast: {default: 1ms} # before renewal, only a "
                           "cast that takes time is sensed\n");
    if (job->def.map) gr_ro_write_spawns(writer);
}

/* ---- The whole ---- */

/* A monster's attack is NAME_attack, so it must be free as an action too. */
static void name_monsters(gr_ro_writer *writer) {
    static const char *const creatures[] = {"melee", "ranged", "adventurer"};
    static const char *const actions[] = {"melee_attack", "ranged_attack", "adventurer_attack",
                                          "skill",        "self_skill",    "ground_skill",
                                          "magic",        "melee",         "ranged"};
    gr_ro_job *job = writer->job;
    for (size_t i = 0; i < sizeof creatures / sizeof *creatures; i++)
        gr_ro_put(job, &writer->creature_names, creatures[i], writer);
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++)
        gr_ro_put(job, &writer->action_names, actions[i], writer);
    for (gr_ro_monster *monster = writer->tables->monsters; monster; monster = monster->next) {
        monster->name = gr_ro_new_name(job, &writer->creature_names, monster->key, monster->id);
        gr_ro_put(job, &writer->action_names, gr_ro_format(job, "%s_attack", monster->name),
                  writer);
    }
}

int32_t gr_ro_write(gr_ro_tables *tables, grue_import_file files[GR_RO_MAX_OUTPUTS]) {
    /* The monsters come before the skills and brains, as only those that they name are written. */
    static const struct {
        const char *name;
        void (*write)(gr_ro_writer *);
    } parts[] = {{"main.yaml", write_main},       {"monsters.yaml", write_monsters},
                 {"attacks.yaml", write_attacks}, {"skills.yaml", write_skills},
                 {"brains.yaml", write_brains},   {"map.yaml", gr_ro_write_terrain}};
    gr_ro_job *job = tables->job;
    gr_ro_writer writer = {job, tables};
    name_monsters(&writer);
    gr_ro_mark_slaves(tables);
    int32_t count = (int32_t)(sizeof parts / sizeof *parts) - !job->def.map;
    for (int32_t i = 0; i < count && gr_ro_ok(job); i++) {
        writer.out.length = 0;
        parts[i].write(&writer);
        const char *text = gr_ro_copy(job, (gr_span){writer.out.bytes, writer.out.length});
        files[i] = (grue_import_file){parts[i].name, text, writer.out.length};
    }
    gr_ro_release(job, &writer.out);
    gr_ro_release(job, &writer.brains);
    return count;
}
