/* Intents in a save, so that one which the game has yet to read is not lost with it. */
#include "world/annex.h"
#include "world/world.h"

typedef struct kept_intent {
    grue_intent intent;
    grue_value name, detail; /* a name, or a plain number */
    grue_value amount;
    bool read;
} kept_intent;

static const gr_column intent_columns[] = {
    GR_COLUMN(kept_intent, intent.kind, GR_U32),
    GR_COLUMN(kept_intent, intent.id, GR_U32),
    GR_COLUMN(kept_intent, intent.actor, GR_ACTOR),
    GR_COLUMN(kept_intent, intent.other, GR_ACTOR),
    GR_COLUMN(kept_intent, intent.velocity, GR_VEC3),
    GR_COLUMN(kept_intent, intent.point, GR_VEC3),
    GR_COLUMN(kept_intent, intent.destination, GR_VEC3),
    GR_COLUMN(kept_intent, intent.angle, GR_F32),
    GR_COLUMN(kept_intent, intent.speed, GR_F32),
    GR_COLUMN(kept_intent, intent.flags, GR_U32),
    GR_COLUMN(kept_intent, intent.duration, GR_U64),
    GR_COLUMN(kept_intent, intent.value_count, GR_U32),
    GR_COLUMN(kept_intent, name, GR_VALUE),
    GR_COLUMN(kept_intent, detail, GR_VALUE),
    GR_COLUMN(kept_intent, amount, GR_VALUE),
    GR_COLUMN(kept_intent, read, GR_U8),
};
static const gr_column value_columns[] = {{"value", 0, GR_VALUE}};

const gr_table_def gr_intents_table =
    GR_TABLE(gr_annex, intents, GR_ROWS, kept_intent, intent_columns);
const gr_table_def gr_intent_values_table =
    GR_TABLE(gr_annex, intent_values, GR_ROWS, grue_value, value_columns);

const char *gr_intent_name_kind(grue_intent_kind kind) {
    switch (kind) {
    case GRUE_INTENT_MOVE: return "paces";
    case GRUE_INTENT_USE:
    case GRUE_INTENT_CANCEL:
    case GRUE_INTENT_LAND: return "actions";
    case GRUE_INTENT_BARK: return "lines";
    case GRUE_INTENT_EMOTE: return "emotes";
    case GRUE_INTENT_SPAWN: return "creatures";
    case GRUE_INTENT_OUTPUT: return "outputs";
    default: return NULL;
    }
}

static const char *kind_of_detail(grue_intent_kind kind) {
    return kind == GRUE_INTENT_SPAWN ? "regions" : NULL;
}

static grue_value wrap(const grue_pack *pack, const char *kind, grue_id id) {
    if (id == GRUE_NONE) return (grue_value){0};
    if (!kind) return gr_number(id);
    return (grue_value){
        .name = id, .type = GRUE_VALUE_NAME, .kind = (uint16_t)grue_pack_kind(pack, kind)};
}

static grue_id unwrap(const grue_pack *pack, const char *kind, const grue_value *value) {
    if (kind) return value->kind == grue_pack_kind(pack, kind) ? gr_name_of(value) : GRUE_NONE;
    bool fits = value->type == GRUE_VALUE_NUMBER && fabs(value->number) <= INT32_MAX;
    return fits ? (grue_id)value->number : GRUE_NONE;
}

bool gr_annex_keep_intents(gr_annex *annex, const grue_world *world) {
    for (int32_t i = 0; i < world->lane.intents.count; i++) {
        const grue_intent *intent = GR_AT(&world->lane.intents, grue_intent, i);
        const grue_value *values = intent->value_count > 0
                                       ? GR_AT(&world->lane.values, grue_value, intent->first_value)
                                       : NULL;
        kept_intent *kept = gr_rows_add(&annex->intents);
        if (!kept) return false;
        *kept = (kept_intent){*intent,
                              wrap(world->pack, gr_intent_name_kind(intent->kind), intent->name),
                              wrap(world->pack, kind_of_detail(intent->kind), intent->detail),
                              gr_number(intent->amount), i < world->intents_read};
        if (!values) kept->intent.value_count = 0;
        for (int32_t v = 0; values && v < intent->value_count; v++) {
            grue_value *value = gr_rows_add(&annex->intent_values);
            if (!value) return false;
            *value = values[v];
        }
    }
    return true;
}

/* One that names what the content no longer has could not be carried out. It becomes the
 * cancelling of nobody's action, so that the others keep their indices. */
static void give(gr_lane *lane, const kept_intent *kept, const grue_value *values) {
    grue_world *world = lane->world;
    grue_intent_kind kind = kept->intent.kind;
    grue_id name = unwrap(world->pack, gr_intent_name_kind(kind), &kept->name);
    grue_intent *intent = gr_intend(lane, GRUE_INTENT_CANCEL, GR_NOBODY);
    if (kept->read) world->intents_read = lane->intents.count;
    if (!intent || (name == GRUE_NONE && gr_intent_name_kind(kind) && kind != GRUE_INTENT_MOVE))
        return;
    *intent = kept->intent;
    intent->name = name;
    intent->detail = unwrap(world->pack, kind_of_detail(kind), &kept->detail);
    intent->amount = kept->amount.type == GRUE_VALUE_NUMBER ? kept->amount.number : 0;
    intent->value_count = 0;
    if (values) gr_intend_values(lane, intent, values, kept->intent.value_count);
}

void gr_annex_give_intents(const gr_annex *annex, gr_audit *audit) {
    int32_t used = 0;
    for (int32_t i = 0; i < annex->intents.rows.count; i++) {
        const kept_intent *kept = GR_ROW(&annex->intents, kept_intent, i);
        int32_t count = kept->intent.value_count;
        if (count < 0 || count > annex->intent_values.rows.count - used) {
            gr_fault(audit, GR_NOBODY, "an intent lacks its values");
            return;
        }
        give(audit->lane, kept, count ? GR_ROW(&annex->intent_values, grue_value, used) : NULL);
        used += count;
    }
}
