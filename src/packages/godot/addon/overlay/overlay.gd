@tool
@icon("../icons/overlay.svg")
class_name KartwitOverlay
extends CanvasLayer
## Shows in the running game what a bot or an agent has chosen, and why.
##
## Add it anywhere in the scene. It lists the best scores on each channel, the inputs behind the winner, and what held
## back each loser. For a bot it also has the health report, and draws the lane that it has chosen.

const Report := preload("report.gd")
const Sheet := preload("sheet.gd")
const Setup := preload("../race/setup.gd")

## How often the figures are brought up to date, in a second. They could not be read if they changed on every frame.
const REFRESH_RATE := 5.0

## The racer or agent to show. By default it is the first bot or agent in the scene.
@export_custom(PROPERTY_HINT_NODE_TYPE, "KartwitRacer3D,KartwitRacer2D,KartwitAgent") var subject: Node
## The key that shows and hides the overlay.
@export var toggle_key := KEY_F3
## The key that moves on to the next bot or agent.
@export var next_key := KEY_F4
## Whether to draw the bot's chosen lane, the lanes that it weighed, and the hazards.
@export var show_lanes := true
## Where the panel's top left corner is.
@export var panel_position := Vector2(12, 12)

var _sheet: Sheet
var _refreshed_at := -INF


func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		return
	if what == NOTIFICATION_READY:
		_sheet = Sheet.new()
		add_child(_sheet, false, Node.INTERNAL_MODE_BACK)
		process_mode = Node.PROCESS_MODE_ALWAYS
		set_process(true)
	elif what == NOTIFICATION_PROCESS and visible:
		_refresh()


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if Engine.is_editor_hint() or not key or not key.pressed or key.echo:
		return
	if key.keycode == toggle_key:
		visible = not visible
	elif key.keycode == next_key and visible:
		show_next()


## Moves on to the next bot or agent in the scene.
func show_next() -> void:
	var candidates := get_tree().get_nodes_in_group(Setup.GROUP)
	candidates = candidates.filter(func(racer: Node) -> bool: return not racer.get("player"))
	candidates.append_array(get_tree().get_nodes_in_group(KartwitAgent.GROUP))
	var at := candidates.find(subject) if is_instance_valid(subject) else -1
	subject = candidates[(at + 1) % candidates.size()] if candidates else null
	_refreshed_at = -INF


## What the panel says, as plain text, for a log or a bug report.
func get_text() -> String:
	var lines := PackedStringArray()
	for row in _rows():
		lines.append(("%s  %s" % [row["text"], row["note"]]).strip_edges())
	return "\n".join(lines)


func _mind() -> KartwitMind:
	if not is_instance_valid(subject) or not subject.is_inside_tree():
		show_next()
	if not subject:
		return null
	return subject.get("mind" if subject is KartwitAgent else "driver")


func _rows() -> Array[Dictionary]:
	var mind := _mind()
	if mind:
		return Report.new(subject, mind).rows
	return [{"style": Report.Style.NOTE, "text": "There is no bot or agent to show.", "note": "", "score": 0.0}]


func _refresh() -> void:
	var now := Time.get_ticks_msec() / 1000.0
	if now - _refreshed_at >= 1.0 / REFRESH_RATE:
		_refreshed_at = now
		_sheet.rows = _rows()
	var driver := _mind() as KartwitDriver
	_sheet.driver = driver if show_lanes else null
	_sheet.corner = panel_position
	_sheet.footer = "%s hides this   %s shows the next" % [toggle_key, next_key].map(OS.get_keycode_string)
	_sheet.queue_redraw()
