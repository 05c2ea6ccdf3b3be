/* Random bytes would never get past a save's checksum. So the input is a byte of choices and then a list of
 * edits, which are made to a real save before it is sealed again. What is taken must then run. */
#include "faults/readers.h"
#include "support/releases.h"
#include "support/shipped.h"
#include "utility/run/row_map.h"

#include <kartwit/kartwit.h>

#include <stdlib.h>
#include <string.h>

enum {
    RACERS = 3,
    MOMENTS = 4, /* that were saved */
    MOST_BYTES = 1 << 18,
    MOST_PARTS = 32,
    AGENT_CHECKSUM_AT = 8,
    AGENT_BODY_AT = 16,
};

/* Bits of the first byte; the two lowest pick the moment. With either, the reader is a later release. */
enum {
    OTHER_BUILD = 1 << 2,
    OTHER_BEHAVIOUR = 1 << 3,
};

/* Parts differ in size a thousandfold, so an edit picks its part first. */
typedef struct edit {
    uint8_t part, kind;
    uint16_t word;
    uint32_t value;
} edit;

typedef struct save {
    unsigned char bytes[MOST_BYTES];
    size_t starts[MOST_PARTS + 1], parts; /* the last start is its length */
} save;

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "%s\n", what);
        abort();
    }
}

static uint32_t edited(uint32_t word, edit e) {
    static const uint32_t EXTREMES[] = {0xffffffffu, 0x7fffffffu, 0x80000000u, 0x7f7fffffu,
                                        0xff7fffffu, 0x7f800000u, 0xff800000u, 0x7fefffffu};
    const uint32_t results[] = {e.value, word ^ e.value, word + e.value % 16 - 8,
                                EXTREMES[e.value % KWIT_COUNT(EXTREMES)]};
    return results[e.kind % KWIT_COUNT(results)];
}

/* A copy of the exact size, so that a sanitizer sees a read past its end. The caller frees it. */
static unsigned char *forge(const save *s, const unsigned char *input, size_t length) {
    unsigned char *copy = malloc(s->starts[s->parts]);
    require(copy, "out of memory");
    memcpy(copy, s->bytes, s->starts[s->parts]);
    for (size_t at = 1; at + sizeof(edit) <= length; at += sizeof(edit)) {
        edit e;
        uint32_t word;
        memcpy(&e, input + at, sizeof e);
        const size_t *part = &s->starts[e.part % s->parts];
        unsigned char *target = copy + part[0] + sizeof word * (e.word % ((part[1] - part[0]) / sizeof word));
        memcpy(&word, target, sizeof word);
        word = edited(word, e);
        memcpy(target, &word, sizeof word);
    }
    return copy;
}

static void add_part(save *s, size_t bytes) {
    require(s->parts < MOST_PARTS, "too many parts");
    s->starts[s->parts + 1] = s->starts[s->parts] + bytes;
    s->parts++;
}

/* ---- Races ---- */

static const char TRACK[] =
    "kartwit: 1\nwidth: 9\npoints: [[0, 0], [60, 0], [90, 30], [30, 70], [-40, 30], [-30, 0]]\n"
    "spots: [{tag: item_box, point: 1}]\ngates: [{from: 2}]\n"
    "branches: [{width: 5, points: [[45, 0], [60, 25], [50, 60]]}]\n";
static const char *const RACING[] = {"kartwit: 1\nextends: racer.yaml\nactions: {defend: {cooldown: 0}}",
                                     "kartwit: 1\nextends: racer.yaml\nactions: {defend: {cooldown: 1}}"};

/* The writer's and a later release's. Made once, and kept for the life of the program. */
static kwit_track *tracks[2];
static kwit_line *lines[2];
static kwit_behaviour *racing[2];
static save snapshots[MOMENTS];

typedef struct game {
    kwit_race *race;
    kwit_racer racers[RACERS];
} game;

/* One faces a post and must search, one calibrates, and one is on rails. */
static bool place(const game *g, int racer) {
    kwit_state state = kwit_state_default();
    state.position.x = 10.0 + 10.0 * racer;
    state.forward.x = racer == 0 ? -1.0 : 1.0;
    state.velocity.x = 8.0 * racer;
    state.condition = racer == 2 ? KWIT_ON_RAILS : 0;
    return kwit_race_set_state(g->race, g->racers[racer], &state) == KWIT_OK;
}

