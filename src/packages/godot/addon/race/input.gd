@tool
@icon("../icons/file.svg")
class_name KartwitInput
extends Resource
## The input actions with which a player drives.
##
## A racer whose [member KartwitRacer3D.player] is on reads these into the same controls that a bot gives, so one
## vehicle script serves both. Leave an action empty if your game does not have it.

## Steers left.
@export var left := &"ui_left"
## Steers right.
@export var right := &"ui_right"
## Opens the throttle.
@export var accelerate := &"ui_up"
## Brakes, and reverses once the vehicle has stopped.
@export var brake := &"ui_down"
## Holds [member KartwitRacer3D.drift].
@export var drift := &""
## Holds [member KartwitRacer3D.handbrake].
@export var handbrake := &""
## Uses the first item. It goes backwards if the brake is down too, or if it can only go that way.
@export var use_item := &"ui_select"
## Puts the vehicle back on the road.
@export var warp := &""


func _fault() -> String:
	for action: StringName in [left, right, accelerate, brake, drift, handbrake, use_item, warp]:
		if action != &"" and not InputMap.has_action(action):
			return "There is no input action \"%s\"; add it in Project Settings > Input Map." % action
	return ""


static func _strength(action: StringName) -> float:
	return Input.get_action_strength(action) if InputMap.has_action(action) else 0.0


static func _is_just_pressed(action: StringName) -> bool:
	return InputMap.has_action(action) and Input.is_action_just_pressed(action)
