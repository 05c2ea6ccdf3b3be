/* Places where the vehicle is stopped although the track says road, and no racer, hazard or gate is there.
 * A game need not tell of contact: a sudden jolt, or standing still under throttle, counts too. */
#include "health/report.h"
#include "health/sample.h"
#include "health/surroundings.h"

#define SAME_CONTACT 0.5f /* s within which contacts are one, and a landing is none */
#define EDGE_WIDTHS 0.6f  /* of the vehicle; its collider may be this much larger than it was told */
#define SPOT_LENGTHS 5.0f /* within which hits are at one place */
#define JOLT 3.0f         /* top speeds a second; a sphere kart's brakes and damping take 2.3 */
#define STILL 0.05f       /* lengths a second */
#define PUSHING 0.5f      /* of the throttle */
#define STALL_SECONDS 1.0f
#define UNDER_WAY 0.1f /* share of the top speed; one that never got there is held by something else */

enum {
    SPOT_HITS = 2,      /* at one place, before it is named */
    SCATTERED_HITS = 4, /* or anywhere, as when the whole road is narrower than it was told */
    FORGOTTEN_LAPS = 2, /* without a hit there */
};

static bool is_clear_of_edges(const kwit_world *world, const kwit_body *body, float dt) {
    const kwit_motion *motion = &body->motion;
    const kwit_strip *strip = &world->track->ribbons[body->place.ribbon].strip;
    float reach =
        0.5f * (body->width * fabsf(motion->nose_along) + body->length * fabsf(motion->nose_across));
    float bounced = fabsf(motion->across) * dt;
    bool at_an_end = motion->distance < body->length || motion->distance > strip->length - body->length;
    return body->off_road < -(reach + bounced + EDGE_WIDTHS * body->width) && (strip->closed || !at_an_end);
}

static bool is_remembered(const kwit_wall_spot *spot, const kwit_body *body) {
    return spot->hits > 0 && body->laps.done - spot->lap <= FORGOTTEN_LAPS;
}

/* The spot that the racer is at, or else the one that is least worth keeping, emptied. */
static kwit_wall_spot *spot_for(kwit_wall_evidence *walls, const kwit_world *world, const kwit_body *body) {
    const kwit_strip *strip = &world->track->ribbons[body->place.ribbon].strip;
    kwit_wall_spot *least = &walls->spots[0];
    bool any = false;
    for (kwit_wall_spot *spot = walls->spots; spot < walls->spots + KWIT_KEPT_WALLS; spot++) {
        if (!is_remembered(spot, body)) {
            spot->hits = 0;
        }
        float gap = fabsf(kwit_strip_gap(strip, spot->distance - body->place.distance));
        if (spot->hits > 0 && spot->ribbon == body->place.ribbon && gap < SPOT_LENGTHS * body->length) {
            return spot;
        }
        any = any || spot->hits > 0;
        if (spot->hits <= least->hits) {
            least = spot;
        }
    }
    if (!any) {
        walls->hits = 0;
    }
    *least = (kwit_wall_spot){body->place.distance, body->place.offset, (int16_t)body->place.ribbon, 0, 0};
    return least;
}

/* `dt` is the longest that the hit may lie in the past. */
static void count_hit(kwit_wall_evidence *walls, const kwit_world *world, int32_t slot, float dt) {
    const kwit_body *body = &world->bodies[slot];
    float parted = body->top_speed * dt;
    if (body->laps.finished || !is_clear_of_edges(world, body, dt) ||
        kwit_is_beside_racer(world, slot, parted) ||
        kwit_is_near_obstacle(world, body->lap_progress, 2.0f * body->length + parted)) {
        return;
    }
    kwit_wall_spot *spot = spot_for(walls, world, body);
    spot->hits = (int16_t)kwit_mini(spot->hits + 1, INT16_MAX);
    spot->lap = body->laps.done;
    walls->hits = (int16_t)kwit_mini(walls->hits + 1, INT16_MAX);
}

void kwit_watch_contact(kwit_wall_evidence *walls, const kwit_world *world, int32_t slot, float dt) {
    const kwit_body *body = &world->bodies[slot];
    bool excused = body->moved || (body->pose.condition & (KWIT_HELPLESS | KWIT_ON_RAILS));
    if (walls->quiet_seconds > SAME_CONTACT && !excused) {
        count_hit(walls, world, slot, dt);
    }
    walls->quiet_seconds = 0.0f;
    walls->tells_contact = true;
}

static bool is_jolted(const kwit_health_sample *sample) {
    kwit_v3 change = v3_sub(sample->body->pose.velocity, sample->last->velocity);
    bool slowed = v3_dot(change, sample->last->velocity) < 0.0f;
    return slowed && v3_dot(change, change) > kwit_squaref(JOLT * sample->body->top_speed * sample->seconds);
}

void kwit_watch_walls(kwit_wall_evidence *walls, const kwit_health_sample *sample) {
    float top = sample->body->top_speed;
    walls->quiet_seconds += sample->seconds;
    if (sample->conditions & KWIT_HELPLESS) {
        walls->quiet_seconds = walls->stalled_seconds = 0.0f;
        return;
    }
    if (!walls->tells_contact && walls->quiet_seconds > SAME_CONTACT && is_jolted(sample)) {
        count_hit(walls, sample->world, sample->slot, sample->seconds);
        walls->quiet_seconds = 0.0f;
    }
    walls->has_moved = walls->has_moved || sample->speed > UNDER_WAY * top;
    bool stalled =
        walls->has_moved && sample->speed < STILL * sample->body->length && sample->demand.throttle > PUSHING;
    walls->stalled_seconds = stalled ? walls->stalled_seconds + sample->seconds : 0.0f;
    if (walls->stalled_seconds > STALL_SECONDS) {
        count_hit(walls, sample->world, sample->slot, sample->seconds);
        walls->stalled_seconds = 0.0f;
    }
}

static void report_spot(const kwit_checkup *racer, const kwit_wall_spot *spot, kwit_health_report *report) {
    const kwit_track *track = racer->line->track;
    const kwit_strip *strip = &track->ribbons[spot->ribbon].strip;
    kwit_place place = {spot->ribbon, spot->distance, spot->offset, 0.0f};
    int side = spot->offset > 0.0f ? KWIT_LEFT : KWIT_RIGHT;
    float width = kwit_strip_width(strip, kwit_strip_cursor(strip, spot->distance), side);
    char times[24] = "";
    if (spot->hits > 1) {
        kwit_format(times, sizeof times, " %d times", spot->hits);
    }
    kwit_symptom *symptom = kwit_report_add(
        report, KWIT_FAULT_WALL, fabsf(spot->offset), width,
        "The vehicle has hit something%s where the track says road: %.0f m into the lap%s. Its middle was "
        "%.1f m %s of the centre, and the edge is at %.1f m.",
        times, (double)kwit_track_progress(track, place), spot->ribbon > 0 ? ", on a branch" : "",
        (double)fabsf(spot->offset), side == KWIT_LEFT ? "left" : "right", (double)width);
    symptom->has_place = true;
    symptom->place = place;
}

void kwit_check_walls(const kwit_checkup *racer, kwit_health_report *report) {
    const kwit_wall_evidence *walls = &racer->monitor->walls;
    int32_t needed = walls->hits >= SCATTERED_HITS && walls->tells_contact ? 1 : SPOT_HITS;
    for (const kwit_wall_spot *spot = walls->spots; spot < walls->spots + KWIT_KEPT_WALLS; spot++) {
        if (is_remembered(spot, racer->body) && spot->hits >= needed) {
            report_spot(racer, spot, report);
        }
    }
}
