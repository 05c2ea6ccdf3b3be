@tool
extends RefCounted
# Puts a racer's or an agent's latest decision into the rows that the overlay shows.

enum Style { TITLE, NOTE, HEADING, WINNER, LOSER, REASON, FINDING }

const REASONS: Dictionary[String, String] = {
	"score": "it scores most",
	"rank": "it outranks higher scores",
	"inertia": "its inertia holds it",
	"min_time": "it has not run its least time",
	"committed": "it is committed",
	"fallback": "nothing else can run",
	"forced": "the game forces it",
	"random": "it was drawn by chance",
	"order": "it is the first that is good enough",
}
const VERDICTS: Dictionary[String, String] = {
	"outranked": "outranked",
	"cooling": "cooling down",
	"chance": "ruled out by chance",
	"goal": "no plan",
	"no_target": "no target",
}
const LOSERS_ON_MAIN := 4
const LOSERS_ON_OTHERS := 1
const MOST_REASONS := 5
const MOST_FINDINGS := 2

# Each has a `style`, a `text`, a `note` to its right, and a `score` for its bar.
var rows: Array[Dictionary] = []

var _subject: Node


func _init(subject: Node, mind: KartwitMind) -> void:
	_subject = subject
	var driver := mind as KartwitDriver
	if driver:
		var racer_name: String = subject.call("get_racer_name")
		_add(Style.TITLE, racer_name, "place %d   lap %d   speed %.0f" % [driver.place, driver.laps + 1, driver.speed])
		_add_health(driver)
	else:
		_add(Style.TITLE, subject.get_parent().name)
	var channels := _actions_by_channel(mind.explain())
	if channels.is_empty():
		_add(Style.NOTE, "No behaviour is deciding for it.")
	for channel: String in channels:
		var actions: Array = channels[channel]
		_add_channel(channel, actions, channel == "main")


func _add(style: Style, text: String, note := "", score := 0.0) -> void:
	rows.append({"style": style, "text": text, "note": note, "score": score})


func _add_health(driver: KartwitDriver) -> void:
	var findings := driver.get_health()
	if findings.is_empty() and driver.is_running():
		_add(Style.NOTE, "Health: nothing looks wrong.")
	for finding: Dictionary in findings.slice(0, MOST_FINDINGS):
		_add(Style.FINDING, "%s %s" % [finding["text"], finding["advice"]])


# Each action's row gets the rows of its tree as `nodes`. An action with several targets is given once, at its best.
static func _actions_by_channel(explanation: Array[Dictionary]) -> Dictionary:
	var channels := {}
	var nodes := []
	for row in explanation:
		if row["depth"] > 0:
			nodes.append(row)
			continue
		nodes = []
		row["nodes"] = nodes
		var actions: Array = channels.get_or_add(row["channel"], [])
		row["order"] = actions.size()
		if actions.is_empty() or actions[-1]["action"] != row["action"]:
			actions.append(row)
			continue
		var with_other_target: Dictionary = actions[-1]
		if _comes_first(row, with_other_target):
			actions[-1] = row
	return channels


func _add_channel(channel: String, actions: Array, is_main: bool) -> void:
	actions.sort_custom(_comes_first)
	var first: Dictionary = actions[0]
	var has_winner: bool = first["won"]
	if not is_main and not has_winner and first["score"] == 0.0:
		return # a channel with nothing to do
	var verdict: String = first["verdict"]
	_add(Style.HEADING, channel, "wins because %s" % REASONS.get(verdict, verdict) if has_winner else "no winner")
	var most := int(has_winner) + (LOSERS_ON_MAIN if is_main else LOSERS_ON_OTHERS)
	for action: Dictionary in actions.slice(0, most):
		var score: float = action["score"]
		if action["won"]:
			_add(Style.WINNER, _name_of(action), "", score)
			_add_reasons(action, MOST_REASONS if is_main else 2)
		elif is_main or score > 0.0:
			_add(Style.LOSER, _name_of(action), _why_it_lost(action), score)


static func _comes_first(a: Dictionary, b: Dictionary) -> bool:
	if a["won"] != b["won"]:
		return a["won"]
	return a["score"] > b["score"] if a["score"] != b["score"] else a["order"] < b["order"]


func _add_reasons(action: Dictionary, most: int) -> void:
	var nodes: Array = action["nodes"]
	for node: Dictionary in nodes.filter(func(row: Dictionary) -> bool: return row["kind"] == "input").slice(0, most):
		var score: float = node["score"]
		_add(Style.REASON, _label_of(node), _value_of(node), score)


static func _name_of(action: Dictionary) -> String:
	return str(action["action"]) if action["target"] < 0 else "%s #%d" % [action["action"], action["target"]]


static func _why_it_lost(action: Dictionary) -> String:
	if VERDICTS.has(action["verdict"]):
		return VERDICTS[action["verdict"]]
	for node: Dictionary in action["nodes"]:
		if not _label_of(node).is_empty():
			return ("vetoed: " if node["verdict"] == "veto" else "weak: ") + _label_of(node)
	return ""


static func _label_of(node: Dictionary) -> String:
	return node["name"] if node["name"] else node["input"]


static func _value_of(node: Dictionary) -> String:
	var value: float = node["value"]
	if node["category"]:
		return node["category"]
	return "unset" if is_nan(value) else "%s %s" % [String.num(value, 2).trim_suffix(".0"), node["unit"]]
