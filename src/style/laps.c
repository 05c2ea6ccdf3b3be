/* Which laps are clean, and what they have in common. */
#include "base/loader.h"
#include "style/learner.h"

static const char *const REASONS[] = {
    [KWIT_LAP_CLEAN] = "clean",
    [KWIT_LAP_PARTIAL] = "not a whole lap",
    [KWIT_LAP_OFF_ROAD] = "left the road",
    [KWIT_LAP_HOLE] = "samples are missing",
    [KWIT_LAP_BACKWARDS] = "spun or went backwards",
    [KWIT_LAP_STOPPED] = "stopped",
    [KWIT_LAP_STANDING_START] = "not at speed over the line",
    [KWIT_LAP_INCIDENT] = "far slower than usual at one place",
    [KWIT_LAP_SLOW] = "over 107% of the usual time",
    [KWIT_LAP_DISTURBED] = "boosted, hit or on a branch for most of the way",
};

/* Of the lap's mean speed, of its speed at the other end, of the usual speed at a place, of the usual time.
 */
static const float STOPPED = 0.1f;
static const float STANDING_START = 0.75f;
static const float INCIDENT = 0.65f;
static const float SLOW = 1.07f;
/* The share of disturbed marks up to which lap times still count as the driver's own. */
static const float HARDLY_DISTURBED = 0.02f;
/* s each way over which a speed is taken from positions. */
static const float SPEED_WINDOW = 0.3f;
/* The share of a stage in which a driver may still be moving off. */
static const float MOVING_OFF = 0.03f;

static float speed_from_positions(const kwit_learner *learner, const kwit_mark *marks, int32_t index) {
    const int32_t most = 64; /* marks each way */
    int32_t first = kwit_maxi(index - 1, 0);
    int32_t last = kwit_mini(index + 1, learner->intervals);
    while (first > kwit_maxi(index - most, 0) && marks[index].time - marks[first - 1].time < SPEED_WINDOW) {
        first--;
    }
    while (last < kwit_mini(index + most, learner->intervals) &&
           marks[last + 1].time - marks[index].time < SPEED_WINDOW) {
        last++;
    }
    float way = v3_length(v3_sub(marks[index].position, marks[first].position)) +
                v3_length(v3_sub(marks[last].position, marks[index].position));
    return way / kwit_maxf(marks[last].time - marks[first].time, 1e-6f);
}

float kwit_mark_speed(const kwit_learner *learner, const kwit_mark *marks, int32_t index) {
    return marks[index].speed >= 0.0f ? marks[index].speed : speed_from_positions(learner, marks, index);
}

static void condemn(const kwit_learner *learner, kwit_lap *lap, kwit_lap_verdict verdict, int32_t mark) {
    if (lap->verdict == KWIT_LAP_CLEAN) {
        lap->verdict = verdict;
        lap->distance = (float)mark * learner->spacing;
    }
}

static int32_t first_judged_mark(const kwit_learner *learner) {
    return learner->track->ribbons[0].strip.closed ? 0 : (int32_t)(MOVING_OFF * (float)learner->intervals);
}

static void judge_alone(const kwit_learner *learner, kwit_lap *lap) {
    const kwit_mark *marks = kwit_lap_marks(learner, lap);
    int32_t n = learner->intervals;
    int32_t first = first_judged_mark(learner);
    float mean = learner->spacing * (float)n / lap->time;
    int32_t own = 0;
    if (first == 0 && marks[0].own && marks[n].own &&
        kwit_mark_speed(learner, marks, 0) < STANDING_START * kwit_mark_speed(learner, marks, n)) {
        condemn(learner, lap, KWIT_LAP_STANDING_START, 0);
    }
    for (int32_t i = first; i < n - first; i++) {
        own += marks[i].own;
        if (marks[i].own && speed_from_positions(learner, marks, i) < STOPPED * mean) {
            condemn(learner, lap, KWIT_LAP_STOPPED, i);
        }
    }
    if (2 * own < n || !(lap->time > 0.0f)) {
        condemn(learner, lap, KWIT_LAP_DISTURBED, 0);
    }
}

