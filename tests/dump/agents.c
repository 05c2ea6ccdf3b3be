/* Dumps, the flight recorder and explanations, through agents that do not race. */
#include "dump/lines.h"
#include "support/game.h"

static const char BEHAVIOUR[] = "kartwit: 1\n"
                                "inputs:\n"
                                "  hunger: {range: [0, 100]}\n"
                                "  has_food: flag\n"
                                "params: {keen: 1}\n"
                                "select: {inertia: 0.5}\n"
                                "actions:\n"
                                "  idle: {score: 0.2}\n"
                                "  eat:\n"
                                "    cooldown: 5\n"
                                "    weight: $keen\n"
                                "    score:\n"
                                "      product:\n"
                                "        - {name: fed, input: has_food}\n"
                                "        - {input: hunger, curve: {power: 2}}\n";

typedef struct village {
    test_game game;
    kwit_host host;
    kwit_behaviour *behaviour;
    kwit_agents *agents;
    kwit_agent agent;
    kwit_dump *dump;
    lines out;
} village;

static int set_up(void **state) {
    village *v = *state = calloc(1, sizeof *v);
    if (!v)
        return -1;
    v->host = test_game_host(&v->game);
    v->behaviour = kwit_behaviour_parse("village.yaml", BEHAVIOUR, strlen(BEHAVIOUR), &v->host, NULL);
    kwit_agents_desc desc = kwit_agents_desc_default();
    desc.behaviour = v->behaviour;
    v->agents = kwit_agents_create(&desc, &v->host, NULL);
    return kwit_agents_add(v->agents, 7, NULL, &v->agent);
}

static int tear_down(void **state) {
    village *v = *state;
    kwit_agents_destroy(v->agents);
    kwit_behaviour_destroy(v->behaviour);
    (void)kwit_dump_destroy(v->dump);
    lines_free(&v->out);
    size_t leaked = v->game.bytes;
    free(v);
    return leaked > 0;
}

static void record(village *v, kwit_dump_desc desc) {
    v->dump = kwit_dump_create(&desc, &v->host, NULL);
    assert_int_equal(kwit_agents_record(v->agents, v->dump), KWIT_OK);
}

static void record_all(village *v) {
    kwit_dump_desc desc = lines_desc(&v->out);
    desc.rate = 0;
    record(v, desc);
}

static void record_in_flight(village *v, float seconds, uint32_t bytes) {
    kwit_dump_desc desc = kwit_dump_desc_default();
    desc.keep_seconds = seconds;
    desc.keep_bytes = bytes;
    record(v, desc);
}

static const cJSON *save(village *v) {
    assert_int_equal(kwit_dump_write(v->dump, (kwit_sink){lines_write, &v->out}), KWIT_OK);
    return lines_parse(&v->out);
}

static void live(village *v, float hunger, float has_food, int ticks, double dt) {
    kwit_agents_set_input(v->agents, v->agent, kwit_agents_input(v->agents, "hunger"), hunger);
    kwit_agents_set_input(v->agents, v->agent, kwit_agents_input(v->agents, "has_food"), has_food);
    for (int i = 0; i < ticks; i++)
        assert_int_equal(kwit_agents_update(v->agents, dt), KWIT_OK);
}

static void the_header_holds_the_tree_with_its_places_and_its_source(void **state) {
    village *v = *state;
    record_all(v);
    live(v, 50, 1, 1, 0.1);
    const cJSON *header = at(lines_parse(&v->out), "0"), *behaviour = at(header, "behaviours/0");
    assert_near(number_at(header, "kartwit"), 1, 0);
    assert_null(at(header, "track"));
    assert_string_equal(text_at(behaviour, "files/0/text"), BEHAVIOUR);
    assert_near(number_at(behaviour, "actions/1/weight/param"), 0, 0);
    const cJSON *root =
        cJSON_GetArrayItem(at(behaviour, "nodes"), (int)number_at(behaviour, "actions/1/score"));
    const cJSON *hunger = cJSON_GetArrayItem(at(behaviour, "nodes"), (int)number_at(root, "children/1"));
    assert_string_equal(text_at(root, "kind"), "product");
    assert_string_equal(text_at(hunger, "input"), "hunger");
    assert_near(number_at(hunger, "at/1"), 15, 0);
    assert_near(number_at(hunger, "range/1"), 100, 0);
    assert_near(number_at(hunger, "curve/samples/20"), 0.25, 1e-3);
}

