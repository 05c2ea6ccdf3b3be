extends Node2D
## A villager. This script keeps its needs and carries out its actions, and villager.yaml makes every choice.
## The agent reads each of the file's inputs from the property or method of the same name.

const SPEED := 110.0
const MEAL_SECONDS := 3.0
const NEED_COLOURS: Array[Color] = [Color(1.0, 0.65, 0.25), Color(0.4, 0.75, 1.0), Color(1.0, 0.4, 0.45)]

@export var colour := Color.WHITE
@export var hunger := 20.0
@export var energy := 80.0
@export var stress := 10.0
@export var fire: Node2D
@export var bush: Node2D

var has_food := false

@onready var _home := position # its place by the fire
@onready var _agent: KartwitAgent = $KartwitAgent


func safe() -> bool:
	return position.distance_to(_home) < 4.0


func _physics_process(delta: float) -> void:
	var action := _agent.action
	hunger = clampf(hunger + 3.0 * delta, 0.0, 100.0)
	energy = clampf(energy + (12.0 if action == "sleep" else -2.0) * delta, 0.0, 100.0)
	stress = clampf(stress + (-8.0 if safe() else 5.0) * delta, 0.0, 100.0)
	match action:
		"find_food":
			var stand := bush.position + _home - fire.position
			position = position.move_toward(stand, SPEED * delta)
			has_food = position == stand
		"look_for_shelter", "go_to_sleep":
			position = position.move_toward(_home, SPEED * delta)
		"eat" when _agent.mind.get_decision()["seconds"] >= MEAL_SECONDS:
			hunger = 0.0
			has_food = false
			_agent.mind.end_action()
		"sleep" when energy >= 100.0:
			_agent.mind.end_action()
	queue_redraw()


func _draw() -> void:
	draw_circle(Vector2.ZERO, 15.0, colour, true, -1.0, true)
	draw_circle(Vector2(0, -20), 9.0, Color(0.96, 0.8, 0.65), true, -1.0, true)
	var needs: Array[float] = [hunger, energy, stress]
	for index in needs.size():
		draw_rect(Rect2(-20, 20 + 6 * index, 40, 4), Color(0, 0, 0, 0.4))
		draw_rect(Rect2(-20, 20 + 6 * index, 0.4 * needs[index], 4), NEED_COLOURS[index])
	var doing := _agent.action.replace("_", " ")
	draw_string(ThemeDB.fallback_font, Vector2(-70, -36), doing, HORIZONTAL_ALIGNMENT_CENTER, 140, 15)
