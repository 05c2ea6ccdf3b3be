@tool
class_name KartwitMind
extends RefCounted
## The decisions of a racer or an agent: what it is told, what it has chosen, and why.
##
## Get one from [member KartwitAgent.mind]. A racer's is its [KartwitDriver]. A [code]target[/code] is a rival's
## [member KartwitDriver.id], an id from [method KartwitAgent.id_of], or -1 for none.

const Log := preload("log.gd")

## The racer or agent node.
var node: Node

var _core: KartwitCoreMind
# What the game has set, kept so that it can be set before the mind runs and outlast a restart.
var _params: Dictionary[String, float] = {}
var _inputs: Dictionary[String, Variant] = {}


## Whether a behaviour is deciding. A racer's starts in its first physics frame.
func is_running() -> bool:
	return _core != null


## Sets one of the behaviour's [code]params[/code], such as the stock racer's [code]pace[/code].
func set_param(param: String, value: float) -> void:
	_params[param] = value
	if is_running():
		Log.check(node, _core.set_param(param, value))


## Sets an input that the behaviour declares, to a number, a [bool] or a category's word. [code]null[/code] unsets it.
func set_input(input: String, value: Variant) -> void:
	_inputs[input] = value
	if _core:
		Log.check(node, _core.set_input(input, value))


## The winner of a channel, as [code]action[/code], [code]target[/code], [code]step[/code], [code]manoeuvre[/code],
## [code]reason[/code], [code]score[/code] and [code]seconds[/code]. It is empty if there is no such channel.
func get_decision(channel := "main") -> Dictionary:
	return _core.decision(channel) if is_running() else {}


## An argument of the winning action's [code]do[/code]: a number, a word, or [code]null[/code] if it has none.
func get_argument(argument: String, channel := "main") -> Variant:
	return _core.argument(channel, argument) if is_running() else null


## The latest decision, as rows. Each action has a row whose [code]depth[/code] is 0, with its [code]channel[/code],
## [code]action[/code], [code]target[/code], [code]score[/code], [code]won[/code] and [code]verdict[/code]. After it
## come the nodes of a winner's tree, or the node that most lowers a loser's score, with their [code]name[/code],
## [code]input[/code], [code]value[/code], [code]unit[/code], [code]file[/code] and [code]line[/code].
func explain() -> Array[Dictionary]:
	var rows: Array[Dictionary] = []
	if is_running():
		rows.assign(_core.explain())
	return rows


## Makes an action win its channel whatever it scores, until [method release_action].
func force_action(action: String, target := -1) -> void:
	if _require_running():
		Log.check(node, _core.force_action(action, target))


## Lets the scores decide again after [method force_action].
func release_action(channel := "main") -> void:
	if _require_running():
		Log.check(node, _core.release_action(channel))


## Ends the running action, or the current step of its plan, as done or as failed.
func end_action(succeeded := true, channel := "main") -> void:
	if _require_running():
		Log.check(node, _core.end_action(channel, succeeded))


## Says that one of the behaviour's [code]events[/code] has happened. [param amount] multiplies what it adds.
func report_event(event: String, target := -1, with := "", amount := 1.0) -> void:
	if _require_running():
		Log.check(node, _core.report_event(event, target, with, amount))


## One of the behaviour's [code]variables[/code], or [constant @GDScript.NAN] if it has none of that name.
func get_variable(variable: String, target := -1) -> float:
	return _core.get_variable(variable, target) if is_running() else NAN


## Sets one of the behaviour's [code]variables[/code].
func set_variable(variable: String, value: float, target := -1) -> void:
	if _require_running():
		Log.check(node, _core.set_variable(variable, target, value))


func _require_running() -> bool:
	return is_running() or Log.check(node, "No behaviour is deciding yet; wait until is_running() is true.")


func _send_settings() -> void:
	for input in _inputs:
		Log.check(node, _core.set_input(input, _inputs[input]))
	if is_running():
		for param in _params:
			Log.check(node, _core.set_param(param, _params[param]))
