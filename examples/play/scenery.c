/* The track and the country round it, cut once into slabs through the public track API. */
#include "base/random.h"
#include "view.h"

#include <stdlib.h>

#define SLAB_METRES 1.5f
#define WIDEST_VERGE 30.0f /* m drawn */
#define STRIPE_METRES 8.0f /* of mown grass */
#define LEDGE_METRES 1.0f  /* a narrower verge is paved, and hides what lies under a bridge */
#define BRANCH_SINK 0.6f   /* m; draws a branch under the road that it leaves */

#define LEDGE 0x8b929cffU
#define GRASS_STRIPE 0x55a258ffU
#define VERGE 0x7cb567ffU
#define TARMAC 0x464b55ffU
#define ROUGH 0xb08d57ffU
#define SLIPPERY 0x9cc3d6ffU
#define HOLDING 0x54487cffU
#define WATER 0x2c6fa8ffU
#define KERB 0xd9453bffU
#define WALL 0x27303dffU

static kwit_vec3 beside(const kwit_road *road, float offset) {
    return (kwit_vec3){road->centre.x + road->left.x * offset, road->centre.y + road->left.y * offset,
                       road->centre.z + road->left.z * offset};
}

static kwit_road cut(const kwit_track *track, int32_t ribbon, float distance, kwit_vec3 *points) {
    kwit_road road = {.size = sizeof road};
    kwit_track_get_road(track, (kwit_location){ribbon, distance, 0.0f, 0.0f}, &road);
    points[0] = beside(&road, road.left_width + kwit_minf(road.left_run_off, WIDEST_VERGE));
    points[1] = beside(&road, road.left_width);
    points[2] = beside(&road, -road.right_width);
    points[3] = beside(&road, -road.right_width - kwit_minf(road.right_run_off, WIDEST_VERGE));
    return road;
}

static int32_t slabs_on(const kwit_track *track, int32_t ribbon, float *length) {
    kwit_ribbon_info info = {.size = sizeof info};
    kwit_track_get_ribbon(track, ribbon, &info);
    *length = info.length;
    return (int32_t)kwit_clampf(info.length / SLAB_METRES, 1.0f, 20000.0f);
}

static void cut_ribbon(view *v, const kwit_track *track, int32_t ribbon) {
    float length;
    int32_t count = slabs_on(track, ribbon, &length);
    for (int32_t i = 0; i < count; i++) {
        slab *s = &v->slabs[v->slab_count++];
        *s = (slab){.ribbon = ribbon, .number = i, .distance = length * (float)i / (float)count};
        s->road = cut(track, ribbon, s->distance, s->cuts[0]);
        cut(track, ribbon, length * (float)(i + 1) / (float)count, s->cuts[1]);
        s->level = (float)s->road.centre.z - (ribbon > 0 ? BRANCH_SINK : 0.0f);
        s->meets_road[0] =
            kwit_track_on_road(track, (kwit_location){ribbon, s->distance, s->road.left_width + 0.3f, 0.0f});
        s->meets_road[1] = kwit_track_on_road(
            track, (kwit_location){ribbon, s->distance, -s->road.right_width - 0.3f, 0.0f});
        kwit_vec3 at = s->road.centre;
        v->low = (kwit_vec3){fmin(v->low.x, at.x), fmin(v->low.y, at.y), 0.0};
        v->high = (kwit_vec3){fmax(v->high.x, at.x), fmax(v->high.y, at.y), 0.0};
    }
}

static int by_level(const void *left, const void *right) {
    const slab *a = left;
    const slab *b = right;
    return a->level != b->level ? (a->level > b->level ? 1 : -1) : a->number - b->number;
}

static bool is_clear(const view *v, tree t) {
    for (const slab *s = v->slabs; s < v->slabs + v->slab_count; s++) {
        float room =
            kwit_maxf(s->road.left_width + s->road.left_run_off, s->road.right_width + s->road.right_run_off);
        double x = t.at.x - s->road.centre.x;
        double y = t.at.y - s->road.centre.y;
        if (x * x + y * y < kwit_squaref(room + t.radius + 3.0f)) {
            return false;
        }
    }
    return true;
}

