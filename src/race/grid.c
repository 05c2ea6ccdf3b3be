/* The slots of a starting grid. They are evenly spaced in "room": distance along the main road that counts
 * only where a vehicle can start, and counts for less where the inside of a bend is short. */
#include "base/loader.h"
#include "vehicle/limits.h"

#include <kartwit/start.h>

#define ROW_LENGTHS 4.0f          /* from a vehicle to the next in its column */
#define TIGHT_ROW_LENGTHS 1.5f    /* the same, at least, for a field that would not fit */
#define COLUMN_WIDTHS 1.5f        /* of the usual road that each column needs */
#define TIGHT_COLUMN_WIDTHS 1.2f  /* of a narrower stretch, below which that is left empty */
#define WIDEST_PITCH_LENGTHS 2.5f /* between columns, however wide the road */
#define LAP_FRACTION 0.45f        /* that a grid may reach over: half a lap behind the line counts as ahead */
#define LEVEL_ENOUGH 0.8f         /* the upward part of the road's normal; 37 degrees */
#define RUN_UP_RESERVE 1.5f       /* the factor on the distance in which full throttle gives a jump's speed */
#define FIRST_CORNER (30.0f * KWIT_DEGREE) /* of turning, which tells it from a kink */

enum {
    DEFAULT_COUNT = 8,
    DEFAULT_COLUMNS = 2,
    MOST_COLUMNS = 64,
};

typedef struct grid {
    const kwit_track *track;
    const kwit_strip *strip;
    kwit_vehicle vehicle; /* in metres */
    float setback;        /* m */
    int32_t count, columns;
    float step; /* m of room from one slot to the next */
} grid;

/* A walk against the driving direction, one station at a time. */
typedef struct walk {
    int32_t station; /* it is between this one and the next */
    float barred;    /* m from here on that are needed to reach a jump's speed, or to be clear of a gate */
} walk;

static float width_of(const kwit_station *station) {
    return station->width[KWIT_LEFT] + station->width[KWIT_RIGHT];
}

static float pitch_of(const grid *g, float road_width) {
    float widest = kwit_maxf(WIDEST_PITCH_LENGTHS * g->vehicle.length, COLUMN_WIDTHS * g->vehicle.width);
    return kwit_minf(road_width / (float)g->columns, widest);
}

static bool can_stand_on(const grid *g, const kwit_station *station) {
    bool stays_put = (station->flags & KWIT_STATION_HOLDS) || station->up.z >= LEVEL_ENOUGH;
    return stays_put && !(station->flags & KWIT_STATION_GAP) &&
           width_of(station) >= (float)g->columns * TIGHT_COLUMN_WIDTHS * g->vehicle.width;
}

/* A gap or a gate just behind a slot would be under the vehicle's tail. */
static bool is_obstructed(const grid *g, int32_t station) {
    float from = (float)station * g->strip->spacing - g->vehicle.length;
    float to = (float)(station + 1) * g->strip->spacing + g->vehicle.length;
    for (const kwit_gate *gate = g->track->gates; gate < g->track->gates + g->track->gate_count; gate++) {
        bool starts_before = gate->from <= to;
        bool ends_after = gate->to >= from;
        bool spans_the_line = gate->to < gate->from;
        if (gate->ribbon == 0 &&
            (spans_the_line ? starts_before || ends_after : starts_before && ends_after)) {
            return true;
        }
    }
    return kwit_strip_station(g->strip, kwit_strip_cursor(g->strip, from))->flags & KWIT_STATION_GAP;
}

static float run_up_for(const grid *g, float speed) {
    float acceleration = kwit_acceleration_at(&g->vehicle, 0.5f * speed);
    return RUN_UP_RESERVE * speed * speed / (2.0f * acceleration);
}

