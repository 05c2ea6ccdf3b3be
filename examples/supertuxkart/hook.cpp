// SPDX-License-Identifier: GPL-3.0-or-later
// The way in. The game exports its vtables, so a preloaded library can put itself before a world's update,
// and there hand one of the game's computer karts to our pad.
#include "adapter.h"

#include <items/item_manager.hpp>
#include <items/powerup_manager.hpp>
#include <modes/world.hpp>
#include <race/race_manager.hpp>

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

using Update = void (*)(World *, int);

static const int MOST_VIRTUALS = 200; // more than any world has

static Update update_profile, update_standard;

std::string option(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

void give_up(const std::string &cause) {
    fprintf(stderr, "kartwit: %s\n", cause.c_str());
    _exit(1);
}

// The game's own --seed does not reach the boxes.
static void seed_game(uint32_t seed) {
    srand(seed);
    ItemManager::updateRandomSeed(seed);
    powerup_manager->setRandomSeed(seed);
}

// The last computer kart on the grid, or null.
static Kart *kart_to_drive(const World *world) {
    for (unsigned id = world->getNumKarts(); id-- > 0;) {
        if (RaceManager::get()->getKartType(static_cast<int>(id)) == RaceManager::KT_AI) {
            return dynamic_cast<Kart *>(world->getKart(static_cast<int>(id)));
        }
    }
    return nullptr;
}

// A restart gives the kart back to the game's AI, so this looks again at every start.
static void take_kart(const World *world) {
    Kart *kart = world->isStartPhase() ? kart_to_drive(world) : nullptr;
    if (kart && !option("KARTWIT_BEHAVIOUR").empty() && !is_pad(kart->getController())) {
        kart->setController(make_pad(kart));
    }
}

static void update_without_window(World *world, int ticks) {
    static bool seeded = false;
    if (!seeded) {
        seed_game(strtoul(option("KARTWIT_SEED").c_str(), nullptr, 10));
        seeded = true;
    }
    take_kart(world);
    update_profile(world, ticks);
    watch_results();
}

static void update_in_window(World *world, int ticks) {
    take_kart(world);
    update_standard(world, ticks);
}

// Takes mangled names, and returns the function that was replaced.
static Update replace_virtual(const char *vtable_name, const char *function_name, Update replacement) {
    auto *vtable = static_cast<Update *>(dlsym(RTLD_DEFAULT, vtable_name));
    auto original = reinterpret_cast<Update>(dlsym(RTLD_DEFAULT, function_name));
    for (int i = 0; vtable && original && i < MOST_VIRTUALS; i++) {
        if (vtable[i] != original) {
            continue;
        }
        char *entry = reinterpret_cast<char *>(&vtable[i]);
        char *page = entry - reinterpret_cast<uintptr_t>(entry) % getpagesize();
        if (mprotect(page, getpagesize(), PROT_READ | PROT_WRITE) == 0) {
            vtable[i] = replacement;
            return original;
        }
    }
    give_up(std::string("cannot hook ") + function_name + "; the adapter needs Debian's SuperTuxKart 1.4");
}

__attribute__((constructor)) static void join_game() {
    unsetenv("LD_PRELOAD"); // programs that the game starts do not have its symbols
    update_profile =
        replace_virtual("_ZTV12ProfileWorld", "_ZN12ProfileWorld6updateEi", update_without_window);
    update_standard = replace_virtual("_ZTV12StandardRace", "_ZN11LinearWorld6updateEi", update_in_window);
}
