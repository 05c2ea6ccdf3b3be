/* Levels of detail (LOD), for races of thousands: racers that are far from every viewer cost less
 * (docs/performance.md).
 *
 * The level changes how a racer drives. So every peer of an online game must set the same viewers, including
 * all the players' cameras, or must set the same levels itself. */
#ifndef KARTWIT_DETAIL_H
#define KARTWIT_DETAIL_H

#include <kartwit/race.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum kwit_detail {
    KWIT_DETAIL_FULL = 0,
    KWIT_DETAIL_REDUCED = 1, /* steers on every update, but decides less often */
    KWIT_DETAIL_RAILS = 2,   /* the game may stop its physics, and apply kwit_race_get_rails_pose */
    KWIT_DETAIL_BY_VIEW = 3, /* for kwit_race_set_detail: let the viewers choose again */
} kwit_detail;

enum {
    KWIT_MAX_VIEWERS = 64
};

/* A camera, or a player. */
typedef struct kwit_viewer {
    uint32_t size;
    float field_of_view;    /* degrees across the cone that it sees; default 360 */
    kwit_vec3 position;     /* units */
    kwit_vec3 forward;      /* the cone's axis, of any length; zero to see all round */
    float full_distance;    /* units within which racers are at full detail; 0 for 80 m */
    float reduced_distance; /* units beyond which they are on rails; 0 for 300 m */
    float unseen;           /* factor on both distances outside the cone, or if KWIT_HIDDEN; default 0.5 */
    float hysteresis;       /* a racer loses detail only this fraction beyond a distance; default 0.2 */
} kwit_viewer;

KWIT_API void kwit_viewer_init(kwit_viewer *viewer, uint32_t size);
static inline kwit_viewer kwit_viewer_default(void) {
    kwit_viewer viewer;
    kwit_viewer_init(&viewer, sizeof viewer);
    return viewer;
}

/* Replaces the viewers, which are copied. Each racer gets the highest level that any viewer asks for. With no
 * viewers, every racer is at full detail. */
KWIT_API kwit_status kwit_race_set_viewers(kwit_race *race, const kwit_viewer *viewers, int32_t count);
/* Fixes a racer's level from the next update on. Even so, a player stays at full detail, and a racer in
 * trouble goes on rails only when it is racing again. */
KWIT_API kwit_status kwit_race_set_detail(kwit_race *race, kwit_racer racer, kwit_detail detail);

/* Where a racer should be by the next update. */
typedef struct kwit_rails_pose {
    uint32_t size;
    kwit_detail detail;    /* the current level. The rest is filled only on rails, or with KWIT_ON_RAILS */
    kwit_vec3 position;    /* units */
    kwit_vec3 forward, up; /* of length 1 */
    kwit_vec3 velocity;    /* units/s */
} kwit_rails_pose;

KWIT_API void kwit_rails_pose_init(kwit_rails_pose *pose, uint32_t size);
static inline kwit_rails_pose kwit_rails_pose_default(void) {
    kwit_rails_pose pose;
    kwit_rails_pose_init(&pose, sizeof pose);
    return pose;
}

/* A game that uses the pose sets KWIT_ON_RAILS in the racer's state. It need not set that state again while
 * `detail` is KWIT_DETAIL_RAILS. When the level changes, it starts its physics from the last pose and clears
 * the bit. */
KWIT_API kwit_status kwit_race_get_rails_pose(kwit_race *race, kwit_racer racer, kwit_rails_pose *pose);

#ifdef __cplusplus
}
#endif

#endif
