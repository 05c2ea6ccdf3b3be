@tool
extends RefCounted
# What the nodes that belong below a track have in common, and the hazards with them.

const Setup := preload("../race/setup.gd")

const HAZARDS := &"kartwit_hazards"


static func warnings(part: Node) -> PackedStringArray:
	if part.is_inside_tree() and part == part.get_tree().edited_scene_root:
		return [] # a scene of its own, to be put below a track
	var above := part.get_parent()
	while above and not (above is KartwitTrack3D or above is KartwitTrack2D):
		above = above.get_parent()
	if above and (above is Node2D) == (part is Node2D):
		return []
	return ["This node does nothing unless it is below a KartwitTrack%s." % ("2D" if part is Node2D else "3D")]


# A race that enters the tree later finds the hazard by its group.
static func enter_as_hazard(hazard: Node) -> void:
	if Engine.is_editor_hint():
		return
	hazard.add_to_group(HAZARDS)
	var race := Setup.race_of(hazard)
	if race:
		race._add_hazard(hazard)
