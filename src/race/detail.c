/* Viewers, the level of detail that they call for, and the pose of a racer on rails. */
#include "race/rails.h"

#define FULL_METRES 80.0f
#define REDUCED_METRES 300.0f
#define LEAST_ALIGNED 0.8f /* the cosine of the nose to the road, for a racer to be put on rails */

void kwit_viewer_init(kwit_viewer *viewer, uint32_t size) {
    static const kwit_viewer defaults = {.field_of_view = 360.0f, .unseen = 0.5f, .hysteresis = 0.2f};
    kwit_sized_init(viewer, size, &defaults, sizeof defaults);
}

void kwit_rails_pose_init(kwit_rails_pose *pose, uint32_t size) {
    static const kwit_rails_pose defaults = {0};
    kwit_sized_init(pose, size, &defaults, sizeof defaults);
}

static kwit_detail detail_in_view(const kwit_viewer_state *eye, const kwit_body *body, kwit_detail before) {
    kwit_v3 to = v3_sub(body->pose.position, eye->position);
    float squared = v3_dot(to, to);
    float ahead = v3_dot(to, eye->forward);
    bool seen = ahead * fabsf(ahead) >= eye->cone * squared && !(body->pose.condition & KWIT_HIDDEN);
    float factor = seen ? 1.0f : eye->unseen;
    if (squared <= eye->reaches[0] * factor * (before == KWIT_DETAIL_FULL ? eye->hysteresis : 1.0f)) {
        return KWIT_DETAIL_FULL;
    }
    bool near = squared <= eye->reaches[1] * factor * (before != KWIT_DETAIL_RAILS ? eye->hysteresis : 1.0f);
    return near ? KWIT_DETAIL_REDUCED : KWIT_DETAIL_RAILS;
}

/* Whether a rail could take over from the physics without a jolt. */
static bool is_racing(const kwit_body *body, const kwit_intent *intent) {
    uint32_t upsets = KWIT_STUNNED | KWIT_AIRBORNE;
    return intent->drives && !intent->recovers && !intent->warps && !(body->pose.condition & upsets) &&
           body->off_road < 0.0f && body->motion.nose_along > LEAST_ALIGNED && body->speed >= 0.0f &&
           fabsf(body->place.height) < body->length;
}

kwit_detail kwit_detail_of(const kwit_race *race, int32_t slot) {
    const kwit_rail *rail = &race->rails[slot];
    const kwit_body *body = &race->world.bodies[slot];
    kwit_detail detail = (kwit_detail)rail->fixed;
    if (body->player || (detail == KWIT_DETAIL_BY_VIEW && race->viewers->count == 0)) {
        return KWIT_DETAIL_FULL;
    }
    for (int32_t i = 0; rail->fixed == KWIT_DETAIL_BY_VIEW && i < race->viewers->count; i++) {
        kwit_detail wanted = detail_in_view(&race->viewers->list[i], body, (kwit_detail)rail->detail);
        detail = wanted < detail ? wanted : detail;
    }
    bool fit =
        detail != KWIT_DETAIL_RAILS || rail->carried || is_racing(body, &race->states[slot].driver.intent);
    return fit ? detail : KWIT_DETAIL_REDUCED;
}

static bool is_within(float value, float high) {
    return value >= 0.0f && value <= high;
}

