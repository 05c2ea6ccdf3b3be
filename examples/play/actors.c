/* What moves: the camera, karts, items and tyre marks. */
#include "base/random.h"
#include "sim/rules.h"
#include "view.h"

#define CAMERA_SECONDS 0.35f
#define MARK_SECONDS 8.0
#define HEADROOM 2.5f   /* m; a road further above a thing than this is drawn over it */
#define DRIFT_POSE 0.4f /* radians by which a drifting kart is drawn turned in */

const colour KART_COLOURS[FIELD] = {0xf59e0bffU, 0x56b4e9ffU, 0x2dd4a0ffU, 0xf0e442ffU,
                                    0xc879d8ffU, 0x3b6fe0ffU, 0xe8e8e8ffU, 0xf0413cffU};
static const colour TIER_COLOURS[] = {0xffffffb0U, 0x5cc8ffffU, 0xffa630ffU, 0xd77bffffU};

/* A frame on the canvas: x runs ahead and y to the side, in the thing's own size. */
typedef struct pose {
    point at, ahead;
} pose;

static point local(pose p, float x, float y) {
    return (point){p.at.x + p.ahead.x * x - p.ahead.y * y, p.at.y + p.ahead.y * x + p.ahead.x * y};
}

static pose pose_of(const view *v, kwit_vec3 at, kwit_v3 forward, float size, float turn) {
    float angle = atan2f(forward.y, forward.x) + turn;
    point from = project(v, at);
    point to = project(v, (kwit_vec3){at.x + size * cosf(angle), at.y + size * sinf(angle), 0.0});
    return (pose){from, {to.x - from.x, to.y - from.y}};
}

/* A shape that is the same on both sides: half as wide as `back_width` at x = `back`, and so on. */
static void wedge(painter *c, pose p, float back, float back_width, float front, float front_width,
                  colour fill) {
    paint_quad(c, local(p, back, -back_width), local(p, front, -front_width), local(p, front, front_width),
               local(p, back, back_width), fill);
}

static void lay_marks(view *v, const sim_game *game, const sim_kart *kart) {
    if (kart->airborne || !(kart->drift != 0 || kart->sliding > 0.3f || kart->spinning > 0.0f)) {
        return;
    }
    kwit_v3 left = v3_cross(kart->up, kart->forward);
    for (int side = -1; side <= 1; side += 2) {
        kwit_v3 wheel = v3_move(v3_scale(kart->forward, -0.45f), left, 0.38f * (float)side);
        kwit_vec3 to = {kart->position.x + wheel.x, kart->position.y + wheel.y, kart->position.z};
        kwit_vec3 from = {to.x - kart->velocity.x * game->desc.dt, to.y - kart->velocity.y * game->desc.dt,
                          to.z};
        v->marks[v->mark_count++ % MOST_MARKS] = (tyre_mark){from, to, game->clock->time};
    }
}

void view_follow(view *v, const sim_game *game, bool at_once) {
    const sim_kart *kart = &game->karts[PLAYER];
    float ease = at_once ? 1.0f : game->desc.dt / CAMERA_SECONDS;
    float pace = kwit_minf(sim_speed(kart) / kart->vehicle.top_speed, 1.0f);
    kwit_v3 heading = v3_unit(v3(kart->forward.x, kart->forward.y, 0.0f), v->top);
    kwit_v3 top = v->north_up ? v3(0.0f, 1.0f, 0.0f) : heading;
    float angle = atan2f(v->top.y, v->top.x) + ease * atan2f(v3_cross(v->top, top).z, v3_dot(v->top, top));
    v->top = at_once ? top : v3(cosf(angle), sinf(angle), 0.0f);
    v->zoom = kwit_lerpf(v->zoom, kwit_lerpf(21.0f, 15.0f, pace), at_once ? 1.0f : 0.3f * ease);
    float ahead = v->north_up ? 0.0f : 0.27f * PAINT_HEIGHT / v->zoom;
    v->eye = (kwit_vec3){kart->position.x + v->top.x * ahead, kart->position.y + v->top.y * ahead, 0.0};
    for (int32_t i = 0; i < FIELD; i++) {
        lay_marks(v, game, &game->karts[i]);
    }
}