static void a_record_holds_every_score_and_says_why_the_winner_won(void **state) {
    village *v = *state;
    record_all(v);
    live(v, 50, 1, 1, 0.1); /* 0.25 beats 0.2 */
    live(v, 40, 1, 1, 0.1); /* 0.16 holds on as 0.24 */
    live(v, 30, 1, 1, 0.1); /* 0.09 loses, and starts to cool */
    live(v, 90, 1, 1, 0.1);
    const cJSON *all = lines_parse(&v->out);
    assert_near(number_at(all, "1/agent"), 7, 0);
    assert_near(number_at(all, "1/nodes/1/0/1"), 1, 0);
    assert_near(number_at(all, "1/nodes/1/0/2"), 0.25, 1e-4);
    assert_string_equal(text_at(all, "1/why/0"), "score");
    assert_string_equal(text_at(all, "2/why/0"), "inertia");
    assert_near(number_at(all, "2/scores/1"), 0.16, 1e-4);
    assert_near(number_at(all, "2/held/0"), 0.1, 1e-3);
    assert_near(number_at(all, "3/winners/0"), 0, 0);
    assert_null(at(all, "3/barred"));
    assert_string_equal(text_at(all, "4/barred/0/2"), "cooling");
    assert_near(number_at(all, "4/barred/0/3"), 4.9, 1e-3);
}

static void inputs_read_back_bit_for_bit(void **state) {
    village *v = *state;
    const float values[] = {0.1f, 1e-40f, 16777215.0f, -3.4e38f, 1.0f / 3};
    record_all(v);
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        live(v, values[i], 0, 1, 0.1);
    const float *value = values;
    const cJSON *all = lines_parse(&v->out);
    FOR_EACH_LINE(line, all, "type", "decision") {
        assert_true((float)number_at(line, "inputs/0") == *value++);
    }
    assert_int_equal(value - values, 5);
}

static void unset_and_infinite_inputs_are_still_json(void **state) {
    village *v = *state;
    record_all(v);
    kwit_agents_set_input(v->agents, v->agent, kwit_agents_input(v->agents, "hunger"), INFINITY);
    kwit_agents_update(v->agents, 0.1);
    const cJSON *all = lines_parse(&v->out);
    assert_near(number_at(all, "1/inputs/0"), 1e39, 0);
    assert_true(cJSON_IsNull(at(all, "1/inputs/1")));
}

static void a_score_is_written_as_zero_only_if_it_is_zero(void **state) {
    village *v = *state;
    record_all(v);
    live(v, 1e-6f, 1, 1, 0.1);
    assert_near(number_at(lines_parse(&v->out), "1/scores/1"), 1e-16, 1e-19);
}

static void ten_records_a_second_are_kept_and_every_change_of_winner(void **state) {
    village *v = *state;
    record(v, lines_desc(&v->out));
    live(v, 0, 1, 303, 0.01);
    live(v, 90, 1, 1, 0.01);
    live(v, 0, 1, 1, 0.01);
    const cJSON *all = lines_parse(&v->out);
    assert_int_equal(count_lines(all, "type", "decision"), 31 + 2);
    assert_near(number_at(all, "31/t"), 3, 1e-9);
    assert_near(number_at(all, "32/t"), 3.04, 1e-9);
    assert_true(cJSON_IsTrue(at(all, "33/switched")));
}

