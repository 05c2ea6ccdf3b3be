// SPDX-License-Identifier: GPL-2.0-or-later
// The driver module that TORCS loads. It keeps a kartwit race in step with the game's, and decides nothing.
#include "adapter.h"

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

static const float FUEL_PER_METRE = 0.0008f; // litres; the rule of the game's own bt

static struct {
    const tTrack *game_track;
    kwit_track *track;
    kwit_behaviour *behaviour;
    kwit_race *race;                // NULL if the set-up failed, and then the car stays parked
    std::vector<kwit_racer> racers; // by the game's car index
    kwit_racer self;
    std::string memory; // the file that keeps what was learnt of this car on this track
    double time;        // s, of the last update
    int damage;
    kwit_dump *dump;
    std::ofstream dump_file;
} driver;

static std::string own_file(const std::string &name) {
    std::string path = "drivers/kartwit/" + name;
    bool installed_for_all = std::filesystem::exists(GetDataDir() + path);
    return (installed_for_all && !std::filesystem::exists(GetLocalDir() + path) ? GetDataDir()
                                                                                : GetLocalDir()) +
           path;
}

static bool succeeded(kwit_status status) {
    if (status != KWIT_OK) {
        fprintf(stderr, "kartwit: %s\n", kwit_race_error(driver.race)->text);
    }
    return status == KWIT_OK;
}

// The set-up that bt ships for a car, or an empty one.
static void *read_setup(const char *car_name) {
    void *bt = GfParmReadFile("drivers/bt/bt.xml", GFPARM_RMODE_STD);
    std::string path = own_file("no-setup.xml");
    for (int index = 9; bt && index >= 0; index--) {
        std::string section = "Robots/index/" + std::to_string(index);
        if (!strcmp(GfParmGetStr(bt, section.c_str(), ROB_ATTR_CAR, ""), car_name)) {
            path = "drivers/bt/" + std::to_string(index) + "/default.xml";
        }
    }
    if (bt) {
        GfParmReleaseHandle(bt);
    }
    return GfParmReadFile(path.c_str(), GFPARM_RMODE_STD | GFPARM_RMODE_CREAT | GFPARM_RMODE_PRIVATE);
}

static void new_track(int, tTrack *track, void *car_figures, void **setup, tSituation *situation) {
    driver.game_track = track;
    void *entry = GfParmReadFile(own_file("kartwit.xml").c_str(), GFPARM_RMODE_STD | GFPARM_RMODE_CREAT);
    *setup = read_setup(GfParmGetStr(entry, "Robots/index/0", ROB_ATTR_CAR, ""));
    GfParmReleaseHandle(entry);
    float tank = GfParmGetNum(car_figures, SECT_CAR, PRM_TANK, nullptr, 100);
    float fuel = FUEL_PER_METRE * track->length * (situation->_totLaps + 1);
    GfParmSetNum(*setup, SECT_CAR, PRM_FUEL, nullptr, std::min(fuel, tank));
}

static bool seat_racers(const tCarElt *own, const tSituation *situation) {
    kwit_vehicle vehicle = describe_car(own);
    driver.racers.resize(situation->_ncars);
    for (int i = 0; i < situation->_ncars; i++) {
        const tCarElt *car = situation->cars[i];
        vehicle.length = car->_dimension_x;
        vehicle.width = car->_dimension_y;
        kwit_racer_desc desc = kwit_racer_desc_default();
        desc.id = car->index;
        desc.name = car->_name;
        desc.vehicle = &vehicle;
        desc.behaviour = car == own ? driver.behaviour : nullptr;
        desc.calibrate = car == own;
        if (!succeeded(kwit_race_add_racer(driver.race, &desc, &driver.racers[car->index]))) {
            return false;
        }
    }
    driver.self = driver.racers[own->index];
    return true;
}

static bool write_to_stream(void *stream, const void *data, size_t length) {
    return static_cast<std::ofstream *>(stream)->write(static_cast<const char *>(data), length).good();
}

static void record_to(const char *path) {
    kwit_error error;
    kwit_dump_desc desc = kwit_dump_desc_default();
    driver.dump_file.open(path);
    desc.sink = {write_to_stream, &driver.dump_file};
    if ((driver.dump = kwit_dump_create(&desc, nullptr, &error))) {
        succeeded(kwit_race_record(driver.race, driver.dump));
    } else {
        fprintf(stderr, "kartwit: %s: %s\n", path, error.text);
    }
}

