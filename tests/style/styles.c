#include "base/random.h"
#include "line/shapes.h"
#include "line/style.h"
#include "line/text.h"
#include "style/log.h"
#include "support/check.h"
#include "support/game.h"
#include "vehicle/limits.h"

static const char CAREFUL[] =
    "kartwit: 1\noverall: {cornering: 0.7, braking: 0.5, throttle: 0.8, gap: [0, 0.15, 0]}\n"
    "turns: {hairpin: {cornering: 0.5}}\n";

/* Someone who drives a line exactly, and a learner that watches them. */
typedef struct lesson {
    kwit_track *track;
    kwit_vehicle car;
    kwit_line *line;
    kwit_learner *learner;
    float length;
    double clock, interval; /* s */
} lesson;

static kwit_style *parsed(const char *text) {
    kwit_error error;
    kwit_style *style = kwit_style_parse("s.yaml", text, strlen(text), NULL, &error);
    if (!style) {
        fail_msg("%s", error.text);
    }
    return style;
}

static kwit_line *line_of(const kwit_track *track, const kwit_vehicle *vehicle, const kwit_style *style) {
    kwit_line_desc desc = kwit_line_desc_default();
    desc.vehicle = vehicle;
    desc.style = style;
    kwit_line *line = kwit_line_create(track, &desc, NULL, NULL);
    assert_non_null(line);
    return line;
}

static float lap_time_of(const kwit_track *track, const kwit_vehicle *vehicle, const kwit_style *style) {
    kwit_line *line = line_of(track, vehicle, style);
    float time = kwit_line_lap_time(line, KWIT_LANE_RACING);
    kwit_line_destroy(line);
    return time;
}

static lesson begin_on(kwit_track *track, int32_t max_laps, const kwit_host *host) {
    lesson l = {track, point_mass(), .length = track->ribbons[0].strip.length, .interval = 0.05};
    kwit_style *style = parsed(CAREFUL);
    l.line = line_of(track, &l.car, style);
    l.learner = kwit_learner_create(track, max_laps, host, NULL);
    kwit_style_destroy(style);
    return l;
}

static lesson begin(int32_t max_laps) {
    return begin_on(circuit_of(2, 1, NULL), max_laps, NULL);
}

static void end(lesson *l) {
    kwit_learner_destroy(l->learner);
    kwit_line_destroy(l->line);
    kwit_track_destroy(l->track);
}

static kwit_line_sample sample(const kwit_line *line, double distance) {
    kwit_line_sample at = kwit_line_sample_default();
    kwit_line_get_sample(line, KWIT_LANE_RACING, 0, distance, &at);
    return at;
}

typedef struct manner {
    double pace;  /* 0 counts as 1; negative goes backwards */
    double aside; /* m north */
    bool unseen, disturbed, no_speed;
} manner;

/* Drives between two points of the race, counted in laps. */
static void drive(lesson *l, double from, double to, manner m) {
    const double step = 0.1; /* m */
    double pace = m.pace != 0.0 ? fabs(m.pace) : 1.0;
    double due = l->clock;
    for (int32_t i = 0; i < (int32_t)(fabs(to - from) * l->length / step); i++) {
        double distance = from * l->length + copysign(i * step, to - from);
        kwit_line_sample at = sample(l->line, distance);
        if (l->clock >= due && !m.unseen) {
            kwit_observation seen = {sizeof seen, m.no_speed ? -1.0f : (float)(pace * at.speed), l->clock,
                                     at.position, m.disturbed};
            seen.position.y += m.aside;
            assert_int_equal(kwit_learner_watch(l->learner, &seen), KWIT_OK);
            due = l->clock + l->interval;
        }
        kwit_vec3 next = sample(l->line, distance + step).position;
        l->clock += hypot(next.x - at.position.x, next.y - at.position.y) / (pace * at.speed);
    }
}

static kwit_lap_info lap(const lesson *l, int32_t index) {
    kwit_lap_info info = {.size = sizeof info};
    assert_int_equal(kwit_learner_get_lap(l->learner, index, &info), KWIT_OK);
    return info;
}

