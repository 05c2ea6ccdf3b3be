/* Whether the told top speed is the real one. A track with no long straight proves nothing by itself, so it
 * takes an engine that has nothing left, or a whole lap far below what the line expects. */
#include "health/report.h"
#include "health/sample.h"
#include "vehicle/limits.h"

#define SHORT_OF_TOP 0.8f /* share of the top speed below which it has not been reached */
#define NEAR_FASTEST 0.93f
#define FULL_THROTTLE 0.9f
#define GENTLE_TURN 0.15f    /* radians/s; a harder turn costs speed */
#define LEVEL 0.03f          /* the sine of a climb that does not count */
#define SPENT_SECONDS 25.0f  /* that the top speed would still take, when an engine has nothing left */
#define SPENT_SHARE 0.2f     /* of the told acceleration, likewise */
#define FLAT_OUT_NEEDED 1.5f /* s */
#define SHORT_OF_LINE 0.6f   /* share of the line's highest speed */
#define EASY_PACE 0.9f       /* below which it does not mean to reach the top speed */
#define TOWED 1.1f           /* a speed factor below this is a slipstream, not a boost */
#define FAR_OVER 1.3f        /* times the top speed; a hill or a tow gives less */
#define OVER_NEEDED 4.0f     /* s; longer than a boost that the game has not told of */

#define MOVING 0.2f        /* share of the top speed */
#define SLIDING 0.978f     /* the cosine of 12 degrees; tyres give their most at about 8 */
#define SLIDE_MEMORY 60.0f /* s */

/* Whether only the engine holds it back. */
static bool is_flat_out(const kwit_health_sample *sample) {
    return sample->demand.throttle > FULL_THROTTLE && sample->last->drive_seconds > 1.0f &&
           fabsf(sample->yaw_rate) < GENTLE_TURN && sample->body->off_road < 0.0f &&
           sample->station->speed >= 1.0f && sample->station->forward.z < LEVEL;
}

static void watch_engine(kwit_speed_evidence *speed, const kwit_health_sample *sample) {
    float now = sample->told_speed, top = sample->body->top_speed;
    if (now > SHORT_OF_TOP * top || now < NEAR_FASTEST * speed->fastest || !is_flat_out(sample)) {
        return;
    }
    const kwit_vehicle *told = sample->world->vehicles[sample->slot];
    float gaining = (now - v3_length(sample->last->velocity)) / sample->seconds;
    float promised = kwit_acceleration_at(told, now);
    bool spent = gaining < kwit_minf((top - now) / SPENT_SECONDS, SPENT_SHARE * promised);
    speed->flat_out_seconds =
        kwit_maxf(speed->flat_out_seconds + (spent ? sample->seconds : -sample->seconds), 0.0f);
}

static void watch_slip(kwit_speed_evidence *speed, const kwit_health_sample *sample) {
    const kwit_body *body = sample->body;
    if (sample->told_speed < MOVING * body->top_speed || body->pose.drift != 0 || body->speed < 0.0f) {
        return;
    }
    float kept = kwit_fading(speed->moving_seconds, SLIDE_MEMORY);
    speed->moving_seconds = kept * speed->moving_seconds + sample->seconds;
    speed->sliding_seconds *= kept;
    if (body->speed < SLIDING * sample->told_speed) {
        speed->sliding_seconds += sample->seconds;
    }
}

void kwit_watch_speed(kwit_speed_evidence *speed, const kwit_health_sample *sample) {
    const kwit_body *body = sample->body;
    if (sample->conditions & (KWIT_HELPLESS | KWIT_TOUCHING)) {
        return;
    }
    float unboosted = sample->told_speed / kwit_maxf(body->pose.speed_factor, 1.0f);
    /* What is left of a boost only falls away. */
    if (body->pose.speed_factor < TOWED && sample->told_speed >= v3_length(sample->last->velocity)) {
        speed->fastest = kwit_maxf(speed->fastest, unboosted);
    }
    if (unboosted > FAR_OVER * body->top_speed) {
        speed->over_seconds += sample->seconds;
    } else if (speed->over_seconds < OVER_NEEDED) {
        speed->over_seconds = 0.0f;
    }
    watch_slip(speed, sample);
    if (sample->demand.pace >= EASY_PACE && body->pose.speed_factor >= 1.0f) {
        watch_engine(speed, sample);
        if (sample->free) {
            speed->free_lap_seconds += sample->line_seconds;
        }
    }
}

static float highest_speed(const kwit_line *line) {
    const kwit_lane_point *lane = line->routes[0].lanes[KWIT_LANE_RACING];
    float highest = 0.0f;
    for (int32_t i = 0; i < line->track->ribbons[0].strip.count; i++) {
        highest = kwit_maxf(highest, lane[i].speed);
    }
    return highest;
}

void kwit_check_speed(const kwit_checkup *racer, kwit_health_report *report) {
    const kwit_speed_evidence *speed = &racer->monitor->speed;
    float top = racer->body->top_speed;
    if (speed->over_seconds >= OVER_NEEDED) {
        kwit_report_add(
            report, KWIT_FAULT_TOP_SPEED_EXCEEDED, speed->fastest, top,
            "The vehicle reaches %.3g m/s without a boost, but its top speed is told as %.3g m/s.",
            (double)speed->fastest, (double)top);
    }
    if (speed->fastest >= SHORT_OF_TOP * top) {
        return;
    }
    if (speed->flat_out_seconds >= FLAT_OUT_NEEDED) {
        kwit_report_add(report, KWIT_FAULT_TOP_SPEED_UNREACHED, speed->fastest, top,
                        "The top speed of %.3g m/s is never reached: at full throttle the vehicle levels off "
                        "at %.3g m/s.",
                        (double)top, (double)speed->fastest);
    } else if (speed->free_lap_seconds > kwit_line_lap_time(racer->line, KWIT_LANE_RACING)) {
        float expected = highest_speed(racer->line);
        if (speed->fastest < SHORT_OF_LINE * expected) {
            kwit_report_add(report, KWIT_FAULT_TOP_SPEED_UNREACHED, speed->fastest, top,
                            "The top speed of %.3g m/s is never reached: the best in a whole lap is %.3g "
                            "m/s, where the told figures give %.3g m/s.",
                            (double)top, (double)speed->fastest, (double)expected);
        }
    }
}
