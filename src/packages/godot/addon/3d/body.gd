@tool
extends "../race/body.gd"
# Reads a vehicle in 3D: where it is, whether it flies, and whether it touches anything but the ground.

const Space := preload("../common/space.gd")
const Wheels := preload("wheels.gd")

# A contact is with the ground if its normal is within about 50 degrees of the vehicle's up.
const GROUND_COSINE := 0.65
# A ball leaves the ground for a moment at every seam of a mesh.
const SHORTEST_FLIGHT := 0.08 # s
# A vehicle that is hung up on something must come to count as stuck.
const LONGEST_FLIGHT := 6.0 # s

var _racer: KartwitRacer3D
var _body: PhysicsBody3D
var _rigid: RigidBody3D
var _character: CharacterBody3D
var _wheels: Wheels
var _flight_seconds := 0.0
var _has_stood := false


func _init(racer: KartwitRacer3D, body: PhysicsBody3D) -> void:
	_racer = racer
	_body = body
	_rigid = body as RigidBody3D
	_character = body as CharacterBody3D
	if _rigid:
		_rigid.max_contacts_reported = maxi(_rigid.max_contacts_reported, CONTACTS)
	if body is VehicleBody3D:
		_wheels = Wheels.new(racer, body as VehicleBody3D)


func sense(delta: float) -> bool:
	if needs_body and not (is_instance_valid(_body) and _body.is_inside_tree()):
		return false
	var basis := _racer.global_basis
	forward = -basis.z
	condition = 0
	var is_flying := false
	if _rigid and not _rigid.freeze:
		is_flying = _sense_rigid(basis.y.normalized(), delta)
	else:
		_move_to(_body.global_position if needs_body else _racer.global_position, delta)
		is_flying = _character != null and _sense_character()
	_flight_seconds = _flight_seconds + delta if is_flying else 0.0
	if _flight_seconds > SHORTEST_FLIGHT and _flight_seconds < LONGEST_FLIGHT:
		condition |= AIRBORNE
	return true


func drive(driver: KartwitDriver, delta: float) -> void:
	if not _wheels or not is_instance_valid(_racer) or not is_instance_valid(_body):
		return
	if driver._is_bot and _racer.prevent_rollover and delta > 0.0:
		driver._pad.x = _wheels.keep_upright(driver._pad.x, condition & TOUCHING != 0, delta)
	if _racer.apply_controls:
		_wheels.drive(driver, top_speed, delta)


func release() -> void:
	if _wheels and is_instance_valid(_body):
		_wheels.release()


func place(pose: Dictionary) -> void:
	if not _racer.is_inside_tree() or (needs_body and not is_instance_valid(_body)):
		return
	var wanted := Space.transform_3d(pose)
	var mover: Node3D = _body if needs_body else _carrier_of(_racer)
	var facing: Node3D = _facing_node(_racer, mover)
	var goal := wanted.origin + wanted.basis.y * _ride_height()
	var beside := facing.global_position - mover.global_position
	var turn := wanted.basis * _racer.global_basis.orthonormalized().inverse()
	facing.global_transform = Transform3D(turn * facing.global_basis, goal + beside)
	mover.global_position = goal
	facing.reset_physics_interpolation()
	mover.reset_physics_interpolation()
	_has_position = false
	if _rigid:
		_rigid.linear_velocity = Vector3.ZERO
		_rigid.angular_velocity = Vector3.ZERO
	elif _character:
		_character.velocity = Vector3.ZERO


# True if it is in flight. A hover craft touches nothing either, so only a body that falls freely is.
func _sense_rigid(up: Vector3, delta: float) -> bool:
	var before := velocity
	position = _rigid.global_position
	velocity = _rigid.linear_velocity
	var state := PhysicsServer3D.body_get_direct_state(_rigid.get_rid())
	if not state:
		return false
	var contacts := state.get_contact_count()
	for index in contacts:
		if state.get_contact_local_normal(index).dot(up) < GROUND_COSINE:
			condition = TOUCHING
	if _wheels:
		var is_on_wheels := _wheels.sense()
		var is_upturned := not is_on_wheels and condition == TOUCHING
		upturned_seconds = upturned_seconds + delta if is_upturned else 0.0
		return contacts == 0 and not is_on_wheels
	if contacts > 0:
		return false
	var acceleration := (velocity - before) / delta + state.total_linear_damp * velocity
	return acceleration.dot(state.total_gravity) > 0.5 * state.total_gravity.length_squared()


# One that has never stood on a floor is moved by other means, so it does not fly.
func _sense_character() -> bool:
	if _character.is_on_wall():
		condition = TOUCHING
	_has_stood = _has_stood or _character.is_on_floor()
	return _has_stood and not _character.is_on_floor() and velocity.dot(_character.up_direction) != 0.0


# From the lowest point of the body's shapes and wheels up to its origin, and a little more.
func _ride_height() -> float:
	if not needs_body:
		return 0.0
	var depth := _wheels.depth() if _wheels else 0.0
	for owner_id in _body.get_shape_owners():
		for index in _body.shape_owner_get_shape_count(owner_id):
			var bounds := _body.shape_owner_get_shape(owner_id, index).get_debug_mesh().get_aabb()
			depth = maxf(depth, -(_body.shape_owner_get_transform(owner_id) * bounds).position.y)
	return 1.05 * depth
