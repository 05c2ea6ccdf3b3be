/* Watching a driver: from observations at any rate to laps of evenly spaced marks. */
#include "style/learner.h"

#include "base/loader.h"

enum {
    MOST_LAPS = 1000,
    MOST_INTERVALS = 1750,
    SPOILT_LAPS = 64, /* remembered beside the complete ones */
    MOST_DOUBTED = 3, /* observations in a row that can be dismissed as a receiver's glitches */
};

/* In road widths: how far past an edge is off the road; how far back is a spin; and how much of a lap's ends
 * may be missing, or how far two pieces of a log may be apart and still join. */
static const float OFF_ROAD = 0.25f;
static const float BACKWARDS = 0.75f;
static const float SLACK = 3.0f;
/* Road widths past an edge within which a driver is still followed, although another road may be nearer. */
static const float BESIDE = 2.0f;
/* s: the longest hole that is bridged, the longest that a driver may seem off the road, and the time over
 * which `pace` is smoothed. */
static const float LONGEST_HOLE = 2.6f;
static const float LONGEST_STRAY = 0.7f;
static const float PACE_TIME = 0.5f;
/* Times the recent pace, beyond which a move is a jump. */
static const float JUMP = 3.0f;
/* A piece shorter than this share of a lap, such as the run from the grid to the line, is not listed. */
static const float LEAST_PIECE = 0.05f;

void kwit_observation_init(kwit_observation *observation, uint32_t size) {
    static const kwit_observation BLANK = {.size = sizeof BLANK, .speed = -1.0f};
    kwit_sized_init(observation, size, &BLANK, sizeof BLANK);
}

