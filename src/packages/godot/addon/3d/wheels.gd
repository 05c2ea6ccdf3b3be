@tool
extends RefCounted
# Works a VehicleBody3D by a racer's controls, whichever way round it is built.
#
# The engine pushes such a body towards its +Z, gives the whole `engine_force` to each driven wheel, and takes `brake`
# as an impulse on each wheel in each step.

const Balance := preload("balance.gd")

const REVERSE_SPEED := 0.3 # of the top speed
# The lock narrows with speed, to this share at the top speed, as it does in most games.
const LOCK_AT_TOP_SPEED := 0.3
const LOCK_TO_LOCK := 0.25 # s
# The engine fades over this last share of the top speed, so that it does not switch on and off there.
const FADE := 0.02

var _racer: KartwitRacer3D
var _car: VehicleBody3D
var _wheels: Array[VehicleWheel3D] = []
var _balance: Balance
var _wheels_up := 0
var _stick := 0.0
var _driven_count := 0
var _ahead := 1.0 # 1 if the nose is towards the body's +Z, and otherwise -1
var _steered_end := 0.0 # above 0 if the front wheels steer, and below if the rear ones do


func _init(racer: KartwitRacer3D, car: VehicleBody3D) -> void:
	_racer = racer
	_car = car
	_wheels.assign(car.get_children().filter(func(child: Node) -> bool: return child is VehicleWheel3D))
	_balance = Balance.new(car, _wheels)
	_ahead = 1.0 if racer.global_basis.z.dot(car.global_basis.z) < 0.0 else -1.0
	var middle := 0.0
	for wheel in _wheels:
		middle += wheel.position.z / _wheels.size()
		_driven_count += int(wheel.use_as_traction)
	for wheel in _wheels:
		if wheel.use_as_steering:
			_steered_end += (wheel.position.z - middle) * _ahead


# What would keep the racer from driving the car.
func faults() -> PackedStringArray:
	var found := PackedStringArray()
	if _racer.apply_controls and _driven_count == 0:
		found.append("No wheel of %s drives; turn on Use as Traction for some of its VehicleWheel3D nodes." % _car.name)
	if _racer.apply_controls and not _wheels.any(func(wheel: VehicleWheel3D) -> bool: return wheel.use_as_steering):
		found.append("No wheel of %s steers; turn on Use as Steering for its front wheels." % _car.name)
	return found


func is_steered_by_the_rear() -> bool:
	return _steered_end < 0.0


# Looks at which wheels are on the ground. False if none is.
func sense() -> bool:
	_wheels_up = 0
	for index in _wheels.size():
		if not is_instance_valid(_wheels[index]) or not _wheels[index].is_in_contact():
			_wheels_up += 1
	return _wheels_up < _wheels.size() or _wheels.is_empty()


func keep_upright(steer: float, is_touching: bool, delta: float) -> float:
	return _balance.limit(steer, _wheels_up, is_touching, delta)


# How far below the body's origin the wheels reach. A wheel's node rises and falls with its suspension.
func depth() -> float:
	var lowest := 0.0
	for index in _wheels.size():
		if is_instance_valid(_wheels[index]):
			var wheel := _wheels[index]
			lowest = maxf(lowest, wheel.wheel_radius + wheel.wheel_rest_length - wheel.position.y)
	return lowest


func drive(driver: KartwitDriver, top_speed: float, delta: float) -> void:
	var pad := driver._pad
	var speed := driver.speed
	var boost := driver.speed_factor * pad.w
	var gear := -1.0 if _racer.reverse else 1.0
	var limit := top_speed * (REVERSE_SPEED if gear < 0.0 else boost)
	var push := pad.y * boost * clampf((1.0 - gear * speed / limit) / FADE, 0.0, 1.0)
	_car.engine_force = _ahead * gear * push * _racer.acceleration * _car.mass / maxi(_driven_count, 1)

	var pedal := 1.0 if driver._is_held or _racer.handbrake else pad.z
	_car.brake = pedal * _racer.braking * _car.mass * delta / maxi(_wheels.size(), 1)

	_stick = move_toward(_stick, pad.x, 2.0 * delta / LOCK_TO_LOCK)
	var lock := _racer.steering_lock * lerpf(1.0, LOCK_AT_TOP_SPEED, minf(absf(speed) / top_speed, 1.0))
	_car.steering = _stick * lock * (1.0 if _steered_end < 0.0 else -1.0)
	if push > 0.0 and _car.sleeping:
		_car.sleeping = false


func release() -> void:
	_stick = 0.0
	_car.engine_force = 0.0
	_car.brake = 0.0
	_car.steering = 0.0
