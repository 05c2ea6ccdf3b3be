@tool
extends Node2D
## Paints the road. It is only a picture: kartwit reads the path, not this.

@export var track: KartwitTrack2D


func _ready() -> void:
	track.path.curve.changed.connect(queue_redraw)


func _draw() -> void:
	var points := track.path.curve.tessellate_even_length(6, 12.0)
	points.append(points[1]) # closes the seam
	draw_rect(Rect2(-2000, -2000, 5000, 5000), Color(0.3, 0.52, 0.3))
	draw_polyline(points, Color(0.92, 0.92, 0.88), track.width + 8.0, true)
	draw_polyline(points, Color(0.23, 0.24, 0.28), track.width, true)
	var across := (points[1] - points[0]).orthogonal().normalized() * track.width / 2.0
	draw_dashed_line(points[0] - across, points[0] + across, Color.WHITE, 8.0, 8.0)
