// SPDX-License-Identifier: GPL-3.0-or-later
// Translates between SuperTuxKart 1.4 and kartwit. Both use metres, and the game's axes are Unity's.
#ifndef KARTWIT_SUPERTUXKART_ADAPTER_H
#define KARTWIT_SUPERTUXKART_ADAPTER_H

#include <kartwit/kartwit.h>

#include <karts/controller/player_controller.hpp>
#include <karts/kart.hpp>

#include <fstream>
#include <memory>
#include <string>
#include <vector>

inline kwit_vec3 to_kartwit(const btVector3 &v) {
    return {v.x(), v.y(), v.z()};
}

inline Vec3 to_game(const kwit_vec3 &v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

// An environment variable, or "".
std::string option(const char *name);
// Prints the cause and ends the game: a race without our driver would be mistaken for one with it.
[[noreturn]] void give_up(const std::string &cause);
kwit_sink sink_to(std::ofstream *file);

// ---- road.cpp and ground.cpp ----

// One run of the game's drive quads, with a point on the edge by which each is entered.
struct Road {
    std::vector<kwit_vec3> points, ups;
    std::vector<float> half_widths;
    bool barred = false;
};

// What is told of a track before it is probed. The first road is the main one.
struct Course {
    std::vector<Road> roads;
    std::vector<kwit_section_desc> sections;
    std::vector<kwit_spot_desc> spots;
};

Course read_course();
kwit_track *probe_course(const Course &course, const kwit_host &host, kwit_error *error);
kwit_probe_desc describe_ground();

// ---- race.cpp ----

struct Items;
struct Things;

// A kartwit race that is kept in step with the game's.
struct Race {
    explicit Race(Kart *kart);
    ~Race();
    kwit_controls update(float dt, bool touching);
    // Gives up if a call on `race` has failed.
    void check(kwit_status status) const;

    Kart *own;
    kwit_track *track = nullptr;
    kwit_behaviour *behaviour = nullptr;
    kwit_race *race = nullptr;
    std::vector<kwit_racer> racers; // by the game's kart id
    kwit_racer self = {};
    int32_t nitro = 0, nitro_button = 0;
    std::shared_ptr<Items> items;
    std::shared_ptr<Things> things;
    kwit_dump *dump = nullptr;
    std::ofstream dump_file;
};

// ---- kart.cpp ----

kwit_vehicle describe_kart(const Kart *kart);
// From only its size, top speed and skid.
kwit_vehicle estimate_kart(const Kart *kart, const kwit_host &host);
void describe_nitro(Race *race);
kwit_state read_state(const Kart *kart);

// ---- items.cpp ----

void describe_items(kwit_race_desc *desc); // before the race is made
void add_items(Race *race);                // once its racers are seated
void read_items(const Race &race, const Kart *kart, kwit_state *state);
void press_fire(const kwit_controls &controls, PlayerController *pad);

// ---- things.cpp ----

void describe_spots(Course *course);
void add_things(Race *race);
void update_things(Race *race);

// ---- trouble.cpp ----

void describe_cannons(Course *course);
void describe_rescues(const Kart *kart, kwit_race_desc *desc);
void read_trouble(const Kart *kart, kwit_state *state);
void press_rescue(const kwit_controls &controls, PlayerController *pad);

// ---- pad.cpp ----

// The game owns what this returns.
Controller *make_pad(Kart *kart);
bool is_pad(const Controller *controller);

// ---- results.cpp ----

// Called after each update of a race without a window. When the race is over, it writes the results and
// exits.
void watch_results();

#endif