static bool set_up(game *g, unsigned choices, const kwit_host *host, kwit_error *error) {
    kwit_race_desc desc = kwit_race_desc_default();
    desc.track = tracks[(choices & OTHER_BUILD) != 0];
    desc.max_racers = desc.max_hazards = RACERS;
    desc.search_slots = desc.calibration_slots = 1;
    g->race = kwit_race_create(&desc, host, error);
    kwit_racer_desc bot = kwit_racer_desc_default();
    bot.behaviour = racing[(choices & OTHER_BEHAVIOUR) != 0];
    bot.line = lines[(choices & OTHER_BUILD) != 0];
    kwit_hazard_desc post = kwit_hazard_desc_default();
    post.position.x = 7.0;
    post.radius = 1.0f;
    kwit_viewer viewer = kwit_viewer_default();
    bool ok = g->race && kwit_race_add_hazard(g->race, &post, &(kwit_hazard){0}) == KWIT_OK &&
              kwit_race_set_viewers(g->race, &viewer, 1) == KWIT_OK;
    for (int i = 0; ok && i < RACERS; i++) {
        bot.calibrate = i == 1;
        ok = kwit_race_add_racer(g->race, &bot, &g->racers[i]) == KWIT_OK && place(g, i) &&
             kwit_race_set_detail(g->race, g->racers[i], i == 2 ? KWIT_DETAIL_RAILS : KWIT_DETAIL_FULL) ==
                 KWIT_OK;
    }
    return ok;
}

static bool ignore_bytes(void *user, const void *data, size_t length) {
    (void)user, (void)data, (void)length;
    return true;
}

static void ask(const game *g, kwit_racer racer) {
    kwit_controls pad = kwit_controls_default();
    kwit_race_get_controls(g->race, racer, &pad);
    require(fabsf(pad.steer) <= 1.0f && pad.throttle >= 0.0f && pad.throttle <= 1.0f && pad.brake >= 0.0f &&
                pad.brake <= 1.0f && isfinite(pad.power + pad.warp_position.x),
            "the controls are out of range");
    kwit_race_get_standing(g->race, racer, &(kwit_standing){.size = sizeof(kwit_standing)});
    kwit_race_get_decision(g->race, racer, 0, &(kwit_decision){.size = sizeof(kwit_decision)});
    kwit_race_get_rails_pose(g->race, racer, &(kwit_rails_pose){.size = sizeof(kwit_rails_pose)});
    kwit_race_get_scores(g->race, racer, -1, (kwit_score[4]){0}, 4, &(int32_t){0});
}

static void run(const game *g, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        for (int i = 0; i < RACERS; i++) {
            ask(g, g->racers[i]);
        }
        kwit_race_update(g->race, 0.05);
    }
}

static void keep_snapshot(const game *g, save *s) {
    size_t length = 0;
    require(kwit_race_save(g->race, s->bytes, sizeof s->bytes, &length) == KWIT_OK, "it does not save");
    kwit_snapshot_head head = head_of(s->bytes);
    add_part(s, sizeof head);
    add_part(s, head.entry_count * sizeof(kwit_entry));
    add_part(s, sizeof(kwit_row_map_head));
    add_part(s, (size_t)head.row_map_bytes - sizeof(kwit_row_map_head));
    for (int i = 0; i < RACERS; i++) {
        kwit_saved_racer racer;
        memcpy(&racer, s->bytes + s->starts[s->parts], sizeof racer);
        add_part(s, sizeof racer);
        add_part(s, (size_t)racing[0]->row_count * sizeof(kwit_cell));
        if (racer.corner_count > 0) {
            add_part(s, racer.corner_count * sizeof(kwit_saved_corner));
        }
    }
    while (s->starts[s->parts] < length) {
        const size_t first = 1024; /* bytes; in a longer section, these hold its counts and indices */
        kwit_section_head section;
        memcpy(&section, s->bytes + s->starts[s->parts], sizeof section);
        bool is_long = section.bytes > 8 * first;
        if (is_long) {
            add_part(s, first);
        }
        add_part(s, sizeof section + (size_t)section.bytes - (is_long ? first : 0));
    }
}

