extends "vehicle.gd"
# The usual arcade kart: a damped ball that is pushed along the nose of a model, which turns at a fixed rate.

const DAMPING := 1.3
const SPIN_DAMPING := 0.5
const TURN_RATE := 2.0

var ball := RigidBody3D.new()
var _stick := 0.0


func _init(pose: Transform3D, size := 1.0) -> void:
	length = 2.0 * size
	width = 1.5 * size
	top_speed = 28.0 * size
	body = ball
	var sphere := SphereShape3D.new()
	sphere.radius = 0.75 * size
	_add_shape(sphere)
	ball.position = pose.origin + Vector3.UP * 0.8 * size
	ball.gravity_scale = 3.0 * size
	ball.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	ball.linear_damp = DAMPING
	ball.angular_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	ball.angular_damp = SPIN_DAMPING
	nose = Node3D.new()
	nose.position = ball.position
	nose.rotation.y = pose.basis.get_euler().y
	add_child(ball)
	add_child(nose)


func drive(steer: float, throttle: float, brake: float, delta: float) -> void:
	var ahead := -nose.global_basis.z
	var speed := ball.linear_velocity.dot(ahead)
	_stick = lerpf(_stick, steer, 1.0 - exp(-12.0 * delta))
	nose.rotate_y(-_stick * TURN_RATE * delta * (-1.0 if throttle < 0.0 and speed < 0.0 else 1.0))
	nose.global_position = ball.global_position
	# A rolling ball's spin holds two fifths as much again as its motion.
	var push := top_speed * (DAMPING + 0.4 * SPIN_DAMPING)
	ball.apply_central_force(ahead * push * (maxf(throttle, 0.5 * throttle) - 0.5 * brake * clampf(speed, -1.0, 1.0)))
