@tool
extends RefCounted
# What a driver knows of its vehicle. There is a subclass for 3D and one for 2D.

# The library's bits of a racer's condition.
enum { ON_GRID = 1, STUNNED = 2, AIRBORNE = 4, IMMUNE = 8, GHOST = 16, TOUCHING = 32, WARPED = 64 }

const Builder := preload("../track/builder.gd")
const Setup := preload("setup.gd")

# The engine reports no more of a rigid body's contacts than it is asked for. A box on the ground has four.
const CONTACTS := 8
# A move that is faster than this is a teleport, and not a speed.
const TELEPORT_SPEED := 5.0 # of the top speed

var position := Vector3.ZERO
var forward := Vector3.FORWARD
var velocity := Vector3.ZERO
var condition := 0
# How long a car has lain on its side or its roof.
var upturned_seconds := 0.0
# False for a vehicle that has never had a physics body, and is moved by a script alone.
var needs_body := true
var top_speed := 1.0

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


# Puts the vehicle's own controls to rest, for the game to take over.
func release() -> void:
	pass


# For a body that has no velocity of its own.
func _move_to(now: Vector3, delta: float) -> void:
	var step := now - position
	var jump := TELEPORT_SPEED * top_speed * delta
	velocity = step / delta if _has_position and step.length() < jump else Vector3.ZERO
	position = now
	_has_position = true


# The node to move for a racer that has no physics body: its parent, if that is only this vehicle.
static func _carrier_of(racer: Node) -> Node:
	return racer.get_parent() if _can_carry(racer.get_parent(), racer) else racer


# The node to turn so that the racer turns. For a sphere kart that is its model, which does not roll with the body.
static func _facing_node(racer: Node, mover: Node) -> Node:
	var node := racer
	while node != mover and not node.get("top_level"):
		var parent := node.get_parent()
		if parent == mover:
			return mover
		if not _can_carry(parent, racer):
			break
		if parent.is_ancestor_of(mover):
			# A kart's root can turn by itself only if its body does not turn with it.
			return parent if node == racer and mover.get("top_level") else node
		node = parent
	return node


# Whether moving `node` moves the racer, but no other racer and no track.
static func _can_carry(node: Node, racer: Node) -> bool:
	if not (node is Node2D if racer is Node2D else node is Node3D):
		return false
	var others := racer.get_tree().get_nodes_in_group(Setup.GROUP) + racer.get_tree().get_nodes_in_group(Builder.GROUP)
	others.erase(racer)
	return node not in others and not others.any(node.is_ancestor_of)
