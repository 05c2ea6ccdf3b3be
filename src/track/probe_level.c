/* Finds the ground that a path belongs to. There may be several layers at one place: a bridge, the road under
 * it, and a floor under that. The Viterbi algorithm picks the run of layers that is most continuous and,
 * after that, nearest to the path. A short dive to a lower layer costs more than a gap in the road does. */
#include "track/probe.h"

/* In headrooms. */
#define HIGHEST 2.0f /* above the path, where a spline has cut through a crest */
#define DEEPEST 6.0f

/* Costs. A change of level between two slices costs its square, in headrooms. */
#define BELOW_COST 0.03f /* of a slice, for each headroom that its ground lies under the path */
#define ABOVE_COST 0.06f
#define RUN_OFF_COST 0.02f
#define GAP_COST 0.22f /* more than any ground */
#define LIP_COST 1.5f  /* of entering or leaving a gap */

enum {
    LAYERS = 3,
    GAP = LAYERS, /* the choice of none */
    CHOICES,
};

typedef struct column {
    float heights[CHOICES]; /* headrooms above the path */
    float costs[CHOICES];   /* infinite for a layer that is not there */
    uint8_t before[CHOICES];
} column;

static column find_layers(kwit_prober *prober, const kwit_knot *k) {
    column found = {.costs = {INFINITY, INFINITY, INFINITY, GAP_COST}};
    float top = HIGHEST;
    kwit_touch touch;
    for (int layer = 0; layer < LAYERS && top > -DEEPEST; layer++) {
        if (!kwit_probe_ground(prober, k->at, k->at, k->up, top * prober->headroom,
                               DEEPEST * prober->headroom, &touch)) {
            break;
        }
        float height = v3_dot(v3_sub(touch.at, k->at), k->up) / prober->headroom;
        found.heights[layer] = height;
        if (kwit_touch_is_footing(&touch, k->up)) {
            found.costs[layer] = kwit_minf(height, HIGHEST) * ABOVE_COST;
            if (height < 0) {
                found.costs[layer] = kwit_minf(-height, DEEPEST) * BELOW_COST;
            }
            found.costs[layer] += touch.ground == KWIT_GROUND_RUN_OFF ? RUN_OFF_COST : 0.0f;
        }
        top = prober->desc.lookup ? -DEEPEST : height - 1.0f; /* a layer needs its headroom */
    }
    return found;
}

static float change_cost(const column *last, int from, const column *next, int to) {
    if (from == GAP || to == GAP) {
        return from == to ? 0.0f : LIP_COST;
    }
    return kwit_squaref(next->heights[to] - last->heights[from]);
}

static int cheapest(const float costs[CHOICES]) {
    int best = 0;
    for (int choice = 1; choice < CHOICES; choice++) {
        best = costs[choice] < costs[best] ? choice : best;
    }
    return best;
}

/* Adds to each choice the cheapest way to reach it. */
static void link_columns(const column *last, column *next) {
    float least = last->costs[cheapest(last->costs)]; /* taken off, so that the sums stay precise */
    for (int to = 0; to < CHOICES; to++) {
        float ways[CHOICES];
        for (int from = 0; from < CHOICES; from++) {
            ways[from] = last->costs[from] - least + change_cost(last, from, next, to);
        }
        next->before[to] = (uint8_t)cheapest(ways);
        next->costs[to] += ways[next->before[to]];
    }
}

bool kwit_probe_levels(kwit_survey *survey) {
    kwit_prober *prober = survey->prober;
    column *columns =
        kwit_loader_take(prober->loader, &prober->loader->scratch, (size_t)survey->count, sizeof *columns);
    if (!columns) {
        return false;
    }
    for (int32_t i = 0; i < survey->count; i++) {
        columns[i] = find_layers(prober, &survey->guide.items[i]);
        if (i > 0) {
            link_columns(&columns[i - 1], &columns[i]);
        }
    }
    int choice = cheapest(columns[survey->count - 1].costs);
    for (int32_t i = survey->count - 1; i >= 0; i--) {
        const kwit_knot *k = &survey->guide.items[i];
        survey->slices[i] = (kwit_slice){
            .found = choice != GAP,
            .at = v3_move(k->at, k->up, columns[i].heights[choice] * prober->headroom),
            .up = k->up,
        };
        choice = columns[i].before[choice];
    }
    return !prober->failed;
}