kwit_learner *kwit_learner_create(const kwit_track *track, int32_t max_laps, const kwit_host *host,
                                  kwit_error *error) {
    if (!track || max_laps < 1 || max_laps > MOST_LAPS) {
        kwit_error_set(error, KWIT_BAD_ARGUMENT,
                       "the track is NULL or max_laps is out of range; give a track, and 1 to %d laps",
                       MOST_LAPS);
        return NULL;
    }
    kwit_host resolved = kwit_host_resolve(host);
    const kwit_strip *strip = &track->ribbons[0].strip;
    kwit_learner made = {.arena = kwit_arena_make(&resolved),
                         .track = track,
                         .slot_count = max_laps + 1,
                         .intervals = kwit_mini(strip->count, MOST_INTERVALS),
                         .lap_capacity = max_laps + SPOILT_LAPS};
    size_t marks = (size_t)made.intervals + 1;
    kwit_learner *learner = kwit_arena_take(&made.arena, 1, sizeof *learner);
    made.marks = kwit_arena_take(&made.arena, marks * (size_t)made.slot_count, sizeof *made.marks);
    made.usual = kwit_arena_take(&made.arena, marks, sizeof *made.usual);
    made.laps = kwit_arena_take(&made.arena, (size_t)made.lap_capacity, sizeof *made.laps);
    if (!learner || !made.marks || !made.usual || !made.laps) {
        kwit_arena_free(&made.arena);
        kwit_error_set(error, KWIT_OUT_OF_MEMORY,
                       "there is not enough memory for the learner; keep fewer laps");
        return NULL;
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    made.spacing = strip->length / (float)made.intervals;
    kwit_float_mode_leave(mode);
    *learner = made;
    return learner;
}

void kwit_learner_destroy(kwit_learner *learner) {
    if (learner) {
        kwit_arena_free(&learner->arena);
    }
}

static kwit_lap *current(const kwit_learner *learner) {
    return kwit_learner_lap(learner, learner->lap_count - 1);
}

static void spoil(kwit_learner *learner, kwit_lap_verdict verdict) {
    kwit_lap *lap = current(learner);
    if (lap->seen == KWIT_LAP_CLEAN) {
        lap->seen = verdict;
        lap->distance = kwit_maxf(learner->last.progress, 0.0f);
    }
}

/* Carries the pace of the nearest marks on to an end of the lap. `way` is 1 for its end and -1 for its start.
 */
static void extend(const kwit_learner *learner, kwit_mark *marks, int32_t known, int32_t way) {
    const int32_t span = kwit_mini(4, learner->intervals / 4);
    const kwit_strip *strip = &learner->track->ribbons[0].strip;
    float step = (marks[known].time - marks[known - way * span].time) / (float)kwit_maxi(span, 1);
    float slant = (marks[known].offset - marks[known - way * span].offset) / (float)kwit_maxi(span, 1);
    for (int32_t i = known + way; i >= 0 && i <= learner->intervals; i += way) {
        marks[i] = marks[i - way];
        marks[i].time += step;
        marks[i].offset += slant;
        marks[i].position = kwit_strip_point(strip, (float)i * learner->spacing, marks[i].offset);
    }
}

/* m. Sparse samples need more. */
static float slack_of(const kwit_learner *learner) {
    return SLACK * learner->track->width +
           2.0f * kwit_maxf(learner->last.pace, 0.0f) * kwit_minf(learner->last.interval, LONGEST_HOLE);
}

static int32_t mark_beside(const kwit_learner *learner, const kwit_station *station) {
    return kwit_maxi(kwit_mini((int32_t)(station->progress / learner->spacing), learner->intervals), 0);
}

/* Near its ends a branch overlaps the main road. A driver who takes it is placed on the main road there,
 * although they are not driving its turns. So none of the way from the fork to the join counts. */
static void disown_bypassed(const kwit_learner *learner, kwit_mark *marks) {
    int32_t n = learner->intervals;
    for (int32_t ribbon = 1; ribbon < learner->track->ribbon_count; ribbon++) {
        const kwit_strip *branch = &learner->track->ribbons[ribbon].strip;
        if (marks[mark_beside(learner, &branch->stations[branch->count / 2])].ribbon != ribbon) {
            continue;
        }
        int32_t fork = mark_beside(learner, &branch->stations[0]);
        int32_t join = mark_beside(learner, &branch->stations[branch->count]);
        for (int32_t i = 0; i <= n; i++) {
            bool is_between = fork <= join ? i >= fork && i <= join : i >= fork || i <= join;
            marks[i].own = marks[i].own && !is_between;
        }
    }
}

kwit_lap_verdict kwit_learner_settle(kwit_learner *learner, kwit_lap *lap) {
    int32_t slack =
        (int32_t)kwit_minf(slack_of(learner) / learner->spacing, (float)learner->intervals / 8.0f) + 1;
    lap->time = learner->last.mark.time;
    if (learner->first_mark > slack || learner->next_mark <= learner->intervals - slack) {
        return KWIT_LAP_PARTIAL;
    }
    kwit_mark *marks = kwit_lap_marks(learner, lap);
    extend(learner, marks, learner->first_mark, -1);
    extend(learner, marks, learner->next_mark - 1, 1);
    disown_bypassed(learner, marks);
    lap->time = marks[learner->intervals].time - marks[0].time;
    return lap->seen;
}

static void end_lap(kwit_learner *learner) {
    kwit_lap *lap = current(learner);
    lap->seen = kwit_learner_settle(learner, lap);
    if (lap->seen == KWIT_LAP_CLEAN) {
        learner->next_slot = (learner->next_slot + 1) % learner->slot_count;
        return;
    }
    lap->slot = -1;
    if ((float)(learner->next_mark - learner->first_mark) < LEAST_PIECE * (float)learner->intervals) {
        learner->lap_count--;
        learner->laps_seen--;
    }
}

static void begin_lap(kwit_learner *learner, double start, int32_t first_mark) {
    int32_t forgotten = learner->lap_count == learner->lap_capacity;
    for (int32_t i = 0; i < learner->lap_count; i++) {
        forgotten = kwit_learner_lap(learner, i)->slot == learner->next_slot ? i + 1 : forgotten;
    }
    learner->oldest = (learner->oldest + forgotten) % learner->lap_capacity;
    learner->lap_count += 1 - forgotten;
    *current(learner) =
        (kwit_lap){.number = ++learner->laps_seen, .slot = learner->next_slot, .start = start};
    learner->first_mark = learner->next_mark = first_mark;
}

/* Starts afresh from a sighting that does not follow from the last. */
static void restart(kwit_learner *learner, kwit_sighting now) {
    if (learner->tracking) {
        end_lap(learner);
    }
    begin_lap(learner, now.clock, kwit_maxi((int32_t)(now.progress / learner->spacing) + 1, 0));
    now.mark.time = 0.0f;
    now.pace = -1.0f;
    learner->last = now;
    learner->tracking = true;
}

static void pass_marks(kwit_learner *learner, const kwit_sighting *now) {
    const kwit_mark *from = &learner->last.mark;
    const kwit_mark *to = &now->mark;
    const kwit_strip *strip = &learner->track->ribbons[0].strip;
    kwit_mark *marks = kwit_lap_marks(learner, current(learner));
    for (; learner->next_mark <= learner->intervals; learner->next_mark++) {
        float distance = (float)learner->next_mark * learner->spacing;
        if (distance > now->progress) {
            return;
        }
        float t = kwit_rampf(distance, learner->last.progress, now->progress);
        float offset = kwit_lerpf(from->offset, to->offset, t);
        bool own = from->own && to->own;
        /* Sparse samples are joined along the road, since a chord would cut the corner. */
        bool sparse = own && now->progress - learner->last.progress > learner->track->width;
        marks[learner->next_mark] = (kwit_mark){
            sparse ? kwit_strip_point(strip, distance, offset) : v3_lerp(from->position, to->position, t),
            kwit_lerpf(from->time, to->time, t),
            from->speed < 0.0f || to->speed < 0.0f ? -1.0f : kwit_lerpf(from->speed, to->speed, t),
            offset,
            own,
            to->ribbon,
        };
    }
}

static void advance(kwit_learner *learner, kwit_sighting now, float moved, float dt) {
    const kwit_strip *strip = &learner->track->ribbons[0].strip;
    kwit_sighting *last = &learner->last;
    now.mark.time = last->mark.time + dt;
    now.interval = dt;
    now.progress +=
        strip->closed ? strip->length * floorf((last->progress + moved - now.progress) / strip->length + 0.5f)
                      : 0.0f;
    float pace = dt > 0.0f ? fabsf(moved) / dt : last->pace;
    now.pace = last->pace < 0.0f ? pace : kwit_lerpf(last->pace, pace, dt / (dt + PACE_TIME));
    learner->net_progress += moved;
    pass_marks(learner, &now);
    if (strip->closed && learner->next_mark > learner->intervals) {
        float line = kwit_lap_marks(learner, current(learner))[learner->intervals].time;
        last->mark.time -= line;
        now.mark.time -= line;
        kwit_sighting before = *last;
        last->mark.time = line;
        end_lap(learner);
        begin_lap(learner, now.clock - now.mark.time, 0);
        *last = before;
        last->progress -= strip->length;
        now.progress -= strip->length;
        pass_marks(learner, &now);
    }
    *last = now;
    float reached = (float)(learner->next_mark - 1) * learner->spacing;
    if (now.progress < reached - BACKWARDS * learner->track->width) {
        spoil(learner, KWIT_LAP_BACKWARDS);
    }
}

/* m from one progress to another, the shorter way round. */
static float along_road(const kwit_track *track, float from, float to) {
    const kwit_strip *strip = &track->ribbons[0].strip;
    float moved = to - from;
    return moved - (strip->closed ? strip->length * floorf(moved / strip->length + 0.5f) : 0.0f);
}

/* Whether the sighting was believed. */
static bool follow(kwit_learner *learner, kwit_sighting now) {
    const kwit_sighting *last = &learner->last;
    float moved = along_road(learner->track, last->progress, now.progress);
    float dt = (float)(now.clock - last->clock);
    float slack = slack_of(learner);
    bool broken = dt < 0.0f || dt > LONGEST_HOLE;
    if (broken && !learner->strayed && fabsf(moved) < slack && last->pace > 0.0f) {
        /* The clock was reset, or laps were cut out of the log, and the driver carries on from the same
         * place. */
        advance(learner, now, moved, kwit_clampf(moved / last->pace, 0.0f, LONGEST_HOLE));
        return true;
    }
    bool jumped = dt < 0.0f || (last->pace >= 0.0f && fabsf(moved) > slack + JUMP * last->pace * dt);
    if (jumped && learner->doubted < MOST_DOUBTED) {
        return false;
    }
    if (jumped || (broken && moved < -slack)) {
        restart(learner, now);
        return true;
    }
    if (learner->strayed && learner->doubted > 1 && dt > LONGEST_STRAY) {
        spoil(learner, KWIT_LAP_OFF_ROAD);
    } else if (broken) {
        spoil(learner, KWIT_LAP_HOLE);
    }
    kwit_lap_verdict fault = broken ? current(learner)->seen : KWIT_LAP_CLEAN;
    advance(learner, now, moved, dt);
    if (now.progress > slack) { /* a long absence may reach into the next lap */
        spoil(learner, fault);
    }
    return true;
}

/* `reach` is in road widths past an edge. */
static bool is_within(const kwit_track *track, kwit_place place, float reach) {
    const kwit_strip *strip = &track->ribbons[place.ribbon].strip;
    const kwit_station *station = &strip->stations[kwit_strip_cursor(strip, place.distance).index];
    float beyond_end = strip->closed ? 0.0f : fabsf(place.distance - kwit_strip_wrap(strip, place.distance));
    return beyond_end < track->width &&
           fabsf(place.offset) <=
               station->width[place.offset > 0.0f ? KWIT_LEFT : KWIT_RIGHT] + reach * track->width;
}

static bool is_on_road(const kwit_track *track, kwit_place place) {
    return is_within(track, place, OFF_ROAD);
}

/* A signal that wanders sideways can land on a neighbouring stretch of road, far away along the lap. The
 * driver is then still placed beside their own stretch. */
static kwit_place locate(const kwit_learner *learner, kwit_v3 position) {
    const kwit_track *track = learner->track;
    const kwit_v3 none = v3(0.0f, 0.0f, 0.0f);
    if (!learner->tracking) {
        return kwit_track_find(track, position, none);
    }
    kwit_place followed = kwit_track_follow(track, position, learner->place);
    if (is_on_road(track, followed)) {
        return followed;
    }
    kwit_place found =
        kwit_track_find(track, position, v3_unit(v3_sub(position, learner->last.mark.position), none));
    float leap = along_road(track, kwit_track_progress(track, followed), kwit_track_progress(track, found));
    return fabsf(leap) > SLACK * track->width && is_within(track, followed, BESIDE) ? followed : found;
}

static void watch(kwit_learner *learner, const kwit_observation *seen, kwit_v3 position) {
    const kwit_track *track = learner->track;
    kwit_place place = locate(learner, position);
    learner->observed++;
    learner->judged = false;
    if (!is_on_road(track, place)) {
        learner->place = is_within(track, place, BESIDE) ? place : learner->place;
        learner->strayed = true;
        learner->doubted = kwit_mini(learner->doubted + 1, MOST_DOUBTED);
        return;
    }
    learner->on_road++;
    float speed = (float)(seen->speed * track->space.metres_per_unit);
    kwit_sighting now = {
        .mark = {.position = position,
                 .speed = speed,
                 .offset = place.offset,
                 .own = place.ribbon == 0 && !seen->disturbed,
                 .ribbon = (int16_t)place.ribbon},
        .clock = seen->time,
        .progress = kwit_track_progress(track, place),
    };
    if (!learner->tracking) {
        restart(learner, now);
    } else if (!follow(learner, now)) {
        learner->doubted++;
        return;
    }
    learner->place = place;
    learner->doubted = 0;
    learner->strayed = false;
}

kwit_status kwit_learner_watch(kwit_learner *learner, const kwit_observation *observation) {
    const double latest = 1e15; /* s; differences must fit a float */
    kwit_observation seen = kwit_observation_default();
    if (!learner || !kwit_sized_read(&seen, sizeof seen, observation)) {
        return KWIT_BAD_ARGUMENT;
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_v3 position = kwit_point_in(&learner->track->space, seen.position);
    bool finite =
        isfinite(v3_dot(position, position)) && fabs(seen.time) < latest && isfinite(seen.speed * seen.speed);
    if (finite) {
        watch(learner, &seen, position);
    }
    kwit_float_mode_leave(mode);
    return finite ? KWIT_OK : KWIT_BAD_ARGUMENT;
}
