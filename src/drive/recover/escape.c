#include "drive/recover/escape.h"

kwit_flat_pose kwit_escape_advance(const kwit_escape *escape, kwit_flat_pose from, int move) {
    if (kwit_move_spins(move)) {
        float sin = kwit_move_turn(move) * kwit_sinf(KWIT_SPIN_ANGLE), cos = kwit_cosf(KWIT_SPIN_ANGLE);
        return (kwit_flat_pose){from.x, from.y, from.cos * cos - from.sin * sin,
                                from.sin * cos + from.cos * sin};
    }
    const kwit_primitive *primitive = kwit_move_primitive(escape, move);
    float gear = kwit_move_gear(move);
    float turn = kwit_move_turn(move);
    float sin = turn * gear * primitive->step_sin;
    float cos = turn != 0.0f ? primitive->step_cos : 1.0f;
    float ahead = gear * (turn != 0.0f ? primitive->radius * primitive->step_sin : primitive->step);
    float aside = turn * primitive->radius * (1.0f - cos);
    return (kwit_flat_pose){from.x + ahead * from.cos - aside * from.sin,
                            from.y + ahead * from.sin + aside * from.cos, from.cos * cos - from.sin * sin,
                            from.sin * cos + from.cos * sin};
}

kwit_flat_pose kwit_escape_pose(const kwit_escape *escape, const kwit_body *body) {
    kwit_v3 to = v3_sub(body->pose.position, escape->origin);
    kwit_v3 nose = v3(v3_dot(body->pose.forward, escape->x), v3_dot(body->pose.forward, escape->y), 0.0f);
    nose = v3_unit(nose, v3(1.0f, 0.0f, 0.0f));
    return (kwit_flat_pose){v3_dot(to, escape->x), v3_dot(to, escape->y), nose.x, nose.y};
}
