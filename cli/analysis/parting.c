#include "analysis/parting.h"

#include "analysis/conduct.h"
#include "analysis/trial.h"
#include "view/phrase.h"

#include <stdlib.h>
#include <string.h>

static void mix(json_t *hashes, const char *name, uint64_t more) {
    uint64_t old = (uint64_t)json_integer_value(json_object_get(hashes, name));
    json_object_set_new(hashes, name, json_integer((json_int_t)(grue_hash_word(old, more) >> 1)));
}

/* By actor's name. */
static json_t *hash_each(const grue_arena *arena) {
    json_t *hashes = json_object();
    grue_arena_body body;
    for (int32_t i = 0; !grue_arena_body_get(arena, i, &body, sizeof body); i++)
        if (body.name && !body.gone) mix(hashes, body.name, cli_hash_pose(0, &body));
    int32_t count = 0;
    const grue_arena_record *records = grue_arena_records(arena, &count);
    for (int32_t i = 0; i < count; i++)
        if (cli_doer(&records[i]))
            mix(hashes, cli_doer(&records[i]), cli_hash_deed(0, &records[i]));
    return hashes;
}

static bool has_deed(const grue_arena *arena, const grue_arena_record *deed) {
    int32_t count = 0;
    const grue_arena_record *records = grue_arena_records(arena, &count);
    for (int32_t i = 0; i < count; i++)
        if (cli_hash_deed(0, &records[i]) == cli_hash_deed(0, deed)) return true;
    return false;
}

/* Its first deed that the other version lacks, or else where it stands. */
static json_t *describe(const grue_arena *arena, const grue_arena *other, const char *name) {
    int32_t count = 0;
    const grue_arena_record *records = grue_arena_records(arena, &count);
    char *text = NULL;
    for (int32_t i = 0; i < count && !text; i++)
        if (cli_doer(&records[i]) && !strcmp(cli_doer(&records[i]), name) &&
            !has_deed(other, &records[i]))
            text = cli_record_phrase(&records[i]);
    grue_arena_body body = cli_body_named(arena, name);
    const char *state =
        grue_pack_name(grue_world_pack(grue_arena_world(arena)), "states", body.state);
    if (!text && (!body.name || body.gone)) text = cli_format("%s is not there", name);
    if (!text)
        text = cli_format("%s is %s%sat [%.2f, %.2f], facing %.0fdeg", name, state ? state : "",
                          state ? " " : "", body.position.x, body.position.y, body.facing);
    json_t *described = cli_json_text(text);
    free(text);
    return described;
}

static json_t *parting_of(grue_arena *const arenas[2], int side, const char *name) {
    grue_arena_body body = cli_body_named(arenas[side], name);
    const grue_pack *pack = grue_world_pack(grue_arena_world(arenas[side]));
    char *seed = cli_format("%llu", (unsigned long long)grue_arena_seed(arenas[side]));
    json_t *parting = json_pack(
        "{so so sb so ss so so}", "actor", cli_json_text(name), "creature",
        cli_json_text(body.name ? grue_pack_name(pack, "creatures", body.creature) : name),
        "player", body.player, "time", cli_json_time(grue_arena_time(arenas[side])), "seed", seed,
        "old", describe(arenas[0], arenas[1], name), "new", describe(arenas[1], arenas[0], name));
    free(seed);
    return parting;
}

static void compare(grue_arena *const arenas[2], json_t *partings) {
    json_t *hashes[2] = {hash_each(arenas[0]), hash_each(arenas[1])}, *hash = NULL;
    const char *name = NULL;
    for (int side = 0; side < 2; side++) {
        json_object_foreach(hashes[side], name, hash) {
            if (!json_object_get(partings, name) &&
                !json_equal(hash, json_object_get(hashes[!side], name)))
                json_object_set_new(partings, name, parting_of(arenas, side, name));
        }
    }
    json_decref(hashes[0]);
    json_decref(hashes[1]);
}

/* Once one version has ended, whatever still happens in the other is a difference. */
json_t *cli_partings(const cli_batch *batch, const grue_pack *old, const grue_pack *new,
                     int32_t run) {
    grue_arena *arenas[2] = {0};
    json_t *partings = json_object();
    bool fine = !cli_batch_arena(batch, old, run, GRUE_TRACE_EVENTS, &arenas[0]) &&
                !cli_batch_arena(batch, new, run, GRUE_TRACE_EVENTS, &arenas[1]);
    while (fine && !(grue_arena_ended(arenas[0]) && grue_arena_ended(arenas[1]))) {
        fine = !grue_arena_tick(arenas[0]) && !grue_arena_tick(arenas[1]);
        if (fine && cli_hash_conduct(arenas[0]) != cli_hash_conduct(arenas[1]))
            compare(arenas, partings);
    }
    for (int side = 0; side < 2; side++)
        if (arenas[side]) grue_arena_destroy(arenas[side]);
    if (!fine) json_decref(partings);
    return fine ? partings : NULL;
}
