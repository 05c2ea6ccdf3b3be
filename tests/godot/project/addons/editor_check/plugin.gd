@tool
extends EditorPlugin
# Edits the first race in the real editor, and checks the track's picture and the nodes' warnings.

const SCENE := "res://files/first_race.tscn"
const MOST_FRAMES := 300

var _failures := 0


func _ready() -> void:
	var files := EditorInterface.get_resource_filesystem()
	await get_tree().process_frame
	while files.is_scanning():
		await get_tree().process_frame
	EditorInterface.open_scene_from_path(SCENE)
	await _expect(func() -> bool: return EditorInterface.get_edited_scene_root() != null, "the scene opens")
	await _edit_track(EditorInterface.get_edited_scene_root())
	await _edit_racer(EditorInterface.get_edited_scene_root())
	var is_resource := func(file: String) -> bool: return files.get_file_type("res://files/" + file) == "Resource"
	await _expect(is_resource.bind("mine.yaml"), "a behaviour is a resource")
	await _expect(func() -> bool: return not is_resource.call("other.yaml"), "other YAML is not")
	print("the editor has %d failures" % _failures)
	get_tree().quit(int(_failures > 0))


func _edit_track(scene: Node) -> void:
	var track: KartwitTrack3D = scene.get_node("KartwitTrack3D")
	var path := track.path
	await _expect(func() -> bool: return _reach(track) > 60.0 and _reach(track) < 90.0, "the track shows its edges")
	path.curve.set_point_position(3, Vector3(140, 0, 60))
	await _expect(func() -> bool: return _reach(track) > 110.0, "they follow a point that is dragged")
	var packed := PackedScene.new()
	packed.pack(scene)
	await _expect(func() -> bool: return packed.get_state().get_node_count() == 12, "they are not saved")
	track.width = 0.0
	await _expect(_warns.bind(track, "ray casts"), "a plain has no edges to find")
	track.width = 12.0
	path.scale = Vector3.ONE * 2.0
	await _expect(_warns.bind(track, "scaled"), "a scaled path is noticed")
	path.curve.point_count = 2
	await _expect(_warns.bind(track, "two points"), "two points are noticed")
	path.free()
	await _expect(_warns.bind(track, "no path"), "a deleted path is noticed")
	await _expect(func() -> bool: return _reach(track) == 0.0, "the picture goes with it")


func _edit_racer(scene: Node) -> void:
	var racer: KartwitRacer3D = scene.get_node("Car/KartwitRacer3D")
	await _expect(func() -> bool: return racer._get_configuration_warnings().is_empty(), "a good racer has no warning")
	racer.behaviour = load("res://files/mine.yaml")
	racer.behaviour.text += "actoins: {}\n"
	await _expect(_warns.bind(racer, "mine.yaml:4:1"), "bad YAML is shown with its place")
	scene.get_node("KartwitRace").free()
	await _expect(_warns.bind(racer, "no race"), "a deleted race is noticed")


# How far along x the track's picture goes.
func _reach(track: Node) -> float:
	var pictures := track.get_children(true)
	var picture: MeshInstance3D = pictures[0] if pictures else null
	return picture.get_aabb().end.x if picture else 0.0


func _warns(node: Node, words: String) -> bool:
	return words in str(node.call("_get_configuration_warnings"))


func _expect(is_so: Callable, what: String) -> void:
	for frame in MOST_FRAMES:
		if is_so.call():
			return
		await get_tree().process_frame
	_failures += 1
	printerr("expected that " + what)
