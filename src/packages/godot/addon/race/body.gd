@tool
extends RefCounted
# What a driver knows of its vehicle. There is a subclass for 3D and one for 2D.

# The library's bits of a racer's condition.
enum { ON_GRID = 1, STUNNED = 2, AIRBORNE = 4, IMMUNE = 8, GHOST = 16, TOUCHING = 32, WARPED = 64 }

# The engine reports no more of a rigid body's contacts than it is asked for. A box on the ground has four.
const CONTACTS := 8

var position := Vector3.ZERO
var forward := Vector3.FORWARD
var velocity := Vector3.ZERO
var condition := 0
# How long a car has lain on its side or its roof.
var upturned_seconds := 0.0
# False for a vehicle that has never had a physics body, and is moved by a script alone.
var needs_body := true

var _has_position := false


# Reads the vehicle into the four values above. False if its physics body has gone.
func sense(_delta: float) -> bool:
	return false


# Puts the vehicle at rest at a pose on the road's surface.
func place(_pose: Dictionary) -> void:
	pass


# Works the vehicle's own controls, if the racer is to.
func drive(_driver: KartwitDriver, _delta: float) -> void:
	pass


# For a body that has no velocity of its own. A step of over `jump` is a teleport, which is not a speed.
func _move_to(now: Vector3, delta: float, jump: float) -> void:
	var step := now - position
	velocity = step / delta if _has_position and step.length() < jump else Vector3.ZERO
	position = now
	_has_position = true