static void release() {
    kwit_dump_destroy(driver.dump);
    kwit_race_destroy(driver.race);
    kwit_behaviour_destroy(driver.behaviour);
    kwit_track_destroy(driver.track);
    driver = {};
}

static void new_race(int, tCarElt *car, tSituation *situation) {
    kwit_error error;
    kwit_race_desc desc = kwit_race_desc_default();
    desc.laps = situation->_totLaps;
    desc.max_racers = situation->_ncars;
    desc.calibration_slots = 1;
    desc.side_lane_cost = 0.05;
    desc.slipstream_gain = 0.02;
    desc.decision_rate = 25;
    desc.can_warp = false;
    if (!(desc.track = driver.track = make_track(driver.game_track, &error)) ||
        !(driver.behaviour = kwit_racing_load(own_file("driver.yaml").c_str(), nullptr, &error)) ||
        !(driver.race = kwit_race_create(&desc, nullptr, &error))) {
        fprintf(stderr, "kartwit: %s\n", error.text);
    }
    if (!driver.race || !seat_racers(car, situation)) {
        release();
        return;
    }
    driver.time = situation->currentTime - RCM_MAX_DT_ROBOTS;
    driver.memory =
        own_file(std::string("learnt/") + car->_carName + "/" + driver.game_track->internalname + ".yaml");
    if (std::filesystem::exists(driver.memory)) {
        succeeded(kwit_race_load_calibration(driver.race, driver.self, driver.memory.c_str()));
    }
    if (const char *path = getenv("KARTWIT_DUMP"); path && *path) {
        record_to(path);
    }
}

// The game steps ten times between two calls, so a short contact shows only as damage. So does a hard
// landing.
static bool was_knocked(const tCarElt *own, const tSituation *situation) {
    return own->_dammage > driver.damage &&
           std::any_of(situation->cars, situation->cars + situation->_ncars, [own](const tCarElt *car) {
               return car != own &&
                      hypot(car->_pos_X - own->_pos_X, car->_pos_Y - own->_pos_Y) < 1.2f * own->_dimension_x;
           });
}

static void drive(int, tCarElt *own, tSituation *situation) {
    if (!driver.race) {
        return;
    }
    for (int i = 0; i < situation->_ncars; i++) {
        const tCarElt *car = situation->cars[i];
        kwit_state state = read_state(car);
        if (car == own) {
            read_wheels(car, &state);
            state.condition |= was_knocked(car, situation) ? KWIT_TOUCHING : 0;
            driver.damage = car->_dammage;
        }
        state.condition |= situation->currentTime < 0 ? KWIT_ON_GRID : 0;
        kwit_race_set_state(driver.race, driver.racers[car->index], &state);
    }
    // The clock jumps back to 0 at the green light.
    kwit_race_update(driver.race, std::max(situation->currentTime - driver.time, RCM_MAX_DT_ROBOTS));
    driver.time = situation->currentTime;
    kwit_controls controls = kwit_controls_default();
    kwit_race_get_controls(driver.race, driver.self, &controls);
    apply_controls(controls, own);
}

static void shut_down(int) {
    if (driver.race) {
        std::error_code ignored; // a folder that cannot be made shows as a failed write
        std::filesystem::create_directories(std::filesystem::path(driver.memory).parent_path(), ignored);
        std::ofstream file(driver.memory);
        succeeded(kwit_race_write_calibration(driver.race, driver.self, {write_to_stream, &file}));
    }
    release();
}

static int fill_interface(int index, void *interface) {
    *static_cast<tRobotItf *>(interface) = {
        new_track, new_race, nullptr, drive, [](int, tCarElt *, tSituation *) { return ROB_PIT_IM; },
        shut_down, index};
    return 0;
}

extern "C" __attribute__((visibility("default"))) int kartwit(tModInfo *info) {
    std::fill_n(info, MAX_MOD_ITF, tModInfo{});
    info->name = strdup("kartwit"); // the game frees both
    info->desc = strdup("A YAML behaviour, driven by the kartwit library");
    info->fctInit = fill_interface;
    info->gfId = ROB_IDENT;
    return 0;
}
