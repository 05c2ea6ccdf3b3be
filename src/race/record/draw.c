/* Debug drawing through the game's callbacks. */
#include "base/format.h"
#include "perceive/neighbours.h"
#include "race/rails.h"
#include "race/record/outline.h"

#include <kartwit/dump.h>

#include <string.h>

/* Okabe and Ito's colour-blind-safe set. */
#define GREY 0x999999ffu
#define SKY 0x56b4e9ffu
#define GREEN 0x009e73ffu
#define ORANGE 0xe69f00ffu
#define VERMILION 0xd55e00ffu
#define YELLOW 0xf0e442ffu
#define WHITE 0xffffffffu

#define PATH_SECONDS 2.0f
enum {
    PATH_STEPS = 16
};

typedef struct painter {
    const kwit_race *race;
    const kwit_space *space;
    kwit_canvas canvas;
} painter;

void kwit_canvas_init(kwit_canvas *canvas, uint32_t size) {
    kwit_canvas defaults = {.layers = UINT32_MAX};
    kwit_sized_init(canvas, size, &defaults, sizeof defaults);
}

static void line(const painter *p, kwit_v3 from, kwit_v3 to, uint32_t colour) {
    kwit_vec3 ends[] = {kwit_point_out(p->space, from), kwit_point_out(p->space, to)};
    if (p->canvas.line)
        p->canvas.line(p->canvas.user, &ends[0], &ends[1], colour);
}

static void point(const painter *p, kwit_v3 position, float radius, uint32_t colour) {
    kwit_vec3 at = kwit_point_out(p->space, position);
    if (p->canvas.point)
        p->canvas.point(p->canvas.user, &at, radius * (float)p->space->units_per_metre, colour);
}

static void label(const painter *p, kwit_v3 position, const char *text, uint32_t colour) {
    kwit_vec3 at = kwit_point_out(p->space, position);
    if (p->canvas.label)
        p->canvas.label(p->canvas.user, &at, text, colour);
}

static void draw_edges(const painter *p, const kwit_strip *strip) {
    for (int32_t i = 0, next; i < strip->count; i = next) {
        next = kwit_next_vertex(strip, NULL, i);
        const kwit_station *from = &strip->stations[i], *to = &strip->stations[next];
        for (int side = KWIT_LEFT; side <= KWIT_RIGHT; side++) {
            float sign = kwit_side_sign(side);
            line(p, kwit_station_point(from, sign * from->width[side]),
                 kwit_station_point(to, sign * to->width[side]), GREY);
        }
    }
}

static void draw_line(const painter *p, const kwit_line *racing) {
    for (int32_t r = 0; r < racing->track->ribbon_count; r++) {
        const kwit_strip *route = &racing->track->ribbons[r].route;
        const kwit_lane_point *lane = racing->routes[r].lanes[KWIT_LANE_RACING];
        for (int32_t i = 0, next; i < route->count; i = next) {
            next = kwit_next_vertex(route, lane, i);
            line(p, kwit_station_point(&route->stations[i], lane[i].offset),
                 kwit_station_point(&route->stations[next], lane[next].offset), SKY);
        }
    }
}

static void draw_path(const painter *p, const kwit_view *view, const kwit_driver *driver) {
    uint32_t colour = kwit_driver_reflexes(driver) != 0 ? ORANGE : GREEN;
    float start = view->perception->motion.distance, step = PATH_SECONDS * kwit_road_speed(view) / PATH_STEPS;
    kwit_v3 from = kwit_lane_position(view, driver, driver->path.lane, start);
    for (int32_t i = 1; i <= PATH_STEPS; i++) {
        kwit_v3 to = kwit_lane_position(view, driver, driver->path.lane, start + (float)i * step);
        line(p, from, to, colour);
        from = to;
    }
    kwit_v3 aim = kwit_lane_position(view, driver, driver->path.lane, driver->controller.aim_distance);
    line(p, view->self->pose.position, aim, WHITE);
    point(p, aim, 0.25f * view->self->width, WHITE);
}

static void draw_candidates(const painter *p, const kwit_view *view, const kwit_driver *driver) {
    const kwit_lane_costs *weighed = &driver->lane_costs;
    for (int32_t c = 0; c < weighed->count; c++) {
        float cost = 0.0f;
        for (int32_t term = 0; term < KWIT_TERM_COUNT; term++)
            cost += weighed->costs[term][c];
        char text[32];
        kwit_format(text, sizeof text, "%.1f", (double)cost);
        uint32_t colour = weighed->lanes[c] == driver->path.lane ? GREEN : GREY;
        kwit_v3 at = kwit_lane_position(view, driver, weighed->lanes[c], driver->controller.aim_distance);
        point(p, at, 0.1f * view->self->width, colour);
        label(p, at, text, colour);
    }
}

