/* Learning a vehicle from what its driver feels.
 *
 * The steering, the slip, the engine and the brakes answer in proportion to their causes, so any firm use of
 * one measures it. The tyres' limits show only when they are passed. */
#ifndef KWIT_VEHICLE_LEARNER_H
#define KWIT_VEHICLE_LEARNER_H

#include "vehicle/lesson.h"

/* One of the learnt numbers that do not vary with speed. */
typedef struct kwit_handling_number {
    const char *key; /* in a calibration file */
    size_t offset;   /* in a kwit_vehicle_learner */
    float low, high;
} kwit_handling_number;

enum {
    KWIT_HANDLING_NUMBERS = 10
};

/* Ends in a row without a key. */
extern const kwit_handling_number kwit_handling_numbers[KWIT_HANDLING_NUMBERS + 1];

static inline float *kwit_handling_number_of(kwit_vehicle_learner *learner, const kwit_handling_number *row) {
    return (float *)((char *)learner + row->offset);
}

/* Forgets everything, and believes a little less than it was told. */
void kwit_learner_start(kwit_vehicle_learner *learner, const kwit_vehicle *told);
/* Forgets everything, and believes just what it was told. */
void kwit_learner_believe(kwit_vehicle_learner *learner, const kwit_vehicle *told);
/* The game has changed the vehicle: each learnt figure changes as the told one has. */
void kwit_learner_retell(kwit_vehicle_learner *learner, const kwit_vehicle *before, const kwit_vehicle *told);
/* After the figures and their seconds have been set from outside: bounds them, and goes on from there. */
void kwit_learner_resume(kwit_vehicle_learner *learner, const kwit_vehicle *told);

/* Learns from one sample. Returns the factor on the grip that it shows for this place: `setting->surface`,
 * unless the ground is slipperier or better than that. */
float kwit_learner_learn(kwit_vehicle_learner *learner, const kwit_vehicle *told, kwit_feel *feel,
                         const kwit_lesson_setting *setting);

#endif
