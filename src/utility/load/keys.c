/* The words of behaviour files. */
#include "utility/load/keys.h"

#include "utility/tree.h"

const char *const kwit_kind_names[] = {"number", "flag", "category", NULL};

const kwit_key kwit_file_keys[] = {
    {"kartwit", "version", "The format version: 1."},
    {"extends", "text+", "Files to start from, applied in order."},
    {"params", "{param",
     "Named numbers. $name stands for one wherever a number goes, and the game can set it for each agent."},
    {"inputs", "{input",
     "The values that the game gives each agent. A name that starts with a family and a dot, such as "
     "`rival.damage`, is an input of each target."},
    {"variables", "{variable",
     "Numbers that each agent remembers, which considerations read like inputs. A name that starts with a "
     "family and a dot, such as `rival.grudge`, is kept for each target."},
    {"events", "{event", "The game's own events, which can change variables."},
    {"targets", "{list", "The game's lists of targets, for `for_each`."},
    {"manoeuvres", "{manoeuvre", "The manoeuvres that the game can carry out, for `do`."},
    {"curves", "{curve", "Named curves."},
    {"trees", "{node", "Named nodes, for `use`."},
    {"settings", "settings", "Values that tune a racer's senses, reflexes and steering. Each may be a node."},
    {"select", "channel", "How the first channel, `main`, picks its winner."},
    {"channels", "{channel", "Further channels, each with a winner of its own."},
    {"actions", "{action", "What an agent can do. A tie goes to the action that is listed first."},
    {"facts", "{node",
     "Atoms for plans. Each is true when its node scores at least 0.5. An input can be used as an atom too."},
    {"steps", "{step", "The steps that plans are made of."},
    {"moved", "moves", "Names that this file used to have, so that files which extend it still load."},
    {"expect", "[expectation",
     "Test cases that `kartwit check` runs. A file that extends this one does not inherit them."},
    {0},
};

const kwit_key kwit_input_keys[] = {
    {"type", "kind", "`number` (the default), `flag` or `category`."},
    {"range", "pair", "The default `range` of the considerations that read it."},
    {"categories", "[text", "The values of a category, so that their spelling is checked."},
    {"default", "value", "Its value while it is unset. Without a default, its considerations then score 0."},
    {"delay", "number", "Seconds before a change is noticed."},
    {"smooth", "number", "Seconds in which it moves 63% of the way to a new value."},
    {"unit", "text", "Documentation only; it does not affect scores."},
    {"help", "text", "Documentation only; it does not affect scores."},
    {0},
};

const kwit_key kwit_variable_keys[] = {
    {"range", "pair",
     "It is held within these, and they are the default `range` of the considerations that read it."},
    {"default", "number",
     "The value at which it starts, and to which it fades; 0, or the nearest to that in its range."},
    {"half_life", "number",
     "Seconds in which it fades half of the way to its default; 0, the default, for never."},
    {"fade", "number", "How far it moves towards its default each second; 0 by default."},
    {"changes", "[change", "What sets it or adds to it. They are made in this order."},
    {"most", "constant",
     "For a variable of targets: how many it remembers; 16 by default. A new one then replaces the one that "
     "is nearest to the default."},
    {"unit", "text", "Documentation only; it does not affect scores."},
    {"help", "text", "Documentation only; it does not affect scores."},
    {0},
};

const kwit_key kwit_change_keys[] = {
    {"event", "event_name", "The change is made at each of these events."},
    {"starts", "text", "It is made each time that this action starts, or takes another target."},
    {"runs", "text", "It is made while this action runs, and `add` is for each second."},
    {"ends", "text", "It is made each time that this action stops or leaves its target, for any reason."},
    {"done", "text", "It is made each time that this action is done."},
    {"fails", "text", "It is made each time that this action fails or times out."},
    {"while", "node",
     "It is made while this node scores above 0. `add` is for each second, and is multiplied by the score."},
    {"with", "text+",
     "For `event`: only an event that comes with one of these words, such as an item's name."},
    {"for_each", "list_name", "For `while`: a list of targets. The change is made for each of them."},
    {"add", "node", "What to add to the variable. It may be negative."},
    {"set", "node", "The variable's new value, in place of `add`."},
    {0},
};

const kwit_key kwit_event_keys[] = {
    {"target", "text", "The family of the target that it is about, if it has one."},
    {"help", "text", "Documentation only; it does not affect scores."},
    {0},
};

const kwit_key kwit_list_keys[] = {
    {"most", "constant", "How many targets it can hold; 8 by default."},
    {"family", "text", "The prefix of its targets' inputs, which lists may share; by default its own name."},
    {"help", "text", "Documentation only; it does not affect scores."},
    {0},
};

const kwit_key kwit_manoeuvre_keys[] = {
    {"arguments", "{argument", "Its arguments, by name. Each is a default number, a type, or a map."},
    {"target", "text", "The family of the target that it needs, or `any`."},
    {"instant", "flag", "Whether it ends as soon as it starts."},
    {"help", "text", "Documentation only; it does not affect scores."},
    {0},
};

const kwit_key kwit_argument_keys[] = {
    {"type", "kind", "`number` (the default), `flag` or `category`."},
    {"range", "pair", "The values that it may take."},
    {"categories", "[text", "The values of a category; the first is the default."},
    {"default", "value", "Its value when a `do` gives none."},
    {"unit", "text", "Documentation only; it does not affect scores."},
    {"help", "text", "Documentation only; it does not affect scores."},
    {0},
};

