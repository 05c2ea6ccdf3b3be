extends Node3D
## The kart race. The scene holds nearly all of it, and this script only applies the menu's choices.

static var difficulty := KartwitDriver.Difficulty.NORMAL
## Whether a bot drives the player's kart too.
static var is_watching := false

@export var player: KartwitRacer3D

@onready var _race: KartwitRace = $KartwitRace
@onready var _boom: Node3D = $KartwitTrack3D/Shortcut/Gate/Boom
@onready var _boom_shape: CollisionShape3D = $KartwitTrack3D/Shortcut/Gate/Barrier/CollisionShape3D


func _ready() -> void:
	for racer: KartwitRacer3D in get_tree().get_nodes_in_group(&"kartwit_racers"):
		racer.difficulty = difficulty
	player.player = not is_watching
	_race.random_seed = 1 if is_watching else randi() % 1000000
	# After the finish, a bot takes the player's kart round.
	player.finished.connect(func(_place: int, _seconds: float) -> void: player.player = false)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"race_again") and player.driver.has_finished:
		get_tree().reload_current_scene()


func _on_gate_toggled(is_open: bool) -> void:
	_boom_shape.set_deferred("disabled", is_open)
	create_tween().tween_property(_boom, "rotation:z", 1.4 if is_open else 0.0, 0.3)
