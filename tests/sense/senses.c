/* What the sensors read: exactly in a still scene, and sanely all through a race. */
#include "base/format.h"
#include "drive/scene.h"
#include "race/race.h"
#include "sense/sense.h"
#include "sense/sensors.h"
#include "utility/run/variables.h"

/* The stock racer, with a channel of actions that do nothing but read every input. */
static const kwit_behaviour *reading_everything(scene *s) {
    static char text[32768];
    kwit_table inputs = kwit_inputs_table();
    kwit_format(text, sizeof text, "%s", RACER "params: {rollouts: 9}\nchannels: {probe: {}}\nactions:\n");
    for (int32_t i = 0; i < inputs.count; i++) {
        const kwit_input_row *row = kwit_table_row(inputs, i);
        size_t used = strlen(text);
        const char *test = row->kind != KWIT_KIND_CATEGORY ? "" : row->choices ? row->choices[0] : "anything";
        kwit_format(text + used, sizeof text - used,
                    "  probe%d: {channel: probe, %s%s%sscore: {input: %s%s%s}}\n", i,
                    row->family ? "for_each: " : "", row->family ? row->family : "", row->family ? ", " : "",
                    row->name, *test ? ", is: " : "", test);
    }
    return scene_behaviour(s, text);
}

/* What kart 0 last read; for a target's input, of the nearest one. NaN if there is none. */
static float reading(const scene *s, const char *name) {
    kwit_blackboard blackboard = kwit_setup_blackboard(&s->game->race->setups[s->game->karts[0].racer.slot]);
    const kwit_behaviour *behaviour = blackboard.behaviour;
    const kwit_input *input = &behaviour->inputs[kwit_behaviour_find(behaviour, KWIT_PART_INPUT, name)];
    if (!input->about.family) {
        return input->variable >= 0 ? kwit_variable_get(blackboard, input->variable, KWIT_NO_TARGET)
                                    : kwit_blackboard_cell(blackboard, input->row)->f;
    }
    const kwit_list *list =
        &behaviour->lists[kwit_behaviour_find(behaviour, KWIT_PART_TARGETS, input->about.family)];
    if (input->variable >= 0) {
        return kwit_variable_get(blackboard, input->variable,
                                 kwit_blackboard_cell(blackboard, list->id_row)->u);
    }
    for (int32_t i = 0; i < list->feed_count && kwit_blackboard_cell(blackboard, list->count_row)->i > 0;
         i++) {
        if (&behaviour->inputs[list->feeds[i].input] == input) {
            return kwit_blackboard_cell(blackboard, list->feeds[i].row)->f;
        }
    }
    return NAN;
}

static void rival_is_measured_in_seconds_lengths_and_widths(void **state) {
    (void)state;
    scene s;
    scene_open(&s, OVAL, false);
    sim_racer racers[2] = {
        {.behaviour = reading_everything(&s),
         .start = sim_start_on(s.track, 140.0f, 1.0f, 20.0f),
         .items = {SIM_BOOST},
         .team = 3},
        {.start = sim_start_on(s.track, 151.4f, 2.6f, 13.0f), .items = {SIM_SHELL}, .team = 3}};
    sim_step(scene_start(&s, racers, 2));
    /* The kart is 1.4 m by 0.8 m, with a top speed of 25 m/s. The road is 10 m wide and turns left next. */
    assert_near(reading(&s, "speed"), 20.0 / 25.0, 1e-3);
    assert_near(reading(&s, "offset"), -1.0 / 5.0, 0.01);
    assert_near(reading(&s, "race.place"), 2.0, 0.0);
    assert_near(reading(&s, "race.leader_seconds"), 11.4 / 25.0, 0.01);
    assert_near(reading(&s, "rival.place"), 1.0, 0.0);
    assert_near(reading(&s, "rival.gap_seconds"), (11.4 - 1.4) / 20.0, 0.01);
    assert_near(reading(&s, "rival.lead"), 11.4 / 1.4, 0.05);
    assert_near(reading(&s, "rival.closing_speed"), 7.0 / 1.4, 0.02);
    assert_near(reading(&s, "rival.catch_seconds"), 10.0 / 7.0, 0.02);
    assert_near(reading(&s, "rival.apart"), 1.6 / 0.8, 0.02);
    assert_near(reading(&s, "rival.inside_us"), 1.6 / 0.8, 0.02);
    assert_near(reading(&s, "rival.room_inside"), (5.0 - 2.6 - 0.4) / 0.8, 0.1);
    assert_near(reading(&s, "rival.room_outside"), (5.0 + 2.6 - 0.4) / 0.8, 0.1);
    assert_near(reading(&s, "rival.is_player") + reading(&s, "rival.is_team_mate") +
                    reading(&s, "rival.armed"),
                3.0, 0.0);
    assert_near(reading(&s, "item.boosts"), 1.0, 0.0);
    assert_near(reading(&s, "item.guards"), 0.0, 0.0);
    assert_near(reading(&s, "item.role"), kwit_category("boost"), 0.0);
    assert_near(reading(&s, "slot.charges"), 1.0, 0.0);
    assert_near(reading(&s, "corner.angle"), 180.0, 20.0);
    assert_near(reading(&s, "gate.seconds"), KWIT_NEVER, 0.0);
    scene_close(&s);
}

