/* The benchmark: the library, told only a size and a top speed, against the tuned pursuit in each host. */
#include "game.h"
#include "pursuit.h"

#include <kartwit/calibration.h>
#include <kartwit/health.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char USAGE[] =
    "usage: bench_hosts [KIND...] [NAME=VALUE...] [--report] [--quick] [--trace]\n"
    "  KIND      sphere, kinematic, hover, boat, bike, tank or car; all of them by default\n"
    "  NAME      variant, delay (s), lag (s), rate (Hz), scale, unit (m), axes, calibrate, loop (the first\n"
    "            seed), loops, and for --trace laps and cars\n"
    "  --report  other vehicles, delays, frame rates and loops, which nothing may be tuned on\n"
    "  --quick   leaves out the 20 laps and the eight cars\n"
    "  --trace   one race as CSV, a row a frame, and on standard error what was learnt and found\n"
    "Times are ratios to the pursuit's. Counts are sums over the loops.\n";

/* Variants and loops from here up are for reporting only. */
enum {
    FIRST_REPORTED = 1000
};

typedef struct options {
    double variant, delay, lag, rate, scale, unit, axes, calibrate, loop, loops, laps, cars;
    bool kinds[HOST_KINDS];
    bool report, quick, trace;
} options;

static host_setup setup_from(const options *o, host_kind kind) {
    host_setup setup = host_setup_of(kind);
    setup.rules = (host_rules){host_vehicle_of(kind, (uint32_t)o->variant), o->rate, o->delay, o->lag};
    setup.loop = (uint32_t)o->loop;
    setup.scale = o->scale;
    setup.metres_per_unit = o->unit;
    setup.axes = (kwit_axes)o->axes;
    setup.calibrate = o->calibrate != 0;
    return setup;
}

typedef struct row {
    double first, later, worst, reversals, pursuit_lap, field_stuck;
    int hits, pursuit_hits, field_hits;
    bool unfinished;
} row;

static void add_loop(row *r, host_setup setup, const host_pursuit *pursuit, const options *o) {
    host_tally theirs = host_pursuit_race(pursuit, &setup.rules, setup.loop, 5), ours = host_race(&setup);
    r->first += host_laps_time(&ours, 1, 1) / host_laps_time(&theirs, 1, 1) / o->loops;
    r->later += host_laps_time(&ours, 3, 5) / host_laps_time(&theirs, 3, 5) / o->loops;
    r->pursuit_lap += host_laps_time(&theirs, 3, 5) / 3 / o->loops;
    r->reversals += ours.reversals / ours.time / o->loops;
    r->hits += ours.wall_hits;
    r->pursuit_hits += theirs.wall_hits;
    r->unfinished |= ours.laps < setup.laps;
    if (o->quick)
        return;
    setup.cars = HOST_MAX_CARS;
    host_tally field = host_race(&setup);
    r->field_hits += field.wall_hits;
    r->field_stuck += field.stuck;
    r->unfinished |= field.laps < setup.laps;
    setup.cars = 1;
    setup.laps = 20;
    host_tally long_run = host_race(&setup);
    for (int lap = 4; lap <= setup.laps; lap++)
        r->worst = fmax(r->worst, host_laps_time(&long_run, lap, lap) / host_laps_time(&long_run, 3, 3));
    r->unfinished |= long_run.laps < setup.laps;
}

static void print_row(const options *o, host_kind kind) {
    host_setup setup = setup_from(o, kind);
    host_pursuit pursuit = host_pursuit_tune(&setup.rules, setup.loop, (int)o->loops);
    row r = {0};
    for (int i = 0; i < (int)o->loops; i++, setup.loop++)
        add_loop(&r, setup, &pursuit, o);
    printf("%-9s %7.0f %5.0f %4.0f %4.0f | %6.1f %4d | %5.2f %5.2f %4d %11.1f", host_kind_name(kind),
           o->variant, 1000 * o->delay, 1000 * o->lag, o->rate, r.pursuit_lap, r.pursuit_hits, r.first,
           r.later, r.hits, r.reversals);
    if (!o->quick)
        printf(" %8.2f | %4d %7.0f", r.worst, r.field_hits, r.field_stuck);
    puts(r.unfinished ? "  not all finished" : "");
    fflush(stdout);
}

static void print_reported_rows(options o, host_kind kind) {
    static const struct {
        double delay, lag, rate, scale, unit;
        kwit_axes axes;
    } GAMES[] = {
        {0, 0.05, 50, 1, 1, KWIT_AXES_UNITY},
        {0.067, 0.15, 30, 1, 0.01, KWIT_AXES_UNREAL},
        {0.125, 0, 120, 0.5, 0.05, KWIT_AXES_2D_SCREEN},
    };
    for (int i = 0; i < (int)(sizeof GAMES / sizeof *GAMES); i++) {
        o.variant = FIRST_REPORTED + i;
        o.loop = FIRST_REPORTED + (3 * (int)kind + i) * o.loops;
        o.delay = GAMES[i].delay;
        o.lag = GAMES[i].lag;
        o.rate = GAMES[i].rate;
        o.scale = GAMES[i].scale;
        o.unit = GAMES[i].unit;
        o.axes = GAMES[i].axes;
        print_row(&o, kind);
    }
}

