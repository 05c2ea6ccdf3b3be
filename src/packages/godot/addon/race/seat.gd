@tool
extends RefCounted
# One racer in one race. On each step it tells the library of the vehicle, and then fills the driver's controls.

enum { REVERSE = 1, DRIFT = 2, HANDBRAKE = 4, BUTTONS_SHIFT = 8 }

const Body := preload("body.gd")
const Compiled := preload("../files/compiled.gd")
const Log := preload("../common/log.gd")
const Rules := preload("rules.gd")
const Setup := preload("setup.gd")

# The fraction of its top speed below which a player's brake becomes reverse.
const STOPPED := 0.04
const LONGEST_UPTURNED := 2.0 # s

var driver: KartwitDriver
# What the library was told of the vehicle, and its `length`, `width` and `top_speed`.
var vehicle := {}
var size := {}

var _racer := KartwitCoreRacer.new()
var _body: Body
var _rules: Rules
var _behaviour: Compiled
var _input: KartwitInput
var _has_behaviour := false


func _init(whose: KartwitDriver) -> void:
	driver = whose


# False after reporting why it cannot.
func join(race: KartwitCoreRace, rules: Rules, space: Dictionary, id: int, item_slots: int) -> bool:
	var node := driver.node
	vehicle = Setup.vehicle_of(node)
	size = KartwitCoreTrack.new().measure_vehicle(space, vehicle)
	var entry := {"id": id, "name": node.call("get_racer_name")}
	for property: String in ["team", "team_rank", "calibrate", "calibration_group"]:
		entry[property] = node.get(property)
	_choose_behaviour()
	if not Log.check(node, _racer.join(race, _compiled_behaviour(), entry, vehicle)):
		return false
	_has_behaviour = _behaviour != null
	_rules = rules
	_body = node.call("_make_body")
	_body.top_speed = size["top_speed"]
	driver.id = id
	driver._core = _racer
	driver._racer = _racer
	driver._race = race
	driver._rules = rules
	driver._body = _body
	driver._is_bot = _has_behaviour
	driver._item_slots = item_slots
	driver._send_settings()
	driver._send_items()
	_load_calibration()
	return true


func leave() -> void:
	_racer.leave()
	if driver._racer != _racer:
		return # it has another seat already
	idle()
	driver.id = -1
	driver._core = null
	driver._racer = null
	driver._race = null
	driver._rules = null
	driver._body = null
	driver._known_standing = {}


func idle() -> void:
	driver._pad = Vector4(0, 0, 0, 1)
	driver._switches = 0
	_body.drive(driver, 0.0)


# The racer's properties say who drives, and one of them has changed.
func change_driver() -> void:
	_choose_behaviour()
	_adopt_behaviour()


# The same for those that describe the vehicle.
func change_vehicle(space: Dictionary) -> void:
	var told := Setup.vehicle_of(driver.node)
	if told != vehicle and Log.check(driver.node, _racer.set_vehicle(told, told.has("yaml"))):
		vehicle = told
		size = KartwitCoreTrack.new().measure_vehicle(space, vehicle)
		_body.top_speed = size["top_speed"]


func watch_files() -> void:
	if _behaviour:
		_behaviour.watch()


# False if the racer can race no more.
func sense(delta: float, condition: int) -> bool:
	if not is_instance_valid(driver.node) or not driver.node.is_inside_tree():
		return false
	if not _body.sense(delta):
		return Log.check(driver.node, "Its body has been freed or removed, so it has left the race; set another.")
	driver._run_timers(delta)
	condition |= _body.condition
	if driver._stun_seconds > 0.0:
		condition |= Body.STUNNED
	if driver._shield_seconds > 0.0 or driver._inventory.is_shielded:
		condition |= Body.IMMUNE
	if driver.is_ghost:
		condition |= Body.GHOST
	if driver._has_warped:
		condition |= Body.WARPED
		driver._has_warped = false
	var effects := Vector3(driver.speed_factor, driver._boosts.seconds_left(), driver.drift_seconds)
	var drift := signi(driver.drift_direction)
	var error := _racer.set_state(_body.position, _body.forward, _body.velocity, condition, effects, drift)
	return error.is_empty() or Log.check(driver.node, "It has left the race: " + error)