/* The moments are one of each stage of the first racer's recovery. */
static void prepare_races(void) {
    tracks[0] = kwit_track_parse("t.yaml", TRACK, sizeof TRACK - 1, NULL, NULL);
    tracks[1] = track_built_otherwise(tracks[0], 1.2f);
    for (int i = 0; i < 2; i++) {
        lines[i] = kwit_line_create(tracks[i], NULL, NULL, NULL);
        racing[i] = kwit_racing_parse("r.yaml", RACING[i], strlen(RACING[i]), NULL, NULL);
    }
    game g;
    require(set_up(&g, 0, NULL, NULL), "the race cannot be set up");
    for (int moment = 0, ticks = 0; moment < MOMENTS; ticks++) {
        require(ticks < 400, "the first racer does not recover");
        run(&g, 1);
        const kwit_recovery *recovery = &g.race->states[0].driver.recovery;
        const bool has_come[MOMENTS] = {true, g.race->searches[0].ticket != 0,
                                        recovery->stage == KWIT_RECOVERY_FOLLOWS, recovery->failures > 0};
        if (has_come[moment]) {
            keep_snapshot(&g, &snapshots[moment++]);
        }
    }
    kwit_race_destroy(g.race);
}

static void play_on(const game *g) {
    static unsigned char again[MOST_BYTES];
    run(g, 3);
    for (int i = 0; i < RACERS; i++) {
        place(g, i);
    }
    run(g, 3);
    kwit_race_write_calibration(g->race, g->racers[1], (kwit_sink){ignore_bytes, NULL});
    kwit_hazard_desc post = kwit_hazard_desc_default();
    kwit_race_add_hazard(g->race, &post, &(kwit_hazard){0});
    require(kwit_race_save(g->race, again, kwit_race_save_size(g->race), NULL) == KWIT_OK,
            "it does not save");
    kwit_race_remove_racer(g->race, g->racers[1]);
    kwit_race_update(g->race, 0.3);
}

bool read_snapshot(const void *data, size_t length, const kwit_host *host, kwit_error *error) {
    if (!tracks[0]) {
        prepare_races();
    }
    unsigned choices = length > 0 ? *(const unsigned char *)data : 0;
    const save *s = &snapshots[choices % MOMENTS];
    game g;
    bool taken = set_up(&g, choices, host, error);
    if (taken) {
        unsigned char *forged = forge(s, data, length);
        uint64_t before = kwit_race_hash(g.race);
        reseal(forged, s->starts[s->parts]);
        taken = kwit_race_restore(g.race, forged, s->starts[s->parts]) == KWIT_OK;
        free(forged);
        require(taken || length > sizeof(edit), "a snapshot with no edits was refused");
        require(taken || kwit_race_hash(g.race) == before, "a refused snapshot changed the race");
    }
    if (taken) {
        play_on(&g);
    } else if (g.race) {
        *error = *kwit_race_error(g.race);
    }
    kwit_race_destroy(g.race);
    return taken;
}

/* ---- Agents ---- */

#define VILLAGE                                                                                              \
    "kartwit: 1\ntargets: {shop: {most: 2}}\nselect: {policy: weighted_random}\nparams: {greed: 0.8}\n"      \
    "steps: {walk: {gives: there, retry: 1}, buy: {needs: there, gives: fed}}\n"
#define SHOP "shop.near: {range: [0, 1], delay: 0.2, smooth: 0.1}"
#define FETCH "fetch: {score: {input: mood, is: cross}, goal: fed, cooldown: 2, min_time: 0.2}"
#define VISIT "visit: {for_each: shop, score: {input: shop.near}, chance: $greed, cooldown: 1, timeout: 0.3}"
static const char *const VILLAGES[] = {
    VILLAGE "inputs: {mood: {type: category, categories: [calm, cross]}, " SHOP "}\n"
            "actions: {lost: {score: 0.1}, " FETCH ", " VISIT "}",
    VILLAGE "inputs: {" SHOP ", mood: {type: category, categories: [cross, sad]}}\nchannels: {voice: {}}\n"
            "actions: {" VISIT ", sing: {channel: voice, score: 1}, " FETCH "}"};

