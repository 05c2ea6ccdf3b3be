/* Villagers who walk between a fire and a berry bush. The game keeps their meters and carries out their
 * actions; the behaviour makes every choice. Usage: villager examples/villager/villager.yaml [HOW_MANY
 * [DUMP.jsonl]] */
#include <kartwit/agents.h>
#include <kartwit/dump.h>

#include <stdio.h>
#include <stdlib.h>

#define DT 0.1f           /* s */
#define WALK_SECONDS 4.0f /* from the fire to the bush */
#define MEAL_SECONDS 3.0f
#define FULL 100.0f

enum {
    TICKS = 1800,
    TICKS_A_CENSUS = 200,
    MOST_VILLAGERS = 1000000,
};

typedef enum action {
    IDLE,
    EAT,
    SLEEP,
    RELAX,
    FIND_FOOD,
    LOOK_FOR_SHELTER,
    GO_TO_SLEEP,
    ACTIONS
} action;
static const char *const ACTION_NAMES[ACTIONS] = {
    "idle", "eat", "sleep", "relax", "find_food", "look_for_shelter", "go_to_sleep"};

typedef struct villager {
    float hunger, energy, stress;
    float distance; /* s of walking from the fire */
    bool safe, has_food;
    kwit_agent agent;
    action doing;
} villager;

typedef struct village {
    kwit_agents *agents;
    villager *people;
    uint32_t count;
    int tick;
    unsigned meals, nights;
} village;

static float meter(float value) {
    return value < 0 ? 0 : value > FULL ? FULL : value;
}

/* The bush is bare for ten seconds in every minute. */
static float food_exists(void *user, uint32_t id, void *object, uint32_t target) {
    (void)id, (void)object, (void)target;
    return ((const village *)user)->tick % 600 < 500 ? 1.0f : 0.0f;
}

static bool bind_inputs(village *v) {
    static const struct {
        const char *name;
        kwit_field_type type;
        size_t offset;
    } fields[] = {
        {"hunger", KWIT_FIELD_FLOAT, offsetof(villager, hunger)},
        {"energy", KWIT_FIELD_FLOAT, offsetof(villager, energy)},
        {"stress", KWIT_FIELD_FLOAT, offsetof(villager, stress)},
        {"safe", KWIT_FIELD_BOOL, offsetof(villager, safe)},
        {"has_food", KWIT_FIELD_BOOL, offsetof(villager, has_food)},
    };
    kwit_binding binding = kwit_binding_default();
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        int32_t input = kwit_agents_input(v->agents, fields[i].name);
        binding.type = fields[i].type;
        binding.offset = fields[i].offset;
        if (input < 0 || kwit_agents_bind(v->agents, input, &binding) != KWIT_OK)
            return false;
    }
    int32_t input = kwit_agents_input(v->agents, "food_exists");
    binding.compute = food_exists;
    binding.user = v;
    return input >= 0 && kwit_agents_bind(v->agents, input, &binding) == KWIT_OK;
}

/* A game would start an animation here. Going by names lets the file list its actions in any order. */
static void hear(void *user, const kwit_change *change) {
    village *v = user;
    villager *person = &v->people[change->id];
    const kwit_behaviour *behaviour = kwit_agents_behaviour(v->agents);
    person->doing = IDLE;
    for (int i = 0; change->action >= 0 && i < ACTIONS; i++) {
        if (kwit_behaviour_find(behaviour, KWIT_PART_ACTION, ACTION_NAMES[i]) == change->action)
            person->doing = (action)i;
    }
    if (v->count == 1)
        printf("%6.1f s  %-17s hunger %3.0f  energy %3.0f  stress %3.0f\n", v->tick * DT,
               ACTION_NAMES[person->doing], person->hunger, person->energy, person->stress);
}

