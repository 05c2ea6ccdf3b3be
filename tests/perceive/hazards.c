/* No number of harmless hazards hides one that matters. */
#include "drive/scene.h"
#include "race/race.h"

#include <kartwit/decisions.h>

#define OBSTACLE_X 300.0
enum {
    MOST_CLUTTER = 4000
};

/* Two rows of one kind, at `offset` on either side of the centre, from well before the obstacle to beyond it.
 */
typedef struct clutter {
    kwit_hazard_kind kind;
    float offset, spacing, strength;
} clutter;

static const clutter CLUTTERS[] = {
    {KWIT_HAZARD_SOLID, 9.0f, 1.0f, 1.0f},  /* posts beside the road */
    {KWIT_HAZARD_SOLID, 6.3f, 0.2f, 1.0f},  /* a fence on its edge */
    {KWIT_HAZARD_TRAP, 5.0f, 0.25f, 1.0f},  /* cones on the road, clear of the line */
    {KWIT_HAZARD_PICKUP, 0.2f, 0.5f, 1.0f}, /* coins along the line */
    {KWIT_HAZARD_TRAP, 0.2f, 0.5f, 0.0f},   /* traps on the line that the game has switched off */
};

/* A bare race with one racer, which the test puts where it likes. */
typedef struct run {
    kwit_race *race;
    kwit_racer racer;
} run;

static void add_hazard(kwit_race *race, kwit_hazard_kind kind, kwit_vec3 at, float radius, float strength) {
    kwit_hazard_desc desc = kwit_hazard_desc_default();
    desc.kind = kind;
    desc.position = at;
    desc.radius = radius;
    desc.strength = strength;
    kwit_hazard handle;
    assert_int_equal(kwit_race_add_hazard(race, &desc, &handle), KWIT_OK);
}

static run open_run(const scene *s, const kwit_behaviour *behaviour, const clutter *c,
                    kwit_hazard_kind real) {
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = s->track;
    desc.max_hazards = MOST_CLUTTER;
    run r = {kwit_race_create(&desc, NULL, NULL), {0}};
    assert_non_null(r.race);
    kwit_racer_desc entry = kwit_racer_desc_default();
    entry.behaviour = behaviour;
    assert_int_equal(kwit_race_add_racer(r.race, &entry, &r.racer), KWIT_OK);
    for (int i = 0; (float)i * c->spacing < 250.0f; i++) {
        double x = OBSTACLE_X - 200.0 + (double)i * c->spacing;
        add_hazard(r.race, c->kind, (kwit_vec3){x, c->offset, 0.0}, 0.2f, c->strength);
        add_hazard(r.race, c->kind, (kwit_vec3){x, -c->offset, 0.0}, 0.2f, c->strength);
    }
    add_hazard(r.race, real, (kwit_vec3){OBSTACLE_X, 0.0, 0.0}, 1.0f, 1.0f);
    return r;
}

/* Holds the racer at one place on the centre line, until it has made a few decisions there. */
static const kwit_driver *hold_at(run r, double x, double speed, uint32_t condition) {
    kwit_state state = kwit_state_default();
    state.position = (kwit_vec3){x, 0.0, 0.0};
    state.forward = (kwit_vec3){1.0, 0.0, 0.0};
    state.velocity = (kwit_vec3){speed, 0.0, 0.0};
    state.condition = condition;
    for (int i = 0; i < 6; i++) {
        assert_int_equal(kwit_race_set_state(r.race, r.racer, &state), KWIT_OK);
        assert_int_equal(kwit_race_update(r.race, 0.1), KWIT_OK);
    }
    return &r.race->states[r.racer.slot].driver;
}

static void lane_goes_round_an_obstacle_or_a_trap_among_any_clutter(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(600, 12), false);
    const kwit_behaviour *centre = scene_behaviour(
        &s, "kartwit: 1\nsettings: {greed: 0}\nactions: {drive: {score: 1, do: {follow: {lane: centre}}}}\n");
    for (size_t i = 0; i < KWIT_COUNT(CLUTTERS); i++) {
        for (int trap = 0; trap < 2; trap++) {
            run r = open_run(&s, centre, &CLUTTERS[i], trap ? KWIT_HAZARD_TRAP : KWIT_HAZARD_SOLID);
            const kwit_driver *driver = hold_at(r, OBSTACLE_X - 35.0, 25.0, 0);
            kwit_view view = kwit_race_view(r.race, (int32_t)r.racer.slot);
            kwit_section section = kwit_section_at(&view, KWIT_LANE_CENTRE, (float)OBSTACLE_X);
            assert_between(fabsf(kwit_section_offset(&section, driver->path.lane)), 1.7, 4.0);
            kwit_race_destroy(r.race);
        }
    }
    scene_close(&s);
}

