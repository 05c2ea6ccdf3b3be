@tool
@icon("../icons/racer_2d.svg")
class_name KartwitRacer2D
extends Node2D
## A bot or a player in a [KartwitRace]. It watches a vehicle, and gives the controls of a gamepad.
##
## Add it to a [RigidBody2D] or a [CharacterBody2D], with [b]its +X towards the nose[/b].
## [br][br]
## Give it the vehicle's size and top speed, and it learns the rest in about a lap. Then read [member steer],
## [member throttle], [member brake] and [member reverse] in [method Node._physics_process].
## [br][br]
## Its standing, items, boosts and decisions are in its [member driver].

# The running race emits these.
@warning_ignore_start("unused_signal")

## Another action has won a channel of the bot's behaviour, or the action has another target. It is empty for none.
signal action_changed(action: String, channel: String)
## It has completed a lap.
signal lap_completed(laps: int, lap_seconds: float)
## It has completed its last lap. A bot drives on.
signal finished(place: int, race_seconds: float)
## A spot has given it an item.
signal item_collected(item: KartwitItem)
## It has used an item. Make the shot or the trap here.
signal item_used(item: KartwitItem, backwards: bool)
## The bot is stuck or has fallen, and wants to be put at this pose on the road. See [member KartwitRace.warps].
signal warp_wanted(pose: Transform2D)
## It has taken a place from another racer.
signal passed(other: KartwitRacer2D)
## [method KartwitDriver.hit] was called on it. Either argument may be [code]null[/code].
signal was_hit(attacker: KartwitRacer2D, item: KartwitItem)

const Body := preload("body.gd")
const Compiled := preload("../files/compiled.gd")
const EditorWatch := preload("../common/editor_watch.gd")
const Entry := preload("../race/entry.gd")
const Log := preload("../common/log.gd")
const Seat := preload("../race/seat.gd")
const Setup := preload("../race/setup.gd")

## Its colour in the editor.
const COLOUR := Color(0.2, 0.8, 1.0, 0.75)

## The race to join. By default it is the nearest in the scene tree.
@export var race: KartwitRace:
	set(value):
		race = value
		_entry.enter()
## The vehicle's body. By default it is the nearest one above this node. Changing it makes the racer join afresh.
@export var body: PhysicsBody2D:
	set(value):
		body = value
		_is_body_chosen = value != null
		_entry.enter_again()
## The vehicle's length.
@export_range(1, 200, 1, "or_greater", "suffix:px") var length := 56.0:
	set(value):
		length = value
		_entry.change_vehicle()
## The vehicle's width.
@export_range(1, 100, 1, "or_greater", "suffix:px") var width := 28.0:
	set(value):
		width = value
		_entry.change_vehicle()
## The speed that the vehicle reaches on a long straight, without a boost.
@export_range(10, 2000, 1, "or_greater", "suffix:px/s") var top_speed := 480.0:
	set(value):
		top_speed = value
		_entry.change_vehicle()

@export_group("Driver")
## Takes the controls from [member input] instead of a bot. Turn it off during a race, and a bot takes over.
@export var player := false:
	set(value):
		player = value
		_entry.change_driver()
## The player's input actions. By default they are the arrow keys, and the space bar for an item.
@export var input: KartwitInput:
	set(value):
		input = value
		_entry.change_driver()
## How well the bot drives.
@export var difficulty := KartwitDriver.Difficulty.STOCK:
	set(value):
		difficulty = value
		_entry.change_driver()
## How the bot treats the others.
@export var personality := KartwitDriver.Personality.NONE:
	set(value):
		personality = value
		_entry.change_driver()
## A behaviour of your own, which usually has [code]extends: racer.yaml[/code]. It goes on top of any difficulty and
## personality.
@export var behaviour: KartwitFile:
	set(value):
		behaviour = value
		_entry.change_driver()