void draw_item(painter *c, sim_item item, point at, float radius) {
    pose up = {at, {0.0f, -radius}};
    if (item == SIM_SHELL || item == SIM_HOMING_SHELL) {
        paint_disc(c, at, radius, WHITE);
        paint_disc(c, at, 0.8f * radius, item == SIM_SHELL ? 0x1fa85affU : 0xe0342fffU);
        paint_ring(c, at, 0.45f * radius, (item == SIM_SHELL ? 0.45f : 0.16f) * radius,
                   item == SIM_SHELL ? 0x7be3a0ffU : WHITE);
    } else if (item == SIM_TRAP) {
        wedge(c, up, -0.9f, 1.2f, 1.2f, 0.0f, INK);
        wedge(c, up, -0.74f, 0.92f, 0.88f, 0.0f, GOLD);
        wedge(c, up, -0.2f, 0.07f, 0.35f, 0.11f, INK);
        paint_disc(c, local(up, -0.45f, 0.0f), 0.12f * radius, INK);
    } else if (item == SIM_SHIELD) {
        paint_disc(c, at, radius, 0x6fd8ff50U);
        paint_ring(c, at, radius, 0.16f * radius, 0x8fe3ffffU);
    } else if (item == SIM_BOOST) {
        for (int i = 0; i < 2; i++) {
            float x = 0.75f * (float)i - 0.2f;
            colour fill = i ? GOLD : 0xff7a2effU;
            paint_quad(c, local(up, x + 0.4f, 0), local(up, x - 0.25f, 0.85f), local(up, x - 0.7f, 0.85f),
                       local(up, x - 0.05f, 0), fill);
            paint_quad(c, local(up, x + 0.4f, 0), local(up, x - 0.25f, -0.85f), local(up, x - 0.7f, -0.85f),
                       local(up, x - 0.05f, 0), fill);
        }
    }
}

static void draw_exhaust(view *v, const sim_game *game, int32_t index, pose p) {
    const sim_kart *kart = &game->karts[index];
    float size = kart->vehicle.length * v->zoom;
    float flicker = kwit_draw(2, (uint64_t)index, 0, (uint64_t)game->clock->steps);
    if (kart->boost > 0.0f) {
        wedge(&v->canvas, p, -1.5f - 0.5f * flicker, 0.0f, -0.45f, 0.24f, 0xff7a2ee0U);
        wedge(&v->canvas, p, -1.0f - 0.3f * flicker, 0.0f, -0.45f, 0.14f, 0xffe680ffU);
    }
    for (uint64_t i = 0; i < 10 && kart->drift != 0; i++) {
        float back = kwit_draw(3, (uint64_t)index, i, (uint64_t)game->clock->steps);
        float aside = (i % 2 ? 0.32f : -0.32f) +
                      0.5f * back * (kwit_draw(4, i, 0, (uint64_t)game->clock->steps) - 0.5f);
        paint_disc(&v->canvas, local(p, -0.45f - 0.7f * back, aside), size * 0.1f * (1.2f - back),
                   TIER_COLOURS[sim_drift_tier(kart)]);
    }
}

static void draw_kart(view *v, const sim_game *game, int32_t index) {
    const sim_kart *kart = &game->karts[index];
    painter *c = &v->canvas;
    float height = kwit_clampf(kart->ground.location.height, -5.0f, 4.0f);
    float length = kart->vehicle.length * (1.1f + 0.13f * height);
    float turn =
        4.0f * KWIT_PIF * kwit_squaref(kart->spinning / SPIN_SECONDS) - DRIFT_POSE * (float)kart->drift;
    bool blinks = kart->immune > 0.0f && kart->spinning <= 0.0f && game->clock->steps / 5 % 2;
    float alpha = blinks || (kart->result.finished && index != PLAYER) ? 0.45f : 1.0f;
    float lift = 0.12f + 0.4f * kwit_maxf(height, 0.0f);
    pose p = pose_of(v, kart->position, kart->forward, length, turn);
    wedge(c,
          pose_of(v, (kwit_vec3){kart->position.x + lift, kart->position.y - lift, 0.0}, kart->forward,
                  length, turn),
          -0.52f, 0.36f, 0.52f, 0.3f, SHADOW);
    draw_exhaust(v, game, index, p);
    for (int i = 0; i < 4; i++) {
        float x = i < 2 ? 0.27f : -0.3f;
        float y = i % 2 ? 0.27f : -0.27f;
        float steered = i < 2 ? 0.06f * kart->wheel : 0.0f;
        paint_line(c, local(p, x - 0.12f, y - steered), local(p, x + 0.12f, y + steered),
                   0.15f * length * v->zoom, faded(INK, alpha));
    }
    colour body = faded(KART_COLOURS[index], alpha);
    wedge(c, p, -0.4f, 0.19f, -0.05f, 0.25f, body);
    wedge(c, p, -0.05f, 0.25f, 0.46f, 0.09f, body);
    wedge(c, p, 0.42f, 0.27f, 0.52f, 0.2f, body);
    wedge(c, p, -0.54f, 0.3f, -0.42f, 0.3f, body);
    paint_disc(c, local(p, -0.1f, 0.0f), 0.17f * length * v->zoom, faded(INK, alpha));
    paint_disc(c, local(p, -0.13f, 0.0f), 0.12f * length * v->zoom, faded(WHITE, alpha));
    if (kart->trailing >= 0) {
        draw_item(c, kart->items[kart->trailing], local(p, -0.9f, 0.0f), 0.3f * length * v->zoom);
    }
    if (kart->shield > 0.0f) {
        draw_item(c, SIM_SHIELD, p.at, 0.85f * length * v->zoom);
    }
}

