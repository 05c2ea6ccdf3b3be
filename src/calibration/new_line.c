/* A racing line for the vehicle as it has been learnt. The main road is laid again in stretches that overlap
 * by half, each while the racer is elsewhere. They go backwards from the racer, so most never have to wait.
 */
#include "calibration/calibration.h"

#include "vehicle/limits.h"

#include <string.h>

#define ASKING_SECONDS 12.0f /* of learning between two looks at whether the line still suits */
/* By which the vehicle must differ from the one that the line was laid for. */
#define OTHER_TURNING 1.25f   /* times */
#define OTHER_PEDALS 1.6f     /* times; a line depends less on these */
#define OTHER_RESPONSE 0.12f  /* s */
#define OTHER_CLEARANCE 0.02f /* road widths */
/* Times the learnt turn radius, for which the line is laid. A bend that is too tight for the steering costs
 * far more than one that is a little too wide. */
#define WARY_RADIUS 1.08f
#define CLEAR_SECONDS 2.0f     /* at the top speed, by which the racer must be short of a stretch */
#define HIDING_DELAY 0.05f     /* s of delay that leave half of a lag to be felt */
#define LONGEST_FELT_LAG 0.45f /* s */
#define PROMPT_SECONDS 0.12f   /* of delay and lag, that steering makes up for */
#define STRAYING 0.7f          /* share of its sideways acceleration times the square of any more */
#define WIDTHS_A_TOUCH 0.03f   /* road widths more for each wall that it has touched, after the first */

enum {
    STEPS_A_TICK = 2
};

static bool differ(float a, float b, float factor) {
    return a > factor * b || b > factor * a;
}

static bool needs_another_line(const kwit_line_needs *then, const kwit_line_needs *now) {
    return differ(then->turning[0], now->turning[0], OTHER_TURNING) ||
           differ(then->turning[1], now->turning[1], OTHER_TURNING) ||
           differ(then->braking, now->braking, OTHER_PEDALS) ||
           (now->engine > 0.0f && differ(then->engine, now->engine, OTHER_PEDALS)) ||
           now->least_radius > WARY_RADIUS * then->least_radius ||
           fabsf(then->response - now->response) > OTHER_RESPONSE;
}

/* m. A vehicle that answers late strays from its lane by a share of how far it turns meanwhile. */
static float clearance_for(const kwit_vehicle_learner *learner, const kwit_track *track) {
    const kwit_vehicle *vehicle = &learner->vehicle;
    /* The steering's gain hides a lag, as far as a delay lets the gain be high. */
    float unhidden = vehicle->input_delay / (vehicle->input_delay + HIDING_DELAY);
    float lag = unhidden * kwit_minf(vehicle->steering_lag, LONGEST_FELT_LAG);
    float late = kwit_maxf(vehicle->input_delay + lag - PROMPT_SECONDS, 0.0f);
    float repeats = kwit_maxf(learner->wall_touches - 1.0f, 0.0f);
    return STRAYING * learner->proven_grip * late * late + WIDTHS_A_TOUCH * track->width * repeats;
}

void kwit_new_line_ask_soon(kwit_calibration *calibration) {
    calibration->new_line.seconds = ASKING_SECONDS;
}

bool kwit_new_line_is_due(const kwit_calibration *calibration) {
    return calibration->new_line.stretches > 0 || calibration->new_line.seconds >= ASKING_SECONDS;
}

static int32_t stride_of(const kwit_track *track) {
    return kwit_relay_stations(track) / 2;
}

static void begin_if_needed(kwit_calibration *calibration, const kwit_track *track, float distance) {
    kwit_new_line *new_line = &calibration->new_line;
    const kwit_strip *strip = &track->ribbons[0].route;
    kwit_line_needs needs = kwit_line_needs_of(&calibration->learner.vehicle);
    int32_t length = kwit_relay_stations(track);
    new_line->seconds = 0.0f;
    float clearance = clearance_for(&calibration->learner, track);
    bool other_margin = fabsf(clearance - new_line->job.clearance) > OTHER_CLEARANCE * track->width;
    if (length == 0 || !(other_margin || needs_another_line(&new_line->laid_for, &needs))) {
        return;
    }
    new_line->job.clearance = clearance;
    new_line->laid_for = needs;
    new_line->steps = 0;
    if (strip->closed) {
        int32_t behind = kwit_strip_cursor(strip, distance).index - length - 1;
        new_line->job.first = (behind + strip->count) % strip->count;
        new_line->stretches = strip->count / stride_of(track) + 1;
    } else {
        new_line->job.first = strip->count - length;
        new_line->stretches = (new_line->job.first + stride_of(track) - 1) / stride_of(track) + 1;
    }
}

