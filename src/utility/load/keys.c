/* The words of behaviour files. */
#include "utility/load/keys.h"

#include "utility/tree.h"

const char *const kwit_kind_names[] = {"number", "flag", "category", NULL};

const kwit_key kwit_file_keys[] = {
    {"kartwit", "version", "The format version: 1."},
    {"extends", "text+", "Files to start from, applied in order."},
    {"params", "{constant",
     "Named numbers. $name stands for one wherever a number goes, and the game can set it for each agent."},
    {"inputs", "{input",
     "What the game tells each agent. A name that starts with a family and a dot describes each target."},
    {"targets", "{list", "The game's lists of targets, for `for_each`."},
    {"manoeuvres", "{manoeuvre", "What the game can carry out, for `do`."},
    {"curves", "{curve", "Named curves."},
    {"trees", "{node", "Named nodes, for `use`."},
    {"settings", "settings", "Numbers that the built-in layer reads for each agent. Each may be a node."},
    {"select", "channel", "How the first channel, `main`, picks its winner."},
    {"channels", "{channel", "Further channels, each with a winner of its own."},
    {"actions", "{action", "What an agent can do. Ties go to the first."},
    {"facts", "{node", "Atoms for plans, each true when its node is at least 0.5. An input is an atom too."},
    {"steps", "{step", "What plans are made of."},
    {"moved", "moves", "Names that this file used to have, so that files which extend it still load."},
    {"expect", "[expectation", "Cases that `kartwit check` runs. They are not inherited."},
    {0},
};

const kwit_key kwit_input_keys[] = {
    {"type", "kind", "`number` (the default), `flag` or `category`."},
    {"range", "pair", "The range of any consideration that gives none."},
    {"categories", "[text", "The values of a category, so that their spelling is checked."},
    {"default", "value", "What it reads while unset. Without one, its considerations score 0."},
    {"delay", "number", "Seconds before a change is noticed."},
    {"smooth", "number", "Seconds in which it moves 63% of the way to a new value."},
    {"unit", "text", "For readers."},
    {"help", "text", "For readers."},
    {0},
};

const kwit_key kwit_list_keys[] = {
    {"most", "constant", "How many targets it can hold; 8 by default."},
    {"family", "text", "The prefix of its targets' inputs, which lists may share; by default its own name."},
    {"help", "text", "For readers."},
    {0},
};

const kwit_key kwit_manoeuvre_keys[] = {
    {"arguments", "{argument", "Each a default number, a type, or a map."},
    {"target", "text", "The family of the target that it needs, or `any`."},
    {"instant", "flag", "It is done as soon as it starts."},
    {"help", "text", "For readers."},
    {0},
};

const kwit_key kwit_argument_keys[] = {
    {"type", "kind", "`number` (the default), `flag` or `category`."},
    {"range", "pair", "The values that it may take."},
    {"categories", "[text", "The values of a category; the first is the default."},
    {"default", "value", "Its value when a `do` gives none."},
    {"unit", "text", "For readers."},
    {"help", "text", "For readers."},
    {0},
};

const kwit_key kwit_channel_keys[] = {
    {"policy", "policy", "`highest` (the default), `first`, `random` or `weighted_random`."},
    {"threshold", "number", "For `first`: the first action above this wins, or else the highest."},
    {"top", "number", "For the random policies: draw among this many of the best."},
    {"tolerance", "number", "For the random policies: draw among those this close to the best."},
    {"fallback", "text", "The action that runs when no other can."},
    {"min_score", "number", "The default for its actions."},
    {"inertia", "number", "The default for its actions."},
    {"min_time", "number", "The default for its actions."},
    {"cooldown", "number", "The default for its actions."},
    {0},
};

const kwit_key kwit_action_keys[] = {
    {"score", "node", "How much it is wanted."},
    {"keep", "node", "Replaces `score` while it runs."},
    {"weight", "number", "Multiplies the score; 0 switches it off."},
    {"channel", "text", "Where it competes; `main` by default."},
    {"for_each", "list_name", "A list of targets. It is scored once for each."},
    {"rank", "number", "The highest rank that has an action left decides; 0 by default."},
    {"min_score", "number", "A score that is not above this is a veto; 0 by default."},
    {"inertia", "number", "While it runs, its score counts as × (1 + inertia)."},
    {"min_time", "number", "Seconds that it keeps running, unless it is vetoed or outranked."},
    {"cooldown", "number", "Seconds after it stops in which it cannot win; kept for each target."},
    {"chance", "number", "The share of opportunities that it takes, from 0 to 1."},
    {"commit", "flag", "Once started, it runs until it is done, fails, times out or is outranked."},
    {"timeout", "number", "Seconds after which it ends; 0 for never."},
    {"do", "deed", "The manoeuvre that carries it out, with its arguments."},
    {"goal", "words", "Atoms to make true by a plan, in place of `do`."},
    {"nodes", "{node", "Changes to inherited nodes, by name."},
    {0},
};