/* Steps back by one station, and returns the metres of room there. */
static float step_back(const grid *g, walk *w) {
    w->station = (w->station + g->strip->count - 1) % g->strip->count;
    const kwit_station *station = &g->strip->stations[w->station];
    if (station[1].least_speed > 0.0f) {
        w->barred = kwit_maxf(w->barred, run_up_for(g, station[1].least_speed) + g->vehicle.length);
    }
    bool barred = w->barred > 0.0f;
    w->barred -= g->strip->spacing;
    if (barred || !can_stand_on(g, station) || !can_stand_on(g, station + 1) ||
        is_obstructed(g, w->station)) {
        return 0.0f;
    }
    float off_centre = 0.5f * fabsf(station->width[KWIT_LEFT] - station->width[KWIT_RIGHT]);
    float reach = off_centre + 0.5f * pitch_of(g, width_of(station)) * (float)(g->columns - 1);
    return g->strip->spacing * kwit_maxf(1.0f - fabsf(station->curvature) * reach, 0.0f);
}

/* Starts a walk at the front of the grid's part of the road, and gives that part's number of stations. The
 * walk comes from further on, to find the jumps there. */
static walk begin_walk(const grid *g, int32_t *stations) {
    const kwit_strip *strip = g->strip;
    int32_t reach = (int32_t)(LAP_FRACTION * (float)strip->count);
    int32_t skipped = strip->closed ? (int32_t)kwit_minf(g->setback * strip->per_metre, (float)reach) : 0;
    walk w = {.station = 2 * reach};
    int32_t lead_in = reach;
    if (strip->closed) {
        w.station = reach;
        lead_in += skipped;
    }
    for (int32_t i = 0; i < lead_in; i++) {
        (void)step_back(g, &w);
    }
    *stations = reach - skipped;
    return w;
}

static float total_room(const grid *g) {
    int32_t stations;
    walk w = begin_walk(g, &stations);
    float room = 0.0f;
    for (int32_t i = 0; i < stations; i++) {
        room += step_back(g, &w);
    }
    return room;
}

/* The distance along the road that is `room` from the front. */
static float distance_at(const grid *g, float room) {
    int32_t stations;
    walk w = begin_walk(g, &stations);
    float passed = 0.0f;
    for (int32_t i = 0; i < stations; i++) {
        float here = step_back(g, &w);
        if (passed + here > room) {
            return ((float)w.station + 1.0f - (room - passed) / here) * g->strip->spacing;
        }
        passed += here;
    }
    return (float)w.station * g->strip->spacing;
}

/* Sets the step for the present columns: the usual one, or as much as there is room for. */
static bool fits(grid *g, float row_lengths) {
    float per_column = g->vehicle.length / (float)g->columns;
    float spare = total_room(g) - 2.0f * g->vehicle.length;
    g->step = kwit_minf(spare / (float)kwit_maxi(g->count - 1, 1), ROW_LENGTHS * per_column);
    return g->step >= row_lengths * per_column || (g->count == 1 && spare >= 0.0f);
}

/* A crowded field first gets more columns, and then shorter gaps. Fewer columns than were asked for are the
 * last resort, for a road that is narrow where the grid is. */
static bool plan(grid *g, int32_t wanted) {
    int32_t most =
        (int32_t)kwit_clampf(g->track->width / (COLUMN_WIDTHS * g->vehicle.width), 1, MOST_COLUMNS);
    for (g->columns = kwit_mini(wanted, most); g->columns <= most; g->columns++) {
        if (fits(g, ROW_LENGTHS)) {
            return true;
        }
    }
    for (g->columns = most; g->columns > 0; g->columns--) {
        if (fits(g, TIGHT_ROW_LENGTHS)) {
            return true;
        }
    }
    return false;
}

/* 1 for the left: pole position is on the inside of the first corner. */
static float pole_side(const kwit_strip *strip) {
    float turned = 0.0f;
    for (int32_t i = 0; i < strip->count && fabsf(turned) < FIRST_CORNER; i++) {
        turned += strip->stations[i].curvature * strip->spacing;
    }
    return turned <= -FIRST_CORNER ? -1.0f : 1.0f;
}