static void plant_trees(view *v) {
    int32_t tries = kwit_mini(v->slab_count, MOST_TREES);
    for (int32_t i = 0; i < tries; i++) {
        const slab *s = &v->slabs[(int64_t)i * v->slab_count / tries];
        tree t = {beside(&s->road, 90.0f * (kwit_draw(1, (uint64_t)i, 0, 0) - 0.5f)),
                  1.2f + 1.4f * kwit_draw(1, (uint64_t)i, 1, 0)};
        if (is_clear(v, t)) {
            v->trees[v->tree_count++] = t;
        }
    }
}

bool scenery_build(view *v, const sim_game *game) {
    size_t count = 1;
    float length;
    for (int32_t ribbon = 0; ribbon < game->track.ribbon_count; ribbon++) {
        count += (size_t)slabs_on(game->desc.track, ribbon, &length);
    }
    free(v->slabs);
    v->slabs = calloc(count, sizeof *v->slabs);
    v->slab_count = v->tree_count = 0;
    v->mark_count = 0;
    v->low = v->high = game->karts[0].position;
    if (!v->slabs) {
        return false;
    }
    for (int32_t ribbon = 0; ribbon < game->track.ribbon_count; ribbon++) {
        cut_ribbon(v, game->desc.track, ribbon);
    }
    plant_trees(v);
    qsort(v->slabs, (size_t)v->slab_count, sizeof *v->slabs, by_level);
    return true;
}

point project(const view *v, kwit_vec3 at) {
    float x = (float)(at.x - v->eye.x) * v->zoom;
    float y = (float)(at.y - v->eye.y) * v->zoom;
    return (point){0.5f * v->canvas.width + x * v->top.y - y * v->top.x,
                   0.5f * PAINT_HEIGHT - x * v->top.x - y * v->top.y};
}

bool in_sight(const view *v, kwit_vec3 at, float radius) {
    point p = project(v, at);
    float margin = radius * v->zoom;
    return p.x > -margin && p.y > -margin && p.x < v->canvas.width + margin && p.y < PAINT_HEIGHT + margin;
}

static bool slab_in_sight(const view *v, const slab *s) {
    return in_sight(v, s->road.centre, s->road.left_width + s->road.right_width + WIDEST_VERGE);
}

/* A band along a slab, from `inner` to `outer` metres outside one of its four lines. */
static void band(view *v, const slab *s, int line, float inner, float outer, colour fill) {
    point corners[2][2];
    for (int end = 0; end < 2; end++) {
        const kwit_vec3 *across = s->cuts[end];
        double x = across[1].x - across[2].x;
        double y = across[1].y - across[2].y;
        double unit = (line < 2 ? 1.0 : -1.0) / fmax(hypot(x, y), 1e-3);
        corners[end][0] = project(
            v, (kwit_vec3){across[line].x + x * unit * inner, across[line].y + y * unit * inner, 0.0});
        corners[end][1] = project(
            v, (kwit_vec3){across[line].x + x * unit * outer, across[line].y + y * unit * outer, 0.0});
    }
    paint_quad(&v->canvas, corners[0][0], corners[0][1], corners[1][1], corners[1][0], fill);
}

static void span(view *v, const slab *s, int left, int right, colour fill) {
    paint_quad(&v->canvas, project(v, s->cuts[0][left]), project(v, s->cuts[0][right]),
               project(v, s->cuts[1][right]), project(v, s->cuts[1][left]), fill);
}

static void draw_grass(view *v) {
    double reach = hypot(v->canvas.width, PAINT_HEIGHT) / v->zoom;
    int first = (int)floor((v->eye.x - reach) / (2 * STRIPE_METRES));
    for (int i = 0; i <= (int)(reach / STRIPE_METRES) + 1; i++) {
        double x = (first + i) * 2.0 * STRIPE_METRES;
        paint_line(&v->canvas, project(v, (kwit_vec3){x, v->eye.y - reach, 0.0}),
                   project(v, (kwit_vec3){x, v->eye.y + reach, 0.0}), STRIPE_METRES * v->zoom, GRASS_STRIPE);
    }
}

