/* A behaviour as resolved at load: `extends` applied, names turned into indices, and every value that varies
 * by agent given a row (see cells.h). An index or a row of -1 means none. */
#ifndef KWIT_UTILITY_TREE_H
#define KWIT_UTILITY_TREE_H

#include "base/names.h"
#include "utility/vocabulary.h"

#define KWIT_LARGEST 1e9 /* of any number in a file, and of a parameter */

enum {
    KWIT_MOST_NAMES = 1024, /* of each kind: actions, inputs, parameters and so on */
    KWIT_MOST_NODES = 65536,
    KWIT_MOST_DEPTH = 64,
    KWIT_MOST_POINTS = 64,
    KWIT_MOST_LISTS = 64,
    KWIT_MOST_ARGUMENTS = 64,
    KWIT_MOST_TARGETS = 256,
    KWIT_MOST_ROWS = 262144,
    KWIT_MOST_LAYERS = 64,
};

typedef struct kwit_file_place {
    const char *file; /* NULL for what no file says */
    int32_t line, column;
} kwit_file_place;

/* A definition, or a later file's patch of it. */
typedef struct kwit_mention {
    kwit_file_place place;
    const char *const *keys; /* that a patch gives */
    int32_t key_count;
} kwit_mention;

/* The definition of a parameter, an action or a node, and then each patch. Empty if there is no patch. */
typedef struct kwit_mentions {
    const kwit_mention *list;
    int32_t count;
} kwit_mentions;

/* A constant, or the content of one of the agent's rows. Parameter i is row KWIT_ROW_PARAMS + i. */
typedef struct kwit_number {
    double value; /* of a parameter, its default */
    int32_t row;
} kwit_number;

static inline kwit_number kwit_constant(double value) {
    return (kwit_number){value, -1};
}

static inline bool kwit_is_constant(kwit_number number, double value) {
    return number.row < 0 && number.value == value;
}

static inline bool kwit_numbers_equal(kwit_number a, kwit_number b) {
    return a.row == b.row && a.value == b.value;
}

/* Whether either end of a range is a parameter. */
static inline bool kwit_has_param(const kwit_number pair[2]) {
    return pair[0].row >= 0 || pair[1].row >= 0;
}

typedef struct kwit_param {
    const char *name;
    float value;
    kwit_file_place source;
    kwit_mentions sources;
} kwit_param;

/* Those that the files declare, then their variables, then the built-in ones that they read. */
typedef struct kwit_input {
    kwit_input_row about;
    int32_t builtin;      /* its row in the vocabulary; -1 for the game's own */
    bool is_action_state; /* such as action.running, which the engine works out itself */
    bool has_range;
    int32_t variable; /* that holds its value */
    kwit_number range[2];
    kwit_number preset; /* the declared `default`; NaN for none */
    kwit_number delay, smooth;
    int32_t row; /* for an input of the agent itself; a target's are in its lists' feeds */
    kwit_file_place source;
} kwit_input;

/* Whether the engine works it out, so that neither the game nor a sensor feeds it. */
static inline bool kwit_input_is_derived(const kwit_input *input) {
    return input->is_action_state || input->variable >= 0;
}

/* Its name, family and range are its input's. */
typedef struct kwit_variable {
    int32_t input;
    kwit_number preset;    /* the `default`, at which it starts and to which it fades */
    kwit_number half_life; /* s; 0 for none */
    kwit_number fade;      /* each second */
    int32_t row, most;     /* the first of its entries, and how many there are; see run/variables.h */
} kwit_variable;

typedef enum kwit_trigger {
    KWIT_TRIGGER_EVENT,
    KWIT_TRIGGER_STARTS,
    KWIT_TRIGGER_RUNS,
    KWIT_TRIGGER_ENDS,
    KWIT_TRIGGER_DONE,
    KWIT_TRIGGER_FAILS,
    KWIT_TRIGGER_WHILE,
    KWIT_TRIGGERS,
} kwit_trigger;

typedef enum kwit_effect {
    KWIT_EFFECT_ADD,
    KWIT_EFFECT_SET,
    KWIT_EFFECT_KEEP_WORD, /* sets it to what the event came with */
} kwit_effect;

