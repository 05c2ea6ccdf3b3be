@tool
extends Node2D
# Draws the overlay: its panel of rows, and a bot's lanes over the game.

const Report := preload("report.gd")
const Space := preload("../common/space.gd")

const WIDTH := 440.0
const MARGIN := 12.0
const ROOM := WIDTH - 2.0 * MARGIN
const LEFT := HORIZONTAL_ALIGNMENT_LEFT
const ROW_HEIGHT := 20.0
const BAR_WIDTH := 56.0
const FONT_SIZE := 13
const LANE_LAYERS := 4 | 8 | 16 | 32 # the library's path, candidates, actions and hazards
const INK := Color(0.93, 0.95, 0.98)
const FAINT := Color(0.62, 0.67, 0.75)
const WON := Color(0.35, 0.9, 0.55)
const LOST := Color(0.45, 0.62, 0.95)
const TROUBLE := Color(1.0, 0.75, 0.3)

var rows: Array[Dictionary] = []
var footer := ""
var corner := Vector2.ZERO
# Whose lanes to draw; may be null.
var driver: KartwitDriver

var _font := ThemeDB.fallback_font
var _backing := StyleBoxFlat.new()


func _init() -> void:
	_backing.bg_color = Color(0.07, 0.08, 0.11, 0.9)
	_backing.set_corner_radius_all(8)


func _draw() -> void:
	if driver and driver._racer and is_instance_valid(driver.node):
		_draw_lanes()
	var height := 2.0 * MARGIN + ROW_HEIGHT + 4.0
	for row in rows:
		height += _height_of(row)
	draw_style_box(_backing, Rect2(corner, Vector2(WIDTH, height)))
	var top := corner.y + MARGIN
	for row in rows:
		_draw_row(row, top)
		top += _height_of(row)
	_write(footer, 0.0, top + ROW_HEIGHT, FAINT.darkened(0.15), FONT_SIZE - 1)


func _height_of(row: Dictionary) -> float:
	match row["style"]:
		Report.Style.FINDING:
			return _font.get_multiline_string_size(str(row["text"]), LEFT, ROOM, FONT_SIZE).y + 6.0
		Report.Style.TITLE, Report.Style.HEADING:
			return ROW_HEIGHT + 6.0
	return ROW_HEIGHT


func _draw_row(row: Dictionary, top: float) -> void:
	var text: String = row["text"]
	var score: float = row["score"]
	var baseline := top + _height_of(row) - 6.0
	var used := 0.0
	var right := ROOM
	match row["style"]:
		Report.Style.TITLE:
			used = _write(text, 0.0, baseline, INK, FONT_SIZE + 5)
		Report.Style.NOTE:
			used = _write(text, 0.0, baseline, FAINT)
		Report.Style.HEADING:
			draw_rect(Rect2(corner.x + MARGIN, top + 3.0, right, 1.0), Color(FAINT, 0.25))
			used = _write(text.to_upper(), 0.0, baseline, FAINT, FONT_SIZE - 1)
		Report.Style.FINDING:
			var start := Vector2(corner.x + MARGIN, top + FONT_SIZE + 2.0)
			draw_multiline_string(_font, start, text, LEFT, right, FONT_SIZE, -1, TROUBLE)
		Report.Style.WINNER:
			used = _write(text, 0.0, baseline, WON, FONT_SIZE + 1)
			right = _draw_bar(score, baseline, WON)
		Report.Style.REASON:
			used = _write(text, 14.0, baseline, FAINT)
			right = _draw_bar(score, baseline, WON.darkened(0.4))
		Report.Style.LOSER:
			used = _write(text, 0.0, baseline, INK)
			right = _draw_bar(score, baseline, LOST)
	_write_note(str(row["note"]), used + 10.0, right, baseline)


# Returns where the text ends, from the left margin.
func _write(text: String, indent: float, baseline: float, colour: Color, size := FONT_SIZE) -> float:
	var room := ROOM - indent
	draw_string(_font, Vector2(corner.x + MARGIN + indent, baseline), text, LEFT, room, size, colour)
	return indent + _font.get_string_size(text, LEFT, room, size).x


func _write_note(note: String, left: float, right: float, baseline: float) -> void:
	if right - left < 30.0:
		return
	var line := TextLine.new()
	line.add_string(note, _font, FONT_SIZE - 1)
	line.width = right - left
	line.alignment = HORIZONTAL_ALIGNMENT_RIGHT
	line.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	line.draw(get_canvas_item(), Vector2(corner.x + MARGIN + left, baseline - line.get_line_ascent()), FAINT)


# Returns where the room to its left ends.
func _draw_bar(score: float, baseline: float, colour: Color) -> float:
	var left := ROOM - BAR_WIDTH - 34.0
	var bar := Rect2(corner.x + MARGIN + left, baseline - 9.0, BAR_WIDTH, 9.0)
	draw_rect(bar, Color(FAINT, 0.18))
	bar.size.x *= clampf(score, 0.0, 1.0)
	draw_rect(bar, colour)
	_write("%.2f" % score, left + BAR_WIDTH + 6.0, baseline, INK, FONT_SIZE - 1)
	return left - 8.0


func _draw_lanes() -> void:
	var lines := driver._race.draw(driver._racer, LANE_LAYERS)
	for index in range(0, lines.size(), 3):
		var from := _on_screen(lines[index])
		var to := _on_screen(lines[index + 1])
		var colour: int = lines[index + 2]
		if from.is_finite() and to.is_finite():
			draw_line(from, to, Color.hex(colour), 2.0, true)
	var width: float = driver.node.get("width")
	var above := Vector3(0, -width, 0) if driver.node is Node2D else Vector3.UP * width * 0.7
	var at := _on_screen(Space.position_of(driver.node) + above)
	if at.is_finite():
		draw_colored_polygon([at, at + Vector2(-8, -14), at + Vector2(8, -14)], WON)


# Not finite for a point that is behind the camera.
func _on_screen(place: Variant) -> Vector2:
	var point: Vector3 = place
	var viewport := driver.node.get_viewport()
	if not viewport:
		return Vector2.INF
	if driver.node is Node2D:
		return viewport.canvas_transform * Space.flatten(point)
	var camera := viewport.get_camera_3d()
	return camera.unproject_position(point) if camera and not camera.is_position_behind(point) else Vector2.INF