/* Water first, then verges, so that neither covers another ribbon's road. */
void draw_ground(view *v) {
    draw_grass(v);
    for (int pass = 0; pass < 2; pass++) {
        for (const slab *s = v->slabs; s < v->slabs + v->slab_count; s++) {
            if (!slab_in_sight(v, s)) {
                continue;
            }
            if (pass == 1) {
                span(v, s, 0, 3, s->road.gap ? WATER : VERGE);
                continue;
            }
            if (s->road.left_edge == KWIT_EDGE_DROP || s->road.gap) {
                band(v, s, 0, -0.1f, 7.0f, WATER);
            }
            if (s->road.right_edge == KWIT_EDGE_DROP || s->road.gap) {
                band(v, s, 3, -0.1f, 7.0f, WATER);
            }
        }
    }
}

static colour surface_of(const slab *s) {
    const kwit_road *road = &s->road;
    colour fill = road->speed < 0.99f ? ROUGH : road->grip < 0.9f ? SLIPPERY : road->holds ? HOLDING : TARMAC;
    return s->number / 4 % 2 ? fill + 0x02020200U : fill;
}

static void draw_start_line(view *v, const slab *s) {
    float width = s->road.left_width + s->road.right_width;
    int squares = (int)(width / 0.7f) + 1;
    float size = width / (float)squares;
    for (int i = 0; i < 2 * squares; i++) {
        int column = i / 2;
        int row = i % 2;
        kwit_vec3 at = beside(&s->road, s->road.left_width - size * ((float)column + 0.5f));
        kwit_vec3 from = {at.x + s->road.forward.x * size * row, at.y + s->road.forward.y * size * row, 0.0};
        kwit_vec3 to = {from.x + s->road.forward.x * size, from.y + s->road.forward.y * size, 0.0};
        paint_line(&v->canvas, project(v, from), project(v, to), size * v->zoom,
                   (column + row) % 2 ? INK : WHITE);
    }
}

static const sim_gate *gate_on(const slab *s, const sim_game *game) {
    for (const sim_gate *gate = game->gates; gate < game->gates + game->track.gate_count; gate++) {
        if (gate->info.ribbon == s->ribbon && s->distance + SLAB_METRES > gate->info.from &&
            s->distance <= gate->info.to) {
            return gate;
        }
    }
    return NULL;
}

void draw_slab(view *v, const slab *s, const sim_game *game) {
    if (s->road.gap || !slab_in_sight(v, s)) {
        return;
    }
    const sim_gate *gate = gate_on(s, game);
    colour shut = gate && gate->info.kind == KWIT_GATE_PLATFORM ? WATER : s->number % 2 ? KERB : WHITE;
    span(v, s, 1, 2, !gate ? surface_of(s) : gate->open ? 0x6b5b45ffU : shut);
    for (int side = 0; side < 2; side++) {
        if (s->meets_road[side]) {
            continue;
        }
        if (fabsf(s->road.curvature) > 1.0f / 70.0f && s->road.speed >= 0.99f) {
            band(v, s, 1 + side, -0.15f, 0.5f, s->number % 2 ? KERB : WHITE);
        } else if (s->road.speed >= 0.99f) {
            band(v, s, 1 + side, -0.3f, -0.12f, 0xd5d9dfffU);
        }
        if ((side == 0 ? s->road.left_edge : s->road.right_edge) == KWIT_EDGE_WALL) {
            if ((side == 0 ? s->road.left_run_off : s->road.right_run_off) < LEDGE_METRES) {
                span(v, s, 2 * side, 2 * side + 1, LEDGE);
            }
            band(v, s, 3 * side, 0.0f, 0.8f, WALL);
            band(v, s, 3 * side, 0.12f, 0.55f, s->number / 2 % 2 ? 0x3f7fd1ffU : WHITE);
        }
    }
    if (s->ribbon == 0 && s->number == 0) {
        draw_start_line(v, s);
    }
}

void draw_trees(view *v) {
    for (const tree *t = v->trees; t < v->trees + v->tree_count; t++) {
        if (in_sight(v, t->at, 2.0f * t->radius)) {
            float radius = t->radius * v->zoom;
            paint_disc(&v->canvas, project(v, (kwit_vec3){t->at.x + 0.6, t->at.y - 0.6, 0.0}), radius,
                       SHADOW);
            paint_disc(&v->canvas, project(v, t->at), radius, 0x2b6e3fffU);
            paint_disc(&v->canvas, project(v, (kwit_vec3){t->at.x - 0.3, t->at.y + 0.3, 0.0}), 0.68f * radius,
                       0x388449ffU);
        }
    }
}
