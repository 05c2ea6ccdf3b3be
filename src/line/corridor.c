#include "line/corridor.h"

#include "vehicle/limits.h"

/* Vehicle widths from its middle to what lies past an edge, by kwit_edge. */
static const float DRIVING_MARGIN[] = {
    [KWIT_EDGE_WALL] = 1.15f,
    [KWIT_EDGE_OPEN] = 0.85f,
    [KWIT_EDGE_DROP] = 1.9f,
};

/* Vehicle widths more, for each second of input delay beyond a frame or two, and of slip lag. */
#define HARMLESS_DELAY 0.035f
#define WIDTHS_A_DELAY 3.0f
#define WIDTHS_A_SLIP_LAG 0.15f
#define MOST_LOOSE_WIDTHS 0.6f

/* Each lane's band, as shares of the room from right to left. */
static const float BANDS[KWIT_LANE_COUNT][2] = {
    [KWIT_LANE_RACING] = {0.0f, 1.0f},
    [KWIT_LANE_CENTRE] = {0.38f, 0.62f},
    [KWIT_LANE_LEFT] = {0.66f, 1.0f},
    [KWIT_LANE_RIGHT] = {0.0f, 0.34f},
};

/* The share of the road that is left to a lane where the margins would take all of it. */
static const float LEAST_ROOM = 0.04f;
/* Inside a tight bend the stations fan together and cross. A lane keeps to where they are still this share of
 * their spacing apart, so that distance along the road rises along it. */
static const float LEAST_ADVANCE = 0.1f;
/* The steepest that a lane's band follows the road outwards, so that it does not dive into every bay. */
static const float BAND_SLOPE = 0.08f;

enum {
    MOST_NEIGHBOURS = 48 /* stations searched each way for a nearer piece of edge */
};

/* m more for a vehicle that is harder to place: one whose controls act late, or that slides. */
static float loose_margin(const kwit_vehicle *vehicle) {
    float delay = kwit_maxf(vehicle->input_delay - HARMLESS_DELAY, 0.0f);
    float slip_lag = vehicle->thrust * kwit_slip_lag_at(vehicle, 0.5f * vehicle->top_speed);
    return vehicle->width *
           kwit_minf(WIDTHS_A_DELAY * delay + WIDTHS_A_SLIP_LAG * slip_lag, MOST_LOOSE_WIDTHS);
}

static float margin_at(const kwit_station *station, int32_t side, const kwit_vehicle *vehicle, float margin) {
    if (margin >= 0.0f) {
        return margin;
    }
    return loose_margin(vehicle) +
           kwit_maxf(DRIVING_MARGIN[KWIT_EDGE_OPEN] * vehicle->width,
                     DRIVING_MARGIN[station->edge[side]] * vehicle->width - station->run_off[side]);
}

/* How far out from a station a point can go and stay `margin` from the edge on one side, looking at the edge
 * in one direction (`way` is 1 or -1). The edge can be nearer at a slant than straight across. */
static float reach_past(const kwit_strip *strip, int32_t index, int32_t side, int32_t way, float margin) {
    const kwit_station *here = &strip->stations[index];
    float sign = side == KWIT_LEFT ? 1.0f : -1.0f;
    float ahead = 0.0f;
    float out = here->width[side];
    float reach = out - margin;
    for (int32_t k = 1; k <= MOST_NEIGHBOURS && ahead < margin; k++) {
        int32_t other = index + way * k;
        if (!strip->closed && (other < 0 || other > strip->count)) {
            break;
        }
        const kwit_station *there =
            &strip->stations[strip->closed ? (other + MOST_NEIGHBOURS * strip->count) % strip->count : other];
        kwit_v3 edge = v3_move(v3_sub(there->centre, here->centre), there->left, sign * there->width[side]);
        float next_ahead = (float)way * v3_dot(edge, here->forward);
        float next_out = sign * v3_dot(edge, here->left);
        if (next_out <= 0.0f) {
            break;
        }
        if (fabsf(next_ahead) < margin) {
            reach = kwit_minf(reach, next_out - sqrtf(margin * margin - next_ahead * next_ahead));
        }
        float run = next_ahead - ahead;
        float rise = next_out - out;
        if (run > 0.0f) {
            /* A circle of the margin's radius touches this piece of edge `touch` metres ahead. */
            float length = sqrtf(run * run + rise * rise);
            float touch = -margin * rise / length;
            if (touch >= ahead && touch <= next_ahead) {
                reach = kwit_minf(reach, out + rise * (touch - ahead) / run - margin * run / length);
            }
        }
        ahead = next_ahead;
        out = next_out;
    }
    return reach;
}

