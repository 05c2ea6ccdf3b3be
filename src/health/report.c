/* Each kind of finding's id and advice. The ids are API. */
#include "health/report.h"

static const struct {
    const char *id, *advice;
} FAULTS[KWIT_FAULT_COUNT] = {
    [KWIT_FAULT_NO_STATE] = {"no_state", "Call kwit_race_set_state for every racer before each update, and "
                                         "check the status that it returns."},
    [KWIT_FAULT_UNITS] = {"units_wrong",
                          "Set metres_per_unit in the kwit_host, such as 0.01 for centimetres or 0.05 for 20 "
                          "pixels to a metre. Give the track, the vehicle and every state in that one unit."},
    [KWIT_FAULT_AXES] = {"axes_wrong", "Set axes in the kwit_host to your engine's. If the road really is "
                                       "this steep, mark it as one that holds the vehicle."},
    [KWIT_FAULT_VELOCITY] = {"velocity_wrong",
                             "Give the velocity in units a second and in the world's axes, like the "
                             "position. Give kwit_race_update the time since the last update in seconds."},
    [KWIT_FAULT_FORWARD] =
        {"forward_wrong",
         "Give as forward the world direction in which the nose points: -basis.z in Godot, transform.forward "
         "in Unity. Check too that the throttle drives backwards when reverse is set, and only then."},
    [KWIT_FAULT_NOT_MOVING] =
        {"not_moving", "Apply the controls to this vehicle, release its brakes, and tell its new state on "
                       "every update. Set KWIT_ON_GRID or KWIT_STUNNED while the game holds it."},
    [KWIT_FAULT_STEERING_REVERSED] = {"steering_reversed",
                                      "Negate steer before you apply it: 1 is full right. If the sign is "
                                      "right, the world is mirrored, so check axes in the kwit_host."},
    [KWIT_FAULT_STEERING_IGNORED] = {"steering_ignored",
                                     "Apply steer, which runs from -1 to 1 and is not an angle. Take forward "
                                     "from the part of the vehicle that turns, on every update."},
    [KWIT_FAULT_WALL] = {"unknown_wall", "Narrow the track there to the road that is really free, or add the "
                                         "obstacle with kwit_race_add_hazard. Tell the race of every "
                                         "vehicle, and set KWIT_STUNNED while the game holds one."},
    [KWIT_FAULT_STUCK] = {"stuck", "Check that the throttle drives backwards when reverse is set, and that "
                                   "the game answers a request for a warp. If it cannot, clear can_warp."},
    [KWIT_FAULT_TOP_SPEED_UNREACHED] =
        {"top_speed_unreached",
         "Give as top_speed what the vehicle reaches on a long straight, in units a second. If that is "
         "right, check that the throttle is applied in full and that no brake drags."},
    [KWIT_FAULT_TOP_SPEED_EXCEEDED] = {"top_speed_exceeded",
                                       "Give as top_speed what the vehicle reaches on a long straight, in "
                                       "units a second. Tell a boost through speed_factor."},
    [KWIT_FAULT_DELAY] = {"input_delay",
                          "Apply the controls in the frame that gave them, and tell the newest state. If the "
                          "delay must stay, state it as the vehicle's input_delay."},
    [KWIT_FAULT_SLIDING] = {"sliding",
                            "Set calibrate for this racer, or describe the vehicle with a preset such as "
                            "sphere_kart, hover or boat. If it should grip, lower the grip that it is told."},
    [KWIT_FAULT_LEARNT_GRIP] =
        {"learnt_grip", "Put the learnt grip in the vehicle, so that the line suits it from the start. If "
                        "the told grip is right, look for slippery road that the track does not declare."},
    [KWIT_FAULT_LEARNT_BRAKING] = {"learnt_braking",
                                   "Put the learnt braking in the vehicle. If the told figure is right, "
                                   "check how the game applies brake, which runs from 0 to 1."},
    [KWIT_FAULT_LEARNT_ACCELERATION] =
        {"learnt_acceleration", "Put the learnt acceleration in the vehicle. If the told figure is right, "
                                "check how the game applies throttle, which runs from 0 to 1."},
    [KWIT_FAULT_LEARNT_TURNING] = {"learnt_turning",
                                   "Put the learnt turn_radius or turn_rate in the vehicle. If the told "
                                   "figure is right, check that a steer of 1 gives full lock."},
    [KWIT_FAULT_WEAVING] = {"weaving",
                            "Take out any smoothing or dead zone that the game puts on a player's stick. "
                            "State the vehicle's steering_lag and input_delay, or set calibrate."},
    [KWIT_FAULT_CHATTER] = {"steering_chatter",
                            "Update the race once for each step of the physics, with that step's state. Take "
                            "forward from the body, not from a mesh or a camera that shakes. If the vehicle "
                            "is unlike what it was told, set calibrate."},
    [KWIT_FAULT_SLOW_CORNER] =
        {"slow_corner",
         "Watch this corner in the inspector. Check that the track's width, grip and banking there match the "
         "game's, and that the vehicle is not told more grip or braking than it has."},
};

const char *kwit_fault_id(kwit_fault fault) {
    return FAULTS[fault].id;
}

const char *kwit_fault_advice(kwit_fault fault) {
    return FAULTS[fault].advice;
}

kwit_symptom *kwit_report_add(kwit_health_report *report, kwit_fault fault, float measured, float expected,
                              const char *format, ...) {
    report->count = kwit_mini(report->count + 1, KWIT_MOST_FINDINGS);
    kwit_symptom *symptom = &report->symptoms[report->count - 1];
    *symptom = (kwit_symptom){.fault = fault, .measured = measured, .expected = expected};
    va_list arguments;
    va_start(arguments, format);
    kwit_vformat(symptom->text, sizeof symptom->text, format, arguments);
    va_end(arguments);
    return symptom;
}
