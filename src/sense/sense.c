#include "sense/sense.h"

#include "base/assert.h"
#include "sense/sensors.h"

#include <string.h>

typedef struct input {
    kwit_input_row about;
    kwit_sensor *read;
} input;

static const char *const hazard_kinds[] = {"solid", "trap", "shot", "pickup", NULL};
static const char *const item_hits[] = {"nearby", "all_ahead", "leader", NULL};

static const input INPUTS[] = {
#define NUMBER(sensor, name, unit, low, high, family, help, absent)                                          \
    {{name, unit, low, high, KWIT_KIND_NUMBER, family, help, absent, NULL, NULL}, kwit_sense_##sensor},
#define FLAG(sensor, name, family, help)                                                                     \
    {{name, "", 0, 1, KWIT_KIND_FLAG, family, help, NULL, NULL, NULL}, kwit_sense_##sensor},
#define CATEGORY(sensor, name, family, help, absent, choices)                                                \
    {{name, "", 0, 0, KWIT_KIND_CATEGORY, family, help, absent, choices, NULL}, kwit_sense_##sensor},
#define SINCE(event, name, family, help)                                                                     \
    {{name, "s", 0, KWIT_NEVER, KWIT_KIND_NUMBER, family, help, "99", NULL, event}, NULL},
#define WITH(event, name, help)                                                                              \
    {{name, "", 0, 0, KWIT_KIND_CATEGORY, NULL, help, "no name", NULL, event}, NULL},
#include "sense/inputs.inc"
};

kwit_table kwit_inputs_table(void) {
    return (kwit_table)KWIT_TABLE(INPUTS);
}

static bool any_needs_lookahead(const kwit_feed *feeds, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (feeds[i].builtin < 0) {
            continue;
        }
        const input *row = &INPUTS[feeds[i].builtin];
        if (strncmp(row->about.name, "ahead.", strlen("ahead.")) == 0 ||
            row->read == kwit_sense_branch_gain) {
            return true;
        }
    }
    return false;
}

bool kwit_reads_lookahead(const kwit_behaviour *behaviour) {
    bool reads = any_needs_lookahead(behaviour->feeds, behaviour->feed_count);
    for (int32_t i = 0; i < behaviour->vocabulary.lists.count; i++) {
        const kwit_list *list = &behaviour->lists[i];
        reads = reads || (list->used && any_needs_lookahead(list->feeds, list->feed_count));
    }
    return reads;
}

static void feed_list(kwit_senses *senses, kwit_blackboard blackboard, const kwit_list *list,
                      const kwit_target_list *row) {
    kwit_target targets[KWIT_LIST_MOST];
    kwit_neighbour far_off;
    KWIT_ASSERT(row->about.most <= KWIT_LIST_MOST);
    int32_t count = row->fill(senses->view, row->about.most, targets);
    kwit_blackboard_set_count(blackboard, list, count);
    for (int32_t place = 0; place < count; place++) {
        kwit_complete_target(senses->view, &targets[place], &far_off);
        senses->target = &targets[place];
        senses->forecasts->has_target = false;
        kwit_blackboard_set_target(blackboard, list, place, targets[place].id);
        for (const kwit_feed *feed = list->feeds; feed < list->feeds + list->feed_count; feed++) {
            if (feed->builtin >= 0) {
                kwit_blackboard_feed_target(blackboard, list, place, feed,
                                            INPUTS[feed->builtin].read(senses));
            }
        }
    }
    senses->target = NULL;
}

void kwit_sense(const kwit_view *view, kwit_blackboard blackboard) {
    const kwit_behaviour *behaviour = blackboard.behaviour;
    KWIT_ASSERT(behaviour->vocabulary.inputs.rows == INPUTS && view->hazards);
    const kwit_target_list *lists = behaviour->vocabulary.lists.rows;
    kwit_forecasts forecasts = {0};
    kwit_senses senses = {.view = view,
                          .self = view->self,
                          .last = &view->perception->last,
                          .distance = view->perception->motion.distance,
                          .speed = kwit_road_speed(view),
                          .forecasts = &forecasts};
    for (int32_t i = 0; i < behaviour->feed_count; i++) {
        const kwit_feed *feed = &behaviour->feeds[i];
        if (feed->builtin >= 0) {
            kwit_blackboard_feed(blackboard, feed, INPUTS[feed->builtin].read(&senses));
        }
    }
    for (int32_t i = 0; i < behaviour->vocabulary.lists.count; i++) {
        if (behaviour->lists[i].used) {
            feed_list(&senses, blackboard, &behaviour->lists[i], &lists[i]);
        }
    }
}
