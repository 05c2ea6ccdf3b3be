/* Item boxes and boost pads. Rows of boxes are spread round the lap, where the road is easy and everybody
 * passes. A pad is at the start of a fast stretch, to one side, so that it has to be aimed for. */
#include "generator/circuit.h"

#define ROW_SPACING 300.0f   /* m; about 15 s */
#define FIRST_ROW 50.0f      /* m from the start line, at least, so that the field has spread out */
#define BOX_PITCH 2.4f       /* m of road width for each box */
#define EASY_RADIUS 30.0f    /* m; a bend that is this gentle can be taken in any lane */
#define PAD_RUN 45.0f        /* m of easy road after a pad, in which to use the boost and then brake */
#define PAD_INSET 2.0f       /* m from the road's edge to a pad's centre */
#define SPOT_CLEARANCE 25.0f /* m along the road between a pad and a row of boxes */
#define PAD_SPACING 150.0f   /* m between pads, at least */

enum {
    FEWEST_ROWS = 3,
    MOST_PADS = 3,
    ROW_MARGIN = 2, /* points of easy road on each side of a row */
};

static bool is_easy(const gen_circuit *circuit, int32_t from, int32_t to) {
    for (int32_t i = from; i <= to; i++) {
        if (fabsf(circuit->points[i % circuit->count].curvature) * EASY_RADIUS > 1.0f) {
            return false;
        }
    }
    return true;
}

/* The point from `from` up to `to` that is nearest their middle and can have a row, or -1. */
static int32_t find_row(const gen_circuit *circuit, int32_t from, int32_t to) {
    int32_t middle = (from + to) / 2;
    int32_t best = -1;
    for (int32_t i = from; i < to; i++) {
        bool fits = !circuit->points[i].taken && is_easy(circuit, i - ROW_MARGIN, i + ROW_MARGIN);
        if (fits && (best < 0 || (i - middle) * (i - middle) < (best - middle) * (best - middle))) {
            best = i;
        }
    }
    return best;
}

/* Each row lies in the first two thirds of its own part of the lap, which keeps the rows apart. */
static bool add_rows(gen_circuit *circuit) {
    float length = circuit->spacing * (float)circuit->count;
    int32_t rows = kwit_maxi((int32_t)(length / ROW_SPACING + 0.5f), FEWEST_ROWS);
    int32_t part = circuit->count / rows;
    for (int32_t row = 0; row < rows; row++) {
        int32_t from = (int32_t)(FIRST_ROW / circuit->spacing) + row * part;
        int32_t point = find_row(circuit, from, from + 2 * part / 3);
        if (point < 0) {
            return false;
        }
        int32_t boxes = (int32_t)(circuit->points[point].width / BOX_PITCH);
        circuit->spots[circuit->spot_count++] = (gen_spot){.point = point, .boxes = boxes};
    }
    return true;
}

static bool can_have_pad(const gen_circuit *circuit, int32_t point) {
    for (const gen_spot *spot = circuit->spots; spot < circuit->spots + circuit->spot_count; spot++) {
        float apart = fabsf((float)(spot->point - point)) * circuit->spacing;
        if (apart < (spot->boxes > 0 ? SPOT_CLEARANCE : PAD_SPACING)) {
            return false;
        }
    }
    int32_t run = (int32_t)(PAD_RUN / circuit->spacing);
    return !circuit->points[point].taken && is_easy(circuit, point - ROW_MARGIN, point + run);
}

static bool add_pad(gen_circuit *circuit, gen_random *random) {
    int32_t chosen = 0;
    int32_t found = 0;
    for (int32_t i = (int32_t)(FIRST_ROW / circuit->spacing); i < circuit->count; i++) {
        bool begins_stretch = can_have_pad(circuit, i) && !can_have_pad(circuit, i - 1);
        if (begins_stretch && gen_below(random, ++found) == 0) {
            chosen = i;
        }
    }
    if (found == 0) {
        return false;
    }
    float offset = gen_side(random) * (0.5f * circuit->points[chosen].width - PAD_INSET);
    circuit->spots[circuit->spot_count++] = (gen_spot){.point = chosen, .offset = offset};
    return true;
}

bool gen_add_spots(gen_circuit *circuit, gen_random *random) {
    if (!add_rows(circuit) || !add_pad(circuit, random)) {
        return false;
    }
    for (int32_t more = gen_below(random, MOST_PADS); more > 0; more--) {
        (void)add_pad(circuit, random);
    }
    return true;
}
