/* What a race adds to a dump, and its debug drawing. */
#include "dump/lines.h"
#include "sim/scene.h"
#include "support/game.h"

#include <kartwit/snapshot.h>

static sim_game *start_bots(void **state, int32_t count, bool boxes) {
    sim_racer racers[4] = {{.name = "</script>"}};
    for (int32_t i = 0; i < count; i++)
        racers[i].behaviour = sim_load_shipped(*state, "racer.yaml");
    sim_desc desc = sim_desc_default(scene_track(state, CIRCUIT), racers, count);
    desc.boxes = boxes;
    return scene_start(state, &desc);
}

static kwit_dump *record(sim_game *game, kwit_dump_desc desc) {
    kwit_dump *dump = kwit_dump_create(&desc, NULL, NULL);
    assert_int_equal(kwit_race_record(game->race, dump), KWIT_OK);
    return dump;
}

static const cJSON *finish(kwit_dump *dump, lines *out) {
    assert_int_equal(kwit_dump_destroy(dump), KWIT_OK);
    return lines_parse(out);
}

static void count_line(void *user, const kwit_vec3 *from, const kwit_vec3 *to, uint32_t colour) {
    (void)colour;
    ((double *)user)[0]++;
    ((double *)user)[1] += hypot(to->x - from->x, to->y - from->y);
}

static void recording_and_drawing_never_change_the_race(void **state) {
    sim_game *plain = start_bots(state, 4, true), *watched = start_bots(state, 4, true);
    lines out = {0};
    kwit_dump_desc desc = lines_desc(&out);
    desc.rate = 0;
    desc.candidates = true;
    kwit_dump *dump = record(watched, desc);
    double drawn[2] = {0};
    kwit_canvas canvas = kwit_canvas_default();
    canvas.user = drawn;
    canvas.line = count_line;
    for (int step = 0; step < 900; step++) {
        sim_step(plain);
        sim_step(watched);
        kwit_race_draw(watched->race, (kwit_racer){0}, &canvas);
    }
    assert_true(plain->clock->hash == watched->clock->hash);
    assert_between(count_lines(finish(dump, &out), "type", "decision"), 4 * 15 * 15, 4 * 15 * 15 + 20);
    assert_contains(out.text, "\"candidates\":[[");
    lines_free(&out);
}

static void a_muted_rollback_on_every_tick_leaves_the_same_dump(void **state) {
    lines outs[2] = {{0}};
    for (int rewinds = 0; rewinds < 2; rewinds++) {
        sim_game *game = start_bots(state, 3, true);
        kwit_dump *dump = record(game, lines_desc(&outs[rewinds]));
        size_t size = kwit_race_save_size(game->race);
        char *saved = malloc(size + game->state_size);
        assert_non_null(saved);
        for (int step = 0; step < 480; step++) {
            assert_int_equal(kwit_race_save(game->race, saved, size, NULL), KWIT_OK);
            memcpy(saved + size, game->state, game->state_size);
            sim_step(game);
            if (!rewinds)
                continue;
            assert_int_equal(kwit_race_restore(game->race, saved, size), KWIT_OK);
            memcpy(game->state, saved + size, game->state_size);
            kwit_race_set_muted(game->race, true);
            sim_step(game);
            kwit_race_set_muted(game->race, false);
        }
        free(saved);
        assert_between(count_lines(finish(dump, &outs[rewinds]), "type", "decision"), 240, 400);
    }
    assert_true(strcmp(outs[0].text, outs[1].text) == 0);
    lines_free(&outs[0]);
    lines_free(&outs[1]);
}

static void a_gate_is_told_when_it_shuts_and_opens(void **state) {
    sim_game *game = scene_solo(state, STRAIGHT(10) "gates: [{name: door, from: 3, to: 3.1}]\n", 50, 0, 0);
    lines out = {0};
    kwit_dump *dump = record(game, lines_desc(&out));
    for (int turn = 0; turn < 3; turn++) {
        sim_set_gate(game, 0, turn != 1);
        scene_step(game, 1);
    }
    const cJSON *all = finish(dump, &out), *first = find(all->child, "type", "gates");
    assert_near(number_at(all, "0/track/gates/0/across/0"), 300, 0.01);
    assert_int_equal(count_lines(all, "type", "gates"), 2);
    assert_near(number_at(first, "t"), 1.05, 0.06);
    assert_true(cJSON_IsTrue(at(first, "shut/0")));
    lines_free(&out);
}

