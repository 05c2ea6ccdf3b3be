extends "vehicle.gd"
# A CharacterBody3D that is moved along its nose.

var character := CharacterBody3D.new()
var _speed := 0.0


func _init(pose: Transform3D) -> void:
	length = 2.0
	width = 1.4
	top_speed = 26.0
	body = character
	nose = character
	var sphere := SphereShape3D.new()
	sphere.radius = 0.7
	_add_shape(sphere)
	character.position = pose.origin + Vector3.UP * 0.75
	character.rotation.y = pose.basis.get_euler().y
	character.floor_snap_length = 0.4
	add_child(character)


func drive(steer: float, throttle: float, brake: float, delta: float) -> void:
	_speed = clampf(move_toward(_speed + 12.0 * throttle * delta, 0.0, (1.0 + 20.0 * brake) * delta), -8.0, top_speed)
	character.rotate_y(-steer * clampf(_speed / 6.0, -1.2, 1.2) * delta)
	var fall := 0.0 if character.is_on_floor() else character.velocity.y - 20.0 * delta
	character.velocity = -character.basis.z * _speed + Vector3.UP * fall
	character.move_and_slide()