static void filters_pick_agents_and_a_span_of_time(void **state) {
    village *v = *state;
    kwit_dump_desc desc = lines_desc(&v->out);
    desc.ids = (const uint32_t[]){9, 3};
    desc.id_count = 2;
    desc.from = 0.95;
    desc.to = 1.25;
    record(v, desc);
    kwit_agents_add(v->agents, 9, NULL, NULL);
    kwit_agents_add(v->agents, 3, NULL, NULL);
    live(v, 0, 0, 20, 0.1);
    const cJSON *all = lines_parse(&v->out);
    assert_int_equal(count_lines(all, "type", "decision"), 6);
    assert_near(number_at(all, "1/t"), 1, 1e-9);
    assert_near(number_at(all, "1/agent"), 3, 0);
    assert_near(number_at(all, "2/agent"), 9, 0);
}

static void an_agent_that_joins_late_is_on_the_same_clock(void **state) {
    village *v = *state;
    record_all(v);
    live(v, 0, 0, 1, 5);
    kwit_agents_add(v->agents, 8, NULL, NULL);
    live(v, 0, 0, 1, 1);
    assert_near(number_at(lines_parse(&v->out), "3/agent"), 8, 0);
    assert_near(number_at(v->out.parsed, "3/t"), 6, 1e-9);
}

static void a_muted_dump_records_nothing(void **state) {
    village *v = *state;
    record_all(v);
    kwit_dump_set_muted(v->dump, true);
    live(v, 0, 0, 5, 0.1);
    assert_int_equal(kwit_dump_note(v->dump, 7, "unheard"), KWIT_OK);
    kwit_dump_set_muted(v->dump, false);
    live(v, 0, 0, 1, 0.1);
    assert_int_equal(kwit_dump_note(v->dump, 7, "a \"note\"\n"), KWIT_OK);
    assert_int_equal(kwit_dump_note(v->dump, 8, "of nobody"), KWIT_NOT_FOUND);
    const cJSON *all = lines_parse(&v->out);
    assert_int_equal(cJSON_GetArraySize(all), 3);
    assert_near(number_at(all, "1/t"), 0.6, 1e-9);
    assert_string_equal(text_at(all, "2/what"), "a \"note\"\n");
}

static void swap_behaviour(village *v) {
    static const char OTHER[] = "kartwit: 1\ninputs: {hunger: {range: [0, 1]}, has_food: flag}\n"
                                "actions: {rest: {score: {input: hunger}}}\n";
    kwit_behaviour *next = kwit_behaviour_parse("other.yaml", OTHER, strlen(OTHER), &v->host, NULL);
    assert_int_equal(kwit_agents_set_behaviour(v->agents, next), KWIT_OK);
    kwit_behaviour_destroy(v->behaviour);
    v->behaviour = next;
}

static void a_new_behaviour_is_described_before_its_first_record(void **state) {
    village *v = *state;
    record_all(v);
    live(v, 0, 0, 1, 0.1);
    swap_behaviour(v);
    live(v, 1, 0, 1, 0.1);
    const cJSON *all = lines_parse(&v->out);
    assert_string_equal(text_at(all, "2/type"), "behaviour");
    assert_string_equal(text_at(all, "2/actions/0/name"), "rest");
    assert_near(number_at(all, "3/behaviour"), number_at(all, "2/id"), 0);
    assert_near(number_at(all, "3/t"), 0.2, 1e-9);
}

static void a_flight_recorder_writes_the_last_seconds_as_a_dump_would(void **state) {
    village *v = *state;
    lines whole = {0};
    kwit_dump_desc desc = lines_desc(&whole);
    kwit_dump *beside = kwit_dump_create(&desc, &v->host, NULL);
    kwit_agents_record(v->agents, beside);
    record_in_flight(v, 2.05f, 8000); /* small enough to wrap many times */
    int64_t allocations = (live(v, 0, 0, 1, 0.1), v->game.allocations);
    for (int i = 0; i < 300; i++)
        live(v, (float)i / 3, 1, 1, 0.1);
    const cJSON *all = save(v);
    assert_int_equal(v->game.allocations, allocations);
    assert_int_equal(count_lines(all, "type", "decision"), 21);
    const char *records = strchr(v->out.text, '\n');
    assert_memory_equal(v->out.text, whole.text, (size_t)(records - v->out.text));
    assert_string_equal(records, whole.text + whole.length - strlen(records));
    kwit_dump_destroy(beside);
    lines_free(&whole);
}