static kwit_behaviour *villagers[2];
static save agents_saved[MOMENTS];

static kwit_agents *make_agents(unsigned choices, kwit_agent *agent, const kwit_host *host,
                                kwit_error *error) {
    kwit_agents_desc desc = kwit_agents_desc_default();
    desc.behaviour = villagers[(choices & (OTHER_BUILD | OTHER_BEHAVIOUR)) != 0];
    kwit_agents *agents = kwit_agents_create(&desc, host, error);
    require(!agents || kwit_agents_add(agents, 7, NULL, agent) == KWIT_OK, "there is no room for an agent");
    return agents;
}

static void live(kwit_agents *agents, kwit_agent agent, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        kwit_agents_get_decision(agents, agent, 0, &(kwit_decision){.size = sizeof(kwit_decision)});
        kwit_agents_get_scores(agents, agent, -1, (kwit_score[4]){0}, 4, &(int32_t){0});
        kwit_agents_update(agents, 0.1);
        if (tick == 2) {
            kwit_agents_report_outcome(agents, agent, 0, KWIT_OUTCOME_FAILED);
        }
    }
}

static void prepare_agents(void) {
    for (int i = 0; i < 2; i++) {
        villagers[i] = load_on_shipped(NULL, "base.yaml", VILLAGES[i], "kartwit: 1\nextends: base.yaml");
        require(villagers[i], "the villager does not load");
    }
    kwit_agent agent = {0};
    kwit_agents *agents = make_agents(0, &agent, NULL, NULL);
    int32_t shops = kwit_agents_target_list(agents, "shop"), near = kwit_agents_input(agents, "shop.near");
    for (uint32_t moment = 0; moment < MOMENTS; moment++) {
        save *s = &agents_saved[moment];
        kwit_agents_set_input(agents, agent, kwit_agents_input(agents, "mood"), (float)(moment % 2));
        kwit_agents_set_targets(agents, agent, shops, (const uint32_t[]){moment, moment + 1}, 2);
        kwit_agents_set_target_input(agents, agent, shops, 0, near, 0.9f);
        live(agents, agent, 1 + (int)moment);
        require(kwit_agents_save(agents, agent, s->bytes, sizeof s->bytes, NULL) == KWIT_OK,
                "it does not save");
        add_part(s, AGENT_BODY_AT + sizeof(kwit_row_map_head));
        add_part(s, villagers[0]->row_map->size - sizeof(kwit_row_map_head));
        add_part(s, (size_t)villagers[0]->row_count * sizeof(kwit_cell));
    }
    kwit_agents_destroy(agents);
}

/* The checksum covers as much as the row map, edited or not, says that there is. */
static void reseal_agent(unsigned char *saved, size_t length) {
    kwit_row_map row_map;
    size_t body = length - AGENT_BODY_AT;
    if (kwit_row_map_open(&row_map, saved + AGENT_BODY_AT, body)) {
        size_t claimed = row_map.size + row_map.head.rows * sizeof(kwit_cell);
        uint64_t sum = kwit_hash_bytes(0, saved + AGENT_BODY_AT, claimed < body ? claimed : body);
        memcpy(saved + AGENT_CHECKSUM_AT, &sum, sizeof sum);
    }
}

bool read_agent(const void *data, size_t length, const kwit_host *host, kwit_error *error) {
    if (!villagers[0]) {
        prepare_agents();
    }
    unsigned choices = length > 0 ? *(const unsigned char *)data : 0;
    const save *s = &agents_saved[choices % MOMENTS];
    kwit_agent agent = {0};
    kwit_agents *agents = make_agents(choices, &agent, host, error);
    if (!agents) {
        return false;
    }
    unsigned char *forged = forge(s, data, length);
    reseal_agent(forged, s->starts[s->parts]);
    bool taken = kwit_agents_restore(agents, agent, forged, s->starts[s->parts]) == KWIT_OK;
    free(forged);
    require(taken || length > sizeof(edit), "an agent with no edits was refused");
    if (!taken) {
        *error = *kwit_agents_error(agents);
    }
    live(agents, agent, 6);
    kwit_agents_destroy(agents);
    return taken;
}