static void draw_prop(view *v, const sim_game *game, const sim_prop *prop) {
    painter *c = &v->canvas;
    float radius = prop->radius * v->zoom;
    if (prop->kind == SIM_OBSTACLE) {
        paint_disc(c, project(v, prop->position), radius, INK);
        paint_ring(c, project(v, prop->position), 0.8f * radius, 0.3f * radius, WHITE);
    } else if (prop->kind == SIM_FIXED_TRAP) {
        paint_disc(c, project(v, prop->position), prop->wait > 0.0f ? 0.0f : radius, GOLD);
    } else if (prop->kind == SIM_PAD) {
        kwit_spot_info spot = {.size = sizeof spot};
        kwit_road road = {.size = sizeof road};
        kwit_track_get_spot(game->desc.track, prop->spot, &spot);
        kwit_track_get_road(game->desc.track, spot.location, &road);
        pose p = pose_of(v, prop->position, v3((float)road.forward.x, (float)road.forward.y, 0.0f),
                         prop->radius, 0.0f);
        wedge(c, p, -1.2f, 1.0f, 1.2f, 1.0f, 0xf26a1bffU);
        for (int i = 0; i < 3; i++) {
            float x = -1.05f + 0.7f * (float)i;
            wedge(c, p, x, 0.8f, x + 0.65f, 0.0f, game->clock->steps / 6 % 3 == i ? WHITE : GOLD);
        }
    } else {
        float size = 0.6f * (1.0f - kwit_rampf(prop->wait, 0.0f, 0.25f));
        pose p = pose_of(v, prop->position, v3(1.0f, 0.0f, 0.0f), size, 1.5f * (float)game->clock->time);
        wedge(c, p, -1.0f, 1.0f, 1.0f, 1.0f, WHITE);
        wedge(c, p, -0.82f, 0.82f, 0.82f, 0.82f, 0x8b5cf6ffU);
        paint_text(c, (point){p.at.x, p.at.y - 0.5f * size * v->zoom}, size * v->zoom, ALIGN_CENTRE, WHITE,
                   "?");
    }
}

static bool in_storey(const view *v, kwit_vec3 at, float bottom, float top) {
    return at.z + HEADROOM >= bottom && at.z + HEADROOM < top && in_sight(v, at, 5.0f);
}

/* All that lies under the slabs from the level `top` up, and over those below `bottom`. */
static void draw_storey(view *v, const sim_game *game, float bottom, float top) {
    for (uint32_t i = 0; i < v->mark_count && i < MOST_MARKS; i++) {
        const tyre_mark *mark = &v->marks[i];
        if (in_storey(v, mark->to, bottom, top)) {
            float fresh = (float)(1.0 - (game->clock->time - mark->time) / MARK_SECONDS);
            paint_line(&v->canvas, project(v, mark->from), project(v, mark->to), 0.18f * v->zoom,
                       faded(INK, 0.3f * fresh));
        }
    }
    for (const sim_prop *prop = game->props; prop < game->props + game->clock->prop_count; prop++) {
        if (in_storey(v, prop->position, bottom, top)) {
            draw_prop(v, game, prop);
        }
    }
    for (const sim_shot *shot = game->shots; shot < game->shots + game->clock->shot_count; shot++) {
        if (in_storey(v, shot->position, bottom, top)) {
            kwit_vec3 tail = {shot->position.x - 0.06 * shot->velocity.x,
                              shot->position.y - 0.06 * shot->velocity.y, 0.0};
            paint_line(&v->canvas, project(v, tail), project(v, shot->position), 0.4f * v->zoom, 0xffffff48U);
            draw_item(&v->canvas, shot->item, project(v, shot->position),
                      SHOT_LENGTHS * game->length * v->zoom);
        }
    }
    for (int32_t i = 0; i < FIELD; i++) {
        if (in_storey(v, game->karts[i].position, bottom, top)) {
            draw_kart(v, game, i);
        }
    }
}

void draw_world(view *v, const sim_game *game) {
    draw_ground(v);
    float bottom = -INFINITY;
    float last = v->slabs[0].level;
    for (const slab *s = v->slabs; s < v->slabs + v->slab_count; s++) {
        if (s->level > last + 0.5f) {
            draw_storey(v, game, bottom, s->level);
            bottom = last = s->level;
        }
        draw_slab(v, s, game);
    }
    draw_storey(v, game, bottom, INFINITY);
    draw_trees(v);
    /* Over everything, so that the player is not lost in a pack or under a bridge. */
    pose marker = {project(v, game->karts[PLAYER].position), {0.0f, -v->zoom}};
    wedge(&v->canvas, marker, -2.25f, 0.55f, -1.35f, 0.0f, WHITE);
    wedge(&v->canvas, marker, -2.13f, 0.34f, -1.57f, 0.0f, KART_COLOURS[PLAYER]);
}
