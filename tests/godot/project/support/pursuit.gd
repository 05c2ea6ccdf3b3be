extends Node
# The bot that a game would write for itself. It steers at a point ahead on the path, and brakes for the bends.

const Vehicle := preload("vehicle.gd")

# Each setting, and the range in which tools/tune_pursuit.gd searches for it.
const RANGES: Dictionary[String, Vector2] = {
	"look": Vector2(2.0, 30.0), # m ahead, at rest
	"look_seconds": Vector2(0.1, 2.0),
	"gain": Vector2(0.4, 8.0), # stick for each radian
	"grip": Vector2(8.0, 70.0), # m/s² that it counts on in a bend
	"braking": Vector2(3.0, 30.0),
}
const SPACING := 2.0

var steer := 0.0
var throttle := 0.0
var brake := 0.0
var reverse := false
var lap_times := PackedFloat32Array()

var _vehicle: Vehicle
var _settings: Dictionary[String, float] = {}
var _points := PackedVector3Array()
var _speeds := PackedFloat32Array()
var _at := 0 # points since the start line
var _lap_seconds := 0.0


func _init(vehicle: Vehicle, curve: Curve3D, settings: Dictionary) -> void:
	_vehicle = vehicle
	_settings.assign(settings)
	vehicle.pilot = self
	process_physics_priority = -100
	var count := roundi(curve.get_baked_length() / SPACING)
	for index in count:
		_points.append(curve.sample_baked(curve.get_baked_length() * index / count))
	for index in count:
		var turn := (_points[index] - _points[index - 5]).angle_to(_points[(index + 5) % count] - _points[index])
		_speeds.append(sqrt(_settings["grip"] * 5.0 * SPACING / maxf(turn, 1e-4)))
	for index in range(2 * count, 0, -1):
		var reachable := sqrt(_speeds[index % count] ** 2 + 2.0 * _settings["braking"] * SPACING)
		_speeds[(index - 1) % count] = minf(_speeds[(index - 1) % count], reachable)


func _physics_process(delta: float) -> void:
	var position := _vehicle.body.global_position
	var speed := (_vehicle.body as RigidBody3D).linear_velocity.length()
	_lap_seconds += delta
	while _point(_at + 1).distance_to(position) < _point(_at).distance_to(position):
		_at += 1
		if _at % _points.size() == 0:
			lap_times.append(_lap_seconds)
			_lap_seconds = 0.0
	var ahead := _at + (_settings["look"] + _settings["look_seconds"] * speed) / SPACING
	var aim := _vehicle.nose.to_local(_point(int(ahead)).lerp(_point(int(ahead) + 1), fmod(ahead, 1.0)))
	steer = clampf(_settings["gain"] * atan2(aim.x, -aim.z), -1.0, 1.0)
	var spare := _speeds[(_at + 1) % _speeds.size()] - speed
	throttle = clampf(spare, 0.0, 1.0)
	brake = clampf(-spare / 2.0, 0.0, 1.0)


func _point(index: int) -> Vector3:
	return _points[index % _points.size()]
