/* The corners that lose most time against the line, at the pace that the racer means to drive. A corner runs
 * from its braking point until a little after its exit. Passes with traffic, items or obstacles do not count.
 */
#include "health/report.h"
#include "health/sample.h"
#include "health/surroundings.h"
#include "vehicle/limits.h"

#define EXIT_SECONDS 1.0f  /* at the corner's speed; a slow exit is still paid for on the straight */
#define LEAST_PACE 0.3f    /* below which it is not racing */
#define LINE_JUMP 5.0f     /* times a step's time; the line's times have changed, as they do with the grip */
#define START_SECONDS 5.0f /* in which a racer is still getting up to speed */
#define WORTH_NAMING 0.3f  /* s lost, when something else is wrong too */
#define SLOW_SECONDS 0.7f  /* lost on each of two passes, which is a fault by itself */
#define SLOW_SHARE 0.25f   /* of the line's time there, likewise */
#define USUAL_BLEND 0.15f  /* of each pass goes into the usual loss, which so covers about a lap */

enum {
    NAMED_CORNERS = 3
};

static float end_of(const kwit_corner *corner) {
    return corner->exit + EXIT_SECONDS * corner->speed;
}

/* From 1; 0 on a straight. */
static int32_t corner_at(const kwit_health_sample *sample, int32_t present) {
    const kwit_route_line *route = &sample->line->routes[0];
    const kwit_strip *main = kwit_main_strip(sample->world);
    float distance = sample->body->place.distance;
    int32_t next = route->next_corner[sample->station_index];
    if (next >= 0) {
        const kwit_corner *corner = &route->corners[next];
        float length = kwit_strip_wrap(main, corner->exit - corner->brake);
        if (kwit_strip_wrap(main, corner->exit - distance) <= length) {
            return next + 1;
        }
    }
    if (present == 0) {
        return 0;
    }
    bool leaving = kwit_strip_gap(main, distance - end_of(&route->corners[present - 1])) < 0.0f;
    return leaving ? present : 0;
}

/* Seconds that the line takes from the braking point to the corner's end. */
static float line_seconds(const kwit_line *line, const kwit_corner *corner) {
    const kwit_strip *main = &line->track->ribbons[0].strip;
    const kwit_lane_point *lane = line->routes[0].lanes[KWIT_LANE_RACING];
    float seconds = lane[kwit_strip_cursor(main, end_of(corner)).index].time -
                    lane[kwit_strip_cursor(main, corner->brake).index].time;
    return seconds < 0.0f ? seconds + lane[main->count].time : seconds;
}

static void keep_loss(kwit_corner_evidence *corners) {
    kwit_corner_loss *least = &corners->worst[0];
    for (kwit_corner_loss *loss = corners->worst; loss < corners->worst + KWIT_KEPT_CORNERS; loss++) {
        if (loss->corner == corners->corner) {
            loss->before = loss->last;
            loss->last = corners->lost;
            return;
        }
        if (loss->last < least->last) {
            least = loss;
        }
    }
    if (corners->lost > least->last) {
        *least = (kwit_corner_loss){corners->corner, corners->lost, 0.0f};
    }
}

static void end_pass(kwit_corner_evidence *corners, const kwit_health_sample *sample) {
    const kwit_strip *main = kwit_main_strip(sample->world);
    const kwit_corner *corner = &sample->line->routes[0].corners[corners->corner - 1];
    float length = kwit_strip_wrap(main, end_of(corner) - corner->brake);
    bool went_through = kwit_strip_gap(main, sample->body->place.distance - corner->apex) > 0.0f;
    if (went_through && !corners->spoilt && !kwit_is_near_obstacle(sample->world, corner->apex, length)) {
        float share = corners->lost / kwit_maxf(line_seconds(sample->line, corner), SLOW_SECONDS);
        float usual = kwit_lerpf(corners->usual_loss, kwit_clampf(share, 0.0f, 1.0f), USUAL_BLEND);
        corners->usual_loss = corners->usual_loss > 0.0f ? usual : kwit_clampf(share, 1e-3f, 1.0f);
        keep_loss(corners);
    }
}