static kwit_location locate_slot(const grid *g, int32_t index) {
    float room = g->vehicle.length + g->step * (float)index;
    if (!g->strip->closed) {
        room = total_room(g) - g->vehicle.length - g->step * (float)(g->count - 1 - index);
    }
    float distance = distance_at(g, room);
    kwit_cursor at = kwit_strip_cursor(g->strip, distance);
    float left = kwit_strip_width(g->strip, at, KWIT_LEFT);
    float right = kwit_strip_width(g->strip, at, KWIT_RIGHT);
    float columns_from_middle = 0.5f * (float)(g->columns - 1) - (float)(index % g->columns);
    float offset =
        0.5f * (left - right) + pole_side(g->strip) * pitch_of(g, left + right) * columns_from_middle;
    float units = (float)g->track->space.units_per_metre;
    return (kwit_location){.distance = distance * units, .offset = offset * units};
}

static kwit_status read_vehicle(grid *g, const kwit_vehicle *given, kwit_error *error) {
    return kwit_vehicle_in_metres(given, g->track->space.metres_per_unit, &g->vehicle, error);
}

static kwit_status find_slot(const kwit_track *track, const kwit_grid_desc *desc, int32_t index,
                             kwit_grid_slot *slot, kwit_error *error) {
    grid g = {.track = track,
              .strip = &track->ribbons[0].strip,
              .setback = desc->setback * (float)track->space.metres_per_unit,
              .count = desc->count};
    kwit_status status = read_vehicle(&g, desc->vehicle, error);
    if (status != KWIT_OK) {
        return status;
    }
    if (!plan(&g, desc->columns)) {
        return kwit_error_set(
            error, KWIT_OVER_LIMIT,
            "a grid of %d does not fit on '%s'; use fewer or smaller vehicles, or less setback",
            (int)desc->count, track->name);
    }
    kwit_location location = locate_slot(&g, index);
    kwit_road road = kwit_road_default();
    (void)kwit_track_get_road(track, location, &road);
    slot->position = kwit_track_point_at(track, location);
    slot->forward = road.forward;
    slot->up = road.up;
    return KWIT_OK;
}

kwit_status kwit_track_get_grid_slot(const kwit_track *track, const kwit_grid_desc *desc, int32_t index,
                                     kwit_grid_slot *slot, kwit_error *error) {
    kwit_grid_desc wanted = kwit_grid_desc_default();
    kwit_grid_slot found = kwit_grid_slot_default();
    if (!track || !kwit_sized_read(&wanted, sizeof wanted, desc) ||
        !kwit_sized_read(&found, sizeof found, slot)) {
        return kwit_error_set(error, KWIT_BAD_ARGUMENT,
                              "%s: an argument is NULL or has no size; start each struct from its _default()",
                              __func__);
    }
    if (index < 0 || index >= wanted.count) {
        return kwit_error_set(
            error, KWIT_BAD_ARGUMENT,
            "%s: there is no slot %d in a grid of %d; count from 0, and set the grid's count", __func__,
            (int)index, (int)wanted.count);
    }
    if (wanted.columns < 1 || !(wanted.setback >= 0.0f)) {
        return kwit_error_set(
            error, KWIT_BAD_ARGUMENT,
            "%s: columns is %d and setback is %g; give at least 1 column, and a setback of 0 or more",
            __func__, (int)wanted.columns, (double)wanted.setback);
    }
    kwit_float_mode mode = kwit_float_mode_enter();
    kwit_status status = find_slot(track, &wanted, index, &found, error);
    kwit_float_mode_leave(mode);
    if (status == KWIT_OK) {
        (void)kwit_sized_write(slot, &found, sizeof found);
    }
    return status;
}

void kwit_grid_desc_init(kwit_grid_desc *desc, uint32_t size) {
    kwit_sized_init(desc, size, &(kwit_grid_desc){.count = DEFAULT_COUNT, .columns = DEFAULT_COLUMNS},
                    sizeof *desc);
}

void kwit_grid_slot_init(kwit_grid_slot *slot, uint32_t size) {
    kwit_sized_init(slot, size, &(kwit_grid_slot){0}, sizeof *slot);
}