static void a_flight_recorder_that_is_too_small_keeps_the_newest_whole_records(void **state) {
    village *v = *state;
    char note[5000] = {0};
    record_in_flight(v, 1000, 4096);
    live(v, 1, 1, 1, 0.1);
    kwit_dump_note(v->dump, 7, memset(note, 'x', sizeof note - 1));
    for (int round = 1; round <= 3; round++) {
        live(v, 1, 1, 100, 0.1);
        v->out.length = 0;
        const cJSON *all = save(v);
        int count = cJSON_GetArraySize(all);
        assert_between(count, 10, 40);
        assert_near(number_at(cJSON_GetArrayItem(all, count - 1), "t"), 10 * round + 0.1, 1e-9);
    }
}

static void a_flight_recorder_describes_old_behaviours_only_while_it_holds_their_records(void **state) {
    village *v = *state;
    record_in_flight(v, 1, 1 << 16);
    size_t bytes = 0;
    for (int reload = 0; reload < 20; reload++) {
        live(v, 1, 1, 8, 0.1);
        swap_behaviour(v);
        bytes = reload == 10 ? v->game.bytes : bytes;
    }
    assert_int_equal(v->game.bytes, bytes);
    const cJSON *all = save(v);
    assert_near(number_at(all, "0/behaviours/0/id"), number_at(all, "1/behaviour"), 0);
    assert_int_equal(cJSON_GetArraySize(at(all, "0/behaviours")), 3);
}

static void a_sink_that_fails_stops_the_dump_and_not_the_agents(void **state) {
    village *v = *state;
    v->out.room = 3000;
    record_all(v);
    live(v, 50, 1, 50, 0.1);
    assert_int_equal(kwit_dump_status(v->dump), KWIT_IO_FAILED);
    size_t length = v->out.length;
    v->out.room = 0;
    live(v, 50, 1, 1, 0.1);
    assert_int_equal(v->out.length, length);
}

static void a_dump_with_no_records_still_gets_its_header(void **state) {
    village *v = *state;
    record_all(v);
    assert_int_equal(kwit_dump_destroy(v->dump), KWIT_OK);
    v->dump = NULL;
    live(v, 0, 0, 1, 0.1);
    assert_int_equal(cJSON_GetArraySize(lines_parse(&v->out)), 1);
}

static void every_failed_allocation_is_a_status(void **state) {
    village *v = *state;
    kwit_dump_desc desc = kwit_dump_desc_default();
    desc.keep_seconds = 1;
    desc.keep_bytes = 4096;
    size_t bytes = (live(v, 0, 0, 1, 0.1), v->game.bytes);
    int failures = 0;
    for (kwit_status status = KWIT_OUT_OF_MEMORY; status != KWIT_OK; failures++) {
        kwit_error error;
        v->game.failing = v->game.allocations + 1 + failures;
        kwit_dump *dump = kwit_dump_create(&desc, &v->host, &error);
        status = dump ? kwit_agents_record(v->agents, dump) : error.status;
        assert_true(status == KWIT_OK || status == KWIT_OUT_OF_MEMORY);
        live(v, 0, 0, 1, 0.1);
        kwit_dump_destroy(dump);
        assert_int_equal(v->game.bytes, bytes);
    }
    assert_between(failures, 5, 20);
}

static void a_bad_description_is_refused_with_its_cause(void **state) {
    village *v = *state;
    kwit_dump_desc good = lines_desc(&v->out), bad[] = {good, good, good, good, good, good, good};
    const char *causes[] = {"rate",       "`from`",   "id_count",    "one of the two",
                            "keep_bytes", "_default", "keep_seconds"};
    bad[0].rate = NAN;
    bad[1].to = -1;
    bad[2].id_count = 1;
    bad[3].keep_seconds = bad[4].keep_seconds = 1;
    bad[4].sink.write = NULL;
    bad[4].keep_bytes = 10;
    bad[5].size = 0;
    bad[6].keep_seconds = -1;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        kwit_error error;
        assert_null(kwit_dump_create(&bad[i], NULL, &error));
        assert_contains(error.message, causes[i]);
    }
    record(v, good);
    assert_int_equal(kwit_agents_record(v->agents, v->dump), KWIT_BAD_ARGUMENT);
    assert_int_equal(kwit_dump_write(v->dump, good.sink), KWIT_BAD_ARGUMENT);
}