static void a_style_is_recovered_from_its_laps_and_carries_over(void **state) {
    (void)state;
    static page file;
    lesson l = begin(4);
    drive(&l, -0.01, 2.01, (manner){0});
    kwit_style *learnt = kwit_learner_make_style(l.learner, &l.car, NULL);
    assert_int_equal(kwit_style_write(learnt, onto(&file), NULL), KWIT_OK);
    kwit_style *read = parsed(file.text);
    assert_near(read->turns[KWIT_TURN_HAIRPIN].habit.cornering, 0.5, 0.03);
    assert_near(read->turns[KWIT_TURN_SWEEPER].habit.cornering, 0.7, 0.03);
    assert_near(read->overall.habit.braking, 0.5, 0.05);
    assert_near(read->overall.habit.throttle, 0.8, 0.05);
    assert_near(read->overall.habit.top_speed, 1, 0); /* no straight is long enough to tell */
    assert_near(read->overall.gap[KWIT_GAP_APEX], 0.15, 0.03);
    assert_near(read->overall.gap[KWIT_GAP_EXIT], 0, 0.03);
    assert_near(lap_time_of(l.track, &l.car, read) / kwit_line_lap_time(l.line, KWIT_LANE_RACING), 1, 0.01);

    kwit_track *reversed = kwit_track_create_reversed(l.track, NULL);
    kwit_style *truth = parsed(CAREFUL);
    kwit_vehicle kart = kwit_vehicle_default();
    assert_true(kwit_style_knows(read, l.track));
    assert_false(kwit_style_knows(read, reversed));
    assert_near(lap_time_of(reversed, &kart, read) / lap_time_of(reversed, &kart, truth), 1, 0.01);
    kwit_style_destroy(truth);
    kwit_style_destroy(read);
    kwit_style_destroy(learnt);
    kwit_track_destroy(reversed);
    end(&l);
}

static void variation_is_learnt_from_laps_that_differ(void **state) {
    (void)state;
    lesson l = begin(4);
    l.interval = 0.5;
    drive(&l, -0.02, 1, (manner){.pace = 1.02, .no_speed = true});
    drive(&l, 1, 2.02, (manner){.pace = 0.98, .no_speed = true});
    kwit_style *style = kwit_learner_make_style(l.learner, &l.car, NULL);
    assert_non_null(style);
    assert_near(style->overall.habit.pace_spread, 0.02 * sqrt(2), 0.008);
    kwit_style_destroy(style);
    end(&l);
}

static void a_pace_scales_the_lap_time(void **state) {
    (void)state;
    kwit_track *track = circuit_of(2, 1, NULL);
    kwit_vehicle car = point_mass();
    kwit_style *slower = parsed("kartwit: 1\npace: 0.8\n");
    kwit_style *faster = parsed("kartwit: 1\npace: 1.5\n");
    float fastest = lap_time_of(track, &car, NULL);
    assert_near(lap_time_of(track, &car, slower) * 0.8, fastest, 0.015 * fastest);
    assert_near(lap_time_of(track, &car, faster), fastest, 1e-3); /* nobody outdrives the vehicle */
    kwit_style_destroy(slower);
    kwit_style_destroy(faster);
    kwit_track_destroy(track);
}

static void each_spoilt_lap_is_dropped_for_its_own_reason(void **state) {
    (void)state;
    static const struct {
        double from, to; /* within the lap */
        manner fault;
        kwit_lap_verdict verdict;
    } LAPS[] = {
        {0, 0, {.pace = 1}, KWIT_LAP_CLEAN},
        {0.02, 0.06, {.aside = 30}, KWIT_LAP_OFF_ROAD},
        {0.3, 0.4, {.unseen = true}, KWIT_LAP_HOLE},
        {0.3, 0.301, {.aside = 500}, KWIT_LAP_CLEAN}, /* a receiver's glitch */
        {0.3, 0.29, {.pace = -0.3}, KWIT_LAP_BACKWARDS},
        {0.3, 0.305, {.pace = 0.02}, KWIT_LAP_STOPPED},
        {0.3, 0.315, {.pace = 0.5}, KWIT_LAP_INCIDENT},
        {0.1, 0.9, {.pace = 0.85}, KWIT_LAP_SLOW},
        {0.1, 0.9, {.disturbed = true}, KWIT_LAP_DISTURBED},
        {0, 0.02, {.pace = 0.5}, KWIT_LAP_STANDING_START},
        {0, 0, {.pace = 1}, KWIT_LAP_CLEAN},
    };
    const int32_t count = KWIT_COUNT(LAPS);
    lesson l = begin(count);
    drive(&l, -0.4, 0, (manner){0});
    for (int32_t i = 0; i < count; i++) {
        drive(&l, i, i + LAPS[i].from, (manner){0});
        drive(&l, i + LAPS[i].from, i + LAPS[i].to, LAPS[i].fault);
        drive(&l, i + LAPS[i].to, i + 1, (manner){0});
    }
    assert_int_equal(kwit_learner_lap_count(l.learner), count + 1);
    assert_int_equal(lap(&l, 0).verdict, KWIT_LAP_PARTIAL);
    for (int32_t i = 0; i < count; i++) {
        assert_int_equal(lap(&l, i + 1).verdict, LAPS[i].verdict);
    }
    assert_near(lap(&l, 1).time, kwit_line_lap_time(l.line, KWIT_LANE_RACING), 0.05);
    assert_near(lap(&l, count).time, lap(&l, 1).time, 0.1);
    assert_near(lap(&l, 3).distance, 0.3 * l.length, 10);
    end(&l);
}