static void a_record_holds_the_pose_and_the_controls_that_the_game_saw(void **state) {
    sim_game *game = start_bots(state, 2, false);
    lines out = {0};
    scene_step(game, 4);
    kwit_dump *dump = record(game, lines_desc(&out));
    sim_kart before;
    do {
        before = game->karts[1];
        sim_step(game);
    } while (!out.text || !strstr(out.text, "\"agent\":1,\"behaviour\""));
    const cJSON *all = finish(dump, &out), *last = cJSON_GetArrayItem(all, cJSON_GetArraySize(all) - 1);
    assert_string_equal(text_at(all, "0/agents/0/name"), "</script>");
    assert_near(number_at(all, "0/track/length"), game->track.length, 0.5);
    assert_near(number_at(last, "pose/x"), before.position.x, 2e-3);
    assert_near(number_at(last, "pose/y"), before.position.y, 2e-3);
    assert_near(number_at(last, "pose/speed"), sim_speed(&before), 0.2);
    assert_near(number_at(last, "controls/steer"), game->karts[1].controls.steer, 1e-3);
    assert_near(number_at(last, "controls/throttle"), game->karts[1].controls.throttle, 1e-3);
    double ahead = (number_at(last, "steering/aim/0") - before.position.x) * before.forward.x +
                   (number_at(last, "steering/aim/1") - before.position.y) * before.forward.y;
    assert_between(ahead, 1, 40);
    lines_free(&out);
}

static void a_player_has_poses_and_no_decisions(void **state) {
    sim_game *game = start_bots(state, 1, false);
    lines out = {0};
    kwit_dump *dump = record(game, lines_desc(&out));
    scene_step(game, 2);
    sim_set_behaviour(game, 0, NULL);
    scene_step(game, 2);
    sim_set_behaviour(game, 0, sim_load_shipped(*state, "easy.yaml"));
    scene_step(game, 1);
    const cJSON *all = finish(dump, &out);
    assert_between(count_lines(all, "type", "pose"), 20, 22);
    FOR_EACH_LINE(line, all, "type", "pose") {
        assert_between(number_at(line, "t"), 2, 4.02);
        assert_true(cJSON_IsTrue(at(line, "player")) && !at(line, "controls"));
    }
    FOR_EACH_LINE(line, all, "type", "decision") {
        assert_true(fabs(number_at(line, "t") - 3) > 0.98);
        assert_near(number_at(line, "behaviour"), number_at(line, "t") > 3, 0);
    }
    assert_contains(text_at(find(all->child, "type", "behaviour"), "name"), "easy.yaml");
    lines_free(&out);
}

static void contacts_warps_items_and_hits_are_events(void **state) {
    sim_game *game = scene_solo(state, STRAIGHT(10), 50, 0, 10);
    lines out = {0};
    kwit_dump *dump = record(game, lines_desc(&out));
    sim_add_obstacle(game, (sim_obstacle){.at = {60, 0, 0}, .radius = 2});
    scene_step(game, 1.5);
    sim_put(game, 0, sim_start_on(game->desc.track, 200, 0, 10));
    sim_grant(game, 0, SIM_SHELL);
    scene_step(game, 0.5);
    game->karts[0].items[0] = SIM_NO_ITEM;
    sim_add_trap(game, (kwit_vec3){210, 0, 0});
    scene_step(game, 2);
    const cJSON *all = finish(dump, &out);
    char events[256] = "";
    FOR_EACH_LINE(line, all, "type", "event") {
        (void)snprintf(events + strlen(events), 32, "%s %s,", text_at(line, "event"), text_at(line, "what"));
    }
    assert_string_equal(events, "contact ,warp ,pickup shell,item shell,hit trap,");
    /* The obstacle; then with the trap; then alone again. */
    assert_int_equal(count_lines(all, "type", "hazards"), 3);
    const cJSON *first = find(all->child, "type", "hazards");
    assert_string_equal(text_at(first, "hazards/0/kind"), "solid");
    assert_near(number_at(first, "hazards/0/x"), 60, 1e-3);
    assert_string_equal(text_at(find(first->next, "type", "hazards"), "hazards/1/kind"), "trap");
    lines_free(&out);
}