static void live(village *v, villager *person) {
    kwit_decision decision = kwit_decision_default();
    kwit_agents_get_decision(v->agents, person->agent, 0, &decision);
    person->hunger = meter(person->hunger + 5 * DT);
    person->energy = meter(person->energy + (person->doing == SLEEP ? 4 : -2) * DT);
    person->stress = meter(person->stress + (person->safe ? -4 : 2) * DT);
    if (person->doing == FIND_FOOD) {
        person->distance += DT;
        person->has_food = person->distance >= WALK_SECONDS;
    } else if (person->doing == LOOK_FOR_SHELTER || person->doing == GO_TO_SLEEP) {
        person->distance -= DT;
    } else if (person->doing == EAT && decision.seconds >= MEAL_SECONDS) {
        person->hunger = 0;
        person->has_food = false;
        v->meals++;
        kwit_agents_report_outcome(v->agents, person->agent, 0, KWIT_OUTCOME_DONE);
    } else if (person->doing == SLEEP && person->energy == FULL) {
        v->nights++;
        kwit_agents_report_outcome(v->agents, person->agent, 0, KWIT_OUTCOME_DONE);
    }
    person->safe = person->distance < DT;
}

static void print_census(const village *v) {
    unsigned doing[ACTIONS] = {0};
    for (uint32_t id = 0; id < v->count; id++)
        doing[v->people[id].doing]++;
    printf("%4.0f s", v->tick * DT);
    for (int i = 0; i < ACTIONS; i++)
        printf("  %s %5u", ACTION_NAMES[i], doing[i]);
    printf("\n");
}

static bool run(village *v) {
    for (uint32_t id = 0; id < v->count; id++) {
        villager *person = &v->people[id];
        *person = (villager){.hunger = (float)(id % 97),
                             .energy = FULL - (float)(id % 71),
                             .stress = (float)(id % 43),
                             .safe = true};
        if (kwit_agents_add(v->agents, id, person, &person->agent) != KWIT_OK)
            return false;
    }
    if (!bind_inputs(v) || kwit_agents_listen(v->agents, hear, v, NULL) != KWIT_OK)
        return false;
    for (; v->tick < TICKS; v->tick++) {
        kwit_agents_update(v->agents, DT);
        for (uint32_t id = 0; id < v->count; id++)
            live(v, &v->people[id]);
        if (v->count > 1 && v->tick % TICKS_A_CENSUS == 0)
            print_census(v);
    }
    printf("In %.0f s the village of %u ate %u meals and slept %u nights.\n", TICKS * DT, (unsigned)v->count,
           v->meals, v->nights);
    return true;
}

static bool write_to(void *file, const void *data, size_t length) {
    return fwrite(data, 1, length, file) == length;
}

/* For `kartwit inspect` and `kartwit explain`. */
static bool run_with_dump(village *v, const char *path) {
    FILE *file = fopen(path, "wb");
    kwit_dump_desc desc = kwit_dump_desc_default();
    desc.sink = (kwit_sink){write_to, file};
    kwit_dump *dump = file ? kwit_dump_create(&desc, NULL, NULL) : NULL;
    bool ran = dump && kwit_agents_record(v->agents, dump) == KWIT_OK && run(v);
    bool written = dump && kwit_dump_destroy(dump) == KWIT_OK;
    if (!file || fclose(file) != 0 || !written)
        return fprintf(stderr, "cannot write %s", path) < 0;
    return ran;
}

int main(int argc, char **argv) {
    char *end = "";
    long long count = argc > 2 ? strtoll(argv[2], &end, 10) : 1;
    if (argc < 2 || argc > 4 || *end || count < 1 || count > MOST_VILLAGERS) {
        fprintf(stderr, "usage: villager BEHAVIOUR.yaml [HOW_MANY, up to %d [DUMP.jsonl]]\n", MOST_VILLAGERS);
        return 2;
    }
    kwit_error error;
    kwit_behaviour *behaviour = kwit_behaviour_load(argv[1], NULL, &error);
    kwit_agents_desc desc = kwit_agents_desc_default();
    desc.behaviour = behaviour;
    desc.capacity = (int32_t)count;
    village v = {.agents = behaviour ? kwit_agents_create(&desc, NULL, &error) : NULL,
                 .count = (uint32_t)count};
    v.people = calloc(v.count, sizeof *v.people);
    bool ran = v.agents && v.people && (argc > 3 ? run_with_dump(&v, argv[3]) : run(&v));
    if (!ran)
        fprintf(stderr, "%s\n",
                !v.agents   ? error.text
                : !v.people ? "out of memory"
                            : kwit_agents_error(v.agents)->text);
    free(v.people);
    kwit_agents_destroy(v.agents);
    kwit_behaviour_destroy(behaviour);
    /* A village that starves or never sleeps has a broken behaviour. */
    return ran && v.meals >= v.count && v.nights >= v.count ? 0 : 1;
}
