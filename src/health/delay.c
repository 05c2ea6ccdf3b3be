/* Whether the controls act later than was told.
 *
 * A racer's steering measures the delay of the nose, but a bike that must lean, or tyres at their limit,
 * start so gently that a part of their lag is measured as a delay. The pedals have no such trouble. So a
 * short delay is named only if the acceleration is late too. */
#include "health/report.h"
#include "health/sample.h"

#define LEAST_TRUST 0.6f
#define MEMORY 60.0f       /* s */
#define NEEDED 10.0f       /* s of evidence before a verdict */
#define LONG_DELAY 0.06f   /* s more than was told; three frames of a game's own pipeline are less */
#define HIDDEN_IN_LAG 0.3f /* share of the lag that may pass for a delay, as a boat's engine is slow too */
#define UNSUPPORTED 1.5f   /* times the lag that may, if the pedals are prompt */
#define MOST_HIDDEN 0.12f  /* s */

/* Correlates each change of acceleration with the change of the pedals in the same sample, and with that of
 * two samples before. The earlier one wins when the delay is more than one sample. */
static void watch_pedals(kwit_response_evidence *response, const kwit_health_sample *sample) {
    float acceleration = (sample->told_speed - v3_length(sample->last->velocity)) / sample->seconds;
    float change = sample->pedal - response->pedal;
    float effect = acceleration - response->acceleration;
    bool clean = !(sample->conditions & (KWIT_HELPLESS | KWIT_TOUCHING)) && sample->body->speed > 0.0f;
    if (clean && response->was_clean && effect != 0.0f) {
        float kept = 1.0f - kwit_minf(sample->seconds / MEMORY, 1.0f);
        response->lateness = kept * response->lateness + effect * (response->changes[1] - change);
    }
    response->was_clean = clean;
    response->pedal = sample->pedal;
    response->acceleration = acceleration;
    response->changes[1] = response->changes[0];
    response->changes[0] = change;
}

void kwit_watch_response(kwit_response_evidence *response, const kwit_health_sample *sample) {
    watch_pedals(response, sample);
    const kwit_demand *demand = &sample->demand;
    if (demand->trust < LEAST_TRUST) {
        return;
    }
    float weight = demand->trust * sample->seconds;
    response->seconds = kwit_minf(response->seconds, MEMORY) + weight;
    /* Twice a plain mean's share, so that the poor first measurements are soon outweighed. */
    float share = kwit_minf(2.0f * weight / response->seconds, 1.0f);
    response->delay = kwit_lerpf(response->delay, demand->delay, share);
    response->lag = kwit_lerpf(response->lag, demand->lag, share);
}

void kwit_check_delay(const kwit_checkup *racer, kwit_health_report *report) {
    const kwit_response_evidence *response = &racer->monitor->response;
    const kwit_vehicle *told = racer->told;
    bool pedals_agree = response->lateness > 0.0f && told->input_delay < LONG_DELAY;
    float allowed = LONG_DELAY + kwit_minf(UNSUPPORTED * response->lag, MOST_HIDDEN);
    if (pedals_agree) {
        allowed = kwit_clampf(HIDDEN_IN_LAG * response->lag, LONG_DELAY, allowed);
    }
    if (response->seconds >= NEEDED && response->delay > told->input_delay + allowed) {
        kwit_report_add(report, KWIT_FAULT_DELAY, response->delay, told->input_delay,
                        "The vehicle starts to answer the stick about %.0f ms late, and then lags by %.0f "
                        "ms. It was told a delay of %.0f ms and a lag of %.0f ms.",
                        1e3 * response->delay, 1e3 * response->lag, 1e3 * told->input_delay,
                        1e3 * told->steering_lag);
    }
}
