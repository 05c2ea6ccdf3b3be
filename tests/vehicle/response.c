/* The measured response, against a nose whose delay, lag and gain are known. */
#include "vehicle/response.h"
#include "support/check.h"

enum {
    QUEUE = 128
};

typedef struct nose {
    double delay, lag, gain, frame_rate;
    double knock; /* radians/s that something else adds, for a tenth of every two seconds */
} nose;

/* Three tones, about as a driver's corrections are. */
static double stick_at(double time) {
    return 0.3 * sin(1.3 * time) + 0.15 * sin(4.1 * time + 1.0) + 0.05 * sin(11.0 * time);
}

static void drive(kwit_yaw_response *response, nose n, double seconds) {
    double dt = 1.0 / n.frame_rate, rate = 0.0, queue[QUEUE] = {0};
    int late = (int)(n.delay * n.frame_rate + 0.5);
    for (int frame = 0; frame * dt < seconds; frame++) {
        double asked = stick_at(frame * dt);
        queue[(frame + late) % QUEUE] = asked;
        rate += (n.gain * queue[frame % QUEUE] - rate) * dt / (n.lag + dt);
        double knock = fmod(frame * dt, 2.0) > 1.8 ? n.knock : 0.0;
        kwit_yaw_tick tick = {(float)asked, (float)(rate + knock), 1.0f, 1.3f, (float)dt};
        kwit_yaw_response_observe(response, &tick);
    }
}

static kwit_yaw_response measured(nose n, double seconds) {
    kwit_vehicle kart = kwit_vehicle_default();
    kwit_yaw_response response;
    kwit_yaw_response_start(&response, &kart);
    drive(&response, n, seconds);
    return response;
}

static void delay_lag_and_gain_are_found_in_ten_seconds_at_any_frame_rate(void **state) {
    (void)state;
    static const double RATES[] = {30, 50, 60, 144, 240}, DELAYS[] = {0, 0.1, 0.2}, LAGS[] = {0, 0.2, 0.5};
    for (int i = 0; i < 5 * 3 * 3; i++) {
        nose n = {DELAYS[i % 3], LAGS[i / 3 % 3], 1.7, RATES[i / 9], 0.0};
        kwit_yaw_response found = measured(n, 10.0);
        assert_near(found.delay, n.delay, 0.035);
        assert_near(found.delay + found.lag, n.delay + n.lag, 0.02 + 0.1 * n.lag);
        assert_near(found.gain, 1.7, 0.15);
        assert_between(found.trust, 0.9, 1.0);
    }
}

static void reversed_steering_is_not_trusted(void **state) {
    (void)state;
    kwit_yaw_response found = measured((nose){0.05, 0.1, -1.0, 60, 0.0}, 5.0);
    assert_true(found.gain > 0.0f);
    assert_between(found.trust, 0.0, 0.5);
}

static void knocks_do_not_spoil_it(void **state) {
    (void)state;
    kwit_yaw_response found = measured((nose){0.1, 0.15, 1.0, 60, 0.8}, 20.0);
    assert_near(found.delay, 0.1, 0.035);
    assert_near(found.lag, 0.15, 0.06);
}

static void it_keeps_what_it_has_through_an_hour_without_steering(void **state) {
    (void)state;
    kwit_yaw_response found = measured((nose){0.1, 0.2, 1.0, 30, 0.0}, 10.0);
    for (int frame = 0; frame < 30 * 3600; frame++) {
        kwit_yaw_response_observe(&found, &(kwit_yaw_tick){0.0f, 0.0f, 1.0f, 1.3f, 1.0f / 30});
    }
    assert_near(found.delay, 0.1, 0.035);
    assert_near(found.lag, 0.2, 0.04);
}

static void it_follows_a_change_of_delay(void **state) {
    (void)state;
    kwit_yaw_response found = measured((nose){0.0, 0.1, 1.0, 60, 0.0}, 120.0);
    drive(&found, (nose){0.2, 0.1, 1.0, 60, 0.0}, 90.0);
    assert_near(found.delay, 0.2, 0.04);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(delay_lag_and_gain_are_found_in_ten_seconds_at_any_frame_rate),
        cmocka_unit_test(reversed_steering_is_not_trusted),
        cmocka_unit_test(knocks_do_not_spoil_it),
        cmocka_unit_test(it_keeps_what_it_has_through_an_hour_without_steering),
        cmocka_unit_test(it_follows_a_change_of_delay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