static void a_lap_is_an_event_with_its_time(void **state) {
    sim_game *game = start_bots(state, 1, false);
    lines out = {0};
    kwit_dump *dump = record(game, lines_desc(&out));
    while (game->karts[0].result.laps == 0)
        sim_step(game);
    scene_step(game, 0.2);
    const char *what = text_at(find(finish(dump, &out)->child, "event", "lap"), "what");
    assert_memory_equal(what, "1 in ", 5);
    assert_near(strtod(what + 5, NULL), game->karts[0].result.last_lap, 0.05);
    lines_free(&out);
}

/* A race in Unreal's axes and centimetres, with racers added out of order. */
typedef struct unreal {
    test_game game;
    kwit_host host;
    kwit_track *track;
    kwit_behaviour *behaviour;
    kwit_race *race;
    kwit_racer racers[2];
} unreal;

static void open_unreal(unreal *u) {
    static const char TRACK[] = STRAIGHT(10);
    u->host = test_game_host(&u->game);
    u->host.axes = KWIT_AXES_UNREAL;
    u->track = kwit_track_parse("t.yaml", TRACK, sizeof TRACK - 1, &u->host, NULL);
    u->behaviour = kwit_racing_load("racer.yaml", &u->host, NULL);
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = u->track;
    u->race = kwit_race_create(&desc, &u->host, NULL);
    for (uint32_t i = 0; i < 2; i++) {
        kwit_racer_desc racer = kwit_racer_desc_default();
        racer.behaviour = u->behaviour;
        racer.id = 9 - i;
        assert_int_equal(kwit_race_add_racer(u->race, &racer, &u->racers[i]), KWIT_OK);
        kwit_state pose = kwit_state_default();
        pose.position = (kwit_vec3){200, 10000.0 + 1000 * i, 0};
        pose.forward = (kwit_vec3){0, 1, 0};
        kwit_race_set_state(u->race, u->racers[i], &pose);
    }
}

static void close_unreal(unreal *u) {
    kwit_race_destroy(u->race);
    kwit_behaviour_destroy(u->behaviour);
    kwit_track_destroy(u->track);
}

static void records_come_in_id_order_and_in_metres_with_no_allocation(void **state) {
    (void)state;
    unreal u = {0};
    open_unreal(&u);
    kwit_dump_desc desc = kwit_dump_desc_default();
    desc.keep_seconds = 10;
    kwit_dump *dump = kwit_dump_create(&desc, &u.host, NULL);
    assert_int_equal(kwit_race_record(u.race, dump), KWIT_OK);
    assert_int_equal(kwit_race_record(u.race, dump), KWIT_BAD_ARGUMENT);
    int64_t allocations = u.game.allocations;
    for (int i = 0; i < 60; i++)
        kwit_race_update(u.race, 1.0f / 60);
    assert_int_equal(u.game.allocations, allocations);
    kwit_race_remove_racer(u.race, u.racers[0]);
    close_unreal(&u);

    /* The recorder outlives all that it describes. */
    lines out = {0};
    assert_int_equal(kwit_dump_write(dump, (kwit_sink){lines_write, &out}), KWIT_OK);
    const cJSON *all = finish(dump, &out);
    assert_int_equal(u.game.bytes, 0);
    assert_int_equal(cJSON_GetArraySize(at(all, "0/agents")), 2);
    assert_near(number_at(all, "1/agent"), 8, 0);
    assert_near(number_at(all, "2/agent"), 9, 0);
    assert_near(number_at(all, "2/pose/x"), 100, 1e-3);
    assert_near(number_at(all, "2/pose/y"), 2, 1e-3);
    assert_near(number_at(all, "0/track/ribbons/0/left/1"), 5, 0.01);
    lines_free(&out);
}