static void note_row(void *user, const kwit_explanation *row) {
    char *text = user;
    (void)snprintf(text + strlen(text), 100, "%d %s %s %s=%g %.2f %s:%d|", row->depth, row->kind, row->name,
                   row->input, row->value, row->score, row->verdict, row->line);
}

static void an_explanation_names_the_veto_or_the_weakest_consideration(void **state) {
    village *v = *state;
    char text[1024] = "";
    live(v, 30, 0, 1, 0.1);
    assert_int_equal(kwit_agents_explain(v->agents, v->agent, note_row, text), KWIT_OK);
    assert_string_equal(text, "0 action idle =0 0.20 score:8|1 value  =0 0.20 :8|"
                              "0 action eat =0 0.00 vetoed:9|1 product  =0 0.00 :13|"
                              "2 input fed has_food=0 0.00 veto:14|2 input  hunger=30 0.09 :15|");
    live(v, 30, 1, 1, 0.1);
    text[0] = '\0';
    kwit_agents_explain(v->agents, v->agent, note_row, text);
    assert_contains(text, "eat =0 0.09 beaten");
    assert_contains(text, "hunger=30 0.09 weakest");
    assert_int_equal(kwit_agents_explain(v->agents, (kwit_agent){0}, note_row, text), KWIT_STALE_HANDLE);
}

static void note_category(void *text, const kwit_explanation *row) {
    if (*row->input)
        (void)snprintf((char *)text + strlen(text), 20, "%s|", row->category);
}

static void categories_are_explained_and_recorded_by_name(void **state) {
    village *v = *state;
    static const char TEXT[] =
        "kartwit: 1\ninputs: {mood: {categories: [calm, angry]}, weapon: category}\nactions:\n"
        "  fight: {score: {product: [{input: mood, is: calm}, {input: weapon, is: [axe, spear]}],\n"
        "                  compensation: each, threshold: 0.25}}\n";
    kwit_behaviour *fighter = kwit_behaviour_parse("fighter.yaml", TEXT, strlen(TEXT), &v->host, NULL);
    assert_int_equal(kwit_agents_set_behaviour(v->agents, fighter), KWIT_OK);
    kwit_behaviour_destroy(v->behaviour);
    v->behaviour = fighter;
    record_all(v);
    int32_t mood = kwit_agents_input(v->agents, "mood"), weapon = kwit_agents_input(v->agents, "weapon");
    const char *weapons[] = {"spear", "spoon"};
    char text[128] = "";
    kwit_agents_set_input(v->agents, v->agent, mood, kwit_agents_category(v->agents, mood, "angry"));
    for (int i = 0; i < 2; i++) {
        kwit_agents_set_input(v->agents, v->agent, weapon,
                              kwit_agents_category(v->agents, weapon, weapons[i]));
        assert_int_equal(kwit_agents_update(v->agents, 0.1), KWIT_OK);
        kwit_agents_explain(v->agents, v->agent, note_category, text);
    }
    assert_string_equal(text, "angry|spear|angry|other|");
    const cJSON *described = at(lines_parse(&v->out), "0/behaviours/0");
    assert_string_equal(text_at(described, "inputs/0/categories/1/1"), "angry");
    assert_string_equal(text_at(described, "nodes/0/compensation"), "each");
    assert_near(number_at(described, "nodes/0/threshold"), 0.25, 0);
}