void kwit_watch_corners(kwit_corner_evidence *corners, const kwit_health_sample *sample) {
    const kwit_body *body = sample->body;
    if (!sample->on_line || sample->last->line_time < 0.0f) {
        corners->spoilt = true;
        return;
    }
    int32_t corner = corner_at(sample, corners->corner);
    if (corner != corners->corner) {
        if (corners->corner > 0) {
            end_pass(corners, sample);
        }
        corners->corner = corner;
        corners->lost = 0.0f;
        corners->spoilt = body->laps.time < START_SECONDS;
        corners->warped = false;
    }
    /* The wait after a warp is part of what the corner cost. */
    bool hit = (sample->conditions & KWIT_STUNNED) && !corners->warped;
    float pace = kwit_minf(sample->demand.pace, 1.0f);
    bool relaid = fabsf(sample->line_seconds) > LINE_JUMP * sample->seconds;
    if (sample->crowded || hit || relaid || pace < LEAST_PACE || body->pose.speed_factor < 1.0f) {
        corners->spoilt = true;
    } else {
        corners->lost += sample->seconds - sample->line_seconds / pace;
    }
}

static bool is_slow(const kwit_checkup *racer, const kwit_corner_loss *loss) {
    const kwit_line *line = racer->line;
    /* A stage has only one pass. */
    float steady = line->track->ribbons[0].strip.closed ? kwit_minf(loss->last, loss->before) : loss->last;
    float expected = line_seconds(line, &line->routes[0].corners[loss->corner - 1]);
    /* The line is only a rough guide to a vehicle that slides, or to one that has been learnt since. */
    bool is_rough = racer->learnt || kwit_has_slip_lag(racer->told);
    float usual = is_rough ? racer->monitor->corners.usual_loss * expected : 0.0f;
    return steady - usual > kwit_maxf(SLOW_SECONDS, SLOW_SHARE * (expected + usual));
}

static void report_corner(const kwit_line *line, const kwit_corner_loss *loss, kwit_health_report *report) {
    const kwit_corner *corner = &line->routes[0].corners[loss->corner - 1];
    const kwit_strip *main = &line->track->ribbons[0].strip;
    float expected = line_seconds(line, corner), apex = kwit_strip_wrap(main, corner->apex);
    kwit_symptom *symptom = kwit_report_add(report, KWIT_FAULT_SLOW_CORNER, expected + loss->last, expected,
                                            "Corner %d, the %s-hander %.0f m into the lap, cost %.1f s more "
                                            "than the line's %.1f s on the last clear pass.",
                                            (int)loss->corner, corner->angle > 0.0f ? "left" : "right",
                                            (double)apex, (double)loss->last, (double)expected);
    symptom->has_place = true;
    symptom->place = (kwit_place){.distance = apex};
}

static void sort_by_loss(kwit_corner_loss *losses) {
    for (int32_t i = 1; i < KWIT_KEPT_CORNERS; i++) {
        kwit_corner_loss loss = losses[i];
        int32_t at = i;
        for (; at > 0 && losses[at - 1].last < loss.last; at--) {
            losses[at] = losses[at - 1];
        }
        losses[at] = loss;
    }
}

void kwit_check_corners(const kwit_checkup *racer, kwit_health_report *report) {
    if (racer->monitor->line != (uint32_t)racer->line->hash) {
        return;
    }
    kwit_corner_evidence corners = racer->monitor->corners;
    sort_by_loss(corners.worst);
    bool ailing = report->count > 0;
    int32_t named = 0;
    for (int32_t i = 0; i < KWIT_KEPT_CORNERS && named < NAMED_CORNERS; i++) {
        const kwit_corner_loss *loss = &corners.worst[i];
        if (loss->last > WORTH_NAMING && (ailing || is_slow(racer, loss))) {
            report_corner(racer->line, loss, report);
            named++;
        }
    }
}
