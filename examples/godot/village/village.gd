extends Node2D
## A fire, and a bush that is bare for ten seconds in every minute. Each agent's bindings read [method has_berries].

var _seconds := 0.0

@onready var _fire: Node2D = $Fire
@onready var _bush: Node2D = $Bush


func has_berries() -> bool:
	return fmod(_seconds, 60.0) < 50.0


func _physics_process(delta: float) -> void:
	_seconds += delta
	queue_redraw()


func _draw() -> void:
	draw_rect(Rect2(-2000, -2000, 5000, 5000), Color(0.14, 0.25, 0.2))
	for ring in 6:
		draw_circle(_fire.position, 150.0 - 22.0 * ring, Color(1.0, 0.6, 0.2, 0.05))
	var flicker := 3.0 * sin(9.0 * _seconds)
	draw_circle(_fire.position, 19.0 + flicker / 2.0, Color(0.95, 0.4, 0.1), true, -1.0, true)
	draw_circle(_fire.position, 10.0 - flicker / 2.0, Color(1.0, 0.85, 0.3), true, -1.0, true)
	for index in 7:
		draw_circle(_bush.position + Vector2(24, 0).rotated(index), 24.0, Color(0.2, 0.48, 0.26), true, -1.0, true)
	for index in 9 if has_berries() else 0:
		var berry := Vector2(10 + 3 * index, 0).rotated(2.4 * index)
		draw_circle(_bush.position + berry, 4.0, Color(0.9, 0.2, 0.35), true, -1.0, true)