const kwit_key kwit_node_keys[] = {
    {"value", "number", "A number, which can then have a name or a curve."},
    {"input", "input_name", "A consideration: the input to read."},
    {"use", "node_name", "One of the `trees`."},
    {"product", "[node", "Multiplies its children, so any of them can veto."},
    {"sum", "[node", "Adds its children. It may exceed 1."},
    {"average", "[node", "Their sum over their number."},
    {"min", "[node", "The lowest child."},
    {"max", "[node", "The highest child."},
    {"geometric_mean", "[node", "The nth root of their product; 0 if any is not above 0."},
    {"rms", "[node", "The root of their mean square."},
    {"first_nonzero", "[node", "The first child that is not 0."},
    {"name", "text", "Free text, for dumps and patches."},
    {"is", "value+", "For a category or a flag: 1 if it is any of these, else 0."},
    {"of", "text", "For the `action.` inputs: which action; by default this one."},
    {"delay", "number", "In place of the input's own."},
    {"smooth", "number", "In place of the input's own."},
    {"compensation", "compensation", "For a product: `none` (the default), `each` or `total`."},
    {"threshold", "number", "For an aggregation: all or nothing. It is 0 unless every child reaches this."},
    {"range", "pair", "Step 1: maps the first to 0 and the second to 1, clamped."},
    {"curve", "curve", "Step 2."},
    {"to", "pair", "Step 3: maps 0 to the first and 1 to the second, unclamped."},
    {"weight", "number", "Step 4: multiplies."},
    {0},
};

const kwit_key kwit_step_keys[] = {
    {"needs", "words", "Atoms that must hold before it; `!atom` for false."},
    {"gives", "words", "Atoms that hold after it."},
    {"retry", "number", "Seconds for which plans leave it out after it fails; 5 by default."},
    {"cost", "number", "1 by default."},
    {"do", "deed", "The manoeuvre that carries it out."},
    {0},
};

const kwit_key kwit_expectation_keys[] = {
    {"name", "text", "What the case shows."},
    {"given", "{value", "Inputs. A target's is written `list[0].input`; all others are unset."},
    {"params", "{constant", "Parameters to set first."},
    {"running", "text+", "Actions that have only just started."},
    {"seconds", "constant", "How long the inputs hold before the result is read; one decision by default."},
    {"wins", "text+", "Actions that must win their channels; `none` if the first has no winner."},
    {"loses", "text+", "Actions that must not."},
    {"target", "constant", "The place in its list of the first winner's target."},
    {"scores", "{score", "By action: a score, to within 0.001, or [least, most]."},
    {0},
};

const kwit_key kwit_moves_keys[] = {
    {"params", "{move", "By old name: the new name, or `{was: value}` if it is retired."},
    {"trees", "{move", "By old name: the new name, or `{was: node}` if it is retired."},
    {"actions", "{move", "By old name: the new name, or `null` if it is retired."},
    {"nodes", "{node_moves",
     "By action and then by old name: the new name, a map, a list of those, or `null` if it is retired."},
    {0},
};

const kwit_key kwit_move_keys[] = {
    {"name", "text", "The new name. A node keeps its old one by default."},
    {"action", "text", "The action that a node has moved to."},
    {"tree", "text", "The tree that a node has moved to. A patch then changes the tree for every action."},
    {"was", "definition",
     "The last definition. Files that use a retired parameter or tree get it, and a patch of a node is "
     "applied to it."},
    {0},
};

const kwit_key kwit_action_inputs[] = {
    {"action.running", "", "1 while the action runs."},
    {"action.time_running", "s", "How long the action has been running; 0 if it is not."},
    {"action.time_since", "s", "How long ago the action stopped; 0 while it runs, and 1e9 if it never has."},
    {"action.step", "", "The step of its plan that the action is at, for `is`."},
    {0},
};

bool kwit_check_keys(kwit_loader *loader, const kwit_yaml *map, const char *what, const kwit_key *keys) {
    const char *names[KWIT_MOST_KEYS + 1] = {0};
    for (int32_t i = 0; keys[i].name; i++)
        names[i] = keys[i].name;
    return kwit_yaml_keys(loader, map, what, names) || map->kind == KWIT_YAML_MAP;
}