/* One of a variable's `changes`. */
typedef struct kwit_rule {
    int32_t variable;
    kwit_trigger trigger;
    int32_t cause; /* an event, an action, or the node of a `while` */
    int32_t list;  /* of the action, or of the `while` */
    int32_t with_count;
    const float *with; /* categories, of which the event must come with one, if there are any */
    kwit_effect effect;
    int32_t amount_node; /* in place of `amount` */
    kwit_number amount;
} kwit_rule;

/* A row that the layer above fills before a decision. */
typedef struct kwit_feed {
    int32_t input;
    int32_t builtin; /* as the input's */
    int32_t row;     /* of target 0 in a list */
} kwit_feed;

/* A row that the engine derives before scoring. */
typedef enum kwit_signal_kind {
    KWIT_SIGNAL_FILTER,   /* an input, delayed and then smoothed */
    KWIT_SIGNAL_VARIABLE, /* a variable, likewise */
    KWIT_SIGNAL_RUNNING,
    KWIT_SIGNAL_TIME_RUNNING,
    KWIT_SIGNAL_TIME_SINCE,
    KWIT_SIGNAL_STEP,
} kwit_signal_kind;

typedef struct kwit_signal {
    kwit_signal_kind kind;
    int32_t input, list;
    int32_t action; /* whose state it tells */
    kwit_number delay, smooth;
    int32_t from_row, row, queue_row;
} kwit_signal;

/* The vocabulary's lists keep their indices; the files' own follow. Target t's rows are those of target 0
 * plus t * stride. */
typedef struct kwit_list {
    kwit_list_row about;
    bool used; /* by an action or a rule; an unused list has no rows */
    const kwit_feed *feeds;
    int32_t feed_count;
    int32_t count_row, id_row, stride;
    /* What is remembered of each target follows its id from one place in the list to another. */
    int32_t known_row, memory_rows;
} kwit_list;

typedef enum kwit_curve_kind {
    KWIT_CURVE_LINEAR,
    KWIT_CURVE_SMOOTHSTEP,
    KWIT_CURVE_POWER,
    KWIT_CURVE_STEP,
    KWIT_CURVE_LOGISTIC,
    KWIT_CURVE_POINTS,
    KWIT_CURVE_BEZIER,
    KWIT_CURVE_BELL,
    KWIT_CURVE_LOGIT,
    KWIT_CURVE_SINE,
    KWIT_CURVE_EXPONENTIAL,
    KWIT_CURVE_CURVATURE_LINEAR,
    KWIT_CURVE_CURVATURE_POLYNOMIAL,
    KWIT_CURVE_CURVATURE_LOGISTIC,
    KWIT_CURVE_CURVATURE_LOGIT,
    KWIT_CURVE_CURVATURE_NORMAL,
    KWIT_CURVE_CURVATURE_SINE,
    KWIT_CURVE_KINDS,
} kwit_curve_kind;

typedef struct kwit_curve {
    kwit_curve_kind kind;
    int32_t count;
    const kwit_number *numbers; /* its arguments in its row's order (curve.h), or its points' in a run */
    const float *prepared;      /* for the kernel; NULL if a number is a parameter */
} kwit_curve;

typedef enum kwit_node_kind {
    KWIT_NODE_VALUE,
    KWIT_NODE_INPUT,
    KWIT_NODE_USE, /* a named tree, which is its one child */
    KWIT_NODE_PRODUCT,
    KWIT_NODE_SUM,
    KWIT_NODE_AVERAGE,
    KWIT_NODE_MIN,
    KWIT_NODE_MAX,
    KWIT_NODE_GEOMETRIC_MEAN,
    KWIT_NODE_RMS,
    KWIT_NODE_FIRST_NONZERO,
    KWIT_NODE_KINDS,
} kwit_node_kind;

typedef enum kwit_compensation {
    KWIT_COMPENSATION_NONE,
    KWIT_COMPENSATION_EACH,
    KWIT_COMPENSATION_TOTAL,
} kwit_compensation;

