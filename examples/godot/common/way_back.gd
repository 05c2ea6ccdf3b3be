extends Node
## Returns to the menu when Escape is pressed. It is an autoload, so every scene has it.


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_cancel"):
		get_tree().change_scene_to_file("res://menu.tscn")
