/* Least squares on the relative error in speed, one share at a time. Usage cannot be read off a log directly:
 * a turn taken flat out says nothing of its cornering, and a second difference of GPS positions is mostly
 * noise. So the profile is driven with trial shares and compared with the laps. A turn hardly affects the
 * speeds beyond its neighbours, so every third one is tried at once and the cost stays linear in the track's
 * length. */
#include "style/tune.h"

#include "vehicle/limits.h"

enum {
    SWEEPS = 14,
    COLOURS = 3,
    PACE_ROUNDS = 4,
};

/* `trial` is the factor by which a share is moved each way; `pull` is the weight, in seconds of driving,
 * that holds it to its first guess where the laps say little. */
static const struct {
    size_t offset;
    float trial, pull;
} SHARES[] = {
    {offsetof(kwit_habit, cornering), 1.03f, 0.004f},
    {offsetof(kwit_habit, throttle), 1.05f, 0.002f},
    {offsetof(kwit_habit, braking), 1.06f, 0.001f},
    {offsetof(kwit_habit, top_speed), 1.01f, 0.02f},
};

/* The most that the logarithm of a share moves in one step, in trials. */
static const float LONGEST_STEP = 5.0f;

static const float HARDLY_FASTER = 1.03f;

typedef struct group {
    float gradient, curvature;
    kwit_habit first;
} group;

typedef struct tuner {
    kwit_tuning *tuning;
    kwit_tie tie;
    group *groups;
    float *speeds[2]; /* by station, with the tried shares lower and higher */
    float *base;      /* and with them as they are */
} tuner;

static float *share_of(kwit_habit *habit, size_t row) {
    return (float *)(void *)((char *)habit + SHARES[row].offset);
}

static void drive(kwit_tuning *tuning, float *speeds) {
    const kwit_strip *strip = tuning->run.strip;
    kwit_style_habits(tuning->style, tuning->segments, tuning->count, strip, tuning->road_width,
                      tuning->habits);
    tuning->run.habits = tuning->habits;
    kwit_profile(&tuning->run, tuning->points);
    for (int32_t i = 0; speeds && i <= strip->count; i++) {
        speeds[i] = tuning->points[i].speed;
    }
}

static int32_t group_of(const tuner *t, int32_t segment) {
    return t->tie == KWIT_TIE_ALL    ? 0
           : t->tie == KWIT_TIE_TYPE ? (int32_t)t->tuning->segments[segment].type
                                     : segment;
}

/* Which trial a segment takes part in. Tied segments must move together. */
static int32_t colour_of(const tuner *t, int32_t segment) {
    return t->tie == KWIT_TIE_NONE ? segment % COLOURS : group_of(t, segment);
}

static void try_share(tuner *t, size_t row, int32_t colour, float factor, float *speeds) {
    kwit_tuning *tuning = t->tuning;
    for (int32_t pass = 0; pass < 2; pass++) {
        for (int32_t i = 0; i < tuning->count; i++) {
            float *share = share_of(&tuning->segments[i].manner.habit, row);
            if (colour_of(t, i) == colour) {
                *share = pass ? *share / factor : *share * factor;
            }
        }
        if (pass == 0) {
            drive(tuning, speeds);
        }
    }
}

/* Adds a leg's errors to the group that was tried. `span` is the logarithm of the trial, both ways. */
static void weigh(const tuner *t, kwit_leg leg, float span, group *into) {
    const kwit_tuning *tuning = t->tuning;
    for (int32_t k = leg.first; k < leg.end; k++) {
        int32_t i = k % tuning->run.strip->count;
        const kwit_usual *usual = &tuning->usual[i];
        if (usual->weight > 0.0f && !usual->boosted) {
            float seconds = usual->weight * tuning->points[i].step / usual->speed;
            float slope = (t->speeds[1][i] - t->speeds[0][i]) / (usual->speed * span);
            into->gradient += seconds * slope * (t->base[i] / usual->speed - 1.0f);
            into->curvature += seconds * slope * slope;
        }
    }
}

