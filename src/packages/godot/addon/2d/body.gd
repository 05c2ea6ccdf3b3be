@tool
extends "../race/body.gd"
# Reads a vehicle in 2D. It is seen from above, so it never flies, and every contact is with an obstacle.

const Space := preload("../common/space.gd")

var _racer: Node2D
var _body: PhysicsBody2D
var _rigid: RigidBody2D
var _character: CharacterBody2D


func _init(racer: Node2D, body: PhysicsBody2D) -> void:
	_racer = racer
	_body = body
	_rigid = body as RigidBody2D
	_character = body as CharacterBody2D
	if _rigid:
		_rigid.max_contacts_reported = maxi(_rigid.max_contacts_reported, CONTACTS)


func sense(delta: float) -> bool:
	if needs_body and not (is_instance_valid(_body) and _body.is_inside_tree()):
		return false
	forward = Space.lift(_racer.global_transform.x)
	if _rigid and not _rigid.freeze:
		position = Space.lift(_rigid.global_position)
		velocity = Space.lift(_rigid.linear_velocity)
		condition = TOUCHING if _rigid.get_contact_count() > 0 else 0
	else:
		_move_to(Space.position_of(_body if needs_body else _racer), delta)
		condition = TOUCHING if _character and _character.get_slide_collision_count() > 0 else 0
	return true


func place(pose: Dictionary) -> void:
	if not _racer.is_inside_tree() or (needs_body and not is_instance_valid(_body)):
		return
	var wanted := Space.transform_2d(pose)
	var mover: Node2D = _body if needs_body else _carrier_of(_racer)
	var facing: Node2D = _facing_node(_racer, mover)
	facing.global_position += wanted.origin - mover.global_position
	facing.global_rotation += wanted.get_rotation() - _racer.global_rotation
	mover.global_position = wanted.origin
	facing.reset_physics_interpolation()
	mover.reset_physics_interpolation()
	_has_position = false
	if _rigid:
		# The node alone would be put back by the engine's next step.
		PhysicsServer2D.body_set_state(_rigid.get_rid(), PhysicsServer2D.BODY_STATE_TRANSFORM, _rigid.global_transform)
		_rigid.linear_velocity = Vector2.ZERO
		_rigid.angular_velocity = 0.0
	elif _character:
		_character.velocity = Vector2.ZERO