/* Nodes are stored parent first: the tree of node n is n up to n + size, its first child is n + 1, and the
 * sibling after child c is c + size. No node has two parents. */
typedef struct kwit_node {
    kwit_node_kind kind;
    const char *name; /* NULL for none */
    kwit_file_place source;
    kwit_mentions sources;
    int32_t size, child_count;
    kwit_number value;
    int32_t input, signal;
    int32_t row;  /* that a consideration reads: its input's, or a signal's */
    int32_t list; /* whose target it depends on, itself or through a child */
    int32_t is_count;
    const float *is; /* the categories that give 1 */
    const char *const *is_names;
    kwit_compensation compensation;
    bool has_threshold, has_range;
    kwit_number threshold;
    kwit_number range[2]; /* its own, or its input's */
    kwit_curve curve;
    kwit_number to[2];
    kwit_number weight;
} kwit_node;

/* An argument of a `do`, or a setting. Read it with kwit_blackboard_value. */
typedef struct kwit_value {
    kwit_number number;
    float low, high;
    int32_t node;     /* that fills number.row at each decision */
    const char *text; /* of a category; otherwise "" */
    bool given;       /* by the file, not by default */
} kwit_value;

/* A `do`. */
typedef struct kwit_command {
    int32_t manoeuvre;
    const kwit_value *arguments; /* one for each of the manoeuvre's, in its order */
    bool has_nodes;
} kwit_command;

typedef struct kwit_action {
    const char *name;
    uint64_t key; /* of its name, so that its random draws outlive a reload */
    kwit_file_place source;
    kwit_mentions sources;
    int32_t channel, list;
    int32_t score, keep; /* nodes */
    kwit_number weight, rank, min_score, inertia, min_time, cooldown, timeout, chance;
    bool commits;
    kwit_command command;
    const char *goal;
    int32_t score_row, keep_row; /* times `weight`; of target 0 in a list */
    int32_t stopped_row;         /* a time; only if a cooldown or an input needs it */
    int32_t cooling_row;         /* with targets: cooling_count entries of an id and a time */
    int32_t cooling_count;
    int32_t draw_row;  /* this opportunity's draw, or -1 between opportunities; of target 0 in a list */
    int32_t draws_row; /* how many decisions have drawn */
    int32_t stuck_row; /* with a goal: a hash of the facts for which there is nothing to do */
} kwit_action;

typedef enum kwit_policy {
    KWIT_POLICY_HIGHEST,
    KWIT_POLICY_FIRST,
    KWIT_POLICY_RANDOM,
    KWIT_POLICY_WEIGHTED_RANDOM,
} kwit_policy;

/* Which code picks a channel's winner. All three pick the same one, and the later ones are quicker. */
typedef enum kwit_selector {
    KWIT_SELECTOR_GENERAL,     /* run/select.c, one agent at a time */
    KWIT_SELECTOR_SIMD,        /* run/simd_select.h, a vector of agents at a time */
    KWIT_SELECTOR_SIMD_SCORES, /* the same, for actions that have nothing but a score */
} kwit_selector;

typedef struct kwit_channel {
    const char *name;
    uint64_t key;
    kwit_file_place source;
    kwit_policy policy;
    kwit_number top, tolerance, threshold;
    int32_t fallback;
    const int32_t *actions;
    int32_t action_count;
    int32_t row;         /* the first of its KWIT_CHANNEL_ROWS */
    int32_t beliefs_row; /* one for each atom that nothing senses */
    kwit_selector selector;
    bool plans; /* an action has a goal, so it is selected at the commit */
} kwit_channel;

/* A step of a plan. */
typedef struct kwit_plan_step {
    const char *name;
    kwit_command command;
    kwit_number cost, retry;
    int32_t failed_row; /* a time */
} kwit_plan_step;

/* What a row means, so that it can follow a reload or be written out. */
typedef struct kwit_row {
    uint64_t key;
    uint32_t initial; /* bits */
    bool is_float;
    int16_t category; /* the input, if it is fed with one that is a category */
} kwit_row;

