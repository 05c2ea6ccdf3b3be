@tool
class_name KartwitDriver
extends KartwitMind
## A racer's part in its race: its standing, its items and meters, what has befallen it, and what it has learnt.
##
## Get one from [member KartwitRacer3D.driver] or [member KartwitRacer2D.driver]. It keeps the books on boosts,
## shields and stuns, so that bots allow for them. Your vehicle applies them, by reading [member speed_factor] and
## [member is_stunned].

## The built-in difficulties.
enum Difficulty {
	STOCK, ## The stock racer as it is, or only the racer's own behaviour if it has one.
	EASY, ## Slow, slow to react, and seldom clever.
	NORMAL, ## For most players.
	HARD, ## Quick, with few mistakes.
	EXPERT, ## At the limit.
}

## The built-in personalities, which go on top of a difficulty.
enum Personality {
	NONE, ## No personality.
	BLOCKER, ## Defends its place.
	BULLY, ## Rams the player.
	CAUTIOUS, ## Keeps out of trouble.
	DAREDEVIL, ## Takes risks.
	STRATEGIST, ## Saves a boost for a shortcut.
	GRUDGE, ## Remembers who hit it.
	WINGMAN, ## Helps its team's leader.
	NERVOUS, ## Makes mistakes under pressure.
}

const Body := preload("body.gd")
const Boosts := preload("boosts.gd")
const Inventory := preload("inventory.gd")
const Output := preload("../files/output.gd")
const Rules := preload("rules.gd")

## Its number in the race, in dumps and as a rival's [code]target[/code]. It is -1 until it has joined.
var id := -1
## Set this while the vehicle drifts: -1 to the left, 1 to the right, and 0 when it does not.
var drift_direction := 0
## How long the present drift has lasted. Read only.
var drift_seconds := 0.0
## Set this while others pass through the vehicle.
var is_ghost := false
## The factor on the top speed from boosts, slow-downs and meters. Read only; see [method boost].
var speed_factor: float:
	get:
		return _boosts.factor_with(_inventory.boost)
## Whether the controls are idle because of [method stun]. Read only.
var is_stunned: bool:
	get:
		return _stun_seconds > 0.0
## Whether a shield is up. Read only; see [method shield].
var is_immune: bool:
	get:
		return _shield_seconds > 0.0 or _inventory.is_shielded
## Whether the vehicle is in flight. Read only.
var is_airborne: bool:
	get:
		return _body != null and _body.condition & Body.AIRBORNE != 0
## Whether the vehicle is against a wall, an obstacle or another vehicle. Read only.
var is_touching: bool:
	get:
		return _body != null and _body.condition & Body.TOUCHING != 0
## The speed along the nose, which is negative in reverse. Read only.
var speed: float:
	get:
		return _body.velocity.dot(_body.forward.normalized()) if _body else 0.0
## The item that is at work on the vehicle, if any. Read only; see [method attach].
var attached_item: KartwitItem
## The item that a bot wants to trail behind as a guard, if any. Read only.
var held_item: KartwitItem:
	get:
		return get_item(_racer.held_slot()) if _racer else null

## Its place, from 1. It is 0 until it has joined. Read only, as are the other parts of its standing.
var place: int:
	get:
		return _standing().get("place", 0)
## The laps that it has completed.
var laps: int:
	get:
		return _standing().get("laps", 0)
## The distance that it has come since the start line, which is negative on the grid.
var progress: float:
	get:
		return _standing().get("progress", 0.0)
## The seconds from its start to its finish, or to now.
var time: float:
	get:
		return _standing().get("time", 0.0)
## The seconds that its last lap took, or 0.
var last_lap: float:
	get:
		return _standing().get("last_lap", 0.0)
## The seconds that its best lap took, or 0.
var best_lap: float:
	get:
		return _standing().get("best_lap", 0.0)
## Whether it has finished.
var has_finished: bool:
	get:
		return _standing().get("finished", false)
## Whether it is going the wrong way.
var is_wrong_way: bool:
	get:
		return _standing().get("wrong_way", false)
## Whether it is off the road.
var is_off_road: bool:
	get:
		return _standing().get("off_road", false)

# The racer's seat (seat.gd) sets these while it is in a race.
@warning_ignore_start("unused_private_class_variable")
var _racer: KartwitCoreRacer
var _race: KartwitCoreRace
var _rules: Rules
var _body: Body
var _is_bot := false
var _item_slots := 2
var _pad := Vector4(0, 0, 0, 1) # steer, throttle, brake, power
var _switches := 0 # reverse, drift and handbrake, and the buttons from bit 8 on
var _is_held := false # on the grid
var _has_warped := false
var _known_standing := {}
@warning_ignore_restore("unused_private_class_variable")

var _inventory := Inventory.new()
var _boosts := Boosts.new()
var _stun_seconds := 0.0
var _shield_seconds := 0.0
var _attached_seconds := 0.0


func _init(racer: Node = null) -> void:
	node = racer


## Whether a bot is driving. It is not before the racer's first physics frame, nor for a player.
func is_running() -> bool:
	return _racer != null and _is_bot


## Multiplies [member speed_factor] for a time, and then dies away over [param fade] seconds. Below 1, it is a
## slow-down. It replaces any earlier boost, unless [member KartwitRace.boosts_add_up]. A factor of 1 ends them all.
func boost(factor: float, seconds := INF, fade := 0.0) -> void:
	if factor > 0.0 and is_finite(factor) and seconds >= 0.0 and fade >= 0.0 and is_finite(fade):
		_boosts.start(factor, seconds, fade)
	else:
		var given := [factor, seconds, fade]
		Log.check(node, "A boost needs a factor above 0 and times of 0 or more, not %s, %s and %s." % given)


