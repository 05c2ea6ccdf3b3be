extends Node3D
# A vehicle that a gamepad drives. Its pilot is a racer or a pure-pursuit bot: anything with a racer's four controls.

var pilot: Object
var racer: KartwitRacer3D
var body: PhysicsBody3D
# The node whose -Z is the nose.
var nose: Node3D
var length := 1.0
var width := 1.0
var top_speed := 1.0
var warps := 0


# With the properties that a first scene needs, and no others.
func add_racer(race: KartwitRace) -> KartwitRacer3D:
	racer = KartwitRacer3D.new()
	racer.race = race
	racer.length = length
	racer.width = width
	racer.top_speed = top_speed
	if not body.is_ancestor_of(nose):
		racer.body = body
	racer.warp_wanted.connect(func(_pose: Transform3D) -> void: warps += 1)
	nose.add_child(racer)
	pilot = racer
	return racer


func drive(_steer: float, _throttle: float, _brake: float, _delta: float) -> void:
	pass


func _physics_process(delta: float) -> void:
	if is_instance_valid(pilot) and is_instance_valid(body):
		var steer: float = pilot.get("steer")
		var throttle: float = pilot.get("throttle")
		var brake: float = pilot.get("brake")
		drive(steer, -throttle if pilot.get("reverse") else throttle, brake, delta)


func _add_shape(shape: Shape3D, at := Vector3.ZERO) -> void:
	var holder := CollisionShape3D.new()
	holder.shape = shape
	holder.position = at
	body.add_child(holder)
