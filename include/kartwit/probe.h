/* A track that is measured in the game's own world (docs/probing.md). The game gives a rough path and a
 * probe, which is a ray cast or a tile lookup. The library finds the centre, the edges and the surface. */
#ifndef KARTWIT_PROBE_H
#define KARTWIT_PROBE_H

#include <kartwit/track.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum kwit_ground {
    KWIT_GROUND_ROAD = 0,    /* road, unless its shape says otherwise */
    KWIT_GROUND_RUN_OFF = 1, /* grass or sand: it can be crossed, but it is not the road */
    KWIT_GROUND_WALL = 2,
    KWIT_GROUND_DROP = 3, /* water, lava or anything else that ends in a rescue */
} kwit_ground;

/* What a probe has found. The library fills in the defaults before each call. */
typedef struct kwit_hit {
    uint32_t size;
    kwit_ground ground; /* default road */
    kwit_vec3 position; /* units; a ray cast must set it, and a lookup sets it if its ground is not level */
    kwit_vec3 normal;   /* of any length; the default, zero, faces the ray */
    float grip, speed;  /* factors on a vehicle's grip and top speed; negative, the default, if unknown */
    const char *tag;    /* makes a spot of this patch of road, such as "boost_pad"; it is copied at once */
} kwit_hit;

typedef struct kwit_probe_desc {
    uint32_t size;
    /* False if `probe` casts a ray, and gives the first scenery on the way from `from` to `to`. True if it
     * looks up the ground at `to`; `from` is then the last point that it was asked about on the way there. */
    bool lookup;
    /* Returns false if there is nothing. It is called only during kwit_track_create_probed, on its thread. */
    bool (*probe)(void *user, const kwit_vec3 *from, const kwit_vec3 *to, kwit_hit *hit);
    void *user;
    /* Units of clear space that a vehicle needs above the road; 0 for 1.5 m. It sets the scale of the search,
     * in a flat world too. */
    float headroom;
    float gravity; /* units/s^2, for the speed that a jump needs; 0 for 9.81 m/s^2 */
} kwit_probe_desc;

KWIT_API void kwit_probe_desc_init(kwit_probe_desc *desc, uint32_t size);
static inline kwit_probe_desc kwit_probe_desc_default(void) {
    kwit_probe_desc desc;
    kwit_probe_desc_init(&desc, sizeof desc);
    return desc;
}

/* As kwit_track_create, but each ribbon's points are only a rough path along its road. A ribbon needs no
 * width. If it has one, the road is looked for only that far from the path. The sections in `desc` override
 * what is found. kwit_track_write saves the result, so that a game need probe only once. */
KWIT_API kwit_track *kwit_track_create_probed(const kwit_track_desc *desc, const kwit_probe_desc *probe,
                                              const kwit_host *host, kwit_error *error);

#ifdef __cplusplus
}
#endif

#endif
