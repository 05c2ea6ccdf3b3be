/* Control: the writer of Controls. It turns a path and a vehicle's model into steering and pedals, and knows
 * nothing of rivals, hazards or actions. */
#ifndef KWIT_DRIVE_CONTROL_CONTROL_H
#define KWIT_DRIVE_CONTROL_CONTROL_H

#include "calibration/calibration.h"
#include "drive/path.h"
#include "vehicle/response.h"

/* Controls: the driving half of a kwit_controls, in the inner frame. */
typedef struct kwit_driver_controls {
    float wheel; /* -1 to 1, positive to the left */
    float throttle, brake;
    bool reverse, drift, handbrake;
} kwit_driver_controls;

/* What is known of the stick after it is sent. */
typedef struct kwit_stick {
    kwit_yaw_response response;
    float lagged;                        /* the wheel, after the lag */
    float history[KWIT_RESPONSE_DELAYS]; /* of that, a sample of the response apart; the latest first */
    float since;                         /* s from the latest of those to now */
    float acting;                        /* the wheel after the lag and the delay */
    float on_its_way;                    /* the mean of what is between the two */
    float last_step;                     /* of the wheel */
    float chatter;                       /* share of the yaw gain that is given up for reversing too often */
    float reversing_turn; /* radians that the nose has lately swung with the stick while in reverse */
} kwit_stick;

/* What control keeps from one tick to the next, and what it tells of the latest. */
typedef struct kwit_controller {
    kwit_stick stick;
    float lagged_yaw;   /* radians/s that the vehicle should have by now, given the steering's lag */
    float trim;         /* 1/m more that the wheel must ask for to get that */
    float course_bias;  /* radians/s of turning that the slip and the thrust do not explain */
    float slide;        /* from 0 while the tail holds to 1 when it is about to be lost */
    float push;         /* m/s^2 from the pedals, smoothed */
    float speed_trim;   /* m/s^2 more that the pedals must ask for to hold the wanted speed */
    float throttle_cut; /* share of the pedal that traction control holds back */
    float brake_cut;    /* and that anti-lock does */
    kwit_effort effort;

    float curvature;    /* 1/m that the path asked for */
    float aim_distance; /* m along the route: the far point, by which it means to be on its lane */
    float wanted_speed; /* m/s */
    bool gave_room;     /* the path's bounds held back its sideways motion */
} kwit_controller;

/* One of these three on every tick: */
void kwit_control_follow(const kwit_view *view, const kwit_path *path, kwit_controller *controller,
                         kwit_driver_controls *controls, float dt);
/* With no `crawl`, the controls stay as they were for this tick. */
void kwit_control_crawl(const kwit_view *view, const kwit_crawl *crawl, kwit_controller *controller,
                        kwit_driver_controls *controls, float dt);
void kwit_control_idle(kwit_controller *controller, kwit_driver_controls *controls);

/* After the game has moved the vehicle. */
void kwit_control_restart(kwit_controller *controller, kwit_driver_controls *controls);

#endif
