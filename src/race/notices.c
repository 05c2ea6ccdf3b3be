#include "race/notices.h"

#include "race/record/record.h"

static const char *const NAMES[] = {"hit", "landed_hit", "touch", "pass", "was_passed"};

void kwit_race_notice(kwit_race *race, int32_t slot, kwit_notice notice, uint32_t other, int32_t item) {
    kwit_record_event(race, slot, NAMES[notice], race->world.items[item].name, other);
}