static void improve(tuner *t, size_t row, int32_t colour) {
    kwit_tuning *tuning = t->tuning;
    const kwit_strip *strip = tuning->run.strip;
    float trial = kwit_logf(SHARES[row].trial);
    drive(tuning, t->base);
    try_share(t, row, colour, 1.0f / SHARES[row].trial, t->speeds[0]);
    try_share(t, row, colour, SHARES[row].trial, t->speeds[1]);
    for (int32_t i = 0; i < tuning->count; i++) {
        t->groups[group_of(t, i)].gradient = t->groups[group_of(t, i)].curvature = 0.0f;
    }
    for (int32_t k = 0; k < kwit_leg_count(strip, tuning->count); k++) {
        kwit_leg leg = kwit_leg_at(strip, tuning->segments, tuning->count, k);
        int32_t tried = colour_of(t, leg.to) == colour ? leg.to : leg.from;
        if (t->tie != KWIT_TIE_NONE || colour_of(t, tried) == colour) {
            weigh(t, leg, 2.0f * trial, &t->groups[t->tie == KWIT_TIE_NONE ? tried : colour]);
        }
    }
    for (int32_t i = 0; i < tuning->count; i++) {
        group *own = &t->groups[group_of(t, i)];
        float *share = share_of(&tuning->segments[i].manner.habit, row);
        if (colour_of(t, i) == colour) {
            float strayed = kwit_logf(*share / *share_of(&own->first, row));
            float step = -(own->gradient + SHARES[row].pull * strayed) / (own->curvature + SHARES[row].pull);
            step = kwit_clampf(step, -LONGEST_STEP * trial, LONGEST_STEP * trial);
            *share = kwit_clampf(*share * kwit_expf(step), KWIT_LEAST_USE, 1.0f);
        }
    }
}

bool kwit_tune(kwit_tuning *tuning, kwit_tie tie, kwit_arena *scratch) {
    size_t stations = (size_t)tuning->run.strip->count + 1;
    float *speeds = kwit_arena_take(scratch, 3 * stations, sizeof *speeds);
    group *groups = kwit_arena_take(scratch, (size_t)tuning->count + KWIT_TURN_TYPE_COUNT, sizeof *groups);
    if (!speeds || !groups) {
        return false;
    }
    tuner t = {tuning, tie, groups, {speeds, speeds + stations}, speeds + 2 * stations};
    bool used[KWIT_TURN_TYPE_COUNT] = {false};
    for (int32_t i = 0; i < tuning->count; i++) {
        groups[group_of(&t, i)].first = tuning->segments[i].manner.habit;
        used[colour_of(&t, i)] = true;
    }
    for (int32_t sweep = 0; sweep < SWEEPS; sweep++) {
        for (size_t row = 0; row < KWIT_COUNT(SHARES); row++) {
            for (int32_t colour = 0; colour < KWIT_TURN_TYPE_COUNT; colour++) {
                if (used[colour]) {
                    improve(&t, row, colour);
                }
            }
        }
    }
    return true;
}

bool kwit_tune_is_flat_out(kwit_tuning *tuning, kwit_turn_type type, float *scratch) {
    tuner t = {.tuning = tuning, .tie = KWIT_TIE_TYPE};
    try_share(&t, 0, (int32_t)type, 1.0f / KWIT_LEAST_USE, scratch);
    drive(tuning, NULL);
    for (int32_t i = 0; i < tuning->run.strip->count; i++) {
        const kwit_usual *usual = &tuning->usual[i];
        if (usual->weight > 0.0f && !usual->boosted &&
            scratch[i] > HARDLY_FASTER * kwit_maxf(tuning->points[i].speed, usual->speed)) {
            return false;
        }
    }
    return true;
}

bool kwit_tune_holds_back(kwit_tuning *tuning, float *scratch) {
    const float noticeable = 1.02f;
    const kwit_strip *strip = tuning->run.strip;
    drive(tuning, scratch);
    for (int32_t i = 0; i <= strip->count; i++) {
        tuning->habits[i].top_speed = KWIT_UNLIMITED;
    }
    kwit_profile(&tuning->run, tuning->points);
    for (int32_t i = 0; i < strip->count; i++) {
        if (tuning->points[i].speed > noticeable * kwit_maxf(scratch[i], tuning->usual[i].speed)) {
            return true;
        }
    }
    return false;
}

void kwit_tune_lap_time(kwit_tuning *tuning, float lap_time) {
    for (int32_t round = 0; round < PACE_ROUNDS && lap_time > 0.0f; round++) {
        drive(tuning, NULL);
        float pace = kwit_clampf(tuning->points[tuning->run.strip->count].time / lap_time, 0.95f, 1.05f);
        for (int32_t i = 0; i < tuning->count; i++) {
            kwit_habit *habit = &tuning->segments[i].manner.habit;
            habit->cornering = kwit_clampf(habit->cornering * pace * pace, KWIT_LEAST_USE, 1.0f);
            habit->braking = kwit_clampf(habit->braking * pace * pace, KWIT_LEAST_USE, 1.0f);
            habit->throttle = kwit_clampf(habit->throttle * pace * pace, KWIT_LEAST_USE, 1.0f);
            habit->top_speed =
                habit->top_speed < 1.0f ? kwit_clampf(habit->top_speed * pace, KWIT_LEAST_USE, 1.0f) : 1.0f;
        }
    }
}