static void a_reset_clock_is_bridged_and_a_warp_is_not(void **state) {
    (void)state;
    lesson l = begin(4);
    drive(&l, 0, 0.5, (manner){0});
    l.clock = -1000;
    drive(&l, 0.5, 1.3, (manner){0});
    drive(&l, 1.6, 2, (manner){0});
    assert_int_equal(lap(&l, 0).verdict, KWIT_LAP_CLEAN);
    assert_near(lap(&l, 0).time, kwit_line_lap_time(l.line, KWIT_LANE_RACING), 0.1);
    assert_int_equal(lap(&l, 1).verdict, KWIT_LAP_PARTIAL);
    assert_int_equal(lap(&l, 2).verdict, KWIT_LAP_PARTIAL);
    end(&l);
}

static void watching_takes_no_memory_and_keeps_the_latest_laps(void **state) {
    (void)state;
    test_game game = {0};
    kwit_host host = test_game_host(&game);
    lesson l = begin_on(circuit_of(2, 1, NULL), 2, &host);
    int64_t allocations = game.allocations;
    drive(&l, 0, 5.5, (manner){0});
    assert_int_equal(kwit_learner_lap_count(l.learner), 3);
    assert_int_equal(lap(&l, 0).number, 4);
    assert_int_equal(game.allocations, allocations);
    end(&l);
    assert_int_equal(game.bytes, 0);
}

static void learning_survives_every_failed_allocation(void **state) {
    (void)state;
    test_game game = {0};
    kwit_host host = test_game_host(&game);
    piece half[] = {{40, 0}, arc(25, 180)};
    lesson l = begin_on(track_of((plan){half, 2, 2, .width = 12}, NULL), 2, &host);
    drive(&l, 0, 1.1, (manner){0});
    size_t bytes = game.bytes;
    bool done = false;
    for (int64_t failing = 1; !done; failing++) {
        game.failing = game.allocations + failing;
        kwit_error error = {0};
        kwit_vehicle fitted = kwit_vehicle_default();
        kwit_ghost *ghost = kwit_learner_make_ghost(l.learner, &error);
        kwit_style *style = ghost && kwit_learner_fit_vehicle(l.learner, &fitted, &error) == KWIT_OK
                                ? kwit_learner_make_style(l.learner, &fitted, &error)
                                : NULL;
        done = style != NULL;
        assert_int_equal(error.status, done ? KWIT_OK : KWIT_OUT_OF_MEMORY);
        kwit_style_destroy(style);
        kwit_ghost_destroy(ghost);
        assert_int_equal(game.bytes, bytes);
    }
    end(&l);
}

static void assert_refused(manner m, double from, double to, const char *cause) {
    lesson l = begin(4);
    kwit_error error;
    drive(&l, from, to, m);
    assert_null(kwit_learner_make_style(l.learner, NULL, &error));
    assert_int_equal(error.status, KWIT_NOT_FOUND);
    assert_contains(error.message, cause);
    assert_null(kwit_learner_make_ghost(l.learner, NULL));
    assert_int_equal(kwit_learner_fit_vehicle(l.learner, &l.car, NULL), KWIT_NOT_FOUND);
    kwit_observation lost = {sizeof lost, .position = {NAN, 0, 0}};
    assert_int_equal(kwit_learner_watch(l.learner, &lost), KWIT_BAD_ARGUMENT);
    end(&l);
}

