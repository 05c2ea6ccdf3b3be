/* Whether lengths, velocities and axes mean to the library what they mean to the game. */
#include "health/report.h"
#include "health/sample.h"

/* Ships are long and jets are fast, but only a vehicle that is measured in pixels or feet is both. A game
 * that means it has told a grip to match. */
#define HUGE_LENGTH 12.0f     /* m */
#define HUGE_SPEED 100.0f     /* m/s */
#define DELIBERATE_GRIP 60.0f /* m/s^2 */
/* Smaller and slower than a slot car. A model of a world has its gravity scaled down too. */
#define TINY_LENGTH 0.06f  /* m */
#define TINY_SPEED 1.2f    /* m/s */
#define MODEL_GRAVITY 1.0f /* m/s^2 */
#define WIDEST_ROAD 80.0f  /* widths of the vehicle */
#define FASTEST 300.0f     /* its lengths a second */
#define SLOWEST 0.1f       /* likewise */

#define STEEP 0.4f /* the mean sine of a road's slope; the steepest real street has 0.33 */

#define TRAVEL_MEMORY 10.0f   /* s */
#define TRAVEL_SECONDS 1.0f   /* of evidence before a verdict */
#define TRAVEL_LENGTHS 2.0f   /* likewise */
#define TRAVEL_MISMATCH 1.4f  /* ratio; a dt of 1/60 for 1/50 gives 1.2, and is harmless */
#define TRAVEL_AGREEMENT 0.9f /* the mean cosine between velocity and travel */

enum {
    SLOPE_SAMPLES = 64
};

void kwit_check_units(const kwit_checkup *racer, kwit_health_report *report) {
    const kwit_vehicle *told = racer->told;
    float road = racer->line->track->width;
    bool huge =
        told->length > HUGE_LENGTH && told->top_speed > HUGE_SPEED && told->grip.value[0] < DELIBERATE_GRIP;
    bool tiny = told->length < TINY_LENGTH && told->top_speed < TINY_SPEED && told->gravity > MODEL_GRAVITY;
    float pace = told->top_speed / told->length;
    if (huge || tiny || pace > FASTEST || pace < SLOWEST) {
        kwit_report_add(
            report, KWIT_FAULT_UNITS, told->length, told->top_speed,
            "The units look wrong: they make the vehicle %.4g m long, with a top speed of %.4g m/s.",
            (double)told->length, (double)told->top_speed);
    } else if (road < told->width || road > WIDEST_ROAD * told->width) {
        kwit_report_add(report, KWIT_FAULT_UNITS, told->width, road,
                        "The units look wrong: they make the vehicle %.4g m wide, and the road %.4g m.",
                        (double)told->width, (double)road);
    }
}

/* With the wrong axis up, a flat circuit stands on its edge. */
void kwit_check_axes(const kwit_checkup *racer, kwit_health_report *report) {
    const kwit_strip *main = &racer->line->track->ribbons[0].strip;
    float slope = 0.0f;
    for (int64_t i = 0; i < SLOPE_SAMPLES; i++) {
        const kwit_station *station = &main->stations[i * main->count / SLOPE_SAMPLES];
        if (!(station->flags & KWIT_STATION_HOLDS)) {
            slope += fabsf(station->forward.z) / SLOPE_SAMPLES;
        }
    }
    if (slope > STEEP) {
        float degrees = kwit_atan2f(slope, sqrtf(kwit_maxf(1.0f - slope * slope, 0.0f))) / KWIT_DEGREE;
        kwit_report_add(
            report, KWIT_FAULT_AXES, degrees, 0.0f,
            "The wrong axis seems to be up: the road climbs and falls at %.0f degrees on average.",
            (double)degrees);
    }
}

void kwit_watch_travel(kwit_travel_evidence *travel, const kwit_health_sample *sample) {
    /* A wall may hold a body that still has a velocity, and a stunned one may be carried. */
    if (sample->conditions & (KWIT_TOUCHING | KWIT_STUNNED)) {
        return;
    }
    kwit_v3 velocities = v3_add(sample->last->velocity, sample->body->pose.velocity);
    float length = v3_length(velocities);
    if (length == 0.0f && sample->metres == 0.0f) {
        return;
    }
    float kept = kwit_fading(travel->seconds, TRAVEL_MEMORY);
    travel->seconds = kept * travel->seconds + sample->seconds;
    travel->moved = kept * travel->moved + sample->metres;
    travel->claimed = kept * travel->claimed + 0.5f * length * sample->seconds;
    travel->agreed = kept * travel->agreed + v3_dot(sample->step, velocities) / kwit_maxf(length, 1e-12f);
}

void kwit_check_velocity(const kwit_checkup *racer, kwit_health_report *report) {
    const kwit_travel_evidence *travel = &racer->monitor->travel;
    float most = kwit_maxf(travel->moved, travel->claimed);
    if (travel->seconds < TRAVEL_SECONDS || most < TRAVEL_LENGTHS * racer->body->length) {
        return;
    }
    float moved = travel->moved / travel->seconds, claimed = travel->claimed / travel->seconds;
    if (most > TRAVEL_MISMATCH * kwit_minf(travel->moved, travel->claimed)) {
        kwit_report_add(report, KWIT_FAULT_VELOCITY, moved, claimed,
                        "The velocity does not match the position: it says %.4g m/s, while the position "
                        "moves at %.4g m/s.",
                        (double)claimed, (double)moved);
    } else if (travel->agreed < TRAVEL_AGREEMENT * travel->moved) {
        float cosine = travel->agreed / travel->moved;
        float degrees = kwit_atan2f(sqrtf(kwit_maxf(1.0f - cosine * cosine, 0.0f)), cosine) / KWIT_DEGREE;
        kwit_report_add(report, KWIT_FAULT_VELOCITY, degrees, 0.0f,
                        "The velocity points about %.0f degrees away from the way that the position moves.",
                        (double)degrees);
    }
}
