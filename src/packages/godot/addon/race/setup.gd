@tool
extends RefCounted
# Reads and checks the exported properties that KartwitRacer3D and KartwitRacer2D have in common.

const Compiled := preload("../files/compiled.gd")
const Space := preload("../common/space.gd")

const GROUP := &"kartwit_racers"


# The node's own `race`, or else the one that is nearest to it in the tree.
static func race_of(node: Node) -> KartwitRace:
	var chosen: Variant = node.get("race")
	if is_lasting(chosen):
		return chosen
	var races := node.get_tree().get_nodes_in_group(KartwitRace.GROUP).filter(is_lasting)
	var above := node.get_parent()
	while above:
		for race: KartwitRace in races:
			if race == above or above.is_ancestor_of(race):
				return race
		above = above.get_parent()
	return null


static func is_lasting(race: Variant) -> bool:
	if not is_instance_valid(race):
		return false
	var node: Node = race
	return not node.is_queued_for_deletion()


static func behaviour_of(racer: Node) -> Compiled:
	var layers: Array = []
	var difficulty: int = racer.get("difficulty")
	var personality: int = racer.get("personality")
	if difficulty != KartwitDriver.Difficulty.STOCK:
		layers.append(file_name(KartwitDriver.Difficulty, difficulty))
	if personality != KartwitDriver.Personality.NONE:
		layers.append(file_name(KartwitDriver.Personality, personality))
	if racer.get("behaviour"):
		layers.append(racer.get("behaviour"))
	return Compiled.shared(Compiled.Kind.RACER, layers) if layers else stock_behaviour()


static func stock_behaviour() -> Compiled:
	return Compiled.shared(Compiled.Kind.RACER, ["racer.yaml"])


# The built-in file that a value of an enum stands for.
static func file_name(names: Dictionary, value: int) -> String:
	return str(names.find_key(value)).to_lower() + ".yaml"


static func vehicle_of(racer: Node) -> Dictionary:
	var file: KartwitFile = racer.get("vehicle")
	if file:
		return {"yaml": file.get_bytes(), "path": file.get_yaml_path()}
	return {"length": racer.get("length"), "width": racer.get("width"), "top_speed": racer.get("top_speed")}


static func scale_faults(racer: Node, body: Node) -> PackedStringArray:
	var faults: PackedStringArray = [
		Space.scale_fault(racer, "set the racer's length and width instead"),
		Space.scale_fault(body, "resize its collision shapes instead"),
	]
	return Array(faults).filter(func(fault: String) -> bool: return not fault.is_empty())


# `behaviour` is from behaviour_of.
static func warnings(racer: Node, body: Node, behaviour: Compiled) -> PackedStringArray:
	var found := scale_faults(racer, body)
	var is_in_a_level := racer.is_inside_tree() and racer.get_tree().has_group(&"kartwit_tracks")
	if is_in_a_level and not race_of(racer):
		found.append("There is no race. Add a KartwitRace to the scene, and set this racer's Race to it.")
	if not body:
		found.append("There is no physics body above this racer, so it cannot feel contact. Set its Body.")
	var space := {"metres_per_unit": 1.0 / KartwitTrack2D.USUAL_PIXELS_PER_METRE if racer is Node2D else 1.0}
	var vehicle_error: String = KartwitCoreTrack.new().measure_vehicle(space, vehicle_of(racer))["error"]
	for error: String in [vehicle_error, behaviour.error if behaviour else ""]:
		if not error.is_empty():
			found.append(error)
	if racer.get("calibration") and not racer.get("calibrate"):
		found.append("The Calibration file is used only while Calibrate is on.")
	return found