const kwit_key kwit_channel_keys[] = {
    {"policy", "policy", "`highest` (the default), `first`, `random` or `weighted_random`."},
    {"threshold", "number", "For `first`: the first action above this wins, or else the highest."},
    {"top", "number", "For the random policies: draw among this many of the best."},
    {"tolerance", "number", "For the random policies: draw among those this close to the best."},
    {"fallback", "text", "The action that runs when no other can."},
    {"min_score", "number", "The default for this channel's actions."},
    {"inertia", "number", "The default for this channel's actions."},
    {"min_time", "number", "The default for this channel's actions."},
    {"cooldown", "number", "The default for this channel's actions."},
    {0},
};

const kwit_key kwit_action_keys[] = {
    {"score", "node", "The node that says how much the agent wants to do this."},
    {"keep", "node", "A node that replaces `score` while the action is running."},
    {"weight", "number", "Multiplies the score; 0 switches it off."},
    {"channel", "text", "The channel on which it competes; `main` by default."},
    {"for_each", "list_name", "A list of targets. The action is scored once for each of them."},
    {"rank", "number",
     "Its priority. It beats every action of lower rank, unless it is vetoed; 0 by default."},
    {"min_score", "number", "A score that is not above this is a veto; 0 by default."},
    {"inertia", "number", "Hysteresis: while the action runs, its score is multiplied by 1 + inertia."},
    {"min_time", "number", "Seconds that it keeps running, unless it is vetoed or outranked."},
    {"cooldown", "number",
     "Seconds for which it cannot win after it stops. Each target has its own cooldown."},
    {"chance", "number", "The fraction of its opportunities that it takes, from 0 to 1."},
    {"commit", "flag", "Once started, it runs until it is done, fails, times out or is outranked."},
    {"timeout", "number", "Seconds after which it ends; 0 for never."},
    {"do", "command", "The manoeuvre that carries it out, with its arguments."},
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
    {"average", "[node", "The mean of its children."},
    {"min", "[node", "The lowest child."},
    {"max", "[node", "The highest child."},
    {"geometric_mean", "[node", "The nth root of the product of its n children; 0 if any is not above 0."},
    {"rms", "[node", "The root mean square of its children."},
    {"first_nonzero", "[node", "The first child that is not 0."},
    {"name", "text", "Any text. It labels the node in dumps, and other files can patch the node by it."},
    {"is", "value+",
     "For a category or a flag: the node is 1 if the input is any of these values, and otherwise 0."},
    {"of", "text", "For the `action.` inputs: the action to read. The default is the one being scored."},
    {"same_target", "flag",
     "For the `action.` inputs: count only what that action did with the target being scored. By default any "
     "target counts."},
    {"delay", "number", "Overrides the input's own value of this key, for this consideration."},
    {"smooth", "number", "Overrides the input's own value of this key, for this consideration."},
    {"compensation", "compensation", "For a product: `none` (the default), `each` or `total`."},
    {"threshold", "number", "For an aggregation: it is 0 unless every child scores at least this."},
    {"range", "pair", "Step 1: maps the first number to 0 and the second to 1, and clamps."},
    {"curve", "curve", "Step 2: applies a response curve."},
    {"to", "pair", "Step 3: maps 0 to the first number and 1 to the second, without clamping."},
    {"weight", "number", "Step 4: multiplies the result."},
    {0},
};

const kwit_key kwit_step_keys[] = {
    {"needs", "words", "Atoms that must hold before it; `!atom` for false."},
    {"gives", "words", "Atoms that hold after it."},
    {"retry", "number", "Seconds for which plans leave it out after it fails; 5 by default."},
    {"cost", "number", "What it adds to a plan's cost; 1 by default."},
    {"do", "command", "The manoeuvre that carries it out."},
    {0},
};

const kwit_key kwit_expectation_keys[] = {
    {"name", "text", "What the case shows."},
    {"given", "{value",
     "The inputs' values, and those that variables start with. Write a target's input as `list[0].input`. "
     "Inputs that are left out are unset."},
    {"params", "{constant", "Parameters to set first."},
    {"events", "occurrence+", "Events that happen first, in order. Each is a name, or a map."},
    {"running", "text+", "Actions to treat as having just started."},
    {"seconds", "constant", "How long the inputs hold before the result is read; one decision by default."},
    {"wins", "text+", "Actions that must win their channels; `none` if the first has no winner."},
    {"loses", "text+", "Actions that must not win."},
    {"target", "constant", "The index, in its list, of the first winner's target."},
    {"scores", "{score", "By action: a score, to within 0.001, or [least, most]."},
    {"variables", "{score",
     "By variable, named as in `given`: its value at the end, to within 0.001, or [least, most]."},
    {0},
};

const kwit_key kwit_occurrence_keys[] = {
    {"event", "event_name", "The event's name."},
    {"target", "constant",
     "Its target's id, which is the target's index in its list unless `given` has an id; 0 by default."},
    {"with", "text", "The word that it comes with, such as an item's name."},
    {"amount", "constant", "Multiplies what its changes add; 1 by default."},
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
    {"action.step", "", "The current step of the action's plan. Test it with `is`."},
    {0},
};
