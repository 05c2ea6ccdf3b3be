// SPDX-License-Identifier: GPL-3.0-or-later
// Times a race without a window. The game's clock, places and lap counting are the referee.
#include "adapter.h"

#include <karts/rescue_animation.hpp>
#include <modes/world.hpp>
#include <race/race_manager.hpp>

#include <unistd.h>

static const float LONGEST_LAP = 200; // s; a kart that averages more does not finish

struct Tally {
    int rescues = 0;
    bool being_rescued = false;
};

// One line a kart: "driver place finished seconds rescues".
static void write_results(const World *world, const std::vector<Tally> &tallies) {
    std::ofstream file(option("KARTWIT_RESULTS"));
    for (size_t id = 0; id < tallies.size(); id++) {
        AbstractKart *kart = world->getKart(static_cast<int>(id));
        bool finished = kart->hasFinishedRace();
        file << (is_pad(kart->getController()) ? "kartwit" : "game") << ' ' << kart->getPosition() << ' '
             << finished << ' ' << (finished ? kart->getFinishTime() : world->getTime()) << ' '
             << tallies[id].rescues << '\n';
    }
}

void watch_results() {
    const World *world = World::getWorld();
    static std::vector<Tally> tallies(world->getNumKarts());
    bool racing = false;
    for (size_t id = 0; id < tallies.size(); id++) {
        AbstractKart *kart = world->getKart(static_cast<int>(id));
        bool being_rescued = dynamic_cast<RescueAnimation *>(kart->getKartAnimation()) != nullptr;
        tallies[id].rescues += being_rescued && !tallies[id].being_rescued && !kart->hasFinishedRace();
        tallies[id].being_rescued = being_rescued;
        racing |= !kart->hasFinishedRace();
    }
    if (!racing || world->getTime() > LONGEST_LAP * static_cast<float>(RaceManager::get()->getNumLaps())) {
        write_results(world, tallies);
        _exit(0);
    }
}
