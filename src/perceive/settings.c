#include "perceive/settings.h"

#include "base/assert.h"

const char *const kwit_reflex_sides[] = {"left", "right", "inside", "outside", "any", NULL};

typedef struct setting_row {
    kwit_argument_row about;
    size_t member; /* its offset in kwit_settings */
} setting_row;

static const setting_row ROWS[] = {
#define ROW(name, kind, preset, low, high, unit, help, choices)                                              \
    {{#name, kind, preset, low, high, unit, help, choices}, offsetof(kwit_settings, name)},
#define NUMBER(name, preset, low, high, unit, help)                                                          \
    ROW(name, KWIT_KIND_NUMBER, preset, low, high, unit, help, NULL)
#define FLAG(name, preset, help) ROW(name, KWIT_KIND_FLAG, preset, 0, 0, "", help, NULL)
#define CHOICE(name, preset, choices, help) ROW(name, KWIT_KIND_CATEGORY, preset, 0, 0, "", help, choices)
#include "perceive/settings.inc"
#undef NUMBER
#undef FLAG
#undef CHOICE
};

enum {
#define NUMBER(name, ...) ROW_OF_##name,
#define FLAG NUMBER
#define CHOICE NUMBER
#include "perceive/settings.inc"
#undef NUMBER
    ROW_COUNT
};

kwit_table kwit_settings_table(void) {
    return (kwit_table)KWIT_TABLE(ROWS);
}

static float *member_at(kwit_settings *settings, size_t member) {
    return (float *)(void *)((char *)settings + member);
}

static float value_at(const kwit_settings *settings, size_t member) {
    return *(const float *)(const void *)((const char *)settings + member);
}

kwit_settings kwit_settings_initial(void) {
    kwit_settings settings;
    for (int32_t i = 0; i < ROW_COUNT; i++) {
        *member_at(&settings, ROWS[i].member) = ROWS[i].about.preset;
    }
    settings.reaction = INFINITY;
    settings.rollouts = 0.0f;
    return settings;
}

void kwit_settings_read(kwit_settings *settings, kwit_blackboard blackboard, const kwit_world *world) {
    const kwit_value *values = blackboard.behaviour->settings;
    for (int32_t i = 0; i < ROW_COUNT; i++) {
        float value = values[i].given ? kwit_blackboard_value(blackboard, &values[i]) : ROWS[i].about.preset;
        *member_at(settings, ROWS[i].member) = value;
    }
    if (!values[ROW_OF_tow_gain].given) {
        settings->tow_gain = world->rules.slipstream_gain;
    }
    if (!values[ROW_OF_tow_lengths].given) {
        settings->tow_lengths = world->rules.slipstream_lengths;
    }
    if (!values[ROW_OF_side_lane_cost].given) {
        settings->side_lane_cost = world->rules.side_lane_cost;
    }
}

bool kwit_settings_valid(const kwit_settings *settings) {
    for (int32_t i = 0; i < ROW_COUNT; i++) {
        const kwit_argument_row *row = &ROWS[i].about;
        float value = value_at(settings, ROWS[i].member);
        float high = row->kind == KWIT_KIND_NUMBER ? row->high : (float)KWIT_SIDE_ANY;
        bool not_yet_decided = i == ROW_OF_reaction && value == INFINITY;
        if (!(value >= row->low && value <= high) && !not_yet_decided) {
            return false;
        }
    }
    return true;
}

float kwit_setting_now(const kwit_settings *settings, kwit_blackboard blackboard, size_t member) {
    size_t row = member / sizeof(float);
    KWIT_ASSERT(row < ROW_COUNT && ROWS[row].member == member);
    const kwit_value *value = &blackboard.behaviour->settings[row];
    if (value->node < 0) {
        return kwit_blackboard_value(blackboard, value);
    }
    return value_at(settings, member);
}