func act(delta: float, is_held: bool) -> void:
	driver._known_standing.clear()
	driver._is_held = is_held
	driver._pad = _racer.pad()
	if is_held or driver._stun_seconds > 0.0:
		driver._pad *= Vector4(0, 0, 0, 1)
		driver._switches = 0
	elif _input:
		_read_player()
	else:
		driver._switches = _racer.switches()
	if _rules.meters and not is_held:
		var buttons := driver._switches >> BUTTONS_SHIFT
		driver._inventory.run_meters(_racer, _rules, buttons, driver.drift_direction != 0, delta)
	_body.drive(driver, delta)


# The library would try to drive out first, since it does not know which way up a vehicle is.
func has_given_up() -> bool:
	if _body.upturned_seconds < LONGEST_UPTURNED or not _has_behaviour:
		return false
	_body.upturned_seconds = -INF # it asks once
	return true


# These emit signals, so they wait until the step's other work is done.
func act_on_presses() -> void:
	if not _input or driver.is_stunned:
		return
	if KartwitInput._is_just_pressed(_input.warp):
		driver.warp()
	if not KartwitInput._is_just_pressed(_input.use_item):
		return
	for slot in driver._item_slots:
		var item := driver.get_item(slot)
		if item:
			var only_goes_back := item.backwards and not item.forwards and not item.backwards_item
			var can_go_back := item.backwards or item.backwards_item != null
			driver.use_item(slot, only_goes_back or (can_go_back and KartwitInput._strength(_input.brake) > 0.0))
			return


func bake() -> void:
	var path: String = driver.node.get("bake_path")
	if driver.is_running() and not path.is_empty() and OS.has_feature("editor"):
		driver.save_calibration(path)


func _read_player() -> void:
	var steer := KartwitInput._strength(_input.right) - KartwitInput._strength(_input.left)
	var throttle := KartwitInput._strength(_input.accelerate)
	var brake := KartwitInput._strength(_input.brake)
	var top_speed: float = size["top_speed"]
	var switches := 0
	if brake > throttle and driver.speed < STOPPED * top_speed:
		switches = REVERSE
		throttle = brake
		brake = 0.0
	if KartwitInput._strength(_input.drift) > 0.0:
		switches |= DRIFT
	if KartwitInput._strength(_input.handbrake) > 0.0:
		switches |= HANDBRAKE
	for meter in _rules.meters:
		if KartwitInput._strength(meter.input_action) > 0.0:
			switches |= 1 << _rules.button_bit(meter.name) << BUTTONS_SHIFT
	driver._pad = Vector4(steer, throttle, brake, driver._pad.w)
	driver._switches = switches


func _choose_behaviour() -> void:
	if _behaviour:
		_behaviour.reloaded.disconnect(_adopt_behaviour)
	_behaviour = null
	_input = null
	if driver.node.get("player"):
		_input = driver.node.get("input") if driver.node.get("input") else KartwitInput.new()
		Log.check(driver.node, _input._fault())
	else:
		_behaviour = Setup.behaviour_of(driver.node)
		_behaviour.reloaded.connect(_adopt_behaviour)


# A bot whose files have never loaded drives as the stock racer until they are mended.
func _compiled_behaviour() -> KartwitCoreYaml:
	if not _behaviour:
		return null
	return _behaviour.core if _behaviour.core else Setup.stock_behaviour().core


func _adopt_behaviour() -> void:
	var keeps_last_good := _has_behaviour and _behaviour and not _behaviour.core
	if keeps_last_good or driver._racer != _racer or not is_instance_valid(driver.node):
		return
	if Log.check(driver.node, _racer.set_behaviour(_compiled_behaviour())):
		_has_behaviour = _behaviour != null
		driver._is_bot = _has_behaviour
		driver._send_settings()


func _load_calibration() -> void:
	var file: KartwitFile = driver.node.get("calibration")
	if file and _has_behaviour and driver.node.get("calibrate"):
		Log.check(driver.node, _racer.load_calibration(file.get_yaml_path(), file.get_bytes()))
