@tool
extends RefCounted
# Keeps a bot from rolling a VehicleBody3D over.
#
# With the engine's default friction, a car tips before it slides. A bot looks for more grip until its tyres let go, so
# it would roll in every bend. This notes the turn at which the inside wheels lift, and eases the stick to stay below
# it. To the bot that is understeer, from which it learns the limit.

const MARGIN := 0.8 # of the sideways acceleration at which the car tipped
const RECOVERY := 0.002 # 1/s; the limit creeps back up, in case it was a bump that lifted the wheels
const SHORTEST_LIFT := 0.05 # s
const STICK_WHILE_TIPPING := 0.3 # of what it was
const RESPONSE := 8.0 # 1/s; how quickly the stick's limit follows the turn
const SMOOTHING := 0.15 # s

var _car: VehicleBody3D
var _wheels: Array[VehicleWheel3D]
var _most_turn := INF # m/s² sideways
var _most_stick := 1.0
var _recent_turn := 0.0
var _lifted_seconds := 0.0
var _stick := 0.0


func _init(car: VehicleBody3D, wheels: Array[VehicleWheel3D]) -> void:
	_car = car
	_wheels = wheels


# The stick to use in place of `steer`. `wheels_up` is how many wheels are off the ground.
func limit(steer: float, wheels_up: int, is_touching: bool, delta: float) -> float:
	var basis := _car.global_basis
	var towards_x := _car.angular_velocity.dot(basis.y) * _car.linear_velocity.dot(basis.z)
	var turn := absf(towards_x)
	var is_tipping := wheels_up > 1 and _has_lifted(signf(towards_x))
	_lifted_seconds = _lifted_seconds + delta if is_tipping else 0.0
	if not is_tipping:
		_recent_turn = lerpf(_recent_turn, turn, minf(delta / SMOOTHING, 1.0))
	elif _lifted_seconds >= SHORTEST_LIFT and _lifted_seconds - delta < SHORTEST_LIFT:
		_learn_limit(maxf(_recent_turn, turn), is_touching)
	_most_turn *= 1.0 + RECOVERY * delta
	if _lifted_seconds < SHORTEST_LIFT:
		var spare := 1.0 - turn / _most_turn
		var from := minf(_most_stick, absf(_stick)) if spare < 0.0 else _most_stick
		_most_stick = clampf(from * exp(RESPONSE * spare * delta), 0.01, 1.0)
	_stick = clampf(steer, -_most_stick, _most_stick)
	return _stick


func _learn_limit(turn: float, is_touching: bool) -> void:
	if turn < _least_tipping_turn():
		return # a kerb or a crest
	_most_stick = absf(_stick) * STICK_WHILE_TIPPING
	if not is_touching:
		_most_turn = minf(_most_turn, MARGIN * turn)


# What would tip a rigid block of the car's track and height. On level ground, no gentler turn can tip the car.
func _least_tipping_turn() -> float:
	var state := PhysicsServer3D.body_get_direct_state(_car.get_rid())
	var half_track := 0.0
	var height := 0.0
	for index in _wheels.size():
		if is_instance_valid(_wheels[index]) and _wheels[index].is_in_contact():
			var wheel := _wheels[index]
			half_track = maxf(half_track, absf(wheel.position.x))
			height = maxf(height, state.center_of_mass_local.y - wheel.position.y + wheel.wheel_radius)
	return state.total_gravity.length() * half_track / height if height > 0.0 else INF


# Whether every wheel on that side of the body is off the ground, and some wheel on the other is not.
func _has_lifted(side: float) -> bool:
	var has_support := false
	for index in _wheels.size():
		if is_instance_valid(_wheels[index]) and _wheels[index].is_in_contact():
			if _wheels[index].position.x * side >= 0.0:
				return false
			has_support = true
	return has_support
