/* Everyone's body and what shows of their minds, as columns. With thousands of them this is nearly
 * all that is sent, so it is written as text directly: building JSON values costs ten times more.
 */
#include "grue/motion.h"
#include "grue/senses.h"
#include "studio/session.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CORNERS = 32, MAX_SCENT = 4000, RECENT_SIGHTS = 32, MARGIN = 20 /* metres */ };
enum { ALIVE = 1, PLAYER = 2, WINDING_UP = 4, DISABLED = 8, ENEMY = 16 };

/* ---- JSON lists as text ---- */

typedef struct list {
    char *text;
    size_t size, room;
} list;

static void put(list *to, const char *text, size_t size) {
    if (to->size + size >= to->room) {
        to->room = 2 * (to->size + size) + 256;
        to->text = cli_resize(to->text, to->room);
    }
    memcpy(to->text + to->size, text, size);
    to->size += size;
    to->text[to->size] = '\0';
}

static void put_text(list *to, const char *text) { put(to, text, strlen(text)); }

/* Begins an item, after a comma unless it is the first. */
static void put_item(list *to, const char *text) {
    if (to->size > 0 && !strchr("[{:", to->text[to->size - 1])) put(to, ",", 1);
    put_text(to, text);
}

/* To two decimals. */
static void put_number(list *to, double number) {
    char digits[24], *at = digits + sizeof digits;
    uint64_t rest = (uint64_t)(fmin(fabs(number), 1e15) * 100 + 0.5);
    bool negative = number < 0 && rest > 0;
    *--at = '\0';
    if (rest % 100) {
        *--at = (char)('0' + rest % 10);
        *--at = (char)('0' + rest / 10 % 10);
        *--at = '.';
    }
    rest /= 100;
    do *--at = (char)('0' + rest % 10);
    while ((rest /= 10) > 0);
    if (negative) *--at = '-';
    put_item(to, at);
}

static void put_point(list *to, grue_vec3 point, const double *more) {
    put_item(to, "[");
    put_number(to, point.x);
    put_number(to, point.y);
    if (more) put_number(to, *more);
    put_text(to, "]");
}

static void put_json(list *to, json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
    put_item(to, text ? text : "null");
    free(text);
    json_decref(value);
}

/* Adds `"key": [...]` for each list, and frees them. */
static void put_lists(list *to, const char *const *keys, list *lists, size_t count) {
    for (size_t i = 0; i < count; i++) {
        put_item(to, "\"");
        put_text(to, keys[i]);
        put_text(to, "\":[");
        if (lists[i].text) put(to, lists[i].text, lists[i].size);
        put_text(to, "]");
        free(lists[i].text);
    }
}

/* ---- The cast: what seldom changes ---- */

static double leash_of(const studio *self, const grue_actor_info *info) {
    double own = studio_field(self->scenario.pack, "actors", info->placement, "leash");
    return own != 0 ? own : studio_field(self->scenario.pack, "creatures", info->creature, "leash");
}

static void send_cast(studio *self) {
    static const char *const keys[] = {"name", "creature", "faction", "radius", "home", "leash"};
    list columns[6] = {0}, all = {0};
    for (grue_arena_body body = {0}; studio_next_body(self, &body);) {
        grue_actor_info info;
        if (grue_actor_get(studio_world(self), body.actor, &info, sizeof info)) continue;
        put_json(&columns[0], cli_json_text(body.name));
        put_number(&columns[1], body.creature);
        put_number(&columns[2], info.faction);
        put_number(&columns[3], body.radius);
        put_point(&columns[4], info.home, NULL);
        put_number(&columns[5], leash_of(self, &info));
    }
    put_lists(&all, keys, columns, 6);
    studio_server_send_with(self->server, "cast", json_object(), all.text);
    free(all.text);
}

static uint64_t sign_cast(uint64_t hash, const grue_arena_body *body, const grue_actor_info *info) {
    const float facts[] = {(float)body->creature, (float)info->faction, body->radius, info->home.x,
                           info->home.y};
    hash = grue_hash_bytes(hash, body->name, strlen(body->name));
    return grue_hash_bytes(hash, facts, sizeof facts);
}

/* ---- One frame ---- */

typedef struct sight {
    int32_t count;
    float cones[GRUE_MAX_CONES][4];
} sight;

enum { X, Y, FACING, HEALTH, STATE, ACTION, FLAGS, AWARENESS, SIGHT, COLUMNS };
enum { SIGHTS, PATHS, SCENTS, LAST_KNOWN, LISTS };

typedef struct writer {
    const studio *studio;
    const grue_world *world;
    grue_actor hero, selected;
    list columns[COLUMNS], lists[LISTS];
    sight sights[RECENT_SIGHTS]; /* a ring */
    int32_t sight_count, scent_count, row;
} writer;

static bool is_same_sight(const sight *a, const sight *b) {
    bool same = a->count == b->count;
    for (int32_t i = 0; same && i < 4 * a->count; i++)
        same = a->cones[i / 4][i % 4] == b->cones[i / 4][i % 4];
    return same;
}

