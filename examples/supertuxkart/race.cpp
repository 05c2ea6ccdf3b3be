// SPDX-License-Identifier: GPL-3.0-or-later
// Keeps a kartwit race in step with the game's: states in, controls out. It decides nothing.
#include "adapter.h"

#include <karts/kart_properties.hpp>
#include <modes/world.hpp>
#include <race/race_manager.hpp>

static const float DECISION_RATE = 30; // Hz; a skid's moment is short

static Kart *kart_of(size_t id) {
    return dynamic_cast<Kart *>(World::getWorld()->getKart(static_cast<int>(id)));
}

kwit_sink sink_to(std::ofstream *file) {
    auto write = [](void *stream, const void *data, size_t length) {
        auto *out = static_cast<std::ofstream *>(stream);
        return out->write(static_cast<const char *>(data), static_cast<std::streamsize>(length))
            .flush()
            .good();
    };
    return {write, file};
}

static kwit_track *make_track(const kwit_host &host) {
    Course course = read_course();
    describe_spots(&course);
    describe_cannons(&course);
    kwit_error error;
    kwit_track *track = probe_course(course, host, &error);
    if (!track) {
        give_up(error.text);
    }
    if (std::string path = option("KARTWIT_SAVE_TRACK"); !path.empty()) {
        std::ofstream file(path);
        if (kwit_track_write(track, sink_to(&file), &error) != KWIT_OK) {
            give_up(path + ": " + error.text);
        }
    }
    return track;
}

static kwit_race_desc describe_race(Race *race) {
    const KartProperties *figures = race->own->getKartProperties();
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = race->track;
    desc.laps = RaceManager::get()->getNumLaps();
    desc.seed = strtoul(option("KARTWIT_SEED").c_str(), nullptr, 10);
    desc.max_racers = static_cast<int32_t>(World::getWorld()->getNumKarts());
    desc.calibration_slots = 1;
    desc.decision_rate = DECISION_RATE;
    desc.slipstream_gain = figures->getSlipstreamMaxSpeedIncrease() / figures->getEngineMaxSpeed();
    desc.slipstream_lengths = figures->getSlipstreamLength() / race->own->getKartLength();
    describe_items(&desc);
    describe_rescues(race->own, &desc);
    return desc;
}

static void seat_racers(Race *race, const kwit_host &host) {
    bool estimated = !option("KARTWIT_ESTIMATE").empty();
    race->racers.resize(World::getWorld()->getNumKarts());
    for (size_t id = 0; id < race->racers.size(); id++) {
        const Kart *kart = kart_of(id);
        kwit_vehicle vehicle = estimated ? estimate_kart(kart, host) : describe_kart(kart);
        kwit_racer_desc desc = kwit_racer_desc_default();
        desc.id = id;
        desc.name = kart == race->own ? "kartwit" : kart->getIdent().c_str();
        desc.vehicle = &vehicle;
        desc.behaviour = kart == race->own ? race->behaviour : nullptr;
        desc.calibrate = kart == race->own && estimated;
        race->check(kwit_race_add_racer(race->race, &desc, &race->racers[id]));
    }
    race->self = race->racers[race->own->getWorldKartId()];
}

static void record_to(Race *race, const std::string &path) {
    kwit_error error;
    kwit_dump_desc desc = kwit_dump_desc_default();
    race->dump_file.open(path);
    desc.sink = sink_to(&race->dump_file);
    if (!race->dump_file) {
        give_up(path + ": cannot be written");
    }
    if (!(race->dump = kwit_dump_create(&desc, nullptr, &error))) {
        give_up(path + ": " + error.text);
    }
    race->check(kwit_race_record(race->race, race->dump));
}

Race::Race(Kart *kart) : own(kart) {
    kwit_error error;
    kwit_host host = kwit_host_default();
    host.axes = KWIT_AXES_UNITY;
    if (!(behaviour = kwit_racing_load(option("KARTWIT_BEHAVIOUR").c_str(), &host, &error))) {
        give_up(error.text);
    }
    track = make_track(host);
    kwit_race_desc desc = describe_race(this);
    if (!(race = kwit_race_create(&desc, &host, &error))) {
        give_up(error.text);
    }
    seat_racers(this, host);
    describe_nitro(this);
    add_items(this);
    add_things(this);
    if (std::string path = option("KARTWIT_DUMP"); !path.empty()) {
        record_to(this, path);
    }
}

Race::~Race() {
    kwit_dump_destroy(dump);
    kwit_race_destroy(race);
    kwit_behaviour_destroy(behaviour);
    kwit_track_destroy(track);
}

void Race::check(kwit_status status) const {
    if (status != KWIT_OK) {
        give_up(kwit_race_error(race)->text);
    }
}

kwit_controls Race::update(float dt, bool touching) {
    for (size_t id = 0; id < racers.size(); id++) {
        const Kart *kart = kart_of(id);
        kwit_state state = read_state(kart);
        state.condition |= kart == own && touching ? KWIT_TOUCHING : 0;
        read_items(*this, kart, &state);
        read_trouble(kart, &state);
        check(kwit_race_set_state(race, racers[id], &state));
    }
    check(kwit_race_set_meter(race, self, nitro, own->getEnergy()));
    update_things(this);
    check(kwit_race_update(race, dt));
    kwit_controls controls = kwit_controls_default();
    check(kwit_race_get_controls(race, self, &controls));
    return controls;
}