/* The lower median, so that the better of two laps sets the standard. */
static float usual_time(const kwit_learner *learner) {
    float median = HUGE_VALF;
    for (int32_t i = 0; i < learner->lap_count; i++) {
        const kwit_lap *lap = kwit_learner_lap(learner, i);
        int32_t balance = 0;
        for (int32_t k = 0; lap->verdict == KWIT_LAP_CLEAN && k < learner->lap_count; k++) {
            const kwit_lap *other = kwit_learner_lap(learner, k);
            balance += other->verdict != KWIT_LAP_CLEAN ? 0 : other->time <= lap->time ? 1 : -1;
        }
        median = lap->verdict == KWIT_LAP_CLEAN && balance >= 0 ? kwit_minf(median, lap->time) : median;
    }
    return median;
}

/* The mean speeds of the laps that took no longer than `time`. */
static void find_usual_speeds(kwit_learner *learner, float time) {
    for (int32_t mark = 0; mark <= learner->intervals; mark++) {
        float sum = 0.0f;
        float count = 0.0f;
        for (int32_t i = 0; i < learner->lap_count; i++) {
            const kwit_lap *lap = kwit_learner_lap(learner, i);
            if (lap->verdict == KWIT_LAP_CLEAN && lap->time <= time &&
                kwit_lap_marks(learner, lap)[mark].own) {
                sum += kwit_mark_speed(learner, kwit_lap_marks(learner, lap), mark);
                count += 1.0f;
            }
        }
        learner->usual[mark] = sum / kwit_maxf(count, 1.0f);
    }
}

/* An incident lasts for a road's width at least; anything shorter is noise. */
static void judge_beside_others(const kwit_learner *learner, kwit_lap *lap, float time) {
    const kwit_mark *marks = kwit_lap_marks(learner, lap);
    float slow_for = 0.0f;
    for (int32_t i = first_judged_mark(learner); i <= learner->intervals; i++) {
        bool slow = marks[i].own && kwit_mark_speed(learner, marks, i) < INCIDENT * learner->usual[i];
        slow_for = slow ? slow_for + learner->spacing : 0.0f;
        if (slow_for > learner->track->width) {
            condemn(learner, lap, KWIT_LAP_INCIDENT, i);
        }
    }
    if (lap->time > SLOW * time) {
        condemn(learner, lap, KWIT_LAP_SLOW, 0);
    }
}

int32_t kwit_learner_judge(kwit_learner *learner) {
    for (int32_t i = 0; !learner->judged && i < learner->lap_count; i++) {
        kwit_lap *lap = kwit_learner_lap(learner, i);
        lap->verdict = i == learner->lap_count - 1 ? kwit_learner_settle(learner, lap) : lap->seen;
        if (lap->verdict == KWIT_LAP_CLEAN) {
            judge_alone(learner, lap);
        }
    }
    float time = learner->judged ? 0.0f : usual_time(learner);
    if (!learner->judged) {
        find_usual_speeds(learner, time);
    }
    int32_t clean = 0;
    for (int32_t i = 0; i < learner->lap_count; i++) {
        kwit_lap *lap = kwit_learner_lap(learner, i);
        if (!learner->judged && lap->verdict == KWIT_LAP_CLEAN) {
            judge_beside_others(learner, lap, time);
        }
        clean += lap->verdict == KWIT_LAP_CLEAN;
    }
    learner->judged = true;
    return clean;
}