static void boost_is_foreseen_to_gain_on_a_straight_and_not_before_a_hairpin(void **state) {
    (void)state;
    scene s;
    scene_open(&s, OVAL, false);
    const kwit_behaviour *behaviour = reading_everything(&s);
    float gains[2];
    for (int late = 0; late < 2; late++) {
        sim_racer racer = {.behaviour = behaviour,
                           .start = sim_start_on(s.track, late ? 285.0f : 60.0f, -3.0f, 25.0f),
                           .items = {SIM_BOOST}};
        sim_run_for(scene_start(&s, &racer, 1), 0.2);
        gains[late] = reading(&s, "ahead.boost");
    }
    /* 30% more speed for 2 s is worth 0.6 s, less the time that it takes to get there. */
    assert_between(gains[0], 0.35, 0.8);
    assert_between(gains[1], -0.05, 0.15);
    scene_close(&s);
}

static void every_input_is_a_number_all_through_a_race_and_most_change(void **state) {
    (void)state;
    scene s;
    scene_open(&s, "docks.yaml", false);
    sim_racer racers[8] = {{.behaviour = reading_everything(&s),
                            .start = sim_start_turned(sim_start_on(s.track, 20.0f, 0.0f, 0.0f), 180.0f)}};
    for (int i = 1; i < 8; i++) {
        racers[i].behaviour = sim_load_shipped(&s.assets, "normal.yaml");
        racers[i].name = i % 2 ? "odd" : "even";
        racers[i].team_rank = i;
        racers[i].team = i % 2 + 1;
        racers[i].role = i == 3 ? KWIT_ROLE_PLAYER : racers[i].role;
    }
    racers[0].team = 1;
    sim_desc desc = scene_desc(&s, racers, 8);
    desc.boxes = true;
    desc.countdown = 0.5f;
    desc.race.warp_seconds = 1.0;
    desc.race.box_replaces_item = true;
    sim_meter_rule nitro = {
        .desc = kwit_meter_desc_default(), .pickups = &(sim_pickup){"item_box", 0.5f}, .pickup_count = 1};
    nitro.desc.name = "nitro";
    nitro.desc.boost = 1.2f;
    nitro.desc.refill = 0.1f;
    desc.meters = &nitro;
    desc.meter_count = 1;
    sim_game *game = scene_start_with(&s, &desc);
    kwit_table inputs = kwit_inputs_table();
    float least[256], most[256];
    assert_in_range(inputs.count, 1, 256);
    for (int32_t i = 0; i < inputs.count; i++) {
        least[i] = INFINITY;
        most[i] = -INFINITY;
    }
    for (int step = 0; sim_step(game); step++) {
        if (step % 900 == 899) { /* so that being hit is not left to chance */
            sim_add_trap(game, game->karts[0].position);
        }
        for (int32_t i = 0; i < inputs.count && step % 6 == 0; i++) {
            const kwit_input_row *row = kwit_table_row(inputs, i);
            float value = reading(&s, row->name);
            assert_true(isfinite(value) || (row->family && isnan(value)));
            least[i] = kwit_minf(value, least[i]);
            most[i] = kwit_maxf(value, most[i]);
        }
    }
    /* The reference game attaches no items, and has no hidden pits. Other tests read those inputs. */
    int changed = 0, possible = 0;
    for (int32_t i = 0; i < inputs.count; i++) {
        const kwit_input_row *row = kwit_table_row(inputs, i);
        changed += least[i] < most[i];
        possible += !strstr(row->name, "attachment") && !strstr(row->name, "setback");
    }
    assert_true(changed > possible * 3 / 4);
    scene_close(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rival_is_measured_in_seconds_lengths_and_widths),
        cmocka_unit_test(boost_is_foreseen_to_gain_on_a_straight_and_not_before_a_hairpin),
        cmocka_unit_test(every_input_is_a_number_all_through_a_race_and_most_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
