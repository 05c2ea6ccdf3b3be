extends RefCounted
# The levels and the vehicles on which kartwit is compared with pure pursuit.

const Car := preload("car.gd")
const Level := preload("level.gd")
const SphereKart := preload("sphere_kart.gd")
const Vehicle := preload("vehicle.gd")

const KINDS: PackedStringArray = ["car", "sphere"]
# The height of each level's hills, by its shape.
const HILLS: Dictionary[int, float] = {1: 0.0, 2: 3.0, 3: 0.0}


static func make_level(shape: int, laps := 5) -> Level:
	return Level.new(Level.make_curve(shape, 1.0, HILLS[shape]), 14.0, laps)


# Every other car is built the other way round.
static func make_vehicle(kind: String, pose: Transform3D, index := 0) -> Vehicle:
	if kind == "car":
		return Car.new(pose, -1.0 if index % 2 else 1.0)
	return SphereKart.new(pose)


# Pure pursuit's best settings there, under the physics engine that is running.
static func tuned_pursuit(kind: String, shape: int) -> Dictionary:
	var tuned := ConfigFile.new()
	var engine: String = ProjectSettings.get_setting("physics/3d/physics_engine")
	tuned.load("res://files/pursuit.cfg")
	return tuned.get_value("jolt" if "Jolt" in engine else "godot", "%s_%d" % [kind, shape])