/* What a parameter or an action was called in an earlier version of a file. */
typedef struct kwit_old_name {
    const char *name;
    kwit_part part;
    int32_t index; /* -1 for an action that has been retired */
} kwit_old_name;

struct kwit_behaviour {
    kwit_arena arena;
    kwit_vocabulary vocabulary;
    const char *path;          /* of the last layer */
    kwit_file *files;          /* the layers, in the order applied */
    const char **layers;       /* the paths that the load was given */
    const kwit_layer *sources; /* the same, with a copy of any that came from memory */
    const kwit_builtin *builtins;
    int32_t file_count, layer_count;

    kwit_param *params;
    kwit_input *inputs;
    kwit_feed
        *feeds; /* of the agent itself: all that the files declare, and the built-in ones that they read */
    kwit_signal *signals;
    kwit_list *lists;
    kwit_manoeuvre_row *manoeuvres; /* the vocabulary's keep their indices; the files' own follow */
    kwit_value *settings;           /* one for each of the vocabulary's */
    kwit_node *nodes;
    kwit_action *actions;
    kwit_channel *channels;
    kwit_plan_step *steps;
    kwit_event_row *events; /* the vocabulary's keep their indices; the files' own follow */
    kwit_variable *variables;
    kwit_rule *rules;
    kwit_row *rows;
    int32_t event_count, variable_count, rule_count;
    bool remembers_targets; /* some list has `memory_rows` */
    int32_t param_count, input_count, feed_count, signal_count, list_count, manoeuvre_count;
    int32_t node_count, action_count, channel_count, step_count, row_count;

    kwit_names names[KWIT_PART_STEP + 1]; /* by kwit_part; old names are in them too */
    kwit_old_name *old_names;
    int32_t old_name_count;
    const int32_t *rows_by_key; /* open addressing; row_mask + 1 entries, -1 where empty */
    uint32_t row_mask;
    const struct kwit_expectation *expectations;
    int32_t expectation_count;
    int32_t params_set_row; /* a bit for each parameter that the game has set */
    const struct kwit_row_map *row_map;
    const struct kwit_program *program;
    struct kwit_goals *goals; /* NULL if no action has one */
};

/* The most targets that a list holds, or 1 for the list -1, which stands for the agent itself. */
static inline int32_t kwit_list_capacity(const kwit_behaviour *behaviour, int32_t list) {
    return list < 0 ? 1 : behaviour->lists[list].about.most;
}

/* Whether it has a manoeuvre that is done as soon as it starts. */
static inline bool kwit_command_is_instant(const kwit_behaviour *behaviour, const kwit_command *command) {
    return command->manoeuvre >= 0 && behaviour->manoeuvres[command->manoeuvre].instant;
}

/* The mask of an index into an open-addressed hash table that `count` entries fill at most half of. */
uint32_t kwit_hash_table_mask(int32_t count);

/* One kind of part, as a table whose rows each start with their name. */
kwit_table kwit_behaviour_table(const kwit_behaviour *behaviour, kwit_part part);

/* The row that has this key; -1 if there is none. */
int32_t kwit_behaviour_row(const kwit_behaviour *behaviour, uint64_t key);

/* The owners of keys that no action, channel or list owns. Saves hold the keys, so these values never change.
 */
enum {
    KWIT_OWNER_AGENT = 0,
    KWIT_OWNER_CHANNELS = 'c',
    KWIT_OWNER_LISTS = 'l',
    KWIT_OWNER_VARIABLES = 'm',
    KWIT_OWNER_PARAMS = 'p',
    KWIT_OWNER_STEPS = 's',
    KWIT_OWNER_SETTINGS = 'v',
};

/* The key of something that belongs to `owner`, which is one of those or another key. */
uint64_t kwit_key_of(uint64_t owner, const char *name);
/* The key of the row of the parameter that has this name. */
uint64_t kwit_param_key(const char *name);

/* The words of the files, by value. Each ends with NULL. */
extern const char *const kwit_node_names[];
extern const char *const kwit_compensation_names[];
extern const char *const kwit_policy_names[];

#endif
