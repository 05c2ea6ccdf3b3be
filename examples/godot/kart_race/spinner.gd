extends Node3D
## Turns an item box.


func _physics_process(delta: float) -> void:
	rotate_y(1.5 * delta)