static void behaviour_is_shown_the_hazard_in_its_way_among_any_clutter(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(600, 12), false);
    const kwit_behaviour *wary = scene_behaviour(
        &s,
        "kartwit: 1\nsettings: {greed: 0}\nchannels: {note: {}}\nactions:\n"
        "  drive: {score: 1, do: {follow: {lane: centre}}}\n"
        "  far_off: {channel: note, for_each: hazard, score: {input: hazard.seconds, range: [2.5, 3]}}\n");
    for (size_t i = 0; i < KWIT_COUNT(CLUTTERS); i++) {
        run r = open_run(&s, wary, &CLUTTERS[i], KWIT_HAZARD_SOLID);
        hold_at(r, OBSTACLE_X - 80.0, 25.0, 0);
        kwit_decision decision = kwit_decision_default();
        assert_int_equal(kwit_race_get_decision(r.race, r.racer, 1, &decision), KWIT_OK);
        assert_int_equal(decision.target, r.race->world.state->hazards_added - 1);
        kwit_race_destroy(r.race);
    }
    scene_close(&s);
}

static void warp_lands_clear_of_an_obstacle_among_any_clutter(void **state) {
    (void)state;
    scene s;
    scene_open(&s, STRAIGHT(600, 12), false);
    for (size_t i = 0; i < KWIT_COUNT(CLUTTERS); i++) {
        run r = open_run(&s, s.stock, &CLUTTERS[i], KWIT_HAZARD_SOLID);
        hold_at(r, OBSTACLE_X - 3.0, 0.0, KWIT_STUNNED);
        kwit_controls controls = kwit_controls_default();
        assert_int_equal(kwit_race_get_controls(r.race, r.racer, &controls), KWIT_OK);
        assert_between(controls.warp_position.x, OBSTACLE_X + 2.0, OBSTACLE_X + 10.0);
        kwit_race_destroy(r.race);
    }
    scene_close(&s);
}

/* From a standstill against the obstacle, the recovery's map must hold it too. */
static void kart_gets_past_an_obstacle_between_two_fences(void **state) {
    (void)state;
    static sim_obstacle obstacles[1201];
    scene s;
    scene_open(&s, STRAIGHT(400, 10), false);
    for (int i = 0; i < 1200; i++) {
        obstacles[i] = (sim_obstacle){{OBSTACLE_X - 120.0 + 0.125 * i, i % 2 ? 5.5 : -5.5, 0.0}, 0.2f, false};
    }
    obstacles[1200] = (sim_obstacle){{OBSTACLE_X, 0.0, 0.0}, 1.5f, false};
    for (int standing = 0; standing < 2; standing++) {
        sim_racer racer = {.behaviour = s.stock,
                           .start = standing ? sim_start_on(s.track, (float)OBSTACLE_X - 2.8f, 0.0f, 0.0f)
                                             : sim_start_on(s.track, 150.0f, 0.0f, 25.0f)};
        sim_desc desc = scene_desc(&s, &racer, 1);
        desc.obstacles = obstacles;
        desc.obstacle_count = (int32_t)KWIT_COUNT(obstacles);
        sim_game *game = scene_start_with(&s, &desc);
        sim_run_for(game, 9.0);
        assert_true(game->karts[0].position.x > OBSTACLE_X + 10.0);
        assert_int_equal(game->karts[0].result.contacts + game->karts[0].result.resets, 0);
    }
    scene_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lane_goes_round_an_obstacle_or_a_trap_among_any_clutter),
        cmocka_unit_test(behaviour_is_shown_the_hazard_in_its_way_among_any_clutter),
        cmocka_unit_test(warp_lands_clear_of_an_obstacle_among_any_clutter),
        cmocka_unit_test(kart_gets_past_an_obstacle_between_two_fences),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