kwit_status kwit_learner_need_laps(kwit_learner *learner, kwit_error *error) {
    if (!learner) {
        return kwit_error_set(error, KWIT_BAD_ARGUMENT, "the learner is NULL; make one first");
    }
    if (kwit_learner_judge(learner) > 0) {
        return KWIT_OK;
    }
    if (2 * learner->on_road < learner->observed) {
        return kwit_error_set(
            error, KWIT_NOT_FOUND,
            "only %d%% of the positions are on the road, so these laps are of another track; "
            "give the track that they were driven on, in the same axes and units",
            (int)(100 * learner->on_road / learner->observed));
    }
    if (learner->net_progress < -0.5 * learner->track->ribbons[0].strip.length) {
        return kwit_error_set(error, KWIT_NOT_FOUND,
                              "these laps run the other way round the track; learn on the reversed track");
    }
    return kwit_error_set(
        error, KWIT_NOT_FOUND,
        "there is no clean lap; drive a whole lap from line to line, at speed and on the road");
}

int32_t kwit_learner_lap_count(const kwit_learner *learner) {
    return learner ? learner->lap_count : 0;
}

kwit_status kwit_learner_get_lap(kwit_learner *learner, int32_t index, kwit_lap_info *info) {
    if (!learner || index < 0 || index >= learner->lap_count) {
        return KWIT_BAD_ARGUMENT;
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_learner_judge(learner);
    const kwit_lap *lap = kwit_learner_lap(learner, index);
    bool placed = lap->verdict != KWIT_LAP_CLEAN && lap->verdict != KWIT_LAP_PARTIAL;
    kwit_lap_info full = {sizeof full,
                          lap->number,
                          lap->start,
                          lap->time,
                          placed ? (float)(lap->distance * learner->track->space.units_per_metre) : 0.0f,
                          lap->verdict,
                          REASONS[lap->verdict]};
    kwit_float_mode_leave(mode);
    return kwit_sized_write(info, &full, sizeof full) ? KWIT_OK : KWIT_BAD_ARGUMENT;
}

/* Welford's running mean and sum of squares; the spreads hold the sums until the end. */
static void add_lap(const kwit_learner *learner, const kwit_mark *marks, kwit_usual *usual) {
    const kwit_strip *strip = &learner->track->ribbons[0].strip;
    for (int32_t i = 0; i <= strip->count; i++, usual++) {
        float x = (float)i * strip->spacing / learner->spacing;
        int32_t mark = kwit_mini((int32_t)x, learner->intervals - 1);
        float t = x - (float)mark;
        if (marks[mark].own && marks[mark + 1].own) {
            float speed = kwit_lerpf(kwit_mark_speed(learner, marks, mark),
                                     kwit_mark_speed(learner, marks, mark + 1), t) -
                          usual->speed;
            float offset = kwit_lerpf(marks[mark].offset, marks[mark + 1].offset, t) - usual->offset;
            usual->weight += 1.0f;
            usual->speed += speed / usual->weight;
            usual->offset += offset / usual->weight;
            usual->speed_spread += speed * speed * (1.0f - 1.0f / usual->weight);
            usual->offset_spread += offset * offset * (1.0f - 1.0f / usual->weight);
        }
    }
}

float kwit_learner_usual(const kwit_learner *learner, kwit_usual *usual) {
    int32_t stations = learner->track->ribbons[0].strip.count + 1;
    float time = 0.0f;
    float laps = 0.0f;
    for (int32_t i = 0; i < learner->lap_count; i++) {
        const kwit_lap *lap = kwit_learner_lap(learner, i);
        if (lap->verdict == KWIT_LAP_CLEAN) {
            add_lap(learner, kwit_lap_marks(learner, lap), usual);
            time += lap->time;
            laps += 1.0f;
        }
    }
    float own = 0.0f;
    for (kwit_usual *at = usual; at < usual + stations; at++) {
        float freedom = kwit_maxf(at->weight - 1.0f, 1.0f);
        at->speed_spread = sqrtf(at->speed_spread / freedom);
        at->offset_spread = sqrtf(at->offset_spread / freedom);
        at->weight = at->speed > 0.0f ? at->weight / laps : 0.0f;
        own += at->weight / (float)stations;
    }
    return own > 1.0f - HARDLY_DISTURBED ? time / laps : 0.0f;
}

void kwit_lap_info_init(kwit_lap_info *info, uint32_t size) {
    kwit_sized_init(info, size, &(kwit_lap_info){0}, sizeof *info);
}
