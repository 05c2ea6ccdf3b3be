extends Control
## The player's place, lap and item, the standings, and a map. All of it is read from the race and the drivers.

const MAP_SIZE := 170.0
const PANEL := Color(0.07, 0.08, 0.11, 0.72)
const GOLD := Color(1.0, 0.85, 0.25)
const KEYS := "Arrows or WASD drive     Shift drifts     Space uses an item     R recovers     F3 explains a bot"

@export var race: KartwitRace
@export var player: KartwitRacer3D
@export var roads: Array[Path3D] = []

var _banner := ""
var _banner_seconds := 0.0
var _font := ThemeDB.fallback_font
var _panel := StyleBoxFlat.new()
var _bounds := Rect2()
var _outlines: Array[PackedVector2Array] = []


func _ready() -> void:
	_panel.bg_color = PANEL
	_panel.set_corner_radius_all(8)
	race.countdown_ticked.connect(func(seconds_left: int) -> void: _announce(str(seconds_left), 1.0))
	race.started.connect(_announce.bind("Go!", 0.8))
	player.lap_completed.connect(_on_lap_completed)
	for road in roads:
		var outline := PackedVector2Array()
		for point in road.curve.tessellate():
			outline.append(Vector2(point.x, point.z))
			_bounds = _bounds.expand(outline[-1])
		_outlines.append(outline)


func _process(delta: float) -> void:
	_banner_seconds -= delta
	queue_redraw()


func _draw() -> void:
	var driver := player.driver
	var item := driver.get_item()
	_write(_ordinal(driver.place), Vector2(24, size.y - 72), 64, GOLD)
	_write("Lap %d of %d" % [mini(driver.laps + 1, race.laps), race.laps], Vector2(26, size.y - 42), 22)
	_write(KEYS, Vector2(0, size.y - 12), 14, Color.WHITE, size.x)
	draw_style_box(_panel, Rect2(size.x / 2.0 - 70, 12, 140, 44))
	var item_colour := GOLD if item else Color(1, 1, 1, 0.35)
	_write(item.name.capitalize() if item else "No item", Vector2(0, 42), 22, item_colour, size.x)
	_draw_standings()
	_draw_map()
	if driver.is_wrong_way or _banner_seconds > 0.0:
		_write("Wrong way" if driver.is_wrong_way else _banner, Vector2(0, size.y * 0.3), 64, GOLD, size.x)
	if driver.has_finished:
		_write("Enter races again, and Escape leaves", Vector2(0, size.y * 0.3 + 40), 22, Color.WHITE, size.x)


func _on_lap_completed(laps: int, _seconds: float) -> void:
	if laps == race.laps:
		_announce("You finished %s" % _ordinal(player.driver.place), INF)
	elif laps == race.laps - 1:
		_announce("Last lap", 1.5)


func _announce(text: String, seconds: float) -> void:
	_banner = text
	_banner_seconds = seconds


func _draw_standings() -> void:
	var racers := race.get_standings()
	var left := size.x - MAP_SIZE - 32
	draw_style_box(_panel, Rect2(left, 12, MAP_SIZE + 20, 14 + 22 * racers.size()))
	for racer: KartwitRacer3D in racers:
		var baseline := 13 + 22 * racer.driver.place
		var colour := GOLD if racer == player else Color.WHITE
		draw_circle(Vector2(left + 18, baseline - 5), 6, _colour_of(racer), true, -1, true)
		_write("%d  %s" % [racer.driver.place, racer.racer_name], Vector2(left + 32, baseline), 15, colour)
		if racer.driver.has_finished:
			_write("%.2f" % racer.driver.time, Vector2(left + 132, baseline), 15, colour)


func _draw_map() -> void:
	var frame := Rect2(size - Vector2.ONE * (MAP_SIZE + 32), Vector2.ONE * (MAP_SIZE + 20))
	var zoom := 0.92 * MAP_SIZE / maxf(_bounds.size.x, _bounds.size.y)
	var to_map := Transform2D(0.0, Vector2.ONE * zoom, 0.0, frame.get_center() - _bounds.get_center() * zoom)
	draw_style_box(_panel, frame)
	for outline in _outlines:
		draw_polyline(to_map * outline, Color(0.6, 0.62, 0.66), 5 if outline == _outlines[0] else 2, true)
	for racer: KartwitRacer3D in race.get_standings():
		var place := to_map * Vector2(racer.global_position.x, racer.global_position.z)
		draw_circle(place, 7 if racer == player else 4, _colour_of(racer), true, -1, true)


# With a `width`, the text is centred in it.
func _write(text: String, at: Vector2, font_size: int, colour := Color.WHITE, width := -1.0) -> void:
	var outline := Color(0, 0, 0, 0.6 * colour.a)
	draw_string_outline(_font, at, text, HORIZONTAL_ALIGNMENT_CENTER, width, font_size, 2 + (font_size >> 3), outline)
	draw_string(_font, at, text, HORIZONTAL_ALIGNMENT_CENTER, width, font_size, colour)


static func _colour_of(racer: KartwitRacer3D) -> Color:
	return racer.get_body().get("colour")


static func _ordinal(place: int) -> String:
	return "%d%s" % [place, {1: "st", 2: "nd", 3: "rd"}.get(place, "th")] if place > 0 else ""