/* Thousands share a few sets of cones. Returns the index of this body's. */
static int32_t add_sight(writer *self, grue_actor actor) {
    sight own = {0};
    grue_cone cone;
    for (; own.count < GRUE_MAX_CONES &&
           !grue_actor_cone(self->world, actor, own.count, &cone, sizeof cone);
         own.count++)
        memcpy(own.cones[own.count], (float[]){cone.facing, cone.arc, cone.range, cone.glimpse},
               sizeof own.cones[0]);
    for (int32_t i = self->sight_count - 1; i >= 0 && i >= self->sight_count - RECENT_SIGHTS; i--)
        if (is_same_sight(&own, &self->sights[i % RECENT_SIGHTS])) return i;
    json_t *cones = json_array();
    for (int32_t i = 0; i < own.count; i++)
        json_array_append_new(
            cones, json_pack("{so so so sb}", "facing", cli_json_number(own.cones[i][0], 2), "arc",
                             cli_json_number(own.cones[i][1], 2), "range",
                             cli_json_number(own.cones[i][2], 2), "glimpse", own.cones[i][3] != 0));
    put_json(&self->lists[SIGHTS], cones);
    self->sights[self->sight_count % RECENT_SIGHTS] = own;
    return self->sight_count++;
}

/* Adds a point to this body's entry in a list, which the first one opens. */
static void add_point(writer *self, int which, bool *open, grue_vec3 point, const double *more) {
    list *to = &self->lists[which];
    if (*open) {
        to->size -= 2;
    } else {
        put_item(to, "{\"body\":");
        put_number(to, self->row);
        put_item(to, "\"points\":[");
    }
    put_point(to, point, more);
    put_text(to, "]}");
    *open = true;
}

static void add_path(writer *self, grue_actor actor) {
    grue_vec3 corners[MAX_CORNERS];
    int32_t count = 0;
    bool open = false;
    (void)grue_actor_path(self->world, actor, corners, MAX_CORNERS, &count);
    for (int32_t i = 0; i < count && i < MAX_CORNERS; i++)
        add_point(self, PATHS, &open, corners[i], NULL);
}

static void add_scent(writer *self, grue_actor actor, bool favoured) {
    grue_scent point;
    bool open = false;
    for (int32_t i = 0; (favoured || self->scent_count < MAX_SCENT) &&
                        !grue_actor_scent(self->world, actor, i, &point, sizeof point);
         i++) {
        if (!studio_is_in_view(self->studio, point.at, MARGIN)) continue;
        add_point(self, SCENTS, &open, point.at, &point.strength);
        self->scent_count++;
    }
}

/* Returns how aware it is of any enemy. */
static double add_beliefs(writer *self, grue_actor actor) {
    double awareness = 0;
    bool open = false;
    grue_belief belief;
    for (int32_t i = 0; !grue_actor_belief(self->world, actor, i, &belief, sizeof belief); i++) {
        if (!grue_actor_is_hostile(self->world, actor, belief.about)) continue;
        awareness = fmax(awareness, belief.awareness);
        if (belief.spotted && !belief.visible &&
            studio_is_in_view(self->studio, belief.position, MARGIN))
            add_point(self, LAST_KNOWN, &open, belief.position, NULL);
    }
    return awareness;
}

static bool is_actor(grue_actor a, grue_actor b) {
    return a.slot == b.slot && a.generation == b.generation;
}

static void add_body(writer *self, const grue_arena_body *body, const grue_actor_info *info) {
    bool favoured = is_actor(body->actor, self->selected) || is_actor(body->actor, self->hero);
    bool enemy = grue_actor_is_hostile(self->world, body->actor, self->hero);
    bool thinks = body->alive && body->state != GRUE_NONE;
    const double row[COLUMNS] = {
        [X] = body->position.x,
        [Y] = body->position.y,
        [FACING] = roundf(body->facing),
        [HEALTH] = body->max_hp > 0 ? body->hp / body->max_hp : 0,
        [STATE] = body->state,
        [ACTION] = body->action,
        [FLAGS] = body->alive * ALIVE + body->player * PLAYER + body->winding_up * WINDING_UP +
                  info->disabled * DISABLED + enemy * ENEMY,
        [AWARENESS] = thinks ? add_beliefs(self, body->actor) : 0,
        [SIGHT] = thinks ? add_sight(self, body->actor) : GRUE_NONE,
    };
    for (int i = 0; i < COLUMNS; i++) put_number(&self->columns[i], row[i]);
    if (body->alive && (favoured || studio_is_in_view(self->studio, body->position, MARGIN)))
        add_path(self, body->actor);
    add_scent(self, body->actor, favoured);
    self->row++;
}

char *studio_bodies(studio *self) {
    static const char *const columns[] = {"x",      "y",     "facing",    "health", "state",
                                          "action", "flags", "awareness", "sight"};
    static const char *const lists[] = {"sights", "paths", "scents", "last_known"};
    writer out = {self, studio_world(self), studio_hero(self).actor,
                  studio_body(self, self->selected).actor};
    uint64_t cast = 1;
    for (grue_arena_body body = {0}; studio_next_body(self, &body);) {
        grue_actor_info info;
        if (grue_actor_get(out.world, body.actor, &info, sizeof info)) continue;
        cast = sign_cast(cast, &body, &info);
        add_body(&out, &body, &info);
    }
    if (cast != self->cast) send_cast(self);
    self->cast = cast;
    list all = {0};
    put_text(&all, "\"bodies\":{");
    put_lists(&all, columns, out.columns, COLUMNS);
    put_text(&all, "}");
    put_lists(&all, lists, out.lists, LISTS);
    return all.text;
}