static void laps_that_teach_nothing_are_refused_with_the_cause(void **state) {
    (void)state;
    assert_refused((manner){0}, 0, 0.8, "no clean lap");
    assert_refused((manner){.aside = 150}, 0, 1.1, "another track");
    assert_refused((manner){.pace = -1}, 1.1, 0, "other way round");
    assert_null(kwit_learner_create(NULL, 4, NULL, NULL));
    assert_null(kwit_learner_make_style(NULL, NULL, NULL));
}

/* The laps use 0.7 of 12 m/s^2 sideways, 0.5 of 12 in braking and 0.8 of 6 from the engine. */
static void a_fitted_vehicle_lies_a_little_above_the_laps(void **state) {
    (void)state;
    lesson l = begin(4);
    drive(&l, 0, 1.1, (manner){0});
    kwit_vehicle fitted = kwit_vehicle_default();
    assert_int_equal(kwit_learner_fit_vehicle(l.learner, &fitted, NULL), KWIT_OK);
    assert_between(kwit_grip_at(&fitted, 30), 8.4, 1.7 * 8.4);
    assert_between(kwit_braking_at(&fitted, 30), 6, 1.7 * 6);
    assert_between(kwit_acceleration_at(&fitted, 30), 4.8, 1.4 * 4.8);
    for (int32_t distance = 0; distance < (int32_t)l.length; distance++) {
        kwit_line_sample at = sample(l.line, distance);
        assert_true(at.speed < fitted.top_speed);
        assert_true(kwit_turn_radius_at(&fitted, at.speed) * fabsf(at.curvature) < 1);
    }
    end(&l);
}

static void a_stage_is_learnt_from_a_standing_start(void **state) {
    (void)state;
    piece road[] = {{200, 0}, arc(20, 170), {200, 0}, arc(50, -80), {150, 0}};
    lesson l = begin_on(track_of((plan){road, 5, .width = 10, .open = true}, NULL), 4, NULL);
    drive(&l, 0.001, 1, (manner){0});
    drive(&l, 0.001, 1, (manner){0});
    assert_int_equal(lap(&l, 0).verdict, KWIT_LAP_CLEAN);
    assert_int_equal(lap(&l, 1).verdict, KWIT_LAP_CLEAN);
    kwit_style *style = kwit_learner_make_style(l.learner, &l.car, NULL);
    assert_near(style->turns[KWIT_TURN_HAIRPIN].habit.cornering, 0.5, 0.04);
    assert_near(lap_time_of(l.track, &l.car, style) / kwit_line_lap_time(l.line, KWIT_LANE_RACING), 1, 0.02);
    kwit_style_destroy(style);
    end(&l);
}

static void a_ghost_replays_the_best_lap_and_repeats_it(void **state) {
    (void)state;
    static page file;
    lesson l = begin(4);
    drive(&l, -0.01, 1, (manner){.pace = 0.97});
    drive(&l, 1, 2.01, (manner){0});
    kwit_ghost *made = kwit_learner_make_ghost(l.learner, NULL);
    assert_int_equal(kwit_ghost_write(made, onto(&file), NULL), KWIT_OK);
    kwit_host godot = kwit_host_default();
    godot.axes = KWIT_AXES_GODOT;
    kwit_ghost *ghost = kwit_ghost_parse("g.csv", file.text, file.length, &godot, NULL);
    assert_near(kwit_ghost_duration(ghost), kwit_line_lap_time(l.line, KWIT_LANE_RACING), 0.05);
    for (int32_t i = 1; i < 20; i++) {
        kwit_line_sample at = sample(l.line, l.length * i / 20.0);
        kwit_ghost_pose pose = {.size = sizeof pose};
        assert_int_equal(kwit_ghost_get_pose(ghost, at.time + i % 3 * kwit_ghost_duration(ghost), &pose),
                         KWIT_OK);
        assert_near(hypot(pose.position.x - at.position.x, -pose.position.z - at.position.y), 0, 1.5);
        assert_near(hypot(pose.velocity.x, pose.velocity.z), at.speed, 0.04 * at.speed);
        assert_near(pose.forward.x, at.forward.x, 0.05);
    }
    kwit_ghost_destroy(ghost);
    kwit_ghost_destroy(made);
    end(&l);
}