## Leaves the controls idle for a time.
func stun(seconds: float) -> void:
	_stun_seconds = seconds


## Makes the racer immune to [method hit] for a time.
func shield(seconds: float) -> void:
	_shield_seconds = seconds


## Tells the bots that an item is at work on this vehicle for a time, as a bomb is. A shield attaches itself.
## [code]null[/code] takes it off.
func attach(item: KartwitItem, seconds: float) -> void:
	attached_item = item
	_attached_seconds = seconds if item else 0.0
	if _racer:
		_racer.set_attached(_rules.item_number(item), _attached_seconds if is_finite(_attached_seconds) else 0.0)


## Stuns the racer, and tells the race who did it, so that bots can remember. [param attacker] is a racer node or
## [code]null[/code]. Returns [code]false[/code], and does nothing, if the racer is immune.
func hit(attacker: Node = null, item: KartwitItem = null, stun_seconds := 1.0) -> bool:
	if is_immune or not _racer:
		return false
	stun(stun_seconds)
	Log.check(node, _race.report_hit(_racer, _core_of(attacker), _rules.item_number(item)))
	return true


## Puts the vehicle back on the road, at rest and clear of trouble. It serves for a player too.
func warp() -> void:
	if _racer:
		_body.place(_racer.warp_pose())
		_has_warped = true


## Puts an item in the first free slot. Returns [code]false[/code] if there is none.
func give_item(item: KartwitItem) -> bool:
	var slot := _inventory.items.find(null)
	if not item or slot < 0 or slot >= _item_slots:
		return false
	set_item(slot, item)
	return true


## The item in a slot, or [code]null[/code].
func get_item(slot := 0) -> KartwitItem:
	return _inventory.items[slot] if slot >= 0 and slot < _item_slots else null


## Fills a slot with a fresh item, or with [code]null[/code] empties it.
func set_item(slot: int, item: KartwitItem) -> void:
	if slot < 0 or slot >= _item_slots:
		Log.check(node, "There is no item slot %d; the race's item_slots is %d." % [slot, _item_slots])
		return
	_inventory.put(slot, item)
	_send_items()


## Uses a charge of the item in a slot, and emits [signal KartwitRacer3D.item_used]. Bots and players call it by
## themselves.
func use_item(slot := 0, backwards := false) -> void:
	if not get_item(slot):
		return
	var item := _inventory.take(slot)
	_send_items()
	if backwards and item.backwards_item:
		item = item.backwards_item
	if item.boost != 1.0:
		boost(item.boost, item.duration, item.fade)
	if item.role == "shield":
		shield(item.duration)
		attach(item, item.duration)
	node.emit_signal(&"item_used", item, backwards)


## The amount in a meter.
func get_meter(meter: KartwitMeter) -> float:
	return _inventory.level_of(meter)


## Sets the amount in a meter.
func set_meter(meter: KartwitMeter, level: float) -> void:
	_inventory.set_level(meter, level)


## Whether a meter is being spent.
func is_spending(meter: KartwitMeter) -> bool:
	return meter in _inventory.spending


## Whether a bot holds one of [member KartwitRace.buttons].
func is_pressing(button: String) -> bool:
	return _rules != null and _switches >> 8 >> _rules.button_bit(button) & 1 != 0


## Why the bot is slow, in the order in which to fix things. Each finding has an [code]id[/code], a [code]text[/code]
## and [code]advice[/code], and one about a place has its [code]position[/code]. A healthy bot has none.
func get_health() -> Array[Dictionary]:
	var findings: Array[Dictionary] = []
	if _racer:
		findings.assign(_racer.findings())
	return findings


## Writes what the bot has learnt of its vehicle and of the corners, for [member KartwitRacer3D.calibration].
func save_calibration(path: String) -> Error:
	return _save_learnt(path, _racer.calibration_yaml() if _racer else "")


## Writes the vehicle that the bot believes it drives, for [member KartwitRacer3D.vehicle].
func save_vehicle(path: String) -> Error:
	return _save_learnt(path, _racer.vehicle_yaml() if _racer else "")


func _save_learnt(path: String, yaml: String) -> Error:
	if yaml.is_empty():
		Log.check(node, "There is nothing to save in %s; only a racing bot that calibrates learns." % path)
		return ERR_UNAVAILABLE
	return Output.save(node, path, yaml)


func _standing() -> Dictionary:
	if _known_standing.is_empty() and _racer:
		_known_standing = _racer.standing()
	return _known_standing


func _send_items() -> void:
	if _racer:
		_inventory.send_items(_racer, _rules)


func _run_timers(delta: float) -> void:
	drift_seconds = drift_seconds + delta if drift_direction != 0 else 0.0
	_stun_seconds -= delta
	_shield_seconds -= delta
	_boosts.run(delta)
	if attached_item:
		attach(attached_item if _attached_seconds > delta else null, _attached_seconds - delta)


func _forget_the_race() -> void:
	_inventory = Inventory.new()
	_boosts.start(1.0, 0.0, 0.0)
	_stun_seconds = 0.0
	_shield_seconds = 0.0
	attached_item = null
	drift_direction = 0


static func _core_of(racer: Variant) -> KartwitCoreRacer:
	if not is_instance_valid(racer):
		return null
	var racer_node: Node = racer
	var driver: KartwitDriver = racer_node.get("driver")
	return driver._racer if driver else null