static void keep_label(void *user, const kwit_vec3 *place, const char *text, uint32_t colour) {
    (void)colour;
    (void)snprintf((char *)user + strlen(user), 64, "%.12s at %.0f;", text, place->y);
}

static void keep_point(void *user, const kwit_vec3 *place, float radius, uint32_t colour) {
    (void)colour;
    (void)snprintf((char *)user + strlen(user), 64, "%.0f at %.0f;", radius, place->y);
}

static void keep_winner(void *user, const kwit_explanation *row) {
    if (row->won && row->depth == 0 && row->channel == 0)
        *(const char **)user = row->name;
}

static void drawing_is_in_the_games_units_and_by_layer(void **state) {
    (void)state;
    unreal u = {0};
    open_unreal(&u);
    kwit_hazard_desc hazard = kwit_hazard_desc_default();
    hazard.position = (kwit_vec3){0, 90000, 0};
    hazard.radius = 150;
    kwit_race_add_hazard(u.race, &hazard, &(kwit_hazard){0});
    kwit_race_update(u.race, 1.0f / 60);

    double drawn[2] = {0};
    kwit_canvas canvas = kwit_canvas_default();
    canvas.layers = KWIT_DRAW_EDGES;
    canvas.user = drawn;
    canvas.line = count_line;
    assert_int_equal(kwit_race_draw(u.race, (kwit_racer){0}, &canvas), KWIT_OK);
    assert_near(drawn[1], 2 * 150000, 1);

    char text[256] = "";
    canvas =
        (kwit_canvas){canvas.size, KWIT_DRAW_ACTIONS | KWIT_DRAW_HAZARDS, text, NULL, keep_point, keep_label};
    assert_int_equal(kwit_race_draw(u.race, u.racers[1], &canvas), KWIT_OK);
    assert_string_equal(text, "150 at 90000;follow_line at 11000;");
    const char *winner = "";
    assert_int_equal(kwit_race_explain(u.race, u.racers[1], keep_winner, (void *)&winner), KWIT_OK);
    assert_string_equal(winner, "follow_line");
    assert_int_equal(kwit_race_draw(u.race, (kwit_racer){5, 1}, &canvas), KWIT_STALE_HANDLE);
    assert_int_equal(kwit_race_draw(u.race, u.racers[0], NULL), KWIT_BAD_ARGUMENT);
    close_unreal(&u);
}

static void a_flight_recorder_still_shows_a_gate_that_shut_before_its_time(void **state) {
    sim_game *game = scene_solo(state, STRAIGHT(10) "gates: [{name: door, from: 3, to: 3.1}]\n", 50, 0, 0);
    kwit_dump_desc desc = kwit_dump_desc_default();
    desc.keep_seconds = 2;
    kwit_dump *dump = record(game, desc);
    sim_set_gate(game, 0, false);
    scene_step(game, 6.5);
    lines out = {0};
    assert_int_equal(kwit_dump_write(dump, (kwit_sink){lines_write, &out}), KWIT_OK);
    const cJSON *told = find(finish(dump, &out)->child, "type", "gates");
    assert_between(number_at(told, "t"), 4.5, 5.5);
    assert_true(cJSON_IsTrue(at(told, "shut/0")));
    lines_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(recording_and_drawing_never_change_the_race),
        SCENE_TEST(a_muted_rollback_on_every_tick_leaves_the_same_dump),
        SCENE_TEST(a_gate_is_told_when_it_shuts_and_opens),
        SCENE_TEST(a_record_holds_the_pose_and_the_controls_that_the_game_saw),
        SCENE_TEST(a_player_has_poses_and_no_decisions),
        SCENE_TEST(contacts_warps_items_and_hits_are_events),
        SCENE_TEST(a_lap_is_an_event_with_its_time),
        SCENE_TEST(records_come_in_id_order_and_in_metres_with_no_allocation),
        SCENE_TEST(drawing_is_in_the_games_units_and_by_layer),
        SCENE_TEST(a_flight_recorder_still_shows_a_gate_that_shut_before_its_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
