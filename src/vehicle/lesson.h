/* What is learnt of a vehicle, and what the parts of the learner share. */
#ifndef KWIT_VEHICLE_LESSON_H
#define KWIT_VEHICLE_LESSON_H

#include "vehicle/feel.h"
#include "vehicle/regression.h"

#define KWIT_LEAST_DRIVE_SHARE 0.25f
#define KWIT_MOST_DRIVE_SHARE 4.0f
#define KWIT_LEAST_SURFACE 0.1f /* factor on the grip, for the slipperiest patch */
#define KWIT_SKIDDING 0.12f     /* wheel slip at which the tyres give all that they have lengthways */
#define KWIT_TAIL_OUT 0.1f      /* radians of excess slip at which the tyres have let go */
#define KWIT_FIRM_WHEEL 0.5f    /* from which no dead zone or slack in the game hides the steering */

/* Snapshots hold these numbers, so a new one goes last. */
typedef enum kwit_figure {
    KWIT_FIGURE_TURN_RADIUS,
    KWIT_FIGURE_GRIP,
    KWIT_FIGURE_BRAKING,
    KWIT_FIGURE_BRAKE_PEDAL, /* the slowing that a full pedal would give if the wheels never locked */
    KWIT_FIGURE_ACCELERATION,
    KWIT_FIGURE_SLIP_LAG,
    KWIT_FIGURE_COUNT,
} kwit_figure;

typedef struct kwit_vehicle_learner {
    kwit_vehicle vehicle; /* as believed */
    kwit_by_speed brake_pedal;
    float seconds[KWIT_FIGURE_COUNT][KWIT_BANDS]; /* of evidence; for the grip and braking, of sliding */
    /* The factor on what the tyres take from the engine. It is low for a car that spins under power. */
    float drive_share;
    float proven_grip;      /* m/s^2: the most that has been held for a while */
    float wall_touches;     /* that were its own fault; they fade */
    float spot_rate;        /* radians/s at full lock and at rest */
    float spot_seconds;     /* of evidence for that */
    float usual_throttle;   /* in the turns where the steering was measured */
    kwit_regression engine; /* accelerations, over the told one at rest; then the damping */
} kwit_vehicle_learner;

/* What a lesson needs to know besides the feel. */
typedef struct kwit_lesson_setting {
    float share;     /* of the grip, that the driver means to use in this corner */
    float surface;   /* the factor on the grip that has been learnt for this place */
    float top_speed; /* m/s on this ground */
    float wheel_spin;
    bool drifting;
    bool plain_engine; /* nothing boosts it or holds it back */
    bool racing;       /* on ordinary steering, forwards */
    bool held_back;    /* the throttle is shut further than the speed calls for, to spare the tyres */
} kwit_lesson_setting;

/* One sample's evidence. */
typedef struct kwit_lesson {
    kwit_vehicle_learner *learner;
    const kwit_vehicle *told;
    const kwit_feel *feel;
    const kwit_lesson_setting *setting;
    float band;   /* where the speed lies among the bands */
    float grip;   /* m/s^2 that the tyres are believed to give sideways, here and now */
    float excess; /* radians by which the tail is further out than the side force explains; 0 in a drift */
} kwit_lesson;

kwit_by_speed *kwit_learner_figure(kwit_vehicle_learner *learner, kwit_figure figure);
const kwit_by_speed *kwit_told_figure(const kwit_vehicle *told, kwit_figure figure);
/* `value`, or the nearest to it that is not absurd beside what the game told. */
float kwit_credible(const kwit_vehicle *told, kwit_figure figure, float speed, float value);
/* Seconds of it for a figure, at all speeds together. */
float kwit_learner_evidence(const kwit_vehicle_learner *learner, kwit_figure figure);
/* Whether the tyres have ever been felt to let go. */
bool kwit_has_met_its_limit(const kwit_vehicle_learner *learner);

/* A figure at the lesson's speed, and the seconds of evidence that there are for it. */
float kwit_lesson_figure(const kwit_lesson *lesson, kwit_figure figure);
float kwit_lesson_evidence(const kwit_lesson *lesson, kwit_figure figure);
/* From 1 for a band at the lesson's speed to 0 for one that is a whole band away. */
static inline float kwit_band_nearness(const kwit_lesson *lesson, int32_t band) {
    return kwit_maxf(1.0f - fabsf(lesson->band - (float)band), 0.0f);
}

/* Moves a limit towards `ratio` times itself. `proof` is how far this counts as evidence, from 0 to 1. */
void kwit_lesson_correct(const kwit_lesson *lesson, kwit_figure figure, float ratio, float proof);

/* ---- learn_turning.c ---- */
void kwit_learn_turning(const kwit_lesson *lesson);
void kwit_learn_turning_on_the_spot(kwit_vehicle_learner *learner, const kwit_feel *feel);
/* Gives the vehicle a turn rate if it is known to turn on the spot, and none if not. */
void kwit_learner_set_turn_rate(kwit_vehicle_learner *learner);

/* ---- learn_pedals.c ---- */
void kwit_learn_pedals(const kwit_lesson *lesson);
void kwit_learner_resume_engine(kwit_vehicle_learner *learner, const kwit_vehicle *told);

/* ---- learn_grip.c ---- */
bool kwit_tyres_have_let_go(const kwit_lesson *lesson);
/* Returns the factor on the grip that the lesson shows for this place. */
float kwit_learn_grip(const kwit_lesson *lesson);

#endif