static bool read_viewer(const kwit_space *space, const void *callers, kwit_viewer_state *eye) {
    kwit_viewer viewer = kwit_viewer_default();
    if (!kwit_sized_read(&viewer, sizeof viewer, callers) || !kwit_is_sane(viewer.position) ||
        !kwit_is_sane(viewer.forward) || !is_within(viewer.field_of_view, 360.0f) ||
        !is_within(viewer.full_distance, 1e12f) || !is_within(viewer.reduced_distance, 1e12f) ||
        !is_within(viewer.unseen, 1.0f) || !is_within(viewer.hysteresis, 10.0f)) {
        return false;
    }
    float metres = (float)space->metres_per_unit;
    float full = viewer.full_distance > 0.0f ? viewer.full_distance * metres : FULL_METRES;
    float reduced = viewer.reduced_distance > 0.0f ? viewer.reduced_distance * metres : REDUCED_METRES;
    kwit_v3 forward = v3_unit(kwit_direction_in(space, viewer.forward), v3(0.0f, 0.0f, 0.0f));
    float cosine = kwit_cosf(0.5f * viewer.field_of_view * KWIT_DEGREE);
    bool all_round = v3_dot(forward, forward) == 0.0f || viewer.field_of_view == 360.0f;
    *eye = (kwit_viewer_state){
        .position = kwit_point_in(space, viewer.position),
        .forward = forward,
        .cone = all_round ? -2.0f : cosine * fabsf(cosine),
        .reaches = {full * full, reduced * reduced},
        .unseen = kwit_squaref(viewer.unseen),
        .hysteresis = kwit_squaref(1.0f + viewer.hysteresis),
    };
    return true;
}

kwit_status kwit_race_set_viewers(kwit_race *race, const kwit_viewer *viewers, int32_t count) {
    if (kwit_race_check_phase(race, KWIT_RACE_TELLING, __func__) != KWIT_OK) {
        return KWIT_BAD_ARGUMENT;
    }
    if (count < 0 || count > KWIT_MAX_VIEWERS || (count > 0 && !viewers)) {
        return kwit_race_fail(race, KWIT_BAD_ARGUMENT, "%s: give 0 to %d viewers", __func__,
                              KWIT_MAX_VIEWERS);
    }
    kwit_viewer_list converted;
    kwit_float_mode mode = kwit_float_mode_enter();
    converted.count = 0;
    /* The caller's array is of the structs of its own release. */
    while (converted.count < count &&
           read_viewer(&race->world.track->space,
                       (const char *)viewers + (size_t)converted.count * viewers->size,
                       &converted.list[converted.count])) {
        converted.count++;
    }
    kwit_float_mode_leave(mode);
    if (converted.count < count) {
        return kwit_race_fail(
            race, KWIT_BAD_ARGUMENT,
            "%s: viewer %d has no size, or a figure that is NaN, negative or too large; start "
            "from kwit_viewer_default()",
            __func__, converted.count);
    }
    for (race->viewers->count = 0; race->viewers->count < count; race->viewers->count++) {
        race->viewers->list[race->viewers->count] = converted.list[race->viewers->count];
    }
    return KWIT_OK;
}

kwit_status kwit_race_set_detail(kwit_race *race, kwit_racer racer, kwit_detail detail) {
    kwit_status status = kwit_race_check_change(race, racer, __func__);
    if (status != KWIT_OK) {
        return status;
    }
    if ((uint32_t)detail > KWIT_DETAIL_BY_VIEW) {
        return kwit_race_fail(race, KWIT_BAD_ARGUMENT, "%s: the detail is %d; give a kwit_detail", __func__,
                              (int)detail);
    }
    race->rails[racer.slot].fixed = (uint8_t)detail;
    return KWIT_OK;
}

kwit_status kwit_race_get_rails_pose(kwit_race *race, kwit_racer racer, kwit_rails_pose *pose) {
    kwit_status status = kwit_race_check(race, racer, __func__);
    if (status != KWIT_OK) {
        return status;
    }
    const kwit_rail *rail = &race->rails[racer.slot];
    const kwit_space *space = &race->world.track->space;
    kwit_rails_pose spare;
    kwit_rails_pose *full = pose && pose->size == sizeof spare ? pose : &spare;
    *full = (kwit_rails_pose){.size = sizeof spare, .detail = (kwit_detail)rail->detail};
    if (rail->laid) {
        kwit_float_mode mode = kwit_float_mode_enter();
        full->position = kwit_point_out(space, rail->position);
        full->forward = kwit_direction_out(space, rail->forward);
        full->up = kwit_direction_out(space, rail->up);
        full->velocity = kwit_velocity_out(space, rail->velocity);
        kwit_float_mode_leave(mode);
    }
    return full == pose || kwit_sized_write(pose, full, sizeof spare)
               ? KWIT_OK
               : kwit_race_bad_struct(race, __func__, "kwit_rails_pose");
}
