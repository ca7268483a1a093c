/* How near a monster must come for its own `battle` to work, read from the actions named in it. */
#include "mind/skills.h"
#include "mind/wheel.h"

#define MOST_LISTS 512 /* of steps, for one creature; goals may share subgoals many times over */

typedef struct survey {
    const grue_pack *pack;
    const grue_action *actions, *shortest;
    grue_id action_kind;
    int32_t lists_left;
} survey;

static void survey_calls(survey *self, const grue_calls *calls);

static void survey_value(survey *self, const grue_value *value) {
    if (value->type == GRUE_VALUE_GOAL) survey_calls(self, gr_calls_by_id(self->pack, value->name));
    if (value->type != GRUE_VALUE_NAME || value->kind != self->action_kind) return;
    const grue_action *action = &self->actions[value->name];
    if (action->aim & GRUE_AIM_ENEMY && (!self->shortest || action->range < self->shortest->range))
        self->shortest = action;
}

static void survey_goal(survey *self, grue_id id) {
    const gr_goal *goal = (const gr_goal *)grue_pack_part(self->pack, "goals", &gr_goal_type) + id;
    const gr_wheel *wheels = grue_pack_part(self->pack, "goals", &gr_wheel_part);
    survey_calls(self, goal->steps);
    for (int32_t i = 0; i < goal->first.count; i++)
        survey_calls(self, ((const gr_row *)goal->first.items)[i].calls);
    for (int32_t i = 0; i < wheels[id].options.count; i++)
        survey_calls(self, ((const gr_option *)wheels[id].options.items)[i].row.calls);
}

static void survey_calls(survey *self, const grue_calls *calls) {
    if (!calls || self->lists_left == 0) return;
    self->lists_left--;
    for (int32_t i = 0; i < calls->count; i++) {
        const gr_call *call = &calls->items[i];
        if (call->kind == GR_CALL_GOAL) survey_goal(self, call->id);
        grue_value value;
        for (int32_t j = 0; j < call->arg_count; j++)
            if (call->args[j] && gr_expr_constant(call->args[j], &value))
                survey_value(self, &value);
    }
}

const grue_action *gr_shortest_attack(const grue_pack *pack, grue_id creature) {
    grue_id setting = grue_pack_find(pack, "settings", "battle");
    const grue_value *battle = gr_setting(pack, setting, creature, GRUE_NONE);
    survey self = {pack, gr_sections_of(pack).actions, NULL, grue_pack_kind(pack, "actions"),
                   MOST_LISTS};
    if (battle) survey_value(&self, battle);
    return self.shortest;
}
