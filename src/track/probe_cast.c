/* Asks the game's probe, in the game's axes and units, and checks its answers. */
#include "track/probe.h"

#include <string.h>

#define NUDGE 0.01f        /* headrooms; a ray that slips between two triangles is cast again this far away */
#define OFF_THE_RAY 0.5f   /* headrooms by which a hit may miss its ray */
#define STEEPEST_FOOT 0.4f /* cosine between the ground's normal and the path's */

static bool refuse(kwit_prober *prober, kwit_status status, const kwit_vec3 *to, const char *fault) {
    prober->failed = true;
    return kwit_fail(prober->loader, status, KWIT_NOWHERE,
                     "asked about [%.1f, %.1f, %.1f], the probe gave %s", to->x, to->y, to->z, fault);
}

/* The library's own copy, which is the same pointer for the same text. NULL after reporting why not. */
static const char *keep_tag(kwit_prober *prober, const kwit_vec3 *to, const char *tag) {
    for (int32_t i = 0; i < prober->tag_count; i++) {
        if (strcmp(prober->tags[i], tag) == 0) {
            return prober->tags[i];
        }
    }
    if (prober->tag_count == KWIT_MAX_PROBE_TAGS) {
        refuse(prober, KWIT_OVER_LIMIT, to,
               "more than 64 different tags; tag kinds of place, not each place");
        return NULL;
    }
    const char *copy = kwit_arena_text(&prober->loader->scratch, tag, strlen(tag));
    if (!copy) {
        prober->failed = true;
        return kwit_out_of_memory(prober->loader);
    }
    return prober->tags[prober->tag_count++] = copy;
}

static bool is_factor(float factor) {
    return factor < 0 || (factor > 0 && factor <= KWIT_MAX_SURFACE_FACTOR);
}

/* NULL, or what is wrong with it. */
static const char *fault_of(const kwit_prober *prober, kwit_v3 from, kwit_v3 to, const kwit_touch *touch) {
    if (!isfinite(v3_length(touch->at) + v3_length(touch->normal))) {
        return "no position, or a position or normal that is not finite; set both, or for a tile lookup set "
               "`lookup`";
    }
    kwit_v3 nearest = v3_lerp(from, to, kwit_segment_foot(from, to, touch->at));
    if (!prober->desc.lookup && v3_length(v3_sub(touch->at, nearest)) > OFF_THE_RAY * prober->headroom) {
        return "a position that is not on the ray; give it in the world's coordinates";
    }
    if ((uint32_t)touch->ground > KWIT_GROUND_DROP) {
        return "an unknown kind of ground; use a kwit_ground";
    }
    if (touch->ground < KWIT_GROUND_WALL && !(is_factor(touch->grip) && is_factor(touch->speed))) {
        return "a grip or speed that is no share; give one above 0 and up to 10";
    }
    return NULL;
}

/* `facing` is the side from which the surface is seen. */
static bool ask(kwit_prober *prober, kwit_v3 from, kwit_v3 to, kwit_v3 facing, kwit_touch *touch) {
    const kwit_vec3 ends[2] = {kwit_point_out(&prober->space, from), kwit_point_out(&prober->space, to)};
    kwit_hit hit = {.size = sizeof hit,
                    .position = prober->desc.lookup ? ends[1] : (kwit_vec3){NAN, NAN, NAN},
                    .grip = -1,
                    .speed = -1};
    if (prober->failed || !prober->desc.probe(prober->desc.user, &ends[0], &ends[1], &hit)) {
        return false;
    }
    *touch = (kwit_touch){.at = kwit_point_in(&prober->space, hit.position),
                          .normal = kwit_direction_in(&prober->space, hit.normal),
                          .ground = hit.ground,
                          .grip = hit.grip,
                          .speed = hit.speed};
    const char *fault = fault_of(prober, from, to, touch);
    if (fault) {
        return refuse(prober, KWIT_BAD_ARGUMENT, &ends[1], fault);
    }
    touch->normal = v3_unit(v3_scale(touch->normal, kwit_signf(v3_dot(touch->normal, facing))), facing);
    touch->tag = hit.tag && *hit.tag ? keep_tag(prober, &ends[1], hit.tag) : NULL;
    return !prober->failed;
}

bool kwit_probe_cast(kwit_prober *prober, kwit_v3 from, kwit_v3 to, kwit_touch *touch) {
    return ask(prober, from, to, v3_unit(v3_sub(from, to), v3(0, 0, 1)), touch);
}

bool kwit_probe_ground(kwit_prober *prober, kwit_v3 last, kwit_v3 at, kwit_v3 up, float above, float below,
                       kwit_touch *touch) {
    if (prober->desc.lookup) {
        bool found = ask(prober, last, at, up, touch);
        if (found) {
            touch->at = v3(at.x, at.y, touch->at.z); /* a tile may answer with its own middle */
        }
        return found;
    }
    if (ask(prober, v3_move(at, up, above), v3_move(at, up, -below), up, touch)) {
        return true;
    }
    const kwit_v3 askew = v3(0.8f, 0.5f, 0.33f); /* along no axis or diagonal, as seams often are */
    at = v3_move(at, askew, NUDGE * prober->headroom);
    return ask(prober, v3_move(at, up, above), v3_move(at, up, -below), up, touch);
}

bool kwit_touch_is_footing(const kwit_touch *touch, kwit_v3 up) {
    return touch->ground < KWIT_GROUND_WALL && v3_dot(touch->normal, up) > STEEPEST_FOOT;
}
