extends Camera3D
## Follows a racer from behind, and widens its view during a boost.

@export var racer: KartwitRacer3D
@export var distance := 6.5
@export var height := 3.0

var _behind := Vector3.ZERO


func _physics_process(delta: float) -> void:
	var tail := racer.global_basis.z.slide(Vector3.UP).normalized()
	var has_started := racer.driver.time > 0.0
	_behind = _behind.lerp(tail, 1.0 - exp(-5.0 * delta)).normalized() if has_started else tail
	var centre := racer.global_position
	look_at_from_position(centre + _behind * distance + Vector3.UP * height, centre + Vector3.UP * height * 0.45)
	fov = lerpf(fov, 62.0 * sqrt(racer.driver.speed_factor), 1.0 - exp(-4.0 * delta))