static bool to_stream(void *stream, const void *data, size_t length) {
    return fwrite(data, 1, length, stream) == length;
}

static void print_trace(const options *o, host_kind kind) {
    host_setup setup = setup_from(o, kind);
    setup.laps = (int)o->laps;
    setup.cars = (int)o->cars;
    host_game *game = host_open(&setup);
    const host_car *car = &game->world.cars[0];
    const host_body *body = &car->body;
    const kwit_controls *pad = &game->controls[0];
    puts("time,x,y,distance,offset,speed,slip,yaw_rate,steer,throttle,brake,reverse,touching");
    while (host_step(game)) {
        double slip = remainder(body->heading - atan2(body->vy, body->vx), 2 * HOST_PI);
        printf("%.3f,%.2f,%.2f,%.1f,%.2f,%.2f,%.3f,%.3f,%.3f,%.2f,%.2f,%d,%d\n", game->world.time, body->x,
               body->y, car->place.distance, car->place.offset, hypot(body->vx, body->vy), slip,
               body->yaw_rate, pad->steer, pad->throttle, pad->brake, pad->reverse, car->touching);
    }
    if (setup.calibrate)
        kwit_race_write_calibration(game->race, game->racers[0], (kwit_sink){to_stream, stderr});
    kwit_finding finding = kwit_finding_default();
    for (int i = 0; kwit_race_get_finding(game->race, game->racers[0], i, &finding) == KWIT_OK; i++)
        fprintf(stderr, "# %s: %s\n", finding.id, finding.text);
    host_close(game);
}

static bool read_number(options *o, const char *word) {
    const struct {
        const char *prefix;
        double *value, least, most;
    } numbers[] = {
        {"variant=", &o->variant, 0, 1e6},
        {"delay=", &o->delay, 0, 0.5},
        {"lag=", &o->lag, 0, 2},
        {"rate=", &o->rate, 10, 240},
        {"scale=", &o->scale, 0.01, 100},
        {"unit=", &o->unit, 0.001, 100},
        {"axes=", &o->axes, 0, KWIT_AXES_2D_SCREEN},
        {"calibrate=", &o->calibrate, 0, 1},
        {"loop=", &o->loop, 0, 1e6},
        {"loops=", &o->loops, 1, 100},
        {"laps=", &o->laps, 1, HOST_MAX_LAPS},
        {"cars=", &o->cars, 1, HOST_MAX_CARS},
    };
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        size_t length = strlen(numbers[i].prefix);
        if (strncmp(word, numbers[i].prefix, length) != 0)
            continue;
        char *end;
        double value = *numbers[i].value = strtod(word + length, &end);
        return end > word + length && !*end && value >= numbers[i].least && value <= numbers[i].most;
    }
    return false;
}

static bool read_word(options *o, const char *word) {
    if (host_kind_named(word) != HOST_KINDS)
        return o->kinds[host_kind_named(word)] = true;
    if (strcmp(word, "--report") == 0)
        return o->report = true;
    if (strcmp(word, "--quick") == 0)
        return o->quick = true;
    if (strcmp(word, "--trace") == 0)
        return o->trace = true;
    return read_number(o, word);
}

int main(int argc, char **argv) {
    options o = {
        .rate = 60, .scale = 1, .unit = 1, .calibrate = 1, .loop = 1, .loops = 3, .laps = 5, .cars = 1};
    for (int i = 1; i < argc; i++)
        if (strcmp(argv[i], "--help") == 0) {
            return fputs(USAGE, stdout) < 0;
        } else if (!read_word(&o, argv[i])) {
            fprintf(stderr, "cannot use '%s'\n%s", argv[i], USAGE);
            return 2;
        }
    bool all = !memchr(o.kinds, true, sizeof o.kinds);
    if (!o.trace)
        printf("%34s| pursuit     | alone%*s\n%s%s\n", "ms   ms   Hz ", o.quick ? 0 : 44,
               o.quick ? "" : "| eight cars",
               "host      variant delay  lag rate |  lap s hits | lap 1   3-5 hits reversals/s",
               o.quick ? "" : " worst/20 | hits stuck s");
    for (host_kind kind = 0; kind < HOST_KINDS; kind++) {
        if (!all && !o.kinds[kind])
            continue;
        if (o.trace)
            print_trace(&o, kind);
        else if (o.report)
            print_reported_rows(o, kind);
        else
            print_row(&o, kind);
    }
    return 0;
}
