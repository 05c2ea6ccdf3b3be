extends Node3D
## A missile or an oil slick. Its KartwitHazard3D is what lets the bots see it and dodge.

## A slick lies this long. A missile flies until it has covered its item's reach.
const SLICK_SECONDS := 25.0
const SAFE_SECONDS := 0.5 # for its sender
const TURN_RATE := 3.0 # radians a second, at a homing of 1

var item: KartwitItem
var sender: KartwitRacer3D

var _age := 0.0

@onready var _hazard: KartwitHazard3D = $KartwitHazard3D
@onready var _area: Area3D = $Area3D


func _ready() -> void:
	_area.body_entered.connect(_on_body_entered)
	_hazard.sender = sender
	if item.homing > 0.0:
		_hazard.target = _nearest_ahead()


func _physics_process(delta: float) -> void:
	_age += delta
	if _age > (item.reach / item.speed if item.speed > 0.0 else SLICK_SECONDS):
		queue_free()
	if _hazard.target:
		var bearing := (-basis.z).signed_angle_to(_hazard.target.global_position - global_position, Vector3.UP)
		rotate_y(clampf(bearing, -TURN_RATE * item.homing * delta, TURN_RATE * item.homing * delta))
	position -= basis.z * item.speed * delta


func _nearest_ahead() -> KartwitRacer3D:
	var nearest: KartwitRacer3D = null
	var least := item.reach
	for racer: KartwitRacer3D in get_tree().get_nodes_in_group(&"kartwit_racers"):
		var place := to_local(racer.global_position)
		if -place.z > absf(place.x) and place.length() < least:
			least = place.length()
			nearest = racer
	return nearest


func _on_body_entered(body: Node3D) -> void:
	var racer: KartwitRacer3D = body.get("racer")
	if racer and racer == sender and _age < SAFE_SECONDS:
		return
	if racer:
		racer.driver.hit(sender, item, 1.0)
	queue_free()