static void a_ghost_whose_ends_are_apart_waits_at_the_last(void **state) {
    (void)state;
    static const char RUN[] = "time,x,y\n5,0,0\n6,10,0\n7,20,0\n";
    static const char BACK[] = "time,x,y\n5,0,0\n6,10,0\n4,20,0\n";
    kwit_ghost *ghost = kwit_ghost_parse("g.csv", RUN, strlen(RUN), NULL, NULL);
    kwit_ghost_pose pose = {.size = sizeof pose};
    kwit_ghost_get_pose(ghost, 0.25, &pose);
    assert_near(pose.position.x, 2.5, 1e-9);
    kwit_ghost_get_pose(ghost, 9, &pose);
    assert_near(pose.position.x, 20, 1e-9);
    assert_near(pose.velocity.x, 0, 0);
    kwit_ghost_destroy(ghost);
    kwit_error error;
    assert_null(kwit_ghost_parse("g.csv", BACK, strlen(BACK), NULL, &error));
    assert_int_equal(error.line, 4);
}

/* Each log is of 10 m/s eastwards. */
static void logs_in_other_names_and_units_read_alike(void **state) {
    (void)state;
    static const char *const LOGS[] = {
        "time,x,y,speed\n0,0,0,10\n1,10,0,10\n2,20,0,10\n",
        "0,0,0,10\n1,10,0,10\n2,20,0,10\n",
        "Logger,Mk 2\n\nSpeed;PosY;PosX;Time\nkm/h;m;m;ms\n36,0;0;0;0\n36,0;0;10;1000\n36,0;0;20;2000\n",
        "t,x (cm),y (cm),speed (m/s)\n0,0,0,22.37\n1,1000,0,22.37\n2,2000,0,22.37\n", /* mislabelled mph */
        "timestamp,east,north,v\n5000,0,0,10\n6000,10,0,10\n6500,,,10\n7000,20,0,10\n",
        "time,racer,x,y,speed\n0:59.0,3,0,0,10\n0:59.0,4,9,9,1\n1:00.0,3,10,0,10\n1:01.0,3,20,0,10\n",
    };
    for (size_t i = 0; i < KWIT_COUNT(LOGS); i++) {
        kwit_loader loader = kwit_loader_begin(NULL, NULL);
        kwit_lap_log log;
        assert_true(
            kwit_log_read(&log, &loader, kwit_loader_adopt(&loader, "l.csv", LOGS[i], strlen(LOGS[i])), -1));
        assert_int_equal(log.count, 3);
        assert_near(log.rows[2].time - log.rows[0].time, 2, 1e-9);
        assert_near(log.rows[2].position.x, 20, 1e-9);
        assert_near(log.rows[2].speed, 10, 0.01);
        assert_int_equal(kwit_loader_end(&loader), KWIT_OK);
    }
}

static void noise_is_smoothed_without_cutting_the_corner(void **state) {
    (void)state;
    enum {
        ROWS = 1000
    };
    static kwit_log_row rows[ROWS];
    for (uint64_t i = 0; i < ROWS; i++) {
        double angle = 0.025 * (double)i;
        rows[i] = (kwit_log_row){0.04 * (double)i,
                                 {30 * cos(angle) + 0.5 * kwit_draw_normal(1, 0, 0, i),
                                  30 * sin(angle) + 0.5 * kwit_draw_normal(1, 0, 1, i), 0},
                                 -1,
                                 0};
    }
    kwit_loader loader = kwit_loader_begin(NULL, NULL);
    assert_true(kwit_log_smooth(&(kwit_lap_log){rows, ROWS, false}, &loader));
    kwit_loader_end(&loader);
    double mean = 0.0;
    double square = 0.0;
    for (int32_t i = 0; i < ROWS; i++) {
        double wide = hypot(rows[i].position.x, rows[i].position.y) - 30;
        mean += wide / ROWS;
        square += wide * wide / ROWS;
    }
    assert_near(mean, 0, 0.06);
    assert_between(sqrt(square), 0, 0.17);
}

