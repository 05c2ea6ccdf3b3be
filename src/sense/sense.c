#include "sense/sense.h"

static void feed_list(kwit_senses *senses, kwit_blackboard blackboard, const kwit_list *list,
                      const kwit_target_list *row, const kwit_sensor *sensors) {
    kwit_target targets[KWIT_LIST_MOST];
    int32_t count = row->fill(senses->view, senses->sightings, row->about.most, targets);
    kwit_blackboard_set_count(blackboard, list, count);
    for (int32_t place = 0; place < count; place++) {
        senses->target = &targets[place];
        senses->notes->knows_target = false;
        kwit_blackboard_set_target(blackboard, list, place, targets[place].id);
        for (const kwit_feed *feed = list->feeds; feed < list->feeds + list->feed_count; feed++) {
            if (feed->builtin >= 0) {
                kwit_blackboard_feed_target(blackboard, list, place, feed,
                                            sensors[feed->builtin].read(senses));
            }
        }
    }
    senses->target = NULL;
}

void kwit_sense(const kwit_view *view, kwit_driver *driver, const kwit_sightings *sightings,
                kwit_blackboard blackboard) {
    const kwit_behaviour *behaviour = blackboard.behaviour;
    const kwit_sensor *sensors = behaviour->vocabulary.inputs.rows;
    const kwit_target_list *lists = behaviour->vocabulary.lists.rows;
    kwit_notes notes = {.foresight = &driver->foresight};
    kwit_senses senses = {.view = view,
                          .self = view->self,
                          .driver = driver,
                          .sightings = sightings,
                          .distance = view->outlook->motion.distance,
                          .notes = &notes,
                          .pace = kwit_road_speed(view)};
    for (int32_t i = 0; i < behaviour->feed_count; i++) {
        const kwit_feed *feed = &behaviour->feeds[i];
        if (feed->builtin >= 0) {
            kwit_blackboard_feed(blackboard, feed, sensors[feed->builtin].read(&senses));
        }
    }
    for (int32_t i = 0; i < behaviour->vocabulary.lists.count; i++) {
        if (behaviour->lists[i].used) {
            feed_list(&senses, blackboard, &behaviour->lists[i], &lists[i], sensors);
        }
    }
}

bool kwit_sense_target(const kwit_view *view, const kwit_sightings *sightings, int32_t list, uint32_t id,
                       kwit_target *target) {
    kwit_table lists = kwit_racing_vocabulary()->lists;
    if (list < 0 || list >= lists.count) {
        return false;
    }
    const kwit_target_list *row = kwit_table_row(lists, list);
    kwit_target targets[KWIT_LIST_MOST];
    int32_t count = row->fill(view, sightings, row->about.most, targets);
    for (int32_t i = 0; i < count; i++) {
        if (targets[i].id == id) {
            *target = targets[i];
            return true;
        }
    }
    return false;
}
