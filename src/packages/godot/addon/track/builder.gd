@tool
extends RefCounted
# Builds a track node's course: once in a game, and in the editor whenever the node's description changes.
#
# The node provides _lay_out(layout), _settings(), _make_probe() and _show(outline).

const Course := preload("course.gd")
const EditorWatch := preload("../common/editor_watch.gd")
const Layout := preload("layout.gd")
const Log := preload("../common/log.gd")
const Output := preload("../files/output.gd")
const Setup := preload("../race/setup.gd")

const GROUP := &"kartwit_tracks"
# A CSG node makes its collision shape in the frame after it enters the tree, and a ray meets that a step later.
const FRAMES_BEFORE_PROBING := 3
const SLOW := Color(0.95, 0.25, 0.2)
const MIDDLING := Color(1.0, 0.85, 0.2)
const FAST := Color(0.2, 0.9, 0.45)

var warnings := PackedStringArray()

var _track: Node
var _course: Course
var _entered_at := 0
var _watch := EditorWatch.new()
var _seen_hash := 0
var _built_hash := 0


func _init(track: Node) -> void:
	_track = track


func hear(notification_code: int) -> void:
	match notification_code:
		Node.NOTIFICATION_ENTER_TREE:
			_track.add_to_group(GROUP)
			_entered_at = Engine.get_physics_frames()
		Node.NOTIFICATION_READY when Engine.is_editor_hint():
			_track.set_process(true)
		Node.NOTIFICATION_PROCESS when _watch.is_due(_track):
			_preview()


func forget() -> void:
	_course = null
	_built_hash = 0


# Null while it waits for the physics engine. `drivers` are those who will race on it.
func get_course(drivers: Array = []) -> Course:
	if _course:
		return _course
	var is_probed: bool = _track.get("width") == 0.0
	if is_probed and _track.is_inside_tree() and Engine.get_physics_frames() < _entered_at + FRAMES_BEFORE_PROBING:
		return null
	var racers: Array = drivers.map(func(driver: KartwitDriver) -> Variant: return driver.node)
	_course = _build(_lay_out(), racers.filter(is_instance_valid))
	for fault in _course.faults:
		Log.check(_track, fault)
	if Log.check(_track, _course.error):
		Log.warn(_track, _course.core.warnings())
		if _track.get("show_in_game"):
			_track.call("_show", _outline(_course, racers.filter(is_instance_valid)))
	return _course


# One that is empty if the track cannot be built yet, or at all.
func get_core() -> KartwitCoreTrack:
	var course := get_course()
	return course.core if course else KartwitCoreTrack.new()


func save_yaml(path: String) -> Error:
	var yaml := get_core().to_yaml()
	if yaml.is_empty():
		Log.check(_track, "The track is not built, so %s was not written." % path)
		return ERR_UNAVAILABLE
	return Output.save(_track, path, yaml)


func _lay_out() -> Layout:
	var layout := Layout.new()
	layout.is_loop = _track.get("loop")
	layout.width = _track.get("width")
	if not _track.is_inside_tree():
		layout.fail("The track is not in the scene tree; add it as a child of a node that is.")
	elif not (layout.width >= 0.0 and is_finite(layout.width)):
		layout.fail("The track's width is %s; set it to the road's, or to 0 for ray casts." % layout.width)
	else:
		layout.check_scale(_track)
		_track.call("_lay_out", layout)
		layout.add_parts_below(_track)
	return layout


func _build(layout: Layout, racers: Array) -> Course:
	var settings: Dictionary = _track.call("_settings")
	if layout.width > 0.0 or not layout.error.is_empty():
		return Course.new(layout, settings)
	var probe: RefCounted = _track.call("_make_probe")
	settings["probe"] = Callable(probe, "cast")
	settings["headroom"] = _headroom(settings, racers)
	var course := Course.new(layout, settings)
	if not course.error.is_empty():
		course.error += "\nThe track's width is 0, so the road was sought by ray casts on its collision mask."
	return course


# The library scales its search by the clear height that a vehicle needs. Its own 1.5 m suits karts and cars.
func _headroom(settings: Dictionary, racers: Array) -> float:
	var chosen: float = _track.get("headroom")
	if chosen > 0.0 or racers.is_empty():
		return chosen
	var racer: Node = racers[0]
	var width: float = KartwitCoreTrack.new().measure_vehicle(settings, Setup.vehicle_of(racer))["width"]
	var metres: float = width * settings["metres_per_unit"]
	return width if metres < 0.7 or metres > 3.0 else 0.0


func _preview() -> void:
	var layout := _lay_out()
	var scene := _track.get_tree().edited_scene_root
	var racers := _track.get_tree().get_nodes_in_group(Setup.GROUP)
	racers = racers.filter(func(racer: Node) -> bool: return scene != null and scene.is_ancestor_of(racer))
	var settings: Dictionary = _track.call("_settings")
	var vehicles := racers.slice(0, 1).map(Setup.vehicle_of)
	var probing := [_track.get("headroom"), _track.get("collision_mask")]
	var now := hash([Course.describe(layout, settings), layout.error, layout.faults, vehicles, probing])
	# Probing is too slow to follow a drag, so it waits for a pause.
	var is_settled := layout.width > 0.0 or now == _seen_hash
	_seen_hash = now
	if now == _built_hash or not is_settled:
		return
	_built_hash = now
	_course = _build(layout, racers)
	warnings = _course.faults + PackedStringArray(_course.core.warnings())
	if not _course.error.is_empty():
		warnings.insert(0, _course.error)
	_track.call("_show", _outline(_course, racers))
	_watch.show(_track, warnings)


# Each road's `left` and `right` edges, and its racing `line` with `colours` by speed, for the first racer's vehicle.
func _outline(course: Course, racers: Array) -> Array:
	if not course.error.is_empty():
		return []
	var outline := {}
	for vehicle: Dictionary in racers.slice(0, 1).map(Setup.vehicle_of) + [course.usual_vehicle()]:
		outline = course.core.outline(vehicle)
		if outline["roads"]:
			break
	var roads: Array = outline["roads"]
	for road: Dictionary in roads:
		road["colours"] = _colours_of(road["speeds"], roads[0]["speeds"])
	return roads


# The colours span the speeds of the main road, unless those hardly differ.
static func _colours_of(speeds: Variant, main_speeds: Variant) -> PackedColorArray:
	var ordered: PackedFloat32Array = main_speeds
	ordered = ordered.duplicate()
	ordered.sort()
	var fastest := ordered[-1]
	var slowest := minf(ordered[0], 0.7 * fastest)
	var colours := PackedColorArray()
	for speed: float in speeds:
		var heat := clampf(remap(speed, slowest, fastest, 0.0, 2.0), 0.0, 2.0)
		colours.append(SLOW.lerp(MIDDLING, heat) if heat < 1.0 else MIDDLING.lerp(FAST, heat - 1.0))
	return colours