static void a_bad_style_is_refused_at_its_place(void **state) {
    (void)state;
#define TRACK "kartwit: 1\ntrack: {length: 100, through: [[0, 0], [0, 0], [0, 0], [0, 0]], segments: "
    static const char *const CASES[][2] = {
        {"kartwit: 1\nturns: {hairpn: {}}", "hairpin"},
        {"kartwit: 1\noverall: {cornering: 80}", "cornering"},
        {"kartwit: 1\noverall: {gap: 0.1}", "[entry, apex, exit]"},
        {"kartwit: 1\ncaps: {ramming: 0}", "ramming"},
        {"kartwit: 1\ntrack: {length: 100, through: [], segments: []}", "4 points"},
        {TRACK "[{at: [5, 6, 7]}, {at: [1, 2, 3]}]}", "driving order"},
        {TRACK "[{at: [5, 6, 700]}]}", "100"},
    };
    for (size_t i = 0; i < KWIT_COUNT(CASES); i++) {
        kwit_error error;
        assert_null(kwit_style_parse("s.yaml", CASES[i][0], strlen(CASES[i][0]), NULL, &error));
        assert_contains(error.message, CASES[i][1]);
        assert_int_equal(error.line, 2);
    }
}

static void a_slow_style_still_takes_a_jump_at_speed(void **state) {
    (void)state;
    static const char TEXT[] = "kartwit: 1\nclosed: false\nsmooth: false\nwidth: 10\n"
                               "points: [[0, 0], [100, 0], [200, 0], [300, 0], [400, 0]]\n"
                               "sections: [{from: 3, to: 3.1, jump_speed: 20}]\n";
    kwit_track *track = kwit_track_parse("jump.yaml", TEXT, strlen(TEXT), NULL, NULL);
    kwit_style *style = parsed("kartwit: 1\noverall: {top_speed: 0.5, throttle: 0.3}\n");
    kwit_line *line = line_of(track, NULL, style);
    assert_near(sample(line, 200).speed, 0.5 * 25, 0.01);
    assert_between(sample(line, 300).speed, 20, 25);
    kwit_line_destroy(line);
    kwit_style_destroy(style);
    kwit_track_destroy(track);
}

/* The share of the engine that is learnt from laps with a burst of speed on each long straight. */
static float throttle_learnt_with_a_boost(bool drifts) {
    lesson l = begin(4);
    drive(&l, -0.01, 0, (manner){0});
    for (int half = 0; half < 4; half++) {
        drive(&l, 0.5 * half, 0.5 * half + 0.01, (manner){0});
        drive(&l, 0.5 * half + 0.01, 0.5 * half + 0.07, (manner){.pace = 1.3});
        drive(&l, 0.5 * half + 0.07, 0.5 * half + 0.5, (manner){0});
    }
    drive(&l, 2, 2.01, (manner){0});
    l.car.drift = kwit_vehicle_default().drift;
    l.car.drift.enabled = drifts;
    kwit_style *style = kwit_learner_make_style(l.learner, &l.car, NULL);
    assert_non_null(style);
    float throttle = style->overall.habit.throttle;
    kwit_style_destroy(style);
    end(&l);
    return throttle;
}

static void a_drifts_boost_is_not_taken_for_the_drivers_own_throttle(void **state) {
    (void)state;
    const double truth = 0.8;
    double error_if_taken = fabs(throttle_learnt_with_a_boost(false) - truth);
    assert_between(error_if_taken, 0.02, 0.2);
    assert_near(throttle_learnt_with_a_boost(true), truth, 0.5 * error_if_taken);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_style_is_recovered_from_its_laps_and_carries_over),
        cmocka_unit_test(variation_is_learnt_from_laps_that_differ),
        cmocka_unit_test(a_pace_scales_the_lap_time),
        cmocka_unit_test(each_spoilt_lap_is_dropped_for_its_own_reason),
        cmocka_unit_test(a_reset_clock_is_bridged_and_a_warp_is_not),
        cmocka_unit_test(watching_takes_no_memory_and_keeps_the_latest_laps),
        cmocka_unit_test(learning_survives_every_failed_allocation),
        cmocka_unit_test(laps_that_teach_nothing_are_refused_with_the_cause),
        cmocka_unit_test(a_fitted_vehicle_lies_a_little_above_the_laps),
        cmocka_unit_test(a_stage_is_learnt_from_a_standing_start),
        cmocka_unit_test(a_ghost_replays_the_best_lap_and_repeats_it),
        cmocka_unit_test(a_ghost_whose_ends_are_apart_waits_at_the_last),
        cmocka_unit_test(logs_in_other_names_and_units_read_alike),
        cmocka_unit_test(noise_is_smoothed_without_cutting_the_corner),
        cmocka_unit_test(a_bad_style_is_refused_at_its_place),
        cmocka_unit_test(a_slow_style_still_takes_a_jump_at_speed),
        cmocka_unit_test(a_drifts_boost_is_not_taken_for_the_drivers_own_throttle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