## What dumps and the overlay call it. By default it is the name of this node's parent.
@export var racer_name := ""
## Racers of one team do not attack each other. 0 is no team. It is read when the racer joins.
@export_range(0, 16, 1, "or_greater") var team := 0
## 1 for a team's leader, 2 for its second driver, and so on.
@export_range(1, 8, 1, "or_greater") var team_rank := 1

@export_group("Learning")
## Whether the bot learns how the vehicle grips, brakes and steers while it drives. It is read when the racer joins.
@export var calibrate := true
## Bots that have the same vehicle and the same number here, other than 0, learn together.
@export_range(0, 16, 1, "or_greater") var calibration_group := 0
## In a game that is run from the editor, what the bot has learnt is written to this [code].yaml[/code] file after each
## lap. Then set [member calibration] to the file, and clear this.
@export_custom(PROPERTY_HINT_SAVE_FILE, "*.yaml") var bake_path := ""
## What a bot has learnt before, so that this one is quick from the first corner.
@export var calibration: KartwitFile
## A vehicle file, in metres, in place of the length, width and top speed. A bot drifts only if this describes a drift.
@export var vehicle: KartwitFile:
	set(value):
		vehicle = value
		_entry.change_vehicle()

## Its standing, items, boosts, decisions and health.
var driver := KartwitDriver.new(self)

## From -1 for full left to 1 for full right. The controls are read only, and idle until the race starts.
var steer: float:
	get:
		return driver._pad.x
## From 0 to 1.
var throttle: float:
	get:
		return driver._pad.y
## From 0 to 1.
var brake: float:
	get:
		return driver._pad.z
## Whether the throttle drives backwards.
var reverse: bool:
	get:
		return driver._switches & Seat.REVERSE != 0
## The drift button. [member steer] picks the direction as it goes down. If your vehicle then drifts, say so in
## [member KartwitDriver.drift_direction].
var drift: bool:
	get:
		return driver._switches & Seat.DRIFT != 0
## The handbrake. A bot pulls it only if its behaviour says so.
var handbrake: bool:
	get:
		return driver._switches & Seat.HANDBRAKE != 0
## The director's factor on the engine and the top speed, which your game may apply.
var power: float:
	get:
		return driver._pad.w

var _entry := Entry.new(driver)
var _is_body_chosen := false
var _edited_behaviour: Compiled
var _watch := EditorWatch.new()
var _marked_size := Vector2.ZERO


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			add_to_group(Setup.GROUP)
			_entry.enter()
		NOTIFICATION_READY when Engine.is_editor_hint():
			set_process(true)
		NOTIFICATION_PROCESS when _watch.is_due(self):
			_edited_behaviour = Setup.behaviour_of(self) if behaviour else null
			_watch.show(self, _get_configuration_warnings())
			if _marked_size != Vector2(length, width):
				_marked_size = Vector2(length, width)
				queue_redraw()
		NOTIFICATION_DRAW when Engine.is_editor_hint():
			_mark()


func _get_configuration_warnings() -> PackedStringArray:
	return Setup.warnings(self, get_body(), _edited_behaviour)


## The [member body], or else the nearest one above this node.
func get_body() -> PhysicsBody2D:
	if _is_body_chosen:
		return body if is_instance_valid(body) else null
	var above := get_parent()
	while above and above is not PhysicsBody2D:
		above = above.get_parent()
	return above


## The [member racer_name], or else the name of this node's parent.
func get_racer_name() -> String:
	if not racer_name.is_empty():
		return racer_name
	return get_parent().name if get_parent() else name


func _make_body() -> Body:
	var found := get_body()
	for fault in Setup.scale_faults(self, found):
		Log.check(self, fault)
	var made := Body.new(self, found)
	made.needs_body = found != null or _is_body_chosen
	return made


# An arrow of the vehicle's size.
func _mark() -> void:
	var nose := Vector2.RIGHT * length / 2.0
	var side := Vector2.DOWN * width / 2.0
	draw_colored_polygon([nose, side - nose, -0.5 * nose, -side - nose], COLOUR)