static void keep_stations_apart(kwit_room *rooms, const kwit_strip *strip) {
    for (int32_t i = 0; i < strip->count; i++) {
        const kwit_station *here = &strip->stations[i];
        float advance = v3_dot(v3_sub(here[1].centre, here->centre), here->forward);
        float closing = -v3_dot(here[1].left, here->forward);
        float most = kwit_maxf(advance * (1.0f - LEAST_ADVANCE), 0.0f);
        for (kwit_room *room = &rooms[i]; room <= &rooms[i + 1]; room++) {
            if (closing > 0.0f && room->high * closing > most) {
                room->high = most / closing;
            } else if (closing < 0.0f && room->low * closing > most) {
                room->low = most / closing;
            }
        }
    }
    if (strip->closed) {
        rooms[0].low = rooms[strip->count].low = kwit_maxf(rooms[0].low, rooms[strip->count].low);
        rooms[0].high = rooms[strip->count].high = kwit_minf(rooms[0].high, rooms[strip->count].high);
    }
}

void kwit_corridor_measure(kwit_room *rooms, const kwit_strip *strip, const kwit_vehicle *vehicle,
                           float margin) {
    for (int32_t i = 0; i <= strip->count; i++) {
        const kwit_station *station = &strip->stations[i];
        float margins[2] = {margin_at(station, KWIT_LEFT, vehicle, margin),
                            margin_at(station, KWIT_RIGHT, vehicle, margin)};
        float spare = (1.0f - LEAST_ROOM) * (station->width[KWIT_LEFT] + station->width[KWIT_RIGHT]);
        float squeeze = kwit_minf(spare / (margins[KWIT_LEFT] + margins[KWIT_RIGHT]), 1.0f);
        float reach[2];
        for (int32_t side = 0; side < 2; side++) {
            float kept = margins[side] * squeeze;
            reach[side] =
                kwit_minf(reach_past(strip, i, side, 1, kept), reach_past(strip, i, side, -1, kept));
            reach[side] = kwit_minf(reach[side], station->width[side] - station->inset[side]);
        }
        bool plain = squeeze == 1.0f && station->inset[KWIT_LEFT] + station->inset[KWIT_RIGHT] == 0.0f;
        rooms[i] = (kwit_room){.low = -reach[KWIT_RIGHT], .high = reach[KWIT_LEFT], .plain = plain};
    }
    keep_stations_apart(rooms, strip);
    for (kwit_room *room = rooms; room <= rooms + strip->count; room++) {
        if (room->low > room->high) {
            room->low = room->high = 0.5f * (room->low + room->high);
        }
    }
}

void kwit_corridor_wish(kwit_room *rooms, const kwit_strip *strip, kwit_lane lane) {
    int32_t n = strip->count;
    for (kwit_room *room = rooms; room <= rooms + n; room++) {
        room->wish_low = kwit_lerpf(room->low, room->high, BANDS[lane][0]);
        room->wish_high = kwit_lerpf(room->low, room->high, BANDS[lane][1]);
        room->firmness = lane == KWIT_LANE_RACING ? 0.0f : 1.0f;
    }
    float rise = BAND_SLOPE * strip->spacing;
    for (int32_t pass = 0; pass < (strip->closed ? 4 : 2); pass++) {
        int32_t way = pass % 2 ? -1 : 1;
        kwit_room *room = way > 0 ? rooms : rooms + n;
        for (int32_t i = 0; i < n; i++, room += way) {
            room[way].wish_low = kwit_minf(room[way].wish_low, room->wish_low + rise);
            room[way].wish_high = kwit_maxf(room[way].wish_high, room->wish_high - rise);
        }
        if (strip->closed) {
            rooms[way > 0 ? 0 : n] = *room;
        }
    }
}

void kwit_room_pin(kwit_room *room, float offset, float radius) {
    room->low = kwit_minf(room->low, offset + radius);
    room->high = kwit_maxf(room->high, offset - radius);
    room->plain = false;
    room->wish_low = offset - radius;
    room->wish_high = offset + radius;
    room->firmness = KWIT_PIN_FIRMNESS;
}
