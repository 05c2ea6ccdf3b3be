extends CharacterBody2D
## A top-down car that slides a little. All lengths are in pixels.

const ENGINE := 260.0
const BRAKES := 420.0
const TURN_RADIUS := 42.0
const GRIP := 420.0
const SHAPE: PackedVector2Array = [
	Vector2(15, -5), Vector2(15, 5), Vector2(10, 8), Vector2(-15, 8), Vector2(-15, -8), Vector2(10, -8)
]

@export var colour := Color.RED

@onready var _racer: KartwitRacer2D = $KartwitRacer2D


func _physics_process(delta: float) -> void:
	var boost := _racer.driver.speed_factor # the race's nitro meter raises it
	var limit := _racer.top_speed * boost * (0.5 if _racer.driver.is_off_road else 1.0)
	var speed := velocity.dot(transform.x)
	var slide := move_toward(velocity.dot(transform.y), 0.0, GRIP * delta)
	var wanted := -0.3 * limit if _racer.reverse else limit
	speed = move_toward(speed, wanted, ENGINE * boost * (1.0 if speed > limit else _racer.throttle) * delta)
	speed = move_toward(speed, 0.0, (20.0 + BRAKES * _racer.brake) * delta)
	velocity = transform.x * speed + transform.y * slide
	rotate(_racer.steer * speed / maxf(TURN_RADIUS, speed * speed / (1.1 * GRIP)) * delta)
	move_and_slide()
	queue_redraw()


func _draw() -> void:
	if _racer.driver.speed_factor > 1.0:
		draw_colored_polygon([Vector2(-15, -5), Vector2(-15, 5), Vector2(-30, 0)], Color(1.0, 0.7, 0.2))
	draw_colored_polygon(SHAPE, colour)
	draw_rect(Rect2(-7, -6, 13, 12), Color(0.1, 0.13, 0.2))
	draw_rect(Rect2(-5, -6, 7, 12), colour.lightened(0.3))
