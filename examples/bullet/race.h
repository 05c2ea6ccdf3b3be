// Six bots race three laps in Bullet's raycast vehicles. kartwit is told only the cars' size and top speed,
// and learns the rest as they drive.
#pragma once

#include "physics.h"

#include <kartwit/race.h>

#include <cstdio>
#include <cstdlib>

constexpr int RACERS = 6, LAPS = 3;
constexpr float COUNTDOWN = 1, TIME_LIMIT = 240; // s
constexpr float MOST_TROUBLE = 2;                // s off the road or in contact, for each racer

inline kwit_vec3 to_kwit(const btVector3 &v) {
    return {v.x(), v.y(), v.z()};
}

inline btVector3 to_bullet(const kwit_vec3 &v) {
    return {btScalar(v.x), btScalar(v.y), btScalar(v.z)};
}

inline void require(bool ok, const kwit_error *error) {
    if (ok)
        return;
    std::fprintf(stderr, "%s\n", error->text);
    std::exit(1);
}

template <typename T> using Owner = std::unique_ptr<T, void (*)(T *)>;

template <typename T> Owner<T> own(T *object, void (*destroy)(T *), const kwit_error &error) {
    require(object != nullptr, &error);
    return {object, destroy};
}

inline kwit_road road_at(const kwit_track *track, float distance) {
    kwit_road road = kwit_road_default();
    kwit_track_get_road(track, {0, distance, 0, 0}, &road);
    return road;
}

struct Bot {
    explicit Bot(World &world) : car(world) {}

    Car car;
    kwit_racer racer{};
    kwit_standing standing = kwit_standing_default();
    bool warped = false;
    int warps = 0;
    float off_road = 0, in_contact = 0; // s
};

inline void tell(kwit_race *race, Bot &bot, bool on_grid) {
    kwit_state state = kwit_state_default();
    state.position = to_kwit(bot.car.position());
    state.forward = to_kwit(bot.car.forward());
    state.velocity = to_kwit(bot.car.velocity());
    state.condition = (on_grid ? KWIT_ON_GRID : 0) | (bot.car.airborne() ? KWIT_AIRBORNE : 0) |
                      (bot.car.touching() ? KWIT_TOUCHING : 0) | (bot.warped ? KWIT_WARPED : 0);
    require(kwit_race_set_state(race, bot.racer, &state) == KWIT_OK, kwit_race_error(race));
}

inline void obey(kwit_race *race, Bot &bot, bool on_grid) {
    kwit_controls pad = kwit_controls_default();
    kwit_race_get_controls(race, bot.racer, &pad);
    bot.car.drive(pad.steer, pad.reverse ? -pad.throttle : pad.throttle, on_grid ? 1 : pad.brake);
    bot.warped = pad.warp;
    if (pad.warp)
        bot.car.place(to_bullet(pad.warp_position), to_bullet(pad.warp_forward), to_bullet(pad.warp_up));
}

inline void keep_score(kwit_race *race, Bot &bot) {
    if (bot.standing.finished)
        return;
    kwit_race_get_standing(race, bot.racer, &bot.standing);
    bot.warps += bot.warped;
    bot.off_road += bot.standing.off_road ? STEP : 0;
    bot.in_contact += bot.car.touching() ? STEP : 0;
}

inline bool print_results(const std::vector<std::unique_ptr<Bot>> &bots) {
    bool clean = true;
    std::puts("place    time  best lap  off road  contact  warps");
    for (const auto &bot : bots) {
        const kwit_standing &result = bot->standing;
        std::printf("%5d %7.2f %9.2f %9.2f %8.2f %6d%s\n", result.place, result.time, result.best_lap,
                    bot->off_road, bot->in_contact, bot->warps, result.finished ? "" : "  did not finish");
        clean = clean && result.finished && bot->warps == 0 && bot->off_road + bot->in_contact < MOST_TROUBLE;
    }
    return clean;
}

// Returns whether the race was clean.
inline bool run_race(World &world, const kwit_track *track, const kwit_host &host) {
    kwit_error error;
    auto behaviour = own(kwit_racing_load("racer.yaml", &host, &error), kwit_behaviour_destroy, error);
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = track;
    desc.laps = LAPS;
    auto race = own(kwit_race_create(&desc, &host, &error), kwit_race_destroy, error);

    kwit_vehicle vehicle = kwit_vehicle_default();
    require(kwit_vehicle_estimate(&vehicle, Car::LENGTH, Car::WIDTH, Car::TOP_SPEED, &host, &error) ==
                KWIT_OK,
            &error);
    kwit_racer_desc entry = kwit_racer_desc_default();
    entry.behaviour = behaviour.get();
    entry.vehicle = &vehicle;
    entry.calibrate = true;

    kwit_track_info info = kwit_track_info_default();
    kwit_track_get_info(track, &info);
    std::vector<std::unique_ptr<Bot>> bots;
    for (int i = 0; i < RACERS; i++) {
        Bot &bot = *bots.emplace_back(std::make_unique<Bot>(world));
        kwit_road grid = road_at(track, float(info.length) - 7.0f * float(i + 1));
        bot.car.place(to_bullet(grid.centre) + to_bullet(grid.left) * (i % 2 ? -2.5f : 2.5f),
                      to_bullet(grid.forward), to_bullet(grid.up));
        require(kwit_race_add_racer(race.get(), &entry, &bot.racer) == KWIT_OK, kwit_race_error(race.get()));
    }

    for (int frame = 0, finished = 0; finished < RACERS && float(frame) * STEP < TIME_LIMIT; frame++) {
        bool on_grid = float(frame) * STEP < COUNTDOWN;
        for (auto &bot : bots)
            tell(race.get(), *bot, on_grid);
        require(kwit_race_update(race.get(), STEP) == KWIT_OK, kwit_race_error(race.get()));
        finished = 0;
        for (auto &bot : bots) {
            obey(race.get(), *bot, on_grid);
            keep_score(race.get(), *bot);
            finished += bot->standing.finished;
        }
        world.dynamics.stepSimulation(STEP, 0);
    }
    return print_results(bots);
}
