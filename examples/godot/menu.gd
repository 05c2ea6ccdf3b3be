extends Control
## Chooses the kart race's difficulty, or one of the small scenes.

const KartRace := preload("kart_race/kart_race.gd")

const SCENES: Dictionary[String, String] = {
	"A VehicleBody3D, with no script": "res://first_race/first_race.tscn",
	"Sphere karts": "res://sphere_kart/sphere_race.tscn",
	"A 2D race, with nitro": "res://top_down/top_down.tscn",
	"Villagers, who do not race": "res://village/village.tscn",
}

@onready var _difficulties: Container = %Difficulties
@onready var _scenes: Container = %Scenes


func _ready() -> void:
	for difficulty: KartwitDriver.Difficulty in KartwitDriver.Difficulty.values().slice(1):
		var title := str(KartwitDriver.Difficulty.find_key(difficulty)).capitalize()
		var button := _add_button(_difficulties, title, _race.bind(difficulty, false))
		if difficulty == KartRace.difficulty:
			button.grab_focus()
	_add_button(_difficulties, "Watch", _race.bind(KartwitDriver.Difficulty.HARD, true))
	for title in SCENES:
		_add_button(_scenes, title, get_tree().change_scene_to_file.bind(SCENES[title]))


func _add_button(parent: Container, title: String, on_press: Callable) -> Button:
	var button := Button.new()
	button.text = title
	button.custom_minimum_size = Vector2(110, 48)
	button.pressed.connect(on_press)
	parent.add_child(button)
	return button


func _race(difficulty: KartwitDriver.Difficulty, is_watching: bool) -> void:
	KartRace.difficulty = difficulty
	KartRace.is_watching = is_watching
	get_tree().change_scene_to_file("res://kart_race/kart_race.tscn")