static void the_step_of_a_plan_is_explained_and_recorded_by_name(void **state) {
    village *v = *state;
    static const char TEXT[] = "kartwit: 1\nsteps: {chop: {gives: warm}}\nactions:\n"
                               "  heat: {score: {input: action.step, is: chop, to: [0.5, 1]}, goal: warm}\n";
    kwit_behaviour *planner = kwit_behaviour_parse("planner.yaml", TEXT, strlen(TEXT), &v->host, NULL);
    assert_int_equal(kwit_agents_set_behaviour(v->agents, planner), KWIT_OK);
    kwit_behaviour_destroy(v->behaviour);
    v->behaviour = planner;
    record_all(v);
    char text[128] = "";
    for (int i = 0; i < 2; i++) {
        assert_int_equal(kwit_agents_update(v->agents, 0.1), KWIT_OK);
        kwit_agents_explain(v->agents, v->agent, note_category, text);
    }
    assert_string_equal(text, "none|chop|");
    assert_string_equal(text_at(lines_parse(&v->out), "0/behaviours/0/nodes/0/input"), "action.step");
}

static void a_record_holds_this_ticks_value_of_an_input_bound_to_an_array(void **state) {
    village *v = *state;
    float hungers[] = {0, 0};
    kwit_agents_remove(v->agents, v->agent);
    for (uint32_t id = 0; id < 2; id++)
        assert_int_equal(kwit_agents_add(v->agents, id, NULL, &v->agent), KWIT_OK);
    kwit_binding binding = kwit_binding_default();
    binding.array = hungers;
    binding.count = 2;
    assert_int_equal(kwit_agents_bind(v->agents, kwit_agents_input(v->agents, "hunger"), &binding), KWIT_OK);
    record_all(v);
    for (int tick = 1; tick <= 2; tick++) {
        hungers[1] = 10.0f * (float)tick;
        assert_int_equal(kwit_agents_update(v->agents, 0.1), KWIT_OK);
    }
    const cJSON *all = lines_parse(&v->out);
    assert_near(number_at(all, "2/inputs/0"), 10, 0);
    assert_near(number_at(all, "4/inputs/0"), 20, 0);
}

static void an_agent_that_is_filtered_out_is_not_recorded_in_a_leavers_place(void **state) {
    village *v = *state;
    kwit_dump_desc desc = lines_desc(&v->out);
    desc.ids = (const uint32_t[]){7};
    desc.id_count = 1;
    record(v, desc);
    live(v, 0, 0, 3, 0.1);
    kwit_agents_remove(v->agents, v->agent);
    assert_int_equal(kwit_agents_add(v->agents, 8, NULL, &v->agent), KWIT_OK);
    live(v, 0, 0, 3, 0.1);
    assert_int_equal(count_lines(lines_parse(&v->out), "type", "decision"), 3);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_header_holds_the_tree_with_its_places_and_its_source),
        TEST(a_record_holds_every_score_and_says_why_the_winner_won),
        TEST(inputs_read_back_bit_for_bit),
        TEST(unset_and_infinite_inputs_are_still_json),
        TEST(a_score_is_written_as_zero_only_if_it_is_zero),
        TEST(ten_records_a_second_are_kept_and_every_change_of_winner),
        TEST(filters_pick_agents_and_a_span_of_time),
        TEST(an_agent_that_joins_late_is_on_the_same_clock),
        TEST(a_muted_dump_records_nothing),
        TEST(a_new_behaviour_is_described_before_its_first_record),
        TEST(a_flight_recorder_writes_the_last_seconds_as_a_dump_would),
        TEST(a_flight_recorder_that_is_too_small_keeps_the_newest_whole_records),
        TEST(a_flight_recorder_describes_old_behaviours_only_while_it_holds_their_records),
        TEST(a_sink_that_fails_stops_the_dump_and_not_the_agents),
        TEST(a_dump_with_no_records_still_gets_its_header),
        TEST(every_failed_allocation_is_a_status),
        TEST(a_bad_description_is_refused_with_its_cause),
        TEST(an_explanation_names_the_veto_or_the_weakest_consideration),
        TEST(categories_are_explained_and_recorded_by_name),
        TEST(the_step_of_a_plan_is_explained_and_recorded_by_name),
        TEST(a_record_holds_this_ticks_value_of_an_input_bound_to_an_array),
        TEST(an_agent_that_is_filtered_out_is_not_recorded_in_a_leavers_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