static void draw_actions(const painter *p, const kwit_view *view, kwit_blackboard blackboard) {
    const kwit_behaviour *behaviour = blackboard.behaviour;
    char text[256];
    size_t length = 0;
    for (int32_t channel = 0; channel < behaviour->channel_count; channel++) {
        int32_t winner = kwit_blackboard_winner(blackboard, channel);
        if (winner < 0)
            continue;
        const kwit_action *action = &behaviour->actions[winner];
        length +=
            kwit_format(text + length, sizeof text - length, "%s%s", length > 0 ? " + " : "", action->name);
        bool of_rivals =
            action->list >= 0 && strcmp(behaviour->lists[action->list].about.family, "rival") == 0;
        const kwit_neighbour *rival =
            of_rivals ? kwit_find_neighbour(view, kwit_blackboard_target(blackboard, channel)) : NULL;
        if (rival && kwit_body_of(view, rival)->present)
            line(p, view->self->pose.position, kwit_body_of(view, rival)->pose.position, YELLOW);
    }
    kwit_v3 up = kwit_station_at(view, view->perception->motion.distance)->up;
    if (length > 0)
        label(p, v3_move(view->self->pose.position, up, view->self->length), text, WHITE);
}

static void draw_racer(const painter *p, int32_t slot) {
    const kwit_racer_setup *setup = &p->race->setups[slot];
    if (!setup->group || !p->race->world.bodies[slot].present || p->race->states[slot].fresh ||
        p->race->rails[slot].asleep)
        return;
    const kwit_driver *driver = &p->race->states[slot].driver;
    kwit_view view = kwit_race_view(p->race, slot);
    if (p->canvas.layers & KWIT_DRAW_PATH)
        draw_path(p, &view, driver);
    if (p->canvas.layers & KWIT_DRAW_CANDIDATES)
        draw_candidates(p, &view, driver);
    if (p->canvas.layers & KWIT_DRAW_ACTIONS)
        draw_actions(p, &view, kwit_setup_blackboard(setup));
}

static void draw_props(const painter *p, const kwit_line *racing) {
    static const uint32_t HAZARD_COLOURS[] = {GREY, VERMILION, YELLOW, SKY};
    const kwit_world *world = &p->race->world;
    for (int32_t r = 0; (p->canvas.layers & KWIT_DRAW_EDGES) && r < world->track->ribbon_count; r++)
        draw_edges(p, &world->track->ribbons[r].strip);
    if ((p->canvas.layers & KWIT_DRAW_LINE) && racing)
        draw_line(p, racing);
    for (int32_t slot = 0; (p->canvas.layers & KWIT_DRAW_HAZARDS) && slot < world->max_hazards; slot++) {
        const kwit_hazard_state *hazard = &world->hazards[slot];
        if (hazard->generation % 2 == 1)
            point(p, hazard->position, hazard->radius, HAZARD_COLOURS[hazard->kind]);
    }
}

kwit_status kwit_race_draw(kwit_race *race, kwit_racer racer, const kwit_canvas *canvas) {
    bool all = racer.slot == 0 && racer.generation == 0;
    if (!race)
        return KWIT_BAD_ARGUMENT;
    kwit_status status = all ? KWIT_OK : kwit_race_check(race, racer, __func__);
    if (status != KWIT_OK)
        return status;
    painter p = {race, &race->world.track->space, kwit_canvas_default()};
    if (!kwit_sized_read(&p.canvas, sizeof p.canvas, canvas))
        return kwit_race_bad_struct(race, __func__, "kwit_canvas");
    kwit_float_mode mode = kwit_float_mode_enter();
    int32_t first = (int32_t)racer.slot;
    if (all) {
        first = race->racer_count > 0 ? race->by_id[0].slot : -1;
    }
    draw_props(&p, first >= 0 ? race->setups[first].line : NULL);
    for (int32_t i = 0; i < (all ? race->racer_count : 1); i++)
        draw_racer(&p, all ? race->by_id[i].slot : first);
    kwit_float_mode_leave(mode);
    return KWIT_OK;
}