static bool is_clear(const kwit_line *line, int32_t first, float distance) {
    const kwit_strip *strip = &line->track->ribbons[0].route;
    float length = (float)kwit_relay_stations(line->track) * strip->spacing;
    /* On a short lap there must be somewhere left to be. */
    float lead = kwit_minf(CLEAR_SECONDS * line->vehicle.top_speed, 0.2f * strip->length);
    float into = distance + lead - (float)first * strip->spacing;
    if (strip->closed) {
        into -= strip->length * floorf(into / strip->length);
    }
    return into < 0.0f || into > lead + length;
}

static void describe_job(kwit_calibration *calibration, const kwit_track *track) {
    kwit_relay_job *job = &calibration->new_line.job;
    const kwit_strip *strip = &track->ribbons[0].route;
    const float *limits = kwit_calibration_row(calibration, track, 0, KWIT_LANE_RACING);
    int32_t last = job->first + kwit_relay_stations(track);
    memcpy(&job->vehicle, &calibration->learner.vehicle, sizeof job->vehicle);
    for (int32_t i = 0; i < job->vehicle.turn_radius.count; i++) {
        job->vehicle.turn_radius.value[i] *= WARY_RADIUS;
    }
    job->first_speed = kwit_minf(limits[job->first], job->vehicle.top_speed);
    job->last_limit = limits[last > strip->count ? last - strip->count : last];
}

static void take_stretch(kwit_calibration *calibration, const kwit_line *line, const kwit_relay *relay) {
    kwit_new_line *new_line = &calibration->new_line;
    const kwit_strip *strip = &line->track->ribbons[0].route;
    kwit_lane_point *points = kwit_calibration_points(calibration, line->track);
    if (!new_line->own) {
        memcpy(points, line->routes[0].lanes[KWIT_LANE_RACING], ((size_t)strip->count + 1) * sizeof *points);
        new_line->own = true;
    }
    kwit_relay_write(relay, points);
    int32_t length = kwit_relay_stations(line->track);
    kwit_sweep sweep = {.lane = KWIT_LANE_RACING,
                        .station = (new_line->job.first + length - 1) % strip->count,
                        .left = length};
    kwit_calibration_sweep_through(calibration, line, sweep);
}

static void move_back(kwit_new_line *new_line, const kwit_track *track) {
    const kwit_strip *strip = &track->ribbons[0].route;
    int32_t first = new_line->job.first - stride_of(track);
    new_line->job.first = strip->closed ? (first + strip->count) % strip->count : kwit_maxi(first, 0);
    new_line->stretches--;
}

bool kwit_new_line_work(kwit_calibration *calibration, const kwit_line *line, kwit_relay *relay,
                        float distance) {
    kwit_new_line *new_line = &calibration->new_line;
    if (new_line->stretches == 0) {
        begin_if_needed(calibration, line->track, distance);
        return false;
    }
    if (new_line->steps == 0) {
        if (!is_clear(line, new_line->job.first, distance)) {
            return false;
        }
        describe_job(calibration, line->track);
    }
    new_line->steps += STEPS_A_TICK;
    const kwit_lane_point *points = kwit_calibration_lane(calibration, line, 0, KWIT_LANE_RACING);
    kwit_relay_outcome outcome = kwit_relay_work(relay, &new_line->job, points, new_line->steps);
    if (outcome == KWIT_RELAY_WORKING) {
        return true;
    }
    if (outcome == KWIT_RELAY_BETTER) {
        take_stretch(calibration, line, relay);
    }
    new_line->steps = 0;
    move_back(new_line, line->track);
    return true;
}
