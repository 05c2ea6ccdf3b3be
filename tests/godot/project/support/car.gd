extends "vehicle.gd"
# A VehicleBody3D whose nose is towards its +Z, as the engine has it, or towards its -Z, as many games build it.

var car := VehicleBody3D.new()
var facing := 1.0


func _init(pose: Transform3D, nose_along_z := 1.0, grip := 1.6) -> void:
	length = 4.0
	width = 1.9
	top_speed = 36.0
	facing = nose_along_z
	body = car
	car.mass = 900.0
	car.transform = pose.translated_local(Vector3.UP * 0.6).rotated_local(Vector3.UP, PI if facing > 0.0 else 0.0)
	var box := BoxShape3D.new()
	box.size = Vector3(width, 0.6, length)
	_add_shape(box, Vector3.UP * 0.3)
	car.center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM
	for corner: Vector2 in [Vector2(1, 1), Vector2(-1, 1), Vector2(1, -1), Vector2(-1, -1)]:
		var wheel := VehicleWheel3D.new()
		wheel.position = Vector3(0.85 * corner.x, 0.0, 1.3 * corner.y * facing)
		wheel.use_as_steering = corner.y > 0.0
		wheel.use_as_traction = corner.y < 0.0
		wheel.wheel_radius = 0.35
		wheel.wheel_rest_length = 0.2
		wheel.wheel_friction_slip = grip
		wheel.suspension_stiffness = 50.0
		wheel.suspension_max_force = 20000.0
		wheel.damping_compression = 2.0
		wheel.damping_relaxation = 2.5
		car.add_child(wheel)
	nose = Node3D.new()
	nose.rotation.y = PI if facing > 0.0 else 0.0
	car.add_child(nose)
	add_child(car)


func drive(steer: float, throttle: float, brake: float, delta: float) -> void:
	car.steering = move_toward(car.steering, -0.45 * steer, 3.0 * delta)
	car.engine_force = facing * 3600.0 * throttle if car.linear_velocity.length() < top_speed else 0.0
	car.brake = 2700.0 * brake * delta
